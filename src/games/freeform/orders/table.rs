//! Orders that run the table: memos, teams, tracks, plotted moves and the post.

use super::counters::{Amount, amount, spaced};
use super::{Read, Reader, around, check_name, may_mean_hidden, quotes};
use crate::engine::names::fold;
use crate::engine::words::has_inside_number;
use crate::games::freeform::board::{Board, Change, Move, Spotting, Team, Track};
use crate::games::freeform::plan::Deed;
use crate::games::freeform::post::PostDeed;
use crate::text::{UserText, list};

/// The characters of all the GM's memos together. Each snapshot repeats them.
const MOST_MEMOS: usize = 20_000;

pub fn reveal(_: &Reader, rest: &str) -> Read {
    const FORM: &str =
        "Orders are revealed by `reveal to all` or `reveal to GM`. For a counter, use `show`.";
    Ok(vec![Deed::Reveal(reveals_to_all(rest).ok_or(FORM)?)])
}

fn reveals_to_all(rest: &str) -> Option<bool> {
    let rest = fold(rest);
    match rest.split(' ').filter(|word| !["the", "orders", "to"].contains(word)).collect::<Vec<_>>()
        [..]
    {
        ["all"] => Some(true),
        ["gm"] | ["gm", "only" | "alone"] | ["only", "gm"] => Some(false),
        _ => None,
    }
}

pub fn memo(reader: &Reader, rest: &str) -> Read {
    let kept: usize = reader.view.known.memos.iter().map(|memo| memo.chars().count()).sum();
    if rest.is_empty() {
        return Err("Write `memo` and your words, which only you will read.".into());
    } else if kept + rest.chars().count() > MOST_MEMOS {
        return Err(format!("Memos hold {MOST_MEMOS} characters in all. `forget 1` makes room."));
    }
    Ok(vec![Deed::Memo(rest.into())])
}

pub fn forget(reader: &Reader, rest: &str) -> Read {
    let nth = rest.to_lowercase().trim_start_matches("memo").trim().parse::<usize>().ok();
    let memo = nth.and_then(|nth| reader.view.known.memos.get(nth.checked_sub(1)?));
    let memo = memo.ok_or("Write `forget` and a memo's number, which **My view** shows.")?;
    Ok(vec![Deed::Forget(memo.clone())])
}

pub fn team(reader: &Reader, rest: &str) -> Read {
    let (name, seats) = rest.split_once(':').ok_or("Write it as `team Allies: Red, Blue`.")?;
    let name = name.trim();
    check_name(name)?;
    if reader.view.known.seats.iter().any(|seat| fold(&seat.name) == fold(name))
        || fold(name) == "all"
    {
        return Err(format!("A team cannot be called {name}, which already means somebody."));
    }
    let seats = if fold(seats) == "none" { Vec::new() } else { reader.seats(seats)? };
    if seats.is_empty() && reader.board.teams.iter().all(|team| fold(&team.name) != fold(name)) {
        return Err(format!("There is no team called {name}."));
    }
    Ok(vec![Deed::Map(Change::Team(Team { name: name.into(), seats }))])
}

pub fn win(reader: &Reader, rest: &str) -> Read {
    let seats = reader.seats(rest.strip_prefix("for ").unwrap_or(rest))?;
    let team = reader.board.teams.iter().find(|team| team.seats == seats).cloned();
    let name = list(seats.iter().map(|seat| reader.view.known.name(*seat)), "and");
    Ok(vec![Deed::Win(team.unwrap_or(Team { name, seats }))])
}

pub fn turns(reader: &Reader, rest: &str) -> Read {
    let everybody = reader.view.known.player_ids();
    let mut rota = match &*fold(rest) {
        "" => return Err("Write `turns in order`, `turns Blue, Red` or `turns together`.".into()),
        "together" => return Ok(vec![Deed::Rota(Vec::new())]),
        "in order" | "alternate" => Vec::new(),
        _ => reader.seats(rest)?,
    };
    let rest: Vec<_> = everybody.into_iter().filter(|seat| !rota.contains(seat)).collect();
    rota.extend(rest);
    Ok(vec![Deed::Rota(rota)])
}

pub fn track(reader: &Reader, rest: &str) -> Read {
    const FORM: &str = "Write `track`, a name, and `+2`, `-1`, `5`, `= -3` or `off`. Then may come \
                        `for` a seat or team, and `hidden`.";
    if has_inside_number(rest, ',') {
        return Err("A track keeps a whole number, written with no comma: `1500`.".into());
    }
    let (board, view, text) = (&reader.board, reader.view, spaced(rest).replace(',', " "));
    let mut words: Vec<_> = text.split_whitespace().collect();
    let hidden = words.pop_if(|word| word.eq_ignore_ascii_case("hidden")).is_some();
    let is_for = |word: &&str| word.eq_ignore_ascii_case("for");
    let whose = words.iter().rposition(is_for).map(|at| words.split_off(at)[1..].join(" "));
    let whose = whose.map(|typed| reader.party(&typed)).transpose()?;
    let last = words.pop().ok_or(FORM)?;
    let is_exact = words.pop_if(|word| *word == "=").is_some();
    let (name, change) = (words.join(" "), amount(last, is_exact));
    if name.is_empty() || matches!(change, Err(_) | Ok(Amount::Word(_))) {
        return Err(change.err().unwrap_or(FORM.into()));
    }
    let may_be_secret = !hidden && quotes::inside(&name).is_none() && may_mean_hidden(&name);
    let name = quotes::inside(&name).unwrap_or(&name).to_owned();
    check_name(&name)?;
    let own = view.seat.filter(|_| hidden && !view.is_gm());
    let own = own.map(|seat| Team { name: view.known.name(seat).into(), seats: vec![seat] });
    if own.as_ref().zip(whose.as_ref()).is_some_and(|(own, whose)| own.seats != whose.seats) {
        return Err("You can hide only a track of your own.".into());
    }
    let new = Track { name, whose: own.or(whose), value: 0, hidden };
    let old = board.track(&Track { hidden: true, ..new.clone() }).or(board.track(&new));
    if old.is_none() && board.track(&Track { hidden: false, ..new.clone() }).is_some() {
        return Err(format!(
            "All can see {}. Take it `off` before you keep it hidden.",
            new.title()
        ));
    } else if old.is_none() && may_be_secret {
        return Err(format!(
            "To keep a track secret, put `hidden` last: `track Gold 9 hidden`. For one that all \
             can see, put its name in quotation marks: `\"{}\"`.",
            new.name
        ));
    } else if old.is_none() && board.tracks.len() >= Board::MOST_TRACKS {
        return Err(format!("A game keeps {} tracks at most.", Board::MOST_TRACKS));
    }
    let track = old.cloned().unwrap_or(new);
    Ok(vec![Deed::Map(match change? {
        Amount::To(value) => Change::Track(Track { value, ..track }, false),
        Amount::By(value) => Change::Track(Track { value, ..track }, true),
        _ if old.is_none() => return Err(format!("There is no track called {}.", track.title())),
        Amount::Off | Amount::Word(_) => Change::DropTrack(track),
    })])
}

pub fn spotting(_: &Reader, rest: &str) -> Read {
    const FORM: &str = "Write `spotting on` or `spotting off`. After `on` may come `sight 1`, for \
                        counters with none of their own, and `names` or `values` to show those too.";
    let text = rest.to_lowercase().replace(',', " ");
    let words: Vec<_> =
        text.split_whitespace().filter(|word| !["with", "and"].contains(word)).collect();
    let (mut rule, mut rest) = match words[..] {
        ["off"] => return Ok(vec![Deed::Map(Change::Spotting(None))]),
        ["on", ref rest @ ..] => (Spotting::default(), rest),
        _ => return Err(FORM.into()),
    };
    loop {
        match rest {
            [] => return Ok(vec![Deed::Map(Change::Spotting(Some(rule)))]),
            ["names", more @ ..] => (rule.names, rest) = (true, more),
            ["values", more @ ..] => (rule.values, rest) = (true, more),
            ["sight", steps, more @ ..] => {
                (rule.sight, rest) = (steps.parse().or(Err(FORM))?, more);
            }
            _ => return Err(FORM.into()),
        }
    }
}

/// The plotted moves that still wait, of these counters, seats or teams.
fn plotted(reader: &Reader, typed: &str) -> Result<Vec<Move>, String> {
    let mut plots = reader.plan.plots(reader.view);
    if ["", "all", "all moves", "moves", "the rest"].contains(&&*fold(typed)) {
        return Ok(plots);
    }
    let tags = reader.counters(typed);
    let exact = |name: &String| fold(name) == fold(typed);
    let is_counter = tags.as_ref().is_ok_and(|tags| tags.iter().any(|tag| exact(&tag.name)));
    match reader.seats(typed) {
        Ok(seats) if !is_counter => {
            plots.retain(|plot| plot.tag.owner.is_some_and(|owner| seats.contains(&owner)));
        }
        _ => {
            let tags = tags?;
            plots.retain(|plot| tags.contains(&plot.tag));
        }
    }
    if plots.is_empty() {
        return Err(format!("No move of “{}” waits for you.", UserText::echo(typed)));
    }
    Ok(plots)
}

pub fn accept(reader: &Reader, rest: &str) -> Read {
    if !reader.view.known.judging {
        return Err("Moves are accepted once the players' orders are in.".into());
    }
    let Some((wanted, unwanted)) =
        around(&format!(" {rest}"), "but").map(|(a, b)| (a.to_owned(), b.to_owned()))
    else {
        return Ok(vec![Deed::Accept(plotted(reader, rest)?)]);
    };
    let unwanted: Vec<_> = plotted(reader, &unwanted)?.into_iter().map(|it| it.tag).collect();
    let mut moves = plotted(reader, &wanted)?;
    moves.retain(|it| !unwanted.contains(&it.tag));
    Ok(vec![Deed::Reject(unwanted), Deed::Accept(moves)])
}

pub fn reject(reader: &Reader, rest: &str) -> Read {
    // A move that this draft has accepted can still be rejected.
    let mut plan = reader.plan.clone();
    plan.deeds.retain(|deed| !matches!(deed, Deed::Accept(_)));
    let moves = plotted(&Reader::new(reader.view, &plan), rest)?;
    if moves.is_empty() || !reader.view.known.judging {
        return Err("No plotted move waits for you.".into());
    }
    Ok(vec![Deed::Reject(moves.into_iter().map(|it| it.tag).collect())])
}

fn post(deed: PostDeed) -> Read {
    Ok(vec![Deed::Post(deed)])
}

fn small_number(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|number| (1..=99).contains(number))
}

pub fn couriers(_: &Reader, rest: &str) -> Read {
    const FORM: &str =
        "Write how far they ride in a turn, from 1 to 99: `couriers 4`. Or `couriers off`.";
    let rest = rest.to_lowercase();
    match rest.trim_start_matches("speed").trim() {
        "off" => post(PostDeed::Speed(None)),
        speed => post(PostDeed::Speed(Some(small_number(speed).ok_or(FORM)?))),
    }
}

/// The number of a letter that is still on the road.
fn letter(reader: &Reader, typed: &str) -> Result<u32, String> {
    let has_left = |number: u32| {
        let takes = |deed: &Deed| matches!(deed, Deed::Post(PostDeed::Lose(it) | PostDeed::Deliver(it)) if *it == number);
        reader.plan.deeds.iter().any(takes)
    };
    let road = reader.view.known.post.on_the_road.iter().map(|it| it.number);
    let road: Vec<_> = road.filter(|number| !has_left(*number)).collect();
    let number = typed.to_lowercase().trim_start_matches("letter").trim_matches([' ', '#']).parse();
    match number.ok().filter(|number| road.contains(number)) {
        Some(number) => Ok(number),
        None if road.is_empty() => Err("No letter is on the road.".into()),
        None => Err(format!("Give the number of a letter on the road: {}.", list(road, "or"))),
    }
}

pub fn delay(reader: &Reader, rest: &str) -> Read {
    let (number, turns) = around(rest, "by").unwrap_or((rest, "1"));
    let turns = small_number(turns.trim_end_matches('s').trim_end_matches("turn"));
    let turns = turns.ok_or("A letter is delayed by 1 to 99 turns: `delay 3 by 2`.")?;
    post(PostDeed::Delay(letter(reader, number)?, turns))
}

pub fn lose(reader: &Reader, rest: &str) -> Read {
    post(PostDeed::Lose(letter(reader, rest)?))
}

pub fn deliver(reader: &Reader, rest: &str) -> Read {
    post(PostDeed::Deliver(letter(reader, rest)?))
}

pub fn redirect(reader: &Reader, rest: &str) -> Read {
    let (number, seat) = around(rest, "to").ok_or("Write it as `redirect 3 to Red`.")?;
    post(PostDeed::Redirect(letter(reader, number)?, reader.seat(seat)?))
}
