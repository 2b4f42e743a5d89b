//! The limits on a scenario file, and mistakes with their lines.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;

use super::super::geometry::Spot;
use super::super::ground::Ground;
use super::super::unit::Name;
use crate::engine::ScenarioError;
use crate::engine::names::fold;
use crate::text::shorten;

pub const TABLE: RangeInclusive<f32> = 40.0..=300.0;
pub const TURNS: RangeInclusive<u32> = 1..=90;
pub const MADDENED: RangeInclusive<u8> = 2..=6;
pub const MOST_FEATURES: usize = 40;
pub const MOST_POINTS: usize = 30;
pub const MOST_OBJECTIVES: usize = 10;
pub const MOST_BRIGADES: usize = 12;
pub const MOST_UNITS: usize = 10;
const LONGEST_NAME: usize = 24;

/// Words that would split an order, or that the game makes names with.
const RESERVED: &[&str] = &["and", "then", "via", "of", "all", "done", "text", "nearest", "flankers", "group"];
const NOT_FIRST: &[&str] = &["the", "to", "on", "at"];

pub struct Proof<'t> {
    pub text: &'t str,
}

impl Proof<'_> {
    pub fn fault<T>(&self, at: &Spanned<T>, cause: impl Into<String>) -> ScenarioError {
        ScenarioError::at(self.text, at.span().start, cause)
    }

    pub fn ensure<T>(&self, holds: bool, at: &Spanned<T>, cause: impl Display) -> Result<(), ScenarioError> {
        if holds { Ok(()) } else { Err(self.fault(at, cause.to_string())) }
    }

    pub fn within<N: PartialOrd + Display + Copy>(
        &self,
        number: &Spanned<N>,
        what: &str,
        range: RangeInclusive<N>,
    ) -> Result<N, ScenarioError> {
        let cause = format!("{what} must be from {} to {}", range.start(), range.end());
        self.ensure(range.contains(number.get_ref()), number, cause).map(|()| *number.get_ref())
    }

    pub fn at_most<T>(&self, entries: &[Spanned<T>], most: usize, what: &str) -> Result<(), ScenarioError> {
        entries.get(most).map_or(Ok(()), |extra| Err(self.fault(extra, format!("there may be {most} {what} at most"))))
    }

    pub fn on_table(&self, at: &Spanned<Spot>, ground: &Ground) -> Result<Spot, ScenarioError> {
        let cause = format!("this place is off the table, which runs from 0/0 to {}", ground.size);
        self.ensure(ground.holds(*at.get_ref()), at, cause).map(|()| *at.get_ref())
    }

    /// A name that can be typed in an order, and shown with no escaping.
    pub fn name(&self, name: &Spanned<String>) -> Result<Name, ScenarioError> {
        let (text, folded) = (name.get_ref().trim(), fold(name.get_ref()));
        let shown = shorten(text, 40);
        let plain = text.chars().all(|c| c.is_alphanumeric() || " '-/.".contains(c))
            && folded.chars().all(|c| c.is_ascii_alphanumeric() || " /".contains(c))
            && folded.contains(|c: char| c.is_ascii_alphabetic())
            && text.chars().count() <= LONGEST_NAME;
        let rule =
            format!("a name is up to {LONGEST_NAME} letters, digits, spaces and ' - / . with at least one letter");
        self.ensure(plain, name, format!("“{shown}” cannot be used: {rule}"))?;
        let taken = |(nth, word): &(usize, &str)| RESERVED.contains(word) || *nth == 0 && NOT_FIRST.contains(word);
        match folded.split(' ').enumerate().find(taken) {
            Some((_, word)) => {
                Err(self.fault(name, format!("“{shown}” holds the word “{word}”, which orders use; leave it out")))
            }
            None => Ok(text.into()),
        }
    }
}
