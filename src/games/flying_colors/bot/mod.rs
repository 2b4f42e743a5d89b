//! The bot admiral. He makes the same signals that a player could, from the same view.

mod choices;
mod easy;
mod merits;
mod planner;
mod plans;
mod reading;
mod steering;
mod tactic;
mod worth;

pub use easy::orders;
pub use reading::Reading;
