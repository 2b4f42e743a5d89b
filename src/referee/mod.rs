//! Runs a [`Command`] in a channel: seats, drafts and posts. It never names a game.

mod command;
mod line;
mod reply;
mod spec;

use std::time::Duration;

pub use command::{Command, CommandError, Opponent, Value, user_in};
pub use line::Line;
pub use reply::{Action, Button, File, Form, Message, Reply, Row, Stamp, Status, Style};
pub use spec::{GROUPS, Kind, OptionSpec, SPECS, Source, Spec};

use crate::games::Catalogue;
pub use crate::store::{ChannelId, InteractionId, PostId, ServerId, UserId};

/// Who is asking, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub user: UserId,
    pub channel: ChannelId,
    /// `None` in a direct message, or wherever the bot cannot post.
    pub server: Option<ServerId>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub caller: Caller,
    /// A request that comes again with the same id is applied once.
    pub interaction: Option<InteractionId>,
    /// From [`Action::from_id`], [`Action::from_form`] or `command.into()`.
    pub action: Action,
}

/// An option that is being typed.
#[derive(Clone, Debug)]
pub struct Typing {
    pub caller: Caller,
    /// From the option's spec.
    pub source: Source,
    pub typed: String,
    /// The command's other options so far, by name.
    pub others: Vec<(String, String)>,
}

/// One way to finish an option. Each text has 1 to 100 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub value: String,
}

/// A message for a channel, kept until it is known to have been sent.
#[derive(Clone, Debug)]
pub struct Post {
    pub id: PostId,
    /// The same on every attempt, and at most 25 characters.
    pub nonce: String,
    /// How often it has been put off.
    pub attempts: u32,
    pub message: Message,
}

#[derive(Debug, thiserror::Error)]
#[error("the database is not ready")]
pub struct StoreError;

/// Cheap to clone; clones share everything.
#[derive(Clone)]
pub struct Referee;

impl Referee {
    /// Opens, creates or migrates the database at `url`: `sqlite:FILE`, a bare path, or `sqlite::memory:`.
    /// With a `seed`, every game's dice are repeatable.
    pub async fn open(_url: &str, _catalogue: Catalogue, _seed: Option<u64>) -> Result<Self, StoreError> {
        Err(StoreError)
    }

    /// Never fails or panics: trouble comes back as a refusal. It may take seconds, unless it opens a form.
    pub async fn run(&self, _request: Request) -> Reply {
        Reply::refused(StoreError)
    }

    /// At most 25 choices. It waits for no lock.
    pub async fn complete(&self, _typing: Typing) -> Vec<Choice> {
        Vec::new()
    }

    /// Returns once a post may be due: one was added since the last call, or one's delay has run out.
    /// For one listener, who should first deliver what [`Self::channels_due`] lists.
    pub async fn posts_waiting(&self) {}

    /// The channels whose next post is due.
    pub async fn channels_due(&self) -> Result<Vec<ChannelId>, StoreError> {
        Err(StoreError)
    }

    /// The channel's oldest post that is not parked, if it is due. It stays the next until it is
    /// marked sent or parked.
    pub async fn next_post(&self, _channel: &ChannelId) -> Result<Option<Post>, StoreError> {
        Err(StoreError)
    }

    pub async fn post_sent(&self, _post: PostId) -> Result<(), StoreError> {
        Err(StoreError)
    }

    /// Holds the post, and those behind it in its channel, for `delay`.
    pub async fn retry_post(&self, _post: PostId, _delay: Duration) -> Result<(), StoreError> {
        Err(StoreError)
    }

    /// Sets aside a post that cannot be sent. Players are shown `reason`, a sentence that says how to mend it.
    pub async fn park_post(&self, _post: PostId, _reason: &str) -> Result<(), StoreError> {
        Err(StoreError)
    }

    /// Waits for writes in progress and closes the database.
    pub async fn close(&self) {}
}
