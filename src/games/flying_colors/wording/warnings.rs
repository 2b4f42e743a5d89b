//! Where a plan will not go as it was ordered.

use super::ships;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::captain::{Change, Forecast, Formation, Hindrance};
use crate::games::flying_colors::helm::speed;
use crate::games::flying_colors::orders::{Plan, Signal};
use crate::games::flying_colors::pilot::may_ground;
use crate::games::flying_colors::ship::{FleetId, ShipId};
use crate::text::count;

pub fn warnings(board: &Board, plan: &Plan, forecast: &Forecast) -> Vec<String> {
    let fleet = forecast.book.fleet;
    let name = |ship: ShipId| &board[ship].name;
    let mut lines = Vec::new();
    for (set, hindrance, heading) in &forecast.hindered {
        let why = match hindrance {
            Hindrance::Wind => "the wind is dead ahead",
            Hindrance::SeaRoom => "there is no sea room ahead",
        };
        let set = ships(board, fleet, set);
        lines.push(format!("{set}: {why}, so the heading becomes {heading}."));
    }
    for line in &forecast.book.formations {
        lines.extend(turn_in_succession(board, fleet, line));
    }
    for &(ship, change) in &forecast.changes {
        lines.push(format!("{} {}.", name(ship), changed(board, change)));
    }
    lines.extend(still_at_anchor(board, fleet, plan));
    for it in forecast.intents.iter().filter(|it| may_ground(board, &board[it.ship], &it.path)) {
        lines.push(format!("{} will cross a shoal, and may run aground.", name(it.ship)));
    }
    for &(ship, target) in &forecast.blind {
        lines.push(format!("{} has no shot at {} where she lies now.", name(ship), name(target)));
    }
    for (&ship, _) in plan.plots.iter().filter(|(_, plot)| plot.tack && !plot.steps.is_empty()) {
        lines.push(format!("{}'s steps after the tack depend on its roll.", name(ship)));
    }
    let (now, next) = (&forecast.out_of_command_now, &forecast.out_of_command_next);
    let whens = match now == next {
        true => vec![(now, "this turn and next")],
        false => vec![(now, "this turn"), (next, "next turn")],
    };
    for (set, when) in whens.into_iter().filter(|(set, _)| !set.is_empty()) {
        lines.push(format!("Out of command {when}: {}.", ships(board, fleet, set)));
    }
    lines
}

/// How long a line will take to follow its leader round, and whom that puts out of command.
fn turn_in_succession(board: &Board, fleet: FleetId, line: &Formation) -> Vec<String> {
    let leader = line.leader(board).map(|leader| &board[leader]);
    let turning = leader.filter(|it| it.berth.heading != line.heading && line.ships.len() > 1);
    let Some(leader) = turning else { return Vec::new() };
    let pace = i32::from(speed(board, leader, leader.berth.heading).max(1));
    let turns = count((line.length(board) + pace - 1) / pace, "turn", "turns");
    let mut lines = vec![format!(
        "The last ship behind {} needs about {turns} to reach the turning point, and more if \
         those ahead are slow to turn.",
        leader.name
    )];
    let admirals = board.by_seniority(fleet);
    let is_out_of_range = |&&ship: &&ShipId| {
        admirals.iter().all(|it| board[it.aboard].berth.distance(board[ship].berth) > it.range)
    };
    let exposed = line.ships.iter().filter(is_out_of_range).count();
    if exposed > 0 {
        let exposed = count(exposed, "ship", "ships");
        lines.push(format!("Mixed headings can leave {exposed} out of command."));
    }
    lines
}

fn changed(board: &Board, change: Change) -> String {
    match change {
        Change::HexTaken(other) => {
            format!("would end on {}, and stops clear if she is still there", board[other].name)
        }
        Change::Land => "would reach the land, and will stop short of it".into(),
        _ => "cannot finish that move, and will make what she can of it".into(),
    }
}

/// Ships that are given a course, but no order to weigh.
fn still_at_anchor(board: &Board, fleet: FleetId, plan: &Plan) -> Option<String> {
    let courses = plan.signals.iter().filter(|(_, signal)| matches!(signal, Signal::Course(_)));
    let has_course = |ship: &ShipId| courses.clone().any(|(set, _)| set.contains(ship));
    let weighs = |ship: &ShipId| plan.plots.get(ship).is_some_and(|plot| plot.weigh);
    let moored = board.ids(|ship| ship.anchored && has_course(&ship.id) && !weighs(&ship.id));
    (!moored.is_empty())
        .then(|| format!("At anchor until told to `weigh`: {}.", ships(board, fleet, &moored)))
}
