//! Movement, in ten equal slices. Each brigade's guide steps first, and its units make for their
//! posts.

use super::super::event::Event;
use super::super::field::least;
use super::super::geometry::{Cm, Pose, Spot, swing};
use super::super::orders::Goal;
use super::super::rules::march::DEGREES_PER_CM;
use super::super::troops::Formation;
use super::super::unit::{BrigadeId, Spirit, Unit, UnitId};
use super::Turn;
use super::course::{Course, Gait};
use crate::map::Vector;

const SLICES: u8 = 10;
/// A trial is rougher, for speed.
const TRIAL_SLICES: u8 = 5;
/// A brigade waits for a unit that is this far from its post, but not for one that has strayed.
const OUT_OF_LINE: Cm = 2.5;
const STRAYED: Cm = 16.0;
/// Troops step off obliquely, up to this far from their front.
pub const OBLIQUE: f32 = 45.0;

/// What a unit is trying to do in its move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Stand,
    Post,
    /// Turn on the spot.
    Wheel(f32),
    /// Infantry going in against its own opponent.
    Close(UnitId),
    Charge(UnitId),
    /// Open order, keeping its distance from this enemy.
    GiveGround(UnitId),
    Flee,
}

/// One unit's move. There is one for each unit in the field, in the same order.
#[derive(Clone, Debug)]
pub struct Mover {
    pub aim: Aim,
    /// The share of its rate that manoeuvres and bad ground have left it.
    pub share: f32,
    /// It has taken this turn's test for bad ground.
    pub tested: bool,
    /// Its last step brought it nearer to its post.
    pub gaining: bool,
    pub last_step: Spot,
    /// Its pose at the start, and after each slice.
    pub trail: Vec<Pose>,
}

pub fn slot(id: UnitId) -> usize {
    id.0.into()
}

impl Turn<'_, '_> {
    pub(super) fn march(&mut self) {
        let brigades: Vec<BrigadeId> = self
            .field
            .brigades
            .iter()
            .map(|it| it.id)
            .filter(|&id| self.field.members(id).next().is_some())
            .collect();
        for &brigade in &brigades {
            self.relieve(brigade);
            self.field.regulate(brigade);
            if self.orders(brigade).task.is_march() || self.field[brigade].spirit != Spirit::Willing
            {
                self.field.dress_on_regulating(brigade);
            }
        }
        self.declare_charges();
        let mut shares = vec![1.0_f32; self.field.units.len()];
        for &brigade in &brigades {
            let share = self.face_about(brigade);
            self.field
                .members(brigade)
                .filter(|unit| !unit.is_lost())
                .for_each(|unit| shares[slot(unit.id)] = share);
        }
        let units = self.on_table();
        for &id in &units {
            shares[slot(id)] = shares[slot(id)].min(self.manoeuvre(id));
        }
        let mover = |(unit, share): (&Unit, f32)| {
            let (last_step, trail) = (Spot::default(), vec![unit.pose]);
            Mover { aim: Aim::Stand, share, tested: false, gaining: true, last_step, trail }
        };
        let mut movers: Vec<Mover> = self.field.units.iter().zip(shares).map(mover).collect();
        let mut moving = brigades.clone();
        for _ in 0..self.slices() {
            moving.retain(|&brigade| {
                self.slice(brigade, &mut movers);
                !self.dice.is_trial() || !self.is_at_rest(brigade)
            });
            units.iter().for_each(|&id| movers[slot(id)].trail.push(self.field[id].pose));
        }
        self.settle(&mut movers);
        brigades.into_iter().for_each(|brigade| self.arrive(brigade));
    }

    pub(super) fn slices(&self) -> u8 {
        if self.dice.is_trial() { TRIAL_SLICES } else { SLICES }
    }

    /// Whether a brigade has nowhere to go, and none of it has stirred this turn.
    fn is_at_rest(&self, brigade: BrigadeId) -> bool {
        !self.orders(brigade).task.is_march()
            && self.field[brigade].spirit == Spirit::Willing
            && self.field.members(brigade).all(|unit| !self.stirred.contains(&unit.id))
    }

    fn slice(&mut self, brigade: BrigadeId, movers: &mut [Mover]) {
        let (army, at) = (self.field[brigade].army, self.field[brigade].guide.at);
        let reached = |goal: &Goal| {
            goal.spot(self.field, army).is_none_or(|to| to.distance(at) <= OUT_OF_LINE)
        };
        if self.orders(brigade).via.first().is_some_and(reached) {
            self.staffs[army.index()].orders_mut(brigade).via.remove(0);
        }
        let course = self.course(brigade);
        let mut units: Vec<UnitId> = self.field.members(brigade).map(|unit| unit.id).collect();
        units.sort_by_key(|&id| id != self.field[brigade].regulating);
        for &id in &units {
            movers[slot(id)].aim = self.aim(&self.field[id], &course);
        }
        self.step_guide(brigade, &course, movers);
        for id in units {
            self.stride(id, &course, movers);
        }
    }

    fn aim(&self, unit: &Unit, course: &Course) -> Aim {
        let (field, ours) = (&*self.field, unit.footprint());
        let halt = field.numbers.reach.halt;
        let bearing_of =
            |enemy: &Unit| (enemy.footprint().nearest(ours.centre) - ours.centre).degrees();
        if unit.is_lost() {
            let clear = !field.friends(unit).any(|friend| friend.footprint().within(&ours, 1.0));
            let safe = clear && field.is_behind_a_line(unit) && !field.is_threatened(unit, halt);
            return if safe { Aim::Stand } else { Aim::Flee };
        }
        if unit.formation.is_open() {
            let crowds = |enemy: &&Unit| {
                enemy.is_close_packed()
                    && ours.within(&enemy.footprint(), self.stand_off(unit) - 1.3)
            };
            let nearest =
                least(field.enemies(unit).filter(crowds), |enemy| ours.gap(&enemy.footprint()));
            return nearest.map_or(Aim::Post, |enemy| Aim::GiveGround(enemy.id));
        }
        if let Some(&(_, target)) = self.charges.iter().find(|(charger, _)| *charger == unit.id) {
            return Aim::Charge(target);
        }
        let is_pinned = unit.formation == Formation::Unlimbered || unit.at_bay;
        let mut opponents = field.opponents(unit).filter(|enemy| !enemy.is_lost()).peekable();
        if let Some(&first) =
            opponents.peek().filter(|_| course.gait != Gait::Retiring || is_pinned)
        {
            // A unit taken in flank turns to meet it, once it has stood the first shock.
            let faces_one = opponents.any(|enemy| {
                ours.has_in_front(&enemy.footprint()) && !ours.is_outflanked_by(&enemy.footprint())
            });
            return if faces_one || !unit.fought || unit.formation == Formation::Square {
                Aim::Stand
            } else {
                Aim::Wheel(bearing_of(first))
            };
        }

        if unit.formation == Formation::Unlimbered {
            return self.traverse(unit).map_or(Aim::Stand, Aim::Wheel);
        }
        if unit.at_bay {
            return Aim::Stand;
        }
        self.quarry(unit, course).map_or(Aim::Post, Aim::Close)
    }

    /// The enemy that an attacking battalion goes for: one to its front or, once its brigade is in
    /// action, one to its side.
    fn quarry(&self, unit: &Unit, course: &Course) -> Option<UnitId> {
        if !(course.attacking && unit.kind.is_infantry() && unit.is_steady()) {
            return None;
        }
        let (field, ours) = (&*self.field, unit.footprint());
        let near = field.enemies(unit).filter(|enemy| {
            enemy.is_solid() && ours.within(&enemy.footprint(), field.numbers.reach.halt)
        });
        let open = |enemy: &&Unit| {
            (ours.has_in_front(&enemy.footprint())
                || field.members(unit.brigade).any(|friend| friend.fought))
                && (!unit.post.second_line || field.is_open_between(unit, enemy))
        };
        least(near.filter(open), |enemy| enemy.footprint().distance(unit.pose.at))
            .map(|enemy| enemy.id)
    }

    pub(super) fn stand_off(&self, unit: &Unit) -> Cm {
        let rifle = unit.rifles && self.field.terms.rifles;
        self.field.numbers.small_arms(rifle).limit(self.orders(unit.brigade).stand_off)
    }

    /// How far a unit may go in one slice.
    pub(super) fn pace(&self, unit: &Unit, mover: &Mover, alone: bool) -> Cm {
        let going = self.field.going(unit.pose.at);
        let rate = match mover.aim {
            Aim::Charge(_) => {
                let disordered = unit.condition.disordered && !unit.is_lost();
                self.field.numbers.rates.charge / if disordered { 2.0 } else { 1.0 }
            }
            aim => self.field.rate(unit, going, alone, aim == Aim::Flee),
        };
        rate * mover.share
            / f32::from(self.slices())
            / if going.slows(unit.kind, unit.formation) { 2.0 } else { 1.0 }
    }

    /// A unit's post, kept on the table unless it is leaving by its own edge.
    pub(super) fn post(&self, unit: &Unit, course: &Course) -> Pose {
        let post = self.field.post_of(unit);
        let inward = self.field.ground.overhang(&unit.footprint_at(post));
        let along_the_edge = self.field[unit.army].edge.outward().right();
        post.shifted(if course.leaving {
            along_the_edge * inward.dot(along_the_edge)
        } else {
            inward
        })
    }

    /// The units whose pace and place the brigade keeps to. Its guns follow as they can.
    fn in_hand(&self, brigade: BrigadeId, course: &Course) -> impl Iterator<Item = &Unit> + Clone {
        let (field, retiring) = (&*self.field, course.gait == Gait::Retiring);
        field.members(brigade).filter(move |unit| {
            let fit = unit.is_steady() || retiring && !unit.is_lost();
            let with_it = field.post_of(unit).at.distance(unit.pose.at) <= STRAYED;
            unit.id == field[brigade].regulating
                || fit && with_it && !unit.kind.is_battery() && !unit.at_bay
        })
    }

    /// Whether the enemy is too near for the brigade to go on.
    pub(super) fn is_halted(&self, brigade: BrigadeId, course: &Course) -> bool {
        let way = (course.to - self.field[brigade].guide.at).unit();
        let regulating = self.field[brigade].regulating;
        self.in_hand(brigade, course)
            .filter(|unit| unit.id == regulating || !course.attacking && unit.is_solid())
            .any(|unit| {
                self.enemy_stops(
                    unit,
                    unit.pose.shifted(way),
                    course.attacking && unit.kind.is_infantry(),
                )
            })
    }

    fn step_guide(&mut self, brigade: BrigadeId, course: &Course, movers: &[Mover]) {
        let field = &*self.field;
        let (guide, regulating) = (field[brigade].guide, &field[field[brigade].regulating]);
        let leading = movers[slot(regulating.id)].aim;
        if matches!(leading, Aim::Close(_) | Aim::Charge(_)) {
            return self.field.dress_on_regulating(brigade);
        }
        let turning = swing(guide.facing(), course.facing).abs();
        if turning < 0.01 && !course.is_under_way(field, brigade)
            || leading != Aim::Post && field.is_engaged(regulating)
        {
            return;
        }
        let in_hand = self
            .in_hand(brigade, course)
            .filter(|unit| unit.id == regulating.id || movers[slot(unit.id)].aim == Aim::Post);
        let lags = |unit: &Unit| {
            movers[slot(unit.id)].gaining
                && self.post(unit, course).at.distance(unit.pose.at) > OUT_OF_LINE
        };
        if in_hand.clone().any(lags) {
            return;
        }
        let alone = field.is_alone(brigade);
        let slowest = in_hand
            .clone()
            .map(|unit| self.pace(unit, &movers[slot(unit.id)], alone))
            .fold(Cm::MAX, Cm::min);
        let pace = if course.gait == Gait::Retiring { slowest / 2.0 } else { slowest };
        let in_line = in_hand.clone().any(|unit| unit.formation == Formation::Line);
        let radius = in_hand.map(|unit| unit.post.across.hypot(unit.post.back)).fold(0.0, Cm::max);
        let wheel = (pace / radius.max(0.1))
            .to_degrees()
            .min(if in_line { pace * DEGREES_PER_CM } else { OBLIQUE })
            .min(turning);
        let mut next = guide.wheeled(course.facing, wheel);

        let reach = (pace - if in_line { wheel / DEGREES_PER_CM } else { 0.0 }).max(0.0);
        let step = guide.at.step_to(course.to, reach) - guide.at;
        let aligned = course.gait != Gait::Forward || turning - wheel <= OBLIQUE;
        let blocked = || {
            self.is_halted(brigade, course)
                || self.friend_stops(regulating, regulating.pose.shifted(step), movers)
        };
        if leading == Aim::Post && aligned && !blocked() {
            next = next.shifted(step);
        }
        self.field[brigade].guide = next;
    }

    /// Takes the formation that was ordered for the end of the march, and halts there.
    fn arrive(&mut self, brigade: BrigadeId) {
        let (field, course, orders) = (&*self.field, self.course(brigade), self.orders(brigade));
        let army = field[brigade].army;
        if !orders.task.is_march() || field[brigade].spirit != Spirit::Willing {
            return;
        }
        let near_enemy =
            |limit: Cm| field.members(brigade).any(|unit| field.is_threatened(unit, limit));
        let there = orders.via.is_empty() && !course.is_under_way(field, brigade);
        // An attack deploys while it still has the room.
        let in_action = if course.attacking {
            near_enemy(field.numbers.rates.charge)
        } else {
            !there && self.is_halted(brigade, &course)
        };
        let formation = orders.on_arrival.filter(|_| there || in_action);
        let finished = match orders.task.goal() {
            Some(goal) if goal.is_troops() => goal.spot(field, army).is_none(),
            Some(_) => there && !(course.attacking && near_enemy(field.numbers.reach.halt)),
            None => there && field[army].escapes_from.is_none(),
        };
        let staff = &mut self.staffs[army.index()];
        if let Some(formation) = formation {
            staff.orders_mut(brigade).on_arrival = None;
            staff.form(self.field, brigade, &[], formation);
        }
        if finished {
            staff.orders_mut(brigade).halt();
            self.confide(army, Event::Arrived { brigade: self.field[brigade].name.clone() });
        }
    }
}
