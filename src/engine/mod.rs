//! What a game must provide, and the parts that games share.

mod adapter;
mod career;
mod draft;
mod drafting;
pub mod engagement;
mod forces;
mod game;
mod interpret;
mod misfits;
mod mistakes;
pub mod names;
mod panel;
pub mod par;
mod parts;
pub mod plain;
pub mod planner;
pub mod playout;
mod position;
mod procedure;
mod report;
mod scenario;
pub mod score;
mod seat;
mod sections;
mod source;
mod standing;
mod tabletop;
pub mod typos;
pub mod variants;
pub mod words;

pub use adapter::Erased;
pub use career::{Amended, Career, CareerData, Careers, CareersOf, Ranking, ShopItem};
pub use draft::{Draft, Refusal, Rejection, Shortcut, Suggestion};
pub use forces::{Roster, UnitState};
pub use game::{Game, OrderError, Presentation};
pub use mistakes::{Mistakes, ScenarioError};
pub use panel::{Page, Panel, Pick, Then};
#[cfg(test)]
pub use parts::edit;
pub use parts::{
    CareerRules, Editable, Edits, Filmed, Films, HouseTables, LinkedBattles, ParRules, Parts,
    Prose, Scoring, UmpireAids, Variants,
};
pub use position::{LoadError, PictureError, Position, Rules, Scenario, Snapshot, View};
pub use procedure::{Hand, Input, InputKind, Inputs, Procedure, Ruling, chances};
pub use report::{Addressed, Line, LogEntry, Report, Resolution, Weight};
pub use scenario::{Briefing, Cast};
pub use score::{Figures, Lead, Progress, Score, SideScore};
pub use seat::{Audience, Seat, SeatId, Side, Viewer};
pub(crate) use sections::sections;
pub use source::{SourceFile, is_id};
pub use standing::{Awaiting, Outcome, Phase, Standing};
pub use tabletop::{DeckAction, Names, Question, TableAction, Tabletop};
pub use variants::Variant;
