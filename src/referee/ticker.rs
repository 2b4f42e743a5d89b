//! What time does: waking the games whose clocks are due and the leagues that have news, and
//! pruning games that are long over.

use jiff::SignedDuration;

use super::pipeline::Referee;
use super::play::deadline;
use crate::store::StoreError;

/// A longer silence between ticks is downtime.
const LONGEST_GAP: SignedDuration = SignedDuration::from_mins(2);

impl Referee {
    /// Makes up for any time since the last tick in which players could not reach the bot. Then it
    /// sends the reminders and enforces the deadlines that are due. So call it only while they can.
    pub async fn tick(&self) -> Result<(), StoreError> {
        self.0.store.pulse(self.0.time.now(), LONGEST_GAP).await?;
        self.wake_games().await
    }

    async fn wake_games(&self) -> Result<(), StoreError> {
        for channel in self.0.store.clocks_due(self.0.time.now()).await? {
            let unheard = self.0.store.parked(&channel).await?.is_some_and(|it| !it.reported);
            if let Err(error) = self.update(&channel, move |cx| deadline::wake(cx, unheard)).await {
                tracing::error!(%channel, "a clock will be tried again: {error}");
            }
        }
        self.tend_leagues().await;
        Ok(())
    }

    /// Deletes the past positions of some of the games that ended more than `age` ago. Returns how
    /// many games those were.
    pub async fn prune(&self, age: SignedDuration) -> Result<usize, StoreError> {
        self.0.store.prune(self.0.time.now() - age).await
    }

    /// Lets `length` go by at once, with the bot up throughout.
    pub async fn pass_time(&self, length: SignedDuration) -> Result<(), StoreError> {
        let (store, time) = (&self.0.store, &self.0.time);
        let end = time.now() + length;
        loop {
            let now = time.now();
            let next = store.next_wake(now).await?.map_or(end, |wake| wake.min(end));
            time.skip(next.duration_since(now).max(SignedDuration::ZERO));
            store.pulse(time.now(), SignedDuration::MAX).await?;
            self.wake_games().await?;
            if next >= end {
                return Ok(());
            }
        }
    }
}
