//! The log, on standard error. It holds no token and no order.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::gateway::CloseListener;

pub fn start() {
    // Even at `warn`, serenity quotes whole gateway payloads, so libraries are silent but for the
    // one part that says why the gateway cannot be reached.
    let heard = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), Level::INFO)
        .with_target("serenity::gateway::bridge::shard_queuer", Level::WARN);
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr);
    let closes =
        CloseListener.with_filter(Targets::new().with_target(CloseListener::TARGET, Level::WARN));
    if tracing_subscriber::registry()
        .with(lines.with_filter(heard))
        .with(closes)
        .try_init()
        .is_err()
    {
        tracing::warn!("the log was already set up");
    }
    // A panic's message may quote the text that caused it.
    std::panic::set_hook(Box::new(|panic| match panic.location() {
        Some(place) => tracing::error!("a bug: panicked at {place}"),
        None => tracing::error!("a bug: panicked"),
    }));
}
