//! Flying Colors for people at a real table: `/umpire` and `/table`. The sums are those of
//! `rules/`.

mod broadside;
mod checks;
mod melee;
mod tables;

use std::sync::Arc;

pub use tables::{Draught, draughts, firepower, hits, tables};

use super::tables::Tables;
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, chances};

pub const PROCEDURES: &[Procedure] =
    &[broadside::BROADSIDE, checks::TACK, checks::RAKE, melee::MELEE, checks::STRIKE];

const AUDACITY: Input = Input::number("audacity", "Her side's Audacity", 0, 9);
const QUALITY: Input = Input::number("quality", "Quality of the best commander aboard", 0, 9);
const RANGE: Input =
    Input::number("range", "In hexes; 0 is point blank", 0, Tables::LONGEST_RANGE as i16)
        .required();

const FACES: std::ops::RangeInclusive<u8> = 0..=9;

fn numbers() -> Result<Arc<Tables>, Refusal> {
    Tables::built_in().map_err(Refusal::new)
}

fn d10(hand: &mut Hand<'_>) -> Result<u8, Refusal> {
    hand.die(FACES)
}

/// An input that counts 0 when it is left out.
fn or_zero<N: std::str::FromStr + Default>(inputs: &Inputs, input: &Input) -> N {
    inputs.number(input).unwrap_or_default()
}

/// The chance of each outcome of one die.
fn odds_of(outcome: impl Fn(u8) -> String) -> String {
    chances(FACES.map(|die| (outcome(die), 1.0)))
}
