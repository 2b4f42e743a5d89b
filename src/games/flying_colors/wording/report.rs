//! The channel's account of a turn: what mattered first, and the sums left to the log.

use std::cmp::Reverse;

use super::broadsides::{FEW_BROADSIDES, befell, gunnery, salvos, severity};
use super::special::special_rules;
use super::{explain, result, ship_called, turns};
use crate::engine::{Addressed, Line, Report, Weight};
use crate::games::flying_colors::board::{Board, Ending};
use crate::games::flying_colors::captain::Hindrance;
use crate::games::flying_colors::event::{AdmiralFate, Event, Fate, Halt, Test};
use crate::games::flying_colors::helm::Way;
use crate::games::flying_colors::hex::Hexes;
use crate::games::flying_colors::ship::{FleetId, Name, Ship};
use crate::text::{count, join, list};

const USEFUL_RANGE: Hexes = 6;
/// A line of routine names so many ships, and counts the rest.
const MOST_NAMES: usize = 12;

pub fn report(board: &Board, told: &[&Addressed<Event>]) -> Report {
    let events: Vec<&Event> = told.iter().map(|told| &told.event).collect();
    if matches!(events[..], [Event::Opening, ..]) {
        return opening(board, &events);
    }
    let mut lines = Vec::new();
    let mut add = |weight, text: String| lines.push(Line { weight, text });
    // A battle on its own has its result under the report.
    if let Some(ending) = board.ending.filter(|_| board.terms.in_campaign) {
        add(Weight::Vital, format!("**{}**", result(board, ending)));
    }
    let news = ranked_news(board, &events);
    for (rank, text) in &news {
        add(if *rank >= GRAVE { Weight::Vital } else { Weight::Notable }, format!("{text}."));
    }
    gunnery(board, &events).into_iter().for_each(|(weight, text)| add(weight, text));
    let mends = events.iter().filter(|event| matches!(event, Event::Mended { .. }));
    mends.filter_map(|event| explain(event)).for_each(|text| add(Weight::Notable, text));
    seamanship(board, &events).into_iter().for_each(|text| add(Weight::Routine, text));
    let notices = events.iter().map(|event| notice(event)).chain([
        taken_aback(board, &events),
        sightings(&events),
        initiative(board, &events),
        still_running_on(&events),
        board.ending.is_none().then(|| format!("Wind {}.", board.wind)),
    ]);
    notices.flatten().for_each(|text| add(Weight::Vital, text));

    let gist = match (board.ending, news.first()) {
        (Some(Ending { winner: Some(winner), .. }), _) => {
            format!("the {} win", board.fleet(winner).people())
        }
        (Some(_), _) if board.terms.in_campaign => "no victor".to_owned(),
        (Some(_), _) => "a draw".to_owned(),
        (None, Some((2.., text))) => text.replace("**", ""),
        (None, _) => gist(board, &events),
    };
    Report { headline: format!("{}, {}: {gist}", board.terms.title, span(board, told)), lines }
}

/// The turns in which something was played.
fn span(board: &Board, told: &[&Addressed<Event>]) -> String {
    let is_play = |event: &Event| match event {
        Event::Initiative { .. } | Event::InitiativeGranted { .. } => !board.terms.alternating,
        other => matches!(other, Event::Activated { .. }),
    };
    let played = || told.iter().filter(|told| is_play(&told.event)).map(|told| told.turn);
    turns(board, played().min().unwrap_or(board.turn), played().max().unwrap_or(board.turn))
}

/// The gravest first.
fn ranked_news(board: &Board, events: &[&Event]) -> Vec<(u8, String)> {
    let current = events.iter().filter(|event| !is_overtaken(event, events));
    let mut all: Vec<_> = current.filter_map(|event| news(board, event)).collect();
    all.extend(melees(events).map(|text| (1, text)));
    all.sort_by_key(|&(rank, _)| Reverse(rank));
    all
}

fn opening(board: &Board, events: &[&Event]) -> Report {
    let fleet = |fleet: FleetId| {
        let admiral = board
            .by_seniority(fleet)
            .first()
            .map(|it| format!(" under {}", it.name))
            .unwrap_or_default();
        let (side, ships) =
            (board.fleet(fleet), count(board.roster(fleet).count(), "ship", "ships"));
        format!("{}: {ships}{admiral}, Audacity {}.", side.nation, side.audacity)
    };
    let advice = if board.ships.iter().any(|ship| ship.anchored && !ship.is_battery()) {
        "Ships fire by themselves. To close and fight, try `/o all: engage 3`, and `weigh` any \
         that are at anchor."
    } else {
        "Ships keep their line and fire by themselves. To close and fight, try `/o all: engage 3`."
    };
    let lines = FleetId::BOTH
        .map(fleet)
        .into_iter()
        .chain([format!("Wind {}.", board.wind), special_rules(board).join(" ")]);
    let apart = |ship: &Ship| {
        board.in_service(FleetId::Second).map(|it| it.berth.distance(ship.berth)).min()
    };
    let far = board.in_service(FleetId::First).filter_map(apart).min()
        > Some(3 * board.tables.plotted.contact);
    let haste = far.then(|| {
        "The approach is long: once both sides have sent `all: full sail until contact`, it \
         plays itself."
            .to_owned()
    });
    let notices = events.iter().map(|event| notice(event));
    let notices =
        notices.chain([sightings(events), initiative(board, events), Some(advice.into()), haste]);
    let lines = lines.chain(notices.flatten()).filter(|text| !text.is_empty());
    Report {
        headline: format!("{}, {}: {}", board.terms.title, turns(board, 1, 1), distance(board)),
        lines: lines.map(|text| Line { weight: Weight::Vital, text }).collect(),
    }
}

fn distance(board: &Board) -> String {
    match FleetId::BOTH.map(|fleet| board.fighting(fleet).next().is_some()) {
        [true, true] => format!("the fleets are {} apart", count(board.gap(), "hex", "hexes")),
        [false, false] => "the fleets are coming up".to_owned(),
        [first, _] => {
            format!(
                "the {} are coming up",
                board.fleet(if first { FleetId::Second } else { FleetId::First }).people()
            )
        }
    }
}

/// At the alternating pace, who begins a new turn.
fn initiative(board: &Board, events: &[&Event]) -> Option<String> {
    let first =
        events.iter().rev().filter(|_| board.round.is_some()).find_map(|event| match event {
            Event::Initiative { first, .. } => first.as_ref(),
            Event::InitiativeGranted { first } => Some(first),
            _ => None,
        });
    first.map(|first| format!("The {first} move first in turn {}.", board.turn))
}

fn wind_shifted(events: &[&Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::WindCheck { shifted: true, .. }))
}

fn taken_aback(board: &Board, events: &[&Event]) -> Option<String> {
    let shifted = wind_shifted(events);
    let aback = |fleet: FleetId| {
        let in_irons = |ship: &&Ship| Way::of(board, ship) == Way::InIrons;
        let ships = board.fighting(fleet).filter(in_irons).count();
        let nation = &board.fleet(fleet).nation;
        (shifted && ships > 0)
            .then(|| count(ships, &format!("{nation} ship"), &format!("{nation} ships")))
    };
    let ships = list(FleetId::BOTH.into_iter().filter_map(aback), "and");
    (!ships.is_empty())
        .then(|| format!("That leaves {ships} in irons, to roll and turn off the wind."))
}

/// What led up to a ship's loss is not worth a line beside it.
fn is_overtaken(event: &Event, events: &[&Event]) -> bool {
    let is_end = |fate: &Fate| {
        matches!(fate, Fate::TakenBy(_) | Fate::Sank | Fate::Exploded | Fate::Swamped)
    };
    let is_gone = |name: &Name| befell(events, name, is_end);
    match event {
        Event::Befell { fate: Fate::Grappled(other) | Fate::MissedGrapple(other), .. } => {
            is_gone(other)
        }
        Event::Befell { ship, fate: Fate::CaughtFire | Fate::Burned(_) | Fate::FireOut } => {
            is_gone(ship)
        }
        _ => false,
    }
}

fn sightings(events: &[&Event]) -> Option<String> {
    let sighted = events.iter().filter_map(|event| match event {
        Event::Befell { ship, fate: Fate::Sighted(hex) } => Some(format!("{ship} at {hex}")),
        _ => None,
    });
    Some(list(sighted, "and"))
        .filter(|it| !it.is_empty())
        .map(|it| format!("**Sail ho!** To enter: {it}."))
}

/// From this rank up, news is never cut from a report.
const GRAVE: u8 = 5;

/// An event that gets a line of its own, and how much it matters.
fn news(board: &Board, event: &Event) -> Option<(u8, String)> {
    let (rank, text) = match event {
        Event::Admiral { admiral, fate } => {
            let rank = match fate {
                AdmiralFate::Killed | AdmiralFate::Lost | AdmiralFate::Left => 9,
                AdmiralFate::Wounded => 5,
                AdmiralFate::ShiftedTo(_) => 2,
            };
            (rank, format!("{admiral} {fate}"))
        }
        Event::Befell { ship, fate } => {
            let rank = match fate {
                Fate::Exploded | Fate::Swamped => 8,
                Fate::Sank | Fate::TakenBy(_) => 7,
                Fate::Struck | Fate::Exited => 6,
                Fate::Dismasted | Fate::Grounded(_) | Fate::Silenced => 5,
                Fate::Refloated => 2,
                Fate::Sighted(_) | Fate::Entered | Fate::Withdrew | Fate::NoRoomToPayOff => {
                    return None;
                }
                // A fire that is out again is no headline.
                Fate::CaughtFire if !board.on_map().any(|it| it.burning && it.name == *ship) => 1,
                Fate::CaughtFire | Fate::Grappled(_) => 3,
                Fate::Collided(_) | Fate::Fouled(_) => 2,
                Fate::Burned(_)
                | Fate::FireOut
                | Fate::Parted(_)
                | Fate::MissedGrapple(_)
                | Fate::Anchored
                | Fate::Weighed => 1,
                Fate::Hesitated | Fate::Slowed(_) | Fate::Damaged | Fate::Vulnerable => {
                    return None;
                }
            };
            (rank, format!("{ship} {fate}"))
        }
        Event::WithdrawalStopped { people } => {
            (10, format!("The {people} pass, so no more ships may withdraw this turn"))
        }
        Event::Conceded { people } => (10, format!("The {people} concede the battle")),
        _ => return None,
    };
    Some((rank, if rank >= GRAVE { format!("**{text}**") } else { text }))
}

/// One line for each melee, with the losses of all its rounds.
fn melees(events: &[&Event]) -> impl Iterator<Item = String> {
    let mut melees: Vec<([&Name; 2], [u8; 2])> = Vec::new();
    for event in events {
        let Event::MeleeRound { sides: [(a, _), (b, _)], losses } = event else { continue };
        match melees.last_mut().filter(|(ships, _)| *ships == [a, b]) {
            Some((_, lost)) => *lost = [0, 1].map(|side| lost[side].saturating_add(losses[side])),
            None => melees.push(([a, b], *losses)),
        }
    }
    melees.into_iter().map(|([a, b], lost)| {
        format!("Melee: {a} loses {}, {b} {}", count(lost[0], "marine", "marines"), lost[1])
    })
}

/// The headline of a turn in which nothing grave happened.
fn gist(board: &Board, events: &[&Event]) -> String {
    let heaviest = salvos(events).max_by_key(|salvo| severity(salvo.felt));
    match heaviest {
        Some(salvo) if salvo.raked().is_some() && salvo.hits.hull > 0 => {
            format!("{} rakes {}", salvo.firer, salvo.target)
        }
        Some(salvo) if salvos(events).count() <= FEW_BROADSIDES => {
            format!("{} fires on {}", salvo.firer, salvo.target)
        }
        Some(_) => format!("{} broadsides", salvos(events).count()),
        None if wind_shifted(events) => "the wind shifts".to_owned(),
        None => {
            let mut movers = events.iter().filter_map(|it| {
                if let Event::Activated { who } = it { who.as_ref() } else { None }
            });
            match (movers.next(), movers.next()) {
                (Some(who), None) => format!("{who} moves, and {}", distance(board)),
                _ => distance(board),
            }
        }
    }
}

/// Tacks and failed command tests, a line for each kind.
fn seamanship(board: &Board, events: &[&Event]) -> Vec<String> {
    let line = |label: &str, pick: &dyn Fn(&Event) -> Option<&Name>| {
        let mut names: Vec<&Name> = Vec::new();
        for name in events.iter().filter_map(|event| pick(event)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let others = names.split_off(names.len().min(MOST_NAMES)).len();
        let others = if others > 0 { format!(" and {others} more") } else { String::new() };
        (!names.is_empty()).then(|| format!("{label}: {}{others}.", join(names, ", ")))
    };
    let tacked = line("Tacked", &|event| match event {
        Event::Tacked { ship, mp: Some(_), was_in_irons: false, .. } => Some(ship),
        _ => None,
    });
    let is_in_irons = |name: &Name| {
        let her = ship_called(board, name).filter(|ship| ship.is_on_map() && ship.is_manned());
        her.is_some_and(|ship| Way::of(board, ship) == Way::InIrons)
    };
    let in_irons = line("Caught in irons", &|event| match event {
        Event::Tacked { ship, mp: None, .. } if is_in_irons(ship) => Some(ship),
        _ => None,
    });
    let hemmed_in = line("In irons, with no room to pay off", &|event| match event {
        Event::Befell { ship, fate: Fate::NoRoomToPayOff } if is_in_irons(ship) => Some(ship),
        _ => None,
    });
    // A ship with nobody to attack has lost nothing by it.
    let near_enemy = |ship: &Ship| board.enemy_distance(ship.fleet, ship.berth) <= USEFUL_RANGE;
    let in_range = |name: &Name| ship_called(board, name).is_some_and(near_enemy);
    let hesitated = line("Out of command, and could fire only in defence", &|event| match event {
        Event::Befell { ship, fate: Fate::Hesitated } if in_range(ship) => Some(ship),
        _ => None,
    });
    let entered = line("Entered", &|event| match event {
        Event::Befell { ship, fate: Fate::Entered } => Some(ship),
        _ => None,
    });
    let withdrew = line("Withdrew", &|event| match event {
        Event::Befell { ship, fate: Fate::Withdrew } => Some(ship),
        _ => None,
    });
    [withdrew, entered, tacked, in_irons, hemmed_in, hesitated].into_iter().flatten().collect()
}

/// What the players must know before they give their next orders.
fn notice(event: &Event) -> Option<String> {
    Some(match event {
        Event::WindCheck { wind, shifted: true, .. } => {
            format!("**The wind shifts**, and now blows toward {}.", wind.toward)
        }
        Event::Hindered { ships, hindrance: Hindrance::Wind, heading } => {
            format!(
                "{ships} could not sail into the wind, and turned together to heading {heading}."
            )
        }
        Event::Hindered { ships, hindrance: Hindrance::SeaRoom, heading } => {
            format!("{ships} ran out of sea room, and turned to heading {heading}.")
        }
        Event::HandedOver { .. } => explain(event)?,
        Event::NewPass => {
            "**The fleets draw off for another pass.** Ships keep their damage, and all signals \
             lapse."
                .to_owned()
        }
        Event::Tested { who, test: Test::Batteries, roll, needs } => {
            format!(
                "{who} are {}.",
                if needs.is_met(roll) { "ready" } else { "not ready, and take no part" }
            )
        }
        Event::Halted(Halt::Contact) => {
            "The fleets are in contact, so play stops for orders.".to_owned()
        }
        Event::Halted(Halt::UnderFire) => "Shots are fired, so play stops for orders.".to_owned(),
        Event::Halted(Halt::NoNearer) => {
            "The fleets are no nearer, so play stops for orders. `/o all: engage 3` closes."
                .to_owned()
        }
        Event::Halted(Halt::WindShift) => "Play stops for the change of wind.".to_owned(),
        Event::Halted(Halt::SignalNotKept) => {
            "Play stops, because a signal cannot be kept.".to_owned()
        }
        Event::Halted(Halt::LongRun) => "Still no contact, so play stops for orders.".to_owned(),
        _ => return None,
    })
}

/// Said after a stop short of contact, so that nobody wonders whether to order it again.
fn still_running_on(events: &[&Event]) -> Option<String> {
    let stands = |event: &&Event| match event {
        Event::Halted(halt) => !matches!(halt, Halt::Contact | Halt::NewPass),
        _ => false,
    };
    let text = "`until contact` still stands: **Carry on** runs on again.";
    events.iter().any(stands).then(|| text.to_owned())
}
