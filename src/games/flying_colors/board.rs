//! Everything on the table. None of it is secret.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::captain::EntryChoice;
use super::hex::{Berth, Direction, Hex, Hexes, Sheets};
use super::names::fold;
use super::ship::{Admiral, AdmiralId, FleetId, Health, Name, Presence, Ship, ShipId};
use super::special::{BattleRules, FleetRules, Task};
use super::tables::{Hits, Tables};
use super::team::Officer;
use super::terrain::Terrain;
use super::turn::round::Round;
use super::wind::{Speed, Wind};
use crate::engine::Lead;
use crate::engine::par::Par;

/// The public state of a battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub terms: Arc<Terms>,
    pub tables: Arc<Tables>,
    /// The turn being ordered or played. Once the battle is over, the last one.
    pub turn: u32,
    pub wind: Wind,
    /// Each fleet's ships are together, van first. Then come batteries, and any ship that a GM has
    /// added.
    pub ships: Vec<Ship>,
    pub admirals: Vec<Admiral>,
    pub commands: Vec<Command>,
    pub ties: Vec<Tie>,
    /// Those of the last turn played.
    pub shots: Vec<Shot>,
    /// Each ship's latest move, in the order made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub legs: Vec<Leg>,
    pub last_fire: Option<u32>,
    pub ending: Option<Ending>,
    /// Each fleet's are together, the senior first.
    pub officers: Vec<Officer>,
    /// At the alternating pace, while a turn is being played.
    pub round: Option<Round>,
    /// How many times a side has sent at the alternating pace.
    pub goes: u32,
    #[serde(default)]
    pub lead: Lead<FleetId>,
}

/// What the scenario lays down for the whole battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub title: Name,
    pub year: u16,
    pub turns: Option<u32>,
    pub sheets: Sheets,
    pub fleets: [Fleet; 2],
    pub anchoring: bool,
    /// The optional bonus for each broadside's first shot.
    pub first_broadside: bool,
    /// The optional limits on how often a ship anchors, and how far she swings.
    pub anchor_limits: bool,
    /// The optional third state of sail.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub short_sail: bool,
    /// The sides take turns, and do not plot.
    pub alternating: bool,
    /// Ships may withdraw unharmed, and the victor is whoever is left.
    pub in_campaign: bool,
    pub rules: BattleRules,
    pub terrain: Terrain,
    /// The way that it sets.
    pub current: Option<Direction>,
    pub usual_wind: Speed,
    /// How each ship began, for a battle of several passes.
    pub posts: Vec<Post>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<Par>,
}

/// A ship's berth, and whether she is on the map and at anchor.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Post {
    pub berth: Berth,
    pub presence: Presence,
    pub anchored: bool,
}

impl Terms {
    /// The fleet that has something to do to win, if points alone do not decide.
    pub fn task(&self) -> Option<(FleetId, Task)> {
        FleetId::BOTH
            .into_iter()
            .find_map(|fleet| Some((fleet, self.fleets[fleet.index()].rules.must?)))
    }
}

/// One side's nation, Audacity and special rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fleet {
    /// "British".
    pub nation: Name,
    pub audacity: u8,
    pub rules: FleetRules,
    /// Its batteries are there only on a roll of this or less.
    pub batteries_on: Option<u8>,
    /// Set if it chooses where its column enters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<EntryChoice>,
}

impl Fleet {
    /// "British", but "Brazilians".
    pub fn people(&self) -> String {
        crate::text::people(&self.nation)
    }
}

/// The ships that an admiral leads this turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub admiral: AdmiralId,
    pub kind: CommandKind,
    pub ships: Vec<ShipId>,
}

/// Whether a command is a formation or a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CommandKind {
    Formation,
    Group,
}

impl Display for CommandKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Group { "group" } else { "formation" })
    }
}

/// Two ships held together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tie {
    pub ships: [ShipId; 2],
    pub kind: TieKind,
}

/// What holds two ships together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TieKind {
    Fouled,
    Grappled,
}

impl Tie {
    /// The ship at the other end from `ship`, if she is one of the two.
    pub fn other(&self, ship: ShipId) -> Option<ShipId> {
        let [a, b] = self.ships;
        (a == ship).then_some(b).or((b == ship).then_some(a))
    }
}

/// A broadside as the chart shows it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub firer: ShipId,
    pub target: ShipId,
    pub hits: Hits,
    pub raked: bool,
    /// Where the firer and the target lay at the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub berths: Option<[Berth; 2]>,
}

/// One ship's move, as the turn's animation needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    pub ship: ShipId,
    pub turn: u32,
    /// The first and last berth of it, as places in her wake.
    pub wake: [usize; 2],
    /// How many of the turn's shots had been fired by its end.
    pub shots: usize,
}

/// Who won a battle, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// `None` is a draw.
    pub winner: Option<FleetId>,
    pub cause: EndCause,
}

/// Why a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndCause {
    Broke(FleetId),
    Leaderless(FleetId),
    BothBroke,
    NoShips,
    TurnLimit,
    Lull,
    Resigned(FleetId),
}

impl Index<ShipId> for Board {
    type Output = Ship;

    fn index(&self, id: ShipId) -> &Ship {
        &self.ships[usize::from(id.0)]
    }
}

impl IndexMut<ShipId> for Board {
    fn index_mut(&mut self, id: ShipId) -> &mut Ship {
        &mut self.ships[usize::from(id.0)]
    }
}

impl Index<AdmiralId> for Board {
    type Output = Admiral;

    fn index(&self, id: AdmiralId) -> &Admiral {
        &self.admirals[usize::from(id.0)]
    }
}

impl IndexMut<AdmiralId> for Board {
    fn index_mut(&mut self, id: AdmiralId) -> &mut Admiral {
        &mut self.admirals[usize::from(id.0)]
    }
}

impl Board {
    pub fn fleet(&self, fleet: FleetId) -> &Fleet {
        &self.terms.fleets[fleet.index()]
    }

    /// The fleet's order of battle, lost ships included.
    pub fn roster(&self, fleet: FleetId) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |ship| ship.fleet == fleet && !ship.is_battery())
    }

    /// Those that are fighting or yet to enter.
    pub fn in_service(&self, fleet: FleetId) -> impl Iterator<Item = &Ship> + Clone {
        self.roster(fleet).filter(|ship| !ship.is_lost())
    }

    /// Those that are fighting, or in a column that is coming onto the map.
    pub fn in_sight(&self, fleet: FleetId) -> impl Iterator<Item = &Ship> + Clone {
        self.in_service(fleet).filter(|ship| !matches!(ship.presence, Presence::Awaited(_)))
    }

    /// What this fleet can fire on: the enemy's fighting ships and batteries.
    pub fn targets(&self, fleet: FleetId) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |ship| ship.fleet != fleet && ship.is_fighting())
    }

    /// The place for a ship that lies like `berth` at the tail of the column for this hex.
    pub fn queue_at(&self, through: Hex, berth: Berth) -> Berth {
        let column = self.ships.iter().filter(|ship| ship.entry() == Some(through));
        let tail = column.map(|ship| ship.berth.stern().distance(through) + 1).max().unwrap_or(0);
        Berth { bow: through, ..berth }.ahead(-1 - tail as i16)
    }

    pub fn fighting(&self, fleet: FleetId) -> impl Iterator<Item = &Ship> + Clone {
        self.roster(fleet).filter(|ship| ship.is_fighting())
    }

    /// The ships that take this fleet's orders, prizes included.
    pub fn manned(&self, fleet: FleetId) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |ship| ship.is_manned() && ship.holder() == fleet)
    }

    pub fn on_map(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(|ship| ship.is_on_map())
    }

    /// The ids of the ships that pass `test`, for a loop that changes the board.
    pub fn ids(&self, test: impl Fn(&Ship) -> bool) -> Vec<ShipId> {
        self.ships.iter().filter(|ship| test(ship)).map(|ship| ship.id).collect()
    }

    /// The ship that `mover` would share a hex with at `berth`: the one under her bow, else her
    /// stern.
    pub fn in_the_way(&self, mover: ShipId, berth: Berth) -> Option<ShipId> {
        let under = |hex| self.on_map().find(|ship| ship.id != mover && ship.berth.covers(hex));
        berth.hexes().find_map(under).map(|ship| ship.id)
    }

    /// How far a ship of `fleet` at `berth` is from the nearest fighting enemy.
    pub fn enemy_distance(&self, fleet: FleetId, berth: Berth) -> Hexes {
        self.fighting(fleet.enemy()).fold(Hexes::MAX, |least, enemy| {
            let may_be_nearer = enemy.berth.bow.distance(berth.bow).saturating_sub(2) < least;
            if may_be_nearer { least.min(enemy.berth.distance(berth)) } else { least }
        })
    }

    /// How far apart the two fleets' nearest ships are.
    pub fn gap(&self) -> Hexes {
        let distances =
            self.fighting(FleetId::First).map(|ship| self.enemy_distance(ship.fleet, ship.berth));
        distances.min().unwrap_or(Hexes::MAX)
    }

    /// The fleet's serving admirals, the fleet admiral first.
    pub fn by_seniority(&self, fleet: FleetId) -> Vec<&Admiral> {
        let mut serving: Vec<_> =
            self.admirals.iter().filter(|it| it.fleet == fleet && it.is_serving()).collect();
        serving.sort_by_key(|admiral| Reverse((admiral.in_chief, admiral.rank, admiral.quality)));
        serving
    }

    /// The fleet's admirals who have been killed or lost.
    pub fn fallen(&self, fleet: FleetId) -> impl Iterator<Item = &Admiral> {
        let is_gone = |it: &&Admiral| matches!(it.health, Health::Killed | Health::Lost);
        self.admirals.iter().filter(move |it| it.fleet == fleet).filter(is_gone)
    }

    /// The fleet admiral's Quality, or 0.
    pub fn fleet_quality(&self, fleet: FleetId) -> u8 {
        self.by_seniority(fleet).first().map_or(0, |admiral| admiral.quality)
    }

    pub fn admirals_aboard(&self, ship: ShipId) -> impl Iterator<Item = &Admiral> {
        self.admirals.iter().filter(move |admiral| admiral.aboard == ship && admiral.is_serving())
    }

    /// The best Quality aboard, or 0.
    pub fn quality(&self, ship: ShipId) -> u8 {
        let her = &self[ship];
        let is_near = |it: &&Admiral| {
            let in_range = self[it.aboard].berth.distance(her.berth) <= it.range;
            her.repeats_flag
                && it.in_chief
                && it.fleet == her.holder()
                && it.is_serving()
                && in_range
        };
        let admirals = self.admirals_aboard(ship).chain(self.admirals.iter().filter(is_near));
        admirals.map(|admiral| admiral.quality).max().unwrap_or(0)
    }

    /// That of the crew aboard.
    pub fn audacity(&self, ship: ShipId) -> u8 {
        self.fleet(self[ship].holder()).audacity
    }

    /// What her crew's Audacity adds in a melee.
    pub fn dash(&self, ship: ShipId) -> u8 {
        self.tables.audacity.melee.of(self.audacity(ship))
    }

    pub fn command_of(&self, ship: ShipId) -> Option<&Command> {
        self.commands.iter().find(|command| command.ships.contains(&ship))
    }

    pub fn is_out_of_command(&self, ship: ShipId) -> bool {
        let her = &self[ship];
        let excused =
            her.is_battery() || (her.anchored && self.fleet(her.fleet).rules.in_command_at_anchor);
        her.is_fighting() && !excused && self.command_of(ship).is_none()
    }

    pub fn out_of_command(&self, fleet: FleetId) -> Vec<ShipId> {
        self.ids(|ship| ship.fleet == fleet && self.is_out_of_command(ship.id))
    }

    /// Each ship that `ship` is held to, and how.
    pub fn tied_to(&self, ship: ShipId) -> impl Iterator<Item = (ShipId, TieKind)> {
        self.ties.iter().filter_map(move |tie| Some((tie.other(ship)?, tie.kind)))
    }

    /// She is grappled or fouled.
    pub fn is_tied(&self, ship: ShipId) -> bool {
        self.tied_to(ship).next().is_some()
    }

    /// Frees her from every ship that she is held to.
    pub fn cast_off(&mut self, ship: ShipId) {
        self.ties.retain(|tie| tie.other(ship).is_none());
    }

    pub fn resigned(&self) -> Option<FleetId> {
        if let EndCause::Resigned(fleet) = self.ending?.cause { Some(fleet) } else { None }
    }

    /// Sunk, struck or taken, or gone from the map where that counts against her.
    pub fn is_a_loss(&self, ship: &Ship) -> bool {
        ship.is_lost() && !(self.terms.in_campaign && ship.has_withdrawn())
    }

    /// A name that both fleets use takes its nation in front, wherever it is shown.
    pub fn tell_namesakes_apart(&mut self) {
        let is_shared = |ship: &Ship| {
            self.ships.iter().any(|it| it.fleet != ship.fleet && fold(&it.name) == fold(&ship.name))
        };
        for id in self.ids(is_shared) {
            self[id].name =
                format!("{} {}", self.fleet(self[id].fleet).nation, self[id].name).into();
        }
    }

    pub fn is_vulnerable(&self, ship: &Ship) -> bool {
        ship.is_damaged() && ship.hull_left() <= self.tables.damage.vulnerable_at
    }

    pub fn rigging_left(&self, ship: &Ship) -> u8 {
        self.tables.damage.dismasted_at.saturating_sub(ship.rigging_hits)
    }

    pub fn can_carry_full_sail(&self, ship: &Ship) -> bool {
        ship.is_manned()
            && ship.rigging_hits < self.tables.sailing.no_full_sail_at
            && !ship.anchored
            && ship.aground.is_none()
            && !self.terms.rules.no_full_sail
            && !self.is_tied(ship.id)
    }
}
