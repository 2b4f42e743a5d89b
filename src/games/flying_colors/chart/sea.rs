//! The water, its hexes, and the rulers that name them.

use std::ops::RangeInclusive;

use super::super::hex::{COLUMNS, Hex, Sheets};
use super::coast;
use super::frame::{Frame, PAGE_WIDTH, centre, extent, way};
use super::livery::{CANVAS, DEEP, SEA};
use super::scene::Scene;
use super::vessel::{Fate, Rig};
use crate::map::{
    Align, Canvas, Capsule, Face, INK, PARCHMENT, Point, Rect, SEPIA, VELLUM, Vector, point,
    sheet_edge,
};

/// From the neat-line to the outside of the rulers.
pub const RULER_DEPTH: f32 = 50.0;

// The least hex radii at which a hex can carry its number, and its sheet's letter too.
const NUMBERED: f32 = 25.0;
const LETTERED: f32 = 35.0;

/// Hexes are numbered this far, in hex radii, around a point just ahead of each ship.
const NUMBERS_REACH: f32 = 4.6;

/// Draws on a canvas that is all sea. [`margins`] covers the rest of it.
pub fn water(canvas: &mut Canvas, frame: Frame, scene: &Scene) {
    let sheets = scene.sheets;
    // The wash deepens toward the neat-line, as on a chart coloured by hand.
    for band in (1..=5u8).map(f32::from) {
        let wash = SEA.toward(DEEP, 0.0045 * (6.0 - band).powi(2) + 0.01);
        canvas.border(frame.sea.grown(-7.0 * band), 7.0, wash);
    }
    coast::shoals(canvas, frame, scene);
    let (columns, rows) = (frame.columns(), frame.rows(sheets));
    let pen = SEA.toward(DEEP, if frame.radius() < 16.0 { 0.16 } else { 0.3 }).pen(1.0);
    // Every fourth column is the same, a whole number of pixels further on.
    for column in columns.clone().take(4) {
        let times = (column..=*columns.end()).step_by(4).count();
        let mut rule =
            |path: &[Point], pen| canvas.repeated_line(path, pen, 6.0 * frame.radius(), times);
        for [left, a, b, .., foot] in rows.clone().map(|row| frame.corners(Hex::at(column, row))) {
            rule(&[a, left, foot], pen);
            // Along the middle of a row of pixels, to be sharp.
            let level = [a, b].map(|end| point(end.x, end.y.floor() + 0.5));
            rule(&level, pen.colour.toward(SEA, 0.2).pen(1.0));
        }
    }
    seams(canvas, frame, sheets);
    coast::land(canvas, frame, scene);
    beyond_the_edge(canvas, frame, sheets);
}

/// Numbers the hexes that a ship might be ordered to. The rest of the sea is left quiet.
pub fn numbers(canvas: &mut Canvas, frame: Frame, scene: &Scene, is_free: impl Fn(Rect) -> bool) {
    if frame.radius() < NUMBERED {
        return;
    }
    let under_way = scene
        .pieces
        .iter()
        .filter(|piece| piece.look.fate == Fate::Fighting && piece.look.rig != Rig::Dismasted);
    let ahead = under_way.map(|piece| piece.pose.centre + piece.pose.ahead.unit() * 3.0);
    let bows: Vec<Point> = ahead.chain(scene.marked).collect();
    let is_lettered = frame.radius() >= LETTERED;
    let size = (frame.radius() * if is_lettered { 0.38 } else { 0.48 }).round().min(17.0);
    let font = Face::Sans.sized(size, SEA.toward(DEEP, 0.5));
    for hex in coast::in_view(frame, scene.sheets) {
        let at = frame.at(centre(hex));
        let room = Rect::centred(at, frame.radius() * 1.3, size * 0.8);
        if bows.iter().any(|bow| bow.distance(centre(hex)) <= NUMBERS_REACH)
            && scene.terms.terrain.is_deep(hex)
            && frame.sea.encloses(room)
            && is_free(room)
        {
            let name = hex.to_string();
            let name = name.get(usize::from(!is_lettered)..).unwrap_or_default();
            canvas.text(name, at, Align::Centre, font);
        }
    }
}

/// A hex's sheet and row, as the rulers at the sides give them: "B11".
pub fn row_name(hex: Hex) -> String {
    format!("{}{:02}", hex.to_string().get(..1).unwrap_or_default(), hex.row_on_sheet())
}

/// The zigzag along the top of a row.
fn brow(frame: Frame, columns: RangeInclusive<i16>, row: i16) -> Vec<Point> {
    let top = |column| {
        let [_, a, b, ..] = frame.corners(Hex::at(column, row));
        [a, b]
    };
    columns.flat_map(top).collect()
}

/// Where one sheet meets the next, and the letter changes.
fn seams(canvas: &mut Canvas, frame: Frame, sheets: Sheets) {
    let rows = frame.rows(sheets);
    for row in
        rows.filter(|row| Hex::at(0, *row).row_on_sheet() == 1 && row != sheets.rows().start())
    {
        canvas.line(&brow(frame, frame.columns(), row), SEA.toward(DEEP, 0.45).pen(2.5));
    }
}

/// Leaves bare parchment where the map ends, with the sea lined along it as on a coast.
fn beyond_the_edge(canvas: &mut Canvas, frame: Frame, sheets: Sheets) {
    let (west, east, north, south) =
        (*COLUMNS.start(), *COLUMNS.end(), *sheets.rows().start(), *sheets.rows().end());
    let inner = frame.rect(extent(sheets));
    if inner.encloses(frame.sea) {
        return;
    }
    let flank = |column: i16, corners: [usize; 3]| {
        sheets.rows().flat_map(move |row| corners.map(|at| frame.corners(Hex::at(column, row))[at]))
    };
    let mut edge = brow(frame, COLUMNS, north);
    edge.extend(flank(east, [2, 3, 4]));
    edge.extend(brow(frame, COLUMNS, south + 1).into_iter().rev());
    edge.extend(flank(west, [1, 0, 5]).rev());
    edge.extend(edge.first().copied());

    // The page's corners wound the other way leave the map as a hole.
    let [a, b, c, d] = frame.sea.union(inner).grown(3.0 * frame.radius()).corners();
    let outside: Vec<Point> = edge.iter().copied().chain([a, d, c, b, a]).collect();
    canvas.line(&edge, SEA.toward(DEEP, 0.12).pen(frame.radius() * 0.4));
    canvas.polygon(&outside, PARCHMENT.toward(SEPIA, 0.07));
    canvas.line(&edge, SEPIA.pen(2.0));
}

/// Faint arrows that fly with the wind, wherever the sea is empty.
pub fn breeze(canvas: &mut Canvas, frame: Frame, scene: &Scene, is_free: impl Fn(Capsule) -> bool) {
    const SPACING: f32 = 278.0;
    let (along, pen) = (way(scene.wind.toward), CANVAS.pen(3.5));
    let map = frame.rect(extent(scene.sheets));
    let shallows =
        coast::in_view(frame, scene.sheets).filter(|&hex| !scene.terms.terrain.is_deep(hex));
    let shallows: Vec<Point> = shallows.map(|hex| frame.at(centre(hex))).collect();
    let is_deep = |room: Capsule| !shallows.iter().any(|&at| room.bounds().contains(at));
    for (column, row) in (0..5u8).flat_map(|column| (0..6u8).map(move |row| (column, row))) {
        let steps =
            point(f32::from(column) + 0.5, f32::from(row) + 0.35 + 0.5 * f32::from(column % 2));
        let at = point(frame.sea.left, frame.sea.top) + steps * SPACING;
        let room = Capsule { from: at - along * 38.0, to: at + along * 38.0, radius: 26.0 };
        if frame.sea.encloses(room.bounds())
            && map.encloses(room.bounds())
            && is_free(room)
            && is_deep(room)
        {
            canvas.arrow(&[room.from, room.to], pen, 22.0);
            for feather in [0.0, 10.0, 20.0].map(|step| room.from + along * step) {
                canvas.line(
                    &[feather, feather + along.right() * 11.0 - along * 8.0],
                    CANVAS.pen(3.0),
                );
            }
        }
    }
}

/// Covers whatever overhangs the sea, then rules the neat-line, chequered by column and row, and
/// numbers it.
pub fn margins(canvas: &mut Canvas, frame: Frame, sheets: Sheets, page_height: f32) {
    let (sea, page) = (frame.sea, Rect::new(0.0, 0.0, PAGE_WIDTH, page_height));
    canvas.surround(sea, PARCHMENT);
    sheet_edge(canvas, page);
    canvas.border(sea, 12.0, INK);
    canvas.border(sea.grown(2.0), 7.0, VELLUM);

    let font = Face::Serif.sized(23.0, INK);
    let every = |pitch: f32, room: f32| {
        [1i16, 2, 5].into_iter().find(|&n| f32::from(n) * pitch >= room).unwrap_or(10)
    };

    let wide = 1.5 * frame.radius();
    for column in frame.columns() {
        let x = frame.at(centre(Hex::at(column, 0))).x;
        let (left, right) = ((x - wide / 2.0).max(sea.left), (x + wide / 2.0).min(sea.right));
        for (top, y) in [(sea.top - 9.0, sea.top - 30.0), (sea.bottom + 2.0, sea.bottom + 30.0)] {
            if column % 2 == 0 && left < right {
                canvas.block(Rect { left, right, top, bottom: top + 7.0 }, SEPIA);
            }
            if column % every(wide, 42.0) == 0 && (sea.left..sea.right).contains(&x) {
                canvas.text(&column.to_string(), point(x, y), Align::Centre, font);
            }
        }
    }

    let high = frame.grid.pitch();
    for row in frame.rows(sheets) {
        // Odd columns sit half a hex lower, so this band holds the row's centres in both.
        let y = frame.at(centre(Hex::at(0, row))).y + high / 4.0;
        let (top, bottom) = ((y - high / 2.0).max(sea.top), (y + high / 2.0).min(sea.bottom));
        let hex = Hex::at(*COLUMNS.start(), row);
        for (left, x) in [(sea.left - 9.0, sea.left - 46.0), (sea.right + 2.0, sea.right + 46.0)] {
            if row % 2 == 0 && top < bottom {
                canvas.block(Rect { left, right: left + 7.0, top, bottom }, SEPIA);
            }
            if hex.row_on_sheet() % every(high, 44.0) == 0 && (sea.top..sea.bottom).contains(&y) {
                canvas.text(&row_name(hex), point(x, y), Align::Centre, font);
            }
        }
    }
}
