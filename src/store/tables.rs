//! A server's own tables.

use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::millis::Millis;
use super::sql::from_row;
use super::{ServerId, Store, StoreError, UserId, now};

/// One of a server's tables, without its cells.
#[derive(Clone)]
pub struct TableEntry {
    pub key: String,
    pub title: String,
    pub shape: String,
    pub added_by: UserId,
}
from_row!(TableEntry { key, title, shape, added_by });

/// A change to a server's tables. Each text is a table's CSV.
pub enum TableChange {
    /// Unless the server has one of that name, or this many already.
    Add(TableEntry, String, usize),
    Replace(TableEntry, String),
    /// By its key.
    Remove(String),
}

impl Store {
    pub async fn tables(&self, server: &ServerId) -> Result<Vec<TableEntry>, StoreError> {
        let sql =
            "SELECT key, title, shape, added_by FROM server_tables WHERE server = ? ORDER BY key";
        Ok(query_as(sql).bind(server).fetch_all(&self.readers).await?)
    }

    pub async fn table_csv(
        &self,
        server: &ServerId,
        key: &str,
    ) -> Result<Option<String>, StoreError> {
        let sql = "SELECT csv FROM server_tables WHERE server = ? AND key = ?";
        Ok(query_scalar(sql).bind(server).bind(key).fetch_optional(&self.readers).await?)
    }
}

pub(super) async fn write(
    db: &mut SqliteConnection,
    server: &ServerId,
    change: &TableChange,
) -> Result<(), StoreError> {
    let write = match change {
        TableChange::Add(entry, csv, most) => {
            let sql = "INSERT OR IGNORE INTO server_tables (server, key, title, shape, csv,
                           added_by, added_at) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
                       WHERE (SELECT count(*) FROM server_tables WHERE server = ?1) < ?8";
            let add =
                query(sql).bind(server).bind(&entry.key).bind(&entry.title).bind(&entry.shape);
            add.bind(csv).bind(&entry.added_by).bind(now().millis()).bind(*most as i64)
        }
        TableChange::Replace(entry, csv) => {
            let sql = "UPDATE server_tables SET shape = ?, csv = ? WHERE server = ? AND key = ?";
            query(sql).bind(&entry.shape).bind(csv).bind(server).bind(&entry.key)
        }
        TableChange::Remove(key) => {
            query("DELETE FROM server_tables WHERE server = ? AND key = ?").bind(server).bind(key)
        }
    };
    (write.execute(db).await?.rows_affected() > 0).then_some(()).ok_or(StoreError::Conflict)
}
