//! From typed text to an [`Order`]: who it is for, and mending a near miss into a suggestion.

use super::reader::Reader;
use super::vocabulary::{is_hex_like, nearest_word};
use super::who::Muster;
use super::{Act, Course, Fault, Item, Manner, Order, OrderError, Signal, Turn};
use crate::engine::names::NameError;
use crate::engine::{typos, words};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::ship::FleetId;
use crate::text::UserText;

pub fn parse(board: &Board, fleet: FleetId, text: &str) -> Result<Order, OrderError> {
    let muster = Muster { board, fleet };
    let words = words::split(text);
    read(muster, &words).map_err(|fault| match words.iter().filter(|word| *word == ":").count() {
        0 | 1 => OrderError { instead: mended(muster, &words), fault },
        _ => Fault::TwoOrders.into(),
    })
}

/// The order that the words would be if each near miss were what it seems.
fn mended(muster: Muster<'_>, words: &[String]) -> Option<Order> {
    typos::mend(&words.join(" "), 3, |text| read(muster, &words::split(text)), corrected)
}

fn corrected(text: &str, fault: Fault) -> Option<String> {
    match fault {
        Fault::Misnamed(error) => error.corrected(text),
        Fault::UnknownWord { typed, nearest: Some(word) } => {
            Some(typos::replace_words(text, typed.as_typed(), word))
        }
        _ => None,
    }
}

/// Where the names end and the orders begin.
pub fn split<'w>(muster: Muster<'_>, words: &'w [String]) -> (&'w [String], &'w [String]) {
    if let Some(parts) = words::around_colon(words) {
        return parts;
    }
    let begins = |at: usize| match words[at].as_str() {
        "to" => words.get(at + 1).is_some_and(|next| is_hex_like(next)),
        word => muster.ends_name(word),
    };
    words.split_at((0..words.len()).find(|&at| begins(at)).unwrap_or(words.len()))
}

fn read(muster: Muster<'_>, words: &[String]) -> Result<Order, Fault> {
    let (names, rest) = split(muster, words);
    let who =
        muster.who(names).map_err(|fault| misspelt_order(muster, words, names).unwrap_or(fault))?;
    let mut items = Reader::new(muster, who.ships.first().copied(), rest).read()?;
    if items.is_empty() {
        return Err(Fault::NoItems);
    }
    let has = |is: fn(&Course) -> bool| {
        items.iter().any(|item| matches!(item, Item::Signal(Signal::Course(it)) if is(it)))
    };
    if has(|it| matches!(it, Course::Engage(_)))
        && has(|it| matches!(it, Course::KeepAway(_) | Course::Withdraw { .. }))
    {
        return Err(Fault::Contradiction);
    }
    let courses = items.iter().filter(|item| matches!(item, Item::Signal(Signal::Course(_))));
    if has(Course::is_tactic) && courses.count() > 1 {
        return Err(Fault::TwoCourses);
    }
    // A bare turn for several ships is the signal, which stands; for one ship it is a step.
    let is_act = |item: &&mut Item| matches!(item, Item::Act(_));
    if let [only] = &mut items.iter_mut().filter(is_act).collect::<Vec<_>>()[..]
        && !who.single
    {
        match only {
            Item::Act(Act::Wear(hand)) => {
                **only = Course::Turn(Turn::Wear(*hand), Manner::Together).into()
            }
            Item::Act(Act::Tack) => **only = Course::Turn(Turn::Tack, Manner::Together).into(),
            _ => {}
        }
    }
    let steers = |item: &Item| matches!(item, Item::Act(act) if !matches!(act, Act::Fire(..)));
    if names.is_empty() && who.ships.len() > 1 && items.iter().any(steers) {
        return Err(Fault::WhichShip);
    }
    Ok(Order { who, items })
}

/// With no colon, a misspelt order reads as the end of a name. This finds it.
fn misspelt_order(muster: Muster<'_>, words: &[String], names: &[String]) -> Option<Fault> {
    if words.iter().any(|word| word == ":") {
        return None;
    }
    let joins = |word: &String| matches!(word.as_str(), "+" | "and" | "," | "to");
    let is_first_order = |&at: &usize| {
        let names_so_far = || match muster.who(&names[..at]) {
            Err(Fault::Misnamed(NameError::Unknown { nearest: Some(_), .. })) => {
                nearest_word(&names[at]).is_some()
            }
            other => other.is_ok(),
        };
        let after_names = at > 0 && !joins(&names[at - 1]) && !joins(&names[at]) && names_so_far();
        after_names || (at == 0 && nearest_word(&names[0]).is_some())
    };
    let word = &names[(0..names.len().min(40)).rev().find(is_first_order)?];
    Some(Fault::UnknownWord { typed: UserText::echo(word), nearest: nearest_word(word) })
}
