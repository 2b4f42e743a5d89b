//! The GM's `say` and `tell`. Words that may be meant for other readers are refused, unless they
//! are in quotation marks.

use super::{Read, Reader, quotes, verb_of};
use crate::engine::names::{find, fold};
use crate::games::freeform::plan::Deed;
use crate::text::join;

/// The words around a name that make it a message's reader.
const ADDRESSING: &str =
    "to for only just private privately secret secretly all everyone everybody but except";
const NAMES_READERS: &str = "That seems to name its readers, but `say` tells everybody. For some \
                             seats alone, write `tell`, the seats, a colon and your words. For \
                             everybody, put all the words in quotation marks: `say \"…\"`.";
const RUNS_ON: &str = "Another order seems to start inside that message, and would be read with \
                       it. For two orders, put a `;` between them. For one message, put all its \
                       words in quotation marks.";

pub fn say(reader: &Reader, rest: &str) -> Read {
    let bare = quotes::outside(rest);
    if rest.is_empty() {
        return Err("Write `say` and your words.".into());
    } else if runs_on(reader, &bare, true) {
        return Err(RUNS_ON.into());
    } else if names_readers(reader, &bare) {
        return Err(NAMES_READERS.into());
    }
    Ok(vec![Deed::Say(rest.into())])
}

pub fn tell(reader: &Reader, rest: &str) -> Read {
    let parts = rest.split_once(':').filter(|(_, words)| !words.trim().is_empty());
    let (seats, words) = parts.ok_or("Write `tell`, the seats, a colon and your words.")?;
    let (seats, words) = (reader.seats(seats)?, words.trim());
    if runs_on(reader, &quotes::outside(words), false) {
        return Err(RUNS_ON.into());
    }
    Ok(vec![Deed::Tell(seats, words.into())])
}

/// The folded names of the seats and teams.
fn parties(reader: &Reader) -> Vec<String> {
    let seats = reader.view.known.players().map(|seat| fold(&seat.name));
    seats.chain(reader.board.teams.iter().map(|team| fold(&team.name))).collect()
}

fn resembles_a_party(reader: &Reader, typed: &str) -> bool {
    find(typed, parties(reader).iter().map(|name| (name, ()))).likeliest().is_some()
}

/// Whether it opens with seats and a colon.
fn is_headed(reader: &Reader, text: &str) -> bool {
    let are_seats = |head| reader.seats(head).is_ok() || resembles_a_party(reader, head);
    text.split_once(':').is_some_and(|(head, _)| are_seats(head))
}

/// As `to France …`, `… (for France)` and `… France only` do.
fn names_readers(reader: &Reader, text: &str) -> bool {
    let is_addressing = |word: &str| ADDRESSING.split(' ').any(|it| it == word);
    let parties = parties(reader);
    let is_address = |(nth, clause): (usize, &str)| {
        let clause = fold(&clause.replace([',', '!'], " "));
        let clause = clause.replace("in private", "private").replace("in secret", "secret");
        let name = join(clause.split(' ').filter(|word| !is_addressing(word)), " ");
        let opening = clause.split(' ').skip_while(|word| *word != "to" && is_addressing(word));
        let opening = join(opening, " ") + " ";
        let is_reader = |party: &String| {
            (nth == 0 && opening.starts_with(&format!("to {party} ")))
                || clause.ends_with(&format!("{party} only"))
        };
        parties.iter().any(is_reader) || (name != clause && resembles_a_party(reader, &name))
    };
    text.split([':', '(', ')', '[', ']']).enumerate().any(is_address)
}

/// Whether a private order follows a message with no `;` before it.
fn runs_on(reader: &Reader, text: &str, is_public: bool) -> bool {
    let is_secret = |deed: &Deed| matches!(deed, Deed::Map(it) if !reader.board.is_public(it));
    let is_private = |part: &str| {
        let (verb, rest) = verb_of(part);
        match &*verb {
            "memo" => true,
            "say" => names_readers(reader, rest),
            // In a letter, "Tell Austria nothing" is advice.
            "tell" => is_public && names_readers(reader, &format!("to {rest}")),
            _ if !is_public && is_headed(reader, part) => true,
            _ => reader.order(part).is_ok_and(|deeds| deeds.iter().any(is_secret)),
        }
    };
    let sentences = text.split(['.', '!', '?', ')']).skip(1);
    let clauses = text.split([',', '.']).skip(1).filter(|_| is_public);
    text.to_lowercase().split("tell ").skip(1).any(|rest| is_headed(reader, rest))
        || sentences.chain(clauses).map(str::trim).any(is_private)
}
