//! The position in a few lines, and the card of a general, a brigade or a unit.

use super::super::battle::Outlook;
use super::super::field::Field;
use super::super::geometry::spelt;
use super::super::ground::Terrain;
use super::super::orders::{Who, compass};
use super::super::rules::march::delay;
use super::super::rules::morale::Rally;
use super::super::troops::{Condition, Kind, Morale, Skirmishing, Worded};
use super::super::unit::{ArmyId, BrigadeId, Presence, Spirit, Unit};
use super::read_back::{on_the_road, riding, standing_orders};
use super::{centimetres, percent};
use crate::text::{count, join, list};

pub fn status(view: &Outlook) -> String {
    let field = &view.field;
    let mut lines = vec![format!("Turn {} of {}.", field.turn, field.terms.turns)];
    for army in ArmyId::BOTH {
        let hurt = field.troops(army).filter(|unit| unit.condition != Condition::FRESH);
        let hurt = join(hurt.map(|unit| format!("{} {}", unit.name, unit.condition)), ", ");
        lines.extend((!hurt.is_empty()).then(|| format!("{}: {hurt}.", field[army].name)));
    }
    if let Some(staff) = view.staff.as_ref().filter(|_| field.ending.is_none()) {
        lines.extend(
            field
                .commands(staff.army)
                .map(|it| format!("**{}**: {}.", it.name, standing_orders(field, staff, it.id))),
        );
        lines.extend(on_the_road(field, staff));
    }
    lines.join("\n")
}

pub fn card(view: &Outlook, who: Who) -> String {
    let field = &view.field;
    let lines = match who {
        Who::Commander(army) => commander(view, army),
        Who::Brigade(id) => match field.roll(id).collect::<Vec<_>>()[..] {
            [only] => [unit(field, only), orders(view, id)].concat(),
            _ => [brigade(field, id), orders(view, id)].concat(),
        },
        Who::Unit(id) => unit(field, &field[id]),
    };
    lines.join("\n")
}

fn commander(view: &Outlook, army: ArmyId) -> Vec<String> {
    let (field, general) = (&view.field, &view.field[army].commander);
    let reach = |id: BrigadeId| match delay(field.ride_to(id), &field.numbers) {
        0 => format!("{} at once", field[id].name),
        turns => format!("{} in {}", field[id].name, count(turns, "turn", "turns")),
    };
    let reaches = list(
        field.commands(army).filter(|it| !field.is_awaited(it.id)).map(|it| reach(it.id)),
        "and",
    );
    let mut lines = vec![format!(
        "**{}** commands the {} army: {}, initiative {}+. At {}.",
        general.name,
        field[army].name,
        general.rating,
        general.rating.needs(),
        spelt(general.at)
    )];
    lines.extend(
        (!reaches.is_empty()).then(|| format!("After the opening, his orders reach {reaches}.")),
    );
    lines.extend(
        view.staff
            .as_ref()
            .filter(|staff| staff.army == army)
            .map(|staff| format!("Orders: {}.", riding(field, staff.ride))),
    );
    lines
}

fn brigade(field: &Field, id: BrigadeId) -> Vec<String> {
    let it = &field[id];
    let place = match (it.enters, it.spirit) {
        (Some(turn), _) => format!("Enters on turn {turn} at {}", spelt(it.guide.at)),
        _ if !field.is_in_play(id) => "No longer on the table".to_owned(),
        (_, spirit) => {
            let mood = if spirit == Spirit::Beaten { ", and beaten" } else { "" };
            format!(
                "At {}, facing {}, dressing on {}{mood}",
                spelt(field.brigadier(id)),
                compass(it.guide.facing()),
                field[it.regulating].name
            )
        }
    };
    let head = format!(
        "**{}** ({}): {}, initiative {}+. {place}.",
        it.name,
        field[it.army].name,
        it.rating,
        it.rating.needs()
    );
    [head]
        .into_iter()
        .chain(
            field
                .roll(id)
                .map(|unit| format!("- {}: {}; {}.", unit.name, nature(field, unit), state(unit))),
        )
        .collect()
}

fn orders(view: &Outlook, id: BrigadeId) -> Vec<String> {
    let field = &view.field;
    let Some(staff) =
        view.staff.as_ref().filter(|staff| staff.army == field[id].army && field.is_in_play(id))
    else {
        return Vec::new();
    };
    let usable = |option: &&Skirmishing| {
        field
            .roll(id)
            .any(|unit| unit.kind.is_battalion() && field.battalion(unit).deploys(**option).is_ok())
    };
    let options =
        join(Skirmishing::ALL.iter().filter(usable).map(|option| format!("`{option}`")), ", ");
    let mut lines = vec![format!("Orders: {}.", standing_orders(field, staff, id))];
    lines.extend((!options.is_empty()).then(|| format!("It can `skirmish` {options}.")));
    lines
}

/// "class B light infantry with rifles, 4 bases".
fn nature(field: &Field, unit: &Unit) -> String {
    let kind = match unit.kind {
        Kind::Line | Kind::Light => format!("{} infantry", unit.kind),
        Kind::Jager => "Jäger".to_owned(),
        Kind::Grenzer => "Grenzer".to_owned(),
        Kind::Companies => "light companies".to_owned(),
        kind => kind.to_string(),
    };
    let arms = [
        (unit.rifles && field.terms.rifles, " with rifles"),
        (unit.regimental_guns, " with regimental guns"),
        (unit.horse, " (horse)"),
    ];
    let strength = if unit.kind.is_battery() {
        count(unit.bases, "gun", "guns")
    } else {
        count(unit.bases, "base", "bases")
    };
    format!(
        "class {} {kind}{}, {strength}",
        unit.class,
        join(arms.iter().filter(|it| it.0).map(|it| it.1), "")
    )
}

fn state(unit: &Unit) -> String {
    match unit.presence {
        _ if unit.morale() == Morale::Dispersed => "dispersed".to_owned(),
        Presence::Escaped => "safely away".to_owned(),
        Presence::Attached => "part of the screen".to_owned(),
        _ => format!("{}, {}", unit.formation.phrase(), unit.condition),
    }
}

fn unit(field: &Field, unit: &Unit) -> Vec<String> {
    let (army, brigade) = (&field[unit.army].name, &field[unit.brigade].name);
    let mut lines = vec![format!(
        "**{}** ({army}, {brigade}): {}; {}.",
        unit.name,
        nature(field, unit),
        state(unit)
    )];
    if !unit.is_on_table() {
        return lines;
    }
    let going = field.going(unit.pose.at);
    let ground = list(Terrain::ALL.iter().filter(|&&it| going.is(it)), "and");
    let Unit { kind, formation, .. } = *unit;
    let rate = centimetres(field.rate(unit, going, field.is_alone(unit.brigade), unit.is_lost()));
    let ground = if ground.is_empty() { "open ground" } else { &ground };
    lines.push(format!(
        "At {} ({ground}), facing {}. It moves {rate} a turn.",
        spelt(unit.pose.at),
        compass(unit.pose.facing())
    ));
    let opponents = list(field.opponents(unit).map(|enemy| &enemy.name), "and");
    lines.extend(field.nearest_enemy(unit).map(|enemy| match opponents.is_empty() {
        true => format!(
            "Nearest enemy: {}, {}.",
            enemy.name,
            centimetres(unit.footprint().gap(&enemy.footprint()))
        ),
        false => format!("In combat with {opponents}."),
    }));
    if kind.is_battery() {
        let ranges = field.numbers.guns(kind);
        lines.push(format!(
            "Short range {}, long {}.",
            centimetres(ranges.0),
            centimetres(ranges.1)
        ));
    } else if kind.is_infantry() && !formation.is_open() {
        let out = field.screen.iter().filter(|base| base.owner == unit.id).count();
        let third =
            if unit.third_ranks_out { " Its third ranks are out: -1 in combat." } else { "" };
        lines.push(format!(
            "Skirmishers: {} out, {} lost.{third}",
            count(out, "base", "bases"),
            unit.skirmishers_lost
        ));
    }
    lines.extend((!unit.is_steady()).then(|| rally(field, unit)));
    lines
}

/// The chance of a rally, and what stops the unit from trying.
fn rally(field: &Field, unit: &Unit) -> String {
    let rating = field.rallier(unit);
    let odds = format!(
        "A rally succeeds {} of the time (initiative {rating}); else it is {}.",
        percent(Rally::chance(unit.class, rating)),
        unit.morale().worse(1)
    );
    if field.may_rally(unit) {
        return odds;
    }
    let clear = match unit.is_lost() {
        true => format!("{} clear of the enemy", centimetres(field.numbers.reach.halt)),
        false => "out of combat".to_owned(),
    };
    format!(
        "{odds} It cannot try until it is {clear}, and behind a friendly line or out of gun range."
    )
}
