//! A server's own scenario files.

use sqlx::{SqliteConnection, query, query_as};

use super::{ServerId, Store, StoreError, UserId};

#[derive(Clone, sqlx::FromRow)]
pub struct OwnScenario {
    pub id: String,
    pub title: String,
    pub tagline: String,
    pub text: String,
    pub added_by: UserId,
}

pub enum Shelving {
    Put(ServerId, OwnScenario),
    Remove(ServerId, String),
}

impl Store {
    pub async fn scenarios(&self, server: &ServerId) -> Result<Vec<OwnScenario>, StoreError> {
        let sql = "SELECT id, title, tagline, text, added_by FROM server_scenarios WHERE server = ? ORDER BY id";
        Ok(query_as(sql).bind(server).fetch_all(&self.readers).await?)
    }
}

pub(super) async fn write(db: &mut SqliteConnection, shelving: &Shelving) -> Result<(), StoreError> {
    let change = match shelving {
        Shelving::Put(server, it) => {
            let put = query("REPLACE INTO server_scenarios VALUES (?, ?, ?, ?, ?, ?)").bind(server).bind(&it.id);
            put.bind(&it.title).bind(&it.tagline).bind(&it.text).bind(&it.added_by)
        }
        Shelving::Remove(server, id) => {
            query("DELETE FROM server_scenarios WHERE server = ? AND id = ?").bind(server).bind(id)
        }
    };
    change.execute(db).await?;
    Ok(())
}
