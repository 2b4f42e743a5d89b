//! Finding troops and places by name.

use super::super::field::Field;
use super::super::geometry::Spot;
use super::super::troops::{Flank, Worded};
use super::super::unit::{ArmyId, Name, Presence};
use super::{Fault, Goal, Who};
use crate::engine::names::{Found, NameError, find, fold};
use crate::engine::words::split;

/// An army's commander, brigades and units. A unit detached alone goes by its command's name.
pub fn roster(field: &Field, army: ArmyId) -> Vec<(Name, Who)> {
    let brigades =
        field.brigades.iter().filter(|it| it.army == army && field.roll(it.id).next().is_some());
    let units = field
        .units
        .iter()
        .filter(|unit| unit.army == army && field[unit.brigade].name != unit.name);
    std::iter::once((field[army].commander.name.clone(), Who::Commander(army)))
        .chain(brigades.map(|it| (it.name.clone(), Who::Brigade(it.id))))
        .chain(units.map(|it| (it.name.clone(), Who::Unit(it.id))))
        .collect()
}

pub fn everyone(field: &Field) -> Vec<(Name, Who)> {
    ArmyId::BOTH.into_iter().flat_map(|army| roster(field, army)).collect()
}

/// Objectives and features. A feature with an objective in it means that objective, and one that is
/// alone of its kind, or in having an objective, also goes by the name of its kind.
pub fn landmarks(field: &Field) -> Vec<(Name, Goal)> {
    let features = &field.ground.features;
    let objective = |nth: usize| {
        let within = |at| !features[nth].terrain.is_linear() && features[nth].holds(at);
        field.objectives.iter().position(|it| within(it.at)).map(Goal::Objective)
    };
    let mut named: Vec<_> = field
        .objectives
        .iter()
        .enumerate()
        .map(|(nth, it)| (it.name.clone(), Goal::Objective(nth)))
        .collect();
    for (nth, feature) in features.iter().enumerate() {
        let goal = objective(nth).unwrap_or(Goal::Feature(nth));
        let rivals = |other: usize| {
            other != nth
                && features[other].terrain == feature.terrain
                && (objective(other).is_some() || objective(nth).is_none())
        };
        let kind = (!(0..features.len()).any(rivals)).then(|| feature.terrain.word().into());
        for name in feature.name.clone().into_iter().chain(kind) {
            if named.iter().all(|(taken, _)| *taken != name) {
                named.push((name, goal));
            }
        }
    }
    named
}

/// A prefix that fits a brigade and its own battery means the brigade.
fn pick<T: Copy + PartialEq>(
    typed: &str,
    named: &[(Name, T)],
    lacking: &str,
) -> Result<T, NameError> {
    // Drafts and suggestions spell names in full, and folding every name to find one is slow.
    let ends_alike =
        |name: &Name| name.bytes().last().map(|it| it.to_ascii_lowercase()) == typed.bytes().last();
    if let Some((_, thing)) = named.iter().find(|(name, _)| ends_alike(name) && fold(name) == typed)
    {
        return Ok(*thing);
    }
    let name = |thing: T| {
        named
            .iter()
            .find(|(_, it)| *it == thing)
            .map_or(String::new(), |(name, _)| name.to_string())
    };
    let found = find(typed, named.iter().map(|(name, thing)| (name, *thing)));
    if let Found::Several(things) = &found {
        let leads = |first: T| {
            let opening = format!("{} ", name(first));
            things.iter().all(|&other| other == first || name(other).starts_with(&opening))
        };
        if let Some(&first) = things.iter().find(|&&it| leads(it)) {
            return Ok(first);
        }
    }
    found.one(typed, lacking, name)
}

pub fn anyone(field: &Field, typed: &str) -> Result<Who, Fault> {
    Ok(pick(typed, &everyone(field), "There is no general, brigade or unit")?)
}

pub fn own(field: &Field, army: ArmyId, typed: &str) -> Result<Who, Fault> {
    let found = pick(typed, &roster(field, army), "You have no general, brigade or unit");
    found.map_err(|error| match (&error, anyone(field, typed)) {
        (NameError::Unknown { .. }, Ok(who)) => Fault::NotYours(who.name(field).into()),
        _ => error.into(),
    })
}

/// `x/y`, if that is its shape.
fn point(field: &Field, typed: &str) -> Option<Result<Goal, Fault>> {
    if !typed.chars().all(|c| c.is_ascii_digit() || "/ -.".contains(c))
        || typed.chars().all(|c| c.is_ascii_digit())
    {
        return None;
    }
    let Some((x, y)) =
        typed.split_once('/').filter(|(_, y)| !y.contains('/') && !typed.contains('.'))
    else {
        return Some(Err(Fault::NotAPoint));
    };
    let read =
        |text: &str, most: f32| text.trim().parse::<u16>().ok().filter(|&n| f32::from(n) <= most);
    let size = field.ground.size;
    Some(match (read(x, size.x), read(y, size.y)) {
        (Some(x), Some(y)) => Ok(Goal::Point(x, y)),
        _ if [x, y].iter().any(|it| it.trim().parse::<f64>().is_err()) => Err(Fault::NotAPoint),
        _ => Err(Fault::OffTheTable { typed: typed.to_owned(), size }),
    })
}

/// A place. Troops of `likely` are looked for first, where both sides have a name that starts so.
pub fn place(field: &Field, likely: ArmyId, typed: &str) -> Result<Goal, Fault> {
    let typed = typed.strip_prefix("the ").unwrap_or(typed);
    if let Some(point) = point(field, typed) {
        return point;
    }
    for &flank in Flank::ALL {
        if let Some(name) = typed.strip_prefix(&format!("{flank} of ")) {
            return match place(field, likely, name)?.brigade(field) {
                Some(brigade) => Ok(Goal::Beside(brigade, flank)),
                None => Err(Fault::needs(&format!("{flank} of"), "a brigade")),
            };
        }
    }
    let troops = |army| {
        roster(field, army).into_iter().filter_map(|(name, who)| match who {
            Who::Commander(_) => None,
            Who::Brigade(id) => Some((name, Goal::Brigade(id))),
            Who::Unit(id) => Some((name, Goal::Unit(id))),
        })
    };
    let mut named: Vec<_> = landmarks(field).into_iter().chain(troops(likely)).collect();
    let what = "There is no place, brigade or unit";
    let likeliest = pick(typed, &named, what);
    named.extend(troops(likely.enemy()));
    match pick(typed, &named, what) {
        Err(NameError::Ambiguous { .. }) if likeliest.is_ok() => Ok(likeliest?),
        Err(_) if typed.parse::<u32>().is_ok() => Err(Fault::NotAPoint),
        found => Ok(found?),
    }
}

/// Where to centre a close-up.
pub fn focus(field: &Field, typed: &str) -> Result<Spot, Fault> {
    let typed = split(typed).join(" ");
    let commander = ArmyId::BOTH
        .into_iter()
        .find(|&army| anyone(field, &typed).is_ok_and(|who| who == Who::Commander(army)));
    if let Some(army) = commander {
        return Ok(field[army].commander.at);
    }
    let goal = place(field, field.terms.defender, &typed)?;
    let at = match goal {
        Goal::Unit(id) if field[id].presence != Presence::Attached => Some(field[id].pose.at),
        _ => goal.brigade(field).map(|id| field.brigadier(id)),
    };
    at.or(goal.spot(field, field.terms.defender))
        .ok_or_else(|| Fault::Gone(goal.name(field).into()))
}
