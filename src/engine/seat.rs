//! Who plays, and who may know what.

use serde::{Deserialize, Serialize};

use super::names::slug;

/// A seat's place in its scenario's list. A scenario has at most 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u8);

/// Those who win or lose together. A side may have several seats, or none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// Lower-case ASCII, as typed in `side:`: `british`.
    pub id: String,
    /// As written in a report: "British".
    pub name: String,
}

impl Side {
    pub fn named(name: &str) -> Self {
        Self { id: slug(name), name: name.into() }
    }
}

/// A place for one player. Secrets belong to the seat, whoever holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub id: SeatId,
    pub side: Side,
    /// The side's name if this is its only seat, else such as "Pilot 2".
    pub name: String,
    /// The game can start without it.
    pub optional: bool,
}

impl Seat {
    const UMPIRE: &str = "gm";

    /// A side's only seat.
    pub fn sole(id: SeatId, side: Side) -> Self {
        Self { id, name: side.name.clone(), side, optional: false }
    }

    /// The seat of a GM who judges the game and sees all of it. It plays for no side.
    pub fn umpires(id: SeatId) -> Self {
        Self::sole(id, Side { id: Self::UMPIRE.into(), name: "GM".into() })
    }

    pub fn is_umpires(&self) -> bool {
        self.side.id == Self::UMPIRE
    }
}

/// Whoever is looking at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Spectator,
    Seat(SeatId),
}

impl Viewer {
    pub fn seat(self) -> Option<SeatId> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator => None,
        }
    }
}

/// Who is told of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    All,
    /// One bit for each [`SeatId`].
    Seats(u32),
}

impl Audience {
    pub fn only(seats: impl IntoIterator<Item = SeatId>) -> Self {
        Self::Seats(seats.into_iter().fold(0, |bits, seat| bits | bit(seat)))
    }

    pub fn includes(self, viewer: Viewer) -> bool {
        match (self, viewer) {
            (Self::All, _) => true,
            (Self::Seats(bits), Viewer::Seat(seat)) => bits & bit(seat) != 0,
            (Self::Seats(_), Viewer::Spectator) => false,
        }
    }
}

fn bit(seat: SeatId) -> u32 {
    1_u32.checked_shl(seat.0.into()).unwrap_or(0)
}
