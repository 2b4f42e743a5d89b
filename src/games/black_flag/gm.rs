//! What a GM may change in a mission.

use std::sync::Arc;

use super::board::{Board, Craft, Fate, Terms, Trail, Voyage};
use super::cards::{Cards, Cubes};
use super::pirate::{Enemy, Pirate, PirateId, Posture};
use super::rules::combat::MOST_EVASION;
use super::space::{Heading, SIDE, Spot};
use super::turn::Round;
use super::umpire::{ENEMIES, enemies};
use super::wording::find_craft;
use crate::engine::{Refusal, Suggestion, words};
use crate::tables::Table;
use crate::text::{UserText, list};

const MOST_PIRATES: usize = 12;

pub fn examples(board: &Board) -> Vec<Suggestion> {
    let pilot = board.pilots.first().map(|it| (it.id, it.ship.parts.first()));
    let mut offers = Vec::new();
    if let Some((id, Some(part))) = pilot {
        let part = &part.card.name;
        offers.extend([
            (
                format!("{id} hull 5"),
                "Sets a pilot's or a pirate's Hull, and brings back a pilot who was shot down",
            ),
            (format!("{id} evasion 3"), "Until it next activates"),
            (format!("{id} at 40/25"), "Moves any ship, in cm as the map is ruled"),
            (format!("{id} heading north-east"), "Turns a pilot or a pirate"),
            (format!("{id} disable {part}"), "Or `repair`"),
            (format!("{id} vent"), "Clears every cube"),
            (format!("{id} token"), "Gives or takes away an Escort token"),
        ]);
    }
    let pirate = board.pirates.iter().find(|pirate| pirate.remains());
    offers.extend(
        pirate.map(|it| (format!("{} remove", it.id), "Takes a pirate away, for no credit")),
    );
    offers
        .push(("add Marauder +2 Hull".into(), "A further pirate, which deploys when it activates"));
    offers.extend(
        board
            .convoy()
            .next()
            .map(|it| (format!("{} captured", it.id), "Or `escaped`, or `restore`")),
    );
    offers.into_iter().map(|(order, meaning)| Suggestion::new(order, meaning)).collect()
}

/// Makes the edit, and says what it did. A refusal changes nothing.
pub fn edit(board: &mut Board, text: &str) -> Result<String, Refusal> {
    let instead = examples(board).into_iter().next().map(|example| example.order);
    let change = change(board, text).map_err(|why| Refusal { why, instead })?;
    board.moment += 1;
    let ends = if Round::on(board).is_over() { " That ends the mission." } else { "" };
    Ok(format!("{change}.{ends}"))
}

fn change(board: &mut Board, text: &str) -> Result<String, String> {
    if let Some(kind) = text.trim().to_lowercase().strip_prefix("add ") {
        return add(board, kind);
    }
    let typed = words::split(text);
    let typed: Vec<&str> =
        typed.iter().map(String::as_str).filter(|word| ![":", ",", "to"].contains(word)).collect();
    let (name, change) =
        typed.split_at(typed.len().min(if typed.first() == Some(&"anvil") { 2 } else { 1 }));
    let craft = find_craft(board, None, &name.join(" ")).map_err(|fault| fault.to_string())?;
    let unknown = || {
        format!(
            "“{}” is not an edit for {craft}. `/gm edit` alone lists them.",
            UserText::echo(text)
        )
    };
    let said = match craft {
        Craft::Pilot(_) => pilot(board, craft, change),
        Craft::Pirate(_) => pirate(board, craft, change),
        Craft::Freighter(_) => freighter(board, craft, change),
    };
    Ok(format!("{craft} {}", said?.ok_or_else(unknown)?))
}

/// What was done, to follow the ship's name, or `None` if the words are no edit.
type Edited = Result<Option<String>, String>;

fn number(typed: &str, least: u8, most: u8, what: &str) -> Result<u8, String> {
    typed
        .parse()
        .ok()
        .filter(|n| (least..=most).contains(n))
        .ok_or(format!("Its {what} can be {least} to {most}."))
}

fn spot(typed: &str) -> Result<Spot, String> {
    let cm = |text: &str| text.parse().ok().filter(|cm| (0.0..=SIDE).contains(cm));
    let read = typed.split_once('/').and_then(|(x, y)| Some(Spot::cm(cm(x)?, cm(y)?).clamped()));
    read.ok_or("A place is like 40/25: centimetres east, then north, each from 0 to 90.".into())
}

fn heading(words: &[&str]) -> Result<Heading, String> {
    Heading::named(&words.join(" "))
        .ok_or("A heading is one of the eight points, like north or south-west.".into())
}

fn add(board: &mut Board, kind: &str) -> Result<String, String> {
    if board.pirates.iter().filter(|pirate| pirate.remains()).count() >= MOST_PIRATES {
        return Err(format!("The area holds {MOST_PIRATES} pirates at most."));
    }
    let kind = Enemy::read(Cards::built_in()?, kind)
        .map_err(|cause| format!("That is no pirate: {cause}."))?;
    let id = u16::try_from(board.pirates.len() + 1)
        .map(PirateId)
        .map_err(|_| "There have been too many pirates.")?;
    let said = format!("{id}, a {kind}, is inbound");
    board.pirates.push(Pirate::inbound(id, kind, None));
    Ok(said)
}

fn pilot(board: &mut Board, craft: Craft, change: &[&str]) -> Edited {
    let Some(pilot) = board.pilots.iter_mut().find(|it| Craft::Pilot(it.id) == craft) else {
        return Ok(None);
    };
    if matches!(pilot.fate, Fate::Withdrawn | Fate::Home) {
        return Err(format!("{craft} has resigned."));
    }
    let ship = &mut pilot.ship;
    Ok(Some(match *change {
        ["hull", hull] => {
            ship.hull = number(hull, 1, ship.full_hull, "Hull")?;
            let back = std::mem::replace(&mut pilot.fate, Fate::Flying) == Fate::Destroyed;
            format!("{}has Hull {}", if back { "flies again, and " } else { "" }, ship.hull)
        }
        ["evasion", evasion] => {
            ship.evasion = number(evasion, 0, MOST_EVASION, "Evasion")?;
            format!("has Evasion {}", ship.evasion)
        }
        ["at", place] => {
            (ship.pose.at, pilot.trail) = (spot(place)?, Trail::default());
            format!("is at {}", ship.pose.at)
        }
        ["heading", ref point @ ..] => {
            ship.pose.heading = heading(point)?;
            format!("heads {}", ship.pose.heading)
        }
        [verb @ ("disable" | "repair"), part] => {
            let names = || list(ship.parts.iter().map(|part| &part.card.name), "and");
            let slot =
                ship.slot_of(part).ok_or_else(|| format!("{craft}'s parts are {}.", names()))?;
            let part = &mut ship.parts[slot];
            (part.disabled, part.cubes) = (verb == "disable", Cubes::default());
            format!(
                "has its {} {}",
                part.card.name,
                if part.disabled { "disabled" } else { "working" }
            )
        }
        ["vent"] => {
            ship.parts.iter_mut().for_each(|part| part.cubes = Cubes::default());
            "has no cube on any part".into()
        }
        ["token"] => {
            pilot.token = !pilot.token;
            format!("has {} Escort token", if pilot.token { "an" } else { "no" })
        }
        _ => return Ok(None),
    }))
}

fn pirate(board: &mut Board, craft: Craft, change: &[&str]) -> Edited {
    let Some(pirate) = board.pirates.iter_mut().find(|it| Craft::Pirate(it.id) == craft) else {
        return Ok(None);
    };
    Ok(Some(match *change {
        ["hull", hull] => {
            pirate.hull = number(hull, 1, pirate.kind.hull(), "Hull")?;
            format!("has Hull {}", pirate.hull)
        }
        ["evasion", evasion] => {
            pirate.evasion = number(evasion, 0, MOST_EVASION, "Evasion")?;
            format!("has Evasion {}", pirate.evasion)
        }
        ["at", place] => {
            (pirate.pose.at, pirate.trail) = (spot(place)?, Trail::default());
            if pirate.posture == Posture::Inbound {
                pirate.posture = Posture::Fighting;
            }
            format!("is at {}", pirate.pose.at)
        }
        ["heading", ..] if !pirate.is_present() => {
            return Err(format!("{craft} has not deployed. Give it a place first."));
        }
        ["heading", ref point @ ..] => {
            pirate.pose.heading = heading(point)?;
            format!("heads {}", pirate.pose.heading)
        }
        ["remove"] => {
            (pirate.posture, pirate.trail) = (Posture::Gone, Trail::default());
            "is removed".into()
        }
        _ => return Ok(None),
    }))
}

fn freighter(board: &mut Board, craft: Craft, change: &[&str]) -> Edited {
    let Some(freighter) = board.freighters.iter_mut().find(|it| Craft::Freighter(it.id) == craft)
    else {
        return Ok(None);
    };
    let (voyage, at, said) = match *change {
        ["captured"] => (Voyage::Captured, freighter.at, "is captured"),
        ["escaped"] => (Voyage::Escaped, freighter.at, "has escaped"),
        ["restore"] => (Voyage::UnderWay, freighter.at.clamped(), "is under way at"),
        ["at", place] => (Voyage::UnderWay, spot(place)?, "is under way at"),
        _ => return Ok(None),
    };
    (freighter.voyage, freighter.at, freighter.trail) = (voyage, at, Trail::default());
    Ok(Some(if voyage == Voyage::UnderWay { format!("{said} {at}") } else { said.into() }))
}

pub fn house_tables(board: &Board) -> Vec<Table> {
    vec![enemies(&board.terms)]
}

pub fn replace_table(board: &mut Board, _title: &str, house: &Table) -> Result<(), Refusal> {
    let cards = Cards::built_in().map_err(Refusal::new)?;
    let mut terms = Terms::clone(&board.terms);
    for (side, enemy) in (0..).zip(&mut terms.enemies) {
        let missing = || {
            Refusal::new(format!(
                "{ENEMIES} needs a row for each roll from 0 to 9, and has none for {side}."
            ))
        };
        let cell = house.cell(house.place_of(side, 0).row.ok_or_else(missing)?, 0);
        let unclear = |cause| {
            Refusal::new(format!("Roll {side} has “{}”, but {cause}.", UserText::echo(cell)))
        };
        *enemy = Enemy::read(cards, cell).map_err(unclear)?;
    }
    board.terms = Arc::new(terms);
    Ok(())
}
