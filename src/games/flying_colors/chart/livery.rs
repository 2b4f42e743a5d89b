//! The chart's colours, and how each side is told from the other.

use crate::map::Colour;

pub const SEA: Colour = Colour::hex(0xd3e5e2);
pub const DEEP: Colour = Colour::hex(0x35666e);
pub const CANVAS: Colour = Colour::hex(0xfffdf6);
pub const GOLD: Colour = Colour::hex(0xf5b91e);
pub const FLAME: Colour = Colour::hex(0xf2601a);
pub const ASH: Colour = Colour::hex(0x77777a);

const RED: Colour = Colour::hex(0xb5271f);
const BLUE: Colour = Colour::hex(0x1b3f8f);

/// A side's marks. The build differs as well as the colour, for those who cannot tell colours
/// apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    pub colour: Colour,
    pub build: Build,
}

/// The shape in which a side's ships and labels are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// A pale deck, a square stern and a square label.
    Square,
    /// A dark deck, a round stern and a rounded label.
    Round,
}

impl Livery {
    /// The liveries of two sides with these names. A navy keeps its own from battle to battle,
    /// where it can.
    pub fn pair([first, second]: [&str; 2]) -> [Self; 2] {
        let is_red = |name: &str| name.eq_ignore_ascii_case("british");
        let other = |name: &str| match name.to_ascii_lowercase().as_str() {
            "spanish" => Colour::hex(0x5b2a78),
            "dutch" => Colour::hex(0x1d5c3a),
            _ => BLUE,
        };
        let square = Self { colour: RED, build: Build::Square };
        if is_red(second) || first.eq_ignore_ascii_case("french") {
            [Self { colour: other(first), build: Build::Round }, square]
        } else {
            [square, Self { colour: other(second), build: Build::Round }]
        }
    }
}
