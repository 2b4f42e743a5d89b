//! Leaving a campaign's battle: ship by ship once clear, or all at once by conceding it.

use std::cmp::Reverse;

use super::Turn;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::event::{Event, Fate};
use crate::games::flying_colors::hex::Hexes;
use crate::games::flying_colors::ship::{FleetId, Health, Presence, Ship, ShipId};

/// A ship withdraws from further off than this.
pub const CLEAR: Hexes = 10;

/// Those of the `clear` ships that go when the sides take turns, the lower Audacity first, and the
/// fleet whose pass kept the rest in the battle.
fn by_turns(board: &Board, mut clear: Vec<ShipId>) -> (Vec<ShipId>, Option<FleetId>) {
    let meeker = FleetId::with_more(|fleet| Reverse(board.fleet(fleet).audacity));
    let (mut fleet, mut going) = (meeker.unwrap_or(FleetId::First), Vec::new());
    while let Some(nth) = clear.iter().position(|&ship| board[ship].holder() == fleet) {
        going.push(clear.remove(nth));
        if board.fighting(fleet).all(|ship| going.contains(&ship.id)) {
            return (going, None);
        }
        fleet = fleet.enemy();
    }
    (going, (!clear.is_empty()).then_some(fleet))
}

impl Turn<'_> {
    /// In a plotted turn both sides go together, so that two that both withdraw leave no victor.
    pub fn withdraw(&mut self) {
        let (board, books) = (&*self.board, &*self.books);
        let concedes = |ship: &Ship| ship.is_manned() && books[ship.holder().index()].concedes;
        let cannot_run = |ship: &Ship| {
            let is_fast = ship.dismasted || ship.aground.is_some() || board.is_tied(ship.id);
            let is_caught = ship.is_crippled()
                && board.enemy_distance(ship.fleet, ship.berth) <= board.tables.strike.enemy_within;
            ship.is_fighting()
                && (is_caught || (is_fast && board.enemy_distance(ship.fleet, ship.berth) <= CLEAR))
        };
        let is_clear = |ship: &Ship| {
            let book = &books[ship.holder().index()];
            ship.is_manned()
                && ship.is_on_map()
                && matches!(book[ship.id].conduct, Conduct::Withdraw { .. })
                && board.enemy_distance(book.fleet, ship.berth) > CLEAR
                && board.fighting(book.fleet.enemy()).next().is_some()
        };
        let striking = board.ids(|ship| concedes(ship) && cannot_run(ship));
        let mut leaving = board.ids(|ship| concedes(ship) && !cannot_run(ship));
        let clear = board.ids(|ship| is_clear(ship) && !concedes(ship));
        let (going, passer) =
            if board.terms.alternating { by_turns(board, clear) } else { (clear, None) };
        leaving.extend(going);
        if let Some(fleet) = passer {
            self.tell(Event::WithdrawalStopped { people: self.board.fleet(fleet).people() });
        }
        for fleet in FleetId::BOTH {
            if self.books[fleet.index()].concedes {
                self.tell(Event::Conceded { people: self.board.fleet(fleet).people() });
            }
        }
        for &id in &striking {
            self.board[id].strike();
            self.befall(id, Fate::Struck);
        }
        striking.into_iter().for_each(|id| self.rescue_admirals(id));
        leaving.into_iter().for_each(|id| self.leave(id));
    }

    /// She quits the map. Outside a campaign that costs her, and any admiral aboard.
    pub(super) fn leave(&mut self, id: ShipId) {
        self.board[id].presence = Presence::Exited;
        self.board.cast_off(id);
        if !self.board.terms.in_campaign {
            self.befall(id, Fate::Exited);
            return self.lose_admirals(id);
        }
        self.befall(id, Fate::Withdrew);
        let aboard = self
            .board
            .admirals
            .iter_mut()
            .filter(|admiral| admiral.aboard == id && admiral.is_serving());
        aboard.for_each(|admiral| admiral.health = Health::Withdrawn);
    }
}
