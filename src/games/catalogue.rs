//! Finding games and scenarios.

use std::sync::OnceLock;

use serde::Deserialize;

use crate::engine::{Rules, Scenario, ScenarioError, SourceFile};
use crate::tables::Table;
use crate::text::{decode, list};

/// Rule systems, and their built-in scenarios.
pub struct Catalogue {
    games: Vec<&'static dyn Rules>,
    scenarios: Vec<Box<dyn Scenario>>,
    tables: OnceLock<Result<Vec<(&'static str, Table)>, ScenarioError>>,
}

impl Catalogue {
    /// Far more than any scenario needs.
    pub const MOST_SCENARIO_BYTES: usize = 256 * 1024;

    pub fn built_in() -> Result<Self, ScenarioError> {
        Self::of(super::GAMES)
    }

    pub fn of(games: &[&'static dyn Rules]) -> Result<Self, ScenarioError> {
        let read = |game: &&'static dyn Rules| {
            let game = *game;
            game.scenarios().iter().map(move |text| game.read_scenario(text))
        };
        let scenarios = games.iter().flat_map(read).collect::<Result<_, _>>()?;
        Ok(Self { games: games.to_vec(), scenarios, tables: OnceLock::new() })
    }

    pub fn games(&self) -> &[&'static dyn Rules] {
        &self.games
    }

    pub fn game(&self, id: &str) -> Option<&'static dyn Rules> {
        self.games.iter().copied().find(|game| game.id() == id)
    }

    /// Those that rules decide, and so that autopilots can play out.
    pub fn scenarios(&self) -> impl Iterator<Item = &dyn Scenario> {
        self.openings().filter(|scenario| !scenario.briefing().is_umpired())
    }

    /// All that `/game new` can open: the scenarios, and games that a GM judges.
    pub fn openings(&self) -> impl Iterator<Item = &dyn Scenario> {
        self.scenarios.iter().map(AsRef::as_ref)
    }

    /// Whether the scenario with this id is a good one to learn on.
    pub fn suits_a_first_game(id: &str) -> bool {
        super::FIRST_GAMES.contains(&id)
    }

    /// The openings under each rules' title. Those that suit a first game lead both lists.
    pub fn by_game(&self) -> Vec<Vec<&dyn Scenario>> {
        let mut openings: Vec<_> = self.openings().collect();
        openings.sort_by_cached_key(|scenario| {
            let id = scenario.briefing().id;
            super::FIRST_GAMES.iter().position(|first| *first == id).unwrap_or(usize::MAX)
        });
        let mut games: Vec<Vec<&dyn Scenario>> = Vec::new();
        for scenario in openings {
            let title = scenario.rules().title();
            match games.iter_mut().find(|game| game[0].rules().title() == title) {
                Some(game) => game.push(scenario),
                None => games.push(vec![scenario]),
            }
        }
        games
    }

    /// Every game's tables, each with its game's title. They are made when first asked for.
    pub fn tables(&self) -> Result<&[(&'static str, Table)], &ScenarioError> {
        let made = self.tables.get_or_init(|| {
            let mut all = Vec::new();
            for game in &self.games {
                all.extend(game.tables()?.into_iter().map(|table| (game.title(), table)));
            }
            Ok(all)
        });
        made.as_deref()
    }

    /// Each of [`Self::openings`], with the text of its file.
    pub fn files(&self) -> impl Iterator<Item = (&dyn Scenario, &'static str)> {
        self.openings().zip(self.games.iter().flat_map(|game| game.scenarios()).copied())
    }

    /// The file of one game that plays these scenarios in a row. `None` if no rules link them.
    pub fn link(&self, title: &str, scenarios: &[&str]) -> Option<Result<String, ScenarioError>> {
        let text = self.games.iter().find_map(|game| game.link(title, scenarios))?;
        Some(self.read_scenario(&text).map(|_| text))
    }

    /// The text of a scenario file, however it was saved.
    pub fn text_of(file: &[u8]) -> Result<String, ScenarioError> {
        Self::check_size(file.len())?;
        let text = decode(file).ok_or_else(|| {
            ScenarioError::new("this is not plain text; save it from a text editor")
        })?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let parses = |text: &str| toml::de::DeTable::parse(text).is_ok();
        let text = unfenced(&text).filter(|_| !parses(&text)).unwrap_or(text);
        // Word processors and phones curl quotes, which are left alone unless they spoil the file.
        let straightened = text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
        Ok(if straightened != text && !parses(&text) && parses(&straightened) {
            straightened
        } else {
            text
        })
    }

    fn check_size(bytes: usize) -> Result<(), ScenarioError> {
        let why = || {
            ScenarioError::new(format!(
                "a scenario file holds {} KB at most",
                Self::MOST_SCENARIO_BYTES / 1024
            ))
        };
        (bytes <= Self::MOST_SCENARIO_BYTES).then_some(()).ok_or_else(why)
    }

    /// Reads a scenario file of whichever game its `game` key names.
    pub fn read_scenario(&self, text: &str) -> Result<Box<dyn Scenario>, ScenarioError> {
        #[derive(Deserialize)]
        struct Head {
            game: toml::Spanned<String>,
        }

        Self::check_size(text.len())?;
        let Head { game } = SourceFile(text).read()?;
        let rules = self.game(game.get_ref()).ok_or_else(|| {
            let known = list(self.games.iter().map(|game| game.id()), "or");
            SourceFile(text).fault(&game, format!("there is no such game; use {known}"))
        })?;
        let scenario = rules.read_scenario(text)?;
        let briefing = scenario.briefing();
        let is_judged = || {
            self.openings().any(|it| it.rules().id() == rules.id() && it.briefing().is_umpired())
        };
        if briefing.is_umpired() && !is_judged() {
            return Err(ScenarioError::new(
                "a side cannot be called GM, which is the umpire's name; choose another",
            ));
        }
        Ok(scenario)
    }
}

/// What a code fence holds, on the lines where it stood, so that a mistake's line is still right.
fn unfenced(text: &str) -> Option<String> {
    let (before, rest) = text.split_once("```")?;
    let (language, _) = rest.split_once('\n').filter(|(it, _)| !it.contains('=')).unzip();
    let (inside, _) = rest[language.map_or(0, str::len)..].rsplit_once("```")?;
    // A fence that opens after the file has begun is part of its story.
    (!before.contains('=')).then(|| "\n".repeat(before.matches('\n').count()) + inside)
}

#[test]
fn every_built_in_table_of_rolls_has_its_die() {
    let catalogue = Catalogue::built_in().unwrap();
    for (_, table) in catalogue.tables().unwrap() {
        let has_rolls = table.axes().0.name.to_lowercase().ends_with("roll");
        assert!(table.die.is_some() || !has_rolls, "{}", table.title);
    }
}
