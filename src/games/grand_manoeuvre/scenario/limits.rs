//! The limits on a scenario file.

use std::ops::RangeInclusive;

use toml::Spanned;

use super::super::field::Field;
use super::super::geometry::{Spot, spelt};
use super::super::ground::Ground;
use super::super::troops::{Formation, Kind};
use super::super::unit::{Name, Unit};
use crate::engine::names::fold;
use crate::engine::{ScenarioError, SourceFile};
use crate::text::{is_name_character, shorten};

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
const RESERVED: &[&str] =
    &["and", "then", "via", "of", "all", "done", "text", "nearest", "flankers", "group"];
const NOT_FIRST: &[&str] = &["the", "to", "on", "at"];

pub fn usual_bases(kind: Kind) -> u8 {
    if kind.is_battery() { 2 } else { 4 }
}

pub fn most_bases(kind: Kind) -> u8 {
    if kind.is_battery() { 2 } else { 6 }
}

/// Whether a file or a GM may put the unit in this formation.
pub fn can_be_in(field: &Field, unit: &Unit, formation: Formation) -> bool {
    field.can_form(unit, formation) || unit.kind.is_battery() && formation >= Formation::Limbered
}

pub fn on_table(
    source: &SourceFile,
    at: &Spanned<Spot>,
    ground: &Ground,
) -> Result<Spot, ScenarioError> {
    let cause =
        format!("this place is off the table, which runs from 0/0 to {}", spelt(ground.size));
    source.ensure(ground.holds(*at.get_ref()), at, cause).map(|()| *at.get_ref())
}

pub fn name(source: &SourceFile, name: &Spanned<String>) -> Result<Name, ScenarioError> {
    check_name(name.get_ref()).map_err(|cause| source.fault(name, cause))
}

/// A name that can be typed in an order, and shown with no escaping.
pub fn check_name(name: &str) -> Result<Name, String> {
    let (text, folded) = (name.trim(), fold(name));
    let shown = shorten(text, 40);
    let plain = text.chars().all(|c| is_name_character(c) || c == '/')
        && folded.chars().all(|c| c.is_ascii_alphanumeric() || " /".contains(c))
        && folded.contains(|c: char| c.is_ascii_alphabetic())
        && text.chars().count() <= LONGEST_NAME;
    if !plain {
        return Err(format!(
            "“{shown}” cannot be used: a name is up to {LONGEST_NAME} letters, digits, spaces and \
             ' - / . with at least one letter"
        ));
    }
    let taken = |(nth, word): &(usize, &str)| {
        RESERVED.contains(word) || *nth == 0 && NOT_FIRST.contains(word)
    };
    match folded.split(' ').enumerate().find(taken) {
        Some((_, word)) => {
            Err(format!("“{shown}” holds the word “{word}”, which orders use; leave it out"))
        }
        None => Ok(text.into()),
    }
}
