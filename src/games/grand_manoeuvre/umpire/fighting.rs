//! Skirmishing, artillery and formed combat.

use super::super::rules::artillery::Shot;
use super::super::rules::combat::{Blow, Fighter};
use super::super::rules::deploy::Source;
use super::super::rules::skirmish::{Fate, Skirmisher, duel, snipe};
use super::super::troops::{Formation, Kind, Worded};
use super::super::wording::{aftermath, centimetres};
use super::{Description, no_roll, numbers, ruling};
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling};
use crate::text::join;

const RANGE: Input = Input::number("range", "In cm", 0, 99).required();

fn out_of_range(reach: f32) -> Ruling {
    no_roll("out of range", format!("Long range is {}.", centimetres(reach)))
}

const BASE: Input =
    Input::text("base", "Class, and any of: rifle, cover, reserve, volunteers, third rank…");
const ENEMY: Input = Input::text(
    "enemy",
    "Likewise. Add `formed` for a unit, or `busy` for a base that is fighting another",
);

pub const SKIRMISH: Procedure = Procedure {
    name: "skirmish",
    description: "A base's fight",
    inputs: &[RANGE, BASE, ENEMY],
    run: skirmish,
};

fn skirmisher(described: &mut Description) -> Skirmisher {
    let source = described.one_of(Source::ALL.iter().copied()).unwrap_or(Source::Trained);
    let (rifle, in_cover, supported) =
        (described.has("rifle"), described.has("cover"), described.has("reserve"));
    Skirmisher { class: described.class(), source, rifle, in_cover, supported }
}

fn skirmish(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let (numbers, distance) = (numbers()?, inputs.number(&RANGE).unwrap_or_default());
    let [mut ours, mut theirs] = [&BASE, &ENEMY].map(|input| Description::of(inputs, input));
    let (formed, base, enemy) =
        (theirs.has("formed"), skirmisher(&mut ours), skirmisher(&mut theirs));
    let busy = theirs.has("busy");
    ours.finish().and(theirs.finish())?;
    let reach = numbers.small_arms(base.rifle || !formed && enemy.rifle).1;
    if distance > reach {
        return Ok(out_of_range(reach));
    }
    ruling(hand, 2, |d6| {
        if let Some(sniping) = formed
            .then(|| snipe(base, enemy.class, enemy.in_cover, distance, numbers, d6))
            .flatten()
        {
            return (sniping.outcome().to_owned(), vec![sniping.to_string()]);
        }
        let duel = duel([base, enemy], busy, distance, numbers, d6);
        let verdict = match duel.fates {
            [Fate::Stands, Fate::Stands] => "no effect".to_owned(),
            [Fate::Stands, fate] => format!("the enemy base {fate}"),
            [fate, _] => format!("the base {fate}"),
        };
        let roll = |(side, name): (usize, &str)| format!("{name}: die {}.", duel.working(side));
        (verdict, ["Base", "Enemy"].into_iter().enumerate().map(roll).collect())
    })
}

const GUNS: Input =
    Input::text("guns", "Any of: light, heavy, single, disordered, shaken, maddened");
const TARGET: Input =
    Input::text("target", "Class, formation, and any of: battery, cover, flank, shaken…");
const MADDENED_ON: Input = Input::number("maddened_on", "6 if left out; 7 for never", 2, 7);

pub const ARTILLERY: Procedure = Procedure {
    name: "artillery",
    description: "A battery's fire",
    inputs: &[RANGE, GUNS, TARGET, MADDENED_ON],
    run: artillery,
};

fn formation(described: &mut Description) -> Option<Formation> {
    described.one_of(Formation::ALL.iter().copied().filter(|&it| Kind::Line.can_form(it)))
}

fn artillery(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let [mut guns, mut target] = [&GUNS, &TARGET].map(|input| Description::of(inputs, input));
    let weights =
        [("light", Kind::LightGuns), ("heavy", Kind::HeavyGuns), ("medium", Kind::MediumGuns)];
    let kind =
        weights.into_iter().find(|(word, _)| guns.has(word)).map_or(Kind::MediumGuns, |it| it.1);
    let (numbers, single_gun, gunners) = (numbers()?, guns.has("single"), guns.condition());
    let formation = formation(&mut target)
        .or_else(|| target.has("battery").then_some(Formation::Unlimbered))
        .unwrap_or(Formation::Line);
    let (in_cover, from_the_flank, condition, class) =
        (target.has("cover"), target.has("flank"), target.condition(), target.class());
    guns.finish().and(target.finish())?;
    let Some(range) = numbers.guns(kind).band(inputs.number(&RANGE).unwrap_or_default()) else {
        return Ok(out_of_range(numbers.guns(kind).1));
    };
    let maddened_on = Some(inputs.number(&MADDENED_ON).unwrap_or(6)).filter(|&needs| needs <= 6);
    let shot = Shot {
        range,
        gunners,
        single_gun,
        class,
        formation,
        target: condition,
        in_cover,
        from_the_flank,
        maddened_on,
    };
    ruling(hand, 3, |d6| {
        let fire = shot.fire(numbers, d6);
        let verdict =
            if fire.after == fire.before { "no change".to_owned() } else { fire.after.to_string() };
        (verdict, vec![format!("At {range} range, {kind}. {fire}")])
    })
}

const ATTACKER: Input = Input::text(
    "attacker",
    "Class, formation or arm, and any of: flank, disordered, shaken, commander…",
);
const DEFENDER: Input = Input::text(
    "defender",
    "Likewise; also cover, uphill, weak, third ranks, more units, counter-charging",
);
const LATER: Input = Input::flag("later", "After its first turn");

pub const COMBAT: Procedure = Procedure {
    name: "combat",
    description: "Formed combat",
    inputs: &[ATTACKER, DEFENDER, LATER],
    run: combat,
};

fn fighter(inputs: &Inputs, input: &'static Input, attacking: bool) -> Result<Fighter, Refusal> {
    let mut it = Description::of(inputs, input);
    let arm = it
        .one_of([Kind::LightCavalry, Kind::HeavyCavalry])
        .or_else(|| it.has("cavalry").then_some(Kind::LightCavalry));
    let kind = arm.or_else(|| it.has("battery").then_some(Kind::MediumGuns)).unwrap_or(Kind::Line);
    let fighter = Fighter {
        kind,
        formation: if kind.is_battery() {
            Formation::Unlimbered
        } else {
            formation(&mut it).unwrap_or(Formation::Line)
        },
        class: it.class(),
        condition: it.condition(),
        third_ranks_out: it.has("third ranks"),
        weak: it.has("weak"),
        in_cover: it.has("cover"),
        uphill: it.has("uphill"),
        on_the_flank: it.has("flank"),
        more_units: it.has("more units"),
        commander: it.has("commander"),
        attacking: it.has("counter charging") || attacking,
    };
    it.finish().map(|()| fighter)
}

fn combat(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    const NAMES: [&str; 2] = ["attacker", "defender"];
    let numbers = numbers()?;
    let sides =
        [fighter(inputs, &ATTACKER, !inputs.flag(&LATER))?, fighter(inputs, &DEFENDER, false)?];
    ruling(hand, 2, |d6| {
        let rolls = [0, 1].map(|side| sides[side].roll(&sides[1 - side], numbers, d6()));
        let margin = rolls[0].total() - rolls[1].total();
        let suffered = [
            sides[0].suffer(Blow::of(-margin), numbers),
            sides[1].suffer(Blow::of(margin), numbers),
        ];
        let after = [0, 1].map(|side| {
            sides[side].rebound(suffered[side], &sides[1 - side], &suffered[1 - side], numbers)
        });
        let changed = (0..2).filter(|&side| {
            after[side].condition != sides[side].condition || after[side].falls_back.is_some()
        });
        let verdict =
            join(changed.map(|side| format!("{} {}", NAMES[side], aftermath(&after[side]))), "; ");
        let margin = if margin == 0 {
            "A tie.".to_owned()
        } else {
            format!("The {} wins by {}.", NAMES[usize::from(margin < 0)], margin.abs())
        };
        let steps = vec![
            format!("Attacker: die {}.", rolls[0]),
            format!("Defender: die {}.", rolls[1]),
            margin,
        ];
        (if verdict.is_empty() { "the combat goes on".to_owned() } else { verdict }, steps)
    })
}
