//! One turn, played from both sides' plans in the book's sequence.

mod activation;
mod alternating;
mod casualties;
pub mod command;
mod ending;
mod fire;
mod melee;
mod opening;
pub mod round;
mod shore;
mod status;
mod withdrawal;

pub use ending::{ahead_on_points, break_chance, cripples, losses, quiet_ends, victory_points};
pub use withdrawal::CLEAR;

use super::battle::told;
use super::board::Board;
use super::book::Book;
use super::captain::order_of_sailing;
use super::event::{Event, Fate, Halt, Mend, Needs, Test};
use super::hex::Hexes;
use super::orders::{Plan, Plot, Who};
use super::rules::{Roll, Why};
use super::ship::{FleetId, Name, ShipId};
use super::wind::Wind;
use crate::dice::{Dice, Hope};
use crate::engine::Addressed;
use crate::text::list;

/// The most turns that "until contact" plays without asking again.
const LONGEST_RUN: u32 = 20;
/// It asks sooner if so many turns have brought the fleets no nearer.
const IDLE_RUN: u32 = 5;

/// The turn on which a run of turns began, and how far apart the fleets were then.
#[derive(Clone, Copy)]
struct Run {
    turn: u32,
    gap: Hexes,
}

impl Run {
    fn from(board: &Board) -> Self {
        Self { turn: board.turn, gap: board.gap() }
    }
}

/// A turn being played, and its events so far.
pub struct Turn<'a> {
    pub board: &'a mut Board,
    pub books: &'a mut [Book; 2],
    pub plans: [Plan; 2],
    pub dice: &'a mut Dice,
    pub events: Vec<Addressed<Event>>,
}

impl Turn<'_> {
    /// Plays a plotted turn, or several if both sides have asked to run on until contact.
    pub fn play(&mut self) {
        let run_on = self.plans.iter().all(|plan| plan.until_contact);
        let run = Run::from(self.board);
        self.board.ships.iter_mut().for_each(|ship| ship.wake.clear());
        while self.board.ending.is_none() {
            let (since, wind) = (self.events.len(), self.board.wind);
            self.make_signals();
            let first = self.initiative();
            for ship in self.sequence(first) {
                self.activate(ship);
            }
            self.close_turn();
            self.plans = Default::default();
            if !run_on || self.board.ending.is_some() {
                return;
            }
            match self.halt(since, wind, run) {
                // Fleets that were in contact already had no run to stop.
                Some(Halt::Contact) if run.gap <= self.board.tables.plotted.contact => return,
                Some(halt) => return self.tell(Event::Halted(halt)),
                None => {}
            }
        }
    }

    /// Why turns should stop running on, after one that began in this `wind` with the event at
    /// `since`.
    fn halt(&self, since: usize, wind: Wind, run: Run) -> Option<Halt> {
        let happened =
            |test: fn(&Event) -> bool| self.events.iter().skip(since).any(|told| test(&told.event));
        let upset = happened(|event| matches!(event, Event::Hindered { .. }))
            || self.books.iter().any(|book| !book.clone().review(self.board).is_empty());
        let (gap, turns) = (self.board.gap(), self.board.turn - run.turn);
        [
            (gap <= self.board.tables.plotted.contact, Halt::Contact),
            (happened(|event| matches!(event, Event::NewPass)), Halt::NewPass),
            (happened(|event| matches!(event, Event::Fired(_))), Halt::UnderFire),
            (self.board.wind.toward != wind.toward, Halt::WindShift),
            (upset, Halt::SignalNotKept),
            (turns >= IDLE_RUN && (run.gap..Hexes::MAX).contains(&gap), Halt::NoNearer),
            (turns >= LONGEST_RUN, Halt::LongRun),
        ]
        .into_iter()
        .find_map(|(holds, halt)| holds.then_some(halt))
    }

    /// Ends with the next turn's wind and commands, which players see before they give orders.
    fn close_turn(&mut self) {
        self.melee();
        self.status();
        if self.board.terms.in_campaign {
            self.withdraw();
        }
        let ahead = ahead_on_points(self.board);
        self.board.lead.note(self.board.turn, ahead);
        self.check_ending();
        self.end_run_on_contact();
        if self.board.ending.is_none() {
            self.board.turn += 1;
            self.open_turn();
        }
        for book in self.books.iter_mut() {
            book.strike_out_losses(self.board);
            book.form_commands(self.board);
        }
    }

    /// `until contact` stands no longer than its name says.
    fn end_run_on_contact(&mut self) {
        if self.board.gap() <= self.board.tables.plotted.contact {
            self.books.iter_mut().for_each(|book| book.running_on.clear());
            self.plans.iter_mut().for_each(|plan| plan.until_contact = false);
        }
    }

    /// Both at once, so that neither is chosen in sight of the other.
    fn settle_entries(&mut self) {
        for (book, plan) in self.books.iter_mut().zip(&self.plans) {
            book.settle_entry(self.board, plan.entry);
        }
    }

    pub fn make_signals(&mut self) {
        self.settle_entries();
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
            self.review(fleet);
        }
    }

    /// Tells of the fleet's formations that cannot keep their heading.
    fn review(&mut self, fleet: FleetId) {
        for (ships, hindrance, heading) in self.books[fleet.index()].review(self.board) {
            let ships = match &Who::parts(self.board, fleet, &ships)[..] {
                [only] if ships.len() > 1 && !only.contains(" to ") => {
                    format!(
                        "The {} {}",
                        self.board.fleet(fleet).nation,
                        if only == "all" { "fleet" } else { only }
                    )
                }
                parts => list(parts, "and"),
            };
            self.tell(Event::Hindered { ships, hindrance, heading });
        }
    }

    /// The fleet that moves first.
    pub fn initiative(&mut self) -> FleetId {
        let granted = FleetId::BOTH
            .into_iter()
            .find(|&it| self.board.turn == 1 && self.board.fleet(it).rules.first_initiative);
        if let Some(winner) = granted {
            let first = self.first_to_move(winner);
            self.tell(Event::InitiativeGranted { first: self.board.fleet(first).people().into() });
            return first;
        }
        loop {
            let rolls = FleetId::BOTH.map(|fleet| {
                let nation = self.board.fleet(fleet).nation.clone();
                let die = self.dice_of(fleet, Hope::High).d10(format_args!("initiative, {nation}"));
                (nation, Roll::new(die).with(Why::Quality, self.board.fleet_quality(fleet)))
            });
            let winner = FleetId::with_more(|fleet| {
                (rolls[fleet.index()].1.total(), self.board.fleet(fleet).audacity)
            });
            let first = winner.map(|winner| self.first_to_move(winner));
            self.tell(Event::Initiative {
                rolls,
                first: first.map(|it| self.board.fleet(it).people().into()),
            });
            if let Some(first) = first {
                return first;
            }
        }
    }

    /// The `winner` of the initiative chooses by its standing order.
    fn first_to_move(&self, winner: FleetId) -> FleetId {
        if self.books[winner.index()].move_first { winner } else { winner.enemy() }
    }

    /// Commands alternate, and then the ships that are out of command do.
    pub fn sequence(&self, first: FleetId) -> Vec<ShipId> {
        fn alternate<T>(first: Vec<T>, second: Vec<T>) -> impl Iterator<Item = T> {
            let rounds = first.len().max(second.len());
            let (mut first, mut second) = (first.into_iter(), second.into_iter());
            (0..rounds).flat_map(move |_| [first.next(), second.next()]).flatten()
        }
        let [ours, theirs] =
            [first, first.enemy()].map(|it| order_of_sailing(self.board, &self.books[it.index()]));
        alternate(ours.0, theirs.0).flatten().chain(alternate(ours.1, theirs.1)).collect()
    }

    /// The dice, with the next one counted towards the fleet's luck.
    fn dice_of(&mut self, fleet: FleetId, hope: Hope) -> &mut Dice {
        if self.dice.is_scratch() {
            return self.dice;
        }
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
    fn roll_test(
        &mut self,
        fleet: Option<FleetId>,
        who: Name,
        test: Test,
        modifiers: Roll,
        needs: Needs,
    ) -> Roll {
        use Test::{Break, CatchFire, Explode, Foul, Ground, Sink, Strike, Swamp};
        let dreaded =
            matches!(test, Break | CatchFire | Explode | Foul(_) | Ground | Sink | Strike | Swamp);
        let hope =
            if matches!(needs, Needs::AtMost(_)) == dreaded { Hope::High } else { Hope::Low };
        let dice = match fleet {
            Some(fleet) => self.dice_of(fleet, hope),
            None => &mut *self.dice,
        };
        let roll = modifiers.on(dice.d10(format_args!("{who} {test}")));
        self.tell(Event::Tested { who, test, roll: roll.clone(), needs });
        roll
    }

    fn passes(&mut self, ship: ShipId, test: Test, modifiers: Roll, needs: Needs) -> bool {
        let (fleet, name) = (Some(self.board[ship].holder()), self.name(ship));
        needs.is_met(&self.roll_test(fleet, name, test, modifiers, needs))
    }

    /// A plain die of `most` or less.
    fn happens(&mut self, ship: ShipId, test: Test, most: u8) -> bool {
        self.passes(ship, test, Roll::new(0), Needs::AtMost(most.into()))
    }
}
