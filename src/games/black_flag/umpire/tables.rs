//! The game's tables as `/table` shows them, each made from the data that the rules use.

use crate::engine::ScenarioError;
use crate::games::black_flag::board::Terms;
use crate::games::black_flag::cards::Cards;
use crate::games::black_flag::pirate::{Enemy, Resolve};
use crate::games::black_flag::rules::combat::{Face, Steal};
use crate::games::black_flag::rules::pay::Credits;
use crate::games::black_flag::scenario::{BUILT_IN, Scenario};
use crate::tables::{Axis, Origin, Span, Table};
use crate::text::{capitalise, join};

pub const ENEMIES: &str = "Enemy ships";
const DIE: &str = "dB";
const FACES: &str = "A Blank counts as 0 and a Critical as 9.";

fn mission() -> Origin {
    Origin::Published("the mission Under a Black Flag".into())
}

fn publishers_cards() -> Origin {
    Origin::Published("the cards of Snap Ships Tactics, under names of our own".into())
}

/// The terms of the mission as it is printed.
pub fn printed() -> Result<Terms, ScenarioError> {
    Ok(Scenario::read(BUILT_IN[0])?.mission.terms)
}

pub fn tables() -> Result<Vec<Table>, ScenarioError> {
    let (cards, terms) = (Cards::built_in().map_err(ScenarioError::new)?, printed()?);
    Ok(vec![
        enemies(&terms),
        resolve(),
        steal(),
        pirates(cards, &terms),
        builds(cards),
        parts(cards),
    ])
}

/// It has a row for each roll, so that a GM can change any one.
pub fn enemies(terms: &Terms) -> Table {
    let rows = terms
        .enemies
        .iter()
        .zip(0..)
        .map(|(it, side): (_, u8)| (side.to_string(), vec![it.to_string()]));
    listed(ENEMIES, mission(), &["Roll", "Ship"], rows).rolled_with(DIE).noting(FACES)
}

pub fn nerve(resolve: Resolve) -> String {
    match resolve.percent() {
        0 => format!("{resolve}: never flees"),
        percent => format!("{resolve}: flees below {percent}% of its Hull"),
    }
}

fn resolve() -> Table {
    let result = |side| vec![nerve(Resolve::rolled(Face::on_side(side as u8)))];
    Table::of_rolls(
        "Enemy resolve",
        mission(),
        DIE,
        Span { low: 0, high: 9 },
        &["Resolve"],
        &result,
    )
    .noting(FACES)
}

fn listed(
    title: &str,
    origin: Origin,
    columns: &[&str],
    rows: impl Iterator<Item = (String, Vec<String>)>,
) -> Table {
    let (names, cells): (Vec<_>, _) = rows.unzip();
    Table::new(title, origin, Axis::new(columns[0], names), Axis::new("", &columns[1..]), cells)
}

fn steal() -> Table {
    let points = |face| {
        // Two 1s or two 2s give a Blank something to cancel.
        let (pirate, freighter) = Steal {
            pirate: [face, Face::Number(2), Face::Number(2)],
            freighter: [face, Face::Number(1), Face::Number(1)],
        }
        .scores();
        [pirate, freighter]
            .map(|score| format!("{:+}", i16::from(score) - 2).replace("+0", "0"))
            .into()
    };
    let faces = [
        ("Even", Face::Number(2)),
        ("Odd", Face::Number(1)),
        ("Critical", Face::Critical),
        ("Blank", Face::Blank),
    ];
    let rows = faces.into_iter().map(|(name, face)| (name.to_owned(), points(face)));
    listed("Stealing cargo", mission(), &["Face", "Pirate", "Freighter"], rows).noting(format!(
        "Each rolls three dice, and a score stops at 0. The pirate captures with the higher \
         score: {:.1}% of the time.",
        100.0 * Steal::chance()
    ))
}

fn pirates(cards: &Cards, terms: &Terms) -> Table {
    let rows = cards.pirates.iter().map(|class| {
        let plain = Enemy { class: class.clone(), more_hull: 0, more_evasion: 0 };
        let deck = class
            .deck
            .chunk_by(|a, b| a == b)
            .map(|it| format!("{} × {}", it.len(), String::from(it[0].clone())));
        let cells = [
            class.hull.to_string(),
            class.evasion.to_string(),
            class.gun.to_string(),
            join(deck, ", "),
        ];
        (
            class.name.to_string(),
            cells.into_iter().chain([Credits(terms.rewards.bounty(&plain)).to_string()]).collect(),
        )
    });
    listed(
        "Pirate ships",
        Origin::OurOwn,
        &["Ship", "Hull", "Evasion", "Gun", "Deck", "Kill"],
        rows,
    )
    .noting(
        "Tn turns up to n steps of 45°, S is 7 cm, L is 12 cm, E is +1 Evasion, and A \
             attacks or steals.",
    )
}

fn builds(cards: &Cards) -> Table {
    let rows = cards.builds.iter().map(|it| {
        let figures =
            [it.tier, it.hull, it.power, it.evasion, it.vent].map(|figure| figure.to_string());
        (
            it.name.to_string(),
            figures.into_iter().chain([it.forced.clone().into(), join(&it.parts, ", ")]).collect(),
        )
    });
    let columns = ["Build", "Tier", "Hull", "Power", "Evasion", "Vent", "Forced move", "Parts"];
    let table = listed("Pilots' ships", publishers_cards(), &columns, rows).noting(
        "The parts fitted are our own choice. T1 turns up to 45°, S is 7 cm and L is 12 cm.",
    );
    cards
        .builds
        .iter()
        .fold(table, |table, build| table.noting(format!("{}: {}.", build.name, build.talent)))
}

fn parts(cards: &Cards) -> Table {
    let rows = cards.parts.iter().map(|it| {
        (capitalise(&it.name), vec![it.slot.to_string(), it.repair.to_string(), it.purpose()])
    });
    listed("Ship parts", publishers_cards(), &["Part", "Slot", "Repair", "Use"], rows)
        .noting("P is power and H is heat.")
}
