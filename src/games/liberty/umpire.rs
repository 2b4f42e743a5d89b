//! Liberty for people at a real table: a round of battle with its odds, and the tables.

use std::collections::BTreeMap;

use super::board::Weather;
use super::rules::{self, PERISHES_ON, STRAGGLES_ON, VOLUNTEERS_ON, combat};
use super::setup::{Army, Kind, Rating, Setup};
use crate::dice::Percent;
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling, chances};
use crate::tables::{Axis, Origin, Table, TableError};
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

/// The attackers' strengths, then the defenders'.
type Strengths = [Vec<u8>; 2];

struct Field {
    ratings: [Vec<Rating>; 2],
    start: Strengths,
}

fn blocks(typed: &str) -> Result<(Vec<u8>, Vec<Rating>), Refusal> {
    let block = |word: &str| {
        let read = word.split_at_checked(1).and_then(|(strength, rating)| {
            Some((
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

fn alive(side: &[u8]) -> bool {
    side.iter().any(|&strength| strength > 0)
}

/// The chance of each number of hits, from none up.
fn hit_chances(strength: u8, hits_on: u8) -> Vec<f64> {
    let hit = f64::from(hits_on) / 6.0;
    (0..strength).fold(vec![1.0], |so_far, _| {
        let (missed, scored) = (so_far.iter().chain([&0.0]), [&0.0].into_iter().chain(&so_far));
        missed.zip(scored).map(|(missed, scored)| missed * (1.0 - hit) + scored * hit).collect()
    })
}

impl Field {
    fn read(inputs: &Inputs) -> Result<Self, Refusal> {
        let side = |input| blocks(inputs.word(input).unwrap_or_default());
        let (attack, defence) = (side(&ATTACK)?, side(&DEFENCE)?);
        Ok(Self { ratings: [attack.1, defence.1], start: [attack.0, defence.0] })
    }

    /// Each block's side, place in it and rating, in the order that they fire.
    fn firers(&self) -> impl Iterator<Item = (usize, usize, Rating)> {
        combat::sequence().flat_map(|(letter, defending)| {
            let side = usize::from(defending);
            let blocks = self.ratings[side]
                .iter()
                .enumerate()
                .filter(move |(_, rating)| rating.letter == letter);
            blocks.map(move |(nth, &rating)| (side, nth, rating))
        })
    }

    fn hit(&self, now: &mut Strengths, side: usize, hits: usize) {
        for _ in 0..hits {
            let blocks = now[side].iter_mut().zip(&self.ratings[side]);
            if let Some((strength, _)) = blocks
                .max_by_key(|(strength, rating)| combat::exposure(**strength, false, **rating))
            {
                *strength = strength.saturating_sub(1);
            }
        }
    }

    fn side(&self, now: &Strengths, side: usize) -> String {
        let left = now[side].iter().zip(&self.ratings[side]).filter(|(strength, _)| **strength > 0);
        if alive(&now[side]) {
            join(left.map(|(strength, rating)| format!("{strength}{rating}")), " ")
        } else {
            "none".into()
        }
    }

    /// Each way that so many rounds can end, and its chance.
    fn odds(&self, rounds: u8) -> BTreeMap<Strengths, f64> {
        let mut states = BTreeMap::from([(self.start.clone(), 1.0)]);
        for (side, nth, rating) in (0..rounds).flat_map(|_| self.firers()) {
            for (now, chance) in std::mem::take(&mut states) {
                for (hits, share) in
                    hit_chances(now[side][nth], rating.hits_on).into_iter().enumerate()
                {
                    let mut next = now.clone();
                    self.hit(&mut next, 1 - side, hits);
                    *states.entry(next).or_default() += chance * share;
                }
            }
        }
        states
    }

    fn fight(&self, rounds: u8, undecided: &str, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
        let (mut now, mut steps) = (self.start.clone(), Vec::new());
        for round in 1..=rounds {
            let mut shots = Vec::new();
            for (side, nth, rating) in self.firers() {
                let strength = now[side][nth];
                if strength > 0 && alive(&now[1 - side]) {
                    let dice: Vec<u8> =
                        (0..strength).map(|_| hand.die(1..=6)).collect::<Result<_, _>>()?;
                    self.hit(&mut now, 1 - side, rating.hits(&dice));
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
        let steps_in = |side: &[u8]| f64::from(side.iter().sum::<u8>());
        let loss = |side: usize| {
            odds.iter()
                .map(|(end, chance)| chance * (steps_in(&self.start[side]) - steps_in(&end[side])))
                .sum::<f64>()
        };
        let odds = vec![
            chances(odds.iter().map(|(end, &chance)| (outcome(end).to_owned(), chance))),
            format!(
                "On average the attack loses {:.1} steps and the defence {:.1}",
                loss(0),
                loss(1)
            ),
        ];
        Ok(Ruling { verdict: capitalise(outcome(&now)), steps, odds, table: None })
    }
}

fn round(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    Field::read(inputs)?.fight(1, "both sides still stand", hand)
}

fn battle(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let weather = if inputs.flag(&STORMS) { Weather::Storms } else { Weather::Fair };
    Field::read(inputs)?.fight(weather.rounds(), "the attackers must retreat", hand)
}

fn rolled(title: &str, origin: Origin, result: impl Fn(u8) -> String) -> Result<Table, TableError> {
    let results: Vec<(u8, String)> = (1..=6).map(|die| (die, result(die))).collect();
    let row = |same: &[(u8, String)]| match same {
        [(low, result), .., (high, _)] => Some((format!("{low}-{high}"), vec![result.clone()])),
        _ => same.first().map(|(die, result)| (die.to_string(), vec![result.clone()])),
    };
    let (rolls, cells): (Vec<_>, _) = results.chunk_by(|a, b| a.1 == b.1).filter_map(row).unzip();
    Ok(Table::new(title, origin, Axis::new("Roll", rolls), Axis::new("", ["Result"]), cells)
        .rolled_with("d6".parse()?))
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
pub fn tables(setup: &Setup) -> Result<Vec<Table>, TableError> {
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
        })?,
        rolled(
            "Forced march",
            Origin::OurOwn,
            either(STRAGGLES_ON, "The block loses a step", "No loss"),
        )?,
        rolled(
            "Winter attrition",
            marian(),
            either(PERISHES_ON, "The block is taken prisoner", "It survives"),
        )?
        .noting(format!(
            "For a block of strength 1 at {}.",
            setup.place_names(setup.gamble.iter().copied(), "or")
        )),
        rolled(
            "Canadian sympathizers",
            marian(),
            either(VOLUNTEERS_ON, "The block gains a step", "Nobody joins"),
        )?,
        rolled("Ordnance ships", marian(), |die| {
            rules::ordnance(die).map_or("No effect".into(), |army| {
                format!("One {army} block in a friendly port gains a step")
            })
        })?,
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
