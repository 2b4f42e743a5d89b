//! Rallying a unit, and a brigade's reaction to its losses.

use std::fmt::{self, Display};

use super::super::troops::{Class, Morale, Rating, words};
use super::{Test, ThrowD6};

/// A brigade that fails badly retires for this many turns.
pub const RETIRES_FOR: u32 = 2;

/// The designer's conditions. Either is enough.
pub fn may_rally(behind_a_line: bool, under_guns: bool) -> bool {
    behind_a_line || !under_guns
}

/// An attempt to rally a unit. The designer's rule: the officer and the unit must both pass, or
/// morale gets worse.
#[derive(Clone, Debug, PartialEq)]
pub struct Rally {
    pub rating: Rating,
    pub officer: Test,
    pub unit: Test,
    pub after: Morale,
}

impl Rally {
    pub fn attempt(class: Class, rating: Rating, before: Morale, d6: ThrowD6<'_>) -> Self {
        let (officer, unit) = (Test::initiative(rating, d6()), Test::class(class, d6()));
        let after =
            if officer.passed() && unit.passed() { before.better() } else { before.worse(1) };
        Self { rating, officer, unit, after }
    }

    pub fn succeeded(&self) -> bool {
        self.officer.passed() && self.unit.passed()
    }

    pub fn chance(class: Class, rating: Rating) -> f64 {
        chance(|die| Test::initiative(rating, die)) * chance(|die| Test::class(class, die))
    }
}

/// Of passing a test.
pub fn chance(test: impl Fn(u8) -> Test) -> f64 {
    (1..=6).filter(|&die| test(die).passed()).count() as f64 / 6.0
}

impl Display for Rally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Initiative ({}) {}. Class test {}.", self.rating, self.officer, self.unit)
    }
}

words! {
    /// The result of a brigade's reaction test.
    Reaction {
        CarriesOn = "carries on",
        Halts = "halts: an attack or advance becomes hold",
        Retires = "retires for 2 turns, then holds",
        Beaten = "is beaten, and retires for the rest of the game",
    }
}

/// Everything that bears on a brigade's reaction test.
pub struct Shock {
    pub rating: Rating,
    pub units: usize,
    pub shaken: usize,
    /// Broken or dispersed.
    pub lost: usize,
    pub commander_near: bool,
}

impl Shock {
    /// A beaten brigade takes no test.
    pub fn react(&self, d6: ThrowD6<'_>) -> (Reaction, Option<Test>) {
        if 2 * self.lost > self.units {
            return (Reaction::Beaten, None);
        }
        let others = (self.shaken + self.lost).saturating_sub(1) as i32;
        let test = Test::initiative(self.rating, d6())
            .with_if(true, "other units shaken or worse", -others)
            .with_if(self.commander_near, "commander near", 1);
        let reaction = match test.needs - test.roll.total() {
            _ if test.passed() => Reaction::CarriesOn,
            ..=2 => Reaction::Halts,
            _ => Reaction::Retires,
        };
        (reaction, Some(test))
    }
}
