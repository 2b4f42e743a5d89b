//! The Status step: fires, sinking, striking, drift and sail changes.

use std::cmp::Reverse;

use super::Turn;
use crate::games::flying_colors::board::TieKind;
use crate::games::flying_colors::event::{Fate, Mend, Needs, Test};
use crate::games::flying_colors::hex::Direction;
use crate::games::flying_colors::rules::morale::{Plight, resolve};
use crate::games::flying_colors::rules::{Roll, Why};
use crate::games::flying_colors::ship::{Broadsides, Colours, FleetId, Presence, Ship, ShipId};
use crate::games::flying_colors::tables::Hits;
use crate::games::flying_colors::wind::{Attitude, Speed};

impl Turn<'_> {
    pub fn status(&mut self) {
        FleetId::BOTH.into_iter().for_each(|fleet| self.fire_convoy(fleet));
        for id in self.board.ids(|ship| ship.is_on_map() && ship.burning) {
            self.burn(id);
        }
        for id in
            self.board.ids(|ship| ship.is_on_map() && !ship.is_prize() && ship.hull_left() <= 0)
        {
            let roll = Roll::new(0).with(Why::HitsBeyondCapacity, -self.board[id].hull_left());
            if self.passes(id, Test::Sink, roll, Needs::AtLeast(self.board.tables.damage.sinks_at))
            {
                self.sink(id, Fate::Sank);
            }
        }
        self.strike();
        self.unfoul();
        self.refloat();
        let wind = self.board.wind;
        let leeway =
            (wind.speed != Speed::Calm || self.board.turn.is_multiple_of(2)).then_some(wind.toward);
        if let Some(toward) = self.board.terms.current.or(leeway) {
            self.drift(toward);
        }
        for id in self.board.ids(Ship::is_manned) {
            self.board[id].sail = self.captain(id, false).sail();
        }
        self.shift_flags();
        for ship in &mut self.board.ships {
            (ship.fired, ship.moved, ship.adrift) = (Broadsides::default(), false, false);
            (ship.rowed, ship.just_grounded) = (false, false);
        }
    }

    fn burn(&mut self, id: ShipId) {
        let tables = self.board.tables.clone();
        let out = Needs::AtMost(tables.damage.fire_out_on.into());
        let (fleet, name) = (Some(self.board[id].holder()), self.name(id));
        let roll = self.roll_test(fleet, name, Test::FightFire, Roll::new(0), out);
        if out.is_met(&roll) {
            self.board[id].burning = false;
            return self.befall(id, Fate::FireOut);
        }
        let hits = self.felt(id, Hits { hull: 1, rigging: 1, ..Hits::default() });
        self.befall(id, Fate::Burned(hits));
        self.damage(id, hits);
        if roll.total() >= tables.damage.may_explode_on.into()
            && self.happens(id, Test::Explode, tables.damage.explodes_on)
        {
            self.sink(id, Fate::Exploded);
            let berth = self.board[id].berth;
            for neighbour in
                self.board.ids(|ship| ship.is_on_map() && ship.berth.distance(berth) == 1)
            {
                self.risk_fire(neighbour);
            }
        }
    }

    pub(super) fn sink(&mut self, id: ShipId, how: Fate) {
        self.board[id].presence = Presence::Sunk { turn: self.board.turn };
        self.board[id].burning = false;
        self.board.cast_off(id);
        self.befall(id, how);
        self.rescue_admirals(id);
    }

    /// Every ship checks before any strikes.
    fn strike(&mut self) {
        let tables = self.board.tables.clone();
        let mut striking = Vec::new();
        for id in self.board.ids(Ship::is_fighting) {
            let ship = &self.board[id];
            let plight = Plight {
                vulnerable: self.board.is_vulnerable(ship),
                dismasted: ship.dismasted,
                no_hull_left: ship.hull_left() <= 0,
            };
            let Some(most) = plight.strikes_on(&tables.strike) else { continue };
            let threatened =
                self.board.enemy_distance(ship.fleet, ship.berth) <= tables.strike.enemy_within;
            let roll = resolve(
                tables.audacity.striking.of(self.board.audacity(id)),
                self.board.quality(id),
            );
            if threatened && self.passes(id, Test::Strike, roll, Needs::AtMost(most)) {
                striking.push(id);
            }
        }
        striking.iter().for_each(|&id| self.board[id].strike());
        for id in striking {
            self.befall(id, Fate::Struck);
            self.rescue_admirals(id);
        }
    }

    fn unfoul(&mut self) {
        for tie in self.board.ties.clone().into_iter().filter(|tie| tie.kind == TieKind::Fouled) {
            let [a, b] = tie.ships;
            if self.happens(a, Test::Unfoul(self.name(b)), self.board.tables.sailing.unfoul_on) {
                self.part(a, b);
            }
        }
    }

    fn drift(&mut self, toward: Direction) {
        let wind = self.board.wind;
        let helpless = |ship: &Ship| {
            ship.dismasted
                || ship.adrift
                || ship.colours == Colours::Struck
                || wind.attitude(ship.berth.heading) == Attitude::InIrons
        };
        let mut drifting = self.board.ids(|ship| {
            ship.is_on_map()
                && !ship.is_battery()
                && helpless(ship)
                && !(ship.rowed && ship.is_manned())
        });
        drifting.sort_by_key(|&id| {
            Reverse(self.board[id].berth.hexes().map(|hex| hex.dot(toward.step())).max())
        });
        let mut done: Vec<ShipId> = Vec::new();
        for id in drifting {
            if done.contains(&id) {
                continue;
            }
            let raft = self.raft(id);
            let is_free = |&id: &ShipId| {
                let (ship, to) = (&self.board[id], self.board[id].berth.shifted(toward, 1));
                let blocked = self
                    .board
                    .on_map()
                    .any(|other| !raft.contains(&other.id) && other.berth.distance(to) == 0);
                !ship.anchored
                    && ship.aground.is_none()
                    && !blocked
                    && !self.board.terms.terrain.is_ashore(to)
                    && self.board.terms.sheets.contains(to.bow)
            };
            if raft.iter().all(is_free) {
                for &id in &raft {
                    let ship = &mut self.board[id];
                    let from = ship.berth;
                    ship.berth = from.shifted(toward, 1);
                    ship.wake.push(ship.berth);
                    self.sound(id, from);
                }
            }
            done.extend(raft);
        }
    }

    /// The ship, and every ship that is joined to her however indirectly.
    fn raft(&self, id: ShipId) -> Vec<ShipId> {
        let mut raft = vec![id];
        let mut next = 0;
        while let Some(&ship) = raft.get(next) {
            next += 1;
            let joined: Vec<ShipId> = self
                .board
                .tied_to(ship)
                .map(|(it, _)| it)
                .filter(|it| !raft.contains(it))
                .collect();
            raft.extend(joined);
        }
        raft
    }

    fn shift_flags(&mut self) {
        let shifts: Vec<_> = self.plans.iter().flat_map(|plan| plan.flag_shifts.clone()).collect();
        for (id, to) in shifts {
            let admiral = &self.board[id];
            if !admiral.is_serving() || admiral.aboard == to {
                continue;
            }
            let (from, onto) = (&self.board[admiral.aboard], &self.board[to]);
            let is_clear = |ship: &Ship| self.board.enemy_distance(admiral.fleet, ship.berth) > 1;
            let near =
                from.berth.distance(onto.berth) <= self.board.tables.command.shift_flag_within;
            if onto.is_fighting() && near && is_clear(from) && is_clear(onto) {
                self.shift_flag(id, to);
            } else {
                self.mend(to, Mend::NoShift(admiral.name.clone()));
            }
        }
    }
}
