//! The game's numbers, read from `assets/grand-manoeuvre/rules.toml`, where each is explained.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::geometry::{Cm, at_most};
use super::troops::{Kind, Range, words};
use crate::engine::sections;

/// What a scenario or a GM may set a modifier to.
pub const MODIFIERS: RangeInclusive<i8> = -6..=6;

words! {
    /// A modifier to a battery's roll.
    ArtilleryFactor {
        ShortRange = "short range",
        DeepTarget = "deep target",
        Cover = "target in cover",
        Scattered = "scattered target",
        MaddenedTarget = "maddened target",
        MaddenedGunners = "maddened gunners",
        Unsteady = "unsteady gunners",
        SingleGun = "single gun",
    }
}

words! {
    /// A modifier to a combat roll.
    CombatFactor {
        Disordered = "disordered",
        Shaken = "shaken",
        ThirdRanksOut = "third ranks out",
        Maddened = "battle-maddened",
        Weak = "three bases or fewer",
        Unready = "unready",
        CavalryBaulked = "cavalry against square or cover",
        ChargedAtTheHalt = "charged at the halt",
        OnTheFlank = "on the flank",
        MoreUnits = "more units",
        GoodGround = "cover or uphill",
        Commander = "commander",
        LineAgainstDepth = "line against column or square",
        AttackingColumn = "attacking column",
        ChargingInfantry = "charging infantry",
        HeavyAgainstLight = "heavy against light",
    }
}

/// Two ranges: short, then long.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ranges(pub Cm, pub Cm);

impl Ranges {
    pub fn limit(self, range: Range) -> Cm {
        if range == Range::Short { self.0 } else { self.1 }
    }

    /// `None` is out of range.
    pub fn band(self, distance: Cm) -> Option<Range> {
        [Range::Short, Range::Long].into_iter().find(|&range| at_most(distance, self.limit(range)))
    }
}

/// A turn's move in a brigade, then alone.
pub type Rate = [Cm; 2];

sections! {
    Numbers {
        command: Command, rates: Rates, reach: Reach, ranges: Weapons, screen: Screen,
        artillery: BTreeMap<ArtilleryFactor, i8>, combat: BTreeMap<CombatFactor, i8>,
    }
    Command { near: Cm, courier: Cm, brigadier: Cm, inspires: Cm }
    Rates {
        line: Rate, column: Rate, march_column: Rate, square: Rate, open_order: Rate, cavalry: Rate,
        foot_guns: Rate, horse_guns: Rate, unlimbered: Rate, road: Cm, charge: Cm,
    }
    Reach { combat: Cm, halt: Cm, fall_back: Cm, cavalry_fall_back: Cm, objective: Cm }
    Weapons { musket: Ranges, rifle: Ranges, light: Ranges, medium: Ranges, heavy: Ranges }
    Screen { leash: Cm, approach_leash: Cm, reserve_ahead: Cm, reserve_reach: Cm, regimental_guns: Cm }
}

impl Numbers {
    pub fn built_in() -> Result<&'static Self, String> {
        static READ: LazyLock<Result<Numbers, String>> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../assets/grand-manoeuvre/rules.toml"))
                .map_err(|error| format!("assets/grand-manoeuvre/rules.toml: {}", error.message()))
        });
        READ.as_ref().map_err(Clone::clone)
    }

    pub fn small_arms(&self, rifle: bool) -> Ranges {
        if rifle { self.ranges.rifle } else { self.ranges.musket }
    }

    pub fn guns(&self, kind: Kind) -> Ranges {
        match kind {
            Kind::LightGuns => self.ranges.light,
            Kind::HeavyGuns => self.ranges.heavy,
            _ => self.ranges.medium,
        }
    }
}
