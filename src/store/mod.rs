//! All SQL, and its record types.

mod affairs;
mod aids;
mod campaigns;
mod careers;
mod clock;
mod commit;
mod games;
mod history;
mod ids;
mod outbox;
mod records;
mod scenarios;

use std::str::FromStr;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqlitePool};

pub use affairs::{Affairs, Measure, Motion};
pub use aids::{SecretRoll, TableEntry};
pub use campaigns::{Campaign, Jotting, Leg, LegResult};
pub use careers::{CareerRecord, Payday, Placing};
pub use clock::Clock;
pub use commit::{Aside, Change, Step};
pub use history::{DrawRecord, Moment, Since};
pub use ids::{ChannelId, GameId, InteractionId, PostId, ServerId, UserId};
pub use outbox::{FileRecord, PostBody};
pub use records::{GameRecord, HandedBack, Holder, Listing, LogRecord, SeatRecord, Stage};
pub use scenarios::{OwnScenario, Shelving};

static MIGRATIONS: Migrator = sqlx::migrate!();

/// No message holds a stored value, so any may be logged.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("it was made by a newer Adjutant (schema {found}; this one knows {known}). Upgrade Adjutant to open it")]
    Newer { found: i64, known: i64 },
    #[error("it belongs to another program. Name a new file")]
    Foreign,
    #[error("only SQLite is supported. Give a file's path, or `sqlite:FILE`")]
    NotSqlite,
    #[error("another program changed the game meanwhile")]
    Overwritten,
    #[error("a stored {0} is damaged")]
    Damaged(&'static str),
    #[error("{0}")]
    Migration(#[from] MigrateError),
    #[error("{0}")]
    Sql(#[from] sqlx::Error),
}

pub struct Store {
    /// One connection, so that writers queue here and not on SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    pub const IN_MEMORY: &str = "sqlite::memory:";

    pub async fn open(url: &str) -> Result<Self, StoreError> {
        let options = match url {
            _ if url.starts_with("sqlite:") => SqliteConnectOptions::from_str(url)?,
            _ if url.contains("://") => return Err(StoreError::NotSqlite),
            path => SqliteConnectOptions::new().filename(path),
        };
        let options = options.create_if_missing(true).busy_timeout(Duration::from_secs(5)).disable_statement_logging();
        let in_memory = url.ends_with(":memory:") || url.contains("mode=memory");
        if !in_memory {
            // Before any setting that would write to the file.
            refuse_unless_ours(&options).await?;
        }
        let options = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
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
        let store = Self { writer, readers };
        store.forget_delays().await?;
        Ok(store)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// Lets a test damage or inspect the database.
    #[cfg(test)]
    pub async fn probe(&self, sql: &'static str) -> Vec<String> {
        sqlx::query_scalar(sql).fetch_all(&self.writer).await.unwrap()
    }
}

async fn refuse_unless_ours(options: &SqliteConnectOptions) -> Result<(), StoreError> {
    let mut connection = options.connect().await?;
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'").fetch_all(&mut connection).await?;
    let verdict = if tables.iter().any(|table| table == "_sqlx_migrations") {
        let latest = sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations");
        let found: i64 = latest.fetch_one(&mut connection).await?;
        let known = MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or(0);
        if found > known { Err(StoreError::Newer { found, known }) } else { Ok(()) }
    } else if tables.is_empty() {
        Ok(())
    } else {
        Err(StoreError::Foreign)
    };
    connection.close().await?;
    verdict
}

/// Unix milliseconds, as every stored time is.
pub fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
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

    #[tokio::test]
    async fn a_newer_or_foreign_database_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let cases = [
            ("UPDATE _sqlx_migrations SET version = version + 900", "newer"),
            ("DROP TABLE _sqlx_migrations", "another"),
        ];
        for (change, refusal) in cases {
            let path = folder.path().join(refusal);
            let store = Store::open(path.to_str().unwrap()).await.unwrap();
            store.probe(change).await;
            store.close().await;
            let before = std::fs::read(&path).unwrap();
            let error = Store::open(path.to_str().unwrap()).await.err().unwrap();
            assert!(error.to_string().contains(refusal), "{error}");
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }
}
