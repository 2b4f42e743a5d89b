//! A league's table as a picture that reads at a phone's width.

use super::{HEADER, PICKED};
use crate::map::{
    Align, Canvas, DrawError, Face, Font, INK, PARCHMENT, Picture, Rect, SEPIA, VELLUM, point,
};
use crate::text::is_word_character;

/// Shown at 400 pixels, the rows' letters are still 16 high.
const WIDTH: f32 = 800.0;
const MARGIN: f32 = 24.0;
const TOP: f32 = 136.0;
const ROW: f32 = 58.0;
const PLACE: f32 = 68.0;
const COLUMN: f32 = 64.0;
const NOTE_LINE: f32 = 34.0;

const CELL: Font = Face::Sans.sized(32.0, INK);
const BOLD: Font = Face::SansBold.sized(32.0, INK);
const HEADING: Font = Face::SansBold.sized(26.0, VELLUM);
const NOTE: Font = Face::Sans.sized(26.0, SEPIA);

/// A league's table, as the picture shows it.
pub struct Standings {
    pub title: String,
    pub subtitle: String,
    pub columns: Vec<&'static str>,
    /// The column that the rows are in order of, if any.
    pub deciding: Option<usize>,
    pub rows: Vec<StandingsRow>,
    /// Lines of some 50 characters.
    pub notes: Vec<&'static str>,
}

/// One player's line.
pub struct StandingsRow {
    pub place: usize,
    pub name: String,
    pub figures: Vec<i32>,
    pub is_winner: bool,
    /// They have left or been knocked out.
    pub is_out: bool,
}

pub fn draw_standings(table: &Standings) -> Result<Picture, DrawError> {
    let bottom = TOP + ROW * (table.rows.len() + 1) as f32;
    let height = bottom + MARGIN + NOTE_LINE * table.notes.len() as f32;
    let mut canvas = Canvas::new(WIDTH as u32, height as u32, PARCHMENT)?;
    let room = WIDTH - 2.0 * MARGIN;
    let title = Face::SerifBold.sized(44.0, INK);
    canvas.squeezed(&legible(&table.title), point(MARGIN, 50.0), Align::Left, title, room);
    let subtitle = Font { size: 28.0, ..NOTE };
    canvas.squeezed(&table.subtitle, point(MARGIN, 102.0), Align::Left, subtitle, room);

    canvas.block(Rect::new(MARGIN, TOP, room, ROW), HEADER);
    let middle = TOP + ROW / 2.0;
    canvas.text("Player", point(MARGIN + PLACE, middle), Align::Left, HEADING);
    for (nth, heading) in table.columns.iter().enumerate() {
        canvas.text(heading, point(centre_of(table, nth), middle), Align::Centre, HEADING);
    }
    for (nth, row) in table.rows.iter().enumerate() {
        let band = Rect::new(MARGIN, TOP + ROW * (nth + 1) as f32, room, ROW);
        canvas.block(band, VELLUM.toward(SEPIA, if nth % 2 == 0 { 0.0 } else { 0.1 }));
        draw_row(&mut canvas, table, row, band.centre().y);
    }
    canvas.border(Rect::new(MARGIN, TOP, room, bottom - TOP), 2.0, HEADER);
    for (nth, note) in table.notes.iter().enumerate() {
        let at = point(MARGIN, bottom + 28.0 + NOTE_LINE * nth as f32);
        canvas.squeezed(note, at, Align::Left, NOTE, room);
    }
    canvas.finish("league.png", &alt_text(table))
}

fn centre_of(table: &Standings, column: usize) -> f32 {
    WIDTH - MARGIN - 8.0 - COLUMN * ((table.columns.len() - column) as f32 - 0.5)
}

fn draw_row(canvas: &mut Canvas, table: &Standings, row: &StandingsRow, y: f32) {
    let colour = match (row.is_winner, row.is_out) {
        (true, _) => PICKED,
        (_, true) => SEPIA,
        _ => INK,
    };
    let (plain, bold) = (Font { colour, ..CELL }, Font { colour, ..BOLD });
    canvas.text(&row.place.to_string(), point(MARGIN + PLACE / 2.0, y), Align::Centre, bold);
    let (left, font) = (MARGIN + PLACE, if row.is_winner { bold } else { plain });
    let name = font.fitted(&legible(&row.name), centre_of(table, 0) - COLUMN / 2.0 - left);
    canvas.text(&name, point(left, y), Align::Left, font);
    if row.is_out {
        canvas.line(
            &[point(left, y + 2.0), point(left + font.width(&name), y + 2.0)],
            colour.pen(2.0),
        );
    }
    for (nth, figure) in row.figures.iter().enumerate() {
        let font = if table.deciding == Some(nth) { bold } else { plain };
        let at = point(centre_of(table, nth), y);
        canvas.squeezed(&figure.to_string(), at, Align::Centre, font, COLUMN - 4.0);
    }
}

/// A name without its emoji, unless it has nothing else.
fn legible(name: &str) -> String {
    let is_kept = |&c: &char| c <= '\u{2027}' || is_word_character(c);
    let kept: String = name.chars().filter(is_kept).collect();
    if kept.trim().is_empty() { name } else { kept.trim() }.to_owned()
}

fn alt_text(table: &Standings) -> String {
    let line = |row: &StandingsRow| {
        let figures =
            table.columns.iter().zip(&row.figures).map(|(name, n)| format!(" {name} {n}"));
        format!(" {}. {}:{}.", row.place, row.name, figures.collect::<String>())
    };
    format!(
        "{}. {}.{}",
        table.title,
        table.subtitle,
        table.rows.iter().map(line).collect::<String>()
    )
}
