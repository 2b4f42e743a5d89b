//! The words of an order: which open a phrase, which may stand together, and what a slip was for.

use super::who::Muster;
use super::{Course, Fault, Item, Signal};
use crate::engine::names::{find, fold};
use crate::text::UserText;

/// Every word that can open a phrase, the usual spelling first.
const OPENERS: &[&str] = &[
    "line",
    "starboard",
    "port",
    "tack",
    "heading",
    "engage",
    "keep",
    "withdraw",
    "full",
    "plain",
    "fire",
    "hold",
    "target",
    "move",
    "ahead",
    "back",
    "to",
    "grapple",
    "cut",
    "anchor",
    "weigh",
    "row",
    "shift",
    "group",
    "formation",
    "either",
    "until",
    "regardless",
    "belay",
    "no",
    "one",
    "left",
    "right",
    "stbd",
    "larboard",
    "form",
    "follow",
    "turn",
    "wear",
    "head",
    "steer",
    "course",
    "close",
    "attack",
    "retreat",
    "disengage",
    "break",
    "shorten",
    "make",
    "set",
    "shoot",
    "aim",
    "open",
    "cease",
    "forward",
    "straight",
    "go",
    "sail",
    "board",
    "cancel",
    "concede",
    "ask",
    "next",
    "give",
    "dont",
    "do",
    "stay",
];
/// Words that open a phrase unless they start a name in this battle, such as Enterprise.
const SHARED_OPENERS: &[&str] =
    &["rake", "double", "cover", "weather", "parallel", "enter", "short"];
/// Words that only continue a phrase.
pub const FOLLOWERS: &[&str] = &[
    "together",
    "succession",
    "away",
    "contact",
    "hull",
    "rigging",
    "within",
    "first",
    "second",
    "free",
    "gauge",
];

pub fn begins_phrase(word: &str) -> bool {
    OPENERS.contains(&word) || SHARED_OPENERS.contains(&word)
}

impl Muster<'_> {
    /// Whether this word is the start of an order, and no part of a name.
    pub fn ends_name(self, word: &str) -> bool {
        let ships = self.board.ships.iter().map(|it| &it.name);
        let mut names = ships.chain(self.board.admirals.iter().map(|it| &it.name));
        OPENERS.contains(&word)
            || (SHARED_OPENERS.contains(&word)
                && !names.any(|name| fold(name).split(' ').any(|part| part.starts_with(word))))
    }
}

pub fn is_hex_like(word: &str) -> bool {
    word.chars().filter(char::is_ascii_digit).count() >= 3
}

pub fn nearest_word(typed: &str) -> Option<&'static str> {
    if typed == "broadside" {
        return Some("fire");
    }
    let known = OPENERS.iter().chain(SHARED_OPENERS).chain(FOLLOWERS);
    // A slip for `enter` is far likelier to be one for a ship, such as Exeter.
    let known = known.filter(|&&word| word.len() > 3 && word != "enter").map(|&word| (word, word));
    find(typed, known).likeliest().filter(|&word| word != typed && typed.len() > 2)
}

/// Whether the phrase that `opener` began means the same whatever `next` begins. "Turn back",
/// "cancel the attack" and "retreat to port" are not the sums of their parts.
pub fn stands_alone(opener: &str, item: Option<&Item>, next: Option<&str>) -> bool {
    let next = next.filter(|word| ![",", "+", "and", "then"].contains(word));
    let Some(next) = next.filter(|&word| begins_phrase(word) || ["the", "in"].contains(&word))
    else {
        // A word that only leads into an order must have one after it.
        return item.is_some()
            || next.is_some()
            || !["turn", "wear", "make", "set"].contains(&opener);
    };
    let is_side = ["port", "starboard", "left", "right", "stbd", "larboard"].contains(&next);
    let steers = is_side || ["to", "back", "ahead", "forward", "straight", "line"].contains(&next);
    match (opener, item) {
        ("turn" | "wear", _) => is_side || ["to", "heading", "tack"].contains(&next),
        ("open", _) => next == "fire",
        ("go" | "sail" | "move", None) => next != "back",
        ("belay" | "cancel" | "follow" | "cut", _) => false,
        ("back" | "ahead" | "forward" | "straight", _) => !["full", "in", "the"].contains(&next),
        (_, Some(Item::Signal(Signal::Course(Course::Line | Course::Turn(..))))) => next != "the",
        (_, Some(Item::Signal(Signal::Ask(_)))) | (_, None) => true,
        (_, Some(Item::Signal(Signal::Course(_)))) => {
            !steers && !["the", "in", "formation", "group", "close", "attack"].contains(&next)
        }
        (_, Some(Item::Signal(Signal::Sail(_)))) => !["ahead", "forward", "back"].contains(&next),
        (_, Some(Item::Signal(_))) => !steers && !["the", "in", "close"].contains(&next),
        _ => next != "the",
    }
}

pub fn unknown(word: &str) -> Fault {
    Fault::UnknownWord { typed: UserText::echo(word), nearest: nearest_word(word) }
}
