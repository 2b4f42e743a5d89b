//! What comes before the march: reliefs, charges and the answers to them, and unit manoeuvres.

use super::super::event::{Event, TestReason};
use super::super::field::least;
use super::super::geometry::{Cm, Footprint, Pose, swing};
use super::super::orders::Goal;
use super::super::rules::Test;
use super::super::rules::march::{form_square, manoeuvre};
use super::super::troops::Formation;
use super::super::unit::{BrigadeId, Unit, UnitId};
use super::Turn;
use super::course::{ABOUT, Course, Gait};
use super::dice::Purpose;
use crate::map::Vector;

/// A battery does not limber to mend its place by less than this.
const NEAR_ENOUGH: Cm = 3.0;

impl Turn<'_, '_> {
    pub(super) fn course(&self, brigade: BrigadeId) -> Course {
        Course::of(self.field, brigade, self.orders(brigade))
    }

    /// A steady unit of the second line changes places with one of the first that is shaken or
    /// worse.
    pub(super) fn relieve(&mut self, brigade: BrigadeId) {
        let spent = |unit: &&Unit| {
            !unit.post.second_line && unit.counts() && !unit.kind.is_battery() && !unit.is_steady()
        };
        for id in self.field.roll(brigade).filter(spent).map(|unit| unit.id).collect::<Vec<_>>() {
            let (field, old) = (&*self.field, self.field[id].post);
            let fit = |unit: &&Unit| {
                unit.post.second_line
                    && unit.is_steady()
                    && unit.kind.is_cavalry() == field[id].kind.is_cavalry()
            };
            let relief = least(field.members(brigade).filter(fit), |unit| {
                (unit.post.across - old.across).abs()
            });
            let Some(relief) = relief.map(|unit| unit.id) else { continue };
            self.field[id].post = std::mem::replace(&mut self.field[relief].post, old);
            self.tell(Event::Relieved {
                unit: self.field[id].name.clone(),
                by: self.field[relief].name.clone(),
            });
        }
    }

    /// Cavalry leaves a steady square, or troops in cover, alone unless its order names that very
    /// unit.
    fn prey(&self, unit: &Unit) -> Option<UnitId> {
        let (field, ours) = (&*self.field, unit.footprint());
        let reach = field.numbers.rates.charge / if unit.condition.disordered { 2.0 } else { 1.0 };
        let named =
            |enemy: &Unit| self.orders(unit.brigade).task.goal() == Some(Goal::Unit(enemy.id));
        let inviting = |enemy: &&Unit| {
            let safe =
                enemy.formation == Formation::Square || field.going(enemy.pose.at).covers_formed();
            let theirs = enemy.footprint();
            ours.within(&theirs, reach)
                && ours.has_in_front(&theirs)
                && (!safe || !enemy.is_steady() || named(enemy))
                && !field.going(enemy.pose.at).bars(unit.kind, unit.formation)
                && field.could_see(unit, enemy)
                && field.is_open_between(unit, enemy)
        };
        let distance =
            |enemy: &&Unit| ours.gap(&enemy.footprint()) - if named(enemy) { reach } else { 0.0 };
        least(field.enemies(unit).filter(inviting), distance).map(|enemy| enemy.id)
    }

    pub(super) fn declare_charges(&mut self) {
        let field = &*self.field;
        let ready =
            |unit: &Unit| unit.kind.is_cavalry() && unit.is_steady() && !field.is_engaged(unit);
        let chargers =
            field.on_table().filter(|unit| ready(unit) && self.course(unit.brigade).attacking);
        self.charges = chargers.filter_map(|unit| Some((unit.id, self.prey(unit)?))).collect();
        let mut answered = Vec::new();
        for (charger, id) in self.charges.clone() {
            self.tell(Event::Charged {
                unit: self.field[charger].name.clone(),
                target: self.field[id].name.clone(),
            });
            let (field, target) = (&*self.field, &self.field[id]);
            if answered.contains(&id) || !target.is_solid() || field.is_engaged(target) {
                continue;
            }
            answered.push(id);
            let Unit { kind, class, formation, condition, .. } = *target;
            if kind.is_infantry() && formation != Formation::Square && !field.has_cover(target) {
                let formed = self.has_room(target, Formation::Square)
                    && self.test(id, TestReason::Square, |die| {
                        form_square(class, formation, condition.disordered, die)
                    });
                if formed {
                    (self.field[id].formation, self.field[id].at_bay) = (Formation::Square, true);
                }
            } else if kind.is_cavalry()
                && target.is_steady()
                && self.course(target.brigade).gait != Gait::Retiring
                && self.charges.iter().all(|&(other, _)| other != id)
                && target.footprint().has_in_front(&field[charger].footprint())
            {
                let test =
                    Test::initiative(field.officer(target), self.die(id, Purpose::CounterCharge));
                self.charges.extend(test.passed().then_some((id, charger)));
                self.tell(Event::CounterCharge { unit: self.field[id].name.clone(), test });
            }
        }
    }

    fn has_room(&self, unit: &Unit, formation: Formation) -> bool {
        self.field.occupant(&Footprint::new(unit.pose, unit.size_in(formation)), unit.id).is_none()
    }

    /// The whole brigade faces about on its regulating unit's test. Returns the share of its move
    /// that is left.
    pub(super) fn face_about(&mut self, brigade: BrigadeId) -> f32 {
        let (field, course) = (&*self.field, self.course(brigade));
        let regulating = &field[field[brigade].regulating];
        if swing(field[brigade].guide.facing(), course.facing).abs() <= ABOUT
            || regulating.is_lost()
            || field.is_engaged(regulating)
        {
            return 1.0;
        }
        let Unit { id, class, formation, .. } = *regulating;
        if !self.test(id, TestReason::AboutFace, |die| manoeuvre(class, formation, die)) {
            return 0.0;
        }
        let units = self.field.arrayed(brigade);
        let two_lines = units.iter().any(|&id| self.field[id].post.second_line);
        for id in units {
            let free = !self.field[id].is_lost() && !self.field.is_engaged(&self.field[id]);
            let unit = &mut self.field[id];
            (unit.post.file, unit.post.second_line) =
                (-unit.post.file, two_lines && !unit.post.second_line);
            if free {
                let facing = (unit.pose.facing() + 180.0) % 360.0;
                unit.pose = Pose::new(unit.footprint().part(0.0, -1.0), facing);
                self.stirred.insert(id);
            }
        }
        let guide = &mut self.field[brigade].guide;
        *guide = Pose::new(guide.at, (guide.facing() + 180.0) % 360.0);
        self.staffs[self.field[brigade].army.index()].lay_out(self.field, brigade);
        self.field.regulate(brigade);
        self.field.dress_on_regulating(brigade);
        0.5
    }

    /// In an attack, guns come into action halfway through their long range and stay while they
    /// have a target.
    fn guns_should_move(&self, battery: &Unit) -> bool {
        let (field, course, ours) =
            (&*self.field, self.course(battery.brigade), battery.footprint());
        let ranges = field.numbers.guns(battery.kind);
        let reach = if battery.formation == Formation::Unlimbered {
            ranges.1
        } else {
            (ranges.0 + ranges.1) / 2.0
        };
        let is_target = |enemy: &Unit| {
            let theirs = enemy.footprint();
            enemy.is_solid()
                && ours.within(&theirs, reach)
                && ours.has_in_front(&theirs)
                && field.could_see(battery, enemy)
        };
        let pressing_on = self.orders(battery.brigade).via.is_empty() && course.attacking;
        if pressing_on && field.enemies(battery).any(is_target) {
            return false;
        }
        let guide = field[battery.brigade].guide;
        let marches =
            guide.at.distance(course.to) > NEAR_ENOUGH && !self.is_halted(battery.brigade, &course);
        let (post, from) = (self.post(battery, &course).at, battery.pose.at);
        let probe = Pose { at: from.step_to(post, NEAR_ENOUGH), ..battery.pose };
        let can_close_up = from.distance(post) > NEAR_ENOUGH
            && !field.going(post).bars(battery.kind, battery.formation)
            && !self.enemy_stops(battery, probe, false)
            && [probe, Pose { at: post, ..guide }]
                .iter()
                .all(|&pose| field.occupant(&battery.footprint_at(pose), battery.id).is_none());
        can_close_up || marches && (battery.is_steady() || course.gait == Gait::Retiring)
    }

    fn wanted_formation(&mut self, id: UnitId) -> Formation {
        let (field, unit) = (&*self.field, &self.field[id]);
        if unit.kind.is_battery() {
            return if self.guns_should_move(unit) {
                Formation::Limbered
            } else {
                Formation::Unlimbered
            };
        }
        let hovers = |enemy: &Unit| {
            enemy.kind.is_cavalry()
                && enemy.is_steady()
                && enemy.footprint().within(&unit.footprint(), field.numbers.rates.charge)
        };
        let (at_bay, ordered) = (
            unit.at_bay && field.enemies(unit).any(hovers),
            self.staffs[unit.army.index()].formation(unit),
        );
        self.field[id].at_bay = at_bay;
        if at_bay { Formation::Square } else { ordered }
    }

    /// Changes a unit's formation if it should and can. Returns the share of its move that is left.
    pub(super) fn manoeuvre(&mut self, id: UnitId) -> f32 {
        let charging = self.charges.iter().any(|&(charger, _)| charger == id);
        if charging || self.field[id].is_lost() || self.field.is_engaged(&self.field[id]) {
            return 1.0;
        }
        let wanted = self.wanted_formation(id);
        let Unit { class, formation, .. } = self.field[id];
        if wanted == formation || !self.has_room(&self.field[id], wanted) {
            return 1.0;
        }
        self.stirred.insert(id);
        if wanted.is_open() && formation.is_open()
            || self.test(id, TestReason::Form(wanted), |die| manoeuvre(class, formation, die))
        {
            self.field[id].formation = wanted;
            return 0.5;
        }
        0.0
    }
}
