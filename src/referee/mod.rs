//! Runs a [`Command`] in a channel: seats, drafts and posts. It never names a game.
//!
//! A request is read from the store onto a `Desk`, handled there with no I/O, and written back in one transaction.

mod absence;
mod aids;
mod campaign;
mod careers;
mod clock;
mod command;
mod complete;
mod desk;
mod export;
mod given;
mod gm;
mod help;
#[cfg(feature = "internals")]
pub(crate) mod internals;
mod line;
mod lobby;
mod locks;
mod log;
mod looking;
mod luck;
mod manual;
mod matters;
mod motions;
mod orders;
mod outbox;
mod play;
mod posts;
mod replay;
mod reply;
mod seating;
mod shelf;
mod simulate;
mod spec;
mod substitutes;
mod threads;
mod umpired;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

pub use clock::time::length as length_of_time;
pub use command::{Command, CommandError, Opening, Opponent};
pub use complete::{Choice, Typing};
use desk::{Desk, Fetched};
pub use export::Export;
pub use given::{Value, user_in};
pub use line::Line;
use locks::Locks;
pub use outbox::{Post, to_body};
pub use reply::{Action, Button, File, Form, Message, Reply, Row, Stamp, Status, Style};
pub use shelf::choose;
pub use simulate::simulate;
pub use spec::{Kind, OptionSpec, Source, Spec};
pub use threads::Errand;
use tokio::sync::Notify;
use tokio::task::JoinError;

use crate::dice::Seed;
use crate::games::Catalogue;
use crate::store::{Campaign, Change, GameRecord, Stage, Store};
pub use crate::store::{ChannelId, InteractionId, ServerId, StoreError, UserId};

const ARRIVED_TWICE: &str = "That arrived twice, and has been dealt with once.";

/// Who is asking, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub user: UserId,
    pub channel: ChannelId,
    /// `None` in a direct message, or wherever the bot cannot post.
    pub server: Option<ServerId>,
    /// They can manage the channel.
    pub manages: bool,
}

impl Caller {
    /// For work in a channel that no user asked for.
    fn nobody(channel: &ChannelId) -> Self {
        Self { user: UserId::new(""), channel: channel.clone(), server: None, manages: false }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub caller: Caller,
    /// A request that comes again with the same id is applied once.
    pub interaction: Option<InteractionId>,
    /// From [`Action::from_id`], [`Action::from_form`] or `command.into()`.
    pub action: Action,
}

/// Cheap to clone; clones share everything.
#[derive(Clone)]
pub struct Referee(Arc<Shared>);

struct Shared {
    store: Store,
    catalogue: Arc<Catalogue>,
    seed: Option<u64>,
    /// How many rolls a repeatable run has made outside any game.
    loose_rolls: AtomicU64,
    locks: Locks,
    time: clock::Time,
    homes: threads::Homes,
    posts_added: Notify,
}

/// What stopped a request through no fault of its user.
#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error("The database failed, so nothing was changed. Try again, and tell the bot's host if it goes on: {0}.")]
    Store(#[from] StoreError),
    #[error("{}", desk::BUG)]
    Bug(#[from] JoinError),
}

impl Referee {
    pub const IN_MEMORY: &str = Store::IN_MEMORY;

    /// Opens, creates or migrates the database at `url`: `sqlite:FILE`, a bare path, or [`Self::IN_MEMORY`].
    /// With a `seed`, every game's dice are repeatable, and time stands still until [`Self::pass_time`].
    pub async fn open(url: &str, catalogue: Catalogue, seed: Option<u64>) -> Result<Self, StoreError> {
        let store = Store::open(url).await?;
        let catalogue = Arc::new(catalogue);
        let homes = threads::Homes::new(store.threads().await?);
        Ok(Self(Arc::new(Shared {
            store,
            catalogue,
            seed,
            loose_rolls: AtomicU64::new(0),
            locks: Locks::default(),
            time: clock::Time::new(seed.is_some()),
            homes,
            posts_added: Notify::new(),
        })))
    }

    /// Never fails or panics: trouble comes back as a refusal. It may take seconds, unless it opens a form.
    pub async fn run(&self, mut request: Request) -> Reply {
        // A roll in a team's thread is shown there, so it must not go into the game's public log.
        match (self.0.homes.of(&request.caller.channel), &request.action.command) {
            (None, _) | (_, Command::Aid(_)) => {}
            (Some(home), command) if command.opens_a_game() => {
                return Reply::refused(format!("This thread belongs to the game in {}.", home.mention()));
            }
            (Some(home), _) => request.caller.channel = home,
        }
        let name = request.action.command.spec().map(Spec::name).unwrap_or_default();
        let channel = request.caller.channel.clone();
        let ticket = self.0.locks.ticket(&channel);
        // In a task of its own, so that a caller who stops waiting cannot free the lock during a commit.
        let served = tokio::spawn(self.clone().serve(request, ticket)).await;
        served.unwrap_or_else(|panic| Err(panic.into())).unwrap_or_else(|trouble| {
            tracing::error!(%channel, "{name}: {trouble}");
            Reply::refused(trouble)
        })
    }

    async fn serve(self, request: Request, ticket: locks::Ticket) -> Result<Reply, Trouble> {
        let Request { caller, interaction, action } = request;
        if let Command::Aid(aid) = action.command {
            return self.serve_aid(caller, interaction, aid, ticket).await;
        }
        let store = &self.0.store;
        if caller.server.is_none() && !action.command.spec().is_some_and(|spec| spec.anywhere) {
            return Ok(Reply::refused("Games are played in the channels of a server that has added Adjutant."));
        }
        if let Command::Career(visit) = &action.command {
            return Ok(self.serve_career(&caller, visit).await?);
        }
        let writes = action.command.writes();
        let turn = if writes { Some(ticket.wait().await) } else { None };
        if let Some(interaction) = interaction.as_ref().filter(|_| writes)
            && store.has_seen(interaction).await?
        {
            return Ok(Message::new(ARRIVED_TWICE).into());
        }
        let mut desk = self.lay_desk(caller.clone(), &action).await?;
        desk.overtaken = ticket.is_overtaken();
        let asked = action.command.clone();
        let phase = desk.stamp();
        let (mut reply, change) = tokio::task::spawn_blocking(move || desk.handle(&action)).await?;
        if writes {
            let change = Change { server: caller.server.clone(), ..change };
            self.commit(&caller.channel, interaction.as_ref(), &change, &ticket, phase).await?;
        }
        drop(turn);
        if asked.is_private() && !asked.opens_form() {
            self.report_parked(&caller.channel, asked == Command::Status, &mut reply.message).await;
        }
        Ok(Reply { message: reply.message.fitted(), ..reply })
    }

    /// Does work on the channel's game that no user asked for.
    async fn attend(&self, channel: &ChannelId, work: impl FnOnce(&mut Desk) + Send + 'static) -> Result<(), Trouble> {
        let Shared { store, catalogue, locks, time, .. } = &*self.0;
        let ticket = locks.ticket(channel);
        let _turn = ticket.wait().await;
        let unheard = store.parked(channel).await?.filter(|parked| !parked.reported);
        let fetched = Fetched { parked: unheard.map_or(0, |parked| parked.count), ..Fetched::default() };
        let found = store.game(channel, None).await?;
        let campaign = self.campaign_of(found.as_ref().map(|(game, _)| game)).await?;
        let mut desk =
            Desk::new(Arc::clone(catalogue), Caller::nobody(channel), found, Fetched { campaign, ..fetched });
        desk.now = time.now();
        let (phase, before) = (desk.stamp(), desk.game.clone());
        let change = tokio::task::spawn_blocking(move || {
            work(&mut desk);
            desk.follow_up(before.as_ref());
            desk.change
        });
        Ok(self.commit(channel, None, &change.await?, &ticket, phase).await?)
    }

    /// Writes a change to a game that was at `phase`, and tells all who wait on it.
    async fn commit(
        &self,
        channel: &ChannelId,
        interaction: Option<&InteractionId>,
        change: &Change,
        ticket: &locks::Ticket,
        phase: Option<Stamp>,
    ) -> Result<(), StoreError> {
        self.0.store.commit(channel, interaction, change).await?;
        change.replaced.iter().chain(&change.game).for_each(|game| self.0.homes.follow(game));
        if change.game.as_ref().is_some_and(|game| Some(Stamp::of(game)) != phase) {
            ticket.overtake_the_rest();
        }
        if change.unpark || !change.posts.is_empty() {
            self.0.posts_added.notify_one();
        }
        Ok(())
    }

    /// Reads all that the action's handler will need.
    async fn lay_desk(&self, caller: Caller, action: &Action) -> Result<Desk, StoreError> {
        let Shared { store, catalogue, seed, .. } = &*self.0;
        // A button that only looks goes on showing its own game after another has begun.
        let own = action.stamp.filter(|_| !action.command.writes() && !action.command.opens_form());
        let found = store.game(&caller.channel, own.map(|stamp| stamp.game)).await?;
        let found = found.filter(|(game, _)| Some(&game.server) == caller.server.as_ref());
        let careers = careers::fetch(store, &caller, &action.command, found.as_ref().map(|(game, _)| game)).await?;
        let mut fetched = Fetched { careers, ..Fetched::default() };
        let group = action.command.spec().and_then(|spec| spec.path.first().copied());
        let opens = action.command.opens_a_game();
        if let Some(server) = caller.server.as_ref().filter(|_| opens || matches!(group, Some("campaign" | "scenario")))
        {
            fetched.scenarios = store.scenarios(server).await?;
            fetched.campaign = store.campaign(&caller.channel).await?.filter(|campaign| campaign.server == *server);
        }
        // A campaign's record may be large. Any write may end its game, but a look at the game has no use for it.
        let unfinished = found.as_ref().map(|(game, _)| game).filter(|game| game.stage != Stage::Ended);
        let needs_campaign = action.command.writes() || group == Some("campaign");
        if let Some(campaign) = self.campaign_of(unfinished.filter(|_| needs_campaign)).await? {
            fetched.campaign = Some(campaign);
        }
        match (&action.command, &found, &caller.server) {
            _ if opens => fetched.new_id = Some(store.take_game_id().await?),
            (Command::List, _, Some(server)) => fetched.listings = store.games_of(&caller.user, server).await?,
            (Command::Log { turn, to, .. }, Some((game, _)), _) => {
                fetched.log = store.log(game.id, log::turns(*turn, *to)).await?;
                if game.stage == Stage::Ended && turn.or(*to).is_none() {
                    fetched.draws = store.draws(game.id).await?;
                }
            }
            (Command::Matter(matter), _, Some(server)) if matter.path == ["gm", "move"] => {
                fetched.movable = store.movable(&caller.user, server).await?;
            }
            (Command::Join { .. }, Some((game, _)), _) => fetched.log = store.log(game.id, 0..=u32::MAX).await?,
            (Command::Matter(matter), Some((game, _)), _) => matter.fetch(store, game, &mut fetched).await?,
            (Command::Retry, ..) => {
                fetched.parked = store.parked(&caller.channel).await?.map_or(0, |parked| parked.count)
            }
            _ => {}
        }
        if let Some(run) =
            seed.filter(|_| opens || matches!(action.command, Command::Join { .. } | Command::Start { .. }))
        {
            fetched.seed = Some(Seed::numbered(run, store.games_started().await?));
        }
        let mut desk = Desk::new(Arc::clone(catalogue), caller, found, fetched);
        desk.now = self.0.time.now();
        Ok(desk)
    }

    /// The campaign that the game counts toward, which follows it if it is moved.
    async fn campaign_of(&self, game: Option<&GameRecord>) -> Result<Option<Campaign>, StoreError> {
        let Some((game, id)) = game.and_then(|game| Some((game, game.affairs.campaign?))) else { return Ok(None) };
        Ok(self
            .0
            .store
            .campaign_by_id(id)
            .await?
            .map(|campaign| Campaign { channel: game.channel.clone(), ..campaign }))
    }

    /// Waits for writes in progress and closes the database.
    pub async fn close(&self) {
        self.0.store.close().await;
    }
}
