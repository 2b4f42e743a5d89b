//! What the referee says, in a form that any front end can show.
//!
//! Text is Discord's markdown, with users as `<@id>` and channels as `<#id>`.

use serde::{Deserialize, Serialize};

use super::command::{Options, Stamp, TypedLine};
use crate::map::Picture;
use crate::store::{ChannelId, FileRecord, GameId, GameRecord, PostBody, UserId};
use crate::text::shorten;

/// The answer to one request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// `false` if the request was refused.
    pub ok: bool,
    /// Never empty. With a form, it says the same for a front end that has none.
    pub message: Message,
    pub form: Option<Form>,
    /// Only from `/game status`.
    pub status: Option<Status>,
}

/// A reply's or a post's content. It is within Discord's limits when it leaves the referee.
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
    #[serde(default, rename = "errand")]
    pub task: Option<ThreadTask>,
    /// Only on a post: the game whose animation is to be added when it is sent.
    #[serde(default)]
    pub replay_of: Option<GameId>,
    /// Only on a post, which is never shown: the battle whose result is to go to its map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result_of: Option<GameId>,
}

/// An attachment, with its alt text.
pub type File = FileRecord;

/// One row of buttons, or a menu.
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

/// A command that is run by a press.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    /// Its typed line, perhaps after a [`Stamp`]. Unique in its message.
    pub id: String,
    pub style: ButtonLook,
    /// A line under its label, which only a menu has room for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
}

/// How a button looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ButtonLook {
    Plain,
    /// The usual next step.
    Primary,
    Danger,
}

/// A form of one multi-line field, which may be left empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// The id of a button that would open it.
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

/// Where a game stands, for scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Status {
    pub turn: u32,
    pub over: bool,
    pub winner: Option<String>,
    pub waiting: Vec<String>,
}

/// Work on a thread that a post asks of a front end, in place of being shown in its channel. The
/// front end then tells `Referee::thread_opened`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThreadTask {
    /// Open a side's private thread.
    Open { team: Team, name: String },
    /// Show the post in `thread`, which wakes it if it is archived, and then change its members.
    Usher { thread: ChannelId, admit: Vec<UserId>, dismiss: Vec<UserId> },
    /// Open a public thread for a game's next posts. With no name, they go back to the channel.
    Venue { game: GameId, name: Option<String> },
    /// Open a public thread for a league's game.
    Pairing { league: GameId, fixture: usize, name: String },
    /// Open a public thread for a map's battle.
    Battle { map: GameId, key: u32, name: String },
}

/// One side of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    pub game: GameId,
    pub side: String,
}

/// One way to finish an option. Discord's client may send either text, so both must be accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    pub value: String,
}

impl Choice {
    pub const MOST: usize = 25;
    pub const MOST_CHARACTERS: usize = 100;

    pub fn new(label: &str, value: impl Into<String>) -> Self {
        let wide = length(label) - label.chars().count();
        let room = Self::MOST_CHARACTERS.saturating_sub(wide).max(Self::MOST_CHARACTERS / 2);
        Self { label: shorten(label.trim(), room), value: value.into() }
    }

    /// One whose label is its value.
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::new(text.as_ref(), text.as_ref())
    }
}

impl Form {
    /// It leaves a front end room to make the id differ each time that the form is opened.
    pub const LONGEST_ID: usize = 94;
}

impl Button {
    const LONGEST_ID: usize = 100;

    /// A button that does what typing `line` would.
    pub fn new(label: &str, line: impl AsRef<str>) -> Self {
        let id = line.as_ref().replace('\n', "\\n");
        Self { label: shorten(label, 80), id, style: ButtonLook::Plain, description: String::new() }
    }

    /// `None` if no button can carry them: they are too long, or a text reads as another option.
    pub fn carrying(label: &str, options: &Options) -> Option<Self> {
        let button = Self::new(label, options.to_string());
        let read = TypedLine::split(&button.id, &[options.spec]).ok()?.checked().ok()?;
        (length(&button.id) <= Self::LONGEST_ID && read == *options).then_some(button)
    }

    /// Ties it to the game's present phase.
    pub fn at(self, game: &GameRecord) -> Self {
        Self { id: format!("{}{}", Stamp::of(game), self.id), ..self }
    }

    pub fn described(self, description: &str) -> Self {
        Self { description: shorten(description, 100), ..self }
    }

    pub fn primary(self) -> Self {
        Self { style: ButtonLook::Primary, ..self }
    }

    pub fn danger(self) -> Self {
        Self { style: ButtonLook::Danger, ..self }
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

pub fn text_file(name: impl Into<String>, alt: &str, text: String) -> File {
    File { name: name.into(), alt: alt.into(), bytes: text.into_bytes() }
}

impl From<Picture> for File {
    fn from(picture: Picture) -> Self {
        Self { name: picture.name, alt: picture.alt, bytes: picture.png }
    }
}

/// A text's length as Discord counts it at its strictest.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Splits text between lines into pages that each fit a message, with room for a heading.
/// A code block that is cut is closed and reopened.
pub fn pages(text: &str) -> Vec<String> {
    const PAGE_CHARACTERS: usize = 1800;
    let mut pages = Vec::new();
    let mut page = String::new();
    let mut in_code = false;
    for line in text.lines() {
        let is_fence = line.trim_start().starts_with("```");
        let is_full = length(&page) + length(line) > PAGE_CHARACTERS && !page.trim().is_empty();
        if is_full && !(in_code && is_fence) {
            let fence = if in_code { "```\n" } else { "" };
            pages.push((std::mem::replace(&mut page, fence.to_owned()) + fence).trim().to_owned());
        }
        in_code ^= is_fence;
        page.extend([line, "\n"]);
    }
    pages.extend(Some(page.trim().to_owned()).filter(|last| !last.is_empty()));
    pages
}

impl Message {
    pub const MOST_CHARACTERS: usize = 2000;

    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn with_buttons(self, buttons: impl IntoIterator<Item = Button>) -> Self {
        let buttons: Vec<Button> = buttons.into_iter().collect();
        self.with_rows(buttons.chunks(5).map(|row| Row::Buttons(row.to_vec())))
    }

    pub fn with_rows(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        self.rows.extend(rows);
        self
    }

    pub fn with_files(mut self, files: impl IntoIterator<Item = impl Into<File>>) -> Self {
        self.files.extend(files.into_iter().map(Into::into));
        self
    }

    pub fn pinging(self, pings: Vec<UserId>) -> Self {
        Self { pings, ..self }
    }

    /// As the outbox stores it.
    pub fn into_post(self) -> PostBody {
        let message = self.fitted();
        PostBody { json: serde_json::json!(message).to_string(), files: message.files }
    }

    /// Brings it within Discord's limits.
    pub fn fitted(mut self) -> Self {
        if length(&self.text) > Self::MOST_CHARACTERS {
            let short = abridged(&self.text);
            let whole = std::mem::replace(&mut self.text, short);
            self.files.insert(0, text_file("message.txt", "The whole message", whole));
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

/// The start and the last line of a text that is too long for a message.
fn abridged(text: &str) -> String {
    let last = text.rsplit_once('\n').map_or("", |(_, last)| last);
    let tail = format!("\n… (the whole is attached)\n{}", shorten(last, 300));
    let mut room = Message::MOST_CHARACTERS - length(&tail);
    let fits = |c: &char| room.checked_sub(c.len_utf16()).map(|left| room = left).is_some();
    let head: String = text.chars().take_while(fits).collect();
    head.rsplit_once('\n').map_or(head.as_str(), |(whole_lines, _)| whole_lines).to_owned() + &tail
}

fn keep_usable(buttons: &mut Vec<Button>, ids: &mut Vec<String>, most: usize) {
    buttons.retain(|button| {
        let usable = length(&button.id) <= Button::LONGEST_ID && !ids.contains(&button.id);
        ids.push(button.id.clone());
        usable
    });
    buttons.truncate(most);
}

impl Reply {
    /// Whether it may take another message's place. A refusal that offers no way on may not.
    pub fn can_replace(&self) -> bool {
        self.ok || !self.message.rows.is_empty()
    }

    /// Also for a front end's own refusals.
    pub fn refused(why: impl ToString) -> Self {
        Self { ok: false, ..Message::new(why.to_string()).fitted().into() }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl<M: Into<Message>> From<M> for Reply {
    fn from(message: M) -> Self {
        Self { ok: true, message: message.into(), form: None, status: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_to_fit_and_attached_whole() {
        let text = "⚓ a line 🙂\n".repeat(400) + "<@ann>: your move";
        let message = Message::new(&text).fitted();

        assert!(length(&message.text) <= 2000 && message.text.ends_with("\n<@ann>: your move"));
        assert_eq!(message.files[0].bytes, text.as_bytes());
    }

    #[test]
    fn no_two_buttons_share_an_id() {
        let done = |label| Button::new(label, "/done");
        let message = Message::new("x").with_buttons([done("Send")]).with_buttons([done("Go")]);
        assert_eq!(message.fitted().rows, [Row::Buttons(vec![done("Send")])]);
    }

    #[test]
    fn a_code_block_is_whole_on_every_page() {
        let pages = pages(&format!("```\n{}```", "a line of an example\n".repeat(200)));
        assert_eq!(pages.len(), 3);
        assert!(pages.iter().all(|page| page.starts_with("```\n") && page.ends_with("\n```")));
    }
}
