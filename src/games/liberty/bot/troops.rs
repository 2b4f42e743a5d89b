//! Some blocks summed up, so that the bot can weigh them quickly.

use std::iter::Sum;
use std::ops::{Add, Mul};

use crate::games::liberty::setup::{BlockId, Kind, Setup};

/// The bot's estimate of some blocks' strength.
#[derive(Clone, Copy, Debug, Default)]
pub struct Troops {
    pub blocks: f32,
    pub steps: f32,
    /// The hits expected in a round.
    pub fire: f32,
    pub leaders: f32,
    /// The steps that can march on a town.
    pub marching: f32,
}

impl Troops {
    pub fn of(setup: &Setup, id: BlockId, steps: f32) -> Self {
        let label = &setup[id];
        Self {
            blocks: 1.0,
            steps,
            fire: steps * f32::from(label.rating.hits_on) / 6.0,
            leaders: f32::from(label.kind == Kind::Leader),
            marching: if label.kind == Kind::Warship { 0.0 } else { steps },
        }
    }

    pub fn any(self) -> bool {
        self.blocks > 0.5
    }
}

impl Add for Troops {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            blocks: self.blocks + other.blocks,
            steps: self.steps + other.steps,
            fire: self.fire + other.fire,
            leaders: self.leaders + other.leaders,
            marching: self.marching + other.marching,
        }
    }
}

impl Sum for Troops {
    fn sum<I: Iterator<Item = Self>>(each: I) -> Self {
        each.fold(Self::default(), Add::add)
    }
}

impl Mul<f32> for Troops {
    type Output = Self;
    fn mul(self, n: f32) -> Self {
        let Self { blocks, steps, fire, leaders, marching } = self;
        Self {
            blocks: blocks * n,
            steps: steps * n,
            fire: fire * n,
            leaders: leaders * n,
            marching: marching * n,
        }
    }
}

/// From 0 to 1, and a half at 0.
pub fn soft_step(x: f32) -> f32 {
    0.5 + 0.5 * x / (1.0 + x * x).sqrt()
}
