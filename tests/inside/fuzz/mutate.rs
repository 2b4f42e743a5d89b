//! Small changes to a sample, most of which leave it near enough to sense to get past the first
//! check.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The edges of each type that a number may be read into.
pub const NUMBERS: &str = "0 0 1 -1 2 7 40 99 100 127 128 200 254 255 255 256 999 32767 65535 \
     65536 2147483647 4294967295 9223372036854775807 -9223372036854775808 \
     99999999999999999999 0.0001 1e9 1e39 nan inf";
pub const MARKS: &[&str] = &[
    "", " ", "\n", "\"", "'", "[", "]", "[]", "{", "}", "(", ")", ",", ";", ":", "/", "-", "+",
    "*", "=", "!", "#", "é", "İß", "⚓", "\u{202e}", "\0", "`", " to ", " and ",
];

pub struct Mutator {
    samples: Vec<String>,
    words: Vec<String>,
    chance: ChaCha8Rng,
}

/// Runs of digits, runs of letters, and single marks.
fn pieces(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let alike = |a: &char, b: &char| {
        (a.is_numeric() && b.is_numeric()) || (a.is_alphabetic() && b.is_alphabetic())
    };
    letters.chunk_by(alike).map(String::from_iter).collect()
}

impl Mutator {
    pub fn new(samples: Vec<String>, words: Vec<String>, seed: u64) -> Self {
        Self { samples, words, chance: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// The text with one change, or now and then a few.
    pub fn mutant(&mut self, text: &str) -> String {
        let changes =
            if self.chance.random_ratio(2, 3) { 1 } else { self.chance.random_range(2..5) };
        (0..changes).fold(text.to_owned(), |text, _| self.change(&text))
    }

    fn change(&mut self, text: &str) -> String {
        let chance = &mut self.chance;
        let by_line = text.contains('\n') && chance.random_ratio(1, 5);
        let cut = |text: &str| {
            if by_line {
                text.split_inclusive('\n').map(str::to_owned).collect()
            } else {
                pieces(text)
            }
        };
        let (mut parts, others): (Vec<String>, _) =
            (cut(text), cut(self.samples.choose(chance).unwrap()));
        let places = |is_kind: fn(char) -> bool| -> Vec<usize> {
            (0..parts.len()).filter(|&at| parts[at].starts_with(is_kind)).collect()
        };
        let (numbers, words) = (places(char::is_numeric), places(char::is_alphabetic));
        let at = chance.random_range(0..=parts.len());
        let end = (at + chance.random_range(1..5)).min(parts.len());
        match (chance.random_range(0..12), numbers.choose(chance), words.choose(chance)) {
            (0..5, Some(&number), _) if !by_line => {
                parts[number] =
                    (*NUMBERS.split_whitespace().collect::<Vec<_>>().choose(chance).unwrap())
                        .to_owned();
            }
            (0..6, _, Some(&word)) if !by_line => {
                let others: Vec<_> =
                    others.iter().filter(|it| it.starts_with(char::is_alphanumeric)).collect();
                parts[word] = others.choose(chance).map_or(String::new(), |it| it.to_string());
            }
            (10, _, Some(&word)) if !by_line => {
                parts[word].clone_from(self.words.choose(chance).unwrap());
            }
            (10 | 11, ..) => parts.insert(at, format!(" {} ", self.words.choose(chance).unwrap())),
            (0..4 | 6, ..) => drop(parts.drain(at..end)),
            (4 | 7, ..) => parts
                .insert(at, parts[at..end].concat().repeat(*[1, 1, 3, 40].choose(chance).unwrap())),
            (5 | 8, ..) => parts.insert(at, others.choose(chance).cloned().unwrap_or_default()),
            _ => parts.insert(at, (*MARKS.choose(chance).unwrap()).to_owned()),
        }
        parts.concat()
    }
}
