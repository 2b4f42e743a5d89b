//! Campaigns: lists of games, with their standings and a journal.

use serde::{Deserialize, Serialize};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{ChannelId, GameId, ServerId, Store, StoreError, UserId};

#[derive(Clone, Serialize, Deserialize)]
pub struct Campaign {
    /// From the same count as games' ids.
    pub id: GameId,
    pub server: ServerId,
    pub channel: ChannelId,
    pub title: String,
    pub gm: UserId,
    /// As typed at `/campaign new`. Each game takes those that it has.
    pub options: String,
    /// As last typed, for its freeform games.
    pub seats: Option<String>,
    pub legs: Vec<Leg>,
    pub adjustments: Vec<(UserId, i32)>,
    pub journal: Vec<Jotting>,
    pub is_over: bool,
}

/// One game of a campaign.
#[derive(Clone, Serialize, Deserialize)]
pub struct Leg {
    pub scenario: String,
    pub title: String,
    /// The campaign's own copy of a scenario that is not built in.
    pub file: Option<String>,
    pub result: Option<LegResult>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LegResult {
    pub summary: String,
    /// Each player's points. `None` is the bot.
    pub scores: Vec<(Option<UserId>, i32)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Jotting {
    /// In Unix milliseconds.
    pub at: i64,
    /// Fit to be shown as it is.
    pub text: String,
}

impl Campaign {
    /// The first game that has no result yet, and its place.
    pub fn present(&self) -> Option<(usize, &Leg)> {
        self.legs.iter().enumerate().find(|(_, leg)| leg.result.is_none())
    }
}

impl Store {
    /// The channel's latest.
    pub async fn campaign(&self, channel: &ChannelId) -> Result<Option<Campaign>, StoreError> {
        let sql = "SELECT record FROM campaigns WHERE channel = ? ORDER BY id DESC LIMIT 1";
        read(query_scalar(sql).bind(channel).fetch_optional(&self.readers).await?)
    }

    pub async fn campaign_by_id(&self, id: GameId) -> Result<Option<Campaign>, StoreError> {
        read(query_scalar("SELECT record FROM campaigns WHERE id = ?").bind(id).fetch_optional(&self.readers).await?)
    }
}

fn read(json: Option<String>) -> Result<Option<Campaign>, StoreError> {
    json.map(|json| serde_json::from_str(&json).map_err(|_| StoreError::Damaged("campaign"))).transpose()
}

pub(super) async fn write(db: &mut SqliteConnection, campaign: &Campaign) -> Result<(), StoreError> {
    let write = query("REPLACE INTO campaigns VALUES (?, ?, ?, ?)").bind(campaign.id).bind(&campaign.server);
    write.bind(&campaign.channel).bind(serde_json::json!(campaign).to_string()).execute(db).await?;
    Ok(())
}
