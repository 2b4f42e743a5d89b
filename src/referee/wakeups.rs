//! Which channels may have a post to send, so that nobody need search the whole outbox.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use tokio::sync::Notify;

use crate::store::ChannelId;

/// The channels that have been named since their one listener last asked.
#[derive(Default)]
pub struct Wakeups {
    channels: Mutex<HashSet<ChannelId>>,
    named: Notify,
}

impl Wakeups {
    pub fn wake(&self, channel: ChannelId) {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner).insert(channel);
        self.named.notify_one();
    }

    /// None is lost if the wait is given up.
    pub async fn wait(&self) -> HashSet<ChannelId> {
        self.named.notified().await;
        std::mem::take(&mut self.channels.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
