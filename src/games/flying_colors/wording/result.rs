//! How a battle ended.

use super::special::task;
use crate::games::flying_colors::board::{Board, EndCause, Ending};
use crate::games::flying_colors::ship::FleetId;
use crate::games::flying_colors::turn::victory_points;
use crate::text::count;

/// Who won, and why.
pub fn result(board: &Board, ending: Ending) -> String {
    let nation = |fleet: FleetId| &board.fleet(fleet).nation;
    let people = |fleet: FleetId| board.fleet(fleet).people();
    let why = match ending.cause {
        EndCause::Broke(fleet) => format!("The {} fleet breaks off the action", nation(fleet)),
        EndCause::Leaderless(fleet) => {
            format!("The {} fleet has no admiral left, and breaks", nation(fleet))
        }
        EndCause::Resigned(fleet) => format!("The {} resign", people(fleet)),
        EndCause::BothBroke => "Both fleets break off".to_owned(),
        EndCause::NoShips => "One side has no ship left to fight".to_owned(),
        EndCause::TurnLimit => "Night falls".to_owned(),
        EndCause::Lull => "The guns have fallen silent".to_owned(),
    };
    let on_points = !matches!(
        ending.cause,
        EndCause::Broke(_) | EndCause::Leaderless(_) | EndCause::Resigned(_)
    );
    if board.terms.in_campaign && on_points {
        return match ending.winner {
            Some(victor) => format!(
                "The {} have no ship left in the fight. The {} hold the sea.",
                people(victor.enemy()),
                people(victor)
            ),
            None if ending.cause == EndCause::NoShips => {
                "Both fleets are gone, and neither is the victor.".to_owned()
            }
            None => format!("{why}, and neither side is the victor."),
        };
    }
    if let (Some(winner), Some((fleet, must)), true) =
        (ending.winner, board.terms.task(), on_points)
    {
        let outcome = if winner == fleet { "they have" } else { "they have not" };
        return format!(
            "{why}. The {} had to {}, and {outcome}. The {} win.",
            people(fleet),
            task(must),
            people(winner)
        );
    }
    match ending.winner {
        Some(winner) if on_points => {
            let [won, lost] = [winner, winner.enemy()].map(|fleet| victory_points(board, fleet));
            format!("{why}. The {} win on points, {won} to {lost}.", people(winner))
        }
        Some(winner) => format!("{why}. The {} win.", people(winner)),
        None => {
            format!(
                "{why}. It is a draw, at {} each.",
                count(victory_points(board, FleetId::First), "point", "points")
            )
        }
    }
}
