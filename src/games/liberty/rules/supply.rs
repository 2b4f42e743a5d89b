//! Steps from Supply cards and ordnance ships, and where replacements may come in.

use std::collections::BTreeMap;

use crate::games::liberty::board::{Approach, Board, Stage};
use crate::games::liberty::force::{Block, Force};
use crate::games::liberty::setup::{Army, BlockId, Card, Hex, Kind, Pile, Post};

/// The steps of strength to add to each block.
pub type Steps = BTreeMap<BlockId, u8>;

/// The steps that `army` has to give now.
pub fn steps_to_give(board: &Board, army: Army) -> u8 {
    match (board.stage, board.card(army)) {
        (Stage::Actions(who), Some(Card::Supply(value))) if who == army => value,
        (Stage::Winter(ordnance), _) => u8::from(ordnance == Some(army)),
        _ => 0,
    }
}

pub fn can_receive(board: &Board, army: Army, hex: Hex) -> bool {
    match board.stage {
        Stage::Winter(_) => board.setup[hex].port && board.friendly(army, hex),
        _ => board.supplies(army, hex),
    }
}

/// The steps that were ordered, and any left over given to the best blocks, since none is better
/// wasted.
pub fn share_out(board: &Board, force: &Force, ordered: &Steps) -> Steps {
    let (setup, mut steps) = (&*board.setup, ordered.clone());
    for _ in ordered.values().sum()..steps_to_give(board, force.army) {
        let wanting = |block: &Block| {
            block.wanting(setup).saturating_sub(steps.get(&block.id).copied().unwrap_or(0))
        };
        let fit = force
            .on_map()
            .filter(|&(block, hex)| can_receive(board, force.army, hex) && wanting(block) > 0);
        let Some((best, _)) =
            fit.max_by_key(|(block, _)| (setup[block.id].rating.worth(), wanting(block)))
        else {
            break;
        };
        *steps.entry(best.id).or_default() += 1;
    }
    steps
}

/// Whether a draw from this pile may name its place before the block is seen.
pub fn is_placed_unseen(army: Army, pile: Pile) -> bool {
    (army, pile) != (Army::British, Pile::Pool)
}

/// Where any block of this pile may come in, or `None` if that depends on the block.
pub fn pile_places(board: &Board, army: Army, pile: Pile) -> Option<Vec<Hex>> {
    let setup = &*board.setup;
    let convoy = |canada| {
        let ports = setup.ports().filter(|&port| (port == setup.canada_convoy) == canada);
        ports.filter(|&port| !board.storm_bars(army, port)).collect()
    };
    let places = match (pile, army) {
        (Pile::Canada, _) => convoy(true),
        (Pile::Atlantic, _) => convoy(false),
        (Pile::Pool, Army::American) => {
            setup.hexes().filter(|&hex| board.supplies(army, hex)).collect()
        }
        (Pile::Pool, Army::British) => return None,
    };
    Some(ranked(board, army, places))
}

/// The place for a block of this pile, if there is no choice.
pub fn only_place(board: &Board, army: Army, pile: Pile) -> Option<Hex> {
    match pile_places(board, army, pile)?[..] {
        [hex] => Some(hex),
        _ => None,
    }
}

/// Where a drawn block may come in, the default first.
pub fn places(board: &Board, force: &Force, block: &Block) -> Vec<Hex> {
    let (setup, army) = (&*board.setup, force.army);
    let Post::Drawn(pile) = block.post else { return Vec::new() };
    let label = &setup[block.id];
    if let (Some(places), None) = (pile_places(board, army, pile), label.home()) {
        return places;
    }
    let escort = |hex| {
        force.at(hex).any(|ship| setup[ship.id].kind == Kind::Warship && ship.approach.is_some())
    };
    let fits = |&hex: &Hex| match label.kind {
        Kind::Loyalist => board.supplies(army, hex),
        Kind::Indian => label.home() == Some(hex) && board.friendly(army, hex),
        kind => {
            setup[hex].port
                && !board.storm_bars(army, hex)
                && (board.control(hex) == Some(army) || kind == Kind::Warship || escort(hex))
        }
    };
    ranked(board, army, setup.hexes().filter(fits).collect())
}

/// A replacement that is not raised on the spot comes by sea.
pub fn arrival(board: &Board, block: &Block) -> Option<Approach> {
    let label = &board.setup[block.id];
    let local = label.army == Army::American || matches!(label.kind, Kind::Loyalist | Kind::Indian);
    (block.post != Post::Drawn(Pile::Pool) || !local).then_some(Approach::Sea)
}

/// Safe places first, and of those the nearest to the enemy.
fn ranked(board: &Board, army: Army, mut places: Vec<Hex>) -> Vec<Hex> {
    let to_enemy =
        board.setup.distances(board.setup.hexes().filter(|&hex| board.holds(army.enemy(), hex)));
    places.sort_by_key(|&hex| {
        (!board.friendly(army, hex), board.counts[hex][army.enemy()], to_enemy[hex])
    });
    places
}
