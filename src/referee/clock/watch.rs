//! Telling the time, and waking the games whose clocks are due.

use std::sync::atomic::{AtomicI64, Ordering};

use super::deadline;
use super::time::MINUTE;
use crate::referee::{Referee, StoreError};
use crate::store;

/// A longer silence between ticks is downtime.
const LONGEST_GAP: i64 = 2 * MINUTE;

/// The system's time, or in a repeatable run one that stands still. Either can be put forward.
pub struct Time {
    fixed: Option<i64>,
    ahead: AtomicI64,
}

impl Time {
    pub fn new(stands_still: bool) -> Self {
        Self { fixed: stands_still.then(store::now), ahead: AtomicI64::new(0) }
    }

    /// In Unix milliseconds.
    pub fn now(&self) -> i64 {
        self.fixed.unwrap_or_else(store::now) + self.ahead.load(Ordering::SeqCst)
    }

    pub fn skip(&self, length: i64) {
        self.ahead.fetch_add(length, Ordering::SeqCst);
    }
}

impl Referee {
    /// Makes up for any time since the last tick in which players could not reach the bot. Then it sends the
    /// reminders and enforces the deadlines that are due. So call it only while they can.
    pub async fn tick(&self) -> Result<(), StoreError> {
        self.0.store.pulse(self.0.time.now(), LONGEST_GAP).await?;
        self.wake_games().await
    }

    async fn wake_games(&self) -> Result<(), StoreError> {
        for channel in self.0.store.clocks_due(self.0.time.now()).await? {
            if let Err(trouble) = self.attend(&channel, deadline::wake).await {
                tracing::error!(%channel, "a clock will be tried again: {trouble}");
            }
        }
        Ok(())
    }

    /// Lets `length` milliseconds go by at once, with the bot up throughout.
    pub async fn pass_time(&self, length: i64) -> Result<(), StoreError> {
        let (store, time) = (&self.0.store, &self.0.time);
        let end = time.now() + length;
        loop {
            let now = time.now();
            let next = store.next_wake(now).await?.map_or(end, |wake| wake.min(end));
            time.skip((next - now).max(0));
            store.pulse(time.now(), i64::MAX).await?;
            self.wake_games().await?;
            if next >= end {
                return Ok(());
            }
        }
    }
}
