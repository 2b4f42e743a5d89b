//! Guesses the roll in text that does not begin with dice: `two d6`, `1-100`, `attack 2d6`.

use super::die::Die;
use super::error::{Fault, Sense};
use super::label;
use super::request::Reader;
use super::scanner::Scanner;

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
     fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// What is wrong with the text, and each roll that it may stand for, with the rest as its label.
pub fn mended(text: &str) -> Option<(Fault, Vec<(Sense, String)>)> {
    let (_, mut start) = label::in_front(Scanner::new(text));
    let front = start.since(Scanner::new(text));
    for word in ["roll", "between", "from"] {
        start = start.after_word(word).map_or(start, Scanner::after_spaces);
    }
    let rest = start.rest();
    let later = rest.match_indices(' ').map(|(at, _)| Scanner::new(&rest[at + 1..]));
    let dice = [start].into_iter().chain(later).find_map(|here| {
        let notation = || opens_roll(here).then(|| here.rest().to_owned());
        Some((here.since(start).trim(), spelled(here).or_else(notation)?))
    });
    let (fault, mut rolls) = match dice {
        Some(("", dice)) => (Fault::Spelling, vec![("", dice)]),
        Some((label, dice)) => (Fault::LabelFirst, vec![("", format!("{dice}, {label}"))]),
        None => (Fault::Spelling, range(start)?),
    };
    rolls.iter_mut().for_each(|(_, roll)| roll.insert_str(0, front));
    Some((fault, rolls))
}

/// A number in figures or in a word, past any spaces.
fn number(here: &mut Scanner<'_>) -> Option<i64> {
    *here = here.after_spaces();
    let mut words = (1..).zip(NUMBERS.split(' ')).chain([(1, "a"), (1, "an")]);
    match words.find_map(|(number, word)| Some((number, here.after_word(word)?))) {
        Some((number, after)) => {
            *here = after;
            Some(number)
        }
        None => here.number().ok()?,
    }
}

/// `two d6`, `d 20`, `3 dice` or `a 20-sided die` in notation, and what follows it.
fn spelled(start: Scanner<'_>) -> Option<String> {
    fn after_dice(here: Scanner<'_>) -> Option<Scanner<'_>> {
        ["dice", "die"].into_iter().find_map(|word| here.after_spaces().after_word(word))
    }
    let sided = |count: i64, mut here: Scanner<'_>| {
        let sides = number(&mut here)?;
        here.skip(|c| " -".contains(c));
        let after = here.after_word("sided")?;
        Some(format!("{count}d{sides}{}", after_dice(after).unwrap_or(after).rest()))
    };
    let mut here = start;
    let given = number(&mut here);
    let (count, here) = (given.unwrap_or(1), here.after_spaces());
    if here.at_letter() && here.at_dice() {
        return Some(format!("{count}{}", here.rest()));
    }
    let apart = || {
        let mut after = here.after_word("d")?;
        after.eat("-");
        let sides = number(&mut after)?;
        Some(format!("{count}d{sides}{}", after.rest()))
    };
    let plain = || Some(format!("{}d6{}", given?, after_dice(here)?.rest()));
    sided(count, here).or_else(|| sided(1, start)).or_else(apart).or_else(plain)
}

/// Whether notation with dice comes next. The number in `hex 5 2d6` is the label's.
fn opens_roll(here: Scanner<'_>) -> bool {
    let mut after = here;
    after.skip(|c| c.is_ascii_digit());
    let is_bare_number = after.at(|c| c == ' ') && !after.at_operator();
    let has_dice =
        || Reader::default().notation(here).is_ok_and(|(part, _)| part.expr.0.dice().is_some());
    here.at_dice() || here.at_value() && !here.at(|c| c == '-') && !is_bare_number && has_dice()
}

/// The dice that give `1-100` or `2 to 12`, or that have `20` faces.
fn range(mut here: Scanner<'_>) -> Option<Vec<(Sense, String)>> {
    let low = here.number().ok()??;
    if here.peek().is_none() && (2..=1000).contains(&low) {
        return Some(vec![("", format!("1d{low}"))]);
    }
    ["-", "to ", "..", "and "].into_iter().find(|joint| here.eat_spaced(joint))?;
    let high = number(&mut here).filter(|&high| high > low)?;
    let (sides, rest) = (u32::try_from(high - low + 1).ok()?, here.rest());
    // A d66 is two dice read as digits.
    let (die, bonus) = match low == 0 || [66, 666].contains(&sides) {
        true => (Die::FromZero(sides), low),
        false => (Die::Numbered(sides), low - 1),
    };
    let even = if bonus == 0 { format!("1{die}{rest}") } else { format!("1{die}+{bonus}{rest}") };
    let summed = [4, 6, 8, 10, 12, 20].into_iter().find(|sides| low > 1 && low * sides == high);
    Some(match summed {
        Some(sides) => vec![("", format!("{low}d{sides}{rest}")), ("for even chances", even)],
        None => vec![("", even)],
    })
}
