//! A tactic gives each brigade a duty, which becomes orders afresh at each bound.

use std::collections::BTreeMap;

use super::super::field::Field;
use super::super::geometry::{Cm, Spot};
use super::super::orders::{Clause, Goal, Order, Task, Who};
use super::super::rules::march::delay;
use super::super::staff::{Orders, Staff};
use super::super::troops::Flank;
use super::super::unit::{Brigade, BrigadeId, Spirit};
use super::easy::{General, March};
use super::idea::Idea;

/// A flank march passes this far from the end of the enemy's line.
const WIDE: Cm = 8.0;
/// A brigade that occupies an objective stands at least this far inside its circle.
const INSIDE: Cm = 2.0;

/// What a brigade is to do. When that is done, or past doing, it is left [`Duty::Free`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    /// Act by habit.
    Free,
    /// Finish what it has been told to do, or wait a bound if that is nothing.
    Keep,
    /// Stay where it is, and face the enemy.
    Stand,
    /// Attack an enemy, perhaps round one of his flanks.
    Strike(BrigadeId, Option<Flank>),
    /// Close with an enemy, and leave him to the guns and skirmishers for two bounds.
    Harass(BrigadeId),
    /// Take an objective, or go to its defence. A defender then stays there.
    Occupy(usize, Option<Goal>),
    /// Give ground for a bound.
    Retire,
    /// Leave the table.
    Escape,
}

/// A way to fight the battle from here.
#[derive(Clone, Debug, PartialEq)]
pub struct Tactic {
    pub idea: Idea,
    /// The duty of any brigade that has none of its own.
    pub usual: Duty,
    pub duties: BTreeMap<BrigadeId, Duty>,
    /// Whom the commander rides with in the first bound, if not the brigade nearest the enemy.
    pub escort: Option<BrigadeId>,
    /// How much better than the others its trials must be, for it to be chosen.
    pub doubt: f64,
}

/// The place off one end of an enemy's line from which a brigade would fall on his flank.
pub fn off_the_flank(field: &Field, ours: BrigadeId, enemy: BrigadeId, flank: Flank) -> Spot {
    let wide = field.half_front(enemy) + field.half_front(ours).min(WIDE) + WIDE;
    field[enemy].guide.offset(flank.sign() * wide, 0.0)
}

/// A brigade's orders as they will be once those on the road are in force.
fn intended(staff: &Staff, brigade: BrigadeId) -> Orders {
    let mut orders = staff.orders(brigade).clone();
    let coming = staff.despatches.iter().filter(|it| it.brigade == brigade && it.units.is_empty());
    for clause in coming.flat_map(|it| &it.clauses) {
        match *clause {
            Clause::Task(task, ref via) => (orders.task, orders.via) = (task, via.clone()),
            Clause::Face(facing) => orders.facing = Some(facing),
            Clause::Rally(whom) => orders.rally = whom,
            _ => {}
        }
    }
    orders
}

impl Tactic {
    pub fn new(idea: Idea, usual: Duty) -> Self {
        Self { idea, usual, duties: BTreeMap::new(), escort: None, doubt: 0.0 }
    }

    pub fn with(mut self, brigades: impl IntoIterator<Item = BrigadeId>, duty: Duty) -> Self {
        self.duties.extend(brigades.into_iter().map(|brigade| (brigade, duty)));
        self
    }

    /// Whether it gives this brigade a part, or leaves it to go on by itself.
    pub fn employs(&self, brigade: BrigadeId) -> bool {
        !matches!(self.duty(brigade), Duty::Free | Duty::Keep)
    }

    fn duty(&self, brigade: BrigadeId) -> Duty {
        self.duties.get(&brigade).copied().unwrap_or(self.usual)
    }

    /// The orders that change something, when it has been followed for so many `bounds`.
    pub fn orders(&self, field: &Field, staff: &Staff, bounds: u32) -> Vec<Order> {
        let mut general = General::new(field, staff);
        let (mut orders, mut leaders) = (Vec::new(), Vec::new());
        for brigade in general.brigades() {
            let (id, intended) = (brigade.id, intended(staff, brigade.id));
            let march = general.carry_out(brigade, self.duty(id), &intended, bounds);
            let task = march.map_or(intended.task, |it| it.task);
            general.claimed.extend(task.goal());
            let mut clauses =
                march.map(|it| general.changes(id, it, &intended)).unwrap_or_default();
            if field.turn == 1 {
                clauses.extend(general.deployment(brigade, task));
            }
            clauses.extend(general.rallying(id, &intended));
            if !clauses.is_empty() {
                orders.push(Order::new(field, vec![Who::Brigade(id)], clauses));
            }
            if general.is_fit(id) && !field.is_awaited(id) {
                leaders.push((id, task));
            }
        }
        let escort = leaders.iter().find(|it| bounds == 0 && Some(it.0) == self.escort);
        let place = |&(id, task): &_| general.between_two(id, task).unwrap_or(Goal::Brigade(id));
        let ride = escort.or(leaders.first()).map(place);
        if ride.is_some() && ride != staff.ride {
            let commander = vec![Who::Commander(staff.army)];
            orders.push(Order::new(field, commander, vec![Clause::Ride(ride)]));
        }
        orders
    }
}

impl General<'_> {
    /// The clauses that would set a brigade on this march. An order that an aide still carries is
    /// given again if the commander is now at hand.
    fn changes(&self, id: BrigadeId, march: March, intended: &Orders) -> Vec<Clause> {
        let March { task, via, facing } = march;
        let at_hand = delay(self.field.ride_to(id), &self.field.numbers) == 0;
        let known = if at_hand { self.staff.orders(id) } else { intended };
        let via = Vec::from_iter(via);
        let stands = |it: &Orders| it.task == task && (via.is_empty() || it.via == via);
        let changed = !stands(known) || !stands(intended);
        let facing = facing.filter(|&facing| changed || known.facing != Some(facing));
        let task = changed.then_some(Clause::Task(task, via));
        task.into_iter().chain(facing.map(Clause::Face)).collect()
    }

    /// What a duty asks of a brigade now. `None` leaves its orders as they are.
    fn carry_out(&self, brigade: &Brigade, duty: Duty, now: &Orders, bounds: u32) -> Option<March> {
        let (field, id, first) = (self.field, brigade.id, bounds == 0);
        let is_foe = |enemy: BrigadeId| {
            field[enemy].spirit != Spirit::Beaten && self.enemies().any(|it| it.id == enemy)
        };
        let attack = |goal, via: Option<Goal>| Some(March::attack(goal, via.filter(|_| first)));
        match duty {
            Duty::Escape => Some(Task::Withdraw.into()),
            Duty::Keep if first => None,
            _ if self.troops(id).next().is_none() || !first && self.should_escape(brigade) => {
                self.by_habit(brigade)
            }
            Duty::Retire if first => Some(Task::Retire(None).into()),
            Duty::Stand => Some(self.stand(brigade)),
            _ if !self.is_fit(id) => self.by_habit(brigade),
            Duty::Keep => match now.task {
                Task::Attack(Goal::Brigade(enemy)) if !is_foe(enemy) => self.by_habit(brigade),
                Task::Attack(_) | Task::Advance(_) | Task::Withdraw => None,
                _ => self.by_habit(brigade),
            },
            Duty::Strike(enemy, flank) if is_foe(enemy) => {
                let via = flank.map(|it| Goal::near(field, off_the_flank(field, id, enemy, it)));
                attack(Goal::Brigade(enemy), via)
            }
            Duty::Harass(enemy) if is_foe(enemy) && bounds < 2 && !self.is_engaged(id) => {
                Some(Task::Advance(Goal::Brigade(enemy)).into())
            }
            Duty::Occupy(nth, via) => {
                let (objective, reach) = (&field.objectives[nth], field.numbers.reach.objective);
                match objective.holder == self.army
                    && self.distance(id, objective.at) < reach - INSIDE
                {
                    true if self.defends() || first => Some(self.stand(brigade)),
                    true => self.by_habit(brigade),
                    false => attack(Goal::Objective(nth), via),
                }
            }
            _ => self.by_habit(brigade),
        }
    }
}
