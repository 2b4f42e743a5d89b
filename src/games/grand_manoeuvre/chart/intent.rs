//! A player's own orders on their map: those that stand, those on the road, and a draft.

use super::super::battle::Outlook;
use super::super::field::Field;
use super::super::geometry::Spot;
use super::super::orders::{Goal, Plan, Task};
use super::super::staff::{Orders, Staff};
use super::super::turn::course::Course;
use super::super::unit::{ArmyId, BrigadeId};
use super::frame::Frame;
use super::livery::Livery;
use crate::map::{Canvas, Colour, INK, Point, Rect, VELLUM, Vector, path_length, point};

pub const PENDING: Colour = Colour::hex(0x7a2f8f);

/// A brigade's order, as the chart shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Intent {
    pub army: ArmyId,
    /// `None` is the commander's own ride.
    pub brigade: Option<BrigadeId>,
    /// Empty if it goes nowhere.
    pub path: Vec<Spot>,
    pub verb: &'static str,
    /// For an order that is not yet in force, the words on when it will be.
    pub pending: Option<String>,
    /// From where the aide set out, and where he is now.
    pub aide: Option<[Spot; 2]>,
}

fn intent(field: &Field, staff: &Staff, brigade: BrigadeId) -> Intent {
    let (orders, army, from) = (staff.orders(brigade), staff.army, field[brigade].guide.at);
    let mut path: Vec<Spot> = [from]
        .into_iter()
        .chain(orders.via.iter().filter_map(|goal| goal.spot(field, army)))
        .collect();
    let last_leg = Course::of(field, brigade, &Orders { via: Vec::new(), ..orders.clone() });
    // An attack's arrow stops at the enemy, and does not hide him.
    let meets_troops = orders.task.goal().is_some_and(Goal::is_troops) && last_leg.attacking;
    let short = if meets_troops { 3.0 } else { 0.0 };
    path.push(field.ground.clamp(last_leg.to).step_to(path[path.len() - 1], short));
    if path_length(&path) < 3.0 {
        path.clear();
    }
    Intent {
        army,
        brigade: Some(brigade),
        path,
        verb: orders.task.verb(),
        pending: None,
        aide: None,
    }
}

pub fn intents(view: &Outlook, plan: Option<&Plan>) -> Vec<Intent> {
    let field = &view.field;
    let Some(staff) = view.staff.as_ref().filter(|_| field.ending.is_none()) else {
        return Vec::new();
    };
    let mut intents: Vec<Intent> =
        field.commands(staff.army).map(|brigade| intent(field, staff, brigade.id)).collect();
    let (mut then, mut future) = (field.clone(), staff.clone());
    for despatch in
        staff.despatches.iter().chain(&plan.map(|plan| plan.despatches(field)).unwrap_or_default())
    {
        let brigade = future.obey(&mut then, despatch);
        let tested = despatch.needs_test(staff.orders(despatch.brigade));
        let ridden =
            (field.turn - despatch.sent.min(field.turn)) as f32 * field.numbers.command.courier;
        let brigadier = field.brigadier(despatch.brigade);
        let aide = despatch
            .from
            .step_to(brigadier, ridden.max(3.0).min(despatch.from.distance(brigadier) - 5.0));
        let new = Intent {
            pending: tested.then(|| format!("turn {} or later", despatch.due.max(field.turn))),
            aide: (despatch.due > despatch.sent).then_some([despatch.from, aide]),
            ..intent(&then, &future, brigade)
        };
        intents.retain(|old| {
            old.brigade != new.brigade || old.pending.is_none() && new.pending.is_some()
        });
        intents.push(new);
    }
    let ride = plan.and_then(Plan::ride).unwrap_or(staff.ride);
    let to = ride.and_then(|goal| {
        goal.brigade(field).map(|id| field.brigadier(id)).or(goal.spot(field, staff.army))
    });
    let from = field[staff.army].commander.at;
    let path = to.filter(|to| to.distance(from) > 8.0).map(|to| vec![from, to.step_to(from, 4.0)]);
    intents.extend(path.map(|path| Intent {
        army: staff.army,
        brigade: None,
        path,
        verb: Task::Hold.verb(),
        pending: None,
        aide: None,
    }));
    intents
}

pub fn order(canvas: &mut Canvas, path: &[Point], livery: Livery, pending: bool) {
    let pen = if pending {
        PENDING.pen(4.5).dashed(3.0, 10.0)
    } else {
        livery.colour.pen(4.5).dashed(16.0, 10.0)
    };
    canvas.line(path, VELLUM.opacity(0.6).pen(9.0));
    canvas.arrow(path, pen, 26.0);
}

pub fn envelope(canvas: &mut Canvas, centre: Point) {
    let corners = Rect::centred(centre, 28.0, 19.0).corners();
    canvas.polygon(&corners, VELLUM);
    canvas.outline(&corners, PENDING.pen(2.2));
    canvas.line(&[corners[0], centre + point(0.0, 2.0), corners[1]], PENDING.pen(1.8));
}

pub fn draw(canvas: &mut Canvas, frame: &Frame, field: &Field, intents: &[Intent]) {
    for intent in intents {
        let path = frame.path(&intent.path);
        match intent.brigade {
            Some(_) => {
                order(canvas, &path, Livery::of(field, intent.army), intent.pending.is_some())
            }
            None => canvas.arrow(&path, INK.pen(2.0).dashed(8.0, 6.0), 14.0),
        }
        if let Some(ride) = intent.aide {
            canvas.line(&frame.path(&ride), PENDING.pen(1.8).dashed(2.0, 6.0));
            envelope(canvas, frame.px(ride[1]));
        }
    }
}
