//! Tells a label from a slip in the notation. What looks like notation is never quietly a label.

use super::error::{AS_LABEL, DiceError, Fault};
use super::notation::{Expr, Node, Operator, Part};
use super::parse_pool::after_d;
use super::phrase::{self, Label};
use super::request::Reader;
use super::scanner::Scanner;
use super::words::among;
use crate::text::{UserText, join};

/// Modifiers that are never a label if a number or a comparison follows.
const NUMBERED: &str = "k d r ro rr x e ie t f cs cf mi ma min max ph pl kh kl";
/// The same in small letters, where capitals would be the name of a hex or a unit.
const NUMBERED_IF_SMALL: &str = "dh dl km ir irg rg tl xo df adv dis";
/// The same even with a space before the number.
const SPACED: &str = "t tl f ir rg irg km mi ma ph cs cf xo";
/// Modifiers in small letters that are never the whole of a label.
const ALONE: &str = "e t f ie ir xo cs cf df kh kl km dh dl";
/// What other bots do and Adjutant does not, by code: whether it takes a number, and what it is.
const FOREIGN: [(&str, bool, &str); 11] = [
    ("i", true, "Dice Maiden's imploding dice"),
    ("b", true, "Dice Maiden's count of botches"),
    ("ds", true, "Dice Maiden's double successes"),
    ("c", false, "Dice Maiden's tens that cancel ones"),
    ("nr", false, "Dice Maiden's roll with no result"),
    ("ra", true, "Avrae's reroll of one die that adds to it"),
    ("sf", true, "Foundry's subtracting of failed faces"),
    ("ms", true, "Foundry's margin, a plain subtraction such as `3d6-10`"),
    ("even odd", false, "Foundry's count of even or odd dice"),
    ("mt", true, "Roll20's count of matches"),
    (SYSTEMS, true, "a game system of Dice Maiden's"),
];
const SYSTEMS: &str = "gb gbs cpr hsn hsk hsh wng mnm fitd ww wwc aliens";
/// How other bots hide a roll.
const HIDING: &str = "p /gmroll /gmr /gr /blindroll /broll /br /selfroll /sr /w";
/// Words that ask for secrecy if they are a whole clause, but for those that are `IDLE`.
const SECRET: &str = "secret private hidden gm whisper whispered gmroll";
const GM: &str = "gm dm umpire referee";
const IDLE: &str = "a the this it roll rolled keep make please true eyes";

/// Passes over what other bots put before the dice: a pasted command, a flag that only changes how
/// the roll is shown, and `(a label)`, which it gives.
pub fn in_front(mut here: Scanner<'_>) -> (Option<&str>, Scanner<'_>) {
    here = here.after_spaces();
    for words in [["/roll ", "/r ", "!roll ", "!r ", "roll "].as_slice(), &["s ", "ul "]] {
        let after = words.iter().find_map(|word| here.after(word)).map(Scanner::after_spaces);
        here = after.filter(|it| it.at_value() || it.at(|c| "[{+".contains(c))).unwrap_or(here);
    }
    let Some(inside) = here.after("(").map(Scanner::after_spaces) else { return (None, here) };
    let mut end = inside;
    end.skip(|c| !"()".contains(c));
    let (text, after) = (end.since(inside).trim(), end.after(")"));
    let is_words = text.contains(char::is_alphabetic)
        && after_d(inside).is_none()
        && !text.split([' ', '+', '-', '*', '/']).any(|word| Scanner::new(word).at_dice());
    // `(str)d6` wants a number that we do not have.
    let roll = after.filter(|after| is_words && !after.at_letter()).map(Scanner::after_spaces);
    match roll.filter(|roll| {
        !roll.at(|c| c == '-')
            && (roll.at_value() || after_d(*roll).is_some() || roll.after("+d").is_some())
    }) {
        Some(roll) => (Some(text), roll),
        None => (None, here),
    }
}

/// Gives the roll its label: any in `front` of it, and what is left `after` it.
pub fn read(
    reader: &mut Reader,
    mut part: Part,
    front: Option<&str>,
    after: Scanner<'_>,
) -> Result<Part, DiceError> {
    if let Some(text) = front {
        part = read_words(reader, part, text, true)?;
    }
    let (mut part, behind) = read_behind(reader, part, after)?;
    let label = join(front.into_iter().chain(behind), ", ");
    part.label = Some(label).filter(|label| !label.is_empty());
    Ok(part)
}

fn read_behind<'a>(
    reader: &mut Reader,
    mut part: Part,
    mut after: Scanner<'a>,
) -> Result<(Part, Option<&'a str>), DiceError> {
    let mut next = after.after_spaces();
    if after.at(|c| c == '!') && after.after("!=").is_none()
        || next.eat("!") && next.after_spaces().peek().is_none()
    {
        let exploded = phrase::rewritten(&part, "D!", &[]).map(|part| ("", part));
        let meanings = exploded.into_iter().chain([("for no explosion", part)]).collect();
        part = reader.choose(Fault::LooseBang.into(), meanings)?;
        after = after.after_spaces();
        after.skip(|c| c == '!');
    }
    let mut here = after.after_spaces();
    // Roll20 starts a comment with a backslash.
    let marked = here.eat("#") || here.eat("\\ ");
    let set_off = here.after("! ").is_some();
    let punctuated = marked || ["!", ":", ",", ".", "…", "?"].into_iter().any(|it| here.eat(it));
    // `2D6"` is inches.
    let punctuated = punctuated || !after.at(|c| c == ' ') && (here.eat("\"") || here.eat("”"));
    let here = here.after_spaces();
    let text = here.rest().trim_end();
    if text.is_empty() || marked {
        return Ok((part, Some(text).filter(|text| !text.is_empty())));
    }
    if here.at(|c| c == ')') {
        return Err(Fault::Unopened.into());
    }
    let run_on = !punctuated && !after.at(|c| c == ' ');
    if let Some(fault) = foreign(here, &part.expr.0, run_on) {
        return Err(fault.into());
    }
    let is_notation = at_modifier(here) || !set_off && at_arithmetic(here);
    if !run_on && (!is_notation || Label::new(text).opens_with_phrase(&part)) {
        return Ok((read_words(reader, part, text, set_off)?, Some(text)));
    }
    let stray = Fault::Stray(first_word(text));
    let more = match Reader::default().notation(here) {
        Ok((more, end)) if here.at_dice() && end.after_spaces().peek().is_none() => more.expr.0,
        _ => return Err(stray.into()),
    };
    // Dice Maiden's `6d6 d4` drops four.
    let dropped = phrase::rewritten(&part, "P#", &[text.to_owned()]).filter(|_| here.at_letter());
    let dropped = dropped.filter(|part| part.expr.0.pool().is_some_and(|pool| pool.kept() > 0));
    let added = Expr(part.expr.0.clone().operand().pair(Operator::Add, more.operand()));
    let meanings = [("", Part { expr: added, ..part })].into_iter();
    let meanings = meanings.chain(dropped.map(|part| ("as in Dice Maiden", part)));
    Ok((reader.choose(stray.into(), meanings.collect())?, None))
}

/// Obeys or questions any instruction in a label, and points out notation that is left in it. In a
/// `comment`, which its roller has set apart, only an instruction that opens it is questioned.
fn read_words(
    reader: &mut Reader,
    part: Part,
    text: &str,
    comment: bool,
) -> Result<Part, DiceError> {
    reader.asks_secrecy |= asks_secrecy(text);
    if reader.assumed == Some(AS_LABEL) {
        return Ok(part);
    }
    let read = Label::new(text).read(reader, part.clone(), comment)?;
    let uncounted = read.passed_over.or_else(|| uncounted(text).filter(|_| read.part == part));
    if let Some(words) = uncounted.as_deref().map(UserText::echo) {
        reader.note(format!("“{words}” is part of the label, and was not counted."));
    }
    if read.part == part {
        reader.unused_label.get_or_insert_with(|| text.to_owned());
    }
    Ok(read.part)
}

/// Whether a clause of a label says how the roll is to be shown, as "secret door" does not.
fn asks_secrecy(label: &str) -> bool {
    label.to_lowercase().replace(" - ", ",").split([',', '.', ':', '(', ')', '!']).any(|clause| {
        let words = clause.split(|c: char| !c.is_alphanumeric() && !"'’".contains(c));
        let words: Vec<_> = words.filter(|it| !it.is_empty() && !among(IDLE, it)).collect();
        match words[..] {
            [word] if among(SECRET, word) => true,
            [.., "for" | "to", whom] | [.., whom, "only"] if among(GM, whom) => true,
            [.., "in", "secret" | "private"] | ["in", "secret" | "private", ..] => true,
            [.., "for" | "to", whom, "only"] => whom == "me",
            _ => words.iter().any(|word| among("secretly privately", word)),
        }
    })
}

/// Whether these words, after `node`, are surely a name and nothing more.
pub fn is_plain(words: &str, node: &Node) -> bool {
    let (here, part) =
        (Scanner::new(words), Part { repeats: 1, expr: Expr(node.clone()), label: None });
    let read = || Label::new(words).read(&mut Reader::default(), part.clone(), false);
    words.is_empty()
        || !at_modifier(here)
            && foreign(here, node, false).is_none()
            && read().is_ok_and(|read| read.part == part && read.passed_over.is_none())
}

fn first_word(text: &str) -> UserText {
    UserText::echo(text.split_whitespace().next().unwrap_or(text))
}

/// The first dice, signed number or modifier in a label.
fn uncounted(text: &str) -> Option<String> {
    let counts = |(at, _): (usize, char)| {
        let (before, from) = text.split_at(at);
        let (start, opens) = (Scanner::new(from), !before.ends_with(char::is_alphanumeric));
        let mut here = start;
        let signed = here.eat("+") || (opens && ["-", "×", "*"].into_iter().any(|it| here.eat(it)));
        let number = signed && here.after_spaces().at_digit();
        // Most letters with a number could be a hex.
        let code = !start.at_capital() && places_after(start, "k t r x").any(Scanner::at_digit);
        if !(number || opens && (start.at_dice() || code)) {
            return None;
        }
        here = here.after_spaces();
        here.skip(|c| c.is_alphanumeric() || c == '%');
        Some(here.since(start).to_owned())
    };
    text.char_indices().find_map(counts)
}

/// The place after each of these codes that comes next.
fn places_after<'a>(here: Scanner<'a>, codes: &'static str) -> impl Iterator<Item = Scanner<'a>> {
    codes.split(' ').filter_map(move |code| here.after(code))
}

fn is_numbered(mut after: Scanner<'_>) -> bool {
    after.at_digit() || after.comparison().is_some()
}

/// Whether no plain word runs on from here or follows.
fn is_last_word(after: Scanner<'_>) -> bool {
    let next = after.after_spaces();
    let numbered = || places_after(next, NUMBERED).any(is_numbered);
    next.peek().is_none()
        || after.at(|c| c == ' ')
            && (next.at_operator() || next.at(|c| "!#".contains(c)) || numbered())
        || after.at(|c| "+*/".contains(c))
}

fn at_arithmetic(mut here: Scanner<'_>) -> bool {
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
        return places_after(here, "st nd rd th").next().is_none();
    }
    // Halves of our own modifiers.
    let unfinished =
        |after: Scanner<'_>| after.after_spaces().peek().is_none_or(|c| c.is_ascii_digit());
    places_after(here, NUMBERED).any(is_numbered)
        || places_after(here, "k d r ro x min max").any(unfinished)
}

/// Whether a modifier in small letters comes next.
fn at_modifier(mut here: Scanner<'_>) -> bool {
    here.skip(|c| "({ ".contains(c));
    let numbered = |codes| places_after(here, codes).any(is_numbered);
    !here.at_capital()
        && !here.at_dice()
        && (numbered(NUMBERED)
            || numbered(NUMBERED_IF_SMALL)
            || places_after(here, SPACED)
                .any(|after| after.after(" ").is_some_and(Scanner::at_digit))
            || here.after_word("ie").is_some()
            || places_after(here, ALONE).any(is_last_word))
}

/// The fault in a label that opens with what only another bot can do. If it is `run_on` from the
/// dice, it cannot be a name.
fn foreign(here: Scanner<'_>, node: &Node, run_on: bool) -> Option<Fault> {
    let word = || first_word(here.rest());
    let opens = |codes, numbered| {
        let fits = |after| is_last_word(after) || (numbered || run_on) && is_numbered(after);
        (run_on || !here.at_capital()) && places_after(here, codes).any(fits)
    };
    let pools = || node.all().into_iter().filter_map(Node::pool);
    // These are plain words too, so they are Dice Maiden's only with that game's dice.
    let system = |name, sides| opens(name, false) && pools().any(|pool| pool.die.sides() == sides);
    let what = if run_on && opens("p", true) && pools().any(|pool| pool.explode.is_some()) {
        "Roll20's penetrating dice"
    } else if run_on && (opens("p", true) || places_after(here, "k> k<").next().is_some()) {
        "Avrae's picking of dice by their face"
    } else if opens("p", false) {
        return Some(Fault::Hidden(word()));
    } else if system("wit", 10) || system("alien", 6) || system("fudge", 3) {
        "a game system of Dice Maiden's"
    } else {
        FOREIGN.into_iter().find(|&(codes, numbered, _)| opens(codes, numbered))?.2
    };
    Some(Fault::Foreign(word(), what))
}

/// The refusal of text that does not begin with dice.
pub fn without_dice(text: &str) -> DiceError {
    let text = text.trim();
    let opens = |codes| places_after(Scanner::new(text), codes).any(|after| after.at(|c| c == ' '));
    if opens(HIDING) {
        return Fault::Hidden(first_word(text)).into();
    }
    let has_dice = text.split_whitespace().any(|word| Scanner::new(word).at_dice());
    if has_dice && (opens(SYSTEMS) || opens("dh")) {
        return Fault::Foreign(first_word(text), "a game system of Dice Maiden's").into();
    }
    Fault::NoDice(UserText::echo(text)).instead("2d6+1")
}
