//! Running work so that neither its panic nor its slowness harms other channels.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;

use super::error::{Error, Result};

/// Runs a game's own code, whose panic must harm nothing else. What it was changing is not used
/// again.
pub fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Does work that would hold up other channels if it ran on their threads.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    // Enough that quick work gets past a thinking bot. More would only take memory in a rush, and
    // the time of the threads that acknowledge commands.
    static AT_ONCE: LazyLock<Semaphore> =
        LazyLock::new(|| Semaphore::new(4 * available_parallelism().map_or(2, usize::from)));
    let turn = AT_ONCE.acquire().await;
    let done = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    done.await.map_err(|_| Error::Bug)
}
