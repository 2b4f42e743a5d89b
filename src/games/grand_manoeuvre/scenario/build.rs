//! From a scenario file to the opening position.

use std::collections::BTreeSet;

use toml::Spanned;

use super::super::battle::Battle;
use super::super::field::{Army, Commander, Field, Terms};
use super::super::geometry::Pose;
use super::super::ground::Ground;
use super::super::numbers::{MODIFIERS, Numbers};
use super::super::orders::Task;
use super::super::rules::deploy::Battalion;
use super::super::staff::Staff;
use super::super::troops::{Class, Kind, Nation, Worded};
use super::super::unit::{ArmyId, Brigade, BrigadeId, Name, Post, Presence, Spirit, Unit, UnitId};
use super::Scenario;
use super::file::{ArmyEntry, BrigadeEntry, File, UnitEntry};
use super::{landscape, limits};
use crate::engine::names::{fold, slug};
use crate::engine::{Mistakes, ScenarioError, Side, SourceFile};
use crate::text::{list, shorten};

const BOUND: u32 = 3;
/// For a nation with no drill book: the one that has nothing of its own for line troops.
const USUAL_DRILL: Nation = Nation::Austrian;

type Built<T> = Result<T, ScenarioError>;

/// Where there is a mistake, something stands in for the value, so that the rest is checked.
pub fn build(source: SourceFile, file: &File, mistakes: &mut Mistakes) -> Built<Scenario> {
    let id = mistakes.note(source.id(&file.id)).unwrap_or_default();
    let title = mistakes.note(source.title(&file.title)).unwrap_or_default();
    let story = mistakes.note(source.text(&file.story, "story", 0..=1200)).unwrap_or_default();
    let turns = mistakes.note(source.within(&file.turns, "turns", limits::TURNS)).unwrap_or(1);
    let ground = landscape::ground(&source, file, mistakes)?;
    let [first, second] = &file.army[..] else {
        let cause = "a scenario has two armies, each under [[army]]";
        return Err(file
            .army
            .last()
            .map_or(ScenarioError::new(cause), |last| source.fault(last, cause)));
    };
    let armies = [first, second].map(|entry| army(&source, entry.get_ref(), &ground, mistakes));
    mistakes.note(source.ensure(
        slug(&armies[0].name) != slug(&armies[1].name),
        second,
        "both armies have one name; give this one a `name`",
    ));
    let defender = ArmyId::BOTH
        .into_iter()
        .find(|army| fold(&armies[army.index()].name) == fold(file.defender.get_ref()));
    let cause = format!("the defender is {} or {}", armies[0].name, armies[1].name);
    let defender = defender.ok_or_else(|| source.fault(&file.defender, cause));
    let defender = mistakes.note(defender).unwrap_or(ArmyId::BOTH[0]);
    let sides = armies.each_ref().map(|army| Side::named(&army.name));
    let par = file.par.as_ref().and_then(|par| mistakes.note(source.par(par, &sides)));
    let mut field = Field {
        terms: Terms {
            title: title.into(),
            year: file.year,
            turns,
            bound: BOUND,
            rifles: file.rifles,
            defender,
            dusk: file.dusk,
            par,
        },
        numbers: numbers(&source, file, mistakes)?,
        objectives: landscape::objectives(&source, file, &ground, defender, mistakes),
        ground,
        turn: 1,
        lead: Default::default(),
        armies,
        brigades: Vec::new(),
        units: Vec::new(),
        screen: Vec::new(),
        marks: Vec::new(),
        moments: Vec::new(),
        ending: None,
    };
    let entries = enlist_all(&source, &mut field, [first, second], mistakes)?;
    number_twins(&mut field);
    check_names(&source, file, &field, &entries, mistakes);
    check_places(&source, &field, &entries, mistakes);
    let mut staffs = ArmyId::BOTH.map(|army| Staff::new(&field, army));
    for (brigade, _) in
        field.brigades.iter().zip(entries).filter(|(_, entry)| entry.get_ref().reserve)
    {
        staffs[brigade.army.index()].orders_mut(brigade.id).task = Task::Reserve;
    }
    let remarks = file.army.iter().filter_map(|entry| drill_remark(entry.get_ref())).collect();
    let opening = Battle { field, staffs, luck: 0.0 };
    Ok(Scenario { id, story, opening, remarks })
}

fn numbers(source: &SourceFile, file: &File, mistakes: &mut Mistakes) -> Built<Numbers> {
    let mut checked = |value| mistakes.note(source.within(value, "a modifier", MODIFIERS));
    let mut numbers = Numbers::built_in().map_err(ScenarioError::new)?.clone();
    numbers.artillery.extend(file.artillery.iter().filter_map(|(&k, v)| Some((k, checked(v)?))));
    numbers.combat.extend(file.combat.iter().filter_map(|(&k, v)| Some((k, checked(v)?))));
    Ok(numbers)
}

fn army(source: &SourceFile, entry: &ArmyEntry, ground: &Ground, mistakes: &mut Mistakes) -> Army {
    let commander = &entry.commander;
    let nation = Nation::from_word(entry.nation.get_ref().trim());
    let mut named = |name: &Spanned<String>| {
        mistakes.note(limits::name(source, name)).unwrap_or_else(|| name.get_ref().as_str().into())
    };
    let name = match (&entry.name, nation) {
        (None, Some(nation)) => nation.word().into(),
        (name, _) => named(name.as_ref().unwrap_or(&entry.nation)),
    };
    let general = named(&commander.name);
    let at = mistakes.note(limits::on_table(source, &commander.at, ground)).unwrap_or_default();
    let maddened_on = entry.maddened_on.as_ref();
    Army {
        name,
        nation: entry.drill.or(nation).unwrap_or(USUAL_DRILL),
        edge: entry.edge,
        commander: Commander { name: general, rating: commander.rating, at },
        maddened_on: maddened_on
            .and_then(|die| mistakes.note(source.within(die, "maddened_on", limits::MADDENED))),
        escapes_from: entry.escapes_from,
    }
}

/// Says which drill book an army was given, if its file named none.
fn drill_remark(entry: &ArmyEntry) -> Option<String> {
    let nation = entry.nation.get_ref().trim();
    (entry.drill.is_none() && Nation::from_word(nation).is_none()).then(|| {
        let books = list(Nation::WORDS, "or");
        format!(
            "The game has no {} drill book, so that army skirmishes by the {USUAL_DRILL} one. Its \
             key drill can be {books}.",
            shorten(nation, 40)
        )
    })
}

/// Puts on the field each brigade that has no mistake, and gives their entries in order.
fn enlist_all<'f>(
    source: &SourceFile,
    field: &mut Field,
    armies: [&'f Spanned<ArmyEntry>; 2],
    mistakes: &mut Mistakes,
) -> Built<Vec<&'f Spanned<BrigadeEntry>>> {
    let mut entries = Vec::new();
    for (army, entry) in ArmyId::BOTH.into_iter().zip(armies) {
        let (brigades, before) = (&entry.get_ref().brigade, mistakes.count());
        source.at_most(brigades, limits::MOST_BRIGADES, "brigades in an army")?;
        for brigade in brigades {
            match mistakes.note(enlist(source, field, army, brigade)) {
                Some(()) => entries.push(brigade),
                None => {
                    field.brigades.truncate(entries.len());
                    field.units.retain(|unit| usize::from(unit.brigade.0) < entries.len());
                }
            }
        }
        let present = field.troops(army).any(Unit::counts) || mistakes.count() > before;
        let cause = "an army needs a brigade on the table at the start";
        mistakes.note(source.ensure(present, entry, cause));
    }
    Ok(entries)
}

fn enlist(
    source: &SourceFile,
    field: &mut Field,
    army: ArmyId,
    spanned: &Spanned<BrigadeEntry>,
) -> Built<()> {
    let entry = spanned.get_ref();
    let cause = format!("a brigade has {} units at most", limits::MOST_UNITS);
    source.ensure(entry.first.len() + entry.second.len() <= limits::MOST_UNITS, spanned, cause)?;
    let facing = source.within(&entry.facing, "a facing", 0..=359)?.into();
    let (id, guide) = (
        BrigadeId(field.brigades.len() as u16),
        Pose::new(limits::on_table(source, &entry.at, &field.ground)?, facing),
    );
    let enters = entry.enters.filter(|&turn| turn > 1);
    field.brigades.push(Brigade {
        id,
        name: limits::name(source, &entry.name)?,
        army,
        rating: entry.rating,
        guide,
        home: guide,
        regulating: UnitId(field.units.len() as u16),
        spirit: Spirit::Willing,
        enters,
        parent: None,
        drill: entry.drill,
    });
    let mut mistakes = Mistakes::default();
    for (line, second_line) in [(&entry.first, false), (&entry.second, true)] {
        for (listed, file) in line.iter().zip(0..) {
            let Some(mut unit) = mistakes.note(unit(source, field, id, listed)) else { continue };
            unit.post = Post { second_line, file, ..Post::default() };
            unit.presence = match (unit.kind, enters) {
                (Kind::Companies, _) => Presence::Attached,
                (_, Some(_)) => Presence::Awaited,
                _ => Presence::Present,
            };
            field.units.push(unit);
        }
    }
    mistakes.or(Ok(()))?;
    source.ensure(
        !field.arrayed(id).is_empty(),
        spanned,
        "a brigade needs a battalion, a regiment or a battery",
    )?;
    field.lay_out(id, |unit| unit.formation);
    for unit in field.arrayed(id) {
        field[unit].pose = field.post_of(&field[unit]);
    }
    Ok(())
}

fn unit(
    source: &SourceFile,
    field: &Field,
    brigade: BrigadeId,
    spanned: &Spanned<UnitEntry>,
) -> Built<Unit> {
    let (entry, army) = (spanned.get_ref(), field[brigade].army);
    let kind = entry.kind.unwrap_or(Kind::Line);
    let name: Name = match &entry.name {
        Some(name) => limits::name(source, name)?,
        None if kind.is_battery() => format!("{} battery", field[brigade].name).into(),
        None => {
            return Err(
                source.fault(spanned, "this unit needs a `name`; only a battery can do without")
            );
        }
    };
    let (bases, most) =
        (entry.bases.unwrap_or(limits::usual_bases(kind)), limits::most_bases(kind));
    source.ensure(
        (1..=most).contains(&bases),
        spanned,
        format!("{name} must have 1 to {most} bases"),
    )?;
    let class =
        entry.class.or(Battalion::formed_class(field.drill(brigade), kind)).unwrap_or(Class::C);
    let mut unit = Unit::new(
        UnitId(field.units.len() as u16),
        name.clone(),
        army,
        brigade,
        kind,
        class,
        bases,
    );
    let armed = kind.is_infantry() || !entry.rifles && !entry.regimental_guns;
    source.ensure(armed, spanned, "only infantry has `rifles` or `regimental_guns`")?;
    source.ensure(
        kind.is_battery() || !entry.horse,
        spanned,
        "`horse` is for a battery; for cavalry, set `kind`",
    )?;
    (unit.rifles, unit.regimental_guns, unit.horse) =
        (entry.rifles, entry.regimental_guns, entry.horse);
    if let Some(formation) = entry.formation {
        let possible = limits::can_be_in(field, &unit, formation);
        source.ensure(possible, spanned, format!("{name} cannot be {}", formation.phrase()))?;
        unit.formation = formation;
    }
    Ok(unit)
}

/// Battalions of one name are a regiment, and are numbered.
fn number_twins(field: &mut Field) {
    for nth in 0..field.units.len() {
        let unit = &field.units[nth];
        let twins: Vec<UnitId> = field
            .units
            .iter()
            .filter(|it| it.army == unit.army && it.regiment == unit.regiment)
            .map(|it| it.id)
            .collect();
        if let Some(place) = twins.iter().position(|&id| id == unit.id).filter(|_| twins.len() > 1)
        {
            field.units[nth].name = format!("{} {}", unit.regiment, place + 1).into();
        }
    }
}

/// No two things share a name.
fn check_names(
    source: &SourceFile,
    file: &File,
    field: &Field,
    entries: &[&Spanned<BrigadeEntry>],
    mistakes: &mut Mistakes,
) {
    let landmarks = file.objective.iter().map(|it| &it.get_ref().name);
    let commanders = file.army.iter().map(|it| &it.get_ref().commander.name);
    let brigades = entries.iter().map(|it| &it.get_ref().name);
    // A feature may share its name with the objective in it.
    let features = file.terrain.iter().filter_map(|it| it.get_ref().name.as_ref()).filter(|name| {
        landmarks.clone().all(|landmark| landmark.get_ref().trim() != name.get_ref().trim())
    });
    let written = landmarks.clone().take(limits::MOST_OBJECTIVES).chain(commanders);
    let written = written.chain(brigades).chain(features);
    let written = written.map(|name| (name.get_ref().as_str(), name.span()));
    let units = field.units.iter().map(|it| (&*it.name, entries[usize::from(it.brigade.0)].span()));
    let mut taken = BTreeSet::new();
    for (name, span) in written.chain(units).filter(|(name, _)| !taken.insert(fold(name))) {
        let cause = format!("the name {name} is used twice; change one of them");
        mistakes.add(ScenarioError::at(source.0, span.start, cause));
    }
}

/// Each unit stands on the table, and clear of the others. A brigade gets one mistake at most.
fn check_places(
    source: &SourceFile,
    field: &Field,
    entries: &[&Spanned<BrigadeEntry>],
    mistakes: &mut Mistakes,
) {
    let misplaced = |unit: &Unit| {
        if field.ground.overhang(&unit.footprint()).length() >= 0.01 {
            let name = &unit.name;
            return Some(format!("{name} would stand off the table; move its brigade further in"));
        }
        let other = field.occupant(&unit.footprint(), unit.id);
        let other = other.filter(|other| unit.is_on_table() && other.id < unit.id)?;
        Some(format!("{} would stand on {}; move one of their brigades", unit.name, other.name))
    };
    for (brigade, entry) in field.brigades.iter().zip(entries) {
        let units = field.units.iter().filter(|unit| unit.brigade == brigade.id);
        let mut units = units.filter(|unit| unit.presence != Presence::Attached);
        if let Some(cause) = units.find_map(misplaced) {
            mistakes.add(source.fault(&entry.get_ref().at, cause));
        }
    }
}
