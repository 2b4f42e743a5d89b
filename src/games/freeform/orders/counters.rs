//! Orders for counters: placing, moving, changing, hiding and removing them.

use super::{Read, Reader, around, check_name, may_mean_hidden, means_hidden, quotes};
use crate::engine::SeatId;
use crate::engine::names::{did_you_mean, fold};
use crate::games::freeform::board::{Board, Change, Move};
use crate::games::freeform::counter::{Counter, Setting, Symbol, Tag, Value};
use crate::games::freeform::places::Spot;
use crate::games::freeform::plan::Deed;
use crate::text::UserText;

const MOST_TURNINGS: usize = 40;
const MOST_STEPS: usize = 300;
const LARGEST: i32 = 999_999_999;

/// What follows a value's or a track's name.
pub enum Amount {
    To(i32),
    By(i32),
    Word(String),
    Off,
}

/// With `=` as a word of its own, and a sign joined to its number however a phone wrote it.
pub fn spaced(text: &str) -> String {
    let text = text.replace(['−', '–'], "-").replace('=', " = ").replace(':', " ");
    text.replace('+', " +").replace("+ ", "+").replace(" - ", " -")
}

/// A number with a sign is a change, unless it `is_exact`.
pub fn amount(word: &str, is_exact: bool) -> Result<Amount, String> {
    let is_numeric =
        word.trim_start_matches(['+', '-']).chars().all(|c| c.is_numeric() || c == '.');
    match word.parse::<i32>().ok().filter(|number| (-LARGEST..=LARGEST).contains(number)) {
        Some(number) if word.starts_with(['+', '-']) && !is_exact => Ok(Amount::By(number)),
        Some(number) => Ok(Amount::To(number)),
        None if is_numeric || word.starts_with(['+', '-']) => {
            Err(format!("“{}” is not a whole number of up to nine digits.", UserText::echo(word)))
        }
        None if word.eq_ignore_ascii_case("off") && !is_exact => Ok(Amount::Off),
        None => check_name(word).map(|()| Amount::Word(word.into())),
    }
}

/// Settings with commas between, for a counter as it is now. On a new one, a sign is no change.
fn settings(reader: &Reader, text: &str, old: Option<&Counter>) -> Result<Vec<Setting>, String> {
    let clauses = text.split(',').map(str::trim).filter(|clause| !clause.is_empty());
    let settings: Vec<_> = clauses.map(|it| setting(reader, it, old)).collect::<Result<_, _>>()?;
    let nameless = Counter::new(Tag { name: String::new(), owner: None }, Spot::Place(0), false);
    let mut after = old.cloned().unwrap_or(nameless);
    settings.iter().for_each(|setting| after.set(setting));
    check_values(&after).map(|()| settings)
}

pub fn check_values(counter: &Counter) -> Result<(), String> {
    if counter.values.len() > Counter::MOST_VALUES {
        return Err(format!("A counter has {} values at most.", Counter::MOST_VALUES));
    } else if counter.value(Counter::SIGHT).is_some() && counter.number(Counter::SIGHT).is_none() {
        return Err("`sight` is a number: how far the counter sees.".into());
    }
    Ok(())
}

fn setting(reader: &Reader, clause: &str, old: Option<&Counter>) -> Result<Setting, String> {
    let text = spaced(clause);
    let mut words: Vec<_> = text.split_whitespace().collect();
    let is_exact = words.get(1) == Some(&"=");
    if is_exact || (words.len() > 2 && words[1].eq_ignore_ascii_case("to")) {
        words.remove(1);
    }
    let Some((&name, rest)) = words.split_first() else { return Err("A value is missing.".into()) };
    let text = rest.join(" ");
    match (&*name.to_lowercase(), rest) {
        (kind, []) if Symbol::of(kind).is_some() => Ok(Setting::Kind(kind.into())),
        ("kind", ["off"]) => Ok(Setting::Kind(String::new())),
        ("kind", [_, ..]) => check_name(&text).map(|()| Setting::Kind(text.to_lowercase())),
        ("name", [_, ..]) if old.is_some() => check_name(&text).map(|()| Setting::Name(text)),
        ("owner", [_, ..]) if old.is_some() => owner(reader, &text).map(Setting::Owner),
        (word @ ("hidden" | "hide" | "name" | "owner" | "for" | "at"), _) => Err(format!(
            "“{word}” is no value. `place Guards at B2 for Red hidden`, `hide`, `move`, `rename` \
             and `give` see to that."
        )),
        (_, [word]) if name.starts_with(char::is_alphabetic) => {
            check_name(name)?;
            value(name, amount(word, is_exact || old.is_none())?, old, is_exact)
        }
        _ => Err(format!(
            "“{}” is not a name and a value, like `strength 7`, or a kind, like `cavalry` or \
             `kind balloon`. Put commas between them.",
            UserText::echo(clause)
        )),
    }
}

fn value(
    name: &str,
    amount: Amount,
    old: Option<&Counter>,
    is_exact: bool,
) -> Result<Setting, String> {
    if let Some(old) = old {
        let is_near =
            |own: &&String| own.len() > 3 && strsim::osa_distance(&fold(own), &fold(name)) == 1;
        let near = old.values.iter().map(|(own, _)| own).find(is_near).filter(|_| !is_exact);
        let (whose, has) = (&old.tag.name, old.value(name));
        match (&amount, has, near) {
            (_, None, Some(near)) => {
                return Err(format!(
                    "{whose} has no {name}. Did you mean {near}? To add a new value, write \
                     `{name} = 5`."
                ));
            }
            (Amount::By(_) | Amount::Off, None, _) => {
                return Err(format!("{whose} has no {name} yet. Give it one: `{name} 5`."));
            }
            (Amount::By(_), Some(Value::Word(word)), _) => {
                return Err(format!("The {name} of {whose} is {word}, which is no number."));
            }
            _ => {}
        }
    }
    Ok(match amount {
        Amount::To(number) => Setting::Value(name.into(), Value::Number(number)),
        Amount::Word(word) => Setting::Value(name.into(), Value::Word(word)),
        Amount::By(number) => Setting::Add(name.into(), number),
        Amount::Off => Setting::Drop(name.into()),
    })
}

fn owner(reader: &Reader, typed: &str) -> Result<Option<SeatId>, String> {
    let is_nobody = ["nobody", "none", "neutral"].contains(&&*fold(typed));
    reader.seat(typed).map(Some).or_else(|why| if is_nobody { Ok(None) } else { Err(why) })
}

pub fn place(reader: &Reader, rest: &str) -> Read {
    let parts = ["at", "in", "on"].iter().find_map(|word| around(rest, word));
    let (names, after) =
        parts.ok_or("Write `place`, a name, `at` and a place: `place Guards at C4`.")?;
    let is_slip = |word: &str| means_hidden(word) && fold(word) != "hidden";
    let meant = after.split([' ', ',']).any(is_slip).then_some("`hidden`");
    new_counters(reader, names, after).map_err(|why| why + &did_you_mean(meant))
}

/// A new counter's name. Only in quotation marks may it hold what belongs after the place.
fn new_name<'t>(reader: &Reader, typed: &'t str, hidden: bool) -> Result<&'t str, String> {
    if let Some(name) = quotes::inside(typed) {
        return Ok(name);
    }
    check_name(typed)?;
    let after = |word| around(typed, word).and_then(|(_, rest)| rest.split(' ').next());
    let advice = if !hidden && may_mean_hidden(typed) {
        "To hide a counter, put `hidden` after its place: `place Spy at C4 hidden`."
    } else if after("for").is_some_and(|it| it.len() > 1 && reader.seat(it).is_ok()) {
        "To give a counter an owner, put `for` and the seat after its place."
    } else if after("at").is_some_and(|it| reader.spot(it).is_ok()) {
        "For counters in two places, give two orders with a `;` between."
    } else {
        return Ok(typed);
    };
    Err(format!("{advice} If “{typed}” is its name, put that in quotation marks: `\"{typed}\"`."))
}

/// `after` is their place, and all that follows it.
fn new_counters(reader: &Reader, names: &str, after: &str) -> Read {
    let is_head = |(nth, clause): &(usize, &str)| {
        let first = clause.split_whitespace().next().unwrap_or("for").to_lowercase();
        *nth == 0 || ["for", "hidden"].contains(&&*first)
    };
    let (head, tail): (Vec<_>, Vec<_>) = after.split(',').enumerate().partition(is_head);
    let mut words: Vec<_> = head.iter().flat_map(|(_, it)| it.split_whitespace()).collect();
    let is = |word: &str, at: usize| words.get(at).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let before_for = (0..words.len()).find(|&at| is("for", at)).unwrap_or(0).saturating_sub(1);
    // Anywhere else, the word is part of a seat's name.
    let hidden =
        [0, before_for, words.len().saturating_sub(1)].into_iter().find(|&at| is("hidden", at));
    let hidden = hidden.map(|at| words.remove(at)).is_some();
    let seat = words.iter().position(|word| word.eq_ignore_ascii_case("for"));
    let seat = seat.map(|at| words.split_off(at)[1..].join(" "));
    let at = reader.spot(&words.join(" ")).map_err(|why| match words[..] {
        [first, _, ..] if reader.spot(first).is_ok() => {
            "Only `for` and a seat, and `hidden`, may follow the place. Put a comma before each \
             value: `, strength 7`."
                .into()
        }
        _ => why,
    })?;
    let own = reader.view.seat.filter(|_| !reader.view.is_gm());
    let owner = seat.map_or(Ok(own), |seat| owner(reader, &seat))?;
    if own.is_some() && owner != own && hidden {
        return Err("Only a counter of your own can be placed hidden.".into());
    }
    let tail: Vec<_> = tail.into_iter().map(|(_, clause)| clause).collect();
    let settings = settings(reader, &tail.join(","), None)?;
    let mut counters: Vec<Counter> = Vec::new();
    for name in names.split(',').map(str::trim) {
        let name = new_name(reader, name, hidden)?.into();
        let mut counter = Counter::new(Tag { name, owner }, at, hidden);
        settings.iter().for_each(|setting| counter.set(setting));
        reader.has_room(&counter.tag, &counters)?;
        counters.push(counter);
    }
    Ok(counters.into_iter().map(Change::Place).map(Deed::Map).collect())
}

impl Reader<'_> {
    /// Whether one more counter can be added, after those that the same order adds.
    pub fn has_room(&self, tag: &Tag, besides: &[Counter]) -> Result<(), String> {
        check_name(&tag.name)?;
        if self.board.counters.len() + besides.len() >= Board::MOST_COUNTERS {
            return Err(format!("A map holds {} counters at most.", Board::MOST_COUNTERS));
        }
        self.is_free(tag, self.board.counters.iter().chain(besides).collect())
    }

    fn is_free(&self, tag: &Tag, others: Vec<&Counter>) -> Result<(), String> {
        let is_rival = |it: &Tag| self.view.is_gm() || it.owner == tag.owner;
        match others.iter().find(|it| is_rival(&it.tag) && fold(&it.tag.name) == fold(&tag.name)) {
            Some(it) => {
                Err(format!("There is already a {}, at {}.", it.tag.name, self.board.name(it.at)))
            }
            None => Ok(()),
        }
    }
}

fn moves(reader: &Reader, rest: &str) -> Result<Vec<Move>, String> {
    const FORM: &str = "Write `move`, a counter, `to` and a place.";
    let read =
        |names: &str, path: &str| Ok::<_, String>((reader.counters(names)?, reader.spots(path)?));
    let plain = |text: &str| {
        let (names, path) =
            around(text, "to").or(around(text, "along")).or(text.rsplit_once(' ')).ok_or(FORM)?;
        read(names.trim_end_matches(','), path)
    };
    let (tags, path) = plain(rest).or_else(|why| match around(rest, "via") {
        None => Err(why),
        Some((before, after)) => match around(after, "to") {
            Some((via, end)) => read(before, &format!("{},{end}", via.trim_end_matches(','))),
            None => {
                let (tags, end) = plain(before.trim_end_matches(','))?;
                Ok((tags, [reader.spots(after)?, end].concat()))
            }
        },
    })?;
    let is_long = |start: &Spot| reader.board.trail(*start, &path).len() > MOST_STEPS;
    if path.len() > MOST_TURNINGS || path.first().is_some_and(is_long) {
        return Err(format!("A path has {MOST_STEPS} steps by {MOST_TURNINGS} places at most."));
    }
    Ok(tags.into_iter().map(|tag| Move { tag, path: path.clone() }).collect())
}

pub fn go(reader: &Reader, rest: &str) -> Read {
    Ok(moves(reader, rest)?.into_iter().map(Change::Move).map(Deed::Map).collect())
}

/// A player's order for the map, in a game that has a GM.
pub fn plot(reader: &Reader, verb: &str, rest: &str) -> Read {
    let state = &reader.view.known;
    if verb != "move" {
        return Err(
            "The GM sees to that. You can plot a move, as in `map: move Guards to C3`, and \
                    say the rest in your own words."
                .into(),
        );
    } else if state.judging || !reader.view.seat.is_some_and(|it| state.awaited().contains(&it)) {
        return Err(
            "Moves are plotted with your orders for a turn, and none are asked of you now.".into(),
        );
    }
    let moves = moves(reader, rest)?;
    let battle = |it: &Move| Some((it.tag.name.clone(), reader.board.counter(&it.tag)?.battle()?));
    match moves.iter().find_map(battle) {
        Some((name, number)) => Err(format!("{name} is in battle {number}, which must end first.")),
        None => Ok(moves.into_iter().map(Deed::Plot).collect()),
    }
}

pub fn set(reader: &Reader, rest: &str) -> Read {
    const FORM: &str = "Write `set`, a counter, and a name and value: `set Guards strength -1`.";
    let cuts = rest.rmatch_indices([' ', ':']).filter_map(|(at, _)| rest.split_at_checked(at));
    let mut readings = cuts.map(|(names, text)| (names.trim_end_matches([',', ':']), text));
    // The longest name is meant, or the end of `Old Guard` could be taken for a value.
    let could_be = |names: &str| !names.contains(['=', ':']);
    let found = readings
        .find_map(|(it, text)| Some((reader.counters(could_be(it).then_some(it)?).ok()?, text)));
    let Some((tags, text)) = found else {
        let words: Vec<_> = rest.split_whitespace().collect();
        let is_number = |word: &&str| word.ends_with(|c: char| c.is_ascii_digit() || c == ',');
        let value = words.iter().skip(2).position(is_number).map_or(words.len(), |at| at + 3);
        let names = words.get(..value.saturating_sub(2).max(1)).unwrap_or_default().join(" ");
        return Err(reader
            .counters(&names)
            .err()
            .filter(|_| words.len() > 1)
            .unwrap_or(FORM.into()));
    };
    change(reader, tags, text.trim_start_matches(':'))
}

fn change(reader: &Reader, tags: Vec<Tag>, text: &str) -> Read {
    let mut deeds = Vec::new();
    for old in tags.iter().filter_map(|tag| reader.board.counter(tag)) {
        let (settings, mut new) = (settings(reader, text, Some(old))?, old.clone());
        settings.iter().for_each(|setting| new.set(setting));
        if settings.is_empty() {
            return Err("Say what changes: `set Guards strength -1`.".into());
        } else if tags.len() > 1 && new.tag.name != old.tag.name {
            return Err("Only one counter can take that name.".into());
        } else if new.tag != old.tag {
            reader.is_free(
                &new.tag,
                reader.board.counters.iter().filter(|it| it.tag != old.tag).collect(),
            )?;
        }
        deeds.push(Deed::Map(Change::Set(old.tag.clone(), settings)));
    }
    Ok(deeds)
}

pub fn rename(reader: &Reader, rest: &str) -> Read {
    let parts = around(rest, "to").or(around(rest, "as"));
    let (old, new) = parts.ok_or("Write it as `rename Guards to Old Guard`.")?;
    check_name(new)?;
    change(reader, vec![reader.counter(old)?], &format!("name = {new}"))
}

pub fn give(reader: &Reader, rest: &str) -> Read {
    let (names, seat) = around(rest, "to").ok_or("Write it as `give Guards to Red`.")?;
    owner(reader, seat)?;
    change(reader, reader.counters(names)?, &format!("owner = {seat}"))
}

fn shown(reader: &Reader, names: &str, seats: Option<Vec<SeatId>>) -> Read {
    let tags = reader.counters(names)?;
    if let Some(tag) = tags.iter().find(|tag| !reader.is_own(tag)) {
        return Err(format!("{} is not yours to hide or show.", tag.name));
    }
    Ok(tags.into_iter().map(|tag| Deed::Map(Change::Show(tag, seats.clone()))).collect())
}

pub fn hide(reader: &Reader, rest: &str) -> Read {
    shown(reader, rest, Some(Vec::new()))
}

pub fn show(reader: &Reader, rest: &str) -> Read {
    match around(rest, "to").filter(|_| reader.counter(rest).is_err()) {
        Some((names, all)) if all.eq_ignore_ascii_case("all") => shown(reader, names, None),
        Some((names, seats)) => shown(reader, names, Some(reader.seats(seats)?)),
        None => shown(reader, rest, None),
    }
}

pub fn remove(reader: &Reader, rest: &str) -> Read {
    Ok(reader.counters(rest)?.into_iter().map(Change::Remove).map(Deed::Map).collect())
}
