//! The one way that work is done: lock, drop repeats, load, run, commit.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::action::{Action, Command};
use super::command::{Scope, Stamp};
use super::commands::specs;
use super::context::{Caller, CommandIds, Context, Repeatable};
use super::definition::Job;
use super::error::{Error, Result};
use super::isolation::{blocking, contained};
use super::load::{Load, OpenData};
use super::locks::{Locks, Ticket};
use super::message::{Button, Message, Reply};
use super::play::follow_up::follow_up;
use super::play::league::wording::signpost;
use super::thread_index::ThreadIndex;
use super::time::TimeSource;
use super::wakeups::Wakeups;
use crate::games::Catalogue;
use crate::store::{
    Change, ChannelId, GameId, InteractionId, League, Store, StoreError, Tending, UserId,
};
use crate::text::count;

/// A league is written twice for each game that it opens, and a round may open sixteen.
const MOST_RETRIES: usize = 40;

/// One command from one user.
#[derive(Clone, Debug)]
pub struct Request {
    pub caller: Caller,
    /// A request that comes again with the same id is applied once.
    pub interaction: Option<InteractionId>,
    pub action: Action,
}

/// The referee of every channel in one database. Clones are cheap, and share everything.
#[derive(Clone)]
pub struct Referee(pub(super) Arc<Shared>);

/// What the clones of a referee share.
pub(super) struct Shared {
    pub store: Store,
    catalogue: Arc<Catalogue>,
    command_ids: CommandIds,
    repeatable: Option<Arc<Repeatable>>,
    pub locks: Locks,
    pub time: TimeSource,
    threads: ThreadIndex,
    pub wakeups: Wakeups,
    /// A league may have become due since they were last tended.
    league_news: AtomicBool,
}

impl Referee {
    pub const IN_MEMORY: &str = Store::IN_MEMORY;

    /// Opens, creates or migrates the database at `url`: `sqlite:FILE`, a bare path, or
    /// [`Self::IN_MEMORY`]. With a `seed`, every game's dice are repeatable, and time stands still
    /// until [`Self::pass_time`].
    pub async fn open(url: &str, games: Catalogue, seed: Option<u64>) -> Result<Self, StoreError> {
        let store = Store::open(url).await?;
        Ok(Self(Arc::new(Shared {
            threads: ThreadIndex::new(store.threads().await?),
            store,
            catalogue: Arc::new(games),
            command_ids: CommandIds::default(),
            repeatable: seed.map(|seed| Arc::new(Repeatable { seed, rolls: 0.into() })),
            locks: Locks::default(),
            time: TimeSource::new(seed.is_some()),
            wakeups: Wakeups::default(),
            league_news: AtomicBool::new(false),
        })))
    }

    /// Takes the id that Discord gave each command, so that replies can mention them.
    pub fn commands_registered(&self, ids: HashMap<String, String>) {
        self.0.command_ids.get_or_init(|| ids);
    }

    /// Waits for writes in progress and closes the database.
    pub async fn close(&self) {
        self.0.store.close().await;
    }

    /// Never fails or panics: trouble comes back as a refusal. It may take seconds, unless it opens
    /// a form.
    pub async fn run(&self, mut request: Request) -> Reply {
        let spec = request.action.command.spec();
        if let Some(home) = self.home_of(&request.caller.channel, spec.scope) {
            if matches!(spec.scope, Scope::OwnChannel | Scope::LeagueHome) {
                let home = home.mention();
                return Reply::refused(format!("This thread belongs to the game in {home}."));
            }
            request.caller.channel = home;
        }
        let channel = request.caller.channel.clone();
        let (referee, ticket) = (self.clone(), self.0.locks.ticket(&channel));
        // In a task of its own, so that a caller who stops waiting cannot free the lock mid-commit.
        let served = tokio::spawn(async move {
            let reply = referee.serve(&request, &ticket).await;
            if referee.0.league_news.swap(false, Ordering::SeqCst) {
                referee.tend_leagues().await;
            }
            reply
        });
        served.await.unwrap_or(Err(Error::Bug)).unwrap_or_else(|error| {
            if !matches!(error, Error::Refused(_)) {
                tracing::error!(%channel, "{}: {error}", spec.name());
            }
            Reply::refused(error)
        })
    }

    /// The channel of the game whose thread this is, if such a command is to act there.
    pub(super) fn home_of(&self, channel: &ChannelId, scope: Scope) -> Option<ChannelId> {
        self.0.threads.home_of(channel).filter(|_| scope != Scope::Standalone)
    }

    async fn serve(&self, request: &Request, ticket: &Ticket) -> Result<Reply> {
        let mut outcome = self.attempt(request, ticket).await;
        // Another channel changed a table, career or league that this had read. Judge it afresh.
        for _ in 0..MOST_RETRIES {
            let Err(Error::Store(StoreError::Conflict)) = outcome else { break };
            outcome = self.attempt(request, ticket).await;
        }
        let mut reply = outcome?;
        self.report_parked(&request.caller.channel, &request.action.command, &mut reply).await;
        Ok(Reply { message: reply.message.fitted(), ..reply })
    }

    async fn attempt(&self, request: &Request, ticket: &Ticket) -> Result<Reply> {
        let Request { caller, interaction, action: Action { command, stamp, pressed } } = request;
        let handler = &command.handler;
        if !handler.needs_lock(None) {
            // A button that only looks goes on showing its own game after another has begun.
            let own = stamp.filter(|_| handler.only_reads()).map(|stamp| stamp.game);
            let cx = Context {
                stamp: *stamp,
                pressed: *pressed,
                ..self.context(caller.clone(), own).await?
            };
            if !handler.needs_lock(Some(&cx)) {
                let (reply, cx) = self.execute(command, cx).await?;
                if !cx.change.is_empty() {
                    self.commit(&cx, None, ticket).await?;
                }
                return Ok(reply);
            }
        }

        let _lock = ticket.wait().await;
        if let Some(interaction) = interaction
            && self.0.store.has_seen(interaction).await?
        {
            return Ok("That arrived twice, and has been dealt with once.".into());
        }
        let cx = self.context_to_change(caller.clone()).await?;
        let cx =
            Context { stamp: *stamp, pressed: *pressed, overtaken: ticket.is_overtaken(), ..cx };
        let (reply, mut cx) = self.execute(command, cx).await?;
        cx.change.server = caller.server.clone();
        self.commit(&cx, interaction.as_ref(), ticket).await?;
        Ok(reply)
    }

    /// Loads what the command asks for, and runs it.
    async fn execute(&self, command: &Command, mut cx: Context) -> Result<(Reply, Context)> {
        if !command.spec().needs_no_server() {
            cx.server()?;
        }
        if cx.game.is_none() && command.spec().scope != Scope::Standalone {
            let league = self.0.store.league_in(&cx.caller.channel).await.ok().flatten();
            let is_run_here =
                |it: &League| !it.is_over() && cx.server().is_ok_and(|own| *own == it.server);
            cx.signpost = league.filter(is_run_here).map(|it| signpost(&it, &cx.caller.user));
        }
        let job = match Arc::clone(&command.handler).load(&self.0.store, &cx).await {
            Err(Error::Store(error)) => return Err(error.into()),
            job => job,
        };
        let command = command.clone();
        blocking(move || (answer(&command, job, &mut cx), cx)).await
    }

    /// Does work on the channel's game that no user asked for.
    pub(super) async fn update(
        &self,
        channel: &ChannelId,
        work: impl FnOnce(&mut Context) + Send + 'static,
    ) -> Result<()> {
        let ticket = self.0.locks.ticket(channel);
        let _lock = ticket.wait().await;
        let mut cx = self.context_to_change(nobody(channel)).await?;
        let worked = blocking(move || {
            work(&mut cx);
            follow_up(&mut cx);
            cx
        });
        self.commit(&worked.await?, None, &ticket).await
    }

    /// As [`Self::update`], to open a game in a new thread in the caller's name. The lock of the
    /// thread's channel must be held: taken in that order, no two locks wait on each other.
    pub(super) async fn open_in_thread(
        &self,
        caller: Caller,
        open: impl FnOnce(&mut Context, &OpenData) + Send + 'static,
    ) -> Result<()> {
        let ticket = self.0.locks.ticket(&caller.channel);
        let _lock = ticket.wait().await;
        let mut cx = self.context(caller, None).await?;
        let data = OpenData::load(&self.0.store, &cx, &()).await?;
        let opened = blocking(move || {
            open(&mut cx, &data);
            follow_up(&mut cx);
            cx.change.server = cx.caller.server.clone();
            cx
        });
        self.commit(&opened.await?, None, &ticket).await
    }

    /// Reads the channel's game with this id, or else its latest.
    pub(super) async fn context(&self, caller: Caller, game: Option<GameId>) -> Result<Context> {
        let found = self.0.store.game(&caller.channel, game).await?;
        let is_nobody = caller == nobody(&caller.channel);
        let found = found.filter(|(it, _)| is_nobody || Some(&it.server) == caller.server.as_ref());
        let (game, snapshot) = found.unzip();
        Ok(Context { game, snapshot: snapshot.flatten(), ..self.bare_context(caller) })
    }

    /// One that has read nothing.
    pub(super) fn bare_context(&self, caller: Caller) -> Context {
        Context {
            catalogue: Arc::clone(&self.0.catalogue),
            commands: specs(),
            command_ids: Arc::clone(&self.0.command_ids),
            repeatable: self.0.repeatable.clone(),
            caller,
            game: None,
            snapshot: None,
            campaign: None,
            signpost: None,
            stamp: None,
            pressed: false,
            overtaken: false,
            acting: None,
            now: self.0.time.now(),
            change: Change::default(),
        }
    }

    /// Any change may end the game, whose result then goes to its campaign.
    async fn context_to_change(&self, caller: Caller) -> Result<Context> {
        let cx = self.context(caller, None).await?;
        Ok(Context { campaign: self.0.store.campaign_of(cx.game.as_ref()).await?, ..cx })
    }

    /// Writes the context's change, and tells all who wait on it.
    pub(super) async fn commit(
        &self,
        cx: &Context,
        id: Option<&InteractionId>,
        ticket: &Ticket,
    ) -> Result<()> {
        let change = &cx.change;
        self.0.store.commit(&cx.caller.channel, id, change).await?;
        change.replaced.iter().chain(&change.game).for_each(|game| self.0.threads.follow(game));
        let (before, after) =
            (cx.game.as_ref().map(Stamp::of), change.game.as_ref().map(Stamp::of));
        if after.is_some() && after != before {
            ticket.overtake_the_rest();
        }
        let league = change.league.as_ref();
        if league.is_some_and(|it| it.tending == Tending::Needed) || change.results.league.is_some()
        {
            self.0.league_news.store(true, Ordering::SeqCst);
        }
        change.posted_in(&cx.caller.channel).for_each(|it| self.0.wakeups.wake(it.clone()));
        Ok(())
    }

    /// Tells of the channel's parked posts: in the first private reply, and in every status.
    async fn report_parked(&self, channel: &ChannelId, command: &Command, reply: &mut Reply) {
        if !command.is_private()
            || command.opens_form()
            || command.spec().scope == Scope::Standalone
        {
            return;
        }
        // The command itself is done, so trouble here must not turn its reply into a refusal.
        let Ok(Some(parked)) = self.0.store.parked(channel).await else { return };
        if parked.reported && reply.status.is_none() {
            return;
        }
        let Message { text, .. } = &reply.message;
        let (posts, why) = (count(parked.count, "post", "posts"), parked.reason);
        let text = format!(
            "⚠ {posts} could not be sent to this channel. {why} Then use `/game retry`.\n\n{text}"
        );
        let told = Message { text, ..std::mem::take(&mut reply.message) };
        reply.message = told.with_buttons([Button::new("Post again", "/game retry")]);
        if let Err(error) = self.0.store.mark_parked_reported(channel).await {
            tracing::warn!(%channel, "parked posts will be reported again: {error}");
        }
    }
}

/// The caller of work that no user asked for.
pub(super) fn nobody(channel: &ChannelId) -> Caller {
    Caller { user: UserId::new(""), channel: channel.clone(), server: None, manages: false }
}

/// Runs a command that has its data. A refusal or a panic undoes all that it did.
fn answer(command: &Command, job: Result<Job<Reply>>, cx: &mut Context) -> Reply {
    let before = cx.game.clone();
    let answer = contained(|| {
        cx.refuse_stale(command.handler.is_for_one_phase())?;
        job?(cx)
    });
    cx.game = before;
    let reply = answer.unwrap_or(Err(Error::Bug)).unwrap_or_else(|error| {
        if matches!(error, Error::Bug) {
            let (channel, name) = (&cx.caller.channel, command.spec().name());
            tracing::error!(%channel, "{name} panicked or met a bug, and was refused");
        }
        cx.change = Change::default();
        Reply { ok: false, ..command.handler.refused(cx, error.into_message()).into() }
    });
    follow_up(cx);
    reply
}
