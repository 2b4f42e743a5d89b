//! The ships' silhouettes, and other small symbols.

use super::{BRIGHT, CONVOY, DIM, HEAT, PILOT, PIRATE, SPACE, VOID, bold};
use crate::games::black_flag::space::Heading;
use crate::map::{self, Align, Canvas, Colour, Pen, Point, Rect, Vector, point};

/// The right half of an outline, from nose to tail, within a base of radius 10.
type Half = &'static [(f32, f32)];

const SCOUT: Half = &[
    (0.0, 10.0),
    (1.5, 3.0),
    (2.0, -1.0),
    (6.0, -5.0),
    (6.0, -7.0),
    (2.0, -5.5),
    (1.2, -8.0),
    (0.0, -7.0),
];
const FIGHTER: Half = &[
    (0.0, 10.0),
    (1.7, 5.0),
    (2.1, 1.5),
    (7.8, -3.2),
    (7.8, -5.6),
    (2.6, -4.2),
    (3.4, -8.2),
    (1.3, -7.0),
    (0.0, -7.6),
];
const GUNSHIP: Half = &[
    (0.0, 9.5),
    (2.2, 5.5),
    (2.4, 0.5),
    (4.8, 0.5),
    (4.8, 6.0),
    (6.4, 6.0),
    (7.0, -4.0),
    (3.2, -5.0),
    (2.6, -8.0),
    (0.0, -7.0),
];
const HEAVY: Half = &[
    (0.0, 9.5),
    (2.8, 7.5),
    (3.4, 2.5),
    (8.4, 0.5),
    (8.4, -3.5),
    (5.0, -4.5),
    (5.0, -8.0),
    (2.0, -8.0),
    (1.6, -6.5),
    (0.0, -6.5),
];
// The pirates' wings sweep forward, so that they differ from the pilots by more than colour.
const HARASSER: Half =
    &[(0.0, 10.0), (1.7, -1.0), (6.6, 2.5), (4.4, -4.2), (1.6, -5.4), (0.0, -7.0)];
const MARAUDER: Half = &[
    (0.0, 11.0),
    (2.2, 1.0),
    (4.4, -0.8),
    (7.0, 3.6),
    (7.2, -3.0),
    (3.0, -5.0),
    (3.0, -7.6),
    (0.0, -5.8),
];
const RAVAGER: Half = &[
    (0.0, 11.0),
    (2.6, 3.0),
    (3.0, -0.5),
    (6.0, -0.5),
    (7.4, 4.0),
    (9.0, -4.0),
    (4.6, -5.0),
    (4.2, -8.0),
    (0.0, -6.5),
];
const FREIGHTER: Half = &[
    (0.0, 10.0),
    (2.6, 8.6),
    (2.6, 6.2),
    (1.2, 5.6),
    (1.2, -6.6),
    (3.6, -7.2),
    (3.6, -9.2),
    (0.0, -9.2),
];

/// It shows at a glance which way a ship is going.
const EXHAUST: Half = &[(0.0, -4.0), (1.7, -7.5), (0.0, -14.0)];

fn shape(kind: &str) -> Half {
    match kind {
        "Scout" => SCOUT,
        "Gunship" => GUNSHIP,
        "Heavy" => HEAVY,
        "Harasser" => HARASSER,
        "Marauder" => MARAUDER,
        "Ravager" => RAVAGER,
        _ => FIGHTER,
    }
}

/// Where and how big a ship is drawn.
#[derive(Clone, Copy)]
pub struct Placement {
    pub at: Point,
    pub heading: Heading,
    pub radius: f32,
}

impl Placement {
    pub fn upright(at: Point, radius: f32) -> Self {
        Self { at, heading: Heading::NORTH, radius }
    }

    fn place(self, (across, along): (f32, f32)) -> Point {
        let ahead = Point::bearing(self.heading.degrees() as f32);
        self.at + (ahead * along + ahead.right() * across) * (self.radius / 10.0)
    }

    fn outline(self, half: &[(f32, f32)]) -> Vec<Point> {
        let left = half.iter().rev().map(|&(across, along)| (-across, along));
        half.iter().copied().chain(left).map(|corner| self.place(corner)).collect()
    }
}

fn hull(canvas: &mut Canvas, placement: Placement, half: Half, colour: Colour) {
    let outline = placement.outline(half);
    canvas.outline(&outline, VOID.pen(5.0));
    canvas.polygon(&outline, colour);
    // One side is in shade.
    canvas.polygon(&outline[..half.len()], colour.toward(VOID, 0.28));
}

pub fn pilot(canvas: &mut Canvas, placement: Placement, build: &str) {
    canvas.polygon(&placement.outline(EXHAUST), BRIGHT.opacity(0.75));
    hull(canvas, placement, shape(build), PILOT);
    canvas.polygon(&placement.outline(&[(0.0, 5.5), (0.9, 2.8), (0.7, 0.8), (0.0, 0.4)]), SPACE);
}

pub fn pirate(canvas: &mut Canvas, placement: Placement, class: &str, fleeing: bool) {
    canvas.polygon(&placement.outline(EXHAUST), HEAT);
    hull(canvas, placement, shape(class), if fleeing { PIRATE.toward(DIM, 0.55) } else { PIRATE });
    canvas.polygon(&placement.outline(&[(0.0, 1.5), (1.2, -1.2), (0.0, -3.6)]), VOID);
}

pub fn freighter(canvas: &mut Canvas, placement: Placement, colour: Colour) {
    hull(canvas, placement, FREIGHTER, colour);
    for (row, side) in [4.8, 1.0, -2.8].into_iter().flat_map(|row| [(row, -1.0), (row, 1.0)]) {
        let corners = [(1.6, row), (5.6, row), (5.6, row - 3.1), (1.6, row - 3.1)];
        let hold = corners.map(|(across, along)| placement.place((side * across, along)));
        canvas.outline(&hold, VOID.pen(3.0));
        canvas.polygon(&hold, colour.toward(VOID, if side > 0.0 { 0.4 } else { 0.18 }));
    }
}

/// Where a move would leave the ship.
pub fn ghost(canvas: &mut Canvas, placement: Placement, build: &str, colour: Colour) {
    let outline = placement.outline(shape(build));
    canvas.outline(&outline, colour.pen(2.5));
}

pub fn wreck(canvas: &mut Canvas, at: Point, radius: f32, colour: Colour) {
    let star = |size: f32| -> Vec<Point> {
        let spike = |nth: u8| if nth % 2 == 1 { 0.4 } else { 0.75 + 0.125 * f32::from(nth % 3) };
        (0..18)
            .map(|nth| at + Point::bearing(20.0 * f32::from(nth)) * (size * spike(nth)))
            .collect()
    };
    canvas.polygon(&star(radius), colour.opacity(0.8));
    canvas.polygon(&star(radius * 0.5), BRIGHT);
}

/// The Escort token: a shield.
pub fn token(canvas: &mut Canvas, at: Point, radius: f32) {
    let shield = [(0.0, 10.0), (8.0, 7.0), (7.5, -2.0), (4.5, -7.0), (0.0, -10.0)];
    canvas.polygon(&Placement::upright(at, radius).outline(&shield), CONVOY);
}

pub fn badge(canvas: &mut Canvas, at: Point, mark: &str, colour: Colour) {
    canvas.disc(at, 23.0, VOID);
    canvas.disc(at, 20.0, colour);
    canvas.text(mark, at, Align::Centre, bold(if mark.len() > 1 { 21.0 } else { 27.0 }, VOID));
}

/// A bar of `full` cells, of which `left` are lit.
pub fn gauge(canvas: &mut Canvas, bar: Rect, left: u8, full: u8, colour: Colour) {
    let cell = bar.width() / f32::from(full.max(1));
    let gap = if cell >= 5.0 { 2.0 } else { 0.0 };
    for nth in 0..full {
        let lit = if nth < left { colour } else { colour.toward(VOID, 0.78) };
        let from = bar.left + cell * f32::from(nth);
        canvas.block(Rect::new(from, bar.top, cell - gap, bar.height()), lit);
    }
}

/// The points of an arc about `centre`, from one bearing to another.
pub fn arc(centre: Point, radius: f32, from: f32, to: f32) -> Vec<Point> {
    map::arc(centre, radius, [from, to], ((to - from).abs() / 4.0).ceil().max(1.0) as u16)
}

/// A circle's edge, which may be dashed.
pub fn circle(canvas: &mut Canvas, centre: Point, radius: f32, pen: Pen) {
    canvas.line(&arc(centre, radius, 0.0, 360.0), pen);
}

pub fn crosshair(canvas: &mut Canvas, at: Point, radius: f32, colour: Colour) {
    for corner in [point(1.0, 1.0), point(1.0, -1.0), point(-1.0, 1.0), point(-1.0, -1.0)] {
        let tip = at + corner * radius;
        let arms = [tip - point(corner.x * 12.0, 0.0), tip, tip - point(0.0, corner.y * 12.0)];
        canvas.line(&arms, colour.pen(3.0));
    }
}
