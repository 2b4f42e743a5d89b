//! An attack, a wave and a Steal, for people at a real table.

mod tables;

pub use tables::{ENEMIES, enemies, tables};

use super::cards::{Cards, Weapon};
use super::pirate::Resolve;
use super::rules::combat::{Face, MOST_EVASION, Shot, Steal, Volley};
use super::space::Aspect;
use super::wording::{steal_sums, volley_sums};
use crate::engine::{Hand, Input, Inputs, Procedure, Refusal, Ruling, chances};
use crate::text::{count, join};

pub const PROCEDURES: &[Procedure] = &[ATTACK, WAVE, STEAL];

fn die(hand: &mut Hand<'_>) -> Result<Face, Refusal> {
    hand.die(0..=9).map(Face::on_side)
}

const WEAPONS: &[&str] =
    &["cannon", "laser", "plasma", "turret", "pod", "harasser", "marauder", "ravager"];
const WEAPON: Input =
    Input::word("weapon", "A pilot's weapon, or the pirate that fires", WEAPONS).required();
const EVASION: Input =
    Input::number("evasion", "The target's Evasion", 0, MOST_EVASION as i16).required();
const FROM: Input = Input::word("from", "The side of the target", &["front", "flank", "rear"]);
const REROLLS: Input = Input::number("rerolls", "Misses to roll again", 0, 2);
const HEAVY: Input = Input::flag("heavy", "A Heavy fires");

const ATTACK: Procedure = Procedure {
    name: "attack",
    description: "An attack. Type a Blank as 0, a Critical as 9",
    inputs: &[WEAPON, EVASION, FROM, REROLLS, HEAVY],
    run: attack,
};

fn attack(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let (cards, name) =
        (Cards::built_in().map_err(Refusal::new)?, inputs.word(&WEAPON).unwrap_or_default());
    let evasion = inputs.number(&EVASION).unwrap_or(0);
    let aspect = match inputs.word(&FROM) {
        Some("flank") => Aspect::Flank,
        Some("rear") => Aspect::Rear,
        _ => Aspect::Front,
    };
    let pirates = cards
        .pirates
        .iter()
        .find(|class| class.name.eq_ignore_ascii_case(name))
        .map(|class| class.gun);
    let weapon: Weapon = pirates
        .or_else(|| cards.part(name)?.weapon)
        .ok_or(Refusal::new("There is no such weapon."))?;
    let rerolls = inputs.number(&REROLLS).unwrap_or(0);
    if (rerolls > 0 || inputs.flag(&HEAVY)) && (pirates.is_some() || weapon.missiles) {
        return Err(Refusal::new(
            "`rerolls:` and `heavy:` are only for a pilot's guns. Leave them out.",
        ));
    }
    let shot = match pirates {
        Some(_) => Shot::at_pilot(weapon, evasion, aspect),
        None => Shot::at_pirate(weapon, evasion, aspect, inputs.flag(&HEAVY)),
    };
    let damages = shot
        .odds(rerolls)
        .into_iter()
        .enumerate()
        .map(|(damage, chance)| (format!("**{damage}**"), chance));
    let odds =
        vec![format!("damage {}", chances(damages)), format!("Mean {:.2}", shot.mean(rerolls))];
    let volley = Volley::roll(shot, rerolls, || die(hand))?;
    let disables = match volley.criticals() {
        criticals @ 1.. if pirates.is_some() => {
            format!(", and {} disabled", count(criticals, "part", "parts"))
        }
        _ => String::new(),
    };
    let verdict = format!("{} damage{disables}", volley.damage());
    Ok(Ruling::new(&verdict, vec![volley_sums(&volley)], odds))
}

const PILOTS: Input = Input::number("pilots", "One roll for each", 1, 8).required();
const RESOLVE: Input = Input::flag("resolve", "Roll Resolve after each ship");

const WAVE: Procedure = Procedure {
    name: "wave",
    description: "A wave of pirates. Type a Blank as 0, a Critical as 9",
    inputs: &[PILOTS, RESOLVE],
    run: wave,
};

fn wave(inputs: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let terms = tables::printed().map_err(|error| Refusal::new(error.to_string()))?;
    let (mut ships, mut steps) = (Vec::new(), Vec::new());
    for nth in 1..=inputs.number(&PILOTS).unwrap_or(1_u8) {
        let face = die(hand)?;
        let enemy = &terms.enemies[face.side()];
        let mut step = format!(
            "P{nth}. Die {face}: {enemy}, so Hull {} and Evasion {}.",
            enemy.hull(),
            enemy.evasion()
        );
        if inputs.flag(&RESOLVE) {
            let face = die(hand)?;
            let resolve = Resolve::rolled(face);
            let flees = resolve
                .flees_at(enemy.hull())
                .map(|hull| format!(", so at {hull} or less"))
                .unwrap_or_default();
            step += &format!(" Resolve die {face}, {}{flees}.", tables::nerve(resolve));
        }
        ships.push(&enemy.class.name);
        steps.push(step);
    }
    let odds = chances(terms.enemies.iter().map(|enemy| (enemy.class.name.to_string(), 1.0)));
    Ok(Ruling::new(&join(ships, ", "), steps, vec![odds]))
}

const STEAL: Procedure = Procedure {
    name: "steal",
    description: "A Steal, the pirate's dice first. Type a Blank as 0, a Critical as 9",
    inputs: &[],
    run: steal,
};

fn steal(_: &Inputs, hand: &mut Hand<'_>) -> Result<Ruling, Refusal> {
    let mut three = || Ok::<_, Refusal>([die(hand)?, die(hand)?, die(hand)?]);
    let steal = Steal { pirate: three()?, freighter: three()? };
    let percent = 100.0 * Steal::chance();
    let verdict =
        if steal.captures() { "the freighter is captured" } else { "the pirate is repelled" };
    let odds = format!("captured {percent:.1}% · repelled {:.1}%", 100.0 - percent);
    Ok(Ruling::new(verdict, vec![steal_sums(steal)], vec![odds]))
}
