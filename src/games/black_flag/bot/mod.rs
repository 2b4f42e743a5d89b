//! Choosing an activation: for a pilot who is away, and as the three lettered moves. The bot that
//! thinks is in the modules below.

pub mod instinct;
mod outlook;
mod planner;

use std::cmp::Reverse;

use super::board::{Board, Duty, FreighterId, Pilot, Voyage};
use super::cards::Talent;
use super::pirate::{Pirate, PirateId, Posture};
use super::plot::{Flight, Plot, Step};
use super::rules::combat::Face;
use super::space::{LONG, Pose, Spot};

/// The forced move and at most one part's, in every way that they can be flown.
fn routes<'a>(board: &'a Board, pilot: &Pilot) -> Vec<Plot<'a>> {
    let ship = &pilot.ship;
    let forced = |forced| Plot::of(board, pilot, &Flight { forced, ..Flight::default() }).ok();
    let mut routes: Vec<Plot> =
        ship.build.forced.helms(ship.has(Talent::Doubles)).into_iter().filter_map(forced).collect();
    for first in routes.clone() {
        for part in first.ship.parts.iter().filter(|part| part.is_ready()) {
            for way in &part.card.uses {
                for helm in way.moves.helms(first.may_double()) {
                    let step = Step::Move { part: part.card.name.clone(), mode: way.mode, helm };
                    let mut plot = first.clone();
                    routes.extend(plot.take(step).is_ok().then_some(plot));
                }
            }
        }
    }
    routes
}

/// Fires each weapon that it can, in the parts' order, and then repairs.
fn armed(mut plot: Plot<'_>, preferred: Option<PirateId>) -> Plot<'_> {
    for (part, target) in plot.openings(preferred) {
        // An earlier shot may have taken its power, and then it is left out.
        plot.take(Step::Shoot { part, target: Some(target) }).ok();
    }
    let disabled: Vec<_> = plot.ship.disabled().map(|part| part.name.clone()).collect();
    for part in disabled {
        plot.take(Step::Repair(part)).ok();
    }
    plot
}

/// A way to fly, with what it is judged by.
#[derive(Clone)]
struct Candidate<'a> {
    plot: Plot<'a>,
    /// Spent on moving.
    cubes: u8,
}

impl Candidate<'_> {
    fn pose(&self) -> Pose {
        self.plot.ship.pose
    }

    /// In tenths, so that near ties go on to the next test.
    fn damage(&self) -> i64 {
        (self.plot.mean_damage() * 10.0).round() as i64
    }
}

fn candidates<'a>(
    board: &'a Board,
    pilot: &Pilot,
    preferred: Option<PirateId>,
) -> Vec<Candidate<'a>> {
    let judged = |plot: Plot<'a>| {
        let cubes = plot.ship.cubes();
        Candidate { plot: armed(plot, preferred), cubes }
    };
    routes(board, pilot).into_iter().map(judged).collect()
}

/// Less is better: beside its own charge, then beside the most freighters, or else nearest to one.
fn station(board: &Board, charge: Option<FreighterId>, at: Spot) -> impl Ord + use<> {
    let short_of =
        |freighter: Spot| if freighter.range(at) == 1 { 0 } else { freighter.remoteness(at) };
    let charge =
        charge.and_then(|id| board.freighter(id)).filter(|it| it.voyage == Voyage::UnderWay);
    let nearest = board.nearest_freighter(at).map(|it| short_of(it.at));
    (charge.map(|it| short_of(it.at)), Reverse(board.beside(at).count()), nearest)
}

fn escorting(board: &Board, charge: Option<FreighterId>, it: &Candidate<'_>) -> impl Ord + use<> {
    let pose = it.pose();
    // An about-turn wins one shot, and leaves the ship facing away from where the convoy is going.
    let about = it
        .plot
        .flight
        .steps
        .iter()
        .any(|step| matches!(step, Step::Move { helm, .. } if helm.about));
    let wasted = about && pose.heading.steps_from_north() > 1;
    (
        wasted,
        station(board, charge, pose.at),
        it.plot.aims().next().is_none(),
        pose.heading.steps_from_north(),
        it.cubes,
    )
}

/// How far the ship would be from `quarry` after its next Long move, give or take a turn.
fn pursuit(pose: Pose, quarry: Spot) -> i64 {
    let pose = pose.facing(quarry, 1);
    pose.at.moved(pose.heading, LONG.min(pose.at.distance(quarry))).remoteness(quarry)
}

fn chasing(quarry: &Pirate, it: &Candidate<'_>) -> impl Ord + use<> {
    let attacks = it.plot.attacks().filter(|(aim, _)| aim.target == quarry.id);
    let tenths =
        attacks.map(|(aim, rerolls)| aim.shot.mean(rerolls) * 10.0).sum::<f64>().round() as i64;
    (Reverse(tenths), if tenths > 0 { 0 } else { pursuit(it.pose(), quarry.pose.at) }, it.cubes)
}

fn charge_of(pilot: &Pilot) -> Option<FreighterId> {
    if let Duty::Escort(charge) = pilot.duty { charge } else { None }
}

/// What the autopilot flies. With no pirate left to chase, it escorts.
pub fn flight(board: &Board, pilot: &Pilot) -> Flight {
    let quarry = if let Duty::Chase(id) = pilot.duty {
        board.pirate(id).filter(|it| it.is_present())
    } else {
        None
    };
    let all = candidates(board, pilot, quarry.map(|pirate| pirate.id)).into_iter();
    let best = match quarry {
        Some(quarry) => all.min_by_key(|it| chasing(quarry, it)),
        None => all.min_by_key(|it| escorting(board, charge_of(pilot), it)),
    };
    best.map(|it| it.plot.flight).unwrap_or_default()
}

/// Whether the ship could shoot in this activation, or be shot before its next.
pub fn in_contact(board: &Board, pilot: &Pilot) -> bool {
    let end =
        Plot::of(board, pilot, &flight(board, pilot)).map_or(pilot.at(), |plot| plot.ship.pose.at);
    let threatens = |pirate: &Pirate| {
        let nearest = pirate.pose.at.distance(end).min(pirate.pose.at.distance(pilot.at()));
        pirate.posture == Posture::Fighting && nearest <= pirate.threat()
    };
    board.present().any(threatens)
        || routes(board, pilot).iter().any(|plot| !plot.openings(None).is_empty())
}

/// What a move that the bot offers is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Escort,
    /// The ship cannot reach the convoy in one move.
    Rejoin,
    Attack,
    Intercept,
    Evade,
    /// The ship can do nothing for its Evasion, so it saves its power.
    Coast,
}

/// One of the moves offered as A, B and C.
pub struct Lettered<'a> {
    pub letter: char,
    pub purpose: Purpose,
    pub plot: Plot<'a>,
}

/// Three different moves: A escorts, B goes for a pirate and C plays safe.
pub fn lettered<'a>(board: &'a Board, pilot: &Pilot) -> Vec<Lettered<'a>> {
    let mut all = candidates(board, pilot, None);
    let mut moves = Vec::new();
    let mut offer = |letter, purpose, plot| moves.push(Lettered { letter, purpose, plot });
    let charge = charge_of(pilot);

    let Some(escort) = all.iter().min_by_key(|it| escorting(board, charge, it)).cloned() else {
        return Vec::new();
    };
    let is_beside = board.beside(escort.pose().at).next().is_some();
    offer('A', if is_beside { Purpose::Escort } else { Purpose::Rejoin }, escort.plot.clone());

    let quarry = board.worst_menace(board.present());
    let quarry = quarry.map_or(Pirate::entry(Face::Blank), |pirate| pirate.pose).at;
    let hunting = |it: &&Candidate| match it.damage() {
        0 => (Reverse(0), None, pursuit(it.pose(), quarry) / 1000, it.cubes),
        damage => (Reverse(damage), Some(station(board, charge, it.pose().at)), 0, it.cubes),
    };
    let attack = all.iter().filter(|it| it.pose() != escort.pose()).min_by_key(hunting).cloned();
    if let Some(attack) = &attack {
        offer(
            'B',
            if attack.damage() > 0 { Purpose::Attack } else { Purpose::Intercept },
            attack.plot.clone(),
        );
    }

    let taken = |it: &Candidate| {
        [Some(&escort), attack.as_ref()]
            .iter()
            .flatten()
            .any(|old| old.plot.flight == it.plot.flight)
    };
    all.retain(|it| !taken(it));
    let printed = pilot.ship.build.evasion;
    let evades = all.iter().any(|it| it.plot.ship.evasion > printed);
    let safe = |it: &Candidate| {
        let pose = it.pose();
        let thrift = if evades { 0 } else { it.cubes };
        let station = station(board, charge, pose.at);
        (
            Reverse(it.plot.ship.evasion),
            thrift,
            station,
            Reverse(it.damage()),
            pose.heading.steps_from_north(),
            it.cubes,
        )
    };
    if let Some(safest) = all.into_iter().min_by_key(safe) {
        offer('C', if evades { Purpose::Evade } else { Purpose::Coast }, safest.plot);
    }
    moves
}
