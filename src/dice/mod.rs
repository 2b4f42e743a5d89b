//! Dice: the checkable stream that games draw from, and rolls that explain themselves.

mod modified;
mod stream;

pub use modified::{Modified, Roll};
pub use stream::{Dice, Draw, Seed};
