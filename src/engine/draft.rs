//! Orders as the referee handles them: text that a game has checked.

use serde::{Deserialize, Serialize};

/// A seat's orders so far. Each line is what one `/o` added, in the game's own spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub lines: Vec<String>,
}

impl Draft {
    /// The most that Discord's multi-line form can hand back for editing.
    pub const MOST_CHARACTERS: usize = 4000;

    /// A line for each order.
    pub fn of(orders: &[impl ToString]) -> Self {
        Self { lines: orders.iter().map(ToString::to_string).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn text(&self) -> String {
        self.lines.join("\n")
    }
}

/// Why a line was refused, and an order that would have worked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}{}", instead.as_ref().map(|order| format!(" Try `{order}`.")).unwrap_or_default())]
pub struct Refusal {
    pub why: String,
    pub instead: Option<String>,
}

impl Refusal {
    pub fn new(why: impl Into<String>) -> Self {
        Self { why: why.into(), instead: None }
    }
}

/// A refusal, and up to three legal texts that may have been meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub refusal: Refusal,
    pub readings: Vec<String>,
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self { readings: refusal.instead.iter().cloned().collect(), refusal }
    }
}

/// An order that is legal now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub order: String,
    /// A few plain words on what it does.
    pub meaning: String,
}

impl Suggestion {
    pub fn new(order: impl ToString, meaning: impl ToString) -> Self {
        Self { order: order.to_string(), meaning: meaning.to_string() }
    }
}

/// Orders on a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub label: String,
    /// It ends in `done` if it also sends.
    pub orders: String,
    /// It is the usual next step, and leads the channel's post.
    pub main: bool,
}

impl Shortcut {
    pub fn new(label: impl Into<String>, orders: impl Into<String>) -> Self {
        Self { label: label.into(), orders: orders.into(), main: false }
    }
}
