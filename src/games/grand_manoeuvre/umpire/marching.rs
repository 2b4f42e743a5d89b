//! Class tests, moves, and putting out skirmishers.

use super::super::ground::{Going, Terrain};
use super::super::rules::Test;
use super::super::rules::deploy::{Battalion, Source};
use super::super::rules::march::{DEGREES_PER_CM, Marcher, form_square, manoeuvre};
use super::super::troops::{Class, Formation, Kind, Nation, Skirmishing, Worded, words};
use super::super::wording::centimetres;
use super::{CLASS, DISORDERED, Description, no_roll, numbers, required, ruling, word};
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling};
use crate::text::{count, join};

words! {
    /// What a test is taken for.
    Purpose { Recover = "recover", Manoeuvre = "manoeuvre", Square = "square", Ground = "ground", Passage = "passage", Rejoin = "rejoin" }
}

const PURPOSE: Input = Input::word("for", "Its purpose", Purpose::WORDS);
const FORMATION: Input = Input::text("formation", "Line if left out");

pub const TEST: Procedure = Procedure {
    name: "test",
    description: "A class test",
    inputs: &[CLASS, PURPOSE, FORMATION, DISORDERED],
    run: test,
};

fn test(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let (class, purpose) = (required(inputs, &CLASS)?, word(inputs, &PURPOSE));
    let mut described = Description::of(inputs, &FORMATION);
    let formation = described.one_of(Formation::ALL.iter().copied()).unwrap_or(Formation::Line);
    described.finish()?;
    let (passed, failed) = match purpose {
        None => ("passed", "failed"),
        Some(Purpose::Recover) => ("recovers its order", "still disordered"),
        Some(Purpose::Manoeuvre) => ("done, for half its move", "not done, and it stands"),
        Some(Purpose::Square) => ("forms square", "caught out of square"),
        Some(Purpose::Ground) => ("crosses at full rate", "disordered, at half rate"),
        Some(Purpose::Passage) => ("keeps its order", "disordered"),
        Some(Purpose::Rejoin) => {
            ("the third ranks rejoin", "third ranks still out, for -1 in combat")
        }
    };
    ruling(hand, 1, |d6| {
        let test = match purpose {
            Some(Purpose::Square) => form_square(class, formation, inputs.flag(&DISORDERED), d6()),
            Some(Purpose::Manoeuvre) => manoeuvre(class, formation, d6()),
            _ => Test::class(class, d6()),
        };
        (if test.passed() { passed } else { failed }.to_owned(), vec![format!("Die {test}.")])
    })
}

const UNIT: Input =
    Input::text("unit", "Such as: column alone disordered; cavalry; horse guns").required();
const GROUND: Input = Input::text("ground", "Such as: wood road");

pub const MARCH: Procedure = Procedure {
    name: "move",
    description: "How far a unit moves",
    inputs: &[UNIT, GROUND],
    run: march,
};

fn march(inputs: &Inputs, _: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let mut unit = Description::of(inputs, &UNIT);
    let (horse, alone, disordered) =
        (unit.has("horse guns"), unit.has("alone"), unit.has("disordered"));
    let kind = match () {
        _ if horse || unit.has("guns") => Kind::MediumGuns,
        _ if unit.has("cavalry") => Kind::LightCavalry,
        _ => {
            unit.has("infantry");
            Kind::Line
        }
    };
    let possible = Formation::ALL
        .iter()
        .copied()
        .filter(|&it| kind.can_form(it) || kind.is_battery() && it >= Formation::Limbered);
    let formation = unit.one_of(possible).unwrap_or(if kind.is_battery() {
        Formation::Limbered
    } else {
        Formation::Line
    });
    unit.finish()?;
    let mut ground = Description::of(inputs, &GROUND);
    ground.has("open");
    let going = Terrain::ALL
        .iter()
        .filter(|it| ground.has(it.word()))
        .fold(Going::default(), |going, &it| going.with(it));
    ground.finish()?;
    if going.bars(kind, formation) {
        let why = "Only a road takes guns or a cavalry column through that.";
        return Ok(no_roll("it cannot enter", why));
    }
    let marcher = Marcher { kind, formation, horse, on_road: going.is(Terrain::Road), disordered };
    let rate =
        marcher.rate(alone, numbers()?) / if going.slows(kind, formation) { 2.0 } else { 1.0 };
    let tests = going.disorders(kind, formation) && !disordered;
    let steps = [
        (
            true,
            format!("{}, {}.", if alone { "Alone" } else { "In a brigade" }, formation.phrase()),
        ),
        (disordered, "Halved for disorder.".to_owned()),
        (going.slows(kind, formation), "Halved for cavalry in a wood.".to_owned()),
        (tests, format!("If it fails, it is disordered and moves {}.", centimetres(rate / 2.0))),
        (formation == Formation::Line, format!("Turning costs 1 cm for each {DEGREES_PER_CM}°.")),
    ];
    let verdict = format!("{}{}", centimetres(rate), if tests { ", on a class test" } else { "" });
    Ok(no_roll(&verdict, join(steps.into_iter().filter(|step| step.0).map(|step| step.1), " ")))
}

const NATION: Input = Input::word("nation", "Its army", Nation::WORDS).required();
const TROOPS: Input = Input::text("troops", "Class, and line, light, jager, grenzer or companies");
const OPTION: Input = Input::text("option", "Such as: reinforced; third ranks; open order");
const YEAR: Input = Input::number("year", "1805 if left out", 1700, 1900);
const BASES: Input = Input::number("bases", "4 if left out", 1, 6);

pub const DEPLOY: Procedure = Procedure {
    name: "deploy",
    description: "Skirmishers allowed",
    inputs: &[NATION, TROOPS, OPTION, YEAR, BASES],
    run: deploy,
};

fn deploy(inputs: &Inputs, _: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let nation = required(inputs, &NATION)?;
    let mut troops = Description::of(inputs, &TROOPS);
    let kind = troops
        .one_of(Kind::ALL.iter().copied().filter(|kind| kind.is_infantry()))
        .unwrap_or(Kind::Line);
    let class = troops
        .one_of(Class::ALL.iter().copied())
        .or(Battalion::formed_class(nation, kind))
        .unwrap_or(Class::C);
    troops.finish()?;
    let mut option = Description::of(inputs, &OPTION);
    let usual = if kind.is_light_battalion() { Skirmishing::Light } else { Skirmishing::Companies };
    let chosen = option.one_of(Skirmishing::ALL.iter().copied()).unwrap_or(usual);
    option.finish()?;
    let (year, bases) = (inputs.number(&YEAR).unwrap_or(1805), inputs.number(&BASES).unwrap_or(4));
    let battalion = Battalion { nation, year, kind, class, bases };
    let sources = match battalion.deploys(chosen) {
        Ok(sources) => sources,
        Err(barred) => return Ok(no_roll("not allowed", format!("Not `{chosen}`: {barred}."))),
    };
    let run = |run: &[Source]| match run[0].modifier() {
        0 => format!("{} × {}", run.len(), run[0]),
        modifier => format!("{} × {} {modifier}", run.len(), run[0]),
    };
    let note = match chosen {
        _ if battalion.has_only_schuetzen() => "That is for the whole regiment.",
        Skirmishing::Approach => {
            "It takes two companies or more, and one stays formed: +1 to the others within 10 cm."
        }
        Skirmishing::Bands | Skirmishing::Supports => {
            "A base kept formed gives +1 to the others within 10 cm."
        }
        Skirmishing::Flanking => {
            "If its light company is already out, this base is a second draft, at -1."
        }
        Skirmishing::ThirdRanks => "Until third ranks manoeuvre back, the battalion fights at -1.",
        Skirmishing::Swarm => "Re-forming is at -2.",
        _ => "",
    };
    let steps = [
        format!("Class {class} when formed."),
        format!("{}.", join(sources.chunk_by(PartialEq::eq).map(run), ", ")),
        note.to_owned(),
    ];
    let verdict = format!(
        "{} of class {}",
        count(sources.len(), "base", "bases"),
        battalion.skirmishing_class()
    );
    Ok(Ruling::new(&verdict, steps.into_iter().filter(|step| step.len() > 1).collect(), Vec::new()))
}
