//! Posts that have yet to reach their channel.

use jiff::Timestamp;
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::millis::Millis;
use super::sql::from_row;
use super::{ChannelId, PostId, Store, StoreError, now};

/// A message as the outbox stores it.
pub struct PostBody {
    pub json: String,
    pub files: Vec<FileRecord>,
}

/// An attachment, with its alt text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRecord {
    pub name: String,
    pub alt: String,
    pub bytes: Vec<u8>,
}
from_row!(FileRecord { name, alt, bytes });

/// A post that is waiting to be sent.
pub struct PostRecord {
    pub id: PostId,
    pub nonce: String,
    pub attempts: u32,
    pub body: PostBody,
}

/// A channel's parked posts.
pub struct Parked {
    pub count: u32,
    /// Of the latest.
    pub reason: String,
    /// Somebody has been told of them all.
    pub reported: bool,
}

pub(super) async fn add(
    db: &mut SqliteConnection,
    channel: &ChannelId,
    post: &PostBody,
) -> Result<(), StoreError> {
    let sql = "INSERT INTO posts (channel, nonce, body) VALUES (?, lower(hex(randomblob(12))), ?)";
    let id = query(sql).bind(channel).bind(&post.json).execute(&mut *db).await?.last_insert_rowid();
    for file in &post.files {
        let sql = "INSERT INTO post_files (post, name, alt, bytes) VALUES (?, ?, ?, ?)";
        query(sql)
            .bind(id)
            .bind(&file.name)
            .bind(&file.alt)
            .bind(&file.bytes)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

pub(super) async fn unpark(
    db: &mut SqliteConnection,
    channel: &ChannelId,
) -> Result<(), StoreError> {
    let sql = "UPDATE posts SET parked = NULL, reported = 0, attempts = 0, due_at = 0
               WHERE channel = ? AND parked IS NOT NULL";
    query(sql).bind(channel).execute(db).await?;
    Ok(())
}

impl Store {
    pub async fn channels_due(&self) -> Result<Vec<ChannelId>, StoreError> {
        // Beside min(), SQLite takes a bare column from the row that has the minimum.
        let sql = "SELECT channel FROM (SELECT channel, due_at, min(id) AS id FROM posts
                   WHERE parked IS NULL GROUP BY channel) WHERE due_at <= ? ORDER BY id";
        Ok(query_scalar(sql).bind(now().millis()).fetch_all(&self.readers).await?)
    }

    /// Whether the channel's oldest post that is not parked is due.
    pub async fn has_post_due(&self, channel: &ChannelId) -> Result<bool, StoreError> {
        let sql = "SELECT due_at <= ? FROM posts WHERE channel = ? AND parked IS NULL
                   ORDER BY id LIMIT 1";
        let is_due = query_scalar(sql).bind(now().millis()).bind(channel);
        Ok(is_due.fetch_optional(&self.readers).await?.unwrap_or(false))
    }

    /// The channel's oldest post that is not parked, of those that come `after` one, if it is due.
    pub async fn next_post(
        &self,
        channel: &ChannelId,
        after: Option<PostId>,
    ) -> Result<Option<PostRecord>, StoreError> {
        let sql = "SELECT id, nonce, attempts, body, due_at FROM posts WHERE channel = ?
                   AND parked IS NULL AND id > coalesce(?, 0) ORDER BY id LIMIT 1";
        let row: Option<(PostId, String, u32, String, i64)> =
            query_as(sql).bind(channel).bind(after).fetch_optional(&self.readers).await?;
        let Some((id, nonce, attempts, json, _)) =
            row.filter(|(.., due_at)| *due_at <= now().millis())
        else {
            return Ok(None);
        };
        let files =
            query_as("SELECT name, alt, bytes FROM post_files WHERE post = ? ORDER BY id").bind(id);
        Ok(Some(PostRecord {
            id,
            nonce,
            attempts,
            body: PostBody { json, files: files.fetch_all(&self.readers).await? },
        }))
    }

    /// The thread in which the channel's game is now being posted.
    pub async fn venue(&self, channel: &ChannelId) -> Result<Option<ChannelId>, StoreError> {
        let sql = "SELECT iif(json_valid(affairs), affairs ->> 'venue', NULL) FROM games
                   WHERE channel = ? AND stage != 'withdrawn' ORDER BY id DESC LIMIT 1";
        Ok(query_scalar::<_, Option<ChannelId>>(sql)
            .bind(channel)
            .fetch_optional(&self.readers)
            .await?
            .flatten())
    }

    pub async fn remove_post(&self, post: PostId) -> Result<(), StoreError> {
        query("DELETE FROM posts WHERE id = ?").bind(post).execute(&self.writer).await?;
        Ok(())
    }

    /// Gives its channel.
    pub async fn delay_post(
        &self,
        post: PostId,
        due_at: Timestamp,
    ) -> Result<Option<ChannelId>, StoreError> {
        let sql =
            "UPDATE posts SET attempts = attempts + 1, due_at = ? WHERE id = ? RETURNING channel";
        // Only a statement that is read to its end says whether it was committed.
        Ok(query_scalar(sql).bind(due_at.millis()).bind(post).fetch_all(&self.writer).await?.pop())
    }

    /// The timers that would end these delays stopped with the last run.
    pub(super) async fn forget_delays(&self) -> Result<(), StoreError> {
        query("UPDATE posts SET due_at = 0 WHERE parked IS NULL AND due_at != 0")
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn park_post(&self, post: PostId, reason: &str) -> Result<(), StoreError> {
        query("UPDATE posts SET parked = ? WHERE id = ?")
            .bind(reason)
            .bind(post)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn parked(&self, channel: &ChannelId) -> Result<Option<Parked>, StoreError> {
        let sql = "SELECT count(*) OVER (), parked, min(reported) OVER () FROM posts
                   WHERE channel = ? AND parked IS NOT NULL ORDER BY id DESC LIMIT 1";
        let row = query_as(sql).bind(channel).fetch_optional(&self.readers).await?;
        Ok(row.map(|(count, reason, reported)| Parked { count, reason, reported }))
    }

    pub async fn mark_parked_reported(&self, channel: &ChannelId) -> Result<(), StoreError> {
        let sql = "UPDATE posts SET reported = 1 WHERE channel = ? AND parked IS NOT NULL";
        query(sql).bind(channel).execute(&self.writer).await?;
        Ok(())
    }
}
