//! Handing posts to whoever delivers them: at least once, and in order within a channel.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::error::{Error, Result};
use super::load::Load;
use super::message::{File, Message, ThreadTask};
use super::pipeline::{Referee, nobody};
use super::play::replay::Replay;
use super::play::threads;
use crate::store::{ChannelId, GameId, PostId, StoreError, now};
use crate::text::shorten;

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

impl Referee {
    /// The channels in which a post may have become due since the last call: one was added, or one's
    /// delay has run out. For one listener, who should first deliver what [`Self::channels_due`]
    /// lists.
    pub async fn posts_waiting(&self) -> HashSet<ChannelId> {
        self.0.wakeups.wait().await
    }

    pub async fn has_post_due(&self, channel: &ChannelId) -> Result<bool, StoreError> {
        self.0.store.has_post_due(channel).await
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
    pub async fn post_after(
        &self,
        channel: &ChannelId,
        after: Option<PostId>,
    ) -> Result<Option<Post>, StoreError> {
        while let Some(post) = self.0.store.next_post(channel, after).await? {
            let Ok(message) = serde_json::from_str::<Message>(&post.body.json) else {
                tracing::error!(%channel, "a stored post will not parse, and is parked");
                self.park_post(post.id, "Its stored copy is damaged.").await?;
                continue;
            };
            let mut message = message.with_files(post.body.files);
            if let Some(battle) = message.result_of {
                if let Err(Error::Store(error)) =
                    Box::pin(self.report_battle(channel, battle)).await
                {
                    return Err(error);
                }
                self.post_sent(post.id).await?;
                continue;
            }
            if let Some(game) = message.replay_of {
                match self.replay(channel, game).await {
                    Ok(animation) => message.files.push(animation),
                    Err(Error::Store(error)) => return Err(error),
                    Err(_) => {
                        self.post_sent(post.id).await?;
                        continue;
                    }
                }
            }
            let (id, nonce, attempts) = (post.id, post.nonce, post.attempts);
            let venue = self.0.store.venue(channel).await?;
            return Ok(Some(Post { id, nonce, attempts, message, venue }));
        }
        Ok(None)
    }

    async fn replay(&self, channel: &ChannelId, game: GameId) -> Result<File> {
        let cx = self.context(nobody(channel), Some(game)).await?;
        Ok(Replay::load(&self.0.store, &cx, &()).await?.0)
    }

    pub async fn post_sent(&self, post: PostId) -> Result<(), StoreError> {
        self.0.store.remove_post(post).await
    }

    /// Holds the post, and those behind it in its channel, for `delay`.
    pub async fn retry_post(&self, post: PostId, delay: Duration) -> Result<(), StoreError> {
        let channel = self.0.store.delay_post(post, now() + delay).await?;
        let shared = Arc::downgrade(&self.0);
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            if let Some((shared, channel)) = shared.upgrade().zip(channel) {
                shared.wakeups.wake(channel);
            }
        });
        Ok(())
    }

    /// Sets aside a post that cannot be sent. Players are shown `reason`, which says how to mend
    /// it.
    pub async fn park_post(&self, post: PostId, reason: &str) -> Result<(), StoreError> {
        self.0.store.park_post(post, &shorten(reason, 400)).await
    }

    /// Does the referee's part of a task in `home`, with any thread that has been opened for it.
    /// Told twice, it acts once.
    pub async fn thread_opened(
        &self,
        home: &ChannelId,
        task: &ThreadTask,
        thread: Option<ChannelId>,
    ) -> Result<(), String> {
        let done = match (task.clone(), thread) {
            (ThreadTask::Venue { game, .. }, thread) => {
                self.update(home, move |cx| threads::record_venue(cx, game, thread)).await
            }
            (ThreadTask::Open { team, .. }, Some(thread)) => {
                self.update(home, move |cx| threads::record_thread(cx, team, thread)).await
            }
            (ThreadTask::Pairing { league, fixture, .. }, Some(thread)) => {
                let opened = self.open_fixture(home, league, fixture, thread).await;
                self.tend_leagues().await;
                opened
            }
            (ThreadTask::Battle { map, key, .. }, Some(thread)) => {
                self.open_battle(home, map, key, thread).await
            }
            _ => Ok(()),
        };
        done.map_err(|error| error.to_string())
    }
}
