//! What every scenario says of itself.

use serde::{Deserialize, Serialize};

use super::{Seat, Side};

/// A scenario's public description, with its sides and seats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Briefing {
    /// Lower-case ASCII: `sadras`.
    pub id: String,
    pub title: String,
    /// One line for a picker: "1782, 9 British v. 12 French, 12 turns".
    pub tagline: String,
    /// A paragraph that sets the scene.
    pub story: String,
    pub sides: Vec<Side>,
    pub seats: Vec<Seat>,
}

impl Briefing {
    pub fn is_umpired(&self) -> bool {
        self.seats.iter().any(Seat::is_umpires)
    }
}

/// The seats that whoever opens a game asks for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cast {
    /// With none, the scenario's own.
    pub names: Vec<String>,
    /// The GM is to have a seat too.
    pub umpired: bool,
}
