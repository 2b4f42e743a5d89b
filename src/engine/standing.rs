//! Where a game stands. All of it is public.

use super::{SeatId, Side};

/// The number of the question that a game is asking. Drafts and buttons are made for one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase(pub u32);

/// A game's turn and phase, and whom it waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub turn: u32,
    pub phase: Phase,
    /// What is asked for, to follow a ping: "orders for turn 6".
    pub prompt: String,
    pub awaiting: Awaiting,
}

/// The seats whose orders a game waits for, or how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaiting {
    /// Sealed orders, played together once the last of these seats has sent.
    Together(Vec<SeatId>),
    /// Each of these seats' orders are played as they arrive. With one seat, it is simply its turn.
    AsTheyCome(Vec<SeatId>),
    Nobody(Outcome),
}

impl Awaiting {
    pub fn seats(&self) -> &[SeatId] {
        match self {
            Self::Together(seats) | Self::AsTheyCome(seats) => seats,
            Self::Nobody(_) => &[],
        }
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Nobody(outcome) => Some(outcome),
            _ => None,
        }
    }
}

/// The result of a game that has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    /// One or two sentences: who won, and why.
    pub summary: String,
}
