//! PNG with a palette: a third of the bytes of full colour, and quicker to compress.

use png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter};
use tiny_skia::Pixmap;

/// PNG allows 256, but more than this would only spend bytes on finer steps in antialiased edges.
pub const FOR_DRAWINGS: u8 = 96;
/// Somebody's own image may have any colours.
pub const FOR_IMAGES: u8 = u8::MAX;

/// A drawing that comes to more bytes than this is compressed again, harder, for the sake of
/// phones.
const SMALL: usize = 250_000;

/// The commonest colours are kept exactly, so that flat fills never shift.
const EXACT: usize = 24;

type Rgb = [u8; 3];

/// Colours too alike to tell apart.
struct Shade {
    /// The one of them with the longest run, which is the flat fill if there is one.
    rgb: Rgb,
    longest_run: usize,
    pixels: usize,
}

/// Where a colour's shade is kept: six bits of each channel.
fn slot([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

/// How many pixels at the start are the same as the first. Most of a map is long runs, so it looks
/// at four at once.
fn run_length(pixels: &[[u8; 4]], first: [u8; 4]) -> usize {
    let fours = pixels.as_chunks::<4>().0.iter().take_while(|&&four| four == [first; 4]).count();
    4 * fours + pixels[4 * fours..].iter().take_while(|&&pixel| pixel == first).count()
}

/// A quantiser, which turns pixels into palette entries. It keeps its large buffers from one
/// picture to the next.
#[derive(Default)]
pub struct Indexer {
    /// The shade in each slot.
    numbers: Vec<u32>,
    /// Each run's shade and length.
    runs: Vec<(u32, u32)>,
    indices: Vec<u8>,
}

impl Indexer {
    /// A palette for these pixels, and each one's entry in it.
    pub fn index(&mut self, pixels: &[[u8; 4]], colours: u8) -> (Vec<Rgb>, &[u8]) {
        let Self { numbers, runs, indices } = self;
        numbers.clear();
        numbers.resize(1 << 18, u32::MAX);
        runs.clear();
        let mut shades: Vec<Shade> = Vec::new();
        let mut rest = pixels;
        while let Some(&pixel @ [red, green, blue, _]) = rest.first() {
            let length = run_length(rest, pixel);
            rest = &rest[length..];
            let number = &mut numbers[slot(pixel)];
            if *number == u32::MAX {
                *number = shades.len() as u32;
                shades.push(Shade { rgb: [red, green, blue], longest_run: 0, pixels: 0 });
            }
            let shade = &mut shades[*number as usize];
            shade.pixels += length;
            if length > shade.longest_run {
                (shade.rgb, shade.longest_run) = ([red, green, blue], length);
            }
            runs.push((*number, length as u32));
        }

        let (palette, entries) = choose(&shades, colours);
        indices.resize(pixels.len(), 0);
        let mut start = 0;
        for &(shade, length) in runs.iter() {
            match &mut indices[start..][..length as usize] {
                [alone] => *alone = entries[shade as usize],
                run => run.fill(entries[shade as usize]),
            }
            start += length as usize;
        }
        (palette, indices)
    }

    pub fn encode(&mut self, pixmap: &Pixmap, colours: u8) -> Result<Vec<u8>, EncodingError> {
        let (palette, indices) = self.index(pixmap.data().as_chunks().0, colours);
        let deflated = |level: u8| -> Result<Vec<u8>, EncodingError> {
            let mut png = Vec::new();
            let mut encoder = Encoder::new(&mut png, pixmap.width(), pixmap.height());
            encoder.set_color(ColorType::Indexed);
            encoder.set_depth(BitDepth::Eight);
            encoder.set_palette(palette.concat());
            encoder.set_deflate_compression(DeflateCompression::Level(level));
            encoder.set_filter(Filter::NoFilter);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(indices)?;
            writer.finish()?;
            Ok(png)
        };
        let png = deflated(4)?;
        if png.len() < SMALL || colours == FOR_IMAGES { Ok(png) } else { deflated(6) }
    }
}

/// The palette, and each shade's entry in it. After the commonest colours, each entry goes to the
/// shade that is worst served so far, so a small bright mark is not crowded out by the many soft
/// edges of a grid.
fn choose(shades: &[Shade], colours: u8) -> (Vec<Rgb>, Vec<u8>) {
    let mut commonest: Vec<&Shade> = shades.iter().collect();
    commonest.sort_by_key(|shade| std::cmp::Reverse(shade.pixels));
    let mut exact = commonest.iter().take(EXACT).map(|shade| shade.rgb);

    // A shift shows more in a flat fill, however small, than along an edge.
    let weight =
        |shade: &Shade| shade.pixels.isqrt() as u64 * if shade.longest_run >= 6 { 12 } else { 1 };
    let weights: Vec<u64> = shades.iter().map(weight).collect();
    let (mut errors, mut entries) = (vec![u32::MAX; shades.len()], vec![0; shades.len()]);
    let (mut palette, mut worst_served) = (Vec::new(), None);
    for entry in 0..colours {
        let Some(rgb) = exact.next().or(worst_served.take()) else { break };
        palette.push(rgb);
        let mut worst = 0;
        for (((shade, weight), error), chosen) in
            shades.iter().zip(&weights).zip(&mut errors).zip(&mut entries)
        {
            let apart = difference(shade.rgb, rgb);
            if apart < *error {
                (*error, *chosen) = (apart, entry);
            }
            if u64::from(*error) * weight > worst {
                (worst, worst_served) = (u64::from(*error) * weight, Some(shade.rgb));
            }
        }
    }
    (palette, entries)
}

/// Squared distance, weighted roughly as the eye weighs the channels.
fn difference(a: Rgb, b: Rgb) -> u32 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)) * u32::from(a.abs_diff(b));
    3 * square(a[0], b[0]) + 4 * square(a[1], b[1]) + 2 * square(a[2], b[2])
}
