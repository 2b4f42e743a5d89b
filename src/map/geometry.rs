//! Points, rectangles and capsules in pixels, with y growing downward.

use super::{Plane, Vector};

/// The plane of a picture.
pub enum PixelSpace {}

impl Plane for PixelSpace {
    const UP: f32 = -1.0;
}

/// A place on the canvas, or the step between two.
pub type Point = euclid::Vector2D<f32, PixelSpace>;

pub const fn point(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn centred(centre: Point, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    /// The least rectangle that holds the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|at| Self::centred(at, 0.0, 0.0)).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        point((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    /// Larger by `margin` on every side, or smaller if that is negative.
    pub fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [point(left, top), point(right, top), point(right, bottom), point(left, bottom)]
    }

    pub fn contains(self, at: Point) -> bool {
        (self.left..=self.right).contains(&at.x) && (self.top..=self.bottom).contains(&at.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The point on or in the rectangle that is nearest to `to`.
    pub fn nearest(self, to: Point) -> Point {
        point(to.x.max(self.left).min(self.right), to.y.max(self.top).min(self.bottom))
    }
}

/// Everything within `radius` of a segment: a ship, a round counter or a line of some width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub from: Point,
    pub to: Point,
    pub radius: f32,
}

impl Capsule {
    pub fn line(from: Point, to: Point) -> Self {
        Self { from, to, radius: 0.0 }
    }

    pub fn disc(centre: Point, radius: f32) -> Self {
        Self { from: centre, to: centre, radius }
    }

    /// A line for each leg of a path.
    pub fn legs(path: &[Point]) -> Vec<Self> {
        path.array_windows().map(|&[from, to]| Self::line(from, to)).collect()
    }

    pub fn centre(self) -> Point {
        self.from.toward(self.to, 0.5)
    }

    pub fn bounds(self) -> Rect {
        Rect::centred(self.from, 0.0, 0.0)
            .union(Rect::centred(self.to, 0.0, 0.0))
            .grown(self.radius)
    }

    /// The point of the segment that is nearest to `at`.
    pub fn nearest(self, at: Point) -> Point {
        at.onto(self.from, self.to)
    }

    pub fn touches(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        let near = |line: Self, at: Point| line.nearest(at).distance(at) < reach;
        self.bounds().grown(0.5).overlaps(other.bounds())
            && (self.straddles(other) && other.straddles(self)
                || near(self, other.from)
                || near(self, other.to)
                || near(other, self.from)
                || near(other, self.to))
    }

    pub fn touches_rect(self, rect: Rect) -> bool {
        if !self.bounds().overlaps(rect) {
            return false;
        }
        let [a, b, c, d] = rect.corners();
        rect.contains(self.from)
            || [(a, b), (b, c), (c, d), (d, a)]
                .into_iter()
                .any(|(from, to)| self.touches(Self::line(from, to)))
    }

    /// Whether the other's ends lie on opposite sides of this one's line.
    fn straddles(self, other: Self) -> bool {
        let across = (self.to - self.from).right();
        across.dot(other.from - self.from) * across.dot(other.to - self.from) < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_through_a_rectangle_touches_it_and_one_past_its_corner_does_not() {
        let rect = Rect::new(0.0, 0.0, 10.0, 10.0);
        assert!(Capsule::line(point(-5.0, 5.0), point(15.0, 5.0)).touches_rect(rect));
        assert!(Capsule::line(point(4.0, 4.0), point(5.0, 5.0)).touches_rect(rect));

        // It passes the corner (10, 10) at a distance of 2.83.
        let past = Capsule::line(point(4.0, 20.0), point(20.0, 4.0));
        assert!(!Capsule { radius: 2.7, ..past }.touches_rect(rect));
        assert!(Capsule { radius: 2.9, ..past }.touches_rect(rect));
    }

    #[test]
    fn bearings_run_clockwise_from_up() {
        assert!(Point::bearing(0.0).distance(point(0.0, -1.0)) < 1e-5);
        assert!(Point::bearing(90.0).distance(Point::bearing(0.0).right()) < 1e-5);
        assert!(Point::bearing(90.0).distance(point(1.0, 0.0)) < 1e-5);
    }
}
