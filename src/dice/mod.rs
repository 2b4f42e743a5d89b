//! Dice: the checkable stream that games draw from, the notation that people type, and exact odds.

#[cfg(test)]
mod cases;
mod dialect;
#[cfg(test)]
mod dialect_cases;
mod die;
mod error;
mod fraction;
mod label;
mod luck;
mod mend;
mod modified;
mod modifier;
mod notation;
mod odds;
mod parse;
mod parse_group;
mod parse_pool;
mod phrase;
mod phrase_book;
mod pool;
mod pool_odds;
#[cfg(test)]
mod properties;
mod question;
mod request;
mod scanner;
mod stream;
mod summary;
mod throw;
mod wording;
mod words;

pub use error::DiceError;
pub use luck::Luck;
pub use modified::{Modified, Roll};
pub use notation::{Expr, Rolls};
pub use odds::{Odds, Percent};
pub use question::Question;
pub use stream::{Dice, Draw, Hope, Seed, Stake};
pub use summary::Target;

/// The limits that `docs/players/dice.md` states.
mod most {
    pub const CHARACTERS: usize = 500;
    pub const NESTING: usize = 20;
    /// Separate rolls in one request, counting repeats.
    pub const ROLLS: u32 = 50;
    /// Dice asked for in one request, counting repeats.
    pub const DICE: u32 = 1000;
    /// Dice thrown for one roll request, counting rerolls and explosions.
    pub const THROWS: u32 = 10_000;
    /// Modifiers of one set of dice.
    pub const MODIFIERS: usize = 20;
    pub const SIDES: u32 = 100_000;
    /// A script that reads JSON numbers as doubles still gets every total exactly.
    pub const NUMBER: i64 = 1_000_000_000_000_000;
}
