//! Rolls that a button refers to.

use jiff::SignedDuration;
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::millis::Millis;
use super::sql::from_row;
use super::{ChannelId, Store, StoreError, UserId, now};

const KEPT: SignedDuration = SignedDuration::from_hours(365 * 24);

/// A roll that was made for the GM.
pub struct SecretRoll {
    pub key: String,
    pub roller: UserId,
    pub gm: Option<UserId>,
    pub text: String,
}
from_row!(SecretRoll { key, roller, gm, text });

impl Store {
    /// The dice of a roll that is too long for its Reroll button.
    pub async fn long_roll(&self, key: &str) -> Result<Option<String>, StoreError> {
        let sql = "SELECT dice FROM long_rolls WHERE key = ?";
        Ok(query_scalar(sql).bind(key).fetch_optional(&self.readers).await?)
    }

    pub async fn secret_roll(
        &self,
        channel: &ChannelId,
        key: &str,
    ) -> Result<Option<SecretRoll>, StoreError> {
        let sql = "SELECT key, roller, gm, text FROM secret_rolls WHERE key = ? AND channel = ?";
        Ok(query_as(sql).bind(key).bind(channel).fetch_optional(&self.readers).await?)
    }
}

pub(super) async fn add_long(
    db: &mut SqliteConnection,
    key: &str,
    dice: &str,
) -> Result<(), StoreError> {
    let expire = query("DELETE FROM long_rolls WHERE used_at < ?").bind((now() - KEPT).millis());
    expire.execute(&mut *db).await?;
    let sql = "REPLACE INTO long_rolls (key, dice, used_at) VALUES (?, ?, ?)";
    query(sql).bind(key).bind(dice).bind(now().millis()).execute(db).await?;
    Ok(())
}

pub(super) async fn add_secret(
    db: &mut SqliteConnection,
    channel: &ChannelId,
    roll: &SecretRoll,
) -> Result<(), StoreError> {
    let expire = query("DELETE FROM secret_rolls WHERE made_at < ?").bind((now() - KEPT).millis());
    expire.execute(&mut *db).await?;
    let sql = "INSERT INTO secret_rolls (key, channel, roller, gm, text, made_at)
               VALUES (?, ?, ?, ?, ?, ?)";
    let add = query(sql).bind(&roll.key).bind(channel).bind(&roll.roller).bind(&roll.gm);
    add.bind(&roll.text).bind(now().millis()).execute(db).await?;
    Ok(())
}
