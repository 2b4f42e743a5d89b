//! Flying Colors: fleet actions in the age of sail. `docs/flying-colors.md` gives the rules.

mod board;
mod chart;
mod counter;
mod hex;
mod rules;
mod scenario;
mod ship;
mod sight;
mod tables;
mod umpire;
mod wind;
