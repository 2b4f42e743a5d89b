//! When a ship strikes and when a fleet breaks (our own).

use super::{Roll, Why};
use crate::games::flying_colors::tables::{StrikeRule, VictoryRule};

/// The roll for striking and for breaking alike.
pub fn resolve(audacity: u8, quality: u8) -> Roll {
    Roll::new(0).with(Why::Audacity, audacity).with(Why::Quality, quality)
}

/// The damage that may make a ship strike.
#[derive(Clone, Copy, Debug)]
pub struct Plight {
    pub vulnerable: bool,
    pub dismasted: bool,
    pub no_hull_left: bool,
}

impl Plight {
    /// She strikes on this total or less. `None` if she need not check.
    pub fn strikes_on(self, rule: &StrikeRule) -> Option<i32> {
        match self {
            Self { no_hull_left: true, .. } | Self { vulnerable: true, dismasted: true, .. } => {
                Some(rule.both)
            }
            Self { vulnerable: true, .. } => Some(rule.vulnerable),
            Self { dismasted: true, .. } => Some(rule.dismasted),
            _ => None,
        }
    }
}

/// A fleet's lost and crippled ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Losses {
    pub lost: usize,
    pub crippled: usize,
    /// The whole order of battle.
    pub ships: usize,
}

impl Losses {
    /// The fleet breaks on a total below this. `None` if it need not check.
    pub fn strain(self, rule: &VictoryRule) -> Option<i32> {
        let must_check =
            self.lost >= rule.check_at_lost || 2 * (self.lost + self.crippled) >= self.ships;
        let strain = (10 * (2 * self.lost + self.crippled)).checked_div(self.ships)?;
        must_check.then_some(strain as i32)
    }
}
