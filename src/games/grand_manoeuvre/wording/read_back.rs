//! A brigade's orders in words, and what a draft will do and when.

use super::super::field::Field;
use super::super::muster::muster;
use super::super::orders::{Clause, Goal, Plan, RallyWhom, Task, compass};
use super::super::rules::Test;
use super::super::rules::morale::chance;
use super::super::staff::{Despatch, Staff};
use super::super::troops::{Range, Skirmishing};
use super::super::unit::{BrigadeId, Spirit, Unit};
use super::risks::risks;
use super::{percent, turns};
use crate::text::{count, join, list};

fn task(field: &Field, staff: &Staff, brigade: BrigadeId) -> String {
    let orders = staff.orders(brigade);
    let edge = field[staff.army].edge;
    let name = |goal: Goal| goal.name(field);
    let mut text = match orders.task {
        Task::Attack(goal) => format!("attack {}", name(goal)),
        Task::Advance(goal @ Goal::Beside(..)) => format!("keep to the {}", name(goal)),
        Task::Advance(goal) if goal.friend(field, staff.army).is_some() => {
            format!("follow {} in support", name(goal))
        }
        Task::Advance(goal) => {
            format!("advance {} {}", if goal.is_troops() { "on" } else { "to" }, name(goal))
        }
        Task::Retire(Some(goal)) => format!("retire to {}", name(goal)),
        Task::Retire(None) => format!("retire to the {edge}"),
        Task::Withdraw => format!("withdraw to the {edge}"),
        Task::Hold => "hold".to_owned(),
        Task::Reserve => "stand in reserve".to_owned(),
    };
    if !orders.via.is_empty() {
        text += &format!(" via {}", list(orders.via.iter().map(|&goal| name(goal)), "and"));
    }
    let facing = orders.facing.map(|to| {
        if to % 45 == 0 { format!("face {}", compass(to.into())) } else { format!("face {to}°") }
    });
    let then =
        list(orders.on_arrival.map(|it| format!("form {it}")).into_iter().chain(facing), "and");
    match orders.task {
        _ if then.is_empty() => text,
        Task::Attack(_) if orders.on_arrival.is_some() => {
            format!("{text}, and {then} on nearing the enemy")
        }
        task if task.is_march() => format!("{text}, and {then} on arrival"),
        _ => format!("{text}, and {then}"),
    }
}

/// Everything that differs from the defaults.
pub fn standing_orders(field: &Field, staff: &Staff, brigade: BrigadeId) -> String {
    let orders = staff.orders(brigade);
    let mut parts = vec![match field[brigade].spirit {
        Spirit::Beaten => return "beaten, and retiring for good".to_owned(),
        Spirit::Retiring(last) if last >= field.turn => {
            format!("retire until turn {last} is over, then {}", task(field, staff, brigade))
        }
        _ => task(field, staff, brigade),
    }];
    let units: Vec<&Unit> = field
        .arrayed(brigade)
        .into_iter()
        .map(|id| &field[id])
        .filter(|it| staff.drill.contains_key(&it.id))
        .collect();
    let changing: Vec<&Unit> = units
        .iter()
        .copied()
        .filter(|unit| staff.formation(unit) != unit.formation && !unit.at_bay)
        .collect();
    match &changing[..] {
        [] => {}
        [first, ..] if units.iter().all(|unit| staff.formation(unit) == staff.formation(first)) => {
            parts.push(format!("form {} now", staff.formation(first)))
        }
        _ => parts.extend(
            changing.iter().map(|unit| format!("{} to form {}", unit.name, staff.formation(unit))),
        ),
    }
    if orders.skirmish != Skirmishing::Companies
        || orders.stand_off == Range::Long
        || !orders.rifles
    {
        let range = if orders.stand_off == Range::Long { ", at long range" } else { "" };
        let bases = count(muster(field, brigade, orders).len(), "base", "bases");
        parts.push(match orders.skirmish {
            Skirmishing::None => "no skirmishers".to_owned(),
            option => {
                format!(
                    "skirmish {option}{} ({bases}){range}",
                    if orders.rifles { "" } else { " without the rifles" }
                )
            }
        });
    }
    parts.extend(
        orders
            .guns
            .filter(|goal| goal.spot(field, staff.army).is_some())
            .map(|goal| format!("guns on {}", goal.name(field))),
    );
    parts.extend((orders.rally != RallyWhom::Broken).then(|| format!("rally {}", orders.rally)));
    parts.join("; ")
}

/// When an order will be acted on.
fn timing(field: &Field, staff: &Staff, despatch: &Despatch) -> String {
    let brigade = &field[despatch.brigade];
    let odds = format!(
        "{}+, {} a turn",
        brigade.rating.needs(),
        percent(chance(|die| Test::initiative(brigade.rating, die)))
    );
    let from = match brigade.spirit {
        Spirit::Retiring(last) => despatch.due.max(last + 1),
        _ => despatch.due.max(brigade.enters.unwrap_or(0)),
    };
    match (despatch.due > despatch.sent, despatch.needs_test(staff.orders(brigade.id))) {
        (true, _) if despatch.sent == field.turn => {
            format!(
                "The aide has {:.1} cm to ride. From turn {from}, it takes an initiative test: \
                 {odds}",
                field.ride_to(brigade.id)
            )
        }
        (true, _) if from > field.turn => {
            format!("From turn {from}, it takes an initiative test: {odds}")
        }
        (true, _) => format!("Delivered, and waiting on an initiative test: {odds}"),
        (_, true) => format!("Leaving reserve takes an initiative test: {odds}"),
        _ if from > field.turn => format!("From turn {from}"),
        _ => "At once".to_owned(),
    }
}

pub fn on_the_road(field: &Field, staff: &Staff) -> Vec<String> {
    let line = |despatch: &Despatch| {
        let units = list(despatch.units.iter().map(|&id| &field[id].name), "and");
        let to = if units.is_empty() { &*field[despatch.brigade].name } else { &units };
        let clauses = join(despatch.clauses.iter().map(|clause| clause.spelling(field)), ", ");
        format!("✉ {to}: `{clauses}`. {}.", timing(field, staff, despatch))
    };
    staff
        .despatches
        .iter()
        .filter(|despatch| field.is_in_play(despatch.brigade))
        .map(line)
        .collect()
}

pub fn riding(field: &Field, ride: Option<Goal>) -> String {
    match ride {
        Some(goal @ Goal::Brigade(_)) => format!("ride with {}", goal.name(field)),
        Some(goal) => format!("ride to {}", goal.name(field)),
        None => "stay where he is".to_owned(),
    }
}

fn warnings(field: &Field, staff: &Staff, brigade: BrigadeId) -> Vec<String> {
    let (orders, mut warnings) = (staff.orders(brigade), Vec::new());
    if matches!(orders.task, Task::Attack(_) | Task::Advance(_)) {
        let shaken = list(
            field.members(brigade).filter(|unit| !unit.is_steady()).map(|unit| &unit.name),
            "and",
        );
        warnings.extend(
            (!shaken.is_empty())
                .then(|| format!("{shaken} will not go nearer the enemy until rallied.")),
        );
    }
    if let Some(at) = orders
        .task
        .goal()
        .filter(|goal| !goal.is_troops())
        .and_then(|goal| goal.spot(field, staff.army))
    {
        let barred = field
            .members(brigade)
            .filter(|unit| field.going(at).bars(unit.kind, staff.formation(unit)));
        let barred = list(barred.map(|unit| &unit.name), "and");
        warnings.extend(
            (!barred.is_empty()).then(|| {
                format!("{barred} cannot enter the ground there, and will stop outside it.")
            }),
        );
    }
    if matches!(orders.task, Task::Advance(_) | Task::Withdraw)
        && field.members(brigade).any(|unit| field.is_engaged(unit))
    {
        warnings.push("Units in combat can leave it only by `retire`.".to_owned());
    }
    warnings
}

/// Obeys the despatches on copies of the field and staff. It gives each brigade that they reach,
/// with the despatch that will be slowest to act under the `staff` as it is now.
fn obey_all<'d>(
    despatches: &'d [Despatch],
    staff: &Staff,
    then: &mut Field,
    future: &mut Staff,
) -> Vec<(BrigadeId, &'d Despatch)> {
    let mut reached: Vec<(BrigadeId, &Despatch)> = Vec::new();
    for despatch in despatches {
        let known: Vec<BrigadeId> = then.commands(staff.army).map(|it| it.id).collect();
        let addressee = future.obey(then, despatch);
        let raised = then.commands(staff.army).map(|it| it.id).filter(|id| !known.contains(id));
        for brigade in [addressee].into_iter().chain(raised) {
            match reached.iter_mut().find(|(known, _)| *known == brigade) {
                Some((_, slowest)) if despatch.needs_test(staff.orders(despatch.brigade)) => {
                    *slowest = despatch
                }
                Some(_) => {}
                None => reached.push((brigade, despatch)),
            }
        }
    }
    reached
}

/// "; two lines", if the despatches reshape the brigade, which its standing orders do not show.
fn reshaping(field: &Field, despatches: &[Despatch], brigade: BrigadeId) -> String {
    let mut clauses =
        despatches.iter().filter(|it| it.brigade == brigade).flat_map(|it| &it.clauses);
    let last = clauses.rfind(|it| matches!(it, Clause::Lines(_)));
    last.map(|clause| format!("; {}", clause.spelling(field))).unwrap_or_default()
}

pub fn read_back(field: &Field, staff: &Staff, plan: &Plan) -> String {
    let despatches = plan.despatches(field);
    let (followed_up, untouched): (Vec<&Despatch>, Vec<&Despatch>) = staff
        .despatches
        .iter()
        .partition(|old| despatches.iter().any(|new| new.brigade == old.brigade));
    let (mut then, mut future) = (field.clone(), staff.clone());
    for earlier in followed_up {
        future.obey(&mut then, earlier);
    }
    let reached = obey_all(&despatches, staff, &mut then, &mut future);
    let mut lines = Vec::new();
    lines.extend(
        plan.ride().map(|ride| {
            format!("**{}**: {}.", field[staff.army].commander.name, riding(field, ride))
        }),
    );
    for &(brigade, despatch) in reached.iter().filter(|(brigade, _)| then.is_in_play(*brigade)) {
        let is_new = !field.commands(staff.army).any(|it| it.id == brigade);
        let origin = if is_new { " (a new command, under a regimental officer)" } else { "" };
        let lines_of = reshaping(field, &despatches, brigade);
        let orders = standing_orders(&then, &future, brigade);
        lines.push(format!(
            "**{}**{origin}: {orders}{lines_of}. *{}.*",
            then[brigade].name,
            timing(field, staff, despatch)
        ));
        lines.extend(
            warnings(&then, &future, brigade).into_iter().map(|warning| format!("⚠ {warning}")),
        );
    }
    let others = field.commands(staff.army).filter(|it| {
        reached.iter().all(|(brigade, _)| *brigade != it.id) && then.is_in_play(it.id)
    });
    let others = join(
        others.map(|it| format!("{} ({})", it.name, standing_orders(field, staff, it.id))),
        ", ",
    );
    lines.extend(
        (!others.is_empty()).then(|| {
            format!("Carrying on in {}: {others}.", turns(field.turn, field.bound_ends()))
        }),
    );
    lines.extend(on_the_road(field, staff));
    for earlier in untouched {
        if then.is_in_play(earlier.brigade) {
            future.obey(&mut then, earlier);
        }
    }
    lines.extend(risks(&then, &future));
    lines.join("\n")
}
