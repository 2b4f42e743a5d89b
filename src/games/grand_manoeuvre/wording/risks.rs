//! The odds of an army's attacks, and what may backfire.

use super::super::field::Field;
use super::super::orders::Task;
use super::super::rules::morale::Rally;
use super::super::staff::Staff;
use super::super::turn::prospect::Prospect;
use super::super::unit::{Brigade, Spirit, Unit};
use crate::engine::score::percent;
use crate::text::{count, join};

/// An army is warned when so few more losses would finish it.
const NEAR_COLLAPSE: usize = 2;

/// `staff` has the orders as they will be once all are obeyed.
pub fn risks(field: &Field, staff: &Staff) -> Vec<String> {
    let willing = field.commands(staff.army).filter(|it| it.spirit != Spirit::Beaten);
    let attacking = willing.filter(|it| matches!(staff.orders(it.id).task, Task::Attack(_)));
    let mut lines: Vec<_> = attacking.map(|it| attack(field, staff, it)).collect();
    let rallies =
        join(field.troops(staff.army).filter_map(|it| poor_rally(field, staff, it)), ", ");
    if !rallies.is_empty() {
        lines.push(format!(
            "⚠ A rally is likelier to fail for {rallies}. An officer nearby helps, and `rally \
             never` forbids it."
        ));
    }
    let margin = field.losses_to_collapse(staff.army);
    if (1..=NEAR_COLLAPSE).contains(&margin) {
        let units = count(margin, "more unit breaks", "more units break");
        let end = if field.par_decides() { "your army breaks" } else { "you lose the battle" };
        lines.push(format!("⚠ If {units}, **{end}**."));
    }
    lines
}

fn attack(field: &Field, staff: &Staff, brigade: &Brigade) -> String {
    let Some(odds) = Prospect::of(field, staff, brigade.id) else {
        return format!("🎲 {} has no steady unit with a formed enemy in its way.", brigade.name);
    };
    let warning = if odds.loses > odds.wins + 1e-9 { " ⚠ It is likelier to lose." } else { "" };
    format!(
        "🎲 {}, {} v. {}: **wins {}** (drives back {}), loses {} (driven back {}).{warning}",
        brigade.name,
        field[odds.unit].name,
        field[odds.enemy].name,
        percent(odds.wins),
        percent(odds.drives_back),
        percent(odds.loses),
        percent(odds.driven_back)
    )
}

/// A unit that is ordered to rally when it can, at less than an even chance.
fn poor_rally(field: &Field, staff: &Staff, unit: &Unit) -> Option<String> {
    let tries = staff.orders(unit.brigade).rallies(unit.morale());
    let chance = Rally::chance(unit.class, field.rallier(unit));
    (tries && chance < 0.5).then(|| {
        format!("{} ({} to pass, else {})", unit.name, percent(chance), unit.morale().worse(1))
    })
}
