//! The bot's life: start-up, dispatch and a clean stop.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use poise::{FrameworkContext, FrameworkError};
use serenity::all::{
    Client, ClientBuilder, CommandInteraction, CreateAutocompleteResponse,
    CreateInteractionResponse, Framework as _, FullEvent, GatewayIntents, Http, Interaction,
};
use tokio::sync::{RwLock, RwLockReadGuard, oneshot};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::api::{self, Api};
use super::commands::CommandNode;
use super::courier::Courier;
use super::events::Events;
use super::exchange::{self, Exchange};
use super::throttle::Throttle;
use super::{BotError, gateway, start_up};
use crate::games::Catalogue;
use crate::referee::Referee;

const PRUNE_EVERY: Duration = Duration::from_secs(60);

/// Handlers show and log their own troubles, so poise has none to post.
pub type Never = Infallible;

/// What every interaction's handler shares.
#[derive(Clone)]
pub struct Bot {
    pub referee: Referee,
    pub api: Api,
    pub commands: Arc<Throttle>,
    pub suggestions: Arc<Throttle>,
    /// Whether commands are taken. Each one holds it for reading, so that a stop can wait for them
    /// all.
    open: Arc<RwLock<bool>>,
}

impl Bot {
    /// `None` once the bot is stopping.
    pub fn admit(&self) -> Option<RwLockReadGuard<'_, bool>> {
        self.open.try_read().ok().filter(|open| **open)
    }
}

/// Referees on Discord until `stop`. `announce` is given the invite link. `seed` is as for
/// [`Referee::open`].
pub async fn serve(
    api: Api,
    database: &str,
    catalogue: Catalogue,
    seed: Option<u64>,
    announce: impl FnOnce(String),
    stop: impl Future<Output = ()>,
) -> Result<(), BotError> {
    let opened = Referee::open(database, catalogue, seed).await;
    let referee = opened.map_err(|cause| BotError::database(database, cause))?;
    serve_with(api, referee, announce, stop).await
}

/// As [`serve`], with the database already open. It closes it.
pub async fn serve_with(
    api: Api,
    referee: Referee,
    announce: impl FnOnce(String),
    stop: impl Future<Output = ()>,
) -> Result<(), BotError> {
    let [commands, suggestions] =
        [api.timing.commands, api.timing.suggestions].map(|it| Arc::new(Throttle::new(it)));
    let bot = Bot { referee, api, commands, suggestions, open: Arc::new(RwLock::new(true)) };
    let outcome = attend(&bot, announce, stop).await;
    if timeout(bot.api.timing.shutdown, bot.referee.close()).await.is_err() {
        tracing::warn!("the database was still busy; it will recover when it is next opened");
    }
    outcome.inspect(|()| tracing::info!("stopped"))
}

async fn attend(
    bot: &Bot,
    announce: impl FnOnce(String),
    stop: impl Future<Output = ()>,
) -> Result<(), BotError> {
    let mut stop = pin!(stop);
    let (mut client, shards) = tokio::select! {
        prepared = prepare(bot, announce) => prepared?,
        () = &mut stop => return Ok(()),
    };
    let (http, manager, timing) =
        (client.http.clone(), client.shard_manager.clone(), bot.api.timing);
    let (finish, finished) = oneshot::channel();
    // A task of its own, so that it keeps going while the rest stops; the set ends it if it
    // overruns.
    let mut courier = JoinSet::new();
    courier.spawn(Courier::new(bot.referee.clone(), http.clone(), timing).run(finished));

    let outcome = tokio::select! {
        ended = client.start_shards(shards) => ended.map_err(gateway::failure),
        () = keep_pruned(bot, &http) => Ok(()),
        failure = gateway::watch(bot, &manager, shards) => Err(failure),
        failure = gateway::logged_close() => Err(failure),
        () = &mut stop => {
            tracing::info!("stopping");
            manager.shutdown_all().await;
            Ok(())
        }
    };
    match timeout(timing.shutdown, bot.open.write()).await {
        Ok(mut open) => *open = false,
        Err(_) => tracing::warn!("gave up waiting for a command to finish"),
    }
    drop(finish);
    if timeout(timing.shutdown, courier.join_next()).await.is_err() {
        tracing::warn!("some posts are left for the next start");
    }
    courier.shutdown().await;
    outcome
}

/// Checks the token, registers the commands, and gives a client that is ready to start on so many
/// shards.
async fn prepare(bot: &Bot, announce: impl FnOnce(String)) -> Result<(Client, u32), BotError> {
    let branches = CommandNode::all();
    let started = start_up::run(&bot.api, &branches, announce).await;
    let (address, command_ids) = started
        .map_err(|failure| if bot.api.has_proxy() { failure.by_proxy() } else { failure })?;
    bot.referee.commands_registered(command_ids);

    let events = Events::default();
    let client = ClientBuilder::new_with_http(bot.api.http(), GatewayIntents::empty());
    let client = client.raw_event_handler(events.clone()).await.map_err(gateway::failure)?;
    // serenity asks for the address again, and guesses one if that fails.
    *client.ws_url.lock().await = address.url;
    let mut framework = framework(bot, &branches);
    framework.init(&client).await;
    events.0.get_or_init(|| framework);
    Ok((client, address.shards.max(1)))
}

async fn keep_pruned(bot: &Bot, http: &Http) {
    loop {
        if let Some(age) = bot.api.timing.prune_after {
            match bot.referee.prune(age).await {
                Ok(0) => {}
                Ok(games) => tracing::info!(games, "pruned the past positions of finished games"),
                Err(error) => tracing::warn!("pruning will be tried again: {error}"),
            }
        }
        tokio::time::sleep(PRUNE_EVERY).await;
        api::prune(http).await;
        bot.commands.prune(Instant::now());
        bot.suggestions.prune(Instant::now());
    }
}

fn framework(bot: &Bot, branches: &[CommandNode]) -> poise::Framework<Bot, Never> {
    let options = poise::FrameworkOptions {
        commands: branches.iter().map(CommandNode::command).collect(),
        event_handler: |framework, event| Box::pin(on_event(framework, event)),
        on_error: |error| Box::pin(on_error(error)),
        // Replies are made in `exchange`, but poise's default would let any mention ping.
        allowed_mentions: Some(serenity::all::CreateAllowedMentions::new()),
        ..Default::default()
    };
    let bot = bot.clone();
    let setup = poise::Framework::builder().setup(|_, _, _| Box::pin(async { Ok(bot) }));
    setup.options(options).initialize_owners(false).build()
}

async fn on_event(
    framework: FrameworkContext<'_, Bot, Never>,
    event: &FullEvent,
) -> Result<(), Never> {
    let bot = framework.user_data;
    match event {
        FullEvent::Ready { data_about_bot } => {
            tracing::info!("connected as {}", data_about_bot.user.name)
        }
        FullEvent::Resume { .. } => tracing::info!("reconnected"),
        FullEvent::InteractionCreate { interaction: Interaction::Component(press) } => {
            exchange::pressed(bot, press).await;
        }
        FullEvent::InteractionCreate { interaction: Interaction::Modal(form) } => {
            exchange::submitted(bot, form).await
        }
        _ => {}
    }
    Ok(())
}

/// poise's errors quote what was typed, and its own handler would post them.
async fn on_error(error: FrameworkError<'_, Bot, Never>) {
    const UNKNOWN: &str =
        "That command has changed. Restart Discord to fetch the new ones, or try `/help`.";
    const BUG: &str = "That went wrong through a fault of mine. Please tell the bot's host.";
    match (&error, error.ctx()) {
        (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => {
            turn_away(framework.user_data, interaction, UNKNOWN).await;
        }
        (_, Some(poise::Context::Application(ctx))) => {
            let changed = matches!(error, FrameworkError::CommandStructureMismatch { .. });
            tracing::warn!("/{} could not be dispatched", ctx.interaction.data.name);
            turn_away(
                ctx.framework.user_data,
                ctx.interaction,
                if changed { UNKNOWN } else { BUG },
            )
            .await;
        }
        _ => tracing::warn!("an event could not be dispatched"),
    }
}

async fn turn_away(bot: &Bot, interaction: &CommandInteraction, why: &str) {
    let exchange = Exchange::of_command(bot, interaction);
    if interaction.data.autocomplete().is_some() {
        exchange
            .respond(CreateInteractionResponse::Autocomplete(CreateAutocompleteResponse::new()))
            .await;
    } else {
        exchange.refuse(why).await;
    }
}
