//! Grappling, boarding and prizes.

use super::Turn;
use crate::dice::Hope;
use crate::games::flying_colors::board::TieKind;
use crate::games::flying_colors::event::{Event, Fate, Mend, Needs, Test};
use crate::games::flying_colors::rules::boarding::{Grapple, melee_losses, melee_roll};
use crate::games::flying_colors::ship::{Colours, Sail, Ship, ShipId};
use crate::games::flying_colors::wind::Attitude;

/// A ship told to grapple at will wants this much advantage in marines and Audacity.
const BOARDING_EDGE: u8 = 2;

fn total(marines: &[u8]) -> u8 {
    marines.iter().fold(0, |sum: u8, &it| sum.saturating_add(it))
}

impl Turn<'_> {
    /// At the end of her move she grapples the ship `plotted`, or one that her standing order
    /// allows.
    pub(super) fn grapple(&mut self, id: ShipId, plotted: Option<ShipId>) {
        let (board, ship) = (&*self.board, &self.board[id]);
        let Some(target) = self.to_grapple(ship, plotted) else {
            if let Some(target) = plotted.filter(|&target| !self.are_grappled(id, target)) {
                self.mend(id, Mend::NoGrapple(self.name(target)));
            }
            return;
        };
        let automatic = target.colours == Colours::Struck
            || board.tied_to(id).any(|(other, _)| other == target.id);
        let in_irons = board.wind.attitude(target.berth.heading) == Attitude::InIrons;
        let grapple = Grapple {
            audacity: board.tables.audacity.grappling.of(board.audacity(id)),
            target_helpless: target.dismasted
                || target.anchored
                || target.aground.is_some()
                || in_irons,
            target_damaged: target.is_damaged(),
            either_at_full_sail: ship.sail == Sail::Full || target.sail == Sail::Full,
        };
        let (roll, needs) =
            (grapple.roll(&board.tables.grapple), Needs::AtLeast(board.tables.grapple.needs));
        let (target, name) = (target.id, target.name.clone());
        if automatic || self.passes(id, Test::Grapple(name.clone()), roll, needs) {
            self.tie(id, target, TieKind::Grappled);
            self.befall(id, Fate::Grappled(name));
        } else {
            self.befall(id, Fate::MissedGrapple(name));
        }
    }

    fn are_grappled(&self, ship: ShipId, other: ShipId) -> bool {
        self.board.tied_to(ship).any(|tie| tie == (other, TieKind::Grappled))
    }

    /// The enemy alongside that she tries to grapple, if any.
    fn to_grapple(&self, ship: &Ship, plotted: Option<ShipId>) -> Option<&Ship> {
        let board = &*self.board;
        let in_reach = |enemy: &&Ship| {
            enemy.is_on_map()
                && !enemy.is_battery()
                && enemy.holder() != ship.fleet
                && enemy.berth.distance(ship.berth) == 1
                && !self.are_grappled(ship.id, enemy.id)
        };
        let strength = |ship: &Ship| {
            if ship.colours == Colours::Struck { 0 } else { ship.marines() + board.dash(ship.id) }
        };
        let is_outmatched = |enemy: &&Ship| {
            strength(enemy) == 0 || strength(ship) >= strength(enemy) + BOARDING_EDGE
        };
        match plotted {
            _ if ship.is_lost() => None,
            Some(target) => Some(&board[target]).filter(in_reach),
            None if self.books[ship.fleet.index()][ship.id].board => {
                let near = board.ships.iter().filter(in_reach);
                near.filter(is_outmatched).min_by_key(|enemy| strength(enemy))
            }
            None => None,
        }
    }

    /// Batteries fire, and then grappled pairs fight in the order in which they were joined, and no
    /// ship fights twice.
    pub fn melee(&mut self) {
        self.fire_batteries();
        let mut fought: Vec<ShipId> = Vec::new();
        for tie in self.board.ties.clone().into_iter().filter(|tie| tie.kind == TieKind::Grappled) {
            let [a, b] = tie.ships;
            if !self.board.ties.contains(&tie) {
                continue;
            }
            match tie.ships.map(|ship| self.board[ship].colours == Colours::Struck) {
                [true, true] => self.part(a, b),
                [true, false] => self.capture(a, b),
                [false, true] => self.capture(b, a),
                _ if fought.contains(&a) || fought.contains(&b) => {}
                _ => {
                    let parties = [self.boarders(a, b, &fought), self.boarders(b, a, &fought)];
                    fought.extend(parties.iter().flatten());
                    self.fight(parties);
                }
            }
        }
    }

    /// `ship`, then her friends that are grappled to the same enemy.
    fn boarders(&self, ship: ShipId, enemy: ShipId, fought: &[ShipId]) -> Vec<ShipId> {
        let grappled = self
            .board
            .tied_to(enemy)
            .filter(|&(_, kind)| kind == TieKind::Grappled)
            .map(|(it, _)| it);
        let friends = grappled
            .filter(|it| *it != ship && self.board[*it].is_manned() && !fought.contains(it));
        std::iter::once(ship).chain(friends).collect()
    }

    /// A melee between two parties of ships, each led by its first.
    fn fight(&mut self, parties: [Vec<ShipId>; 2]) {
        let leaders = [parties[0][0], parties[1][0]];
        let mut marines = parties
            .each_ref()
            .map(|party| party.iter().map(|&it| self.board[it].marines()).collect::<Vec<_>>());
        for _ in 0..self.board.tables.melee.rounds {
            if marines.iter().any(|side| total(side) == 0) {
                break;
            }
            self.fight_round(leaders, &mut marines);
        }
        for (&id, &left) in parties.iter().flatten().zip(marines.iter().flatten()) {
            if left < self.board[id].marines() {
                self.board[id].marine_hits = self.board[id].face().marines - left.max(1);
                self.endanger_admirals(id);
            }
        }
        if marines.iter().all(|side| total(side) == 0) {
            return self.part(leaders[0], leaders[1]);
        }
        let ships = |side: usize| parties[side].iter().zip(&marines[side]);
        for side in [0, 1] {
            let Some((&captor, _)) = ships(1 - side).find(|&(_, &left)| left > 0) else { continue };
            for (&id, _) in ships(side).filter(|&(_, &left)| left == 0) {
                self.capture(id, captor);
            }
        }
        self.cut_free(&parties);
    }

    /// Each loss falls on the ship of that party which has most `marines` left.
    fn fight_round(&mut self, leaders: [ShipId; 2], marines: &mut [Vec<u8>; 2]) {
        let sides = [0, 1].map(|side| {
            let (name, fleet) = (self.name(leaders[side]), self.board[leaders[side]].holder());
            let die = self.dice_of(fleet, Hope::High).d10(format_args!("{name} in melee"));
            (name, melee_roll(total(&marines[side]), self.board.dash(leaders[side])).on(die))
        });
        let totals = [sides[0].1.total(), sides[1].1.total()];
        let losses = melee_losses(totals, &self.board.tables.melee);
        let losses = [0, 1].map(|side| losses[side].min(total(&marines[side])));
        for (side, loss) in marines.iter_mut().zip(losses) {
            for _ in 0..loss {
                if let Some(strongest) = side.iter_mut().rev().max() {
                    *strongest = strongest.saturating_sub(1);
                }
            }
        }
        self.tell(Event::MeleeRound { sides, losses });
    }

    fn cut_free(&mut self, parties: &[Vec<ShipId>; 2]) {
        let wants_to =
            |turn: &Self, ship: ShipId| turn.plot(ship).is_some_and(|plot| plot.cut_free);
        for tie in self.board.ties.clone() {
            let [a, b] = tie.ships;
            if tie.kind != TieKind::Grappled
                || !tie.ships.iter().all(|ship| parties.iter().flatten().any(|it| it == ship))
            {
                continue;
            }
            let most = self.board.tables.melee.cut_free_on;
            let parted = match (wants_to(self, a), wants_to(self, b)) {
                (true, true) => true,
                (true, false) => self.happens(a, Test::CutFree(self.name(b)), most),
                (false, true) => self.happens(b, Test::CutFree(self.name(a)), most),
                (false, false) => false,
            };
            if parted {
                self.part(a, b);
            }
        }
    }

    pub(super) fn part(&mut self, ship: ShipId, other: ShipId) {
        self.board.ties.retain(|tie| tie.other(ship) != Some(other));
        self.befall(ship, Fate::Parted(self.name(other)));
    }

    fn capture(&mut self, id: ShipId, captor: ShipId) {
        let (fleet, name) = (self.board[captor].holder(), self.name(captor));
        self.board.cast_off(id);
        let prize = &mut self.board[id];
        prize.colours = Colours::Prize(fleet);
        prize.burning = false;
        self.befall(id, Fate::TakenBy(name));
        self.flee_boarders(id);
    }
}
