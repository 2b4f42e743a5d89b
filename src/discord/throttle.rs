//! Slows a user who floods the bot, so that the rest are served as ever.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::referee::UserId;
use crate::text::count;

/// What each user may send.
#[derive(Clone, Copy, Debug)]
pub struct RateLimit {
    /// In a row, after a rest.
    pub burst: u32,
    /// One more is earned this often.
    pub every: Duration,
    /// Being worked on or waiting for a channel. Nobody queues behind more of one user's than this.
    pub at_once: u32,
}

/// A rate limiter with an allowance for each user.
pub struct Throttle {
    limit: RateLimit,
    users: Mutex<HashMap<UserId, Usage>>,
}

struct Usage {
    /// When the whole burst will have been earned back.
    rested_at: Instant,
    in_hand: u32,
}

/// A request that is in hand, until this is dropped.
pub struct Permit<'a> {
    throttle: &'a Throttle,
    user: UserId,
}

/// Why a user must wait.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Throttled {
    #[error("You are sending commands too fast, so nothing was done. Try again in {}.", count(*.0, "second", "seconds"))]
    TooFast(u128),
    #[error(
        "I am still working on your last commands, so nothing was done. Try again when they are \
         answered."
    )]
    TooMany,
}

impl Throttle {
    pub fn new(limit: RateLimit) -> Self {
        Self { limit, users: Mutex::default() }
    }

    /// The user may go `spare` requests beyond the ration. One that is refused costs nothing.
    pub fn admit(&self, user: &UserId, spare: u32, now: Instant) -> Result<Permit<'_>, Throttled> {
        let RateLimit { burst, every, at_once } = self.limit;
        let mut users = self.users();
        let usage = users.entry(user.clone()).or_insert(Usage { rested_at: now, in_hand: 0 });
        let rested_at = usage.rested_at.max(now) + every;
        let wait = (rested_at - now).saturating_sub(every * (burst + spare));
        if !wait.is_zero() {
            return Err(Throttled::TooFast(wait.as_nanos().div_ceil(1_000_000_000)));
        }
        if usage.in_hand >= at_once + spare {
            return Err(Throttled::TooMany);
        }
        *usage = Usage { rested_at, in_hand: usage.in_hand + 1 };
        Ok(Permit { throttle: self, user: user.clone() })
    }

    /// Forgets each user who is as good as new.
    pub fn prune(&self, now: Instant) {
        let mut users = self.users();
        users.retain(|_, usage| usage.in_hand > 0 || usage.rested_at > now);
        users.shrink_to_fit();
    }

    fn users(&self) -> MutexGuard<'_, HashMap<UserId, Usage>> {
        self.users.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        if let Some(usage) = self.throttle.users().get_mut(&self.user) {
            usage.in_hand -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::discord::api::Timing;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn the_manuals_thirty_in_a_row_and_then_one_a_second() {
        let (throttle, ann, start) =
            (Throttle::new(Timing::default().commands), UserId::new("ann"), Instant::now());
        let served = |after: Duration| {
            (0..100).filter(|_| throttle.admit(&ann, 0, start + after).is_ok()).count()
        };
        assert_eq!([0, 1, 1, 4, 3600].map(|seconds| served(SECOND * seconds)), [30, 1, 0, 3, 30]);
        let refusal = throttle.admit(&ann, 0, start + SECOND * 3600).err().unwrap();
        assert!(refusal.to_string().ends_with("in 1 second."), "{refusal}");
    }

    #[test]
    fn a_user_is_forgotten_once_rested_and_answered() {
        let (throttle, start) = (Throttle::new(Timing::default().commands), Instant::now());
        for user in 0..1000 {
            drop(throttle.admit(&UserId::new(user), 0, start));
        }
        let in_hand = throttle.admit(&UserId::new("ann"), 0, start);
        throttle.prune(start + SECOND / 2);
        assert_eq!(throttle.users().len(), 1001);
        throttle.prune(start + SECOND);
        assert_eq!(throttle.users().len(), 1);
        drop(in_hand);
        throttle.prune(start + SECOND);
        assert_eq!(throttle.users().capacity(), 0);
    }
}
