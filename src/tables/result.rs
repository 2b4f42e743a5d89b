//! What a result's words ask for: dice to roll, and other tables to roll on.

use std::ops::Range;

use super::table::key;
use crate::dice::Expr;

/// Each roll in a result, and the bytes that it takes up.
pub fn dice(cell: &str) -> Vec<(Range<usize>, Expr)> {
    let mut found: Vec<(Range<usize>, Expr)> = Vec::new();
    for (at, c) in cell.char_indices() {
        let (before, from) = cell.split_at(at);
        let taken = found.last().is_some_and(|(range, _)| at < range.end);
        if taken
            || before.ends_with(char::is_alphanumeric)
            || (c.is_ascii_digit()
                && before.strip_suffix('.').is_some_and(|it| it.ends_with(char::is_numeric)))
            || !(c.is_ascii_digit() || "dD[".contains(c))
        {
            continue;
        }
        let read = if c == '[' { bracketed(from) } else { bare(from) };
        found.extend(read.map(|(length, expr)| (at..at + length, expr)));
    }
    found
}

/// `[2d6kh1]` or `[[D3]]`: any roll at all.
fn bracketed(text: &str) -> Option<(usize, Expr)> {
    let (open, close) = if text.starts_with("[[") { ("[[", "]]") } else { ("[", "]") };
    let (inside, _) = text.strip_prefix(open)?.split_once(close)?;
    Some((inside.len() + 2 * open.len(), inside.parse().ok()?))
}

/// `2d6+1` or `d6 x 10`, but not the `D2` that a combat results table uses for "defender loses 2".
fn bare(text: &str) -> Option<(usize, Expr)> {
    let after_count = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_d = after_count.strip_prefix(['d', 'D'])?;
    let after_sides = after_d.trim_start_matches(|c: char| c.is_ascii_digit());
    let sides: u32 = after_d.strip_suffix(after_sides)?.parse().ok()?;
    let word_follows =
        after_sides.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
    let usual = [6, 8, 10, 12, 20, 100].contains(&sides);
    let is_die = match (after_count.starts_with('d'), after_count.len() < text.len()) {
        (true, _) => sides > 1,
        (false, true) => usual || sides == 3 || sides == 4,
        (false, false) => usual && (word_follows || after_sides.starts_with(['+', 'x', '×'])),
    };
    // The longest run of notation that stops at the end of a word.
    let run = text
        .split(|c: char| !(c.is_ascii_digit() || "dDxXz×*+-−, ".contains(c)))
        .next()
        .filter(|_| is_die)?;
    let ends = (1..=run.len().min(40)).rev().filter_map(|end| text.split_at_checked(end));
    let mut ends = ends.filter(|(roll, rest)| {
        roll.ends_with(|c: char| c.is_ascii_digit() || c == 'z')
            && !rest.starts_with(char::is_alphanumeric)
            && !cuts_a_number(roll, rest)
    });
    ends.find_map(|(roll, _)| Some((roll.len(), notation(roll)?.parse().ok()?)))
}

/// Whether a roll would end in the middle of `2,500`, `2 500` or `1.5`.
fn cuts_a_number(roll: &str, rest: &str) -> bool {
    let ends_with_die = roll.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with(['d', 'D']);
    let Some(after) = rest.strip_prefix([',', '.', ' ', '\'', '’', '/']) else {
        return rest.starts_with(['½', '¼', '¾']) && !ends_with_die;
    };
    let beyond = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = after.len() - beyond.len();
    let goes_on = if rest.starts_with(' ') { digits == 3 } else { digits > 0 };
    goes_on && !ends_with_die && !beyond.starts_with(['d', 'D'])
}

/// A roll without the commas in its thousands. `None` if it has any other, or if it is like
/// `1d4+1 × 10`, where a book means the sum to be multiplied and arithmetic does not.
fn notation(roll: &str) -> Option<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let pieces: Vec<&str> = roll.split(',').collect();
    let grouped = pieces.array_windows().all(|[before, after]| {
        before.ends_with(is_digit)
            && !before.trim_end_matches(is_digit).ends_with(['d', 'D'])
            && after.chars().take_while(|&c| is_digit(c)).count() == 3
    });
    let multiplies_a_bonus = roll
        .split(['+', '-', '−'])
        .skip(1)
        .any(|term| term.contains(['x', 'X', '×', '*']) && !term.contains(['d', 'D']));
    (grouped && !multiplies_a_bonus).then(|| pieces.concat().replace(['x', 'X', '×'], "*"))
}

/// A further roll that a result calls for: "Roll twice on Weather at +1", or "roll again".
#[derive(Debug, PartialEq, Eq)]
pub struct FollowUp {
    pub times: usize,
    /// The words after "on", which start with a table's title. `None` is the same table.
    pub onto: Option<String>,
    pub modifier: i64,
}

impl FollowUp {
    /// How well a title fits: the longer, the better. `None` if it does not.
    pub fn fit(&self, title: &str) -> Option<usize> {
        let (onto, title) = (key(self.onto.as_ref()?), key(title));
        let rest = onto.strip_prefix(&title)?;
        // "Events 2" is not "Events".
        let whole = rest.is_empty()
            || rest
                .strip_prefix(' ')
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
        whole.then_some(title.len())
    }
}

pub fn follow_ups(cell: &str) -> Vec<FollowUp> {
    let mut follow_ups = Vec::new();
    for clause in cell.split([';', ',', '(', ')']).flat_map(|part| part.split(". ")) {
        let words: Vec<&str> =
            clause.split_whitespace().map(|word| word.trim_end_matches(['.', '!'])).collect();
        let is_roll = |word: &&str| {
            ["roll", "reroll", "re-roll"].iter().any(|roll| word.eq_ignore_ascii_case(roll))
        };
        let pieces: Vec<&[&str]> = words.split(is_roll).collect();
        for [before, after] in pieces.array_windows() {
            let optional = ["not", "don't", "cannot", "never", "no", "may", "can"];
            if !before.last().is_some_and(|word| optional.contains(&word.to_lowercase().as_str())) {
                follow_ups.extend(follow_up(after));
            }
        }
    }
    follow_ups
}

/// Reads the words after "roll".
fn follow_up(words: &[&str]) -> Option<FollowUp> {
    let signed = |word: &str| {
        word.replace('−', "-").parse::<i16>().ok().filter(|_| word.starts_with(['+', '-', '−']))
    };
    let modifier = words.iter().find_map(|word| signed(word)).map_or(0, i64::from);
    let (mut times, mut again) = (1, false);
    let mut words = words.iter().copied().filter(|word| signed(word).is_none());
    while let Some(word) = words.next() {
        match word.to_lowercase().as_str() {
            "on" => {
                let onto = words.collect::<Vec<_>>().join(" ");
                let same = key(&onto).split(' ').next() == Some("this");
                return Some(FollowUp { times, onto: (!same).then_some(onto), modifier });
            }
            "again" | "more" => again = true,
            "once" | "times" => {}
            "twice" | "two" => (times, again) = (2, true),
            "thrice" | "three" => times = 3,
            "and" | "with" | "at" => break,
            other => times = other.parse().ok().filter(|times| (1..=10).contains(times))?,
        }
    }
    again.then_some(FollowUp { times, onto: None, modifier })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_found_in_a_result_but_combat_codes_are_not_dice() {
        let found =
            |cell: &str| dice(cell).into_iter().map(|(_, die)| die.to_string()).collect::<Vec<_>>();
        assert_eq!(found("Lose 1d6+1 men and d4 x 10 ducats"), ["1d6 + 1", "1d4 * 10"]);
        assert_eq!(
            found("D6 hits, 2D6 dragoons, [D3] guns, [[4d6kh3]]"),
            ["1d6", "2d6", "1d3", "4d6kh3"]
        );
        assert!(
            ["D2", "A1/D6", "1D1", "D3 retreat", "2nd", "3d", "[sic]", "hex 2d6a"]
                .iter()
                .all(|cell| found(cell).is_empty())
        );
    }

    #[test]
    fn a_result_leads_on_only_when_it_says_to_roll() {
        let onto = |name: &str| Some(name.to_owned());
        assert_eq!(
            follow_ups("Hit. Roll twice on Damage at +1."),
            [FollowUp { times: 2, onto: onto("Damage at"), modifier: 1 }]
        );
        assert_eq!(
            follow_ups("Calm; roll again"),
            [FollowUp { times: 1, onto: None, modifier: 0 }]
        );
        assert_eq!(follow_ups("Do not roll again, but roll for morale"), []);
        assert_eq!(follow_ups("Roll on the Events table #2")[0].fit("Events 2"), Some(8));
        assert_eq!(follow_ups("Roll on Events 2")[0].fit("Events"), None);
    }
}
