//! A game's vocabulary: patterns of words, and what each means in the game's own spelling.
//! `docs/contributors/phrases.md` gives the file format.

use std::collections::{BTreeSet, HashMap};

/// What every game understands: courtesy, joining words and ways to say who.
const SHARED: &str = include_str!("../../../assets/phrases.txt");

/// Classes of phrases by name, each with its rules in order of precedence.
#[derive(Debug, Default)]
pub struct Phrasebook {
    classes: HashMap<&'static str, Vec<Rule>>,
    /// Every word that some pattern has.
    pub(super) words: BTreeSet<&'static str>,
}

/// One line of a phrasebook.
#[derive(Debug)]
pub(super) struct Rule {
    pub pattern: Vec<Part>,
    /// Templates, the likeliest first. `None` passes on whatever the pattern's classes mean.
    pub meanings: Option<Vec<&'static str>>,
    /// Its meanings are only offered.
    pub doubtful: bool,
    /// It gives way to any other reading of the same words.
    pub weak: bool,
    /// What the player is told, if the rules lack what was asked for.
    pub note: Option<&'static str>,
}

/// One step of a pattern.
#[derive(Debug)]
pub(super) enum Part {
    Word(&'static str),
    /// A class's name, perhaps with a digit after it to tell two uses apart.
    Slot(&'static str),
    Choice(Vec<Vec<Part>>),
    /// Any words, up to the next comma or joining word.
    Remark,
    /// All the words that are left.
    Tail,
}

impl Phrasebook {
    /// A game's phrases, ahead of the shared ones.
    pub fn new(own: &'static str) -> Self {
        let mut book = Self::default();
        for file in [own, SHARED] {
            let mut class = "";
            for entry in entries(file) {
                match entry.strip_prefix("== ") {
                    Some(name) => class = name,
                    None => {
                        let rule = book.rule(entry);
                        book.classes.entry(class).or_default().push(rule);
                    }
                }
            }
        }
        book
    }

    pub(super) fn rules(&self, class: &str) -> &[Rule] {
        self.classes.get(class).map_or(&[], Vec::as_slice)
    }

    fn rule(&mut self, entry: &'static str) -> Rule {
        let (pattern, meaning) = entry
            .split_once("=>")
            .map_or((entry, None), |(pattern, rest)| (pattern, Some(rest.trim())));
        let pattern = vec![self.choice(&mut symbols(pattern).into_iter())];
        let weak = meaning.is_some_and(|it| it.starts_with('~'));
        let meaning = meaning.map(|it| it.trim_start_matches(['~', ' ']));
        let (before, offered) = match meaning.and_then(|it| it.split_once('?')) {
            Some((before, offered)) => (Some(before), Some(offered)),
            None => (meaning, None),
        };
        let note = before.and_then(|it| it.strip_prefix('!')).map(str::trim);
        let templates = offered.or(if note.is_some() { Some("") } else { meaning });
        let meanings = templates.map(|it| it.split('|').map(str::trim).collect());
        Rule { pattern, meanings, doubtful: offered.is_some() || note.is_some(), weak, note }
    }

    /// Reads alternatives up to the bracket that closes them, or the end.
    fn choice(&mut self, symbols: &mut std::vec::IntoIter<&'static str>) -> Part {
        let (mut options, mut parts) = (Vec::new(), Vec::new());
        while let Some(symbol) = symbols.next() {
            match symbol {
                "(" | "[" => parts.push(self.choice(symbols)),
                "|" => options.push(std::mem::take(&mut parts)),
                ")" => break,
                "]" => {
                    options.push(std::mem::take(&mut parts));
                    break;
                }
                "_" => parts.push(Part::Choice(vec![vec![Part::Slot("who")], Vec::new()])),
                "$" => parts.push(Part::Tail),
                "..." => parts.push(Part::Remark),
                _ if symbol.starts_with('<') => {
                    parts.push(Part::Slot(symbol.trim_matches(['<', '>'])));
                }
                word => {
                    self.words.insert(word);
                    parts.push(Part::Word(word));
                }
            }
        }
        options.push(parts);
        Part::Choice(options)
    }
}

/// A file's headings and rules. An indented line goes on from the one before.
fn entries(mut file: &str) -> Vec<&str> {
    let mut entries = Vec::new();
    while !file.is_empty() {
        let mut ends = file.match_indices('\n').map(|(at, _)| at + 1);
        let end = ends.find(|&at| !file[at..].starts_with(' ')).unwrap_or(file.len());
        let (entry, rest) = file.split_at(end);
        entries.extend(Some(entry.trim()).filter(|it| !it.is_empty() && !it.starts_with('#')));
        file = rest;
    }
    entries
}

/// A pattern's words, with each bracket and bar as a word of its own.
fn symbols(pattern: &str) -> Vec<&str> {
    const MARKS: [char; 5] = ['(', ')', '[', ']', '|'];
    let pieces = pattern.split_whitespace().flat_map(|word| word.split_inclusive(MARKS));
    let apart = pieces.flat_map(|piece| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(MARKS).len());
        [word, mark]
    });
    apart.filter(|symbol| !symbol.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slots(parts: &[Part]) -> Vec<&'static str> {
        let of = |part: &Part| match part {
            Part::Word(_) | Part::Remark | Part::Tail => Vec::new(),
            Part::Slot(slot) => vec![*slot],
            Part::Choice(options) => options.iter().flat_map(|parts| slots(parts)).collect(),
        };
        parts.iter().flat_map(of).collect()
    }

    #[test]
    fn every_phrasebook_is_well_formed() {
        let assets = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap();
        let paths = assets.flat_map(|it| {
            ["phrases.txt", "refit.txt"].map(|name| it.as_ref().unwrap().path().join(name))
        });
        let files: Vec<String> = paths.filter_map(|it| std::fs::read_to_string(it).ok()).collect();
        assert_eq!(files.len(), 5);
        for file in files.into_iter().map(|file| &*file.leak()) {
            for entry in entries(file).into_iter().chain(entries(SHARED)) {
                let pattern = entry.split("=>").next().unwrap();
                let mut open = Vec::new();
                for c in pattern.chars() {
                    match c {
                        '(' => open.push(')'),
                        '[' => open.push(']'),
                        ')' | ']' => assert_eq!(open.pop(), Some(c), "{entry}"),
                        _ => {}
                    }
                }
                assert!(open.is_empty() && entry.matches("=>").count() < 2, "{entry}");
            }
            for rule in Phrasebook::new(file).classes.values().flatten() {
                let pieces = rule.meanings.iter().flatten().flat_map(|it| it.split('{').skip(1));
                for slot in pieces.filter_map(|piece| piece.split(['=', '}']).next()) {
                    assert!(slots(&rule.pattern).contains(&slot), "no <{slot}> in {rule:?}");
                }
            }
        }
    }
}
