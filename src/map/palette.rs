//! PNG with a palette: a third of the bytes of full colour, and quicker to compress.

use png::{BitDepth, ColorType, Encoder, EncodingError};

use super::band::Pixel;
use super::deflate;
use super::drawing::{Drawing, FLAT};

/// How many colours are chosen at the outset. More would only spend bytes on finer steps in
/// antialiased edges.
pub const FOR_DRAWINGS: u8 = 96;
/// Somebody's own image may have any colours.
pub const FOR_IMAGES: u8 = 232;

/// The commonest colours are kept exactly, so that flat fills never shift.
const EXACT: usize = 24;

/// Of very many pixels, only about so many are looked at, in stretches of this
/// length. It is a prime, so that the stretches do not line up in columns.
const SAMPLE: usize = 400_000;
const STRETCH: usize = 251;

/// A colour that differs by more than this from all those chosen is added, while there is room. It
/// may be a mark that the sample missed.
const FAR: f32 = 9.0 * 11.0 * 11.0;

const SLOTS: usize = 1 << 18;
const UNKNOWN: u8 = u8::MAX;

/// Where a colour's shade is kept: six bits of each channel.
fn slot(pixel: Pixel) -> usize {
    (pixel >> 6 & 0x3_f000 | pixel >> 4 & 0xfc0 | pixel >> 2 & 0x3f) as usize
}

/// Colours too alike to tell apart.
struct Shade {
    /// The one of them with the longest run, which is the flat fill if there is one.
    colour: Pixel,
    longest_run: usize,
    pixels: usize,
}

/// The shades in one stretch out of `every`.
fn shades(pixels: &[Pixel], every: usize) -> Vec<Shade> {
    // Each slot's place among the shades, counted from 1.
    let (mut numbers, mut shades) = (vec![0_u16; SLOTS], Vec::new());
    let stretches = pixels.chunks(STRETCH).step_by(every);
    for run in stretches.flat_map(|stretch| stretch.chunk_by(|a, b| a == b)) {
        let number = &mut numbers[slot(run[0])];
        if *number == 0 {
            // Only an image that is all noise has more.
            let Ok(next) = u16::try_from(shades.len() + 1) else { continue };
            shades.push(Shade { colour: run[0], longest_run: 0, pixels: 0 });
            *number = next;
        }
        let shade = &mut shades[usize::from(*number) - 1];
        shade.pixels += run.len() * every;
        if run.len() > shade.longest_run {
            (shade.colour, shade.longest_run) = (run[0], run.len());
        }
    }
    shades
}

/// Colours laid out channel by channel, so that several are compared at once.
#[derive(Default)]
struct Choices([Vec<f32>; 3]);

impl Choices {
    fn push(&mut self, colour: Pixel) {
        self.0.iter_mut().zip(rgb(colour)).for_each(|(all, value)| all.push(value.into()));
    }

    /// Each one's squared distance from a colour, weighted roughly as the eye weighs the channels.
    fn differences(&self, colour: Pixel) -> impl Iterator<Item = f32> {
        let ([reds, greens, blues], [red, green, blue]) = (&self.0, rgb(colour).map(f32::from));
        reds.iter().zip(greens).zip(blues).map(move |((r, g), b)| {
            3.0 * (r - red).powi(2) + 4.0 * (g - green).powi(2) + 2.0 * (b - blue).powi(2)
        })
    }

    /// The place of the nearest of at most 256, and its difference.
    fn nearest(&self, colour: Pixel) -> (u8, f32) {
        let ranks = self.differences(colour).zip(0..256).map(|(apart, nth)| {
            // Positive floats sort as their bits do.
            apart.to_bits() as i32 & !0xff | nth
        });
        let best = ranks.fold(f32::MAX.to_bits() as i32, i32::min);
        (best as u8, f32::from_bits(best as u32))
    }
}

fn rgb(colour: Pixel) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// The few colours that stand for all of a picture's.
pub struct Palette {
    pub colours: Vec<[u8; 3]>,
    choices: Choices,
    most: usize,
    /// The entry for each slot that has been met.
    entries: Box<[u8; SLOTS]>,
}

impl Palette {
    /// Chooses so many colours, and leaves room for `most`.
    ///
    /// After the commonest colours, each entry goes to the shade that is worst served so far, so a
    /// small bright mark is not crowded out by the many soft edges of a grid.
    pub fn of(pixels: &[Pixel], chosen: u8, most: u8) -> Self {
        let mut palette = Self {
            colours: Vec::new(),
            choices: Choices::default(),
            most: most.into(),
            entries: Box::new([UNKNOWN; SLOTS]),
        };
        let every = pixels.len().div_ceil(SAMPLE).max(1);
        let shades = shades(pixels, every);
        let mut commonest: Vec<usize> =
            shades.iter().enumerate().map(|(nth, shade)| shade.pixels * SLOTS + nth).collect();
        commonest.sort_unstable();
        let mut exact = commonest.iter().rev().take(EXACT).map(|rank| rank % SLOTS);

        // A shift shows more in a flat fill, however small, than along an edge.
        let weight = |it: &Shade| {
            (it.pixels as f32).sqrt() * if it.longest_run >= FLAT { 12.0 } else { 1.0 }
        };
        let weights: Vec<f32> = shades.iter().map(weight).collect();
        let (mut candidates, mut harms) = (Choices::default(), vec![i32::MAX; shades.len()]);
        shades.iter().for_each(|shade| candidates.push(shade.colour));
        let mut worst_served = None;
        for _ in 0..chosen {
            let Some(nth) = exact.next().or(worst_served) else { break };
            palette.add(shades[nth].colour);
            let (differences, mut worst) = (candidates.differences(shades[nth].colour), 0);
            for ((apart, weight), harm) in differences.zip(&weights).zip(&mut harms) {
                *harm = (*harm).min((apart * weight).to_bits() as i32);
                worst = worst.max(*harm);
            }
            worst_served = harms.iter().position(|&harm| harm == worst).filter(|_| worst > 0);
        }
        palette
    }

    fn add(&mut self, colour: Pixel) {
        self.entries[slot(colour)] = self.colours.len() as u8;
        self.colours.push(rgb(colour));
        self.choices.push(colour);
    }

    /// Finds the entry for a slot that has none yet.
    #[cold]
    fn learn(&mut self, colour: Pixel) -> u8 {
        match self.choices.nearest(colour) {
            (_, apart) if apart > FAR && self.colours.len() < self.most => self.add(colour),
            (entry, _) => self.entries[slot(colour)] = entry,
        }
        self.entries[slot(colour)]
    }

    fn entry(&mut self, pixel: Pixel) -> u8 {
        match self.entries[slot(pixel)] {
            UNKNOWN => self.learn(pixel),
            entry => entry,
        }
    }

    /// Writes each pixel's entry. Most of a map is flat, so it looks at many pixels at once.
    pub fn index(&mut self, pixels: &[Pixel], entries: &mut [u8]) {
        const AT_ONCE: usize = 8;
        let ((groups, rest), (written, last)) =
            (pixels.as_chunks::<AT_ONCE>(), entries.as_chunks_mut::<AT_ONCE>());
        for (group, written) in groups.iter().zip(written) {
            if group[1..] == group[..AT_ONCE - 1] {
                *written = [self.entry(group[0]); AT_ONCE];
                continue;
            }
            let (known, mut bits) = (&*self.entries, 0);
            for (&pixel, entry) in group.iter().zip(&mut *written) {
                *entry = known[slot(pixel)];
                // Only an unknown entry carries into the ninth bit.
                bits |= u32::from(*entry) + 1;
            }
            if bits > UNKNOWN.into() {
                group.iter().zip(written).for_each(|(&pixel, entry)| *entry = self.entry(pixel));
            }
        }
        rest.iter().zip(last).for_each(|(&pixel, entry)| *entry = self.entry(pixel));
    }
}

/// A PNG with a palette that begins with so many `colours`. `rows` is a buffer to work in.
pub fn encode(
    drawing: &mut Drawing,
    rows: &mut Vec<u8>,
    colours: u8,
) -> Result<Vec<u8>, EncodingError> {
    let (width, height) = (drawing.width, drawing.height);
    let mut palette = Palette::of(&drawing.sample(), colours, UNKNOWN);
    let (length, mut start) = ((width + 1) * height, 0);
    rows.resize(rows.len().max(length), 0);
    drawing.each_row(|pixels| {
        // Each row opens with its filter, which is none.
        rows[start] = 0;
        palette.index(pixels, &mut rows[start + 1..][..width]);
        start += width + 1;
    });
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette.colours.concat());
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &deflate::zlib(&rows[..length], width + 1))?;
    writer.finish()?;
    Ok(png)
}
