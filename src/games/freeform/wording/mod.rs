//! A freeform game in words.

mod deeds;
mod position;

pub use deeds::{change, deed, read_back};
pub use position::{NO_DECK, card, counter, decks, hand, roster, sighting, status};

use super::counter::{Tag, Value};
use super::state::State;
use crate::engine::SeatId;
use crate::text::list;

pub fn names(state: &State, seats: &[SeatId]) -> String {
    list(seats.iter().map(|seat| state.name(*seat)), "and")
}

fn tag(state: &State, Tag { name, owner }: &Tag) -> String {
    owner.map_or(name.clone(), |owner| format!("{name} ({})", state.name(owner)))
}

/// ", infantry, strength 7", or nothing.
fn printed(kind: &str, values: &[(String, Value)]) -> String {
    let kind = (!kind.is_empty()).then(|| format!(", {kind}"));
    kind.into_iter().chain(values.iter().map(|(name, value)| format!(", {name} {value}"))).collect()
}
