//! One side's checked orders for a turn.

use std::collections::BTreeMap;

use super::{Act, Signal};
use crate::games::flying_colors::board::CommandKind;
use crate::games::flying_colors::helm::Step;
use crate::games::flying_colors::hex::{Direction, Hand, Hex};
use crate::games::flying_colors::ship::{AdmiralId, ShipId};
use crate::games::flying_colors::tables::Aim;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// As given, each with the ships that it names.
    pub signals: Vec<(Vec<ShipId>, Signal)>,
    pub plots: BTreeMap<ShipId, Plot>,
    pub until_contact: bool,
    pub move_first: Option<bool>,
    pub leads: BTreeMap<AdmiralId, Option<CommandKind>>,
    pub flag_shifts: BTreeMap<AdmiralId, ShipId>,
}

/// One ship's order for this turn. If it says nothing of her move, she moves by her signal.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// As given, for the read-back.
    pub acts: Vec<Act>,
    pub tack: bool,
    pub row: bool,
    pub steps: Vec<Step>,
    pub goal: Option<(Hex, Option<Direction>)>,
    pub shots: Vec<PlottedShot>,
    pub grapple: Option<ShipId>,
    pub cut_free: bool,
    pub anchor: bool,
    pub weigh: bool,
    pub regardless: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct PlottedShot {
    pub target: ShipId,
    pub aim: Option<Aim>,
    /// How many steps come before it. `None` leaves the moment to her captain.
    pub after: Option<usize>,
    /// The broadside that is kept for it: the side on which the target lay when it was plotted.
    pub hand: Hand,
}

impl Plot {
    pub fn has_steps(&self) -> bool {
        self.tack || !self.steps.is_empty()
    }

    /// It takes her out of her signal's hands for this turn.
    pub fn steers(&self) -> bool {
        self.has_steps() || self.goal.is_some() || self.grapple.is_some()
    }
}
