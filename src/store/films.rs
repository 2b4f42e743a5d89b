//! Animations. Each can be drawn again from the snapshots, so only the latest are kept.

use jiff::SignedDuration;
use sqlx::{query, query_as};

use super::millis::Millis;
use super::{GameId, Store, StoreError, now};
use crate::map::Animation;

const KEPT: SignedDuration = SignedDuration::from_hours(30 * 24);
/// One is as large as twenty games.
const MOST_KEPT: u32 = 500;

/// Which animation of which game.
#[derive(Clone, Copy)]
pub struct FilmId {
    pub game: GameId,
    pub kind: FilmKind,
    /// The last step that it shows.
    pub step: i64,
}

/// How much of a game an animation shows.
#[derive(Clone, Copy)]
pub enum FilmKind {
    Turn,
    SoFar,
    /// A game that has ended, with what was hidden.
    Whole,
}

impl FilmKind {
    fn column(self) -> &'static str {
        match self {
            Self::Turn => "turn",
            Self::SoFar => "so far",
            Self::Whole => "whole",
        }
    }
}

impl Store {
    pub async fn film(&self, id: FilmId) -> Result<Option<Animation>, StoreError> {
        let sql = "SELECT gif, alt FROM films WHERE game = ? AND kind = ? AND step = ?";
        let row = query_as(sql).bind(id.game).bind(id.kind.column()).bind(id.step);
        Ok(row.fetch_optional(&self.readers).await?.map(|(gif, alt)| Animation { gif, alt }))
    }

    /// A game's replay takes the place of its earlier one.
    pub async fn keep_film(&self, id: FilmId, film: &Animation) -> Result<(), StoreError> {
        let mut writing = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        let sql =
            "DELETE FROM films WHERE made_at < ?1 OR id <= (SELECT max(id) + 1 - ?2 FROM films)
                       OR (game = ?3 AND kind = 'so far' AND ?4 != 'turn')";
        let expire = query(sql).bind((now() - KEPT).millis()).bind(MOST_KEPT);
        expire.bind(id.game).bind(id.kind.column()).execute(&mut *writing).await?;
        query("REPLACE INTO films (game, kind, step, made_at, alt, gif) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(id.game)
            .bind(id.kind.column())
            .bind(id.step)
            .bind(now().millis())
            .bind(&film.alt)
            .bind(&film.gif)
            .execute(&mut *writing)
            .await?;
        Ok(writing.commit().await?)
    }
}
