//! Which part of the area the scope shows.

use super::scope::{occupied, trails};
use super::{SCOPE, Scene};
use crate::games::black_flag::board::{Craft, Trail};
use crate::games::black_flag::space::{BASE, SIDE, Spot};
use crate::map::{Point, Rect, point};

/// In pixels to the centimetre.
const CLOSEST: f32 = 18.0;
/// Clear space around the action, and the most that is shown beyond the area's edge, in
/// centimetres.
const ELBOW: f32 = 8.0;
const BEYOND: f32 = 5.0;
/// A close-up shows Range 3 all round.
const CLOSE_UP: f32 = 36.0;

/// The mapping from the play area to the picture.
#[derive(Clone, Copy)]
pub struct Frame {
    /// In centimetres, with y growing northward.
    centre: Point,
    pub scale: f32,
}

fn cm(spot: Spot) -> Point {
    point(spot.x() as f32, spot.y() as f32)
}

impl Frame {
    pub fn around(scene: &Scene<'_>) -> Self {
        match scene.focus.and_then(|craft| place_of(scene, craft)) {
            Some(at) => Self::showing(Rect::centred(cm(at), 2.0 * CLOSE_UP, 2.0 * CLOSE_UP)),
            None => Self::around_all(std::slice::from_ref(scene)),
        }
    }

    /// One frame for the action of all these scenes.
    pub fn around_all(scenes: &[Scene<'_>]) -> Self {
        let all = Rect::around(scenes.iter().flat_map(action).map(cm));
        Self::showing(all.unwrap_or(Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32)).grown(ELBOW))
    }

    fn showing(wanted: Rect) -> Self {
        let side = SIDE as f32;
        let (low, high) = (-BEYOND, side + BEYOND);
        let wanted = Rect {
            left: wanted.left.max(low),
            top: wanted.top.max(low),
            right: wanted.right.min(high),
            bottom: wanted.bottom.min(high),
        };
        let scale = (SCOPE.width() / wanted.width().max(1.0))
            .min(SCOPE.height() / wanted.height().max(1.0))
            .min(CLOSEST);
        let inside = |middle: f32, pixels: f32| match pixels / scale / 2.0 {
            half if low + half >= high - half => side / 2.0,
            half => middle.clamp(low + half, high - half),
        };
        let middle = wanted.centre();
        Self {
            centre: point(inside(middle.x, SCOPE.width()), inside(middle.y, SCOPE.height())),
            scale,
        }
    }

    pub fn at(self, spot: Spot) -> Point {
        let off = cm(spot) - self.centre;
        SCOPE.centre() + point(off.x, -off.y) * self.scale
    }

    pub fn path(self, spots: impl IntoIterator<Item = Spot>) -> Vec<Point> {
        spots.into_iter().map(|spot| self.at(spot)).collect()
    }

    pub fn pixels(self, cm: f64) -> f32 {
        cm as f32 * self.scale
    }

    /// The radius of a ship's base.
    pub fn base(self) -> f32 {
        self.pixels(BASE / 2.0)
    }

    /// The whole play area.
    pub fn area(self) -> Rect {
        let corner = self.at(Spot::cm(0.0, SIDE));
        Rect::new(corner.x, corner.y, self.pixels(SIDE), self.pixels(SIDE))
    }
}

fn place_of(scene: &Scene<'_>, craft: Craft) -> Option<Spot> {
    match craft {
        Craft::Pilot(id) => scene.board.pilot(id).map(|pilot| pilot.at()),
        Craft::Freighter(id) => scene.board.freighter(id).map(|freighter| freighter.at),
        Craft::Pirate(id) => scene.board.pirate(id).map(|pirate| pirate.pose.at),
    }
}

/// Every place that must be in view.
fn action(Scene { board, routes, .. }: &Scene<'_>) -> Vec<Spot> {
    let mut spots = occupied(board);
    for course in routes.iter().flat_map(|route| route.plot.courses()) {
        spots.extend(&course.path);
    }
    for (Trail { path, flashes, .. }, _) in trails(board) {
        spots.extend(path.last());
        spots.extend(flashes.iter().flat_map(|flash| [flash.from, flash.to]));
    }
    // The first map shows the whole way to go.
    if board.moment == 0 {
        spots.extend([Spot::cm(0.0, 0.0), Spot::cm(SIDE, SIDE)]);
    }
    spots
}
