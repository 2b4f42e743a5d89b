//! The manual's sections as topics, and searching them.

use std::cmp::Reverse;

use crate::engine::Rules;
use crate::engine::names::fold;
use crate::games::Catalogue;
use crate::text::shorten;

/// The pages that belong to no one game.
const PAGES: &[&str] = &[
    include_str!("../../../../docs/players/playing.md"),
    include_str!("../../../../docs/gms/gm-guide.md"),
    include_str!("../../../../docs/players/plain-orders.md"),
    include_str!("../../../../docs/players/opponents.md"),
    include_str!("../../../../docs/gms/campaigns.md"),
    include_str!("../../../../docs/players/leagues.md"),
    include_str!("../../../../docs/gms/own-scenarios.md"),
    include_str!("../../../../docs/players/dice.md"),
    include_str!("../../../../docs/players/tables.md"),
    include_str!("../../../../docs/players/dice-stream.md"),
    include_str!("../../../../docs/gms/freeform-campaigns.md"),
    include_str!("../../../../docs/games/flying-colors-scenarios.md"),
    include_str!("../../../../docs/games/flying-colors-options.md"),
];

/// Words for one thing, on which the games' pages differ.
const SYNONYMS: [&str; 5] = ["victory", "win", "winning", "lose", "losing"];

/// One section of the manual.
pub struct Topic {
    /// The title of its page.
    pub book: &'static str,
    /// Empty for the text before a page's first section.
    pub heading: &'static str,
    pub body: &'static str,
    /// The title of the rules that it belongs to, if any.
    game: Option<&'static str>,
}

/// How well a topic answers a word. Each field outweighs those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
    is_not_foreign: bool,
    is_titled: bool,
    has_whole_word: bool,
    is_being_played: bool,
    is_named: bool,
    mentions: (usize, usize),
}

impl Topic {
    /// Short enough for a button to carry.
    pub fn name(&self) -> String {
        let joint = if self.heading.is_empty() { "" } else { ": " };
        shorten(&format!("{}{joint}{}", self.book, self.heading), 75)
    }

    /// It is another game's than the one being played, and `typed` does not name its page.
    pub fn is_foreign(&self, playing: Option<&str>, typed: &str) -> bool {
        let is_named = mentions(self.book, typed).0 > 0
            || typed.contains(' ') && mentions(&self.name(), typed).1 > 0;
        self.game.zip(playing).is_some_and(|(own, playing)| own != playing) && !is_named
    }

    /// `word` is `typed` or a synonym, which counts only as a whole word.
    fn relevance(&self, word: &str, typed: &str, playing: Option<&str>) -> Option<Relevance> {
        let (named, said) = (mentions(&self.name(), word), mentions(self.body, word));
        let names_book =
            fold(self.book) == word || word.contains(' ') && mentions(self.book, word).0 > 0;
        let has_whole_word = named.0 + said.0 > 0;
        (has_whole_word || word == typed && named.1 + said.1 > 0).then(|| Relevance {
            is_not_foreign: !self.is_foreign(playing, typed),
            is_titled: mentions(self.heading, word).0 > 0 || names_book && self.heading.is_empty(),
            has_whole_word,
            is_being_played: playing.is_some() && self.game == playing,
            is_named: named.1 > 0,
            mentions: said,
        })
    }
}

pub fn topics(catalogue: &Catalogue) -> Vec<Topic> {
    let mut topics = Vec::new();
    for page in PAGES.iter().copied().chain(catalogue.games().iter().map(|game| game.manual())) {
        let mut sections =
            page.split("\n## ").map(|section| section.split_once('\n').unwrap_or((section, "")));
        let Some((book, body)) = sections.next() else { continue };
        let book = book.trim_start_matches('#').trim();
        let owns = |game: &&&dyn Rules| game.manual() == page || book.starts_with(game.title());
        let game = catalogue.games().iter().find(owns).map(|game| game.title());
        topics.push(Topic { book, heading: "", body, game });
        topics.extend(sections.map(|(heading, body)| Topic {
            book,
            heading: heading.trim(),
            body,
            game,
        }));
    }
    topics.retain(|topic| !topic.body.trim().is_empty());
    topics
}

/// How often `text` has a word, or words, that `typed` is, or else that it begins.
fn mentions(text: &str, typed: &str) -> (usize, usize) {
    let text = fold(text);
    let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    let starts =
        text.match_indices(typed).filter(|&(at, _)| !is_letter(text[..at].chars().next_back()));
    let rests = starts.map(|(at, _)| &text[at + typed.len()..]);
    let is_whole = |rest: &&str| {
        ["", "s", "ing", "ning", "ed"]
            .iter()
            .any(|it| rest.strip_prefix(it).is_some_and(|end| !is_letter(end.chars().next())))
    };
    (rests.clone().filter(is_whole).count(), rests.count())
}

/// The topics that speak of `typed`, the best first. `playing` is the title of the game's rules.
pub fn search<'a>(topics: &'a [Topic], typed: &str, playing: Option<&str>) -> Vec<&'a Topic> {
    let typed = fold(typed);
    if typed.is_empty() {
        return topics.iter().collect();
    }
    let word = typed.strip_suffix(" conditions").unwrap_or(&typed);
    let words = if SYNONYMS.contains(&word) { SYNONYMS.to_vec() } else { vec![&*typed] };
    let best =
        |it: &Topic| words.iter().filter_map(|word| it.relevance(word, &typed, playing)).max();
    let mut found: Vec<_> = topics.iter().filter_map(|topic| Some((best(topic)?, topic))).collect();
    found.sort_by_key(|(relevance, _)| Reverse(*relevance));
    found.into_iter().map(|(_, topic)| topic).collect()
}
