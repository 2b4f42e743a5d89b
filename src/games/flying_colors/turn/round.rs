//! The alternating pace: whose ships move next.

use serde::{Deserialize, Serialize};

use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Book;
use crate::games::flying_colors::captain::order_of_sailing;
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::ship::{AdmiralId, FleetId, ShipId};

/// How far a turn has gone. All of it is public.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    first: FleetId,
    to_act: FleetId,
    /// Whether each fleet has had a go this turn.
    has_acted: [bool; 2],
    /// Every command has moved, and the ships out of command have begun to.
    stragglers: bool,
    /// What the battle is waiting for.
    pub due: Due,
}

/// Ships that move one after another with no enemy between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Due {
    pub fleet: FleetId,
    pub go: Go,
    /// In their order of sailing, and only those yet to move.
    pub ships: Vec<ShipId>,
}

/// What a fleet moves in one go at the alternating pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Go {
    Command(AdmiralId),
    /// A fleet with no command on the map still has one go, to make its signals.
    Signals,
    Straggler,
}

fn commands_left(board: &Board, book: &Book) -> Vec<Due> {
    let due = |ships: Vec<ShipId>| {
        let admiral = board.command_of(*ships.first()?)?.admiral;
        Some(Due { fleet: book.fleet, go: Go::Command(admiral), ships })
    };
    order_of_sailing(board, book).0.into_iter().filter_map(due).collect()
}

impl Round {
    pub fn new(first: FleetId) -> Self {
        let due = Due { fleet: first, go: Go::Signals, ships: Vec::new() };
        Self { first, to_act: first, has_acted: [false; 2], stragglers: false, due }
    }

    /// Moves on to the next ships to act. `false` once all have.
    pub fn advance(&mut self, board: &Board, books: &[Book; 2]) -> bool {
        let command = |fleet: FleetId| {
            let signals = (!self.has_acted[fleet.index()]).then(|| Due {
                fleet,
                go: Go::Signals,
                ships: Vec::new(),
            });
            commands_left(board, &books[fleet.index()]).into_iter().next().or(signals)
        };
        let straggler = |fleet: FleetId| {
            let ship = *order_of_sailing(board, &books[fleet.index()]).1.first()?;
            Some(Due { fleet, go: Go::Straggler, ships: vec![ship] })
        };
        let next = [self.to_act, self.to_act.enemy()].into_iter().find_map(command).or_else(|| {
            let to_act = if self.stragglers { self.to_act } else { self.first };
            [to_act, to_act.enemy()].into_iter().find_map(straggler)
        });
        let Some(due) = next else { return false };
        self.stragglers = due.go == Go::Straggler;
        self.has_acted[due.fleet.index()] = true;
        (self.to_act, self.due) = (due.fleet.enemy(), due);
        true
    }

    /// What moves when the fleet that is due sends `plan`: the command that it points to, if a
    /// choice is still open, and perhaps only one ship of it.
    pub fn taken(&self, board: &Board, book: &Book, plan: &Plan) -> Due {
        let commands = commands_left(board, book);
        let begun = |admiral| {
            let mut his =
                board.commands.iter().filter(|it| it.admiral == admiral).flat_map(|it| &it.ships);
            his.any(|&ship| board[ship].moved)
        };
        let asked = board.seats_over(book.fleet, &self.due.ships);
        let is_open = |other: &&Due| {
            matches!(self.due.go, Go::Command(admiral) if !begun(admiral))
                && plan.next.is_some_and(|ship| other.ships.contains(&ship))
                && board
                    .seats_over(book.fleet, &other.ships)
                    .iter()
                    .all(|seat| asked.contains(seat))
        };
        let same = commands.iter().find(|it| it.go == self.due.go);
        let mut due = commands.iter().find(is_open).or(same).unwrap_or(&self.due).clone();
        due.ships.retain(|&ship| board[ship].is_manned());
        if plan.one_ship {
            due.ships = plan
                .next
                .filter(|ship| due.ships.contains(ship))
                .or(due.ships.first().copied())
                .into_iter()
                .collect();
        }
        due
    }

    /// Stays with this command if any of its ships has yet to move. Whether it has one.
    pub fn resume(&mut self, board: &Board, book: &Book, go: Go) -> bool {
        commands_left(board, book)
            .into_iter()
            .find(|it| it.go == go)
            .map(|rest| self.due = rest)
            .is_some()
    }
}

impl Due {
    /// "Hughes's command", "Exeter" or "the British fleet".
    pub fn name(&self, board: &Board) -> String {
        match (self.go, &self.ships[..]) {
            (_, &[ship]) => board[ship].name.to_string(),
            (Go::Command(admiral), _) => format!("{}'s command", board[admiral].name),
            _ => format!("the {} fleet", board.fleet(self.fleet).nation),
        }
    }
}
