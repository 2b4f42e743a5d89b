//! What the last bound left on the map: marches, fire, combats and the fallen.

use super::super::field::{Field, Mark};
use super::super::geometry::{Cm, Spot};
use super::super::unit::{Unit, UnitId};
use super::frame::Frame;
use super::livery::{FLAME, GOLD, Livery};
use crate::map::{Canvas, INK, Point, VELLUM, Vector, path_length, point, rounded};

/// A shorter move gets no arrow.
const NOTICED: Cm = 4.0;

/// A unit's way in the last bound, as far as its own edge.
pub fn track(unit: &Unit) -> Option<Vec<Spot>> {
    let ground = unit.footprint();
    let mut path: Vec<Spot> = unit.track.clone();
    path.dedup_by(|next, kept| next.distance(*kept) < 1.5);
    let outside = path.iter().rposition(|&at| ground.distance(at) > 1.0)?;
    path.truncate(outside + 1);
    let from = *path.last()?;
    let approach = (0..=20u8).map(|step| from.toward(ground.centre, f32::from(step) / 20.0));
    path.extend(approach.take_while(|&at| ground.distance(at) > 0.4).last());
    (path_length(&path) >= NOTICED).then_some(path)
}

pub fn march(canvas: &mut Canvas, path: &[Point], livery: Livery, weight: f32) {
    let pen = livery.colour.toward(VELLUM, 0.55).pen(4.0 * weight);
    canvas.arrow(&rounded(path), pen, 17.0 * weight);
}

pub fn shot(canvas: &mut Canvas, from: Point, to: Point) {
    canvas.arrow(&[from, to], FLAME.pen(2.5).dashed(3.0, 7.0), 15.0);
}

/// Crossed swords.
pub fn combat(canvas: &mut Canvas, centre: Point, size: f32, goes_on: bool) {
    canvas.disc(centre, 13.0 * size, INK);
    canvas.disc(centre, 11.7 * size, if goes_on { GOLD } else { VELLUM });
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| centre + point(side * x, y) * size;
        canvas.line(&[at(-6.5, 6.5), at(6.5, -6.5)], INK.pen(2.0 * size));
        canvas.line(&[at(-6.5, 1.5), at(-1.5, 6.5)], INK.pen(1.6 * size));
    }
}

pub fn fallen(canvas: &mut Canvas, centre: Point, livery: Livery) {
    for (colour, width) in [(VELLUM, 8.0), (livery.colour, 4.0)] {
        for arm in [point(-9.0, 9.0), point(9.0, 9.0)] {
            canvas.line(&[centre - arm, centre + arm], colour.pen(width));
        }
    }
}

/// The field without the last bound's marches and marks.
pub fn at_rest(field: &Field) -> Field {
    let mut field = field.clone();
    field.marks.clear();
    field.units.iter_mut().for_each(|unit| unit.track.clear());
    field
}

/// What lies under the troops.
pub fn beneath(canvas: &mut Canvas, frame: &Frame, field: &Field) {
    for unit in field.on_table() {
        if let Some(path) = track(unit) {
            march(canvas, &frame.path(&path), Livery::of(field, unit.army), frame.weight(1.0));
        }
    }
    for mark in &field.marks {
        match *mark {
            Mark::Shot { from, to, .. } => shot(canvas, frame.px(from), frame.px(to)),
            Mark::Dispersed { unit } => {
                let at = field.ground.clamp(field[unit].footprint().centre);
                fallen(canvas, frame.px(at), Livery::of(field, field[unit].army));
            }
            Mark::Combat { .. } => {}
        }
    }
}

/// Where combats go on, and where each other unit last fought, unless troops have since marched
/// over it.
pub fn combats(field: &Field) -> Vec<(Spot, bool)> {
    let (mut places, mut shown): (Vec<(Spot, bool)>, Vec<UnitId>) = Default::default();
    for mark in field.marks.iter().rev() {
        if let Mark::Combat { between, at } = *mark {
            let [a, b] = between.map(|id| &field[id]);
            let goes_on =
                a.is_on_table() && b.is_on_table() && (field.engages(a, b) || field.engages(b, a));
            let stale = between.iter().any(|id| shown.contains(id))
                || field.on_table().any(|unit| unit.footprint().distance(at) < 1.2);
            if (goes_on || !stale) && places.iter().all(|(other, _)| other.distance(at) > 2.5) {
                places.push((at, goes_on));
                shown.extend(between);
            }
        }
    }
    places
}
