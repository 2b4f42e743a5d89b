//! Small changes to a sample, most of which leave it near enough to sense to get past the first
//! check.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The edges of each type that a number may be read into.
const NUMBERS: &str = "0 0 1 -1 2 7 40 99 100 127 128 200 254 255 255 256 999 32767 65535 65536 \
     2147483647 4294967295 9223372036854775807 -9223372036854775808 99999999999999999999 0.0001 \
     1e9 1e39 nan inf";
const MARKS: &[&str] = &[
    "", " ", "\n", "\"", "'", "[", "]", "[]", "{", "}", "(", ")", ",", ";", ":", "/", "-", "+",
    "*", "=", "!", "#", "é", "İß", "⚓", "\u{202e}", "\0", "`", " to ", " and ",
];

pub struct Mutator<'a> {
    samples: &'a [String],
    chance: ChaCha8Rng,
}

/// A change to a comment would test nothing.
pub fn uncommented(file: &str) -> String {
    file.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('#')).collect()
}

/// Runs of digits, runs of letters, and single marks.
fn pieces(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let alike = |a: &char, b: &char| {
        (a.is_numeric() && b.is_numeric()) || (a.is_alphabetic() && b.is_alphabetic())
    };
    letters.chunk_by(alike).map(String::from_iter).collect()
}

impl<'a> Mutator<'a> {
    pub fn new(samples: &'a [String], seed: u64) -> Self {
        Self { samples, chance: ChaCha8Rng::seed_from_u64(seed) }
    }

    /// A mutant, and how it differs from its sample.
    pub fn mutant(&mut self) -> (String, String) {
        let sample = self.samples.choose(&mut self.chance).unwrap();
        let changes =
            if self.chance.random_ratio(2, 3) { 1 } else { self.chance.random_range(2..5) };
        let text = (0..changes).fold(sample.clone(), |text, _| self.change(&text));
        let only_in = |a: &str, b: &str| -> Vec<String> {
            a.lines()
                .filter(|line| !b.lines().any(|other| other == *line))
                .map(str::to_owned)
                .collect()
        };
        let start: String = sample.chars().take(60).collect();
        let change =
            format!("{start:?} with {:?} for {:?}", only_in(&text, sample), only_in(sample, &text));
        (text, change)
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
        match (chance.random_range(0..10), numbers.choose(chance), words.choose(chance)) {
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
            (0..4 | 6, ..) => drop(parts.drain(at..end)),
            (4 | 7, ..) => parts
                .insert(at, parts[at..end].concat().repeat(*[1, 1, 3, 40].choose(chance).unwrap())),
            (5 | 8, ..) => parts.insert(at, others.choose(chance).cloned().unwrap_or_default()),
            _ => parts.insert(at, (*MARKS.choose(chance).unwrap()).to_owned()),
        }
        parts.concat()
    }
}
