//! Campaigns: lists of games, with their standings and a journal.

use serde::{Deserialize, Serialize};
use sqlx::{SqliteConnection, query, query_scalar};

use super::{ChannelId, GameId, GameRecord, ServerId, Stage, Store, StoreError, UserId};

/// Games in a row in one channel, with their standings and a journal.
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
    pub journal: Vec<JournalEntry>,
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

/// How one game of a campaign ended.
#[derive(Clone, Serialize, Deserialize)]
pub struct LegResult {
    pub summary: String,
    /// Each player's points. `None` is the bot.
    pub scores: Vec<(Option<UserId>, i32)>,
}

/// One entry of a campaign's journal.
#[derive(Clone, Serialize, Deserialize)]
pub struct JournalEntry {
    #[serde(with = "super::millis")]
    pub at: jiff::Timestamp,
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

    /// The one that an unfinished game counts toward, which follows the game if it is moved.
    pub async fn campaign_of(
        &self,
        game: Option<&GameRecord>,
    ) -> Result<Option<Campaign>, StoreError> {
        let unfinished = game.filter(|game| game.stage != Stage::Ended);
        let Some((game, id)) = unfinished.and_then(|it| Some((it, it.meta.campaign?))) else {
            return Ok(None);
        };
        let record = query_scalar("SELECT record FROM campaigns WHERE id = ?").bind(id);
        let campaign = read(record.fetch_optional(&self.readers).await?)?;
        Ok(campaign.map(|campaign| Campaign { channel: game.channel.clone(), ..campaign }))
    }
}

fn read(json: Option<String>) -> Result<Option<Campaign>, StoreError> {
    json.map(|json| serde_json::from_str(&json).map_err(|_| StoreError::Damaged("campaign")))
        .transpose()
}

pub(super) async fn write(
    db: &mut SqliteConnection,
    campaign: &Campaign,
) -> Result<(), StoreError> {
    let write = query("REPLACE INTO campaigns (id, server, channel, record) VALUES (?, ?, ?, ?)")
        .bind(campaign.id)
        .bind(&campaign.server);
    write.bind(&campaign.channel).bind(serde_json::json!(campaign).to_string()).execute(db).await?;
    Ok(())
}
