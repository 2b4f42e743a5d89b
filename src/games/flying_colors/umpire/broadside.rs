//! One broadside: its firepower, any rake, the die and the hits.

use super::checks::{ENDS, rake_of};
use super::{AUDACITY, FACES, QUALITY, RANGE, d10, numbers, or_zero};
use crate::dice::Percent;
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling, chances};
use crate::games::flying_colors::counter::{Guns, Mark, Rate, Shape};
use crate::games::flying_colors::rules::gunnery::{Arc, Broadside, End, Handicap, Rake, Weather};
use crate::games::flying_colors::tables::{Aim, Hits, Tables};
use crate::text::{join, list};

const RATE: Input = Input::word("rate", "The rate on the firer's counter", &Rate::NAMES).required();
const AIM: Input = Input::word("aim", "The hull if left out", &["hull", "rigging"]);
const MARK: Input = Input::word("mark", "The colour behind her rate", &["white", "black", "red"]);
const SHAPE: Input = Input::word("shape", "The shape around her rate", &["hexagon", "square"]);
const NATION: Input = Input::word(
    "nation",
    "Her navy",
    &["British", "French", "American", "Dutch", "Spanish", "Russian", "Turkish"],
);
const YEAR: Input = Input::number("year", "For carronades", 1600, 1900);
const HULL_HITS: Input = Input::number("hull_hits", "Hull hits on the side that is up", 0, 99);
const WIND: Input = Input::word("wind", "Which way she fires", &["windward", "leeward"]);
const RAKE: Input = Input::word("rake", "Try to rake; its die comes first", ENDS);
const PARTIAL: Input = Input::flag("partial", "A partial broadside");
const FULL_SAIL: Input = Input::flag("full_sail", "She is at full sail");
const TACKING: Input = Input::flag("tacking", "She has just tacked");
const DISMASTED: Input = Input::flag("dismasted", "She is dismasted");
const ON_FIRE: Input = Input::flag("on_fire", "She is on fire");
const ANCHOR: Input = Input::word("anchor", "She is at anchor", &["steady", "turning"]);
const TARGET_FULL_SAIL: Input = Input::flag("target_full_sail", "The target is at full sail");
const CALM: Input = Input::flag("calm", "The wind is calm");
const FIRST: Input = Input::flag("first", "This side's first broadside (optional rule)");
const ARC: Input = Input::word("arc", "G and T rates only", &["outside", "along keel"]);

pub const BROADSIDE: Procedure = Procedure {
    name: "broadside",
    description: "Fire one broadside",
    inputs: &[
        RATE,
        RANGE,
        AIM,
        MARK,
        NATION,
        YEAR,
        AUDACITY,
        WIND,
        RAKE,
        QUALITY,
        HULL_HITS,
        PARTIAL,
        FULL_SAIL,
        TACKING,
        DISMASTED,
        ON_FIRE,
        ANCHOR,
        TARGET_FULL_SAIL,
        CALM,
        FIRST,
        SHAPE,
        ARC,
    ],
    run: broadside,
};

fn read(inputs: &Inputs) -> Result<Broadside, Refusal> {
    fn one_of<T, const N: usize>(
        inputs: &Inputs,
        input: &Input,
        meanings: [(&str, T); N],
    ) -> Option<T> {
        meanings
            .into_iter()
            .find(|(word, _)| inputs.word(input) == Some(word))
            .map(|(_, meaning)| meaning)
    }
    let guns = Guns {
        rate: inputs.word(&RATE).unwrap_or_default().parse().map_err(Refusal::new)?,
        mark: one_of(
            inputs,
            &MARK,
            [("white", Mark::White), ("black", Mark::Black), ("red", Mark::Red)],
        ),
        shape: one_of(inputs, &SHAPE, [("hexagon", Shape::Hexagon), ("square", Shape::Square)]),
    };
    let handicaps = [
        (inputs.flag(&PARTIAL), Handicap::Partial),
        (inputs.word(&ANCHOR) == Some("turning"), Handicap::TurningAtAnchor),
        (inputs.flag(&TACKING), Handicap::Tacking),
        (inputs.flag(&FULL_SAIL), Handicap::FullSail),
        (inputs.flag(&DISMASTED), Handicap::Dismasted),
        (inputs.flag(&ON_FIRE), Handicap::OnFire),
    ];
    let shot = Broadside {
        aim: one_of(inputs, &AIM, [("rigging", Aim::Rigging)]).unwrap_or(Aim::Hull),
        nation: inputs.word(&NATION).map(Into::into),
        year: or_zero(inputs, &YEAR),
        audacity: or_zero(inputs, &AUDACITY),
        hull_hits: or_zero(inputs, &HULL_HITS),
        handicaps: handicaps
            .into_iter()
            .filter(|&(applies, _)| applies)
            .map(|(_, handicap)| handicap)
            .collect(),
        first_broadside: inputs.flag(&FIRST),
        weather: one_of(
            inputs,
            &WIND,
            [("windward", Weather::Windward), ("leeward", Weather::Leeward)],
        ),
        arc: one_of(inputs, &ARC, [("outside", Arc::Outside), ("along keel", Arc::AlongKeel)])
            .unwrap_or(Arc::Inside),
        target_at_full_sail: inputs.flag(&TARGET_FULL_SAIL),
        calm: inputs.flag(&CALM),
        anchored: inputs.word(&ANCHOR).is_some(),
        ..Broadside::plain(guns, or_zero(inputs, &RANGE))
    };
    if shot.arc != Arc::Inside && !guns.rate.is_small_craft() {
        return Err(Refusal::new("Only G and T rates may fire outside the broadside arc."));
    }
    if shot.range == 0 && inputs.flag(&PARTIAL) {
        return Err(Refusal::new(
            "A broadside at point blank is always a full one. Leave out `partial:`.",
        ));
    }
    Ok(shot)
}

fn broadside(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let tables = &*numbers()?;
    let shot = read(inputs)?;
    let guns = shot.firepower(tables);
    let mut steps = vec![guns.to_string()];
    let in_last_era = Broadside { year: u16::MAX, ..shot.clone() };
    if inputs.word(&YEAR).is_none() && in_last_era.firepower(tables).total() != guns.total() {
        steps.push("Carronades are not counted without a `year:`.".to_owned());
    }
    let Some(firepower) = guns.total() else {
        return Ok(Ruling::new("no effect", steps, Vec::new()));
    };
    let rake = inputs.word(&RAKE).map(|end| rake_of(inputs, Some(end)));
    let mut raked = None;
    if let Some(rake) = rake {
        let die = d10(hand)?;
        raked = rakes(rake, die, tables);
        let outcome = if raked.is_some() { "it rakes" } else { "no rake" };
        let (roll, needs) = (rake.roll(&tables.rake).on(die), tables.rake.succeeds_on);
        steps.push(format!("Rake die {roll}, needing {needs} or less: {outcome}."));
    }
    let roll = shot.roll(tables).on(d10(hand)?);
    let read = shot.table_hits(firepower, roll.total(), tables);
    let hits = shot.multiplied(read, raked, tables);
    steps.push(format!(
        "Die {roll} at the {}{}.",
        shot.aim,
        reading(&shot, roll.total(), read, hits, raked)
    ));
    let mut verdict = hits.in_words("a miss");
    if hits.fire_risk {
        let (die, needs) = (d10(hand)?, tables.damage.catches_fire_on);
        steps.push(format!("Fire die {die}, catching on {needs} or less (our own rule)."));
        verdict += if die <= needs { ", and she catches fire" } else { "" };
    }
    let table = super::hits(shot.aim, tables);
    let place = table.place_of(firepower.into(), roll.total().min(Tables::TOP_ROLL).into());
    let odds = odds(&shot, firepower, rake, tables);
    Ok(Ruling { table: Some((table, place)), ..Ruling::new(&verdict, steps, odds) })
}

/// What was `read` from the table, and the `hits` that a rake or point blank made of it.
fn reading(shot: &Broadside, roll: i32, read: Hits, hits: Hits, raked: Option<End>) -> String {
    let over = roll - Tables::TOP_ROLL;
    let both = if over > 0 {
        format!(", with column {over} of the {} table", shot.aim.other())
    } else {
        String::new()
    };
    let causes = [
        raked.filter(|_| hits.hull != read.hull).map(|end| format!("the {end} rake")),
        (hits.marines != read.marines).then(|| "point blank".to_owned()),
    ];
    let code = |hits: Hits| {
        if hits.any() { format!("`{}`", String::from(hits)) } else { "nothing".to_owned() }
    };
    let more = if hits == read {
        String::new()
    } else {
        format!(", or {} after {}", code(hits), list(causes.into_iter().flatten(), "and"))
    };
    format!("{both}: {}{more}", code(read))
}

fn rakes(rake: Rake, die: u8, tables: &Tables) -> Option<End> {
    Rake::succeeds(rake.roll(&tables.rake).on(die).total(), &tables.rake).then_some(rake.end)
}

/// From every pair of a rake die and a firing die.
fn odds(shot: &Broadside, firepower: i32, rake: Option<Rake>, tables: &Tables) -> Vec<String> {
    let net = shot.roll(tables).net();
    let result = |die: u8, rake_die: u8| {
        let raked = rake.and_then(|rake| rakes(rake, rake_die, tables));
        shot.multiplied(shot.table_hits(firepower, i32::from(die) + net, tables), raked, tables)
    };
    let mut all: Vec<Hits> =
        FACES.flat_map(|die| FACES.map(move |rake_die| result(die, rake_die))).collect();
    all.sort_by_key(|hits| {
        u32::from(hits.hull) + u32::from(hits.rigging) + u32::from(hits.marines)
    });
    let mean = |of: fn(&Hits) -> u8| {
        all.iter().map(|hits| f64::from(of(hits))).sum::<f64>() / all.len() as f64
    };
    let means = [
        (mean(|hits| hits.hull), "hull"),
        (mean(|hits| hits.rigging), "rigging"),
        (mean(|hits| hits.marines), "marines"),
    ];
    let label = |hits: &Hits| {
        if hits.any() { format!("`{}`", String::from(*hits)) } else { "miss".to_owned() }
    };
    vec![
        chances(all.iter().map(|hits| (label(hits), 1.0))),
        format!(
            "Any hit {}; on average {}",
            Percent(mean(|hits| hits.any().into())),
            join(means.map(|(mean, kind)| format!("{mean} {kind}")), ", ")
        ),
    ]
}
