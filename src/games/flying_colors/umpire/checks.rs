//! The procedures of one die: tacking, raking and striking.

use super::{AUDACITY, QUALITY, RANGE, d10, numbers, odds_of, or_zero};
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling};
use crate::games::flying_colors::rules::Roll;
use crate::games::flying_colors::rules::gunnery::{End, Rake};
use crate::games::flying_colors::rules::morale::{Plight, resolve};
use crate::games::flying_colors::rules::sailing::{Mp, Tack};

/// Throws the die, and words its total and its odds with the same `outcome`.
fn check(
    roll: Roll,
    outcome: impl Fn(i32) -> String,
    rule: String,
    hand: &mut Hand<'_>,
) -> Result<Ruling, Refusal> {
    let odds = odds_of(|die| outcome(i32::from(die) + roll.net()));
    let roll = roll.on(d10(hand)?);
    let steps = vec![format!("Die {roll}. {rule}")];
    Ok(Ruling::new(&outcome(roll.total()), steps, vec![odds]))
}

const ENEMY: Input =
    Input::number("enemy", "Hexes to the nearest enemy; left out, it does not count", 1, 99);
const DAMAGED: Input = Input::flag("damaged", "She is on her damaged side");
const ALLOWANCE: Input =
    Input::number("allowance", "Her MP when beating, which caps the result", 1, 9);
const IN_IRONS: Input = Input::flag("in_irons", "She is trying to get out of irons");

pub const TACK: Procedure = Procedure {
    name: "tack",
    description: "Tack through the wind, or get out of irons",
    inputs: &[QUALITY, ENEMY, DAMAGED, ALLOWANCE, IN_IRONS],
    run: tack,
};

fn tack(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let rule = &numbers()?.tack;
    let nearest_enemy = inputs.number(&ENEMY).unwrap_or(rule.far);
    let tack =
        Tack { quality: or_zero(inputs, &QUALITY), damaged: inputs.flag(&DAMAGED), nearest_enemy };
    let outcome = |total| match (Tack::result(total, rule), inputs.flag(&IN_IRONS)) {
        (None, false) => "in irons".to_owned(),
        (None, true) => "still in irons".to_owned(),
        (Some(_), true) => "pays off either way and stops".to_owned(),
        (Some(mp), false) => {
            format!("comes about with {} MP", mp.min(inputs.number(&ALLOWANCE).unwrap_or(Mp::MAX)))
        }
    };
    let [turns, one, two] = rule.least_for_mp;
    let needs = if inputs.flag(&IN_IRONS) {
        String::new()
    } else {
        format!(", {one} for 1 MP and {two} for 2")
    };
    check(tack.roll(rule), outcome, format!("She needs {turns} to come round{needs}."), hand)
}

pub const ENDS: &[&str] = &["bow", "stern"];
const END: Input = Input::word("end", "The end of the target; the bow if left out", ENDS);

pub const RAKE: Procedure = Procedure {
    name: "rake",
    description: "Whether a shot rakes",
    inputs: &[RANGE, END, AUDACITY, QUALITY],
    run: rake,
};

pub fn rake_of(inputs: &Inputs, end: Option<&str>) -> Rake {
    Rake {
        end: if end == Some("stern") { End::Stern } else { End::Bow },
        range: or_zero(inputs, &RANGE),
        audacity: or_zero(inputs, &AUDACITY),
        quality: or_zero(inputs, &QUALITY),
    }
}

fn rake(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let rule = &numbers()?.rake;
    let rake = rake_of(inputs, inputs.word(&END));
    let times =
        f64::from(if rake.end == End::Stern { rule.stern_percent } else { rule.bow_percent })
            / 100.0;
    let outcome = |total| match Rake::succeeds(total, rule) {
        true => format!("a {} rake, hull hits ×{times}", rake.end),
        false => "no rake".to_owned(),
    };
    check(rake.roll(rule), outcome, format!("It rakes on {} or less.", rule.succeeds_on), hand)
}

const STATE: Input =
    Input::word("state", "Her plight", &["vulnerable", "dismasted", "both", "no hull"]).required();

pub const STRIKE: Procedure = Procedure {
    name: "strike",
    description: "Whether a ship strikes her colours",
    inputs: &[STATE, AUDACITY, QUALITY],
    run: strike,
};

fn strike(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let tables = numbers()?;
    let (rule, audacity) =
        (&tables.strike, tables.audacity.striking.of(or_zero(inputs, &AUDACITY)));
    let is = |state| inputs.word(&STATE) == Some(state);
    let plight = Plight {
        vulnerable: is("vulnerable") || is("both"),
        dismasted: is("dismasted") || is("both"),
        no_hull_left: is("no hull"),
    };
    let limit =
        plight.strikes_on(rule).ok_or_else(|| Refusal::new("A sound ship does not check."))?;
    let outcome = |total| if total <= limit { "she strikes" } else { "she fights on" }.to_owned();
    let rule = format!(
        "With an enemy within {} hexes she strikes on {limit} or less (our own rule).",
        rule.enemy_within
    );
    check(resolve(audacity, or_zero(inputs, &QUALITY)), outcome, rule, hand)
}
