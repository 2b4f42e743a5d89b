//! Spending a battle's points: on repairs, on rolls for reinforcements, or banked toward the final
//! tally.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::squadron::{Hull, Squadron};
use crate::games::flying_colors::ship::Name;
use crate::games::flying_colors::tables::Tables;

pub const HULL_A_POINT: u32 = 8;
pub const RIGGING_A_POINT: u32 = 10;

/// What a side has ordered. Whatever it leaves open is settled by [`Works::of`].
#[derive(Clone, Debug, Default)]
pub struct Refit {
    /// By place in the squadron.
    pub ships: BTreeMap<usize, Wish>,
    pub rolls: Option<u32>,
    /// At least this much.
    pub bank: u32,
    /// Reinforcements to take first.
    pub wanted: Vec<Name>,
    /// Each admiral's ship.
    pub flags: BTreeMap<Name, Name>,
    pub leaves_gaps: bool,
}

/// The hits to take off one ship.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    pub hull: Option<u8>,
    pub rigging: Option<u8>,
    pub scuttle: bool,
}

impl Refit {
    fn wish(&self, ship: usize) -> Wish {
        self.ships.get(&ship).copied().unwrap_or_default()
    }

    /// The points that its repairs, rolls and banking take for certain.
    pub fn committed(&self) -> u32 {
        let points = |hits: fn(&Wish) -> Option<u8>, a_point: u32| {
            self.ships.values().filter_map(hits).map(u32::from).sum::<u32>().div_ceil(a_point)
        };
        let repairs =
            points(|wish| wish.hull, HULL_A_POINT) + points(|wish| wish.rigging, RIGGING_A_POINT);
        repairs + self.rolls.unwrap_or(0) + self.bank
    }
}

/// What a refit comes to. The points that it does not spend are banked.
#[derive(Clone, Debug, PartialEq)]
pub struct Works {
    /// The hits taken off each ship of the squadron.
    pub hull: Vec<u8>,
    pub rigging: Vec<u8>,
    pub scuttled: Vec<usize>,
    pub repairs: u32,
    pub rolls: u32,
}

/// One kind of repair, for the whole squadron.
struct Repairs {
    a_point: u32,
    /// Each ship's hits, and how many of them are being taken off.
    hits: Vec<u8>,
    mended: Vec<u8>,
    /// Ships that have no order of their own for this.
    open: Vec<usize>,
    points: u32,
}

impl Repairs {
    fn new(
        ships: &[Hull],
        refit: &Refit,
        a_point: u32,
        pick: fn(&Hull, Wish) -> (u8, Option<u8>),
    ) -> Self {
        let (hits, asked): (Vec<u8>, Vec<_>) =
            ships.iter().enumerate().map(|(at, it)| pick(it, refit.wish(at))).unzip();
        let open =
            (0..ships.len()).filter(|&at| asked[at].is_none() && !refit.wish(at).scuttle).collect();
        let mended: Vec<u8> = asked.into_iter().map(Option::unwrap_or_default).collect();
        let points = mended.iter().map(|&hits| u32::from(hits)).sum::<u32>().div_ceil(a_point);
        Self { a_point, hits, mended, open, points }
    }

    /// What the points already spent could still take off.
    fn slack(&self) -> u32 {
        self.points * self.a_point - self.mended.iter().map(|&hits| u32::from(hits)).sum::<u32>()
    }

    /// Brings ships down to `most` hits, the nearest to it first, as far as `budget` goes.
    fn bring_down(&mut self, budget: &mut u32, most: impl Fn(usize) -> u8) {
        let excess = |repairs: &Self, at: usize| {
            (repairs.hits[at] - repairs.mended[at]).saturating_sub(most(at))
        };
        let mut order = self.open.clone();
        order.sort_by_key(|&at| excess(self, at));
        for at in order {
            let hits = excess(self, at);
            let points = u32::from(hits).saturating_sub(self.slack()).div_ceil(self.a_point);
            if points <= *budget {
                *budget -= points;
                self.points += points;
                self.mended[at] += hits;
            }
        }
    }

    fn left(&self) -> u32 {
        let hits: u32 =
            self.open.iter().map(|&at| u32::from(self.hits[at] - self.mended[at])).sum();
        hits.saturating_sub(self.slack())
    }

    /// Uses what has been paid for, a hit at a time, on whichever ship has most.
    fn use_slack(&mut self) {
        for _ in 0..self.slack() {
            let worst = self
                .open
                .iter()
                .copied()
                .max_by_key(|&at| (self.hits[at] - self.mended[at], Reverse(at)));
            if let Some(at) = worst.filter(|&at| self.mended[at] < self.hits[at]) {
                self.mended[at] += 1;
            }
        }
    }
}

impl Works {
    /// Follows the refit's orders, and spends the rest of `points` as a careful admiral would:
    /// first to keep ships afloat and under sail, then on the ships that are promised, then on any
    /// repair that wastes less than half a point.
    pub fn of(squadron: &Squadron, refit: &Refit, points: u32, tables: &Tables) -> Self {
        let ships = &squadron.ships;
        let mut budget = points.saturating_sub(refit.committed());
        let mut hull =
            Repairs::new(ships, refit, HULL_A_POINT, |ship, wish| (ship.hull_hits, wish.hull));
        let mut rigging = Repairs::new(ships, refit, RIGGING_A_POINT, |ship, wish| {
            (ship.rigging_hits, wish.rigging)
        });
        hull.bring_down(&mut budget, |at| ships[at].capacity() - 1);
        let is_lost = |at: &usize| {
            refit.wish(*at).scuttle || hull.hits[*at] - hull.mended[*at] >= ships[*at].capacity()
        };
        let scuttled: Vec<usize> = (0..ships.len()).filter(is_lost).collect();
        [&mut hull, &mut rigging]
            .into_iter()
            .for_each(|repairs| repairs.open.retain(|at| !scuttled.contains(at)));
        rigging.bring_down(&mut budget, |_| tables.sailing.no_full_sail_at.saturating_sub(1));
        let promised = squadron.expected.len() as u32;
        let rolls = refit
            .rolls
            .unwrap_or_else(|| (promised + promised.div_ceil(2)).min(budget.div_ceil(2)));
        budget -= if refit.rolls.is_none() { rolls } else { 0 };
        hull.bring_down(&mut budget, |at| ships[at].counter.front.hull.saturating_sub(1));
        while budget > 0 {
            let halves = |repairs: &Repairs| 2 * repairs.left() / repairs.a_point;
            let repairs = if halves(&hull) >= halves(&rigging) { &mut hull } else { &mut rigging };
            if halves(repairs) == 0 {
                break;
            }
            (repairs.points, budget) = (repairs.points + 1, budget - 1);
        }
        [&mut hull, &mut rigging].into_iter().for_each(Repairs::use_slack);
        let repairs = hull.points + rigging.points;
        Self { hull: hull.mended, rigging: rigging.mended, scuttled, repairs, rolls }
    }
}
