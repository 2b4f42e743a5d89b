//! The one table of commands, from which come Discord's slash commands, the console's lines and `/help`.

use super::{aids, campaign, careers, matters, shelf};
use crate::engine::Draft;

#[derive(Debug)]
pub struct Spec {
    /// One word, or a group and a word.
    pub path: &'static [&'static str],
    /// At most 100 characters.
    pub description: &'static str,
    /// Required ones first.
    pub options: &'static [OptionSpec],
    /// It needs no game, so it also works in direct messages and as a user-installed app.
    pub anywhere: bool,
}

#[derive(Debug)]
pub struct OptionSpec {
    pub name: &'static str,
    /// At most 100 characters.
    pub description: &'static str,
    pub kind: Kind,
    pub required: bool,
    pub autocomplete: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Of at most this many characters.
    Text(usize),
    Integer {
        least: i64,
        most: i64,
    },
    Boolean,
    User,
    Attachment,
    /// One of these words, at most 25.
    Choice(&'static [&'static str]),
}

/// What an option is completed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Scenario,
    /// A list of scenarios.
    Campaign,
    Side,
    /// Of the scenario in the `scenario` option.
    Variant,
    /// Of the game in play, whoever holds it.
    Seat,
    Edit,
    HouseTable,
    Order,
    Unit,
    Topic,
    /// In a career's shop.
    Ware,
    Table,
    /// One of the server's own.
    OwnTable,
    /// Of the table in the `name` option.
    Row,
    Column,
}

const GROUPS: &[(&str, &str)] = &[("game", "Start, join, follow or end the game in this channel")];

pub(super) const NAME: Kind = Kind::Text(100);
const PAGE: OptionSpec = option("page", "Which page", Kind::Integer { least: 1, most: 9999 });
const TURN: Kind = Kind::Integer { least: 0, most: 9999 };
pub(super) const SHARE: OptionSpec = option("share", "Show it to the channel", Kind::Boolean);
pub(super) const CONFIRM: OptionSpec = option("confirm", "Do it without asking first", Kind::Boolean);

const SPECS: &[Spec] = &[
    in_game(
        &["game", "new"],
        "Open a game in this channel",
        &[
            option("scenario", "What to play", NAME).required().completed(Source::Scenario),
            option("side", "The side that you take", NAME).completed(Source::Side),
            option("opponent", "An @mention, or bot. Leave it out to let anyone join", NAME),
            option("deadline", "The time for each phase, like 36h or 2 days", matters::TIME),
            option("options", "Rules to play by, with commas between", Kind::Text(300)).completed(Source::Variant),
            option("seats", "For a freeform game: the players' seats, like France, Austria", Kind::Text(700)),
        ],
    ),
    in_game(
        &["game", "join"],
        "Take a free seat",
        &[option("side", "The side or seat that you take", NAME).completed(Source::Side)],
    ),
    in_game(
        &["game", "start"],
        "Start without waiting for more players",
        &[option("bot", "Give the bot each seat that the game needs filled", Kind::Boolean)],
    ),
    in_game(
        &["game", "leave"],
        "Give up your seat for somebody else to take",
        &[option("to", "Keep the seat for this player", Kind::User)],
    ),
    in_game(&["game", "resign"], "Concede the game", &[CONFIRM]),
    in_game(&["game", "status"], "Where the game stands, and whom it waits for", &[]),
    in_game(&["game", "list"], "Your games in this server, and which wait for you", &[]),
    in_game(
        &["game", "log"],
        "The dice and sums behind each result",
        &[option("turn", "The turn to show", TURN), option("to", "The last turn to show", TURN), PAGE],
    ),
    in_game(&["game", "retry"], "Try again the posts that could not be sent to this channel", &[]),
    in_game(
        &["o"],
        "Add orders to your draft",
        &[option(
            "text",
            "Orders, separated by ; and ending in done to send at once",
            Kind::Text(Draft::MOST_CHARACTERS),
        )
        .required()
        .completed(Source::Order)],
    ),
    in_game(
        &["order"],
        "Edit your whole draft in a form, or with text: add to it",
        &[
            option(
                "text",
                "Orders, separated by ; and ending in done to send at once",
                Kind::Text(Draft::MOST_CHARACTERS),
            )
            .completed(Source::Order),
            option("replace", "Replace the draft instead of adding to it", Kind::Boolean),
            option("edit", "Edit the orders that were last refused", Kind::Boolean),
        ],
    ),
    in_game(&["preview"], "A private map of what your draft will do", &[]),
    in_game(&["undo"], "Take back the last line of your draft", &[]),
    in_game(&["done"], "Send your draft. With none, carry on as before", &[]),
    in_game(
        &["map"],
        "The position as you know it",
        &[
            option("focus", "A unit or place to see close up", NAME).completed(Source::Unit),
            option("share", "Show the channel what a spectator sees", Kind::Boolean),
        ],
    ),
    in_game(
        &["unit"],
        "One unit's card, its place and what it can do now",
        &[option("name", "The unit", NAME).required().completed(Source::Unit)],
    ),
    anywhere(&["help"], "What you can type now, with examples", &[]),
    anywhere(&["rules"], "The manual", &[option("topic", "What to read about", NAME).completed(Source::Topic), PAGE]),
];

pub(super) const fn in_game(
    path: &'static [&'static str],
    description: &'static str,
    options: &'static [OptionSpec],
) -> Spec {
    Spec { path, description, options, anywhere: false }
}

pub(super) const fn anywhere(
    path: &'static [&'static str],
    description: &'static str,
    options: &'static [OptionSpec],
) -> Spec {
    Spec { path, description, options, anywhere: true }
}

pub(super) const fn option(name: &'static str, description: &'static str, kind: Kind) -> OptionSpec {
    OptionSpec { name, description, kind, required: false, autocomplete: None }
}

impl OptionSpec {
    pub(super) const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub(super) const fn completed(self, source: Source) -> Self {
        Self { autocomplete: Some(source), ..self }
    }
}

impl Spec {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        SPECS
            .iter()
            .chain(matters::SPECS)
            .chain(campaign::SPECS)
            .chain(shelf::SPECS)
            .chain(careers::SPECS)
            .chain(aids::SPECS)
            .chain(aids::offers().iter().map(|offer| &offer.spec))
    }

    /// Each first word that several commands share, and its description.
    pub fn groups() -> Vec<(&'static str, &'static str)> {
        let mut groups =
            [GROUPS, &[matters::GROUP, campaign::GROUP, shelf::GROUP, careers::GROUP, aids::GROUP]].concat();
        for offer in aids::offers() {
            if !groups.contains(&offer.group) {
                groups.push(offer.group);
            }
        }
        groups
    }

    pub fn find(path: &[&str]) -> Option<&'static Self> {
        Self::all().find(|spec| spec.path == path)
    }

    /// As typed: `/game new`.
    pub fn name(&self) -> String {
        format!("/{}", self.path.join(" "))
    }

    pub fn option(&self, name: &str) -> Option<&'static OptionSpec> {
        self.options.iter().find(|option| option.name == name)
    }

    /// `/game new scenario: [side:] [opponent:]`.
    pub fn usage(&self) -> String {
        let shown = |option: &OptionSpec| match option.required {
            true => format!(" {}:", option.name),
            false => format!(" [{}:]", option.name),
        };
        self.name() + &self.options.iter().map(shown).collect::<String>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_within_discords_limits() {
        for spec in Spec::all() {
            assert!((1..=100).contains(&spec.description.chars().count()), "{}", spec.name());
            assert!(spec.options.is_sorted_by_key(|option| !option.required), "{}", spec.name());
            assert!(spec.options.iter().all(|option| (1..=100).contains(&option.description.chars().count())));
            assert!(spec.path.len() == 1 || Spec::groups().iter().any(|(group, _)| *group == spec.path[0]));
        }
    }
}
