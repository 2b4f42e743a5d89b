//! Everything that a player reads, apart from refusals.

mod odds;
mod position;
mod read_back;
mod report;
mod score;

pub use position::{block_card, outcome, place_card, prompt, season, status};
pub use read_back::read_back;
pub use report::{explain, report};
pub use score::{figures, margin, rosters, score, victory};

use super::board::{Board, Terms};
use super::force::Shown;
use super::setup::{Army, Pile, Setup};
use crate::text::{count, list};

/// "Gates 2 and Clinton 1".
pub fn strengths(setup: &Setup, blocks: impl IntoIterator<Item = Shown>) -> String {
    list(
        blocks.into_iter().map(|block| format!("{} {}", setup[block.id].name, block.strength)),
        "and",
    )
}

/// "2 British blocks".
pub fn blocks(n: usize, army: Army) -> String {
    count(n, &format!("{army} block"), &format!("{army} blocks"))
}

pub fn terms(setup: &Setup, terms: &Terms) -> String {
    format!(
        "{} for {}",
        setup.names(terms.british.iter().copied()),
        setup.names(terms.american.iter().copied())
    )
}

/// "pool ×3", for each of the army's piles that has a block.
fn piles(board: &Board, army: Army) -> impl Iterator<Item = String> {
    let piles = Pile::ALL.into_iter().filter(move |&pile| board.pile(army, pile) > 0);
    piles.map(move |pile| format!("{pile} ×{}", board.pile(army, pile)))
}

/// A verb to agree with so many subjects.
fn verb<'a>(n: usize, one: &'a str, many: &'a str) -> &'a str {
    if n == 1 { one } else { many }
}
