//! The special rules that a scenario may lay down. `docs/gms/flying-colors.md` explains each.

use serde::{Deserialize, Serialize};

use super::counter::Rate;
use super::hex::Hexes;
use super::ship::Name;

/// Rules for the whole battle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BattleRules {
    /// The wind is checked every turn, and shifts on this or less.
    pub wind_shifts_on: Option<u8>,
    pub steady_wind: bool,
    /// Each turn is breezy on this or less.
    pub breezy_on: Option<u8>,
    pub swamping: bool,
    pub lee_ports_shut: bool,
    pub no_break_checks: bool,
    pub no_full_sail: bool,
    /// One grounding roll for each shoal entered, not each hex, and better odds of getting off.
    pub river_shoals: bool,
    /// After each this many turns the fleets go back to their first places.
    pub new_pass_every: Option<u32>,
}

/// Rules for one fleet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FleetRules {
    pub first_initiative: bool,
    pub no_carronades: bool,
    pub no_anchoring: bool,
    pub no_weighing: bool,
    pub in_command_at_anchor: bool,
    /// The share of her VP that a ship gives up by leaving the map, if not all of them.
    pub exit_percent: Option<u16>,
    pub convoy: Option<Convoy>,
    /// This fleet wins if it does so, and otherwise loses.
    pub must: Option<Task>,
}

/// Armed merchantmen, which lie among a fleet's anchored ships.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Convoy {
    pub name: Name,
    pub rate: Rate,
    pub within: Hexes,
}

/// What a scenario asks of a fleet if it is to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Counting a crippled ship as one and a lost ship as two.
    CrippleMore,
    TakeAll,
    LeadBy(u16),
}
