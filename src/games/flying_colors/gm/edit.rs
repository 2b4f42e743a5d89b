//! A checked edit: what it does, and how that is put.

use crate::games::flying_colors::battle::Battle;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::captain::Formation;
use crate::games::flying_colors::ship::{Presence, Ship, ShipId};
use crate::games::flying_colors::tables::Hits;
use crate::games::flying_colors::wind::Wind;

/// A GM's edit. One that changes a ship holds her as she will be.
pub enum Edit {
    Move(Ship),
    Condition(Ship),
    /// A new ship, or one that was lost.
    Add(Ship),
    /// Any admiral aboard goes to `refuge`.
    Remove {
        ship: ShipId,
        refuge: ShipId,
    },
    Wind(Wind),
}

impl Edit {
    pub fn describe(&self, board: &Board) -> String {
        const COURSE: &str = "and holds her course until she has a new signal";
        match self {
            Self::Move(ship) => {
                format!(
                    "{} goes from {} to {}, {COURSE}.",
                    ship.name, board[ship.id].berth, ship.berth
                )
            }
            Self::Add(ship) => {
                format!(
                    "{} joins the {} fleet at {}, {COURSE}.",
                    ship.name,
                    board.fleet(ship.fleet).nation,
                    ship.berth
                )
            }
            Self::Condition(ship) => {
                format!(
                    "{} has {}, in place of {}.",
                    ship.name,
                    hurts(ship),
                    hurts(&board[ship.id])
                )
            }
            Self::Remove { ship, refuge } => {
                let flag = board
                    .admirals_aboard(*ship)
                    .map(|it| format!(" {} shifts to {}.", it.name, board[*refuge].name));
                format!(
                    "{} leaves the map, as if she had sailed off it.{}",
                    board[*ship].name,
                    flag.collect::<String>()
                )
            }
            Self::Wind(wind) => format!("The wind blows {wind}."),
        }
    }

    pub fn make(self, Battle { board, books, .. }: &mut Battle) {
        match self {
            Self::Condition(ship) => {
                let id = ship.id;
                board[id] = ship;
            }
            Self::Move(ship) | Self::Add(ship) => {
                let (id, holder, heading) = (ship.id, ship.holder(), ship.berth.heading);
                match board.ships.get_mut(usize::from(id.0)) {
                    Some(old) => *old = ship,
                    None => board.ships.push(ship),
                }
                cast_off(board, id);
                for book in books.iter_mut() {
                    book.enrol_newcomers(board);
                    book.detach(&[id]);
                    if book.fleet == holder && board[id].is_manned() {
                        book.standing_mut(id).conduct = Conduct::KeepStation;
                        book.formations.push(Formation::together(board, vec![id], heading));
                    }
                }
            }
            Self::Remove { ship, refuge } => {
                board[ship].presence = Presence::Exited;
                board
                    .admirals
                    .iter_mut()
                    .filter(|it| it.aboard == ship && it.is_serving())
                    .for_each(|it| it.aboard = refuge);
                cast_off(board, ship);
            }
            Self::Wind(wind) => board.wind = wind,
        }
        for book in books {
            book.strike_out_losses(board);
            book.form_commands(board);
        }
    }
}

/// Forgets all that tied the ship to where she was.
fn cast_off(board: &mut Board, ship: ShipId) {
    board[ship].wake.clear();
    board.ties.retain(|tie| tie.other(ship).is_none());
    board.shots.retain(|shot| shot.firer != ship && shot.target != ship);
}

fn hurts(ship: &Ship) -> String {
    let hits = Hits {
        hull: ship.hull_hits,
        rigging: ship.rigging_hits,
        marines: ship.marine_hits,
        fire_risk: false,
    };
    format!(
        "{}{}{}",
        hits.in_words("no hits"),
        if ship.dismasted { ", dismasted" } else { "" },
        if ship.burning { ", on fire" } else { "" }
    )
}
