//! What is allowed, judged from the board and one army's own blocks. Orders, the bot and play all
//! ask here.

pub mod combat;
pub mod movement;
pub mod odds;
pub mod supply;
pub mod winter;

use super::setup::Army;

/// A forced march costs a step on this or less.
pub const STRAGGLES_ON: u8 = 3;
/// A block that gambles on the winter is taken on this or less.
pub const PERISHES_ON: u8 = 2;
/// Canadians join a block on this or less.
pub const VOLUNTEERS_ON: u8 = 1;

/// Who gains a step from the ordnance ships.
pub fn ordnance(die: u8) -> Option<Army> {
    match die {
        1 => Some(Army::British),
        6 => Some(Army::American),
        _ => None,
    }
}
