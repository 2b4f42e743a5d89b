//! The marks that make up a picture, kept in order and painted a few rows at a time.
//!
//! A whole picture takes some 14 MB, and marks that were scattered over it would spend their time
//! waiting for memory. A band of it stays in the processor's cache.

use std::ops::Range;
use std::sync::Arc;

use super::band::{Band, Ink, Pixel, floor};
use super::font::GlyphMask;
use super::geometry::Point;
use super::pixels::Pixels;
use super::raster::{Rasteriser, SOLID, STRIP, Shape, larger, smaller};

/// A large picture's palette is chosen from so many rows of each band.
const SAMPLED_ROWS: usize = 2;
const SMALL: usize = 300_000;

/// A run of this many pixels of one colour is taken for a flat fill.
pub const FLAT: usize = 6;

enum Form {
    /// Its columns.
    Block(Range<usize>),
    Shape(Shape),
    /// With the column and row of its origin.
    Glyph(Arc<GlyphMask>, (i32, i32)),
    /// Its ends, and how far to the right each copy lies.
    Hairline([Point; 2], Arc<[i32]>),
    /// With its first column. It has colours of its own.
    Image(Arc<Pixels>, usize),
}

struct Mark {
    rows: Range<usize>,
    ink: Ink,
    form: Form,
}

/// A picture that is yet to be painted.
#[derive(Default)]
pub struct Drawing {
    pub width: usize,
    pub height: usize,
    /// The outlines of all the shapes.
    pub rasteriser: Rasteriser,
    marks: Vec<Mark>,
    /// The marks that reach into each band of [`STRIP`] rows.
    bands: Vec<Vec<u32>>,
}

fn within(place: i32) -> usize {
    usize::try_from(place).unwrap_or(0)
}

impl Drawing {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, ..Self::default() }
    }

    fn add(&mut self, rows: Range<usize>, ink: Ink, form: Form) {
        let rows = rows.start..rows.end.min(self.height);
        if rows.is_empty() {
            return;
        }
        self.bands.resize_with(self.height.div_ceil(STRIP), Vec::new);
        for band in &mut self.bands[rows.start / STRIP..rows.end.div_ceil(STRIP)] {
            band.push(self.marks.len() as u32);
        }
        self.marks.push(Mark { rows, ink, form });
    }

    /// Its left, top, right and bottom edges are in whole pixels.
    pub fn block(&mut self, edges: [i32; 4], ink: Ink) {
        let [left, top, right, bottom] = edges.map(within);
        self.add(top..bottom, ink, Form::Block(left.min(self.width)..right.min(self.width)));
    }

    /// Fills the outlines that the rasteriser has been given since the last shape.
    pub fn shape(&mut self, ink: Ink) {
        let shape = self.rasteriser.shape(self.width, self.height);
        self.add(shape.rows.clone(), ink, Form::Shape(shape));
    }

    pub(super) fn glyph(&mut self, mask: &Arc<GlyphMask>, origin: (i32, i32), ink: Ink) {
        let top = origin.1 + mask.top;
        let rows = within(top)..within(top + mask.height as i32);
        self.add(rows, ink, Form::Glyph(mask.clone(), origin));
    }

    pub fn hairline(&mut self, ends @ [from, to]: [Point; 2], shifts: &Arc<[i32]>, ink: Ink) {
        let (top, bottom) = (smaller(from.y, to.y) - 0.5, larger(from.y, to.y) + 1.5);
        self.add(
            within(floor(top))..within(floor(bottom)),
            ink,
            Form::Hairline(ends, shifts.clone()),
        );
    }

    pub fn image(&mut self, image: Arc<Pixels>, left: usize, top: usize) {
        self.add(top..top + image.height, Ink::default(), Form::Image(image, left));
    }

    /// Paints the rows from `top` on, which must all be in one band, over these pixels.
    fn paint(&mut self, top: usize, pixels: &mut [Pixel]) {
        let bottom = top + pixels.len() / self.width;
        let mut band = Band { width: self.width, rows: top..bottom, pixels };
        for &nth in self.bands.get(top / STRIP).into_iter().flatten() {
            let Mark { rows: all, ink, form } = &self.marks[nth as usize];
            let (rows, ink) = (all.start.max(top)..all.end.min(bottom), *ink);
            match form {
                _ if rows.is_empty() => {}
                Form::Block(columns) => rows.for_each(|y| band.span(y, columns.clone(), ink)),
                Form::Shape(shape) => self.rasteriser.fill(shape, rows, |y, columns, cover| {
                    band.span(y, columns, ink.thinned(cover));
                }),
                Form::Glyph(mask, origin) => band.glyph(mask, *origin, rows, ink),
                Form::Hairline(ends, shifts) => band.hairline(*ends, shifts, ink),
                Form::Image(image, left) => {
                    for y in rows {
                        band.copy(
                            y,
                            *left,
                            &image.rgb[(y - all.start) * image.width..][..image.width],
                        );
                    }
                }
            }
        }
    }

    /// Paints the marks over a whole picture's pixels, and forgets them.
    pub fn flush(&mut self, pixels: &mut Vec<Pixel>) {
        pixels.resize(self.width * self.height, 0);
        for (nth, band) in pixels.chunks_mut(STRIP * self.width).enumerate() {
            self.paint(nth * STRIP, band);
        }
        *self = Self::new(self.width, self.height);
    }

    /// Gives `take` each row in turn. The first mark must cover them all.
    pub fn each_row(&mut self, mut take: impl FnMut(&[Pixel])) {
        let mut pixels = vec![0; STRIP * self.width];
        for top in (0..self.height).step_by(STRIP) {
            let band = &mut pixels[..STRIP.min(self.height - top) * self.width];
            self.paint(top, band);
            band.chunks_exact(self.width).for_each(&mut take);
        }
    }

    /// Pixels from which to choose a palette: some rows of each band, and a dab of each solid ink.
    pub fn sample(&mut self) -> Vec<Pixel> {
        let rows = if self.width * self.height <= SMALL { STRIP } else { SAMPLED_ROWS };
        let mut pixels = Vec::with_capacity(rows * self.width * (self.bands.len() + 1));
        for top in (0..self.height).step_by(STRIP) {
            let start = pixels.len();
            pixels.resize(start + rows.min(self.height - top) * self.width, 0);
            self.paint(top, &mut pixels[start..]);
        }
        let mut inks = Vec::new();
        for Mark { ink, .. } in self.marks.iter().filter(|_| rows < STRIP) {
            if ink.opacity == SOLID && inks.len() < 256 && !inks.contains(&ink.colour) {
                inks.push(ink.colour);
                pixels.extend([ink.colour; FLAT]);
            }
        }
        pixels
    }
}
