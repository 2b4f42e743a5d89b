//! How a battle is won, and how it stands.

use super::by_nation;
use super::risks::flag_in_danger;
use super::special::task;
use crate::engine::score::{self, percent, turns_left};
use crate::engine::{Figures, Progress, Score, SideScore};
use crate::games::flying_colors::board::{Board, EndCause, Ending};
use crate::games::flying_colors::rules::morale::Losses;
use crate::games::flying_colors::ship::{Admiral, FleetId, Health};
use crate::games::flying_colors::turn::{
    ahead_on_points, break_chance, losses, quiet_ends, victory_points,
};
use crate::text::{count, join, list};

/// The result names a side's lost ships, if they are no more than this.
const FEW_LOSSES: usize = 6;

pub fn victory(board: &Board) -> Vec<String> {
    let (terms, rule) = (&board.terms, &board.tables.victory);
    let end = match terms.turns {
        Some(last) => format!("after turn {last}"),
        None => format!("once {} pass without a shot", count(rule.lull, "turn", "turns")),
    };
    let aim = match terms.task() {
        Some((fleet, must)) => {
            let [ours, theirs] = [fleet, fleet.enemy()].map(|it| board.fleet(it).people());
            format!("**To win, the {ours} must {}**, {end}. If not, the {theirs} win.", task(must))
        }
        None => format!("**To win,** have more points {end}."),
    };
    let points = format!(
        "{aim} An enemy sunk or struck scores her value, a prize {}% and a cripple {}%. Admirals \
         score too.",
        rule.captured_percent, rule.crippled_percent
    );
    let sudden = match terms.rules.no_break_checks {
        true => "**It ends early** only if a side has no ship left to fight.".to_owned(),
        false => format!(
            "**A fleet loses at once** if it has no admiral left, or if it breaks. It rolls for \
             that each turn once it has lost {}, or half are lost or crippled.",
            count(rule.check_at_lost, "ship", "ships")
        ),
    };
    vec![points, sudden]
}

pub fn score(board: &Board) -> Score {
    let mut points = by_nation(board, |fleet| victory_points(board, fleet));
    if let Some((fleet, must)) = board.terms.task() {
        points += &format!(" (the {} must {})", board.fleet(fleet).people(), task(must));
    }
    let (progress, notes) = match board.ending {
        Some(ending) => (Progress::Over { decided: decided(board, ending) }, Vec::new()),
        None => {
            let ahead = ahead_on_points(board).map(|fleet| board.fleet(fleet).people());
            let notes = FleetId::BOTH.into_iter().filter_map(|fleet| flag_in_danger(board, fleet));
            (Progress::Open { ahead, time: time(board) }, notes.collect())
        }
    };
    Score { points, progress, sides: FleetId::BOTH.map(|fleet| side(board, fleet)).into(), notes }
}

pub fn figures(board: &Board) -> Option<Figures> {
    let ending = match board.ending?.cause {
        EndCause::Broke(_) | EndCause::BothBroke => "a fleet broke",
        EndCause::Leaderless(_) => "no admiral left",
        EndCause::NoShips => "no ship left",
        EndCause::TurnLimit => "nightfall",
        EndCause::Lull => "the guns fell silent",
        EndCause::Resigned(_) => "resignation",
    };
    let lost = FleetId::BOTH.map(|fleet| losses(board, fleet).lost).into();
    Some(Figures { ending, pieces: "ships", lost })
}

fn time(board: &Board) -> String {
    let limit = board.terms.turns;
    // The lull is news only once a turn has gone by without a shot.
    let is_quiet = board.last_fire.is_some_and(|fired| fired + 1 < board.turn);
    match quiet_ends(board).filter(|&last| is_quiet && limit.is_none_or(|limit| last < limit)) {
        Some(last) => format!("{} unless a shot is fired", turns_left(board.turn, last)),
        None => limit.map_or("no turn limit".into(), |last| turns_left(board.turn, last)),
    }
}

fn side(board: &Board, fleet: FleetId) -> SideScore {
    let tally = losses(board, fleet);
    let lost = board.roster(fleet).filter(|ship| board.is_a_loss(ship)).map(|ship| &ship.name);
    let names = (board.ending.is_some() && tally.lost <= FEW_LOSSES)
        .then(|| format!(" ({})", join(lost, ", ")));
    let admirals = board.fallen(fleet).count();
    let losses = score::losses([
        (tally.lost, format!("of {} lost{}", tally.ships, names.unwrap_or_default())),
        (tally.crippled, "crippled".into()),
        (admirals, if admirals == 1 { "admiral gone" } else { "admirals gone" }.into()),
    ]);
    SideScore {
        name: board.fleet(fleet).nation.to_string(),
        losses: losses + &hull_left(board, fleet).unwrap_or_default(),
        breaking: breaking(board, fleet, tally),
    }
}

/// How battered a fleet is, which shows long before any point is scored. A lost ship has none.
fn hull_left(board: &Board, fleet: FleetId) -> Option<String> {
    let full: f64 = board.roster(fleet).map(|ship| f64::from(ship.hull_capacity())).sum();
    let kept = board.roster(fleet).filter(|ship| !board.is_a_loss(ship));
    let left: f64 = kept.clone().map(|ship| f64::from(ship.hull_left().max(0))).sum();
    let is_hurt = kept.into_iter().any(|ship| ship.hull_hits > 0);
    is_hurt.then(|| format!(", {} of hull left", percent(left / full)))
}

/// The check comes after a turn's fighting, so the next loss may matter more than those so far.
fn breaking(board: &Board, fleet: FleetId, tally: Losses) -> Option<String> {
    let now = break_chance(board, fleet, tally)?;
    let next = break_chance(board, fleet, Losses { lost: tally.lost + 1, ..tally })?;
    let worse = (next > now).then(|| format!(" ({} if another is lost)", percent(next)));
    Some(format!("{} to break{}", percent(now), worse.unwrap_or_default()))
}

/// The turn that decided a battle.
pub fn decided(board: &Board, ending: Ending) -> String {
    let people = |fleet| board.fleet(fleet).people();
    let when = match ending.cause {
        EndCause::Broke(fleet) => format!(
            "the {} failed a break check, at a {} risk",
            people(fleet),
            percent(break_chance(board, fleet, losses(board, fleet)).unwrap_or_default())
        ),
        EndCause::Leaderless(fleet) => {
            let fates = list(board.fallen(fleet).map(|it| fate(board, it)), "and");
            format!("the {} were left with no admiral: {fates}", people(fleet))
        }
        EndCause::Resigned(fleet) => format!("the {} resigned", people(fleet)),
        EndCause::NoShips if board.terms.in_campaign => match ending.winner {
            Some(victor) => format!("the last of the {} were lost or gone", people(victor.enemy())),
            None => "both fleets were gone".into(),
        },
        _ if board.terms.in_campaign => "the fighting ended with both fleets at sea".into(),
        _ => return board.lead.decided(board.turn, people),
    };
    board.lead.cut_short(board.turn, &when, people)
}

fn fate(board: &Board, admiral: &Admiral) -> String {
    let ship = &board[admiral.aboard];
    let how = match admiral.health {
        Health::Killed => "was killed in",
        _ if ship.has_withdrawn() => "left the map in",
        _ => "was lost with",
    };
    format!("{} {how} {}", admiral.name, ship.name)
}
