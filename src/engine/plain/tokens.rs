//! The words of a sentence, and the words that each of them may stand for.

use std::collections::BTreeSet;

/// How far a reading strays from the words as typed. The least wins.
pub type Cost = u32;

/// A corrected or ignored word. A reading that costs this much is only ever offered.
pub const SLIP: Cost = 1000;
const INFLECTED: Cost = 1;
const SHORTENED: Cost = 2;
const SHORTEST_PREFIX: usize = 4;

/// Emoji at the end of a sentence are only for show.
const FIRST_EMOJI: char = '\u{2600}';

/// A full stop after one of these does not end a sentence.
const ABBREVIATIONS: [&str; 10] =
    ["st", "ft", "adm", "gen", "lt", "col", "capt", "mr", "maj", "brig"];
const UNITS: [&str; 6] = ["cm", "deg", "hex", "hexes", "mp", "x"];
const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// One typed word.
pub struct Token {
    pub text: String,
    /// The words that it may stand for, itself among them.
    pub forms: Vec<(String, Cost)>,
}

/// Lower-case ASCII words. Whatever parts a sentence is a `,` or a `-`, and an arrow is `to`.
pub fn words(text: &str) -> Vec<String> {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || c >= FIRST_EMOJI);
    let text = text.replace('°', " deg ");
    let text = text.replace(['↑', '↗', '↘', '↓', '↙', '↖'], " ").replace(['—', '–'], " - ");
    let text = text.replace('→', " to ").replace("->", " to ").replace("=>", " to ");
    let text = text.replace(" > ", " to ");
    let text = deunicode::deunicode(&text).to_lowercase().replace("w/o", "without");
    let mut spaced = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let last_word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let digit_follows = after.starts_with(|c: char| c.is_ascii_digit());
        match c {
            '.' if digit_follows => spaced.push(c),
            '.' if ABBREVIATIONS.contains(&last_word) => spaced.push(' '),
            '-' if last_word.is_empty() && digit_follows => spaced.push(c),
            // `all-out` is one word, but `all-monmouth` may be a subtraction.
            '-' if last_word == "all" && !after.starts_with("out") => spaced.push_str(" - "),
            '-' if !last_word.is_empty() => spaced.push(' '),
            '/' if last_word == "w" => spaced.push_str("ith "),
            '/' if last_word.ends_with(char::is_alphabetic)
                && after.starts_with(char::is_alphabetic) =>
            {
                spaced.push_str(" and ");
            }
            '-' => spaced.push_str(" - "),
            ',' | '.' | '!' | '?' => spaced.push_str(" , "),
            ':' => spaced.push_str(" : "),
            '+' | '&' => spaced.push_str(" and "),
            '@' => spaced.push_str(" at "),
            '"' | '`' | '*' | '_' | '(' | ')' | '#' => spaced.push(' '),
            _ => spaced.push(c),
        }
    }
    let mut words: Vec<String> = Vec::new();
    let is_stop = |word: &str| word == "," || word == "-";
    for word in spaced.split_whitespace().map(|word| word.trim_matches('\'')) {
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if unit != word && UNITS.contains(&unit) {
            words.extend([&word[..word.len() - unit.len()], unit].map(str::to_owned));
        } else if let Some(units @ 1..=9) = number(word)
            && let Some(last) = words.last_mut()
            && let Some(tens @ 20..) = number(last)
        {
            *last = (tens + units).to_string();
        } else if !word.is_empty()
            && (!is_stop(word) || words.last().is_some_and(|it| !is_stop(it)))
        {
            words.push(word.to_owned());
        }
    }
    words.pop_if(|last| is_stop(last));
    words
}

impl Token {
    /// `vocabulary` has the phrasebook's words, and `names` those of the position's names.
    pub fn new(word: &str, vocabulary: &BTreeSet<&str>, names: &BTreeSet<&str>) -> Self {
        // A dash is a comma, except to a pattern that asks for a dash.
        if word == "-" {
            let forms = vec![(",".to_owned(), 0), ("-".to_owned(), 0)];
            return Self { text: ",".to_owned(), forms };
        }
        let text = word.replace('\'', "");
        let is_known = |word: &str| vocabulary.contains(word) || names.contains(word);
        let mut forms = vec![(text.clone(), 0)];
        forms.extend(word.strip_suffix("'s").map(|owner| (owner.to_owned(), 0)));
        forms.extend(number(&text).map(|number| (number.to_string(), 0)));
        // Héros is not the plural of Hero.
        if !names.contains(text.as_str()) {
            forms.extend(stems(&text).into_iter().map(|stem| (stem, INFLECTED)));
        }
        forms.extend(unstretched(&text).map(|word| (word, INFLECTED)));
        forms.retain(|(form, _)| is_known(form) || form.parse::<u16>().is_ok());
        if forms.is_empty() && text.len() >= SHORTEST_PREFIX {
            let longer = names.iter().filter(|name| name.starts_with(&text));
            forms.extend(longer.map(|&name| (name.to_owned(), SHORTENED)));
        }
        if forms.is_empty() && text.chars().all(|c| c.is_ascii_alphabetic()) {
            let near = |&known: &&str| Some((known.to_owned(), SLIP + 10 * slips(&text, known)?));
            forms.extend(vocabulary.iter().chain(names).filter_map(near));
        }
        Self { text, forms }
    }

    pub fn is_known(&self) -> bool {
        self.forms.iter().any(|&(_, cost)| cost < SLIP)
    }

    pub fn cost_as(&self, word: &str) -> Option<Cost> {
        self.forms.iter().find(|(form, _)| form == word).map(|&(_, cost)| cost)
    }
}

fn number(word: &str) -> Option<usize> {
    let tens = || TENS.iter().position(|&it| it == word).map(|nth| 30 + 10 * nth);
    NUMBERS.iter().position(|&it| it == word).or_else(tens)
}

/// What a plural or a participle may be made from. A past tense is no order, and is left alone.
fn stems(word: &str) -> Vec<String> {
    const ENDINGS: [(&str, &str); 5] =
        [("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e")];
    let stem = |(ending, instead)| Some(format!("{}{instead}", word.strip_suffix(ending)?));
    let mut stems: Vec<String> = ENDINGS.into_iter().filter_map(stem).collect();
    if let Some(doubled) = word.strip_suffix("ing")
        && let [.., a, b] = doubled.as_bytes()
        && a == b
    {
        stems.push(doubled[..doubled.len() - 1].to_owned());
    }
    stems.retain(|stem| stem.len() > 1);
    stems
}

/// "Fire" for "fiiire".
fn unstretched(word: &str) -> Option<String> {
    let runs = || word.as_bytes().chunk_by(|a, b| a == b);
    let is_long = |run: &[u8]| run.len() > 2 && run[0].is_ascii_alphabetic();
    let letters = runs().flat_map(|run| if is_long(run) { &run[..1] } else { run });
    runs().any(is_long).then(|| letters.map(|&letter| char::from(letter)).collect())
}

/// How many slips of the finger make `typed` of `known`, if they are few for its length.
fn slips(typed: &str, known: &str) -> Option<Cost> {
    let most = match typed.len().max(known.len()) {
        ..=2 => return None,
        3..=6 => 1,
        _ => 2,
    };
    let is_close = typed.len().abs_diff(known.len()) <= most;
    let distance = is_close.then(|| strsim::osa_distance(typed, known))?;
    (distance <= most).then_some(distance as Cost)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_and_dashes_part_a_sentence_but_not_a_name_or_a_number() {
        let spaced = |text| words(text).join(" ");
        assert_eq!(
            spaced("**Gates** → St. Johns. Ward - stay!"),
            "gates to st johns , ward - stay"
        );
        assert_eq!(spaced("north-east 20cm w/ Fane"), "north east 20 cm with fane");
        assert_eq!(spaced("left forty-five° 🚀"), "left 45 deg");
        assert_eq!(spaced("engage 2.5 or -3"), "engage 2.5 or -3");
    }
}
