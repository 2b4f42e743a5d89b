//! The options of `/game new`.

use super::Scenario;
use crate::engine::{Refusal, Variant};
use crate::games::black_flag::cards::Cards;
use crate::games::black_flag::ship::Ship;

/// Each with its seats.
const CREWS: [(&str, u8, &str); 3] = [
    ("solo", 1, "One seat, with no wait for others"),
    ("pair", 2, "Two seats"),
    ("trio", 3, "Three seats"),
];
const TWO_SHIPS: &str = "two-ships";
const HARD: &str = "hard";
const NO_RESOLVE: &str = "no-resolve";

pub fn offered(scenario: &Scenario) -> Vec<Variant> {
    let mut offers = Vec::new();
    if scenario.hard_waves.is_some() {
        offers.push(Variant::new(HARD, "Bigger waves, for the crews that the odds favour"));
    }
    if scenario.terms.resolve {
        offers.push(Variant::new(NO_RESOLVE, "Every pirate fights to the death"));
    }
    if scenario.seats > 1 {
        offers.push(Variant::new(TWO_SHIPS, "You fly two ships alone, and count as two pilots"));
    }
    let smaller = CREWS.iter().filter(|(_, seats, _)| *seats < scenario.seats);
    offers.extend(smaller.map(|(id, _, meaning)| Variant::new(*id, *meaning)));
    for build in Cards::built_in().iter().flat_map(|cards| &cards.builds).filter(|_| !scenario.lent)
    {
        offers.push(Variant::new(
            build.name.to_lowercase(),
            format!("An exercise in borrowed {} ships, which leaves careers alone", build.name),
        ));
    }
    offers
}

pub fn take(scenario: &Scenario, id: &str) -> Result<Scenario, Refusal> {
    let cards = Cards::built_in().map_err(Refusal::new)?;
    if !offered(scenario).iter().any(|variant| variant.id == id) {
        let rival = if cards.build(id).is_some() { "ship" } else { "size of crew" };
        return Err(Refusal::new(format!(
            "`{id}` does not go with your other options. Choose one {rival}."
        )));
    }
    let mut varied = scenario.clone();
    match id {
        HARD => varied.waves = varied.hard_waves.take().unwrap_or(varied.waves),
        NO_RESOLVE => varied.terms.resolve = false,
        TWO_SHIPS => (varied.seats, varied.two_ships) = (1, true),
        _ => {}
    }
    if let Some((_, seats, _)) = CREWS.iter().find(|(crew, ..)| *crew == id) {
        varied.seats = *seats;
    }
    if let Some(build) = cards.build(id) {
        (varied.ship, varied.lent) = (Ship::stock(cards, build), true);
    }
    Ok(varied)
}
