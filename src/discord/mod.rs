//! The Discord front end: turns interactions into requests, shows replies and delivers the outbox.

mod bot;
mod commands;
mod courier;
mod events;
mod exchange;
mod failure;
mod gateway;
mod link;
mod logs;
mod options;
mod permissions;
mod render;
mod settings;
mod signals;
mod start_up;
mod threads;
mod throttle;
mod trouble;

/// What tests and benches use.
#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::bot::{serve, serve_with};
    pub use super::commands::Branch;
    pub use super::link::{Link, Pace, prune};
    pub use super::options::fetch as fetch_options;
    pub use super::settings::{Proxy, Token};
    pub use super::throttle::Ration;
}

use std::io::Write;
use std::path::Path;

pub use failure::Failure;
use link::{Link, Pace};
use settings::Settings;

use crate::games::Catalogue;

/// Runs the bot until SIGTERM or SIGINT.
pub fn run(catalogue: Catalogue) -> Result<(), Failure> {
    let runtime = tokio::runtime::Runtime::new().map_err(Failure::System)?;
    let outcome = runtime.block_on(run_over(reqwest::Client::builder(), Pace::default(), catalogue));
    // Whatever is still running has already had its time.
    runtime.shutdown_background();
    outcome
}

/// The database that the bot would use if it were run here.
pub fn database() -> Result<String, Failure> {
    settings::database(Path::new(".env"), |name| std::env::var(name).ok())
}

/// As [`run`], over a given client.
pub async fn run_over(client: reqwest::ClientBuilder, pace: Pace, catalogue: Catalogue) -> Result<(), Failure> {
    let settings = Settings::read(Path::new(".env"), |name| std::env::var(name).ok())?;
    logs::start();
    let stop = signals::listen().map_err(Failure::System)?;
    let link = Link::new(client, settings.token, settings.proxy, pace)?;
    // A closed standard output is no reason to stop refereeing.
    let announce = |text: String| drop(writeln!(std::io::stdout(), "{text}"));
    bot::serve(link, &settings.database, catalogue, None, announce, stop).await
}
