//! Everything that a player reads, apart from refusals.

mod broadsides;
mod cards;
mod log;
mod read_back;
mod report;
mod result;
mod risks;
mod rosters;
mod score;
mod signals;
mod special;
mod warnings;

pub use cards::{focus, status, unit, unit_names};
pub use log::explain;
pub use read_back::read_back;
pub use report::report;
pub use result::result;
pub use rosters::rosters;
pub use score::{decided, figures, score, victory};
pub use signals::course;

use super::board::Board;
use super::orders::Who;
use super::ship::{FleetId, Name, Ship, ShipId};
use crate::text::{capitalise, join, list};

/// "Van and Superb".
fn ships(board: &Board, fleet: FleetId, ships: &[ShipId]) -> String {
    capitalise(&list(Who::parts(board, fleet, ships), "and"))
}

/// The ship that an event names. Its name is her own `Arc`, so no text is compared.
fn ship_called<'a>(board: &'a Board, name: &Name) -> Option<&'a Ship> {
    board.ships.iter().find(|ship| Name::ptr_eq(&ship.name, name))
}

/// "British 12, French 4".
pub fn by_nation(board: &Board, points: impl Fn(FleetId) -> u32) -> String {
    join(FleetId::BOTH.map(|it| format!("{} {}", board.fleet(it).nation, points(it))), ", ")
}

/// "turn 5 of 12", or "turns 1-3 of 12".
fn turns(board: &Board, first: u32, last: u32) -> String {
    let limit = board.terms.turns.map(|limit| format!(" of {limit}")).unwrap_or_default();
    if first == last {
        format!("turn {first}{limit}")
    } else {
        format!("turns {first}-{last}{limit}")
    }
}
