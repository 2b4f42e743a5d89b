//! A mission set up by hand.

use crate::dice::Dice;
use crate::engine::{Draft, Erased, Position, Refusal, SeatId, Snapshot, View, Viewer};
use crate::games::black_flag::board::{Board, Pilot};
use crate::games::black_flag::pirate::Pirate;
use crate::games::black_flag::scenario::{BUILT_IN, Scenario};
use crate::games::black_flag::ship::Fitted;
use crate::games::black_flag::{BlackFlag, gm, options};
use crate::text::join;

pub const BLANK: u32 = 0;
pub const CRITICAL: u32 = 9;

pub struct Mission {
    pub board: Board,
    dice: Vec<u32>,
    /// Of the last order.
    pub report: String,
}

pub fn scenario(options: &str) -> Scenario {
    let take = |scenario, id| options::take(&scenario, id).unwrap();
    options.split_whitespace().fold(Scenario::read(BUILT_IN[0]).unwrap(), take)
}

impl Mission {
    /// With every seat that these options leave, and no pirate yet.
    pub fn of(options: &str) -> Self {
        let scenario = scenario(options);
        let board = scenario.set_up(&(0..scenario.seats).map(SeatId).collect::<Vec<_>>());
        Self { board: Board { waves: 1, ..board }, dice: Vec::new(), report: String::new() }
    }

    /// Makes a GM's edits.
    #[track_caller]
    pub fn with(mut self, edits: &str) -> Self {
        self.edit(edits);
        self
    }

    #[track_caller]
    pub fn edit(&mut self, edits: &str) {
        for edit in edits.split(';') {
            gm::edit(&mut self.board, edit.trim()).unwrap();
        }
    }

    /// The pirates have had their turn this round.
    pub fn pirates_spent(mut self) -> Self {
        self.board.pirates.iter_mut().for_each(|pirate| pirate.acted = true);
        self
    }

    /// A die is its face, and a card its place among those left, from 0.
    pub fn with_dice(&mut self, dice: impl IntoIterator<Item = u32>) -> &mut Self {
        self.dice = dice.into_iter().collect();
        self
    }

    fn position(&self) -> Box<dyn Position> {
        let snapshot = Snapshot { version: 1, json: serde_json::to_string(&self.board).unwrap() };
        Erased::<BlackFlag>::RULES.load(&snapshot).unwrap()
    }

    /// Pilots are numbered from 1, and 0 is a spectator.
    pub fn view(&self, pilot: u8) -> Box<dyn View> {
        self.position()
            .view(pilot.checked_sub(1).map_or(Viewer::Spectator, |seat| Viewer::Seat(SeatId(seat))))
    }

    pub fn draft(&self, pilot: u8, text: &str) -> Result<Draft, Refusal> {
        self.view(pilot).check(&Draft::default(), text)
    }

    #[track_caller]
    pub fn read_back(&self, text: &str) -> String {
        self.view(1).read_back(&self.draft(1, text).unwrap())
    }

    /// Gives the log.
    #[track_caller]
    pub fn order_for(&mut self, pilot: u8, text: &str) -> String {
        let (draft, mut position) = (self.draft(pilot, text).unwrap(), self.position());
        let mut dice = Dice::loaded(std::mem::take(&mut self.dice));
        let resolution = position.apply(&[(SeatId(pilot - 1), draft)], &mut dice);
        self.board = serde_json::from_str(&position.save().unwrap().json).unwrap();
        let report = resolution.report.unwrap_or_default();
        self.report = join(
            [&report.headline].into_iter().chain(report.lines.iter().map(|line| &line.text)),
            "\n",
        );
        join(resolution.log.iter().map(|entry| &entry.text), "\n")
    }

    #[track_caller]
    pub fn order(&mut self, text: &str) -> String {
        self.order_for(1, text)
    }

    #[track_caller]
    pub fn refuses(&self, text: &str, why: &str) {
        has(&self.draft(1, text).unwrap_err().to_string(), why);
    }

    pub fn pilot(&self, number: usize) -> &Pilot {
        &self.board.pilots[number - 1]
    }

    pub fn pirate(&self, number: usize) -> &Pirate {
        &self.board.pirates[number - 1]
    }

    /// Of the first pilot.
    pub fn part(&self, name: &str) -> &Fitted {
        let ship = &self.pilot(1).ship;
        &ship.parts[ship.slot_of(name).unwrap()]
    }

    /// The first pilot's.
    pub fn pose(&self) -> String {
        self.pilot(1).ship.pose.to_string()
    }

    pub fn convoy(&self) -> String {
        join(self.board.freighters.iter().map(|freighter| freighter.at), " ")
    }
}

#[track_caller]
pub fn has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no “{wanted}” in:\n{text}");
}

#[track_caller]
pub fn lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "“{unwanted}” is in:\n{text}");
}
