//! Each army's colours. The second army's units also have a stripe, and its labels round ends.

use super::super::field::Field;
use super::super::troops::Nation;
use super::super::unit::ArmyId;
use crate::map::{Colour, VELLUM};

/// An army's colour and pattern.
#[derive(Clone, Copy)]
pub struct Livery {
    pub colour: Colour,
    pub striped: bool,
}

impl Livery {
    pub fn of(field: &Field, army: ArmyId) -> Self {
        let twin = army.index() == 1 && field[army].nation == field[army.enemy()].nation;
        let colour = match field[army].nation {
            _ if twin => 0x6b2d7b,
            Nation::French => 0x1c3f94,
            Nation::British => 0xb8231c,
            Nation::Austrian => 0x9a5a00,
            Nation::Russian => 0x1d6b35,
            Nation::Prussian => 0x2f3138,
        };
        Self { colour: Colour::hex(colour), striped: army.index() == 1 }
    }

    pub fn pale(self) -> Colour {
        self.colour.toward(VELLUM, 0.72)
    }
}

pub const FLAME: Colour = Colour::hex(0xe2670f);
pub const GOLD: Colour = Colour::hex(0xf2b826);
