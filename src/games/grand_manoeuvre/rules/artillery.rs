//! A battery's fire, and the battle-maddened units that it can make.

use std::fmt::{self, Display};

use super::super::numbers::{ArtilleryFactor, Numbers};
use super::super::troops::{Class, Condition, Formation, Morale, Range, words};
use super::{Roll, Test, ThrowD6, factored};

/// Everything that bears on a battery's fire.
pub struct Shot {
    pub range: Range,
    pub gunners: Condition,
    pub single_gun: bool,
    pub class: Class,
    pub formation: Formation,
    pub target: Condition,
    pub in_cover: bool,
    pub from_the_flank: bool,
    /// The die that maddens the target, if that rule is on.
    pub maddened_on: Option<u8>,
}

words! {
    /// What a battery's fire does.
    Effect {
        Unharmed = "unharmed",
        Disordered = "disordered",
        Tested = "disordered, and a class test or lose a morale step",
        Step = "disordered, and loses a morale step",
    }
}

impl Effect {
    pub fn of(total: i32) -> Self {
        match total {
            ..=3 => Self::Unharmed,
            4..=5 => Self::Disordered,
            6..=7 => Self::Tested,
            _ => Self::Step,
        }
    }
}

/// A battery's roll, and what it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Fire {
    pub roll: Roll,
    pub effect: Effect,
    pub nerve: Option<Test>,
    /// The die for being maddened, and what it needed.
    pub fury: Option<(u8, u8)>,
    pub before: Condition,
    pub after: Condition,
}

impl Shot {
    pub fn fire(&self, numbers: &Numbers, d6: ThrowD6<'_>) -> Fire {
        use ArtilleryFactor::*;
        let battery = matches!(self.formation, Formation::Limbered | Formation::Unlimbered);
        let factors = [
            (self.range == Range::Short, ShortRange),
            (
                self.formation.is_column()
                    || self.formation == Formation::Square
                    || self.from_the_flank,
                DeepTarget,
            ),
            (self.in_cover, Cover),
            (self.formation.is_open() || battery, Scattered),
            (self.target.maddened, MaddenedTarget),
            (self.gunners.maddened, MaddenedGunners),
            (self.gunners.disordered || self.gunners.morale != Morale::Good, Unsteady),
            (self.single_gun, SingleGun),
        ];
        let roll = factored(Roll::new(d6()), &numbers.artillery, &factors);
        let effect = if roll.base() == 1 { Effect::Unharmed } else { Effect::of(roll.total()) };
        let before = self.target;
        let can_fall = self.range == Range::Short || before.morale == Morale::Good;
        let nerve = (effect == Effect::Tested && can_fall).then(|| Test::class(self.class, d6()));
        let falls = can_fall
            && (effect == Effect::Step || nerve.as_ref().is_some_and(|test| !test.passed()));
        let fury = self
            .maddened_on
            .filter(|_| falls && self.range == Range::Long)
            .map(|needs| (d6(), needs));
        let after = match effect {
            Effect::Unharmed => before,
            _ if fury.is_some_and(|(die, needs)| die >= needs) => {
                Condition { maddened: true, ..before }
            }
            _ => before.in_disorder().at(before.morale.worse(falls.into())),
        };
        Fire { roll, effect, nerve, fury, before, after }
    }
}

impl Display for Fire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let natural =
            if self.roll.base() == 1 { "a natural 1 misses" } else { &self.effect.to_string() };
        write!(f, "Die {}: {natural}.", self.roll)?;
        if let Some(nerve) = &self.nerve {
            write!(f, " Class test {nerve}.")?;
        } else if self.effect >= Effect::Tested
            && self.after.morale == self.before.morale
            && self.fury.is_none()
        {
            write!(f, " Long-range fire cannot take it below shaken.")?;
        }
        match self.fury {
            Some((die, needs)) => write!(f, " Die {die} to be maddened instead, needing {needs}."),
            None => Ok(()),
        }
    }
}
