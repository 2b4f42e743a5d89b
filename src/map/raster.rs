//! Turning outlines into coverage: the exact area of each pixel that lies inside them.
//!
//! A map is thousands of small shapes in flat colours. A general rasteriser spends most of its time
//! setting each one up, and took several times as long.

use std::ops::Range;

use super::Vector;
use super::geometry::{Point, point};

/// The coverage of a pixel that is wholly inside.
pub const SOLID: u32 = 256;

/// Coverage has this many steps. Finer ones would not show, and would cost bytes in the PNG.
const STEPS: u32 = 8;

/// A shape is filled at most this many rows at a time.
pub const STRIP: usize = 32;

/// An outline is cut into pieces of so many edges, which are passed over if they miss the strip.
const PIECE: usize = 16;

/// How far the sides of a round join may stray from a true circle, in pixels.
const TOLERANCE: f32 = 0.06;

/// Gathers outlines into shapes, and fills those by the non-zero rule.
#[derive(Default)]
pub struct Rasteriser {
    /// Each outline's corners, the first of them twice.
    corners: Vec<Point>,
    /// Some corners in a row, and the rectangle around them.
    pieces: Vec<(Range<usize>, [Point; 2])>,
    /// How many of the pieces belong to shapes already.
    taken: usize,
    /// A stroke's legs: where each starts, which way it runs, and how far.
    legs: Vec<(Point, Point, f32)>,
    strip: Strip,
}

/// Some of a [`Rasteriser`]'s outlines, and the pixels that they may touch.
pub struct Shape {
    pieces: Range<usize>,
    columns: Range<usize>,
    pub rows: Range<usize>,
}

/// Some rows of a shape. It is all zeros between one use and the next.
#[derive(Default)]
struct Strip {
    /// How much more of each pixel is covered than of the one to its left.
    changes: Vec<f32>,
    /// A bit for each of those that an edge has touched.
    touched: Vec<u64>,
    /// How many of `touched` make up a row.
    words: usize,
}

/// Rounds a small positive number down. `floor` is a library call on most processors.
fn whole(number: f32) -> usize {
    number as i32 as usize
}

/// Rounds a number within four million of zero, with none of the checks that `as` makes. Added to
/// this one, its fraction falls off the end of the float.
pub fn nearest(number: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

impl Rasteriser {
    pub fn polygon(&mut self, corners: &[Point]) {
        self.corners.extend(corners);
        self.close();
    }

    fn close(&mut self) {
        let start = self.pieces.last().map_or(0, |(corners, _)| corners.end);
        let Some(&first) = self.corners.get(start) else { return };
        self.corners.push(first);
        for start in (start..self.corners.len() - 1).step_by(PIECE) {
            let corners = start..self.corners.len().min(start + PIECE + 1);
            let bounds =
                self.corners[corners.clone()].iter().fold([self.corners[start]; 2], around);
            self.pieces.push((corners, bounds));
        }
    }

    /// Adds the outline of a line with round ends and corners: up one side and down the other.
    pub fn stroke(&mut self, path: &[Point], width: f32) {
        let &[start, .., end] = path else { return };
        let nib = Nib::new(width / 2.0);
        let mut legs = std::mem::take(&mut self.legs);
        legs.clear();
        for &[from, to] in path.array_windows() {
            let length = from.distance(to);
            legs.extend((length > 1e-3).then(|| (from, (to - from) / length, length)));
        }
        if legs.is_empty() {
            legs.push((start, point(1.0, 0.0), 0.0));
        }
        let count = legs.len();
        for nth in (0..count).rev() {
            let (from, way, length) = legs[nth];
            legs.push((from + way * length, -way, length));
        }
        let is_loop = start == end && count > 2;
        for side in legs.chunks(if is_loop { count } else { 2 * count }) {
            let mut before = side[side.len() - 1];
            for &leg in side {
                nib.join(leg.0, before.1, leg.1, before.2.min(leg.2), &mut self.corners);
                before = leg;
            }
            self.close();
        }
        self.legs = legs;
    }

    /// The outlines added since the last shape, as they fall on a sheet of this size.
    pub fn shape(&mut self, width: usize, height: usize) -> Shape {
        let (pieces, limit) = (self.taken..self.pieces.len(), point(width as f32, height as f32));
        self.taken = pieces.end;
        let corners = self.pieces[pieces.clone()].iter().flat_map(|(_, bounds)| bounds);
        let [low, high] = corners.fold([limit, Point::zero()], around);
        let [low, high] = [low, high + point(1.0, 1.0)].map(|at| at.clamp(Point::zero(), limit));
        Shape { pieces, columns: whole(low.x)..whole(high.x), rows: whole(low.y)..whole(high.y) }
    }

    /// Gives `paint` the stretches of equal coverage in each of up to [`STRIP`] rows.
    pub fn fill(
        &mut self,
        shape: &Shape,
        rows: Range<usize>,
        mut paint: impl FnMut(usize, Range<usize>, u32),
    ) {
        let (strip, left, columns) = (&mut self.strip, shape.columns.start, shape.columns.len());
        let origin = point(left as f32, rows.start as f32);
        let size = point(columns as f32, rows.len() as f32);
        strip.widen(columns);
        for (corners, [low, high]) in &self.pieces[shape.pieces.clone()] {
            if high.y > origin.y && low.y < origin.y + size.y {
                for &[from, to] in self.corners[corners.clone()].array_windows() {
                    strip.edge(from - origin, to - origin, size);
                }
            }
        }
        for (row, y) in rows.enumerate() {
            strip.sweep(row, columns, |span, cover| {
                paint(y, left + span.start..left + span.end, cover)
            });
        }
    }

    /// How much it covers of each pixel of a sheet, by rows.
    pub fn coverage(mut self, width: usize, height: usize) -> Vec<u16> {
        let (shape, mut coverage) = (self.shape(width, height), vec![0; width * height]);
        for top in (0..height).step_by(STRIP) {
            self.fill(&shape, top..height.min(top + STRIP), |y, columns, cover| {
                coverage[y * width..][columns].fill(cover as u16);
            });
        }
        coverage
    }
}

/// The least and greatest corners of a rectangle, once it has been stretched to hold a point.
fn around([low, high]: [Point; 2], at: &Point) -> [Point; 2] {
    [
        point(smaller(low.x, at.x), smaller(low.y, at.y)),
        point(larger(high.x, at.x), larger(high.y, at.y)),
    ]
}

impl Strip {
    fn widen(&mut self, columns: usize) {
        // An edge at the far right touches two cells beyond the last pixel.
        self.words = (columns + 2).div_ceil(64);
        if self.touched.len() < STRIP * self.words {
            self.touched.resize(STRIP * self.words, 0);
            self.changes.resize(STRIP * self.words * 64, 0.0);
        }
    }

    /// Adds as much of an edge as lies in the strip's rows. To either side of the strip, it is
    /// moved in.
    #[inline]
    fn edge(&mut self, from: Point, to: Point, size: Point) {
        let (upper, lower, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let (mut y, bottom) = (larger(upper.y, 0.0), smaller(lower.y, size.y));
        if y >= bottom {
            return;
        }
        let slope = (lower.x - upper.x) / (lower.y - upper.y);
        let x_at = |y: f32| smaller(larger(upper.x + slope * (y - upper.y), 0.0), size.x);
        let (mut x, mut row) = (x_at(y), y as i32);
        while y < bottom {
            let next_y = smaller((row + 1) as f32, bottom);
            let next_x = x_at(next_y);
            self.cross(row as usize, smaller(x, next_x), larger(x, next_x), sign * (next_y - y));
            (x, y, row) = (next_x, next_y, row + 1);
        }
    }

    /// Adds the part of an edge that falls by `fall` within one row.
    #[inline]
    fn cross(&mut self, row: usize, mut left: f32, right: f32, fall: f32) {
        let mut column = left as i32;
        let steepness = if right > (column + 1) as f32 { fall / (right - left) } else { 0.0 };
        let (mut at, mut rest) = (row * self.words * 64 + column as usize, fall);
        // What each pixel leaves to the next.
        let mut beyond = 0.0;
        loop {
            let next = smaller((column + 1) as f32, right);
            let part = if next < right { steepness * (next - left) } else { rest };
            let past = ((left + next) / 2.0 - column as f32) * part;
            self.add(at, beyond + part - past);
            (left, column, at, rest, beyond) = (next, column + 1, at + 1, rest - part, past);
            if next >= right {
                return self.add(at, beyond);
            }
        }
    }

    #[inline]
    fn add(&mut self, at: usize, change: f32) {
        self.changes[at] += change;
        self.touched[at / 64] |= 1 << (at % 64);
    }

    /// Sums a row from left to right, and clears it.
    #[inline]
    fn sweep(&mut self, row: usize, columns: usize, mut paint: impl FnMut(Range<usize>, u32)) {
        let touched = &mut self.touched[row * self.words..][..self.words];
        let changes = self.changes[row * self.words * 64..].as_chunks_mut::<64>().0;
        let (mut sum, mut start, mut cover) = (0.0_f32, 0, 0);
        for (word, (touched, changes)) in touched.iter_mut().zip(changes).enumerate() {
            let mut bits = std::mem::take(touched);
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                let column = columns.min(64 * word + bit);
                if cover > 0 {
                    paint(start..column, cover);
                }
                sum += std::mem::take(&mut changes[bit]);
                let steps = nearest(smaller(sum.abs(), 1.0) * STEPS as f32);
                (start, cover) = (column, steps as u32 * (SOLID / STEPS));
                bits &= bits - 1;
            }
        }
    }
}

// `min` and `max` take several instructions, to look for NaN.
pub fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A round pen, and the angle by which its edge turns from one corner to the next.
struct Nib {
    radius: f32,
    sin: f32,
    cos: f32,
}

impl Nib {
    fn new(radius: f32) -> Self {
        let (sin, cos) = arc_step(radius).sin_cos();
        Self { radius, sin, cos }
    }

    /// Adds the corners on the right of a line that turns from one way to another. `room` is the
    /// length of the shorter leg.
    fn join(&self, at: Point, from: Point, to: Point, room: f32, corners: &mut Vec<Point>) {
        let (mut side, last) = (from.right(), to.right());
        let (cos, sin) = (from.dot(to), side.dot(to));
        let is_inside = sin >= 0.0 && cos > -0.999;
        let has_mitre =
            if is_inside { 2.0 * self.radius * sin <= room * (1.0 + cos) } else { cos > self.cos };
        if has_mitre {
            return corners.push(at + (side + last) * (self.radius / (1.0 + cos)));
        }
        corners.push(at + side * self.radius);
        if is_inside {
            // By way of the middle, so that the legs overlap and leave no hole.
            corners.push(at);
        }
        while !is_inside && side.dot(last) < self.cos {
            side = side * self.cos - side.right() * self.sin;
            corners.push(at + side * self.radius);
        }
        corners.push(at + last * self.radius);
    }
}

/// In radians.
fn arc_step(radius: f32) -> f32 {
    smaller(larger((8.0 * TOLERANCE / radius).sqrt(), 0.04), 0.7)
}

/// A path round a circle, which ends where it began.
pub fn circle(centre: Point, radius: f32) -> Vec<Point> {
    let sides = whole(std::f32::consts::TAU / arc_step(radius)) + 1;
    let corner = |nth: usize| Point::bearing(360.0 * (nth % sides) as f32 / sides as f32);
    (0..=sides).map(|nth| centre + corner(nth) * radius).collect()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    /// The area that is inked, in pixels, on a sheet of 200 by 200.
    fn area(draw: impl FnOnce(&mut Rasteriser)) -> f32 {
        let mut rasteriser = Rasteriser::default();
        draw(&mut rasteriser);
        rasteriser.coverage(200, 200).into_iter().map(f32::from).sum::<f32>() / SOLID as f32
    }

    fn assert_near(found: f32, wanted: f32) {
        assert!((found / wanted - 1.0).abs() < 0.015, "{found} for {wanted}");
    }

    #[test]
    fn a_polygon_inks_its_area_whichever_way_it_winds_and_wherever_it_is_cut() {
        let [a, b, c] = [point(10.3, 10.7), point(110.3, 10.7), point(50.0, 90.7)];
        assert_near(area(|it| it.polygon(&[a, b, c])), 4000.0);
        assert_near(area(|it| it.polygon(&[c, b, a])), 4000.0);
        let vast = [point(-1e5, -1e5), point(1e5, 1e5), point(-1e5, 1e5)];
        assert_near(area(|it| it.polygon(&vast)), 20_000.0);
        assert_eq!(area(|it| it.polygon(&[a, b, c].map(|at| at + point(300.0, 0.0)))), 0.0);
    }

    #[test]
    fn a_stroke_has_round_ends_and_no_holes() {
        let (from, to) = (point(30.0, 30.0), point(90.0, 110.0));
        assert_near(area(|it| it.stroke(&[from, to], 20.0)), 2000.0 + 100.0 * PI);
        // Where it runs back over itself, only the pixels of its rim are any darker.
        let (once, rim) = (2000.0 + 100.0 * PI, 200.0 + 20.0 * PI);
        assert!((once..once + rim / 2.0).contains(&area(|it| it.stroke(&[from, to, from], 20.0))));
        assert_near(area(|it| it.stroke(&[from, from], 20.0)), 100.0 * PI);
        let ring = |radius| circle(point(100.0, 100.0), radius);
        assert_near(area(|it| it.stroke(&ring(50.0), 2.0)), 200.0 * PI);
        assert_near(area(|it| it.stroke(&ring(5.0), 60.0)), 35.0 * 35.0 * PI);
    }
}
