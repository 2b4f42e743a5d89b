//! The exact distribution of one set of dice.

use std::ops::Range;

use super::error::Fault;
use super::pool::{Keep, Pool};

/// The least chance kept for something possible. It is far below anything shown, and the product
/// of two cannot underflow, so 0 always means impossible.
pub const FAINTEST: f64 = 1e-150;

/// An exploding die is followed until what is left is too slight to change a double.
const NEGLIGIBLE: f64 = 1e-18;

/// A limit on the work that may still be done, in multiplications. Each step is paid for before it
/// starts.
pub struct Budget(f64);

impl Budget {
    pub fn full() -> Self {
        Self(3e8)
    }

    pub fn spend(&mut self, work: f64) -> Result<(), Fault> {
        self.0 -= work;
        if self.0 >= 0.0 { Ok(()) } else { Err(Fault::TooMuchWork) }
    }

    /// Pays for holding this many different totals.
    pub fn hold(&mut self, totals: f64) -> Result<(), Fault> {
        self.spend(totals * 300.0)
    }
}

/// A distribution over the whole numbers from `low` up.
#[derive(Clone, Debug, Default)]
pub struct Distribution {
    low: i64,
    chances: Vec<f64>,
}

impl Distribution {
    fn certain(value: i64) -> Self {
        Self { low: value, chances: vec![1.0] }
    }

    /// The caller has paid for the distance between the least and greatest value.
    pub fn of(entries: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let mut distribution = Self::default();
        let one = Self::certain(0);
        entries.into_iter().for_each(|(value, chance)| distribution.mix_in(&one, value, chance));
        distribution
    }

    /// What is possible, in rising order.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> {
        let valued = self
            .chances
            .iter()
            .enumerate()
            .map(|(index, &chance)| (self.low + index as i64, chance));
        valued.filter(|&(_, chance)| chance > 0.0)
    }

    fn width(&self) -> f64 {
        self.chances.len() as f64
    }

    /// Adds `other`, moved up by `shift` and scaled by `weight`.
    fn mix_in(&mut self, other: &Self, shift: i64, weight: f64) {
        if other.chances.is_empty() {
            return;
        }
        let from = other.low + shift;
        if self.chances.is_empty() {
            self.low = from;
        } else if from < self.low {
            self.chances.splice(..0, vec![0.0; (self.low - from) as usize]);
            self.low = from;
        }
        let start = (from - self.low) as usize;
        self.chances.resize(self.chances.len().max(start + other.chances.len()), 0.0);
        let weight = weight.max(FAINTEST);
        for (sum, chance) in self.chances.iter_mut().skip(start).zip(&other.chances) {
            *sum += chance * weight;
        }
    }

    fn lift_faint(&mut self) {
        self.chances
            .iter_mut()
            .filter(|chance| **chance > 0.0)
            .for_each(|chance| *chance = chance.max(FAINTEST));
    }

    /// The sum of two independent values.
    pub fn plus(&self, other: &Self) -> Self {
        let (long, short) =
            if self.width() >= other.width() { (self, other) } else { (other, self) };
        let mut sum = Self::default();
        short.entries().for_each(|(value, chance)| sum.mix_in(long, value, chance));
        sum.lift_faint();
        sum
    }
}

pub fn of(pool: &Pool, budget: &mut Budget) -> Result<Distribution, Fault> {
    if pool.count == 0 || pool.kept() == 0 && !pool.ranks_extra_dice() {
        return Ok(Distribution::certain(0));
    }
    let throw = one_throw(pool, budget)?;
    match pool.keep {
        Some(keep) if pool.ranks_extra_dice() => best_with_extra_dice(pool, keep, &throw, budget),
        Some(keep) if pool.kept() < pool.count => {
            let die = one_die(pool, &throw, |face| pool.worth(face), budget)?;
            best_of(pool, &die, pool.count, keep.ranks(pool.count), budget)
        }
        _ => {
            let (die, count) = (die_score(pool, &throw, budget)?, f64::from(pool.count));
            budget.spend(count * (count - 1.0) / 2.0 * die.width() * die.width())?;
            budget.hold(count * die.width())?;
            Ok((1..pool.count).fold(die.clone(), |sum, _| sum.plus(&die)))
        }
    }
}

/// The pool with each of these numbers of dice, which are in rising order, and their chances.
pub fn of_handful(
    pool: &Pool,
    counts: &[(u32, f64)],
    budget: &mut Budget,
) -> Result<Distribution, Fault> {
    let die = die_score(pool, &one_throw(pool, budget)?, budget)?;
    let most = counts.last().map_or(0.0, |&(count, _)| f64::from(count));
    let reach = die.entries().fold(die.width(), |reach, (score, _)| reach.max(score.abs() as f64));
    budget.hold(most * reach)?;
    if pool.keep.is_none() {
        budget.spend(most * most / 2.0 * die.width() * (die.width() + 1.0))?;
    }
    let (mut total, mut sum, mut summed) = (Distribution::default(), Distribution::certain(0), 0);
    for &(count, chance) in counts {
        sum = match pool.keep {
            Some(_) => of(&pool.with_count(count), budget)?,
            None => (summed..count).fold(sum, |sum, _| sum.plus(&die)),
        };
        summed = count;
        total.mix_in(&sum, 0, chance);
    }
    total.lift_faint();
    Ok(total)
}

/// What one die adds to the total with all its extra dice, if it is kept.
fn die_score(
    pool: &Pool,
    throw: &Distribution,
    budget: &mut Budget,
) -> Result<Distribution, Fault> {
    if !pool.compounds() {
        return one_die(pool, throw, |face| pool.score(pool.worth(face)), budget);
    }
    Ok(scored(&one_die(pool, throw, |face| pool.worth(face), budget)?, |worth| pool.score(worth)))
}

fn scored(distribution: &Distribution, score: impl Fn(i64) -> i64) -> Distribution {
    Distribution::of(distribution.entries().map(|(value, chance)| (score(value), chance)))
}

/// The face that a die settles on after any rerolls.
fn one_throw(pool: &Pool, budget: &mut Budget) -> Result<Distribution, Fault> {
    budget.hold(pool.die.sides().into())?;
    let each = 1.0 / f64::from(pool.die.sides());
    let Some(reroll) = &pool.reroll else {
        return Ok(Distribution::of(pool.die.faces().map(|face| (face, each))));
    };
    let again = pool.die.faces().filter(|&face| reroll.takes(face)).count() as f64 * each;
    Ok(Distribution::of(pool.die.faces().filter_map(|face| {
        match (reroll.once, reroll.takes(face)) {
            (true, true) => Some((face, again * each)),
            (true, false) => Some((face, each + again * each)),
            (false, true) => None,
            (false, false) => Some((face, each / (1.0 - again))),
        }
    })))
}

/// The scores of the throws that do not explode, and of those that do.
fn by_explosion(
    pool: &Pool,
    throw: &Distribution,
    score: &dyn Fn(i64) -> i64,
) -> [Distribution; 2] {
    [false, true].map(|explodes| {
        let faces = throw.entries().filter(|&(face, _)| pool.explodes_on(face) == explodes);
        Distribution::of(faces.map(|(face, chance)| (score(face), chance)))
    })
}

/// What one die scores with all its extra dice.
fn one_die(
    pool: &Pool,
    throw: &Distribution,
    score: impl Fn(i64) -> i64,
    budget: &mut Budget,
) -> Result<Distribution, Fault> {
    let [stops, goes_on] = by_explosion(pool, throw, &score);
    let Some(reach) = goes_on.entries().map(|(value, _)| value.abs()).max() else {
        return Ok(stops);
    };
    if pool.explode.is_some_and(|explode| explode.once) {
        budget.spend(goes_on.width() * throw.width())?;
        budget.hold(reach as f64 + 2.0 * throw.width())?;
        let mut die = stops;
        die.mix_in(&goes_on.plus(&scored(throw, score)), 0, 1.0);
        return Ok(die);
    }
    let depth = (NEGLIGIBLE.ln() / goes_on.chances.iter().sum::<f64>().ln()).ceil();
    let width = depth * reach as f64 + stops.width();
    budget.spend(depth * width * (goes_on.width() + 2.0))?;
    budget.hold(width)?;
    let (mut die, mut longest) = (stops.clone(), stops);
    for _ in 0..depth as u32 {
        longest = longest.plus(&goes_on);
        die.mix_in(&longest, 0, 1.0);
    }
    Ok(die)
}

/// Keeps the best of the dice and their extra dice. Every face that explodes is above every other,
/// so once it is known how many throws are of each sort, the two sorts are ranked apart.
fn best_with_extra_dice(
    pool: &Pool,
    keep: Keep,
    throw: &Distribution,
    budget: &mut Budget,
) -> Result<Distribution, Fault> {
    let [low, high] = by_explosion(pool, throw, &|face| pool.worth(face));
    let mut total = Distribution::default();
    for (lows, highs, chance) in throws_of_each_sort(pool, high.chances.iter().sum(), budget)? {
        let mut sorts = [(&low, lows), (&high, highs)];
        if keep.prefers_high() {
            sorts.reverse();
        }
        let ([(better, first), (worse, rest)], ranks) = (sorts, keep.ranks(lows + highs));
        let later = ranks.start.saturating_sub(first)..ranks.end.saturating_sub(first);
        let better = best_of(pool, better, first, ranks.start..ranks.end.min(first), budget)?;
        let worse = best_of(pool, worse, rest, later, budget)?;
        budget.spend(better.width() * worse.width())?;
        budget
            .hold(f64::from(lows + highs) * pool.worth(pool.die.highest()).abs() as f64 / 100.0)?;
        total.mix_in(&better.plus(&worse), 0, chance);
    }
    total.lift_faint();
    Ok(total)
}

/// How many throws may not and may show a face that explodes, and the chance of that.
fn throws_of_each_sort(
    pool: &Pool,
    explodes: f64,
    budget: &mut Budget,
) -> Result<Vec<(u32, u32, f64)>, Fault> {
    let (dice, mut ways) = (pool.count, Vec::new());
    if pool.explode.is_some_and(|explode| explode.once) {
        budget.hold(f64::from(dice * dice))?;
        for (first, p) in (0..).zip(binomial(dice as usize, explodes)) {
            let extra = (0..).zip(binomial(first as usize, explodes));
            ways.extend(extra.map(|(again, q)| (dice - again, first + again, p * q)));
        }
        return Ok(ways);
    }
    // Each die ends in one low throw, so the high ones follow a negative binomial.
    let usual = f64::from(dice) / (1.0 - explodes);
    let (mut highs, mut log) = (0, f64::from(dice) * (-explodes).ln_1p());
    while f64::from(highs) <= usual || log > (NEGLIGIBLE * (1.0 - explodes) / 100.0).ln() {
        budget.hold(1.0)?;
        ways.push((dice, highs, log.exp()));
        log += (explodes * f64::from(dice + highs) / f64::from(highs + 1)).ln();
        highs += 1;
    }
    Ok(ways)
}

/// Keeps some ranks of `count` dice without listing every roll. It goes through the values from
/// best to worst, and `placed[n]` is the score so far where exactly `n` dice have shown a better
/// value.
fn best_of(
    pool: &Pool,
    die: &Distribution,
    count: u32,
    ranks: Range<u32>,
    budget: &mut Budget,
) -> Result<Distribution, Fault> {
    if ranks.is_empty() {
        return Ok(Distribution::certain(0));
    }
    let (count, kept) = (count as usize, ranks.end as usize);
    // How many of `n` dice count, if `better` rank above them.
    let counting = |better: usize, n: usize| {
        (better + n).saturating_sub(better.max(ranks.start as usize)) as i64
    };
    let mut values: Vec<_> = die.entries().collect();
    let (steps, k, width) =
        (values.len() as f64, kept as f64, scored(die, |value| pool.score(value)).width());
    budget.spend(steps * k * (k * k * width / 6.0 + 2.0 * k * width + 30.0 * count as f64))?;
    budget.hold(k * width)?;
    if !pool.keep.is_some_and(Keep::prefers_high) {
        values.reverse();
    }
    // Each value's chance, given that a die shows no better one.
    let mut no_better = 0.0;
    for (_, chance) in &mut values {
        no_better += *chance;
        *chance /= no_better;
    }
    let mut total = Distribution::default();
    let mut placed = vec![Distribution::certain(0)];
    for &(value, chance) in values.iter().rev() {
        let score = pool.score(value);
        let mut next = vec![Distribution::default(); kept];
        for (better, so_far) in placed.iter().enumerate() {
            let wanted = kept - better;
            if chance >= 1.0 {
                total.mix_in(so_far, counting(better, wanted) * score, 1.0);
                continue;
            }
            let mut showing = binomial(count - better, chance);
            for (n, (into, weight)) in next.iter_mut().skip(better).zip(&mut showing).enumerate() {
                into.mix_in(so_far, counting(better, n) * score, weight);
            }
            total.mix_in(so_far, counting(better, wanted) * score, showing.sum());
        }
        next.iter_mut().for_each(Distribution::lift_faint);
        placed = next;
    }
    total.lift_faint();
    Ok(total)
}

/// The chances that 0, 1, … `dice` dice show something of this `chance`.
fn binomial(dice: usize, chance: f64) -> impl Iterator<Item = f64> {
    let miss = (-chance).ln_1p();
    (0..=dice).scan(dice as f64 * miss, move |log, n| {
        let this = log.exp();
        *log += ((dice - n) as f64 / (n + 1) as f64).ln() + chance.ln() - miss;
        Some(this)
    })
}
