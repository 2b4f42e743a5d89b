//! A round as an animation: pilot and pirate by turns, and then the convoy.

use super::panels::{self, BELOW_SCOPE};
use super::{Frame, SCOPE, Scene, VOID, WIDTH, scope, tags};
use crate::engine::Filmed;
use crate::games::black_flag::board::{Board, Craft, Flash, FlashKind, Trail};
use crate::games::black_flag::pirate::{Pirate, Posture};
use crate::games::black_flag::placing;
use crate::games::black_flag::space::{Pose, Spot};
use crate::map::{Canvas, Film, Rect};

/// How far a ship moves from one frame to the next, in centimetres.
const STRIDE: f64 = 3.0;

/// The fighters that acted from one board to the next, in the order in which they did.
fn sequence(before: &Board, after: &Board) -> Vec<Craft> {
    let is_new = |trail: &Trail, old: Option<&Trail>| trail.path.len() > 1 && old != Some(trail);
    let mut pilots: Vec<_> = after.pilots.iter().collect();
    pilots.retain(|it| is_new(&it.trail, before.pilot(it.id).map(|old| &old.trail)));
    // The pilot who sent the order flies before those on autopilot.
    pilots.sort_by_key(|it| before.pilot(it.id).is_some_and(|old| old.cruising));
    let mut pirates: Vec<_> = after.pirates.iter().collect();
    pirates.retain(|it| is_new(&it.trail, before.pirate(it.id).map(|old| &old.trail)));

    let pilots = pilots.iter().map(|it| (it.trail.round, Craft::Pilot(it.id)));
    let pirates = pirates.iter().map(|it| (it.trail.round, Craft::Pirate(it.id)));
    let mut turns = Vec::new();
    for side in [pilots.collect::<Vec<_>>(), pirates.collect()] {
        for (nth, &(round, craft)) in side.iter().enumerate() {
            turns.push((round, side[..nth].iter().filter(|it| it.0 == round).count(), craft));
        }
    }
    turns.sort_by_key(|&(round, place, _)| (round, place));
    turns.into_iter().map(|(.., craft)| craft).collect()
}

pub fn film(boards: &[&Board]) -> Filmed {
    let mut steps: Vec<_> = boards.array_windows().collect();
    steps.retain(|[before, after]| before.moment < after.moment);
    let (Some(&&[first, second]), Some(&&[_, last])) = (steps.first(), steps.last()) else {
        return Ok(None);
    };
    let frame = Frame::around_all(&Vec::from_iter(boards.iter().copied().map(Scene::of)));
    let film = Film::new(Rect::new(0.0, 0.0, WIDTH, BELOW_SCOPE), SCOPE, VOID, |canvas| {
        scope::space(canvas, frame);
        panels::surround(canvas, first, frame);
    })?;
    let mut reel = Reel { film, frame, board: opening(first, second) };
    reel.show(&format!("Round {}", first.round), Film::HELD);
    for &[before, after] in steps {
        reel.board = opening(before, after);
        sequence(before, after).into_iter().for_each(|craft| reel.fly(craft, after));
        reel.move_convoy(after);
    }
    let (safe, lost, needed) = (last.escaped(), last.captured(), last.needed());
    let caption = format!("{safe} safe and {lost} captured; {needed} must escape");
    reel.film.finish(&caption, |canvas| position(canvas, last, frame)).map(Some)
}

/// The board as a step begins: with no trails, and the freighters where that step placed them.
fn opening(before: &Board, after: &Board) -> Board {
    let mut board = before.clone();
    if placing::is_open(before) {
        placing::lay(&mut board, &placing::places(after));
    }
    board.pilots.iter_mut().for_each(|it| it.trail = Trail::default());
    board.pirates.iter_mut().for_each(|it| it.trail = Trail::default());
    board.freighters.iter_mut().for_each(|it| it.trail = Trail::default());
    board
}

fn position(canvas: &mut Canvas, board: &Board, frame: Frame) {
    scope::action(canvas, &Scene::of(board), frame);
    tags::draw(canvas, &Scene::of(board), frame);
}

fn toward(from: Spot, to: Spot, share: f64) -> Spot {
    Spot::cm(from.x() + (to.x() - from.x()) * share, from.y() + (to.y() - from.y()) * share)
}

/// A film, and the board as far as it has got.
struct Reel {
    film: Film,
    frame: Frame,
    board: Board,
}

impl Reel {
    fn show(&mut self, caption: &str, pause: u16) {
        let Self { film, frame, board } = self;
        film.frame(caption, pause, |canvas| position(canvas, board, *frame));
    }

    /// Labels would leap about while a ship moves, so they are left off.
    fn show_moving(&mut self, caption: &str) {
        let Self { film, frame, board } = self;
        film.frame(caption, Film::MOVING, |canvas| {
            scope::action(canvas, &Scene::of(board), *frame)
        });
    }

    fn fighter(&mut self, craft: Craft) -> Option<(&mut Pose, &mut Trail)> {
        let Board { pilots, pirates, .. } = &mut self.board;
        let pilots =
            pilots.iter_mut().map(|it| (Craft::Pilot(it.id), &mut it.ship.pose, &mut it.trail));
        let pirates =
            pirates.iter_mut().map(|it| (Craft::Pirate(it.id), &mut it.pose, &mut it.trail));
        pilots.chain(pirates).find(|it| it.0 == craft).map(|(_, pose, trail)| (pose, trail))
    }

    fn fly(&mut self, craft: Craft, after: &Board) {
        let found = match craft {
            Craft::Pilot(id) => after.pilot(id).map(|it| (it.ship.pose, &it.trail)),
            Craft::Pirate(id) => after.pirate(id).map(|it| {
                if self.board.pirate(id).is_none_or(|old| !old.is_present()) {
                    self.board.pirates.retain(|old| old.id != id);
                    let (posture, trail) = (Posture::Fighting, Trail::default());
                    self.board.pirates.push(Pirate { posture, trail, ..it.clone() });
                }
                (it.pose, &it.trail)
            }),
            Craft::Freighter(_) => None,
        };
        let Some((end, Trail { path, flashes, .. })) = found else { return };
        let (caption, round) = (format!("{craft} flies"), self.board.round);
        let mut flashes = flashes.iter().peekable();
        for (nth, &[from, to]) in path.array_windows().enumerate() {
            let frames = (from.distance(to) / STRIDE).ceil() as u8;
            for frame in 1..=frames {
                let Some((pose, trail)) = self.fighter(craft) else { return };
                let heading = Pose { at: from, ..*pose }.facing(to, 4).heading;
                *pose =
                    Pose { at: toward(from, to, f64::from(frame) / f64::from(frames)), heading };
                *trail = Trail {
                    round,
                    path: [&path[..=nth], &[pose.at]].concat(),
                    flashes: Vec::new(),
                };
                self.show_moving(&caption);
            }
            if let Some((pose, _)) = self.fighter(craft).filter(|_| nth + 2 == path.len()) {
                *pose = end;
            }
            while let Some(flash) = flashes.next_if(|it| it.from == to || nth + 2 == path.len()) {
                self.flash(craft, flash, round);
            }
        }
    }

    fn flash(&mut self, craft: Craft, flash: &Flash, round: u32) {
        let damage = if let FlashKind::Gun { damage } = flash.kind { damage } else { 0 };
        let is_missiles = flash.from == flash.to;
        let board = &mut self.board;
        let target = match craft {
            _ if flash.kind == FlashKind::Steal => {
                board.nearest_freighter(flash.to).map(|it| Craft::Freighter(it.id))
            }
            Craft::Pirate(_) if !is_missiles => {
                let flying = board.pilots.iter_mut().filter(|it| it.is_flying());
                flying.min_by_key(|it| it.at().remoteness(flash.to)).map(|it| {
                    it.ship.hull = it.ship.hull.saturating_sub(damage);
                    Craft::Pilot(it.id)
                })
            }
            _ => {
                let present = board.pirates.iter_mut().filter(|it| it.is_present());
                present.min_by_key(|it| it.pose.at.remoteness(flash.to)).map(|it| {
                    it.hull = it.hull.saturating_sub(damage);
                    Craft::Pirate(it.id)
                })
            }
        };
        let Some(target) = target else { return };
        let caption = match (flash.kind, damage) {
            (FlashKind::Steal, _) => format!("{craft} tries to steal {target}"),
            (FlashKind::Missiles, _) => format!("{craft} launches missiles at {target}"),
            (_, 0) if is_missiles => format!("The missiles miss {target}"),
            _ if is_missiles => format!("Missiles hit {target} for {damage}"),
            (_, 0) => format!("{craft} misses {target}"),
            _ => format!("{craft} hits {target} for {damage}"),
        };
        if let Some((_, trail)) = self.fighter(craft) {
            (trail.round, trail.flashes) = (round, vec![*flash]);
        }
        self.show(&caption, Film::HELD);
        self.fighter(craft).into_iter().for_each(|(_, trail)| trail.flashes.clear());
    }

    fn move_convoy(&mut self, after: &Board) {
        const FRAMES: u8 = 6;
        let start = self.board.freighters.clone();
        if start.iter().zip(&after.freighters).all(|(was, is)| was.at == is.at) {
            return;
        }
        for frame in 1..=FRAMES {
            let legs = start.iter().zip(&after.freighters);
            for (freighter, (was, is)) in self.board.freighters.iter_mut().zip(legs) {
                freighter.at = toward(was.at, is.at, f64::from(frame) / f64::from(FRAMES));
            }
            self.show_moving("The convoy moves");
        }
    }
}
