//! The position in a few lines, and each ship's card.

use crate::engine::SeatId;
use crate::engine::names::{Found, find};
use crate::games::black_flag::board::{Board, Craft, Fate, Freighter, Pilot, Voyage};
use crate::games::black_flag::orders::Fault;
use crate::games::black_flag::pirate::{Pirate, Posture};
use crate::games::black_flag::rules::combat::Steal;
use crate::games::black_flag::rules::pay::Credits;
use crate::games::black_flag::space::SIDE;
use crate::games::black_flag::turn::freighter_move;
use crate::text::{UserText, capitalise, count, join, list};

fn crafts(board: &Board) -> impl Iterator<Item = Craft> {
    let pilots = board.pilots.iter().map(|it| Craft::Pilot(it.id));
    let pirates = board.pirates.iter().filter(|it| it.remains()).map(|it| Craft::Pirate(it.id));
    pilots.chain(pirates).chain(board.freighters.iter().map(|it| Craft::Freighter(it.id)))
}

pub fn unit_names(board: &Board) -> Vec<String> {
    crafts(board).map(|craft| craft.to_string()).collect()
}

/// By its number, its kind, or `me`.
pub fn find_craft(board: &Board, seat: Option<SeatId>, typed: &str) -> Result<Craft, Fault> {
    let mut names: Vec<(String, Craft)> =
        crafts(board).map(|craft| (craft.to_string(), craft)).collect();
    for pilot in &board.pilots {
        let names_of = [
            format!("a{}", pilot.id.0),
            format!("anvil{}", pilot.id.0),
            pilot.ship.build.name.to_string(),
        ];
        names.extend(names_of.map(|name| (name, Craft::Pilot(pilot.id))));
    }
    let remaining = board.pirates.iter().filter(|pirate| pirate.remains());
    names.extend(
        remaining.map(|pirate| (pirate.kind.class.name.to_string(), Craft::Pirate(pirate.id))),
    );
    names.extend(
        seat.and_then(|seat| board.ship_of(seat))
            .map(|own| ("me".to_owned(), Craft::Pilot(own.id))),
    );
    // P1 is not short for P10.
    let numbered = typed.trim().ends_with(|c: char| c.is_ascii_digit());
    names.retain(|(name, _)| {
        !numbered || name.len() <= typed.trim().len().max(2) || name.starts_with("Anvil")
    });
    match find(typed, names) {
        Found::One(craft) => Ok(craft),
        _ => Err(Fault::NoSuchShip {
            typed: UserText::echo(typed),
            known: list(unit_names(board), "and"),
        }),
    }
}

fn pilot_line(pilot: &Pilot) -> String {
    let ship = &pilot.ship;
    let head = format!("**{}**, {}", pilot.id, ship.build.name);
    let lost = list(ship.disabled().map(|part| &part.name), "and");
    match pilot.fate {
        Fate::Destroyed => format!("{head}: shot down."),
        Fate::Withdrawn | Fate::Home => format!("{head}: withdrawn."),
        Fate::Flying => format!(
            "{head}{}: Hull {} of {}, Evasion {}, at {}{}.",
            if pilot.token { ", escort" } else { "" },
            ship.hull,
            ship.full_hull,
            ship.evasion,
            ship.pose,
            if lost.is_empty() { lost } else { format!("; {lost} disabled") }
        ),
    }
}

fn pirate_line(pirate: &Pirate) -> String {
    let place = match pirate.posture {
        Posture::Inbound => "inbound".to_owned(),
        Posture::Fleeing => format!("fleeing, at {}", pirate.pose.at),
        _ => format!("at {}", pirate.pose),
    };
    let (id, class, full) = (pirate.id, &pirate.kind.class.name, pirate.kind.hull());
    format!(
        "**{id}**, {class}: Hull {} of {full}, Evasion {}, {place}.",
        pirate.hull, pirate.evasion
    )
}

pub(super) fn voyage(freighter: &Freighter) -> String {
    match freighter.voyage {
        Voyage::UnderWay => format!("{} cm to go", (SIDE - freighter.at.y()).ceil()),
        Voyage::Escaped => "escaped".into(),
        Voyage::Captured => "captured".into(),
    }
}

pub fn status(board: &Board) -> String {
    let convoy = join(board.freighters.iter().map(|it| format!("{} {}", it.id, voyage(it))), ", ");
    let goal = if board.is_won() {
        "The mission is won".into()
    } else {
        format!("{} must escape", board.needed())
    };
    let head = format!("Round {}, wave {}. {goal}: {convoy}.", board.round, board.waves);
    let pirates = board.pirates.iter().filter(|pirate| pirate.remains()).map(pirate_line);
    join([head].into_iter().chain(board.pilots.iter().map(pilot_line)).chain(pirates), "\n")
}

pub fn unit(board: &Board, craft: Craft) -> Option<String> {
    let lines = match craft {
        Craft::Pilot(id) => pilot_card(board.pilot(id)?),
        Craft::Pirate(id) => pirate_card(board, board.pirate(id)?),
        Craft::Freighter(id) => freighter_card(board, board.freighter(id)?),
    };
    Some(join(lines, "\n"))
}

fn pilot_card(pilot: &Pilot) -> Vec<String> {
    let (ship, build) = (&pilot.ship, &pilot.ship.build);
    let mut lines = vec![
        pilot_line(pilot),
        format!(
            "Power {} of {}. It vents {} cubes as it activates.",
            ship.power(),
            build.power,
            build.vent
        ),
        format!("Forced move: {}. {}.", build.forced, capitalise(&build.talent.to_string())),
    ];
    for (slot, part) in ship.parts.iter().enumerate() {
        let state = match part.cubes.count() {
            _ if part.disabled => format!(" ⚠ disabled, {}P to repair", part.card.repair),
            0 => String::new(),
            _ => format!(" · holds {}", part.cubes),
        };
        lines.push(format!("{}. **{}**: {}{state}", slot + 1, part.card.name, part.card.purpose()));
    }
    let kills = count(pilot.bounties.len(), "kill", "kills");
    lines.push(format!(
        "{kills}, worth {}. The autopilot will `{}`.",
        Credits(pilot.bounties.iter().sum()),
        pilot.duty
    ));
    lines
}

fn pirate_card(board: &Board, pirate: &Pirate) -> Vec<String> {
    let class = &pirate.kind.class;
    let nerve = match (pirate.resolve, pirate.flees_at()) {
        (Some(resolve), Some(hull)) => format!("{resolve}: it flees at Hull {hull} or less."),
        _ => "It fights to the death.".to_owned(),
    };
    let mut lines = vec![
        pirate_line(pirate),
        format!("Gun: {}.", class.gun),
        format!("{nerve} Its kill is worth {}.", Credits(board.terms.rewards.bounty(&pirate.kind))),
    ];
    lines.extend(
        pirate
            .salvos
            .iter()
            .map(|it| format!("{} missiles from {} are on their way.", it.weapon.dice, it.by)),
    );
    if !pirate.is_broken() {
        let all = pirate.unplayed.is_empty();
        let cards: Vec<_> = class
            .deck
            .iter()
            .enumerate()
            .filter(|(nth, _)| all || pirate.unplayed.contains(nth))
            .collect();
        lines.push("Its next card is one of:".into());
        lines.extend(
            cards
                .chunk_by(|a, b| a.1 == b.1)
                .map(|alike| format!("- {} × {}", alike.len(), alike[0].1)),
        );
    }
    lines
}

fn freighter_card(board: &Board, freighter: &Freighter) -> Vec<String> {
    let head = format!("**{}**, freighter: {}.", freighter.id, voyage(freighter));
    if freighter.voyage != Voyage::UnderWay {
        return vec![head];
    }
    let escorts = board.escorts_of(freighter);
    let thieves = board.unbroken().filter(|it| it.pose.at.range(freighter.at) == 1);
    let thieves = list(thieves.map(|pirate| pirate.id), "and");
    let danger = if thieves.is_empty() {
        "No pirate is at Range 1".into()
    } else {
        format!("At Range 1: {thieves}")
    };
    vec![
        head,
        format!(
            "At {}. With {} at Range 1, as now, it moves {} cm.",
            freighter.at,
            count(escorts, "escort", "escorts"),
            freighter_move(escorts)
        ),
        format!("{danger}. A Steal succeeds {:.1}% of the time.", 100.0 * Steal::chance()),
    ]
}
