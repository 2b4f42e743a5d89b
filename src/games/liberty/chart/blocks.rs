//! The blocks, face up or down, and the ways that they came.

use super::country::{GOLD, star};
use super::{Survey, colour};
use crate::games::liberty::board::{Board, Way};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::setup::{Army, Hex, Setup};
use crate::map::{
    Align, Canvas, Face, INK, Pen, Point, Rect, VELLUM, Vector, point, rounded, squeezed,
};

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

/// Its name, or if that would be too small to read the start of it, over its strength and rating.
pub fn face(canvas: &mut Canvas, centre: Point, size: f32, setup: &Setup, block: Shown) {
    let label = &setup[block.id];
    body(canvas, centre, size, label.army);
    let at = |x: f32, y: f32| centre + point(x, y) * size;
    let paper = Rect::centred(at(0.0, 0.185), size * 0.88, size * 0.51);
    canvas.polygon(&paper.corners(), VELLUM);
    let short: String = label.name.chars().filter(|c| c.is_alphanumeric()).take(3).collect();
    let whole = Face::SansBold.sized(24.0, VELLUM).width(&label.name)
        < if size > 80.0 { size * 1.5 } else { size * 1.15 };
    let (name, height) = if whole {
        (&label.name, (size * 0.3).max(24.0).min(size * 0.37))
    } else {
        (&short, size * 0.37)
    };
    squeezed(
        canvas,
        name,
        at(0.0, -0.28),
        Align::Centre,
        Face::SansBold.sized(height, VELLUM),
        size * 0.92,
    );
    canvas.text(
        &block.strength.to_string(),
        at(-0.25, 0.185),
        Align::Centre,
        Face::SansBold.sized(size * 0.48, colour(label.army)),
    );
    canvas.text(
        &label.rating.to_string(),
        at(0.18, 0.2),
        Align::Centre,
        Face::Sans.sized(size * 0.33, INK),
    );
}

/// Gold for a battle to be fought, and pale for one that is over.
pub fn swords(canvas: &mut Canvas, at: Point, over: bool, zoom: f32) {
    canvas.disc(at, 19.0 * zoom, if over { VELLUM } else { GOLD });
    canvas.ring(at, 19.0 * zoom, INK.pen(2.0 * zoom));
    for side in [-1.0, 1.0] {
        let on = |x: f32, y: f32| at + point(x * side, y) * zoom;
        canvas.line(&[on(-11.0, 11.0), on(11.0, -11.0)], INK.pen(3.0 * zoom));
        canvas.line(&[on(-10.0, 3.0), on(-3.0, 10.0)], INK.pen(2.5 * zoom));
    }
}

/// Where each block in a hex stands, the British first. Enemies face each other in two rows if
/// there is room.
fn stand(survey: &Survey<'_>, board: &Board, hex: Hex) -> Vec<Rect> {
    let [british, american] = Army::BOTH.map(|army| usize::from(board.counts[hex][army]));
    let all = british + american;
    let rows = match all {
        4.. if british.min(american) > 0 && british.max(american) <= 4 => vec![british, american],
        4 => vec![2, 2],
        _ => {
            let across = if all <= 6 { 3 } else { all.div_ceil(3).max(4) };
            (0..all).step_by(across).map(|placed| across.min(all - placed)).collect()
        }
    };
    let size = match (rows.len(), rows.iter().copied().max().unwrap_or(0)) {
        (..=1, ..=2) => 66.0,
        (..=1, _) => 55.0,
        (2, ..=3) => 49.0,
        (2, _) => 43.0,
        (_, across) => (170.0 / across as f32).min(34.0),
    };
    let square = |down: usize, nth: usize, across: usize| {
        let right = (nth as f32 - (across - 1) as f32 / 2.0) * (size + 4.0);
        let centre = survey.near(hex, right, -10.0 + size / 2.0 + down as f32 * (size + 4.0));
        Rect::centred(centre, size * survey.zoom, size * survey.zoom)
    };
    rows.iter()
        .enumerate()
        .flat_map(|(down, &across)| (0..across).map(move |nth| square(down, nth, across)))
        .collect()
}

pub fn draw(canvas: &mut Canvas, survey: &Survey<'_>, view: &View) {
    let board = &view.board;
    for hex in survey.hexes() {
        let of = |army: Army| {
            let faces = view.faces(army, hex).into_iter().map(Some).chain(std::iter::repeat(None));
            faces.take(board.counts[hex][army].into()).map(move |face| (army, face))
        };
        for ((army, shown), square) in
            Army::BOTH.into_iter().flat_map(of).zip(stand(survey, board, hex))
        {
            match shown {
                Some(shown) => face(canvas, square.centre(), square.width(), survey.setup, shown),
                None => back(canvas, square.centre(), square.width(), army),
            }
        }
        let contested = Army::BOTH.into_iter().all(|army| board.holds(army, hex));
        if contested || board.fields.contains(&hex) {
            swords(canvas, survey.near(hex, -50.0, -66.0), !contested, survey.zoom);
        }
    }
}

pub fn arrow(canvas: &mut Canvas, path: &[Point], army: Army, dashed: bool, zoom: f32) {
    let pen = colour(army).pen(6.0 * zoom);
    canvas.line(path, VELLUM.opacity(0.8).pen(11.0 * zoom));
    canvas.arrow(
        path,
        Pen { dashes: dashed.then_some((8.0 * zoom, 12.0 * zoom)), ..pen },
        28.0 * zoom,
    );
}

/// Out along one port's sea lane and in along the other's.
fn voyage(survey: &Survey<'_>, from: Hex, to: Hex) -> Vec<Point> {
    let lane = |port: Hex| match survey.setup[port].lane.as_slice() {
        [] => vec![survey.near(port, 200.0, 8.0)],
        lane => lane.iter().map(|&at| survey.spot(at)).collect(),
    };
    let offshore = lane(from).into_iter().chain(lane(to).into_iter().rev());
    [survey.near(from, 0.0, 8.0)]
        .into_iter()
        .chain(offshore)
        .chain([survey.near(to, 0.0, 8.0)])
        .collect()
}

pub fn tracks(canvas: &mut Canvas, survey: &Survey<'_>, board: &Board) {
    for track in &board.tracks {
        let &[start, .., end] = track.path.as_slice() else { continue };
        let (from, to) = (survey.near(start, 0.0, 8.0), survey.near(end, 0.0, 8.0));
        let by_sea = track.way == Way::Sea
            || (track.path.len() == 2 && survey.setup.terrain(start, end).is_none());
        let path = match by_sea && track.way != Way::Home {
            true => voyage(survey, start, end),
            false => track.path.iter().map(|&hex| survey.near(hex, 0.0, 8.0)).collect(),
        };
        // Each keeps to its right, so that a retreat does not hide the advance, and stops short of
        // the blocks.
        let level = path.iter().all(|at| (at.y - from.y).abs() < 1.0);
        let below_the_blocks = point(0.0, if level { 66.0 } else { 0.0 });
        let aside = ((to - from).unit().right() * 11.0 + below_the_blocks) * survey.zoom;
        let dense = |path: Vec<Point>| {
            let steps =
                |&[a, b]: &[Point; 2]| (0..40u8).map(move |nth| a.toward(b, f32::from(nth) / 40.0));
            path.array_windows().flat_map(steps).collect::<Vec<_>>()
        };
        // From the north it must clear the town's badges as well.
        let short = |at: &Point| if at.y < to.y - 30.0 * survey.zoom { 108.0 } else { 60.0 };
        let blocks = stand(survey, board, end);
        let clear = |at: &Point| {
            at.distance(to) > short(at) * survey.zoom
                && blocks.iter().all(|block| !block.grown(7.0 * survey.zoom).contains(*at + aside))
        };
        let path = dense(rounded(&path))
            .into_iter()
            .skip_while(|at| at.distance(from) < 14.0 * survey.zoom);
        let path: Vec<Point> = path.take_while(clear).map(|at| at + aside).collect();
        arrow(canvas, &path, track.army, track.way == Way::Retreat, survey.zoom);
    }
}
