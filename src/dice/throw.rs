//! Throws the dice of an expression and adds them up.

use std::cmp::Reverse;

use super::error::{DiceError, Fault};
use super::fraction::{Division, Fraction};
use super::notation::{Expr, Node, Operator, Part, Rolls, Rounding};
use super::pool::{Keep, Pool};
use super::{Dice, most};

/// One roll of one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieRoll {
    /// Which of the pool's dice it belongs to. Rerolls, and extra dice that compound, belong to the
    /// die they came from.
    pub die: u32,
    pub face: i64,
    pub rerolled: bool,
    pub exploded: bool,
    pub dropped: bool,
}

/// One pool as it fell, or the totals of a group's members.
#[derive(Clone, Debug)]
pub struct PoolRoll {
    /// How many dice it began with.
    pub count: u32,
    pub throws: Vec<DieRoll>,
}

/// An expression, rolled once.
#[derive(Clone, Debug)]
pub struct RolledExpr<'a> {
    pub(super) expr: &'a Expr,
    /// In reading order.
    pub(super) pools: Vec<PoolRoll>,
    /// The two sides of its outermost test, if it has one.
    pub(super) compared: (i64, i64),
    pub total: i64,
}

/// A whole request, rolled.
#[derive(Clone, Debug)]
pub struct Rolled<'a> {
    pub(super) parts: Vec<(&'a Part, Vec<RolledExpr<'a>>)>,
    pub(super) notes: &'a [String],
}

impl Rolls {
    /// Dice may have been drawn even if this fails.
    pub fn roll(&self, dice: &mut Dice, purpose: &str) -> Result<Rolled<'_>, DiceError> {
        let mut roller = Roller::new(dice, purpose);
        let mut parts = Vec::new();
        for part in &self.parts {
            parts.push((
                part,
                (0..part.repeats).map(|_| roller.roll(&part.expr)).collect::<Result<_, _>>()?,
            ));
        }
        Ok(Rolled { parts, notes: &self.notes })
    }
}

impl Rolled<'_> {
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        self.parts.iter().flat_map(|(_, thrown)| thrown).map(|thrown| thrown.total)
    }
}

impl Expr {
    pub fn roll(&self, dice: &mut Dice, purpose: &str) -> Result<RolledExpr<'_>, DiceError> {
        Ok(Roller::new(dice, purpose).roll(self)?)
    }
}

/// Rolls expressions, within the limit on dice for one request.
struct Roller<'d> {
    dice: &'d mut Dice,
    purpose: &'d str,
    throws_left: u32,
    pools: Vec<PoolRoll>,
    last_pair: (i64, i64),
}

impl<'d> Roller<'d> {
    fn new(dice: &'d mut Dice, purpose: &'d str) -> Self {
        Self { dice, purpose, throws_left: most::THROWS, pools: Vec::new(), last_pair: (0, 0) }
    }

    fn roll<'a>(&mut self, expr: &'a Expr) -> Result<RolledExpr<'a>, Fault> {
        let total = self.value(&expr.0, Division::RoundsDown)?.rounded(Rounding::Down);
        Ok(RolledExpr {
            expr,
            pools: std::mem::take(&mut self.pools),
            compared: self.last_pair,
            total,
        })
    }

    fn value(&mut self, node: &Node, division: Division) -> Result<Fraction, Fault> {
        Ok(match node {
            Node::Number(number) => (*number).into(),
            Node::Pool(pool) => self.pool(pool)?.into(),
            Node::Handful(count, pool) | Node::Stage(count, pool) => {
                let count = self.value(count, Division::RoundsDown)?.rounded(Rounding::Down);
                self.pool(&pool.with_count(handful(count)?))?.into()
            }
            Node::Group(members, keep) => self.group(members, *keep, division)?,
            Node::Bracketed(inner) | Node::Named(inner, _) => self.value(inner, division)?,
            Node::Negated(inner) => self.value(inner, division)?.negated(),
            Node::Absolute(inner) => self.value(inner, division)?.abs(),
            Node::Rounded(way, inner) => self.value(inner, Division::Exact)?.rounded(*way).into(),
            Node::Pair(left, operator, right) => {
                let (left, right) = (self.value(left, division)?, self.value(right, division)?);
                self.last_pair = (left.rounded(Rounding::Down), right.rounded(Rounding::Down));
                left.apply(*operator, right, division)?
            }
        })
    }

    fn group(&mut self, members: &[Node], keep: Keep, by: Division) -> Result<Fraction, Fault> {
        let totals = members.iter().map(|member| self.value(member, by));
        let totals: Vec<Fraction> = totals.collect::<Result<_, _>>()?;
        let (mut sum, mut throws) = (Fraction::from(0), Vec::new());
        for (die, (total, dropped)) in (0..).zip(totals.iter().zip(dropped(&totals, keep))) {
            if !dropped {
                sum = sum.apply(Operator::Add, *total, by)?;
            }
            let face = total.rounded(Rounding::Down);
            throws.push(DieRoll { die, face, rerolled: false, exploded: false, dropped });
        }
        self.pools.push(PoolRoll { count: throws.len() as u32, throws });
        Ok(sum)
    }

    fn pool(&mut self, pool: &Pool) -> Result<i64, Fault> {
        let mut throws = Vec::with_capacity(pool.count as usize);
        let mut die = 0;
        for _ in 0..pool.count {
            let mut may_explode = true;
            while self.settle(pool, die, may_explode, &mut throws)? {
                may_explode = pool.explode.is_some_and(|explode| !explode.once);
                die += u32::from(!pool.compounds());
            }
            die += 1;
        }
        if let Some(keep) = pool.keep {
            let values: Vec<i64> = chains(&throws).map(|chain| worth(pool, chain)).collect();
            let each_die = throws.chunk_by_mut(|a, b| a.die == b.die);
            for (chain, dropped) in each_die.zip(dropped(&values, keep)) {
                chain.iter_mut().for_each(|throw| throw.dropped = dropped);
            }
        }
        let kept = chains(&throws).filter(|chain| !is_dropped(chain));
        let total = kept.map(|chain| pool.score(worth(pool, chain))).sum();
        self.pools.push(PoolRoll { count: pool.count, throws });
        Ok(total)
    }

    /// Throws one die until it need not be rerolled, and says whether it explodes.
    fn settle(
        &mut self,
        pool: &Pool,
        die: u32,
        may_explode: bool,
        throws: &mut Vec<DieRoll>,
    ) -> Result<bool, Fault> {
        let mut reroll = pool.reroll.as_ref();
        loop {
            self.throws_left = self.throws_left.checked_sub(1).ok_or(Fault::TooManyThrows)?;
            let face = pool.die.face(self.dice.draw(pool.die.sides(), self.purpose));
            let rerolled = reroll.is_some_and(|reroll| reroll.takes(face));
            let exploded = may_explode && !rerolled && pool.explodes_on(face);
            throws.push(DieRoll { die, face, rerolled, exploded, dropped: false });
            if !rerolled {
                return Ok(exploded);
            }
            reroll = reroll.filter(|reroll| !reroll.once);
        }
    }
}

/// The number of dice that a total calls for. Below zero it is none.
pub fn handful(total: i64) -> Result<u32, Fault> {
    u32::try_from(total.max(0)).ok().filter(|&dice| dice <= most::DICE).ok_or(Fault::TooManyDice)
}

/// Whether each of these is dropped. Of equals, the earlier ranks first.
fn dropped<T: Ord>(values: &[T], keep: Keep) -> Vec<bool> {
    let mut ranked: Vec<usize> = (0..values.len()).collect();
    match keep.prefers_high() {
        true => ranked.sort_by_key(|&nth| Reverse(&values[nth])),
        false => ranked.sort_by_key(|&nth| &values[nth]),
    }
    let (ranks, mut dropped) = (keep.ranks(values.len() as u32), vec![true; values.len()]);
    for (rank, nth) in (0..).zip(ranked) {
        dropped[nth] = !ranks.contains(&rank);
    }
    dropped
}

/// The throws of each die in turn.
pub fn chains(throws: &[DieRoll]) -> impl Iterator<Item = &[DieRoll]> {
    throws.chunk_by(|a, b| a.die == b.die)
}

/// What one die's throws come to.
pub fn worth(pool: &Pool, chain: &[DieRoll]) -> i64 {
    chain.iter().filter(|throw| !throw.rerolled).map(|throw| pool.worth(throw.face)).sum()
}

pub fn is_dropped(chain: &[DieRoll]) -> bool {
    chain.iter().any(|throw| throw.dropped)
}
