//! The scope: space, ranges and arcs, what has just happened, what might, and the ships.

use super::craft::{self, Placement, arc};
use super::{
    BRIGHT, CONVOY, DIM, Frame, GRID, HEAT, PILOT, PIRATE, RULE, Route, SCOPE, SPACE, Scene, VOID,
    bold, plain,
};
use crate::games::black_flag::board::{
    Board, Craft, Fate, Flash, FlashKind, Freighter, Trail, Voyage,
};
use crate::games::black_flag::cards::Weapon;
use crate::games::black_flag::pirate::Posture;
use crate::games::black_flag::ship::Ship;
use crate::games::black_flag::space::{BASE, Pose, SIDE, Spot, reach};
use crate::map::{Align, Canvas, Colour, Pen, Point, Rect, Vector, point, zigzag};

pub const ESCORT_RING: Pen = CONVOY.opacity(0.55).pen(2.0).dashed(9.0, 8.0);

pub fn draw(canvas: &mut Canvas, scene: &Scene<'_>, frame: Frame) {
    space(canvas, frame);
    if let Some(word) = safety(scene, frame) {
        canvas.text("▲  S A F E T Y  ▲", word.centre(), Align::Centre, bold(22.0, CONVOY));
    }
    action(canvas, scene, frame);
}

/// All that moves: ranges and arcs beneath, then trails, routes and fire, and the ships on top.
pub fn action(canvas: &mut Canvas, scene: &Scene<'_>, frame: Frame) {
    let board = scene.board;
    for freighter in board.convoy() {
        canvas.disc(frame.at(freighter.at), frame.pixels(reach(1)), CONVOY.opacity(0.055));
    }
    arcs(canvas, scene, frame);
    for freighter in board.convoy() {
        craft::circle(canvas, frame.at(freighter.at), frame.pixels(reach(1)), ESCORT_RING);
    }
    for (trail, colour) in trails(board) {
        let (path, faded) = (frame.path(trail.path.iter().copied()), colour.toward(SPACE, 0.55));
        canvas.line(&path, faded.pen(3.5));
        if let Some(&start) = path.first() {
            canvas.disc(start, 5.0, faded);
        }
    }
    for (nth, it) in scene.routes.iter().enumerate().rev() {
        route(canvas, board, it, nth, frame);
    }
    for it in ghosts(scene) {
        craft::ghost(
            canvas,
            placement(it.plot.ship.pose, frame),
            &it.plot.ship.build.name,
            it.colour,
        );
    }
    losses(canvas, board, frame);
    for (trail, colour) in trails(board) {
        for &Flash { from, to, kind, .. } in &trail.flashes {
            beam(canvas, frame.at(from), frame.at(to), kind, colour);
        }
    }
    ships(canvas, board, frame);
}

/// The trails that are new enough to show, each in its ship's colour.
pub fn trails(board: &Board) -> impl Iterator<Item = (&Trail, Colour)> {
    let freighters = board.freighters.iter().map(|it| (&it.trail, CONVOY));
    let fighters = board
        .pirates
        .iter()
        .map(|it| (&it.trail, PIRATE))
        .chain(board.pilots.iter().map(|it| (&it.trail, PILOT)));
    freighters.chain(fighters).filter(|(trail, _)| board.is_fresh(trail))
}

pub fn space(canvas: &mut Canvas, frame: Frame) {
    let area = frame.area();
    canvas.block(area, SPACE);
    // The stars are fixed to the area, so that the eye can tell when the scope has moved.
    for nth in 0..260_u32 {
        let scatter = |salt: u32| {
            let mixed = (nth * 3 + salt + 1).wrapping_mul(0x9e37_79b9);
            f64::from((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 16) / 65536.0
        };
        let at = frame.at(Spot::cm(scatter(0) * SIDE, scatter(1) * SIDE));
        let (radius, colour) = if scatter(2) > 0.88 { (1.7, DIM) } else { (1.2, RULE) };
        canvas.disc(at, radius, colour);
    }
    for line in 1..9 {
        let Point { x, y, .. } = frame.at(Spot::cm(10.0 * f64::from(line), 10.0 * f64::from(line)));
        canvas.block(Rect { left: x - 0.5, right: x + 0.5, ..area }, GRID);
        canvas.block(Rect { top: y - 0.5, bottom: y + 0.5, ..area }, GRID);
    }
    canvas.border(area, 2.0, RULE);
    let gate = Rect { top: area.top - frame.pixels(5.0), bottom: area.top, ..area };
    canvas.block(gate, VOID.toward(CONVOY, 0.12));
    canvas.block(Rect { top: area.top - 4.0, ..gate }, CONVOY);
}

/// Where the word over the north edge goes: as near its middle as the ships leave room.
pub fn safety(scene: &Scene<'_>, frame: Frame) -> Option<Rect> {
    let board = scene.board;
    let ships = (board.pilots.iter().map(|it| it.at()))
        .chain(
            board.pirates.iter().filter(|it| it.posture != Posture::Inbound).map(|it| it.pose.at),
        )
        .chain(board.freighters.iter().map(|it| shown_at(it.at)))
        .chain(scene.routes.iter().map(|it| it.plot.ship.pose.at));
    let ships = frame.path(ships);
    let place = |aside: f32| {
        Rect::centred(point(SCOPE.centre().x + aside, frame.area().top - 28.0), 250.0, 30.0)
    };
    [0.0, -190.0, 190.0, -380.0, 380.0].map(place).into_iter().find(|&word| {
        SCOPE.encloses(word) && ships.iter().all(|&at| !word.grown(1.5 * frame.base()).contains(at))
    })
}

/// From the nearest to the furthest place where a target's centre may be.
fn wedge(pose: Pose, weapon: Weapon, frame: Frame) -> Vec<Point> {
    let (centre, half) = (frame.at(pose.at), f32::from(weapon.arc) / 2.0);
    let (from, to) = (pose.heading.degrees() as f32 - half, pose.heading.degrees() as f32 + half);
    let near =
        if weapon.range.0 > 1 { frame.pixels(reach(weapon.range.0 - 1)) } else { frame.base() };
    [arc(centre, frame.pixels(reach(weapon.range.1)), from, to), arc(centre, near, to, from)]
        .concat()
}

fn field_of_fire(canvas: &mut Canvas, pose: Pose, weapon: Weapon, edge: Pen, frame: Frame) {
    let wedge = wedge(pose, weapon, frame);
    canvas.polygon(&wedge, edge.colour.opacity(0.06));
    match weapon.arc {
        360.. => canvas.ring(frame.at(pose.at), frame.pixels(reach(weapon.range.1)), edge),
        _ => canvas.outline(&wedge, edge),
    }
}

/// Where each ship in play is.
pub fn occupied(board: &Board) -> Vec<Spot> {
    let fighters = board.flying().map(|it| it.at()).chain(board.present().map(|it| it.pose.at));
    fighters.chain(board.convoy().map(|it| it.at)).collect()
}

/// Every weapon that works, each named at the edge of its arc.
fn named_arcs(canvas: &mut Canvas, board: &Board, ship: &Ship, colour: Colour, frame: Frame) {
    let mut taken = frame.path(occupied(board));
    for part in ship.parts.iter().filter(|part| !part.disabled) {
        let Some(weapon) = part.card.weapon else { continue };
        field_of_fire(canvas, ship.pose, weapon, colour.opacity(0.5).pen(1.5), frame);
        let by_the_edge = |share: f32| {
            let bearing = ship.pose.heading.degrees() as f32 + f32::from(weapon.arc) * share;
            frame.at(ship.pose.at)
                + Point::bearing(bearing) * (frame.pixels(reach(weapon.range.1)) - 40.0)
        };
        let is_clear = |at: &Point| {
            SCOPE.grown(-40.0).contains(*at)
                && taken.iter().all(|other| other.distance(*at) > frame.base() + 40.0)
        };
        if let Some(at) =
            [0.3, -0.3, 0.15, -0.15, 0.0, 0.42, -0.42].map(by_the_edge).into_iter().find(is_clear)
        {
            canvas.text(&part.card.name, at, Align::Centre, plain(22.0, colour).haloed(SPACE));
            taken.push(at);
        }
    }
}

/// Each ship's main gun, or every weapon of the ship that is drafted or looked at.
fn arcs(canvas: &mut Canvas, scene: &Scene<'_>, frame: Frame) {
    let board = scene.board;
    for pirate in board.present().filter(|pirate| !pirate.is_broken()) {
        let strength = if scene.focus == Some(Craft::Pirate(pirate.id)) { 0.5 } else { 0.16 };
        let edge = PIRATE.opacity(strength).pen(1.5);
        field_of_fire(canvas, pirate.pose, pirate.kind.class.gun, edge, frame);
    }
    for pilot in board.flying() {
        let ship = &pilot.ship;
        let mut guns =
            ship.parts.iter().filter(|part| !part.disabled).filter_map(|part| part.card.weapon);
        match scene.routes.iter().find(|route| route.mark.is_empty() && route.pilot.id == pilot.id)
        {
            Some(draft) => named_arcs(canvas, board, &draft.plot.ship, draft.colour, frame),
            None if scene.focus == Some(Craft::Pilot(pilot.id)) => {
                named_arcs(canvas, board, ship, PILOT, frame)
            }
            None => {
                if let Some(gun) = guns.find(|weapon| !weapon.missiles) {
                    field_of_fire(canvas, ship.pose, gun, PILOT.opacity(0.16).pen(1.5), frame);
                }
            }
        }
    }
}

/// Ships that have just been destroyed or taken.
fn losses(canvas: &mut Canvas, board: &Board, frame: Frame) {
    let pirates = board.pirates.iter().filter(|it| board.is_fresh(&it.trail));
    for pirate in pirates.filter(|it| it.posture == Posture::Destroyed) {
        craft::wreck(canvas, frame.at(pirate.pose.at), frame.base(), HEAT);
    }
    let pilots = board.pilots.iter().filter(|it| board.is_fresh(&it.trail));
    for pilot in pilots.filter(|it| it.fate == Fate::Destroyed) {
        craft::wreck(canvas, frame.at(pilot.at()), frame.base(), PILOT);
    }
    let freighters = board.freighters.iter().filter(|it| board.is_fresh(&it.trail));
    for freighter in freighters.filter(|it| it.voyage == Voyage::Captured) {
        let (at, arm) = (frame.at(freighter.at), frame.base() * 0.7);
        craft::freighter(canvas, Placement::upright(at, frame.base()), RULE);
        for arm in [point(arm, -arm), point(arm, arm)] {
            canvas.line(&[at - arm, at + arm], PIRATE.pen(5.0));
        }
    }
}

pub fn beam(canvas: &mut Canvas, from: Point, to: Point, kind: FlashKind, colour: Colour) {
    match kind {
        FlashKind::Gun { damage: 0 } => canvas.line(&[from, to], colour.opacity(0.6).pen(2.0)),
        FlashKind::Gun { .. } => {
            canvas.line(&[from, to], colour.opacity(0.45).pen(9.0));
            canvas.line(&[from, to], BRIGHT.pen(2.5));
            craft::wreck(canvas, to, 13.0, colour);
        }
        FlashKind::Missiles => canvas.arrow(&[from, to], HEAT.pen(3.0).dashed(3.0, 9.0), 16.0),
        FlashKind::Steal => {
            let links = (from.distance(to) / 10.0).max(2.0) as u16;
            canvas.line(&zigzag(from, to, links, 6.0), colour.pen(3.0));
        }
    }
}

pub fn route_path(route: &Route<'_>, frame: Frame) -> Vec<Point> {
    let legs = route.plot.courses().flat_map(|course| course.path.iter().copied());
    frame.path([route.pilot.at()].into_iter().chain(legs))
}

fn route(canvas: &mut Canvas, board: &Board, route: &Route<'_>, nth: usize, frame: Frame) {
    // Moves that share a leg lie side by side along it.
    let aside = [0.0, 5.0, -5.0][nth % 3];
    let ahead = Point::bearing(route.pilot.ship.pose.heading.degrees() as f32);
    let path: Vec<Point> =
        route_path(route, frame).into_iter().map(|at| at + ahead.right() * aside).collect();
    canvas.line(&path, route.colour.pen(3.0).dashed(11.0, 8.0));
    for aim in route.plot.aims() {
        let Some(target) = board.pirate(aim.target).map(|pirate| frame.at(pirate.pose.at)) else {
            continue;
        };
        canvas.line(&[frame.at(aim.from.at), target], route.colour.pen(2.5).dashed(1.0, 7.0));
        craft::crosshair(canvas, target, frame.base() + 5.0 * (nth % 3) as f32, route.colour);
    }
    canvas.disc(path.last().copied().unwrap_or_default(), 5.0, route.colour);
}

/// The routes that end in an outline of the ship. One that would lie on a ship, or on another
/// outline, has only its letter.
fn ghosts<'s, 'a>(Scene { board, routes, .. }: &'s Scene<'a>) -> Vec<&'s Route<'a>> {
    let mut taken = occupied(board);
    let has_room = |route: &&Route<'_>| {
        let at = route.plot.ship.pose.at;
        let is_clear = taken.iter().all(|other| other.distance(at) >= 0.8 * BASE);
        taken.extend(is_clear.then_some(at));
        is_clear
    };
    routes.iter().filter(has_room).collect()
}

fn placement(pose: Pose, frame: Frame) -> Placement {
    Placement { at: frame.at(pose.at), heading: pose.heading, radius: frame.base() }
}

fn ships(canvas: &mut Canvas, board: &Board, frame: Frame) {
    let just_left = |it: &&Freighter| it.voyage == Voyage::Escaped && board.is_fresh(&it.trail);
    for freighter in board.convoy().chain(board.freighters.iter().filter(just_left)) {
        let at = frame.at(shown_at(freighter.at));
        craft::freighter(canvas, Placement::upright(at, frame.base()), CONVOY);
    }
    for pirate in board.present() {
        let placement = placement(pirate.pose, frame);
        craft::pirate(canvas, placement, &pirate.kind.class.name, pirate.is_broken());
        if !pirate.salvos.is_empty() {
            craft::circle(
                canvas,
                placement.at,
                placement.radius + 4.0,
                HEAT.pen(3.0).dashed(3.0, 9.0),
            );
        }
    }
    for pilot in board.flying() {
        craft::pilot(canvas, placement(pilot.ship.pose, frame), &pilot.ship.build.name);
    }
}

/// A freighter that has escaped is shown just over the line.
pub fn shown_at(at: Spot) -> Spot {
    Spot::cm(at.x(), at.y().min(SIDE + 2.5))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::black_flag::chart::lettered;
    use crate::games::black_flag::tests::sketch::Mission;

    #[test]
    fn a_ghost_lies_on_no_ship_and_on_no_other_ghost() {
        let mission = Mission::of("pair").with("add Marauder; p1 at 45/60");
        let routes = lettered(&mission.board, None);
        let end = |route: &Route<'_>| route.plot.ship.pose.at;
        // The pirate lies just where the first move ends.
        let (mut board, pirate) = (mission.board.clone(), end(&routes[0]));
        board.pirates[0].pose.at = pirate;
        let scene = Scene { routes, ..Scene::of(&board) };

        let ghosts: Vec<Spot> = ghosts(&scene).into_iter().map(end).collect();
        assert!(ghosts.len() > 1);
        for (nth, ghost) in ghosts.iter().enumerate() {
            assert!(ghosts[..nth].iter().chain([&pirate]).all(|it| it.distance(*ghost) >= 4.0));
        }
    }
}
