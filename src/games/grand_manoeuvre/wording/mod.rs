//! All that the game says, apart from its refusals.

mod cards;
mod log;
mod read_back;
mod report;
mod risks;
mod score;

pub use cards::{card, status};
pub use log::{aftermath, explain};
pub use read_back::{read_back, riding, standing_orders};
pub use report::report;
pub use score::{figures, margin, rosters, score, victory};

use super::field::{Cause, Ending, Field, WINNING_LEAD};
use super::geometry::Cm;

/// "turn 4", "turns 4-6".
pub fn turns(first: u32, last: u32) -> String {
    if first >= last { format!("turn {first}") } else { format!("turns {first}-{last}") }
}

/// To one place, as the designer gives his odds: "44.4%".
pub fn percent(chance: f64) -> String {
    format!("{}%", format!("{:.1}", 100.0 * chance).trim_end_matches(".0"))
}

pub fn centimetres(distance: Cm) -> String {
    format!("{} cm", format!("{distance:.1}").trim_end_matches(".0"))
}

/// "4", "4½".
pub fn points(score: f32) -> String {
    match (score.floor(), score.fract() > 0.0) {
        (0.0, true) => "½".to_owned(),
        (whole, half) => format!("{whole}{}", if half { "½" } else { "" }),
    }
}

pub fn result(field: &Field, ending: Ending) -> String {
    let Some(winner) = ending.winner else {
        return match ending.cause {
            Cause::Collapse => "A draw: both armies have lost half their units.".into(),
            _ => format!("A draw: neither side leads by {WINNING_LEAD} points."),
        };
    };
    let (ours, theirs) = (&field[winner], &field[winner.enemy()]);
    let why = match ending.cause {
        Cause::Resignation => format!("{} has given up the field", theirs.commander.name),
        Cause::Collapse => {
            let (lost, units) = field.losses(winner.enemy());
            format!("{lost} of the {units} {} units are broken or dispersed", theirs.name)
        }
        Cause::Points => format!(
            "{} points to {}",
            points(field.score(winner)),
            points(field.score(winner.enemy()))
        ),
    };
    format!("The {} army wins: {why}.", ours.name)
}
