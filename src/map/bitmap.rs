//! The pixels of a picture, and the ways in which ink is laid on them.

use std::ops::Range;

use super::font::GlyphMask;
use super::geometry::{Point, point};
use super::raster::{SOLID, larger, smaller, whole};

/// A colour as `0xRRGGBB`.
pub type Pixel = u32;

pub fn pixel([red, green, blue]: [u8; 3]) -> Pixel {
    u32::from_be_bytes([0, red, green, blue])
}

/// A colour, and its opacity from 0 to [`SOLID`].
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Pixel,
    pub opacity: u32,
}

impl Ink {
    /// As it falls on a pixel of which it covers so many parts in [`SOLID`].
    pub fn thinned(self, cover: u32) -> Self {
        Self { opacity: self.opacity * cover / SOLID, ..self }
    }

    /// Red and blue are mixed in one sum.
    fn over(self, under: Pixel) -> Pixel {
        let mix = |mask: u32| {
            let sum = (under & mask) * (SOLID - self.opacity) + (self.colour & mask) * self.opacity;
            (sum + (mask & 0x80_8080)) >> 8 & mask
        };
        mix(0xff_00ff) | mix(0x00_ff00)
    }
}

/// Opaque pixels, by rows.
#[derive(Default)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// It never shrinks, so it may go on past the last row.
    buffer: Vec<Pixel>,
}

impl Bitmap {
    /// Whatever was there before is left to be painted over.
    pub fn resize(&mut self, width: usize, height: usize) {
        let more = (width * height).saturating_sub(self.buffer.len());
        self.buffer.reserve_exact(more);
        self.buffer.resize(self.buffer.len() + more, 0);
        (self.width, self.height) = (width, height);
    }

    pub fn pixels(&mut self) -> &mut [Pixel] {
        &mut self.buffer[..self.width * self.height]
    }

    /// Inks part of a row, which must lie within the bitmap.
    #[inline]
    pub fn span(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        match &mut self.buffer[y * self.width..][columns] {
            [alone] => *alone = ink.over(*alone),
            span if ink.opacity == SOLID => span.fill(ink.colour),
            span => span.iter_mut().for_each(|pixel| *pixel = ink.over(*pixel)),
        }
    }

    pub fn block(&mut self, [left, top, right, bottom]: [usize; 4], ink: Ink) {
        let columns = left.min(self.width)..right.min(self.width);
        (top..bottom.min(self.height)).for_each(|y| self.span(y, columns.clone(), ink));
    }

    /// Inks a glyph whose origin is at this column and row.
    pub fn glyph(&mut self, mask: &GlyphMask, (x, y): (i32, i32), ink: Ink) {
        let (left, top, width) = (x + mask.left, y + mask.top, self.width);
        let skip = |offset: i32| usize::try_from(offset).unwrap_or(0);
        let rows = self.pixels().chunks_exact_mut(width).skip(skip(top));
        for (row, covers) in rows.zip(mask.coverage.chunks_exact(mask.width).skip(skip(-top))) {
            let (Some(row), Some(covers)) = (row.get_mut(skip(left)..), covers.get(skip(-left)..))
            else {
                return;
            };
            for (pixel, &cover) in row.iter_mut().zip(covers) {
                *pixel = ink.thinned(cover.into()).over(*pixel);
            }
        }
    }

    /// A line one pixel wide, by Wu's method. It is worked out once, and drawn at each of `shifts`
    /// to the right.
    pub fn hairline(&mut self, from: Point, to: Point, ink: Ink, shifts: &[i32]) {
        let (width, height) = (self.width, self.height);
        let (first, last) = (shifts.first().unwrap_or(&0), shifts.last().unwrap_or(&0));
        // From here on, x is the axis that the line runs along.
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let [from, to] = [from, to].map(|at| if is_steep { point(at.y, at.x) } else { at });
        let (from, to) = if from.x < to.x { (from, to) } else { (to, from) };
        let slope = (to.y - from.y) / larger(to.x - from.x, 0.01);
        let (least, most) =
            if is_steep { (0, height as i32) } else { (-last, width as i32 - first) };
        for along in least.max(floor(from.x))..most.min(-floor(-to.x)) {
            let (start, end) = (larger(from.x, along as f32), smaller(to.x, (along + 1) as f32));
            // The line's lower edge, which lies in the second of the two pixels that it may touch.
            let edge = from.y + slope * ((start + end) / 2.0 - from.x) + 0.5;
            let (second, length) = (floor(edge), SOLID as f32 * (end - start));
            let lower = edge - second as f32;
            for (across, cover) in [(second - 1, 1.0 - lower), (second, lower)] {
                let ink = ink.thinned(whole(length * cover + 0.5) as u32);
                let (x, y) = if is_steep { (across, along) } else { (along, across) };
                if ink.opacity == 0 || y as usize >= height {
                    continue;
                }
                let row = &mut self.buffer[y as usize * width..][..width];
                for shift in shifts {
                    if let Some(pixel) = row.get_mut((x + shift) as usize) {
                        *pixel = ink.over(*pixel);
                    }
                }
            }
        }
    }
}

/// As `f32::floor`, which is a library call on most processors.
pub fn floor(number: f32) -> i32 {
    let toward_zero = number as i32;
    toward_zero.saturating_sub((toward_zero as f32 > number).into())
}
