//! The sea chart of a battle.
//!
//! `survey` reads the board into a `scene`, `atlas` decides which pages show it, and `page` draws
//! each. `film` plays a turn on one of them.

pub(super) mod action;
pub(super) mod alt;
mod atlas;
mod coast;
mod film;
pub(super) mod frame;
mod heading;
pub(super) mod key;
mod livery;
pub(super) mod page;
mod roster;
mod routes;
mod scene;
mod sea;
pub(super) mod survey;
mod tag;
mod vessel;

pub use film::film;
pub use livery::Livery;
pub use routes::{Voyage, draw_plans};

use self::atlas::Atlas;
use self::frame::Frame;
use self::page::Page;
use self::scene::Scene;
use super::board::Board;
use super::hex::{Berth, Hex};
use super::ship::ShipId;
use crate::map::{DrawError, Picture, Size, Still};

/// What a close-up is centred on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    /// One ship, with her broadside arcs.
    Ship(ShipId),
    /// A division, a command or a fleet.
    Ships(Vec<ShipId>),
    Hex(Hex),
    /// Every part of the battle, in as many close-ups as that takes.
    Everywhere,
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

/// The map, then a close-up of the fight if it needs one. `preview` is empty unless a draft is being shown.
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

pub fn still(board: &Board) -> Result<Still, DrawError> {
    let scene = survey::scene(board, None, &[]);
    pages(board, &scene, None)[0].paint(Size::Still)?.still()
}

/// Whether some ships can be seen close only by asking.
pub fn has_close_ups(board: &Board) -> bool {
    !Atlas::of(&survey::scene(board, None, &[]), |_| true).others.is_empty()
}

pub(super) fn pages<'a>(board: &Board, scene: &'a Scene, focus: Option<&Focus>) -> Vec<Page<'a>> {
    match focus {
        None if scene.is_preview => {
            let is_plotted = |frame: &Frame| scene.plots.iter().any(|plot| frame.shows(plot.pose));
            Atlas::of(scene, |_| true).pages(Some("preview"), |_, frame| is_plotted(frame))
        }
        None => Atlas::of(scene, |_| true).pages(None, |is_the_fight, _| is_the_fight),
        Some(Focus::Everywhere) => Atlas::of(scene, |_| true).pages(None, |_, _| true),
        Some(Focus::Ships(ships)) => {
            Atlas::of(scene, |ship| ships.contains(&ship)).pages(Some("detail"), |_, _| true)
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
