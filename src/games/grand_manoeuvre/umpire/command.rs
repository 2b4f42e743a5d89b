//! The generals' procedures: initiative, rallying and command reaction.

use super::super::rules::Test;
use super::super::rules::march::delay;
use super::super::rules::morale::{Rally, Shock, may_rally};
use super::super::troops::Morale;
use super::{CLASS, GENERAL, no_roll, numbers, required, ruling};
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling};
use crate::text::count;

const DISTANCE: Input = Input::number("distance", "For an order: cm from the commander", 0, 999);

pub const INITIATIVE: Procedure = Procedure {
    name: "initiative",
    description: "A general's test",
    inputs: &[GENERAL, DISTANCE],
    run: initiative,
};

fn initiative(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let (rating, numbers) = (required(inputs, &GENERAL)?, numbers()?);
    let turns = inputs.number(&DISTANCE).map(|distance| delay(distance, numbers));
    if turns == Some(0) {
        let why = format!(
            "The commander is within {} cm. To leave reserve, test with no `distance:`.",
            numbers.command.near
        );
        return Ok(no_roll("the order works at once", why));
    }
    ruling(hand, 1, |d6| {
        let test = Test::initiative(rating, d6());
        let verdict = match (turns.map(|turns| count(turns, "turn", "turns")), test.passed()) {
            (Some(delay), true) => format!("obeyed after {delay} on the road"),
            (Some(delay), false) => format!("{delay} on the road, then test again next turn"),
            (None, passed) => if passed { "passed" } else { "failed" }.to_owned(),
        };
        (verdict, vec![format!("Die {test}.")])
    })
}

const BROKEN: Input = Input::flag("broken", "It is broken, not just shaken");
const UNDER_GUNS: Input = Input::flag("under_guns", "In range of enemy guns");
const BEHIND_LINE: Input = Input::flag("behind_line", "Behind a friendly line");

pub const RALLY: Procedure = Procedure {
    name: "rally",
    description: "Rally a unit",
    inputs: &[CLASS, GENERAL, BROKEN, UNDER_GUNS, BEHIND_LINE],
    run: rally,
};

fn rally(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let (class, rating) = (required(inputs, &CLASS)?, required(inputs, &GENERAL)?);
    if !may_rally(inputs.flag(&BEHIND_LINE), inputs.flag(&UNDER_GUNS)) {
        let why = "It must be behind a friendly line of infantry, cavalry or guns, or out of \
             range of enemy artillery.";
        return Ok(no_roll("it may not try", why));
    }
    let before = if inputs.flag(&BROKEN) { Morale::Broken } else { Morale::Shaken };
    ruling(hand, 2, |d6| {
        let rally = Rally::attempt(class, rating, before, d6);
        let verdict = if rally.succeeded() {
            format!("rallies to {}", rally.after)
        } else {
            format!("fails, and is {}", rally.after)
        };
        (verdict, vec![rally.to_string()])
    })
}

const UNITS: Input = Input::number("units", "Units in the brigade at first", 1, 30).required();
const SHAKEN: Input = Input::number("shaken", "How many are shaken", 0, 30);
const LOST: Input = Input::number("broken", "How many are broken or dispersed", 0, 30);
const COMMANDER: Input = Input::flag("commander", "He is within 15 cm");

pub const REACTION: Procedure = Procedure {
    name: "reaction",
    description: "Command reaction",
    inputs: &[GENERAL, UNITS, SHAKEN, LOST, COMMANDER],
    run: reaction,
};

fn reaction(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let [units, shaken, lost] =
        [&UNITS, &SHAKEN, &LOST].map(|input| inputs.number(input).unwrap_or(0));
    if shaken + lost > units {
        return Err(Refusal::new(format!(
            "{shaken} shaken and {lost} broken are more than its {}.",
            count(units, "unit", "units")
        )));
    }
    let shock = Shock {
        rating: required(inputs, &GENERAL)?,
        units,
        shaken,
        lost,
        commander_near: inputs.flag(&COMMANDER),
    };
    ruling(hand, 1, |d6| {
        let (reaction, test) = shock.react(d6);
        let step = test.map_or("Over half its units are broken or dispersed.".to_owned(), |test| {
            format!("Die {test}.")
        });
        (reaction.to_string(), vec![step])
    })
}
