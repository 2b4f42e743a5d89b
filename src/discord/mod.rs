//! The Discord front end: turns interactions into requests, shows replies and delivers the outbox.

mod api;
mod bot;
mod bot_error;
mod commands;
mod courier;
mod events;
mod exchange;
mod gateway;
mod logs;
mod options;
mod permissions;
mod render;
mod request_error;
mod settings;
mod signals;
mod start_up;
mod threads;
mod throttle;

/// What tests and benches use.
#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::api::{Api, Timing, prune};
    pub use super::bot::{serve, serve_with};
    pub use super::commands::CommandNode;
    pub use super::options::fetch as fetch_options;
    pub use super::settings::{Proxy, Token};
    pub use super::throttle::RateLimit;
}

use std::io::Write;
use std::path::Path;

use api::{Api, Timing};
pub use bot_error::BotError;
use settings::Settings;

use crate::games::Catalogue;

/// Runs the bot until SIGTERM or SIGINT.
pub fn run(catalogue: Catalogue) -> Result<(), BotError> {
    let runtime = tokio::runtime::Runtime::new().map_err(BotError::System)?;
    let outcome =
        runtime.block_on(run_over(reqwest::Client::builder(), Timing::default(), catalogue));
    // Whatever is still running has already had its time.
    runtime.shutdown_background();
    outcome
}

/// The database that the bot would use if it were run here.
pub fn database() -> Result<String, BotError> {
    settings::database(Path::new(".env"), |name| std::env::var(name).ok())
}

/// As [`run`], over a given client.
pub async fn run_over(
    client: reqwest::ClientBuilder,
    timing: Timing,
    catalogue: Catalogue,
) -> Result<(), BotError> {
    let settings = Settings::read(Path::new(".env"), |name| std::env::var(name).ok())?;
    logs::start();
    let stop = signals::listen().map_err(BotError::System)?;
    let timing = Timing { prune_after: settings.prune_after, ..timing };
    let api = Api::new(client, settings.token, settings.proxy, timing)?;
    // A closed standard output is no reason to stop refereeing.
    let announce = |text: String| drop(writeln!(std::io::stdout(), "{text}"));
    bot::serve(api, &settings.database, catalogue, None, announce, stop).await
}
