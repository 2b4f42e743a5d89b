//! Orders for what counters carry, and for the battles that they fight.

use super::{Read, Reader, around};
use crate::engine::Rules;
use crate::engine::engagement::{Contingent, Engagement, Force, Piece};
use crate::engine::names::{Found, did_you_mean, find, fold};
use crate::games::freeform::battles::{Carried, Clash};
use crate::games::freeform::board::Change;
use crate::games::freeform::counter::{Counter, Tag, Value};
use crate::games::freeform::plan::Deed;
use crate::text::{UserText, list};

const MOST_CARRIED: usize = 60;
const MOST_BATTLES: usize = 10;

/// The items of a list, whose commas part nothing inside brackets.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0_u32;
    let parts = |c: char| {
        depth = (depth + u32::from(c == '(')).saturating_sub(u32::from(c == ')'));
        c == ',' && depth == 0
    };
    text.split(parts).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// The pieces of a typed list, as this counter would carry them.
pub fn pieces(rules: &dyn Rules, counter: &Counter, text: &str) -> Result<Vec<Carried>, String> {
    let (typed, nation) = (items(text), counter.value("nation").map(Value::to_string));
    has_room(counter, typed.len())?;
    let (kind, pieces) =
        (rules.pieces().unwrap_or_default(), rules.read_pieces(&typed, nation.as_deref())?);
    Ok(pieces
        .into_iter()
        .map(|piece| Carried { kind: kind.into(), piece, engaged: None })
        .collect())
}

fn has_room(counter: &Counter, more: usize) -> Result<(), String> {
    match counter.carries.len() + more <= MOST_CARRIED {
        true => Ok(()),
        false => Err(format!("A counter carries {MOST_CARRIED} ships and brigades at most.")),
    }
}

fn unengaged(reader: &Reader, tag: &Tag) -> Result<Counter, String> {
    let counter = reader.board.counter(tag).ok_or("That counter has gone.")?;
    match counter.battle() {
        Some(number) => Err(format!("{} is in battle {number}, which must end first.", tag.name)),
        None => Ok(counter.clone()),
    }
}

fn loaded(counter: Counter) -> Deed {
    Deed::Map(Change::Carry(counter.tag, counter.carries))
}

/// The counter and the place in it of a piece. Its nation or all its particulars tell it from a
/// namesake.
fn piece_named(counters: &[Counter], typed: &str) -> Result<(usize, usize), String> {
    let all = counters.iter().enumerate().flat_map(|(holder, counter)| {
        counter.carries.iter().enumerate().map(move |(nth, it)| (&it.piece, (holder, nth)))
    });
    let with_nation =
        |it: &Piece| format!("{} {}", it.detail.split(' ').next().unwrap_or_default(), it.name);
    let is_exact =
        |it: &Piece| [with_nation(it), it.to_string()].iter().any(|name| fold(name) == fold(typed));
    if let Some((_, found)) = all.clone().find(|(piece, _)| is_exact(piece)) {
        return Ok(found);
    }
    let piece = |(holder, nth): (usize, usize)| &counters[holder].carries[nth].piece;
    match find(typed, all.map(|(piece, at)| (&piece.name, at))) {
        Found::One(found) => Ok(found),
        Found::Several(all) => {
            let each = all.into_iter().take(8).map(|it| format!("`{}`", piece(it)));
            Err(format!("Say which: {}.", list(each, "or")))
        }
        Found::Nothing { nearest } => Err(format!(
            "No ship or brigade there is called “{}”.{}",
            UserText::echo(typed),
            did_you_mean(nearest.map(|it| &piece(it).name))
        )),
    }
}

/// `ships Fleet: Superb, Hero` is the whole list. `+Sultan, -Hero` amends it.
pub fn carry(reader: &Reader, rules: &dyn Rules, rest: &str) -> Read {
    let kind = rules.pieces().unwrap_or_default();
    let (name, text) = rest.split_once(':').filter(|(_, text)| !items(text).is_empty()).ok_or(format!(
        "Write `{kind}`, a counter, a colon and their names. A `+` or `-` before each amends the list."
    ))?;
    let mut counter = unengaged(reader, &reader.counter(name)?)?;
    let signed = items(text).into_iter().filter(|item| item.starts_with(['+', '-'])).count();
    if signed == 0 {
        counter.carries.retain(|it| it.kind != kind);
        let new = if fold(text) == "none" { Vec::new() } else { pieces(rules, &counter, text)? };
        counter.carries.extend(new);
    } else if signed < items(text).len() {
        return Err(
            "Put `+` or `-` before every name, or before none to give the whole list.".into()
        );
    }
    for item in items(text) {
        if let Some(new) = item.strip_prefix('+') {
            let new = pieces(rules, &counter, new)?;
            counter.carries.extend(new);
        } else if let Some(old) = item.strip_prefix('-') {
            let (_, nth) = piece_named(std::slice::from_ref(&counter), old.trim())?;
            counter.carries.remove(nth);
        }
    }
    Ok(vec![loaded(counter)])
}

pub fn transfer(reader: &Reader, rest: &str) -> Read {
    const FORM: &str = "Write it as `transfer Superb, Hero from Main Fleet to Scouts`.";
    let (what, to) = around(rest, "to").ok_or(FORM)?;
    let (names, from) = around(what, "from").ok_or(FORM)?;
    let (from, to) = (reader.counter(from)?, reader.counter(to)?);
    let (mut from, mut to) = (unengaged(reader, &from)?, unengaged(reader, &to)?);
    if from.tag == to.tag {
        return Err("Name two different counters.".into());
    } else if fold(names) == "all" {
        to.carries.append(&mut from.carries);
    }
    for name in items(names).into_iter().filter(|_| fold(names) != "all") {
        let (_, nth) = piece_named(std::slice::from_ref(&from), name)?;
        to.carries.push(from.carries.remove(nth));
    }
    has_room(&to, 0).map(|()| vec![loaded(from), loaded(to)])
}

/// `repair Main Fleet`, or `repair Superb, Hero in Main Fleet`.
pub fn repair(reader: &Reader, rest: &str) -> Read {
    let (names, holders) = match around(rest, "in").filter(|_| reader.counter(rest).is_err()) {
        Some((names, holders)) => (items(names), holders),
        None => (Vec::new(), rest),
    };
    let counters = reader.counters(holders)?.into_iter().map(|tag| unengaged(reader, &tag));
    let mut counters = counters.collect::<Result<Vec<_>, _>>()?;
    let wanted =
        names.iter().map(|name| piece_named(&counters, name)).collect::<Result<Vec<_>, _>>()?;
    let mut deeds = Vec::new();
    for (holder, mut counter) in counters.drain(..).enumerate() {
        let mut is_mended = false;
        for (nth, it) in counter.carries.iter_mut().enumerate() {
            if wanted.is_empty() || wanted.contains(&(holder, nth)) {
                is_mended |= !std::mem::take(&mut it.piece.damage).is_empty();
            }
        }
        deeds.extend(is_mended.then(|| loaded(counter)));
    }
    if deeds.is_empty() { Err("No ship there is damaged.".into()) } else { Ok(deeds) }
}

/// The attacker's counters and the defender's, from `A v B` or `at` and a place.
fn opponents(reader: &Reader, text: &str) -> Result<[Vec<Counter>; 2], String> {
    const FORM: &str = "Write it as `battle Suffren v Hughes`, with the attacker first, or as \
                        `battle at Madras`.";
    let board = &reader.board;
    let Some(at) = text.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("at")) else {
        let (first, second) = ["v", "vs", "v.", "vs.", "against"]
            .iter()
            .find_map(|it| around(text, it))
            .ok_or(FORM)?;
        let side = |names| {
            reader
                .counters(names)?
                .iter()
                .map(|tag| unengaged(reader, tag))
                .collect::<Result<Vec<_>, _>>()
        };
        return Ok([side(first)?, side(second)?]);
    };
    let at = reader.spot(at.1)?;
    let here = board
        .counters
        .iter()
        .filter(|it| it.at == at && !it.carries.is_empty() && it.battle().is_none());
    let mut here: Vec<_> = here.cloned().collect();
    // Whoever has just arrived attacks.
    here.sort_by_key(|counter| counter.from.is_none());
    let attacker = here.first().map(|counter| board.side(counter.tag.owner));
    let (first, second): (Vec<_>, Vec<_>) =
        here.into_iter().partition(|it| Some(board.side(it.tag.owner)) == attacker);
    if second.is_empty() {
        return Err(format!(
            "No two sides have ships or brigades free to fight at {}.",
            board.name(at)
        ));
    } else if second.iter().any(|it| board.side(it.tag.owner) != board.side(second[0].tag.owner)) {
        return Err(format!(
            "More than two sides are at {}. Name those that fight, with `v` between.",
            board.name(at)
        ));
    }
    Ok([first, second])
}

/// One side's part in a battle. It sorts the counters into the order of its pieces.
fn force(reader: &Reader, counters: &mut [Counter], kind: &str) -> Force {
    let (state, owners) =
        (&reader.view.known, Vec::from_iter(counters.iter().map(|it| it.tag.owner)));
    counters.sort_by_key(|counter| owners.iter().position(|owner| *owner == counter.tag.owner));
    let contingent = |own: &[Counter]| Contingent {
        owner: own[0].tag.owner,
        leader: own[0].tag.owner.map_or(&*own[0].tag.name, |seat| state.name(seat)).into(),
        values: own
            .iter()
            .flat_map(|it| &it.values)
            .map(|(name, value)| (name.clone(), value.to_string()))
            .collect(),
        pieces: own.iter().flat_map(|it| it.carried(kind)).cloned().collect(),
    };
    let contingents: Vec<_> =
        counters.chunk_by(|a, b| a.tag.owner == b.tag.owner).map(contingent).collect();
    let team = contingents.first().and_then(|senior| reader.board.team_of(senior.owner?));
    let name = team.map(|team| &team.name).or(contingents.first().map(|senior| &senior.leader));
    Force { name: name.cloned().unwrap_or_default(), contingents }
}

pub fn battle(reader: &Reader, rest: &str) -> Read {
    let (view, games) = (reader.view, reader.view.battle_games);
    let kinds = || games.iter().filter_map(|rules| Some((*rules, rules.pieces()?)));
    let asked =
        around(rest, "with").filter(|(_, word)| kinds().any(|(_, kind)| kind == fold(word)));
    let mut sides = opponents(reader, asked.map_or(rest, |(before, _)| before))?;
    let is_shared = |(_, kind): &(_, &str)| {
        let has_some =
            |side: &Vec<Counter>| side.iter().any(|it| it.carried(kind).next().is_some());
        sides.iter().all(has_some) && asked.is_none_or(|(_, word)| fold(word) == *kind)
    };
    let (rules, kind) = match kinds().filter(is_shared).collect::<Vec<_>>()[..] {
        [only] => only,
        [] => {
            return Err(format!(
                "Both sides must carry {}. Give a counter some first, as in `ships Fleet: Superb, Hero`.",
                list(kinds().map(|(_, kind)| kind), "or both")
            ));
        }
        _ => {
            return Err(format!(
                "End it with {}.",
                list(kinds().map(|(_, kind)| format!("`with {kind}`")), "or")
            ));
        }
    };
    sides.iter_mut().for_each(|side| side.retain(|counter| counter.carried(kind).next().is_some()));
    let is_on_both = |it: &&Counter| {
        sides[1].iter().any(|other| {
            other.tag == it.tag || it.tag.owner.is_some() && other.tag.owner == it.tag.owner
        })
    };
    let ordered = reader.plan.deeds.iter().filter(|deed| matches!(deed, Deed::Battle(_))).count();
    if let Some(counter) = sides[0].iter().find(is_on_both) {
        return Err(format!("{}, or its owner, would be on both sides.", counter.tag.name));
    } else if view.known.battles.len() + ordered >= MOST_BATTLES {
        return Err(format!("A map has {MOST_BATTLES} battles at a time at most."));
    }
    let year =
        reader.board.tracks.iter().find(|track| fold(&track.name) == "year" && !track.hidden);
    let engagement = Engagement {
        number: view.known.battles_ordered + ordered as u32 + 1,
        rules: rules.id().into(),
        place: reader.board.short_name(sides[1][0].at),
        year: year.and_then(|track| track.value.try_into().ok()),
        forces: sides.each_mut().map(|side| force(reader, side, kind)),
    };
    rules.stage(&engagement)?;
    let counters = sides.map(|side| side.into_iter().map(|counter| counter.tag).collect());
    Ok(vec![Deed::Battle(Box::new(Clash { engagement, kind, counters }))])
}

pub fn cancel(reader: &Reader, rest: &str) -> Read {
    let number = rest.to_lowercase().trim_start_matches("battle").trim().parse().ok();
    let numbers: Vec<_> = reader.view.known.battles.iter().map(|battle| battle.number).collect();
    match number.filter(|number| numbers.contains(number)) {
        Some(number) => Ok(vec![Deed::Cancel(number)]),
        None if numbers.is_empty() => Err("No battle is being fought.".into()),
        None => Err(format!("Write `cancel battle` and its number: {}.", list(numbers, "or"))),
    }
}
