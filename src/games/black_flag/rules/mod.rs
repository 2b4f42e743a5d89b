//! The sums of the game: attacks, manoeuvres and pay.

pub mod combat;
pub mod manoeuvre;
pub mod pay;
