//! Delivers the referee's outbox: at least once, in order within a channel, and each channel by
//! itself.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use serenity::all::Http;
use tokio::sync::{Mutex, oneshot};
use tokio::task::{Id, JoinSet};
use tokio::time::MissedTickBehavior;

use super::api::Timing;
use super::request_error::{RequestError, code};
use super::{render, threads};
use crate::referee::{ChannelId, Post, Referee, StoreError, ThreadTask};

/// The whole outbox is searched at the start, and then for a post that a change of the system's
/// clock has left behind.
const SEARCH_EVERY: Duration = Duration::from_secs(60);

/// The task that sends the outbox to Discord.
pub struct Courier {
    referee: Referee,
    http: Arc<Http>,
    timing: Timing,
    /// Posts go through one at a time.
    turnstile: Mutex<()>,
}

/// The deliveries under way. One at a time for a channel keeps its posts in order.
#[derive(Default)]
struct Rounds {
    tasks: JoinSet<()>,
    channels: HashMap<Id, ChannelId>,
    /// For each of those channels, whether it has been named again since its delivery began.
    named_again: HashMap<ChannelId, bool>,
}

impl Rounds {
    fn start(&mut self, courier: &Arc<Courier>, channel: ChannelId) {
        self.named_again.entry(channel.clone()).and_modify(|it| *it = true).or_insert_with(|| {
            let task = self.tasks.spawn(Arc::clone(courier).deliver(channel.clone()));
            self.channels.insert(task.id(), channel);
            false
        });
    }

    /// Waits for a delivery to end, and gives its channel if it may have missed a post.
    async fn ended(&mut self) -> Option<Option<ChannelId>> {
        let ended = self.tasks.join_next_with_id().await?;
        let channel = self.channels.remove(&ended.map_or_else(|panic| panic.id(), |(id, ())| id));
        Some(channel.filter(|channel| self.named_again.remove(channel) == Some(true)))
    }
}

enum SendOutcome {
    Sent,
    Later,
    Parked(String),
}

impl Courier {
    pub fn new(referee: Referee, http: Arc<Http>, timing: Timing) -> Arc<Self> {
        Arc::new(Self { referee, http, timing, turnstile: Mutex::new(()) })
    }

    /// Delivers until it has been told to `finish` and nothing more is due.
    pub async fn run(self: Arc<Self>, mut finish: oneshot::Receiver<()>) {
        let mut rounds = Rounds::default();
        let mut searches = tokio::time::interval(SEARCH_EVERY);
        searches.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut finishing = false;
        loop {
            let mut due: Vec<ChannelId> = tokio::select! {
                Some(again) = rounds.ended() => again.into_iter().collect(),
                woken = self.referee.posts_waiting() => woken.into_iter().collect(),
                _ = searches.tick() => self.channels_due().await,
                _ = &mut finish, if !finishing => {
                    finishing = true;
                    Vec::new()
                }
            };
            if finishing && due.is_empty() && rounds.tasks.is_empty() {
                due = self.channels_due().await;
                if due.is_empty() {
                    return;
                }
            }
            due.into_iter().for_each(|channel| rounds.start(&self, channel));
        }
    }

    async fn channels_due(&self) -> Vec<ChannelId> {
        self.until_done(|| self.referee.channels_due()).await
    }

    async fn deliver(self: Arc<Self>, channel: ChannelId) {
        while self.until_done(|| self.referee.has_post_due(&channel)).await {
            {
                let _turn = self.turnstile.lock().await;
                tokio::time::sleep(self.timing.between_posts).await;
            }
            // Its files are read only now, so that a long queue does not hold them all.
            let Some(post) = self.until_done(|| self.referee.next_post(&channel)).await else {
                return;
            };
            let outcome = self.send(&channel, &post).await;
            // Giving up here would send the post again and again, long after its nonce was
            // forgotten.
            self.until_done(|| self.record(&post, &outcome)).await;
        }
    }

    async fn send(&self, channel: &ChannelId, post: &Post) -> SendOutcome {
        let Ok(id) = channel.0.parse::<serenity::all::ChannelId>() else {
            return SendOutcome::Parked(
                "This game was begun in the console, so it has no Discord channel.".into(),
            );
        };
        let outcome = match &post.message.task {
            Some(task) => match threads::run(&self.http, id, post, task).await {
                Ok(thread) => {
                    // To try the whole post again would open another thread each time.
                    self.until_done(|| self.referee.thread_opened(channel, task, thread.clone()))
                        .await;
                    Ok(())
                }
                Err(error) => Err(error),
            },
            None => self.show(id, post).await,
        };
        match outcome {
            Ok(()) | Err(RequestError::Unreadable) => SendOutcome::Sent,
            // A token that has been reset is no fault of the post's.
            Err(error @ (RequestError::Passing(_) | RequestError::BadToken)) => {
                tracing::warn!(%channel, "a post will be tried again: {error}");
                SendOutcome::Later
            }
            Err(error @ (RequestError::Refused { .. } | RequestError::Unsendable)) => {
                let remedy = match post.message.task {
                    Some(ThreadTask::Battle { .. }) => format!(
                        "The thread for a battle could not be opened ({error}). The map's game \
                         must be in a text channel, where I have Create Public Threads and Send \
                         Messages in Threads."
                    ),
                    Some(ThreadTask::Pairing { league, fixture, .. }) => {
                        let remedy = pairing_remedy(&error);
                        self.referee.pairing_refused(channel, league, fixture, &remedy).await;
                        remedy
                    }
                    Some(_) => format!(
                        "A side's private thread could not be opened or its members changed \
                         ({error}). Ask an admin to unlock it, or to give me Create Private \
                         Threads and Send Messages in Threads."
                    ),
                    None => remedy(&error),
                };
                tracing::warn!(%channel, "a post was parked ({error}): {remedy}");
                SendOutcome::Parked(remedy)
            }
        }
    }

    /// In the battle's thread if it has one that will take it, and otherwise in the channel.
    async fn show(
        &self,
        channel: serenity::all::ChannelId,
        post: &Post,
    ) -> Result<(), RequestError> {
        let send = async |to: serenity::all::ChannelId| {
            to.send_message(&self.http, render::post(post))
                .await
                .map(drop)
                .map_err(RequestError::from)
        };
        if let Some(thread) = post.venue.as_ref().and_then(|thread| thread.0.parse().ok()) {
            let outcome = send(thread).await;
            if !matches!(outcome, Err(RequestError::Refused { .. })) {
                return outcome;
            }
        }
        send(channel).await
    }

    async fn record(&self, post: &Post, outcome: &SendOutcome) -> Result<(), StoreError> {
        match outcome {
            SendOutcome::Sent => self.referee.post_sent(post.id).await,
            SendOutcome::Later => {
                self.referee.retry_post(post.id, self.timing.back_off(post.attempts)).await
            }
            SendOutcome::Parked(remedy) => self.referee.park_post(post.id, remedy).await,
        }
    }

    /// Tries until the store works.
    async fn until_done<T, E: Display, F>(&self, work: impl Fn() -> F) -> T
    where
        F: Future<Output = Result<T, E>>,
    {
        let mut failures: u32 = 0;
        loop {
            match work().await {
                Ok(done) => return done,
                Err(error) => tracing::error!("the outbox is held up: {error}"),
            }
            tokio::time::sleep(self.timing.back_off(failures)).await;
            failures = failures.saturating_add(1);
        }
    }
}

/// Why a league's game has no thread, and how to mend it.
fn pairing_remedy(error: &RequestError) -> String {
    let cure = match error {
        RequestError::Refused { code: code::TOO_MANY_THREADS, .. } => {
            "The server has all the active threads that Discord allows. Ask a moderator to close some."
        }
        RequestError::Refused {
            code: code::MISSING_ACCESS | code::MISSING_PERMISSIONS, ..
        } => "Ask an admin to give me Create Public Threads and Send Messages in Threads.",
        _ => "If that goes on, tell the bot's host.",
    };
    format!("A game's thread could not be opened ({error}). {cure}")
}

/// Why a post cannot be sent and how to mend it, for the players.
fn remedy(error: &RequestError) -> String {
    match error {
        RequestError::Refused { code: code::THREAD_LOCKED | code::THREAD_ARCHIVED, .. } => {
            "The thread is locked or closed. Ask a moderator to unlock and reopen it.".into()
        }
        RequestError::Refused { code: code::MISSING_ACCESS, .. } => {
            "I cannot see the channel. Ask an admin to give me View Channel, or @mention me if \
             it is a private thread."
                .into()
        }
        RequestError::Refused { code: code::MISSING_PERMISSIONS, .. } => {
            "I may not post there. Ask an admin to give me Attach Files and Send Messages \
             (in a thread, Send Messages in Threads)."
                .into()
        }
        RequestError::Refused { code: code::UNKNOWN_CHANNEL, .. } => {
            "The channel has been deleted. `/gm move` brings its game to another one.".into()
        }
        RequestError::Refused { code: code::TOO_LARGE, .. }
        | RequestError::Refused { status: 413, .. } => {
            "Its files are too large for Discord. `/map` and `/game log` show the same.".into()
        }
        _ => format!(
            "Discord refused it ({error}). Tell the bot's host; `/map` and `/game log` \
             show the same."
        ),
    }
}
