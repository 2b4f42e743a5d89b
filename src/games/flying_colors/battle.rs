//! A battle in play, and what each viewer may know of it.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::board::{Board, EndCause, Ending};
use super::book::Book;
use super::bot::Reading;
use super::event::Event;
use super::orders::{Plan, Who};
use super::ship::{FleetId, ShipId};
use super::turn::Turn;
use crate::dice::Dice;
use crate::engine::{Addressed, Audience, Seat, SeatId};
use crate::text::list;

/// The whole state of a battle, with both fleets' secrets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    pub board: Board,
    pub books: [Book; 2],
    /// At the alternating pace, each fleet's orders that have been sent and are yet to be played.
    pub held: [Plan; 2],
}

/// The board, and one fleet's standing orders or nobody's.
pub struct Lookout {
    pub board: Board,
    pub book: Option<Book>,
    pub seat: Option<SeatId>,
    pub held: Plan,
    /// What the bot makes of the enemy's last moves, once it has looked.
    pub reading: OnceLock<Reading>,
}

pub fn told(board: &Board, event: Event) -> Addressed<Event> {
    Addressed { turn: board.turn, audience: Audience::All, event }
}

impl Board {
    /// The fleet's seats that have a ship to order.
    fn seats_in_action(&self, fleet: FleetId) -> Vec<SeatId> {
        self.seats_over(fleet, &self.ids(|ship| ship.is_manned() && ship.holder() == fleet))
    }

    /// The seats whose orders the battle waits for.
    pub fn awaited(&self) -> Vec<SeatId> {
        match &self.round {
            Some(round) => self.seats_over(round.due.fleet, &round.due.ships),
            None => {
                FleetId::BOTH.into_iter().flat_map(|fleet| self.seats_in_action(fleet)).collect()
            }
        }
    }
}

impl Battle {
    pub fn new(mut board: Board) -> Self {
        let books = FleetId::BOTH.map(|fleet| Book::opening(&board, fleet));
        books.iter().for_each(|book| book.form_commands(&mut board));
        Self { board, books, held: Default::default() }
    }

    /// Plays part of a turn with the plans that are held.
    pub fn turn(
        &mut self,
        dice: &mut Dice,
        part: impl FnOnce(&mut Turn<'_>),
    ) -> Vec<Addressed<Event>> {
        let Self { board, books, held } = self;
        let mut turn = Turn { board, books, plans: std::mem::take(held), dice, events: Vec::new() };
        part(&mut turn);
        *held = turn.plans;
        turn.events
    }

    /// Makes the rolls that come before the first orders.
    pub fn open(&mut self, dice: &mut Dice) -> Vec<Addressed<Event>> {
        self.turn(dice, |turn| {
            turn.events.push(told(turn.board, Event::Opening));
            turn.open_battle();
            turn.books.iter().for_each(|book| book.form_commands(turn.board));
            if turn.board.terms.alternating {
                turn.open_rounds();
            }
        })
    }

    pub fn lookout(&self, seat: Option<SeatId>) -> Lookout {
        let side =
            seat.and_then(|seat| self.board.officer(seat)).map(|officer| officer.fleet.index());
        Lookout {
            board: self.board.clone(),
            book: side.map(|side| self.books[side].clone()),
            seat,
            held: side.map(|side| self.held[side].clone()).unwrap_or_default(),
            reading: OnceLock::new(),
        }
    }

    /// Takes in what these seats have sent, and plays on if they are all that the battle waits for.
    pub fn receive(&mut self, sent: &[(SeatId, Plan)], dice: &mut Dice) -> Vec<Addressed<Event>> {
        let is_due =
            self.board.awaited().iter().all(|seat| sent.iter().any(|(sender, _)| sender == seat));
        let plans = FleetId::BOTH.map(|fleet| {
            let of = |seat| sent.iter().find(|(sender, _)| *sender == seat).map(|(_, plan)| plan);
            let plans = self.board.officers_of(fleet).filter_map(|officer| of(officer.seat));
            let plan = Plan::merged(plans)?;
            Some(Plan { until_contact: self.set_pace(fleet, sent), ..plan })
        });
        let gifts: Vec<_> = plans.iter().flatten().flat_map(|plan| plan.gifts.clone()).collect();
        let due = self.board.round.as_ref().map(|round| round.due.fleet);
        let mut events = match due {
            _ if self.board.ending.is_some() => Vec::new(),
            None if is_due => self.play(plans.map(Option::unwrap_or_default), dice),
            None => Vec::new(),
            Some(due) => self.turn(dice, |turn| {
                for (fleet, plan) in FleetId::BOTH.into_iter().zip(&plans) {
                    match plan {
                        Some(plan) if is_due && fleet == due => turn.take_go(fleet, plan),
                        Some(plan) => turn.hold(fleet, plan),
                        None => {}
                    }
                }
            }),
        };
        for (ships, to) in gifts {
            events.extend(self.hand_over(&ships, to));
        }
        events
    }

    /// Keeps each seat's `until contact` or `one turn`. Whether all of the fleet now run on.
    fn set_pace(&mut self, fleet: FleetId, sent: &[(SeatId, Plan)]) -> bool {
        let book = &mut self.books[fleet.index()];
        let is_ours = |seat| self.board.officer(seat).is_some_and(|it| it.fleet == fleet);
        for (seat, plan) in sent.iter().filter(|(seat, _)| is_ours(*seat)) {
            if book.runs_on(*seat, plan) {
                book.running_on.insert(*seat);
            } else {
                book.running_on.remove(seat);
            }
        }
        self.board.seats_in_action(fleet).iter().all(|seat| book.running_on.contains(seat))
    }

    /// Plays a plotted turn.
    pub fn play(&mut self, plans: [Plan; 2], dice: &mut Dice) -> Vec<Addressed<Event>> {
        self.held = plans;
        self.turn(dice, |turn| turn.play())
    }

    fn hand_over(&mut self, ships: &[ShipId], seat: SeatId) -> Option<Addressed<Event>> {
        self.board.officer(seat)?;
        ships.iter().for_each(|&ship| self.board[ship].seat = Some(seat));
        self.taken_over(ships, seat)
    }

    fn taken_over(&self, ships: &[ShipId], seat: SeatId) -> Option<Addressed<Event>> {
        let to = self.board.officer(seat)?.clone();
        let ships = Some(list(Who::parts(&self.board, to.fleet, ships), "and"))
            .filter(|names| !names.is_empty())?;
        Some(told(&self.board, Event::HandedOver { ships, to: to.name }))
    }

    /// One of a team leaves his ships to its senior, and the last gives up the battle. The ships
    /// still name his seat, so that they go back to it if it is filled again.
    pub fn resign(&mut self, seat: SeatId) -> Vec<Addressed<Event>> {
        let Some(fleet) = self.board.officer(seat).map(|officer| officer.fleet) else {
            return Vec::new();
        };
        let ships = self.board.ids(|ship| self.board.is_under(ship.id, seat));
        if self.board.stand_down(seat) {
            let senior = self.board.senior(fleet).map(|officer| officer.seat);
            return senior.and_then(|senior| self.taken_over(&ships, senior)).into_iter().collect();
        }
        self.board.ending.get_or_insert(Ending {
            winner: Some(fleet.enemy()),
            cause: EndCause::Resigned(fleet),
        });
        vec![told(&self.board, Event::Ended)]
    }

    pub fn reinstate(&mut self, seat: &Seat, fleet: FleetId) -> Vec<Addressed<Event>> {
        self.board.recall(seat, fleet);
        let ships = self.board.ids(|ship| self.board.is_under(ship.id, seat.id));
        self.taken_over(&ships, seat.id).into_iter().collect()
    }
}
