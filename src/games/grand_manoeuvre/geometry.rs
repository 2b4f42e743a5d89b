//! The table top, in centimetres: x runs east, y north, and facings are compass degrees.

use serde::{Deserialize, Serialize};

use crate::map::{Plane, Vector};

/// A length on the table, in centimetres.
pub type Cm = f32;

/// Limits are inclusive, and a sum of slices may overshoot one by this much.
const SLACK: Cm = 0.01;

/// The plane of the table.
pub enum TableTop {}

impl Plane for TableTop {
    const UP: f32 = 1.0;
}

/// A place on the table, or the step between two. It is stored as `[x, y]`.
pub type Spot = euclid::Vector2D<Cm, TableTop>;

pub const fn spot(x: Cm, y: Cm) -> Spot {
    Spot::new(x, y)
}

/// A place as it is typed: `66/26`.
pub fn spelt(at: Spot) -> String {
    format!("{}/{}", at.x.round() as i32, at.y.round() as i32)
}

/// The shorter turn from one facing to another. Clockwise is positive.
pub fn swing(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

pub fn at_most(distance: Cm, limit: Cm) -> bool {
    distance <= limit + SLACK
}

/// The middle of a front edge, and the way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Spot,
    pub facing: f32,
}

impl Pose {
    pub fn ahead(self) -> Spot {
        Spot::bearing(self.facing)
    }

    /// The place so far to its right and so far ahead.
    pub fn offset(self, across: Cm, forward: Cm) -> Spot {
        let ahead = self.ahead();
        self.at + ahead.right() * across + ahead * forward
    }

    /// How far to its right a place lies.
    pub fn across(self, at: Spot) -> Cm {
        (at - self.at).dot(self.ahead().right())
    }

    pub fn shifted(self, step: Spot) -> Self {
        Self { at: self.at + step, ..self }
    }

    /// Wheeled towards `facing` by `most` degrees or fewer.
    pub fn wheeled(self, facing: f32, most: f32) -> Self {
        Self {
            facing: (self.facing + swing(self.facing, facing).clamp(-most, most)).rem_euclid(360.0),
            ..self
        }
    }
}

/// The ground that a unit or a base stands on.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub centre: Spot,
    pub ahead: Spot,
    pub half_width: Cm,
    pub half_depth: Cm,
}

impl Footprint {
    pub fn new(pose: Pose, (width, depth): (Cm, Cm)) -> Self {
        let ahead = pose.ahead();
        Self {
            centre: pose.at - ahead * (depth / 2.0),
            ahead,
            half_width: width / 2.0,
            half_depth: depth / 2.0,
        }
    }

    pub fn shifted(self, step: Spot) -> Self {
        Self { centre: self.centre + step, ..self }
    }

    /// A place by shares of its half width and half depth: `(0, 1)` is the middle of the front.
    pub fn part(&self, across: f32, forward: f32) -> Spot {
        self.centre
            + self.ahead.right() * (across * self.half_width)
            + self.ahead * (forward * self.half_depth)
    }

    pub fn front(&self) -> Spot {
        self.part(0.0, 1.0)
    }

    pub fn corners(&self) -> [Spot; 4] {
        [self.part(-1.0, 1.0), self.part(1.0, 1.0), self.part(1.0, -1.0), self.part(-1.0, -1.0)]
    }

    fn local(&self, at: Spot) -> (Cm, Cm) {
        let from_centre = at - self.centre;
        (from_centre.dot(self.ahead.right()), from_centre.dot(self.ahead))
    }

    pub fn nearest(&self, to: Spot) -> Spot {
        let (across, forward) = self.local(to);
        self.part(
            (across / self.half_width).clamp(-1.0, 1.0),
            (forward / self.half_depth).clamp(-1.0, 1.0),
        )
    }

    pub fn distance(&self, to: Spot) -> Cm {
        let (across, forward) = self.local(to);
        spot((across.abs() - self.half_width).max(0.0), (forward.abs() - self.half_depth).max(0.0))
            .length()
    }

    /// Half its length along an axis.
    fn shadow(&self, axis: Spot) -> Cm {
        self.half_width * self.ahead.right().dot(axis).abs()
            + self.half_depth * self.ahead.dot(axis).abs()
    }

    fn might_be_within(&self, other: &Self, limit: Cm) -> bool {
        let reach = self.half_width + self.half_depth + other.half_width + other.half_depth + limit;
        let apart = self.centre - other.centre;
        apart.dot(apart) <= reach * reach
    }

    /// Edges that only touch do not overlap.
    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = other.centre - self.centre;
        self.might_be_within(other, 0.0)
            && [self.ahead, self.ahead.right(), other.ahead, other.ahead.right()]
                .into_iter()
                .all(|axis| apart.dot(axis).abs() < self.shadow(axis) + other.shadow(axis) - SLACK)
    }

    /// Range: the least gap between the two.
    pub fn gap(&self, other: &Self) -> Cm {
        if self.overlaps(other) {
            return 0.0;
        }
        let least = |from: &Self, to: &Self| {
            from.corners().into_iter().map(|at| to.distance(at)).fold(Cm::MAX, Cm::min)
        };
        least(self, other).min(least(other, self))
    }

    pub fn within(&self, other: &Self, limit: Cm) -> bool {
        self.might_be_within(other, limit) && at_most(self.gap(other), limit)
    }

    /// Whether the straight line between two places passes through it.
    pub fn lies_across(&self, from: Spot, to: Spot) -> bool {
        let line = Self {
            centre: from.toward(to, 0.5),
            ahead: (to - from).unit(),
            half_width: 2.0 * SLACK,
            half_depth: from.distance(to) / 2.0,
        };
        self.overlaps(&line)
    }

    /// Whether any of `other` is ahead of its front, within 45° of either end.
    pub fn has_in_front(&self, other: &Self) -> bool {
        let in_arc = |at: Spot| {
            let (across, forward) = self.local(at);
            let beyond = forward - self.half_depth;
            beyond >= -SLACK && at_most(across.abs() - self.half_width, beyond)
        };
        in_arc(other.nearest(self.front())) || other.corners().into_iter().any(in_arc)
    }

    /// Whether the centre of `other` is behind the line of its front edge.
    pub fn is_outflanked_by(&self, other: &Self) -> bool {
        self.local(other.centre).1 < self.half_depth
    }
}
