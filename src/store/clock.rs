//! A game's clock, and the pulse by which the bot knows how long it was down. Times are in milliseconds.

use serde::{Deserialize, Serialize};
use sqlx::{query, query_scalar};

use super::{ChannelId, GameRecord, Stage, Store, StoreError};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Clock {
    /// For each phase.
    pub allowance: i64,
    /// Between a deadline and its being enforced.
    pub grace: i64,
    /// A seat that misses this many deadlines running is offered to a substitute.
    pub patience: u32,
    pub due_at: i64,
    /// The time that was left when it was paused.
    pub paused_with: Option<i64>,
    pub reminded: bool,
    /// What a GM has added to this phase.
    #[serde(default)]
    pub extended: i64,
}

impl Clock {
    pub fn remind_at(&self) -> i64 {
        self.due_at - self.allowance / 4
    }

    pub fn expires_at(&self) -> i64 {
        self.due_at + self.grace
    }
}

impl GameRecord {
    /// When its clock next needs attention. It does not run while nobody plays, nor against a GM who is judging.
    pub fn wake_at(&self) -> Option<i64> {
        let clock = self.affairs.clock.filter(|clock| clock.paused_with.is_none())?;
        let runs = self.stage == Stage::Playing
            && self.players().next().is_some()
            && !self.waiting().any(|record| record.seat.is_umpires());
        runs.then(|| if clock.reminded { clock.expires_at() } else { clock.remind_at() })
    }
}

impl Store {
    pub async fn clocks_due(&self, now: i64) -> Result<Vec<ChannelId>, StoreError> {
        let sql = "SELECT channel FROM games WHERE wake_at <= ? ORDER BY wake_at";
        Ok(query_scalar(sql).bind(now).fetch_all(&self.readers).await?)
    }

    pub async fn next_wake(&self, after: i64) -> Result<Option<i64>, StoreError> {
        let sql = "SELECT min(wake_at) FROM games WHERE wake_at > ?";
        Ok(query_scalar(sql).bind(after).fetch_one(&self.readers).await?)
    }

    /// Records that the bot is up. If the last pulse was more than `longest` away, the bot was down or the
    /// system's time was changed, and every running clock is moved by as much.
    pub async fn pulse(&self, now: i64, longest: i64) -> Result<(), StoreError> {
        let mut writing = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        let last: Option<i64> = query_scalar("SELECT at FROM pulse").fetch_one(&mut *writing).await?;
        if let Some(gap) = last.map(|last| now.saturating_sub(last)).filter(|gap| gap.saturating_abs() > longest) {
            let sql = "UPDATE games SET revision = revision + 1, wake_at = wake_at + ?1,
                           affairs = json_set(affairs, '$.clock.due_at', (affairs ->> '$.clock.due_at') + ?1)
                       WHERE wake_at IS NOT NULL AND json_valid(affairs)";
            query(sql).bind(gap).execute(&mut *writing).await?;
        }
        query("UPDATE pulse SET at = ?").bind(now).execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }
}
