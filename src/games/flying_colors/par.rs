//! A battle's margin, and when par counts.

use std::sync::Arc;

use super::board::{Board, EndCause, Ending};
use super::ship::FleetId;
use super::turn::victory_points;
use super::{FlyingColors, side};
use crate::engine::ParRules;
use crate::engine::par::Margin;
use crate::text::{count, join};

/// A fleet that breaks gives up this share of its ships' points besides.
const BREAKING_PERCENT: u32 = 20;
/// Par counts once ships have been hit to the number of two thirds of the smaller fleet, so that
/// nobody beats it by never fighting.
const THIRDS_HIT: usize = 2;

pub const RULES: ParRules<FlyingColors> = ParRules {
    of: |scenario| scenario.opening.terms.par,
    with: |scenario, par| {
        let mut at_par = scenario.clone();
        Arc::make_mut(&mut at_par.opening.terms).par = Some(par);
        at_par
    },
    margin: |view| margin(&view.board),
};

pub fn margin(board: &Board) -> Margin {
    let needed = hits_needed(board);
    let unfought = (ships_hit(board) < needed)
        .then(|| format!("fewer than {} have been hit", count(needed, "ship", "ships")));
    let par = board.terms.par.filter(|_| !board.terms.in_campaign);
    let opens_at_par = board.turn == 1 && par.is_some_and(|par| par.decides);
    Margin {
        sides: FleetId::BOTH.map(|fleet| side(board, fleet)),
        people: FleetId::BOTH.map(|fleet| board.fleet(fleet).people()),
        lead: lead(board),
        par,
        void: resignation(board).or(unfought),
        terms: if opens_at_par { terms(board, needed) } else { String::new() },
    }
}

/// How the margin is counted, for the opening post.
fn terms(board: &Board, hits_needed: usize) -> String {
    let [first, second] = FleetId::BOTH.map(|fleet| {
        format!("{} if the {} break", breaking_points(board, fleet), board.fleet(fleet).people())
    });
    let sentences = [
        (!board.terms.rules.no_break_checks)
            .then(|| format!("The margin is in points, and moves {first} or {second}.")),
        (hits_needed > 0).then(|| format!("Par counts once {hits_needed} ships have been hit.")),
    ];
    join(sentences.into_iter().flatten(), " ")
}

pub fn resignation(board: &Board) -> Option<String> {
    Some(format!("the {} resigned", board.fleet(board.resigned()?).people()))
}

/// The first fleet's lead in points, with what a fleet that has broken gives up.
pub fn lead(board: &Board) -> i32 {
    let points = |fleet: FleetId| {
        let has_broken = matches!(
            board.ending,
            Some(Ending { cause: EndCause::Broke(it) | EndCause::Leaderless(it), .. }) if it != fleet
        );
        let more = if has_broken { breaking_points(board, fleet.enemy()) } else { 0 };
        (victory_points(board, fleet) + more) as i32
    };
    points(FleetId::First) - points(FleetId::Second)
}

pub fn breaking_points(board: &Board, fleet: FleetId) -> u32 {
    let all: u32 = board.roster(fleet).map(|ship| u32::from(ship.counter.vp)).sum();
    all * BREAKING_PERCENT / 100
}

/// None where a fleet's part is to get away or to lie at anchor, since the other must come to it.
fn hits_needed(board: &Board) -> usize {
    let may_run = |fleet| board.fleet(fleet).rules.exit_percent == Some(0);
    if board.terms.task().is_some() || FleetId::BOTH.into_iter().any(may_run) {
        return 0;
    }
    let smaller = FleetId::BOTH.map(|fleet| board.roster(fleet).count()).into_iter().min();
    (THIRDS_HIT * smaller.unwrap_or(0)).div_ceil(3).max(2)
}

fn ships_hit(board: &Board) -> usize {
    board.ships.iter().filter(|ship| ship.hull_hits > 0 || ship.dismasted).count()
}

pub fn is_fought(board: &Board) -> bool {
    ships_hit(board) >= hits_needed(board)
}
