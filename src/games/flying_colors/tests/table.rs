//! A built-in battle with its options, played through the contract as the referee plays it.

use super::helpers::{add_orders, file};
use crate::dice::{Dice, Seed};
use crate::engine::{Addressed, Game, Presentation, Refusal, SeatId, Standing};
use crate::games::flying_colors::FlyingColors;
use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::Event;
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::scenario::Scenario;
use crate::games::flying_colors::ship::Ship;
use crate::text::join;

pub fn scenario(id: &str, options: &[&str]) -> Result<Scenario, Refusal> {
    options.iter().try_fold(Scenario::read(file(id)).unwrap(), |it, option| it.vary(option))
}

pub struct Table {
    pub battle: Battle,
    dice: Dice,
    /// Those of the last thing played.
    pub events: Vec<Addressed<Event>>,
}

impl Table {
    /// Every seat is taken, and the first side wins the first initiative.
    pub fn of(id: &str, options: &[&str]) -> Self {
        let scenario = scenario(id, options).unwrap();
        let seats: Vec<_> = scenario.opening.officers.iter().map(|officer| officer.seat).collect();
        Self::seating(&scenario, &seats, Dice::loaded([9, 0]))
    }

    pub fn seeded(scenario: &Scenario, game: u64) -> Self {
        Self::seating(scenario, &[SeatId(0), SeatId(1)], Dice::new(Seed::numbered(5, game), 0))
    }

    pub fn seating(scenario: &Scenario, seats: &[SeatId], mut dice: Dice) -> Self {
        let (battle, events) = FlyingColors::start(scenario, seats, &mut dice);
        Self { battle, dice, events }
    }

    pub fn board(&self) -> &Board {
        &self.battle.board
    }

    #[track_caller]
    pub fn ship(&self, name: &str) -> &Ship {
        self.board().called(name)
    }

    pub fn ship_mut(&mut self, name: &str) -> &mut Ship {
        let id = self.ship(name).id;
        &mut self.battle.board[id]
    }

    #[track_caller]
    pub fn seat(&self, name: &str) -> SeatId {
        self.board().officers.iter().find(|officer| &*officer.name == name).expect(name).seat
    }

    pub fn standing(&self) -> Standing {
        FlyingColors::standing(&self.battle)
    }

    pub fn awaited(&self) -> String {
        join(
            self.standing()
                .awaiting
                .seats()
                .iter()
                .map(|&seat| &self.board().officer(seat).unwrap().name),
            ", ",
        )
    }

    /// Those that have moved this turn.
    pub fn moved(&self) -> String {
        join(self.board().ships.iter().filter(|ship| ship.moved).map(|ship| &ship.name), " ")
    }

    pub fn plan(&self, seat: SeatId, text: &str) -> Result<Plan, String> {
        let view = self.battle.lookout(Some(seat));
        add_orders::<FlyingColors>(&view, Plan::default(), text).map_err(|refusal| refusal.why)
    }

    #[track_caller]
    pub fn refuses(&self, seat: &str, text: &str, saying: &str) {
        let refusal = self.plan(self.seat(seat), text).expect_err(text);
        assert!(refusal.contains(saying), "{refusal}");
    }

    pub fn read_back(&self, seat: &str, text: &str) -> String {
        let seat = self.seat(seat);
        FlyingColors::read_back(&self.battle.lookout(Some(seat)), &self.plan(seat, text).unwrap())
    }

    #[track_caller]
    pub fn send(&mut self, seat: &str, text: &str) -> &mut Self {
        self.send_all(vec![(self.seat(seat), text.to_owned())])
    }

    /// Each seat that is awaited sends what `orders` gives it.
    #[track_caller]
    pub fn ask(&mut self, orders: impl Fn(&Self, SeatId) -> String) -> &mut Self {
        self.send_all(
            self.standing()
                .awaiting
                .seats()
                .iter()
                .map(|&seat| (seat, orders(self, seat)))
                .collect(),
        )
    }

    pub fn bot(&self, seat: SeatId) -> String {
        join(FlyingColors::autopilot(&self.battle.lookout(Some(seat))), "; ")
    }

    #[track_caller]
    fn send_all(&mut self, sent: Vec<(SeatId, String)>) -> &mut Self {
        let plans =
            sent.iter().map(|(seat, text)| (*seat, self.plan(*seat, text).unwrap())).collect();
        self.events = FlyingColors::apply(&mut self.battle, plans, &mut self.dice);
        self
    }

    pub fn report(&self) -> String {
        self.battle.report(&self.events).join("\n")
    }
}
