//! The embedded faces: measuring text, and turning its glyphs into coverage.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontRef, GlyphId, OutlineCurve};

use super::Vector;
use super::colour::Colour;
use super::geometry::{Point, Rect, point};
use super::raster::Rasteriser;
use super::script::lettering;

/// The height of a DejaVu capital, in ems. Text is centred on its capitals.
pub(super) const CAPITAL: f32 = 0.73;

/// A glyph is drawn at one of this many offsets within a pixel, which keeps letter spacing even.
const PHASES: f32 = 2.0;

/// Masks outlast a picture, and users' names can bring any letters, so they are cleared out at this
/// many bytes.
const MOST_BYTES: usize = 4 << 20;

/// One of the embedded typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Sans,
    SansBold,
    Serif,
    SerifBold,
    SerifItalic,
}

impl Face {
    /// This face at `size` pixels to the em.
    pub const fn sized(self, size: f32, colour: Colour) -> Font {
        Font { face: self, size, colour, halo: None }
    }

    fn outlines(self) -> Option<&'static FontRef<'static>> {
        static FACES: LazyLock<[Option<FontRef<'static>>; 5]> = LazyLock::new(|| {
            use dejavu::{sans, serif};
            [sans::regular(), sans::bold(), serif::regular(), serif::bold(), serif::italic()]
                .map(|bytes| FontRef::try_from_slice(bytes).ok())
        });
        FACES.get(self as usize)?.as_ref()
    }

    pub(super) fn has(self, letter: char) -> bool {
        self.outlines().is_some_and(|own| own.glyph_id(letter).0 != 0)
    }

    /// Each glyph with its distance from the start, and the whole width, in ems.
    pub(super) fn set(self, text: &str) -> (Vec<(Glyph, f32)>, f32) {
        let (mut glyphs, mut pen) = (Vec::<(Glyph, f32)>::new(), 0.0);
        let text = lettering(text);
        for letter in text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter }) {
            // Sans has many more symbols and scripts than the other faces.
            let face = if self.has(letter) { self } else { Self::Sans };
            let Some(outlines) = face.outlines() else { continue };
            let id = outlines.glyph_id(letter);
            if let Some((before, _)) = glyphs.last().filter(|(before, _)| before.face == face) {
                pen += outlines.kern_unscaled(before.id, id) / em(outlines);
            }
            glyphs.push((Glyph { face, id }, pen));
            pen += outlines.h_advance_unscaled(id) / em(outlines);
        }
        (glyphs, pen)
    }
}

fn em(outlines: &FontRef) -> f32 {
    outlines.units_per_em().unwrap_or(2048.0)
}

/// A text style: face, size, colour and halo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub face: Face,
    pub size: f32,
    pub colour: Colour,
    /// A rim around each letter that parts it from what lies beneath.
    pub halo: Option<Colour>,
}

impl Font {
    pub const fn haloed(self, halo: Colour) -> Self {
        Self { halo: Some(halo), ..self }
    }

    pub fn width(self, text: &str) -> f32 {
        self.face.set(text).1 * self.size
    }

    /// The text, cut short with an ellipsis if it is wider than `room`.
    pub fn fitted(self, text: &str, room: f32) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let cut = |end: usize| format!("{}…", text[..end].trim_end());
        let ends: Vec<usize> = text.char_indices().map(|(start, _)| start).collect();
        let fitting = ends.partition_point(|&end| self.width(&cut(end)) <= room);
        cut(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0))
    }

    /// The text in lines no wider than `room`, unless a single word is. Nothing is cut.
    pub fn wrapped(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

/// One glyph of one face.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    face: Face,
    id: GlyphId,
}

impl Glyph {
    /// Its closed outlines at `size` pixels to the em, from an origin on the baseline.
    fn outlines(self, size: f32) -> Option<Vec<Vec<Point>>> {
        let face = self.face.outlines()?;
        let scale = size / em(face);
        let placed = |at: ab_glyph::Point| point(at.x, -at.y) * scale;
        let mut outlines: Vec<Vec<Point>> = Vec::new();
        for curve in face.outline(self.id)?.curves {
            // The embedded faces have no cubic curves.
            let [from, pull, to] = match curve {
                OutlineCurve::Line(from, to) => [from, from, to],
                OutlineCurve::Quad(from, pull, to) | OutlineCurve::Cubic(from, pull, _, to) => {
                    [from, pull, to]
                }
            }
            .map(placed);
            if outlines.last().and_then(|outline| outline.last()) != Some(&from) {
                outlines.push(vec![from]);
            }
            let bulge = if from == pull { 0.0 } else { pull.distance(from.toward(to, 0.5)) };
            let steps = (10.0 * bulge).sqrt() as u8;
            let shares = (1..=steps).map(|step| f32::from(step) / (f32::from(steps) + 1.0));
            let bend = shares.map(|it| from.toward(pull, it).toward(pull.toward(to, it), it));
            outlines.last_mut()?.extend(bend.chain([to]));
        }
        Some(outlines)
    }
}

/// A rasterised glyph: how much of each pixel it covers, and where its corner lies from its origin.
pub(super) struct GlyphMask {
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub height: usize,
    /// By rows.
    pub coverage: Vec<u16>,
}

/// The size and kind of a [`GlyphMask`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphStyle {
    /// In sixteenths of a pixel.
    pub size: u16,
    /// Whether this is the rim rather than the letter.
    pub halo: bool,
}

/// The glyphs rasterised so far. A map repeats a few dozen of them thousands of times.
#[derive(Default)]
pub(super) struct GlyphCache {
    masks: HashMap<(Glyph, GlyphStyle, u8), Option<Arc<GlyphMask>>>,
    bytes: usize,
}

impl GlyphCache {
    /// The glyph as it falls with its origin `offset` (0 to 1) into a pixel. A space has no mask.
    pub fn get(&mut self, glyph: Glyph, style: GlyphStyle, offset: f32) -> Option<&Arc<GlyphMask>> {
        if self.bytes >= MOST_BYTES {
            *self = Self::default();
        }
        let phase = (offset * PHASES) as u8;
        let rasterise = || {
            let mask = mask(glyph, style, f32::from(phase) / PHASES);
            self.bytes += 100 + mask.as_ref().map_or(0, |mask| size_of_val(&mask.coverage[..]));
            mask.map(Arc::new)
        };
        self.masks.entry((glyph, style, phase)).or_insert_with(rasterise).as_ref()
    }
}

fn mask(glyph: Glyph, style: GlyphStyle, offset: f32) -> Option<GlyphMask> {
    let size = f32::from(style.size) / 16.0;
    let (outlines, rim) = (glyph.outlines(size)?, if style.halo { size * 0.3 } else { 0.0 });
    let bounds = Rect::around(outlines.iter().flatten().copied())?.grown(rim / 2.0);
    let corner = point(bounds.left + offset, bounds.top).floor();
    let extent = (point(bounds.right + offset, bounds.bottom) - corner).floor();
    let (width, height) = (extent.x as usize + 1, extent.y as usize + 1);
    let mut rasteriser = Rasteriser::default();
    for mut outline in outlines {
        outline.iter_mut().for_each(|at| *at += point(offset, 0.0) - corner);
        if style.halo { rasteriser.stroke(&outline, rim) } else { rasteriser.polygon(&outline) }
    }
    let coverage = rasteriser.coverage(width, height);
    Some(GlyphMask { left: corner.x as i32, top: corner.y as i32, width, height, coverage })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::INK;

    #[test]
    fn long_text_is_cut_to_its_room() {
        let font = Face::Serif.sized(20.0, INK);
        assert_eq!(font.fitted("Héros", 200.0), "Héros");

        let cut = font.fitted("Nuestra Señora de la Santísima Trinidad", 200.0);
        assert!(cut.starts_with("Nuestra") && cut.ends_with('…'), "{cut}");
        assert!(font.width(&cut) <= 200.0);
    }

    #[test]
    fn a_symbol_that_a_face_lacks_comes_from_sans() {
        assert_eq!(
            Face::Serif.sized(20.0, INK).width("⚓"),
            Face::Sans.sized(20.0, INK).width("⚓")
        );
    }
}
