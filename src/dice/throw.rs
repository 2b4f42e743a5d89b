//! Throws the dice of an expression and adds them up.

use std::cmp::Reverse;

use super::error::{DiceError, Fault};
use super::fraction::{Division, Fraction};
use super::notation::{Expr, Node, Part, Pool, Rolls, Rounding};
use super::{Dice, most};

/// One roll of one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieRoll {
    /// Which of the pool's dice it belongs to. Rerolls and extra dice belong to the die they came
    /// from.
    pub die: u32,
    pub face: i64,
    pub rerolled: bool,
    pub dropped: bool,
}

/// An expression, rolled once.
#[derive(Clone, Debug)]
pub struct RolledExpr<'a> {
    pub(super) expr: &'a Expr,
    /// The throws of each pool, in reading order.
    pub(super) pools: Vec<Vec<DieRoll>>,
    /// The two sides of its outermost test, if it has one.
    pub(super) compared: (i64, i64),
    pub total: i64,
}

/// A whole request, rolled.
#[derive(Clone, Debug)]
pub struct Rolled<'a> {
    pub(super) parts: Vec<(&'a Part, Vec<RolledExpr<'a>>)>,
    pub(super) uncounted: Option<&'a str>,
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
        Ok(Rolled { parts, uncounted: self.uncounted.as_deref() })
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
    pools: Vec<Vec<DieRoll>>,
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
            Node::Bracketed(inner) | Node::Named(inner, _) => self.value(inner, division)?,
            Node::Negated(inner) => self.value(inner, division)?.negated(),
            Node::Absolute(inner) => {
                self.value(inner, division).map(|value| value.max(value.negated()))?
            }
            Node::Rounded(way, inner) => self.value(inner, Division::Exact)?.rounded(*way).into(),
            Node::Pair(left, operator, right) => {
                let (left, right) = (self.value(left, division)?, self.value(right, division)?);
                self.last_pair = (left.rounded(Rounding::Down), right.rounded(Rounding::Down));
                left.apply(*operator, right, division)?
            }
        })
    }

    fn pool(&mut self, pool: &Pool) -> Result<i64, Fault> {
        let mut throws = Vec::with_capacity(pool.count as usize);
        for die in 0..pool.count {
            while pool.explodes_on(self.settle(pool, die, &mut throws)?) {}
        }
        if pool.keep.is_some() {
            let mut ranked: Vec<_> = throws.chunk_by_mut(|a, b| a.die == b.die).collect();
            let sign = if pool.keeps_highest() { 1 } else { -1 };
            ranked.sort_by_key(|chain| Reverse(sign * standing(chain).sum::<i64>()));
            ranked
                .into_iter()
                .skip(pool.kept() as usize)
                .flatten()
                .for_each(|throw| throw.dropped = true);
        }
        let kept = chains(&throws).filter(|chain| !is_dropped(chain));
        let score = |chain| match pool.compounds() {
            true => pool.score(standing(chain).sum()),
            false => standing(chain).map(|face| pool.score(face)).sum(),
        };
        let total = kept.map(score).sum();
        self.pools.push(throws);
        Ok(total)
    }

    /// Throws one die until it need not be rerolled.
    fn settle(&mut self, pool: &Pool, die: u32, throws: &mut Vec<DieRoll>) -> Result<i64, Fault> {
        let mut first = true;
        loop {
            self.throws_left = self.throws_left.checked_sub(1).ok_or(Fault::TooManyThrows)?;
            let face = pool.die.face(self.dice.draw(pool.die.sides(), self.purpose));
            let rerolled = pool
                .reroll
                .is_some_and(|reroll| reroll.on.include(face) && (first || !reroll.once));
            throws.push(DieRoll { die, face, rerolled, dropped: false });
            if !rerolled {
                return Ok(face);
            }
            first = false;
        }
    }
}

/// The throws of each die in turn.
pub fn chains(throws: &[DieRoll]) -> impl Iterator<Item = &[DieRoll]> {
    throws.chunk_by(|a, b| a.die == b.die)
}

/// The faces that were not rerolled.
pub fn standing(chain: &[DieRoll]) -> impl Iterator<Item = i64> {
    chain.iter().filter(|throw| !throw.rerolled).map(|throw| throw.face)
}

pub fn is_dropped(chain: &[DieRoll]) -> bool {
    chain.iter().any(|throw| throw.dropped)
}
