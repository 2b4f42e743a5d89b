//! What a side keeps between battles.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::names::unmarked;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::counter::Counter;
use crate::games::flying_colors::names::fold;
use crate::games::flying_colors::ship::{Craft, FleetId, Name, Ship};
use crate::games::flying_colors::tables::{Registered, register};

/// A ship in port. Her marines, fires and wounds have mended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hull {
    pub name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub navy: Option<Name>,
    pub guns: Option<u8>,
    pub counter: Counter,
    pub craft: Craft,
    pub long: bool,
    pub hull_hits: u8,
    pub rigging_hits: u8,
}

/// A ship's name without the nation that tells her from an enemy namesake.
pub fn own_name<'a>(board: &Board, ship: &'a Ship) -> &'a str {
    ship.name.strip_prefix(&format!("{} ", board.fleet(ship.holder()).nation)).unwrap_or(&ship.name)
}

impl Hull {
    pub fn launched(ship: &Registered) -> Self {
        Self {
            name: unmarked(&ship.name).into(),
            navy: None,
            guns: Some(ship.guns),
            counter: ship.counter,
            craft: Craft::Ship,
            long: ship.hexes > 1,
            hull_hits: 0,
            rigging_hits: 0,
        }
    }

    pub fn of(board: &Board, ship: &Ship) -> Self {
        let &Ship { guns, counter, craft, hull_hits, rigging_hits, .. } = ship;
        Self {
            name: own_name(board, ship).into(),
            navy: ship.navy.clone(),
            guns,
            counter,
            craft,
            long: ship.berth.long,
            hull_hits,
            rigging_hits,
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }

    pub fn capacity(&self) -> u8 {
        self.counter.front.hull + self.counter.damaged.hull
    }

    /// Her counter is flipped with so many hull hits.
    pub fn is_damaged_by(&self, hits: u8) -> bool {
        hits >= self.counter.front.hull
    }
}

/// The ships and admirals that a side keeps between battles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Squadron {
    /// As the last battle left them, or as they sailed for this one.
    pub ships: Vec<Hull>,
    /// Scheduled reinforcements that have yet to be rolled.
    pub expected: Vec<Hull>,
    /// Every name that it has had or been promised. A scenario brings only ships that are not among
    /// them.
    pub known: Vec<String>,
    /// How often each admiral has been replaced.
    pub falls: BTreeMap<Name, u8>,
    /// Those who fell in the last battle.
    pub just_fallen: Vec<Name>,
}

impl Squadron {
    pub fn knows(&self, name: &str) -> bool {
        self.known.contains(&fold(name))
    }

    /// Takes the ships that the fleet holds as a battle ends, and notes its fallen admirals.
    /// Returns its prizes.
    pub fn come_into_port(&mut self, board: &Board, fleet: FleetId) -> Vec<Name> {
        let is_held = |it: &&Ship| it.holder() == fleet && !it.is_battery() && !it.is_sunk();
        let (own, prizes): (Vec<_>, Vec<_>) =
            board.ships.iter().filter(is_held).partition(|it| it.fleet == fleet);
        self.ships.clear();
        own.iter().chain(&prizes).for_each(|ship| self.enrol(Hull::of(board, ship)));
        self.just_fallen = board.fallen(fleet).map(|admiral| admiral.name.clone()).collect();
        for name in &self.just_fallen {
            *self.falls.entry(name.clone()).or_default() += 1;
        }
        prizes.iter().map(|ship| ship.name.clone()).collect()
    }

    pub fn enrol(&mut self, hull: Hull) {
        self.remember(&hull.name);
        self.expected.retain(|other| !other.is_called(&hull.name));
        self.ships.push(hull);
    }

    pub fn expect(&mut self, hulls: &[Hull]) {
        for hull in hulls {
            if !self.knows(&hull.name) {
                self.remember(&hull.name);
                self.expected.push(hull.clone());
            }
        }
    }

    fn remember(&mut self, name: &str) {
        if !self.knows(name) {
            self.known.push(fold(name));
        }
    }
}

/// The 2nd and 3rd rates of the fleet's nation that a double nine can bring, the strongest first.
pub fn reserve(board: &Board, fleet: FleetId, squadrons: &[Squadron; 2]) -> Vec<Hull> {
    let navy = register()
        .unwrap_or_default()
        .iter()
        .filter(|it| fold(&it.nation) == fold(&board.fleet(fleet).nation));
    let rated =
        navy.filter(|it| ["2", "3"].contains(&it.counter.front.guns.rate.to_string().as_str()));
    let mut hulls: Vec<Hull> = Vec::new();
    for hull in rated.map(Hull::launched) {
        if !squadrons.iter().any(|it| it.knows(&hull.name))
            && !hulls.iter().any(|it| it.is_called(&hull.name))
        {
            hulls.push(hull);
        }
    }
    hulls.sort_by_key(|hull| std::cmp::Reverse((hull.counter.vp, hull.capacity())));
    hulls
}
