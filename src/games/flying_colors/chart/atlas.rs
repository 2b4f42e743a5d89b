//! Which pictures a scene needs.

use super::super::ship::ShipId;
use super::frame::{self, Frame, LEGIBLE};
use super::page::{Page, close_up_name};
use super::scene::{Piece, Scene};
use super::vessel::Pose;
use crate::map::{Point, Rect};

/// The hex radius, in pixels, beyond which ships gain little from being larger.
const ROOMY: f32 = 36.0;
const LEGIBLE_WHEN_QUIET: f32 = 17.0;
const FEW_SHIPS: usize = 24;

/// A chart of the ships that are `wanted`, then close-ups if it is too small to read.
pub fn of_ships(
    scene: &Scene,
    wanted: impl Fn(ShipId) -> bool,
    caption: Option<String>,
) -> Vec<Page<'_>> {
    // An old wreck far astern should not hold the chart open.
    let ships: Vec<&Piece> =
        scene.pieces.iter().filter(|piece| piece.is_current && wanted(piece.id)).collect();
    let room = |piece: &&Piece| {
        let plot = scene.plots.iter().filter(|plot| plot.ship == piece.id).map(|plot| plot.pose);
        Rect::around(plot.chain([piece.pose]).flat_map(ends))
    };
    let rooms: Vec<Rect> = ships.iter().filter_map(room).collect();
    let whatever_is_left = || Rect::around(scene.pieces.iter().flat_map(|piece| ends(piece.pose)));
    // A fleet with no ship on the map yet is shown by where it will come on.
    let unseen = scene
        .entries
        .iter()
        .filter(|entry| scene.pieces.iter().all(|it| it.look.livery != entry.livery));
    let entries = unseen.map(|entry| Rect::centred(frame::centre(entry.through), 4.0, 6.0));
    let subject =
        rooms.iter().copied().chain(entries).reduce(Rect::union).or_else(whatever_is_left);
    let subject = subject.unwrap_or(frame::extent(scene.sheets));

    // Wakes are shown whole only where that costs the ships little.
    let wakes = Rect::around(ships.iter().flat_map(|piece| &piece.track).copied());
    let (tight, roomy) =
        (Frame::around(subject), Frame::around(wakes.unwrap_or(subject).union(subject)));
    let frame = if roomy.radius() >= tight.radius().min(ROOMY) { roomy } else { tight };

    // Discord shrinks a post's pictures when there are several, so a quiet scene does without
    // close-ups for longer.
    let least = if scene.shots.is_empty() && ships.len() <= FEW_SHIPS {
        LEGIBLE_WHEN_QUIET
    } else {
        LEGIBLE
    };
    let insets = if frame.radius() < least { frame::close_ups(rooms) } else { Vec::new() };
    let close_ups = insets.iter().enumerate().map(|(index, &inset)| Page {
        scene,
        frame: Frame::around(inset),
        caption: Some(
            caption.iter().cloned().chain([close_up_name(index)]).collect::<Vec<_>>().join(", "),
        ),
        insets: Vec::new(),
    });
    [Page { scene, frame, caption: caption.clone(), insets: insets.clone() }]
        .into_iter()
        .chain(close_ups)
        .collect()
}

/// One close view of a place, wide enough for any broadside arcs and never less than five hexes
/// each way.
pub fn around(scene: &Scene, centre: Point, caption: String) -> Page<'_> {
    let near = Rect::centred(centre, 16.0, 17.0);
    // A frame adds a margin of its own, into which the arcs may run.
    let arcs = Rect::around(scene.arcs.iter().map(|hex| hex.centre)).unwrap_or(near);
    let subject = Rect::centred(arcs.centre(), arcs.width() - 7.0, arcs.height() - 3.0).union(near);
    Page { scene, frame: Frame::around(subject), caption: Some(caption), insets: Vec::new() }
}

fn ends(pose: Pose) -> [Point; 2] {
    [pose.at(1.5, 0.0), pose.at(-1.5, 0.0)]
}
