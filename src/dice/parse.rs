//! Reads one expression. `docs/players/dice.md` describes the notation.

use super::dialect::Dialect;
use super::error::{DiceError, Fault};
use super::notation::{Expr, Node, Operator, Part, Rounding};
use super::parse_pool::{Count, check_count};
use super::pool::{Comparison, Faces, Pool};
use super::request::Reader;
use super::scanner::Scanner;
use super::{label, modifier, most};
use crate::text::UserText;

impl Reader {
    /// A roll with no label yet, and the place after it.
    pub fn notation<'a>(&mut self, start: Scanner<'a>) -> Result<(Part, Scanner<'a>), DiceError> {
        let inline = self.pasted;
        let mut parser = Parser {
            reader: self,
            start,
            here: start,
            depth: 0,
            bare: false,
            in_list: false,
            inline,
        };
        let repeats = parser.repeats()?;
        let advantage = parser.advantage()?;
        let needs_no_brackets = parser.here.at(|c| "[{".contains(c));
        let node = match (advantage, parser.test()?) {
            (_, Node::Bracketed(inner)) if needs_no_brackets => *inner,
            (Some(dice), node) => with_first_dice(node, dice),
            (None, node) => node,
        };
        Ok((Part { repeats, expr: Expr(node), label: None }, parser.here))
    }
}

/// A place in an expression, and what encloses it.
pub struct Parser<'a, 'r> {
    pub reader: &'r mut Reader,
    start: Scanner<'a>,
    pub here: Scanner<'a>,
    depth: usize,
    /// No arithmetic has come before the next value, so a comparison after dice counts them.
    bare: bool,
    /// A comma parts values here, and not thousands.
    in_list: bool,
    /// It is inside Roll20's `[[ ]]`, or after its `/r`.
    pub inline: bool,
}

impl Parser<'_, '_> {
    /// `3x`, `3#`, or a number and a space before dice that have their own count.
    fn repeats(&mut self) -> Result<u32, Fault> {
        let mut ahead = self.here;
        let Ok(Some(repeats)) = ahead.number() else { return Ok(1) };
        let spaced = ahead.at(|c| c == ' ');
        let marked = ahead.eat("× ") || ahead.eat_spaced("x") || ahead.eat("#");
        ahead = ahead.after_spaces();
        let roll_follows =
            ahead.at_digit() || ahead.at(|c| "({".contains(c)) || ahead.function().is_some();
        if !(marked || spaced && roll_follows) {
            return Ok(1);
        }
        self.here = ahead;
        u32::try_from(repeats)
            .ok()
            .filter(|n| (1..=most::ROLLS).contains(n))
            .ok_or(Fault::TooManyRolls)
    }

    /// Dice Maiden's `+d20` and `-d%` are the better or worse of two rolls. If that is what was
    /// meant, it passes over the sign and gives what stands for the die.
    fn advantage(&mut self) -> Result<Option<Node>, DiceError> {
        const SPELLINGS: [(&str, &str); 4] = [
            ("+d20", "2d20kh1"),
            ("-d20", "2d20kl1"),
            ("+d%", "((2d10kl1 - 1) * 10 + 1d10)"),
            ("-d%", "((2d10kh1 - 1) * 10 + 1d10)"),
        ];
        let spelled = |(typed, meant)| {
            let after = self.here.after_word(typed).filter(|after| !after.at(|c| c == '!'));
            after.map(|_| (typed, meant))
        };
        let Some((typed, meant)) = SPELLINGS.into_iter().find_map(spelled) else {
            // It may also follow a number of repeats.
            let mut sign = self.here;
            if sign.number().is_ok_and(|it| it.is_none() || sign.eat(" "))
                && (sign.eat("+") || sign.eat("-"))
                && sign.at_letter()
                && sign.at_dice()
            {
                let note = "A sign before dice adds or subtracts them. For the better or worse of \
                     two, write it like `2d20kh1` or `2d20kl1`.";
                self.reader.note(note.to_owned());
            }
            return Ok(None);
        };
        let Expr(meant) = meant.parse()?;
        let meanings = [(Dialect::DiceMaiden.sense(), Some(meant)), (Dialect::Ours.sense(), None)];
        let refusal = Fault::BotsDiffer(UserText::new(typed));
        let meant = self.reader.choose(refusal.into(), meanings.into())?;
        if meant.is_some() {
            self.here.advance();
        }
        Ok(meant)
    }

    fn test(&mut self) -> Result<Node, DiceError> {
        self.bare = true;
        let (left, start) = (self.sum()?, self.here);
        let Some(mut comparison) = self.here.comparison() else { return self.chain(left) };
        let mut right = self.sum()?;
        if self.here.comparison().is_some() {
            return Err(Fault::TwoComparisons.instead("(3d6>=5) + (2d6>=4)"));
        }
        let is_roll20s =
            || self.inline || left.all().iter().any(|it| matches!(it, Node::Group(..)));
        if let Node::Number(target @ 1..) = right
            && comparison != comparison.or_equal()
            && is_roll20s()
        {
            let Faces(_, ours) = Faces(comparison, target).inclusive();
            let meanings = [(Dialect::Roll20.sense(), target), (Dialect::Ours.sense(), ours)];
            let refusal = Fault::BotsDiffer(UserText::echo(self.here.since(start)));
            right = Node::Number(self.reader.choose(refusal.into(), meanings.into())?);
            comparison = comparison.or_equal();
        }
        let node = compare(left, comparison, right).or_else(|it| self.reader.total_instead(it))?;
        self.chain(node)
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
            node = node.operand().pair(operator, self.product()?.operand());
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
                Some('x') if ahead.after_spaces().at_value() => Operator::Multiply,
                Some('/') => {
                    // Avrae's `//` rounds down, as ours always does.
                    ahead.eat("/");
                    Operator::Divide
                }
                _ => return Ok(node),
            };
            self.here = ahead;
            node = node.operand().pair(operator, self.signed()?.operand());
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
        self.bare &= !negative;
        let value = self.value().or_else(|error| self.reader.total_instead(error))?;
        let node = self.named(value)?;
        Ok(if negative { Node::Negated(node.operand().into()) } else { node })
    }

    pub fn named(&mut self, node: Node) -> Result<Node, Fault> {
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
        let bare = std::mem::take(&mut self.bare);
        if self.here.eat("{") {
            let members = self.list("}", true)?;
            return self.group(members);
        }
        if self.here.eat("[[") {
            self.reader.pasted |= self.here.eat("/r ") || self.here.eat("/roll ");
            let inline = std::mem::replace(&mut self.inline, true);
            let inner = self.enclosed("]]")?;
            self.inline = inline;
            return self.perhaps_count(inner.bracketed(), bare);
        }
        if self.here.eat("(") {
            return match <[Node; 1]>::try_from(self.list(")", false)?) {
                Ok([inner]) => self.perhaps_count(inner.bracketed(), bare),
                // Avrae's `(1d8, 1d6)kh1`.
                Err(members) if modifier::at_code(self.here) => self.group(members),
                Err(_) => Err(Fault::Arguments("( )", "one value").into()),
            };
        }
        if let Some((name, after)) = self.here.function() {
            self.here = after;
            let arguments = self.list(")", name.starts_with('m'))?;
            return self.perhaps_count(call(name, arguments)?, bare);
        }
        if let Some(dice) = self.dice(bare)? {
            return Ok(dice);
        }
        let number = if self.in_list { self.here.number() } else { self.here.grouped_number() };
        if let Some(number) = number? {
            return Ok(Node::Number(number));
        }
        let read = self.here.since(self.start);
        Err(match self.here.rest().split_whitespace().next() {
            _ if read.is_empty() => label::without_dice(self.start.rest()),
            None => Fault::Unfinished(UserText::echo(read)).into(),
            Some(word) => Fault::NotANumber(UserText::echo(word)).into(),
        })
    }

    /// The one value that comes before `close`.
    pub fn enclosed(&mut self, close: &str) -> Result<Node, DiceError> {
        let [inner] = self
            .list(close, false)?
            .try_into()
            .map_err(|_| Fault::Arguments("( )", "one value"))?;
        Ok(inner)
    }

    /// What follows an opening bracket, up to `close`. Where `several` values are usual, a comma
    /// is never one between thousands.
    fn list(&mut self, close: &str, several: bool) -> Result<Vec<Node>, DiceError> {
        self.depth += 1;
        if self.depth > most::NESTING {
            return Err(Fault::TooDeep.into());
        }
        let outer = std::mem::replace(&mut self.in_list, several);
        let (mut values, mut like_thousands, mut spaced) = (vec![self.test()?], false, false);
        while let Some(after) = self.here.after_spaces().after(",") {
            like_thousands |= self.here.thousands().is_some();
            spaced |= after.at(|c| c == ' ');
            if like_thousands && (spaced || after.at(|c| c == '0')) {
                return Err(Fault::CommaInList.into());
            }
            self.here = after;
            values.push(self.test()?);
        }
        (self.depth, self.in_list) = (self.depth - 1, outer);
        if self.here.eat_spaced(close) {
            return Ok(values);
        }
        let mut end = self.here;
        end.skip(|c| !close.starts_with(c));
        Err(match (end.after(close), close) {
            (Some(_), _) => Fault::InBrackets(UserText::echo(end.since(self.here))),
            (None, ")") => Fault::Unclosed('('),
            (None, "}") => Fault::Unclosed('{'),
            (None, _) => Fault::Unclosed('['),
        }
        .into())
    }
}

/// The expression with `new` in place of the dice that it opens with.
fn with_first_dice(node: Node, new: Node) -> Node {
    match node {
        Node::Pool(Pool { passes: Some(Faces(comparison, target)), .. }) => {
            new.bracketed().pair(Operator::Test(comparison), Node::signed(target))
        }
        Node::Bracketed(inner) => with_first_dice(*inner, new).bracketed(),
        Node::Named(inner, name) => {
            Node::Named(with_first_dice(*inner, new).operand().into(), name)
        }
        Node::Pair(left, operator, right) => with_first_dice(*left, new).pair(operator, *right),
        Node::Pool(pool) if pool == Pool::of(1, pool.die) => new,
        other => other,
    }
}

fn call(name: &'static str, arguments: Vec<Node>) -> Result<Node, Fault> {
    if let "min" | "max" = name {
        let operator = if name == "min" { Operator::Least } else { Operator::Greatest };
        let several = arguments.len() > 1;
        let folded = arguments.into_iter().reduce(|left, right| left.pair(operator, right));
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
    let test = |left: Node, right: Node| left.pair(Operator::Test(comparison), right.operand());
    let (bare, name) = match &left {
        Node::Named(inner, name) => (inner.as_ref(), Some(name)),
        other => (other, None),
    };
    let Some(pool) = bare.pool().filter(|pool| pool.passes.is_none()) else {
        // In the echo, a comparison after `!`, `!o` or `x` would be read as the faces that explode.
        let explodes_last = left.to_string().ends_with(['!', 'o', 'x']);
        return Ok(test(if explodes_last { left.bracketed() } else { left.operand() }, right));
    };
    if let Some((target, target_name)) = constant(&right) {
        let counted = counting(bare, pool, Faces(comparison, target))?;
        return Ok(match name.or(target_name) {
            Some(name) => Node::Named(counted.into(), name.clone()),
            None => counted,
        });
    }
    if pool.count > 1 && right.dice().is_none() {
        return Err(Fault::UnclearTarget.into());
    }
    // The echo's brackets show that it is the total that is tested.
    Ok(test(left.bracketed(), right))
}

/// `dice`, whose pool this is, counted against a target.
fn counting(dice: &Node, pool: &Pool, target: Faces) -> Result<Node, DiceError> {
    // Beside a spelling of another bot's, `>` would be in doubt when the echo is typed again.
    let foreign = pool.sort.is_some() || pool.ranks_extra_dice();
    let pool =
        Pool { passes: Some(if foreign { target.inclusive() } else { target }), ..pool.clone() };
    match dice {
        Node::Handful(count, _) => {
            check_count(&pool, Count::Rolled(count)).map(|()| Node::Handful(count.clone(), pool))
        }
        _ => check_count(&pool, Count::Written).map(|()| Node::Pool(pool)),
    }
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
