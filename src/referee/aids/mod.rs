//! The commands that need no game: `/roll`, `/odds`, `/table` and `/umpire`.
//!
//! They wait for the channel's lock only to draw from a game's dice, and do their drawing and sums outside it.

mod cup;
mod odds;
mod own_tables;
mod roll;
mod shelf;
mod specs;
mod tables;
mod umpire;

pub use specs::{GROUP, SPECS};
pub use umpire::offers;

use super::given::{Given, Value};
use super::locks::Ticket;
use super::{Action, Button, Caller, Command, CommandError, InteractionId, Message, Referee, Reply, Spec, Trouble};
use crate::dice::DiceError;
use crate::engine::Refusal;
use crate::map::DrawError;
use crate::store::{Store, StoreError};
use crate::tables::TableError;

/// One of these commands, with options that fit its spec.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aid {
    pub(super) path: &'static [&'static str],
    pub(super) given: Given,
}

impl Aid {
    pub(super) fn is_private(&self) -> bool {
        let housekeeping = matches!(self.path, ["table", "list" | "add" | "replace" | "download" | "remove"]);
        housekeeping || self.given.flag("private") || self.given.flag("gm")
    }

    pub(super) fn opens_form(&self) -> bool {
        matches!(self.path, ["table", "add" | "replace"]) && !self.given.has("file") && !self.given.has("rows")
    }

    /// The command with the rows that were pasted into its form.
    pub(super) fn with_pasted(self, rows: &str) -> Result<Self, CommandError> {
        if rows.trim().is_empty() {
            return Err(CommandError("The form was empty, so nothing was changed.".into()));
        }
        Ok(self.with("rows", rows))
    }

    fn with(self, name: &'static str, text: &str) -> Self {
        Self { given: self.given.with(name, Value::Text(text.to_owned())), ..self }
    }

    fn at(path: &'static [&'static str]) -> Self {
        Self { path, given: Given::default() }
    }

    fn private(self) -> Self {
        Self { given: self.given.with("private", Value::Boolean(true)), ..self }
    }

    fn text(&self, name: &str) -> String {
        self.given.text(name).unwrap_or_default()
    }

    /// Refuses dice whose label ends up holding what was meant as an option, as in `2d6 privat:true`.
    fn dice(&self) -> Result<String, Stop> {
        let dice = self.text("dice");
        let unmarked = dice.split('#').next().unwrap_or_default().to_lowercase();
        let sets = |(name, value): (&str, &str)| {
            let is_target = name.starts_with("at") && name.ends_with("st");
            ["true", "yes"].contains(&value) || is_target
        };
        let as_option = unmarked.split_whitespace().any(|word| word.split_once(':').is_some_and(sets));
        if as_option || (self.path == ["odds"] && ["at least", "at most"].iter().any(|words| unmarked.contains(words)))
        {
            let usage = Spec::find(self.path).map(Spec::usage).unwrap_or_default();
            return Err(format!("That label looks like an option. Use `{usage}`, or put `#` before a label.").into());
        }
        Ok(dice)
    }

    /// `None` if a button cannot carry it: it is too long, or a text in it reads as another option.
    fn button(self, label: &str) -> Option<Button> {
        let command = Command::Aid(self);
        let button = Button::new(label, command.clone(), None);
        (super::reply::length(&button.id) <= 100 && Action::from_id(&button.id) == Ok(command.into())).then_some(button)
    }
}

/// One request being served.
struct Errand {
    referee: Referee,
    caller: Caller,
    interaction: Option<InteractionId>,
    ticket: Ticket,
    aid: Aid,
}

/// Why an errand ended early.
enum Stop {
    Refused(Message),
    /// It has been done already.
    Repeated,
    Trouble(Trouble),
}

macro_rules! refusals {
    ($($why:ty),*) => {$(
        impl From<$why> for Stop {
            fn from(why: $why) -> Self {
                Self::Refused(Message::new(why.to_string()))
            }
        }
    )*};
}

refusals!(String, &str, DiceError, TableError, Refusal, DrawError);

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Trouble(error.into())
    }
}

/// Does work that would hold up other channels if it ran on their threads.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T, Stop> + Send + 'static) -> Result<T, Stop> {
    tokio::task::spawn_blocking(work).await.map_err(|panic| Stop::Trouble(panic.into()))?
}

impl Errand {
    fn store(&self) -> &Store {
        &self.referee.0.store
    }
}

impl Referee {
    pub(super) async fn serve_aid(
        self,
        caller: Caller,
        interaction: Option<InteractionId>,
        aid: Aid,
        ticket: Ticket,
    ) -> Result<Reply, Trouble> {
        let errand = &Errand { referee: self, caller, interaction, ticket, aid };
        let answer = match errand.aid.path {
            _ if errand.aid.opens_form() => own_tables::form(errand).await,
            ["roll"] => roll::roll(errand).await.map(Reply::from),
            ["odds"] => odds::odds(errand).await.map(Reply::from),
            ["table", "show"] => tables::show(errand).await.map(Reply::from),
            ["table", "roll"] => tables::roll(errand).await.map(Reply::from),
            ["table", "lookup"] => tables::look_up(errand).await.map(Reply::from),
            ["table", "list"] => tables::list(errand).await.map(Reply::from),
            ["table", "download"] => tables::download(errand).await.map(Reply::from),
            ["table", "add" | "replace"] => own_tables::upload(errand).await.map(Reply::from),
            ["table", "remove"] => own_tables::remove(errand).await.map(Reply::from),
            _ => umpire::run(errand).await.map(Reply::from),
        };
        let reply = match answer {
            Ok(reply) => reply,
            Err(Stop::Refused(why)) => Reply { ok: false, ..why.into() },
            Err(Stop::Repeated) => Message::new(super::ARRIVED_TWICE).into(),
            Err(Stop::Trouble(trouble)) => return Err(trouble),
        };
        Ok(Reply { message: reply.message.fitted(), ..reply })
    }
}
