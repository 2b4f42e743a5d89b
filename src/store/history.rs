//! A game's past: its steps, its draws, and the moments that it can be rewound to.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{GameId, LogRecord, Store, StoreError};
use crate::dice::{Draw, Hope, Stake};
use crate::engine::{Draft, Phase, SeatId, Snapshot};

/// One die that a game has drawn.
pub struct DrawRecord {
    pub draw: Draw,
    /// A rewind took it back.
    pub void: bool,
}

/// One step of play, with the turn and phase that it led to.
#[derive(Clone, Copy)]
pub struct StepRecord {
    pub step: i64,
    pub turn: u32,
    pub phase: Phase,
    /// It has an entry in the public log.
    pub is_logged: bool,
}

/// How things stood just before a public log entry.
pub struct RewindPoint {
    pub entry: String,
    pub void: bool,
    /// `None` if the entry is of the game's set-up.
    pub snapshot: Option<Snapshot>,
    /// The orders that were played next.
    pub orders: Vec<(SeatId, Draft)>,
    pub since: Since,
    /// How many public entries would be void.
    pub entries: u32,
}

/// Where the void part of the record begins.
#[derive(Clone, Copy)]
pub struct Since {
    entry: i64,
    draw: i64,
}

impl Store {
    /// The steps that no rewind has taken back, in order.
    pub async fn steps(&self, game: GameId) -> Result<Vec<StepRecord>, StoreError> {
        let sql = "SELECT step, turn, phase, step IN (SELECT step FROM log WHERE game = ?1
                       AND kind = 'play' AND number IS NOT NULL)
                   FROM snapshots WHERE game = ?1
                   AND step NOT IN (SELECT step FROM log WHERE game = ?1 AND void AND kind = 'play')
                   ORDER BY step";
        let rows = query_as(sql).bind(game).fetch_all(&self.readers).await?;
        let record = |(step, turn, phase, is_logged): (i64, u32, u32, bool)| StepRecord {
            step,
            turn,
            phase: Phase(phase),
            is_logged,
        };
        Ok(rows.into_iter().map(record).collect())
    }

    pub async fn draws(&self, game: GameId) -> Result<Vec<DrawRecord>, StoreError> {
        let sql = "SELECT number, sides, result, purpose, side, high, void FROM draws
                   WHERE game = ? ORDER BY number";
        let rows = query_as(sql).bind(game).fetch_all(&self.readers).await?;
        let record = |(index, sides, result, purpose, side, high, void): (
            _,
            _,
            _,
            _,
            Option<String>,
            bool,
            _,
        )| {
            let stake =
                side.map(|side| Stake { side, hope: if high { Hope::High } else { Hope::Low } });
            DrawRecord { draw: Draw { index, sides, result, purpose, stake }, void }
        };
        Ok(rows.into_iter().map(record).collect())
    }

    /// The first public entry of each of the latest steps that can be taken back, the last first.
    pub async fn turning_points(
        &self,
        game: GameId,
        most: u32,
    ) -> Result<Vec<LogRecord>, StoreError> {
        let sql = "SELECT turn, number, min(id) AS first FROM log
                   WHERE game = ? AND kind = 'play' AND step > 1 AND number IS NOT NULL AND NOT void
                   GROUP BY step ORDER BY first DESC LIMIT ?";
        let cited: Vec<(u32, u32, i64)> =
            query_as(sql).bind(game).bind(most).fetch_all(&self.readers).await?;
        let mut entries = Vec::new();
        for (turn, number, _) in cited {
            entries.extend(self.entry(game, turn, number).await?);
        }
        Ok(entries)
    }

    async fn entry(
        &self,
        game: GameId,
        turn: u32,
        number: u32,
    ) -> Result<Option<LogRecord>, StoreError> {
        Ok(self.log(game, turn..=turn).await?.into_iter().find(|it| it.number == Some(number)))
    }

    /// The moment before public entry `turn.number`. A step is played whole, so it is taken back
    /// whole.
    pub async fn rewind_point(
        &self,
        game: GameId,
        turn: u32,
        number: u32,
    ) -> Result<Option<RewindPoint>, StoreError> {
        let sql = "SELECT void OR kind = 'bygone', step - (kind = 'play'), draws_before,
                       iif(kind = 'play', (SELECT min(id) FROM log WHERE game = ?1
                   AND step = cited.step), id) FROM log AS cited WHERE game = ?1 AND turn = ?2
                   AND number = ?3";
        let row: Option<(bool, i64, i64, i64)> =
            query_as(sql).bind(game).bind(turn).bind(number).fetch_optional(&self.readers).await?;
        let found = row.zip(self.entry(game, turn, number).await?);
        let Some(((void, step, draw, first), entry)) = found else { return Ok(None) };
        let snapshot = self.snapshot(game, step).await?;
        let sql = "SELECT orders FROM snapshots WHERE game = ? AND step = ? + 1";
        let orders: Option<String> =
            query_scalar(sql).bind(game).bind(step).fetch_optional(&self.readers).await?;
        let orders = orders
            .map(|orders| super::games::parse_or_log(game, "orders", orders.as_bytes()))
            .unwrap_or_default();
        let sql = "SELECT count(number) FROM log
                   WHERE game = ? AND id >= ? AND kind IN ('play', 'aside') AND NOT void";
        let (entries,) = query_as(sql).bind(game).bind(first).fetch_one(&self.readers).await?;
        Ok(Some(RewindPoint {
            entry: entry.text,
            void,
            snapshot,
            orders,
            since: Since { entry: first, draw },
            entries,
        }))
    }
}

pub(super) async fn make_void(
    db: &mut SqliteConnection,
    game: GameId,
    since: Since,
) -> Result<(), StoreError> {
    let entries =
        query("UPDATE log SET void = 1 WHERE game = ? AND id >= ? AND kind IN ('play', 'aside')");
    entries.bind(game).bind(since.entry).execute(&mut *db).await?;
    // A note stays, but now tells of a course that play did not take.
    let notes = query("UPDATE log SET kind = 'bygone' WHERE game = ? AND id > ? AND kind = 'note'");
    notes.bind(game).bind(since.entry).execute(&mut *db).await?;
    query("UPDATE draws SET void = 1 WHERE game = ? AND number >= ?")
        .bind(game)
        .bind(since.draw)
        .execute(db)
        .await?;
    Ok(())
}
