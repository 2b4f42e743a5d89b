//! All SQL, and its record types.

mod backdrops;
mod campaigns;
mod careers;
mod clock;
mod commit;
mod file;
mod films;
mod forget;
mod forget_user;
mod games;
mod history;
mod ids;
mod leagues;
mod log;
mod meta;
mod migrations;
mod millis;
mod outbox;
mod packing;
mod records;
mod redact;
mod results;
mod rolls;
mod saved_rolls;
mod scenarios;
mod settings;
mod snapshots;
mod sql;
mod tables;
mod vacancies;

use sqlx::SqlitePool;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};

pub use campaigns::{Campaign, JournalEntry, Leg, LegResult};
pub use careers::{CareerChange, CareerRecord, Placing, Settlement};
pub use commit::{Change, SideRoll, Step};
pub use films::{FilmId, FilmKind};
pub use history::{DrawRecord, RewindPoint, Since, StepRecord};
pub use ids::{ChannelId, GameId, InteractionId, PostId, ServerId, UserId};
pub use leagues::{
    Entrant, Fixture, Format, League, LeagueChange, LeagueScenario, Season, Tending,
};
pub use meta::{BattleLink, Clock, FixedTime, GameMeta, Proposal, Proposed};
use migrations::MIGRATIONS;
pub use millis::now;
pub use outbox::{FileRecord, PostBody};
pub use records::{GameRecord, HandedBack, Holder, Listing, LogRecord, SeatRecord, Stage};
pub use results::{DRAW, RatedResult, Results, Verdict, WIN};
pub use rolls::SecretRoll;
pub use saved_rolls::{SavedRoll, SavedRollChange};
pub use scenarios::{OwnScenario, ScenarioChange};
pub use tables::{TableChange, TableEntry};
pub use vacancies::Vacancy;

/// Why the database could not be used. No message holds a stored value, so any may be logged.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(
        "it was made by a newer Adjutant (schema {found}; this one knows {known}). Upgrade \
         Adjutant to open it"
    )]
    Newer { found: i64, known: i64 },
    #[error("it belongs to another program. Name a new file")]
    Foreign,
    #[error("another Adjutant is using it. Stop that bot or console first")]
    InUse,
    #[error("the file is empty")]
    Empty,
    #[error("the copy cannot be written: {0}")]
    Copy(std::io::Error),
    #[error(
        "it is deleted, but traces may remain in the file's free space ({0}). Make room on the \
         disk and run this again"
    )]
    Unscrubbed(sqlx::Error),
    #[error("{0}")]
    File(#[from] std::io::Error),
    #[error("only SQLite is supported. Give a file's path, or `sqlite:FILE`")]
    NotSqlite,
    #[error("another program changed the game meanwhile")]
    Overwritten,
    #[error("somebody else changed the same thing just then")]
    Conflict,
    #[error("a stored {0} is damaged")]
    Damaged(&'static str),
    #[error("{0}")]
    Migration(#[from] MigrateError),
    #[error("{0}")]
    Sql(#[from] sqlx::Error),
}

/// An open database.
pub struct Store {
    /// One connection, so that writers queue here and not on SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
    /// Locked, to keep any other bot or console out.
    claim: Option<std::fs::File>,
}

impl Store {
    pub const IN_MEMORY: &str = "sqlite::memory:";

    pub async fn open(url: &str) -> Result<Self, StoreError> {
        let options = file::options(url)?.create_if_missing(true);
        let in_memory = url.ends_with(":memory:") || url.contains("mode=memory");
        // Before any setting that would write to the file.
        let claim = if in_memory { None } else { file::claim(&options).await? };
        let options =
            options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .idle_timeout(None)
                .max_lifetime(None)
                .test_before_acquire(false)
        };
        let writer = pool(1).connect_with(options.clone()).await?;
        MIGRATIONS.run(&writer).await?;
        let readers = if in_memory { writer.clone() } else { pool(4).connect_lazy_with(options) };
        let store = Self { writer, readers, claim };
        store.forget_delays().await?;
        Ok(store)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        if let Some(claim) = &self.claim {
            claim.unlock().ok();
        }
    }

    /// Lets a test damage or inspect the database.
    #[cfg(feature = "internals")]
    pub async fn probe(&self, sql: &'static str) -> Vec<String> {
        sqlx::query_scalar(sql).fetch_all(&self.writer).await.unwrap()
    }

    /// While it is full, a write that needs a new page fails as it would on a full disk.
    #[cfg(feature = "internals")]
    pub async fn set_disk_full(&self, full: bool) {
        // SQLite raises a limit that is too low to the file's present size.
        let sql =
            if full { "PRAGMA max_page_count = 1" } else { "PRAGMA max_page_count = 1000000000" };
        sqlx::query(sql).execute(&self.writer).await.unwrap();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn writes_are_logged_ahead_and_fully_synchronous() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path().join("a?.db").to_str().unwrap()).await.unwrap();
        assert_eq!(store.probe("PRAGMA journal_mode").await, ["wal"]);
        assert_eq!(store.probe("SELECT synchronous || '' FROM pragma_synchronous").await, ["2"]);
    }
}
