//! A scenario file, as written. `docs/gms/grand-manoeuvre.md` explains each key.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::super::field::Dusk;
use super::super::geometry::Spot;
use super::super::ground::{Edge, Terrain};
use super::super::numbers::{ArtilleryFactor, CombatFactor};
use super::super::troops::{Class, Formation, Kind, Nation, Rating};

/// A scenario file as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "game")]
    _game: String,
    pub id: Spanned<String>,
    pub title: Spanned<String>,
    pub year: u16,
    pub story: Spanned<String>,
    pub table: Spanned<Spot>,
    pub turns: Spanned<u32>,
    #[serde(default)]
    pub rifles: bool,
    pub defender: Spanned<String>,
    pub dusk: Option<Dusk>,
    pub par: Option<Spanned<String>>,
    #[serde(default)]
    pub terrain: Vec<Spanned<FeatureEntry>>,
    #[serde(default)]
    pub objective: Vec<Spanned<ObjectiveEntry>>,
    pub army: Vec<Spanned<ArmyEntry>>,
    #[serde(default)]
    pub artillery: BTreeMap<ArtilleryFactor, Spanned<i8>>,
    #[serde(default)]
    pub combat: BTreeMap<CombatFactor, Spanned<i8>>,
}

/// A piece of terrain in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureEntry {
    pub kind: Terrain,
    pub name: Option<Spanned<String>>,
    pub points: Spanned<Vec<Spot>>,
    pub burns_from: Option<u32>,
}

/// An objective in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveEntry {
    pub name: Spanned<String>,
    pub at: Spanned<Spot>,
    pub points: u8,
}

/// An army in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyEntry {
    pub nation: Spanned<String>,
    /// Whose drill book it skirmishes by, if its nation has none.
    pub drill: Option<Nation>,
    pub name: Option<Spanned<String>>,
    pub edge: Edge,
    pub commander: CommanderEntry,
    pub maddened_on: Option<Spanned<u8>>,
    pub escapes_from: Option<u32>,
    pub brigade: Vec<Spanned<BrigadeEntry>>,
}

/// A commander in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommanderEntry {
    pub name: Spanned<String>,
    pub rating: Rating,
    pub at: Spanned<Spot>,
}

/// A brigade in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BrigadeEntry {
    pub name: Spanned<String>,
    pub rating: Rating,
    /// An ally's own drill book.
    pub drill: Option<Nation>,
    pub at: Spanned<Spot>,
    pub facing: Spanned<u16>,
    #[serde(default)]
    pub reserve: bool,
    pub enters: Option<u32>,
    pub first: Vec<Spanned<UnitEntry>>,
    #[serde(default)]
    pub second: Vec<Spanned<UnitEntry>>,
}

/// A unit in a scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
    pub name: Option<Spanned<String>>,
    pub kind: Option<Kind>,
    pub class: Option<Class>,
    pub bases: Option<u8>,
    pub formation: Option<Formation>,
    #[serde(default)]
    pub rifles: bool,
    #[serde(default)]
    pub regimental_guns: bool,
    #[serde(default)]
    pub horse: bool,
}
