//! A turn's gunnery, as the report tells it.

use std::cmp::Reverse;

use super::ship_called;
use crate::engine::Weight;
use crate::games::flying_colors::board::Board;
use crate::games::flying_colors::event::{Event, Fate, Salvo};
use crate::games::flying_colors::helm::{Way, speed};
use crate::games::flying_colors::ship::{FleetId, Name};
use crate::games::flying_colors::tables::Hits;
use crate::text::{count, list};

/// Up to this many broadsides are told one by one; more are summed up by target.
pub const FEW_BROADSIDES: usize = 6;

/// With so many hits on her hull or her rigging, a ship is told with what she has left of it.
const HARD_HIT: u8 = 3;

pub fn salvos<'a>(events: &'a [&Event]) -> impl Iterator<Item = &'a Salvo> + Clone {
    events
        .iter()
        .filter_map(|event| if let Event::Fired(salvo) = event { Some(&**salvo) } else { None })
}

/// Whether a fate of the kind `wanted` befell the ship of this name.
pub fn befell(events: &[&Event], name: &Name, wanted: fn(&Fate) -> bool) -> bool {
    events.iter().any(|event| match event {
        Event::Befell { ship, fate } => Name::ptr_eq(ship, name) && wanted(fate),
        _ => false,
    })
}

/// What hits are ranked by.
pub fn severity(hits: Hits) -> u32 {
    2 * u32::from(hits.hull) + u32::from(hits.rigging)
}

fn damage(hits: Hits) -> String {
    let marines = if hits.marines == 1 { "marine" } else { "marines" };
    let parts = [(hits.hull, "hull"), (hits.rigging, "rigging"), (hits.marines, marines)];
    let parts: Vec<String> =
        parts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect();
    if parts.is_empty() { "no harm".to_owned() } else { format!("**{}**", parts.join(", ")) }
}

/// What a ship that is hard hit, lately by these `hits`, has left, and how she is now.
fn state(board: &Board, events: &[&Event], name: &Name, hits: Hits) -> Option<(Weight, String)> {
    let ship = ship_called(board, name).filter(|ship| ship.is_fighting())?;

    let masts = board.tables.damage.dismasted_at;
    let (hull, rigging) = (ship.hull_left().max(0), board.rigging_left(ship));
    let is_slowed = befell(events, name, |fate| matches!(fate, Fate::Slowed(_)));
    let is_holed = ship.hull_hits >= HARD_HIT.min(ship.counter.front.hull);
    let left = [
        (hits.hull > 0 && is_holed).then(|| format!("{hull}/{} hull", ship.hull_capacity())),
        (hits.rigging > 0 && (is_slowed || ship.rigging_hits >= HARD_HIT))
            .then(|| format!("{rigging}/{masts} rigging")),
    ];
    let left = Some(list(left.into_iter().flatten(), "and")).filter(|it| !it.is_empty())?;
    let hurt = if hits.hull > 0 && board.is_vulnerable(ship) {
        Some(Fate::Vulnerable)
    } else {
        befell(events, name, |fate| *fate == Fate::Damaged).then_some(Fate::Damaged)
    };
    let is_sailing = matches!(Way::of(board, ship), Way::Sailing | Way::Becalmed);
    let slowed =
        (is_sailing && is_slowed).then(|| Fate::Slowed(speed(board, ship, ship.berth.heading)));
    Some(match list(hurt.into_iter().chain(slowed), "and").replace("and is ", "and ") {
        fates if fates.is_empty() => (Weight::Routine, format!("has {left} left")),
        fates => (Weight::Notable, format!("{fates}, with {left} left")),
    })
}

/// Each ship that was hit, the hardest hit first, with her hits and a salvo from each firer.
fn by_target<'a>(events: &'a [&Event]) -> Vec<(&'a Name, Hits, Vec<&'a Salvo>)> {
    let mut targets: Vec<(&Name, Hits, Vec<&Salvo>)> = Vec::new();
    for salvo in salvos(events).filter(|salvo| salvo.felt.any()) {
        let Some((_, hits, firers)) =
            targets.iter_mut().find(|(target, ..)| Name::ptr_eq(target, &salvo.target))
        else {
            targets.push((&salvo.target, salvo.felt, vec![salvo]));
            continue;
        };
        *hits = *hits + salvo.felt;
        // A ship that fired twice is named once, with her rake if she had one.
        match firers.iter_mut().find(|it| it.firer == salvo.firer) {
            Some(known) if known.raked().is_none() => *known = salvo,
            Some(_) => {}
            None => firers.push(salvo),
        }
    }
    targets.sort_by_key(|(_, hits, _)| Reverse(severity(*hits)));
    targets
}

pub fn gunnery(board: &Board, events: &[&Event]) -> Vec<(Weight, String)> {
    if salvos(events).count() <= FEW_BROADSIDES {
        return blow_by_blow(board, events);
    }
    let targets = by_target(events);
    let line = |(target, hits, firers): (&Name, Hits, Vec<&Salvo>)| {
        let firers = firers.into_iter().map(|salvo| match salvo.raked() {
            Some(end) => format!("{} ({end} rake)", salvo.firer),
            None => salvo.firer.to_string(),
        });
        let took = format!("{target} took {} from {}", damage(hits), list(firers, "and"));
        match state(board, events, target, hits) {
            Some((weight, state)) => (weight, format!("{took}. She {state}.")),
            None => (Weight::Routine, format!("{took}.")),
        }
    };
    let misses = salvos(events).filter(|salvo| !salvo.felt.any()).count();
    let misses = (misses > 0).then(|| {
        (Weight::Routine, format!("{} did no harm.", count(misses, "broadside", "broadsides")))
    });
    let of_fleet = |fleet: FleetId| {
        let is_hers = |name: &Name| ship_called(board, name).is_some_and(|it| it.fleet == fleet);
        let lines: Vec<_> =
            targets.iter().filter(|(target, ..)| is_hers(target)).cloned().map(&line).collect();
        let heading = format!("**Hits on the {}**", board.fleet(fleet).people());
        let weight = lines.iter().map(|&(weight, _)| weight).max();
        weight.map(|weight| (weight, heading)).into_iter().chain(lines)
    };
    FleetId::BOTH.into_iter().flat_map(of_fleet).chain(misses).collect()
}

fn blow_by_blow(board: &Board, events: &[&Event]) -> Vec<(Weight, String)> {
    let mut lines = Vec::new();
    let mut last: Option<&Salvo> = None;
    for salvo in salvos(events) {
        let Salvo { firer, target, firepower, .. } = salvo;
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
        let hits_on_her =
            salvos(events).filter(|it| Name::ptr_eq(&it.target, target) && it.felt.any());
        let all = hits_on_her.clone().fold(Hits::default(), |sum, it| sum + it.felt);
        let is_last = hits_on_her.last().is_some_and(|last| std::ptr::eq(last, salvo));
        let state = state(board, events, target, all)
            .filter(|_| is_last)
            .map(|(_, state)| format!(" {target} {state}."));
        lines.push((
            Weight::Notable,
            format!("{firer} {act}: {}.{}", damage(salvo.felt), state.unwrap_or_default()),
        ));
        last = Some(salvo);
    }
    lines
}
