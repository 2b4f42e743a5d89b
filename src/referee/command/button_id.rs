//! A button's id: a typed line, after the game and phase that it was made for. `12.5/done` is
//! `/done` in phase 5 of game 12. It holds all that a press needs, so it outlives a restart.

use std::fmt::{self, Display};

use crate::engine::Phase;
use crate::store::{GameId, GameRecord};

/// The game and phase that a button or a form was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub game: GameId,
    pub phase: Phase,
}

impl Stamp {
    pub fn of(game: &GameRecord) -> Self {
        Self { game: game.id, phase: game.phase }
    }

    /// An id's stamp, if it has one, and its line.
    pub fn split(id: &str) -> Option<(Option<Self>, &str)> {
        let (stamp, line) = id.split_at(id.find('/')?);
        if stamp.is_empty() {
            return Some((None, line));
        }
        let (game, phase) = stamp.split_once('.')?;
        let (game, phase) = (GameId(game.parse().ok()?), Phase(phase.parse().ok()?));
        Some((Some(Self { game, phase }), line))
    }
}

impl Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.game.0, self.phase.0)
    }
}
