//! What a game must provide, and the parts that games share.

mod adapter;
mod career;
mod contract;
mod draft;
pub mod names;
mod position;
mod procedure;
mod proof;
mod report;
mod scenario;
mod seat;
mod sections;
mod standing;
pub mod variants;
pub mod words;

pub use adapter::Erased;
pub use career::{Amended, Career, CareerData, Careers, CareersOf, Merit, Ware};
pub use contract::{Framing, Game, Refused};
pub use draft::{Draft, Menu, Refusal, Shortcut, Shortcuts, Suggestion};
pub use position::{LoadError, PictureError, Position, Rules, Scenario, Snapshot, View};
pub use procedure::{Hand, Input, InputKind, Inputs, Procedure, Ruling, chances};
pub use proof::{Proof, is_id};
pub use report::{Line, LogEntry, Report, Resolution, Told, Weight};
pub use scenario::{Briefing, Cast, ScenarioError};
pub use seat::{Audience, Seat, SeatId, Side, Viewer};
pub(crate) use sections::sections;
pub use standing::{Awaiting, Outcome, Phase, Standing};
pub use variants::Variant;
