//! Some rows of a picture, and the ways in which ink is laid on them.

use std::ops::Range;

use super::font::GlyphMask;
use super::geometry::{Point, point};
use super::raster::{SOLID, larger, nearest, smaller};

/// A colour as `0xRRGGBB`.
pub type Pixel = u32;

pub fn pixel([red, green, blue]: [u8; 3]) -> Pixel {
    u32::from_be_bytes([0, red, green, blue])
}

/// A colour, and its opacity from 0 to [`SOLID`].
#[derive(Clone, Copy, Default)]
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
    #[inline]
    fn over(self, under: Pixel) -> Pixel {
        let mix = |mask: u32| {
            let sum = (under & mask) * (SOLID - self.opacity) + (self.colour & mask) * self.opacity;
            (sum + (mask & 0x80_8080)) >> 8 & mask
        };
        mix(0xff_00ff) | mix(0x00_ff00)
    }
}

/// Some whole rows of opaque pixels.
pub struct Band<'p> {
    pub width: usize,
    /// Which of the picture's rows they are.
    pub rows: Range<usize>,
    pub pixels: &'p mut [Pixel],
}

impl Band<'_> {
    fn row(&mut self, y: usize) -> &mut [Pixel] {
        &mut self.pixels[(y - self.rows.start) * self.width..][..self.width]
    }

    #[inline]
    pub fn span(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        match &mut self.row(y)[columns] {
            [alone] => *alone = ink.over(*alone),
            span => cover(span, ink),
        }
    }

    pub fn copy(&mut self, y: usize, left: usize, colours: &[[u8; 3]]) {
        let row = self.row(y).get_mut(left..).unwrap_or_default();
        row.iter_mut().zip(colours).for_each(|(to, &rgb)| *to = pixel(rgb));
    }

    /// Inks these rows of a glyph whose origin is at this column and row.
    pub(super) fn glyph(
        &mut self,
        mask: &GlyphMask,
        (x, y): (i32, i32),
        rows: Range<usize>,
        ink: Ink,
    ) {
        let (left, top) = (x + mask.left, y + mask.top);
        let skip = |offset: i32| usize::try_from(offset).unwrap_or(0);
        for y in rows {
            let covers = &mask.coverage[skip(y as i32 - top) * mask.width..][..mask.width];
            let (Some(row), Some(covers)) =
                (self.row(y).get_mut(skip(left)..), covers.get(skip(-left)..))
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
    pub fn hairline(&mut self, [from, to]: [Point; 2], shifts: &[i32], ink: Ink) {
        let rows = self.rows.start as i32..self.rows.end as i32;
        let columns = -shifts.last().unwrap_or(&0)..self.width as i32;
        // From here on, x is the axis that the line runs along.
        let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let [from, to] = [from, to].map(|at| if is_steep { point(at.y, at.x) } else { at });
        let (from, to) = if from.x < to.x { (from, to) } else { (to, from) };
        let slope = (to.y - from.y) / larger(to.x - from.x, 0.01);
        let mut reach = if is_steep { rows.clone() } else { columns };
        if !is_steep && slope.abs() > 0.01 {
            let [a, b] =
                [rows.start - 2, rows.end + 2].map(|y| from.x + (y as f32 - from.y) / slope);
            reach = reach.start.max(floor(smaller(a, b)))..reach.end.min(floor(larger(a, b)));
        }
        for along in reach.start.max(floor(from.x))..reach.end.min(-floor(-to.x)) {
            let (start, end) = (larger(from.x, along as f32), smaller(to.x, (along + 1) as f32));
            // The line's lower edge, which lies in the second of the two pixels that it may touch.
            let edge = from.y + slope * ((start + end) / 2.0 - from.x) + 0.5;
            let edge = nearest(smaller(larger(edge, -1e4), 1e4) * SOLID as f32);
            let (second, lower) = (edge.div_euclid(SOLID as i32), edge as u32 % SOLID);
            let ink = ink.thinned(nearest(SOLID as f32 * (end - start)) as u32);
            for (across, cover) in [(second - 1, SOLID - lower), (second, lower)] {
                let ink = ink.thinned(cover);
                let (x, y) = if is_steep { (across, along) } else { (along, across) };
                if ink.opacity == 0 || !rows.contains(&y) {
                    continue;
                }
                let row = self.row(y as usize);
                for shift in shifts {
                    if let Some(pixel) = row.get_mut((x + shift) as usize) {
                        *pixel = ink.over(*pixel);
                    }
                }
            }
        }
    }
}

fn cover(span: &mut [Pixel], ink: Ink) {
    if ink.opacity == SOLID {
        span.fill(ink.colour);
    } else {
        span.iter_mut().for_each(|pixel| *pixel = ink.over(*pixel));
    }
}

/// As `f32::floor`, which is a library call on most processors.
pub fn floor(number: f32) -> i32 {
    let toward_zero = number as i32;
    toward_zero.saturating_sub((toward_zero as f32 > number).into())
}
