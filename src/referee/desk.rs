//! One command's work, between reading the store and writing it. There is no I/O here.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::{
    Action, Caller, Command, Message, Reply, Stamp, help, lobby, log, looking, manual, orders, outbox, posts, seating,
};
use crate::dice::Seed;
use crate::engine::{Audience, LogEntry, Position, Refusal, SeatId, Snapshot, Viewer};
use crate::games::Catalogue;
use crate::store::{Change, DrawRecord, GameId, GameRecord, Listing, LogRecord, Moment, SeatRecord, Stage};
use crate::text::UserText;

pub const BUG: &str = "That ran into a fault in Adjutant, and nothing was changed. Please tell the bot's host.";

pub struct Desk {
    pub catalogue: Arc<Catalogue>,
    pub caller: Caller,
    /// As it was when the command began. A handler puts its own copy in `change`.
    pub game: Option<GameRecord>,
    snapshot: Option<Snapshot>,
    pub fetched: Fetched,
    /// The game moved on while the request waited for its lock.
    pub overtaken: bool,
    /// The seat that a GM acts for.
    pub acting: Option<SeatId>,
    /// In Unix milliseconds.
    pub now: i64,
    /// Thrown away if the command is refused.
    pub change: Change,
}

/// What only some commands need.
#[derive(Default)]
pub struct Fetched {
    pub new_id: Option<GameId>,
    /// For a game that starts in a repeatable run.
    pub seed: Option<Seed>,
    pub listings: Vec<Listing>,
    pub log: Vec<LogRecord>,
    pub draws: Vec<DrawRecord>,
    /// What a rewind would go back to.
    pub moment: Option<Moment>,
    /// The positions for a replay.
    pub history: Vec<Snapshot>,
    /// The server's own.
    pub scenarios: Vec<crate::store::OwnScenario>,
    pub campaign: Option<crate::store::Campaign>,
    pub parked: u32,
    /// Of those who may be about to start a game.
    pub careers: Vec<crate::store::CareerRecord>,
    pub movable: Vec<(GameRecord, Option<Snapshot>)>,
}

pub type Answer = Result<Reply, Refused>;

pub struct Refused(pub Message);

impl From<String> for Refused {
    fn from(why: String) -> Self {
        Self(Message::new(why))
    }
}

impl From<&str> for Refused {
    fn from(why: &str) -> Self {
        Self(Message::new(why))
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        refusal.to_string().into()
    }
}

/// Runs a game's own code, whose panic must harm nothing else. What it was changing is not used again.
pub fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Desk {
    pub fn new(
        catalogue: Arc<Catalogue>,
        caller: Caller,
        found: Option<(GameRecord, Option<Snapshot>)>,
        fetched: Fetched,
    ) -> Self {
        let (game, snapshot) = found.unzip();
        Self {
            catalogue,
            caller,
            game,
            snapshot: snapshot.flatten(),
            fetched,
            overtaken: false,
            acting: None,
            now: crate::store::now(),
            change: Change::default(),
        }
    }

    pub fn handle(mut self, action: &Action) -> (Reply, Change) {
        let before = self.game.clone();
        let answer = contained(|| self.refuse_stale(action).and_then(|()| self.dispatch(&action.command)));
        let answer = answer.unwrap_or_else(|| {
            tracing::error!(channel = %self.caller.channel, "a command panicked, and was refused");
            Err(BUG.into())
        });
        let reply = answer.unwrap_or_else(|Refused(why)| {
            self.change = Change::default();
            let why = match &action.command {
                Command::Order { text, replace } => orders::hand_back(&mut self, text, *replace, why),
                _ => why,
            };
            Reply { ok: false, ..why.into() }
        });
        self.follow_up(before.as_ref());
        (reply, self.change)
    }

    /// Does what follows from the game's having changed, whichever command or clock changed it.
    pub fn follow_up(&mut self, before: Option<&GameRecord>) {
        super::threads::follow_seats(self, before);
        if let Some((before, after)) = before.zip(self.change.game.as_mut()).filter(|(a, b)| a.id == b.id) {
            let notices =
                [super::motions::lapsed(before, after), super::clock::follow_absences(before, after, self.now)];
            self.change.posts.splice(..0, notices.into_iter().flatten().map(outbox::to_body));
        }
        let has_just_ended = |game: &&GameRecord| {
            game.stage == Stage::Ended
                && before.is_none_or(|before| before.id != game.id || before.stage != Stage::Ended)
        };
        let Some(game) = self.change.game.as_ref().filter(has_just_ended).cloned() else { return };
        if game.affairs.chapter.is_some() {
            self.post(super::threads::change_venue(&game, None));
        }
        self.post(super::replay::closing_post(&game));
        super::campaign::score_game(self, &game);
    }

    fn dispatch(&mut self, command: &Command) -> Answer {
        match command {
            Command::New(opening) => lobby::new(self, opening),
            Command::Join { side } => seating::join_game(self, side.as_deref()),
            Command::Start { bot } => lobby::start(self, *bot),
            Command::Leave { to } => seating::leave(self, to.as_ref()),
            Command::Resign { confirm } => seating::resign(self, *confirm),
            Command::Status => looking::status(self),
            Command::List => Ok(looking::list(self).into()),
            Command::Log { turn, to, page } => log::show(self, *turn, *to, *page),
            Command::Retry => outbox::retry(self),
            Command::Order { text, replace } => orders::order(self, text, *replace),
            Command::Form { refused } => orders::form(self, *refused),
            Command::Preview => looking::preview(self),
            Command::Undo => orders::undo(self),
            Command::Done => orders::done(self),
            Command::Map { focus, share } => looking::map(self, focus.as_deref(), *share),
            Command::Unit { name } => looking::unit(self, name),
            Command::Help => Ok(help::help(self).into()),
            Command::Rules { topic, page } => {
                manual::rules(&self.catalogue, self.rules_title(), topic.as_deref(), *page)
            }
            Command::Matter(matter) => matter.handle(self),
            // These are served without a desk.
            Command::Aid(_) | Command::Career(_) => Err(BUG.into()),
        }
    }

    fn refuse_stale(&self, Action { command, stamp }: &Action) -> Result<(), Refused> {
        let drastic = matches!(command, Command::Leave { .. } | Command::Resign { .. }) && stamp.is_some();
        let why = match (stamp, self.stamp()) {
            (Some(made), now) if now.is_none_or(|now| now.game != made.game) => "That button is from an earlier game",
            _ if !command.is_for_one_phase() && !drastic => return Ok(()),
            (Some(made), Some(now)) if *made != now => "The game has moved on since that button or form was made",
            (None, _) if self.overtaken => "The game moved on just before that arrived",
            _ => return Ok(()),
        };
        let why = format!("{why}, so nothing was done.");
        Err(match &self.game {
            Some(game) if game.stage == Stage::Playing => {
                let text = format!("{why} It now asks for **{}**.", game.prompt);
                Refused(Message::new(text).with_buttons(posts::order_buttons(game)))
            }
            _ => format!("{why} `/game status` shows where things stand.").into(),
        })
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.game.as_ref().map(Stamp::of)
    }

    pub fn post(&mut self, message: Message) {
        self.change.posts.push(outbox::to_body(message));
    }

    /// Enters it in the log, where no rewind takes it back.
    pub fn note(&mut self, game: &GameRecord, text: String) {
        self.change.notes.push(LogEntry { turn: game.turn, audience: Audience::All, text });
    }

    /// Posts and logs what a GM has done.
    pub fn proclaim(&mut self, game: &GameRecord, mut message: Message) {
        message.text.insert_str(0, "⚖ ");
        self.note(game, message.text.clone());
        self.post(message);
    }

    /// The seat that the caller plays, or as GM acts for.
    pub fn own_seat<'g>(&self, game: &'g GameRecord) -> Option<&'g SeatRecord> {
        self.acting.map_or_else(|| game.seat_of(&self.caller.user), |seat| game.seat(seat))
    }

    /// The channel's game, at any stage.
    pub fn game(&self) -> Result<GameRecord, Refused> {
        self.game.clone().ok_or_else(|| Refused(lobby::no_game(&self.catalogue)))
    }

    /// The channel's game, unless it has ended.
    pub fn unfinished(&self) -> Result<GameRecord, Refused> {
        let game = self.game()?;
        match game.stage {
            Stage::Ended => Err(format!("{} is over. `/game new` opens another game.", posts::title(&game)).into()),
            _ => Ok(game),
        }
    }

    /// The channel's game, unless it has yet to start.
    pub fn started(&self) -> Result<GameRecord, Refused> {
        let game = self.game()?;
        match game.stage {
            Stage::Lobby => Err(Refused(posts::lobby(&game, &format!("{} has not started yet.", posts::title(&game))))),
            _ => Ok(game),
        }
    }

    /// The game in play, and the caller's seat in it.
    pub fn seated(&self) -> Result<(GameRecord, SeatRecord), Refused> {
        self.unfinished()?;
        let game = self.started()?;
        let Some(seat) = self.own_seat(&game).cloned() else {
            let text =
                format!("You hold no seat in {}, but `/map` and `/game log` let you watch.", posts::title(&game));
            return Err(Refused(Message::new(text).with_buttons(posts::seat_buttons(&game))));
        };
        Ok((game, seat))
    }

    /// Of the rules that the channel's game is played by.
    pub fn rules_title(&self) -> Option<&'static str> {
        Some(self.catalogue.game(&self.game.as_ref()?.rules)?.title())
    }

    /// Secrets belong to the seat, so one who has left it is a spectator.
    pub fn viewer(&self) -> Viewer {
        let seat = self.game.as_ref().and_then(|game| self.own_seat(game));
        seat.map_or(Viewer::Spectator, |seat| Viewer::Seat(seat.seat.id))
    }

    /// Loads the position from its snapshot.
    pub fn position(&self) -> Result<Box<dyn Position>, Refused> {
        let game = self.started()?;
        self.load(self.snapshot.as_ref()).map_err(|why| {
            let way_on = if game.stage == Stage::Ended {
                ""
            } else {
                " The GM can try `/gm rewind`, or `/gm end`; a player can end it with `/game resign`."
            };
            format!("{} will not load: {why}.{way_on}", posts::title(&game)).into()
        })
    }

    /// Loads a snapshot of the channel's game, or says why not.
    pub fn load(&self, snapshot: Option<&Snapshot>) -> Result<Box<dyn Position>, String> {
        let id = self.game.as_ref().map_or("", |game| &game.rules);
        match (self.catalogue.game(id), snapshot) {
            (None, _) => Err(format!("this Adjutant has no rules called {}", UserText::echo(id))),
            (_, None) => Err("its saved position is missing".to_owned()),
            (Some(rules), Some(snapshot)) => contained(|| {
                let mut position = rules.load(snapshot).map_err(|error| error.to_string())?;
                if let Some(backdrop) = self.game.as_ref().and_then(|game| game.affairs.backdrop.as_ref()) {
                    position.lay_backdrop(backdrop).map_err(|refusal| refusal.to_string())?;
                }
                Ok(position)
            })
            .unwrap_or_else(|| Err("its saved position is damaged".to_owned())),
        }
    }
}
