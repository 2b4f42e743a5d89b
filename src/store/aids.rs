//! What `/roll` and `/table` keep: a server's tables, and rolls that a button refers to.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{ChannelId, ServerId, Store, StoreError, UserId, now};

const ROLLS_KEPT_MS: i64 = 365 * 24 * 60 * 60 * 1000;

/// One of a server's tables, without its cells.
#[derive(Clone, sqlx::FromRow)]
pub struct TableEntry {
    pub key: String,
    pub title: String,
    pub shape: String,
    pub added_by: UserId,
}

#[derive(sqlx::FromRow)]
pub struct SecretRoll {
    pub key: String,
    pub roller: UserId,
    pub gm: Option<UserId>,
    pub text: String,
}

impl Store {
    pub async fn tables(&self, server: &ServerId) -> Result<Vec<TableEntry>, StoreError> {
        let sql = "SELECT key, title, shape, added_by FROM server_tables WHERE server = ? ORDER BY key";
        Ok(query_as(sql).bind(server).fetch_all(&self.readers).await?)
    }

    pub async fn table_csv(&self, server: &ServerId, key: &str) -> Result<Option<String>, StoreError> {
        let sql = "SELECT csv FROM server_tables WHERE server = ? AND key = ?";
        Ok(query_scalar(sql).bind(server).bind(key).fetch_optional(&self.readers).await?)
    }

    /// Says whether it was added: not if the server has one of that name, or `most` already.
    pub async fn add_table(
        &self,
        server: &ServerId,
        entry: &TableEntry,
        csv: &str,
        most: u32,
    ) -> Result<bool, StoreError> {
        let sql = "INSERT OR IGNORE INTO server_tables SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
                   WHERE (SELECT count(*) FROM server_tables WHERE server = ?1) < ?8";
        let add = query(sql).bind(server).bind(&entry.key).bind(&entry.title).bind(&entry.shape).bind(csv);
        Ok(add.bind(&entry.added_by).bind(now()).bind(most).execute(&self.writer).await?.rows_affected() > 0)
    }

    /// Says whether there was a table to replace.
    pub async fn replace_table(
        &self,
        server: &ServerId,
        key: &str,
        shape: &str,
        csv: &str,
    ) -> Result<bool, StoreError> {
        let sql = "UPDATE server_tables SET shape = ?, csv = ? WHERE server = ? AND key = ?";
        Ok(query(sql).bind(shape).bind(csv).bind(server).bind(key).execute(&self.writer).await?.rows_affected() > 0)
    }

    /// Gives back the CSV of the table that was removed.
    pub async fn remove_table(&self, server: &ServerId, key: &str) -> Result<Option<String>, StoreError> {
        let sql = "DELETE FROM server_tables WHERE server = ? AND key = ? RETURNING csv";
        Ok(query_scalar(sql).bind(server).bind(key).fetch_all(&self.writer).await?.pop())
    }

    pub async fn keep_long_roll(&self, key: &str, dice: &str) -> Result<(), StoreError> {
        let mut writing = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        query("DELETE FROM long_rolls WHERE used_at < ?").bind(now() - ROLLS_KEPT_MS).execute(&mut *writing).await?;
        query("REPLACE INTO long_rolls VALUES (?, ?, ?)")
            .bind(key)
            .bind(dice)
            .bind(now())
            .execute(&mut *writing)
            .await?;
        Ok(writing.commit().await?)
    }

    pub async fn long_roll(&self, key: &str) -> Result<Option<String>, StoreError> {
        Ok(query_scalar("SELECT dice FROM long_rolls WHERE key = ?").bind(key).fetch_optional(&self.readers).await?)
    }

    pub async fn secret_roll(&self, channel: &ChannelId, key: &str) -> Result<Option<SecretRoll>, StoreError> {
        let sql = "SELECT key, roller, gm, text FROM secret_rolls WHERE key = ? AND channel = ?";
        Ok(query_as(sql).bind(key).bind(channel).fetch_optional(&self.readers).await?)
    }
}

pub(super) async fn add_secret(
    db: &mut SqliteConnection,
    channel: &ChannelId,
    roll: &SecretRoll,
) -> Result<(), StoreError> {
    query("DELETE FROM secret_rolls WHERE made_at < ?").bind(now() - ROLLS_KEPT_MS).execute(&mut *db).await?;
    let add = query("INSERT INTO secret_rolls VALUES (?, ?, ?, ?, ?, ?)").bind(&roll.key).bind(channel);
    add.bind(&roll.roller).bind(&roll.gm).bind(&roll.text).bind(now()).execute(db).await?;
    Ok(())
}
