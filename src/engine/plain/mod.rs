//! Plain words: turns a sentence into orders in a game's own spelling. Every word must be matched
//! by the game's [`Phrasebook`] or by a name from its [`Glossary`]. Whether the orders are legal is
//! for the game to say.

mod matcher;
mod phrasebook;
mod subjects;
mod tokens;

use std::collections::BTreeSet;

use matcher::{Matcher, Name};
pub use phrasebook::Phrasebook;
pub use subjects::{Earlier, Sentence};
use tokens::{SLIP, Token};

/// More than any one order needs. A longer text is left to the game's own parser.
const MOST_WORDS: usize = 60;

/// What words refer to in one seat's view of a position.
pub trait Glossary {
    fn phrasebook(&self) -> &'static Phrasebook;

    /// The names and descriptions that may be used now. `typed` is the sentence's words, for those
    /// such as coordinates that are too many to list.
    fn terms(&self, typed: &[String]) -> Vec<Term>;

    /// The single pieces that a subject such as `all` stands for, as orders spell them.
    fn members(&self, who: &str) -> Vec<String>;

    /// Whom an order is for that names nobody. `previous` is the subject before it on its line.
    fn unnamed(&self, what: &str, previous: Option<&str>) -> Result<String, String>;

    /// Those whom such an order may be for, if there are several and the player must choose.
    fn candidates(&self, _what: &str) -> Vec<String> {
        Vec::new()
    }

    /// The few who would carry out this order to everybody, if it leaves the others free.
    fn needed_for(&self, _what: &str) -> Option<String> {
        None
    }

    /// What a meaning's `@key(argument)` comes to for one piece, or a sentence on why it cannot.
    fn refer(&self, member: &str, key: &str, argument: &str) -> Result<String, String>;
}

/// Words that name something in the position.
pub struct Term {
    class: &'static str,
    said: String,
    means: String,
}

impl Term {
    /// `said` may stand wherever a pattern has `<class>`, and `means` is its spelling in an order.
    pub fn new(class: &'static str, said: impl ToString, means: impl ToString) -> Self {
        Self { class, said: said.to_string(), means: means.to_string() }
    }

    /// A side's name, and what else it is called.
    pub fn nation(class: &'static str, name: &str) -> impl Iterator<Item = Self> {
        let others: &[&str] = match name {
            "British" => &["english", "brit", "redcoat", "england", "britain"],
            "French" => &["frenchmen", "frenchman", "frenchie", "france"],
            "American" => &["rebel", "patriot", "continental", "yankee", "colonial"],
            "Spanish" => &["spaniard", "spain"],
            _ => &[],
        };
        others.iter().copied().chain([name]).map(move |said| Self::new(class, said, ""))
    }
}

/// One thing that a sentence may mean.
pub struct Reading {
    pub sentence: Sentence,
    /// A reading stands only if none of a lower rank is legal.
    pub rank: usize,
}

/// All that was made of a sentence.
#[derive(Default)]
pub struct Heard {
    /// The likeliest first.
    pub readings: Vec<Reading>,
    /// The readings may only be offered.
    pub doubtful: bool,
    /// What the rules lack, if the sentence asks for it.
    pub note: Option<String>,
    /// The words that mean nothing here.
    pub unknown: Vec<String>,
    /// It speaks of retreating or of not doing something, so an example might be its opposite.
    pub wary: bool,
    pub words: usize,
}

pub fn hear(glossary: &dyn Glossary, text: &str) -> Heard {
    let words = tokens::words(text);
    if words.len() > MOST_WORDS {
        return Heard::default();
    }
    let book = glossary.phrasebook();
    let names = names(book, glossary.terms(&words));
    let name_words: BTreeSet<&str> =
        names.iter().flat_map(|name| &name.words).map(String::as_str).collect();
    let tokens: Vec<_> = words.iter().map(|it| Token::new(it, &book.words, &name_words)).collect();
    let matcher = Matcher::new(book, &names, &tokens);

    let mut found = matcher.sentence();
    let wary = matcher.anywhere("wary").is_some();
    // "Hold fire" is not "hold" and then "fire".
    found.retain(|(score, _)| !(wary && score.loose));
    let mut note = found.iter().find_map(|(score, _)| score.note);
    let doubtful = found.iter().any(|(score, _)| score.doubtful || score.cost >= SLIP);
    if note.is_none() && (doubtful || found.is_empty()) {
        note = matcher.anywhere("lacking").and_then(|score| score.note);
        found.retain(|_| note.is_none());
    }
    let readings = found.iter().filter(|(score, _)| !score.void).flat_map(|(score, clauses)| {
        let sentences = Sentence::of(clauses).for_each_candidate(glossary);
        sentences.into_iter().map(|sentence| Reading { sentence, rank: score.rank })
    });
    Heard {
        readings: readings.collect(),
        doubtful,
        note: note.map(|note| note.split_whitespace().collect::<Vec<_>>().join(" ")),
        unknown: tokens.iter().filter(|it| !it.is_known()).map(|it| it.text.clone()).collect(),
        wary,
        words: words.len(),
    }
}

/// Each term as words. A name also goes by its last words, unless they are ordinary ones.
fn names(book: &Phrasebook, terms: Vec<Term>) -> Vec<Name> {
    let is_distinctive =
        |word: &String| word.len() > 2 && !book.words.contains(word.trim_end_matches('s'));
    let mut names = Vec::new();
    for Term { class, said, means } in terms {
        let words = tokens::words(&said.replace('\'', ""));
        for start in 0..words.len() {
            if start == 0 || is_distinctive(&words[start]) {
                let (words, cost) = (words[start..].to_vec(), start.min(1) as u32);
                names.push(Name { class, words, means: means.clone(), cost });
            }
        }
    }
    names
}
