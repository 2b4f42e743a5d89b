//! Each reader of what users type or upload, with samples for it. What a reader accepts is then
//! used, as the bot would use it.
//!
//! `tests/fuzzer/` compiles this folder too.

mod buttons;
mod games;
mod tables;

use std::path::{Path, PathBuf};

use adjutant::internals::dice::{Dice, Rolls, Seed};
use adjutant::internals::games::GAMES;

/// Says whether an input was accepted. It panics if anything is amiss.
type Take = Box<dyn FnMut(&[u8]) -> bool + Send>;

/// A reader to be fuzzed.
pub struct Target {
    pub samples: Vec<String>,
    /// The pages of the manual that quote its words.
    pub manual: String,
    pub take: Take,
}

impl Target {
    pub fn names() -> Vec<String> {
        let of_games = ["orders", "scenarios"]
            .iter()
            .flat_map(|kind| GAMES.iter().map(move |rules| format!("{kind}-{}", rules.id())));
        let others = ["dice", "tables", "workbooks", "buttons", "presses"].map(String::from);
        others.into_iter().chain(of_games).collect()
    }

    pub fn named(name: &str) -> Self {
        let game = |id| *GAMES.iter().find(|rules| rules.id() == id).expect("a game's id");
        match name.split_once('-').unwrap_or((name, "")) {
            ("dice", "") => rolls(),
            ("tables", "") => tables::text(),
            ("workbooks", "") => tables::workbooks(),
            ("buttons", "") => buttons::ids(),
            ("presses", "") => buttons::presses(),
            ("orders", id) => games::orders(game(id)),
            ("scenarios", id) => games::scenarios(game(id)),
            _ => panic!("the targets are {:?}", Self::names()),
        }
    }

    /// The words of the samples, and those that the manual quotes.
    pub fn words(&self) -> Vec<String> {
        let texts = self.samples.iter().map(String::as_str).chain(quoted(&self.manual));
        let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic() && c != '_'));
        let mut words: Vec<_> = words.filter(|it| (1..30).contains(&it.len())).collect();
        words.sort_unstable();
        words.dedup();
        words.into_iter().map(String::from).collect()
    }
}

/// For a reader of typed text, which is always UTF-8.
fn typed(mut take: impl FnMut(&str) -> bool + Send + 'static) -> Take {
    Box::new(move |bytes| take(&String::from_utf8_lossy(bytes)))
}

/// A path from the top of the project.
pub fn path(inside: &str) -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|it| it.join("scenarios").is_dir()).unwrap().join(inside)
}

/// The files in a folder and below it that end so, in the order of their names.
pub fn files(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, endings));
        } else if endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)) {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn texts(folder: &str, endings: &[&str]) -> String {
    let text = |path| std::fs::read_to_string(path).unwrap();
    files(&path(folder), endings).into_iter().map(text).collect()
}

/// What markdown has between backticks.
fn quoted(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split('`').skip(1).step_by(2)
}

fn dice() -> Dice {
    Dice::new(Seed::numbered(1, 1), 0)
}

fn rolls() -> Target {
    let (manual, dialects) = (texts("docs", &["dice.md"]), texts("src/dice", &["dialects.txt"]));
    let dialects = dialects.lines().filter(|line| !line.starts_with("//")).filter_map(|line| {
        [" ==> ", " ~~> ", " ??> ", " !!> "]
            .iter()
            .find_map(|arrow| Some(line.split_once(arrow)?.0))
    });
    let examples = quoted(&manual).filter(|text| text.parse::<Rolls>().is_ok());
    let samples = examples.chain(dialects).map(String::from).collect();
    Target { samples, manual, take: typed(roll) }
}

fn roll(typed: &str) -> bool {
    let rolls = match typed.parse::<Rolls>() {
        Ok(rolls) => rolls,
        Err(refusal) => {
            // Whatever a refusal offers can be rolled, unless spelling it out made it too long.
            for offered in refusal.meanings().iter().map(|meaning| &meaning.request) {
                assert!(offered.len() > 500 || offered.parse::<Rolls>().is_ok(), "{offered}");
            }
            assert!(!refusal.to_string().is_empty());
            return false;
        }
    };
    drop(rolls.odds());
    let rolled = rolls.roll(&mut dice(), "");
    rolled.is_ok_and(|rolled| !rolled.within(1600).is_empty())
}
