//! The sums that maps and table-top games need beyond euclid's own.

use euclid::{Vector2D, vec2};

/// A plane in which vectors are measured, such as a picture or a table top. x grows to the right.
pub trait Plane {
    /// The sign of y for a step up, or north.
    const UP: f32;
}

/// A place in a [`Plane`], or the step between two.
///
/// Seeded games depend on the last bit of these sums. euclid's `normalize` and `lerp` round
/// otherwise, so they cannot stand in for [`Self::unit`] and [`Self::toward`].
pub trait Vector: Sized {
    /// A step of length 1, so many degrees clockwise from up.
    fn bearing(degrees: f32) -> Self;
    /// The bearing of this step, from 0 to 360.
    fn degrees(self) -> f32;
    fn distance(self, other: Self) -> f32;
    /// The same way, with length 1. No step at all stays as it is.
    fn unit(self) -> Self;
    /// Turned a quarter clockwise.
    fn right(self) -> Self;
    /// That share of the way to `other`.
    fn toward(self, other: Self, share: f32) -> Self;
    /// As far toward `goal` as `most` allows.
    fn step_to(self, goal: Self, most: f32) -> Self;
    /// The point from `from` to `to` that is nearest to this.
    fn onto(self, from: Self, to: Self) -> Self;
    fn mean(places: impl IntoIterator<Item = Self>) -> Option<Self>;
}

impl<P: Plane> Vector for Vector2D<f32, P> {
    fn bearing(degrees: f32) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        vec2(sin, P::UP * cos)
    }

    fn degrees(self) -> f32 {
        self.x.atan2(P::UP * self.y).to_degrees().rem_euclid(360.0)
    }

    fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { self }
    }

    fn right(self) -> Self {
        vec2(self.y, -self.x) * P::UP
    }

    fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    fn step_to(self, goal: Self, most: f32) -> Self {
        if self.distance(goal) <= most { goal } else { self + (goal - self).unit() * most }
    }

    fn onto(self, from: Self, to: Self) -> Self {
        let along = to - from;
        let share = (self - from).dot(along) / along.square_length().max(f32::EPSILON);
        from.toward(to, share.clamp(0.0, 1.0))
    }

    fn mean(places: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add = |(sum, count): (Self, f32), at: Self| (sum + at, count + 1.0);
        let (sum, count) = places.into_iter().fold((Self::zero(), 0.0), add);
        (count > 0.0).then(|| sum * (1.0 / count))
    }
}

pub fn path_length<P: Plane>(path: &[Vector2D<f32, P>]) -> f32 {
    path.array_windows().map(|&[from, to]| from.distance(to)).sum()
}
