//! One picture: the heading, the map in its layers, the legend and the alt text.

use super::super::field::Field;
use super::super::geometry::spelt;
use super::super::troops::{Condition, Formation, Kind};
use super::super::unit::{ArmyId, Unit};
use super::super::wording::points;
use super::frame::{Frame, Window};
use super::intent::{self, Intent};
use super::key::{self, Symbol, picket_of};
use super::livery::Livery;
use super::troops::{self, Figure};
use super::{action, country, labels};
use crate::map::{
    Align, Canvas, Colour, DrawError, Face, INK, PARCHMENT, Picture, Rect, SEPIA, Size, cartouche,
    point, sheet_edge,
};
use crate::text::join;

pub const WIDTH: f32 = 1600.0;
pub const MARGIN: f32 = 86.0;
const TALLEST_MAP: f32 = 1500.0;
const NIGHT: Colour = Colour::hex(0x2440a8);
const INSET: Colour = Colour::hex(0x35666e);

/// One picture of a field.
pub struct Page<'a> {
    pub field: &'a Field,
    pub frame: Frame,
}

impl<'a> Page<'a> {
    pub fn new(field: &'a Field, window: Window) -> Self {
        let top = if window == Window::whole(field) { 290.0 } else { 160.0 };
        let room = Rect::new(MARGIN, top, WIDTH - 2.0 * MARGIN, TALLEST_MAP);
        Self { field, frame: Frame::fitted(window, room) }
    }

    /// The whole sheet, with room for a foot of this height.
    pub fn extent(&self, foot: f32) -> Rect {
        Rect::new(0.0, 0.0, WIDTH, (self.frame.rect.bottom + 76.0 + foot).round())
    }

    /// `inset` is the window of the close-up that goes with it.
    pub fn draw(
        &self,
        intents: &[Intent],
        inset: Option<Window>,
        name: String,
    ) -> Result<Picture, DrawError> {
        self.paint(intents, inset, Size::Full)?.finish(name, &alt(self.field, self.frame.window))
    }

    pub fn paint(
        &self,
        intents: &[Intent],
        inset: Option<Window>,
        size: Size,
    ) -> Result<Canvas, DrawError> {
        let Self { field, frame } = self;
        let legend = key::legend(field, frame.window, intents, WIDTH - 2.0 * MARGIN);
        let (foot, sheet) = (frame.rect.bottom + 56.0, self.extent(legend.height() + 56.0));
        let mut canvas =
            Canvas::sized(size, sheet.width() as u32, sheet.height() as u32, country::PLAIN)?;
        ground(&mut canvas, frame, field);
        let tab = inset.map(|inset| boxed(&mut canvas, frame.inset(inset)));
        pieces(&mut canvas, frame, field, intents);
        labels::draw(&mut canvas, frame, field, intents, tab);
        self.margins(&mut canvas, sheet, &when(field));
        let livery = Livery::of(field, intents.first().map_or(ArmyId(0), |intent| intent.army));
        legend.draw(&mut canvas, point(WIDTH / 2.0, foot), |canvas, symbol, centre| {
            symbol.draw(canvas, centre, livery)
        });
        let scale = "North is at the top. Places are centimetres east, then north, as in 66/26. \
             One centimetre is 21 metres.";
        let at = point(WIDTH / 2.0, foot + legend.height() + 22.0);
        canvas.text(scale, at, Align::Centre, Face::SerifItalic.sized(23.0, SEPIA));
        Ok(canvas)
    }

    /// Covers whatever overhangs the map, and adds the rulers and the heading.
    pub fn margins(&self, canvas: &mut Canvas, sheet: Rect, when: &str) {
        let Self { field, frame } = self;
        canvas.surround(frame.rect, PARCHMENT);
        frame.rule(canvas);
        sheet_edge(canvas, sheet);
        if frame.window != Window::whole(field) {
            let heading = format!("{}, close-up. {when}", field.terms.title);
            let (at, font) = (point(WIDTH / 2.0, 74.0), Face::SerifBold.sized(48.0, INK));
            return canvas.squeezed(&heading, at, Align::Centre, font, WIDTH - 2.0 * MARGIN);
        }
        let title = format!("{}, {}", field.terms.title, field.terms.year);
        cartouche(canvas, Rect::new(450.0, 48.0, 700.0, 178.0), &title, when);
        for (army, x) in ArmyId::BOTH.into_iter().zip([240.0, WIDTH - 240.0]) {
            standing(canvas, field, army, x);
        }
    }
}

/// Rules a close-up's box, and gives the place of the tab that names it.
fn boxed(canvas: &mut Canvas, inset: Rect) -> Rect {
    canvas.border(inset.grown(-3.0), 3.0, INSET);
    let tab = Rect::new(inset.left, inset.top, 140.0, 38.0);
    canvas.block(tab, INSET);
    canvas.text("close-up", tab.centre(), Align::Centre, Face::SerifItalic.sized(28.0, PARCHMENT));
    tab
}

fn when(field: &Field) -> String {
    let light = if field.is_dark() { ", night" } else { "" };
    match field.ending {
        Some(_) => format!("The field after turn {}", field.turn),
        None => format!("Turn {} of {}{light}", field.turn, field.terms.turns),
    }
}

pub fn ground(canvas: &mut Canvas, frame: &Frame, field: &Field) {
    country::draw(canvas, frame, field);
    frame.grid(canvas);
    if field.is_dark() {
        canvas.block(frame.rect, NIGHT.opacity(0.11));
    }
}

/// All that can move or change hands.
pub fn pieces(canvas: &mut Canvas, frame: &Frame, field: &Field, intents: &[Intent]) {
    for objective in &field.objectives {
        let (centre, livery) = (frame.px(objective.at), Livery::of(field, objective.holder));
        let reach = field.numbers.reach.objective * frame.scale;
        canvas.ring(centre, reach, livery.colour.opacity(0.3).pen(1.3));
        troops::objective(canvas, centre, objective.points, livery);
    }
    action::beneath(canvas, frame, field);
    intent::draw(canvas, frame, field, intents);
    for unit in field.on_table() {
        let Unit { kind, formation, condition, bases, .. } = *unit;
        let (ground, livery) = (unit.footprint(), Livery::of(field, unit.army));
        Figure { ground, kind, formation, condition, bases, livery }.draw(canvas, frame);
    }
    for base in &field.screen {
        let livery = Livery::of(field, field[base.owner].army);
        troops::picket(canvas, frame, &base.footprint(), picket_of(field, base), livery);
    }
    for (at, goes_on) in action::combats(field) {
        action::combat(canvas, frame.px(at), frame.weight(1.0), goes_on);
    }
    for army in ArmyId::BOTH {
        let foot = frame.px(field[army].commander.at);
        troops::commander(canvas, foot, troops::fly(&field[army]), Livery::of(field, army));
    }
}

/// An army's name, losses and points, centred on `x`.
fn standing(canvas: &mut Canvas, field: &Field, army: ArmyId, x: f32) {
    let (livery, (lost, units)) = (Livery::of(field, army), field.losses(army));
    let panel = Rect::centred(point(x + 45.0, 92.0), 230.0, 54.0);
    let sample = Symbol::Unit(Kind::Line, Formation::Line, Condition::FRESH);
    sample.draw(canvas, point(x - 122.0, 94.0), livery);
    labels::panel(canvas, panel, livery);
    let font = Face::SerifBold.sized(34.0, livery.colour);
    canvas.squeezed(&field[army].name, panel.centre(), Align::Centre, font, panel.width() - 20.0);
    let score = field.score(army);
    let lines = [
        format!("{lost} of {units} units lost"),
        format!("{} {}", points(score), if score == 1.0 { "point" } else { "points" }),
    ];
    for (line, y) in lines.iter().zip([150.0, 190.0]) {
        canvas.text(line, point(x, y), Align::Centre, Face::SerifItalic.sized(29.0, INK));
    }
}

fn alt(field: &Field, window: Window) -> String {
    let army = |army: ArmyId| {
        let shown = field
            .commands(army)
            .filter(|it| !field.is_awaited(it.id) && window.holds(field.brigadier(it.id)));
        let brigade = |id| {
            let hurt = field.members(id).filter(|unit| !unit.is_steady());
            let hurt = join(hurt.map(|unit| format!("{} {}", unit.name, unit.morale())), ", ");
            let hurt = if hurt.is_empty() { hurt } else { format!(" ({hurt})") };
            format!("{} at {}{hurt}", field[id].name, spelt(field.brigadier(id)))
        };
        let brigades = join(shown.map(|it| brigade(it.id)), "; ");
        let brigades = if brigades.is_empty() { "none in view" } else { &brigades };
        format!("{}: {brigades}.", field[army].name)
    };
    let armies = join(ArmyId::BOTH.map(army), " ");
    let [low, high] = [window.low, window.high].map(spelt);
    format!("Map of {}, from {low} to {high}. {}. {armies}", field.terms.title, when(field))
}
