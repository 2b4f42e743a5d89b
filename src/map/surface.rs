//! The few buffers on which all pictures are drawn.
//!
//! A picture needs some 8 MB while it is made. A thread waits its turn for a surface, so that a
//! burst of phases takes no more memory than a trickle.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};

use super::font::GlyphCache;

/// What is kept from one picture to the next.
#[derive(Default)]
pub struct Buffers {
    pub(super) glyphs: GlyphCache,
    /// The picture's rows as palette entries, on their way to the PNG. It still holds the last
    /// picture, which may be somebody's secret, until it is written over.
    pub rows: Vec<u8>,
}

/// One for each core, from two to four. More would draw no faster.
static SPARE: LazyLock<Mutex<Vec<Buffers>>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Mutex::new((0..cores.clamp(2, 4)).map(|_| Buffers::default()).collect())
});
static RETURNED: Condvar = Condvar::new();

thread_local! {
    static THREAD_HAS_ONE: Cell<bool> = const { Cell::new(false) };
}

/// A set of buffers, which goes back to the pool when it is dropped if it came from there.
pub struct Surface {
    pub buffers: Buffers,
    is_borrowed: bool,
    /// It must be dropped by the thread that took it.
    on_one_thread: PhantomData<*const ()>,
}

impl Surface {
    /// One that is no part of the pool.
    pub fn unshared() -> Self {
        Self { buffers: Buffers::default(), is_borrowed: false, on_one_thread: PhantomData }
    }

    /// One from the pool, once there is one to spare.
    pub fn take() -> Self {
        // A thread that waited for a second surface could be waiting for itself.
        if THREAD_HAS_ONE.replace(true) {
            return Self::unshared();
        }
        let spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = RETURNED.wait_while(spare, |spare| spare.is_empty());
        let buffers = spare.unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        Self { buffers, is_borrowed: true, on_one_thread: PhantomData }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        if self.is_borrowed {
            let buffers = std::mem::take(&mut self.buffers);
            SPARE.lock().unwrap_or_else(PoisonError::into_inner).push(buffers);
            THREAD_HAS_ONE.set(false);
            RETURNED.notify_one();
        }
    }
}
