//! What land and shoals mean for one ship's move.

use super::board::Board;
use super::helm::{Helm, Move};
use super::hex::Berth;
use super::rules::{Roll, Why};
use super::ship::Ship;
use super::terrain::Shoal;

/// Cuts `path`, which starts where she lies, before any part of her would be on land.
pub fn stop_at_land(board: &Board, path: &mut Vec<Berth>) {
    let terrain = &board.terms.terrain;
    if !terrain.land.is_empty()
        && let Some(clear) = path.iter().skip(1).position(|&berth| terrain.is_ashore(berth))
    {
        path.truncate(clear + 1);
    }
}

/// The move as far as it goes before land stops it.
pub fn short_of_land(board: &Board, helm: Helm, wanted: &Move) -> Move {
    let mut path = helm.berths(&wanted.steps);
    stop_at_land(board, &mut path);
    let made = path.len() - 1;
    Move { steps: wanted.steps[..made].to_vec(), end: path[made] }
}

/// The shoals that she must roll for in going from one berth to the next.
pub fn shoals_met<'a>(
    board: &'a Board,
    ship: &Ship,
    from: Berth,
    to: Berth,
) -> impl Iterator<Item = &'a Shoal> + use<'a> {
    let (terms, fleet) = (&*board.terms, ship.holder());
    let mut met = from.hexes().map(|hex| terms.terrain.shoal_at(hex)).collect::<Vec<_>>();
    let entered = to
        .hexes()
        .filter(move |&hex| !from.covers(hex))
        .filter_map(|hex| terms.terrain.shoal_at(hex));
    entered.filter(move |&shoal| {
        let is_new = !met.iter().flatten().any(|&it| std::ptr::eq(it, shoal));
        met.push(Some(shoal));
        shoal.known_to != Some(fleet) && (is_new || !terms.rules.river_shoals)
    })
}

/// The smaller the ship the less water she draws. `None` if there is no roll to save her.
pub fn grounding_roll(ship: &Ship, shoal: &Shoal) -> Option<Roll> {
    Some(
        Roll::new(0)
            .with(Why::Rate, ship.counter.front.guns.rate.row() as u8)
            .with(Why::Shoal, shoal.modifier?),
    )
}

/// Whether she could ground anywhere along `path`, which starts where she lies.
pub fn may_ground(board: &Board, ship: &Ship, path: &[Berth]) -> bool {
    let is_risk = |shoal| {
        grounding_roll(ship, shoal)
            .is_none_or(|roll| roll.total() <= board.tables.shoals.aground_on)
    };
    let from = std::iter::once(&ship.berth).chain(path);
    from.zip(path).any(|(&from, &to)| shoals_met(board, ship, from, to).any(is_risk))
}
