//! The blocks, face up or down, and the ways that they came.

use super::country::GOLD;
use super::{Frame, colour};
use crate::games::liberty::board::{Track, Way};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::setup::{Army, Hex, Setup};
use crate::map::{
    Align, Canvas, Face, INK, Pen, Point, Rect, VELLUM, Vector, point, rounded, star,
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

/// A strip this high, in pixels, has its rating on a second line.
const TWO_LINES: f32 = 50.0;

/// A block's face as a strip: its strength, its name and, if there is room, its rating. The
/// strength is on a square for the British and a disc for the Americans.
pub fn face(canvas: &mut Canvas, strip: Rect, setup: &Setup, block: Shown) {
    let (label, height) = (&setup[block.id], strip.height());
    let shadow = strip.corners().map(|at| at + point(3.0, 4.0));
    canvas.polygon(&shadow, INK.opacity(0.45));
    canvas.block(strip, INK);
    canvas.block(strip.grown(-1.5), colour(label.army));
    let has_two_lines = height >= TWO_LINES;
    let side = height.min(strip.width() * if has_two_lines { 0.22 } else { 0.18 });
    let at = point(strip.left + side / 2.0 + 1.0, strip.centre().y);
    match label.army {
        Army::British => canvas.block(Rect::centred(at, side - 6.0, side - 6.0), VELLUM),
        Army::American => canvas.disc(at, side / 2.0 - 1.5, VELLUM),
    }
    let font = Face::SansBold.sized((side * 0.86).round(), colour(label.army));
    canvas.text(&block.strength.to_string(), at, Align::Centre, font);

    let (rating, room) = (label.rating.to_string(), strip.width() - side - 8.0);
    let at = point(strip.left + side + 4.0, strip.centre().y);
    let font = Face::SansBold
        .sized((height * if has_two_lines { 0.52 } else { 0.8 }).min(38.0).round(), VELLUM);
    let small = Face::Sans.sized((font.size * 0.8).round(), VELLUM);
    if has_two_lines {
        canvas.squeezed(&label.name, at - point(0.0, height * 0.2), Align::Left, font, room);
        return canvas.text(&rating, at + point(0.0, height * 0.26), Align::Left, small);
    }
    canvas.squeezed(&label.name, at, Align::Left, font, room);
    if font.width(&label.name) + small.width(&rating) + 6.0 <= room {
        canvas.text(&rating, point(strip.right - 4.0, at.y), Align::Right, small);
    }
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

/// The room for a hex's blocks, from its centre.
const STACK: Rect = Rect { left: -84.0, top: -14.0, right: 84.0, bottom: 106.0 };
/// With more rows than this, a stack's names are too small to read on the whole map.
const LEGIBLE_ROWS: usize = 5;

/// The blocks in a hex, the British first, each with its face if that can be seen.
fn stack(view: &View, hex: Hex) -> Vec<(Army, Option<Shown>)> {
    let of = |army: Army| {
        let faces = view.faces(army, hex).into_iter().map(Some).chain(std::iter::repeat(None));
        faces.take(view.board.counts[hex][army].into()).map(move |face| (army, face))
    };
    Army::BOTH.into_iter().flat_map(of).collect()
}

/// Each face has a row of its own, and an army's backs share one.
fn rows(stack: &[(Army, Option<Shown>)]) -> Vec<&[(Army, Option<Shown>)]> {
    stack.chunk_by(|a, b| a == b && a.1.is_none()).collect()
}

pub fn is_crowded(view: &View, hex: Hex) -> bool {
    rows(&stack(view, hex)).len() > LEGIBLE_ROWS
}

/// Where each block stands, from the centre of its hex.
fn stand(stack: &[(Army, Option<Shown>)]) -> Vec<Rect> {
    let mut rows = rows(stack);
    if let [backs @ [_, _, _, _, ..]] = rows[..] {
        rows = backs.chunks(backs.len().div_ceil(2)).collect();
    }
    let pitch =
        (STACK.height() / rows.len().max(1) as f32).min(if rows.len() > 1 { 54.0 } else { 68.0 });
    let mut places = Vec::new();
    for (down, row) in rows.iter().enumerate() {
        let top = STACK.top + pitch * down as f32;
        if let [(_, Some(_))] = row {
            places.push(Rect::new(STACK.left, top, STACK.width(), pitch.min(60.0) - 1.0));
            continue;
        }
        let step = pitch.min((STACK.width() + 10.0) / row.len() as f32);
        let left = 2.0 - step * row.len() as f32 / 2.0;
        let square = |nth| Rect::new(left + step * nth as f32, top + 2.0, step - 4.0, step - 4.0);
        places.extend((0..row.len()).map(square));
    }
    places
}

/// Where each block in a hex is on the sheet.
fn places(frame: &Frame<'_>, hex: Hex, stack: &[(Army, Option<Shown>)]) -> Vec<Rect> {
    let placed = |rect: Rect| {
        let centre = frame.near(hex, rect.centre().x, rect.centre().y);
        Rect::centred(centre, rect.width() * frame.zoom, rect.height() * frame.zoom)
    };
    stand(stack).into_iter().map(placed).collect()
}

pub fn draw(canvas: &mut Canvas, frame: &Frame<'_>, view: &View) {
    let board = &view.board;
    for hex in frame.hexes() {
        let stack = stack(view, hex);
        for (&(army, shown), place) in stack.iter().zip(places(frame, hex, &stack)) {
            match shown {
                Some(shown) => face(canvas, place, frame.setup, shown),
                None => back(canvas, place.centre(), place.width(), army),
            }
        }
        let contested = Army::BOTH.into_iter().all(|army| board.holds(army, hex));
        if contested || board.fields.contains(&hex) {
            swords(canvas, frame.near(hex, -50.0, -66.0), !contested, frame.zoom);
        }
    }
}

pub fn arrow(canvas: &mut Canvas, path: &[Point], army: Army, dashed: bool, zoom: f32) {
    let pen = colour(army).pen(6.0 * zoom);
    canvas.line(path, VELLUM.opacity(0.8).pen(11.0 * zoom));
    let dashes = dashed.then_some((8.0 * zoom, 12.0 * zoom));
    canvas.arrow(path, Pen { dashes, ..pen }, 28.0 * zoom);
}

/// Out along one port's sea lane and in along the other's.
fn voyage(frame: &Frame<'_>, from: Hex, to: Hex) -> Vec<Point> {
    let lane = |port: Hex| match frame.setup[port].lane.as_slice() {
        [] => vec![frame.near(port, 200.0, 8.0)],
        lane => lane.iter().map(|&at| frame.spot(at)).collect(),
    };
    let offshore = lane(from).into_iter().chain(lane(to).into_iter().rev());
    [frame.near(from, 0.0, 8.0)]
        .into_iter()
        .chain(offshore)
        .chain([frame.near(to, 0.0, 8.0)])
        .collect()
}

/// The way that a track's blocks went, from the middle of one hex to that of another.
pub fn route(frame: &Frame<'_>, track: &Track) -> Vec<Point> {
    let &[start, .., end] = track.path.as_slice() else { return Vec::new() };
    let by_sea = track.way == Way::Sea
        || (track.path.len() == 2 && frame.setup.terrain(start, end).is_none());
    match by_sea && track.way != Way::Home {
        true => voyage(frame, start, end),
        false => track.path.iter().map(|&hex| frame.near(hex, 0.0, 8.0)).collect(),
    }
}

pub fn tracks(canvas: &mut Canvas, frame: &Frame<'_>, view: &View) {
    for track in &view.board.tracks {
        let (path, Some(&end)) = (route(frame, track), track.path.last()) else { continue };
        let &[from, .., to] = path.as_slice() else { continue };
        // Each keeps to its right, so that a retreat does not hide the advance, and stops short of
        // the blocks.
        let level = path.iter().all(|at| (at.y - from.y).abs() < 1.0);
        let below_the_blocks = point(0.0, if level { 66.0 } else { 0.0 });
        let aside = ((to - from).unit().right() * 11.0 + below_the_blocks) * frame.zoom;
        let dense = |path: Vec<Point>| {
            let steps =
                |&[a, b]: &[Point; 2]| (0..40u8).map(move |nth| a.toward(b, f32::from(nth) / 40.0));
            path.array_windows().flat_map(steps).collect::<Vec<_>>()
        };
        // From the north it must clear the town's badges as well.
        let short = |at: &Point| if at.y < to.y - 30.0 * frame.zoom { 108.0 } else { 60.0 };
        let blocks = places(frame, end, &stack(view, end));
        let clear = |at: &Point| {
            at.distance(to) > short(at) * frame.zoom
                && blocks.iter().all(|block| !block.grown(7.0 * frame.zoom).contains(*at + aside))
        };
        let path = dense(rounded(&path))
            .into_iter()
            .skip_while(|at| at.distance(from) < 14.0 * frame.zoom);
        let path: Vec<Point> = path.take_while(clear).map(|at| at + aside).collect();
        arrow(canvas, &path, track.army, track.way == Way::Retreat, frame.zoom);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::liberty::setup::BlockId;

    /// At half size, as on a desktop, a 28-pixel strip has letters as large as the towns' names.
    #[test]
    fn each_face_in_a_stack_of_four_has_a_whole_strip_within_its_hex() {
        let face = |id| (Army::American, Some(Shown { id: BlockId(id), strength: 2 }));
        let places = stand(&[0, 1, 2, 3].map(face));
        assert_eq!(places.len(), 4);
        assert!(places.array_windows().all(|[above, below]| above.bottom < below.top));
        assert!(places.iter().all(|it| it.width() == STACK.width() && it.height() >= 28.0));
        assert!(places.iter().all(|it| STACK.encloses(*it)));
    }
}
