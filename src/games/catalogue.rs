//! Finding games and scenarios.

use std::sync::OnceLock;

use serde::Deserialize;

use crate::engine::{Rules, Scenario, ScenarioError};
use crate::tables::Table;
use crate::text::list;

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

    /// Reads a scenario file of whichever game its `game` key names.
    pub fn read_scenario(&self, text: &str) -> Result<Box<dyn Scenario>, ScenarioError> {
        #[derive(Deserialize)]
        struct Head {
            game: toml::Spanned<String>,
        }

        if text.len() > Self::MOST_SCENARIO_BYTES {
            let most = Self::MOST_SCENARIO_BYTES / 1024;
            return Err(ScenarioError::new(format!("a scenario file holds {most} KB at most")));
        }
        let Head { game } = toml::from_str(text).map_err(|error| ScenarioError::from_toml(text, &error))?;
        let rules = self.game(game.get_ref()).ok_or_else(|| {
            let known = list(self.games.iter().map(|game| game.id()), "or");
            ScenarioError::at(text, game.span().start, format!("there is no such game; use {known}"))
        })?;
        rules.read_scenario(text)
    }
}
