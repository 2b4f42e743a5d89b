//! What ships did, or mean to do: wakes, fire, grapples and the reach of a broadside.

use super::super::board::TieKind;
use super::super::hex::Hexes;
use super::frame::Frame;
use super::livery::{CANVAS, DEEP, FLAME, GOLD};
use super::scene::{ArcHex, Outcome};
use super::vessel::Pose;
use crate::map::{
    Align, Canvas, Capsule, Colour, Face, INK, Point, Rect, VELLUM, Vector, curve, path_length,
    point, rounded, zigzag,
};

/// The water that a ship came through, widening toward her.
pub fn wake(canvas: &mut Canvas, track: &[Point], radius: f32, colour: Colour) {
    let (path, Some(&start)) = (rounded(track), track.first()) else { return };
    let length = path_length(&path);
    let (mut port, mut starboard, mut run) = (Vec::new(), Vec::new(), 0.0);
    for &[from, to] in path.array_windows().filter(|[a, b]| a.distance(*b) > 0.01) {
        let across = (to - from).unit().right() * (radius * (0.08 + 0.26 * run / length));
        port.push(from - across);
        starboard.push(from + across);
        run += from.distance(to);
    }
    port.extend(path.last());
    port.extend(starboard.into_iter().rev());
    canvas.polygon(&port, CANVAS.opacity(0.8));
    let width = (radius * 0.085).max(1.8);
    canvas.line(&path, colour.opacity(0.6).pen(width).dashed(width * 0.8, width * 2.8));
    canvas.disc(start, width * 1.4, colour.opacity(0.6));
}

/// A move that is plotted but not yet made, as an arrow from her bow to her ghost's.
pub fn course(canvas: &mut Canvas, track: &[Point], end: Pose, colour: Colour) {
    let width = (end.step() * 0.12).max(2.5);
    let path = rounded(&[track, &[end.at(1.15, 0.0)]].concat());
    let leaves = path
        .iter()
        .position(|at| track.first().is_none_or(|start| at.distance(*start) > end.step() * 0.8));
    let path = path.get(leaves.unwrap_or(0)..).unwrap_or_default();
    canvas.line(path, CANVAS.pen(width + 3.0));
    canvas.arrow(path, colour.pen(width), width * 4.6);
}

/// The flight of a shot, from one ship's side to the other's. It bends, so that a reply does not
/// lie on top of it.
pub fn flight(from: Capsule, to: Capsule) -> Vec<Point> {
    let way = (to.centre() - from.centre()).unit();
    let aside = way.right() * (from.radius * 0.5);
    let (start, end) = (
        from.nearest(from.centre() + aside + way * from.radius),
        to.nearest(to.centre() + aside - way * to.radius),
    );
    let way = (end - start).unit();
    let clear = |ship: Capsule| way * (ship.radius * 0.8).min(start.distance(end) * 0.2);
    let (start, end) = (start + clear(from), end - clear(to));
    curve(start, start.toward(end, 0.5) + way.right() * (start.distance(end) * 0.07), end).collect()
}

pub fn shot(canvas: &mut Canvas, flight: &[Point], radius: f32, colour: Colour, outcome: Outcome) {
    let (Some(&start), Some(&end)) = (flight.first(), flight.last()) else { return };
    let size = radius.clamp(14.0, 46.0);
    match outcome {
        Outcome::Hit | Outcome::Rake => {
            if outcome == Outcome::Rake {
                burst(canvas, end, size * 0.85, FLAME);
            }
            burst(canvas, end, size * 0.55, GOLD);
            // The head stops short, so that the burst still shows.
            let reach = (size * 0.3).min(start.distance(end) * 0.2);
            let mut shaft: Vec<Point> =
                flight.iter().copied().filter(|at| at.distance(end) > reach).collect();
            shaft.extend(shaft.last().map(|&last| end + (last - end).unit() * reach));
            let head = (size * 0.58).min(start.distance(end) * 0.6);
            canvas.arrow(&shaft, colour.pen(size * 0.12), head);
            smoke(canvas, start, (end - start).unit(), size);
        }
        Outcome::Miss => {
            let pen = colour.opacity(0.8).pen(size * 0.06).dashed(size * 0.22, size * 0.2);
            canvas.arrow(flight, pen, size * 0.4);
            smoke(canvas, start, (end - start).unit(), size * 0.8);
        }
        Outcome::Plotted => {
            canvas.line(flight, FLAME.pen(size * 0.11).dashed(0.1, size * 0.22));
            let (reach, pen) = (size * 0.3, FLAME.pen(size * 0.08));
            canvas.disc(end, reach, VELLUM);
            canvas.ring(end, reach, pen);
            for arm in [point(1.5, 0.0), point(0.0, 1.5)].map(|arm| arm * reach) {
                canvas.line(&[end - arm, end + arm], INK.pen(size * 0.05));
            }
        }
    }
}

/// The rim around a ship that has been hit, which shows even where her neighbours hide the shot.
pub fn glow(canvas: &mut Canvas, Capsule { from, to, radius }: Capsule) {
    canvas.line(&[from, to], FLAME.toward(GOLD, 0.45).opacity(0.6).pen(2.1 * radius + 6.0));
}

/// One broadside alone, drawn large enough to show around the two ships.
pub fn blaze(canvas: &mut Canvas, from: Capsule, to: Capsule, outcome: Outcome) {
    let size = from.radius.max(to.radius).max(14.0);
    let way = (to.centre() - from.centre()).unit();
    smoke(canvas, from.centre() - way * size, way, size * 5.5);
    match outcome {
        Outcome::Rake => burst(canvas, to.centre(), size * 4.2, FLAME),
        Outcome::Hit => burst(canvas, to.centre(), size * 3.4, GOLD),
        Outcome::Miss | Outcome::Plotted => canvas.ring(to.centre(), size * 2.6, CANVAS.pen(7.0)),
    }
}

fn smoke(canvas: &mut Canvas, muzzle: Point, way: Point, size: f32) {
    let puffs =
        [(0.14, -0.17, 0.17), (0.16, 0.18, 0.16), (0.32, 0.0, 0.2)].map(|(out, aside, radius)| {
            (muzzle + way * (out * size) + way.right() * (aside * size), radius * size)
        });
    for (rim, colour) in [(1.2, DEEP.toward(CANVAS, 0.4)), (0.0, CANVAS)] {
        puffs.iter().for_each(|&(at, radius)| canvas.disc(at, radius + rim, colour));
    }
}

fn burst(canvas: &mut Canvas, centre: Point, reach: f32, colour: Colour) {
    let ray = |n: u8| {
        centre
            + Point::bearing(22.5 * f32::from(n) + 8.0)
                * (reach * if n.is_multiple_of(2) { 1.0 } else { 0.52 })
    };
    let star: Vec<Point> = (0..16).map(ray).collect();
    canvas.polygon(&star, colour);
    canvas.outline(&star, FLAME.pen(1.5));
}

/// Ropes between grappled ships, or a tangle between fouled ones.
pub fn tie(canvas: &mut Canvas, a: Point, b: Point, radius: f32, kind: TieKind) {
    let size = radius.max(16.0);
    let across = (b - a).unit().right() * (size * 0.2);
    let ropes: Vec<Vec<Point>> = match kind {
        TieKind::Grappled => vec![vec![a + across, b + across], vec![a - across, b - across]],
        TieKind::Fouled => vec![zigzag(a, b, 6, size * 0.2)],
    };
    for pen in [VELLUM.pen(size * 0.17), INK.pen(size * 0.08)] {
        ropes.iter().for_each(|rope| canvas.line(rope, pen));
    }
    if kind == TieKind::Grappled {
        ropes.iter().flatten().for_each(|&hook| canvas.disc(hook, size * 0.11, INK));
    }
}

/// The shade of a hex within a broadside's arc. Fire tells less with range.
pub fn arc_shade(range: Hexes) -> Colour {
    Colour::hex(match range {
        0..=3 => 0xf6d27c,
        4..=5 => 0xf8e2aa,
        _ => 0xf7eed2,
    })
}

pub fn arcs(canvas: &mut Canvas, frame: Frame, arcs: &[ArcHex], is_free: impl Fn(Rect) -> bool) {
    for hex in arcs {
        let centre = frame.at(hex.centre);
        let corners = frame.grid.corners(centre);
        canvas.polygon(&corners, arc_shade(hex.range));
        canvas.outline(&corners, Colour::hex(0xd2b673).pen(1.0));
        let font = Face::SerifBold.sized((frame.radius() * 0.56).round(), Colour::hex(0x9a7420));
        if is_free(Rect::centred(centre, font.size, font.size * 0.7)) {
            canvas.text(&hex.range.to_string(), centre, Align::Centre, font);
        }
    }
}
