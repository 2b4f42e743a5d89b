//! The game's tables as `/table` shows them. Every cell is asked of the rules or read from their
//! data.

use std::collections::BTreeMap;

use super::super::numbers::Numbers;
use super::super::rules::artillery::Effect;
use super::super::rules::combat::Blow;
use super::super::rules::deploy::Battalion;
use super::super::rules::march::Marcher;
use super::super::rules::morale::Rally;
use super::super::rules::skirmish::fate;
use super::super::troops::{Class, Formation, Kind, Nation, Rating, Skirmishing, Worded};
use super::super::wording::percent;
use crate::engine::ScenarioError;
use crate::tables::{Axis, Origin, Table};
use crate::text::capitalise;

pub const COMBAT_MODIFIERS: &str = "Formed combat modifiers";

fn designers() -> Origin {
    Origin::Published("Michael Collins' notes on Grand Manoeuvre".to_owned())
}

pub fn tables() -> Result<Vec<Table>, ScenarioError> {
    let numbers = Numbers::built_in().map_err(ScenarioError::new)?;
    let artillery = results(
        "Artillery fire",
        "Modified roll",
        &[("3 or less", 3), ("4-5", 4), ("6-7", 6), ("8+", 8)],
        Effect::of,
    )
    .rolled_with("d6")
    .noting(
        "A natural 1 misses. Long-range fire cannot take a unit below shaken; if it \
             shakes one, a 6 maddens it instead.",
    );
    let combat = results(
        "Formed combat",
        "Lost by",
        &[("0", 0), ("1-2", 1), ("3-4", 3), ("5+", 5)],
        Blow::of,
    )
    .noting(format!(
        "Infantry falls back {} cm and cavalry {}. A battery forced back is dispersed.",
        numbers.reach.fall_back, numbers.reach.cavalry_fall_back
    ));
    let skirmish = results("Skirmish", "Lost by", &[("0-1", 0), ("2-4", 2), ("5+", 5)], |margin| {
        format!("the base {}", fate(margin))
    })
    .noting(
        "Opposed class rolls: -1 at long range, -1 at an enemy in cover, +1 with a \
             formed reserve, -2 for a rifle within 4 cm.",
    );
    let own = [
        artillery,
        combat,
        skirmish,
        rally(),
        march_rates(numbers),
        ranges(numbers),
        skirmishers(),
    ];
    Ok(own.into_iter().chain(modifier_tables(numbers)).collect())
}

fn results<R: ToString>(
    title: &str,
    rows: &str,
    bands: &[(&str, i32)],
    result: impl Fn(i32) -> R,
) -> Table {
    let cells =
        bands.iter().map(|&(_, least)| vec![capitalise(&result(least).to_string())]).collect();
    Table::new(
        title,
        Origin::OurOwn,
        Axis::new(rows, bands.iter().map(|band| band.0)),
        Axis::new("", ["Result"]),
        cells,
    )
}

/// The tables that a GM may replace.
pub fn modifier_tables(numbers: &Numbers) -> [Table; 2] {
    fn table<F: Worded + Ord>(title: &str, values: &BTreeMap<F, i8>) -> Table {
        let cells = F::ALL
            .iter()
            .map(|factor| vec![format!("{:+}", values.get(factor).copied().unwrap_or(0))])
            .collect();
        Table::new(
            title,
            Origin::OurOwn,
            Axis::new("Factor", F::WORDS),
            Axis::new("", ["Modifier"]),
            cells,
        )
    }
    [
        table(COMBAT_MODIFIERS, &numbers.combat).noting(
            "Unready is a march column, a battery or open order. Third ranks and battle-maddened \
             are the designer's.",
        ),
        table("Artillery modifiers", &numbers.artillery).noting(
            "A deep target is a column, a square or any unit from its flank; a scattered \
                 one is open order or a battery.",
        ),
    ]
}

fn rally() -> Table {
    let row = |&class: &Class| {
        Rating::ALL.iter().map(|&rating| percent(Rally::chance(class, rating))).collect()
    };
    Table::new(
        "Rally chances",
        Origin::OurOwn,
        Axis::new("Class", Class::WORDS),
        Axis::new("General", Rating::WORDS),
        Class::ALL.iter().map(row).collect(),
    )
    .noting(
        "The rule, and 44.4% for class C under a good general, are the designer's. A failure \
         costs a morale step.",
    )
}

fn march_rates(numbers: &Numbers) -> Table {
    let foot = [
        Formation::Line,
        Formation::Column,
        Formation::MarchColumn,
        Formation::Square,
        Formation::Open,
    ];
    let others = [
        ("cavalry", Kind::LightCavalry, Formation::Line, false),
        ("foot guns", Kind::MediumGuns, Formation::Limbered, false),
        ("horse guns", Kind::MediumGuns, Formation::Limbered, true),
    ];
    let rows: Vec<_> =
        foot.into_iter().map(|it| (it.word(), Kind::Line, it, false)).chain(others).collect();
    let rates = |&(_, kind, formation, horse): &(&str, Kind, Formation, bool)| {
        let marcher = Marcher { kind, formation, horse, on_road: false, disordered: false };
        [false, true].map(|alone| marcher.rate(alone, numbers).to_string()).into()
    };
    let (troops, columns) =
        (Axis::new("Troops", rows.iter().map(|row| row.0)), Axis::new("", ["In brigade", "Alone"]));
    Table::new("March rates", Origin::OurOwn, troops, columns, rows.iter().map(rates).collect())
        .noting(format!(
            "Centimetres a turn, halved in disorder. A march column adds {} on a road, and \
             cavalry charges {}.",
            numbers.rates.road, numbers.rates.charge
        ))
}

fn ranges(numbers: &Numbers) -> Table {
    let guns = [Kind::LightGuns, Kind::MediumGuns, Kind::HeavyGuns]
        .map(|kind| (kind.word(), numbers.guns(kind)));
    let rows: Vec<_> = [("musket", numbers.ranges.musket), ("rifle", numbers.ranges.rifle)]
        .into_iter()
        .chain(guns)
        .collect();
    let cells =
        rows.iter().map(|(_, ranges)| vec![ranges.0.to_string(), ranges.1.to_string()]).collect();
    Table::new(
        "Weapon ranges",
        Origin::OurOwn,
        Axis::new("Weapon", rows.iter().map(|row| row.0)),
        Axis::new("", ["Short", "Long"]),
        cells,
    )
    .noting("In centimetres. The rifle's ranges are the designer's.")
}

fn skirmishers() -> Table {
    let troops = [
        ("French line", Nation::French, Kind::Line, 1805),
        ("British line", Nation::British, Kind::Line, 1808),
        ("Light battalion", Nation::French, Kind::Light, 1805),
        ("Austrian or Russian line", Nation::Austrian, Kind::Line, 1805),
        ("Prussian line, 1792-1807", Nation::Prussian, Kind::Line, 1806),
        ("Austrian Jäger", Nation::Austrian, Kind::Jager, 1805),
        ("Grenzer to 1800", Nation::Austrian, Kind::Grenzer, 1800),
        ("Grenzer, 1805", Nation::Austrian, Kind::Grenzer, 1805),
        ("Russian Jäger", Nation::Russian, Kind::Jager, 1805),
    ];
    let options = [
        Skirmishing::Companies,
        Skirmishing::Reinforced,
        Skirmishing::Light,
        Skirmishing::ThirdRanks,
        Skirmishing::Open,
    ];
    let row = |&(_, nation, kind, year): &(&str, Nation, Kind, u16)| {
        let battalion = Battalion { nation, year, kind, class: Class::C, bases: 4 };
        let cell = |option| match battalion.deploys(option) {
            Ok(bases) => {
                bases.iter().map(|source| if source.modifier() == 0 { '●' } else { '○' }).collect()
            }
            Err(_) => "-".to_owned(),
        };
        options.map(cell).into()
    };
    Table::new(
        "Skirmisher bases",
        designers(),
        Axis::new("Troops", troops.map(|it| it.0)),
        Axis::new("Option", options),
        troops.iter().map(row).collect(),
    )
    .noting(
        "● is a base, and ○ a base at -1. Austrian Jäger and Grenzer skirmish as class \
             C. Prussian Schützen are one base to a regiment.",
    )
}
