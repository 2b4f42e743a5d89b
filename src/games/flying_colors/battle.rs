//! A battle in play, and what each viewer may know of it.

use serde::{Deserialize, Serialize};

use super::board::{Board, EndCause, Ending};
use super::book::Book;
use super::event::{Event, Halt};
use super::orders::Plan;
use super::ship::FleetId;
use super::turn::Turn;
use crate::dice::Dice;
use crate::engine::{Audience, Told};

/// The most turns that "until contact" plays without asking again.
const LONGEST_RUN: u32 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    pub board: Board,
    pub books: [Book; 2],
}

/// The board, and one fleet's standing orders or nobody's.
pub struct Lookout {
    pub board: Board,
    pub book: Option<Book>,
}

pub fn told(board: &Board, event: Event) -> Told<Event> {
    Told { turn: board.turn, audience: Audience::All, event }
}

impl Battle {
    pub fn new(mut board: Board) -> Self {
        let books = FleetId::BOTH.map(|fleet| Book::opening(&board, fleet));
        books.iter().for_each(|book| book.form_commands(&mut board));
        Self { board, books }
    }

    /// Makes the rolls that come before the first orders.
    pub fn open(&mut self, dice: &mut Dice) -> Vec<Told<Event>> {
        let Self { board, books } = self;
        let events = vec![told(board, Event::Opening)];
        let mut turn = Turn { board, books, plans: Default::default(), dice, events };
        turn.open_battle();
        let events = turn.events;
        self.books.iter().for_each(|book| book.form_commands(&mut self.board));
        events
    }

    pub fn lookout(&self, fleet: Option<FleetId>) -> Lookout {
        Lookout { board: self.board.clone(), book: fleet.map(|fleet| self.books[fleet.index()].clone()) }
    }

    /// Plays a turn, or several if both sides have asked to run on until contact.
    pub fn play(&mut self, mut plans: [Plan; 2], dice: &mut Dice) -> Vec<Told<Event>> {
        let mut events = Vec::new();
        let run_on = plans.iter().all(|plan| plan.until_contact);
        let first_turn = self.board.turn;
        self.board.ships.iter_mut().for_each(|ship| ship.wake.clear());
        while self.board.ending.is_none() {
            let wind = self.board.wind;
            let Self { board, books } = self;
            let played = Turn { board, books, plans: std::mem::take(&mut plans), dice, events: Vec::new() }.play();
            let upset = played.iter().any(|told| matches!(told.event, Event::Hindered { .. }));
            let new_pass = played.iter().any(|told| matches!(told.event, Event::NewPass));
            events.extend(played);
            if !run_on || self.board.ending.is_some() {
                break;
            }
            let halt = if self.board.gap() <= self.board.tables.plotted.contact {
                Halt::Contact
            } else if new_pass {
                Halt::NewPass
            } else if self.board.wind.toward != wind.toward {
                Halt::WindShift
            } else if upset || self.books.iter().any(|book| !book.clone().review(&self.board).is_empty()) {
                Halt::SignalNotKept
            } else if self.board.turn - first_turn >= LONGEST_RUN {
                Halt::LongRun
            } else {
                continue;
            };
            events.push(told(&self.board, Event::Halted(halt)));
            break;
        }
        events
    }

    pub fn resign(&mut self, fleet: FleetId) -> Vec<Told<Event>> {
        self.board.ending.get_or_insert(Ending { winner: Some(fleet.enemy()), cause: EndCause::Resigned(fleet) });
        vec![told(&self.board, Event::Ended)]
    }
}
