//! Exact arithmetic, so that `ceil(…)` rounds once, at the end.

use std::cmp::Ordering;

use super::error::Fault;
use super::most;
use super::notation::{Operator, Rounding};

/// An exact fraction, in lowest terms, with the sign on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    top: i64,
    bottom: i64,
}

/// A way to treat the remainder of a division.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Division {
    RoundsDown,
    /// Inside `ceil`, `floor` or `round`.
    Exact,
}

impl Fraction {
    fn new(top: i128, bottom: i128) -> Result<Self, Fault> {
        let (top, bottom) = match bottom {
            0 => return Err(Fault::DividesByZero),
            1 => (top, 1),
            _ => {
                let common = gcd(top.abs(), bottom.abs()) * bottom.signum();
                (top / common, bottom / common)
            }
        };
        let fit = |n: i128| {
            if n.abs() <= most::NUMBER.into() { Ok(n as i64) } else { Err(Fault::TooLarge) }
        };
        Ok(Self { top: fit(top)?, bottom: fit(bottom)? })
    }

    pub fn whole(self) -> Option<i64> {
        (self.bottom == 1).then_some(self.top)
    }

    pub fn approximate(self) -> f64 {
        self.top as f64 / self.bottom as f64
    }

    pub fn negated(self) -> Self {
        Self { top: -self.top, ..self }
    }

    pub fn abs(self) -> Self {
        Self { top: self.top.abs(), ..self }
    }

    pub fn rounded(self, way: Rounding) -> i64 {
        match way {
            Rounding::Down => self.top.div_euclid(self.bottom),
            Rounding::Up => -(-self.top).div_euclid(self.bottom),
            Rounding::Nearest => (2 * self.top + self.bottom).div_euclid(2 * self.bottom),
        }
    }

    pub fn apply(self, operator: Operator, other: Self, division: Division) -> Result<Self, Fault> {
        let [a, b, c, d] = [self.top, self.bottom, other.top, other.bottom].map(i128::from);
        match operator {
            Operator::Add => Self::new(a * d + c * b, b * d),
            Operator::Subtract => Self::new(a * d - c * b, b * d),
            Operator::Multiply => Self::new(a * c, b * d),
            Operator::Divide if division == Division::Exact => Self::new(a * d, b * c),
            Operator::Divide => Ok(Self::new(a * d, b * c)?.rounded(Rounding::Down).into()),
            Operator::Least => Ok(self.min(other)),
            Operator::Greatest => Ok(self.max(other)),
            Operator::Test(comparison) => Ok(i64::from(comparison.holds(self, other)).into()),
        }
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl From<i64> for Fraction {
    fn from(top: i64) -> Self {
        Self { top, bottom: 1 }
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (i128::from(self.top) * i128::from(other.bottom))
            .cmp(&(i128::from(other.top) * i128::from(self.bottom)))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
