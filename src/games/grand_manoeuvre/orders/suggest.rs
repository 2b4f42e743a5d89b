//! Autocomplete.

use super::super::field::Field;
use super::super::unit::{ArmyId, Brigade, BrigadeId};
use super::check::suits;
use super::names::{landmarks, own, roster};
use super::{Goal, Who, parse};
use crate::engine::Suggestion;
use crate::engine::names::fold;
use crate::engine::words::{around_colon, around_last_comma, split};
use crate::map::Vector;

/// Twice what autocomplete shows, since some will be refused.
const MOST_FOR_ONE: usize = 50;

/// Clauses that name no place, and what each does.
pub const PLACELESS: &[(&str, &str)] = &[
    ("hold", "Stand and fight here"),
    ("line", "Form line: slow, and best in a fight"),
    ("column", "Form column: quicker, and +1 as it goes in"),
    ("skirmish reinforced", "A second base from each battalion, at -1"),
    ("skirmish light", "Light battalions screen the whole brigade"),
    ("skirmish approach", "A screen far out, with a formed reserve"),
    ("skirmish supports", "Formed supports on the screen's flanks"),
    ("skirmish supports left", "A formed support on that flank"),
    ("skirmish supports right", "A formed support on that flank"),
    ("skirmish open order", "A whole battalion out"),
    ("skirmish third ranks", "Two more bases each, which may not get back"),
    ("skirmish flanking left", "Send out a flanking brigade of skirmishers"),
    ("skirmish flanking right", "Send out a flanking brigade of skirmishers"),
    ("skirmish grandes bandes", "A whole battalion out, with a reserve"),
    ("skirmish debandade", "A whole battalion out; hard to re-form"),
    ("skirmish companies", "Each battalion's own light company"),
    ("skirmish none", "Call the skirmishers in"),
    ("long", "Skirmishers keep to long range"),
    ("short", "Skirmishers close to short range"),
    ("rally all", "Try to rally shaken units too, at a risk"),
    ("rally broken", "Try to rally only broken units"),
    ("rally never", "Never risk a rally"),
    ("retire", "Fall back at half rate, facing the enemy"),
    ("withdraw", "Turn about and march for your own edge"),
    ("reserve", "Hold, and need a test to move again"),
    ("one line", "Bring the second line up on the flanks"),
    ("two lines", "Keep half in a second line"),
    ("square", "Form square"),
    ("march column", "Fastest, above all by road; helpless in a fight"),
    ("open order", "Every base skirmishes"),
    ("face north", "Wheel to face north"),
    ("face east", "Wheel to face east"),
    ("face south", "Wheel to face south"),
    ("face west", "Wheel to face west"),
    ("guns nearest", "Fire at the nearest enemy"),
    ("no rifles", "Keep the rifle companies back"),
    ("rifles", "Add the rifle companies to the screen"),
    ("detach", "Become a command of its own"),
    ("rejoin", "Go back to its brigade"),
];

/// The enemy's brigades on the table, nearest first.
pub fn enemies(field: &Field, brigade: BrigadeId) -> Vec<Goal> {
    let mut enemies: Vec<_> =
        field.commands(field[brigade].army.enemy()).filter(|it| !field.is_awaited(it.id)).collect();
    let distance = |it: &Brigade| it.guide.at.distance(field[brigade].guide.at);
    enemies.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    enemies.into_iter().map(|it| Goal::Brigade(it.id)).collect()
}

/// Each named place, once.
pub fn places(field: &Field) -> Vec<Goal> {
    let mut places = Vec::new();
    for (_, goal) in landmarks(field) {
        places.extend((!places.contains(&goal)).then_some(goal));
    }
    places
}

pub fn objectives_to_take(field: &Field, army: ArmyId) -> Vec<Goal> {
    let objectives = field.objectives.iter().enumerate();
    objectives.filter(|(_, it)| it.holder != army).map(|(nth, _)| Goal::Objective(nth)).collect()
}

/// Clauses that `who` might be given, with their meanings, likeliest first.
fn clauses(field: &Field, who: Who) -> Vec<(String, String)> {
    let (army, places) = (who.army(field), places(field));
    let each = |verb: &str, meaning: &str, goals: &[Goal]| -> Vec<(String, String)> {
        goals
            .iter()
            .map(|goal| goal.name(field))
            .map(|name| (format!("{verb} {}", fold(&name)), meaning.replace("{}", &name)))
            .collect()
    };
    let friends: Vec<Goal> = field.commands(army).map(|it| Goal::Brigade(it.id)).collect();
    let brigade = match who {
        Who::Commander(_) => {
            let stay = vec![("hold".to_owned(), "Stay where he is".to_owned())];
            return [
                each("follow", "Ride with {}", &friends),
                each("to", "Ride to {}", &places),
                stay,
            ]
            .concat();
        }
        Who::Brigade(id) => id,
        Who::Unit(id) => field[id].brigade,
    };
    let (foes, objectives) = (enemies(field, brigade), objectives_to_take(field, army));
    let ahead = [Goal::near(field, field[brigade].guide.offset(0.0, 20.0))];
    let placeless: Vec<_> = PLACELESS
        .iter()
        .map(|&(clause, meaning)| (clause.to_owned(), meaning.to_owned()))
        .collect();
    [
        each("attack", "Close with {}", &foes[..foes.len().min(2)]),
        each("attack", "Take {}, fighting whoever is in the way", &objectives),
        each("advance", "March to {}, halting 12 cm from the enemy", &ahead),
        placeless,
        each("attack", "Close with {}", &foes[foes.len().min(2)..]),
        each("advance", "March to {}, halting 12 cm from the enemy", &places),
        each("advance", "Follow {} in support", &friends),
        each("guns", "Fire on {} once in range", &foes),
    ]
    .concat()
}

/// A little of everything, for an empty field.
fn tour(field: &Field, army: ArmyId) -> Vec<Suggestion> {
    let brigades: Vec<Who> = field.commands(army).map(|brigade| Who::Brigade(brigade.id)).collect();
    let offer = |who: Who, start: &str| {
        let (clause, meaning) =
            clauses(field, who).into_iter().find(|(clause, _)| clause.starts_with(start))?;
        let order = parse(field, army, &format!("{}: {clause}", who.name(field))).ok()?;
        suits(field, who, &order.clauses).then(|| Suggestion::new(order, meaning))
    };
    let kinds = [
        "attack",
        "advance",
        "hold",
        "skirmish reinforced",
        "skirmish light",
        "line",
        "guns",
        "rally all",
        "long",
        "retire",
    ];
    let sample = |(nth, start): (usize, &str)| {
        brigades.iter().cycle().skip(nth).take(brigades.len()).find_map(|&who| offer(who, start))
    };
    let mut offers: Vec<_> = kinds.into_iter().enumerate().filter_map(sample).collect();
    offers.splice(offers.len().min(3)..offers.len().min(3), offer(Who::Commander(army), "follow"));
    offers.extend(brigades.iter().skip(1).filter_map(|&who| offer(who, "attack")));
    offers
}

pub fn suggest(field: &Field, army: ArmyId, typed: &str) -> Vec<Suggestion> {
    let words = split(typed);
    if words.is_empty() {
        return tour(field, army);
    }
    let spelt = |words: &[String]| words.join(" ").replace(" ,", ",");
    let named =
        (1..=words.len().min(4)).rev().find(|&end| own(field, army, &spelt(&words[..end])).is_ok());
    let (names, rest) = match (around_colon(&words), named) {
        (Some((names, rest)), _) => (spelt(names), rest),
        (None, Some(end)) => (spelt(&words[..end]), &words[end..]),
        (None, None) => (spelt(&words), &[][..]),
    };
    let (kept, last) = around_last_comma(rest);
    let first = names.split(" + ").next().unwrap_or_default();
    let subjects: Vec<(String, Who)> = match own(field, army, first) {
        Ok(who) => vec![(names.clone(), who)],
        Err(_) if first == "all" => {
            field.commands(army).take(1).map(|it| (names.clone(), Who::Brigade(it.id))).collect()
        }
        Err(_) => {
            let roster = roster(field, army).into_iter().map(|(name, who)| (fold(&name), who));
            roster.filter(|(name, _)| name.starts_with(first)).collect()
        }
    };
    let whole = parse(field, army, typed).ok().map(|order| Suggestion::new(order, "As typed"));
    let mut offers = Vec::new();
    for (name, who) in &subjects {
        let fits = |(clause, _): &(String, String)| {
            clause.starts_with(&last) || clause.contains(&format!(" {last}"))
        };
        let fitting = clauses(field, *who).into_iter().filter(fits).take(if subjects.len() > 1 {
            4
        } else {
            MOST_FOR_ONE
        });
        offers.extend(fitting.filter_map(|(clause, meaning)| {
            Some(Suggestion {
                order: parse(field, army, &format!("{name}: {kept} {clause}")).ok()?.to_string(),
                meaning,
            })
        }));
    }
    let whole = whole.filter(|whole| offers.iter().all(|offer| offer.order != whole.order));
    whole.into_iter().chain(offers).collect()
}
