//! A skirmisher base's fight, with another base or with formed troops.

use std::fmt::{self, Display};

use super::super::geometry::{Cm, at_most};
use super::super::numbers::Numbers;
use super::super::troops::{Class, Range, Worded, words};
use super::deploy::Source;
use super::{Roll, ThrowD6, class_roll};

/// A rifle is slow to load: the designer's -2 against skirmishers this near.
const CLOSE_QUARTERS: Cm = 4.0;

/// Everything that bears on one base's roll.
#[derive(Clone, Copy, Debug)]
pub struct Skirmisher {
    pub class: Class,
    pub source: Source,
    pub rifle: bool,
    pub in_cover: bool,
    /// A formed reserve company is within reach.
    pub supported: bool,
}

words! {
    /// What becomes of a base under fire.
    Fate { Stands = "stands", Recoils = "recoils", Lost = "is lost" }
}

impl Skirmisher {
    pub fn range(&self, distance: Cm, numbers: &Numbers) -> Option<Range> {
        numbers.small_arms(self.rifle).band(distance)
    }

    fn roll(&self, at_cover: bool, die: u8) -> Roll {
        class_roll(self.class, die)
            .with(self.source.word(), self.source.modifier())
            .with_if(self.supported, "formed reserve", 1)
            .with_if(at_cover, "enemy in cover", -1)
    }
}

/// Two bases' opposed rolls.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub rolls: [Roll; 2],
    pub fates: [Fate; 2],
    /// Why either can do the other no harm.
    pub harmless: [Option<&'static str>; 2],
}

/// The first base attacks the second, which may be `busy` with another, and then only defends
/// itself.
pub fn duel(
    bases: [Skirmisher; 2],
    busy: bool,
    distance: Cm,
    numbers: &Numbers,
    d6: ThrowD6<'_>,
) -> Duel {
    let ranges = bases.map(|base| base.range(distance, numbers));
    let rolls = [0, 1].map(|side| {
        bases[side]
            .roll(bases[1 - side].in_cover, d6())
            .with_if(ranges[side] != Some(Range::Short), "long range", -1)
            .with_if(
                bases[side].rifle && at_most(distance, CLOSE_QUARTERS),
                "rifle at close quarters",
                -2,
            )
    });
    let harmless = [0, 1].map(|side| match ranges[side] {
        None => Some("out of range"),
        Some(_) => (busy && side == 1).then_some("fighting another"),
    });
    let fates = [0, 1].map(|side| match harmless[1 - side] {
        None => fate(rolls[1 - side].total() - rolls[side].total()),
        Some(_) => Fate::Stands,
    });
    Duel { rolls, fates, harmless }
}

impl Duel {
    /// "4, long range -1 = 3 (out of range)".
    pub fn working(&self, side: usize) -> String {
        format!(
            "{}{}",
            self.rolls[side],
            self.harmless[side].map(|why| format!(" ({why})")).unwrap_or_default()
        )
    }
}

pub fn fate(lost_by: i32) -> Fate {
    match lost_by {
        5.. => Fate::Lost,
        2.. => Fate::Recoils,
        _ => Fate::Stands,
    }
}

/// A base's fire at a formed unit or a battery.
#[derive(Clone, Debug, PartialEq)]
pub struct Sniping {
    pub roll: Roll,
    pub against: Against,
}

/// What a base's fire at formed troops must beat.
#[derive(Clone, Debug, PartialEq)]
pub enum Against {
    /// Beyond the target's reach, the base needs this total.
    Score(i32),
    /// Within it, the target rolls too.
    Volley(Roll),
}

/// `None` is out of range.
pub fn snipe(
    base: Skirmisher,
    target: Class,
    cover: bool,
    distance: Cm,
    numbers: &Numbers,
    d6: ThrowD6<'_>,
) -> Option<Sniping> {
    let range = base.range(distance, numbers)?;
    let roll = base.roll(cover, d6());
    let against = match range {
        _ if at_most(distance, numbers.reach.combat) => {
            Against::Volley(class_roll(target, d6()).with_if(base.in_cover, "enemy in cover", -1))
        }
        Range::Short => Against::Score(5),
        Range::Long => Against::Score(6),
    };
    Some(Sniping { roll, against })
}

impl Sniping {
    pub fn disorders(&self) -> bool {
        match &self.against {
            Against::Score(needs) => self.roll.total() >= *needs,
            Against::Volley(reply) => self.roll.total() - reply.total() >= 2,
        }
    }

    pub fn recoils(&self) -> bool {
        matches!(&self.against, Against::Volley(reply) if reply.total() - self.roll.total() >= 2)
    }

    pub fn outcome(&self) -> &'static str {
        match (self.disorders(), self.recoils()) {
            (true, _) => "the target is disordered",
            (_, true) => "the base recoils",
            _ => "no effect",
        }
    }
}

impl Display for Sniping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.against {
            Against::Score(needs) => {
                write!(f, "Die {}, needing {needs}: {}.", self.roll, self.outcome())
            }
            Against::Volley(reply) => {
                write!(f, "Die {}, against {reply}: {}.", self.roll, self.outcome())
            }
        }
    }
}
