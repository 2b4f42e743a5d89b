//! A turn as an animation: the ships move in their order of sailing, and fire from where they fired.

use super::super::board::{self, Board, Leg};
use super::super::hex::Berth;
use super::super::ship::{FleetId, ShipId};
use super::atlas::Atlas;
use super::frame::{Frame, PAGE_WIDTH};
use super::livery::SEA;
use super::page::Page;
use super::scene::{Piece, Scene, Shot};
use super::sea::{self, RULER_DEPTH};
use super::survey::{self, pose};
use super::tag::Tag;
use super::vessel::Pose;
use super::{action, coast, heading};
use crate::engine::Filmed;
use crate::map::{Canvas, Capsule, Film, Label, Placed, Rect, Vector};
use crate::text::join;

/// Frames of movement are shared out among the moves, so that a great battle is not slow to draw.
const MOVING_FRAMES: usize = 110;

/// The least hex radius at which a broadside can be followed.
const SMALLEST: f32 = 16.0;

/// One thing that is shown happening.
enum Beat {
    /// Ships that move with no shot and no enemy's move between them.
    Sail(Vec<(ShipId, Vec<Berth>)>),
    Fire(board::Shot),
}

/// What happened from one board to the next, in order.
fn beats(before: &Board, after: &Board) -> Vec<Beat> {
    let legs: Vec<&Leg> = after.legs.iter().filter(|leg| !before.legs.contains(leg)).collect();
    let wake = |leg: &Leg, from: usize, to: usize| after[leg.ship].wake.get(from..=to);
    // The turns that ran on before the last are shown as one.
    let run_up =
        legs.iter().filter_map(|leg| Some((leg.ship, wake(leg, 0, leg.wake[0])?.to_vec())));
    let run_up: Vec<_> = run_up.filter(|(_, path)| path.len() > 1).collect();
    let mut beats = Vec::from_iter((!run_up.is_empty()).then_some(Beat::Sail(run_up)));
    let (settled, mut fired) = (beats.len(), 0);

    for leg in &legs {
        let sail = |beats: &mut Vec<Beat>, path: &[Berth]| {
            let is_friend = |(ship, _): &(ShipId, _)| after[*ship].fleet == after[leg.ship].fleet;
            match beats.get_mut(settled..).and_then(<[Beat]>::last_mut) {
                _ if path.len() < 2 => {}
                Some(Beat::Sail(ships)) if ships.iter().all(is_friend) => {
                    ships.push((leg.ship, path.to_vec()));
                }
                _ => beats.push(Beat::Sail(vec![(leg.ship, path.to_vec())])),
            }
        };
        let mut path = wake(leg, leg.wake[0], leg.wake[1]).unwrap_or_default();
        for &shot in after.shots.get(fired..leg.shots).unwrap_or_default() {
            let hers = shot.berths.map(|berths| berths[usize::from(shot.firer != leg.ship)]);
            if let Some(reached) = path.iter().position(|&berth| Some(berth) == hers) {
                sail(&mut beats, &path[..=reached]);
                path = &path[reached..];
            }
            beats.push(Beat::Fire(shot));
        }
        sail(&mut beats, path);
        fired = fired.max(leg.shots);
    }
    let late = after.shots.iter().skip(fired).filter(|_| !legs.is_empty());
    beats.extend(late.copied().map(Beat::Fire));
    beats
}

/// Where a ship lies when she has come this share of the way.
fn along(path: &[Berth], share: f32) -> Option<Pose> {
    let place = share * path.len().checked_sub(1)? as f32;
    let (from, to) = (pose(*path.get(place as usize)?), pose(*path.get(place.ceil() as usize)?));
    let ahead = from.ahead.toward(to.ahead, place.fract()).unit() * from.step();
    Some(Pose { centre: from.centre.toward(to.centre, place.fract()), ahead })
}

/// Every ship from where she began to where she ended, or the fight if they would be too small.
fn framing(first: &Scene, last: &Scene) -> Frame {
    let atlas = Atlas::of(last, |_| true);
    let starts = first.pieces.iter().filter(|piece| piece.is_current);
    let ends = last.pieces.iter().filter(|piece| piece.is_current);
    let tracks = ends.clone().flat_map(|piece| piece.track.iter().copied());
    let all = Rect::around(starts.chain(ends).map(|piece| piece.pose.centre).chain(tracks));
    let all = all.map_or(atlas.whole, |all| Frame::around(all.grown(1.5)));
    atlas.fight.filter(|_| !last.shots.is_empty() && all.radius() < SMALLEST).unwrap_or(all)
}

pub fn film(boards: &[&Board]) -> Filmed {
    // A campaign's next battle is another board altogether.
    let is_the_same = |[a, b]: &&[&Board; 2]| {
        a.terms.title == b.terms.title && a.turn <= b.turn && a.ships.len() == b.ships.len()
    };
    let steps = boards.array_windows().filter(is_the_same);
    let mut steps: Vec<_> = steps.map(|&[from, to]| (from, to, beats(from, to))).collect();
    steps.retain(|(.., beats)| !beats.is_empty());
    let (Some(&(first, ..)), Some(&(_, last, _))) = (steps.first(), steps.last()) else {
        return Ok(None);
    };
    let mut last = last.clone();
    last.shots = steps.iter().flat_map(|(_, after, _)| after.shots.clone()).collect();
    last.shots.retain(|shot| usize::from(shot.firer.0.max(shot.target.0)) < last.ships.len());
    let (opening, closing) = (survey::at_rest(first), survey::scene(&last, None, &[]));
    let frame = framing(&opening, &closing);

    let sheet = Rect::new(0.0, 0.0, PAGE_WIDTH, frame.sea.bottom + RULER_DEPTH + 30.0);
    let film = Film::new(sheet, frame.sea, SEA, |canvas| {
        sea::water(canvas, frame, &opening);
        coast::current(canvas, frame, &opening, |_| true);
        sea::margins(canvas, frame, opening.sheets, sheet.height());
        heading::draw(canvas, &opening, None);
    })?;
    let moves = steps.iter().flat_map(|(.., beats)| beats).filter(|it| matches!(it, Beat::Sail(_)));
    let frames_a_move = (MOVING_FRAMES / moves.count().max(1)).clamp(2, 14);
    let mut reel = Reel { film, frame, scene: opening.clone(), frames_a_move };
    reel.film.frame(&opening.when, Film::HELD, |canvas| named(canvas, &opening, frame));
    for (before, after, beats) in &steps {
        reel.play(before, after, beats);
    }
    let fleets = closing.fleets.iter().map(|it| format!("{}: {}", it.name, it.strength()));
    reel.film.finish(&join(fleets, " · "), |canvas| named(canvas, &closing, frame)).map(Some)
}

/// The ships, with each name that has room beside its ship.
fn named(canvas: &mut Canvas, scene: &Scene, frame: Frame) {
    let page = Page { closer: vec![frame.world()], ..Page::new(scene, frame, None) };
    page.draw_battle(canvas);
    page.draw_tags(canvas, &page.names(&page.obstacles()).tags);
}

/// A film, and the scene as far as it has got.
struct Reel {
    film: Film,
    frame: Frame,
    scene: Scene,
    frames_a_move: usize,
}

impl Reel {
    fn play(&mut self, before: &Board, after: &Board, beats: &[Beat]) {
        let (mut hurt, coming) = (before.clone(), survey::at_rest(after));
        let tracks: Vec<_> = self.scene.pieces.iter().map(|it| (it.id, it.track.clone())).collect();
        self.scene = survey::at_rest(before);
        for (ship, track) in tracks {
            self.piece(ship).into_iter().for_each(|piece| piece.track.clone_from(&track));
        }
        for beat in beats {
            match beat {
                Beat::Sail(ships) => {
                    let is_entering = |piece: &&Piece| {
                        ships.iter().any(|(ship, _)| *ship == piece.id)
                            && self.scene.pieces.iter().all(|it| it.id != piece.id)
                    };
                    let entering: Vec<_> = coming.pieces.iter().filter(is_entering).collect();
                    self.scene.pieces.extend(entering.into_iter().cloned());
                    self.sail(after, ships);
                }
                Beat::Fire(shot) => self.fire(&mut hurt, shot),
            }
        }
    }

    fn piece(&mut self, ship: ShipId) -> Option<&mut Piece> {
        self.scene.pieces.iter_mut().find(|piece| piece.id == ship)
    }

    fn sail(&mut self, board: &Board, ships: &[(ShipId, Vec<Berth>)]) {
        let is_seen = |(_, path): &&(ShipId, Vec<Berth>)| {
            path.iter().any(|&berth| self.frame.shows(pose(berth)))
        };
        let seen: Vec<_> = ships.iter().filter(is_seen).collect();
        let has = |fleet: &FleetId| seen.iter().any(|(ship, _)| board[*ship].fleet == *fleet);
        let fleets: Vec<FleetId> = FleetId::BOTH.into_iter().filter(has).collect();
        let caption = match (&seen[..], &fleets[..]) {
            ([(ship, _)], _) => format!("{} moves", board[*ship].name),
            (_, [fleet]) => format!("{} {} ships move", seen.len(), board.fleet(*fleet).nation),
            _ => "The fleets sail on".to_owned(),
        };
        let longest = seen.iter().map(|(_, path)| path.len() - 1).max().unwrap_or(0);
        let frames = (2 * longest).clamp(1, self.frames_a_move);
        for nth in 1..=frames {
            for (ship, path) in ships {
                let now = along(path, nth as f32 / frames as f32);
                if let Some((piece, now)) = self.piece(*ship).zip(now) {
                    if piece.track.is_empty() {
                        piece.track.extend(path.first().map(|&berth| pose(berth).centre));
                    }
                    piece.pose = now;
                    piece.track.push(now.centre);
                    piece.track.dedup();
                }
            }
            if longest > 0 {
                let page = Page::new(&self.scene, self.frame, None);
                self.film.frame(&caption, Film::MOVING, |canvas| page.draw_battle(canvas));
            }
        }
    }

    /// `hurt` is the board with the hits so far.
    fn fire(&mut self, hurt: &mut Board, shot: &board::Shot) {
        let target = &mut hurt[shot.target];
        target.hull_hits = target.hull_hits.saturating_add(shot.hits.hull);
        target.rigging_hits = target.rigging_hits.saturating_add(shot.hits.rigging);
        let (hull, rigging) = survey::shares_left(hurt, &hurt[shot.target]);
        let is_damaged = hurt[shot.target].is_damaged();
        if let Some(piece) = self.piece(shot.target) {
            (piece.hull_left, piece.rigging_left, piece.look.damaged) = (hull, rigging, is_damaged);
        }
        let find = |ship| self.scene.pieces.iter().find(|piece| piece.id == ship).cloned();
        let (Some(firer), Some(target)) = (find(shot.firer), find(shot.target)) else { return };
        if !self.frame.shows(firer.pose) && !self.frame.shows(target.pose) {
            return;
        }
        let (colour, outcome) = (firer.look.livery.colour, survey::outcome(shot));
        self.scene.shots = vec![Shot { from: firer.pose, to: target.pose, colour, outcome }];
        let page = Page::new(&self.scene, self.frame, None);
        let tags = spotlit(&page, [&firer, &target]);
        let pause = if shot.hits.any() { Film::HELD } else { Film::HELD / 2 };
        self.film.frame(&told(shot, &firer, &target), pause, |canvas| {
            let [from, to] = [&firer, &target].map(|it| page.frame.pose(it.pose).extent());
            action::blaze(canvas, from, to, outcome);
            page.draw_battle(canvas);
            page.draw_tags(canvas, &tags);
        });
        self.scene.shots.clear();
    }
}

/// The labels of the two ships of a shot, which may lie over others for the moment.
fn spotlit<'a>(page: &Page, pieces: [&'a Piece; 2]) -> Vec<(Tag<'a>, Placed)> {
    let tags = pieces.map(|piece| Tag::new(piece, 36.0));
    let extents = pieces.map(|piece| page.frame.pose(piece.pose).extent());
    let extents = extents.map(|it| Capsule { radius: it.radius * 1.6, ..it });
    let away = (extents[0].centre() - extents[1].centre()).unit();
    let label = |nth: usize| Label {
        piece: extents[nth],
        width: tags[nth].width(),
        height: tags[nth].height(),
        side: if nth == 0 { away } else { -away },
    };
    let mut crowd = page.obstacles();
    crowd.lines = std::mem::replace(&mut crowd.pieces, extents.into());
    let places = crowd.place(&[label(0), label(1)]);
    tags.into_iter().zip(places).filter_map(|(tag, place)| Some((tag, place?))).collect()
}

/// "Héros rakes Exeter: 3 hull, 2 rigging".
fn told(shot: &board::Shot, firer: &Piece, target: &Piece) -> String {
    let hits = shot.hits;
    let marines = if hits.marines == 1 { "marine" } else { "marines" };
    let kinds = [(hits.hull, "hull"), (hits.rigging, "rigging"), (hits.marines, marines)];
    let kinds = kinds.iter().filter(|(n, _)| *n > 0).map(|(n, kind)| format!("{n} {kind}"));
    let (firer, target, damage) = (&firer.name, &target.name, join(kinds, ", "));
    match (hits.any(), shot.raked) {
        (false, _) => format!("{firer} misses {target}"),
        (true, false) => format!("{firer} hits {target}: {damage}"),
        (true, true) => format!("{firer} rakes {target}: {damage}"),
    }
}
