//! What may lose the battle at a stroke, or backfire.

use crate::engine::score::percent;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::book::Conduct;
use crate::games::flying_colors::captain::Forecast;
use crate::games::flying_colors::hex::{Berth, Hexes};
use crate::games::flying_colors::orders::Plan;
use crate::games::flying_colors::rules::boarding::melee_chances;
use crate::games::flying_colors::ship::{Admiral, Colours, FleetId, ShipId};
use crate::text::count;

/// From so near, an enemy can come alongside and grapple in one move.
const BOARDING_REACH: Hexes = 3;

/// The admiral whose loss would lose the battle.
fn last_admiral(board: &Board, fleet: FleetId) -> Option<&Admiral> {
    match board.by_seniority(fleet)[..] {
        [only] if !board.terms.rules.no_break_checks => Some(only),
        _ => None,
    }
}

/// How many enemies are in reach of a flagship at `berth`.
fn enemies_about(board: &Board, fleet: FleetId, berth: Berth) -> usize {
    board.fighting(fleet.enemy()).filter(|it| it.berth.distance(berth) <= BOARDING_REACH).count()
}

fn near(enemies: usize) -> String {
    format!("{} within {BOARDING_REACH} hexes", count(enemies, "enemy", "enemies"))
}

/// For the channel: a fleet's last admiral is in reach of the enemy.
pub fn flag_in_danger(board: &Board, fleet: FleetId) -> Option<String> {
    let admiral = last_admiral(board, fleet)?;
    let flagship = &board[admiral.aboard];
    let enemies = enemies_about(board, fleet, flagship.berth);
    (enemies > 0 && flagship.is_on_map()).then(|| {
        format!(
            "⚠ {}, in {}, has {}. Without him the {} lose.",
            admiral.name,
            flagship.name,
            near(enemies),
            board.fleet(fleet).people()
        )
    })
}

/// For a read-back.
pub fn risks(board: &Board, plan: &Plan, forecast: &Forecast) -> Vec<String> {
    let admirals = board.by_seniority(forecast.book.fleet).into_iter();
    let among_enemies = admirals.filter_map(|admiral| among_enemies(board, forecast, admiral));
    let boardings =
        plan.plots.iter().filter_map(|(&ship, plot)| boarding(board, ship, plot.grapple?));
    among_enemies.chain(leaving(board, forecast)).chain(boardings).collect()
}

fn among_enemies(board: &Board, forecast: &Forecast, admiral: &Admiral) -> Option<String> {
    let flagship = Some(&board[admiral.aboard]).filter(|ship| ship.is_on_map())?;
    let end = forecast.path(flagship.id).last().copied().unwrap_or(flagship.berth);
    let enemies = enemies_about(board, admiral.fleet, end);
    let (least, cost) = match last_admiral(board, admiral.fleet) {
        Some(_) => (1, "**you lose the battle**".to_owned()),
        None => (2, format!("the enemy scores {}", count(admiral.vp, "point", "points"))),
    };
    (enemies >= least).then(|| {
        format!(
            "{} would have {}. If he is killed or {} is taken, {cost}.",
            admiral.name,
            near(enemies),
            flagship.name
        )
    })
}

fn leaving(board: &Board, forecast: &Forecast) -> Option<String> {
    let (book, terms) = (&forecast.book, &board.terms);
    let ends_off =
        |ship| forecast.path(ship).last().is_some_and(|end| !terms.sheets.contains(end.bow));
    let leaves = |ship: ShipId| {
        board[ship].is_fighting()
            && (book[ship].conduct == Conduct::Withdraw { off_the_map: true } || ends_off(ship))
    };
    if terms.in_campaign || !board.fighting(book.fleet).any(|ship| leaves(ship.id)) {
        return None;
    }
    let admirals = board.by_seniority(book.fleet);
    if !terms.rules.no_break_checks && admirals.iter().all(|admiral| leaves(admiral.aboard)) {
        return Some("Once your last admiral has left the map, **you lose the battle**.".into());
    }
    (board.fleet(book.fleet).rules.exit_percent != Some(0))
        .then(|| "A ship that leaves the map counts as lost, and scores for the enemy.".into())
}

fn boarding(board: &Board, id: ShipId, target: ShipId) -> Option<String> {
    let (ship, enemy) = (&board[id], &board[target]);
    if enemy.colours == Colours::Struck {
        return None;
    }
    let marines = [ship.marines(), enemy.marines()];
    let audacity = [id, target].map(|ship| board.dash(ship));
    let [takes, taken] = melee_chances(marines, audacity, &board.tables.melee);
    let stakes_all = last_admiral(board, ship.fleet).is_some_and(|it| it.aboard == id);
    (taken > takes || stakes_all).then(|| {
        format!(
            "In a melee to the end, {} takes {} {} of the time, and is herself taken {}.",
            ship.name,
            enemy.name,
            percent(takes),
            percent(taken)
        )
    })
}
