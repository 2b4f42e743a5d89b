//! Lines and outlines, as lists of points.

use super::geometry::{Point, Rect};
use super::vector::{Vector, path_length};

/// Points along the curve that leaves `from` toward `pull` and arrives at `to`.
pub fn curve(from: Point, pull: Point, to: Point) -> impl Iterator<Item = Point> {
    const STEPS: u8 = 8;
    (0..=STEPS).map(move |step| {
        let share = f32::from(step) / f32::from(STEPS);
        from.toward(pull, share).toward(pull.toward(to, share), share)
    })
}

/// The point that lies this share of the way along a path.
pub fn along(path: &[Point], share: f32) -> Point {
    let mut left = share * path_length(path);
    for &[from, to] in path.array_windows() {
        let length = from.distance(to);
        if left < length {
            return from.toward(to, left / length);
        }
        left -= length;
    }
    path.last().copied().unwrap_or_default()
}

/// The same path with its corners rounded off.
pub fn rounded(path: &[Point]) -> Vec<Point> {
    let bends =
        path.array_windows().flat_map(|&[a, b, c]| curve(a.toward(b, 0.5), b, b.toward(c, 0.5)));
    path.first().copied().into_iter().chain(bends).chain(path.last().copied()).collect()
}

/// The point of a path that is clearest of the `taken` places, among those at these `shares` of the
/// way. Room beyond `enough` counts for nothing, and the first of equals is chosen.
pub fn roomiest(path: &[Point], shares: &[f32], taken: &[Point], enough: f32) -> Point {
    let room = |at: &Point| taken.iter().map(|it| it.distance(*at)).fold(enough, f32::min);
    let places = shares.iter().rev().map(|&share| along(path, share));
    places.max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default()
}

/// Part of a circle, in so many `steps` from one bearing to another.
pub fn arc(centre: Point, radius: f32, [from, to]: [f32; 2], steps: u16) -> Vec<Point> {
    let bearing = |step: u16| from + (to - from) * f32::from(step) / f32::from(steps);
    (0..=steps).map(|step| centre + Point::bearing(bearing(step)) * radius).collect()
}

/// A rectangle whose corners are quarter circles of so many `steps`.
pub fn rounded_rect(rect: Rect, radius: f32, steps: u16) -> Vec<Point> {
    let corners = rect.grown(-radius).corners().into_iter().zip([270.0, 0.0, 90.0, 180.0]);
    corners.flat_map(|(centre, from)| arc(centre, radius, [from, from + 90.0], steps)).collect()
}

/// A star with one of its `points` straight up. `waist` is its inner radius, as a share of `radius`.
pub fn star(centre: Point, radius: f32, points: u8, waist: f32) -> Vec<Point> {
    let corner = |nth: u8| {
        let reach = if nth.is_multiple_of(2) { radius } else { radius * waist };
        centre + Point::bearing(180.0 * f32::from(nth) / f32::from(points)) * reach
    };
    (0..points * 2).map(corner).collect()
}

/// A line of so many `legs`, which swings by `sway` to the right and left in turn.
pub fn zigzag(from: Point, to: Point, legs: u16, sway: f32) -> Vec<Point> {
    let across = (to - from).unit().right() * sway;
    let corner = |nth: u16| {
        let aside = if nth.is_multiple_of(2) { across } else { -across };
        from.toward(to, f32::from(nth) / f32::from(legs)) + aside
    };
    (0..=legs).map(corner).collect()
}
