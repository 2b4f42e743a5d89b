//! Liberty for people at a real table: a round of battle with its odds, and the tables.

use super::board::Weather;
use super::rules::odds::{Clash, Combatant, Strengths, alive, hit_chances};
use super::rules::{self, PERISHES_ON, STRAGGLES_ON, VOLUNTEERS_ON};
use super::scenario;
use super::setup::{Army, Kind, Rating, Setup};
use crate::dice::Percent;
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling, ScenarioError, chances};
use crate::tables::{Axis, Origin, Span, Table};
use crate::text::{UserText, capitalise, count, join};

pub const PROCEDURES: &[Procedure] = &[
    Procedure {
        name: "round",
        description: "One round of a block battle",
        inputs: &[ATTACK, DEFENCE],
        run: round,
    },
    Procedure {
        name: "battle",
        description: "A block battle fought to its end, and its odds",
        inputs: &[ATTACK, DEFENCE, STORMS],
        run: battle,
    },
];

const ATTACK: Input =
    Input::text("attack", "Each block's strength and rating, like 3B2 2C1").required();
const DEFENCE: Input =
    Input::text("defence", "Each block's strength and rating, like 4C3").required();
const STORMS: Input = Input::flag("storms", "The battle lasts one round");

/// A side. Beyond it the exact odds take too long.
const MOST_BLOCKS: usize = 8;

fn blocks(typed: &str) -> Result<Vec<Combatant>, Refusal> {
    let block = |word: &str| {
        let read = word.split_at_checked(1).and_then(|(strength, rating)| {
            Some(Combatant::new(
                strength.parse::<u8>().ok().filter(|n| (1..=4).contains(n))?,
                Rating::read(&rating.to_uppercase())?,
            ))
        });
        let why = || {
            format!(
                "“{}” is not a block. Give a strength of 1 to 4 and a rating, like `3B2`.",
                UserText::echo(word)
            )
        };
        read.ok_or_else(|| Refusal::new(why()))
    };
    let words: Vec<&str> = typed.split([' ', ',', '+']).filter(|word| !word.is_empty()).collect();
    if !(1..=MOST_BLOCKS).contains(&words.len()) {
        return Err(Refusal::new(format!(
            "Give each side 1 to {MOST_BLOCKS} blocks, like `3B2 2C1`."
        )));
    }
    words.into_iter().map(block).collect()
}

fn read(inputs: &Inputs) -> Result<Clash, Refusal> {
    let side = |input| blocks(inputs.word(input).unwrap_or_default());
    Ok(Clash([side(&ATTACK)?, side(&DEFENCE)?]))
}

impl Clash {
    fn side(&self, now: &Strengths, side: usize) -> String {
        let left = now[side].iter().zip(&self.0[side]).filter(|(strength, _)| **strength > 0);
        if alive(&now[side]) {
            join(left.map(|(strength, block)| format!("{strength}{}", block.rating)), " ")
        } else {
            "none".into()
        }
    }

    fn fight(&self, rounds: u8, undecided: &str, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
        let (mut now, mut steps) = (self.start(), Vec::new());
        for round in 1..=rounds {
            let mut shots = Vec::new();
            for (side, nth, rating) in self.firers(round) {
                let strength = now[side][nth];
                if strength > 0 && alive(&now[1 - side]) {
                    let dice: Vec<u8> =
                        (0..strength).map(|_| hand.die(1..=6)).collect::<Result<_, _>>()?;
                    self.hit(&mut now, 1 - side, rating.hits(&dice), round);
                    let (who, hits) = (
                        ["attacking", "defending"][side],
                        count(rating.hits(&dice), "hit", "hits"),
                    );
                    shots.push(format!(
                        "{who} {strength}{rating} rolls {}, {hits}",
                        join(dice, " ")
                    ));
                }
            }
            steps.extend(
                (!shots.is_empty()).then(|| format!("Round {round}: {}.", join(shots, "; "))),
            );
        }
        steps.push(format!("Left: attack {}, defence {}.", self.side(&now, 0), self.side(&now, 1)));
        let outcome = |now: &Strengths| match (alive(&now[0]), alive(&now[1])) {
            (_, false) => "the defenders are eliminated",
            (false, _) => "the attackers are eliminated",
            _ => undecided,
        };
        let odds = self.odds(rounds);
        let odds = vec![
            chances(odds.iter().map(|(end, &chance)| (outcome(end).to_owned(), chance))),
            format!(
                "On average the attack loses {:.1} steps and the defence {:.1}",
                self.mean_loss(&odds, 0),
                self.mean_loss(&odds, 1)
            ),
        ];
        Ok(Ruling::new(outcome(&now), steps, odds))
    }
}

fn round(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    read(inputs)?.fight(1, "both sides still stand", hand)
}

fn battle(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let weather = if inputs.flag(&STORMS) { Weather::Storms } else { Weather::Fair };
    read(inputs)?.fight(weather.rounds(), "the attackers must retreat", hand)
}

fn rolled(title: &str, origin: Origin, result: impl Fn(u8) -> String) -> Table {
    let faces = Span { low: 1, high: 6 };
    Table::of_rolls(title, origin, "d6", faces, &["Result"], &|die| vec![result(die as u8)])
}

pub fn labels(setup: &Setup, army: Army) -> Table {
    let labels = || setup.labels.iter().filter(|label| label.army == army);
    let cells = labels().map(|label| {
        let moves =
            if label.kind == Kind::Warship { "sea".into() } else { label.moves.to_string() };
        vec![label.kind.to_string(), label.max.to_string(), label.rating.to_string(), moves]
    });
    let (rows, columns) = (
        Axis::new("Block", labels().map(|label| &label.name)),
        Axis::new("", ["Kind", "Full", "Combat", "Move"]),
    );
    Table::new(&format!("{army} blocks"), Origin::OurOwn, rows, columns, cells.collect())
}

/// Every cell is asked of the rules or read from their data.
pub fn tables() -> Result<Vec<Table>, ScenarioError> {
    let setup = &scenario::read(scenario::CANADA)?;
    let marian = || Origin::Published("Alan Marian's Campaign for Canada".into());
    let either = |most: u8, low: &'static str, high: &'static str| {
        move |die| if die <= most { low } else { high }.to_owned()
    };
    let any_hit = |strength| {
        (1..=4)
            .map(move |hits_on| {
                Percent(hit_chances(strength, hits_on).iter().skip(1).sum()).to_string()
            })
            .collect()
    };
    Ok(vec![
        rolled("Canada weather", marian(), |die| {
            format!("{}: {}", capitalise(Weather::of(die).name()), Weather::of(die).effect())
        }),
        rolled(
            "Forced march",
            Origin::OurOwn,
            either(STRAGGLES_ON, "The block loses a step", "No loss"),
        ),
        rolled(
            "Winter attrition",
            marian(),
            either(PERISHES_ON, "The block is taken prisoner", "It survives"),
        )
        .noting(format!(
            "For a block of strength 1 at {}.",
            setup.place_names(setup.gamble.iter().copied(), "or")
        )),
        rolled(
            "Canadian sympathizers",
            marian(),
            either(VOLUNTEERS_ON, "The block gains a step", "Nobody joins"),
        ),
        rolled("Ordnance ships", marian(), |die| {
            rules::ordnance(die).map_or("No effect".into(), |army| {
                format!("One {army} block in a friendly port gains a step")
            })
        }),
        Table::new(
            "Block fire",
            Origin::OurOwn,
            Axis::new("Strength", 1..=4),
            Axis::new("Hits on", 1..=4),
            (1..=4).map(any_hit).collect(),
        )
        .noting("The chance of at least one hit."),
        labels(setup, Army::British),
        labels(setup, Army::American),
    ])
}
