//! A game's position after each step. Most of it never changes, so each is packed like the first.

use jiff::Timestamp;
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::millis::Millis;
use super::packing::{pack, unpack};
use super::{GameId, Step, Store, StoreError, now};
use crate::engine::{Phase, Snapshot};

/// So many games are pruned at a call, which bounds how long it takes.
const PRUNED_AT_ONCE: u32 = 200;

/// A step, its version, and its position either as text or packed.
type Row = (i64, u32, Vec<u8>, Option<Vec<u8>>);

/// Damaged bytes must fail when the position loads, where the game can still be ended.
fn unpacked((_, version, text, packed): Row, first: Option<&Snapshot>) -> Snapshot {
    let json = match packed.filter(|_| text.is_empty()) {
        Some(packed) => unpack(&packed, first.map(|first| &*first.json)),
        None => String::from_utf8(text).ok(),
    };
    Snapshot { version, json: json.unwrap_or_default() }
}

/// The position after this step, or else after the last.
pub(super) async fn read(
    db: &mut SqliteConnection,
    game: GameId,
    step: Option<i64>,
) -> Result<Option<Snapshot>, StoreError> {
    let sql = "SELECT step, version, CAST(position AS BLOB), packed FROM snapshots
               WHERE game = ?1 AND step IN
                   (1, coalesce(?2, (SELECT max(step) FROM snapshots WHERE game = ?1)))
               ORDER BY step";
    let mut rows: Vec<Row> = query_as(sql).bind(game).bind(step).fetch_all(db).await?;
    let wanted = rows.pop().filter(|row| step.is_none_or(|step| row.0 == step));
    let first = rows.pop().map(|row| unpacked(row, None));
    Ok(wanted.map(|row| unpacked(row, first.as_ref())))
}

pub(super) async fn last_step(db: &mut SqliteConnection, game: GameId) -> Result<i64, StoreError> {
    let sql = "SELECT coalesce(max(step), 0) FROM snapshots WHERE game = ?";
    Ok(query_scalar(sql).bind(game).fetch_one(db).await?)
}

pub(super) async fn add(
    db: &mut SqliteConnection,
    game: GameId,
    number: i64,
    step: &Step,
) -> Result<(), StoreError> {
    let first = read(db, game, Some(1)).await?;
    let sql = "INSERT INTO snapshots (game, step, turn, phase, version, position, packed, orders,
                   made_at) VALUES (?, ?, ?, ?, ?, '', ?, ?, ?)";
    query(sql)
        .bind(game)
        .bind(number)
        .bind(step.turn)
        .bind(step.phase.0)
        .bind(step.snapshot.version)
        .bind(pack(&step.snapshot.json, first.as_ref().map(|first| &*first.json))?)
        .bind(serde_json::json!(step.orders).to_string())
        .bind(now().millis())
        .execute(db)
        .await?;
    Ok(())
}

async fn replace(
    db: &mut SqliteConnection,
    (game, step): (GameId, i64),
    packed: Vec<u8>,
) -> Result<(), StoreError> {
    let sql = "UPDATE snapshots SET position = '', packed = ? WHERE game = ? AND step = ?";
    query(sql).bind(packed).bind(game).bind(step).execute(db).await?;
    Ok(())
}

/// Replaces each position for which `change` gives another. Returns how many those were.
pub(super) async fn rewrite(
    db: &mut SqliteConnection,
    game: GameId,
    change: &(dyn Fn(&str) -> Option<String> + Sync),
) -> Result<u64, StoreError> {
    let sql = "SELECT step, version, CAST(position AS BLOB), packed FROM snapshots
               WHERE game = ? ORDER BY step";
    let rows: Vec<Row> = query_as(sql).bind(game).fetch_all(&mut *db).await?;
    let (mut old_first, mut new_first, mut changed) = (None, None, 0);
    for row in rows {
        let (step, old) = (row.0, unpacked(row, old_first.as_ref()));
        let new = change(&old.json);
        changed += u64::from(new.is_some());
        // Whatever was packed like a first position that has changed is packed again.
        if new.is_some() || new_first.is_some() {
            let like = new_first.as_ref().or(old_first.as_ref().map(|it: &Snapshot| &it.json));
            let packed = pack(new.as_ref().unwrap_or(&old.json), like.map(String::as_str))?;
            replace(db, (game, step), packed).await?;
        }
        if step == 1 {
            (old_first, new_first) = (Some(old), new);
        }
    }
    Ok(changed)
}

/// Deletes the snapshot of a step that a wholly private one of the same phase is about to follow,
/// unless a rewind could need its position or its orders. Rewinds go only to just before a public
/// entry. Without this, each of a run of private notes would store the whole position again.
pub(super) async fn drop_if_unreachable(
    db: &mut SqliteConnection,
    game: GameId,
    step: i64,
    phase: Phase,
) -> Result<(), StoreError> {
    let sql = "DELETE FROM snapshots WHERE game = ?1 AND step = ?2 AND phase = ?3
               AND ?2 - 1 > (SELECT coalesce(max(step), 1) FROM log WHERE game = ?1
               AND number IS NOT NULL)";
    query(sql).bind(game).bind(step).bind(phase.0).execute(db).await?;
    Ok(())
}

impl Store {
    pub async fn snapshot(&self, game: GameId, step: i64) -> Result<Option<Snapshot>, StoreError> {
        read(&mut *self.readers.acquire().await?, game, Some(step)).await
    }

    /// Deletes all but the last position, and the animations, of some of the games that ended
    /// `before` then. Returns how many games those were.
    pub async fn prune(&self, before: Timestamp) -> Result<usize, StoreError> {
        let sql = "SELECT id FROM games WHERE stage = 'ended' AND NOT pruned AND touched_at < ?
                   LIMIT ?";
        let due = query_scalar(sql).bind(before.millis()).bind(PRUNED_AT_ONCE);
        let games: Vec<GameId> = due.fetch_all(&self.readers).await?;
        // A transaction for each, so that commands get their turns to write.
        for &game in &games {
            let mut writing = self.writer.begin_with("BEGIN IMMEDIATE").await?;
            let db = &mut *writing;
            let last = last_step(db, game).await?;
            if let Some(position) = read(db, game, None).await? {
                replace(db, (game, last), pack(&position.json, None)?).await?;
            }
            for sql in [
                "DELETE FROM snapshots WHERE game = ?1 AND step < ?2",
                "DELETE FROM films WHERE game = ?1",
                "UPDATE games SET pruned = 1 WHERE id = ?1",
            ] {
                query(sql).bind(game).bind(last).execute(&mut *db).await?;
            }
            writing.commit().await?;
        }
        Ok(games.len())
    }
}
