//! What a game says has happened.

use serde::{Deserialize, Serialize};

use super::Audience;

/// An event, when it happened and who may know of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Addressed<E> {
    pub turn: u32,
    pub audience: Audience,
    pub event: E,
}

/// The sums behind one event. The referee numbers entries within their turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub turn: u32,
    pub audience: Audience,
    pub text: String,
}

/// The public account of a phase, in Discord's markdown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Without markdown: "Sadras, turn 5 of 12: Héros is dismasted".
    pub headline: String,
    /// In reading order.
    pub lines: Vec<Line>,
}

/// One line of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub weight: Weight,
    pub text: String,
}

impl Line {
    pub fn new(weight: Weight, text: impl Into<String>) -> Self {
        Self { weight, text: text.into() }
    }
}

/// How much a line of a report matters. The lightest lines go first when a report must be
/// shortened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Weight {
    Routine,
    Notable,
    Vital,
}

/// All that came of starting a game or playing some orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// `None` if nothing happened in public, as when standing orders are set out of turn.
    pub report: Option<Report>,
    pub log: Vec<LogEntry>,
}
