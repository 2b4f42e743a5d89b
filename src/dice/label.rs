//! Tells a label from a slip in the notation. What looks like notation is never quietly a label.

use super::die::Die;
use super::error::{DiceError, Fault};
use super::notation::{Expr, Node, Pool};
use super::scanner::Scanner;
use crate::text::UserText;

/// The words after an expression, which say what it is for.
pub struct RollLabel<'a> {
    pub text: &'a str,
    /// It came after a `#`, so the roller has said that none of it counts.
    marked: bool,
}

impl RollLabel<'_> {
    /// The first dice or signed number in it, which the reply will point out.
    pub fn uncounted(&self) -> Option<String> {
        let counts = |(at, _): (usize, char)| {
            let (before, from) = self.text.split_at(at);
            let start = Scanner::new(from);
            let mut here = start;
            let signed =
                here.eat("+") || (here.eat("-") && !before.ends_with(char::is_alphanumeric));
            let number = signed && here.after_spaces().at_digit();
            if !(number || start.at_dice() && !before.ends_with(char::is_alphanumeric)) {
                return None;
            }
            here = here.after_spaces();
            here.skip(|c| c.is_alphanumeric() || c == '%');
            Some(here.since(start).to_owned())
        };
        if self.marked { None } else { self.text.char_indices().find_map(counts) }
    }
}

/// Reads what is left after the expression `node`.
pub fn read<'a>(
    after: Scanner<'a>,
    repeats: u32,
    node: &Node,
) -> Result<Option<RollLabel<'a>>, DiceError> {
    let mut here = after.after_spaces();
    let marked = here.eat("#");
    let punctuated =
        marked || ["!", ":", ",", ".", "…", "?"].into_iter().any(|mark| here.eat(mark));
    let here = here.after_spaces();
    let text = here.rest().trim_end();
    if text.is_empty() {
        return Ok(None);
    }
    if !marked {
        let set_off =
            after.after(" ").is_some_and(|after| after.after_spaces().after("! ").is_some());
        let run_on = !punctuated && !after.at(|c| c == ' ');
        let roll =
            || if repeats > 1 { format!("{repeats}x {node:#}") } else { format!("{node:#}") };
        let first_word = || UserText::echo(text.split_whitespace().next().unwrap_or(text));
        if here.at(|c| c == ')') {
            return Err(Fault::Unopened.into());
        }
        if let Some(instead) = in_words(text, node) {
            return Err(Fault::InWords(UserText::echo(text)).instead(instead));
        }
        if run_on || (!set_off && looks_like_notation(here)) {
            let fault = Fault::Stray(first_word());
            return Err(match text.parse::<Expr>() {
                Ok(more) if here.at_dice() => fault.instead(format!("{} + {more}", roll())),
                _ => fault.into(),
            });
        }
    }
    Ok(Some(RollLabel { text, marked }))
}

fn looks_like_notation(mut here: Scanner<'_>) -> bool {
    here.skip(|c| "({ ".contains(c));
    if here.at_mention() {
        return false;
    }
    if here.at_dice() || here.at(|c| "+-*×/^%=<>≤≥≠±!&|\\]}½¼¾²³".contains(c)) {
        return true;
    }
    if here.at_digit() {
        // "2nd brigade" is a name.
        here.skip(|c| c.is_ascii_digit());
        return !["st", "nd", "rd", "th"].into_iter().any(|ending| here.after(ending).is_some());
    }
    // The modifiers of other dice bots, and halves of our own.
    const MODIFIERS: [&str; 20] = [
        "k", "d", "r", "ro", "rr", "x", "e", "ie", "t", "f", "cs", "cf", "mi", "ma", "min", "max",
        "ph", "pl", "kh", "kl",
    ];
    MODIFIERS.into_iter().filter_map(|modifier| Some((modifier, here.after(modifier)?))).any(
        |(modifier, mut after)| {
            let ours = ["k", "d", "r", "ro", "x", "min", "max"].contains(&modifier);
            let next = after.after_spaces();
            after.at_digit()
                || after.comparison().is_some()
                || ours && (next.peek().is_none() || next.at_digit())
        },
    )
}

/// Notation for a label that is really an instruction: "drop lowest", "plus 2".
fn in_words(text: &str, node: &Node) -> Option<String> {
    let lower = text.to_lowercase();
    let mut words = lower.split_whitespace().filter(|&word| word != "the");
    let (first, second) = (words.next()?, words.next().unwrap_or_default());
    let number = second.trim_end_matches('s').parse::<u32>().ok();
    let picks = number.is_some()
        || ["highest", "lowest", "best", "worst", "high", "low", "ones"].contains(&second);
    let d20 = matches!(node, Node::Pool(pool) if *pool == Pool::of(1, Die::Numbered(20)))
        || matches!(node, Node::Pair(left, ..) if **left == Node::Pool(Pool::of(1, Die::Numbered(20))));
    Some(match (first, number) {
        ("plus", Some(n)) => format!("{node:#} + {n}"),
        ("minus", Some(n)) => format!("{node:#} - {n}"),
        ("times", Some(n)) => format!("({node:#}) * {n}"),
        ("keep", _) if picks => "4d6kh3".to_owned(),
        ("drop", _) if picks => "4d6dl1".to_owned(),
        ("reroll", _) if picks => "2d6ro1".to_owned(),
        ("explode" | "exploding", _) if picks || second.is_empty() => "3d6!".to_owned(),
        ("adv" | "advantage", _) if d20 => "2d20kh1".to_owned(),
        ("dis" | "disadvantage", _) if d20 => "2d20kl1".to_owned(),
        _ => return None,
    })
}

/// The refusal of text that does not begin with dice.
pub fn without_dice(text: &str) -> DiceError {
    let text = text.trim();
    let dice = text.split_whitespace().filter(|word| *word != text && Scanner::new(word).at_dice());
    if let Some(expr) = dice.take(1).find_map(|word| word.parse::<Expr>().ok()) {
        return Fault::LabelFirst.instead(format!("{expr} your label"));
    }
    let fault = Fault::NoDice(UserText::echo(text));
    match text.parse::<u32>() {
        Ok(sides @ 2..=1000) => fault.instead(format!("d{sides}")),
        _ => fault.instead("2d6+1"),
    }
}
