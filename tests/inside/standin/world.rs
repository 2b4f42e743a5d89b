//! All that the stand-in knows.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::Value;

use super::faults::{Buckets, Faults, Route};
use super::gateway::Gateway;
use super::interactions::Interaction;
use super::messages::Message;
use super::rest::Refusal;

/// Written out from Discord's table, so that the bot's own constants are put to the test.
pub mod permission {
    pub const MANAGE_CHANNELS: u64 = 1 << 4;
    pub const VIEW_CHANNEL: u64 = 1 << 10;
    pub const SEND_MESSAGES: u64 = 1 << 11;
    pub const ATTACH_FILES: u64 = 1 << 15;
    pub const CREATE_PUBLIC_THREADS: u64 = 1 << 35;
    pub const CREATE_PRIVATE_THREADS: u64 = 1 << 36;
    pub const SEND_MESSAGES_IN_THREADS: u64 = 1 << 38;
    /// What a game needs, wherever it is played.
    pub const LEAST: u64 = VIEW_CHANNEL
        | SEND_MESSAGES
        | ATTACH_FILES
        | SEND_MESSAGES_IN_THREADS
        | CREATE_PUBLIC_THREADS
        | CREATE_PRIVATE_THREADS;
}

#[derive(Default)]
pub struct World {
    /// The stand-in's own clock.
    pub now: Duration,
    pub portal: Portal,
    pub gateway: Gateway,
    pub commands: Vec<Value>,
    pub channels: HashMap<u64, Channel>,
    pub messages: Vec<Message>,
    pub interactions: Vec<Interaction>,
    /// Files that users have attached to commands, by id.
    pub uploads: HashMap<u64, Vec<u8>>,
    /// The form that each user's phone first saw for a `custom_id`.
    pub forms_seen: HashMap<(u64, String), Value>,
    /// By message, the user and menu of each entry that is shown as chosen.
    pub chosen: HashMap<u64, HashMap<(u64, String), Value>>,
    pub bot_absent: bool,
    pub proxy_url: String,
    pub direct_requests: usize,
    pub faults: Faults,
    pub buckets: Buckets,
    pub requests: Vec<Route>,
    pub violations: Vec<String>,
}

/// The application's settings in the developer portal.
#[derive(Default)]
pub struct Portal {
    /// User Install is off.
    pub servers_only: bool,
    pub endpoint_url: Option<String>,
}

impl World {
    pub fn posts(&self, channel: u64) -> impl Iterator<Item = &Message> {
        self.messages
            .iter()
            .filter(move |message| message.channel == channel && message.interaction.is_none())
    }

    pub fn tries(&self, route: Route) -> usize {
        self.requests.iter().filter(|&&tried| route.covers(tried)).count()
    }

    /// Records a violation, and gives the answer that Discord would.
    pub fn violation(&mut self, status: u16, code: u32, why: impl Into<String>) -> Refusal {
        let why = why.into();
        self.violations.push(why.clone());
        Refusal::new(status, code, why)
    }

    /// Refuses a body that has any `faults`.
    pub fn require(&mut self, faults: Vec<String>) -> Result<(), Refusal> {
        if faults.is_empty() { Ok(()) } else { Err(self.violation(400, 50035, faults.join("; "))) }
    }
}

/// Ids rise, as Discord's do, and are too large for a float.
pub fn snowflake() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1_400_000_000_000_000_001);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Text,
    Thread,
    /// A user's DM with the bot.
    Dm,
    /// A server that the bot is not in, where only a user-installed command can be used.
    Elsewhere,
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub place: Place,
    /// The bot's.
    pub permissions: u64,
    pub locked: bool,
    pub deleted: bool,
    /// A post wakes it, unless it is also locked.
    pub archived: bool,
    /// Of a thread that the bot opened.
    pub parent: Option<u64>,
    pub members: Vec<u64>,
    /// Those who are not moderators, like the bot, may add members.
    pub invitable: bool,
    /// The bot may change `invitable` in its own threads. Discord does not say whether it may.
    pub bot_may_edit: bool,
}

impl Channel {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            permissions: permission::LEAST,
            locked: false,
            deleted: false,
            archived: false,
            parent: None,
            members: Vec::new(),
            invitable: true,
            bot_may_edit: true,
        }
    }

    /// Whether the bot may post here. A refusal is no violation: the bot cannot always know.
    pub(super) fn admits(&self, files: bool) -> Result<(), Refusal> {
        use permission::*;
        let send =
            if self.place == Place::Thread { SEND_MESSAGES_IN_THREADS } else { SEND_MESSAGES };
        let needed = send | if files { ATTACH_FILES } else { 0 };
        if self.deleted {
            Err(Refusal::new(404, 10003, "Unknown Channel"))
        } else if self.place == Place::Elsewhere || self.permissions & VIEW_CHANNEL == 0 {
            Err(Refusal::new(403, 50001, "Missing Access"))
        } else if self.permissions & needed != needed {
            Err(Refusal::new(403, 50013, "Missing Permissions"))
        } else if self.locked {
            Err(Refusal::new(403, 160005, "Thread is locked"))
        } else {
            Ok(())
        }
    }
}
