//! The odds of an attack's first combat, if the enemy stays as he is. No die is thrown.

use super::super::field::{Field, least};
use super::super::geometry::{Cm, Pose};
use super::super::orders::{Goal, Task};
use super::super::rules::Test;
use super::super::rules::combat::{Blow, Fighter};
use super::super::rules::march::form_square;
use super::super::rules::morale::chance;
use super::super::staff::Staff;
use super::super::troops::Formation;
use super::super::unit::{BrigadeId, Unit, UnitId};
use super::combat::{fighter, pairs};
use crate::map::Vector;

/// How far from its target a charge comes to rest.
const CONTACT: Cm = 0.3;

/// The first two units to meet, and the chances of the attacker's.
pub struct Prospect {
    pub unit: UnitId,
    pub enemy: UnitId,
    pub wins: f64,
    pub drives_back: f64,
    pub loses: f64,
    pub driven_back: f64,
}

impl Prospect {
    /// `None` unless the brigade is to attack, and has a steady unit and an enemy to send it at.
    pub fn of(field: &Field, staff: &Staff, brigade: BrigadeId) -> Option<Self> {
        let orders = staff.orders(brigade);
        let Task::Attack(goal) = orders.task else { return None };
        let (unit, enemy) = first_to_meet(field, brigade, goal)?;
        let mut then = field.clone();
        let is_new = !field.opponents(unit).any(|it| it.id == enemy.id);
        if is_new {
            let ordered = orders.on_arrival.filter(|_| unit.kind.is_infantry());
            then[unit.id].formation = ordered.unwrap_or(staff.formation(unit));
            then[unit.id].pose = upon(field, unit, enemy);
        }
        let pairs = pairs(&then);
        let [ours, theirs] = [(unit.id, enemy.id, is_new), (enemy.id, unit.id, false)].map(
            |(id, other, attacking)| fighter(&then, &then[id], &then[other], &pairs, attacking),
        );
        let answered = if is_new { answer(&then, &then[unit.id], enemy, theirs) } else { None };
        let (share, ready) = answered.unwrap_or((0.0, theirs));
        let margins = |theirs: Fighter| {
            let total =
                move |one: Fighter, other, die| one.roll(&other, &field.numbers, die).total();
            (0..36).map(move |n| total(ours, theirs, 1 + n / 6) - total(theirs, ours, 1 + n % 6))
        };
        let chance_of = |test: fn(i32) -> bool| {
            let ways = |theirs| margins(theirs).filter(|&margin| test(margin)).count() as f64;
            (share * ways(ready) + (1.0 - share) * ways(theirs)) / 36.0
        };
        Some(Self {
            unit: unit.id,
            enemy: enemy.id,
            wins: chance_of(|margin| margin > 0),
            drives_back: chance_of(|margin| Blow::of(margin).drives_back()),
            loses: chance_of(|margin| margin < 0),
            driven_back: chance_of(|margin| Blow::of(-margin).drives_back()),
        })
    }
}

/// The nearest pair of the brigade's steady units and the enemies that its goal names, or that
/// stand on its way to a place.
fn first_to_meet(field: &Field, brigade: BrigadeId, goal: Goal) -> Option<(&Unit, &Unit)> {
    let army = field[brigade].army;
    let at = goal.spot(field, army)?;
    let is_aimed_at = |enemy: &&Unit| match goal {
        Goal::Unit(id) => enemy.id == id,
        Goal::Brigade(id) => enemy.brigade == id,
        _ => {
            let on_the_way = enemy.pose.at.onto(field[brigade].guide.at, at);
            enemy.footprint().distance(on_the_way) <= field.numbers.reach.halt
        }
    };
    let enemies = field.troops(army.enemy()).filter(|enemy| enemy.is_solid());
    let ours = field.members(brigade).filter(|it| it.is_close_packed() && it.is_steady());
    let meetings = ours.flat_map(|unit| {
        let is_met = move |it: &&Unit| field.engages(unit, it) || field.engages(it, unit);
        enemies.clone().filter(move |it| is_aimed_at(it) || is_met(it)).map(move |it| (unit, it))
    });
    least(meetings, |(unit, enemy)| unit.footprint().gap(&enemy.footprint()))
}

/// Where the unit would stand, having gone straight at the enemy until it could fight.
fn upon(field: &Field, unit: &Unit, enemy: &Unit) -> Pose {
    let nearest = enemy.footprint().nearest(unit.pose.at);
    let gap = if unit.kind.is_cavalry() { CONTACT } else { field.numbers.reach.combat - CONTACT };
    Pose::new(nearest.step_to(unit.pose.at, gap), (nearest - unit.pose.at).degrees())
}

/// The chance that the target of a charge forms square or counter-charges, and how it then fights.
fn answer(field: &Field, unit: &Unit, enemy: &Unit, theirs: Fighter) -> Option<(f64, Fighter)> {
    let Unit { kind, class, formation, condition, .. } = *enemy;
    if !unit.kind.is_cavalry() {
        None
    } else if kind.is_infantry() && formation != Formation::Square && !field.has_cover(enemy) {
        let forms = chance(|die| form_square(class, formation, condition.disordered, die));
        Some((forms, Fighter { formation: Formation::Square, ..theirs }))
    } else {
        let faces_it = enemy.footprint().has_in_front(&unit.footprint());
        let charges = chance(|die| Test::initiative(field.officer(enemy), die));
        (kind.is_cavalry() && enemy.is_steady() && faces_it)
            .then_some((charges, Fighter { attacking: true, ..theirs }))
    }
}
