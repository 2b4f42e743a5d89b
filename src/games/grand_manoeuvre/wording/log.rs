//! Log entries: each die, and each modifier by name.

use super::super::event::{Doom, Event, TestReason};
use super::super::rules::combat::Aftermath;
use super::super::rules::skirmish::Fate;
use super::super::troops::{Formation, Morale};
use super::centimetres;
use crate::text::list;

/// What a unit tests for, and what comes of passing and of failing.
fn class_test(reason: &TestReason) -> (String, &'static str, &'static str) {
    const STANDS: &str = "It stands, and will try again.";
    const HALF: &str = "That takes half its move.";
    match reason {
        TestReason::Recover => (
            "to recover from disorder".to_owned(),
            "It is in order again.",
            "It is still disordered.",
        ),
        TestReason::Form(Formation::Limbered) => ("to limber".to_owned(), HALF, STANDS),
        TestReason::Form(Formation::Unlimbered) => ("to unlimber".to_owned(), HALF, STANDS),
        TestReason::Form(formation) => (format!("to form {formation}"), HALF, STANDS),
        TestReason::AboutFace => ("to face its command about".to_owned(), HALF, STANDS),
        TestReason::Square => {
            ("to form square".to_owned(), "The square is formed.", "It is caught as it stands.")
        }
        TestReason::BadGround => (
            "to cross bad ground".to_owned(),
            "It keeps its pace.",
            "It is disordered, and slows to half rate.",
        ),
        TestReason::PassThrough(other) => (
            format!("as it and {other} pass through each other"),
            "It keeps its order.",
            "It is disordered.",
        ),
        TestReason::ThirdRanks => (
            "to get its third ranks back".to_owned(),
            "They rejoin.",
            "They are still out: -1 in combat.",
        ),
    }
}

pub fn doomed(doom: Doom) -> &'static str {
    match doom {
        Doom::OffTheTable => "runs off the table",
        Doom::CutOff => "finds its way back cut off",
        Doom::Overtaken => "is overtaken as it runs",
        Doom::RiddenDown => "is ridden down in open order",
        Doom::BasesLost => "has lost too many skirmishers",
    }
}

/// "is shaken and disordered, and falls back 6 cm".
pub fn aftermath(aftermath: &Aftermath) -> String {
    let back =
        aftermath.falls_back.map(|distance| format!(", and falls back {}", centimetres(distance)));
    format!("is {}{}", aftermath.condition, back.unwrap_or_default())
}

pub fn explain(event: &Event) -> Option<String> {
    Some(match event {
        Event::Order { brigade, test: None } => format!("{brigade} acts on new orders at once."),
        Event::Order { brigade, test: Some(test) } => {
            let then = if test.passed() {
                "They take effect."
            } else {
                "The old ones run for another turn."
            };
            format!("{brigade} tests initiative for new orders. Die {test}. {then}")
        }
        Event::Arrived { brigade } => format!("{brigade} has carried out its orders, and holds."),
        Event::Tested { unit, reason, test } => {
            let (purpose, passed, failed) = class_test(reason);
            format!(
                "{unit} tests {purpose}. Die {test}. {}",
                if test.passed() { passed } else { failed }
            )
        }
        Event::Rallied { unit, rally } => {
            let now = if rally.after == Morale::Good {
                "in good order".to_owned()
            } else {
                rally.after.to_string()
            };
            format!("{unit} tries to rally. {rally} It is now {now}.")
        }
        Event::CounterCharge { unit, test } => {
            format!("{unit} tests initiative to counter-charge. Die {test}.")
        }
        Event::Fired { battery, target, distance, fire } => {
            format!(
                "{battery} at {target}, {}. {fire} {target} is {}.",
                centimetres(*distance),
                fire.after
            )
        }
        Event::RegimentalGuns { unit, target, die } => {
            let effect = if *die == 6 { "a base recoils" } else { "no effect" };
            format!(
                "Regimental guns of {unit} at the skirmishers of {target}. Die {die}, needing 6: \
                 {effect}."
            )
        }
        Event::Duelled { owners, distance, duel, .. } => {
            let roll = |side: usize| format!("{} {}", owners[side], duel.working(side));
            let hurt = (0..2).filter(|&side| duel.fates[side] != Fate::Stands);
            let outcome = list(
                hurt.map(|side| format!("A base of {} {}", owners[side], duel.fates[side])),
                "and",
            );
            let outcome = if outcome.is_empty() { "No effect" } else { &outcome };
            format!("Skirmish at {}. {}; {}. {outcome}.", centimetres(*distance), roll(0), roll(1))
        }
        Event::Sniped { owner, target, distance, sniping } => {
            format!("Skirmishers of {owner} at {target}, {}. {sniping}", centimetres(*distance))
        }
        Event::Fought { units, rolls, .. } => {
            let margin = rolls[0].total() - rolls[1].total();
            let verdict = match margin {
                0 => "A tie".to_owned(),
                _ => format!("{} wins by {}", units[usize::from(margin < 0)], margin.abs()),
            };
            format!("Combat. {} {}; {} {}. {verdict}.", units[0], rolls[0], units[1], rolls[1])
        }
        Event::Suffered { unit, before, aftermath: after } => {
            format!("{unit}, which was {before}, {}.", aftermath(after))
        }
        Event::Doomed { unit, doom, after } => format!("{unit} {}, and is {after}.", doomed(*doom)),
        Event::Reacted { brigade, reaction, test: Some(test) } => {
            format!("Command reaction of {brigade}. Die {test}. It {reaction}.")
        }
        Event::Reacted { brigade, reaction, test: None } => {
            format!("{brigade} has lost over half its units. It {reaction}.")
        }
        _ => return None,
    })
}
