//! One turn, played from both sides' plans in the book's sequence.

mod activation;
mod casualties;
mod ending;
mod fire;
mod melee;
mod opening;
mod shore;
mod status;

pub use ending::{losses, victory_points};

use std::cmp::Ordering;

use super::battle::told;
use super::board::Board;
use super::book::Book;
use super::captain::order_of_sailing;
use super::event::{Event, Fate, Mend, Needs, Test};
use super::orders::{Plan, Plot, Who};
use super::rules::{Roll, Why};
use super::ship::{FleetId, Name, ShipId};
use crate::dice::{Dice, Hope};
use crate::engine::Told;
use crate::text::list;

pub struct Turn<'a> {
    pub board: &'a mut Board,
    pub books: &'a mut [Book; 2],
    pub plans: [Plan; 2],
    pub dice: &'a mut Dice,
    pub events: Vec<Told<Event>>,
}

impl Turn<'_> {
    /// Ends with the next turn's wind and commands, which players see before they give orders.
    pub fn play(mut self) -> Vec<Told<Event>> {
        self.make_signals();
        let first = self.initiative();
        for ship in self.sequence(first) {
            self.activate(ship);
        }
        self.melee();
        self.status();
        self.check_ending();
        if self.board.ending.is_none() {
            self.board.turn += 1;
            self.open_turn();
        }
        for book in self.books.iter_mut() {
            book.strike_out_losses(self.board);
            book.form_commands(self.board);
        }
        self.events
    }

    pub fn make_signals(&mut self) {
        self.board.shots.clear();
        for ship in &mut self.board.ships {
            // While turns run on, the wake grows to show them all.
            if ship.wake.is_empty() && ship.is_on_map() {
                ship.wake.push(ship.berth);
            }
        }
        for fleet in FleetId::BOTH {
            let book = &mut self.books[fleet.index()];
            book.enter(self.board, &self.plans[fleet.index()]);
            book.form_commands(self.board);
            for (ships, hindrance, heading) in book.review(self.board) {
                let ships = match &Who::parts(self.board, fleet, &ships)[..] {
                    [only] if ships.len() > 1 && !only.contains(" to ") => {
                        format!("The {} {}", self.board.fleet(fleet).nation, if only == "all" { "fleet" } else { only })
                    }
                    parts => list(parts, "and"),
                };
                self.tell(Event::Hindered { ships, hindrance, heading });
            }
        }
    }

    /// The fleet that moves first.
    pub fn initiative(&mut self) -> FleetId {
        let granted =
            FleetId::BOTH.into_iter().find(|&it| self.board.turn == 1 && self.board.fleet(it).rules.first_initiative);
        if let Some(winner) = granted {
            let first = if self.books[winner.index()].move_first { winner } else { winner.enemy() };
            self.tell(Event::InitiativeGranted { first: self.board.fleet(first).people().into() });
            return first;
        }
        loop {
            let rolls = FleetId::BOTH.map(|fleet| {
                let nation = self.board.fleet(fleet).nation.clone();
                let die = self.dice_of(fleet, Hope::High).d10(format_args!("initiative, {nation}"));
                (nation, Roll::new(die).with(Why::Quality, self.board.fleet_quality(fleet)))
            });
            let standing = |fleet: FleetId| (rolls[fleet.index()].1.total(), self.board.fleet(fleet).audacity);
            let winner = match standing(FleetId::First).cmp(&standing(FleetId::Second)) {
                Ordering::Greater => Some(FleetId::First),
                Ordering::Less => Some(FleetId::Second),
                Ordering::Equal => None,
            };
            let first = winner.map(|it| if self.books[it.index()].move_first { it } else { it.enemy() });
            self.tell(Event::Initiative { rolls, first: first.map(|it| self.board.fleet(it).people().into()) });
            if let Some(first) = first {
                return first;
            }
        }
    }

    /// Commands alternate, and then the ships that are out of command do.
    pub fn sequence(&self, first: FleetId) -> Vec<ShipId> {
        fn alternate<T>(first: Vec<T>, second: Vec<T>) -> impl Iterator<Item = T> {
            let rounds = first.len().max(second.len());
            let (mut first, mut second) = (first.into_iter(), second.into_iter());
            (0..rounds).flat_map(move |_| [first.next(), second.next()]).flatten()
        }
        let [ours, theirs] = [first, first.enemy()].map(|it| order_of_sailing(self.board, &self.books[it.index()]));
        alternate(ours.0, theirs.0).flatten().chain(alternate(ours.1, theirs.1)).collect()
    }

    /// The dice, with the next one counted towards the fleet's luck.
    fn dice_of(&mut self, fleet: FleetId, hope: Hope) -> &mut Dice {
        self.dice.of(super::side(self.board, fleet).id, hope)
    }

    fn tell(&mut self, event: Event) {
        self.events.push(told(self.board, event));
    }

    fn name(&self, ship: ShipId) -> Name {
        self.board[ship].name.clone()
    }

    fn befall(&mut self, ship: ShipId, fate: Fate) {
        self.tell(Event::Befell { ship: self.name(ship), fate });
    }

    fn mend(&mut self, ship: ShipId, mend: Mend) {
        self.tell(Event::Mended { ship: self.name(ship), mend });
    }

    fn plot(&self, ship: ShipId) -> Option<&Plot> {
        self.plans[self.board[ship].holder().index()].plots.get(&ship)
    }

    /// Rolls a die with these modifiers, logs it, and returns the roll.
    fn roll_test(&mut self, fleet: Option<FleetId>, who: Name, test: Test, modifiers: Roll, needs: Needs) -> Roll {
        use Test::{Break, CatchFire, Explode, Foul, Ground, Sink, Strike, Swamp};
        let dreaded = matches!(test, Break | CatchFire | Explode | Foul(_) | Ground | Sink | Strike | Swamp);
        let hope = if matches!(needs, Needs::AtMost(_)) == dreaded { Hope::High } else { Hope::Low };
        let dice = match fleet {
            Some(fleet) => self.dice_of(fleet, hope),
            None => &mut *self.dice,
        };
        let roll = modifiers.on(dice.d10(format_args!("{who} {test}")));
        self.tell(Event::Tested { who, test, roll: roll.clone(), needs });
        roll
    }

    fn passes(&mut self, ship: ShipId, test: Test, modifiers: Roll, needs: Needs) -> bool {
        needs.is_met(&self.roll_test(Some(self.board[ship].holder()), self.name(ship), test, modifiers, needs))
    }

    /// A plain die of `most` or less.
    fn happens(&mut self, ship: ShipId, test: Test, most: u8) -> bool {
        self.passes(ship, test, Roll::new(0), Needs::AtMost(most.into()))
    }
}
