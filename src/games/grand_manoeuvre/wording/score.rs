//! How a battle is won, how it stands, and both armies unit by unit.

use super::super::field::{COLLAPSE, Cause, Ending, Field, WINNING_LEAD};
use super::super::troops::{Condition, Morale};
use super::super::unit::{ArmyId, Presence, Spirit, Unit};
use super::points;
use crate::engine::par::Margin;
use crate::engine::score::{self, turns_left};
use crate::engine::{Figures, Progress, Roster, Score, SideScore, UnitState};
use crate::text::{count, join, list, people};

pub fn victory(field: &Field) -> Vec<String> {
    let places = field.objectives.iter().map(|it| format!("{} scores {}", it.name, it.points));
    let places = Some(list(places, "and")).filter(|text| !text.is_empty());
    let (last, by_par) = (field.terms.turns, field.par_decides());
    let aim = if by_par { "beat par".into() } else { format!("lead by {WINNING_LEAD} points") };
    let mut lines = vec![format!(
        "**To win,** {aim} after turn {last}. Each enemy unit broken scores 1.{}",
        places.map(|places| format!(" For its holder, {places}.")).unwrap_or_default()
    )];
    let escapes = field.armies.iter().filter_map(|army| {
        let (turn, name, edge) = (army.escapes_from?, &army.name, army.edge);
        Some(format!("From turn {turn}, each {name} unit that leaves by the {edge} edge scores ½."))
    });
    lines.extend(Some(join(escapes, " ")).filter(|text| !text.is_empty()));
    let halves =
        ArmyId::BOTH.map(|army| format!("{} {}", field.losses_to_collapse(army), field[army].name));
    lines.push(format!(
        "**{}** if half its units are broken: {}.",
        if by_par { "An army breaks, and the battle ends," } else { "An army loses at once" },
        list(halves, "or")
    ));
    lines
}

pub fn score(field: &Field) -> Score {
    let of = |army: ArmyId| format!("{} {}", field[army].name, points(field.score(army)));
    let mut points = join(ArmyId::BOTH.map(of), ", ");
    let on_points = field.ending.is_none_or(|it| it.cause == Cause::Points) && !field.par_decides();
    if on_points && field.ahead().is_none() && field.score(ArmyId(0)) != field.score(ArmyId(1)) {
        points += &format!(" (a win takes a lead of {WINNING_LEAD})");
    }
    let progress = match field.ending {
        Some(ending) => Progress::Over { decided: decided(field, ending) },
        None => Progress::Open {
            ahead: field.ahead().map(|army| people(&field[army].name)),
            time: turns_left(field.turn, field.terms.turns),
        },
    };
    let sides = ArmyId::BOTH.map(|army| side(field, army)).into();
    Score { points, progress, sides, notes: Vec::new() }
}

/// How the battle stands against its par.
pub fn margin(field: &Field) -> Margin {
    let [first, second] = ArmyId::BOTH.map(|army| field.merit(army) as i32);
    let resigned =
        field.ending.filter(|it| it.cause == Cause::Resignation).and_then(|it| it.winner);
    let halves = field.armies.iter().any(|army| army.escapes_from.is_some());
    Margin {
        sides: ArmyId::BOTH.map(|army| super::super::side(field, army)),
        people: ArmyId::BOTH.map(|army| people(&field[army].name)),
        lead: first - second,
        par: field.terms.par,
        void: resigned
            .map(|winner| format!("the {} resigned", people(&field[winner.enemy()].name))),
        terms: format!(
            "An army that breaks gives up its objectives, and {COLLAPSE} points more.{}",
            if halves { " An odd half point is dropped." } else { "" }
        ),
    }
}

pub fn figures(field: &Field) -> Option<Figures> {
    let ending = match field.ending?.cause {
        Cause::Collapse => "an army broke",
        Cause::Points => "on points",
        Cause::Resignation => "a side resigned",
    };
    let lost = ArmyId::BOTH.map(|army| field.losses(army).0).into();
    Some(Figures { ending, pieces: "units", lost })
}

fn side(field: &Field, army: ArmyId) -> SideScore {
    let (lost, units) = field.losses(army);
    let troops = || field.units.iter().filter(|unit| unit.army == army && unit.counts());
    let shaken = troops().filter(|it| it.is_on_table() && it.morale() == Morale::Shaken).count();
    let escaped = troops().filter(|unit| unit.presence == Presence::Escaped).count();
    let mut losses =
        score::losses([(lost, format!("of {units} units lost")), (shaken, "shaken".into())]);
    if escaped > 0 {
        losses += &format!(", {escaped} safely away");
    }
    let held = field.objectives.iter().filter(|it| it.holder == army);
    let held = list(held.map(|it| format!("{} ({})", it.name, it.points)), "and");
    if !held.is_empty() {
        losses += &format!("; holding {held}");
    }
    let margin = count(field.losses_to_collapse(army), "more loss", "more losses");
    let breaking = Some(format!("breaks at {margin}"));
    SideScore { name: field[army].name.to_string(), losses, breaking }
}

fn decided(field: &Field, ending: Ending) -> String {
    let people = |army: ArmyId| people(&field[army].name);
    let when = match (ending.cause, ending.winner.map(ArmyId::enemy)) {
        (Cause::Points, _) => return field.lead.decided(field.turn, people),
        (Cause::Resignation, Some(army)) => format!("the {} gave up the field", people(army)),
        (_, Some(army)) => format!("{} losses reached half the army", field[army].name),
        (_, None) => "both armies' losses reached half".to_owned(),
    };
    field.lead.cut_short(field.turn, &when, people)
}

pub fn rosters(field: &Field) -> Vec<Roster> {
    ArmyId::BOTH.map(|army| roster(field, army)).into()
}

fn roster(field: &Field, army: ArmyId) -> Roster {
    let side = field[army].name.to_string();
    let mut roster = Roster { side, measure: "morale steps left", ..Roster::default() };
    for unit in field.units.iter().filter(|unit| unit.army == army && unit.counts()) {
        let why = match unit.presence {
            _ if unit.morale() == Morale::Dispersed => "Dispersed",
            Presence::Awaited => "Yet to enter",
            Presence::Escaped => "Safely away",
            Presence::Present | Presence::Attached => {
                roster.units.push(in_the_field(field, unit));
                continue;
            }
        };
        roster.absent.push((why.into(), unit.name.to_string()));
    }
    roster
}

fn in_the_field(field: &Field, unit: &Unit) -> UnitState {
    let brigade = &field[unit.brigade];
    let state = [
        (unit.condition != Condition::FRESH).then(|| unit.condition.to_string()),
        field.is_engaged(unit).then(|| "in combat".to_owned()),
        (brigade.spirit != Spirit::Willing).then(|| "retiring".to_owned()),
    ];
    let (one, many) = if unit.kind.is_battery() { ("gun", "guns") } else { ("base", "bases") };
    let full = Morale::Dispersed as u8;
    UnitState {
        name: unit.name.to_string(),
        left: full - unit.morale() as u8,
        full,
        state: state.into_iter().flatten().collect(),
        detail: vec![format!("{} ({})", count(unit.bases, one, many), brigade.name)],
    }
}
