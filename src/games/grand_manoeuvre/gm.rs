//! What a GM may mend: a unit, a commander, a brigade's spirit, an objective, the length of the
//! game, and the tables of modifiers.

use std::collections::BTreeMap;

use super::battle::Battle;
use super::field::Field;
use super::geometry::{Pose, Spot, spelt};
use super::numbers::MODIFIERS;
use super::orders::names::{anyone, place};
use super::orders::{Fault, Goal, Who, facing};
use super::scenario::limits::{TURNS, can_be_in, most_bases};
use super::troops::{Class, Condition, Formation, Morale, Worded};
use super::umpire::{COMBAT_MODIFIERS, modifier_tables};
use super::unit::{ArmyId, BrigadeId, Presence, Spirit, UnitId};
use crate::engine::names::fold;
use crate::engine::words::{has_inside_number, split};
use crate::engine::{Refusal, Suggestion};
use crate::tables::Table;
use crate::text::{UserText, count, join, people};

const MOST_TURNS: u32 = *TURNS.end();

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::new(fault.to_string())
    }
}

pub fn examples(field: &Field) -> Vec<Suggestion> {
    let mut examples = Vec::new();
    let mut offer = |order: String, meaning: &str| examples.push(Suggestion::new(order, meaning));
    if let Some(unit) = field.on_table().find(|unit| unit.kind.is_battalion()) {
        let (name, brigade) = (fold(&unit.name), &field[unit.brigade]);
        offer(
            format!(
                "{name}: at {}, face {}",
                spelt(unit.pose.offset(0.0, 3.0)),
                unit.pose.facing().round()
            ),
            "Move or turn a unit",
        );
        offer(
            format!("{name}: shaken, disordered"),
            "Or good order, broken, dispersed, maddened, steady",
        );
        offer(format!("{name}: square"), "Set its formation");
        offer(format!("{name}: class b, bases 3"), "Set its class or strength");
        offer(
            format!("{}: at {}", fold(&brigade.name), spelt(brigade.guide.offset(0.0, 3.0))),
            "Move a whole brigade",
        );
        offer(format!("{}: willing", fold(&brigade.name)), "Or beaten");
    }
    let commander = &field[field.terms.defender].commander;
    offer(format!("{}: at {}", fold(&commander.name), spelt(commander.at)), "Move a commander");
    if let Some(objective) = field.objectives.first() {
        offer(
            format!("{}: {}", fold(&objective.name), fold(&field[objective.holder.enemy()].name)),
            "Say who holds an objective",
        );
    }
    offer(format!("turns: {}", (field.terms.turns + 3).min(MOST_TURNS)), "Set the last turn");
    examples.retain(|example| edit(&mut field.clone(), &example.order).is_ok());
    examples
}

/// Takes an edited field as the battle's. A unit keeps a formation that the GM has given it.
pub fn adopt(battle: &mut Battle, field: Field) {
    for (new, old) in field.units.iter().zip(&battle.field.units) {
        if new.formation != old.formation && new.kind.can_form(new.formation) {
            battle.staffs[new.army.index()].drill.insert(new.id, new.formation);
        }
    }
    battle.field = field;
}

/// Makes an edit and says what it did. After a refusal the field is not to be kept.
pub fn edit(field: &mut Field, text: &str) -> Result<String, Refusal> {
    let shape = || {
        Refusal::new("An edit is a name, a colon and the changes. `/gm edit` alone gives examples.")
    };
    if has_inside_number(text, '.') {
        return Err(Fault::NotAPoint.into());
    }
    let words = split(text).join(" ");
    let (name, changes) =
        words.split_once(':').map(|(name, rest)| (name.trim(), rest.trim())).ok_or_else(shape)?;
    let changes: Vec<&str> =
        changes.split(',').map(str::trim).filter(|change| !change.is_empty()).collect();
    let &[first, ..] = &changes[..] else { return Err(shape()) };
    if name == "turns" {
        let turns = first
            .parse()
            .ok()
            .filter(|turns| (field.turn..=MOST_TURNS).contains(turns) && changes.len() == 1);
        field.terms.turns = turns.ok_or_else(|| {
            Refusal::new(format!("The last turn must be from {} to {MOST_TURNS}.", field.turn))
        })?;
        return Ok(format!("The battle now ends after turn {}.", field.terms.turns));
    }
    if let Ok(Goal::Objective(nth)) = place(field, field.terms.defender, name) {
        let holder = ArmyId::BOTH.into_iter().find(|&army| changes == [fold(&field[army].name)]);
        let sides = || {
            Refusal::new(format!(
                "An objective is held by `{}` or `{}`.",
                fold(&field.armies[0].name),
                fold(&field.armies[1].name)
            ))
        };
        field.objectives[nth].holder = holder.ok_or_else(sides)?;
        return Ok(format!(
            "The {} now hold {}.",
            people(&field[field.objectives[nth].holder].name),
            field.objectives[nth].name
        ));
    }
    let who = anyone(field, name)?;
    let mut done = Vec::new();
    for change in changes {
        done.push(match who {
            Who::Commander(army) => {
                let to = change
                    .strip_prefix("at ")
                    .ok_or_else(|| unknown(change, "A commander can be put `at 60/40`"))?;
                field[army].commander.at = point(field, to)?;
                format!("at {}", spelt(field[army].commander.at))
            }
            Who::Brigade(id) => mend_brigade(field, id, change)?,
            Who::Unit(id) => mend_unit(field, id, change)?,
        });
    }
    let touched =
        |id: UnitId, field: &Field| who == Who::Unit(id) || who == Who::Brigade(field[id].brigade);
    for unit in field.on_table().filter(|unit| touched(unit.id, field)) {
        if let Some(other) = field.occupant(&unit.footprint(), unit.id) {
            return Err(Refusal::new(format!(
                "{} would stand on {}. Choose a place further off.",
                unit.name, other.name
            )));
        }
        if !field.ground.holds(unit.footprint().centre) {
            return Err(Refusal::new(format!(
                "{} would stand off the table. Choose a place further in.",
                unit.name
            )));
        }
    }
    // Its skirmishers are placed afresh in the next turn.
    field.screen = field
        .screen
        .iter()
        .filter(|base| !touched(base.host, field) && !touched(base.owner, field))
        .cloned()
        .collect();
    Ok(format!("{} is now {}.", who.name(field), join(done, ", ")))
}

fn unknown(change: &str, advice: &str) -> Refusal {
    Refusal::new(format!(
        "“{}” is not a change that can be made. {advice}.",
        UserText::echo(change)
    ))
}

fn point(field: &Field, typed: &str) -> Result<Spot, Refusal> {
    let army = field.terms.defender;
    let goal = Some(place(field, army, typed)?).filter(|goal| !goal.is_troops());
    goal.and_then(|goal| goal.spot(field, army)).ok_or_else(|| Fault::NotAPoint.into())
}

/// The pose after `at` or `face`, and the words for it.
fn shift(field: &Field, pose: Pose, change: &str) -> Result<Option<(Pose, String)>, Refusal> {
    Ok(match change.split_once(' ') {
        Some(("at", to)) => {
            Some(point(field, to)?).map(|at| (Pose { at, ..pose }, format!("at {}", spelt(at))))
        }
        Some(("face", way)) => {
            Some(facing(way)?).map(|to| (Pose::new(pose.at, to.into()), format!("facing {to}°")))
        }
        _ => None,
    })
}

fn mend_brigade(field: &mut Field, id: BrigadeId, change: &str) -> Result<String, Refusal> {
    if let Some((guide, words)) = shift(field, field[id].guide, change)? {
        field[id].guide = guide;
        for unit in field.arrayed(id) {
            field[unit].pose = field.post_of(&field[unit]);
            field[unit].track.clear();
        }
        return Ok(words);
    }
    match (change, &field.roll(id).map(|unit| unit.id).collect::<Vec<_>>()[..]) {
        ("willing", _) => field[id].spirit = Spirit::Willing,
        ("beaten", _) => field[id].spirit = Spirit::Beaten,
        // A unit detached alone has its command's name.
        (_, &[only]) => return mend_unit(field, only, change),
        _ => {
            return Err(unknown(
                change,
                "A brigade takes `at 60/40`, `face west`, `willing` or `beaten`",
            ));
        }
    }
    Ok(change.to_owned())
}

fn mend_unit(field: &mut Field, id: UnitId, change: &str) -> Result<String, Refusal> {
    if let Some((pose, words)) = shift(field, field[id].pose, change)? {
        if field[id].presence == Presence::Attached {
            return Err(Refusal::new(format!(
                "{} goes wherever its brigade's screen does.",
                field[id].name
            )));
        }
        (field[id].pose, field[id].track) = (pose, Vec::new());
        // A unit with comrades will make for its post again. One with none takes its post with it.
        let brigade = field[id].brigade;
        if field.members(brigade).all(|unit| unit.id == id) {
            (field[brigade].regulating, field[brigade].guide.heading) = (id, pose.heading);
            field.dress_on_regulating(brigade);
        }
        return Ok(words);
    }
    let formation = Formation::from_word(change).filter(|&it| can_be_in(field, &field[id], it));
    let unit = &mut field[id];
    let most = most_bases(unit.kind);
    match (change.split_once(' '), Morale::from_word(change), formation) {
        (_, Some(morale), _) => {
            unit.condition = Condition { maddened: false, ..unit.condition.at(morale) }
        }
        (.., Some(formation)) => {
            (unit.formation, unit.at_bay) = (formation, false);
            return Ok(formation.phrase());
        }
        (Some(("class", class)), ..) => {
            unit.class = Class::from_word(class)
                .ok_or_else(|| Refusal::new("A class is A, B, C, D or E."))?;
            return Ok(unit.class.label().to_owned());
        }
        (Some(("bases", bases)), ..) => {
            let bases = bases.parse().ok().filter(|bases| (1..=most).contains(bases));
            unit.bases = bases.ok_or_else(|| {
                Refusal::new(format!("{} may have 1 to {most} bases.", unit.name))
            })?;
            (unit.bases_at_first, unit.skirmishers_lost) = (unit.bases, 0);
            return Ok(format!("{} strong", count(unit.bases, "base", "bases")));
        }
        _ if change == "disordered" => unit.condition.disordered = true,
        _ if change == "steady" => unit.condition = Condition::FRESH,
        _ if change == "maddened" => {
            unit.condition = Condition { maddened: true, ..Condition::FRESH }
        }
        _ => {
            let advice = "A unit takes `at 60/40`, `face west`, a formation that it can be in, \
                 `good order`, `shaken`, `broken`, `dispersed`, `disordered`, `maddened`, \
                 `steady`, `class b` or `bases 3`";
            return Err(unknown(change, advice));
        }
    }
    unit.bases = unit.bases.max(1);
    Ok(if change == "good order" { "in good order" } else { change }.to_owned())
}

pub fn house_tables(battle: &Battle) -> Vec<Table> {
    modifier_tables(&battle.field.numbers).into()
}

pub fn replace_table(battle: &mut Battle, title: &str, house: &Table) -> Result<(), Refusal> {
    fn read<F: Worded + Ord>(house: &Table) -> Result<BTreeMap<F, i8>, Refusal> {
        let value = |(row, &factor): (usize, &F)| {
            let cell = house.cell(row, 0);
            let why = || {
                Refusal::new(format!(
                    "Row {} has “{}”. A modifier is a number from -6 to +6.",
                    factor.word(),
                    UserText::echo(cell)
                ))
            };
            cell.trim_start_matches('\'')
                .parse()
                .ok()
                .filter(|value| MODIFIERS.contains(value))
                .map(|value| (factor, value))
                .ok_or_else(why)
        };
        F::ALL.iter().enumerate().map(value).collect()
    }
    let numbers = &mut battle.field.numbers;
    let old = modifier_tables(numbers).into_iter().find(|table| table.title == title);
    let old = old.ok_or_else(|| Refusal::new("That table cannot be replaced."))?;
    if house.rows.headings != old.rows.headings {
        return Err(Refusal::new(format!(
            "The rows of {title} must stay as they are: {}.",
            join(&old.rows.headings, ", ")
        )));
    }
    if title == COMBAT_MODIFIERS {
        numbers.combat = read(house)?;
    } else {
        numbers.artillery = read(house)?;
    }
    Ok(())
}
