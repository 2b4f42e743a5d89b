//! Pictures of odds and of tables.

mod odds;
mod table;

pub use odds::draw_odds;
pub use table::draw_table;

use crate::map::Colour;

/// What is picked out: the totals hoped for, or the cell rolled.
const PICKED: Colour = Colour::hex(0xa3261c);
