//! The commands that keep a long game going: the GM's, and those for clocks, seats and the record.

mod specs;

pub use specs::{GROUP, SPECS, TIME};

use super::desk::{Answer, BUG, Desk, Fetched};
use super::given::{Given, Value};
use super::{Button, Command, Stamp, clock, export, gm, luck, motions, substitutes, threads};
use crate::store::{GameRecord, Measure, Store, StoreError};

/// One of these commands, with options that fit its spec.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matter {
    pub(super) path: &'static [&'static str],
    pub(super) given: Given,
}

impl Matter {
    pub fn at(path: &'static [&'static str]) -> Self {
        Self { path, given: Given::default() }
    }

    pub fn with(self, name: &'static str, value: Value) -> Self {
        Self { given: self.given.with(name, value), ..self }
    }

    pub(super) fn button(self, label: &str, game: &GameRecord) -> Button {
        Button::new(label, Command::Matter(self), Some(Stamp::of(game)))
    }

    pub(super) fn writes(&self) -> bool {
        !matches!(
            self.path,
            ["game", "export" | "luck" | "recap" | "replay"]
                | ["campaign", "status"]
                | ["scenario", "download" | "list"]
        )
    }

    pub(super) fn is_for_one_phase(&self) -> bool {
        matches!(self.path, ["gm", "force" | "act" | "edit"])
    }

    /// Reads what its handler needs beyond the game.
    pub(super) async fn fetch(&self, store: &Store, game: &GameRecord, into: &mut Fetched) -> Result<(), StoreError> {
        let entry = match self.path {
            ["game", "export"] => {
                (into.log, into.draws) = (store.log(game.id, 0..=u32::MAX).await?, store.draws(game.id).await?);
                None
            }
            ["game", "recap"] => {
                into.log = store.log(game.id, 0..=u32::MAX).await?;
                None
            }
            ["game", "replay"] => {
                into.history = super::replay::fetch(store, game.id).await?;
                None
            }
            ["game", "luck"] => {
                into.draws = store.draws(game.id).await?;
                None
            }
            ["gm", "rewind"] => {
                into.log = store.turning_points(game.id, 5).await?;
                self.given.text("entry").as_deref().and_then(gm::cited)
            }
            ["game", "answer"] => match motions::meant(game, self.given.number("proposal")).map(|it| &it.measure) {
                Some(Measure::Rewind { turn, number }) => Some((*turn, *number)),
                _ => None,
            },
            _ => None,
        };
        if let Some((turn, number)) = entry {
            into.moment = store.moment(game.id, turn, number).await?;
        }
        Ok(())
    }

    pub(super) fn handle(&self, desk: &mut Desk) -> Answer {
        let given = &self.given;
        match self.path {
            ["game", "export"] => export::export(desk),
            ["game", "luck"] => luck::luck(desk),
            ["game", "answer"] => motions::answer(desk, given.flag("agree"), given.number("proposal")),
            ["game", "draw"] => motions::offer_draw(desk),
            ["game", "away"] => clock::away(desk, &given.text("until").unwrap_or_default()),
            ["game", "recap"] => substitutes::recap(desk),
            ["game", "thread"] => threads::ask(desk, given.flag("again")),
            ["game", "replay"] => super::replay::replay(desk),
            ["campaign", verb] => super::campaign::handle(desk, verb, given),
            ["scenario", verb] => super::shelf::handle(desk, verb, given),
            ["gm", "move"] => gm::rehouse(desk, given.number("game")),
            ["gm", power] => gm::wield(desk, power, given),
            _ => Err(BUG.into()),
        }
    }
}
