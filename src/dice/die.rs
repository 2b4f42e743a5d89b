//! The kinds of die, and what their faces read.

use std::fmt::{self, Display};

/// A kind of die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    /// 1 to this.
    Numbered(u32),
    /// This many sides, read from 0.
    FromZero(u32),
    /// This many d6, read as digits: d66, d666.
    Digits(u32),
    /// -1, 0 or +1.
    Fudge,
    /// 2, 3, 3, 4, 4, 5.
    Average,
    /// Blank, 1-8 and Critical. In a sum they count 0 to 9.
    BlankCritical,
}

impl Die {
    pub const BLANK: i64 = 0;
    pub const CRITICAL: i64 = 9;

    pub fn sides(self) -> u32 {
        match self {
            Self::Numbered(sides) | Self::FromZero(sides) => sides,
            Self::Digits(digits) => 6_u32.pow(digits),
            Self::Fudge => 3,
            Self::Average => 6,
            Self::BlankCritical => 10,
        }
    }

    /// What side number `side`, counted from 0, is worth. A later side is never worth less.
    pub fn face(self, side: u32) -> i64 {
        let side = i64::from(side);
        match self {
            Self::Numbered(_) => side + 1,
            Self::FromZero(_) | Self::BlankCritical => side,
            Self::Digits(digits) => {
                (0..digits).map(|place| (side / 6_i64.pow(place) % 6 + 1) * 10_i64.pow(place)).sum()
            }
            Self::Fudge => side - 1,
            Self::Average => (side + 5) / 2,
        }
    }

    pub fn faces(self) -> impl Iterator<Item = i64> {
        (0..self.sides()).map(move |side| self.face(side))
    }

    pub fn highest(self) -> i64 {
        self.face(self.sides().saturating_sub(1))
    }

    /// The word or sign on a face that has no number.
    pub fn symbol(self, face: i64) -> Option<&'static str> {
        match (self, face) {
            (Self::BlankCritical, Self::BLANK) => Some("Blank"),
            (Self::BlankCritical, Self::CRITICAL) => Some("Critical"),
            (Self::Fudge, 1) => Some("+1"),
            _ => None,
        }
    }
}

impl Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(sides) => write!(f, "d{sides}"),
            Self::FromZero(sides) => write!(f, "d{sides}z"),
            Self::Digits(_) => write!(f, "d{}", self.highest()),
            Self::Fudge => f.write_str("dF"),
            Self::Average => f.write_str("dA"),
            Self::BlankCritical => f.write_str("dB"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_die_has_its_printed_faces() {
        let faces = |die: Die| die.faces().collect::<Vec<_>>();
        assert_eq!(faces(Die::Average), [2, 3, 3, 4, 4, 5]);
        assert_eq!(faces(Die::Fudge), [-1, 0, 1]);
        assert_eq!(faces(Die::FromZero(10)), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
        assert_eq!(faces(Die::Digits(2))[4..8], [15, 16, 21, 22]);
        assert_eq!((Die::Digits(3).face(0), Die::Digits(3).highest()), (111, 666));
    }
}
