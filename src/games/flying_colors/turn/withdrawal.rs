//! Leaving a campaign's battle: ship by ship once clear, or all at once by conceding it.

use super::Turn;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::event::{Event, Fate};
use crate::games::flying_colors::hex::Hexes;
use crate::games::flying_colors::ship::{Colours, FleetId, Health, Presence, Sail, Ship, ShipId};

/// A ship withdraws from further off than this.
pub const CLEAR: Hexes = 10;

impl Turn<'_> {
    /// Both sides go together, so that two fleets that both withdraw leave no victor.
    pub fn withdraw(&mut self) {
        let (board, books) = (&*self.board, &*self.books);
        let concedes = |ship: &Ship| ship.is_manned() && books[ship.holder().index()].concedes;
        let cannot_run = |ship: &Ship| {
            let is_fast =
                ship.dismasted || ship.aground.is_some() || board.tied_to(ship.id).next().is_some();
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
        let leaving = board.ids(|ship| is_clear(ship) || (concedes(ship) && !cannot_run(ship)));
        for fleet in FleetId::BOTH {
            if self.books[fleet.index()].concedes {
                self.tell(Event::Conceded { people: self.board.fleet(fleet).people() });
            }
        }
        for &id in &striking {
            (self.board[id].colours, self.board[id].sail) = (Colours::Struck, Sail::Plain);
            self.befall(id, Fate::Struck);
        }
        striking.into_iter().for_each(|id| self.rescue_admirals(id));
        leaving.into_iter().for_each(|id| self.leave(id));
    }

    /// She quits the map. Outside a campaign that costs her, and any admiral aboard.
    pub(super) fn leave(&mut self, id: ShipId) {
        self.board[id].presence = Presence::Exited;
        self.board.ties.retain(|tie| tie.other(id).is_none());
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
