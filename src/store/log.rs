//! A game's log. The texts of a long run of entries are packed together, in the first of them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use sqlx::{SqliteConnection, query, query_as};

use super::packing::{pack, unpack};
use super::{GameId, LogRecord, Store, StoreError};
use crate::engine::{Audience, LogEntry};

/// Fewer bytes of text than this gain little by being packed.
const WORTH_PACKING: usize = 500;
const DAMAGED: &str = "(The stored text of this entry is damaged.)";

fn packed(texts: &[impl serde::Serialize]) -> std::io::Result<Vec<u8>> {
    pack(&serde_json::to_string(texts)?, None)
}

fn texts(packed: &[u8]) -> Option<Vec<String>> {
    serde_json::from_str(&unpack(packed, None)?).ok()
}

pub(super) async fn add(
    db: &mut SqliteConnection,
    (game, step): (GameId, i64),
    kind: &str,
    entries: &[LogEntry],
) -> Result<(), StoreError> {
    // The log is read by turns, so no run spans two.
    for run in entries.chunk_by(|a, b| a.turn == b.turn) {
        let texts: Vec<&str> = run.iter().map(|entry| &*entry.text).collect();
        let is_long = texts.iter().map(|text| text.len()).sum::<usize>() >= WORTH_PACKING;
        let mut packed = is_long.then(|| packed(&texts)).transpose()?;
        for entry in run {
            let sql = "INSERT INTO log (game, step, turn, seats, text, kind, packed, draws_before,
                           number)
                       VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,
                           (SELECT coalesce(max(number) + 1, 0) FROM draws WHERE game = ?1),
                           iif(?4 IS NULL, (SELECT coalesce(max(number), 0) + 1 FROM log
                                            WHERE game = ?1 AND turn = ?3), NULL))";
            let seats = match entry.audience {
                Audience::All => None,
                Audience::Seats(bits) => Some(bits),
            };
            query(sql)
                .bind(game)
                .bind(step)
                .bind(entry.turn)
                .bind(seats)
                .bind(if is_long { "" } else { &entry.text })
                .bind(kind)
                .bind(packed.take())
                .execute(&mut *db)
                .await?;
        }
    }
    Ok(())
}

/// Replaces each packed text for which `change` gives another. Returns how many those were.
pub(super) async fn rewrite_packed(
    db: &mut SqliteConnection,
    game: GameId,
    change: &(dyn Fn(&str) -> Option<String> + Sync),
) -> Result<u64, StoreError> {
    let sql = "SELECT id, packed FROM log WHERE game = ? AND packed IS NOT NULL";
    let runs: Vec<(i64, Vec<u8>)> = query_as(sql).bind(game).fetch_all(&mut *db).await?;
    let mut changed = 0;
    for (id, old) in runs {
        let (mut texts, before) = (texts(&old).unwrap_or_default(), changed);
        for text in &mut texts {
            if let Some(new) = change(text) {
                (*text, changed) = (new, changed + 1);
            }
        }
        if changed > before {
            let update = query("UPDATE log SET packed = ? WHERE id = ?");
            update.bind(packed(&texts)?).bind(id).execute(&mut *db).await?;
        }
    }
    Ok(changed)
}

impl Store {
    /// Every seat's entries for these turns, oldest first.
    pub async fn log(
        &self,
        game: GameId,
        turns: RangeInclusive<u32>,
    ) -> Result<Vec<LogRecord>, StoreError> {
        type Row = (u32, Option<u32>, Option<u32>, String, Option<Vec<u8>>, bool);
        let sql = "SELECT turn, number, seats, text, packed, void FROM log
                   WHERE game = ? AND turn BETWEEN ? AND ? ORDER BY turn, id";
        let rows = query_as(sql).bind(game).bind(turns.start()).bind(turns.end());
        let mut run = VecDeque::new();
        let record = |(turn, number, seats, text, packed, void): Row| {
            if let Some(packed) = packed {
                run = texts(&packed).unwrap_or_default().into();
            }
            let text = run.pop_front().or((!text.is_empty()).then_some(text));
            let audience = seats.map_or(Audience::All, Audience::Seats);
            LogRecord { turn, number, audience, text: text.unwrap_or_else(|| DAMAGED.into()), void }
        };
        Ok(rows.fetch_all(&self.readers).await?.into_iter().map(record).collect())
    }
}
