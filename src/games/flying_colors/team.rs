//! The players of a side, and whose ship is whose.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::orders::{DIVISIONS, division};
use super::ship::{FleetId, Name, ShipId};
use crate::engine::{Seat, SeatId};

/// A side has this many seats at most.
const MOST_OFFICERS: usize = 8;

/// A seat, as the battle knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Officer {
    pub seat: SeatId,
    pub fleet: FleetId,
    /// What team-mates call it in an order: "van" or "King".
    pub post: Name,
    /// "British van", or just "British".
    pub name: Name,
}

/// How a team shares its fleet out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    ByDivision,
    ByAdmiral,
}

impl Officer {
    /// A fleet's only player.
    pub fn in_chief(fleet: FleetId, nation: &Name) -> Self {
        Self {
            seat: SeatId(fleet.index() as u8),
            fleet,
            post: nation.clone(),
            name: nation.clone(),
        }
    }
}

impl Board {
    /// The senior first.
    pub fn officers_of(&self, fleet: FleetId) -> impl Iterator<Item = &Officer> + Clone {
        self.officers.iter().filter(move |officer| officer.fleet == fleet)
    }

    pub fn senior(&self, fleet: FleetId) -> Option<&Officer> {
        self.officers_of(fleet).next()
    }

    pub fn officer(&self, seat: SeatId) -> Option<&Officer> {
        self.officers.iter().find(|officer| officer.seat == seat)
    }

    /// Prizes, and ships whose seat is empty, fall to the senior.
    pub fn officer_over(&self, ship: ShipId) -> Option<&Officer> {
        let mut side = self.officers_of(self[ship].holder());
        side.clone().find(|officer| Some(officer.seat) == self[ship].seat).or(side.next())
    }

    pub fn is_under(&self, ship: ShipId, seat: SeatId) -> bool {
        self.officer_over(ship).is_some_and(|officer| officer.seat == seat)
    }

    /// The seats that must give orders for these ships of the fleet: the senior's, if there are
    /// none.
    pub fn seats_over(&self, fleet: FleetId, ships: &[ShipId]) -> Vec<SeatId> {
        let seats = self.officers_of(fleet).map(|officer| officer.seat);
        let busy: Vec<_> = seats
            .clone()
            .filter(|&seat| ships.iter().any(|&ship| self.is_under(ship, seat)))
            .collect();
        if busy.is_empty() { seats.take(1).collect() } else { busy }
    }

    /// Gives each side a seat for each division or admiral.
    pub fn share_out(&mut self, sharing: Sharing) {
        self.officers.clear();
        for fleet in FleetId::BOTH {
            let (shares, nation) = (self.shares(fleet, sharing), self.fleet(fleet).nation.clone());
            let under = if sharing == Sharing::ByAdmiral { "under " } else { "" };
            for (post, ships) in &shares {
                let name = if shares.len() > 1 {
                    format!("{nation} {under}{post}").into()
                } else {
                    nation.clone()
                };
                let seat = SeatId(self.officers.len() as u8);
                self.officers.push(Officer { seat, fleet, post: post.clone(), name });
                ships.iter().for_each(|&ship| self[ship].seat = Some(seat));
            }
        }
    }

    /// The senior's share first. An admiral has the ships nearest to his own in the order of
    /// battle.
    fn shares(&self, fleet: FleetId, sharing: Sharing) -> Vec<(Name, Vec<ShipId>)> {
        let mut shares: Vec<(Name, Vec<ShipId>)> = match sharing {
            Sharing::ByDivision => {
                let third = |nth: usize| {
                    (DIVISIONS[nth].into(), division(self, fleet, nth).map(|it| it.id).collect())
                };
                [1, 0, 2].map(third).into()
            }
            Sharing::ByAdmiral => {
                let admirals: Vec<_> =
                    self.by_seniority(fleet).into_iter().take(MOST_OFFICERS).collect();
                let nearest = |ship: &ShipId| {
                    admirals.iter().min_by_key(|it| it.aboard.0.abs_diff(ship.0)).map(|it| it.id)
                };
                let ships = |id| {
                    self.roster(fleet)
                        .map(|it| it.id)
                        .filter(|ship| nearest(ship) == Some(id))
                        .collect()
                };
                admirals.iter().map(|admiral| (admiral.name.clone(), ships(admiral.id))).collect()
            }
        };
        shares.retain(|(_, ships)| !ships.is_empty());
        shares
    }

    /// Seats the players of an earlier battle, each with the division that he is named for.
    pub fn keep_team(&mut self, officers: &[Officer]) {
        self.officers = officers.to_vec();
        for Officer { seat, fleet, post, .. } in officers {
            let third = DIVISIONS.iter().position(|name| *name == &**post);
            let ships: Vec<_> = third
                .iter()
                .flat_map(|&third| division(self, *fleet, third))
                .map(|it| it.id)
                .collect();
            ships.into_iter().for_each(|ship| self[ship].seat = Some(*seat));
        }
    }

    /// Strikes the seat off, unless it is the last of its side. Whether it did.
    pub fn stand_down(&mut self, seat: SeatId) -> bool {
        let has_team =
            self.officer(seat).is_some_and(|own| self.officers_of(own.fleet).count() > 1);
        self.officers.retain(|officer| !has_team || officer.seat != seat);
        has_team
    }

    /// Gives a seat that was struck off its old rank and its ships. If no ship names it, as in a
    /// later battle, it takes from the senior the share that it is named for.
    pub fn recall(&mut self, seat: &Seat, fleet: FleetId) {
        let post = seat.name.strip_prefix(&seat.side.name).unwrap_or(&seat.name).trim_start();
        let (post, sharing) = post
            .strip_prefix("under ")
            .map_or((post, Sharing::ByDivision), |admiral| (admiral, Sharing::ByAdmiral));
        if !self.ships.iter().any(|ship| ship.seat == Some(seat.id)) {
            let share = self.shares(fleet, sharing).into_iter().find(|(name, _)| &**name == post);
            for ship in share.into_iter().flat_map(|(_, ships)| ships) {
                if self.officer_over(ship) == self.senior(fleet) {
                    self[ship].seat = Some(seat.id);
                }
            }
        }
        let rank = self.officers.partition_point(|officer| officer.seat < seat.id);
        self.officers.insert(
            rank,
            Officer { seat: seat.id, fleet, post: post.into(), name: seat.name.as_str().into() },
        );
    }
}
