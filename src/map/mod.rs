//! Drawing that knows no game.
//!
//! Draw on a [`Canvas`] in pixels, and [`Canvas::finish`] it into a [`Picture`]. The same drawing
//! always gives the same bytes.

mod animation;
mod backdrop;
mod backend;
mod band;
mod canvas;
mod colour;
mod decoration;
mod deflate;
mod drawing;
mod elements;
mod film;
mod font;
mod geometry;
mod hexes;
mod labels;
mod palette;
mod paths;
mod pixels;
mod raster;
mod script;
mod surface;
#[cfg(test)]
mod tests;
mod vector;

pub use animation::{Animation, Still, animate, evenly};
pub use backdrop::Backdrop;
pub use canvas::{Align, Canvas, Size};
pub use colour::{Colour, INK, PARCHMENT, Pen, SEPIA, VELLUM};
pub use decoration::{Legend, cartouche, sheet_edge};
pub use film::Film;
pub use font::{Face, Font};
pub use geometry::{Capsule, Point, Rect, point};
pub use hexes::HexGrid;
pub use labels::{Label, Obstacles, Placed};
pub use paths::{along, arc, curve, roomiest, rounded, rounded_rect, star, zigzag};
pub use pixels::Pixels;
pub use vector::{Plane, Vector, path_length};

/// Discord's limit on the characters of alt text.
pub const LONGEST_ALT: usize = 1024;

/// A finished image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// A file name of lower-case ASCII, such as `turn-05.png`.
    pub name: String,
    /// What it shows, in at most [`LONGEST_ALT`] characters.
    pub alt: String,
    pub png: Vec<u8>,
}

/// The error when a picture could not be made. This is a bug, never a player's mistake.
#[derive(Debug, thiserror::Error)]
#[error("the map could not be drawn: {0}")]
pub struct DrawError(pub String);
