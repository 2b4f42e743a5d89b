//! Handing posts to whoever delivers them: at least once, and in order within a channel.

use std::time::Duration;

use super::desk::{Answer, Desk};
use super::{Button, Command, File, Message, Referee};
use crate::store::{ChannelId, FileRecord, PostBody, PostId, StoreError, now};
use crate::text::{count, shorten};

/// A message for a channel, kept until it is known to have been sent.
#[derive(Clone, Debug)]
pub struct Post {
    pub id: PostId,
    /// The same on every attempt, and at most 25 characters.
    pub nonce: String,
    /// How often it has been put off.
    pub attempts: u32,
    pub message: Message,
    /// A thread of the channel, where it belongs if it can be sent there.
    pub venue: Option<ChannelId>,
}

pub fn to_body(message: Message) -> PostBody {
    let message = message.fitted();
    let json = serde_json::json!(message).to_string();
    PostBody {
        json,
        files: message.files.into_iter().map(|File { name, alt, bytes }| FileRecord { name, alt, bytes }).collect(),
    }
}

fn from_body(body: PostBody) -> Option<Message> {
    let files = body.files.into_iter().map(|FileRecord { name, alt, bytes }| File { name, alt, bytes });
    Some(serde_json::from_str::<Message>(&body.json).ok()?.with_files(files))
}

impl Referee {
    /// Returns once a post may be due: one was added since the last call, or one's delay has run out.
    /// For one listener, who should first deliver what [`Self::channels_due`] lists.
    pub async fn posts_waiting(&self) {
        // The time limit finds a post that a change of the system's clock has left behind.
        tokio::time::timeout(Duration::from_secs(60), self.0.posts_added.notified()).await.ok();
    }

    /// The channels whose next post is due.
    pub async fn channels_due(&self) -> Result<Vec<ChannelId>, StoreError> {
        self.0.store.channels_due().await
    }

    /// The channel's oldest post that is not parked, if it is due. It stays the next until it is
    /// marked sent or parked.
    pub async fn next_post(&self, channel: &ChannelId) -> Result<Option<Post>, StoreError> {
        self.post_after(channel, None).await
    }

    /// As [`Self::next_post`], for a front end that shows several posts before it marks any sent.
    pub async fn post_after(&self, channel: &ChannelId, after: Option<PostId>) -> Result<Option<Post>, StoreError> {
        while let Some(post) = self.0.store.next_post(channel, after).await? {
            let Some(mut message) = from_body(post.body) else {
                tracing::error!(%channel, "a stored post will not parse, and is parked");
                self.park_post(post.id, "Its stored copy is damaged.").await?;
                continue;
            };
            if let Some(game) = message.replay_of {
                let Some(animation) = self.animation(channel, game).await? else {
                    self.post_sent(post.id).await?;
                    continue;
                };
                message.files.push(animation);
            }
            let venue = self.0.store.venue(channel).await?;
            return Ok(Some(Post { id: post.id, nonce: post.nonce, attempts: post.attempts, message, venue }));
        }
        Ok(None)
    }

    pub async fn post_sent(&self, post: PostId) -> Result<(), StoreError> {
        self.0.store.remove_post(post).await
    }

    /// Holds the post, and those behind it in its channel, for `delay`.
    pub async fn retry_post(&self, post: PostId, delay: Duration) -> Result<(), StoreError> {
        let due_at = now().saturating_add(delay.as_millis().try_into().unwrap_or(i64::MAX));
        self.0.store.delay_post(post, due_at).await?;
        let shared = std::sync::Arc::downgrade(&self.0);
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            if let Some(shared) = shared.upgrade() {
                shared.posts_added.notify_one();
            }
        });
        Ok(())
    }

    /// Sets aside a post that cannot be sent. Players are shown `reason`, a sentence that says how to mend it.
    pub async fn park_post(&self, post: PostId, reason: &str) -> Result<(), StoreError> {
        self.0.store.park_post(post, &shorten(reason, 400)).await
    }

    /// Tells the first to hear from the referee, and `again` whoever asks, of the channel's parked posts.
    pub(super) async fn report_parked(&self, channel: &ChannelId, again: bool, reply: &mut Message) {
        let store = &self.0.store;
        // The command itself is done, so trouble here must not turn its reply into a refusal.
        let Ok(Some(parked)) = store.parked(channel).await else { return };
        if parked.reported && !again {
            return;
        }
        let posts = count(parked.count, "post", "posts");
        let mut told = std::mem::take(reply).with_buttons([Button::new("Post again", Command::Retry, None)]);
        told.text = format!(
            "⚠ {posts} could not be sent to this channel. {} Then use `/game retry`.\n\n{}",
            parked.reason, told.text
        );
        *reply = told;
        if !parked.reported
            && let Err(error) = store.mark_parked_reported(channel).await
        {
            tracing::warn!(%channel, "parked posts will be reported again: {error}");
        }
    }
}

pub fn retry(desk: &mut Desk) -> Answer {
    if desk.fetched.parked == 0 {
        return Err(
            "No post is held back in this channel. `/map` and `/game status` show where the game stands.".into()
        );
    }
    desk.change.unpark = true;
    Ok(Message::new(format!("Trying {} again.", count(desk.fetched.parked, "post", "posts"))).into())
}
