//! A scenario file as it is written. `docs/gms/flying-colors.md` explains each key.

use serde::Deserialize;
use toml::Spanned;

use crate::games::flying_colors::counter::{Counter, Rate};
use crate::games::flying_colors::hex::{Direction, Hexes};
use crate::games::flying_colors::ship::Craft;
use crate::games::flying_colors::special::{BattleRules, FleetRules};
use crate::games::flying_colors::terrain::Area;
use crate::games::flying_colors::wind::Wind;

/// A scenario file as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "game")]
    _game: String,
    pub id: Spanned<String>,
    pub title: Spanned<String>,
    pub year: u16,
    pub note: Option<Spanned<String>>,
    #[serde(default)]
    pub story: String,
    pub par: Option<Spanned<String>>,
    pub turns: Option<Spanned<u32>>,
    pub sheets: Spanned<String>,
    pub wind: Wind,
    pub current: Option<Direction>,
    #[serde(default)]
    pub anchoring: bool,
    #[serde(default)]
    pub first_broadside: bool,
    #[serde(default)]
    pub land: Vec<Area>,
    #[serde(default)]
    pub shoals: Vec<ShoalEntry>,
    #[serde(default)]
    pub rules: BattleRules,
    pub fleet: Vec<FleetEntry>,
    #[serde(default)]
    pub option: Vec<OptionEntry>,
}

/// An option in a scenario file. Each key that is given replaces the scenario's own.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionEntry {
    pub id: Spanned<String>,
    pub about: String,
    /// With none, the battle has no par once the option is taken.
    pub par: Option<Spanned<String>>,
    pub note: Option<Spanned<String>>,
    pub sheets: Option<Spanned<String>>,
    pub turns: Option<Spanned<u32>>,
    pub wind: Option<Wind>,
    pub rules: Option<BattleRules>,
    #[serde(default)]
    pub fleet: Vec<FleetChange>,
}

/// What an option changes in one fleet.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FleetChange {
    pub nation: Spanned<String>,
    pub entry: Option<Spanned<String>>,
    pub rules: Option<FleetRules>,
    /// More ships, which follow the last of the fleet's own that starts on the map.
    #[serde(default)]
    pub ships: Vec<ShipEntry>,
}

/// A distance from something named.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Near {
    pub within: Hexes,
    pub of: String,
}

/// A shoal in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShoalEntry {
    pub area: Area,
    pub grounding: Grounding,
    pub known_to: Option<Spanned<String>>,
}

/// A shoal's danger: certain, or a modifier to the roll.
#[derive(Clone, Copy, Deserialize)]
#[serde(
    rename_all = "snake_case",
    expecting = "grounding is a modifier, such as -1, or \"automatic\""
)]
pub enum Grounding {
    Automatic,
    #[serde(untagged)]
    Modifier(i8),
}

/// A fleet in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FleetEntry {
    pub nation: Spanned<String>,
    pub audacity: Spanned<u32>,
    #[serde(default)]
    pub rules: FleetRules,
    /// The hex and heading for ships that have no `at`.
    pub entry: Option<Spanned<String>>,
    /// Players may move the entry along its row, between these.
    pub entry_columns: Option<[u8; 2]>,
    pub ships: Vec<ShipEntry>,
    #[serde(default)]
    pub batteries: Vec<BatteryEntry>,
    pub batteries_on: Option<u8>,
}

/// A ship in a scenario file.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipEntry {
    pub name: Spanned<String>,
    /// Her name in play, if it is not that of her counter.
    pub called: Option<Spanned<String>>,
    pub at: Option<Spanned<String>>,
    /// Players may choose where she starts.
    pub anywhere: Option<Near>,
    /// Her navy, if it is not her fleet's.
    pub nation: Option<Spanned<String>>,
    pub guns: Option<Spanned<u32>>,
    pub counter: Option<Counter>,
    pub hexes: Option<Spanned<u32>>,
    pub craft: Option<Spanned<Craft>>,
    pub admiral: Option<Spanned<String>>,
    #[serde(default)]
    pub flagship: bool,
    #[serde(default)]
    pub sick: bool,
    #[serde(default)]
    pub repeats_flag: bool,
    #[serde(default)]
    pub anchored: bool,
    pub rigging_hits: Option<Spanned<u32>>,
    pub arrives: Option<Arrives>,
    #[serde(default)]
    pub scattered: bool,
}

impl ShipEntry {
    /// She starts off the map.
    pub fn enters(&self) -> bool {
        self.at.is_none() || self.arrives.is_some()
    }
}

/// When a ship comes onto the map.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "arrives is a turn, such as 2, or \"rolled\"")]
pub enum Arrives {
    Rolled,
    #[serde(untagged)]
    Turn(u32),
}

/// A shore battery in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BatteryEntry {
    pub name: Spanned<String>,
    pub at: Spanned<String>,
    pub rate: Rate,
    pub hull: Spanned<u32>,
    pub vp: Spanned<u32>,
}
