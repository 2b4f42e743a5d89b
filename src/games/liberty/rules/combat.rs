//! Who fires when, who is hit, and the ways out of a battle.

use std::cmp::Reverse;

use super::movement::sails;
use crate::games::liberty::board::{Approach, Battle, Board};
use crate::games::liberty::force::Block;
use crate::games::liberty::setup::{Hex, Kind, Rating, Setup};

/// Each letter in turn, and whether it is the defenders' go, which comes first.
pub fn sequence() -> impl Iterator<Item = (char, bool)> {
    Rating::LETTERS.into_iter().flat_map(|letter| [(letter, true), (letter, false)])
}

/// A hit falls on the block that ranks highest: the strongest, then a volunteer, then the worst
/// rated.
pub fn exposure(strength: u8, shield: bool, rating: Rating) -> impl Ord {
    (strength, shield, Reverse(rating.worth()))
}

/// An Indian block defends its home one better.
pub fn rating(setup: &Setup, block: &Block, battle: &Battle) -> Rating {
    let label = &setup[block.id];
    let at_home = label.home() == Some(battle.hex) && battle.attacker != label.army;
    Rating { hits_on: label.rating.hits_on + u8::from(at_home), ..label.rating }
}

/// A way out of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Land(Hex),
    Sea(Hex),
    /// Out to sea with no port to make for, and so to the pool.
    Away,
}

impl Exit {
    pub fn hex(self) -> Option<Hex> {
        match self {
            Self::Land(hex) | Self::Sea(hex) => Some(hex),
            Self::Away => None,
        }
    }
}

/// Where a block may regroup to, given the sides `crossed` so far. Land comes first.
pub fn regroups(board: &Board, battle: &Battle, block: &Block, crossed: &[Hex]) -> Vec<Exit> {
    let (setup, from) = (&*board.setup, battle.hex);
    let label = &setup[block.id];
    let open = |&hex: &Hex| {
        label.kind != Kind::Warship
            && (label.kind != Kind::Indian || setup[hex].wild)
            && !board.holds(label.army.enemy(), hex)
            && crossed.iter().filter(|&&side| side == hex).count() < setup.limit(from, hex)
    };
    let land = setup[from].sides.iter().map(|&(hex, _)| hex).filter(open).map(Exit::Land);
    let ports = setup.ports().filter(|&port| port != from && board.friendly(label.army, port));
    land.chain(ports.filter(|_| embarks(setup, battle, block)).map(Exit::Sea)).collect()
}

fn embarks(setup: &Setup, battle: &Battle, block: &Block) -> bool {
    sails(setup, block.id) && (battle.warship || block.approach == Some(Approach::Sea))
}

/// Where a block may retreat to, the default first: the way it came, else toward the nearest
/// friendly town.
pub fn retreats(board: &Board, battle: &Battle, block: &Block, crossed: &[Hex]) -> Vec<Exit> {
    let setup = &*board.setup;
    let army = setup[block.id].army;
    let barred = |hex| {
        battle.entered(army.enemy(), hex) && (army == board.first() || !battle.entered(army, hex))
    };
    let mut exits = regroups(board, battle, block, crossed);
    exits.retain(|exit| !matches!(*exit, Exit::Land(hex) if barred(hex)));
    let to_town = setup.distances(setup.hexes().filter(|&hex| board.friendly(army, hex)));
    exits.sort_by_key(|exit| {
        let came = match (*exit, block.approach) {
            (Exit::Land(hex), Some(Approach::Land { side, .. })) => hex == side,
            (exit, approach) => matches!((exit, approach), (Exit::Sea(_), Some(Approach::Sea))),
        };
        (!came, exit.hex().map(|hex| (to_town[hex], Reverse(setup[hex].supply))))
    });
    if embarks(setup, battle, block) && !exits.iter().any(|exit| matches!(exit, Exit::Sea(_))) {
        exits.push(Exit::Away);
    }
    exits
}
