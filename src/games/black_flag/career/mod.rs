//! A pilot's career: a contract to buy out, a hangar, and the bills after each mission.

mod shop;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::board::{Board, Fate, Pilot};
use super::cards::{Build, Cards, Name};
use super::rules::pay::{Credits, Pay};
use super::scenario::USUAL_BUILD;
use super::scenario::contracts::{Crew, Posting};
use super::ship::Ship;
use crate::engine::{Career, Ranking, Refusal, ShopItem};
use crate::text::{count, join, list};

/// Interest compounds, and stops here.
const MOST_DEBT: i64 = 1_000_000_000_000;

/// The `[prices]` of `assets/black-flag/cards.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    contract: i64,
    interest_percent: i64,
    credit_limit: i64,
    first_ships: Vec<Name>,
    repair_per_hull: i64,
    replacement_per_tier: i64,
    restock: i64,
    part_per_repair: i64,
    armour: i64,
    armour_hull: u8,
    most_armour: u8,
    build_per_tier: i64,
    locked_from_tier: u8,
    kills_to_unlock: u32,
}

/// A ship that a pilot owns.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Owned {
    build: Name,
    parts: Vec<Name>,
    /// Plates fitted.
    armour: u8,
}

impl Owned {
    fn stock(build: &Build) -> Self {
        Self { build: build.name.clone(), parts: build.parts.clone(), armour: 0 }
    }

    fn ship(&self, cards: &Cards) -> Option<Ship> {
        Some(Ship::fitted(
            cards,
            cards.build(&self.build)?,
            &self.parts,
            self.armour * cards.prices.armour_hull,
        ))
    }
}

/// A pilot's career.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Logbook {
    balance: i64,
    buyout: i64,
    /// The first is the one that flies.
    hangar: Vec<Owned>,
    missions: u32,
    wins: u32,
    /// By the tier of the ship that made them.
    kills: BTreeMap<u8, u32>,
    /// The ids of those that it has won.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    contracts: BTreeSet<String>,
    /// The missions flown when the contract was paid off.
    retired_after: Option<u32>,
}

/// What one mission brought one pilot.
#[derive(Debug, Serialize, Deserialize)]
pub struct Slip {
    pub earned: i64,
    pub won: bool,
    pub kills: u32,
    pub tier: u8,
    pub hull_lost: u8,
    pub destroyed: bool,
    pub fired_missiles: bool,
    pub buyout_at_launch: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contract: Option<String>,
}

impl Slip {
    /// `None` if the ship was borrowed.
    pub fn of(board: &Board, pilot: &Pilot) -> Option<Self> {
        Some(Self {
            earned: Pay::of(board, pilot).total(),
            won: board.is_won() && pilot.fate != Fate::Withdrawn,
            kills: pilot.bounties.len() as u32,
            tier: pilot.ship.build.tier,
            hull_lost: pilot.ship.full_hull.saturating_sub(pilot.ship.hull),
            destroyed: pilot.fate == Fate::Destroyed,
            fired_missiles: pilot.fired_missiles,
            buyout_at_launch: pilot.buyout?,
            contract: board.terms.contract.clone(),
        })
    }

    fn bills(&self, prices: &Prices) -> Vec<(&'static str, i64)> {
        let ship = match self.destroyed {
            true => ("a new ship", prices.replacement_per_tier * i64::from(self.tier)),
            false => ("repairs", prices.repair_per_hull * i64::from(self.hull_lost)),
        };
        let missiles = ("missiles", if self.fired_missiles { prices.restock } else { 0 });
        [ship, missiles].into_iter().filter(|(_, sum)| *sum > 0).collect()
    }
}

fn cards() -> Result<&'static Cards, Refusal> {
    Cards::built_in().map_err(Refusal::new)
}

impl Logbook {
    /// The ship that flies the next mission, and the buyout as that begins.
    pub fn launch(&self) -> Option<(Ship, i64)> {
        Some((self.hangar.first()?.ship(cards().ok()?)?, self.buyout))
    }

    fn next_contract(&self) -> Option<Posting> {
        Posting::after(|id| id.map_or(self.wins > 0, |id| self.contracts.contains(id)))
    }

    /// What the balance cannot meet is borrowed, and that sum is given.
    fn spend(&mut self, sum: i64) -> i64 {
        let borrowed = (sum - self.balance).max(0);
        self.balance -= sum - borrowed;
        self.buyout = (self.buyout + borrowed).min(MOST_DEBT);
        borrowed
    }

    /// The most that can be paid off the buyout now.
    fn payable(&self) -> i64 {
        self.balance.min(self.buyout)
    }

    fn standing(&self) -> String {
        format!("Balance **{}**, buyout {}.", Credits(self.balance), Credits(self.buyout))
    }

    fn record(&self) -> String {
        let kills = count(self.kills.values().sum::<u32>(), "kill", "kills");
        format!("won {} of {} · {kills}", self.wins, self.missions)
    }
}

impl Career for Logbook {
    type Slip = Slip;

    const BOARD: &'static str = "Anvil Squadron, by who is nearest to buying out";

    fn begin() -> Self {
        let Ok(cards) = cards() else { return Self::default() };
        let hangar =
            cards.build(USUAL_BUILD).map(|build| Owned::stock(build)).into_iter().collect();
        Self { buyout: cards.prices.contract, hangar, ..Self::default() }
    }

    fn settle(&mut self, slip: Slip) -> Result<String, Refusal> {
        let prices = &cards()?.prices;
        self.missions += 1;
        self.wins += u32::from(slip.won);
        self.contracts.extend(slip.contract.clone().filter(|_| slip.won));
        *self.kills.entry(slip.tier).or_default() += slip.kills;
        self.balance += slip.earned;
        let bills = slip.bills(prices);
        let borrowed = self.spend(bills.iter().map(|(_, sum)| sum).sum());
        let interest =
            (slip.buyout_at_launch - prices.contract).max(0) * prices.interest_percent / 100;
        self.buyout = (self.buyout + interest).min(MOST_DEBT);

        let bills =
            list(bills.iter().map(|(what, sum)| format!("{} for {what}", Credits(*sum))), "and");
        let less = if bills.is_empty() { bills } else { format!(", less {bills}") };
        let debts = [("Borrowed", borrowed), ("Interest", interest)]
            .into_iter()
            .filter(|(_, sum)| *sum > 0);
        let debts = join(debts.map(|(what, sum)| format!(" {what}: {}.", Credits(sum))), "");
        Ok(format!("paid {}{less}.{debts} {}", Credits(slip.earned), self.standing()))
    }

    fn sheet(&self) -> String {
        let mut lines = vec![self.standing()];
        lines.push(match self.retired_after {
            Some(missions) => {
                format!(
                    "⭐ Retired after {}, and flying for pleasure.",
                    count(missions, "mission", "missions")
                )
            }
            None => "Pay the buyout down to nothing, and you retire free.".into(),
        });
        lines.push(if self.missions == 0 {
            "No mission flown yet.".into()
        } else {
            format!("Missions: {}.", self.record())
        });
        let ships =
            self.hangar.iter().filter_map(|owned| Some((owned, owned.ship(cards().ok()?)?)));
        lines.extend(ships.enumerate().map(|(nth, (owned, ship))| {
            let place = if nth == 0 { "Flies a" } else { "In the hangar, a" };
            format!(
                "{place} **{}** with Hull {}: {}.",
                owned.build,
                ship.hull,
                join(&owned.parts, ", ")
            )
        }));
        lines.extend(self.next_contract().map(|posting| posting.invitation(Crew::Alone)));
        join(lines, "\n")
    }

    fn merit(&self) -> Ranking {
        let build = self.hangar.first().map_or("", |owned| &owned.build);
        let (score, goal) = match (self.retired_after, self.buyout - self.balance) {
            (Some(missions), _) => {
                (i64::MAX - i64::from(missions), format!("⭐ retired after {missions}"))
            }
            (None, short @ 1..) => (-short, format!("{} to go", Credits(short))),
            (None, short) => (-short, "can buy out".to_owned()),
        };
        Ranking { score, line: format!("{goal} · {} · {build}", self.record()) }
    }

    fn wares(&self, item: &str) -> Vec<ShopItem> {
        cards().map(|cards| shop::wares(cards, self, item)).unwrap_or_default()
    }

    fn buy(&mut self, item: &str) -> Result<String, Refusal> {
        shop::buy(cards()?, self, item)
    }
}
