//! What the referee says, in a form that any front end can show.
//!
//! Text is Discord's markdown, with users as `<@id>` and channels as `<#id>`.

use serde::{Deserialize, Serialize};

use super::Errand;
use super::command::{Command, CommandError};
use crate::engine::Phase;
use crate::map::Picture;
use crate::store::{GameId, GameRecord, UserId};
use crate::text::shorten;

/// The answer to one request, for its user alone if [`Command::is_private`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// `false` if the request was refused.
    pub ok: bool,
    /// Never empty. With a form, it says the same for a front end that has none.
    pub message: Message,
    /// Only where [`Command::opens_form`].
    pub form: Option<Form>,
    /// Only from `/game status`.
    pub status: Option<Status>,
}

/// Within Discord's limits by the time that it leaves the referee.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub text: String,
    /// The only users whom it may notify.
    pub pings: Vec<UserId>,
    /// The outbox keeps these apart from the rest.
    #[serde(skip)]
    pub files: Vec<File>,
    pub rows: Vec<Row>,
    /// Only on a post.
    #[serde(default)]
    pub errand: Option<Errand>,
    /// Only on a post: the game whose animation is to be added when it is sent.
    #[serde(default)]
    pub replay_of: Option<GameId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub alt: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    Buttons(Vec<Button>),
    /// Choosing from a menu is pressing that button: its value is the button's id.
    Menu {
        id: String,
        title: String,
        choices: Vec<Button>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    /// What [`Action::from_id`] reads. Unique in its message.
    pub id: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Plain,
    /// The usual next step.
    Primary,
    Danger,
}

/// One multi-line field, which may be left empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// What [`Action::from_form`] reads.
    pub id: String,
    /// At most 45 characters.
    pub title: String,
    /// At most 45 characters.
    pub label: String,
    /// At most 100 characters.
    pub placeholder: String,
    /// What the field starts with: at most 4000 characters, and perhaps none.
    pub text: String,
}

impl Form {
    /// It leaves a front end room to make the id differ each time that the form is opened.
    pub const LONGEST_ID: usize = 94;
}

/// Where a game stands, for scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Status {
    pub turn: u32,
    pub over: bool,
    pub winner: Option<String>,
    pub waiting: Vec<String>,
}

/// A command, and the moment that it was made for if it came from a button or a form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub command: Command,
    pub stamp: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub game: GameId,
    pub phase: Phase,
}

impl Stamp {
    pub(super) fn of(game: &GameRecord) -> Self {
        Self { game: game.id, phase: game.phase }
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self { command, stamp: None }
    }
}

impl Action {
    /// `12.5/done` is `/done` in phase 5 of game 12. It holds all that a press needs, so it outlives a restart.
    pub fn id(&self) -> String {
        match self.stamp {
            Some(Stamp { game, phase }) => format!("{}.{}{}", game.0, phase.0, self.command),
            None => self.command.to_string(),
        }
    }

    /// What a pressed button or a menu's choice asks for.
    pub fn from_id(id: &str) -> Result<Self, CommandError> {
        let read = || {
            let (stamp, line) = id.split_at(id.find('/')?);
            let stamp = match stamp.split_once('.') {
                Some((game, phase)) => {
                    Some(Stamp { game: GameId(game.parse().ok()?), phase: Phase(phase.parse().ok()?) })
                }
                None if stamp.is_empty() => None,
                None => return None,
            };
            Some(Self { command: line.parse().ok()?, stamp })
        };
        read().ok_or_else(|| CommandError("That button no longer works. Try `/help`.".into()))
    }

    /// What a submitted form asks for: that its text replace the draft, or be a table's rows.
    pub fn from_form(id: &str, text: &str) -> Result<Self, CommandError> {
        let Self { command, stamp } = Self::from_id(id)?;
        let command = match command {
            Command::Aid(aid) => Command::Aid(aid.with_pasted(text)?),
            _ => Command::Order { text: text.trim().into(), replace: true },
        };
        Ok(Self { command, stamp })
    }
}

impl Button {
    pub(super) fn new(label: &str, command: Command, stamp: Option<Stamp>) -> Self {
        Self { label: shorten(label, 80), id: Action { command, stamp }.id(), style: Style::Plain }
    }

    pub(super) fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The line that does the same when typed.
    pub fn command(&self) -> &str {
        self.id.trim_start_matches(|c| c != '/')
    }
}

impl Row {
    pub fn buttons(&self) -> &[Button] {
        match self {
            Self::Buttons(buttons) | Self::Menu { choices: buttons, .. } => buttons,
        }
    }
}

impl File {
    pub(super) fn text(name: impl Into<String>, alt: &str, text: String) -> Self {
        Self { name: name.into(), alt: alt.into(), bytes: text.into_bytes() }
    }
}

impl From<Picture> for File {
    fn from(picture: Picture) -> Self {
        Self { name: picture.name, alt: picture.alt, bytes: picture.png }
    }
}

/// A text's length as Discord counts it at its strictest.
pub(super) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

impl Message {
    pub const MOST_CHARACTERS: usize = 2000;

    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(super) fn with_buttons(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.with_rows(buttons.chunks(5).map(|row| Row::Buttons(row.to_vec())))
    }

    pub(super) fn with_rows(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        self.rows.extend(rows);
        self
    }

    pub(super) fn with_files(mut self, files: impl IntoIterator<Item = impl Into<File>>) -> Self {
        self.files.extend(files.into_iter().map(Into::into));
        self
    }

    pub(super) fn pinging(self, pings: Vec<UserId>) -> Self {
        Self { pings, ..self }
    }

    /// Brings it within Discord's limits. A long text keeps its start and its last line, and is attached whole.
    pub(super) fn fitted(mut self) -> Self {
        if length(&self.text) > Self::MOST_CHARACTERS {
            let last = self.text.rsplit_once('\n').map_or("", |(_, last)| last);
            let tail = format!("\n… (the whole is attached)\n{}", shorten(last, 300));
            let mut room = Self::MOST_CHARACTERS - length(&tail);
            let fits = |c: &char| room.checked_sub(c.len_utf16()).map(|left| room = left).is_some();
            let head: String = self.text.chars().take_while(fits).collect();
            let head = head.rsplit_once('\n').map_or(head.as_str(), |(whole_lines, _)| whole_lines);
            let whole = std::mem::replace(&mut self.text, format!("{head}{tail}"));
            self.files.insert(0, File::text("message.txt", "The whole message", whole));
        }
        self.files.truncate(10);
        self.files.iter_mut().for_each(|file| file.alt = shorten(&file.alt, 1024));
        let mut ids = Vec::new();
        for row in &mut self.rows {
            match row {
                Row::Buttons(buttons) => keep_usable(buttons, &mut ids, 5),
                Row::Menu { choices, .. } => keep_usable(choices, &mut Vec::new(), 25),
            }
        }
        self.rows.retain(|row| !row.buttons().is_empty());
        self.rows.truncate(5);
        self
    }
}

fn keep_usable(buttons: &mut Vec<Button>, ids: &mut Vec<String>, most: usize) {
    buttons.retain(|button| {
        let usable = length(&button.id) <= 100 && !ids.contains(&button.id);
        ids.push(button.id.clone());
        usable
    });
    buttons.truncate(most);
}

impl Reply {
    /// Also for a front end's own refusals, such as a [`CommandError`].
    pub fn refused(why: impl ToString) -> Self {
        Self { ok: false, ..Message::new(why.to_string()).fitted().into() }
    }
}

impl From<Message> for Reply {
    fn from(message: Message) -> Self {
        Self { ok: true, message, form: None, status: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_carries_the_longest_shortcut_and_its_stamp() {
        let stamp = Some(Stamp { game: GameId(999_999_999_999), phase: Phase(u32::MAX) });
        let action = Action { command: Command::Order { text: "é".repeat(60), replace: false }, stamp };
        assert!(length(&action.id()) <= 100);
        assert_eq!(Action::from_id(&action.id()), Ok(action));
    }

    #[test]
    fn a_long_text_is_cut_to_fit_and_attached_whole() {
        let text = "⚓ a line 🙂\n".repeat(400) + "<@ann>: your move";
        let message = Message::new(&text).fitted();
        assert!(length(&message.text) <= 2000 && message.text.ends_with("\n<@ann>: your move"));
        assert_eq!(message.files[0].bytes, text.as_bytes());
    }

    #[test]
    fn no_two_buttons_share_an_id() {
        let done = |label| Button::new(label, Command::Done, None);
        let message = Message::new("x").with_buttons([done("Send")]).with_buttons([done("Carry on")]).fitted();
        assert_eq!(message.rows, [Row::Buttons(vec![done("Send")])]);
    }
}
