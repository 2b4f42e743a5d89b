//! The channel's account of a bound.

use super::super::event::{Event, TestReason};
use super::super::field::{Cause, Field};
use super::super::orders::compass;
use super::super::rules::artillery::Fire;
use super::super::rules::morale::Reaction;
use super::super::rules::skirmish::Fate;
use super::super::troops::Morale;
use super::super::unit::{ArmyId, BrigadeId, Name};
use super::log::doomed;
use super::turns;
use crate::engine::{Addressed, Line, Report, Weight};
use crate::text::{count, join, list};

pub fn report(field: &Field, events: &[&Addressed<Event>]) -> Report {
    let title = &field.terms.title;
    if events.iter().any(|told| told.event == Event::Opened) {
        return Report {
            headline: format!("{title}, {}: the armies are drawn up", field.terms.year),
            lines: opening(field),
        };
    }
    if let Some(winner) =
        field.ending.filter(|it| it.cause == Cause::Resignation).and_then(|it| it.winner)
    {
        return Report {
            headline: format!(
                "{title}: {} gives up the field",
                field[winner.enemy()].commander.name
            ),
            lines: Vec::new(),
        };
    }
    let last = field.turn - u32::from(field.ending.is_none());
    let first = last - last.saturating_sub(1) % field.terms.bound;
    let all: Vec<&Event> = events.iter().map(|told| &told.event).collect();
    let mut lines =
        Vec::from_iter(ArmyId::BOTH.into_iter().filter_map(|army| marches(field, army, &all)));
    for turn in first..=last {
        let events: Vec<&Event> =
            events.iter().filter(|told| told.turn == turn).map(|told| &told.event).collect();
        let told = turn_lines(field, &events);
        if let Some(weight) = told.iter().map(|it| it.weight).max().filter(|_| first < last) {
            lines.push(Line::new(weight, format!("**Turn {turn}**")));
        }
        lines.extend(told);
    }
    lines.extend(all.iter().find_map(|event| match event {
        Event::OnTheRoad { brigades } => Some(Line::new(
            Weight::Vital,
            format!("Orders are still on the road to {}.", list(brigades, "and")),
        )),
        _ => None,
    }));
    lines.extend(hard_hit(field, &all));
    let news = all
        .iter()
        .filter_map(|event| news(event))
        .max_by_key(|(rank, _)| *rank)
        .map_or("both sides stand".to_owned(), |it| it.1);
    Report {
        headline: format!("{title}, {} of {}: {news}", turns(first, last), field.terms.turns),
        lines,
    }
}

/// What is left of each brigade in which a unit has lost a morale step.
fn hard_hit(field: &Field, events: &[&Event]) -> Option<Line> {
    let fell = |event: &&Event| match event {
        Event::Suffered { unit, aftermath, .. } if aftermath.lost_a_step => Some(unit.clone()),
        Event::Fired { target, fire, .. } if fire.after.morale > fire.before.morale => {
            Some(target.clone())
        }
        Event::Rallied { unit, rally } if !rally.succeeded() => Some(unit.clone()),
        Event::Doomed { unit, .. } => Some(unit.clone()),
        _ => None,
    };
    let hurt: Vec<Name> = events.iter().filter_map(fell).collect();
    let left = |id: BrigadeId| {
        let units = field.roll(id).filter(|unit| unit.counts());
        let steady = units.clone().filter(|unit| unit.is_steady()).count();
        let is_hit = units.clone().any(|unit| hurt.contains(&unit.name));
        is_hit.then(|| format!("{} {steady} of {}", field[id].name, units.count()))
    };
    let brigades = join(field.brigades.iter().filter_map(|it| left(it.id)), ", ");
    (!brigades.is_empty())
        .then(|| Line::new(Weight::Vital, format!("Units left steady: {brigades}.")))
}

fn opening(field: &Field) -> Vec<Line> {
    let army = |army: ArmyId| {
        let brigade = |id: BrigadeId| match field[id].enters {
            Some(turn) => format!("{} (from turn {turn})", field[id].name),
            None => field[id].name.to_string(),
        };
        let brigades = list(field.commands(army).map(|it| brigade(it.id)), "and");
        Line::new(
            Weight::Vital,
            format!("**{}**, under {}: {brigades}.", field[army].name, field[army].commander.name),
        )
    };
    let mut lines: Vec<Line> = ArmyId::BOTH.map(army).into();
    lines.extend(field.terms.dusk.map(|dusk| {
        Line::new(
            Weight::Notable,
            format!("From turn {}, nobody sees beyond {} cm.", dusk.from, dusk.sight),
        )
    }));
    lines.push(Line::new(
        Weight::Notable,
        "Opening orders work at once, and stand until changed. Later ones must be carried to the \
         brigadier.",
    ));
    lines
}

/// A headline, and how much it matters. Of equals, the latest is taken.
fn news(event: &Event) -> Option<(u8, String)> {
    Some(match event {
        Event::Took { army, objective } => (9, format!("{objective} falls to the {army} army")),
        Event::Reacted { brigade, reaction: Reaction::Beaten, .. } => {
            (8, format!("{brigade} is beaten"))
        }
        Event::Suffered { unit, aftermath, .. } if aftermath.condition.morale >= Morale::Broken => {
            (7, format!("{unit} breaks"))
        }
        Event::Fired { target, fire, .. } if fire.after.morale >= Morale::Broken => {
            (7, format!("{target} breaks under the guns"))
        }
        Event::Reacted { brigade, reaction: Reaction::Retires, .. } => {
            (6, format!("{brigade} gives ground"))
        }
        Event::Suffered { unit, aftermath, .. } if aftermath.falls_back.is_some() => {
            (5, format!("{unit} is driven back"))
        }
        Event::Fought { units: [a, b], .. } => (4, format!("{a} and {b} come to grips")),
        Event::Escaped { unit } => (4, format!("{unit} gets away")),
        Event::Entered { brigade } => (3, format!("{brigade} arrives")),
        Event::Duelled { .. } | Event::Sniped { .. } => {
            (2, "the skirmishers are engaged".to_owned())
        }
        Event::Fired { .. } => (1, "the guns are in action".to_owned()),
        Event::Marched { .. } => (0, "the armies manoeuvre".to_owned()),
        _ => return None,
    })
}

fn marches(field: &Field, side: ArmyId, events: &[&Event]) -> Option<Line> {
    let march = |event: &&Event| match event {
        Event::Marched { brigade, army, distance, bearing } if *army == side => {
            Some(format!("{brigade} {distance:.0} cm {}", compass(*bearing)))
        }
        _ => None,
    };
    let marches = join(events.iter().filter_map(march), ", ");
    (!marches.is_empty())
        .then(|| Line::new(Weight::Notable, format!("{} moves: {marches}.", field[side].name)))
}

fn turn_lines(field: &Field, events: &[&Event]) -> Vec<Line> {
    let fire_begins = |event: &&Event| {
        matches!(
            event,
            Event::Fired { .. }
                | Event::Duelled { .. }
                | Event::Sniped { .. }
                | Event::Fought { .. }
                | Event::Reacted { .. }
                | Event::Took { .. }
        )
    };
    let (before, after) =
        events.split_at(events.iter().position(fire_begins).unwrap_or(events.len()));
    let told = |part: &[&Event]| {
        part.iter().filter_map(|event| incident(event, events)).collect::<Vec<_>>()
    };
    [told(before), guns(events).into_iter().chain(skirmish(field, events)).collect(), told(after)]
        .concat()
}

fn incident(event: &Event, turn: &[&Event]) -> Option<Line> {
    use Weight::*;
    Some(match event {
        Event::Dusk => Line::new(Vital, "Night falls."),
        Event::Burns { village } => Line::new(
            Notable,
            format!("{village} is on fire: it gives no cover, and disorders even by road."),
        ),
        Event::Entered { brigade } => Line::new(Vital, format!("{brigade} enters the field.")),
        Event::Detached { brigade, from } => {
            Line::new(Notable, format!("{from} sends out {brigade}."))
        }
        Event::Rallied { unit, rally } if rally.succeeded() => {
            let now = if rally.after == Morale::Good { "no longer shaken" } else { "only shaken" };
            Line::new(Notable, format!("{unit} **rallies**, and is {now}."))
        }
        Event::Rallied { unit, rally } => {
            Line::new(Notable, format!("{unit} fails to rally, and is **{}**.", rally.after))
        }
        Event::Relieved { unit, by } => {
            Line::new(Routine, format!("{by} moves up in place of {unit}."))
        }
        Event::Charged { unit, target } => {
            let answer = turn.iter().find_map(|event| match event {
                Event::Tested { unit, reason: TestReason::Square, test } if unit == target => {
                    Some(if test.passed() {
                        ", which forms square"
                    } else {
                        ", which fails to form square"
                    })
                }
                Event::CounterCharge { unit, test } if unit == target && test.passed() => {
                    Some(", which counter-charges")
                }
                _ => None,
            });
            Line::new(Notable, format!("{unit} charges {target}{}.", answer.unwrap_or_default()))
        }
        Event::Tested { unit, reason: TestReason::ThirdRanks, test } if !test.passed() => {
            Line::new(Routine, format!("{unit} cannot get its third ranks back."))
        }
        Event::Escaped { unit } => Line::new(Notable, format!("{unit} gets away.")),
        Event::Fought { .. } => combat(event, turn)?,
        Event::Doomed { unit, doom, after } => {
            Line::new(Vital, format!("{unit} {}, and is **{after}**.", doomed(*doom)))
        }
        Event::Reacted { brigade, reaction, .. } => match reaction {
            Reaction::CarriesOn => return None,
            Reaction::Halts => Line::new(
                Vital,
                format!("{brigade} **wavers**, and will not advance without new orders."),
            ),
            Reaction::Retires => Line::new(
                Vital,
                format!("{brigade} **retires** for two turns, and will then hold."),
            ),
            Reaction::Beaten => {
                Line::new(Vital, format!("{brigade} is **beaten**, and quits the fight."))
            }
        },
        Event::Took { army, objective } => {
            Line::new(Vital, format!("The {army} army **takes {objective}**."))
        }
        _ => return None,
    })
}

/// One pair's fight, with what each suffered if this was its worst.
fn combat(event: &Event, turn: &[&Event]) -> Option<Line> {
    let Event::Fought { units, rolls, flanked } = event else { return None };
    let margin = |unit: &Name, event: &Event| match event {
        Event::Fought { units, rolls, .. } => units
            .iter()
            .position(|it| it == unit)
            .map(|side| rolls[side].total() - rolls[1 - side].total()),
        _ => None,
    };
    let mut weight = Weight::Notable;
    let mut results = Vec::new();
    for unit in units {
        let worst = turn
            .iter()
            .filter_map(|other| Some((margin(unit, other)?, *other)))
            .min_by_key(|it| it.0);
        for suffered in turn.iter().filter(|_| worst.is_some_and(|it| std::ptr::eq(it.1, event))) {
            let Event::Suffered { unit: sufferer, before, aftermath } = suffered else { continue };
            if sufferer == unit {
                let (now, fell) =
                    (aftermath.condition.morale, aftermath.condition.morale > before.morale);
                let state = if fell { format!("**{now}**") } else { "disordered".to_owned() };
                let back = if aftermath.falls_back.is_some() { " and driven back" } else { "" };
                results.push(format!("{unit} {state}{back}"));
                weight = if fell { Weight::Vital } else { weight };
            }
        }
    }
    let name = |side: usize| {
        format!("{}{}", units[side], if flanked[side] { " (taken in flank)" } else { "" })
    };
    let results =
        if results.is_empty() { String::new() } else { format!(": {}", results.join("; ")) };
    Some(Line::new(
        weight,
        format!(
            "{} v. {}, {} to {}{results}.",
            name(0),
            name(1),
            rolls[0].total(),
            rolls[1].total()
        ),
    ))
}

fn guns(events: &[&Event]) -> Option<Line> {
    let shots = events.iter().filter_map(|event| match event {
        Event::Fired { target, fire, .. } => Some((target, fire)),
        _ => None,
    });
    let hits: Vec<_> = shots.filter(|(_, fire)| fire.after != fire.before).collect();
    let grave = |fire: &Fire| {
        fire.after.morale > fire.before.morale || fire.after.maddened != fire.before.maddened
    };
    let state = |fire: &Fire| match fire.after {
        after if after.maddened && !fire.before.maddened => "**battle-maddened**".to_owned(),
        after if after.morale > fire.before.morale => format!("**{}**", after.morale),
        _ => "disordered".to_owned(),
    };
    let weight =
        if hits.iter().any(|(_, fire)| grave(fire)) { Weight::Vital } else { Weight::Routine };
    let hits = join(hits.iter().map(|(target, fire)| format!("{target} {}", state(fire))), ", ");
    (!hits.is_empty()).then(|| Line::new(weight, format!("Guns: {hits}.")))
}

fn skirmish(field: &Field, events: &[&Event]) -> Option<Line> {
    let mut parts = Vec::new();
    for army in ArmyId::BOTH {
        let fates = events.iter().filter_map(|event| match event {
            Event::Duelled { armies, duel, .. } => {
                armies.iter().position(|&it| it == army).map(|side| duel.fates[side])
            }
            _ => None,
        });
        let number = |fate| fates.clone().filter(|&it| it == fate).count();
        let name = &field[army].name;
        let bases = |n: usize| count(n, &format!("{name} base"), &format!("{name} bases"));
        parts.extend(match (number(Fate::Lost), number(Fate::Recoils)) {
            (0, 0) => None,
            (lost, 0) => Some(format!("{} lost", bases(lost))),
            (0, driven) => Some(format!("{} driven in", bases(driven))),
            (lost, driven) => Some(format!("{} lost and {driven} driven in", bases(lost))),
        });
    }
    let mut galled: Vec<&Name> = Vec::new();
    for event in events {
        if let Event::Sniped { target, sniping, .. } = event {
            galled.extend((sniping.disorders() && !galled.contains(&target)).then_some(target));
        }
    }
    parts.extend((!galled.is_empty()).then(|| format!("{} disordered", list(&galled, "and"))));
    (!parts.is_empty())
        .then(|| Line::new(Weight::Routine, format!("Skirmish: {}.", parts.join("; "))))
}
