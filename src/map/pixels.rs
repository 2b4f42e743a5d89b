//! A decoded image, and changing its size.

use super::Rect;

/// A close-up is enlarged as far as this, in pixels.
const CLOSE_UP: usize = 1200;

/// A decoded image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// By rows.
    pub rgb: Vec<[u8; 3]>,
}

impl Pixels {
    pub(super) fn from_fn(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> [u8; 3],
    ) -> Self {
        let mut rgb = Vec::with_capacity(width * height);
        (0..height).for_each(|y| rgb.extend((0..width).map(|x| pixel(x, y))));
        Self { width, height, rgb }
    }

    /// That part of it, enlarged by a whole number of times if it is small.
    pub fn close_up(&self, part: Rect) -> Self {
        let (left, top) =
            ((part.left as usize).min(self.width - 1), (part.top as usize).min(self.height - 1));
        let width = (part.width() as usize).clamp(1, self.width - left);
        let height = (part.height() as usize).clamp(1, self.height - top);
        let times = (CLOSE_UP / width.max(height)).max(1);
        let columns: Vec<usize> = (0..width * times).map(|x| left + x / times).collect();
        let rows: Vec<usize> =
            (0..height * times).map(|y| (top + y / times) * self.width).collect();
        Self::from_fn(columns.len(), rows.len(), |x, y| self.rgb[rows[y] + columns[x]])
    }

    /// Shrinks by averaging, and enlarges without blurring.
    pub(super) fn resized(&self, width: usize, height: usize) -> Self {
        if width < self.width && height <= self.height {
            let mut shrinker = Shrinker::new((self.width, self.height), (width, height));
            self.rgb.chunks(self.width).enumerate().for_each(|(y, row)| shrinker.add(y, row));
            return shrinker.finish();
        }
        let nearest = |from: usize, to: usize| -> Vec<usize> {
            (0..to).map(|at| (2 * at + 1) * from / (2 * to)).collect()
        };
        let (columns, rows) = (nearest(self.width, width), nearest(self.height, height));
        Self::from_fn(width, height, |x, y| self.rgb[rows[y] * self.width + columns[x]])
    }
}

/// Shrinks an image whose rows may come in any order, and holds only the result. Each new pixel is
/// the mean of the area that it covers.
pub(super) struct Shrinker {
    width: usize,
    height: usize,
    columns: Vec<Share>,
    rows: Vec<Share>,
    /// The row in hand, at the new width and one more.
    line: Vec<[f32; 3]>,
    /// In 256ths, with a spare row at the foot.
    sums: Vec<u16>,
}

/// The first new pixel that an old one falls in, and how much of that and of the next it covers.
type Share = (usize, [f32; 2]);

fn shares(from: usize, to: usize) -> Vec<Share> {
    let share = |old: usize| {
        let new = old * to / from;
        let first = to.min((new + 1) * from - old * to);
        (new, [first, to - first].map(|part| part as f32 / from as f32))
    };
    (0..from).map(share).collect()
}

impl Shrinker {
    /// Neither side may grow.
    pub fn new(from: (usize, usize), (width, height): (usize, usize)) -> Self {
        let (columns, rows) = (shares(from.0, width), shares(from.1, height));
        let (line, sums) = (vec![[0.0; 3]; width + 1], vec![0; 3 * width * (height + 1)]);
        Self { width, height, columns, rows, line, sums }
    }

    pub fn add(&mut self, y: usize, row: &[[u8; 3]]) {
        self.add_spaced(y, 0, 1, row);
    }

    /// Adds a part of a row: pixels that are `step` apart, from `left` on.
    pub fn add_spaced(&mut self, y: usize, left: usize, step: usize, pixels: &[[u8; 3]]) {
        self.line.fill([0.0; 3]);
        for (&(x, parts), pixel) in self.columns[left..].iter().step_by(step).zip(pixels) {
            for (sum, part) in self.line[x..x + 2].iter_mut().zip(parts) {
                sum.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += f32::from(value) * part);
            }
        }
        let (y, parts) = self.rows[y];
        let rows = self.sums.chunks_exact_mut(3 * self.width).skip(y);
        for (sums, part) in rows.zip(parts).filter(|(_, part)| *part > 0.0) {
            for (sum, value) in sums.iter_mut().zip(self.line.as_flattened()) {
                *sum = sum.saturating_add((value * part * 256.0) as u16);
            }
        }
    }

    pub fn finish(self) -> Pixels {
        let sums = &self.sums.as_chunks::<3>().0[..self.width * self.height];
        let rgb = sums.iter().map(|sum| sum.map(|it| (it.saturating_add(128) >> 8) as u8));
        Pixels { width: self.width, height: self.height, rgb: rgb.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shrunk_pixel_is_the_mean_of_the_area_that_it_covers() {
        let image = Pixels::from_fn(3, 3, |x, y| [90 * x as u8, 90 * y as u8, 255]);
        let quarters = [[30, 30, 255], [150, 30, 255], [30, 150, 255], [150, 150, 255]];
        assert_eq!(image.resized(2, 2).rgb, quarters);
    }
}
