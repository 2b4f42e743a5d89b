//! Whether an order can be given, and the plan that a draft adds up to.

use std::mem::discriminant;

use super::super::GrandManoeuvre;
use super::super::field::Field;
use super::super::muster::muster;
use super::super::rules::deploy::Barred;
use super::super::staff::{Despatch, Orders, Staff};
use super::super::troops::{Formation, Skirmishing};
use super::super::unit::{ArmyId, BrigadeId, Name, Presence, Spirit, Unit, UnitId};
use super::{Clause, Fault, Goal, Order, Task, Who};
use crate::engine::OrderError;

/// A side's orders for the coming bound, in the order given.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    orders: Vec<Order>,
}

impl Plan {
    pub fn ride(&self) -> Option<Option<Goal>> {
        let rides = self.orders.iter().flat_map(|order| &order.clauses);
        rides
            .rev()
            .find_map(|clause| if let Clause::Ride(goal) = clause { Some(*goal) } else { None })
    }

    /// Units of one brigade that are named together share a despatch.
    pub fn despatches(&self, field: &Field) -> Vec<Despatch> {
        let mut despatches = Vec::new();
        for order in &self.orders {
            let mut parties: Vec<(BrigadeId, Vec<UnitId>)> = Vec::new();
            for &who in &order.who {
                match who {
                    Who::Commander(_) => {}
                    Who::Brigade(id) => parties.push((id, Vec::new())),
                    Who::Unit(id) => {
                        match parties
                            .iter_mut()
                            .find(|(it, units)| *it == field[id].brigade && !units.is_empty())
                        {
                            Some((_, units)) => units.push(id),
                            None => parties.push((field[id].brigade, vec![id])),
                        }
                    }
                }
            }
            despatches.extend(parties.into_iter().map(|(brigade, units)| {
                Despatch::new(field, brigade, units, order.clauses.clone())
            }));
        }
        despatches
    }

    pub fn send(&self, field: &Field, staff: &mut Staff) {
        staff.ride = self.ride().unwrap_or(staff.ride);
        staff.despatches.extend(self.despatches(field));
    }

    fn detaches(&self, unit: UnitId) -> bool {
        self.orders
            .iter()
            .any(|order| order.who == [Who::Unit(unit)] && order.clauses.contains(&Clause::Detach))
    }
}

pub fn check(
    field: &Field,
    plan: &Plan,
    order: &Order,
) -> Result<Plan, OrderError<GrandManoeuvre>> {
    if field.ending.is_some() {
        return Err(Fault::Over.into());
    }
    consistent(field, &order.clauses)?;
    let with = |clauses: Vec<Clause>| Order::new(field, order.who.clone(), clauses);
    if order.clauses.contains(&Clause::Detach) {
        detachment(field, order)?;
    }
    for &who in &order.who {
        let detached = order.clauses.contains(&Clause::Detach)
            || matches!(who, Who::Unit(id) if plan.detaches(id));
        allowed(field, who, &order.clauses, detached).map_err(|fault| match fault {
            Fault::InBrigade { .. } => fault
                .instead(with([Clause::Detach].into_iter().chain(order.clauses.clone()).collect())),
            Fault::NotAnEnemy(_) => {
                let support = |clause: &Clause| match clause {
                    Clause::Task(Task::Attack(goal), via) => {
                        Clause::Task(Task::Advance(*goal), via.clone())
                    }
                    other => other.clone(),
                };
                fault.instead(with(order.clauses.iter().map(support).collect()))
            }
            _ => fault.into(),
        })?;
    }
    Ok(Plan { orders: plan.orders.iter().chain([order]).cloned().collect() })
}

/// Whether `all` takes in this brigade.
pub fn suits(field: &Field, who: Who, clauses: &[Clause]) -> bool {
    allowed(field, who, clauses, false).is_ok()
}

/// An order says each thing once, but may name a formation for the march and another for its end.
fn consistent(field: &Field, clauses: &[Clause]) -> Result<(), Fault> {
    let adds_troops =
        |option: Skirmishing| option == Skirmishing::Flanking || option.formation().is_some();
    for (nth, first) in clauses.iter().enumerate() {
        for (later, second) in clauses.iter().enumerate().skip(nth + 1) {
            let clash = match (first, second) {
                (Clause::Form(_), Clause::Form(_)) => !clauses[nth..later]
                    .iter()
                    .any(|it| matches!(it, Clause::Task(task, _) if task.is_march())),
                (Clause::Skirmish(a, _), Clause::Skirmish(b, _)) => {
                    a == b || !adds_troops(*a) && !adds_troops(*b)
                }
                (Clause::Rejoin, _) | (_, Clause::Rejoin) => true,
                _ => discriminant(first) == discriminant(second),
            };
            if clash {
                return Err(Fault::Contradiction(first.spelling(field), second.spelling(field)));
            }
        }
    }
    Ok(())
}

fn detachment(field: &Field, order: &Order) -> Result<(), Fault> {
    let mut units = Vec::new();
    for &who in &order.who {
        match who {
            Who::Unit(id) => units.push(&field[id]),
            Who::Brigade(_) => return Err(Fault::DetachWhom(who.name(field).into())),
            Who::Commander(_) => return Err(Fault::CommanderOnly(who.name(field).into())),
        }
    }
    let Some(brigade) = units.first().map(|unit| &field[unit.brigade]) else { return Ok(()) };
    if units.iter().any(|unit| unit.brigade != brigade.id) {
        return Err(Fault::DetachTogether);
    }
    if let Some(unit) = units.iter().find(|unit| unit.is_in_play() && unit.is_lost()) {
        return Err(Fault::Broken(unit.name.clone()));
    }
    let stays = field.arrayed(brigade.id).into_iter().any(|id| !order.who.contains(&Who::Unit(id)));
    if stays { Ok(()) } else { Err(Fault::DetachWhom(brigade.name.clone())) }
}

fn allowed(field: &Field, who: Who, clauses: &[Clause], detached: bool) -> Result<(), Fault> {
    let (name, army): (Name, ArmyId) = (who.name(field).into(), who.army(field));
    let (brigade, units): (BrigadeId, Vec<&Unit>) = match who {
        Who::Commander(_) => {
            return match clauses {
                [Clause::Ride(None)] => Ok(()),
                [Clause::Ride(Some(goal))]
                    if goal.brigade(field).is_none_or(|id| field[id].army == army) =>
                {
                    present(field, *goal)
                }
                _ => Err(Fault::CommanderOnly(name)),
            };
        }
        Who::Brigade(id) => (id, field.roll(id).filter(|unit| unit.is_in_play()).collect()),
        Who::Unit(id) => {
            (field[id].brigade, Vec::from_iter(Some(&field[id]).filter(|unit| unit.is_in_play())))
        }
    };
    if units.is_empty() || !field.is_in_play(brigade) {
        return Err(Fault::Gone(name));
    }
    if field[brigade].spirit == Spirit::Beaten {
        return Err(Fault::Beaten(field[brigade].name.clone()));
    }
    let commands_itself = matches!(who, Who::Brigade(_))
        || detached
        || units.iter().map(|it| it.id).eq(field.arrayed(brigade));
    let needs = |has: bool, what| if has { Ok(()) } else { Err(Fault::Lacks(name.clone(), what)) };
    for clause in clauses {
        let for_any_unit = match clause {
            Clause::Skirmish(option, _) => option.formation().is_some(),
            _ => matches!(clause, Clause::Form(_) | Clause::Guns(_)),
        };
        if !commands_itself && !for_any_unit {
            return Err(Fault::InBrigade { unit: name, brigade: field[brigade].name.clone() });
        }
        match *clause {
            Clause::Task(task, ref via) => {
                for goal in task.goal().iter().chain(via) {
                    present(field, *goal)?;
                    if goal.brigade(field) == Some(brigade) && !detached {
                        return Err(Fault::Itself(name));
                    }
                }
                if let Task::Attack(goal @ (Goal::Brigade(_) | Goal::Unit(_))) = task {
                    hostile(field, army, goal)?;
                }
            }
            Clause::Form(formation) => can_form(field, &name, &units, formation)?,
            Clause::Lines(2) => needs(
                units.iter().filter(|it| it.counts() && !it.kind.is_battery()).count() >= 2,
                "second unit to put behind",
            )?,
            Clause::Skirmish(Skirmishing::Flanking, _)
                if detached || field[brigade].parent.is_some() =>
            {
                return Err(Fault::Lacks(name, "brigadier to send out a flanking brigade"));
            }
            Clause::Skirmish(option, _) => can_skirmish(field, &name, brigade, &units, option)?,
            Clause::Rifles(_) => needs(
                units.iter().any(|it| it.rifles && it.presence == Presence::Attached),
                "rifle companies attached",
            )?,
            Clause::StandOff(_) => {
                needs(units.iter().any(|unit| unit.kind.is_infantry()), "skirmishers")?
            }
            Clause::Guns(target) => {
                needs(units.iter().any(|unit| unit.kind.is_battery()), "guns")?;
                match target {
                    Some(goal @ (Goal::Brigade(_) | Goal::Unit(_))) => {
                        hostile(field, army, goal).and(present(field, goal))?
                    }
                    Some(_) => {
                        return Err(Fault::needs("guns", "an enemy brigade or unit, or `nearest`"));
                    }
                    None => {}
                }
            }
            Clause::Rejoin
                if !field[brigade].parent.is_some_and(|parent| field.is_in_play(parent)) =>
            {
                return Err(Fault::NoParent(name));
            }
            _ => {}
        }
    }
    Ok(())
}

fn present(field: &Field, goal: Goal) -> Result<(), Fault> {
    // Attached companies are found through their brigade.
    let on_table = match goal {
        Goal::Unit(id) => field[id].is_on_table(),
        _ => goal.brigade(field).is_none_or(|id| field.members(id).next().is_some()),
    };
    let name = || goal.name(field).into();
    match goal {
        _ if on_table => Ok(()),
        _ if goal.brigade(field).is_some_and(|id| field.is_awaited(id)) => {
            Err(Fault::NotYet(name()))
        }
        Goal::Unit(id) if field[id].is_in_play() => {
            Err(Fault::Lacks(name(), "place of its own, being part of its brigade's screen"))
        }
        _ => Err(Fault::Gone(name())),
    }
}

fn hostile(field: &Field, army: ArmyId, goal: Goal) -> Result<(), Fault> {
    goal.friend(field, army).map_or(Ok(()), |_| Err(Fault::NotAnEnemy(goal.name(field).into())))
}

fn can_form(
    field: &Field,
    name: &Name,
    units: &[&Unit],
    formation: Formation,
) -> Result<(), Fault> {
    if units.iter().any(|unit| field.can_form(unit, formation)) {
        return Ok(());
    }
    let battalion = units.iter().find(|unit| unit.kind.is_battalion());
    match Skirmishing::of(formation)
        .zip(battalion)
        .and_then(|(option, unit)| field.battalion(unit).deploys(option).err())
    {
        Some(barred) => Err(Fault::Barred(name.clone(), barred)),
        None if units.iter().all(|unit| unit.kind.is_battery()) => Err(Fault::LimbersItself),
        None => Err(Fault::CannotForm { who: name.clone(), formation }),
    }
}

fn can_skirmish(
    field: &Field,
    name: &Name,
    brigade: BrigadeId,
    units: &[&Unit],
    option: Skirmishing,
) -> Result<(), Fault> {
    let battalions = units.iter().filter(|unit| unit.kind.is_battalion());
    let tries: Vec<_> = battalions.map(|unit| field.battalion(unit).deploys(option)).collect();
    // A light brigade may be one of rifle companies.
    let has_companies = units.iter().any(|unit| unit.presence == Presence::Attached);
    let barred = match tries.iter().find_map(|it| it.as_ref().err()) {
        _ if tries.is_empty() => Some(Barred::NotFormedInfantry),
        Some(Barred::NotLight) if option == Skirmishing::Supports && has_companies => None,
        barred => barred.copied().filter(|_| tries.iter().all(Result::is_err)),
    };
    if let Some(barred) = barred {
        return Err(Fault::Barred(name.clone(), barred));
    }
    let companies = || muster(field, brigade, &Orders { skirmish: option, ..Orders::HOLD }).len();
    match option {
        Skirmishing::Approach | Skirmishing::Supports if companies() < 2 => {
            Err(Fault::TooFewCompanies(name.clone()))
        }
        Skirmishing::Flanking if field.has_raised_flankers(brigade) => {
            Err(Fault::FlankersOut(name.clone()))
        }
        _ => Ok(()),
    }
}
