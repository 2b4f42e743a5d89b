//! A good pilot's instinct: many ways to fly, each scored at a glance with no dice. It gives the
//! planner its candidates, and flies every ship in the planner's trials.

use super::outlook::{Charge, Foe, Gun};
use crate::games::black_flag::board::{Board, Pilot};
use crate::games::black_flag::cards::{Talent, Use};
use crate::games::black_flag::plot::{Flight, Step};
use crate::games::black_flag::rules::manoeuvre::{Course, Helm};
use crate::games::black_flag::ship::Ship;
use crate::games::black_flag::space::{LONG, Pose, SIDE, Spot, reach};

/// Only the most urgent pirates are weighed.
const MOST_FOES: usize = 6;

// A score is in points of damage. The weights were fitted to the wins of simulated missions.
/// Added to each point of damage, on a pirate beside a freighter.
const URGENT_DAMAGE: f64 = 2.5;
/// For driving a pirate off, and for drawing one from the convoy: each with what urgency adds.
const DRIVEN_OFF: (f64, f64) = (4.0, 8.0);
const HELD: (f64, f64) = (3.0, 8.0);
const WEAPON_REPAIRED: f64 = 4.0;
const PART_REPAIRED: f64 = 1.0;
const REROLL: f64 = 1.8;
/// Against each cube that the next activation will not vent.
const UNVENTED: f64 = 1.4;
/// Against the loss of all the Hull that is left.
const SHOT_DOWN: f64 = 4.0;
/// For facing a pirate in the next activation, and against each centimetre out of gunshot then.
const FACING: f64 = 4.0;
const OUT_OF_SHOT: f64 = 0.09;
const GUNSHOT: f64 = 23.0;
/// What a freighter that is not vital counts for, and what one counts for more at the north edge.
const SPARE_FREIGHTER: f64 = 0.8;
const NEARLY_HOME: f64 = 1.5;
/// Farther north than this, a new wave would deploy past the ship.
const LAST_STATION: f64 = 70.0;

/// How much a pilot cares for the convoy, which depends on who holds the Escort tokens.
struct Role {
    /// For each centimetre that a vital freighter gains.
    escort: f64,
    /// Its station is so many centimetres north of those freighters.
    lead: f64,
    /// Against each centimetre from its station, with no pirate to fight and with some.
    stray: (f64, f64),
    /// Against each step of its heading from north.
    astray: f64,
}

impl Role {
    fn of(board: &Board, pilot: &Pilot) -> Self {
        match (pilot.token, board.flying().filter(|it| it.token).count()) {
            (false, _) => Self { escort: 0.0, lead: 6.0, stray: (0.2, 0.0), astray: 1.5 },
            (true, 1) => Self { escort: 0.4, lead: 26.0, stray: (0.08, 0.03), astray: 0.45 },
            (true, _) => Self { escort: 1.0, lead: 32.0, stray: (0.3, 0.2), astray: 0.5 },
        }
    }
}

/// One way to use a part to move.
struct Way<'a> {
    slot: usize,
    card: &'a Use,
    helm: Helm,
}

/// The forced move and up to two parts' moves, by their places in the lists of [`Instinct`].
#[derive(Clone, Copy)]
struct Route {
    forced: usize,
    ways: [Option<usize>; 2],
    pose: Pose,
    evasion: u8,
    power: u8,
    cubes: u8,
    score: f64,
}

/// A weapon's slot and its target, and whether it is fired straight after the forced move.
struct Firing {
    slot: usize,
    foe: usize,
    is_early: bool,
}

/// How a ship and a pirate see each other: the ship's sight of it, and the cosine of the reverse.
type Sights = [((f64, f64), f64); MOST_FOES];

struct Instinct<'a> {
    /// Once it has vented.
    ship: &'a Ship,
    /// Each with what is seen from its end.
    forced: Vec<(Helm, Sights)>,
    ways: Vec<Way<'a>>,
    guns: Vec<(usize, Gun)>,
    foes: Vec<Foe>,
    charges: Vec<Charge>,
    role: Role,
    station: Spot,
}

/// Up to `most` different flights with their scores, the best first.
pub fn flights(board: &Board, pilot: &Pilot, most: usize) -> Vec<(Flight, f64)> {
    let mut ship = pilot.ship.clone();
    ship.begin_activation(&[]);
    let mut instinct = Instinct::new(board, pilot, &ship);
    let mut routes = instinct.forced_moves();
    // Every forced move is tried with one part, and the best of those with another.
    for _ in 0..2 {
        let longer = routes.iter().flat_map(|route| instinct.onward(route)).collect::<Vec<_>>();
        routes.extend(longer);
        routes = best_of(routes, most);
    }
    routes.iter().map(|route| (instinct.flight(route), route.score)).collect()
}

/// Of those that end alike, only the best is kept.
fn best_of(mut routes: Vec<Route>, most: usize) -> Vec<Route> {
    let mut kept = Vec::new();
    while kept.len() < most
        && let Some(&best) = routes.iter().min_by(|a, b| b.score.total_cmp(&a.score))
    {
        routes.retain(|it| (it.pose, it.evasion) != (best.pose, best.evasion));
        kept.push(best);
    }
    kept
}

/// What the ready parts can do, without the uses that change nothing or that a cheaper one covers.
fn ways(ship: &Ship) -> Vec<Way<'_>> {
    let mut ways = Vec::new();
    let from = Pose { at: Spot::cm(SIDE / 2.0, SIDE / 2.0), ..ship.pose };
    for (slot, part) in ship.parts.iter().enumerate().filter(|(_, part)| part.is_ready()) {
        let first = ways.len();
        for card in &part.card.uses {
            for helm in card.moves.helms(false) {
                let is_idle = card.moves.length() == 0.0
                    && card.moves.fly(from, &helm).is_ok_and(|it| it.end == from && it.evades == 0);
                let is_same = |it: &Way<'_>| it.card.mode == card.mode && it.helm == helm;
                if !is_idle && !ways[first..].iter().any(is_same) {
                    ways.push(Way { slot, card, helm });
                }
            }
        }
    }
    ways
}

impl<'a> Instinct<'a> {
    fn new(board: &Board, pilot: &Pilot, ship: &'a Ship) -> Self {
        let mut foes: Vec<Foe> = Foe::all(board).collect();
        foes.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
        foes.truncate(MOST_FOES);
        let role = Role::of(board, pilot);
        let charges = Charge::all(board, pilot);
        let vital = || charges.iter().filter(|it| it.is_vital).map(|it| it.at);
        let mean = |of: fn(Spot) -> f64| vital().map(of).sum::<f64>() / vital().count() as f64;
        let station = Spot::cm(mean(Spot::x), (mean(Spot::y) + role.lead).min(LAST_STATION));
        let ready = ship.parts.iter().enumerate().filter(|(_, part)| part.is_ready());
        let guns = ready.filter_map(|(slot, it)| Some((slot, Gun::of(it.card.weapon?)))).collect();
        Self { ship, forced: Vec::new(), ways: ways(ship), guns, foes, charges, role, station }
    }

    fn forced_moves(&mut self) -> Vec<Route> {
        let (ship, mut routes) = (self.ship, Vec::new());
        for helm in ship.build.forced.helms(ship.has(Talent::Doubles)) {
            let Ok(course) = ship.build.forced.fly(ship.pose, &helm) else { continue };
            let start = Route {
                forced: self.forced.len(),
                ways: [None; 2],
                pose: ship.pose,
                evasion: ship.evasion,
                power: ship.power(),
                cubes: ship.cubes(),
                score: 0.0,
            };
            self.forced.push((helm, self.sights(course.end)));
            routes.push(self.flown(start, &course));
        }
        routes
    }

    /// The route with each part's move that it could go on to.
    fn onward(&self, route: &Route) -> impl Iterator<Item = Route> {
        self.ways.iter().enumerate().filter_map(move |(nth, way)| {
            let ways = match route.ways {
                [None, _] => [Some(nth), None],
                [Some(first), None] if self.ways[first].slot != way.slot => {
                    [Some(first), Some(nth)]
                }
                _ => return None,
            };
            let cost = way.card.cost();
            let (power, cubes) = (route.power.checked_sub(cost.power)?, route.cubes + cost.count());
            let course = way.card.moves.fly(route.pose, &way.helm).ok()?;
            Some(self.flown(Route { ways, power, cubes, ..*route }, &course))
        })
    }

    fn flown(&self, route: Route, course: &Course) -> Route {
        let evasion = (route.evasion + course.evades).saturating_sub(course.clamped.into());
        let route = Route { pose: course.end, evasion, ..route };
        Route { score: self.fight(&route, &mut |_| ()) + self.escort(route.pose), ..route }
    }

    fn sights(&self, from: Pose) -> Sights {
        let mut sights = Sights::default();
        for (sight, foe) in sights.iter_mut().zip(&self.foes) {
            *sight = (from.sight(foe.pose.at), foe.pose.sight(from.at).1);
        }
        sights
    }

    /// What so much damage to a pirate is worth. Driving it off is worth more than its share.
    fn harm(foe: &Foe, damage: f64) -> f64 {
        let damage = damage.min(foe.stamina + 1.0);
        let share = damage / (foe.stamina + 1.0);
        damage * (1.0 + URGENT_DAMAGE * foe.urgency)
            + share * share * (DRIVEN_OFF.0 + DRIVEN_OFF.1 * foe.urgency)
    }

    /// Scores the route's shots, what it risks and what it sets up, and tells `fire` of each shot.
    fn fight(&self, route: &Route, fire: &mut impl FnMut(Firing)) -> f64 {
        let (late, early) = (self.sights(route.pose), &self.forced[route.forced].1);
        let (mut power, mut cubes, mut score) = (route.power, route.cubes, 0.0);
        let (mut dealt, mut has_shot) = ([0.0; MOST_FOES], false);
        for &(slot, gun) in &self.guns {
            let cost = gun.weapon.cost();
            let mut best: Option<(f64, f64, Firing)> = None;
            for (nth, foe) in self.foes.iter().enumerate().filter(|_| cost.power <= power) {
                for (is_early, (sight, seen)) in [(false, late[nth]), (true, early[nth])] {
                    if !gun.bears(sight) {
                        continue;
                    }
                    let total = dealt[nth] + gun.damage(foe.evasion, seen);
                    let worth = Self::harm(foe, total) - Self::harm(foe, dealt[nth]);
                    if worth > best.as_ref().map_or(0.0, |it| it.0) {
                        best = Some((worth, total, Firing { slot, foe: nth, is_early }));
                    }
                }
            }
            let Some((worth, total, firing)) = best else { continue };
            (power, cubes, score) = (power - cost.power, cubes + cost.count(), score + worth);
            dealt[firing.foe] = total;
            has_shot |= !gun.weapon.missiles;
            fire(firing);
        }
        for part in self.ship.disabled() {
            if let Some(left) = power.checked_sub(part.repair) {
                (power, cubes) = (left, cubes + part.repair);
                score += if part.weapon.is_some() { WEAPON_REPAIRED } else { PART_REPAIRED };
            }
        }
        if has_shot && self.ship.targeter().is_some() {
            score += REROLL * f64::from(power.min(2));
        }
        score -= UNVENTED * f64::from(cubes.saturating_sub(self.ship.build.vent));
        // Of two equal routes, the cheaper.
        score -= f64::from(cubes) / 100.0;
        score + self.reply(route, &late, &dealt) + self.prospect(route.pose)
    }

    /// The pirates that the ship draws from the convoy, less the fire that it can expect.
    fn reply(&self, route: &Route, sights: &Sights, dealt: &[f64]) -> f64 {
        let (mut held, mut damage) = (0.0, 0.0);
        for ((foe, &((distance, cosine), seen)), dealt) in self.foes.iter().zip(sights).zip(dealt) {
            // A pirate that is badly hit may well flee instead.
            let stays = 1.0 - 0.7 * (dealt / foe.stamina).min(1.0).powi(2);
            if foe.can_be_held && distance <= reach(1) && foe.gun.bears((distance, seen)) {
                held += stays * (HELD.0 + HELD.1 * foe.urgency);
                damage += stays * foe.gun.damage(route.evasion, cosine);
            } else if !foe.will_steal && foe.gun.bears(foe.next.sight(route.pose.at)) {
                damage += stays * foe.gun.damage(route.evasion, route.pose.sight(foe.next.at).1);
            }
        }
        held - SHOT_DOWN * damage / f64::from(self.ship.hull.max(1))
    }

    /// How well the next forced move will bring the ship to bear on some pirate.
    fn prospect(&self, pose: Pose) -> f64 {
        let onward = Pose { at: pose.at.moved(pose.heading, LONG), ..pose };
        let on = |foe: &Foe| {
            let (distance, cosine) = onward.sight(foe.next.at);
            FACING * cosine - OUT_OF_SHOT * (distance - GUNSHOT).max(0.0)
        };
        self.foes.iter().map(on).reduce(f64::max).unwrap_or(0.0)
    }

    fn escort(&self, pose: Pose) -> f64 {
        let beside = self.charges.iter().filter(|it| it.at.distance(pose.at) <= reach(1));
        let worth = |it: &Charge| {
            let share = if it.is_vital { 1.0 } else { SPARE_FREIGHTER };
            it.gain * share * (1.0 + NEARLY_HOME * it.at.y() / SIDE)
        };
        let gain: f64 = beside.map(worth).sum();
        let Role { escort, stray: (quiet, fighting), astray, .. } = self.role;
        let stray = if self.foes.is_empty() { quiet } else { fighting };
        escort * gain
            - stray * pose.at.distance(self.station)
            - astray * pose.heading.steps_from_north() as f64
    }

    fn flight(&self, route: &Route) -> Flight {
        let name = |slot: usize| self.ship.parts[slot].card.name.clone();
        let (mut steps, mut late, mut power) = (Vec::new(), Vec::new(), route.power);
        self.fight(route, &mut |Firing { slot, foe, is_early }| {
            power -= self.ship.parts[slot].card.weapon.map_or(0, |weapon| weapon.cost().power);
            let shot = Step::Shoot { part: name(slot), target: Some(self.foes[foe].id) };
            if is_early { &mut steps } else { &mut late }.push(shot);
        });
        steps.extend(route.ways.iter().flatten().map(|&nth| {
            let Way { slot, card, helm } = &self.ways[nth];
            Step::Move { part: name(*slot), mode: card.mode, helm: helm.clone() }
        }));
        steps.extend(late);
        for part in self.ship.disabled() {
            if let Some(left) = power.checked_sub(part.repair) {
                power = left;
                steps.push(Step::Repair(part.name.clone()));
            }
        }
        Flight { forced: self.forced[route.forced].0.clone(), steps, ..Flight::default() }
    }
}
