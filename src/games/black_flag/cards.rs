//! The printed figures of builds, parts and pirates, and the prices, from
//! `assets/black-flag/cards.toml`.

use std::fmt::{self, Display};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::career::Prices;
use super::rules::manoeuvre::Manoeuvre;
use super::space::{Pose, Spot};
use crate::text::join;

/// A name printed on a card.
pub type Name = Arc<str>;

/// All the printed builds, parts and pirates, and the prices.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cards {
    pub builds: Vec<Arc<Build>>,
    pub parts: Vec<Arc<Part>>,
    pub pirates: Vec<Arc<Class>>,
    pub prices: Prices,
}

impl Cards {
    pub fn built_in() -> Result<&'static Self, String> {
        static CARDS: LazyLock<Result<Cards, String>> = LazyLock::new(|| {
            let cards: Cards =
                toml::from_str(include_str!("../../../assets/black-flag/cards.toml"))
                    .map_err(|error| format!("assets/black-flag/cards.toml: {error}"))?;
            let unknown = cards
                .builds
                .iter()
                .flat_map(|build| &build.parts)
                .find(|name| cards.part(name).is_none());
            match unknown {
                Some(name) => {
                    Err(format!("assets/black-flag/cards.toml has no part called {name}"))
                }
                None => Ok(cards),
            }
        });
        CARDS.as_ref().map_err(String::clone)
    }

    pub fn build(&self, name: &str) -> Option<&Arc<Build>> {
        self.builds.iter().find(|build| build.name.eq_ignore_ascii_case(name))
    }

    pub fn part(&self, name: &str) -> Option<&Arc<Part>> {
        self.parts.iter().find(|part| *part.name == *name)
    }
}

/// A ship's card, with the parts that it starts with.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    pub name: Name,
    pub tier: u8,
    pub hull: u8,
    pub power: u8,
    pub evasion: u8,
    /// Cubes taken off its parts as each activation begins.
    pub vent: u8,
    pub forced: Manoeuvre,
    pub talent: Talent,
    pub parts: Vec<Name>,
}

/// What the cards call a trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Talent {
    Doubles,
    Chooses,
    Suppresses,
    Pierces,
}

impl Display for Talent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Doubles => "may double one move in each activation",
            Self::Chooses => "while no part is disabled, chooses the part that a Critical hits",
            Self::Suppresses => "each gun attack at Range 1-2 lowers the target's Evasion by 1",
            Self::Pierces => "its guns' Criticals do 1 more damage",
        })
    }
}

/// A part's card.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub name: Name,
    pub slot: Name,
    /// The power that restores it.
    pub repair: u8,
    #[serde(default)]
    pub uses: Vec<Use>,
    pub weapon: Option<Weapon>,
    /// The most dice of a gun attack that it rerolls, at 1 power each.
    #[serde(default)]
    pub rerolls: u8,
    #[serde(default)]
    pub hull: u8,
    /// Attackers get no flank or rear bonus.
    #[serde(default)]
    pub guards: bool,
}

impl Part {
    /// All that it does, in plain words.
    pub fn purpose(&self) -> String {
        let uses = self.uses.iter().map(|it| {
            let mode = it.mode.map(|mode| format!("{mode} ")).unwrap_or_default();
            format!("{mode}({}) {}", it.cost(), it.moves)
        });
        let others = [
            self.weapon.map(|weapon| format!("({}) {weapon}", weapon.cost())),
            (self.rerolls > 0)
                .then(|| format!("rerolls up to {} misses of a gun, at 1P each", self.rerolls)),
            (self.hull > 0).then(|| format!("+{} Hull", self.hull)),
            self.guards.then(|| "attackers get no flank or rear bonus".to_owned()),
        ];
        join(uses.chain(others.into_iter().flatten()), "; ")
    }
}

/// The cubes that a use leaves on its part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cubes {
    pub power: u8,
    pub heat: u8,
}

impl Cubes {
    pub fn power(power: u8) -> Self {
        Self { power, heat: 0 }
    }

    pub fn count(self) -> u8 {
        self.power + self.heat
    }
}

/// `2P 1H`.
impl Display for Cubes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds =
            [(self.power, 'P'), (self.heat, 'H')].into_iter().filter(|(cubes, _)| *cubes > 0);
        f.write_str(&join(kinds.map(|(cubes, kind)| format!("{cubes}{kind}")), " "))
    }
}

/// One manoeuvre that a part can fly, and its cost.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    /// The word that asks for it. Of several with one word, the first that fits is taken.
    pub mode: Option<Mode>,
    power: u8,
    #[serde(default)]
    heat: u8,
    pub moves: Manoeuvre,
}

impl Use {
    pub fn cost(&self) -> Cubes {
        Cubes { power: self.power, heat: self.heat }
    }
}

/// The word that picks one of a part's uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Long,
    Slide,
    Evade,
}

impl Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Long => "long",
            Self::Slide => "slide",
            Self::Evade => "evade",
        })
    }
}

/// The figures of a gun or a launcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    #[serde(default)]
    power: u8,
    #[serde(default)]
    heat: u8,
    /// Its whole width, in degrees.
    pub arc: u16,
    /// The nearest and the furthest.
    pub range: (u8, u8),
    pub dice: u8,
    pub hit: u8,
    pub damage: u8,
    /// Each die is a missile, rolled when its target next activates. Any other weapon is a gun.
    #[serde(default)]
    pub missiles: bool,
}

impl Weapon {
    pub fn cost(self) -> Cubes {
        Cubes { power: self.power, heat: self.heat }
    }

    pub fn reaches(self, range: u8) -> bool {
        (self.range.0..=self.range.1).contains(&range)
    }

    pub fn bears(self, from: Pose, on: Spot) -> bool {
        self.reaches(from.at.range(on)) && from.covers(self.arc, on)
    }

    /// `1-2`.
    pub fn ranges(self) -> String {
        match self.range {
            (near, far) if near == far => near.to_string(),
            (near, far) => format!("{near}-{far}"),
        }
    }
}

impl Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { arc, dice, hit, damage, .. } = self;
        let kind = if self.missiles { "missiles" } else { "dice" };
        write!(f, "{dice} {kind}, Hit {hit}, Damage {damage}, Range {}, {arc}° arc", self.ranges())
    }
}

/// A kind of pirate ship.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: Name,
    pub hull: u8,
    pub evasion: u8,
    pub gun: Weapon,
    pub deck: Vec<Manoeuvre>,
}
