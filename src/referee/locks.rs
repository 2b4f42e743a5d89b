//! One lock for each channel that is in use.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::store::ChannelId;

/// The locks of all channels that have a request in hand.
#[derive(Clone, Default)]
pub struct Locks(Arc<Mutex<HashMap<ChannelId, Queue>>>);

#[derive(Default)]
struct Queue {
    tickets: usize,
    gate: Arc<Gate>,
}

#[derive(Default)]
struct Gate {
    lock: tokio::sync::Mutex<()>,
    /// How often the channel's game has moved to a new phase.
    advances: AtomicU64,
}

/// A request's place in its channel, from the moment that it arrives.
pub struct Ticket {
    locks: Locks,
    channel: ChannelId,
    gate: Arc<Gate>,
    advances: u64,
}

impl Locks {
    pub fn ticket(&self, channel: &ChannelId) -> Ticket {
        let mut queues = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let queue = queues.entry(channel.clone()).or_default();
        queue.tickets += 1;
        let advances = queue.gate.advances.load(Ordering::SeqCst);
        Ticket {
            locks: self.clone(),
            channel: channel.clone(),
            gate: Arc::clone(&queue.gate),
            advances,
        }
    }
}

#[cfg(feature = "internals")]
impl Locks {
    pub fn tickets(&self, channel: &ChannelId) -> usize {
        self.0.lock().unwrap().get(channel).map_or(0, |queue| queue.tickets)
    }
}

impl Ticket {
    pub async fn wait(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.gate.lock.lock().await
    }

    /// The phase has changed since the request arrived, so its user wrote it for an earlier one.
    pub fn is_overtaken(&self) -> bool {
        self.gate.advances.load(Ordering::SeqCst) != self.advances
    }

    pub fn overtake_the_rest(&self) {
        self.gate.advances.fetch_add(1, Ordering::SeqCst);
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut queues = self.locks.0.lock().unwrap_or_else(PoisonError::into_inner);
        match queues.get_mut(&self.channel) {
            Some(queue) if queue.tickets > 1 => queue.tickets -= 1,
            _ => drop(queues.remove(&self.channel)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_idle_channel_holds_no_lock() {
        let locks = Locks::default();
        let channel = ChannelId::new("club");
        let (first, second) = (locks.ticket(&channel), locks.ticket(&channel));
        drop(first);
        assert_eq!(locks.0.lock().unwrap().len(), 1);
        drop(second);
        assert!(locks.0.lock().unwrap().is_empty());
    }
}
