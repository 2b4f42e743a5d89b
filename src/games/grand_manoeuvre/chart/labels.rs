//! Names on the map, kept clear of the troops and of each other.

use super::super::field::{Field, Mark, least};
use super::super::geometry::Spot;
use super::super::troops::Morale;
use super::super::unit::{ArmyId, Name, Spirit, Unit};
use super::action::{combats, track};
use super::country::PLAIN;
use super::frame::Frame;
use super::intent::{Intent, PENDING};
use super::livery::Livery;
use super::troops::fly;
use crate::map::{
    Align, Canvas, Capsule, Colour, Face, Font, INK, Label, Obstacles, Placed, Point, Rect, SEPIA,
    VELLUM, Vector, point, rounded_rect,
};
use crate::text::join;

// Sizes of type, in pixels. Discord's preview shows them at a quarter of this.
const UNIT: f32 = 30.0;
const UNIT_CLOSE: f32 = 38.0;
const BRIGADE: f32 = 31.0;

/// A name that is more pixels than this from its unit is hard to follow to it.
const STRAYED: f32 = 80.0;

/// A name, and any notes under it.
#[derive(Clone)]
struct Caption {
    piece: Capsule,
    side: Point,
    name: (String, Font),
    notes: Vec<(String, Font)>,
    /// A general's name is set in a panel.
    panel: Option<Livery>,
}

impl Caption {
    fn plain(piece: Capsule, side: Point, name: String, font: Font) -> Self {
        Self { piece, side, name: (name, font), notes: Vec::new(), panel: None }
    }

    fn lines(&self) -> impl Iterator<Item = &(String, Font)> {
        std::iter::once(&self.name).chain(&self.notes)
    }

    fn label(&self) -> Label {
        let padding = if self.panel.is_some() { point(22.0, 10.0) } else { point(2.0, 0.0) };
        let width = self.lines().map(|(text, font)| font.width(text)).fold(0.0, f32::max);
        let height: f32 = self.lines().map(|(_, font)| font.size * 1.05).sum();
        Label {
            piece: self.piece,
            width: width + padding.x,
            height: height + padding.y,
            side: self.side,
        }
    }

    fn draw(&self, canvas: &mut Canvas, Placed { rect, leader }: Placed) {
        if leader.from.distance(leader.to) > 9.0 {
            canvas.line(&[leader.from, leader.to], self.name.1.colour.pen(2.2));
        }
        let mut top = rect.top;
        if let Some(livery) = self.panel {
            panel(canvas, rect, livery);
            top += 5.0;
        }
        for (text, font) in self.lines() {
            canvas.text(text, point(rect.centre().x, top + font.size * 0.52), Align::Centre, *font);
            top += font.size * 1.05;
        }
    }
}

pub fn panel(canvas: &mut Canvas, rect: Rect, livery: Livery) {
    let edge = rounded_rect(rect, if livery.striped { 14.0 } else { 0.0 }, 4);
    canvas.polygon(&edge, VELLUM);
    canvas.outline(&edge, livery.colour.pen(2.0));
}

fn capsule(frame: &Frame, unit: &Unit) -> Capsule {
    let ground = unit.footprint();
    let radius = ground.half_width.min(ground.half_depth);
    let (across, forward) = (1.0 - radius / ground.half_width, 1.0 - radius / ground.half_depth);
    Capsule {
        from: frame.px(ground.part(-across, -forward)),
        to: frame.px(ground.part(across, forward)),
        radius: (radius + 0.2) * frame.scale,
    }
}

fn rearward(unit: &Unit) -> Point {
    Point::bearing(unit.pose.facing() + 180.0)
}

fn note(text: impl Into<String>, colour: Colour) -> (String, Font) {
    (text.into(), Face::SerifItalic.sized(26.0, colour))
}

fn units(frame: &Frame, field: &Field) -> Vec<Caption> {
    let size = if frame.is_close() { UNIT_CLOSE } else { UNIT };
    let caption = |unit: &Unit| {
        let state = if unit.condition.maddened {
            Some("maddened".to_owned())
        } else {
            (!unit.is_steady()).then(|| unit.morale().to_string())
        };
        // A battery's symbol says what it is, and a unit detached alone has its command's panel.
        let nameless = unit.kind.is_battery() && unit.name.ends_with("battery")
            || unit.name == field[unit.brigade].name;
        let font = Face::SerifBold.sized(size, Livery::of(field, unit.army).colour).haloed(PLAIN);
        let state = state.map(|it| note(it, INK)).map(|(text, font)| (text, font.haloed(PLAIN)));
        let mut notes = Vec::from_iter(state);
        let name = if nameless && unit.morale() != Morale::Dispersed {
            notes.pop()?
        } else {
            (unit.name.to_string(), font)
        };
        let piece = if unit.is_on_table() {
            capsule(frame, unit)
        } else {
            Capsule::disc(frame.px(unit.footprint().centre), 12.0)
        };
        Some(Caption { piece, side: rearward(unit), name, notes, panel: None })
    };
    let fallen = |unit: &&Unit| {
        frame.is_close()
            && field.marks.contains(&Mark::Dispersed { unit: unit.id })
            && unit.counts()
    };
    let shown = field.units.iter().filter(|unit| unit.is_on_table() || fallen(unit));
    shown.filter(|unit| frame.window.holds(unit.footprint().centre)).filter_map(caption).collect()
}

fn flag(frame: &Frame, field: &Field, army: ArmyId) -> Capsule {
    let foot = frame.px(field[army].commander.at);
    let fly = fly(&field[army]);
    Capsule {
        from: foot + point(3.0 * fly, -3.0),
        to: foot + point(12.0 * fly, -24.0),
        radius: 13.0,
    }
}

fn commanders(frame: &Frame, field: &Field) -> Vec<Caption> {
    let caption = |army: ArmyId| {
        let font = Face::SerifBold.sized(25.0, Livery::of(field, army).colour).haloed(PLAIN);
        let name = field[army].commander.name.to_uppercase();
        Caption::plain(flag(frame, field, army), point(0.0, -1.0), name, font)
    };
    ArmyId::BOTH
        .into_iter()
        .filter(|&army| frame.window.holds(field[army].commander.at))
        .map(caption)
        .collect()
}

fn brigadiers(frame: &Frame, field: &Field, intents: &[Intent], crowd: &Obstacles) -> Vec<Caption> {
    let mut captions = Vec::new();
    for army in ArmyId::BOTH {
        let livery = Livery::of(field, army);
        let font = Face::SerifBold
            .sized(if frame.is_close() { UNIT_CLOSE } else { BRIGADE }, livery.colour);
        for brigade in field.commands(army) {
            let in_sight = field
                .members(brigade.id)
                .filter(|unit| frame.window.holds(unit.footprint().centre));
            let depth = |unit: &Unit| unit.pose.at.dot(brigade.guide.ahead());
            let mut in_sight: Vec<&Unit> = in_sight.collect();
            in_sight.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
            let is_apart = |unit: &Unit| unit.is_lost() || unit.kind.is_battery();
            let only_those = in_sight.iter().all(|unit| is_apart(unit));
            in_sight.retain(|unit| only_those || !is_apart(unit));
            let mood = match (brigade.enters, brigade.spirit) {
                (Some(turn), _) => Some(format!("enters on turn {turn}")),
                (_, Spirit::Beaten) => Some("beaten".to_owned()),
                (_, Spirit::Retiring(last)) if last >= field.turn => Some("retiring".to_owned()),
                _ => None,
            };
            let own = intents.iter().filter(|it| {
                it.brigade == Some(brigade.id) && (mood.is_none() || it.pending.is_some())
            });
            let orders = own.map(|it| {
                it.pending.as_ref().map_or(note(it.verb, INK), |when| {
                    note(format!("{}: {when}", it.verb), PENDING)
                })
            });
            let mut notes: Vec<_> = orders.collect();
            notes.extend(mood.map(|it| note(it, INK)));
            let awaited = Some(brigade.guide.at)
                .filter(|&at| brigade.enters.is_some() && frame.window.holds(at));
            let pieces = in_sight.into_iter().map(|unit| capsule(frame, unit));
            let pieces = pieces.chain(awaited.map(|at| Capsule::disc(frame.px(at), 4.0)));
            let side = Point::bearing(brigade.guide.facing() + 180.0);
            let name = (brigade.name.to_string(), font);
            let caption =
                Caption { piece: Capsule::disc(side, 0.0), side, name, notes, panel: Some(livery) };
            // The name goes by the unit that has room for it nearest, and the rearmost of equals.
            let label = caption.label();
            let leader = |&piece: &Capsule| {
                let placed = crowd.place(&[Label { piece, ..label }]).pop().flatten();
                placed.map_or(f32::MAX, |it| (it.leader.from.distance(it.leader.to) / 12.0).floor())
            };
            captions.extend(least(pieces, leader).map(|piece| Caption { piece, ..caption }));
        }
    }
    captions
}

fn places(frame: &Frame, field: &Field) -> Vec<Caption> {
    let font = Face::SerifItalic.sized(30.0, INK.toward(SEPIA, 0.5)).haloed(PLAIN);
    let objectives = field.objectives.iter().map(|it| (&it.name, it.at, 22.0));
    let features =
        field.ground.features.iter().filter_map(|it| Some((it.name.as_ref()?, it.middle(), 0.0)));
    let features =
        features.filter(|(name, ..)| field.objectives.iter().all(|it| it.name != **name));
    let caption = |(name, at, radius): (&Name, Spot, f32)| {
        let piece = Capsule::disc(frame.px(at), radius);
        Caption::plain(piece, point(0.0, 1.0), name.to_string(), font)
    };
    objectives.chain(features).filter(|(_, at, _)| frame.window.holds(*at)).map(caption).collect()
}

pub fn draw(
    canvas: &mut Canvas,
    frame: &Frame,
    field: &Field,
    intents: &[Intent],
    taken: Option<Rect>,
) {
    for (caption, placed) in arranged(frame, field, intents, taken) {
        caption.draw(canvas, placed);
    }
}

/// Names only the brigades and places, on a map that has `panels` and `paths` of its own.
pub fn draw_commands(
    canvas: &mut Canvas,
    frame: &Frame,
    field: &Field,
    panels: Vec<Rect>,
    paths: &[Vec<Point>],
) {
    let mut crowd = Obstacles { panels, ..obstacles(frame, field, &[]) };
    crowd.lines.extend(paths.iter().flat_map(|path| Capsule::legs(path)));
    let mut brigades = brigadiers(frame, field, &[], &crowd);
    brigades.retain(|caption| !caption.name.0.ends_with(" flankers"));
    let ranks = [(brigades, f32::MAX), (places(frame, field), 90.0)];
    for (caption, placed) in arrange(crowd, ranks) {
        caption.draw(canvas, placed);
    }
}

fn obstacles(frame: &Frame, field: &Field, intents: &[Intent]) -> Obstacles {
    let bases = field.screen.iter().map(|base| base.footprint()).map(|ground| Capsule {
        from: frame.px(ground.part(-0.6, 0.2)),
        to: frame.px(ground.part(0.6, 0.2)),
        radius: 0.6 * frame.scale,
    });
    let pieces = (field.on_table().map(|unit| capsule(frame, unit)).chain(bases))
        .chain(ArmyId::BOTH.map(|army| flag(frame, field, army)))
        .chain(field.objectives.iter().map(|it| Capsule::disc(frame.px(it.at), 22.0)))
        .chain(combats(field).into_iter().map(|(at, _)| Capsule::disc(frame.px(at), 13.0)))
        .chain(intents.iter().filter_map(|it| Some(Capsule::disc(frame.px(it.aide?[1]), 16.0))));
    let paths = field.on_table().filter_map(track).chain(intents.iter().map(|it| it.path.clone()));
    let lines = paths.flat_map(|path| Capsule::legs(&frame.path(&path)));
    Obstacles {
        bounds: frame.rect.grown(-2.0),
        pieces: pieces.collect(),
        panels: Vec::new(),
        lines: lines.collect(),
    }
}

fn arranged(
    frame: &Frame,
    field: &Field,
    intents: &[Intent],
    taken: Option<Rect>,
) -> Vec<(Caption, Placed)> {
    let crowd = Obstacles { panels: Vec::from_iter(taken), ..obstacles(frame, field, intents) };
    let brigades = brigadiers(frame, field, intents, &crowd);
    let with = |units: &[Caption]| {
        let troops = [&brigades, units].concat();
        // Commanders and places take what room is left, and go unnamed if there is none near.
        let rest = [(commanders(frame, field), 70.0), (places(frame, field), 90.0)];
        arrange(crowd.clone(), [(troops, f32::MAX)].into_iter().chain(rest))
    };
    let mut units = units(frame, field);
    let arranged = with(&units);
    let strays = arranged.iter().filter(|(_, it)| it.leader.from.distance(it.leader.to) > STRAYED);
    let strays: Vec<Point> = strays.map(|(caption, _)| caption.piece.centre()).collect();
    // Where a name has found no room near its unit, the long names thereabouts are cut short.
    let mut is_cut = false;
    for Caption { piece, name: (name, _), .. } in &mut units {
        let is_crowded = strays.iter().any(|at| at.distance(piece.centre()) < 2.0 * STRAYED);
        if let Some(short) = shortened(name).filter(|_| is_crowded) {
            (*name, is_cut) = (short, true);
        }
    }
    if is_cut { with(&units) } else { arranged }
}

/// "Gren. 3" for "Grenadiers 3". A name with no number to tell it by is left whole.
fn shortened(name: &str) -> Option<String> {
    let is_long = |word: &str| word.chars().count() > 6 && word.chars().all(char::is_alphabetic);
    let cut = |word: &str| match is_long(word) {
        true => word.chars().take(4).chain(['.']).collect(),
        false => word.to_owned(),
    };
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    (is_numbered && name.split(' ').any(is_long)).then(|| join(name.split(' ').map(cut), " "))
}

/// Places each rank of captions in turn, no further from their pieces than it allows.
fn arrange(
    mut crowd: Obstacles,
    ranks: impl IntoIterator<Item = (Vec<Caption>, f32)>,
) -> Vec<(Caption, Placed)> {
    let mut arranged = Vec::new();
    for (captions, furthest) in ranks {
        let labels: Vec<Label> = captions.iter().map(Caption::label).collect();
        for (caption, placed) in captions.into_iter().zip(crowd.place(&labels)) {
            let Some(mut placed) =
                placed.filter(|it| it.leader.from.distance(it.leader.to) < furthest)
            else {
                continue;
            };
            crowd.panels.push(placed.rect);
            crowd.lines.push(placed.leader);
            // An area's name needs no line to its middle.
            placed.leader.from =
                if caption.piece.radius == 0.0 { placed.leader.to } else { placed.leader.from };
            arranged.push((caption, placed));
        }
    }
    arranged
}

#[cfg(test)]
mod tests {
    use super::super::frame::Window;
    use super::super::page::Page;
    use super::*;
    use crate::games::grand_manoeuvre::scenario::Scenario;

    #[test]
    fn at_vimeiro_every_unit_is_named_nearby_in_type_that_survives_a_quarter_size() {
        let scenario = Scenario::read(include_str!("../../../../scenarios/vimeiro.toml")).unwrap();
        let field = &scenario.opening.field;
        let names = arranged(&Page::new(field, Window::whole(field)).frame, field, &[], None);
        for unit in field.on_table().filter(|unit| !unit.kind.is_battery()) {
            let forms = [Some(unit.name.to_string()), shortened(&unit.name)];
            let own =
                names.iter().find(|(caption, _)| forms.contains(&Some(caption.name.0.clone())));
            let (caption, Placed { leader, .. }) = own.expect(&unit.name);
            assert!(caption.name.1.size / 4.0 >= 7.5, "{}", unit.name);
            assert!(leader.from.distance(leader.to) < 2.0 * STRAYED, "{}: {leader:?}", unit.name);
        }
    }
}
