//! The sea chart of a battle.

use super::board::Board;
use super::hex::{Berth, Hex};
use super::ship::ShipId;
use crate::map::{DrawError, Picture};

/// What a close-up is centred on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    /// One ship, with her broadside arcs.
    Ship(ShipId),
    /// A division, a command or a fleet.
    Ships(Vec<ShipId>),
    Hex(Hex),
}

/// What one ship would do under a draft, if the enemy stood still and no roll went wrong.
#[derive(Clone, Debug)]
pub struct Intent {
    pub ship: ShipId,
    /// From her present berth to her last, both included.
    pub path: Vec<Berth>,
    /// Where she would fire from, and at whom.
    pub shots: Vec<(Berth, ShipId)>,
}

/// The map, then any close-ups. `preview` is empty unless a draft is being shown.
///
/// `super::sight::in_arc(berth, hand, hex)` says whether a hex is in a broadside's arc.
pub fn draw(_board: &Board, _focus: Option<&Focus>, _preview: &[Intent]) -> Result<Vec<Picture>, DrawError> {
    Ok(Vec::new())
}
