//! What is typed: a player's free text, and the orders for the map and the GM's replies.

mod battles;
mod counters;
mod map;
mod messages;
pub mod quotes;
mod reader;
mod suggest;
mod table;

pub use battles::pieces;
pub use counters::{Amount, amount, check_values};
pub use reader::Reader;
pub use suggest::{shortcuts, suggest};

use super::board::Change;
use super::counter::Setting;
use super::plan::{Deed, Plan};
use super::state::View;
use crate::engine::names::{did_you_mean, find, fold};
use crate::engine::words::strip_done;
use crate::text::{UserText, list};

const LONGEST_NAME: usize = 30;
/// In a player's words, it marks an order for the map.
const MAP: &str = "map:";

/// Who may give an order. A GM may give them all.
#[derive(Clone, Copy, PartialEq)]
enum Giver {
    Gm,
    /// Also the players of a game with no GM.
    Table,
}

/// The deeds of an order, or what is wrong with it.
type Read = Result<Vec<Deed>, String>;
type Verb = (&'static str, Giver, fn(&Reader, &str) -> Read);

const VERBS: &[Verb] = &[
    ("say", Giver::Gm, messages::say),
    ("tell", Giver::Gm, messages::tell),
    ("reveal", Giver::Gm, table::reveal),
    ("grid", Giver::Table, map::grid),
    ("fit", Giver::Table, map::fit),
    ("places", Giver::Table, map::places),
    ("link", Giver::Table, map::link),
    ("unlink", Giver::Table, map::unlink),
    ("place", Giver::Table, counters::place),
    ("move", Giver::Table, counters::go),
    ("set", Giver::Table, counters::set),
    ("rename", Giver::Table, counters::rename),
    ("give", Giver::Table, counters::give),
    ("hide", Giver::Table, counters::hide),
    ("show", Giver::Table, counters::show),
    ("remove", Giver::Table, counters::remove),
    ("track", Giver::Table, table::track),
    ("turns", Giver::Table, table::turns),
    ("team", Giver::Gm, table::team),
    ("spotting", Giver::Gm, table::spotting),
    ("accept", Giver::Gm, table::accept),
    ("reject", Giver::Gm, table::reject),
    ("couriers", Giver::Gm, table::couriers),
    ("delay", Giver::Gm, table::delay),
    ("lose", Giver::Gm, table::lose),
    ("redirect", Giver::Gm, table::redirect),
    ("deliver", Giver::Gm, table::deliver),
    ("memo", Giver::Gm, table::memo),
    ("forget", Giver::Gm, table::forget),
    ("transfer", Giver::Gm, battles::transfer),
    ("repair", Giver::Gm, battles::repair),
    ("battle", Giver::Gm, battles::battle),
    ("cancel", Giver::Gm, battles::cancel),
    ("win", Giver::Gm, table::win),
];

/// Words that a GM may try for an order, and what to write instead.
const OTHER_WORDS: [(&str, &str); 6] = [
    ("put add deploy create spawn", "`place Guards at C4` adds a counter."),
    ("kill destroy delete eliminate", "`remove Guards` takes a counter off the map."),
    ("hex hexes square squares map", "`grid hex 10x10` or `grid square 8x8` lays out a map."),
    ("whisper message dm pm send", "`tell`, the seats, a colon and your words write in private."),
    ("next end finish", "Once the players' orders are in, `/done` ends the turn."),
    ("undo", "`/undo` takes back the last line of your draft."),
];

/// Names are shown without escaping, so they may hold nothing that Discord would act on.
pub fn check_name(name: &str) -> Result<(), String> {
    let plain = |c: char| crate::text::is_word_character(c) || " .'’-/".contains(c);
    if name.chars().count() <= LONGEST_NAME
        && name.chars().all(plain)
        && name.contains(char::is_alphanumeric)
    {
        return Ok(());
    }
    Err(format!(
        "“{}” will not do: a name is 1 to {LONGEST_NAME} letters, digits, spaces and . ' - /",
        UserText::echo(name)
    ))
}

/// Whether a word is `hidden`, a slip for it, or another word for it.
fn means_hidden(word: &str) -> bool {
    let word = fold(word);
    ["hide", "secret", "secretly", "concealed", "invisible", "unseen"].contains(&&*word)
        || strsim::osa_distance(&word, "hidden") <= 1
}

/// Whether a name may hold a misplaced `hidden`. With a capital, as in Hidden Valley, it does not.
fn may_mean_hidden(name: &str) -> bool {
    let is_apart = |word: &&str| *word == name || word.starts_with(char::is_lowercase);
    name.split(' ').filter(is_apart).any(means_hidden)
}

/// The text before and after the last `word`, whatever its case.
fn around<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let at = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text.get(..at)?.trim(), text.get(at + word.len() + 2..)?.trim()))
}

/// What follows an opening `map:`.
pub fn after_map(text: &str) -> Option<&str> {
    text.split_at_checked(MAP.len())
        .filter(|(head, _)| head.eq_ignore_ascii_case(MAP))
        .map(|(_, order)| order)
}

/// An order's first word in lower case, and the rest.
pub fn verb_of(order: &str) -> (String, &str) {
    let (verb, rest) = order.split_once([' ', ':']).unwrap_or((order, ""));
    (verb.to_lowercase(), rest.trim())
}

pub fn read(view: &View, plan: &Plan, text: &str) -> Read {
    let order = match after_map(text) {
        Some(order) => order.trim(),
        None if view.is_gm() => text,
        None => return Ok(vec![Deed::Write(text.into())]),
    };
    let reader = Reader::new(view, plan);
    reader.order(order).map_err(|why| match strip_done(order) {
        (before, true) if reader.order(before).is_ok() => "To send it, end with `; done`.".into(),
        _ => why,
    })
}

impl Reader<'_> {
    pub fn order(&self, order: &str) -> Read {
        let (verb, rest) = verb_of(order);
        let is_prose = ["say", "tell", "memo"].contains(&&*verb);
        let rest = if is_prose { rest } else { rest.trim_end_matches('.') };
        let is_gm = self.view.is_gm();
        if !is_gm && self.view.known.gm().is_some() {
            return counters::plot(self, &verb, rest);
        }
        let fought = self.view.battle_games.iter().find(|rules| rules.pieces() == Some(&*verb));
        if let Some(rules) = fought.filter(|_| is_gm) {
            return battles::carry(self, *rules, rest);
        }
        let allowed = VERBS.iter().filter(|(_, giver, _)| is_gm || *giver == Giver::Table);
        if let Some((.., read)) =
            allowed.clone().find(|(name, ..)| *name == verb.trim_end_matches('.'))
        {
            return read(self, rest);
        } else if !is_gm {
            let verbs = list(allowed.map(|(name, ..)| name), "and");
            return Err(format!("The orders for the map are {verbs}."));
        }
        let is_tried = |words: &str| words.split(' ').any(|word| word == verb);
        if let Some((_, advice)) = OTHER_WORDS.iter().find(|(words, _)| is_tried(words)) {
            return Err(format!("No order starts with “{verb}”. {advice}"));
        }
        let near = near_verb(&verb).filter(|near| *near != "say").map(|near| format!("`{near}`"));
        Err(format!(
            "A GM's order starts with say, tell, place, move, set or another word in `/rules \
             topic:freeform`, and so does each after a `;` or a new line.{} Quotation marks keep \
             a long message whole.",
            did_you_mean(near)
        ))
    }
}

/// The verb that a mistyped one is near to.
fn near_verb(typed: &str) -> Option<&'static str> {
    find(typed, VERBS.iter().map(|&(verb, ..)| (verb, verb))).likeliest()
}

/// What a GM's refused order meant. One tap takes it, so it never has a reader whom the GM did not
/// name.
pub fn meant(view: &View, plan: &Plan, text: &str) -> Option<String> {
    let (typed, rest) = text.split_once([' ', ':']).filter(|_| view.is_gm())?;
    let (verb, rest) = (near_verb(typed)?, rest.trim());
    let guess = match verb {
        "tell" if !rest.contains(':') && typed.to_lowercase().starts_with("tel") => {
            with_colon(view, rest)?
        }
        _ => format!("{verb} {rest}"),
    };
    read(view, plan, &guess).ok()?.iter().all(tells_no_more).then_some(guess)
}

fn tells_no_more(deed: &Deed) -> bool {
    match deed {
        Deed::Map(Change::Place(counter)) => counter.seen_by.is_some(),
        Deed::Map(Change::Show(_, seats)) => seats.as_ref().is_some_and(Vec::is_empty),
        Deed::Map(Change::Set(_, all)) => !all.iter().any(|it| matches!(it, Setting::Owner(_))),
        Deed::Map(Change::Track(track, _)) => track.hidden,
        Deed::Map(Change::Team(_) | Change::Spotting(_) | Change::Places(_)) => false,
        Deed::Map(_) | Deed::Tell(..) | Deed::Reveal(false) | Deed::Memo(_) => true,
        Deed::Accept(_) | Deed::Reject(_) => true,
        _ => false,
    }
}

/// A `tell` that lacks its colon, if it opens with one seat's whole name and no other could be a
/// reader.
fn with_colon(view: &View, rest: &str) -> Option<String> {
    let is_seat = |typed: &str| view.known.players().any(|seat| fold(&seat.name) == fold(typed));
    let gaps =
        rest.match_indices(' ').filter_map(|(at, _)| rest.split_at_checked(at)).take(LONGEST_NAME);
    let named: Vec<_> = gaps.filter(|(seat, _)| is_seat(seat)).collect();
    let [(seat, words)] = named[..] else { return None };
    let goes_on =
        [" and ", " + ", " & "].iter().any(|joint| words.to_lowercase().starts_with(joint));
    (!goes_on).then(|| format!("tell {seat}:{words}"))
}
