//! The blocks, face up or down, and the ways that they came.

use super::country::{GOLD, star};
use super::{Survey, colour};
use crate::games::liberty::board::{Board, Way};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::setup::{Army, Setup};
use crate::map::{Align, Canvas, Face, INK, Pen, Point, Rect, VELLUM, point, rounded, squeezed};

fn body(canvas: &mut Canvas, centre: Point, size: f32, army: Army) {
    let square = |centre| Rect::centred(centre, size, size).corners();
    canvas.polygon(&square(centre + point(0.07, 0.08) * size), INK.opacity(0.45));
    canvas.polygon(&square(centre), colour(army));
    canvas.outline(&square(centre), INK.pen(size * 0.035));
}

/// A cross for the British and a star for the Americans, so that colour is not all that parts them.
pub fn back(canvas: &mut Canvas, centre: Point, size: f32, army: Army) {
    body(canvas, centre, size, army);
    let device = colour(army).toward(VELLUM, 0.85);
    if army == Army::British {
        canvas.polygon(&Rect::centred(centre, size * 0.56, size * 0.15).corners(), device);
        canvas.polygon(&Rect::centred(centre, size * 0.15, size * 0.56).corners(), device);
    } else {
        canvas.polygon(&star(centre + point(0.0, size * 0.03), size * 0.33, 5, 0.4), device);
    }
}

/// The start of its name, which is enough to type, over its strength and rating.
pub fn face(canvas: &mut Canvas, centre: Point, size: f32, setup: &Setup, block: Shown) {
    let label = &setup[block.id];
    body(canvas, centre, size, label.army);
    let at = |x: f32, y: f32| centre + point(x, y) * size;
    let paper = Rect::centred(at(0.0, 0.185), size * 0.88, size * 0.51);
    canvas.polygon(&paper.corners(), VELLUM);
    let short: String = label.name.chars().filter(|c| c.is_alphanumeric()).take(3).collect();
    squeezed(canvas, &short, at(0.0, -0.28), Align::Centre, Face::SansBold.sized(size * 0.37, VELLUM), size * 0.92);
    canvas.text(
        &block.strength.to_string(),
        at(-0.25, 0.185),
        Align::Centre,
        Face::SansBold.sized(size * 0.48, colour(label.army)),
    );
    canvas.text(&label.rating.to_string(), at(0.18, 0.2), Align::Centre, Face::Sans.sized(size * 0.33, INK));
}

pub fn swords(canvas: &mut Canvas, at: Point, zoom: f32) {
    canvas.disc(at, 19.0 * zoom, GOLD);
    canvas.ring(at, 19.0 * zoom, INK.pen(2.0 * zoom));
    for side in [-1.0, 1.0] {
        let on = |x: f32, y: f32| at + point(x * side, y) * zoom;
        canvas.line(&[on(-11.0, 11.0), on(11.0, -11.0)], INK.pen(3.0 * zoom));
        canvas.line(&[on(-10.0, 3.0), on(-3.0, 10.0)], INK.pen(2.5 * zoom));
    }
}

pub fn draw(canvas: &mut Canvas, survey: &Survey<'_>, view: &View) {
    let (board, zoom) = (&view.board, survey.zoom);
    for hex in survey.hexes() {
        let of = |army: Army| {
            let faces = view.faces(army, hex).into_iter().map(Some).chain(std::iter::repeat(None));
            faces.take(board.counts[hex][army].into()).map(move |face| (army, face))
        };
        let blocks: Vec<_> = Army::BOTH.into_iter().flat_map(of).collect();
        let (across, size) = match blocks.len() {
            0..=2 => (3, 66.0),
            3 => (3, 55.0),
            4..=6 => (3, 49.0),
            7..=8 => (4, 43.0),
            n => (n.div_ceil(3).max(4), (170.0 / n.div_ceil(3) as f32).min(34.0)),
        };
        let across = if blocks.len() == 4 { 2 } else { across };
        for (down, row) in blocks.chunks(across).enumerate() {
            for (nth, &(army, shown)) in row.iter().enumerate() {
                let right = (nth as f32 - (row.len() - 1) as f32 / 2.0) * (size + 4.0);
                let centre = survey.near(hex, right, -10.0 + size / 2.0 + down as f32 * (size + 4.0));
                match shown {
                    Some(shown) => face(canvas, centre, size * zoom, survey.setup, shown),
                    None => back(canvas, centre, size * zoom, army),
                }
            }
        }
        if Army::BOTH.into_iter().all(|army| board.holds(army, hex)) {
            swords(canvas, survey.near(hex, -50.0, -66.0), zoom);
        }
    }
}

pub fn arrow(canvas: &mut Canvas, path: &[Point], army: Army, dashed: bool, zoom: f32) {
    let pen = colour(army).pen(6.0 * zoom);
    canvas.line(path, VELLUM.opacity(0.8).pen(11.0 * zoom));
    canvas.arrow(path, Pen { dashes: dashed.then_some((8.0 * zoom, 12.0 * zoom)), ..pen }, 28.0 * zoom);
}

pub fn tracks(canvas: &mut Canvas, survey: &Survey<'_>, board: &Board) {
    for track in &board.tracks {
        let mut path: Vec<Point> = track.path.iter().map(|&hex| survey.near(hex, 0.0, 8.0)).collect();
        let (Some(&from), Some(&to)) = (path.first(), path.last()) else { continue };
        if track.way == Way::Sea {
            // Ships stand out to the east of everything.
            let land = survey.setup.hexes().map(|hex| survey.centre(hex).x).fold(from.x, f32::max);
            let offing = |at: Point| point(land + 110.0 * survey.zoom, at.y);
            let bend = |at: Point, other: Point| offing(at.toward(other, 0.2));
            path = vec![
                from,
                from.toward(offing(from), 0.6),
                offing(from),
                bend(from, to),
                bend(to, from),
                offing(to),
                to,
            ];
        }
        // Each keeps to its right, so that a retreat does not hide the advance, and stops short of the blocks.
        let level = path.iter().all(|at| (at.y - from.y).abs() < 1.0);
        let below_the_blocks = point(0.0, if level { 66.0 } else { 0.0 });
        let aside = ((to - from).unit().right() * 11.0 + below_the_blocks) * survey.zoom;
        let dense = |path: Vec<Point>| {
            let steps = |&[a, b]: &[Point; 2]| (0..40u8).map(move |nth| a.toward(b, f32::from(nth) / 40.0));
            path.array_windows().flat_map(steps).collect::<Vec<_>>()
        };
        // From the north it must clear the town's badges as well.
        let short = |at: &Point| if at.y < to.y - 30.0 * survey.zoom { 108.0 } else { 72.0 };
        let clear = |at: &Point| at.distance(from) > 30.0 * survey.zoom && at.distance(to) > short(at) * survey.zoom;
        let path: Vec<Point> = dense(rounded(&path)).into_iter().filter(clear).map(|at| at + aside).collect();
        arrow(canvas, &path, track.army, track.way == Way::Retreat, survey.zoom);
    }
}
