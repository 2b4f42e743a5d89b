//! The die, and the sums of an attack and of a Steal. Play, the read-back and `/umpire` all use
//! these.

use std::fmt::{self, Display};

use crate::dice::{Dice, Modified};
use crate::games::black_flag::cards::Weapon;
use crate::games::black_flag::space::Aspect;

pub const MOST_EVASION: u8 = 6;

/// A face of the game's die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Blank,
    /// 1 to 8.
    Number(u8),
    Critical,
}

impl Face {
    /// Side 0 is the Blank and side 9 the Critical, as in `/roll dB`.
    pub fn on_side(side: u8) -> Self {
        match side {
            0 => Self::Blank,
            1..=8 => Self::Number(side),
            _ => Self::Critical,
        }
    }

    pub fn side(self) -> usize {
        match self {
            Self::Blank => 0,
            Self::Number(number) => number.into(),
            Self::Critical => 9,
        }
    }

    pub fn all() -> [Self; 10] {
        std::array::from_fn(|side| Self::on_side(side as u8))
    }

    pub fn roll(dice: &mut Dice, purpose: impl Display) -> Self {
        Self::on_side(dice.d10(purpose))
    }
}

impl Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.write_str("Blank"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Critical => f.write_str("Critical"),
        }
    }
}

/// An attack, before its dice are rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    pub dice: u8,
    /// The weapon's Hit, and what makes it harder or easier.
    pub needs: Modified<&'static str>,
    pub damage: u8,
    pub from_rear: bool,
    /// The further damage that each Critical does.
    pub critical: u8,
}

impl Shot {
    /// Against a pilot, whom a Critical costs a part and no more Hull.
    pub fn at_pilot(weapon: Weapon, evasion: u8, aspect: Aspect) -> Self {
        let aspect = if weapon.missiles { Aspect::Front } else { aspect };
        let needs = Modified::new(weapon.hit).with("Evasion", evasion).with_if(
            aspect != Aspect::Front,
            "flank",
            -1,
        );
        Self {
            dice: weapon.dice,
            needs,
            damage: weapon.damage,
            from_rear: aspect == Aspect::Rear,
            critical: 0,
        }
    }

    /// `pierces` is the Heavy's trait.
    pub fn at_pirate(weapon: Weapon, evasion: u8, aspect: Aspect, pierces: bool) -> Self {
        Self {
            critical: 1 + u8::from(pierces && !weapon.missiles),
            ..Self::at_pilot(weapon, evasion, aspect)
        }
    }

    pub fn is_hit(&self, face: Face) -> bool {
        match face {
            Face::Blank => false,
            Face::Number(number) => i32::from(number) >= self.needs.total(),
            Face::Critical => true,
        }
    }

    pub fn hits(&self, faces: &[Face]) -> u8 {
        faces.iter().filter(|&&face| self.is_hit(face)).count() as u8
    }

    pub fn damage_of(&self, faces: &[Face]) -> u8 {
        self.damage_from(self.hits(faces), criticals(faces))
    }

    fn damage_from(&self, hits: u8, criticals: u8) -> u8 {
        hits * self.damage + criticals * self.critical + u8::from(self.from_rear && hits > 0)
    }

    /// The chance that one die hits.
    pub fn chance(&self) -> f64 {
        f64::from(self.hits(&Face::all())) / 10.0
    }

    /// The chance of each amount of damage, from none up, if so many misses may be rolled again.
    pub fn odds(&self, rerolls: u8) -> Vec<f64> {
        let mut odds = vec![0.0; usize::from(self.damage_from(self.dice, self.dice)) + 1];
        for (hits, criticals, chance) in self.falls(self.dice) {
            for (more_hits, more_criticals, then) in self.falls(rerolls.min(self.dice - hits)) {
                odds[usize::from(
                    self.damage_from(hits + more_hits, criticals + more_criticals),
                )] += chance * then;
            }
        }
        odds
    }

    pub fn mean(&self, rerolls: u8) -> f64 {
        self.odds(rerolls).iter().enumerate().map(|(damage, chance)| damage as f64 * chance).sum()
    }

    /// Each count of hits and of Criticals among them, with its chance.
    fn falls(&self, dice: u8) -> impl Iterator<Item = (u8, u8, f64)> + use<> {
        let (miss, plain, critical) = (1.0 - self.chance(), self.chance() - 0.1, 0.1_f64);
        let choose =
            |n: u8, k: u8| (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product::<f64>();
        (0..=dice).flat_map(move |hits| {
            (0..=hits).map(move |criticals| {
                let each = miss.powi((dice - hits).into())
                    * plain.powi((hits - criticals).into())
                    * critical.powi(criticals.into());
                (hits, criticals, each * choose(dice, hits) * choose(hits, criticals))
            })
        })
    }
}

pub fn criticals(faces: &[Face]) -> u8 {
    faces.iter().filter(|&&face| face == Face::Critical).count() as u8
}

/// An attack's dice as they fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volley {
    pub shot: Shot,
    pub first: Vec<Face>,
    /// Each stands in for one of the misses among `first`.
    pub rerolled: Vec<Face>,
}

impl Volley {
    pub fn roll<E>(
        shot: Shot,
        rerolls: u8,
        mut die: impl FnMut() -> Result<Face, E>,
    ) -> Result<Self, E> {
        let first: Vec<Face> = (0..shot.dice).map(|_| die()).collect::<Result<_, _>>()?;
        let rerolled = (0..rerolls.min(shot.dice - shot.hits(&first)))
            .map(|_| die())
            .collect::<Result<_, _>>()?;
        Ok(Self { shot, first, rerolled })
    }

    fn faces(&self) -> Vec<Face> {
        [&self.first[..], &self.rerolled].concat()
    }

    pub fn hits(&self) -> u8 {
        self.shot.hits(&self.faces())
    }

    pub fn criticals(&self) -> u8 {
        criticals(&self.faces())
    }

    pub fn damage(&self) -> u8 {
        self.shot.damage_of(&self.faces())
    }
}

/// The rolls of a Steal: three dice a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steal {
    pub pirate: [Face; 3],
    pub freighter: [Face; 3],
}

impl Steal {
    /// A Blank needs something to cancel, so a score stops at 0.
    fn score(faces: [Face; 3], wanted_remainder: u8) -> u8 {
        let points = faces.map(|face| match face {
            Face::Blank => -1,
            Face::Number(number) => i8::from(number % 2 == wanted_remainder),
            Face::Critical => 2,
        });
        points.iter().sum::<i8>().max(0).unsigned_abs()
    }

    /// The pirate's, which counts even numbers, and the freighter's, which counts odd ones.
    pub fn scores(self) -> (u8, u8) {
        (Self::score(self.pirate, 0), Self::score(self.freighter, 1))
    }

    pub fn captures(self) -> bool {
        let (pirate, freighter) = self.scores();
        pirate > freighter
    }

    /// Every way that three dice can fall.
    pub fn hands() -> impl Iterator<Item = [Face; 3]> {
        (0..1000_u16)
            .map(|way| [way / 100, way / 10 % 10, way % 10].map(|side| Face::on_side(side as u8)))
    }

    /// The chance of a capture.
    pub fn chance() -> f64 {
        let mut ways = [[0_u32; 7]; 2];
        for hand in Self::hands() {
            let (pirate, freighter) = Self { pirate: hand, freighter: hand }.scores();
            ways[0][usize::from(pirate)] += 1;
            ways[1][usize::from(freighter)] += 1;
        }
        let captures: u32 =
            (0..7).map(|score| ways[0][score] * ways[1][..score].iter().sum::<u32>()).sum();
        f64::from(captures) / 1e6
    }
}
