//! A pilot's ship: its parts, and the power and heat that lie on them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cards::{Build, Cards, Cubes, Name, Part, Talent};
use super::rules::combat::MOST_EVASION;
use super::rules::manoeuvre::Course;
use super::space::{Heading, Pose, Spot};

/// A part on a ship, with its cubes and damage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fitted {
    pub card: Arc<Part>,
    pub cubes: Cubes,
    pub disabled: bool,
}

impl Fitted {
    pub fn is_ready(&self) -> bool {
        !self.disabled && self.cubes.count() == 0
    }
}

/// A pilot's ship.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ship {
    pub build: Arc<Build>,
    /// A Critical's die numbers them from 1.
    pub parts: Vec<Fitted>,
    pub hull: u8,
    pub full_hull: u8,
    pub evasion: u8,
    pub pose: Pose,
}

impl Ship {
    pub fn stock(cards: &Cards, build: &Arc<Build>) -> Self {
        Self::fitted(cards, build, &build.parts, 0)
    }

    /// With these parts, and so much more Hull.
    pub fn fitted(cards: &Cards, build: &Arc<Build>, parts: &[Name], armour: u8) -> Self {
        let fit = |card: &Arc<Part>| Fitted {
            card: Arc::clone(card),
            cubes: Cubes::default(),
            disabled: false,
        };
        let parts: Vec<Fitted> =
            parts.iter().filter_map(|name| cards.part(name)).map(fit).collect();
        let hull = build.hull + armour + parts.iter().map(|part| part.card.hull).sum::<u8>();
        let pose = Pose { at: Spot::cm(0.0, 0.0), heading: Heading::NORTH };
        Self {
            build: Arc::clone(build),
            parts,
            hull,
            full_hull: hull,
            evasion: build.evasion,
            pose,
        }
    }

    pub fn has(&self, talent: Talent) -> bool {
        self.build.talent == talent
    }

    pub fn slot_of(&self, part: &str) -> Option<usize> {
        self.parts.iter().position(|fitted| *fitted.card.name == *part)
    }

    /// What is in the pool.
    pub fn power(&self) -> u8 {
        self.build.power.saturating_sub(self.parts.iter().map(|part| part.cubes.power).sum())
    }

    pub fn heat(&self) -> u8 {
        self.parts.iter().map(|part| part.cubes.heat).sum()
    }

    /// The power and heat that lie on its parts.
    pub fn cubes(&self) -> u8 {
        self.parts.iter().map(|part| part.cubes.count()).sum()
    }

    /// The cards of the parts that are disabled.
    pub fn disabled(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| part.disabled).map(|part| &*part.card)
    }

    pub fn is_guarded(&self) -> bool {
        self.parts.iter().any(|part| part.card.guards && !part.disabled)
    }

    /// The part that can reroll a gun's misses now.
    pub fn targeter(&self) -> Option<usize> {
        self.parts.iter().position(|part| part.card.rerolls > 0 && part.is_ready())
    }

    /// Resets Evasion and vents: the parts named `first`, then those with fewest cubes, power
    /// before heat.
    pub fn begin_activation(&mut self, first: &[Name]) {
        self.evasion = self.build.evasion;
        let mut left = self.build.vent;
        let mut parts: Vec<&mut Fitted> = self.parts.iter_mut().collect();
        parts.sort_by_key(|part| {
            (
                first.iter().position(|name| *name == part.card.name).unwrap_or(usize::MAX),
                part.cubes.count(),
            )
        });
        for cubes in
            parts.into_iter().flat_map(|part| [&mut part.cubes.power, &mut part.cubes.heat])
        {
            let vented = left.min(*cubes);
            *cubes -= vented;
            left -= vented;
        }
    }

    pub fn follow(&mut self, course: &Course) {
        self.pose = course.end;
        self.evasion =
            (self.evasion + course.evades).saturating_sub(course.clamped.into()).min(MOST_EVASION);
    }

    pub fn repair(&mut self, slot: usize) {
        let part = &mut self.parts[slot];
        (part.disabled, part.cubes) = (false, Cubes::power(part.card.repair));
    }

    /// Its power goes back to the pool. The heat that was on it is given, to be taken as damage.
    pub fn disable(&mut self, slot: usize) -> u8 {
        let part = &mut self.parts[slot];
        part.disabled = true;
        std::mem::take(&mut part.cubes).heat
    }
}
