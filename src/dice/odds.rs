//! The exact odds of an expression, by convolution. Nothing is sampled.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::error::{DiceError, Fault};
use super::fraction::{Division, Fraction};
use super::notation::{Expr, Node, Operator, Rolls, Rounding};
use super::pool::{Keep, Pool};
use super::pool_odds::{self, Budget, Distribution, FAINTEST};
use super::throw::handful;

/// The exact distribution of an expression's total.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// Each possible total and its chance, in rising order. An endless tail is cut where the
    /// chance that is left falls below 10^-18.
    chances: Vec<(i64, f64)>,
    /// `None` if exploding dice leave it without limit.
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// The mean after each stage of a chain but the last.
    pub(super) stages: Vec<f64>,
}

impl Expr {
    pub fn odds(&self) -> Result<Odds, DiceError> {
        self.odds_within(&mut Budget::full())
    }

    fn odds_within(&self, budget: &mut Budget) -> Result<Odds, DiceError> {
        let mut stages = Vec::new();
        let Values { chances, low, high } = staged(&self.0, &mut stages, budget)?;
        let chances = chances
            .into_iter()
            .map(|(value, chance)| (value.rounded(Rounding::Down), chance))
            .collect();
        let limit = |end: f64| end.is_finite().then_some(end as i64);
        Ok(Odds { chances, min: limit(low), max: limit(high), stages })
    }
}

impl Rolls {
    /// The odds of each of [`Rolls::each`]. They share one allowance of work.
    pub fn odds(&self) -> Result<Vec<Odds>, DiceError> {
        let mut budget = Budget::full();
        self.each().map(|expr| expr.odds_within(&mut budget)).collect()
    }
}

impl Odds {
    pub fn chances(&self) -> &[(i64, f64)] {
        &self.chances
    }

    pub fn chance(&self, of: impl Fn(i64) -> bool) -> f64 {
        let sum = |wanted| {
            self.chances
                .iter()
                .filter(|(total, _)| of(*total) == wanted)
                .fold(0.0, |sum, (_, p)| sum + p)
        };
        let (hit, miss) = (sum(true), sum(false));
        // Rounding must not turn "nearly always" into "always".
        if miss > 0.0 { (hit / (hit + miss)).min(1.0 - f64::EPSILON) } else { 1.0 }
    }

    /// To 13 figures of the totals' size, which is as far as the sums behind it are exact.
    pub fn mean(&self) -> f64 {
        let weighted = |by: fn(f64) -> f64| {
            self.chances.iter().map(|&(total, p)| by(total as f64) * p).sum::<f64>()
        };
        let (mean, size) = (weighted(|total| total), weighted(f64::abs));
        let scale = 10_f64.powi(12 - size.max(1e-200).log10().floor() as i32).max(1.0);
        (mean * scale).round() / scale + 0.0
    }

    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.chances
            .iter()
            .map(|&(total, chance)| (total as f64 - mean).powi(2) * chance)
            .sum::<f64>()
            .sqrt()
    }

    /// The least total that `share` of all rolls are at or under.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut so_far = 0.0;
        let reached = self.chances.iter().find(|(_, chance)| {
            so_far += chance;
            so_far >= share - 1e-12
        });
        reached.or(self.chances.last()).map_or(0, |&(total, _)| total)
    }
}

/// A chance for people to read. Only a certainty shows as 0% or 100%.
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = self.0 * 100.0;
        match self.0 {
            ..=0.0 => f.write_str("0%"),
            1.0.. => f.write_str("100%"),
            ..0.000_001 => f.write_str("under 0.0001%"),
            0.999_999.. => f.write_str("over 99.9999%"),
            chance => {
                let places = if (0.0001..=0.9999).contains(&chance) { 2 } else { 4 };
                write!(
                    f,
                    "{}%",
                    format!("{percent:.places$}").trim_end_matches('0').trim_end_matches('.')
                )
            }
        }
    }
}

/// The distribution of part of an expression.
struct Values {
    /// In rising order.
    chances: Vec<(Fraction, f64)>,
    /// The true ends, which lie beyond `chances` where dice explode.
    low: f64,
    high: f64,
}

/// As [`values`], noting the mean that each stage of a chain starts from.
fn staged(node: &Node, means: &mut Vec<f64>, budget: &mut Budget) -> Result<Values, Fault> {
    let Node::Stage(before, pool) = node.core() else {
        return values(node, Division::RoundsDown, budget);
    };
    let passes = staged(before, means, budget)?;
    means.push(passes.chances.iter().map(|(n, chance)| n.approximate().max(0.0) * chance).sum());
    passes.dice_of(pool, budget)
}

fn values(node: &Node, division: Division, budget: &mut Budget) -> Result<Values, Fault> {
    match node {
        Node::Number(number) => Ok(Values::gather(vec![((*number).into(), 1.0)], [])),
        Node::Pool(pool) => Values::of_pool(pool, budget),
        Node::Handful(count, pool) | Node::Stage(count, pool) => {
            values(count, Division::RoundsDown, budget)?.dice_of(pool, budget)
        }
        Node::Group(members, keep) => {
            let members = members.iter().map(|member| values(member, division, budget));
            Values::of_group(&members.collect::<Result<Vec<_>, _>>()?, *keep, budget)
        }
        Node::Bracketed(inner) | Node::Named(inner, _) => values(inner, division, budget),
        Node::Negated(inner) => {
            values(inner, division, budget)?.map(Fraction::negated, |end| -end, budget)
        }
        Node::Absolute(inner) => {
            values(inner, division, budget)?.map(Fraction::abs, f64::abs, budget)
        }
        Node::Rounded(way, inner) => {
            let end = match way {
                Rounding::Down => f64::floor,
                Rounding::Up => f64::ceil,
                Rounding::Nearest => |end: f64| (end + 0.5).floor(),
            };
            values(inner, Division::Exact, budget)?.map(
                |value| value.rounded(*way).into(),
                end,
                budget,
            )
        }
        Node::Pair(left, operator, right) => {
            let (left, right) = (values(left, division, budget)?, values(right, division, budget)?);
            left.combine(*operator, &right, division, budget)
        }
    }
}

/// What a pool can reach if its dice go on exploding.
fn far_ends(pool: &Pool) -> Vec<f64> {
    let bounded = match pool.ranks_extra_dice() {
        true => pool.count == 0 || pool.keep.is_some_and(Keep::is_fixed),
        false => pool.kept() == 0,
    };
    if bounded || pool.explode.is_none_or(|explode| explode.once) {
        return Vec::new();
    }
    let exploding = pool.resting().filter(|&face| pool.explodes_on(face));
    let worths = exploding.map(|face| pool.worth(face));
    let gains = worths.map(|worth| if pool.compounds() { worth } else { pool.score(worth) });
    let mut ways: Vec<i64> = gains.map(i64::signum).filter(|&way| way != 0).collect();
    ways.dedup();
    let end = |way: i64| match pool.passes {
        Some(_) if pool.compounds() => (pool.score(way * i64::MAX) * i64::from(pool.kept())) as f64,
        _ => way as f64 * f64::INFINITY,
    };
    ways.into_iter().map(end).collect()
}

impl Values {
    /// Merges equal values. `beyond` are further values that can be reached.
    fn gather(mut chances: Vec<(Fraction, f64)>, beyond: impl IntoIterator<Item = f64>) -> Self {
        chances.sort_by_key(|&(value, _)| value);
        chances.dedup_by(|(value, chance), (kept, sum)| {
            let same = value == kept;
            *sum += if same { *chance } else { 0.0 };
            same
        });
        let listed =
            chances.first().into_iter().chain(chances.last()).map(|(value, _)| value.approximate());
        let widen = |(low, high): (f64, f64), end: f64| (low.min(end), high.max(end));
        let (low, high) = listed.chain(beyond).fold((f64::INFINITY, f64::NEG_INFINITY), widen);
        Self { chances, low, high }
    }

    fn of_distribution(distribution: &Distribution, beyond: Vec<f64>) -> Self {
        Self::gather(
            distribution.entries().map(|(value, chance)| (value.into(), chance)).collect(),
            beyond,
        )
    }

    fn of_pool(pool: &Pool, budget: &mut Budget) -> Result<Self, Fault> {
        Ok(Self::of_distribution(&pool_odds::of(pool, budget)?, far_ends(pool)))
    }

    /// The total of as many of the pool's dice as this comes to.
    fn dice_of(&self, pool: &Pool, budget: &mut Budget) -> Result<Self, Fault> {
        let count =
            |&(n, chance): &(Fraction, f64)| Ok((handful(n.rounded(Rounding::Down))?, chance));
        let counts: Vec<_> = self.chances.iter().map(count).collect::<Result<_, Fault>>()?;
        let die = Self::of_pool(&Pool { keep: None, ..pool.with_count(1) }, budget)?;
        let kept = |dice: f64| match pool.keep {
            Some(keep) if dice.is_finite() || keep.is_fixed() => {
                keep.ranks(dice as u32).len() as f64
            }
            _ => dice.max(0.0),
        };
        // With no die kept, even one without limit adds nothing.
        let ends =
            [self.low, self.high].map(|dice| [die.low, die.high].map(|end| end * kept(dice)));
        let ends = ends.concat().into_iter().map(|end| if end.is_nan() { 0.0 } else { end });
        Ok(Self::of_distribution(&pool_odds::of_handful(pool, &counts, budget)?, ends.collect()))
    }

    /// Goes through the members, with the chance of each list of totals that may yet be kept.
    fn of_group(members: &[Self], keep: Keep, budget: &mut Budget) -> Result<Self, Fault> {
        let ranks = keep.ranks(members.len() as u32);
        let (first, kept) = (ranks.start as usize, ranks.len());
        let mut lists = BTreeMap::from([(Vec::new(), 1.0)]);
        for member in members {
            budget.hold((lists.len() * member.chances.len() * (1 + first + kept)) as f64)?;
            for (list, p) in std::mem::take(&mut lists) {
                for &(total, q) in &member.chances {
                    let mut list = list.clone();
                    let is_better = |other: &Fraction| (*other > total) == keep.prefers_high();
                    list.insert(list.iter().take_while(|it| is_better(it)).count(), total);
                    list.truncate(first + kept);
                    *lists.entry(list).or_insert(0.0) += f64::max(p * q, FAINTEST);
                }
            }
        }
        let add = |sum: Fraction, total| sum.apply(Operator::Add, total, Division::Exact);
        let sum = |(list, chance): (Vec<Fraction>, f64)| {
            Ok((list.into_iter().skip(first).try_fold(0.into(), add)?, chance))
        };
        let end = |of: fn(&Self) -> f64| {
            let mut ends: Vec<f64> = members.iter().map(of).collect();
            ends.sort_by(|a, b| if keep.prefers_high() { b.total_cmp(a) } else { a.total_cmp(b) });
            ends.into_iter().skip(first).take(kept).sum()
        };
        let endless = !members.iter().all(Self::is_complete);
        let beyond = [end(|it| it.low), end(|it| it.high)].into_iter().filter(|_| endless);
        Ok(Self::gather(lists.into_iter().map(sum).collect::<Result<_, Fault>>()?, beyond))
    }

    /// Whether its ends are those of the values listed.
    fn is_complete(&self) -> bool {
        let end = |entry: Option<&(Fraction, f64)>| entry.map(|(value, _)| value.approximate());
        (end(self.chances.first()), end(self.chances.last())) == (Some(self.low), Some(self.high))
    }

    fn map(
        self,
        change: impl Fn(Fraction) -> Fraction,
        end: fn(f64) -> f64,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        budget.hold(self.chances.len() as f64 / 10.0)?;
        let beyond =
            if self.is_complete() { Vec::new() } else { vec![end(self.low), end(self.high)] };
        Ok(Self::gather(
            self.chances.into_iter().map(|(value, chance)| (change(value), chance)).collect(),
            beyond,
        ))
    }

    fn combine(
        &self,
        operator: Operator,
        other: &Self,
        division: Division,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let corners = [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ];
        let complete = self.is_complete() && other.is_complete();
        let beyond = corners
            .into_iter()
            .filter(|_| !complete)
            .filter_map(|(a, b)| limit(a, operator, b, division));
        let beyond = beyond.collect();
        let pairs = self.chances.len() as f64 * other.chances.len() as f64;
        if let Operator::Add | Operator::Subtract = operator
            && let (Some(left), Some(right)) =
                (self.dense(1), other.dense(if operator == Operator::Add { 1 } else { -1 }))
        {
            budget.spend(2.0 * pairs)?;
            budget.hold((self.chances.len() + other.chances.len()) as f64 / 4.0)?;
            return Ok(Self::of_distribution(&left.plus(&right), beyond));
        }
        budget.hold(pairs)?;
        let mut chances = Vec::with_capacity(pairs as usize);
        for &(left, p) in &self.chances {
            for &(right, q) in &other.chances {
                let value = left.apply(operator, right, division).map_err(|fault| match fault {
                    Fault::DividesByZero if other.chances.len() > 1 => Fault::MayDivideByZero,
                    fault => fault,
                })?;
                chances.push((value, (p * q).max(FAINTEST)));
            }
        }
        Ok(Self::gather(chances, beyond))
    }

    /// Each value times `sign`, if they are whole, close together and far from overflowing.
    fn dense(&self, sign: i64) -> Option<Distribution> {
        let whole = |&(value, chance): &(Fraction, f64)| {
            Some((value.whole().filter(|n| n.abs() < 1 << 40)? * sign, chance))
        };
        let mut entries: Vec<_> = self.chances.iter().map(whole).collect::<Option<_>>()?;
        if sign < 0 {
            entries.reverse();
        }
        (entries.last()?.0 - entries.first()?.0 <= 2 * entries.len() as i64)
            .then(|| Distribution::of(entries))
    }
}

/// What `a operator b` comes to where either may be without limit.
fn limit(a: f64, operator: Operator, b: f64, division: Division) -> Option<f64> {
    let value = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => {
            // A vast divisor leaves a sliver, whose sign decides how it rounds.
            let quotient = if a.is_finite() { a / b.clamp(-1e100, 1e100) } else { a / b };
            if division == Division::Exact { quotient } else { quotient.floor() }
        }
        Operator::Least => a.min(b),
        Operator::Greatest => a.max(b),
        Operator::Test(_) if a.is_infinite() && b.is_infinite() => f64::NAN,
        Operator::Test(comparison) => f64::from(comparison.holds(a, b)),
    };
    (!value.is_nan()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(typed: &str) -> Odds {
        typed.parse::<Expr>().unwrap().odds().unwrap()
    }

    #[test]
    fn two_dice_make_a_triangle() {
        let ways: Vec<_> = odds("2d6")
            .chances()
            .iter()
            .map(|&(total, p)| (total, (p * 36.0).round() as i64))
            .collect();
        assert_eq!(
            ways,
            (2..=12).map(|total: i64| (total, 6 - (total - 7).abs())).collect::<Vec<_>>()
        );
        assert!((odds("2d6").chance(|total| total >= 8) - 15.0 / 36.0).abs() < 1e-15);
        assert_eq!(odds("2d6").quantile(0.5), 7);
    }

    #[test]
    fn totals_that_cannot_come_up_are_left_out() {
        assert_eq!(odds("d66").chances().len(), 36);
        assert_eq!(odds("1d6!").chance(|total| total % 6 == 0), 0.0);
    }

    #[test]
    fn the_ends_of_a_huge_pool_are_possible_however_faint() {
        let odds = odds("1000d6");
        assert_eq!((odds.min, odds.max, odds.mean()), (Some(1000), Some(6000), 3500.0));
        assert_eq!(Percent(odds.chance(|total| total > 1000)).to_string(), "over 99.9999%");
        assert_eq!(Percent(odds.chance(|total| total == 6000)).to_string(), "under 0.0001%");
    }

    #[test]
    fn exploding_dice_leave_open_only_the_ends_that_they_can_reach() {
        let ends = |typed| (odds(typed).min, odds(typed).max);
        assert_eq!(ends("10-1d6!"), (None, Some(9)));
        assert_eq!(ends("1d6!-1d6!"), (None, None));
        assert_eq!(ends("min(1d6!, 500)"), (Some(1), Some(500)));
        assert_eq!(ends("(1d6!)>=500"), (Some(0), Some(1)));
        assert_eq!(ends("1000/1d6!"), (Some(0), Some(1000)));
        assert_eq!(ends("1d6!*0"), (Some(0), Some(0)));
        assert_eq!(ends("3d6!1>=5"), (Some(0), Some(3)));
    }

    #[test]
    fn too_much_work_is_refused_before_it_starts() {
        for typed in
            ["1000d1000kh500", "1000d100000", "1d100000!>1", "1d100000*1d100000", "1000d1000!"]
        {
            assert_eq!(
                typed.parse::<Expr>().unwrap().odds(),
                Err(Fault::TooMuchWork.into()),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_divisor_that_may_be_zero_has_no_odds() {
        assert_eq!("6/(1d3-1)".parse::<Expr>().unwrap().odds(), Err(Fault::MayDivideByZero.into()));
    }

    #[test]
    fn chances_read_to_two_places_or_four_near_the_ends() {
        let read =
            [0.0, 0.5, 5.0 / 12.0, 1.0 / 46656.0, 1.0].map(|chance| Percent(chance).to_string());
        assert_eq!(read, ["0%", "50%", "41.67%", "0.0021%", "100%"]);
    }
}
