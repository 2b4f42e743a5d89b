//! A roll as understood. What each type displays parses back to the same value.

use std::fmt::{self, Display};

use super::die::Die;

/// A parsed `/roll` request: `3x 2d6+1 volleys; 1d10 morale`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolls {
    pub(super) parts: Vec<Part>,
    /// A word in an unmarked label that might have been meant to count.
    pub(super) uncounted: Option<String>,
}

/// One part of a request, between two `;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub repeats: u32,
    pub expr: Expr,
    pub label: Option<String>,
}

/// A dice expression: dice and arithmetic that give one number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr(pub(super) Node);

/// A node of an expression's syntax tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Number(i64),
    Pool(Pool),
    Negated(Box<Node>),
    Bracketed(Box<Node>),
    Rounded(Rounding, Box<Node>),
    Absolute(Box<Node>),
    /// `2[rake]`.
    Named(Box<Node>, String),
    Pair(Box<Node>, Operator, Box<Node>),
}

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Least,
    Greatest,
    /// 1 if it holds, else 0.
    Test(Comparison),
}

/// A way to round a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    /// Halves go up.
    Nearest,
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

/// A condition on a die's face: `>=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faces(pub Comparison, pub i64);

/// A group of dice of one kind. Each is rerolled, then explodes; then some are kept, and summed or
/// counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    pub count: u32,
    pub die: Die,
    pub reroll: Option<Reroll>,
    pub explode: Option<Explode>,
    pub keep: Option<Keep>,
    /// Count the dice that show these, in place of a sum.
    pub passes: Option<Faces>,
}

/// A rule for rolling a die again in place of its first face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reroll {
    pub on: Faces,
    pub once: bool,
}

/// A rule for adding an extra die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explode {
    pub on: Faces,
    /// A die and its extra dice are kept, dropped and counted as one.
    pub compounds: bool,
}

/// A rule for which dice of a pool count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Highest(u32),
    Lowest(u32),
    DropHighest(u32),
    DropLowest(u32),
}

impl Comparison {
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Above => left > right,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::Above => ">",
        }
    }
}

impl Faces {
    pub fn include(self, face: i64) -> bool {
        self.0.holds(face, self.1)
    }

    /// After `r` or `!`, where a bare number means that face.
    pub fn short(self) -> String {
        match self {
            Self(Comparison::Equal, face @ 0..) => face.to_string(),
            _ => self.to_string(),
        }
    }
}

impl Pool {
    pub fn of(count: u32, die: Die) -> Self {
        Self { count, die, reroll: None, explode: None, keep: None, passes: None }
    }

    pub fn kept(&self) -> u32 {
        match self.keep {
            None => self.count,
            Some(Keep::Highest(kept) | Keep::Lowest(kept)) => kept,
            Some(Keep::DropHighest(dropped) | Keep::DropLowest(dropped)) => {
                self.count.saturating_sub(dropped)
            }
        }
    }

    pub fn keeps_highest(&self) -> bool {
        matches!(self.keep, Some(Keep::Highest(_) | Keep::DropLowest(_)))
    }

    pub fn explodes_on(&self, face: i64) -> bool {
        self.explode.is_some_and(|explode| explode.on.include(face))
    }

    pub fn compounds(&self) -> bool {
        self.explode.is_some_and(|explode| explode.compounds)
    }

    /// What a kept die adds to the total.
    pub fn score(&self, value: i64) -> i64 {
        let Some(passes) = self.passes else { return value };
        let by_symbol =
            self.die == Die::BlankCritical && passes.0 != Comparison::Equal && !self.compounds();
        match value {
            Die::BLANK if by_symbol => 0,
            Die::CRITICAL if by_symbol => 1,
            _ => passes.include(value).into(),
        }
    }
}

impl Node {
    /// How many dice it asks for, or `None` if it names none.
    pub fn dice(&self) -> Option<u32> {
        match self {
            Self::Number(_) => None,
            Self::Pool(pool) => Some(pool.count),
            Self::Negated(inner)
            | Self::Bracketed(inner)
            | Self::Rounded(_, inner)
            | Self::Absolute(inner)
            | Self::Named(inner, _) => inner.dice(),
            Self::Pair(left, _, right) => {
                left.dice().into_iter().chain(right.dice()).reduce(u32::saturating_add)
            }
        }
    }

    /// Without the brackets or name around it.
    pub fn core(&self) -> &Self {
        match self {
            Self::Bracketed(inner) | Self::Named(inner, _) => inner.core(),
            _ => self,
        }
    }

    /// Writes the arithmetic, and leaves dice, names and signs to `style`.
    pub fn write(&self, out: &mut String, style: &mut impl ExprWriter) {
        let mut around = |open: &str, inner: &Self, close: &str| {
            out.push_str(open);
            inner.write(out, style);
            out.push_str(close);
        };
        match self {
            Self::Number(number) => out.push_str(&number.to_string()),
            Self::Pool(pool) => style.pool(out, pool),
            Self::Negated(inner) => around("-", inner, ""),
            Self::Bracketed(inner) => around("(", inner, ")"),
            Self::Rounded(Rounding::Down, inner) => around("floor(", inner, ")"),
            Self::Rounded(Rounding::Up, inner) => around("ceil(", inner, ")"),
            Self::Rounded(Rounding::Nearest, inner) => around("round(", inner, ")"),
            Self::Absolute(inner) => around("abs(", inner, ")"),
            Self::Named(inner, name) => {
                inner.write(out, style);
                style.name(out, name);
            }
            Self::Pair(left, operator @ (Operator::Least | Operator::Greatest), right) => {
                around(if *operator == Operator::Least { "min(" } else { "max(" }, left, ", ");
                around("", right, ")");
            }
            Self::Pair(left, operator, right) => {
                left.write(out, style);
                out.extend([" ", style.sign(*operator), " "]);
                right.write(out, style);
            }
        }
    }
}

/// A way of writing an expression out: as notation, or with its dice rolled.
pub trait ExprWriter {
    fn pool(&mut self, out: &mut String, pool: &Pool);
    fn name(&mut self, out: &mut String, name: &str);
    fn sign(&self, operator: Operator) -> &'static str {
        operator.sign()
    }
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Least | Self::Greatest => ",",
            Self::Test(comparison) => comparison.sign(),
        }
    }
}

struct NotationWriter {
    names: bool,
}

impl ExprWriter for NotationWriter {
    fn pool(&mut self, out: &mut String, pool: &Pool) {
        out.push_str(&pool.to_string());
    }

    fn name(&mut self, out: &mut String, name: &str) {
        if self.names {
            out.extend(["[", name, "]"]);
        }
    }
}

/// `{:#}` leaves out the names, and so holds nothing that a user wrote freely.
impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = String::new();
        self.write(&mut out, &mut NotationWriter { names: !f.alternate() });
        f.write_str(&out)
    }
}

/// Notation alone, with no names, so that it is safe between backticks.
impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.sign(), self.1)
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, self.die)?;
        if let Some(Reroll { on, once }) = self.reroll {
            write!(f, "{}{}", if once { "ro" } else { "r" }, on.short())?;
        }
        if let Some(Explode { on, compounds }) = self.explode {
            f.write_str(if compounds { "!!" } else { "!" })?;
            // A comparison straight after the bang would be taken for the faces that explode.
            let comparison_follows = self.passes.is_some() && self.keep.is_none();
            if comparison_follows || on != Faces(Comparison::Equal, self.die.highest()) {
                f.write_str(&on.short())?;
            }
        }
        match self.keep {
            None => {}
            Some(Keep::Highest(n)) => write!(f, "kh{n}")?,
            Some(Keep::Lowest(n)) => write!(f, "kl{n}")?,
            Some(Keep::DropHighest(n)) => write!(f, "dh{n}")?,
            Some(Keep::DropLowest(n)) => write!(f, "dl{n}")?,
        }
        self.passes.map_or(Ok(()), |passes| write!(f, "{passes}"))
    }
}

impl Display for Rolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Part { repeats, expr, label }) in self.parts.iter().enumerate() {
            if index > 0 {
                f.write_str("; ")?;
            }
            if *repeats > 1 {
                write!(f, "{repeats}x ")?;
            }
            write!(f, "{}", expr.0)?;
            if let Some(label) = label {
                write!(f, " # {label}")?;
            }
        }
        Ok(())
    }
}

impl Rolls {
    /// Each different roll, without its repeats.
    pub fn each(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().map(|part| &part.expr)
    }
}

impl Expr {
    /// Whether it gives 1 for a pass and 0 for a fail.
    pub fn is_test(&self) -> bool {
        match self.0.core() {
            Node::Pair(_, Operator::Test(_), _) => true,
            Node::Pool(pool) => {
                pool.passes.is_some()
                    && pool.kept() == 1
                    && (pool.explode.is_none() || pool.compounds())
            }
            _ => false,
        }
    }

    /// The die, if the whole expression is one plain die.
    pub(super) fn lone_die(&self) -> Option<Die> {
        match self.0.core() {
            Node::Pool(pool) if *pool == Pool::of(1, pool.die) => Some(pool.die),
            _ => None,
        }
    }

    /// "Pass" or "Critical" where a total is better said in a word, else the number.
    pub fn reading(&self, total: i64) -> String {
        if self.is_test() {
            return if total == 0 { "Fail" } else { "Pass" }.to_owned();
        }
        self.lone_die()
            .and_then(|die| die.symbol(total))
            .map_or_else(|| total.to_string(), str::to_owned)
    }

    /// `total` with a modifier. A d66 is modified along its faces, so that 16 + 1 is 21.
    pub fn modified(&self, total: i64, modifier: i64) -> i64 {
        let Some(die @ Die::Digits(_)) = self.lone_die() else {
            return total.saturating_add(modifier);
        };
        let side =
            (die.faces().take_while(|&face| face < total).count() as i64).saturating_add(modifier);
        let on_die = side.clamp(0, i64::from(die.sides()) - 1);
        die.face(on_die as u32).saturating_add(side - on_die)
    }

    /// The same die read from 0, if it is one numbered die.
    pub fn read_from_zero(&self) -> Option<Self> {
        let Die::Numbered(sides) = self.lone_die()? else { return None };
        Some(Self(Node::Pool(Pool::of(1, Die::FromZero(sides)))))
    }
}
