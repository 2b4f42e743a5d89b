//! The way to Discord's REST API: clients, retries and the rate limiter's upkeep.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serenity::all::{ApplicationId, Http, HttpBuilder};

use super::request_error::RequestError;
use super::settings::{Proxy, Token};
use super::throttle::RateLimit;

/// How long the bot waits for things, and how fast a user may ask.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// For a form or suggestions, which cannot be deferred and are due within 3 s.
    pub quick: Duration,
    /// Before the first retry. It doubles each time.
    pub retry: Duration,
    /// Between any two posts, to stay under Discord's 50 requests a second.
    pub between_posts: Duration,
    /// For commands, and then for posts, to finish when the bot is stopped.
    pub shutdown: Duration,
    /// For the gateway to be heard from. It answers a heartbeat about every 41 s.
    pub silence: Duration,
    /// Buttons and forms count as commands.
    pub commands: RateLimit,
    /// Discord asks for these as a user types.
    pub suggestions: RateLimit,
    /// From a game's end until its past positions are deleted, if they ever are.
    pub prune_after: Option<jiff::SignedDuration>,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            quick: Duration::from_secs(2),
            retry: Duration::from_millis(250),
            between_posts: Duration::from_millis(25),
            shutdown: Duration::from_secs(10),
            silence: Duration::from_secs(120),
            commands: RateLimit { burst: 30, every: Duration::from_secs(1), at_once: 5 },
            suggestions: RateLimit { burst: 60, every: Duration::from_millis(200), at_once: 5 },
            prune_after: None,
        }
    }
}

impl Timing {
    /// Discord remembers a nonce for only a few minutes, so retries must come sooner than that.
    const LONGEST_RETRY: Duration = Duration::from_secs(60);

    pub fn back_off(&self, failures: u32) -> Duration {
        self.retry.saturating_mul(2_u32.saturating_pow(failures)).min(Self::LONGEST_RETRY)
    }
}

/// A client of Discord's REST API, with its token and timing.
#[derive(Clone)]
pub struct Api {
    client: reqwest::Client,
    token: Token,
    proxy: Option<Proxy>,
    pub timing: Timing,
}

impl Api {
    pub fn new(
        client: reqwest::ClientBuilder,
        token: Token,
        proxy: Option<Proxy>,
        timing: Timing,
    ) -> Result<Self, RequestError> {
        // By default a stalled request would hold up its channel for ever.
        let client = client
            .connect_timeout(Duration::from_secs(5))
            .timeout(Duration::from_secs(60))
            .build()?;
        Ok(Self { client, token, proxy, timing })
    }

    pub fn has_proxy(&self) -> bool {
        self.proxy.is_some()
    }

    /// A client on the shared connections, with a rate limiter of its own unless a proxy does that
    /// work.
    pub fn http(&self) -> Http {
        let http = HttpBuilder::new(self.token.reveal()).client(self.client.clone());
        match &self.proxy {
            // serenity's limiter would ignore the proxy. Without it a 429 is an error, and is
            // retried as one.
            Some(proxy) => http.proxy(proxy.root()).ratelimiter_disabled(true).build(),
            None => http.build(),
        }
    }

    /// Discord limits each interaction's token apart, but serenity would put them all in one
    /// bucket, where one 429 stalls every game. So each interaction has a client to itself.
    pub fn http_for_interaction(&self, application: ApplicationId) -> Http {
        let http = self.http();
        http.set_application_id(application);
        http
    }

    pub async fn download(&self, url: &str) -> Result<Vec<u8>, RequestError> {
        Ok(self.client.get(url).send().await?.error_for_status()?.bytes().await?.into())
    }

    /// Makes a request up to `tries` times, for as long as its trouble may pass.
    pub async fn persist<T, F>(
        &self,
        tries: u32,
        mut request: impl FnMut() -> F,
    ) -> Result<T, RequestError>
    where
        F: Future<Output = serenity::Result<T>>,
    {
        let mut failures = 0;
        loop {
            match request().await.map_err(RequestError::from) {
                Err(RequestError::Passing(_)) if failures + 1 < tries => {}
                settled => return settled,
            }
            tokio::time::sleep(self.timing.back_off(failures)).await;
            failures += 1;
        }
    }
}

/// Forgets the limiter's idle buckets. It makes one for each channel and each set of suggestions,
/// and never frees any.
pub async fn prune(http: &Http) {
    let Some(limiter) = &http.ratelimiter else { return };
    let now = SystemTime::now();
    limiter.routes().write().await.retain(|_, bucket| {
        let in_use = Arc::strong_count(bucket) > 1;
        in_use
            || bucket
                .try_lock()
                .map_or(true, |bucket| bucket.reset().is_some_and(|reset| reset > now))
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_double_up_to_a_minute() {
        let waits =
            [0, 1, 2, 8, u32::MAX].map(|failures| Timing::default().back_off(failures).as_millis());
        assert_eq!(waits, [250, 500, 1000, 60_000, 60_000]);
    }
}
