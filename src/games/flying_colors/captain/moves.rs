//! The moves that are open to a ship, how safe each is, and which is best for a goal.

use super::passage::{Cost, HEX};
use super::{Captain, Goal, LIKELY_TACK};
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::helm::{Helm, Move, Step, wears};
use crate::games::flying_colors::hex::{Berth, Hex, Hexes};
use crate::games::flying_colors::pilot::{may_ground, stop_at_land};
use crate::games::flying_colors::rules::sailing::Mp;
use crate::games::flying_colors::ship::Ship;

/// The ships that her move could bring her to.
struct Traffic {
    taken: Vec<Hex>,
    enemies: Vec<Berth>,
}

impl Traffic {
    /// Whether `path` takes her within so many hexes of an enemy.
    fn is_passed(&self, hexes: Hexes, path: &[Berth]) -> bool {
        self.enemies.iter().any(|enemy| path[1..].iter().any(|&it| enemy.is_within(hexes, it)))
    }
}

impl<'a> Captain<'a> {
    pub(super) fn is_too_bold(&self, end: Berth) -> bool {
        self.shy && self.board.enemy_distance(self.book.fleet, end) <= 1
    }

    /// The rules of safe sailing outrank any goal: 0 is safe.
    pub(super) fn danger(&self, end: Berth) -> u8 {
        self.danger_at(end, self.board.in_the_way(self.ship.id, end).is_some())
    }

    fn danger_at(&self, end: Berth, is_taken: bool) -> u8 {
        if !self.board.terms.sheets.contains(end.bow) {
            let conduct = self.book[self.ship.id].conduct;
            if conduct == (Conduct::Withdraw { off_the_map: true }) { 0 } else { 3 }
        } else if is_taken {
            2
        } else {
            self.is_too_bold(end).into()
        }
    }

    fn traffic(&self, helm: Helm) -> Traffic {
        let within = |it: &Ship, hexes: Mp| it.berth.is_within(hexes.into(), helm.berth);
        let is_enemy = |it: &Ship| it.fleet != self.book.fleet && !it.is_battery();
        let mut traffic = Traffic { taken: Vec::with_capacity(32), enemies: Vec::new() };
        for other in self.board.on_map().filter(|it| it.id != self.ship.id) {
            if within(other, helm.mp.saturating_add(1)) {
                traffic.taken.extend(other.berth.hexes());
                if is_enemy(other) && other.is_fighting() && within(other, helm.mp) {
                    traffic.enemies.push(other.berth);
                }
            }
        }
        traffic
    }

    /// Visits each move's steps, its berths from where she lies, and its danger.
    fn each_move(
        &self,
        helm: Helm,
        traffic: &Traffic,
        mut visit: impl FnMut(&[Step], &[Berth], u8),
    ) {
        let Self { board, ship, .. } = *self;
        let mut path = Vec::with_capacity(usize::from(helm.mp) + 2);
        for (steps, berths) in helm.tracks().iter() {
            path.clear();
            path.push(helm.berth);
            path.extend(berths);
            stop_at_land(board, &mut path);
            let end = path[path.len() - 1];
            let is_taken = traffic.taken.contains(&end.bow) || traffic.taken.contains(&end.stern());
            let shoal = !board.terms.terrain.shoals.is_empty() && may_ground(board, ship, &path);
            let brushes = self.shy && traffic.is_passed(1, &path);
            let danger = self.danger_at(end, is_taken).max(brushes.into()).max(2 * u8::from(shoal));
            visit(&steps[..path.len() - 1], &path, danger);
        }
    }

    /// The safest move that costs least, with its danger and cost.
    pub(super) fn best(&self, helm: Helm, goal: &Goal<'_>) -> ((u8, Cost), Move) {
        let traffic = self.traffic(helm);
        let (mut least, mut best) = (None, Move { steps: Vec::with_capacity(16), end: helm.berth });
        self.each_move(helm, &traffic, |steps, path, danger| {
            if least.is_some_and(|(least, _)| danger > least) {
                return;
            }
            let end = path[path.len() - 1];
            // He takes any safe way out of irons.
            let idle = if helm.wastes_paying_off(end) { 1000 * HEX } else { 0 };
            let cost = goal(end) + idle + wears(steps) as Cost;
            let is_better = |cost| least.is_none_or(|least| (danger, cost) < least);
            // He sails through an enemy only for a good reason.
            let is_through = is_better(cost) && traffic.is_passed(0, path);
            let cost = if is_through { cost + HEX } else { cost };
            if is_better(cost) {
                (least, best.end) = (Some((danger, cost)), end);
                steps.clone_into(&mut best.steps);
            }
        });
        least.map_or_else(|| ((0, 0), helm.follow(&[])), |least| (least, best))
    }

    /// The berths of each move that runs no danger, from where she lies.
    pub fn safe_paths(&self) -> Vec<Vec<Berth>> {
        let (helm, mut paths) = (self.helm(), Vec::new());
        self.each_move(helm, &self.traffic(helm), |_, path, danger| {
            paths.extend((danger == 0).then(|| path.to_vec()));
        });
        paths
    }

    /// The berths of the move that he will make. If he tacks, they start with her come round.
    pub fn likely_path(&self) -> Vec<Berth> {
        let helm = self.helm();
        let tack = helm.tack_hand().filter(|_| self.tacks(helm));
        let helm = tack.map_or(helm, |hand| helm.tacked(hand, LIKELY_TACK));
        helm.berths(&self.steer(helm).0.steps)
    }

    /// How badly it would suit her signal to end at a berth, in about the hexes lost by it.
    pub fn misgivings(&self) -> impl Fn(Berth) -> f32 + use<'a> {
        let goal = self.goal();
        move |end| goal(end) as f32 / HEX as f32
    }
}
