//! One sheet: the heading, the map in its layers, the legend and the alt text.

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
    Align, Canvas, Colour, DrawError, Face, INK, PARCHMENT, Picture, Rect, SEPIA, cartouche, point,
    sheet_edge, squeezed,
};
use crate::text::join;

const WIDTH: f32 = 1600.0;
const MARGIN: f32 = 86.0;
const TALLEST_MAP: f32 = 1500.0;
const NIGHT: Colour = Colour::hex(0x2440a8);

pub fn draw(
    field: &Field,
    window: Window,
    intents: &[Intent],
    name: String,
) -> Result<Picture, DrawError> {
    let whole = window.size() == field.ground.size;
    let frame = Frame::fitted(
        window,
        Rect::new(MARGIN, if whole { 290.0 } else { 160.0 }, WIDTH - 2.0 * MARGIN, TALLEST_MAP),
    );
    let legend = key::legend(field, window, intents, WIDTH - 2.0 * MARGIN);
    let foot = frame.rect.bottom + 56.0;
    let sheet = Rect::new(0.0, 0.0, WIDTH, (foot + legend.height() + 76.0).round());
    let mut canvas = Canvas::new(sheet.width() as u32, sheet.height() as u32, country::PLAIN)?;
    map(&mut canvas, &frame, field, intents);
    // Whatever overhangs the map is covered by the sheet's margins.
    canvas.border(frame.rect, WIDTH, PARCHMENT);
    frame.rule(&mut canvas);
    sheet_edge(&mut canvas, sheet);
    if whole {
        cartouche(
            &mut canvas,
            Rect::new(450.0, 48.0, 700.0, 178.0),
            &format!("{}, {}", field.terms.title, field.terms.year),
            &moment(field),
        );
        ArmyId::BOTH
            .into_iter()
            .zip([240.0, WIDTH - 240.0])
            .for_each(|(army, x)| standing(&mut canvas, field, army, x));
    } else {
        let heading = format!("{}: a closer view. {}", field.terms.title, moment(field));
        squeezed(
            &mut canvas,
            &heading,
            point(WIDTH / 2.0, 74.0),
            Align::Centre,
            Face::SerifBold.sized(42.0, INK),
            WIDTH - 2.0 * MARGIN,
        );
    }
    let livery = Livery::of(field, intents.first().map_or(ArmyId(0), |intent| intent.army));
    legend.draw(&mut canvas, point(WIDTH / 2.0, foot), |canvas, symbol, centre| {
        symbol.draw(canvas, centre, livery)
    });
    let scale = "North is at the top. Places are centimetres east, then north, as in 66/26. One \
         centimetre is 21 metres.";
    canvas.text(
        scale,
        point(WIDTH / 2.0, foot + legend.height() + 22.0),
        Align::Centre,
        Face::SerifItalic.sized(23.0, SEPIA),
    );
    canvas.finish(name, &alt(field, window))
}

fn moment(field: &Field) -> String {
    let light = if field.is_dark() { ", night" } else { "" };
    match field.ending {
        Some(_) => format!("The field after turn {}", field.turn),
        None => format!("Turn {} of {}{light}", field.turn, field.terms.turns),
    }
}

fn map(canvas: &mut Canvas, frame: &Frame, field: &Field, intents: &[Intent]) {
    country::draw(canvas, frame, field);
    frame.grid(canvas);
    if field.is_dark() {
        canvas.block(frame.rect, NIGHT.opacity(0.11));
    }
    for objective in &field.objectives {
        let (centre, livery) = (frame.px(objective.at), Livery::of(field, objective.holder));
        canvas.ring(
            centre,
            field.numbers.reach.objective * frame.scale,
            livery.colour.opacity(0.3).pen(1.3),
        );
        troops::objective(canvas, centre, objective.points, livery);
    }
    action::beneath(canvas, frame, field);
    intent::draw(canvas, frame, field, intents);
    for unit in field.on_table() {
        let Unit { kind, formation, condition, bases, .. } = *unit;
        Figure {
            ground: unit.footprint(),
            kind,
            formation,
            condition,
            bases,
            livery: Livery::of(field, unit.army),
        }
        .draw(canvas, frame);
    }
    for base in &field.screen {
        troops::picket(
            canvas,
            frame,
            &base.footprint(),
            picket_of(field, base),
            Livery::of(field, field[base.owner].army),
        );
    }
    action::combats(field)
        .into_iter()
        .for_each(|(at, goes_on)| action::combat(canvas, frame.px(at), frame.weight(1.0), goes_on));
    ArmyId::BOTH.into_iter().for_each(|army| {
        troops::commander(
            canvas,
            frame.px(field[army].commander.at),
            troops::fly(&field[army]),
            Livery::of(field, army),
        )
    });
    labels::draw(canvas, frame, field, intents);
}

/// An army's name, losses and points, centred on `x`.
fn standing(canvas: &mut Canvas, field: &Field, army: ArmyId, x: f32) {
    let (livery, (lost, units)) = (Livery::of(field, army), field.losses(army));
    let panel = Rect::centred(point(x + 45.0, 92.0), 230.0, 54.0);
    Symbol::Unit(Kind::Line, Formation::Line, Condition::FRESH).draw(
        canvas,
        point(x - 122.0, 94.0),
        livery,
    );
    labels::panel(canvas, panel, livery);
    squeezed(
        canvas,
        &field[army].name,
        panel.centre(),
        Align::Centre,
        Face::SerifBold.sized(34.0, livery.colour),
        panel.width() - 20.0,
    );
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
            let hurt = join(
                field
                    .members(id)
                    .filter(|unit| !unit.is_steady())
                    .map(|unit| format!("{} {}", unit.name, unit.morale())),
                ", ",
            );
            format!(
                "{} at {}{}",
                field[id].name,
                spelt(field.brigadier(id)),
                if hurt.is_empty() { hurt } else { format!(" ({hurt})") }
            )
        };
        let brigades = join(shown.map(|it| brigade(it.id)), "; ");
        format!(
            "{}: {}.",
            field[army].name,
            if brigades.is_empty() { "none in view" } else { &brigades }
        )
    };
    let armies = join(ArmyId::BOTH.map(army), " ");
    format!(
        "Map of {}, from {} to {}. {}. {armies}",
        field.terms.title,
        spelt(window.low),
        spelt(window.high),
        moment(field)
    )
}
