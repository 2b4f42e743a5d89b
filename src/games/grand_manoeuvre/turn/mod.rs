//! Playing a bound. Both sides act together in each step of a turn, and nothing is asked of the
//! players.

mod artillery;
mod combat;
mod command;
pub mod course;
mod dice;
mod manoeuvre;
mod march;
mod morale;
mod obey;
pub mod prospect;
mod screen;
mod settle;
mod skirmish;
mod stride;
mod victory;

use std::collections::BTreeSet;

use self::dice::{BoundDice, Purpose};
use super::battle::Battle;
use super::event::{Doom, Event, TestReason};
use super::field::{Cause, Ending, Field, Mark};
use super::geometry::Spot;
use super::moment::{Glimpse, Moment, Part};
use super::orders::Plan;
use super::rules::Test;
use super::seat_of;
use super::staff::{Orders, Staff};
use super::troops::{Condition, Morale};
use super::unit::{ArmyId, BrigadeId, Spirit, UnitId};
use crate::dice::Dice;
use crate::engine::{Addressed, Audience};
use crate::map::Vector;

/// One turn as it is played.
struct Turn<'a, 'd> {
    field: &'a mut Field,
    staffs: &'a mut [Staff; 2],
    dice: &'a mut BoundDice<'d>,
    events: &'a mut Vec<Addressed<Event>>,
    /// Brigades in which a unit has lost a morale step.
    shocked: BTreeSet<BrigadeId>,
    /// Units that have moved or manoeuvred.
    stirred: BTreeSet<UnitId>,
    /// Each charge and counter-charge: the cavalry, then its target.
    charges: Vec<(UnitId, UnitId)>,
    /// The shots and combats since the last moment was noted.
    unnoted: Vec<Mark>,
}

impl Battle {
    pub fn open(&mut self) -> Vec<Addressed<Event>> {
        screen::place(&mut self.field, &self.staffs, &[], screen::SLIDE);
        vec![self.public(Event::Opened)]
    }

    pub fn play(&mut self, plans: [Plan; 2], dice: &mut Dice) -> Vec<Addressed<Event>> {
        if self.field.ending.is_some() {
            return Vec::new();
        }
        for (staff, plan) in self.staffs.iter_mut().zip(plans) {
            plan.send(&self.field, staff);
        }
        self.field.marks.clear();
        self.field.moments.clear();
        for unit in &mut self.field.units {
            unit.track = Vec::from_iter(unit.is_on_table().then(|| unit.footprint().centre));
        }
        let (mut events, last) = (Vec::new(), self.field.bound_ends());
        let dice = &mut BoundDice::new(dice);
        loop {
            let (field, staffs) = (&mut self.field, &mut self.staffs);
            let (shocked, stirred, charges, unnoted) = Default::default();
            Turn { field, staffs, dice, events: &mut events, shocked, stirred, charges, unnoted }
                .play();
            if self.field.turn == last || self.field.ending.is_some() {
                break;
            }
            self.field.turn += 1;
        }
        if let BoundDice::Trial { luck, .. } = dice {
            self.luck += *luck;
        }
        events.extend(self.marches().map(|event| self.public(event)));
        if self.field.ending.is_some() {
            events.push(self.public(Event::Ended));
        } else {
            events.extend(self.aides().map(|event| self.public(event)));
            self.field.turn += 1;
        }
        events
    }

    pub fn resign(&mut self, army: ArmyId) -> Vec<Addressed<Event>> {
        self.field.ending = Some(Ending { winner: Some(army.enemy()), cause: Cause::Resignation });
        vec![self.public(Event::Ended)]
    }

    fn public(&self, event: Event) -> Addressed<Event> {
        Addressed { turn: self.field.turn, audience: Audience::All, event }
    }

    fn marches(&self) -> impl Iterator<Item = Event> {
        const NOTICED: f32 = 4.0;
        self.field.brigades.iter().filter_map(|brigade| {
            let units = self.field.members(brigade.id).filter(|unit| !unit.is_lost());
            let step = Spot::mean(
                units.filter_map(|unit| Some(*unit.track.last()? - *unit.track.first()?)),
            )?;
            let (distance, bearing) = (step.length(), step.degrees());
            (distance >= NOTICED).then(|| Event::Marched {
                brigade: brigade.name.clone(),
                army: brigade.army,
                distance,
                bearing,
            })
        })
    }

    fn aides(&self) -> Option<Event> {
        let sought = |id, army: ArmyId| {
            self.staffs[army.index()]
                .despatches
                .iter()
                .any(|it| it.brigade == id && it.due > it.sent)
        };
        let brigades = self.field.brigades.iter().filter(|brigade| {
            let obeys = self.field.is_in_play(brigade.id) && brigade.spirit != Spirit::Beaten;
            obeys && sought(brigade.id, brigade.army)
        });
        let brigades: Vec<_> = brigades.map(|brigade| brigade.name.clone()).collect();
        (!brigades.is_empty()).then_some(Event::OnTheRoad { brigades })
    }
}

impl Turn<'_, '_> {
    fn play(&mut self) {
        let mut seen: Vec<Glimpse> = self.field.units.iter().map(Glimpse::of).collect();
        self.begin();
        self.deliver_orders();
        self.recover();
        self.rally();
        self.march();
        self.ride();
        self.deploy_skirmishers();
        self.note(Part::March, &mut seen);
        self.bombard();
        self.skirmish();
        self.call_in_skirmishers();
        self.note(Part::Fire, &mut seen);
        self.fight();
        self.react();
        self.note(Part::Combat, &mut seen);
        self.judge();
    }

    /// Records what has changed since the units were last `seen`.
    fn note(&mut self, part: Part, seen: &mut Vec<Glimpse>) {
        if self.dice.is_trial() {
            return;
        }
        let now: Vec<Glimpse> = self.field.units.iter().map(Glimpse::of).collect();
        let is_changed = |it: &Glimpse| seen.get(usize::from(it.0.0)) != Some(it);
        let moment = Moment {
            turn: self.field.turn,
            part,
            marks: std::mem::take(&mut self.unnoted),
            units: now.iter().copied().filter(is_changed).collect(),
            screen: (part == Part::March).then(|| self.field.screen.clone()),
        };
        self.field.moments.push(moment.into());
        *seen = now;
    }

    /// Puts a shot or a combat on the map, and in the film.
    fn mark(&mut self, mark: Mark) {
        self.field.marks.retain(|&old| !mark.replaces(old));
        self.field.marks.push(mark);
        self.unnoted.push(mark);
    }

    fn tell(&mut self, event: Event) {
        if !self.dice.is_trial() {
            self.events.push(Addressed { turn: self.field.turn, audience: Audience::All, event });
        }
    }

    fn confide(&mut self, army: ArmyId, event: Event) {
        self.events.push(Addressed {
            turn: self.field.turn,
            audience: Audience::only([seat_of(army)]),
            event,
        });
    }

    fn orders(&self, brigade: BrigadeId) -> &Orders {
        self.staffs[self.field[brigade].army.index()].orders(brigade)
    }

    fn on_table(&self) -> Vec<UnitId> {
        self.field.on_table().map(|unit| unit.id).collect()
    }

    /// A die that all can see, thrown for this unit.
    fn die(&mut self, unit: UnitId, purpose: Purpose) -> u8 {
        self.dice.throw(self.field, unit, purpose)
    }

    /// Takes a class test in the open.
    fn test(&mut self, unit: UnitId, reason: TestReason, test: impl FnOnce(u8) -> Test) -> bool {
        let test = test(self.die(unit, Purpose::ClassTest));
        let passed = test.passed();
        self.tell(Event::Tested { unit: self.field[unit].name.clone(), reason, test });
        passed
    }

    fn class_test(&mut self, unit: UnitId, reason: TestReason) -> bool {
        let class = self.field[unit].class;
        self.test(unit, reason, |die| Test::class(class, die))
    }

    /// Sets a unit's condition. A morale step lost makes its brigade test.
    fn afflict(&mut self, id: UnitId, condition: Condition) {
        let before = std::mem::replace(&mut self.field[id].condition, condition);
        if condition.morale > before.morale && self.field[id].counts() {
            self.shocked.insert(self.field[id].brigade);
        }
        if condition.morale == Morale::Dispersed && before.morale != Morale::Dispersed {
            self.field.marks.push(Mark::Dispersed { unit: id });
        }
    }

    fn doom(&mut self, id: UnitId, doom: Doom, after: Morale) {
        self.afflict(id, self.field[id].condition.at(after));
        self.tell(Event::Doomed { unit: self.field[id].name.clone(), doom, after });
    }
}
