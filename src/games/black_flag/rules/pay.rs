//! What a mission pays.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::games::black_flag::board::{Board, Fate, Pilot};
use crate::games::black_flag::cards::Name;
use crate::games::black_flag::pirate::Enemy;

/// A sum of money.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credits(pub i64);

/// `15,000 cR`.
impl Display for Credits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.unsigned_abs().to_string();
        let groups: Vec<_> =
            digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        write!(f, "{}{} cR", if self.0 < 0 { "-" } else { "" }, groups.join(","))
    }
}

/// The rates that a mission pays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewards {
    pub mission: i64,
    /// For each that escapes.
    pub freighter: i64,
    /// A destroyed pilot's share of those two.
    pub destroyed_percent: i64,
    /// By class.
    pub kills: BTreeMap<Name, i64>,
    /// Added to a kill for each point of Hull or Evasion that the enemy table gave it.
    pub bonus_point: i64,
}

impl Rewards {
    pub fn bounty(&self, enemy: &Enemy) -> i64 {
        let class = self.kills.get(&enemy.class.name).copied().unwrap_or(0);
        class + self.bonus_point * i64::from(enemy.more_hull + enemy.more_evasion)
    }
}

/// What one pilot earned in a mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pay {
    pub reward: i64,
    pub bonus: i64,
    pub kills: i64,
}

impl Pay {
    /// If the mission ended now.
    pub fn of(board: &Board, pilot: &Pilot) -> Self {
        let rewards = &board.terms.rewards;
        let percent = match pilot.fate {
            _ if !board.is_won() => 0,
            Fate::Flying | Fate::Home => 100,
            Fate::Destroyed => rewards.destroyed_percent,
            Fate::Withdrawn => 0,
        };
        Self {
            reward: rewards.mission * percent / 100,
            bonus: rewards.freighter * board.escaped() as i64 * percent / 100,
            kills: pilot.bounties.iter().sum(),
        }
    }

    pub fn total(self) -> i64 {
        self.reward + self.bonus + self.kills
    }
}
