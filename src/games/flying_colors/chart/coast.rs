//! Land, shoals, the current, and the places where ships will enter.

use std::collections::BTreeSet;

use super::super::hex::{COLUMNS, Direction, Hex, Sheets};
use super::frame::{Frame, centre, way};
use super::livery::{CANVAS, DEEP, SEA};
use super::scene::{Entry, Scene};
use crate::map::{
    Align, Canvas, Colour, Face, INK, Point, Rect, SEPIA, Vector, point, rounded, star,
};

const LAND: Colour = Colour::hex(0xe2d3a2);
const UPLAND: Colour = Colour::hex(0xb3b77f);
const SAND: Colour = Colour::hex(0xefe6bf);

/// What lies in a hex that is not deep water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Land,
    /// Certain to ground a ship.
    Rocks,
    Shoal,
}

impl Ground {
    pub fn at(scene: &Scene, hex: Hex) -> Option<Self> {
        let terrain = &scene.terms.terrain;
        let shoal = || {
            terrain
                .shoal_at(hex)
                .map(|it| if it.modifier.is_some() { Self::Shoal } else { Self::Rocks })
        };
        terrain.is_land(hex).then_some(Self::Land).or_else(shoal)
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Land => LAND,
            Self::Rocks => SAND.toward(SEPIA, 0.12),
            Self::Shoal => SAND.toward(SEA, 0.35),
        }
    }

    /// The chart's sign for it, within a hex of this radius.
    pub fn mark(self, canvas: &mut Canvas, at: Point, radius: f32) {
        match self {
            Self::Land => {}
            Self::Rocks => {
                let pen = SEPIA.pen((radius * 0.06).max(1.0));
                for arm in [point(0.24, 0.0), point(0.0, 0.24)] {
                    canvas.line(&[at - arm * radius, at + arm * radius], pen);
                }
            }
            Self::Shoal => {
                for degrees in [20.0, 140.0, 260.0] {
                    let dot = at + Point::bearing(degrees) * (radius * 0.45);
                    canvas.disc(dot, (radius * 0.06).max(1.0), SEPIA.toward(SAND, 0.35));
                }
            }
        }
    }
}

pub fn in_view(frame: Frame, sheets: Sheets) -> impl Iterator<Item = Hex> {
    frame.columns().flat_map(move |column| frame.rows(sheets).map(move |row| Hex::at(column, row)))
}

/// The hexes in view and just beyond it that pass `test`. A coast runs on past the edge of the map.
fn region(frame: Frame, sheets: Sheets, test: impl Fn(Hex) -> bool) -> BTreeSet<Hex> {
    let (columns, rows, all) = (frame.columns(), frame.rows(sheets), sheets.rows());
    let places = (columns.start() - 3..=columns.end() + 3)
        .flat_map(|column| (rows.start() - 3..=rows.end() + 3).map(move |row| (column, row)));
    let nearest = |&(column, row): &(i16, i16)| {
        Hex::at(column.clamp(*COLUMNS.start(), *COLUMNS.end()), row.clamp(*all.start(), *all.end()))
    };
    places.filter(|place| test(nearest(place))).map(|(column, row)| Hex::at(column, row)).collect()
}

/// Each closed line around a region, through the middles of its hexsides, and whether it is that of
/// a hole.
fn shores(frame: Frame, region: &BTreeSet<Hex>) -> Vec<(Vec<Point>, bool)> {
    let is_shore = |&(hex, side): &(Hex, Direction)| !region.contains(&hex.toward(side, 1));
    let mut left: BTreeSet<_> = region
        .iter()
        .flat_map(|&hex| Direction::ALL.map(|it| (hex, it)))
        .filter(is_shore)
        .collect();
    let mut shores = Vec::new();
    while let Some(&(mut hex, mut side)) = left.first() {
        let (mut line, mut turns) = (Vec::new(), 0);
        while left.remove(&(hex, side)) {
            line.push(frame.at(centre(hex).toward(centre(hex.toward(side, 1)), 0.5)));
            let turn = if is_shore(&(hex, side.turned(1))) { 1 } else { -1 };
            hex = if turn == 1 { hex } else { hex.toward(side.turned(1), 1) };
            side = side.turned(turn);
            turns += i32::from(turn);
        }
        line.extend(line.first().copied());
        shores.push((rounded(&line), turns < 0));
    }
    shores.sort_by_key(|&(_, is_hole)| is_hole);
    shores
}

/// These go under the grid, so that their hexes can be counted.
pub fn shoals(canvas: &mut Canvas, frame: Frame, scene: &Scene) {
    let terrain = &scene.terms.terrain;
    if terrain.shoals.is_empty() {
        return;
    }
    for ground in [Ground::Shoal, Ground::Rocks] {
        // Shallower ground is drawn over deeper, so that no water shows between them.
        let holds = |hex| {
            Ground::at(scene, hex).is_some_and(|it| it != Ground::Shoal || ground == Ground::Shoal)
        };
        for (shore, is_hole) in shores(frame, &region(frame, scene.sheets, holds)) {
            canvas.polygon(&shore, if is_hole { SEA } else { ground.colour() });
            canvas.line(&shore, SEPIA.toward(SAND, 0.25).pen(1.5).dashed(4.0, 5.0));
        }
    }
    for hex in in_view(frame, scene.sheets) {
        if let Some(ground) = Ground::at(scene, hex) {
            ground.mark(canvas, frame.at(centre(hex)), frame.radius());
        }
    }
}

pub fn land(canvas: &mut Canvas, frame: Frame, scene: &Scene) {
    let terrain = &scene.terms.terrain;
    if terrain.land.is_empty() {
        return;
    }
    let mut region = region(frame, scene.sheets, |hex| terrain.is_land(hex));
    for (shore, is_hole) in shores(frame, &region) {
        canvas.line(&shore, DEEP.opacity(0.14).pen(frame.radius() * 0.6));
        canvas.polygon(&shore, if is_hole { SEA } else { LAND });
        canvas.line(&shore, SEPIA.pen(2.5));
    }
    // The tint deepens inland, a hex at a time.
    for _ in 0..2 {
        let is_inland =
            |hex: &Hex| Direction::ALL.iter().all(|&side| region.contains(&hex.toward(side, 1)));
        region = region.iter().copied().filter(is_inland).collect();
        for (shore, _) in shores(frame, &region).into_iter().filter(|&(_, is_hole)| !is_hole) {
            canvas.polygon(&shore, UPLAND.opacity(0.25));
        }
    }
}

/// A wavy arrow, `size` from its middle to either end.
pub fn ripple(canvas: &mut Canvas, at: Point, along: Point, size: f32) {
    let wave = |step: i8| {
        let share = f32::from(step) / 12.0;
        let swing = if step < 6 { (share * std::f32::consts::TAU).sin() * 0.14 } else { 0.0 };
        at + along * (share * size) + along.right() * (swing * size)
    };
    let path: Vec<Point> = (-12..=6).chain([12]).map(wave).collect();
    canvas.arrow(&path, SEA.toward(DEEP, 0.75).pen(3.0), size * 0.4);
}

/// Arrows that set with the current, wherever the water is empty. Returns the room that they take
/// up.
pub fn current(
    canvas: &mut Canvas,
    frame: Frame,
    scene: &Scene,
    is_free: impl Fn(Rect) -> bool,
) -> Vec<Rect> {
    let Some(toward) = scene.terms.current else { return Vec::new() };
    let mut rooms = Vec::new();
    let size = (frame.radius() * 1.1).clamp(18.0, 36.0);
    for hex in in_view(frame, scene.sheets).filter(|hex| hex.0 % 4 == 0 && hex.1.rem_euclid(4) == 0)
    {
        let at = frame.at(centre(hex));
        let is_water = |hex| scene.terms.terrain.is_deep(hex) && scene.sheets.contains(hex);
        if (-1..=1).all(|hexes| is_water(hex.toward(toward, hexes)))
            && is_free(Rect::centred(at, 2.0 * size, 2.0 * size))
        {
            ripple(canvas, at, way(toward), size);
            rooms.push(Rect::centred(at, size, size));
        }
    }
    rooms
}

/// An arrow onto the map, and how many ships will follow it.
pub fn entry(canvas: &mut Canvas, frame: Frame, entry: &Entry) {
    let tip = frame.at(centre(entry.through)) - way(entry.heading) * (frame.radius() * 0.9);
    let badge = entry_badge(frame, entry);
    canvas.arrow(&[badge, tip], entry.livery.colour.pen(5.0), 18.0);
    canvas.disc(badge, 19.0, entry.livery.colour);
    canvas.text(&entry.ships.to_string(), badge, Align::Centre, Face::SansBold.sized(21.0, CANVAS));
}

/// Where the number of ships yet to enter is shown.
pub fn entry_badge(frame: Frame, entry: &Entry) -> Point {
    let back = frame.radius() * 0.9 + frame.radius().max(16.0) * 1.2 + 14.0;
    frame.at(centre(entry.through)) - way(entry.heading) * back
}

/// A star fort.
pub fn battery(canvas: &mut Canvas, at: Point, size: f32, colour: Colour) {
    let walls = star(at, size, 5, 0.62);
    canvas.polygon(&walls, colour);
    canvas.outline(&walls, INK.pen(1.5));
    canvas.disc(at, size * 0.3, CANVAS);
}
