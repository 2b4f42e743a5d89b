//! An antialiasing plotters backend. Its text is level, and centred from top to bottom.

use std::convert::Infallible;
use std::sync::Arc;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontFamily, FontStyle,
};

use super::band::{Ink, floor, pixel};
use super::drawing::Drawing;
use super::font::{CAPITAL, Face, GlyphStyle};
use super::geometry::{Point, Rect, point};
use super::raster::{SOLID, circle};
use super::script::is_respelt;
use super::surface::Surface;

/// Plotters counts in whole numbers, so its unit here is this fraction of a pixel.
/// That goes for coordinates, stroke widths and font sizes alike.
pub const SUBPIXELS: i32 = 16;

/// What a plotters backend gives for each shape.
pub(super) type DrawResult = Result<(), DrawingErrorKind<Infallible>>;

/// The plotters backend, which adds its marks to a [`Drawing`].
pub struct Backend {
    pub(super) drawing: Drawing,
    pub(super) surface: Surface,
    /// Some text has been transliterated.
    pub(super) has_respelt: bool,
}

fn pixels(units: i32) -> f32 {
    units as f32 / SUBPIXELS as f32
}

fn place((x, y): BackendCoord) -> Point {
    point(pixels(x), pixels(y))
}

fn ink(BackendColor { alpha, rgb }: BackendColor) -> Ink {
    let opacity = alpha.clamp(0.0, 1.0) * f64::from(SOLID) + 0.5;
    Ink { colour: pixel(rgb.into()), opacity: opacity as u32 }
}

fn face(style: &impl BackendTextStyle) -> Face {
    match (style.family(), style.style()) {
        (FontFamily::Serif, FontStyle::Normal) => Face::Serif,
        (FontFamily::Serif, FontStyle::Bold) => Face::SerifBold,
        (FontFamily::Serif, _) => Face::SerifItalic,
        (_, FontStyle::Bold) => Face::SansBold,
        _ => Face::Sans,
    }
}

impl Backend {
    /// Fills a polygon, or draws a line along its corners.
    fn shape(&mut self, path: &[Point], style: &impl BackendStyle, fill: bool) -> DrawResult {
        let (ink, width) = (ink(style.color()), style.stroke_width());
        if fill {
            self.drawing.rasteriser.polygon(path);
        } else if width > SUBPIXELS as u32 {
            self.drawing.rasteriser.stroke(path, width as f32 / SUBPIXELS as f32);
        } else {
            self.hairlines(path, style, [0].into());
            return Ok(());
        }
        self.drawing.shape(ink);
        Ok(())
    }

    /// Draws a line of at most a pixel's width, at each of `shifts` to the right.
    pub(super) fn hairlines(
        &mut self,
        path: &[Point],
        style: &impl BackendStyle,
        shifts: Arc<[i32]>,
    ) {
        let cover = SOLID.min(style.stroke_width() * SOLID / SUBPIXELS as u32);
        let ink = ink(style.color()).thinned(cover);
        path.array_windows().for_each(|&ends| self.drawing.hairline(ends, &shifts, ink));
    }

    /// Draws the letters of `text`, or their halo.
    pub(super) fn letter(
        &mut self,
        text: &str,
        style: &impl BackendTextStyle,
        at: BackendCoord,
        halo: bool,
    ) {
        self.has_respelt |= is_respelt(text);
        let (glyphs, width) = face(style).set(text);
        let back = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => width / 2.0,
            HPos::Right => width,
        };
        let glyph_style = GlyphStyle { size: style.size() as u16, halo };
        let em = pixels(glyph_style.size.into());
        let origin = place(at) + point(-back, CAPITAL / 2.0) * em;
        let masks = &mut self.surface.buffers.glyphs;
        for (glyph, start) in glyphs {
            let at = origin + point(em * start, 0.0);
            let (x, y) = (floor(at.x), floor(at.y + 0.5));
            if let Some(mask) = masks.get(glyph, glyph_style, at.x - x as f32) {
                self.drawing.glyph(mask, (x, y), ink(style.color()));
            }
        }
    }
}

impl DrawingBackend for Backend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        [self.drawing.width, self.drawing.height].map(|side| side as u32 * SUBPIXELS as u32).into()
    }

    fn ensure_prepared(&mut self) -> DrawResult {
        Ok(())
    }

    fn present(&mut self) -> DrawResult {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> DrawResult {
        let corner = (x.saturating_add(SUBPIXELS), y.saturating_add(SUBPIXELS));
        self.draw_rect((x, y), corner, &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        a: BackendCoord,
        b: BackendCoord,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        let edges = [a.0.min(b.0), a.1.min(b.1), a.0.max(b.0), a.1.max(b.1)];
        // Most of a picture is drawn this way.
        if fill && edges.iter().all(|edge| edge % SUBPIXELS == 0) {
            self.drawing.block(edges.map(|edge| edge / SUBPIXELS), ink(style.color()));
            return Ok(());
        }
        let [left, top, right, bottom] = edges.map(pixels);
        let [a, b, c, d] = Rect { left, top, right, bottom }.corners();
        self.shape(&[a, b, c, d, a], style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> DrawResult {
        self.shape(&Vec::from_iter(points.into_iter().map(place)), style, false)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> DrawResult {
        self.shape(&circle(place(centre), radius as f32 / SUBPIXELS as f32), style, fill)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> DrawResult {
        self.shape(&Vec::from_iter(points.into_iter().map(place)), style, true)
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        at: BackendCoord,
    ) -> DrawResult {
        self.letter(text, style, at, false);
        Ok(())
    }
}
