//! `/rules`: the manual's sections as topics, in the markdown that Discord can show.

use super::desk::{Answer, Refused};
use super::reply::length;
use super::{Button, Command, Message, Row};
use crate::engine::Rules;
use crate::engine::names::{Found, find, fold};
use crate::games::Catalogue;
use crate::text::{UserText, join, shorten};

/// The pages that belong to no one game.
const PAGES: &[&str] = &[
    include_str!("../../docs/playing.md"),
    include_str!("../../docs/gm-guide.md"),
    include_str!("../../docs/campaigns.md"),
    include_str!("../../docs/own-scenarios.md"),
    include_str!("../../docs/dice.md"),
    include_str!("../../docs/tables.md"),
    include_str!("../../docs/dice-stream.md"),
    include_str!("../../docs/flying-colors-scenarios.md"),
    include_str!("../../docs/flying-colors-options.md"),
];

/// It leaves room in a message for a heading.
const PAGE_CHARACTERS: usize = 1800;

pub struct Topic {
    /// The title of its page.
    pub book: &'static str,
    /// Empty for the text before a page's first section.
    pub heading: &'static str,
    body: &'static str,
    /// The title of the rules that it belongs to, if any.
    pub game: Option<&'static str>,
}

impl Topic {
    /// Short enough for a button to carry.
    pub fn name(&self) -> String {
        let name =
            if self.heading.is_empty() { self.book.to_owned() } else { format!("{}: {}", self.book, self.heading) };
        shorten(&name, 75)
    }

    fn button(&self, label: &str, page: Option<usize>) -> Button {
        Button::new(
            label,
            Command::Rules { topic: Some(self.name()), page: page.and_then(|n| n.try_into().ok()) },
            None,
        )
    }

    fn label(&self) -> &'static str {
        if self.heading.is_empty() { "Introduction" } else { self.heading }
    }
}

pub fn topics(catalogue: &Catalogue) -> Vec<Topic> {
    let mut topics = Vec::new();
    for page in PAGES.iter().copied().chain(catalogue.games().iter().map(|game| game.manual())) {
        let mut sections = page.split("\n## ").map(|section| section.split_once('\n').unwrap_or((section, "")));
        let Some((book, body)) = sections.next() else { continue };
        let book = book.trim_start_matches('#').trim();
        let owns = |game: &&&dyn Rules| game.manual() == page || book.starts_with(game.title());
        let game = catalogue.games().iter().find(owns).map(|game| game.title());
        topics.push(Topic { book, heading: "", body, game });
        topics.extend(sections.map(|(heading, body)| Topic { book, heading: heading.trim(), body, game }));
    }
    topics.retain(|topic| !topic.body.trim().is_empty());
    topics
}

/// How often `text` has a word, or words, that `typed` is, or else that it begins.
fn mentions(text: &str, typed: &str) -> (usize, usize) {
    let text = fold(text);
    let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    let starts = text.match_indices(typed).filter(|&(at, _)| !is_letter(text[..at].chars().next_back()));
    let rests = starts.map(|(at, _)| &text[at + typed.len()..]);
    let is_whole = |rest: &&str| {
        ["", "s", "ing", "ning", "ed"]
            .iter()
            .any(|it| rest.strip_prefix(it).is_some_and(|end| !is_letter(end.chars().next())))
    };
    (rests.clone().filter(is_whole).count(), rests.count())
}

/// Words for one thing, on which the games' pages differ.
const SYNONYMS: [&str; 5] = ["victory", "win", "winning", "lose", "losing"];

impl Topic {
    /// It is another game's than the one being played, and `typed` does not name its page.
    fn is_foreign(&self, playing: Option<&str>, typed: &str) -> bool {
        let is_named = mentions(self.book, typed).0 > 0 || typed.contains(' ') && mentions(&self.name(), typed).1 > 0;
        self.game.zip(playing).is_some_and(|(own, playing)| own != playing) && !is_named
    }
}

/// The topics that speak of `typed`: those named for it, then those that say it most often.
/// Those of the game being played come before the rest, and those of other games last.
pub fn search<'a>(topics: &'a [Topic], typed: &str, playing: Option<&str>) -> Vec<&'a Topic> {
    let typed = fold(typed);
    if typed.is_empty() {
        return topics.iter().collect();
    }
    let word = typed.strip_suffix(" conditions").unwrap_or(&typed);
    let words = if SYNONYMS.contains(&word) { SYNONYMS.to_vec() } else { vec![&*typed] };
    let score = |topic: &Topic, word: &str| {
        let (named, said) = (mentions(&topic.name(), word), mentions(topic.body, word));
        let is_played = playing.is_some() && topic.game == playing;
        let names_book = fold(topic.book) == word || word.contains(' ') && mentions(topic.book, word).0 > 0;
        let titled = mentions(topic.heading, word).0 > 0 || names_book && topic.heading.is_empty();
        let whole = named.0 + said.0 > 0;
        let found = whole || word == typed && named.1 + said.1 > 0;
        found.then(|| (!topic.is_foreign(playing, &typed), titled, whole, is_played, named.1 > 0, said))
    };
    let best = |topic: &Topic| words.iter().filter_map(|word| score(topic, word)).max();
    let mut found: Vec<_> = topics.iter().filter_map(|topic| Some((best(topic)?, topic))).collect();
    found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    found.into_iter().map(|(_, topic)| topic).collect()
}

/// `playing` is the title of the rules that the channel's game is played by.
pub fn rules(catalogue: &Catalogue, playing: Option<&str>, typed: Option<&str>, page: Option<u32>) -> Answer {
    let topics = topics(catalogue);
    let Some(typed) = typed else { return Ok(contents(&topics).into()) };
    let exact = topics.iter().find(|topic| fold(&topic.name()) == fold(typed));
    let near = exact.map_or_else(|| search(&topics, typed, playing), |topic| vec![topic]);
    if near.is_empty() {
        let names = topics.iter().enumerate().flat_map(|(nth, it)| [(it.name(), nth), (it.heading.to_owned(), nth)]);
        if let Found::One(nth) | Found::Nothing { nearest: Some(nth) } = find(typed, names) {
            let topic = &topics[nth];
            let text = format!("There is no topic “{}”. Did you mean {}?", UserText::echo(typed), topic.name());
            return Err(Refused(Message::new(text).with_buttons([topic.button(&topic.name(), None)])));
        }
    }
    let Some((topic, others)) = near.split_first() else {
        let text = format!("The manual does not speak of “{}”. Choose a topic.", UserText::echo(typed));
        return Err(Refused(Message { text, ..contents(&topics) }));
    };
    if let Some(playing) = playing.filter(|_| exact.is_none() && topic.is_foreign(playing, &fold(typed))) {
        let text =
            format!("The rules of {playing} do not speak of “{}”. Those of other games do.", UserText::echo(typed));
        let elsewhere = near.iter().take(5).map(|other| other.button(&other.name(), None));
        return Ok(Message::new(text).with_buttons(elsewhere).into());
    }
    let pages = pages(&for_discord(topic.body));
    let number = (page.unwrap_or(1) as usize).min(pages.len()).max(1);
    let of = if pages.len() > 1 { format!(" ({number} of {})", pages.len()) } else { String::new() };
    let text = format!("**{}**{of}\n{}", topic.name(), pages.get(number - 1).map_or("", String::as_str));
    let back = (number > 1).then(|| topic.button("Back", Some(number - 1)));
    let more = (number < pages.len()).then(|| topic.button("More", Some(number + 1)));
    let see_also = others.iter().take(4).map(|other| other.button(&other.name(), None));
    let all = Button::new("Contents", Command::Rules { topic: None, page: None }, None);
    let sections = Row::Menu {
        id: "sections".into(),
        title: shorten(&format!("More of {}", topic.book), 100),
        choices: topics.iter().filter(|it| it.book == topic.book).map(|it| it.button(it.label(), None)).collect(),
    };
    let message = Message::new(text).with_buttons(back.into_iter().chain(more).chain([all])).with_buttons(see_also);
    Ok(message.with_rows([sections]).into())
}

fn contents(topics: &[Topic]) -> Message {
    let openings = || topics.chunk_by(|a, b| a.book == b.book).filter_map(<[Topic]>::first);
    let choices = openings().map(|topic| topic.button(topic.book, None)).collect();
    let books = join(openings().map(|topic| format!("- {}", topic.book)), "\n");
    Message::new(format!("**The manual**\n{books}\nChoose a page, or give `/rules` a word to look up."))
        .with_rows([Row::Menu { id: "books".into(), title: "Read…".into(), choices }])
}

/// Discord shows no tables, pictures or links between pages, so tables become lists and links their text.
fn for_discord(markdown: &str) -> String {
    let mut lines = Vec::new();
    let mut header: Option<Vec<String>> = None;
    for line in markdown.trim().lines().filter(|line| !line.starts_with("<img")) {
        let Some(row) = line.trim().strip_prefix('|') else {
            header = None;
            lines.push(unlinked(line));
            continue;
        };
        let row = unlinked(row.strip_suffix('|').unwrap_or(row)).replace("\\|", "\0");
        let cells: Vec<String> = row.split('|').map(|cell| cell.trim().replace('\0', "|")).collect();
        match &header {
            None => header = Some(cells),
            Some(_) if cells.iter().all(|cell| cell.chars().all(|c| matches!(c, '-' | ':'))) => {}
            Some(header) => lines.push(list_item(header, &cells)),
        }
    }
    lines.join("\n")
}

fn list_item(header: &[String], cells: &[String]) -> String {
    // A bare figure means nothing without its column's name.
    let named = |(name, cell): (&String, &String)| {
        let bare = header.len() > 2 || !cell.contains(char::is_alphabetic);
        if bare && !name.is_empty() { format!("{name}: {cell}") } else { cell.clone() }
    };
    let mut columns = header.iter().zip(cells);
    let first = match columns.next() {
        Some((name, cell)) if !cell.contains(char::is_alphabetic) => format!("{name} {cell}"),
        Some((_, cell)) => cell.clone(),
        None => String::new(),
    };
    format!("- {} — {}", first.trim(), join(columns.filter(|(_, cell)| !cell.is_empty()).map(named), " · "))
}

fn unlinked(line: &str) -> String {
    let link =
        line.split_once("](").and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?)));
    match link {
        Some(((before, text), (target, after))) if target.starts_with("http") => {
            format!("{before}{text} (<{target}>){}", unlinked(after))
        }
        Some(((before, text), (_, after))) => match before.strip_suffix('!') {
            Some(before_picture) => format!("{before_picture}{}", unlinked(after)),
            None => format!("{before}{text}{}", unlinked(after)),
        },
        None => line.to_owned(),
    }
}

/// Splits text between lines into pages that each fit a message. A code block that is cut is closed and reopened.
pub fn pages(text: &str) -> Vec<String> {
    let mut pages = Vec::new();
    let mut page = String::new();
    let mut in_code = false;
    for line in text.lines() {
        let is_fence = line.trim_start().starts_with("```");
        if length(&page) + length(line) > PAGE_CHARACTERS && !page.trim().is_empty() && !(in_code && is_fence) {
            let fence = if in_code { "```\n" } else { "" };
            pages.push((std::mem::replace(&mut page, fence.to_owned()) + fence).trim().to_owned());
        }
        in_code ^= is_fence;
        page.extend([line, "\n"]);
    }
    pages.extend(Some(page.trim().to_owned()).filter(|last| !last.is_empty()));
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_becomes_a_list_and_a_link_its_text() {
        let table = "See [dice](dice.md).\n| Rate | Near | Far |\n|---|--:|---|\n| 3 | 8 | 5 |\n\n|Order|Does|\n|-|-|\n|`line`|Follow|";
        assert_eq!(for_discord(table), "See dice.\n- Rate 3 — Near: 8 · Far: 5\n\n- `line` — Follow");
    }

    #[test]
    fn a_code_block_is_whole_on_every_page() {
        let pages = pages(&format!("```\n{}```", "a line of an example\n".repeat(200)));
        assert_eq!(pages.len(), 3);
        assert!(pages.iter().all(|page| page.starts_with("```\n") && page.ends_with("\n```")));
    }

    #[test]
    fn every_page_of_every_topic_fits_a_message_and_is_reached_by_its_button() {
        let catalogue = Catalogue::built_in().unwrap();
        for topic in topics(&catalogue) {
            for page in 1..=pages(&for_discord(topic.body)).len() {
                let button = topic.button("", Some(page));
                let Ok(Command::Rules { topic: name, page }) = button.command().parse() else {
                    panic!("{}", button.id)
                };
                let text = rules(&catalogue, None, name.as_deref(), page).ok().unwrap().message.text;
                assert!(text.starts_with(&format!("**{}**", topic.name())), "{text}");
                assert!(length(&text) <= Message::MOST_CHARACTERS && length(&button.id) <= 100, "{text}");
            }
        }
    }

    #[test]
    fn a_word_finds_the_topic_named_for_it_in_the_game_being_played() {
        let catalogue = Catalogue::built_in().unwrap();
        for (typed, heading) in [("wind", "Sequence and wind"), ("win", "Winning"), ("rake", "Arcs and rakes")] {
            let text = rules(&catalogue, Some("Flying Colors"), Some(typed), None).ok().unwrap().message.text;
            assert!(text.starts_with(&format!("**Flying Colors: {heading}**")), "{typed}: {text}");
        }
    }

    #[test]
    fn every_page_fits_one_menu() {
        let topics = topics(&Catalogue::built_in().unwrap());
        assert!(topics.chunk_by(|a, b| a.book == b.book).all(|book| book.len() <= 25));
    }

    #[test]
    fn the_manual_names_every_command() {
        let topics = topics(&Catalogue::built_in().unwrap());
        for spec in super::super::Spec::all() {
            assert!(topics.iter().any(|topic| topic.body.contains(&format!("`{}", spec.name()))), "{}", spec.name());
        }
    }
}
