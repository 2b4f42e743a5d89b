//! What can be told of hidden blocks from the printed set-up and the channel's reports alone.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Sighting};
use super::event::Fact;
use super::force::Shown;
use super::rules::movement::may_stand;
use super::setup::{Army, BlockId, Hex, Pile, Post, Setup};

pub fn at_the_start(setup: &Setup) -> BTreeMap<BlockId, Sighting> {
    let sighting = |id: BlockId| {
        let (places, pile) = match setup[id].start {
            Post::Map(hex) => (BTreeSet::from([hex]), None),
            Post::Pile(pile) => (BTreeSet::new(), Some(pile)),
            Post::Drawn(_) | Post::Prisoner => (BTreeSet::new(), Some(Pile::Pool)),
        };
        (id, Sighting { places, pile, strength: setup[id].strength })
    };
    setup.blocks().map(sighting).collect()
}

/// Takes in a fact that everybody has been told.
pub fn learn(board: &mut Board, fact: &Fact) {
    let setup = board.setup.clone();
    let is_in = |hex: Hex| move |it: &Sighting| it.places.contains(&hex);
    match *fact {
        Fact::Moved { ref track, .. } => {
            if let [from, .., to] = track.path[..] {
                update(board, track.army, is_in(from), |_, it| _ = it.places.insert(to));
            }
        }
        Fact::Arrived { army, pile, hex, .. } => {
            update(board, army, |it| it.pile == Some(pile), |_, it| _ = it.places.insert(hex));
        }
        Fact::Steps { army, hex, steps } => {
            let here = board.counts[hex][army].max(1);
            let share = (steps + here / 2) / here;
            update(board, army, is_in(hex), |id, it| {
                it.strength = (it.strength + share).min(setup[id].max);
            });
        }
        Fact::Battle { hex, ref shown, reserves, .. } => {
            for army in Army::BOTH.into_iter().filter(|&army| reserves[army] == 0) {
                update(board, army, is_in(hex), |_, it| _ = it.places.remove(&hex));
            }
            see(board, hex, shown);
        }
        Fact::Reserves { hex, ref shown } | Fact::Won { hex, ref shown, .. } => {
            see(board, hex, shown)
        }
        Fact::Fired { hex, ref hit, .. } => see(board, hex, hit),
        Fact::Fell { block, .. } | Fact::Gambled { taken: Some(block), .. } => {
            let (places, strength) = (BTreeSet::new(), setup[block].max);
            if let Some(known) = board.sightings.get_mut(&block) {
                *known = Sighting { places, pile: Some(Pile::Pool), strength };
            }
        }
        Fact::Disbanded { army, ref from } => {
            for &(hex, _) in from {
                update(board, army, is_in(hex), |_, it| it.pile = Some(Pile::Pool));
            }
        }
        Fact::PutToSea(_) => {
            if let Some(hex) = board.fighting().map(|battle| battle.hex) {
                update(board, Army::British, is_in(hex), |_, it| it.pile = Some(Pile::Pool));
            }
        }
        _ => {}
    }
}

fn update(
    board: &mut Board,
    army: Army,
    applies: impl Fn(&Sighting) -> bool,
    change: impl Fn(BlockId, &mut Sighting),
) {
    for (&id, sighting) in &mut board.sightings {
        if board.setup[id].army == army && applies(sighting) {
            change(id, sighting);
        }
    }
}

fn see(board: &mut Board, hex: Hex, shown: &[Shown]) {
    for &Shown { id, strength } in shown {
        if let Some(known) = board.sightings.get_mut(&id) {
            *known = Sighting { places: BTreeSet::from([hex]), pile: None, strength };
        }
    }
}

/// Once a phase's moves are all told, no block is where its army has none.
pub fn rule_out_empty_hexes(board: &mut Board) {
    for (&id, sighting) in &mut board.sightings {
        let army = board.setup[id].army;
        sighting.places.retain(|&hex| board.counts[hex][army] > 0);
        if sighting.places.is_empty() && sighting.pile == Some(Pile::Pool) {
            // It can only be off the map, where a block is made whole.
            let label = &board.setup[id];
            let has_served = label.start != Post::Pile(Pile::Pool);
            sighting.strength = if has_served { label.max } else { sighting.strength };
        }
    }
}

/// The blocks that the `hidden` ones of `army` in `hex` may be, beside those that are `seen`. If
/// the reports cannot account for them, as after a GM's edit, they may be any that are at large.
pub fn suspects(board: &Board, army: Army, hex: Hex, hidden: usize, seen: &[Shown]) -> Vec<Shown> {
    let setup = &*board.setup;
    let could_be_here = |&id: &BlockId| {
        let fits = may_stand(setup, id, hex);
        let is_seen = seen.iter().any(|face| face.id == id);
        setup[id].army == army && fits && !is_seen && !board.prisoners.contains(&id)
    };
    let shown = |id| {
        let strength = board.sightings.get(&id).map_or(setup[id].strength, |it| it.strength);
        Shown { id, strength: strength.max(1) }
    };
    let at_large: Vec<Shown> = setup.blocks().filter(could_be_here).map(shown).collect();
    let is_traced =
        |it: &&Shown| board.sightings.get(&it.id).is_some_and(|it| it.places.contains(&hex));
    let traced: Vec<Shown> = at_large.iter().filter(is_traced).copied().collect();
    if traced.len() >= hidden { traced } else { at_large }
}
