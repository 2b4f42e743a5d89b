//! What comes before a turn's orders: the wind, reinforcements, and a scenario's own rolls.

use super::Turn;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::event::{Event, Fate, Needs, Test};
use crate::games::flying_colors::hex::Hex;
use crate::games::flying_colors::rules::Roll;
use crate::games::flying_colors::ship::{
    Colours, Craft, FleetId, Health, Name, Presence, Sail, Ship, ShipId,
};
use crate::games::flying_colors::wind::Speed;

impl Turn<'_> {
    /// The rolls that are made as the battle is set up, and those of its first turn.
    pub fn open_battle(&mut self) {
        FleetId::BOTH.into_iter().for_each(|fleet| self.man_batteries(fleet));
        self.open_turn();
    }

    pub fn open_turn(&mut self) {
        let played = self.board.turn - 1;
        if played > 0 {
            let pass_length = self.board.terms.rules.new_pass_every;
            if pass_length.is_some_and(|turns| played.is_multiple_of(turns)) {
                self.new_pass();
            }
            self.check_wind();
        }
        if let Some(most) = self.board.terms.rules.breezy_on {
            let freshens = self.comes_up("The wind".into(), Test::Freshen, most.into());
            self.board.wind.speed =
                if freshens { Speed::Breezy } else { self.board.terms.usual_wind };
        }
        FleetId::BOTH.into_iter().for_each(|fleet| self.reinforce(fleet));
    }

    fn comes_up(&mut self, who: Name, test: Test, most: i32) -> bool {
        let needs = Needs::AtMost(most);
        needs.is_met(&self.roll_test(None, who, test, Roll::new(0), needs))
    }

    pub fn check_wind(&mut self) {
        let tables = self.board.tables.clone();
        let every_turn = self.board.terms.rules.wind_shifts_on;
        let is_due = match every_turn {
            _ if self.board.terms.rules.steady_wind => false,
            Some(most) => self.comes_up("The wind".into(), Test::Shift, most.into()),
            None => self.board.turn.is_multiple_of(tables.wind.check_every),
        };
        if !is_due {
            return;
        }
        // A shift that is already certain only needs its direction.
        let certain = every_turn.is_some() && tables.wind.veer.iter().any(|&veer| veer != 0);
        let (die, veer) = loop {
            let die = self.dice.d10("wind");
            let veer = tables.wind.veer.get(usize::from(die)).copied().unwrap_or(0);
            if veer != 0 || !certain {
                break (die, veer);
            }
        };
        self.board.wind.toward = self.board.wind.toward.turned(veer);
        self.tell(Event::WindCheck { die, wind: self.board.wind, shifted: veer != 0 });
    }

    fn man_batteries(&mut self, fleet: FleetId) {
        let side = self.board.fleet(fleet);
        let Some(most) = side.batteries_on else { return };
        let who = format!("The {} batteries", side.nation).into();
        if !self.comes_up(who, Test::Batteries, most.into()) {
            // Batteries come after all ships, so no ship's id changes.
            self.board.ships.retain(|it| it.craft != Craft::Battery || it.fleet != fleet);
            self.board.ships.iter_mut().zip(0..).for_each(|(ship, id)| ship.id = ShipId(id));
        }
    }

    /// One roll serves for all of a fleet's ships that have no set turn.
    fn reinforce(&mut self, fleet: FleetId) {
        let now = self.board.turn;
        let awaited = |ship: &Ship| {
            if let Presence::Awaited(arrival) = ship.presence { Some(arrival) } else { None }
        };
        let arrivals: Vec<_> =
            self.board.roster(fleet).filter_map(|ship| Some((ship.id, awaited(ship)?))).collect();
        let who = format!("The {} reinforcements", self.board.fleet(fleet).nation);
        let in_sight = arrivals.iter().any(|(_, it)| it.turn.is_none())
            && self.comes_up(who.into(), Test::Arrive, now as i32);
        let mut taken: Vec<u8> = Vec::new();
        for (id, arrival) in
            arrivals.into_iter().filter(|(_, it)| it.turn.map_or(in_sight, |turn| turn <= now))
        {
            let mut through = arrival.through;
            if arrival.scattered {
                let die = loop {
                    let die = self.dice.d10(format_args!("where {} enters", self.board[id].name));
                    if !taken.contains(&die) || taken.len() >= 10 {
                        break die;
                    }
                };
                taken.push(die);
                through = Hex::at(through.column() + i16::from(die), through.row());
            }
            self.board[id].berth = self.board.queue_at(through, self.board[id].berth);
            self.board[id].presence = Presence::Entering { through };
            self.befall(id, Fate::Sighted(through));
        }
    }

    /// The fleets draw off and come on again with the damage that they have. Hulks and prizes are
    /// sent away.
    fn new_pass(&mut self) {
        let terms = self.board.terms.clone();
        self.board.ties.clear();
        for admiral in &mut self.board.admirals {
            let ship = &self.board.ships[usize::from(admiral.aboard.0)];
            if admiral.health == Health::Lost && ship.has_withdrawn() {
                admiral.health = Health::Well;
            }
        }
        let mut returning = Vec::new();
        for (ship, post) in self.board.ships.iter_mut().zip(&terms.posts) {
            if !ship.is_lost() || ship.has_withdrawn() {
                returning.push((ship.dismasted, ship.id, *post));
                ship.presence = Presence::Exited;
            } else if ship.colours != Colours::Own && ship.is_on_map() {
                (ship.presence, ship.burning) = (Presence::Exited, false);
            }
        }
        // A column closes its gaps, with any dismasted ship towed in last.
        returning.sort_by_key(|&(dismasted, id, _)| (dismasted, id));
        for (_, id, post) in returning {
            let berth = match post.presence {
                Presence::Entering { through } => self.board.queue_at(through, post.berth),
                _ => post.berth,
            };
            let ship = &mut self.board[id];
            (ship.berth, ship.presence, ship.anchored) = (berth, post.presence, post.anchored);
            (ship.aground, ship.sail) = (None, Sail::Plain);
            ship.wake.clear();
        }
        self.board.shots.clear();
        self.board.reopen_entries();
        *self.books = FleetId::BOTH.map(|fleet| Book::opening(self.board, fleet));
        self.tell(Event::NewPass);
    }
}
