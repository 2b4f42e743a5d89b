//! The bot opponent, which sees what a player sees. The easy one has rules of thumb, and the others
//! play their choices forward.

mod easy;
mod estimate;
mod planner;
mod troops;

pub use easy::orders;
pub use planner::Atlas;

use super::board::{Board, Stage, Terms};
use super::force::Force;
use super::orders::Act;
use super::rules::supply;
use super::setup::{Army, BlockId, Hex, Pile};

/// The steps that a Supply card could give the force where it now stands.
fn steps_wanted(board: &Board, force: &Force) -> u16 {
    let supplied = force.on_map().filter(|&(_, hex)| board.supplies(force.army, hex));
    supplied.map(|(block, _)| u16::from(block.wanting(&board.setup))).sum()
}

/// Where a block of this pile may come in. If that depends on the block, one friendly port.
fn likely_places(board: &Board, army: Army, pile: Pile) -> Vec<Hex> {
    let a_port = || board.setup.ports().filter(|&it| board.friendly(army, it)).take(1).collect();
    supply::pile_places(board, army, pile).unwrap_or_else(a_port)
}

/// Takes any exchange of prisoners that is no worse than even, and in winter offers the best such.
/// `weight` is how much each army gains by getting a block back.
fn parley(board: &Board, army: Army, weight: impl Fn(Army) -> usize) -> Option<Act> {
    let setup = &*board.setup;
    let worth = |id: &BlockId| usize::from(setup[*id].max * setup[*id].rating.hits_on);
    let gain = |terms: &Terms, army| terms[army].iter().map(worth).sum::<usize>() * weight(army);
    let fair = |terms: &Terms| gain(terms, army) >= gain(terms, army.enemy());
    if let Some(terms) = board.offers[army.enemy()].clone() {
        return Some(if fair(&terms) { Act::Accept(terms) } else { Act::Decline });
    }
    let of = |army| board.prisoners.iter().copied().filter(move |&id| setup[id].army == army);
    let pairs = of(Army::British).flat_map(|a| {
        of(Army::American).map(move |b| Terms { british: vec![a], american: vec![b] })
    });
    let best = pairs.filter(fair).max_by_key(|terms| gain(terms, army.enemy()));
    best.filter(|_| matches!(board.stage, Stage::Winter(_))).map(Act::Offer)
}
