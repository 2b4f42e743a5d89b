//! The start of a turn: reinforcements, orders that arrive, and the commanders' own rides.

use super::super::event::Event;
use super::super::field::least;
use super::super::orders::Goal;
use super::super::rules::Test;
use super::super::staff::Despatch;
use super::super::unit::{ArmyId, BrigadeId, Presence, Spirit, Unit};
use super::Turn;
use super::dice::Purpose;
use crate::map::Vector;

/// A commander who follows a brigade keeps this far behind its regulating unit.
const IN_REAR: f32 = 2.5;

impl Turn<'_, '_> {
    pub(super) fn begin(&mut self) {
        let turn = self.field.turn;
        if self.field.terms.dusk.is_some_and(|dusk| dusk.from == turn) {
            self.tell(Event::Dusk);
        }
        let kindled =
            self.field.ground.features.iter().filter(|feature| feature.burns_from == Some(turn));
        for village in
            kindled.map(|it| it.name.clone().unwrap_or("The village".into())).collect::<Vec<_>>()
        {
            self.tell(Event::Burns { village });
        }
        for id in self.field.brigades.iter().map(|brigade| brigade.id).collect::<Vec<_>>() {
            if matches!(self.field[id].spirit, Spirit::Retiring(last) if last < turn) {
                self.field[id].spirit = Spirit::Willing;
            }
            if self.field[id].enters.is_some_and(|first| first <= turn) {
                self.enter(id);
            }
        }
    }

    /// A unit that finds no room waits for the next turn.
    fn enter(&mut self, brigade: BrigadeId) {
        let awaited = self.field.roll(brigade).filter(|unit| unit.presence == Presence::Awaited);
        for id in awaited.map(|unit| unit.id).collect::<Vec<_>>() {
            let Some(pose) = self.field.room_for(&self.field[id], self.field[id].pose) else {
                return;
            };
            let unit = &mut self.field[id];
            (unit.pose, unit.presence) = (pose, Presence::Present);
            unit.track = vec![unit.footprint().centre];
        }
        self.field[brigade].enters = None;
        self.tell(Event::Entered { brigade: self.field[brigade].name.clone() });
    }

    pub(super) fn deliver_orders(&mut self) {
        for army in ArmyId::BOTH {
            let field = &*self.field;
            let despatches = &mut self.staffs[army.index()].despatches;
            despatches.retain(|it| {
                field.is_in_play(it.brigade) && field[it.brigade].spirit != Spirit::Beaten
            });
            let mut brigades: Vec<BrigadeId> =
                despatches.iter().map(|despatch| despatch.brigade).collect();
            brigades.sort();
            brigades.dedup();
            for brigade in brigades {
                if self.field[brigade].spirit == Spirit::Willing && !self.field.is_awaited(brigade)
                {
                    self.deliver_to(brigade);
                }
            }
        }
    }

    /// A brigadier tests once a turn. An order that overtakes earlier ones brings their word with
    /// it.
    fn deliver_to(&mut self, brigade: BrigadeId) {
        let (army, name) = (self.field[brigade].army, self.field[brigade].name.clone());
        let staff = &self.staffs[army.index()];
        let in_hand = |it: &Despatch| it.brigade == brigade && it.due <= self.field.turn;
        let Some(newest) = staff.despatches.iter().rposition(in_hand) else { return };
        let standing = staff.orders(brigade);
        let leaves_reserve =
            |it: &Despatch| Despatch { due: it.sent, ..it.clone() }.needs_test(standing);
        let mut overtaken = staff.despatches[..newest].iter().filter(|it| it.brigade == brigade);
        let needs_test =
            staff.despatches[newest].needs_test(standing) || overtaken.any(leaves_reserve);
        let test = needs_test.then(|| {
            let die = self.die(self.field[brigade].regulating, Purpose::Order);
            Test::initiative(self.field[brigade].rating, die)
        });
        let obeys = test.as_ref().is_none_or(Test::passed);
        self.confide(army, Event::Order { brigade: name.clone(), test });
        if !obeys {
            return;
        }
        let before: Vec<BrigadeId> = self.field.commands(army).map(|it| it.id).collect();
        let staff = &mut self.staffs[army.index()];
        let delivered: Vec<Despatch> =
            staff.despatches.extract_if(..=newest, |it| it.brigade == brigade).collect();
        for despatch in delivered {
            staff.obey(self.field, &despatch);
        }
        let new = self.field.commands(army).filter(|it| !before.contains(&it.id));
        for brigade in new.map(|it| it.name.clone()).collect::<Vec<_>>() {
            self.tell(Event::Detached { brigade, from: name.clone() });
        }
    }

    /// A commander cannot be hit. If the enemy comes too near, he joins the nearest of his own
    /// units.
    pub(super) fn ride(&mut self) {
        for army in ArmyId::BOTH {
            let field = &*self.field;
            let behind =
                |unit: &Unit| unit.pose.offset(0.0, -unit.size_in(unit.formation).1 - IN_REAR);
            let goal = match self.staffs[army.index()].ride {
                Some(Goal::Brigade(id)) => {
                    field.members(id).next().map(|_| behind(&field[field[id].regulating]))
                }
                goal => goal.and_then(|goal| goal.spot(field, army)),
            };
            let from = field[army].commander.at;
            let mut to =
                goal.map_or(from, |goal| from.step_to(goal, field.numbers.command.courier));
            let near = field.numbers.reach.combat;
            if field
                .troops(army.enemy())
                .any(|enemy| !enemy.is_lost() && enemy.footprint().distance(to) < near)
            {
                let refuge = least(field.troops(army).filter(|unit| unit.is_solid()), |unit| {
                    unit.pose.at.distance(to)
                });
                to = refuge.map_or(to, behind);
            }
            self.field[army].commander.at = self.field.ground.clamp(to);
        }
    }
}
