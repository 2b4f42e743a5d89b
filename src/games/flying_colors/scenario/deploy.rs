//! Putting a scenario's ships, admirals and batteries on the board.

use toml::Spanned;

use super::Source;
use super::file::{Arrives, BatteryEntry, FleetEntry, ShipEntry};
use crate::engine::ScenarioError;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::counter::{Counter, Face, Guns};
use crate::games::flying_colors::hex::{Berth, Direction, Hex};
use crate::games::flying_colors::names::{find, fold};
use crate::games::flying_colors::ship::{
    Admiral, AdmiralId, Arrival, Craft, FleetId, Health, Presence, Ship, ShipId,
};
use crate::games::flying_colors::tables::{Registered, register};

const MOST_SHIPS: usize = 60;
const MOST_BATTERIES: usize = 10;

impl Source<'_> {
    pub(super) fn deploy(
        &self,
        board: &mut Board,
        fleets: [&FleetEntry; 2],
    ) -> Result<(), ScenarioError> {
        for (fleet, entry) in FleetId::BOTH.into_iter().zip(fleets) {
            self.ships(board, fleet, entry)?;
        }
        for (fleet, entry) in FleetId::BOTH.into_iter().zip(fleets) {
            if entry.batteries.len() > MOST_BATTERIES {
                return Err(self.fault(
                    entry.nation.span(),
                    format!("a side has at most {MOST_BATTERIES} batteries"),
                ));
            }
            for battery in &entry.batteries {
                board.ships.push(self.battery(board, fleet, battery)?);
            }
        }
        board.tell_namesakes_apart();
        Ok(())
    }

    fn ships(
        &self,
        board: &mut Board,
        fleet: FleetId,
        entry: &FleetEntry,
    ) -> Result<(), ScenarioError> {
        if !(1..=MOST_SHIPS).contains(&entry.ships.len()) {
            return Err(self
                .fault(entry.nation.span(), format!("a fleet has from 1 to {MOST_SHIPS} ships")));
        }
        for listed in &entry.ships {
            let ship = self.ship(board, fleet, entry, listed)?;
            if let Some(admiral) = &listed.admiral {
                board.admirals.push(self.admiral(board, &ship, admiral, listed)?);
            }
            board.ships.push(ship);
        }
        if board
            .admirals
            .iter()
            .filter(|admiral| admiral.fleet == fleet && admiral.in_chief)
            .count()
            != 1
        {
            return Err(self.fault(
                entry.nation.span(),
                "a fleet needs one ship with an admiral and flagship = true",
            ));
        }
        Ok(())
    }

    /// The next ship of the board, if her name is free.
    fn launch(
        &self,
        board: &Board,
        fleet: FleetId,
        name: Spanned<&str>,
        counter: Counter,
        berth: Berth,
    ) -> Result<Ship, ScenarioError> {
        let (span, name) = (name.span(), self.name(name.span(), name.get_ref())?);
        if board.ships.iter().any(|ship| ship.fleet == fleet && fold(&ship.name) == fold(&name)) {
            return Err(self.fault(span, format!("this fleet already has a {name}")));
        }
        Ok(Ship::new(ShipId(board.ships.len() as u8), name, fleet, counter, berth))
    }

    fn ship(
        &self,
        board: &Board,
        fleet: FleetId,
        side: &FleetEntry,
        entry: &ShipEntry,
    ) -> Result<Ship, ScenarioError> {
        let (counter, registered) = match entry.counter {
            Some(counter) => (counter, None),
            None => self
                .registered(&board.fleet(fleet).nation, &entry.name)
                .map(|it| (it.counter, Some(it)))?,
        };
        let name = registered.map_or(entry.name.get_ref().trim(), |it| &it.name);
        let name = match &entry.called {
            Some(called) => Spanned::new(called.span(), called.get_ref().as_str()),
            None => Spanned::new(entry.name.span(), name.strip_suffix("-b").unwrap_or(name)),
        };
        let Some(at) = entry.at.as_ref().or(side.entry.as_ref()) else {
            return Err(
                self.fault(entry.name.span(), "a ship needs `at`, unless her fleet has an `entry`")
            );
        };
        let mut berth: Berth =
            at.get_ref().parse().map_err(|cause: String| self.fault(at.span(), cause))?;
        let enters = entry.at.is_none() || entry.arrives.is_some();
        let hexes = entry
            .hexes
            .as_ref()
            .map(|hexes| self.checks().within(hexes, "hexes", 1..=2))
            .transpose()?;
        berth.long = hexes
            .or(registered.map(|it| it.hexes.into()))
            .map_or(berth.long || enters, |hexes| hexes > 1);
        let mut ship = self.launch(board, fleet, name, counter, berth)?;
        ship.guns = registered.map(|it| it.guns);
        ship.repeats_flag = entry.repeats_flag;
        ship.anchored = entry.anchored && !enters;
        ship.anchorings = ship.anchored.into();
        if let Some(hits) = &entry.rigging_hits {
            let most = board.tables.damage.dismasted_at.saturating_sub(1);
            ship.rigging_hits = self.checks().within(hits, "rigging_hits", 0..=most.into())? as u8;
        }
        if let Some(craft) = &entry.craft {
            ship.craft = *craft.get_ref();
            if ship.is_battery() {
                return Err(self.fault(craft.span(), "a battery goes in the fleet's `batteries`"));
            }
        }
        let placed =
            if enters { to_enter(board, &mut ship, entry) } else { lies_clear(board, &ship) };
        placed.map(|()| ship).map_err(|cause| self.fault(at.span(), cause))
    }

    fn battery(
        &self,
        board: &Board,
        fleet: FleetId,
        entry: &BatteryEntry,
    ) -> Result<Ship, ScenarioError> {
        let misplaced = |cause: String| self.fault(entry.at.span(), cause);
        let hex =
            entry.at.get_ref().parse::<Hex>().map_err(|error| misplaced(error.to_string()))?;
        let guns = Guns { rate: entry.rate, mark: None, shape: None };
        let face = Face {
            guns,
            hull: self.checks().within(&entry.hull, "hull", 1..=99)? as u8,
            marines: 1,
        };
        let counter = Counter {
            front: face,
            damaged: face,
            vp: self.checks().within(&entry.vp, "vp", 1..=99)? as u8,
        };
        let berth = Berth { bow: hex, heading: Direction::UP, long: false };
        let name = Spanned::new(entry.name.span(), entry.name.get_ref().as_str());
        let battery =
            Ship { craft: Craft::Battery, ..self.launch(board, fleet, name, counter, berth)? };
        lies_clear(board, &battery).map(|()| battery).map_err(misplaced)
    }

    pub fn registered(
        &self,
        nation: &str,
        name: &Spanned<String>,
    ) -> Result<&'static Registered, ScenarioError> {
        let listed = name.get_ref().trim();
        let navy = register()
            .map_err(ScenarioError::new)?
            .iter()
            .filter(|it| fold(&it.nation) == fold(nation));
        let namesakes = navy.clone().filter(|it| fold(&it.name) == fold(listed));
        let same_counter = |it: &&Registered| it.name.ends_with("-b") == listed.ends_with("-b");
        namesakes.clone().find(same_counter).or(namesakes.clone().next()).ok_or_else(|| {
            let near = find(listed, navy.map(|it| (&it.name, &it.name))).likeliest();
            let hint =
                near.map(|near| format!("did you mean {near}? Otherwise ")).unwrap_or_default();
            let remedy = "give her values, such as counter = \"3 11 4 / 5 11 3 / 5\"";
            self.fault(
                name.span(),
                format!("no {nation} ship of that name is known; {hint}{remedy}"),
            )
        })
    }

    fn admiral(
        &self,
        board: &Board,
        ship: &Ship,
        entry: &Spanned<String>,
        listed: &ShipEntry,
    ) -> Result<Admiral, ScenarioError> {
        let (name, values) = entry.get_ref().trim().rsplit_once(' ').unwrap_or_default();
        let digit = |text: &str| text.parse::<u8>().ok().filter(|&n| n <= 20);
        let values: Option<Vec<u8>> = values.split('-').map(digit).collect();
        let Some(&[rank, range, quality]) = values.as_deref() else {
            return Err(self.fault(
                entry.span(),
                "an admiral is a name and Rank-Range-Quality, such as Hughes 3-7-3",
            ));
        };
        Ok(Admiral {
            id: AdmiralId(board.admirals.len() as u8),
            name: self.name(entry.span(), name)?,
            fleet: ship.fleet,
            rank,
            range: range.into(),
            quality: if listed.sick { 0 } else { quality },
            vp: rank + quality,
            in_chief: listed.flagship,
            aboard: ship.id,
            health: Health::Well,
        })
    }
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
