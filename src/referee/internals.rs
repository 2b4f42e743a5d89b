//! What only tests and benches use.

pub use super::clock::time;
pub use super::matters::Matter;
pub use super::simulate::Tally;
use super::{Locks, Referee, clock};
use crate::store::Store;

impl Referee {
    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn locks(&self) -> &Locks {
        &self.0.locks
    }

    pub fn time(&self) -> &clock::Time {
        &self.0.time
    }
}
