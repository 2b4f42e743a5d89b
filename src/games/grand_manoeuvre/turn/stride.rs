//! One unit's step in one slice, and what may stop it.

use super::super::event::TestReason;
use super::super::geometry::{Cm, Pose, Spot, at_most, swing};
use super::super::rules::march::DEGREES_PER_CM;
use super::super::troops::{Formation, Morale};
use super::super::unit::{Unit, UnitId};
use super::Turn;
use super::course::{Course, Gait};
use super::march::{Aim, Mover, OBLIQUE, slot};
use crate::map::Vector;

/// Enemies in contact are drawn this far apart.
const TOUCHING: Cm = 0.2;
/// A unit halts this far behind a friend that it will not march through.
const HEADWAY: Cm = 2.0;
/// How far a unit will go to one side to get round something, and how far ahead it looks.
const DETOUR: u8 = 14;
const LOOKS_AHEAD: Cm = 8.0;
/// Further than this from its post, a unit faces the way that it goes.
const MARCHES_TO_IT: Cm = 14.0;
/// The degrees that a unit turns in a whole move, unless it is a line, which pays for them.
const PIVOT: f32 = 225.0;

impl Turn<'_, '_> {
    /// Where a unit is making for, and the facing that it wants on the way.
    fn destination(&self, unit: &Unit, aim: Aim, course: &Course) -> Option<Pose> {
        let (field, here) = (&*self.field, unit.pose);
        let toward = |at: Spot| Pose::new(at, (at - here.at).degrees());
        let far = field.numbers.rates.charge;
        match aim {
            Aim::Stand => None,
            Aim::Wheel(facing) => Some(Pose::new(here.at, facing)),
            Aim::Close(enemy) | Aim::Charge(enemy) => {
                Some(toward(field[enemy].footprint().nearest(here.at)))
            }
            Aim::Flee => Some(here.shifted(field[unit.army].edge.outward() * far)),
            Aim::GiveGround(enemy) => {
                let centre = unit.footprint().centre;
                let away =
                    here.shifted((centre - field[enemy].footprint().nearest(centre)).unit() * far);
                Some(Pose { at: field.ground.clamp(away.at), ..here })
            }
            Aim::Post => {
                // With the enemy upon it, a retiring unit does not stop to dress.
                let pressed = course.gait == Gait::Retiring
                    && field.is_threatened(unit, field.numbers.reach.halt);
                let post = self.post(unit, course);
                let post = if pressed { Pose { at: post.at, ..here } } else { post };
                let off = post.at - here.at;
                let onward = match course.gait {
                    Gait::Forward if swing(post.facing(), course.facing).abs() < 10.0 => {
                        post.ahead()
                    }
                    Gait::Retiring => (course.to - field[unit.brigade].guide.at).unit(),
                    _ => Spot::default(),
                };
                if off.dot(onward) < 0.0 {
                    // It has got ahead of its brigade, and marks time.
                    return Some(Pose { at: post.at - onward * off.dot(onward), ..post });
                }
                let faces_about = off.length() > MARCHES_TO_IT
                    && course.gait != Gait::Retiring
                    && !field.is_threatened(unit, far);
                Some(if faces_about { toward(post.at) } else { post })
            }
        }
    }

    pub(super) fn stride(&mut self, id: UnitId, course: &Course, movers: &mut [Mover]) {
        let (unit, aim) = (&self.field[id], movers[slot(id)].aim);
        let here = unit.pose;
        let next = self
            .destination(unit, aim, course)
            .map_or(here, |goal| self.step(unit, goal, course, movers));
        let mover = &mut movers[slot(id)];
        (mover.last_step, mover.gaining) = (next.at - here.at, false);
        if next == here {
            return;
        }
        let post = self.post(unit, course).at;
        mover.gaining = next.at.distance(post) < here.at.distance(post) - 0.05;
        self.field[id].pose = next;
        self.stirred.insert(id);
        let unit = &self.field[id];
        let is_bad = |at| self.field.going(at).disorders(unit.kind, unit.formation);
        // A trial's longer slice could step over a stream.
        let midway = self.dice.is_trial().then(|| here.at.toward(next.at, 0.5));
        let untried = !mover.tested && !unit.condition.disordered;
        let crosses = untried && next.at != here.at && unit.is_solid();
        if crosses && (is_bad(next.at) || midway.is_some_and(is_bad)) {
            mover.tested = true;
            self.field[id].condition.disordered = !self.class_test(id, TestReason::BadGround);
        }
    }

    fn step(&self, unit: &Unit, goal: Pose, course: &Course, movers: &[Mover]) -> Pose {
        let (field, mover, here) = (&*self.field, &movers[slot(unit.id)], unit.pose);
        if goal.at.distance(here.at) < 0.01 && swing(here.facing(), goal.facing()).abs() < 0.01 {
            return here;
        }
        let alone = !matches!(mover.aim, Aim::Close(_)) || field.is_alone(unit.brigade);
        let mut reach = self.pace(unit, mover, alone);
        if reach <= 0.0 {
            return here;
        }
        if course.gait == Gait::Retiring && mover.aim == Aim::Post {
            reach /= 2.0;
        }
        let pays = unit.formation == Formation::Line && !matches!(mover.aim, Aim::Charge(_));
        let freely = PIVOT / f32::from(self.slices());
        let wheeled =
            here.wheeled(goal.facing(), if pays { reach * DEGREES_PER_CM } else { freely });
        let swung = unit.footprint_at(wheeled);
        // A wheel may brush a friend who is on the move, but not one who stands.
        let fouls = |other: &Unit| {
            let yields = other.army == unit.army && movers[slot(other.id)].aim == Aim::Post;
            other.id != unit.id
                && !yields
                && other.footprint().overlaps(&swung)
                && !other.footprint().overlaps(&unit.footprint())
        };
        let stuck = wheeled != here && field.on_table().any(fouls);
        let from = if stuck { here } else { wheeled };
        reach -=
            if pays { swing(here.facing(), from.facing()).abs() / DEGREES_PER_CM } else { 0.0 };

        let closing = matches!(mover.aim, Aim::Close(_) | Aim::Charge(_));
        if reach <= 0.0 || closing && !stuck && swing(from.facing(), goal.facing()).abs() > OBLIQUE
        {
            return from;
        }
        if let Aim::Charge(target) = mover.aim {
            reach = reach
                .min(unit.footprint_at(from).gap(&field[target].footprint()) - TOUCHING)
                .max(0.0);
        }
        let next = Pose { at: from.at.step_to(goal.at, reach), ..from };
        let stopped = |next: Pose| match mover.aim {
            Aim::Charge(_) | Aim::Flee | Aim::GiveGround(_) => self.touches_enemy(unit, next),
            _ => self.enemy_stops(unit, next, course.attacking && unit.kind.is_infantry()),
        };
        let beyond = |at: Spot| field.ground.clamp(at).distance(at);
        let strays = !course.leaving && mover.aim != Aim::Flee && beyond(next.at) > beyond(from.at);
        if next == from || strays || stopped(next) {
            return from;
        }
        let barred = self.is_barred(unit, next.at);
        if !barred && !self.friend_stops(unit, next, movers) {
            return next;
        }
        let aside =
            (barred || closing).then(|| self.way_round(unit, from, goal.at, movers)).flatten();
        let aside = aside.map(|way| from.shifted(way * reach));
        aside.filter(|&next| !stopped(next) && !self.is_barred(unit, next.at)).unwrap_or(from)
    }

    fn is_barred(&self, unit: &Unit, at: Spot) -> bool {
        let bars = |at| self.field.going(at).bars(unit.kind, unit.formation);
        !unit.is_lost() && bars(at) && !bars(unit.pose.at)
    }

    /// The side on which the way ahead opens soonest.
    fn way_round(&self, unit: &Unit, from: Pose, goal: Spot, movers: &[Mover]) -> Option<Spot> {
        let (field, way) = (&*self.field, (goal - from.at).unit());
        let to_go = match movers[slot(unit.id)].aim {
            Aim::Close(_) => from.at.distance(goal) - field.numbers.reach.combat,
            _ => from.at.distance(goal),
        };
        let is_free = |pose: Pose| {
            let ground = unit.footprint_at(pose);
            field.ground.holds(pose.at)
                && !self.is_barred(unit, pose.at)
                && !field
                    .friends(unit)
                    .any(|friend| friend.is_solid() && friend.footprint().within(&ground, TOUCHING))
        };
        let opens = |side: Spot| {
            let shifts = (1..=DETOUR).map(|shift| from.shifted(side * Cm::from(shift)));
            let ahead = |step: u8| way * (to_go.clamp(HEADWAY, LOOKS_AHEAD) * Cm::from(step) / 4.0);
            let clear = |pose: Pose| (1..=4).all(|step| is_free(pose.shifted(ahead(step))));
            shifts.take_while(|&pose| is_free(pose)).position(clear)
        };
        [way.right(), way.right() * -1.0]
            .into_iter()
            .filter_map(|side| Some((opens(side)?, side)))
            .min_by_key(|it| it.0)
            .map(|it| it.1)
    }

    fn touches_enemy(&self, unit: &Unit, next: Pose) -> bool {
        let then = unit.footprint_at(next);
        self.field.enemies(unit).any(|enemy| enemy.footprint().overlaps(&then))
    }

    /// Whether the enemy is too near for a step. Only `bold` infantry comes within the distance at
    /// which an advance halts.
    pub(super) fn enemy_stops(&self, unit: &Unit, next: Pose, bold: bool) -> bool {
        let (field, reach) = (&*self.field, &self.field.numbers.reach);
        let (now, then) =
            (unit.footprint_at(Pose { at: unit.pose.at, ..next }), unit.footprint_at(next));
        let step = unit.pose.at.distance(next.at);
        let shy = unit.morale() == Morale::Shaken
            && field.nearest_enemy(unit).is_some_and(|enemy| {
                then.gap(&enemy.footprint()) < now.gap(&enemy.footprint()) - step / 4.0
            });
        shy || field.enemies(unit).any(|enemy| {
            let theirs = enemy.footprint();
            if !now.within(&theirs, reach.halt) {
                return false;
            }
            let (before, after) = (now.gap(&theirs), then.gap(&theirs));
            let head_on = before - after > step / 2.0;
            let keeps_off = match () {
                _ if enemy.is_lost() => false,
                _ if unit.formation.is_open() => head_on && at_most(before, self.stand_off(unit)),
                _ if !enemy.is_solid() => false,
                _ if bold => at_most(before, reach.combat) && now.has_in_front(&theirs),
                _ => head_on || after <= reach.combat + TOUCHING,
            };
            after < before && (keeps_off || after < TOUCHING)
        })
    }

    /// Friends pass through each other, but nobody marches into the back of a unit that is face to
    /// face with the enemy, or across the path of another brigade.
    pub(super) fn friend_stops(&self, unit: &Unit, next: Pose, movers: &[Mover]) -> bool {
        let (field, step) = (&*self.field, next.at - unit.pose.at);
        if !unit.is_solid() || step.dot(next.ahead()) <= 0.0 {
            return false;
        }
        let (now, then) = (unit.footprint(), unit.footprint_at(next));
        let beyond = then.shifted(next.ahead() * HEADWAY);
        field.friends(unit).filter(|friend| friend.is_solid()).any(|friend| {
            let (theirs, mover) = (friend.footprint(), &movers[slot(friend.id)]);
            if !(theirs.overlaps(&then) || theirs.overlaps(&beyond)) || theirs.overlaps(&now) {
                return false;
            }
            let same = friend.brigade == unit.brigade;
            let crossing = !same
                && mover.last_step.length() > 0.05
                && mover.last_step.unit().dot(step.unit()) > -0.5;
            let holds_its_ground = friend.is_steady()
                && !(same && mover.aim == Aim::Post)
                && !(same && friend.kind.is_battery());
            crossing
                || holds_its_ground && field.is_threatened(friend, field.numbers.reach.halt)
                || field.is_engaged(friend)
        })
    }
}
