//! Who can be quartered for the winter.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::supply::Steps;
use crate::games::liberty::board::Board;
use crate::games::liberty::force::{Block, Force};
use crate::games::liberty::setup::{BlockId, Hex, Kind, Setup};

/// What a player wants for a block in winter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Stay,
    Disband,
}

/// What winter does with a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Quartered,
    /// It stays without supply, and rolls for it.
    Gambles,
    GoesHome(Hex),
    Disbands,
}

/// The blocks that a hex feeds, with so many leaders in it.
pub fn room(setup: &Setup, hex: Hex, leaders: usize) -> usize {
    let place = &setup[hex];
    if place.home.is_some() {
        usize::from(place.supply) + leaders * usize::from(setup.leader_shelters)
    } else {
        0
    }
}

pub fn may_gamble(setup: &Setup, hex: Hex, strength: u8) -> bool {
    strength == 1 && setup.gamble.contains(&hex)
}

/// A legal winter that grants what wishes it can, and otherwise keeps the best blocks. Nobody
/// gambles unasked.
pub fn fates(
    board: &Board,
    force: &Force,
    wishes: &BTreeMap<BlockId, Wish>,
    steps: &Steps,
) -> Vec<(Block, Hex, Fate)> {
    let setup = &*board.setup;
    let wished = |block: &Block, wish| wishes.get(&block.id) == Some(&wish);
    let leads =
        |block: &Block| setup[block.id].kind == Kind::Leader && !wished(block, Wish::Disband);
    let mut fates = Vec::new();
    for hex in setup.hexes() {
        let grown = |block: &Block| Block {
            strength: block.strength + steps.get(&block.id).unwrap_or(&0),
            ..*block
        };
        let mut blocks: Vec<Block> = force.at(hex).map(grown).collect();
        let gambles =
            |block: &Block| wished(block, Wish::Stay) && may_gamble(setup, hex, block.strength);
        blocks.sort_by_key(|block| {
            Reverse((
                leads(block),
                wished(block, Wish::Stay),
                !gambles(block),
                block.firepower(setup),
                block.strength,
            ))
        });
        let mut room = room(setup, hex, blocks.iter().filter(|block| leads(block)).count());
        for block in blocks {
            let label = &setup[block.id];
            let fate = match label.home() {
                _ if wished(&block, Wish::Disband) => Fate::Disbands,
                _ if label.kind == Kind::Warship => Fate::Quartered,
                Some(home) if home == hex => Fate::Quartered,
                Some(_) if gambles(&block) => Fate::Gambles,
                Some(home) if !board.holds(force.army.enemy(), home) => Fate::GoesHome(home),
                Some(_) => Fate::Disbands,
                None if room > 0 => {
                    room -= 1;
                    Fate::Quartered
                }
                None if gambles(&block) => Fate::Gambles,
                None => Fate::Disbands,
            };
            fates.push((block, hex, fate));
        }
    }
    fates
}
