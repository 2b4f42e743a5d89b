//! Colours and pens.

use plotters::style::RGBAColor;

/// A colour and its opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    rgb: [u8; 3],
    opacity: f32,
}

impl Colour {
    /// An opaque colour, written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    /// The same colour, from clear at 0 to opaque at 1.
    pub const fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// That share of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let mut rgb = self.rgb;
        for (own, other) in rgb.iter_mut().zip(other.rgb) {
            *own = (f32::from(*own) * (1.0 - share) + f32::from(other) * share).round() as u8;
        }
        Self { rgb, ..self }
    }

    pub const fn pen(self, width: f32) -> Pen {
        Pen { colour: self, width, dashes: None }
    }
}

impl From<Colour> for RGBAColor {
    fn from(Colour { rgb: [red, green, blue], opacity }: Colour) -> Self {
        Self(red, green, blue, f64::from(opacity))
    }
}

/// A line style: colour, width and dashes. Its ends and corners are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<(f32, f32)>,
}

impl Pen {
    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some((dash, gap)), ..self }
    }
}

/// The dark brown of lettering and rules.
pub const INK: Colour = Colour::hex(0x2b2118);

/// The sheet that every picture is drawn on.
pub const PARCHMENT: Colour = Colour::hex(0xf3e9d0);

/// The paler ground of a cartouche or a label.
pub const VELLUM: Colour = Colour::hex(0xfdf8ea);

/// Ornament, and lettering that matters less.
pub const SEPIA: Colour = Colour::hex(0x75583a);
