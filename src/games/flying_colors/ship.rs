//! Ships and admirals.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::counter::{Counter, Face};
use super::hex::{Berth, Hand, Hex, Hexes};
use super::tables::Hits;
use crate::engine::SeatId;

/// A ship's or an admiral's name, cheap to copy into events. A scenario's names are checked to hold
/// no markdown.
pub type Name = Arc<str>;

/// A place in [`super::board::Board::ships`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ShipId(pub u8);

/// A place in [`super::board::Board::admirals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AdmiralId(pub u8);

/// The two fleets, in the scenario's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FleetId {
    First,
    Second,
}

impl FleetId {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub fn enemy(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    /// The fleet that has more by this `measure`, unless they are level.
    pub fn with_more<T: Ord>(measure: impl Fn(Self) -> T) -> Option<Self> {
        match measure(Self::First).cmp(&measure(Self::Second)) {
            Ordering::Greater => Some(Self::First),
            Ordering::Less => Some(Self::Second),
            Ordering::Equal => None,
        }
    }
}

/// The sail that a ship carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sail {
    Plain,
    Full,
    /// By an optional rule.
    Short,
}

impl Sail {
    /// What she carries once she cannot carry full sail.
    pub fn reduced(self) -> Self {
        if self == Self::Full { Self::Plain } else { self }
    }
}

impl Display for Sail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "plain sail",
            Self::Full => "full sail",
            Self::Short => "short sail",
        })
    }
}

/// Whether a ship is on the map, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    OnMap,
    Sunk {
        turn: u32,
    },
    Exited,
    /// She is in a column off the map, and sails on toward this hex.
    Entering {
        through: Hex,
    },
    /// A reinforcement that is not yet in sight.
    Awaited(Arrival),
}

/// Where and when an awaited ship comes onto the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub through: Hex,
    /// `None` if it is rolled for.
    pub turn: Option<u32>,
    /// A die is added to the column of her hex.
    pub scattered: bool,
}

/// The kind of thing that a counter stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Craft {
    #[default]
    Ship,
    /// Oared, with a gun on each side.
    Gunboat,
    /// Oared, with one gun that fires ahead.
    BowGunboat,
    /// It fires and is fired on as a ship is, but is no part of the order of battle.
    Battery,
}

/// How fast a ship is aground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aground {
    MayFloat,
    ForGood,
}

/// Whose colours she flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    Own,
    Struck,
    /// Held by the enemy, or by her own fleet if retaken.
    Prize(FleetId),
}

/// A yes or no for each broadside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Broadsides([bool; 2]);

impl Broadsides {
    pub fn has(self, hand: Hand) -> bool {
        self.0[hand as usize]
    }

    pub fn add(&mut self, hand: Hand) {
        self.0[hand as usize] = true;
    }
}

/// One ship or battery in a battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ship {
    pub id: ShipId,
    pub name: Name,
    /// The fleet that she began in.
    pub fleet: FleetId,
    /// Her nation, if it is not her fleet's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub navy: Option<Name>,
    /// Whose she is, in a team.
    pub seat: Option<SeatId>,
    /// For show: the counter holds her strength.
    pub guns: Option<u8>,
    pub counter: Counter,
    pub craft: Craft,
    /// She counts as the flagship while the fleet admiral is within his Range of her.
    pub repeats_flag: bool,
    pub berth: Berth,
    /// Every berth that she passed through in the last turn played, drift included, from first to
    /// last.
    pub wake: Vec<Berth>,
    pub presence: Presence,
    pub colours: Colours,
    pub sail: Sail,
    pub hull_hits: u8,
    pub rigging_hits: u8,
    pub marine_hits: u8,
    pub dismasted: bool,
    pub burning: bool,
    pub anchored: bool,
    /// How often she has anchored.
    pub anchorings: u8,
    /// The hexsides that she has turned to starboard since she last anchored.
    pub swing: i8,
    pub aground: Option<Aground>,
    /// This turn.
    pub just_grounded: bool,
    /// She was under oars this turn, and so will not drift.
    pub rowed: bool,
    /// She has had her activation this turn.
    pub moved: bool,
    /// She had no way on her this turn, and so will drift.
    pub adrift: bool,
    /// This turn.
    pub fired: Broadsides,
    /// At any time in the battle.
    pub ever_fired: Broadsides,
}

impl Ship {
    /// Unhurt, on the map and under plain sail.
    pub fn new(id: ShipId, name: Name, fleet: FleetId, counter: Counter, berth: Berth) -> Self {
        Self {
            id,
            name,
            fleet,
            navy: None,
            seat: None,
            guns: None,
            counter,
            craft: Craft::Ship,
            repeats_flag: false,
            berth,
            wake: Vec::new(),
            presence: Presence::OnMap,
            colours: Colours::Own,
            sail: Sail::Plain,
            hull_hits: 0,
            rigging_hits: 0,
            marine_hits: 0,
            dismasted: false,
            burning: false,
            anchored: false,
            anchorings: 0,
            swing: 0,
            aground: None,
            just_grounded: false,
            rowed: false,
            moved: false,
            adrift: false,
            fired: Broadsides::default(),
            ever_fired: Broadsides::default(),
        }
    }

    #[inline]
    pub fn is_yet_to_enter(&self) -> bool {
        matches!(self.presence, Presence::Entering { .. } | Presence::Awaited(_))
    }

    /// The hex that she is making for, if she is in a column off the map.
    pub fn entry(&self) -> Option<Hex> {
        if let Presence::Entering { through } = self.presence { Some(through) } else { None }
    }

    /// She left the map under her own colours.
    pub fn has_withdrawn(&self) -> bool {
        self.presence == Presence::Exited && self.colours == Colours::Own
    }

    #[inline]
    pub fn is_battery(&self) -> bool {
        self.craft == Craft::Battery
    }

    pub fn has_oars(&self) -> bool {
        matches!(self.craft, Craft::Gunboat | Craft::BowGunboat)
    }

    #[inline]
    pub fn is_on_map(&self) -> bool {
        self.presence == Presence::OnMap
    }

    #[inline]
    pub fn is_fighting(&self) -> bool {
        self.is_on_map() && self.colours == Colours::Own
    }

    /// Sunk, struck, captured or exited.
    #[inline]
    pub fn is_lost(&self) -> bool {
        !self.is_fighting() && !self.is_yet_to_enter()
    }

    pub fn is_crippled(&self) -> bool {
        self.is_fighting() && self.is_battered()
    }

    /// Damaged or dismasted, whether or not she is still fighting.
    pub fn is_battered(&self) -> bool {
        self.is_damaged() || self.dismasted
    }

    pub fn is_sunk(&self) -> bool {
        matches!(self.presence, Presence::Sunk { .. })
    }

    pub fn strike(&mut self) {
        (self.colours, self.sail) = (Colours::Struck, Sail::Plain);
    }

    pub fn is_prize(&self) -> bool {
        matches!(self.colours, Colours::Prize(_))
    }

    /// The fleet whose crew is aboard.
    #[inline]
    pub fn holder(&self) -> FleetId {
        if let Colours::Prize(captor) = self.colours { captor } else { self.fleet }
    }

    /// She takes orders: she is fighting, yet to enter, or a prize still on the map.
    #[inline]
    pub fn is_manned(&self) -> bool {
        (self.is_on_map() || self.is_yet_to_enter())
            && self.colours != Colours::Struck
            && !self.is_battery()
    }

    /// Her counter is flipped.
    #[inline]
    pub fn is_damaged(&self) -> bool {
        self.hull_hits >= self.counter.front.hull
    }

    pub fn face(&self) -> Face {
        if self.is_damaged() { self.counter.damaged } else { self.counter.front }
    }

    /// The hull hits on the side of the counter that is up.
    pub fn hits_on_face(&self) -> u8 {
        self.hull_hits.checked_sub(self.counter.front.hull).unwrap_or(self.hull_hits)
    }

    /// Both sides of the counter together.
    pub fn hull_capacity(&self) -> u8 {
        self.counter.front.hull + if self.is_battery() { 0 } else { self.counter.damaged.hull }
    }

    /// Negative once she has taken hits beyond her capacity.
    pub fn hull_left(&self) -> i16 {
        i16::from(self.hull_capacity()) - i16::from(self.hull_hits)
    }

    /// Marks hits on her, and returns those that told. A battery has only its hull, rigging is
    /// gone once she is dismasted, and gunfire never takes her last marine.
    pub fn take(&mut self, hits: Hits, dismasted_at: u8) -> Hits {
        self.hull_hits = self.hull_hits.saturating_add(hits.hull);
        if self.is_battery() {
            return Hits { hull: hits.hull, ..Hits::default() };
        }
        let rigging = hits.rigging.min(dismasted_at.saturating_sub(self.rigging_hits));
        let marines = hits.marines.min(self.marines() - 1);
        self.rigging_hits += rigging;
        self.marine_hits += marines;
        self.dismasted = self.rigging_hits >= dismasted_at;
        Hits { rigging, marines, ..hits }
    }

    /// Outside a melee she always has one.
    pub fn marines(&self) -> u8 {
        if self.is_prize() {
            1
        } else {
            self.face().marines.saturating_sub(self.marine_hits).max(1)
        }
    }
}

/// Whether an admiral can still command, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Well,
    Wounded,
    Killed,
    /// Gone with his ship.
    Lost,
    /// He has left a campaign's battle, and will be at the next.
    Withdrawn,
}

/// One commander in a battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Admiral {
    pub id: AdmiralId,
    pub name: Name,
    pub fleet: FleetId,
    pub rank: u8,
    /// As it stands, after any wound.
    pub range: Hexes,
    /// As it stands, after any wound.
    pub quality: u8,
    pub vp: u8,
    /// He began as the fleet admiral.
    pub in_chief: bool,
    pub aboard: ShipId,
    pub health: Health,
}

impl Admiral {
    pub fn is_serving(&self) -> bool {
        matches!(self.health, Health::Well | Health::Wounded)
    }
}
