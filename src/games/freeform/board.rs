//! The map and its counters.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::engine::SeatId;

/// The map and its counters.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Board {
    pub grid: Option<Grid>,
    pub counters: Vec<Counter>,
}

/// The shape and size of the map.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub hexes: bool,
    pub columns: u8,
    pub rows: u8,
}

/// A square or hex, counted from 0 and shown as `A1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

/// What tells one counter from another. Two seats may each have a counter of one name, or a refusal
/// would betray a hidden one.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    pub owner: Option<SeatId>,
}

/// A piece on the map, and who can see it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Counter {
    pub tag: Tag,
    pub at: Cell,
    /// Where it stood before its last move, until the next orders are played.
    pub from: Option<Cell>,
    /// The seats that were shown it only after that move, and where it then stood. Their arrows
    /// start there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub first_seen: Vec<(SeatId, Cell)>,
    /// The seats that see it besides its owner and the GM. `None` is everybody.
    pub seen_by: Option<Vec<SeatId>>,
}

/// One change to the map.
#[derive(Clone)]
pub enum Change {
    Grid(Grid),
    Place(Counter),
    Move(Tag, Cell),
    Show(Tag, Option<Vec<SeatId>>),
    Remove(Tag),
}

impl Board {
    pub const MOST_COUNTERS: usize = 200;

    pub fn counter(&self, tag: &Tag) -> Option<&Counter> {
        self.counters.iter().find(|counter| counter.tag == *tag)
    }

    /// Whether everybody will hear of this change, which has yet to be made.
    pub fn is_public(&self, change: &Change) -> bool {
        match change {
            Change::Grid(_) => true,
            Change::Place(Counter { seen_by, .. }) | Change::Show(_, seen_by) => seen_by.is_none(),
            Change::Move(tag, _) | Change::Remove(tag) => {
                self.counter(tag).is_some_and(|it| it.seen_by.is_none())
            }
        }
    }

    pub fn change(&mut self, change: &Change) {
        let mut alter = |tag: &Tag, how: &dyn Fn(&mut Counter)| {
            self.counters.iter_mut().filter(|counter| counter.tag == *tag).for_each(how);
        };
        match change {
            Change::Move(tag, to) => alter(tag, &|counter| {
                (counter.from, counter.at) = (counter.from.or(Some(counter.at)), *to)
            }),
            Change::Show(tag, seats) => alter(tag, &|counter| counter.show(seats.clone())),
            Change::Grid(grid) => self.grid = Some(*grid),
            Change::Place(counter) => self.counters.push(counter.clone()),
            Change::Remove(tag) => self.counters.retain(|counter| counter.tag != *tag),
        }
        // A player may have shrunk the grid under a counter that they could not see.
        if let Some(grid) = self.grid {
            for counter in &mut self.counters {
                counter.at = Cell {
                    column: counter.at.column.min(grid.last().column),
                    row: counter.at.row.min(grid.last().row),
                };
                counter.from = counter.from.filter(|from| grid.holds(*from) && *from != counter.at);
            }
        }
    }
}

impl Counter {
    /// Those who see it only now must not see where it came from. Those who saw it in secret before
    /// keep their arrow, or its going would tell them that another has been shown it.
    fn show(&mut self, seats: Option<Vec<SeatId>>) {
        match &seats {
            Some(seats) if self.seen_by.is_some() => {
                self.first_seen.retain(|(seat, _)| seats.contains(seat));
                let newcomers = seats.iter().filter(|&&seat| !self.is_seen_by(Some(seat)));
                let newcomers: Vec<_> = newcomers.map(|&seat| (seat, self.at)).collect();
                self.first_seen.extend(newcomers);
            }
            _ => self.forget_move(),
        }
        self.seen_by = seats;
    }

    pub fn forget_move(&mut self) {
        (self.from, self.first_seen) = (None, Vec::new());
    }

    pub fn is_seen_by(&self, seat: Option<SeatId>) -> bool {
        self.seen_by.as_ref().is_none_or(|seats| {
            seat.is_some_and(|it| seats.contains(&it) || self.tag.owner == seat)
        })
    }
}

impl Grid {
    pub const SIDES: std::ops::RangeInclusive<u8> = 2..=52;

    pub fn holds(self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    pub fn last(self) -> Cell {
        Cell { column: self.columns.saturating_sub(1), row: self.rows.saturating_sub(1) }
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} by {} {}, A1 to {}",
            self.columns,
            self.rows,
            if self.hexes { "hexes" } else { "squares" },
            self.last()
        )
    }
}

impl Cell {
    /// `C4`, `ab12`, or a column and row of two digits each, `0304`.
    pub fn read(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let (column, row) = match letters.to_ascii_uppercase().as_bytes() {
            [] if digits.len() == 4 => {
                (digits.get(..2)?.parse::<u8>().ok()?.checked_sub(1)?, digits.get(2..)?)
            }
            [letter @ b'A'..=b'Z'] => (letter - b'A', digits),
            [b'A', letter @ b'A'..=b'Z'] => (letter - b'A' + 26, digits),
            _ => return None,
        };
        Some(Self { column, row: row.parse::<u8>().ok()?.checked_sub(1)? })
    }

    pub fn letters(column: u8) -> String {
        format!("{}{}", if column < 26 { "" } else { "A" }, char::from(b'A' + column % 26))
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letters(self.column), u16::from(self.row) + 1)
    }
}
