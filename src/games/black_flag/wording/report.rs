//! The channel's report, and the result.

use super::lettered_gist;
use crate::engine::{Addressed, Line, Report, Weight};
use crate::games::black_flag::board::{Board, Craft, Ending, Fate, FreighterId, Pilot};
use crate::games::black_flag::event::{Attack, Event};
use crate::games::black_flag::orders::{Clause, Order, label};
use crate::games::black_flag::rules::pay::{Credits, Pay};
use crate::games::black_flag::scenario::contracts::Crew;
use crate::games::black_flag::space::SHORT;
use crate::games::black_flag::{bot, placing};
use crate::text::{UserText, count, join, list};

/// "F1 at 20 and F2 at 36 cm from the west edge".
pub(super) fn placed(places: &[f64]) -> String {
    let each = places.iter().zip(1..).map(|(x, number)| format!("{} at {x}", FreighterId(number)));
    format!("{} cm from the west edge", list(each, "and"))
}

/// The events that have no sums, and read alike in the report and the log.
pub(super) fn plainly(event: &Event) -> Option<String> {
    Some(match event {
        Event::Placed { pilot, places } => format!("{pilot} places {}.", placed(places)),
        Event::MissilesAway { pilot, target, missiles } => {
            format!(
                "{pilot} launches {missiles} missiles at {target}, to strike once it has moved."
            )
        }
        Event::HeldFire { pilot, why } => format!("{pilot} holds fire: {why}."),
        Event::Fled(pirate) => format!("{pirate} has left the area."),
        Event::ShotDown(pilot) => format!("💥 **{pilot} is shot down.**"),
        Event::Withdrew(pilot) => format!("{pilot} leaves the mission."),
        Event::Escaped(freighter) => format!("✅ **{freighter} escapes.**"),
        Event::TokenPassed { from, to } => format!("{from}'s Escort token passes to {to}."),
        Event::Voted(pilot) => format!("{pilot} votes to stop."),
        _ => return None,
    })
}

fn attack(Attack { by, weapon, target, volley, hull, .. }: &Attack) -> String {
    let shooter =
        if matches!(by, Craft::Pirate(_)) { by.to_string() } else { format!("{by}'s {weapon}") };
    let (hits, misses) = if &**weapon == "missiles" { ("hit", "miss") } else { ("hits", "misses") };
    match (volley.damage(), hull) {
        (0, _) => format!("{shooter} {misses} {target}."),
        (damage, (0, _)) => format!("{shooter} {hits} {target} for **{damage}**."),
        (damage, (left, full)) => {
            format!("{shooter} {hits} {target} for **{damage}**: Hull {left} of {full}.")
        }
    }
}

fn line(board: &Board, event: &Event) -> Option<(Weight, String)> {
    let class = |id| {
        board
            .pirate(id)
            .map_or(String::new(), |pirate| format!(", the {},", pirate.kind.class.name))
    };
    Some(match event {
        Event::Flew { pilot, flight, by_autopilot, clamped, .. } => {
            let who =
                if *by_autopilot { format!("{pilot}'s autopilot") } else { pilot.to_string() };
            let edge = if *clamped { ", and scrapes the edge" } else { "" };
            (Weight::Routine, format!("{who} flies `{}`{edge}.", Order::from(flight)))
        }
        Event::Contact(pilot) => {
            (Weight::Notable, format!("Contact: the autopilot hands {pilot} back."))
        }
        Event::Attacked(it) => {
            (if it.volley.damage() > 0 { Weight::Notable } else { Weight::Routine }, attack(it))
        }

        Event::Disabled { pilot, part, heat, .. } => {
            let heat = if *heat > 0 {
                format!(", and its heat does **{heat}** more")
            } else {
                String::new()
            };
            (Weight::Notable, format!("A Critical disables {pilot}'s **{part}**{heat}."))
        }
        Event::Deployed { pirate, .. } => {
            (Weight::Routine, format!("{pirate}{} comes in from the north.", class(*pirate)))
        }
        Event::Boarded { pirate, freighter, steal } => match (steal.captures(), steal.scores()) {
            (true, (won, lost)) => {
                (Weight::Vital, format!("🏴‍☠️ **{pirate} captures {freighter}**, {won} to {lost}."))
            }
            (false, (lost, won)) if lost == won => (
                Weight::Notable,
                format!("{pirate} tries to steal {freighter}, and is **repelled** on a tie."),
            ),
            (false, (lost, won)) => (
                Weight::Notable,
                format!(
                    "{pirate} tries to steal {freighter}, and is **repelled**, {won} to {lost}."
                ),
            ),
        },
        Event::Broke { pirate, .. } => {
            (Weight::Notable, format!("{pirate} loses its nerve and **flees**."))
        }
        Event::Killed { pirate, by, bounty } => {
            (Weight::Vital, format!("💥 **{pirate} is destroyed**: {} to {by}.", Credits(*bounty)))
        }
        Event::ConvoyMoved(moves) => {
            let each = |(id, _, cm): &(_, _, f64)| {
                format!("{id} {cm} cm{}", if *cm == SHORT { " (no escort)" } else { "" })
            };
            (Weight::Routine, format!("The convoy moves: {}.", join(moves.iter().map(each), ", ")))
        }
        Event::Secured => {
            let bonus = Credits(board.terms.rewards.freighter);
            (
                Weight::Vital,
                format!(
                    "**The mission is won.** Fly on for {bonus} a freighter, or press **Stop \
                     here**."
                ),
            )
        }
        Event::ShotDown(_) | Event::Escaped(_) | Event::Withdrew(_) => {
            (Weight::Vital, plainly(event)?)
        }
        _ => (Weight::Notable, plainly(event)?),
    })
}

/// The weightier, the better a headline it makes.
fn news(event: &Event) -> Option<(u8, String)> {
    Some(match event {
        Event::Ended(Ending::Delivered) => (10, "the convoy is through".into()),
        Event::Ended(Ending::ConvoyTaken) => (10, "the convoy is lost".into()),
        Event::Ended(Ending::SquadronLost) => (10, "the squadron is lost".into()),
        Event::Launched => (9, "the convoy sets out".into()),
        Event::Secured => (9, "the mission is won".into()),
        Event::ShotDown(pilot) => (8, format!("{pilot} is shot down")),
        Event::Boarded { freighter, steal, .. } if steal.captures() => {
            (8, format!("{freighter} is captured"))
        }
        Event::Escaped(freighter) => (7, format!("{freighter} escapes")),
        Event::Killed { pirate, by, .. } => (6, format!("{by} destroys {pirate}")),
        Event::Boarded { pirate, freighter, .. } => (5, format!("{freighter} fights off {pirate}")),
        Event::Broke { pirate, .. } => (4, format!("{pirate} runs")),
        Event::Attacked(it) if it.volley.damage() > 0 => {
            (3, format!("{} hits {}", it.by, it.target))
        }
        Event::Sighted { wave, .. } => (3, format!("wave {wave} is coming")),
        Event::Attacked(_) | Event::MissilesAway { .. } => (2, "shots are fired".into()),
        Event::Contact(_) => (2, "contact".into()),
        Event::Deployed { .. } => (1, "pirates ahead".into()),
        Event::ConvoyMoved(_) => (0, "the convoy presses on".into()),
        Event::Flew { pilot, .. } => (0, format!("{pilot} flies")),
        _ => return None,
    })
}

pub fn report(board: &Board, events: &[&Addressed<Event>]) -> Report {
    let flown = || {
        events
            .iter()
            .filter(|told| !matches!(told.event, Event::Sighted { .. } | Event::Contact(_)))
    };
    let (first, last) = (
        flown().next().map_or(board.round, |it| it.turn),
        flown().next_back().map_or(board.round, |it| it.turn),
    );
    let rounds =
        if first == last { format!("round {last}") } else { format!("rounds {first}-{last}") };
    let news = events.iter().filter_map(|told| news(&told.event)).max_by_key(|(weight, _)| *weight);
    let headline = format!(
        "{}, {rounds}{}",
        board.terms.title,
        news.map(|(_, it)| format!(": {it}")).unwrap_or_default()
    );

    let mut lines = Vec::new();
    let is_sighting = |told: &Addressed<Event>| matches!(told.event, Event::Sighted { .. });
    for run in events.chunk_by(|one, next| is_sighting(one) && is_sighting(next)) {
        match &run[0].event {
            Event::Sighted { wave, .. } => lines
                .push((Weight::Notable, format!("**Wave {wave}** is inbound: {}.", sighted(run)))),
            // Of several rounds, only the last one's moves are on the map.
            Event::Flew { .. } | Event::ConvoyMoved(_) if run[0].turn < last => {}
            event => lines.extend(line(board, event)),
        }
    }
    match board.ending {
        Some(_) => {
            lines.extend(board.pilots.iter().map(|pilot| (Weight::Vital, earnings(board, pilot))));
            lines.extend(next_contract(board).map(|text| (Weight::Vital, text)));
        }
        None => lines.extend(choices(board).into_iter().map(|text| (Weight::Notable, text))),
    }
    Report {
        headline,
        lines: lines.into_iter().map(|(weight, text)| Line { weight, text }).collect(),
    }
}

fn sighted(run: &[&Addressed<Event>]) -> String {
    let each = |told: &&Addressed<Event>| match &told.event {
        Event::Sighted { pirate, kind, resolve: Some((_, level)), .. } => {
            Some(format!("{pirate} {kind} ({level})"))
        }
        Event::Sighted { pirate, kind, .. } => Some(format!("{pirate} {kind}")),
        _ => None,
    };
    join(run.iter().filter_map(each), ", ")
}

/// Spelling the lettered moves out teaches the order language.
fn choices(board: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    if let (true, [pilot]) = (board.is_solo(), &board.awaited()[..]) {
        lines.extend(bot::lettered(board, pilot).iter().map(|it| {
            let (order, gist) = (Order::from(&it.plot.flight), lettered_gist(board, pilot, it));
            format!("> **{} · {}** `{order}`: {gist}.", it.letter, label(it))
        }));
    }
    if board.moment == 0 {
        lines.push(match board.is_solo() {
            true => "Tap a letter to fly the move that is drawn on the map, or type your own \
                 with `/o`."
                .into(),
            false => "Fly in any order. **My view** draws your three lettered moves: tap one, or \
                 type your own."
                .into(),
        });
        lines.extend(placing::other_layouts(board).into_iter().next().map(|layout| {
            format!(
                "Before the first move you may place the freighters elsewhere on the south edge, \
                 as in `{}`.",
                Clause::PlaceAll(layout.places)
            )
        }));
    }
    lines
}

fn next_contract(board: &Board) -> Option<String> {
    let next = board.terms.next.as_ref().filter(|_| board.is_won())?;
    Some(next.invitation(match (board.is_solo(), board.pilots.len()) {
        (true, 1) => Crew::Alone,
        (true, _) => Crew::TwoShips,
        (false, _) => Crew::Several,
    }))
}

fn earnings(board: &Board, pilot: &Pilot) -> String {
    let (pay, kills) = (Pay::of(board, pilot), count(pilot.bounties.len(), "kill", "kills"));
    let items = [
        (pay.reward, "the mission".to_owned()),
        (pay.bonus, count(board.escaped(), "freighter", "freighters")),
        (pay.kills, kills.clone()),
    ];
    let items = items
        .iter()
        .filter(|(sum, _)| *sum > 0)
        .map(|(sum, what)| format!("{} for {what}", Credits(*sum)));
    let share = match pilot.fate {
        Fate::Destroyed if pay.reward > 0 => {
            format!(" (a destroyed pilot's share is {}%)", board.terms.rewards.destroyed_percent)
        }
        _ => String::new(),
    };
    match pay.total() {
        0 => format!("{} earns nothing.", pilot.id),
        total if total == pay.kills => {
            format!("{} earns **{}** for {kills}.", pilot.id, Credits(total))
        }
        total => {
            format!("{} earns **{}**: {}{share}.", pilot.id, Credits(total), list(items, "and"))
        }
    }
}

pub fn result(board: &Board, ending: Ending) -> String {
    let (all, terms) = (count(board.freighters.len(), "freighter", "freighters"), &board.terms);
    let (how, epilogue) = match ending {
        Ending::Delivered => {
            (format!("The pilots win: {} of {all} got through.", board.escaped()), &terms.success)
        }
        Ending::ConvoyTaken => {
            (format!("The pirates win: they took {} of {all}.", board.captured()), &terms.failure)
        }
        Ending::SquadronLost => {
            ("The pirates win: no pilot is left to stop them.".to_owned(), &terms.failure)
        }
    };
    format!("{how} {}", UserText::new(epilogue)).trim_end().to_owned()
}
