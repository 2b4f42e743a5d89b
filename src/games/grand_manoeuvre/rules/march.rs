//! Rates of march, unit manoeuvres and the ride of a courier.

use super::super::geometry::{Cm, at_most};
use super::super::numbers::Numbers;
use super::super::troops::{Class, Formation, Kind};
use super::Test;

/// A line pays 1 cm to turn this far.
pub const DEGREES_PER_CM: f32 = 15.0;

/// Everything that bears on how far a unit moves.
pub struct Marcher {
    pub kind: Kind,
    pub formation: Formation,
    pub horse: bool,
    pub on_road: bool,
    pub disordered: bool,
}

impl Marcher {
    /// A turn's move.
    pub fn rate(&self, alone: bool, numbers: &Numbers) -> Cm {
        let rates = &numbers.rates;
        let rate = match self.formation {
            _ if self.kind.is_cavalry() => rates.cavalry,
            Formation::Line => rates.line,
            Formation::Column => rates.column,
            Formation::MarchColumn => rates.march_column,
            Formation::Square => rates.square,
            Formation::Open | Formation::Bands | Formation::Swarm => rates.open_order,
            Formation::Limbered if self.horse => rates.horse_guns,
            Formation::Limbered => rates.foot_guns,
            Formation::Unlimbered => rates.unlimbered,
        };
        let road =
            if self.on_road && self.formation == Formation::MarchColumn { rates.road } else { 0.0 };
        (rate[usize::from(alone)] + road) / if self.disordered { 2.0 } else { 1.0 }
    }
}

/// The test for a unit manoeuvre out of formation `from`.
pub fn manoeuvre(class: Class, from: Formation, die: u8) -> Test {
    Test::class(class, die).with_if(from == Formation::Swarm, "à la débandade", -2)
}

/// The test of charged infantry to form square.
pub fn form_square(class: Class, from: Formation, disordered: bool, die: u8) -> Test {
    manoeuvre(class, from, die).with_if(from == Formation::Line, "in line", -1).with_if(
        disordered,
        "disordered",
        -1,
    )
}

/// The turns that an order spends on the road. With none, it needs no initiative test either.
pub fn delay(distance: Cm, numbers: &Numbers) -> u32 {
    if at_most(distance, numbers.command.near) {
        0
    } else {
        (distance / numbers.command.courier).ceil() as u32
    }
}
