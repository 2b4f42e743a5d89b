//! A roll as understood. What each type displays parses back to the same value.

use std::fmt::{self, Display};

use super::die::Die;
use super::pool::{Comparison, Keep, Pool};

/// A parsed `/roll` request: `3x 2d6+1 volleys; 1d10 morale`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolls {
    pub(super) parts: Vec<Part>,
    /// Warnings in markdown, of what might have been meant another way.
    pub(super) notes: Vec<String>,
    /// The first label with no `#` that changed nothing.
    pub(super) unused_label: Option<String>,
    /// A label with no `#` reads as a wish to hide the roll: `2d6 in secret`.
    pub asks_secrecy: bool,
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
    /// `(2d6)d6`: the node gives the number of dice, in place of the pool's own.
    Handful(Box<Node>, Pool),
    /// `20d6>=3 then >=4`: a handful with a die for each pass of the stage before.
    Stage(Box<Node>, Pool),
    /// `{1d8, 1d6}kh1`: the sum of the totals that are kept.
    Group(Vec<Node>, Keep),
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

impl Node {
    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Pool(_) => Vec::new(),
            Self::Group(members, _) => members.iter().collect(),
            Self::Pair(left, _, right) => vec![left, right],
            Self::Handful(inner, _)
            | Self::Stage(inner, _)
            | Self::Negated(inner)
            | Self::Bracketed(inner)
            | Self::Rounded(_, inner)
            | Self::Absolute(inner)
            | Self::Named(inner, _) => vec![inner],
        }
    }

    /// Itself and every node under it.
    pub fn all(&self) -> Vec<&Self> {
        let (mut all, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            all.push(node);
            waiting.extend(node.children().into_iter().rev());
        }
        all
    }

    /// How many dice it asks for before any is rolled, or `None` if it names none.
    pub fn dice(&self) -> Option<u32> {
        match self {
            Self::Pool(pool) => Some(pool.count),
            _ => self.children().into_iter().filter_map(Self::dice).reduce(u32::saturating_add),
        }
    }

    /// The dice whose sum or count it is.
    pub fn pool(&self) -> Option<&Pool> {
        match self {
            Self::Pool(pool) | Self::Handful(_, pool) | Self::Stage(_, pool) => Some(pool),
            _ => None,
        }
    }

    /// Whether it is a count of dice that pass.
    pub fn counts(&self) -> bool {
        self.core().pool().is_some_and(|pool| pool.passes.is_some())
    }

    /// A number as the parser would read it, with any minus apart.
    pub fn signed(number: i64) -> Self {
        let size = Self::Number(number.abs());
        if number < 0 { Self::Negated(size.into()) } else { size }
    }

    pub fn pair(self, operator: Operator, right: Self) -> Self {
        Self::Pair(self.into(), operator, right.into())
    }

    pub fn bracketed(self) -> Self {
        Self::Bracketed(self.into())
    }

    /// With brackets if it ends in a comparison, which would run into any arithmetic.
    pub fn operand(self) -> Self {
        let bare = if let Self::Named(inner, _) = &self { inner } else { &self };
        let compares = matches!(bare, Self::Stage(..) | Self::Pair(_, Operator::Test(_), _))
            || bare.pool().is_some_and(|pool| pool.passes.is_some());
        if compares { self.bracketed() } else { self }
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
            Self::Handful(count, pool) => {
                count.write(out, style);
                style.handful(out, pool);
            }
            Self::Stage(before, pool) => {
                before.write(out, style);
                style.stage(out, pool, before.core().pool().is_some_and(|it| it.die == pool.die));
            }
            Self::Group(members, keep) => {
                for (nth, member) in members.iter().enumerate() {
                    around(if nth == 0 { "{" } else { ", " }, member, "");
                }
                out.push('}');
                style.keep(out, *keep);
            }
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
///
/// Each method writes notation unless it is overridden.
pub trait ExprWriter {
    fn pool(&mut self, out: &mut String, pool: &Pool) {
        out.push_str(&pool.to_string());
    }

    /// Dice whose number has just been written.
    fn handful(&mut self, out: &mut String, pool: &Pool) {
        out.push_str(&format!("{}{}", pool.die, pool.modifiers()));
    }

    fn stage(&mut self, out: &mut String, pool: &Pool, same_die: bool) {
        out.extend([" then ", &stage_notation(pool, same_die)]);
    }

    /// After a group's members.
    fn keep(&mut self, out: &mut String, keep: Keep) {
        out.push_str(&keep.to_string());
    }

    fn name(&mut self, out: &mut String, name: &str) {
        out.extend(["[", name, "]"]);
    }

    fn sign(&self, operator: Operator) -> &'static str {
        operator.sign()
    }
}

/// What follows `then`. A stage that only compares the same die leaves the die out.
pub fn stage_notation(pool: &Pool, same_die: bool) -> String {
    let modifiers = pool.modifiers();
    let compares = same_die && modifiers.starts_with(['<', '=', '>']);
    if compares { modifiers } else { format!("{}{modifiers}", pool.die) }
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

/// `{:#}` leaves out the names and labels.
impl Display for Rolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Part { repeats, expr, label }) in self.parts.iter().enumerate() {
            if index > 0 {
                f.write_str("; ")?;
            }
            if *repeats > 1 {
                write!(f, "{repeats}x ")?;
            }
            expr.0.fmt(f)?;
            if let Some(label) = label.as_ref().filter(|_| !f.alternate()) {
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

    /// Warnings in markdown, of what might have been meant another way.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// With this label on its first roll, if that has none.
    pub fn labelled(mut self, label: &str) -> Self {
        if let Some(first) = self.parts.first_mut() {
            first.label.get_or_insert_with(|| label.to_owned());
        }
        self
    }
}

impl Expr {
    /// Whether it gives 1 for a pass and 0 for a fail.
    pub fn is_test(&self) -> bool {
        match self.0.core() {
            Node::Pair(_, Operator::Test(_), _) => true,
            Node::Pool(pool) => {
                pool.passes.is_some()
                    && pool.cancels.is_none()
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
