//! The manual's sections as topics, and searching them.

use std::cmp::Reverse;

use crate::engine::Rules;
use crate::engine::names::fold;
use crate::games::Catalogue;
use crate::text::{join, shorten};

/// The pages that come before those that the games bring.
const FOR_PLAYERS: &[&str] = &[
    include_str!("../../../../docs/players/playing.md"),
    include_str!("../../../../docs/players/plain-orders.md"),
    include_str!("../../../../docs/players/opponents.md"),
    include_str!("../../../../docs/players/leagues.md"),
    include_str!("../../../../docs/players/dice.md"),
    include_str!("../../../../docs/players/tables.md"),
    include_str!("../../../../docs/players/dice-stream.md"),
    include_str!("../../../../docs/games/flying-colors-scenarios.md"),
    include_str!("../../../../docs/games/flying-colors-options.md"),
];

/// The pages that come after them.
const FOR_GMS: &[&str] = &[
    include_str!("../../../../docs/gms/freeform-campaigns.md"),
    include_str!("../../../../docs/gms/gm-guide.md"),
    include_str!("../../../../docs/gms/campaigns.md"),
    include_str!("../../../../docs/gms/own-scenarios.md"),
    include_str!("../../../../docs/gms/own-tables.md"),
    include_str!("../../../../docs/gms/flying-colors.md"),
    include_str!("../../../../docs/gms/campaign-for-canada.md"),
    include_str!("../../../../docs/gms/black-flag.md"),
    include_str!("../../../../docs/gms/grand-manoeuvre.md"),
];

/// The former and present names of topics. Buttons in old posts still carry the former.
const MOVED: &[(&str, &str)] = &[
    ("Campaign for Canada: Balance", "Campaign for Canada: The bot"),
    (
        "Campaign for Canada: Correcting the data",
        "Campaign for Canada for GMs: Correcting the data",
    ),
    ("Campaign for Canada: For the GM", "Campaign for Canada for GMs: Edits and house tables"),
    ("Flying Colors campaigns: A campaign's file", "Flying Colors for GMs: A campaign's file"),
    ("Flying Colors scenarios: Length and balance", "Opponents: Par of each battle"),
    ("Flying Colors scenarios: Writing a scenario", "Flying Colors for GMs: Writing a scenario"),
    ("Flying Colors scenarios: Fleets and ships", "Flying Colors for GMs: Fleets and ships"),
    ("Flying Colors scenarios: Special rules", "Flying Colors for GMs: Special rules"),
    ("Flying Colors scenarios: Offering an option", "Flying Colors for GMs: Offering an option"),
    ("Grand Manoeuvre: For the GM", "Grand Manoeuvre for GMs: Edits and house tables"),
    ("Grand Manoeuvre: Writing a scenario", "Grand Manoeuvre for GMs: Writing a scenario"),
    ("Tables and umpire: Your server's tables", "Your own tables: Your server's tables"),
    ("Tables and umpire: Writing a table", "Your own tables: Writing a table"),
    (
        "Tables and umpire: Dice and further rolls in a result",
        "Your own tables: Dice and further rolls in a result",
    ),
    ("Tables and umpire: Files", "Your own tables: Files"),
    ("Tables and umpire: Files from spreadsheets", "Your own tables: Files"),
    ("Tables and umpire: Table limits", "Your own tables: Table limits"),
    ("Under a Black Flag: For the GM", "Under a Black Flag for GMs: The mission file"),
];

/// Words for one thing, on which the games' pages differ.
const SYNONYMS: [&str; 5] = ["victory", "win", "winning", "lose", "losing"];

/// What makes a question of the words to look up.
const ASKING: &str = "a an are can do does how i is me my the to we what when where why work works";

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
    is_whole_heading: bool,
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
        let is_opening = names_book && self.heading.is_empty();
        let has_whole_word = named.0 + said.0 > 0;
        (has_whole_word || word == typed && named.1 + said.1 > 0).then(|| Relevance {
            is_not_foreign: !self.is_foreign(playing, typed),
            is_titled: mentions(self.heading, word).0 > 0 || is_opening,
            has_whole_word,
            is_being_played: playing.is_some() && self.game == playing,
            is_whole_heading: fold(self.heading) == word
                || is_opening && fold(self.book).ends_with(word),
            is_named: named.1 > 0,
            mentions: said,
        })
    }
}

pub fn topics(catalogue: &Catalogue) -> Vec<Topic> {
    let mut topics = Vec::new();
    let of_games = catalogue.games().iter().map(|game| game.manual());
    for page in FOR_PLAYERS.iter().copied().chain(of_games).chain(FOR_GMS.iter().copied()) {
        let mut sections =
            page.split("\n## ").map(|section| section.split_once('\n').unwrap_or((section, "")));
        let Some((_, body)) = sections.next() else { continue };
        let book = title_of(page);
        // Liberty's pages are titled for its scenario.
        let owns = |game: &&&dyn Rules| {
            book.starts_with(game.title()) || book.starts_with(title_of(game.manual()))
        };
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

fn title_of(page: &str) -> &str {
    page.lines().next().unwrap_or_default().trim_start_matches('#').trim()
}

/// The topic that has this name, or once had it.
pub fn named<'a>(topics: &'a [Topic], name: &str) -> Option<&'a Topic> {
    let name = fold(name);
    let moved = MOVED.iter().find(|(former, _)| fold(former) == name);
    let name = moved.map_or(name, |(_, present)| fold(present));
    topics.iter().find(|topic| fold(&topic.name()) == name)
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
    if found.is_empty() {
        let is_asking = |word: &str| ASKING.split(' ').any(|it| it == word);
        let words = typed.split([' ', '?']).filter(|word| !word.is_empty() && !is_asking(word));
        let subject = join(words, " ");
        if !subject.is_empty() && subject != typed {
            return search(topics, &subject, playing);
        }
    }
    found.sort_by_key(|(relevance, _)| Reverse(*relevance));
    found.into_iter().map(|(_, topic)| topic).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn built_in() -> Vec<Topic> {
        topics(&Catalogue::built_in().unwrap())
    }

    #[test]
    fn every_released_name_still_opens_a_topic() {
        let topics = built_in();
        let released = include_str!("../../../../tests/inside/released/topics.txt").lines();
        let lost: Vec<_> = released.filter(|name| named(&topics, name).is_none()).collect();
        assert!(lost.is_empty(), "add these to MOVED: {lost:#?}");
    }

    #[test]
    fn a_games_page_for_gms_counts_as_that_games() {
        let topics = built_in();
        for game in ["Flying Colors", "Liberty", "Under a Black Flag", "Grand Manoeuvre"] {
            let best = search(&topics, "edits", Some(game))[0];
            assert_eq!((best.game, best.heading), (Some(game), "Edits and house tables"));
        }
    }

    #[test]
    fn a_whole_heading_beats_a_longer_one_that_has_the_word() {
        let topics = built_in();
        assert_eq!(search(&topics, "orders", Some("Grand Manoeuvre"))[0].heading, "Orders");
    }

    #[test]
    fn a_question_finds_what_its_subject_would() {
        let topics = built_in();
        for (typed, heading) in [("How do I win?", "Winning"), ("what is a rake", "Arcs and rakes")]
        {
            assert_eq!(search(&topics, typed, Some("Flying Colors"))[0].heading, heading);
        }
    }

    #[test]
    fn the_pages_fit_one_menu() {
        assert!(built_in().chunk_by(|a, b| a.book == b.book).count() <= 25);
    }
}
