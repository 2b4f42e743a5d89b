//! What a position is worth to one fleet, before the points are all scored. Its unit is a handsome
//! lead: a tenth of the points that are afloat.

use crate::engine::par::Par;
use crate::engine::planner::Worth;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::par::{self, breaking_points};
use crate::games::flying_colors::ship::{FleetId, Ship};
use crate::games::flying_colors::special::Task;
use crate::games::flying_colors::turn::{break_chance, cripples, losses, victory_points};

/// The share of a ship's points that her whole rigging stands for, beside her whole hull.
const RIGGING: f64 = 0.3;
/// What winning adds to a lead.
const WIN: f64 = 1.0;
/// How far a draw is toward a loss.
const DRAW: f64 = 0.4;
/// How fast a lead becomes a likely win.
const STEEPNESS: f64 = 1.5;
/// Until he is ahead he would rather trade blows than not, and be near the enemy than far.
const FOR_BLOWS: f64 = 0.15;
const FOR_A_HEX_NEARER: f64 = 0.01;

/// The points that a fleet has scored, and a share of those that its hits have brought nearer.
fn prospects(board: &Board, fleet: FleetId) -> f64 {
    let dismasted_at = f64::from(board.tables.damage.dismasted_at.max(1));
    let crippled = f64::from(board.tables.victory.crippled_percent) / 100.0;
    let unscored = |ship: &Ship| {
        let hull = f64::from(ship.hull_hits) / f64::from(ship.hull_capacity().max(1));
        let harm = hull + RIGGING * f64::from(ship.rigging_hits) / dismasted_at;
        let scored = if ship.is_crippled() { crippled } else { 0.0 };
        f64::from(ship.counter.vp) * (harm.min(1.0) - scored).max(0.0)
    };
    let unscored: f64 = board.fighting(fleet.enemy()).map(unscored).sum();
    f64::from(victory_points(board, fleet)) + unscored
}

/// The chance that a fleet breaks in two checks. Trials make none, so the rules are those of the
/// battle `before`.
fn risk_of_breaking(before: &Board, board: &Board, fleet: FleetId) -> f64 {
    let chance = match break_chance(before, fleet, losses(board, fleet)) {
        Some(_) if board.by_seniority(fleet).is_empty() => 1.0,
        chance => chance.unwrap_or(0.0),
    };
    1.0 - (1.0 - chance) * (1.0 - chance)
}

fn is_at_par(board: &Board) -> bool {
    let decides = board.terms.par.is_some_and(|par| par.decides);
    decides && !board.terms.in_campaign && par::is_fought(board)
}

/// The lead with which a fleet would just fail to win.
pub fn hurdle(board: &Board, fleet: FleetId) -> f64 {
    let sign = |whose: FleetId| if whose == fleet { 1.0 } else { -1.0 };
    match board.terms.task() {
        _ if is_at_par(board) => sign(FleetId::First) * f64::from(Par::handicap(board.terms.par)),
        Some((whose, Task::LeadBy(lead))) => sign(whose) * (f64::from(lead) - 0.5),
        _ => 0.0,
    }
}

/// The fleet's lead in points, as par counts it.
pub fn lead(board: &Board, fleet: FleetId) -> f64 {
    f64::from(if fleet == FleetId::First { par::lead(board) } else { -par::lead(board) })
}

/// Whether it would win on points as things stand.
pub fn is_ahead(board: &Board, fleet: FleetId) -> bool {
    lead(board, fleet) > hurdle(board, fleet)
}

/// From -1 to 1. It uses no library function but a root, so that every machine agrees to the last bit.
fn squashed(x: f64) -> f64 {
    x / (1.0 + x * x).sqrt()
}

/// How near the fleet is to winning, from -1 to 1, with this lead over its hurdle.
fn result(board: &Board, fleet: FleetId, lead: f64) -> f64 {
    let sign = |whose: FleetId| if whose == fleet { 1.0 } else { -1.0 };
    let is_on_points = is_at_par(board) || board.terms.in_campaign;
    match (board.ending, board.terms.task()) {
        (Some(_), _) if is_on_points => squashed(100.0 * lead),
        (Some(ending), _) => ending.winner.map_or(-DRAW, sign),
        (None, Some((whose, Task::CrippleMore))) if !is_on_points => {
            let more = cripples(board, whose.enemy()) as f64 - cripples(board, whose) as f64;
            sign(whose) * squashed((more - 0.5) / 2.0)
        }
        (None, _) => squashed(STEEPNESS * lead),
    }
}

/// Of a trial that went from `before` to `board`.
pub fn worth(before: &Board, board: &Board, fleet: FleetId) -> Worth {
    let enemy = fleet.enemy();
    let unit = board.ships.iter().map(|it| f64::from(it.counter.vp)).sum::<f64>().max(1.0) / 10.0;
    let [gain, loss] = [fleet, enemy].map(|it| prospects(board, it) - prospects(before, it));
    let points = match board.ending {
        Some(_) => lead(board, fleet),
        None => prospects(board, fleet) - prospects(board, enemy),
    };
    let [theirs, ours] = [enemy, fleet].map(|it| risk_of_breaking(before, board, it));
    let [won, lost] = [enemy, fleet].map(|it| f64::from(breaking_points(board, it)));
    let ahead = (points + theirs * won - ours * lost - hurdle(board, fleet)) / unit;
    // Unless par decides, a fleet that breaks alone loses whatever the points.
    let result = match result(board, fleet, ahead) {
        on_points if is_at_par(board) => on_points,
        on_points => on_points * ((1.0 - theirs) * (1.0 - ours) + theirs * ours) + theirs - ours,
    };
    let eagerness = match is_ahead(before, fleet) {
        true => 0.0,
        false => FOR_BLOWS * gain / unit - FOR_A_HEX_NEARER * f64::from(board.gap().min(60)),
    };
    Worth { value: ahead + WIN * result + eagerness, gain, loss }
}
