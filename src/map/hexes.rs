//! Where hexes lie on the canvas.

use super::Vector;
use super::geometry::{Point, point};

/// From the centre of a hex of radius 1 to the middle of a side.
const HALF_PITCH: f32 = 0.866_025_4;

/// A grid in axial coordinates. Untilted, its hexes are flat-topped: `r` runs down and `q` down to
/// the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HexGrid {
    /// The centre of hex (0, 0).
    pub origin: Point,
    /// From a hex's centre to its corners.
    pub radius: f32,
    /// Degrees clockwise. At -30 the hexes are pointy-topped and `q` runs to the right.
    pub tilt: f32,
}

impl HexGrid {
    /// From a hex's centre to its neighbour's.
    pub fn pitch(self) -> f32 {
        self.radius * 3f32.sqrt()
    }

    /// A step on an untilted grid of radius 1, as it lies on this one.
    fn step(self, untilted: Point) -> Point {
        let up = if self.tilt == 0.0 { point(0.0, -1.0) } else { Point::bearing(self.tilt) };
        (up.right() * untilted.x - up * untilted.y) * self.radius
    }

    pub fn centre(self, q: i32, r: i32) -> Point {
        self.origin + self.step(point(1.5 * q as f32, HALF_PITCH * (q + 2 * r) as f32))
    }

    /// Clockwise, starting from the leftmost corner of an untilted hex.
    pub fn corners(self, centre: Point) -> [Point; 6] {
        let (across, down) = (self.step(point(0.5, 0.0)), self.step(point(0.0, HALF_PITCH)));
        let [a, b, c] = [across * 2.0, across + down, down - across];
        [centre - a, centre - b, centre - c, centre + a, centre + b, centre + c]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_share_two_corners_whichever_way_up() {
        for tilt in [0.0, -30.0] {
            let grid = HexGrid { origin: point(5.0, 7.0), radius: 20.0, tilt };
            let own = grid.corners(grid.centre(0, 0));
            for (q, r) in [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)] {
                let theirs = grid.corners(grid.centre(q, r));
                assert_eq!(
                    own.iter().filter(|a| theirs.iter().any(|b| a.distance(*b) < 0.01)).count(),
                    2
                );
            }
        }
    }

    #[test]
    fn pointy_topped_rows_are_level() {
        let grid = HexGrid { origin: point(0.0, 0.0), radius: 20.0, tilt: -30.0 };
        assert!(grid.centre(3, 0).distance(point(3.0 * grid.pitch(), 0.0)) < 0.01);
    }
}
