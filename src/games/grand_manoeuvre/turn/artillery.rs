//! The batteries choose their targets and fire.

use super::super::event::Event;
use super::super::field::{Field, Mark};
use super::super::geometry::{at_most, swing};
use super::super::orders::Goal;
use super::super::rules::artillery::Shot;
use super::super::troops::{Condition, Formation};
use super::super::unit::{Unit, UnitId};
use super::Turn;
use super::dice::Purpose;
use crate::map::Vector;

/// Whether a battery could fire at an enemy in range, were it facing that way.
fn is_fair_game(field: &Field, battery: &Unit, enemy: &Unit) -> bool {
    (field.engages(enemy, battery) || !field.is_engaged(enemy)) && field.sees(battery, enemy)
}

impl Turn<'_, '_> {
    /// The ordered target if it can be had, else the nearest. Gunners under attack defend
    /// themselves first.
    fn target<'f>(&'f self, battery: &Unit, in_arc: bool) -> Option<&'f Unit> {
        let (field, ours) = (&*self.field, battery.footprint());
        let ordered = |enemy: &Unit| {
            [Goal::Unit(enemy.id), Goal::Brigade(enemy.brigade)]
                .map(Some)
                .contains(&self.orders(battery.brigade).guns)
        };
        let bears = |enemy: &Unit| ours.has_in_front(&enemy.footprint());
        let range = field.numbers.guns(battery.kind).1;
        let rank = |enemy: &Unit| (!field.engages(enemy, battery), !ordered(enemy), !bears(enemy));
        let mut targets: Vec<_> = field
            .enemies(battery)
            .filter(|enemy| !enemy.is_lost() && ours.might_be_within(&enemy.footprint(), range))
            .map(|enemy| (rank(enemy), ours.gap(&enemy.footprint()), enemy))
            .filter(|&((.., aside), gap, _)| !(in_arc && aside) && at_most(gap, range))
            .collect();
        // Sight is slow to trace, so the best are tried first.
        targets.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        targets.into_iter().map(|it| it.2).find(|enemy| is_fair_game(field, battery, enemy))
    }

    /// The facing that an unlimbered battery must turn to, at the cost of its fire.
    pub(super) fn traverse(&self, battery: &Unit) -> Option<f32> {
        let (field, ours) = (&*self.field, battery.footprint());
        let turned = self.stirred.contains(&battery.id);
        match self.target(battery, false) {
            Some(enemy) => (turned || !ours.has_in_front(&enemy.footprint()))
                .then(|| (enemy.footprint().centre - battery.pose.at).degrees()),
            // With the enemy in range, it waits for its chance.
            None if field.is_threatened(battery, field.numbers.guns(battery.kind).1) => None,
            None => Some(field[battery.brigade].guide.facing())
                .filter(|&facing| swing(battery.pose.facing(), facing).abs() > 5.0),
        }
    }

    pub(super) fn bombard(&mut self) {
        let ready = |unit: &&Unit| {
            unit.formation == Formation::Unlimbered
                && !unit.is_lost()
                && !self.stirred.contains(&unit.id)
        };
        let laid =
            |battery: &Unit| Some((battery.id, battery.condition, self.target(battery, true)?.id));
        for (battery, gunners, target) in
            self.field.on_table().filter(ready).filter_map(laid).collect::<Vec<_>>()
        {
            self.fire(battery, gunners, target);
        }
    }

    fn fire(&mut self, firer: UnitId, gunners: Condition, id: UnitId) {
        let (field, dice) = (&*self.field, &mut *self.dice);
        let (battery, target) = (&field[firer], &field[id]);
        let (ours, theirs) = (battery.footprint(), target.footprint());
        let distance = ours.gap(&theirs);
        let Some(range) =
            field.numbers.guns(battery.kind).band(distance).filter(|_| target.is_on_table())
        else {
            return;
        };
        let shot = Shot {
            range,
            gunners,
            single_gun: battery.bases == 1,
            class: target.class,
            formation: target.formation,
            target: target.condition,
            in_cover: field.has_cover(target),
            from_the_flank: field.outflanks(battery, target),
            maddened_on: field[target.army].maddened_on,
        };
        let mut first = Some(firer);
        let fire = shot.fire(&field.numbers, &mut || {
            dice.throw(field, first.take().unwrap_or(id), Purpose::Artillery)
        });
        let mark = Mark::Shot {
            battery: firer,
            target: id,
            from: battery.pose.at,
            to: theirs.nearest(battery.pose.at),
        };
        let (battery, target, after) = (battery.name.clone(), target.name.clone(), fire.after);
        self.tell(Event::Fired { battery, target, distance, fire });
        self.afflict(id, after);
        self.mark(mark);
    }
}
