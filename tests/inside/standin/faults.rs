//! Rate limits, and the faults that a test can inject.

use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A kind of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Any,
    /// `/gateway/bot`.
    Gateway,
    /// `/gateway`, which needs no token.
    GatewayAddress,
    Guild,
    Application,
    Register,
    /// An interaction's first response.
    Callback,
    /// An edit, deletion or follow-up with an interaction's token.
    Webhook,
    /// A new message in this channel.
    Post(u64),
    /// Opening a thread, or changing it or its members.
    Thread,
    Download,
}

impl Route {
    pub(super) fn covers(self, other: Self) -> bool {
        self == Self::Any || self == other
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// This status and Discord error code.
    Refuse(u16, u32),
    /// A 400 that names a field at fault.
    BadField,
    /// A 429 that says how long to wait.
    Limit(Duration),
    /// The connection drops with no answer.
    Cut,
    /// The request takes effect, but a 504 comes back.
    LoseAnswer,
    /// The request waits until the faults are mended.
    Hold,
}

#[derive(Default)]
pub struct Faults {
    waiting: Vec<(Route, usize, Fault)>,
    /// How often the faults have been mended.
    pub mended: u32,
}

impl Faults {
    pub fn add(&mut self, route: Route, times: usize, fault: Fault) {
        self.waiting.push((route, times, fault));
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        self.mended += 1;
    }

    pub fn take(&mut self, route: Route) -> Option<Fault> {
        let (_, times, fault) =
            self.waiting.iter_mut().find(|(on, times, _)| on.covers(route) && *times > 0)?;
        *times -= 1;
        Some(*fault)
    }
}

/// A bucket for each channel and each interaction token. These go by the real clock, because the
/// bot's limiter sleeps by it; the window is short to keep the tests quick.
pub struct Buckets {
    pub window: Duration,
    open: HashMap<String, (Instant, u32)>,
}

impl Default for Buckets {
    fn default() -> Self {
        Self { window: Duration::from_millis(100), open: HashMap::new() }
    }
}

pub struct Allowance {
    /// `None` if this request is one too many.
    pub remaining: Option<u32>,
    pub reset_after: Duration,
}

impl Buckets {
    pub const LIMIT: u32 = 5;

    pub fn draw(&mut self, bucket: &str) -> Allowance {
        let now = Instant::now();
        self.open.retain(|_, (reset, _)| *reset > now);
        let (reset, used) = self.open.entry(bucket.to_owned()).or_insert((now + self.window, 0));
        *used += 1;
        Allowance { remaining: Self::LIMIT.checked_sub(*used), reset_after: *reset - now }
    }
}
