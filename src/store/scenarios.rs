//! A server's own scenario files.

use sqlx::{SqliteConnection, query, query_as};

use super::sql::from_row;
use super::{ServerId, Store, StoreError, UserId};

/// One of a server's own scenario files.
#[derive(Clone)]
pub struct OwnScenario {
    pub id: String,
    pub title: String,
    pub tagline: String,
    pub text: String,
    pub added_by: UserId,
}
from_row!(OwnScenario { id, title, tagline, text, added_by });

/// A change to a server's scenarios.
pub enum ScenarioChange {
    Put(ServerId, OwnScenario),
    Remove(ServerId, String),
}

impl Store {
    pub async fn scenarios(&self, server: &ServerId) -> Result<Vec<OwnScenario>, StoreError> {
        let sql = "SELECT id, title, tagline, text, added_by FROM server_scenarios
                   WHERE server = ? ORDER BY id";
        Ok(query_as(sql).bind(server).fetch_all(&self.readers).await?)
    }
}

pub(super) async fn write(
    db: &mut SqliteConnection,
    scenario: &ScenarioChange,
) -> Result<(), StoreError> {
    let change = match scenario {
        ScenarioChange::Put(server, it) => {
            let put = query(
                "REPLACE INTO server_scenarios (server, id, title, tagline, text, added_by)
                 VALUES (?, ?, ?, ?, ?, ?)",
            )
            .bind(server)
            .bind(&it.id);
            put.bind(&it.title).bind(&it.tagline).bind(&it.text).bind(&it.added_by)
        }
        ScenarioChange::Remove(server, id) => {
            query("DELETE FROM server_scenarios WHERE server = ? AND id = ?").bind(server).bind(id)
        }
    };
    change.execute(db).await?;
    Ok(())
}
