//! Recovering from disorder, rallying, and command reaction.

use super::super::event::{Event, TestReason};
use super::super::geometry::at_most;
use super::super::orders::Task;
use super::super::rules::morale::{RETIRES_FOR, Rally, Reaction, Shock};
use super::super::troops::Morale;
use super::super::unit::{Spirit, Unit};
use super::Turn;
use super::dice::Purpose;

impl Turn<'_, '_> {
    pub(super) fn recover(&mut self) {
        for id in self.on_table() {
            let unit = &self.field[id];
            if unit.condition.disordered
                && !unit.is_lost()
                && self.class_test(id, TestReason::Recover)
            {
                self.field[id].condition.disordered = false;
            }
        }
    }

    pub(super) fn rally(&mut self) {
        let tries = |unit: &&Unit| {
            self.orders(unit.brigade).rallies(unit.morale()) && self.field.may_rally(unit)
        };
        let trying: Vec<_> = self.field.on_table().filter(tries).map(|unit| unit.id).collect();
        for id in trying {
            let (field, dice) = (&*self.field, &mut *self.dice);
            let unit = &field[id];
            let rally = Rally::attempt(unit.class, field.rallier(unit), unit.morale(), &mut || {
                dice.throw(field, id, Purpose::Rally)
            });
            self.afflict(id, self.field[id].condition.at(rally.after));
            self.tell(Event::Rallied { unit: self.field[id].name.clone(), rally });
        }
    }

    pub(super) fn react(&mut self) {
        for id in std::mem::take(&mut self.shocked) {
            self.field.regulate(id);
            let (field, dice) = (&*self.field, &mut *self.dice);
            let brigade = &field[id];
            if brigade.spirit == Spirit::Beaten || !field.is_in_play(id) {
                continue;
            }
            let units = field.roll(id).filter(|unit| unit.counts());
            let shock = Shock {
                rating: brigade.rating,
                units: units.clone().count(),
                shaken: units.clone().filter(|unit| unit.morale() == Morale::Shaken).count(),
                lost: units.filter(|unit| unit.is_lost()).count(),
                commander_near: at_most(field.ride_to(id), field.numbers.command.near),
            };
            let (reaction, test) =
                shock.react(&mut || dice.throw(field, brigade.regulating, Purpose::Reaction));
            let orders = self.staffs[brigade.army.index()].orders_mut(id);
            if reaction > Reaction::Halts
                || reaction == Reaction::Halts
                    && matches!(orders.task, Task::Attack(_) | Task::Advance(_))
            {
                orders.halt();
            }
            match reaction {
                Reaction::Retires => {
                    self.field[id].spirit = Spirit::Retiring(self.field.turn + RETIRES_FOR)
                }
                Reaction::Beaten => self.field[id].spirit = Spirit::Beaten,
                Reaction::CarriesOn | Reaction::Halts => {}
            }
            self.tell(Event::Reacted { brigade: self.field[id].name.clone(), reaction, test });
        }
    }
}
