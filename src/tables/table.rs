//! A table, wherever it came from.

use std::fmt::{self, Display};

use super::axis::Axis;
use super::span::Span;
use crate::dice::Expr;

/// A look-up table, with one or two axes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub title: String,
    pub origin: Origin,
    /// With none, it can only be looked up.
    pub die: Option<Expr>,
    /// The die picks a column and not a row.
    pub across: bool,
    pub rows: Axis,
    /// A one-way table has one.
    pub columns: Axis,
    /// By row, then column.
    pub cells: Vec<Vec<String>>,
    /// One of the form `DE = Defender eliminated` explains a result.
    pub notes: Vec<String>,
}

/// The source of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Where it was printed.
    Published(String),
    /// Made up to fill a hole in the published rules.
    OurOwn,
    Uploaded,
}

/// A position in a table: a cell, a whole row or column, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub row: Option<usize>,
    pub column: Option<usize>,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Published(source) => write!(f, "Published: {source}"),
            Self::OurOwn => f.write_str("Our own, not a published table"),
            Self::Uploaded => f.write_str("This server's own table"),
        }
    }
}

/// The form in which titles are compared: "The Weather Table #2" is `weather 2`.
pub fn key(title: &str) -> String {
    let plain = deunicode::deunicode(title).to_lowercase().replace('\'', "");
    let words: Vec<&str> =
        plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let telling: Vec<&str> =
        words.iter().copied().filter(|word| !["the", "table"].contains(word)).collect();
    if telling.is_empty() { words } else { telling }.join(" ")
}

impl Table {
    pub fn new(
        title: &str,
        origin: Origin,
        rows: Axis,
        columns: Axis,
        cells: Vec<Vec<String>>,
    ) -> Self {
        Self {
            title: title.to_owned(),
            origin,
            die: None,
            across: false,
            rows,
            columns,
            cells,
            notes: Vec::new(),
        }
    }

    /// A game's table of what each of `rolls` gives. Rolls that give the same share a row.
    pub fn of_rolls(
        title: &str,
        origin: Origin,
        die: &str,
        rolls: Span,
        columns: &[&str],
        results: &dyn Fn(i32) -> Vec<String>,
    ) -> Self {
        let mut rows: Vec<(Span, Vec<String>)> = Vec::new();
        // An open end is tried further than any modifier reaches.
        for roll in rolls.low.max(-20)..=rolls.high.min(30) {
            let cells = results(roll as i32);
            match rows.last_mut() {
                Some((span, last)) if *last == cells => span.high = roll,
                _ => rows.push((Span::only(roll), cells)),
            }
        }
        if let [(first, _), .., (last, _)] = &mut rows[..] {
            (first.low, last.high) = (rolls.low, rolls.high);
        }
        let (spans, cells): (Vec<_>, _) = rows.into_iter().unzip();
        Self::new(title, origin, Axis::new("Roll", spans), Axis::new("", columns), cells)
            .rolled_with(die)
    }

    /// Gives a game's table its die, in dice notation.
    pub fn rolled_with(self, die: &str) -> Self {
        Self { die: die.parse().ok(), ..self }
    }

    pub fn rolled_across(self, die: &str) -> Self {
        Self { across: true, ..self.rolled_with(die) }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn is_two_way(&self) -> bool {
        self.columns.headings.len() > 1
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.cells.get(row).and_then(|cells| cells.get(column)).map_or("", String::as_str)
    }

    /// Where two numbers meet, in a table headed by numbers.
    pub fn place_of(&self, row: i64, column: i64) -> Place {
        Place { row: self.rows.at(row), column: self.columns.at(column) }
    }

    /// The axis that the die picks from, and the other.
    pub fn axes(&self) -> (&Axis, &Axis) {
        if self.across { (&self.columns, &self.rows) } else { (&self.rows, &self.columns) }
    }

    /// "2d6, 11 rows by 6 columns".
    pub fn shape(&self) -> String {
        let die = self.die.as_ref().map_or("no die".to_owned(), Expr::to_string);
        let rows = crate::text::count(self.rows.headings.len(), "row", "rows");
        match self.columns.headings.len() {
            1 => format!("{die}, {rows}"),
            columns => format!("{die}, {rows} by {columns} columns"),
        }
    }
}
