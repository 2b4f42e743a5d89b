//! The label that names a ship and tells her state.

use super::livery::{Build, CANVAS, GOLD, Livery};
use super::scene::Piece;
use super::vessel::Fate;
use crate::map::{
    Align, Canvas, Colour, Face, Font, INK, Placed, Point, Rect, SEPIA, VELLUM, Vector, point,
    rounded_rect,
};

pub const HULL_GAUGE: Colour = Colour::hex(0x6b3f17);
pub const RIGGING_GAUGE: Colour = Colour::hex(0x1f9088);

/// Names and notes wider than this many ems go on to another line.
const LONGEST: f32 = 10.0;

// Lengths in ems of the name.
const PADDING: f32 = 0.42;
const NAME_LINE: f32 = 1.38;
const NEXT_LINE: f32 = 1.1;
const NOTE_LINE: f32 = 0.94;
const GAUGE_LINE: f32 = 0.36;
const GAUGE_WIDTH: f32 = 3.4;
const SIGNAL_WIDTH: f32 = 0.7;

/// A ship's label.
pub struct Tag<'a> {
    pub piece: &'a Piece,
    font: Font,
    pub name: Vec<String>,
    pub note: Vec<String>,
    gauges: Option<[f32; 2]>,
}

impl<'a> Tag<'a> {
    pub fn new(piece: &'a Piece, size: f32) -> Self {
        let colour =
            if piece.look.fate == Fate::Fighting { piece.look.livery.colour } else { SEPIA };
        let font = Face::SerifBold.sized(size, colour);
        Self {
            piece,
            font,
            name: font.wrapped(&piece.name, LONGEST * size),
            note: note_font(size).wrapped(&piece.notes.join(", "), LONGEST * size),
            gauges: piece.gauges(),
        }
    }

    fn signal_width(&self) -> f32 {
        if self.piece.out_of_command { SIGNAL_WIDTH * self.font.size } else { 0.0 }
    }

    pub fn width(&self) -> f32 {
        let em = self.font.size;
        let name = widest(self.font, &self.name) + self.signal_width();
        let gauges = self.gauges.map_or(0.0, |_| GAUGE_WIDTH * em);
        (name.max(widest(note_font(em), &self.note)).max(gauges) + 2.0 * PADDING * em).round()
    }

    pub fn height(&self) -> f32 {
        let name = NAME_LINE + NEXT_LINE * (self.name.len().max(1) - 1) as f32;
        let note = NOTE_LINE * self.note.len() as f32;
        ((name + note + self.gauges.map_or(0.0, |_| 2.0 * GAUGE_LINE + 0.1)) * self.font.size)
            .round()
    }

    pub fn draw_leader(&self, canvas: &mut Canvas, Placed { leader, .. }: Placed, step: f32) {
        // It runs on in to her side, between the sails.
        let inward = (leader.from - leader.to).unit() * (step * 0.2);
        canvas.line(&[leader.from + inward, leader.to], VELLUM.opacity(0.7).pen(7.0));
        canvas.line(&[leader.from + inward, leader.to], self.font.colour.pen(3.5));
        canvas.disc(leader.from + inward, (step * 0.14).clamp(3.0, 5.5), INK);
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let em = self.font.size;
        let livery = Livery { colour: self.font.colour, ..self.piece.look.livery };
        let ground = if self.piece.in_focus { GOLD.toward(CANVAS, 0.55) } else { VELLUM };
        plate(canvas, rect, livery, ground);

        let mut at = point(rect.centre().x, rect.top + NAME_LINE * em / 2.0);
        if self.piece.out_of_command {
            let after_name = point(widest(self.font, &self.name) / 2.0 + 0.1 * em, 0.0);
            out_of_command(canvas, at + after_name, em);
        }
        for line in &self.name {
            canvas.text(line, at - point(self.signal_width() / 2.0, 0.0), Align::Centre, self.font);
            at.y += NEXT_LINE * em;
        }
        at.y += (NAME_LINE / 2.0 - 0.14 - NEXT_LINE) * em;
        for line in &self.note {
            canvas.text(line, at + point(0.0, NOTE_LINE * em / 2.0), Align::Centre, note_font(em));
            at.y += NOTE_LINE * em;
        }
        for (left, colour) in self.gauges.into_iter().flatten().zip([HULL_GAUGE, RIGGING_GAUGE]) {
            gauge(canvas, at + point(0.0, (GAUGE_LINE / 2.0 + 0.04) * em), em, left, colour);
            at.y += GAUGE_LINE * em;
        }
    }
}

fn widest(font: Font, lines: &[String]) -> f32 {
    lines.iter().map(|line| font.width(line)).fold(0.0, f32::max)
}

fn note_font(size: f32) -> Font {
    Face::SerifItalic.sized((size * 0.8).round(), INK)
}

/// The ground of a label, in its side's shape.
pub fn plate(canvas: &mut Canvas, rect: Rect, livery: Livery, ground: Colour) {
    let edge: Vec<Point> = match livery.build {
        Build::Square => rect.corners().into(),
        Build::Round => rounded_rect(rect, (rect.height() / 2.0).min(17.0), 6),
    };
    canvas.polygon(&edge, ground);
    canvas.outline(&edge, livery.colour.pen(1.8));
}

/// A bar filled by the share that is `left`.
pub fn gauge(canvas: &mut Canvas, centre: Point, em: f32, left: f32, colour: Colour) {
    let bar = Rect::new(
        (centre.x - GAUGE_WIDTH * em / 2.0).round(),
        (centre.y - 0.13 * em).round(),
        (GAUGE_WIDTH * em).round(),
        (0.26 * em).round(),
    );
    canvas.block(bar, colour.toward(VELLUM, 0.78));
    canvas.block(Rect { right: bar.left + bar.width() * left.clamp(0.0, 1.0), ..bar }, colour);
}

/// Two black balls, which at sea mean "not under command".
pub fn out_of_command(canvas: &mut Canvas, centre: Point, em: f32) {
    canvas.line(&[centre - point(0.0, 0.5 * em), centre + point(0.0, 0.5 * em)], INK.pen(1.5));
    for rise in [-0.22, 0.22] {
        canvas.disc(centre + point(0.0, rise * em), 0.185 * em, INK);
    }
}
