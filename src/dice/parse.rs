//! From typed text to [`Rolls`]. `docs/dice.md` describes the notation.

use std::str::FromStr;

use super::error::{DiceError, Fault};
use super::notation::{Comparison, Expr, Faces, Node, Operator, Part, Rolls, Rounding};
use super::scanner::Scanner;
use super::{label, most, parse_pool};
use crate::text::UserText;

impl FromStr for Rolls {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        if text.chars().nth(most::CHARACTERS).is_some() {
            return Err(Fault::TooLong.into());
        }
        let mut rolls = Self { parts: Vec::new(), uncounted: None };
        for piece in text.split([';', '；', '\n']) {
            let mut piece = piece.trim().trim_matches('`');
            while Scanner::new(piece).after_spaces().peek().is_some() {
                piece = rolls.read_part(piece)?;
            }
        }
        rolls.check_size()?;
        Ok(rolls)
    }
}

impl FromStr for Expr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        match <[Part; 1]>::try_from(text.parse::<Rolls>()?.parts) {
            Ok([Part { repeats: 1, expr, label: None }]) => Ok(expr),
            _ => Err(Fault::NotOneRoll.instead("2d6+1")),
        }
    }
}

impl Rolls {
    /// Reads one roll, and gives back any that follow it after a comma.
    fn read_part<'a>(&mut self, text: &'a str) -> Result<&'a str, DiceError> {
        let start = Scanner::new(text).after_spaces();
        let mut parser = Parser { start, here: start, depth: 0 };
        let repeats = parser.repeats()?;
        let node = parser.test()?;
        if node.dice().is_none() {
            return Err(label::without_dice(text));
        }
        let next = parser
            .here
            .after_spaces()
            .after(",")
            .map(Scanner::after_spaces)
            .filter(|next| next.at_dice());
        let label = if next.is_some() { None } else { label::read(parser.here, repeats, &node)? };
        self.uncounted = self.uncounted.take().or_else(|| label.as_ref()?.uncounted());
        self.parts.push(Part {
            repeats,
            expr: Expr(node),
            label: label.map(|label| label.text.to_owned()),
        });
        Ok(next.map_or("", Scanner::rest))
    }

    fn check_size(&self) -> Result<(), DiceError> {
        let dice =
            |part: &Part| u64::from(part.repeats) * u64::from(part.expr.0.dice().unwrap_or(0));
        if self.parts.is_empty() {
            Err(Fault::Empty.instead("2d6+1"))
        } else if self.parts.iter().map(|part| part.repeats).sum::<u32>() > most::ROLLS {
            Err(Fault::TooManyRolls.into())
        } else if self.parts.iter().map(dice).sum::<u64>() > most::DICE.into() {
            Err(Fault::TooManyDice.into())
        } else {
            Ok(())
        }
    }
}

struct Parser<'a> {
    start: Scanner<'a>,
    here: Scanner<'a>,
    depth: usize,
}

impl Parser<'_> {
    /// `3x`, `3#`, or a number and a space before dice that have their own count.
    fn repeats(&mut self) -> Result<u32, Fault> {
        let mut ahead = self.here;
        let Ok(Some(repeats)) = ahead.number() else { return Ok(1) };
        let spaced = ahead.at(|c| c == ' ');
        let marked = ahead.eat("× ") || ahead.eat_spaced("x") || ahead.eat("#");
        ahead = ahead.after_spaces();
        let roll_follows = ahead.at_digit() || ahead.at(|c| c == '(') || function(ahead).is_some();
        if !(marked || spaced && roll_follows) {
            return Ok(1);
        }
        self.here = ahead;
        u32::try_from(repeats)
            .ok()
            .filter(|n| (1..=most::ROLLS).contains(n))
            .ok_or(Fault::TooManyRolls)
    }

    fn test(&mut self) -> Result<Node, DiceError> {
        let left = self.sum()?;
        let Some(comparison) = self.here.comparison() else { return Ok(left) };
        let right = self.sum()?;
        if self.here.comparison().is_some() {
            return Err(Fault::TwoComparisons.instead("(3d6>=5) + (2d6>=4)"));
        }
        compare(left, comparison, right)
    }

    fn sum(&mut self) -> Result<Node, DiceError> {
        let mut node = self.product()?;
        loop {
            let operator = match self.here.after_spaces().peek() {
                Some('+') => Operator::Add,
                Some('-') => Operator::Subtract,
                _ => return Ok(node),
            };
            self.here.eat_spaced(operator.sign());
            node = Node::Pair(node.into(), operator, self.product()?.into());
        }
    }

    fn product(&mut self) -> Result<Node, DiceError> {
        let mut node = self.signed()?;
        loop {
            let mut ahead = self.here.after_spaces();
            let sign = ahead.peek();
            ahead.advance();
            let operator = match sign {
                Some('*' | '×') => Operator::Multiply,
                // Not the x of "xebec" or "X Corps".
                Some('x') if starts_value(ahead.after_spaces()) => Operator::Multiply,
                Some('/') => Operator::Divide,
                _ => return Ok(node),
            };
            self.here = ahead;
            node = Node::Pair(node.into(), operator, self.signed()?.into());
        }
    }

    fn signed(&mut self) -> Result<Node, DiceError> {
        let mut negative = false;
        loop {
            if self.here.eat_spaced("-") {
                negative = !negative;
            } else if !self.here.eat_spaced("+") {
                break;
            }
        }
        let value = self.value()?;
        let node = self.named(value)?;
        Ok(if negative { Node::Negated(node.into()) } else { node })
    }

    fn named(&mut self, node: Node) -> Result<Node, Fault> {
        if !self.here.eat_spaced("[") {
            return Ok(node);
        }
        let opened = self.here;
        self.here.skip(|c| c != ']');
        let name = self.here.since(opened).trim();
        if !self.here.eat("]") {
            return Err(Fault::Unclosed('['));
        }
        Ok(if name.is_empty() { node } else { Node::Named(node.into(), name.to_owned()) })
    }

    fn value(&mut self) -> Result<Node, DiceError> {
        self.here = self.here.after_spaces();
        if self.here.eat("(") {
            let [inner] =
                self.arguments()?.try_into().map_err(|_| Fault::Arguments("( )", "one value"))?;
            return Ok(Node::Bracketed(Box::new(inner)));
        }
        if let Some((name, after)) = function(self.here) {
            self.here = after;
            return Ok(call(name, self.arguments()?)?);
        }
        if let Some(pool) = parse_pool::read(&mut self.here)? {
            return Ok(Node::Pool(pool));
        }
        if let Some(number) = self.here.number()? {
            return Ok(Node::Number(number));
        }
        let read = self.here.since(self.start);
        Err(match self.here.rest().split_whitespace().next() {
            _ if read.is_empty() => label::without_dice(self.start.rest()),
            None => Fault::Unfinished(UserText::echo(read)).into(),
            Some(word) => Fault::NotANumber(UserText::echo(word)).into(),
        })
    }

    /// What follows a `(`, up to its `)`.
    fn arguments(&mut self) -> Result<Vec<Node>, DiceError> {
        self.depth += 1;
        if self.depth > most::NESTING {
            return Err(Fault::TooDeep.into());
        }
        let mut arguments = vec![self.test()?];
        while self.here.eat_spaced(",") {
            arguments.push(self.test()?);
        }
        self.depth -= 1;
        match self.here.rest().split_once([')', '）']) {
            _ if self.here.eat_spaced(")") => Ok(arguments),
            Some((inside, _)) => Err(Fault::InBrackets(UserText::echo(inside)).into()),
            None => Err(Fault::Unclosed('(').into()),
        }
    }
}

fn starts_value(here: Scanner<'_>) -> bool {
    here.at(|c| c.is_ascii_digit() || c == '(' || c == '-')
        || here.at_dice()
        || function(here).is_some()
}

/// The function whose name and `(` come next, and the place after them.
fn function(here: Scanner<'_>) -> Option<(&'static str, Scanner<'_>)> {
    let opens = |name| Some((name, here.after(name)?.after_spaces().after("(")?));
    ["floor", "ceil", "round", "abs", "min", "max"].into_iter().find_map(opens)
}

fn call(name: &'static str, arguments: Vec<Node>) -> Result<Node, Fault> {
    if let "min" | "max" = name {
        let operator = if name == "min" { Operator::Least } else { Operator::Greatest };
        let several = arguments.len() > 1;
        let folded = arguments
            .into_iter()
            .reduce(|left, right| Node::Pair(left.into(), operator, right.into()));
        return folded
            .filter(|_| several)
            .ok_or(Fault::Arguments(name, "two values or more, with commas between"));
    }
    let [inner] =
        <[Node; 1]>::try_from(arguments).map_err(|_| Fault::Arguments(name, "one value"))?;
    Ok(match name {
        "floor" => Node::Rounded(Rounding::Down, inner.into()),
        "ceil" => Node::Rounded(Rounding::Up, inner.into()),
        "round" => Node::Rounded(Rounding::Nearest, inner.into()),
        _ => Node::Absolute(inner.into()),
    })
}

/// Bare dice against a number are counted one by one. Anything else is a test of the total.
fn compare(left: Node, comparison: Comparison, right: Node) -> Result<Node, DiceError> {
    let test =
        |left: Node, right: Node| Node::Pair(left.into(), Operator::Test(comparison), right.into());
    let (bare, name) = match &left {
        Node::Named(inner, name) => (inner.as_ref(), Some(name)),
        other => (other, None),
    };
    let Node::Pool(pool) = bare else { return Ok(test(left, right)) };
    if let Some((target, target_name)) = constant(&right) {
        let counted = Node::Pool(parse_pool::counting(*pool, Faces(comparison, target))?);
        return Ok(match name.or(target_name) {
            Some(name) => Node::Named(counted.into(), name.clone()),
            None => counted,
        });
    }
    if pool.count > 1 && right.dice().is_none() {
        return Err(Fault::UnclearTarget.into());
    }
    // The echo's brackets show that it is the total that is tested.
    Ok(test(Node::Bracketed(left.into()), right))
}

/// A plain number, and its name if it has one.
fn constant(node: &Node) -> Option<(i64, Option<&String>)> {
    match node {
        Node::Number(number) => Some((*number, None)),
        Node::Negated(inner) => constant(inner).map(|(number, name)| (-number, name)),
        Node::Named(inner, name) => constant(inner).map(|(number, _)| (number, Some(name))),
        _ => None,
    }
}
