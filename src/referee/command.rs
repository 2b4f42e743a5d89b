//! What a user asks for, whichever way it arrived.

use super::aids::Aid;
use super::careers::Visit;
use super::given::{Given, Value, user_in};
use super::matters::{self, Matter};
use super::spec::Spec;
use crate::store::UserId;
use crate::text::UserText;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    New(Opening),
    Join {
        side: Option<String>,
    },
    Start {
        bot: bool,
    },
    Leave {
        to: Option<UserId>,
    },
    Resign {
        confirm: bool,
    },
    Status,
    List,
    Log {
        turn: Option<u32>,
        to: Option<u32>,
        page: Option<u32>,
    },
    Retry,
    /// Adds to the draft, or replaces it.
    Order {
        text: String,
        replace: bool,
    },
    /// `/order` with no text: the draft in a form, with the text last `refused` if that is asked for.
    Form {
        refused: bool,
    },
    Preview,
    Undo,
    Done,
    Map {
        focus: Option<String>,
        share: bool,
    },
    Unit {
        name: String,
    },
    Help,
    Rules {
        topic: Option<String>,
        page: Option<u32>,
    },
    /// `/roll`, `/odds`, `/table` or `/umpire`.
    Aid(Aid),
    /// `/gm`, or a part of `/game` that a long game needs.
    Matter(Matter),
    /// `/career`.
    Career(Visit),
}

/// What `/game new` was given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    pub scenario: String,
    pub side: Option<String>,
    pub opponent: Option<Opponent>,
    pub deadline: Option<String>,
    pub options: Option<String>,
    pub seats: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    Bot,
    User(UserId),
}

/// Why some input is no command, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CommandError(pub String);

impl Command {
    /// The command at `path`, with these named options.
    pub fn from_options(path: &[&str], options: Vec<(String, Value)>) -> Result<Self, CommandError> {
        let unknown =
            || CommandError(format!("There is no command /{}. Try `/help`.", UserText::echo(&path.join(" "))));
        let spec = Spec::find(path).ok_or_else(unknown)?;
        let given = Given::checked(spec, options)?;
        Ok(match path {
            ["game", "new"] => Self::New(Opening {
                scenario: given.text("scenario").unwrap_or_default(),
                side: given.text("side"),
                opponent: given.text("opponent").as_deref().map(Opponent::read).transpose()?,
                deadline: given.text("deadline"),
                options: given.text("options"),
                seats: given.text("seats"),
            }),
            ["game", "join"] => Self::Join { side: given.text("side") },
            ["game", "start"] => Self::Start { bot: given.flag("bot") },
            ["game", "leave"] => Self::Leave { to: given.user("to") },
            ["game", "resign"] => Self::Resign { confirm: given.flag("confirm") },
            ["game", "status"] => Self::Status,
            ["game", "list"] => Self::List,
            ["game", "log"] => {
                Self::Log { turn: given.number("turn"), to: given.number("to"), page: given.number("page") }
            }
            ["game", "retry"] => Self::Retry,
            ["o"] | ["order"] => match (given.text("text"), given.flag("replace")) {
                (None, false) => Self::Form { refused: given.flag("edit") },
                (text, replace) => Self::Order { text: text.unwrap_or_default(), replace },
            },
            ["preview"] => Self::Preview,
            ["undo"] => Self::Undo,
            ["done"] => Self::Done,
            ["map"] => Self::Map { focus: given.text("focus"), share: given.flag("share") },
            ["unit"] => Self::Unit { name: given.text("name").unwrap_or_default() },
            ["help"] => Self::Help,
            ["rules"] => Self::Rules { topic: given.text("topic"), page: given.number("page") },
            ["career", _] => Self::Career(Visit { path: spec.path, given }),
            ["campaign" | "scenario", _] => Self::Matter(Matter { path: spec.path, given }),
            _ if matters::SPECS.iter().any(|spec| spec.path == path) => Self::Matter(Matter { path: spec.path, given }),
            _ => Self::Aid(Aid { path: spec.path, given }),
        })
    }

    /// The command's path, and the text of each option in its spec's order.
    pub(super) fn parts(&self) -> (&'static [&'static str], Vec<Option<String>>) {
        let flag = |on: &bool| on.then(|| "true".to_owned());
        let number = |n: &Option<u32>| n.map(|n| n.to_string());
        match self {
            Self::New(Opening { scenario, side, opponent, deadline, options, seats }) => (
                &["game", "new"],
                vec![
                    Some(scenario.clone()),
                    side.clone(),
                    opponent.as_ref().map(Opponent::text),
                    deadline.clone(),
                    options.clone(),
                    seats.clone(),
                ],
            ),
            Self::Join { side } => (&["game", "join"], vec![side.clone()]),
            Self::Start { bot } => (&["game", "start"], vec![flag(bot)]),
            Self::Leave { to } => (&["game", "leave"], vec![to.as_ref().map(UserId::mention)]),
            Self::Resign { confirm } => (&["game", "resign"], vec![flag(confirm)]),
            Self::Status => (&["game", "status"], vec![]),
            Self::List => (&["game", "list"], vec![]),
            Self::Log { turn, to, page } => (&["game", "log"], vec![number(turn), number(to), number(page)]),
            Self::Retry => (&["game", "retry"], vec![]),
            Self::Order { text, replace } => {
                (&["order"], vec![(!text.is_empty()).then(|| text.clone()), flag(replace)])
            }
            Self::Form { refused } => (&["order"], vec![None, None, flag(refused)]),
            Self::Preview => (&["preview"], vec![]),
            Self::Undo => (&["undo"], vec![]),
            Self::Done => (&["done"], vec![]),
            Self::Map { focus, share } => (&["map"], vec![focus.clone(), flag(share)]),
            Self::Unit { name } => (&["unit"], vec![Some(name.clone())]),
            Self::Help => (&["help"], vec![]),
            Self::Rules { topic, page } => (&["rules"], vec![topic.clone(), number(page)]),
            Self::Matter(Matter { path, given })
            | Self::Career(Visit { path, given })
            | Self::Aid(Aid { path, given }) => (*path, given.in_order(path)),
        }
    }

    pub(super) fn spec(&self) -> Option<&'static Spec> {
        Spec::find(self.parts().0)
    }

    /// It may change what is stored, so it waits for its channel's lock.
    pub(super) fn writes(&self) -> bool {
        self.is_for_one_phase()
            || matches!(self, Self::Matter(matter) if matter.writes())
            || matches!(
                self,
                Self::New(_)
                    | Self::Join { .. }
                    | Self::Start { .. }
                    | Self::Leave { .. }
                    | Self::Resign { .. }
                    | Self::Retry
            )
    }

    /// It would mean something else in a later phase.
    pub(super) fn is_for_one_phase(&self) -> bool {
        matches!(self, Self::Order { .. } | Self::Undo | Self::Done)
            || matches!(self, Self::Matter(matter) if matter.is_for_one_phase())
    }

    pub(super) fn opens_a_game(&self) -> bool {
        matches!(self, Self::New(_) | Self::Matter(Matter { path: ["campaign", "new" | "next"], .. }))
    }

    /// Whom it names as an opponent, to be put right by a front end that knows the bot's own name.
    pub fn replace_opponent(
        &mut self,
        mend: impl FnOnce(Opponent) -> Result<Opponent, CommandError>,
    ) -> Result<(), CommandError> {
        match self {
            Self::New(opening) => opening.opponent = opening.opponent.take().map(mend).transpose()?,
            Self::Matter(matter) => {
                if let Some(typed) = matter.given.text("opponent") {
                    *matter = matter.clone().with("opponent", Value::Text(mend(Opponent::read(&typed)?)?.text()));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// It is of no use unless the bot can post in the channel.
    pub fn brings_a_game(&self) -> bool {
        self.opens_a_game()
            || matches!(self, Self::Join { .. } | Self::Start { .. })
            || matches!(self, Self::Matter(matter) if matter.path == ["gm", "move"])
    }

    /// Whom a GM names, as GM or as a substitute.
    pub fn named_user(&self) -> Option<UserId> {
        let Self::Matter(matter) = self else { return None };
        matter.given.user("user")
    }

    pub fn opens_thread(&self) -> bool {
        matches!(self, Self::Matter(matter) if matter.path == ["game", "thread"])
    }

    /// Only the user sees the reply. What the channel must know goes through the outbox, where it can ping.
    pub fn is_private(&self) -> bool {
        match self {
            Self::Map { share, .. } => !share,
            Self::Matter(matter) => !matter.given.flag("share"),
            Self::Aid(aid) => aid.is_private(),
            Self::Career(visit) => visit.is_private(),
            _ => true,
        }
    }

    /// The reply is a form unless it is refused, and comes quickly. Discord cannot show one after a defer.
    pub fn opens_form(&self) -> bool {
        match self {
            Self::Aid(aid) => aid.opens_form(),
            _ => matches!(self, Self::Form { .. }),
        }
    }
}

impl Opponent {
    pub(super) fn read(typed: &str) -> Result<Self, CommandError> {
        if typed.trim_start_matches('@').eq_ignore_ascii_case("bot") {
            return Ok(Self::Bot);
        }
        let unclear = || CommandError("`opponent` is one @mention, or `bot`. Leave it out to let anyone join.".into());
        user_in(typed).map(Self::User).ok_or_else(unclear)
    }

    fn text(&self) -> String {
        match self {
            Self::Bot => "bot".into(),
            Self::User(user) => user.mention(),
        }
    }
}
