//! The sea chart of a battle.
//!
//! `survey` reads the board into a `scene`, `atlas` decides which pages show it, and `page` draws
//! each.

pub(super) mod action;
pub(super) mod alt;
mod atlas;
mod coast;
pub(super) mod frame;
pub(super) mod key;
mod livery;
pub(super) mod page;
mod rose;
mod scene;
mod sea;
pub(super) mod survey;
mod tag;
mod vessel;

pub use livery::Livery;

use self::page::Page;
use self::scene::Scene;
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
pub fn draw(
    board: &Board,
    focus: Option<&Focus>,
    preview: &[Intent],
) -> Result<Vec<Picture>, DrawError> {
    let scene = survey::scene(board, focus, preview);
    let stem = format!("turn-{:02}{}", board.turn, if scene.is_preview { "-preview" } else { "" });
    let name = |index: usize| match (index, focus) {
        (0, None) => format!("{stem}.png"),
        (0, Some(_)) => format!("{stem}-focus.png"),
        _ => format!("{stem}-close-up-{index}.png"),
    };
    pages(board, &scene, focus)
        .iter()
        .enumerate()
        .map(|(index, page)| page.draw(name(index)))
        .collect()
}

pub(super) fn pages<'a>(board: &Board, scene: &'a Scene, focus: Option<&Focus>) -> Vec<Page<'a>> {
    match focus {
        None => atlas::of_ships(scene, |_| true, scene.is_preview.then(|| "preview".to_owned())),
        Some(Focus::Ships(ships)) => {
            atlas::of_ships(scene, |ship| ships.contains(&ship), Some("detail".to_owned()))
        }
        Some(&Focus::Ship(id)) => {
            let place = survey::entry_of(&board[id])
                .map_or(survey::pose(board[id].berth).centre, frame::centre);
            vec![atlas::around(scene, place, board[id].name.to_string())]
        }
        Some(&Focus::Hex(hex)) => {
            vec![atlas::around(scene, frame::centre(hex), format!("around {hex}"))]
        }
    }
}
