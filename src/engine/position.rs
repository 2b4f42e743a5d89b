//! A game with its types erased, which is all that the referee sees of one.

use super::engagement::{Aftermath, Engagement, Fates, Piece, Staged};
use super::par::Margin;
use super::planner::{Advice, Level, Offer};
use super::{
    Briefing, CareerData, Careers, Cast, Draft, Figures, Filmed, Names, Page, Procedure, Question,
    Refusal, Rejection, Resolution, Roster, ScenarioError, Score, Seat, SeatId, Shortcut, Side,
    Standing, Suggestion, TableAction, Variant, Viewer,
};
use crate::dice::{Dice, Seed};
use crate::map::{Backdrop, DrawError, Picture, Still};
use crate::tables::Table;

/// A rule system. [`super::Erased`] makes one from any [`super::Game`].
pub trait Rules: Send + Sync {
    fn id(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn summary(&self) -> &'static str;
    fn manual(&self) -> &'static str;
    /// The text of each built-in scenario file.
    fn scenarios(&self) -> &'static [&'static str];
    fn read_scenario(&self, text: &str) -> Result<Box<dyn Scenario>, ScenarioError>;
    /// The built-in pieces that fit `typed`, if a scenario file can name any.
    fn stock(&self, typed: &str) -> Option<Result<String, Refusal>>;
    fn link(&self, title: &str, scenarios: &[&str]) -> Option<String>;
    fn has_panel(&self) -> bool;
    /// Whether its bot has levels.
    fn thinks(&self) -> bool;
    fn has_plans(&self) -> bool;
    fn procedures(&self) -> &'static [Procedure];
    fn careers(&self) -> Option<&'static dyn Careers>;
    fn tables(&self) -> Result<Vec<Table>, ScenarioError>;
    /// How each stored line opens that gives the own words of the seat with this name.
    fn bylines(&self, seat: &str) -> Vec<String>;
    /// A scenario's file with a spreadsheet of counters in it, if it is this game's and takes one.
    fn attach(&self, file: &str, sheet: &str) -> Option<String>;
    /// What a map's counters carry for its battles, if it fights any: "ships".
    fn pieces(&self) -> Option<&'static str>;
    fn read_pieces(&self, typed: &[&str], nation: Option<&str>) -> Result<Vec<Piece>, String>;
    fn stage(&self, engagement: &Engagement) -> Result<Staged<Box<dyn Scenario>>, String>;
    fn load(&self, snapshot: &Snapshot) -> Result<Box<dyn Position>, LoadError>;
    /// What a spectator saw happen from each of these positions to the next.
    fn film(&self, steps: &[Snapshot], backdrop: Option<&Backdrop>) -> Filmed;
}

/// A scenario that has been read and checked, from which a game can start.
pub trait Scenario: Send + Sync {
    fn rules(&self) -> &'static dyn Rules;
    fn briefing(&self) -> Briefing;
    fn recast(&self, cast: &Cast) -> Result<Box<dyn Scenario>, Refusal>;
    /// What its author should know of how the file was read, as plain text.
    fn remarks(&self) -> Vec<String>;
    fn variants(&self) -> Vec<Variant>;
    fn vary(&self, id: &str) -> Result<Box<dyn Scenario>, Refusal>;
    fn enlist(&self, seat: SeatId, career: &CareerData) -> Option<Box<dyn Scenario>>;
    /// Its file, with this done as part of its set-up.
    fn prepare(&self, action: &TableAction) -> Result<String, Refusal>;
    fn start(&self, seats: &[SeatId], dice: &mut Dice) -> (Box<dyn Position>, Resolution);
}

/// A game in play, secrets and all.
pub trait Position: Send + Sync {
    fn standing(&self) -> Standing;
    fn chapter(&self) -> Option<String>;
    /// A public sentence for each battle that has ended in a game of several, in order.
    fn chapter_results(&self) -> Vec<String>;
    fn view(&self, viewer: Viewer) -> Box<dyn View>;
    /// Plays these seats' drafts. A line that the position has overtaken is left out.
    fn apply(&mut self, sent: &[(SeatId, Draft)], dice: &mut Dice) -> Resolution;
    fn resign(&mut self, seat: SeatId) -> Resolution;
    /// Brings a seat that resigned back into play. It takes the whole seat, since a game may have
    /// forgotten its name and side.
    fn reinstate(&mut self, seat: &Seat) -> Result<Resolution, Refusal>;
    /// Makes one of a GM's edits, and says what it did.
    fn edit(&mut self, text: &str) -> Result<String, Refusal>;
    fn house_tables(&self) -> Vec<Table>;
    fn replace_table(&mut self, title: &str, house: &Table) -> Result<(), Refusal>;
    fn lay_backdrop(&mut self, backdrop: &Backdrop) -> Result<(), Refusal>;
    /// Does it at once. It also gives the other seats that have something to read.
    fn act(
        &mut self,
        seat: SeatId,
        action: &TableAction,
        dice: &mut Dice,
    ) -> Result<(Resolution, Vec<SeatId>), Refusal>;
    /// A spectator's view, with whatever the game uncovers once it is over.
    fn unveiled(&self) -> Box<dyn View>;
    /// The battles that a map waits to hear of.
    fn engagements(&self) -> Vec<Engagement>;
    fn conclude(&mut self, number: u32, aftermath: &Aftermath) -> Resolution;
    /// What this battle has made of the engagement's pieces, if that force has won.
    fn fates(&self, engagement: &Engagement, winner: Option<usize>) -> Fates;
    fn pay_slip(&self, seat: SeatId) -> Option<CareerData>;
    fn save(&self) -> Result<Snapshot, serde_json::Error>;
}

/// What one viewer may know, and all that can be made from it.
pub trait View: Send + Sync {
    /// The draft with each line of `text` added. One faulty order refuses all of it.
    fn check(&self, draft: &Draft, text: &str) -> Result<Draft, Refusal>;
    /// The same, and with a refusal, what `text` may have meant. Each reading replaces all of it.
    fn check_or_offer(&self, draft: &Draft, text: &str) -> Result<Draft, Rejection>;
    /// Whether orders may be put in plain words, which the draft keeps in the game's own spelling.
    fn takes_plain_words(&self) -> bool;
    /// The text without a closing `done` that sends it, and whether it had one.
    fn split_done<'t>(&self, text: &'t str) -> (&'t str, bool);
    fn read_back(&self, draft: &Draft) -> String;
    /// At most `most` legal ways to finish `typed`. Each replaces all of it.
    fn suggest(&self, draft: &Draft, typed: &str, most: usize) -> Vec<Suggestion>;
    fn shortcuts(&self) -> Vec<Shortcut>;
    /// The page of the order panel that these keys lead to. `None` if the game has no panel.
    fn panel(&self, draft: &Draft, path: &[&str]) -> Option<Page>;
    /// Examples of what a GM may edit.
    fn edits(&self) -> Vec<Suggestion>;
    fn autopilot(&self) -> Draft;
    /// The bot's orders. They are the autopilot's at the easy level, or if the game has no planner.
    fn think(&self, level: Level, seed: Seed) -> Draft;
    /// Whether plans are offered at this stage of the game.
    fn has_plans(&self) -> bool;
    /// The plans that the seat may choose from.
    fn offers(&self, seed: Seed) -> Vec<Offer>;
    /// The same, with their forecasts and map.
    fn advice(&self, seed: Seed) -> Option<Advice>;
    fn margin(&self) -> Option<Margin>;
    fn figures(&self) -> Option<Figures>;
    /// The score, if the game keeps one, and then the position in a few lines.
    fn status(&self) -> String;
    fn score(&self) -> Option<Score>;
    /// Each side's order of battle. A game that keeps no score has none.
    fn rosters(&self) -> Vec<Roster>;
    fn ledger(&self) -> Option<(String, Result<Picture, DrawError>)>;
    fn answer(&self, question: &Question) -> Result<String, Refusal>;
    fn names(&self, wanted: Names) -> Vec<String>;
    /// The teams that several sides have formed.
    fn teams(&self) -> Vec<Side>;
    fn unit_names(&self) -> Vec<String>;
    fn unit(&self, name: &str) -> Result<String, Refusal>;
    /// The map and any close-ups, with a draft drawn on them if one is given.
    fn draw(
        &self,
        focus: Option<&str>,
        preview: Option<&Draft>,
    ) -> Result<Vec<Picture>, PictureError>;
    /// The map alone, as a frame of a replay.
    fn still(&self) -> Result<Option<Still>, DrawError>;
    fn has_close_ups(&self) -> bool;
    fn close_ups(&self) -> Result<Vec<Picture>, DrawError>;
    /// Whether there is a turn to watch.
    fn has_film(&self) -> bool;
}

/// A whole position, as stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub version: u32,
    pub json: String,
}

/// Why a snapshot could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it was saved by a newer Adjutant (format {found}; this one reads up to {known})")]
    Newer { found: u32, known: u32 },
    #[error("it could not be brought up to date: {0}")]
    Upgrade(String),
    /// The parser's own message is kept out of the text, since it may quote a secret.
    #[error("its saved position is damaged at column {}", .0.column())]
    Damaged(serde_json::Error),
}

/// Why a map could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(transparent)]
    UnknownFocus(Refusal),
    #[error(transparent)]
    Failed(#[from] DrawError),
}
