//! One command's unit of work, between reading the store and writing it. There is no I/O here.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;

use super::command::{Spec, Stamp};
use super::error::{Result, refuse};
use super::isolation::contained;
use super::message::Message;
use super::picker;
use super::posts::{self, title};
use crate::engine::{Audience, LogEntry, Position, SeatId, Snapshot, View, Viewer};
use crate::games::Catalogue;
use crate::store::{Campaign, Change, ChannelId, GameRecord, SeatRecord, ServerId, Stage, UserId};
use crate::text::UserText;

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

/// The seed of a repeatable run, and how many rolls it has made outside any game.
pub struct Repeatable {
    pub seed: u64,
    pub rolls: AtomicU64,
}

/// Discord's id for each command's first word, once they are registered.
pub type CommandIds = Arc<OnceLock<HashMap<String, String>>>;

/// All that a handler works on: the caller, the channel's game, and the change to be stored.
pub struct Context {
    pub catalogue: Arc<Catalogue>,
    pub commands: &'static [&'static Spec],
    pub command_ids: CommandIds,
    pub repeatable: Option<Arc<Repeatable>>,
    pub caller: Caller,
    /// As it was when the command began. A handler gives its own copy to [`Self::save`].
    pub game: Option<GameRecord>,
    pub snapshot: Option<Snapshot>,
    /// The one that the game counts toward. It is read only for work that could end the game.
    pub campaign: Option<Campaign>,
    /// In a league's channel that has no game, where the league's games are.
    pub signpost: Option<Message>,
    /// Of the button or form that the command came from.
    pub stamp: Option<Stamp>,
    /// The command came from a button or a form, and was not typed.
    pub pressed: bool,
    /// The game moved on while the request waited for its lock.
    pub overtaken: bool,
    /// The seat that a GM acts for.
    pub acting: Option<SeatId>,
    pub now: Timestamp,
    /// Thrown away if the command is refused.
    pub change: Change,
}

impl Context {
    /// A copy for another thread to draw past positions with. It has nothing to commit.
    pub fn for_drawing(&self) -> Self {
        Self {
            catalogue: Arc::clone(&self.catalogue),
            command_ids: Arc::clone(&self.command_ids),
            repeatable: self.repeatable.clone(),
            caller: self.caller.clone(),
            game: self.game.clone(),
            snapshot: None,
            campaign: None,
            signpost: None,
            change: Change::default(),
            ..*self
        }
    }

    pub fn save(&mut self, game: GameRecord) {
        self.change.game = Some(game);
    }

    pub fn post(&mut self, message: impl Into<Message>) {
        self.change.posts.push(message.into().into_post());
    }

    /// Enters it in the log, where no rewind takes it back.
    pub fn note(&mut self, game: &GameRecord, text: String) {
        self.change.notes.push(LogEntry { turn: game.turn, audience: Audience::All, text });
    }

    /// Posts and logs what a GM has done.
    pub fn announce(&mut self, game: &GameRecord, message: impl Into<Message>) {
        let mut message = message.into();
        message.text.insert_str(0, "⚖ ");
        self.note(game, message.text.clone());
        self.post(message);
    }

    /// The caller, as a mention.
    pub fn who(&self) -> String {
        self.caller.user.mention()
    }

    /// A command such as `game new`, as a mention that can be tapped where the front end has those.
    pub fn link(&self, command: &str) -> String {
        let first = command.split(' ').next().unwrap_or_default();
        match self.command_ids.get().and_then(|ids| ids.get(first)) {
            Some(id) => format!("</{command}:{id}>"),
            None => format!("`/{command}`"),
        }
    }

    pub fn server(&self) -> Result<&ServerId> {
        const NONE: &str = "Games are played in the channels of a server that has added Adjutant.";
        Ok(self.caller.server.as_ref().ok_or(NONE)?)
    }

    /// Refuses all but the `holder` of a `role`, and those who manage the channel.
    pub fn only_for(&self, role: &str, holder: &UserId) -> Result<()> {
        if *holder != self.caller.user && !self.caller.manages {
            let who = holder.mention();
            refuse!("That is for {role}, {who}, or a member who can manage this channel.");
        }
        Ok(())
    }

    /// Whether the caller may add to the server's tables and saved rolls.
    pub fn may_add(&self) -> bool {
        self.caller.manages || self.unfinished().is_ok_and(|game| game.gm == self.caller.user)
    }

    /// Anybody can become a GM by opening a game, so a GM changes only what they have added.
    /// `deed` is what the `owner` did: "added Weather".
    pub fn may_change(&self, owner: &UserId, deed: &str) -> Result<()> {
        if *owner != self.caller.user && !self.caller.manages {
            let who = owner.mention();
            refuse!(
                "Only {who}, who {deed}, or a member who can manage the channel may change it."
            );
        }
        Ok(())
    }

    /// The seat that the caller plays, shares as the GM's deputy, or as GM acts for.
    pub fn own_seat<'g>(&self, game: &'g GameRecord) -> Option<&'g SeatRecord> {
        let user = &self.caller.user;
        let shared = || game.umpires_seat().filter(|_| game.meta.deputy.as_ref() == Some(user));
        self.acting.map_or_else(|| game.seat_of(user).or_else(shared), |seat| game.seat(seat))
    }

    /// The channel's game, unless it is at one of the `barred` stages.
    fn game_unless(&self, barred: &[Stage]) -> Result<&GameRecord> {
        if let Some(signpost) = &self.signpost {
            return Err(signpost.clone().into());
        }
        let Some(game) = &self.game else {
            let none = Message::new(
                "There is no game in this channel. Open one with `/game new`. `/game list` shows \
                 where yours are, and `/game find` what you can join.",
            );
            return Err(none.with_rows([picker::games(&self.catalogue)]).into());
        };
        match game.stage {
            stage if !barred.contains(&stage) => Ok(game),
            Stage::Lobby => {
                Err(posts::lobby(game, &format!("{} has not started yet.", title(game))).into())
            }
            _ => refuse!("{} is over. `/game new` opens another game.", title(game)),
        }
    }

    /// The channel's game, at any stage.
    pub fn game(&self) -> Result<GameRecord> {
        self.game_unless(&[]).cloned()
    }

    /// The channel's game, unless it has ended.
    pub fn unfinished(&self) -> Result<GameRecord> {
        self.game_unless(&[Stage::Ended]).cloned()
    }

    /// The channel's game, unless it has yet to start.
    pub fn started(&self) -> Result<GameRecord> {
        self.game_unless(&[Stage::Lobby]).cloned()
    }

    /// The channel's game, if it has started and not ended.
    pub fn playing(&self) -> Result<GameRecord> {
        self.game_unless(&[Stage::Lobby, Stage::Ended]).cloned()
    }

    /// The game in play, and the caller's seat in it.
    pub fn seated(&self) -> Result<(GameRecord, SeatRecord)> {
        let game = self.playing()?;
        let Some(seat) = self.own_seat(&game).cloned() else {
            let title = title(&game);
            let why =
                format!("You hold no seat in {title}, but `/map` and `/game log` let you watch.");
            return Err(Message::new(why).with_buttons(posts::seat_buttons(&game)).into());
        };
        Ok((game, seat))
    }

    /// Secrets belong to the seat, so one who has left it is a spectator.
    pub fn viewer(&self) -> Viewer {
        let seat = self.game.as_ref().and_then(|game| self.own_seat(game));
        seat.map_or(Viewer::Spectator, |seat| Viewer::Seat(seat.seat.id))
    }

    /// The position as the caller knows it.
    pub fn view(&self) -> Result<Box<dyn View>> {
        Ok(self.position()?.view(self.viewer()))
    }

    /// Loads the position from its snapshot.
    pub fn position(&self) -> Result<Box<dyn Position>> {
        const WAY_ON: &str =
            " The GM can try `/gm rewind`, or `/gm end`; a player can end it with `/game resign`.";
        let game = self.game_unless(&[Stage::Lobby])?;
        self.restore(game, self.snapshot.as_ref()).map_err(|why| {
            let way_on = if game.stage == Stage::Ended { "" } else { WAY_ON };
            format!("{} will not load: {why}.{way_on}", title(game)).into()
        })
    }

    /// Loads a snapshot of the game, or says why not.
    pub fn restore(
        &self,
        game: &GameRecord,
        snapshot: Option<&Snapshot>,
    ) -> Result<Box<dyn Position>, String> {
        let unknown =
            || format!("this Adjutant has no rules called {}", UserText::echo(&game.rules));
        let rules = self.catalogue.game(&game.rules).ok_or_else(unknown)?;
        let snapshot = snapshot.ok_or("its saved position is missing")?;
        let loaded = contained(|| {
            let mut position = rules.load(snapshot).map_err(|error| error.to_string())?;
            if let Some(backdrop) = &game.meta.backdrop {
                position.lay_backdrop(backdrop).map_err(|refusal| refusal.to_string())?;
            }
            Ok(position)
        });
        loaded.ok_or("its saved position is damaged")?
    }

    /// Refuses a button of another game, and if the command is `for_one_phase`, one that was meant
    /// for an earlier phase.
    pub fn refuse_stale(&self, for_one_phase: bool) -> Result<()> {
        let why = match (self.stamp, self.game.as_ref().map(Stamp::of)) {
            (Some(made), now) if now.is_none_or(|now| now.game != made.game) => {
                "That button is from an earlier game"
            }
            (Some(made), Some(now)) if for_one_phase && made != now => {
                "The game has moved on since that button or form was made"
            }
            (None, _) if for_one_phase && self.overtaken => {
                "The game moved on just before that arrived"
            }
            _ => return Ok(()),
        };
        let Some(game) = self.game.as_ref().filter(|game| game.stage == Stage::Playing) else {
            refuse!("{why}, so nothing was done. `/game status` shows where things stand.");
        };
        let why = format!("{why}, so nothing was done. It now asks for **{}**.", game.prompt);
        Err(Message::new(why).with_buttons(posts::order_buttons(game)).into())
    }
}
