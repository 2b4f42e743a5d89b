//! How a plan is marked on any game's map: its letter, its colour and its pattern of line.

use super::Letter;
use crate::map::{Align, Canvas, Colour, Face, INK, Pen, Point, VELLUM, point};

// Sizes in pixels. Discord's preview shows them at a quarter of this.
pub const BADGE: f32 = 29.0;
pub const SHAFT: f32 = 11.0;
pub const HEAD: f32 = 44.0;
pub const KEY_ROW: f32 = 78.0;

impl Letter {
    /// The colours can be told apart without red and green, and are no side's.
    pub fn pen(self) -> Pen {
        match self {
            Self::A => Colour::hex(0xd9590b).pen(SHAFT),
            Self::B => Colour::hex(0x007f86).pen(SHAFT).dashed(26.0, 22.0),
            Self::C => Colour::hex(0x8e2a9c).pen(SHAFT).dashed(2.0, 19.0),
        }
    }

    pub fn draw_badge(self, canvas: &mut Canvas, centre: Point) {
        canvas.disc(centre, BADGE + 3.0, VELLUM);
        canvas.disc(centre, BADGE, self.pen().colour);
        canvas.text(&self.to_string(), centre, Align::Centre, Face::SerifBold.sized(44.0, VELLUM));
    }

    pub fn draw_arrow(self, canvas: &mut Canvas, path: &[Point]) {
        canvas.arrow(path, VELLUM.opacity(0.8).pen(SHAFT + 7.0), HEAD);
        canvas.arrow(path, self.pen(), HEAD);
    }

    /// One row of the key, from the middle of its left edge.
    pub fn draw_key(self, canvas: &mut Canvas, title: &str, left: Point, width: f32) {
        let at = |x: f32| left + point(x, 0.0);
        self.draw_arrow(canvas, &[at(74.0), at(270.0)]);
        self.draw_badge(canvas, at(BADGE));
        let font = Face::SerifBold.sized(48.0, INK);
        canvas.squeezed(title, at(300.0), Align::Left, font, width - 300.0);
    }
}
