//! The pirates: what the enemy table brings, and how long each will fight.

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{PilotId, Trail};
use super::cards::{Cards, Class, Weapon};
use super::rules::combat::{Face, MOST_EVASION};
use super::rules::manoeuvre::Leg;
use super::space::{Heading, Pose, Spot, reach};
use crate::engine::names::{Found, find};
use crate::text::list;

/// A pirate's number, from 1 and on from wave to wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PirateId(pub u16);

impl Display for PirateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "P{}", self.0)
    }
}

/// A line of the enemy table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub class: Arc<Class>,
    pub more_hull: u8,
    pub more_evasion: u8,
}

impl Enemy {
    const MOST_HULL: u8 = 20;

    /// Reads `Ravager +2 Hull +2 Evasion`. The error is plain text, and quotes nothing.
    pub fn read(cards: &Cards, text: &str) -> Result<Self, String> {
        let plain = text.to_lowercase().replace([',', '(', ')', '+'], " ");
        let words: Vec<&str> =
            plain.split_whitespace().skip_while(|&word| word == "pirate").collect();
        let (name, bonuses) = words.split_first().unwrap_or((&"", &[]));
        let class = match find(name, cards.pirates.iter().map(|class| (&class.name, class))) {
            Found::One(class) => Arc::clone(class),
            Found::Nothing { nearest: Some(class) } => {
                return Err(format!("there is no such pirate; did you mean {}?", class.name));
            }
            _ => {
                return Err(format!(
                    "a pirate is a {}",
                    list(cards.pirates.iter().map(|class| &class.name), "or")
                ));
            }
        };
        let most_evasion = MOST_EVASION.saturating_sub(class.evasion);
        let mut enemy = Self { class, more_hull: 0, more_evasion: 0 };
        for bonus in bonuses.chunks(2) {
            match (bonus[0].parse(), bonus.get(1)) {
                (Ok(more @ 1..=Self::MOST_HULL), Some(&"hull")) if enemy.more_hull == 0 => {
                    enemy.more_hull = more
                }
                (Ok(more), Some(&"evasion"))
                    if enemy.more_evasion == 0 && (1..=most_evasion).contains(&more) =>
                {
                    enemy.more_evasion = more;
                }
                _ => {
                    let (name, most_hull) = (&enemy.class.name, Self::MOST_HULL);
                    return Err(format!(
                        "a {name} takes up to +{most_hull} Hull and +{most_evasion} Evasion, \
                         like {name} +2 Hull +1 Evasion"
                    ));
                }
            }
        }
        Ok(enemy)
    }

    pub fn hull(&self) -> u8 {
        self.class.hull + self.more_hull
    }

    pub fn evasion(&self) -> u8 {
        self.class.evasion + self.more_evasion
    }
}

impl Display for Enemy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class.name)?;
        let bonuses = [(self.more_hull, "Hull"), (self.more_evasion, "Evasion")];
        bonuses
            .iter()
            .filter(|(more, _)| *more > 0)
            .try_for_each(|(more, what)| write!(f, " +{more} {what}"))
    }
}

/// How long a pirate fights before it flees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resolve {
    Cowardly,
    Average,
    Brave,
    Foolhardy,
}

impl Resolve {
    pub fn rolled(face: Face) -> Self {
        match face {
            Face::Blank => Self::Cowardly,
            Face::Number(..=4) => Self::Average,
            Face::Number(_) => Self::Brave,
            Face::Critical => Self::Foolhardy,
        }
    }

    /// It flees when its Hull is below this share of what it began with.
    pub fn percent(self) -> u16 {
        match self {
            Self::Cowardly => 50,
            Self::Average => 35,
            Self::Brave => 25,
            Self::Foolhardy => 0,
        }
    }

    /// The most Hull with which a ship that began with `full` flees.
    pub fn flees_at(self, full: u8) -> Option<u8> {
        (1..full).rfind(|&hull| 100 * u16::from(hull) < self.percent() * u16::from(full))
    }
}

impl Display for Resolve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cowardly => "Cowardly",
            Self::Average => "Average",
            Self::Brave => "Brave",
            Self::Foolhardy => "Foolhardy",
        })
    }
}

/// Whether a pirate is yet to come, fighting, fleeing or gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    /// Rolled, but not yet deployed.
    Inbound,
    Fighting,
    Fleeing,
    Gone,
    Destroyed,
}

/// Missiles in flight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Salvo {
    pub by: PilotId,
    pub weapon: Weapon,
}

/// One pirate ship in a mission.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pirate {
    pub id: PirateId,
    pub kind: Enemy,
    pub hull: u8,
    pub evasion: u8,
    /// `None` if the mission is flown without Resolve.
    pub resolve: Option<Resolve>,
    pub posture: Posture,
    /// It means nothing until it has deployed.
    pub pose: Pose,
    /// The cards not yet played. Each is drawn at random when it is needed, so no order is hidden
    /// here.
    pub unplayed: Vec<usize>,
    pub salvos: Vec<Salvo>,
    pub acted: bool,
    pub trail: Trail,
}

impl Pirate {
    pub fn inbound(id: PirateId, kind: Enemy, resolve: Option<Resolve>) -> Self {
        Self {
            id,
            hull: kind.hull(),
            evasion: kind.evasion(),
            kind,
            resolve,
            posture: Posture::Inbound,
            pose: Self::entry(Face::Blank),
            unplayed: Vec::new(),
            salvos: Vec::new(),
            acted: false,
            trail: Trail::default(),
        }
    }

    /// Where this face deploys a pirate.
    pub fn entry(face: Face) -> Pose {
        let x = if let Face::Number(number) = face { 10.0 * f64::from(number) } else { 45.0 };
        Pose { at: Spot::cm(x, 87.5), heading: Heading::SOUTH }
    }

    /// It is in the area, and can be shot at.
    pub fn is_present(&self) -> bool {
        matches!(self.posture, Posture::Fighting | Posture::Fleeing)
    }

    /// It keeps its wave alive.
    pub fn remains(&self) -> bool {
        self.is_present() || self.posture == Posture::Inbound
    }

    pub fn flees_at(&self) -> Option<u8> {
        self.resolve?.flees_at(self.kind.hull())
    }

    /// It is fleeing, or will when it next activates.
    pub fn is_broken(&self) -> bool {
        self.posture == Posture::Fleeing || self.flees_at().is_some_and(|hull| self.hull <= hull)
    }

    /// How far off a ship may be and still be shot at in this pirate's next activation.
    pub fn threat(&self) -> f64 {
        let attacks = self.kind.class.deck.iter().filter(|card| card.0.contains(&Leg::Attack));
        attacks.map(|card| card.length()).fold(0.0, f64::max) + reach(self.kind.class.gun.range.1)
    }
}
