//! A turn's gunnery, as the report tells it.

use std::cmp::Reverse;

use crate::engine::Weight;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::{Event, Fate, Salvo};
use crate::games::flying_colors::ship::{FleetId, Name};
use crate::games::flying_colors::tables::Hits;
use crate::text::{count, list};

/// Up to this many broadsides are told one by one; more are summed up by target.
pub const FEW_BROADSIDES: usize = 6;

pub fn salvos<'a>(events: &'a [&Event]) -> impl Iterator<Item = &'a Salvo> + Clone {
    events
        .iter()
        .filter_map(|event| if let Event::Fired(salvo) = event { Some(&**salvo) } else { None })
}

fn damage(hits: Hits) -> String {
    let marines = if hits.marines == 1 { "marine" } else { "marines" };
    let parts = [(hits.hull, "hull"), (hits.rigging, "rigging"), (hits.marines, marines)];
    let parts: Vec<String> =
        parts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect();
    if parts.is_empty() { "no hit".to_owned() } else { format!("**{}**", parts.join(", ")) }
}

/// The latest word on a ship's hull, and on her speed.
fn state<'a>(
    events: impl DoubleEndedIterator<Item = &'a Event> + Clone,
    name: &Name,
) -> Option<String> {
    let hers = events.rev().filter_map(|event| match event {
        Event::Befell { ship, fate } if Name::ptr_eq(ship, name) => Some(fate),
        _ => None,
    });
    let hull = hers.clone().find(|fate| matches!(fate, Fate::Damaged | Fate::Vulnerable));
    let speed = hers.clone().find(|fate| matches!(fate, Fate::Slowed(_) | Fate::Dismasted));
    let fates = hull.into_iter().chain(speed.filter(|fate| **fate != Fate::Dismasted));
    Some(list(fates, "and").replace("and is ", "and ")).filter(|text| !text.is_empty())
}

pub fn gunnery(board: &Board, events: &[&Event]) -> Vec<(Weight, String)> {
    if salvos(events).count() <= FEW_BROADSIDES {
        return blow_by_blow(events);
    }
    let mut targets: Vec<(&Name, Hits, Vec<String>)> = Vec::new();
    for salvo in salvos(events).filter(|salvo| salvo.hits.any()) {
        let firer = salvo
            .raked()
            .map_or(salvo.firer.to_string(), |end| format!("{} ({end} rake)", salvo.firer));
        match targets.iter_mut().find(|(target, ..)| Name::ptr_eq(target, &salvo.target)) {
            Some((_, hits, firers)) => {
                *hits = *hits + salvo.hits;
                if !firers.contains(&firer) {
                    firers.push(firer);
                }
            }
            None => targets.push((&salvo.target, salvo.hits, vec![firer])),
        }
    }
    targets.sort_by_key(|(_, hits, _)| Reverse(2 * u32::from(hits.hull) + u32::from(hits.rigging)));
    let line = |(target, hits, firers): (&Name, Hits, Vec<String>)| {
        let took = format!("{target} took {} from {}", damage(hits), list(firers, "and"));
        match state(events.iter().copied(), target) {
            Some(state) => (Weight::Notable, format!("{took}. She {state}.")),
            None => (Weight::Routine, format!("{took}.")),
        }
    };
    let misses = salvos(events).filter(|salvo| !salvo.hits.any()).count();
    let misses = (misses > 0).then(|| {
        (Weight::Routine, format!("{} missed.", count(misses, "broadside", "broadsides")))
    });
    let of_fleet = |fleet: FleetId| {
        let is_hers = |name: &Name| board.roster(fleet).any(|ship| Name::ptr_eq(&ship.name, name));
        let lines: Vec<_> =
            targets.iter().filter(|(target, ..)| is_hers(target)).cloned().map(&line).collect();
        let heading = format!("**Hits on the {}**", board.fleet(fleet).nation);
        let weight = lines.iter().map(|&(weight, _)| weight).max();
        weight.map(|weight| (weight, heading)).into_iter().chain(lines)
    };
    FleetId::BOTH.into_iter().flat_map(of_fleet).chain(misses).collect()
}

fn blow_by_blow(events: &[&Event]) -> Vec<(Weight, String)> {
    let mut lines = Vec::new();
    let mut last: Option<&Salvo> = None;
    for (place, event) in events.iter().enumerate() {
        let Event::Fired(salvo) = event else { continue };
        let Salvo { firer, target, firepower, .. } = &**salvo;
        let range = if firepower.range == 0 {
            "point blank".to_owned()
        } else {
            format!("range {}", firepower.range)
        };
        let act = match salvo.raked() {
            Some(end) => format!("raked {target} from the {end}, {range}"),
            None if last.is_some_and(|last| last.firer == *target && last.target == *firer) => {
                "replied".to_owned()
            }
            None if salvo.defensive => format!("fired first at {target}, {range}"),
            None => format!("fired at {target}, {range}"),
        };
        let is_next_at_her =
            |event: &&&Event| matches!(event, Event::Fired(next) if next.target == *target);
        let until = events[place + 1..]
            .iter()
            .position(|event| is_next_at_her(&event))
            .map_or(events.len(), |n| place + 1 + n);
        let state = state(events[place..until].iter().copied(), target)
            .map(|state| format!(" {target} {state}."));
        lines.push((
            Weight::Notable,
            format!("{firer} {act}: {}.{}", damage(salvo.hits), state.unwrap_or_default()),
        ));
        last = Some(salvo);
    }
    lines
}
