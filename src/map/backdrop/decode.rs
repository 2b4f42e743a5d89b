//! Decoding an upload, and shrinking its rows as they come, so that a large one is never held whole.

use std::io::Cursor;

use image::metadata::Orientation;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use super::scans::Reduced;
use super::{ImageError, LONGEST_SIDE, MOST_MEGAPIXELS, SHORTEST_SIDE, png_size};
use crate::map::pixels::{Pixels, Shrinker};

/// A JPEG with no more pixels than this is decoded whole, which takes up to 12 bytes for each.
const SMALL_JPEG: usize = 3_000_000;

/// Which pixels one pass of a PNG holds: the first, and the steps between them.
#[derive(Clone, Copy)]
pub struct Pass {
    pub left: usize,
    pub top: usize,
    pub across: usize,
    pub down: usize,
}

const fn pass(left: usize, top: usize, across: usize, down: usize) -> Pass {
    Pass { left, top, across, down }
}

pub const WHOLE: Pass = pass(0, 0, 1, 1);
pub const ADAM7: [Pass; 7] = [
    pass(0, 0, 8, 8),
    pass(4, 0, 8, 8),
    pass(0, 4, 4, 8),
    pass(2, 0, 4, 4),
    pass(0, 2, 2, 4),
    pass(1, 0, 2, 2),
    pass(0, 1, 1, 2),
];

fn damaged<E>(_: E) -> ImageError {
    ImageError::Damaged
}

/// The size to keep: its longer side is from half of [`LONGEST_SIDE`] to all of it. This is asked
/// before any memory is set aside for the pixels.
fn postable(width: u32, height: u32) -> Result<(usize, usize), ImageError> {
    if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
        return Err(ImageError::Large(width, height));
    }
    if width.min(height) < SHORTEST_SIDE.max(width.max(height) / 4) {
        return Err(ImageError::Small(width, height));
    }
    let longest = width.max(height) as usize;
    let wanted = longest.clamp(LONGEST_SIDE / 2, LONGEST_SIDE);
    let scaled = |side: u32| (side as usize * wanted).div_ceil(longest);
    Ok((scaled(width), scaled(height)))
}

/// The image at a size that can be posted, and the longest side that it had.
pub fn uploaded_png(file: &[u8]) -> Result<(Pixels, usize), ImageError> {
    let (width, height) = png_size(file).ok_or(ImageError::Damaged)?;
    let (size, kept) = ((width as usize, height as usize), postable(width, height)?);
    let longest = size.0.max(size.1);
    if longest <= LONGEST_SIDE {
        return Ok((png(file)?.resized(kept.0, kept.1), longest));
    }
    let mut shrinker = Shrinker::new(size, kept);
    png_rows(file, |y, pass, row| shrinker.add_spaced(y, pass.left, pass.across, row))?;
    Ok((shrinker.finish(), longest))
}

/// At its own size, which must be known to be modest.
pub fn png(file: &[u8]) -> Result<Pixels, ImageError> {
    let (width, height) = png_size(file).ok_or(ImageError::Damaged)?;
    let (width, height) = postable(width, height).map(|_| (width as usize, height as usize))?;
    let mut rgb = vec![[0; 3]; width * height];
    png_rows(file, |y, pass, row| {
        let line = &mut rgb[y * width..][pass.left..width];
        if line.len() == row.len() {
            line.copy_from_slice(row);
        } else {
            line.iter_mut().step_by(pass.across).zip(row).for_each(|(to, from)| *to = *from);
        }
    })?;
    Ok(Pixels { width, height, rgb })
}

/// Gives `take` each row of each pass, with its distance from the top.
fn png_rows(file: &[u8], mut take: impl FnMut(usize, Pass, &[[u8; 3]])) -> Result<(), ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    // These may be compressed, and of any size.
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (height, channels) = (reader.info().height, reader.output_color_type().0.samples());
    let mut opaque = Vec::new();
    for &pass in if reader.info().interlaced { &ADAM7[..] } else { &[WHOLE] } {
        for y in (pass.top..height as usize).step_by(pass.down) {
            let row = reader.next_row().map_err(damaged)?.ok_or(ImageError::Damaged)?.data();
            if channels == 3 {
                take(y, pass, row.as_chunks().0);
            } else {
                opaque.clear();
                opaque.extend(row.chunks_exact(channels).map(on_white));
                take(y, pass, &opaque);
            }
        }
    }
    // Asking for one more checks the last chunk's sum.
    reader.next_row().map(drop).map_err(damaged)
}

fn on_white(pixel: &[u8]) -> [u8; 3] {
    let (colour, alpha) = match *pixel {
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        [grey, alpha] => ([grey; 3], alpha),
        _ => ([pixel[0]; 3], 255),
    };
    colour.map(|value| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8)
}

/// It is strict, or it would pad a file that was cut short with grey.
pub fn jpeg_headers(file: &[u8]) -> Result<JpegDecoder<Cursor<&[u8]>>, ImageError> {
    let options =
        DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB).set_strict_mode(true);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    Ok(decoder)
}

/// As [`uploaded_png`], and turned the way up that a camera noted.
pub fn uploaded_jpeg(file: &[u8]) -> Result<(Pixels, usize), ImageError> {
    let mut decoder = jpeg_headers(file)?;
    let size @ (width, height) = decoder.dimensions().ok_or(ImageError::Damaged)?;
    let (kept, longest) = (postable(width as u32, height as u32)?, width.max(height));
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let image = if width * height <= SMALL_JPEG {
        let rgb = { decoder }.decode().map_err(damaged)?.as_chunks().0.to_vec();
        Pixels { width, height, rgb }.resized(kept.0, kept.1)
    } else if decoder.info().is_some_and(|info| info.sof.is_lossless()) {
        return Err(ImageError::Lossless);
    } else if decoder.buffers_all_coefficients() == Some(true) {
        let colours = decoder.input_colorspace().ok_or(ImageError::Damaged)?;
        let eighths = (8 * LONGEST_SIDE).div_ceil(longest);
        let image = Reduced::read(file, size, eighths).ok_or(ImageError::Damaged)?;
        let mut shrinker = Shrinker::new(image.size(), kept);
        (0..image.size().1).for_each(|y| shrinker.add(y, &image.row(y, colours)));
        drop(image);
        shrinker.finish()
    } else {
        let (mut shrinker, mut row) = (Shrinker::new(size, kept), vec![[0; 3]; width]);
        let mut rows = decoder.scanline_output();
        for y in 0..height {
            match rows.read_scanlines(row.as_flattened_mut(), 3 * width) {
                Ok(ScanlineReadStatus::RowsProcessed { rows: 1 }) => shrinker.add(y, &row),
                _ => return Err(ImageError::Damaged),
            }
        }
        shrinker.finish()
    };
    Ok((upright(image, orientation.map_or(1, Orientation::to_exif)), longest))
}

/// `tag` is an Exif orientation, from 1 to 8.
fn upright(stored: Pixels, tag: u8) -> Pixels {
    let (is_on_its_side, width, height) = (tag > 4, stored.width, stored.height);
    let (wide, high) = if is_on_its_side { (height, width) } else { (width, height) };
    Pixels::from_fn(wide, high, |x, y| {
        let (x, y) = if is_on_its_side { (y, x) } else { (x, y) };
        let x = if matches!(tag, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(tag, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        stored.rgb[y * width + x]
    })
}
