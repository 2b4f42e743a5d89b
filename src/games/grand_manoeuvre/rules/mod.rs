//! The sums of the game, with no map. The referee's turn and `/umpire` both use them.

pub mod artillery;
pub mod combat;
pub mod deploy;
pub mod march;
pub mod morale;
pub mod skirmish;

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::troops::{Class, Rating, Worded};

/// A die and its named modifiers.
pub type Roll = crate::dice::Roll<&'static str>;

/// A function that throws the next d6.
pub type ThrowD6<'a> = &'a mut dyn FnMut() -> u8;

pub fn class_roll(class: Class, die: u8) -> Roll {
    Roll::new(die).with(class.label(), class.modifier())
}

/// The roll with each factor that applies, at its value in `values`.
fn factored<F: Worded + Ord>(roll: Roll, values: &BTreeMap<F, i8>, factors: &[(bool, F)]) -> Roll {
    factors.iter().fold(roll, |roll, &(applies, factor)| {
        roll.with_if(applies, factor.word(), values.get(&factor).copied().unwrap_or(0))
    })
}

/// A class test or an initiative test. A natural 1 fails and a natural 6 passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub roll: Roll,
    pub needs: i32,
}

impl Test {
    pub fn class(class: Class, die: u8) -> Self {
        Self { roll: class_roll(class, die), needs: 3 }
    }

    pub fn initiative(rating: Rating, die: u8) -> Self {
        Self { roll: Roll::new(die), needs: rating.needs() }
    }

    pub fn with_if(self, applies: bool, why: &'static str, amount: i32) -> Self {
        Self { roll: self.roll.with_if(applies, why, amount), ..self }
    }

    pub fn passed(&self) -> bool {
        self.roll.base() == 6 || self.roll.base() != 1 && self.roll.total() >= self.needs
    }
}

/// "2, class B +1 = 3, needing 3: passed".
impl Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let natural = self.passed() != (self.roll.total() >= self.needs);
        let natural =
            if natural { format!(" on a natural {}", self.roll.base()) } else { String::new() };
        write!(
            f,
            "{}, needing {}: {}{natural}",
            self.roll,
            self.needs,
            if self.passed() { "passed" } else { "failed" }
        )
    }
}
