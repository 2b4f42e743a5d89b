//! A picture in words, for those who cannot see it.

use super::page::Page;
use super::scene::{Outcome, Piece};
use super::vessel::Rig;
use crate::map::LONGEST_ALT;
use crate::text::join;

/// How much is said of each ship. The fullest that fits is used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Ends,
    Places,
    States,
    Headings,
}

pub fn describe(page: &Page) -> String {
    let mut tries = [Detail::Headings, Detail::States, Detail::Places]
        .into_iter()
        .map(|detail| words(page, detail));
    tries
        .find(|text| text.chars().count() <= LONGEST_ALT)
        .unwrap_or_else(|| words(page, Detail::Ends))
}

fn words(page: &Page, detail: Detail) -> String {
    let scene = page.scene;
    let caption = page.caption.as_ref().map_or(String::new(), |caption| format!(", {caption}"));
    let mut text = format!(
        "Chart of {}. {}{caption}. Wind toward {}, {}.",
        scene.title, scene.when, scene.wind.toward, scene.wind.speed
    );
    for route in &scene.routes {
        text += &format!(" Plan {}: {}.", route.letter, route.title);
    }
    for fleet in &scene.fleets {
        let ships: Vec<&Piece> =
            page.shown().filter(|piece| piece.look.livery == fleet.livery).collect();
        let list = match ships[..] {
            [] => "none in view".to_owned(),
            [first, .., last] if detail == Detail::Ends => {
                let [first, last] = [first, last].map(|piece| ship(piece, Detail::Headings));
                format!("{} in view, from {first} to {last}", ships.len())
            }
            _ => join(ships.iter().map(|piece| ship(piece, detail)), ", "),
        };
        text += &format!(" {} ({}): {list}.", fleet.name, fleet.strength());
    }
    if let Some(current) = scene.terms.current {
        text += &format!(" Current toward {current}.");
    }
    if !scene.entries.is_empty() {
        let ships: usize = scene.entries.iter().map(|entry| entry.ships).sum();
        text += &format!(" Yet to enter: {ships}.");
    }
    let shots = scene.shots.iter().filter(|shot| page.frame.shows(shot.from));
    let count = |outcome| shots.clone().filter(|shot| shot.outcome == outcome).count();
    let (hits, misses, plotted) =
        (count(Outcome::Hit) + count(Outcome::Rake), count(Outcome::Miss), count(Outcome::Plotted));
    if hits + misses > 0 {
        text += &format!(" Broadsides that hit: {hits} of {}.", hits + misses);
    }
    if scene.plots.len() + plotted > 0 {
        text += &format!(" Plotted moves: {}. Plotted shots: {plotted}.", scene.plots.len());
    }
    text
}

fn ship(piece: &Piece, detail: Detail) -> String {
    let mut text = format!("{} {}", piece.name, piece.berth.bow);
    if detail >= Detail::Headings {
        text += &format!(" heading {}", piece.berth.heading);
    }
    let look = piece.look;
    let states = [
        (look.damaged, "damaged"),
        (look.rig == Rig::Dismasted, "dismasted"),
        (look.burning, "on fire"),
    ];
    let states = states.into_iter().filter_map(|(holds, word)| holds.then_some(word));
    let states: Vec<&str> = piece.notes.iter().map(String::as_str).chain(states).collect();
    if detail >= Detail::States && !states.is_empty() {
        text += &format!(" ({})", states.join(", "));
    }
    text
}
