//! Watches the gateway: runs the clocks while it answers, and notices when it stalls or closes for
//! good.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::sync::LazyLock;
use std::time::Duration;

use serenity::all::{ConnectionStage, GatewayError, ShardId, ShardManager};
use tokio::sync::SetOnce;
use tokio::time::{sleep, timeout};
use tracing::field::Field;
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::BotError;
use super::bot::Bot;
use super::request_error::RequestError;

/// serenity waits this long between one shard's login and the next.
const BETWEEN_SHARDS: Duration = Duration::from_secs(5);
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Each shard's stage and latency when they were last read.
type Readings = HashMap<ShardId, (ConnectionStage, Option<Duration>)>;

/// Ticks the clocks each time that every shard has been heard from, so never while players cannot
/// reach the bot.
///
/// serenity's connect has no time limit, and a shard's stage stays `Connected` meanwhile. So a
/// shard that falls silent is started afresh, and if that does not help, this returns.
pub async fn watch(bot: &Bot, manager: &ShardManager, shards: u32) -> BotError {
    let timing = bot.api.timing;
    let (mut readings, mut stalled) = (Readings::new(), false);
    loop {
        let mut silent: HashSet<ShardId> = (0..shards).map(ShardId).collect();
        let all_heard = async {
            while !silent.is_empty() {
                sleep(LOOK_EVERY).await;
                strike_off_the_heard(manager, &mut readings, &mut silent).await;
            }
        };
        if timeout(timing.silence + BETWEEN_SHARDS * (shards - 1), all_heard).await.is_ok() {
            stalled = false;
            if let Err(error) = bot.referee.tick().await {
                tracing::error!("the clocks are held up: {error}");
            }
            continue;
        }
        tracing::warn!("the gateway is silent, so the clocks are stopped");
        // With the network down a new process would do no better, and serenity goes on trying.
        let answer = bot.api.http().get_gateway().await.map_err(RequestError::from);
        let reachable = !matches!(answer, Err(RequestError::Passing(_)));
        if stalled && reachable {
            return BotError::Stalled;
        }
        stalled = reachable;
        for shard in silent {
            // At any other stage serenity is already starting it, and it would be started twice.
            let stage = manager.runners.lock().await.get(&shard).map(|runner| runner.stage);
            if stage == Some(ConnectionStage::Connected) {
                manager.restart(shard).await;
            }
        }
    }
}

/// A shard has been heard from if it has just logged in, or has a new latency, as each heartbeat's
/// answer gives it.
async fn strike_off_the_heard(
    manager: &ShardManager,
    readings: &mut Readings,
    silent: &mut HashSet<ShardId>,
) {
    let runners = manager.runners.lock().await;
    readings.retain(|shard, _| runners.contains_key(shard));
    for (&shard, runner) in runners.iter() {
        let before = readings.insert(shard, (runner.stage, runner.latency));
        let is_news = match before {
            Some((ConnectionStage::Connected, latency)) => {
                runner.latency.is_some() && runner.latency != latency
            }
            _ => true,
        };
        if is_news && runner.stage == ConnectionStage::Connected {
            silent.remove(&shard);
        }
    }
}

/// Why serenity's client has stopped.
pub fn failure(error: serenity::Error) -> BotError {
    let closed = |code, cause| BotError::Closed { code, cause };
    match error {
        serenity::Error::Gateway(GatewayError::InvalidAuthentication) => BotError::BadToken,
        serenity::Error::Gateway(GatewayError::InvalidGatewayIntents) => {
            closed(4013, "the intents are not valid")
        }
        serenity::Error::Gateway(GatewayError::DisallowedGatewayIntents) => {
            closed(4014, "an intent is not allowed")
        }
        error => BotError::Dismissed(error.to_string()),
    }
}

/// The fatal close codes after which serenity only logs a line and tries again: how that line
/// starts, the code and its cause.
const LOGGED_CLOSES: [(&str, u16, &str); 3] = [
    ("Sent invalid shard data", 4010, "the shard is not valid"),
    ("Shard has too many guilds", 4011, "the bot needs more shards"),
    ("Unknown unclean close 4012:", 4012, "this version of its API is no longer served"),
];

/// Like the log that sets it, this belongs to the whole process.
static LOGGED_CLOSE: LazyLock<SetOnce<(u16, &str)>> = LazyLock::new(SetOnce::new);

/// Waits for one of [`LOGGED_CLOSES`].
pub async fn logged_close() -> BotError {
    let &(code, cause) = LOGGED_CLOSE.wait().await;
    BotError::Closed { code, cause }
}

/// A log layer that looks for [`LOGGED_CLOSES`], since serenity tells of them in no other way.
pub struct CloseListener;

impl CloseListener {
    pub const TARGET: &str = "serenity::gateway::shard";
}

impl<S: Subscriber> Layer<S> for CloseListener {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, value: &dyn Debug| {
            let line = format!("{value:?}");
            let Some((_shard, said)) = line.split_once("] ") else { return };
            if let Some(&(_, code, cause)) =
                LOGGED_CLOSES.iter().find(|(start, ..)| said.starts_with(start))
            {
                LOGGED_CLOSE.set((code, cause)).ok();
            }
        });
    }
}
