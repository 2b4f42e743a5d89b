//! How a mission is won, how it stands, and every ship in it.

use std::cmp::Ordering;

use super::cards::voyage;
use crate::engine::score::{self, percent};
use crate::engine::{Progress, Roster, Score, SideScore, UnitState};
use crate::games::black_flag::board::{Board, Ending, Fate, Freighter, Voyage};
use crate::games::black_flag::pirate::{Pirate, Posture};
use crate::games::black_flag::placing::on_the_edge;
use crate::games::black_flag::rules::combat::Steal;
use crate::games::black_flag::space::{Heading, SIDE};
use crate::games::black_flag::turn::freighter_move;
use crate::text::{capitalise, count, join, list};

pub fn victory(board: &Board) -> Vec<String> {
    let (needed, fatal) = match (board.needed(), board.freighters.len()) {
        (1, 1) => ("the freighter".to_owned(), "it".to_owned()),
        (needed, all) => (format!("{needed} of the {all} freighters"), board.fatal().to_string()),
    };
    let holders = list(board.flying().filter(|pilot| pilot.token).map(|pilot| pilot.id), "or");
    let escorts = match holders.as_str() {
        "" => String::new(),
        _ if board.is_solo() => {
            " A freighter moves faster while you are inside its green ring.".to_owned()
        }
        _ => format!(" A freighter moves faster while {holders} is inside its green ring."),
    };
    vec![
        format!("**Get {needed} off the north edge** to win.{escorts}"),
        format!(
            "**You lose at once** if the pirates steal {fatal}, or every pilot is shot down. A \
             pirate inside a freighter's ring can steal it."
        ),
    ]
}

pub fn score(board: &Board) -> Score {
    let (home, taken) = (board.escaped(), board.captured());
    let points = format!(
        "{} home ({}), {taken} taken ({})",
        count(home, "freighter", "freighters"),
        count(board.needed(), "wins", "win"),
        count(board.fatal(), "loses", "lose")
    );
    // Whichever side has gone the greater share of its way.
    let ahead = match passage(board).total_cmp(&(taken as f64 / board.fatal() as f64)) {
        Ordering::Greater => Some("pilots".to_owned()),
        Ordering::Less => Some("pirates".to_owned()),
        Ordering::Equal => None,
    };
    let (progress, notes) = match board.ending {
        Some(ending) => (Progress::Over { decided: decided(board, ending) }, Vec::new()),
        None => {
            let convoy = join(board.convoy().map(|it| format!("{} {}", it.id, voyage(it))), ", ");
            let notes = [Some(format!("Convoy: {convoy}.")), last_freighter_at_risk(board)];
            let progress = Progress::Open { ahead, time: time(board) };
            (progress, notes.into_iter().flatten().collect())
        }
    };
    Score { points, progress, sides: vec![pilots(board), pirates(board)], notes }
}

/// The share of their way that the freighters have gone, of as many as must escape.
fn passage(board: &Board) -> f64 {
    let start = on_the_edge(0.0).y();
    let share = |freighter: &Freighter| match freighter.voyage {
        Voyage::UnderWay => (freighter.at.y() - start) / (SIDE - start),
        Voyage::Escaped => 1.0,
        Voyage::Captured => 0.0,
    };
    let mut shares: Vec<f64> = board.freighters.iter().map(share).collect();
    shares.sort_by(|a, b| b.total_cmp(a));
    shares.iter().take(board.needed()).sum::<f64>() / board.needed() as f64
}

/// The rounds until a freighter is home, if it has so many escorts all the way.
fn rounds_home(freighter: &Freighter, escorts: usize) -> usize {
    let after =
        |rounds| freighter.at.moved(Heading::NORTH, rounds as f64 * freighter_move(escorts));
    (1..100).find(|&rounds| after(rounds).is_past_the_north_edge()).unwrap_or(100)
}

fn time(board: &Board) -> String {
    if board.is_won() {
        return "the mission won".into();
    }
    let tokens = board.flying().filter(|pilot| pilot.token).count();
    let [soonest, latest] = [tokens, 0].map(|escorts| {
        let mut rounds: Vec<_> = board.convoy().map(|it| rounds_home(it, escorts)).collect();
        rounds.sort_unstable();
        rounds.get(board.needed() - board.escaped() - 1).copied().unwrap_or(0)
    });
    let latest_said = count(latest, "round", "rounds");
    if soonest < latest {
        format!("{soonest} to {latest_said} to go")
    } else {
        format!("{latest_said} to go")
    }
}

fn pilots(board: &Board) -> SideScore {
    let pilots = board.pilots.iter().map(|pilot| match pilot.fate {
        Fate::Flying => format!("{} Hull {}/{}", pilot.id, pilot.ship.hull, pilot.ship.full_hull),
        Fate::Destroyed => format!("{} shot down", pilot.id),
        Fate::Withdrawn | Fate::Home => format!("{} withdrawn", pilot.id),
    });
    SideScore { name: "Pilots".into(), losses: join(pilots, ", "), breaking: None }
}

fn pirates(board: &Board) -> SideScore {
    let number = |test: fn(&&Pirate) -> bool| board.pirates.iter().filter(test).count();
    let losses = score::losses([
        (number(|it| it.posture == Posture::Destroyed), "destroyed".into()),
        (
            number(|it| matches!(it.posture, Posture::Fleeing | Posture::Gone)),
            "put to flight".into(),
        ),
    ]);
    let fighting = number(|it| matches!(it.posture, Posture::Inbound | Posture::Fighting));
    let losses = format!("{fighting} in the fight, {losses}");
    SideScore { name: "Pirates".into(), losses, breaking: None }
}

/// One more capture loses the mission, and a pirate is placed to make it.
pub fn last_freighter_at_risk(board: &Board) -> Option<String> {
    let (pirate, freighter) = board
        .unbroken()
        .filter_map(|pirate| Some((pirate.id, board.beside(pirate.pose.at).next()?.id)))
        .next()
        .filter(|_| !board.is_won() && board.captured() + 1 == board.fatal())?;
    Some(format!(
        "⚠ {pirate} is inside {freighter}'s ring. A Steal succeeds {} of the time, and one more \
         **loses the mission**.",
        percent(Steal::chance())
    ))
}

fn decided(board: &Board, ending: Ending) -> String {
    let (round, when) = match ending {
        Ending::Delivered => {
            let mut home: Vec<_> =
                board.freighters.iter().filter(|it| it.voyage == Voyage::Escaped).collect();
            home.sort_by_key(|freighter| freighter.trail.round);
            match home.get(board.needed() - 1).filter(|it| it.trail.round > 0) {
                Some(freighter) => (freighter.trail.round, format!("{} got through", freighter.id)),
                None => (board.round, "enough of the convoy was through".into()),
            }
        }
        Ending::ConvoyTaken => (board.round, "the pirates had more than half the convoy".into()),
        Ending::SquadronLost => (board.round, "the last pilot was gone".into()),
    };
    format!("Decided in round {round}, when {when}.")
}

pub fn rosters(board: &Board) -> Vec<Roster> {
    let roster =
        |side: &str| Roster { side: side.into(), measure: "Hull left", ..Roster::default() };
    let (mut pilots, mut pirates) = (roster("Pilots"), roster("Pirates"));
    for pilot in &board.pilots {
        let (ship, name) = (&pilot.ship, format!("{} ({})", pilot.id, pilot.ship.build.name));
        let state = ship.disabled().map(|part| format!("{} disabled", part.name)).collect();
        let (left, full, detail) = (ship.hull, ship.full_hull, Vec::new());
        match pilot.fate {
            Fate::Flying => pilots.units.push(UnitState { name, left, full, state, detail }),
            Fate::Destroyed => pilots.absent.push(("Shot down".into(), name)),
            Fate::Withdrawn | Fate::Home => pilots.absent.push(("Withdrawn".into(), name)),
        }
    }
    pilots.absent.extend(board.freighters.iter().map(|it| match it.voyage {
        Voyage::UnderWay => ("Convoy".into(), format!("{} {}", it.id, voyage(it))),
        _ => (capitalise(&voyage(it)), it.id.to_string()),
    }));
    for pirate in &board.pirates {
        let name = format!("{} ({})", pirate.id, pirate.kind.class.name);
        let state = match pirate.posture {
            Posture::Destroyed | Posture::Gone => {
                let why = if pirate.posture == Posture::Gone { "Fled" } else { "Destroyed" };
                pirates.absent.push((why.into(), pirate.id.to_string()));
                continue;
            }
            Posture::Inbound => vec!["inbound".into()],
            _ => Vec::from_iter(pirate.is_broken().then(|| "fleeing".into())),
        };
        let (left, full) = (pirate.hull, pirate.kind.hull());
        pirates.units.push(UnitState { name, left, full, state, detail: Vec::new() });
    }
    vec![pilots, pirates]
}
