//! Putting a scenario's ships, admirals and batteries on the board.

use toml::Spanned;

use super::file::{Arrives, BatteryEntry, FleetEntry, ShipEntry};
use super::stock::{self, Class};
use super::{MOST_SHIPS, name};
use crate::engine::names::unmarked;
use crate::engine::{Mistakes, ScenarioError, SourceFile};
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::counter::{Counter, Face, Guns};
use crate::games::flying_colors::hex::{Berth, Direction, Hex};
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{
    Admiral, AdmiralId, Arrival, Craft, FleetId, Health, Presence, Ship, ShipId,
};
use crate::text::list;

const MOST_BATTERIES: usize = 10;

/// Puts on the board whatever has no mistake, and gives the remarks for the file's author.
pub(super) fn deploy(
    source: SourceFile,
    board: &mut Board,
    fleets: [&FleetEntry; 2],
    mistakes: &mut Mistakes,
) -> Vec<String> {
    let mut guesses = Guesses::default();
    for (fleet, entry) in FleetId::BOTH.into_iter().zip(fleets) {
        ships(source, board, fleet, entry, &mut guesses, mistakes);
    }
    for (fleet, entry) in FleetId::BOTH.into_iter().zip(fleets) {
        let fits = entry.batteries.len() <= MOST_BATTERIES;
        let cause = format_args!("a side has at most {MOST_BATTERIES} batteries");
        mistakes.note(source.ensure(fits, &entry.nation, cause));
        for listed in entry.batteries.iter().take(MOST_BATTERIES) {
            board.ships.extend(mistakes.note(battery(source, board, fleet, listed)));
        }
    }
    board.tell_namesakes_apart();
    guesses.settle(board)
}

/// The ships of which a file left something unsaid.
#[derive(Default)]
struct Guesses {
    /// Ships of the line that were given one hex and a heading, and no length.
    short: Vec<ShipId>,
    /// Those given by their guns, of a navy that has no classes.
    borrowed: Vec<ShipId>,
}

impl Guesses {
    /// Gives each ship of the line her stern. One with no room for it stays short, since a file
    /// that a server keeps must go on loading.
    fn settle(mut self, board: &mut Board) -> Vec<String> {
        self.short.retain(|&id| {
            let long = Ship { berth: Berth { long: true, ..board[id].berth }, ..board[id].clone() };
            lies_clear(board, &long).map(|()| board[id] = long).is_err()
        });
        let remark = |ships: &[ShipId], says: &str| {
            let names = list(ships.iter().map(|&id| &board[id].name), "and");
            (!ships.is_empty()).then(|| format!("{names}: {says}"))
        };
        let short = "one hex long, since there is no room for a stern. Leave room, or write \
            hexes = 1.";
        let borrowed = format!(
            "given the counter of a {} ship of the same guns, since that navy has none of its own.",
            stock::USUAL_NAVY
        );
        remark(&self.short, short).into_iter().chain(remark(&self.borrowed, &borrowed)).collect()
    }
}

/// What a ship is, from her own counter, her name or her guns.
struct Make<'f> {
    name: &'f str,
    counter: Counter,
    guns: Option<u8>,
    hexes: Option<u8>,
    is_borrowed: bool,
}

fn ships(
    source: SourceFile,
    board: &mut Board,
    fleet: FleetId,
    side: &FleetEntry,
    guesses: &mut Guesses,
    mistakes: &mut Mistakes,
) {
    let chiefs = side.ships.iter().filter(|it| it.flagship && it.admiral.is_some()).count();
    if !(1..=MOST_SHIPS).contains(&side.ships.len()) {
        let cause = format!("a fleet has from 1 to {MOST_SHIPS} ships");
        mistakes.add(source.fault(&side.nation, cause));
    } else if chiefs != 1 {
        let cause = "a fleet needs one ship with an admiral and flagship = true";
        mistakes.add(source.fault(&side.nation, cause));
    }
    for entry in side.ships.iter().take(MOST_SHIPS) {
        let admiral = entry.admiral.as_ref().map(|it| admiral(source, board, fleet, it, entry));
        let admiral = admiral.and_then(|admiral| mistakes.note(admiral));
        let berth = mistakes.note(berth(source, side, entry));
        let make = mistakes.note(make(source, &board.fleet(fleet).nation, entry));
        let Some((make, (berth, at))) = make.zip(berth) else { continue };
        let ship = ship(source, board, fleet, entry, &make, berth);
        let Some(mut ship) = mistakes.note(ship) else { continue };
        let placed = match entry.enters() {
            true => to_enter(board, &mut ship, entry),
            false => lies_clear(board, &ship),
        };
        if mistakes.note(placed.map_err(|cause| source.fault(at, cause))).is_none() {
            continue;
        }
        let is_short = !ship.berth.long && entry.hexes.is_none() && make.hexes.is_none();
        let is_of_the_line = make.counter.front.guns.rate.is_of_the_line();
        guesses.short.extend((is_short && is_of_the_line).then_some(ship.id));
        guesses.borrowed.extend(make.is_borrowed.then_some(ship.id));
        board.admirals.extend(admiral);
        board.ships.push(ship);
    }
}

/// The next ship of the board, if her name is free. The name comes with its place in the file.
fn launch(
    source: SourceFile,
    board: &Board,
    fleet: FleetId,
    (at, called): (&Spanned<String>, &str),
    counter: Counter,
    berth: Berth,
) -> Result<Ship, ScenarioError> {
    let name = name(source, at, called)?;
    if board.ships.iter().any(|ship| ship.fleet == fleet && fold(&ship.name) == fold(&name)) {
        return Err(source.fault(at, format!("this fleet already has a {name}")));
    }
    Ok(Ship::new(ShipId(board.ships.len() as u8), name, fleet, counter, berth))
}

fn make<'f>(
    source: SourceFile,
    fleet: &str,
    entry: &'f ShipEntry,
) -> Result<Make<'f>, ScenarioError> {
    let name = entry.name.get_ref().trim();
    let nation = entry.nation.as_ref().map_or(fleet, |it| it.get_ref().trim());
    let range = if entry.counter.is_some() { 1..=*stock::GUNS.end() } else { stock::GUNS };
    let guns = entry.guns.as_ref().map(|it| source.within(it, "guns", range));
    let guns = guns.transpose()?.map(|guns| guns as u8);
    if let Some(counter) = entry.counter {
        return Ok(Make { name, counter, guns, hexes: None, is_borrowed: false });
    }
    let fault = |cause: String| source.fault(&entry.name, cause);
    match (stock::named(nation, name), guns) {
        (Ok(known), _) if guns.is_none_or(|guns| guns == known.guns) => Ok(Make {
            name: &known.name,
            counter: known.counter,
            guns: Some(known.guns),
            hexes: Some(known.hexes),
            is_borrowed: false,
        }),
        (unknown, None) => Err(fault(unknown.err().unwrap_or_default())),
        (_, Some(carried)) => {
            let class = Class::of(nation, carried).map_err(fault)?;
            let is_borrowed = class.is_borrowed_by(nation);
            Ok(Make { name, counter: class.counter, guns, hexes: Some(class.hexes), is_borrowed })
        }
    }
}

/// Where she lies or enters, and where the file says so.
fn berth<'f>(
    source: SourceFile,
    side: &'f FleetEntry,
    entry: &'f ShipEntry,
) -> Result<(Berth, &'f Spanned<String>), ScenarioError> {
    let at = entry.at.as_ref().or(side.entry.as_ref()).ok_or_else(|| {
        source.fault(&entry.name, "a ship needs `at`, unless her fleet has an `entry`")
    })?;
    Ok((at.get_ref().parse().map_err(|cause: String| source.fault(at, cause))?, at))
}

fn ship(
    source: SourceFile,
    board: &Board,
    fleet: FleetId,
    entry: &ShipEntry,
    make: &Make<'_>,
    mut berth: Berth,
) -> Result<Ship, ScenarioError> {
    let called = match &entry.called {
        Some(called) => (called, called.get_ref().as_str()),
        None => (&entry.name, unmarked(make.name)),
    };
    let hexes = entry.hexes.as_ref().map(|hexes| source.within(hexes, "hexes", 1..=2));
    let hexes = hexes.transpose()?.or(make.hexes.map(u32::from));
    berth.long = hexes.map_or(berth.long || entry.enters(), |hexes| hexes > 1);
    let mut ship = launch(source, board, fleet, called, make.counter, berth)?;
    let navy = entry.nation.as_ref().map(|it| name(source, it, it.get_ref()));
    ship.navy = navy.transpose()?;
    ship.guns = make.guns;
    ship.repeats_flag = entry.repeats_flag;
    ship.anchored = entry.anchored && !entry.enters();
    ship.anchorings = ship.anchored.into();
    if let Some(hits) = &entry.rigging_hits {
        let most = board.tables.damage.dismasted_at.saturating_sub(1);
        ship.rigging_hits = source.within(hits, "rigging_hits", 0..=most.into())? as u8;
    }
    if let Some(craft) = &entry.craft {
        ship.craft = *craft.get_ref();
        if ship.is_battery() {
            return Err(source.fault(craft, "a battery goes in the fleet's `batteries`"));
        }
    }
    Ok(ship)
}

fn battery(
    source: SourceFile,
    board: &Board,
    fleet: FleetId,
    entry: &BatteryEntry,
) -> Result<Ship, ScenarioError> {
    let misplaced = |cause: String| source.fault(&entry.at, cause);
    let hex = entry.at.get_ref().parse::<Hex>().map_err(|error| misplaced(error.to_string()))?;
    let guns = Guns { rate: entry.rate, mark: None, shape: None };
    let face = Face { guns, hull: source.within(&entry.hull, "hull", 1..=99)? as u8, marines: 1 };
    let counter =
        Counter { front: face, damaged: face, vp: source.within(&entry.vp, "vp", 1..=99)? as u8 };
    let berth = Berth { bow: hex, heading: Direction::UP, long: false };
    let called = (&entry.name, entry.name.get_ref().as_str());
    let battery =
        Ship { craft: Craft::Battery, ..launch(source, board, fleet, called, counter, berth)? };
    lies_clear(board, &battery).map(|()| battery).map_err(misplaced)
}

/// An admiral aboard the board's next ship.
fn admiral(
    source: SourceFile,
    board: &Board,
    fleet: FleetId,
    entry: &Spanned<String>,
    listed: &ShipEntry,
) -> Result<Admiral, ScenarioError> {
    let (called, values) = entry.get_ref().trim().rsplit_once(' ').unwrap_or_default();
    let digit = |text: &str| text.parse::<u8>().ok().filter(|&n| n <= 20);
    let values: Option<Vec<u8>> = values.split('-').map(digit).collect();
    let Some(&[rank, range, quality]) = values.as_deref() else {
        return Err(source
            .fault(entry, "an admiral is a name and Rank-Range-Quality, such as Hughes 3-7-3"));
    };
    Ok(Admiral {
        id: AdmiralId(board.admirals.len() as u8),
        name: name(source, entry, called)?,
        fleet,
        rank,
        range: range.into(),
        quality: if listed.sick { 0 } else { quality },
        vp: rank + quality,
        in_chief: listed.flagship,
        aboard: ShipId(board.ships.len() as u8),
        health: Health::Well,
    })
}

fn on_the_sheets(board: &Board, hex: Hex) -> Result<(), String> {
    if board.terms.sheets.contains(hex) {
        Ok(())
    } else {
        Err(format!("{hex} is not on this scenario's sheets"))
    }
}

fn lies_clear(board: &Board, ship: &Ship) -> Result<(), String> {
    on_the_sheets(board, ship.berth.bow)?;
    if let Some(other) = board.in_the_way(ship.id, ship.berth) {
        return Err(format!("{} would share a hex with {}", ship.name, board[other].name));
    }
    match (ship.is_battery(), board.terms.terrain.is_ashore(ship.berth)) {
        (true, false) => Err(format!("{} must be on land", ship.name)),
        (false, true) => Err(format!("{} would be on land", ship.name)),
        _ => Ok(()),
    }
}

/// Takes her from her entry hex to her place off the map.
fn to_enter(board: &Board, ship: &mut Ship, entry: &ShipEntry) -> Result<(), String> {
    let Berth { bow: through, heading, .. } = ship.berth;
    for offset in 0..if entry.scattered { 10 } else { 1 } {
        let hex = Hex::at(through.column() + offset, through.row());
        on_the_sheets(board, hex)?;
        if board.terms.sheets.contains(hex.toward(heading, -1)) || !board.terms.terrain.is_deep(hex)
        {
            return Err(format!(
                "ships enter by deep water at the edge of the map, heading onto it, and {hex} is \
                 not so"
            ));
        }
    }
    ship.berth = board.queue_at(through, ship.berth);
    let awaited = |turn| Presence::Awaited(Arrival { through, turn, scattered: entry.scattered });
    ship.presence = match entry.arrives {
        None if entry.scattered => awaited(Some(1)),
        None => Presence::Entering { through },
        Some(Arrives::Rolled) => awaited(None),
        Some(Arrives::Turn(turn)) => awaited(Some(turn)),
    };
    Ok(())
}
