//! An uploaded image, to be drawn on.

use std::io::Cursor;
use std::sync::Arc;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Rect;

const MOST_MIB: usize = 8;
const MOST_MEGAPIXELS: usize = 25;
const SHORTEST_SIDE: usize = 200;
/// A larger image is scaled down to this.
const LONGEST_SIDE: usize = 1600;

/// A PNG that [`Backdrop::read`] has made. Cheap to clone.
#[derive(Clone)]
pub struct Backdrop(Arc<[u8]>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error("That file is too large: a map may have {MOST_MIB} MiB at most. Scale it down, or save it as a JPEG.")]
    Heavy,
    #[error("That image is too large, at {0} by {1} pixels: a map may have {MOST_MEGAPIXELS} million. Scale it down.")]
    Large(usize, usize),
    #[error(
        "That image is too small or too narrow, at {0} by {1} pixels: each side needs {SHORTEST_SIDE}, and a quarter \
         of the other."
    )]
    Small(usize, usize),
    #[error("That file is not a PNG or a JPEG. Save the map as one of those.")]
    Foreign,
    #[error("That image is damaged or cut short, and cannot be read. Save it again.")]
    Damaged,
}

pub struct Pixels {
    pub width: usize,
    pub height: usize,
    /// By rows.
    pub rgb: Vec<[u8; 3]>,
}

impl Backdrop {
    /// Checks a PNG or JPEG, and scales it to a size that can be posted.
    pub fn read(file: &[u8]) -> Result<Self, ImageError> {
        let pixels = match file {
            _ if file.len() > MOST_MIB << 20 => return Err(ImageError::Heavy),
            [0x89, b'P', b'N', b'G', ..] => from_png(file)?,
            [0xff, 0xd8, ..] => from_jpeg(file)?,
            _ => return Err(ImageError::Foreign),
        };
        pixels.scaled().to_png().map(Self::kept).map_err(|_| ImageError::Damaged)
    }

    /// From what [`Self::png`] gave.
    pub fn kept(png: Vec<u8>) -> Self {
        Self(png.into())
    }

    pub fn png(&self) -> &[u8] {
        &self.0
    }

    /// Width and height, without decoding it.
    pub fn size(&self) -> Option<(u32, u32)> {
        png::Decoder::new(Cursor::new(self.png())).read_header_info().ok().map(png::Info::size)
    }

    pub fn pixels(&self) -> Result<Pixels, ImageError> {
        from_png(self.png())
    }
}

/// Before any memory is set aside for the pixels.
fn check_size(width: usize, height: usize) -> Result<(), ImageError> {
    if width.saturating_mul(height) > MOST_MEGAPIXELS * 1_000_000 {
        Err(ImageError::Large(width, height))
    } else if width.min(height) < SHORTEST_SIDE.max(width.max(height) / 4) {
        Err(ImageError::Small(width, height))
    } else {
        Ok(())
    }
}

fn from_png(file: &[u8]) -> Result<Pixels, ImageError> {
    let damaged = |_| ImageError::Damaged;
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let (width, height) = (width as usize, height as usize);
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(ImageError::Damaged)?];
    let samples = reader.next_frame(&mut bytes).map_err(damaged)?.color_type.samples();
    let on_white = |value: u8, alpha: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
    let rgb = bytes.chunks_exact(samples).map(|pixel| match *pixel {
        [red, green, blue] => [red, green, blue],
        [red, green, blue, alpha] => [red, green, blue].map(|value| on_white(value, alpha)),
        [grey, alpha] => [on_white(grey, alpha); 3],
        _ => [pixel.first().copied().unwrap_or_default(); 3],
    });
    Pixels::new(width, height, rgb.collect())
}

fn from_jpeg(file: &[u8]) -> Result<Pixels, ImageError> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB).set_strict_mode(true);
    let options = options.set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(|_| ImageError::Damaged)?;
    let info = decoder.info().ok_or(ImageError::Damaged)?;
    let (width, height) = (info.width.into(), info.height.into());
    check_size(width, height)?;
    let bytes = decoder.decode().map_err(|_| ImageError::Damaged)?;
    let turn = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    Ok(Pixels::new(width, height, bytes.as_chunks().0.to_vec())?.scaled().upright(turn))
}

/// A phone stores a photograph as its sensor saw it, with an Exif tag from 1 to 8 to say which way is up.
fn orientation(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x112;
    let number = |at: usize, length: usize| {
        let mut bytes = exif.get(at..at.checked_add(length)?)?.to_vec();
        if exif.starts_with(b"II") {
            bytes.reverse();
        }
        Some(bytes.into_iter().fold(0, |sum, byte| sum << 8 | usize::from(byte)))
    };
    let directory = number(4, 4)?;
    let entry =
        (0..number(directory, 2)?).map(|nth| directory + 2 + nth * 12).find(|&at| number(at, 2) == Some(TAG))?;
    number(entry + 8, 2)
}

impl Pixels {
    fn new(width: usize, height: usize, rgb: Vec<[u8; 3]>) -> Result<Self, ImageError> {
        (rgb.len() == width * height).then_some(Self { width, height, rgb }).ok_or(ImageError::Damaged)
    }

    fn remade(&self, width: usize, height: usize, source: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        let pixel = |nth: usize| {
            let (x, y) = source(nth % width, nth / width);
            self.rgb.get(y * self.width + x).copied().unwrap_or_default()
        };
        Self { width, height, rgb: (0..width * height).map(pixel).collect() }
    }

    fn upright(self, orientation: usize) -> Self {
        let (width, height) = (self.width, self.height);
        let (right, bottom) = (width - 1, height - 1);
        match orientation {
            2 => self.remade(width, height, |x, y| (right - x, y)),
            3 => self.remade(width, height, |x, y| (right - x, bottom - y)),
            4 => self.remade(width, height, |x, y| (x, bottom - y)),
            5 => self.remade(height, width, |x, y| (y, x)),
            6 => self.remade(height, width, |x, y| (y, bottom - x)),
            7 => self.remade(height, width, |x, y| (right - y, bottom - x)),
            8 => self.remade(height, width, |x, y| (right - y, x)),
            _ => self,
        }
    }

    /// That part of it, enlarged by a whole number of times if it is small.
    pub fn close_up(&self, part: Rect) -> Self {
        let (left, top) = ((part.left as usize).min(self.width - 1), (part.top as usize).min(self.height - 1));
        let width = (part.width() as usize).clamp(1, self.width - left);
        let height = (part.height() as usize).clamp(1, self.height - top);
        let times = (LONGEST_SIDE * 3 / 4 / width.max(height)).max(1);
        self.remade(width * times, height * times, |x, y| (left + x / times, top + y / times))
    }

    /// To from half of [`LONGEST_SIDE`] to all of it.
    fn scaled(self) -> Self {
        let longest = self.width.max(self.height);
        let wanted = longest.clamp(LONGEST_SIDE / 2, LONGEST_SIDE);
        if wanted == longest {
            return self;
        }
        let [width, height] = [self.width, self.height].map(|side| (side * wanted).div_ceil(longest));
        self.resized(width, height)
    }

    /// Each new pixel is the mean of those that it covers.
    pub(super) fn resized(&self, width: usize, height: usize) -> Self {
        let covered =
            |nth: usize, new: usize, old: usize| nth * old / new..((nth + 1) * old / new).max(nth * old / new + 1);
        let mean = |nth: usize| {
            let (mut sums, mut count) = ([0_u32; 3], 0);
            for y in covered(nth / width, height, self.height) {
                for pixel in covered(nth % width, width, self.width).filter_map(|x| self.rgb.get(y * self.width + x)) {
                    sums.iter_mut().zip(pixel).for_each(|(sum, value)| *sum += u32::from(*value));
                    count += 1;
                }
            }
            sums.map(|sum| (sum / count.max(1)) as u8)
        };
        Self { width, height, rgb: (0..width * height).map(mean).collect() }
    }

    fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgb.as_flattened())?;
        writer.finish()?;
        Ok(png)
    }

    /// A PNG of one colour.
    #[cfg(feature = "internals")]
    pub fn plain_png(width: usize, height: usize, colour: [u8; 3]) -> Vec<u8> {
        Self { width, height, rgb: vec![colour; width * height] }.to_png().unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A baseline JPEG whose every block is mid-grey: each is a zero difference and an end of block, a bit apiece.
    fn grey_jpeg(width: u16, height: u16, blocks: usize) -> Vec<u8> {
        let segment =
            |marker: u8, body: &[u8]| [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat();
        let table = |class: u8| segment(0xc4, &[&[class, 1][..], &[0; 16]].concat());
        let frame = [&[8][..], &height.to_be_bytes(), &width.to_be_bytes(), &[1, 1, 0x11, 0]].concat();
        let quantiser = segment(0xdb, &[&[0][..], &[1; 64]].concat());
        let scan = segment(0xda, &[1, 1, 0, 0, 63, 0]);
        let parts = [quantiser, segment(0xc0, &frame), table(0), table(0x10), scan, vec![0; blocks / 4]];
        [&[0xff, 0xd8][..], &parts.concat(), &[0xff, 0xd9]].concat()
    }

    #[test]
    fn a_png_or_a_jpeg_keeps_its_colour_and_shape_at_a_size_that_can_be_posted() {
        let cases = [
            (Pixels::plain_png(2000, 1000, [10, 200, 30]), (1600, 800), [10, 200, 30]),
            (grey_jpeg(256, 512, 32 * 64), (400, 800), [128; 3]),
        ];
        for (file, size, colour) in cases {
            let backdrop = Backdrop::read(&file).unwrap();
            assert_eq!(backdrop.size(), Some(size));
            assert!(backdrop.pixels().unwrap().rgb.iter().all(|pixel| *pixel == colour));
        }
    }

    #[test]
    fn a_photograph_is_turned_the_way_that_its_camera_was_held() {
        let big = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
        let little = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0";
        assert_eq!([&big[..], little, &big[..19], b""].map(orientation), [Some(6), Some(8), None, None]);
        let jpeg = grey_jpeg(256, 512, 32 * 64);
        let tagged = [&jpeg[..2], &[0xff, 0xe1, 0, 8 + big.len() as u8], b"Exif\0\0", big, &jpeg[2..]].concat();
        assert_eq!(Backdrop::read(&tagged).unwrap().size(), Some((800, 400)));

        // Stored as the rows 1 2 and 3 4.
        let shown = |orientation| {
            let stored = Pixels::new(2, 2, (1..=4).map(|n| [n; 3]).collect()).unwrap();
            stored.upright(orientation).rgb.iter().map(|pixel| pixel[0].to_string()).collect::<String>()
        };
        assert_eq!(
            [1, 2, 3, 4, 5, 6, 7, 8].map(shown),
            ["1234", "2143", "4321", "3412", "1324", "3142", "4231", "2413"]
        );
    }

    #[test]
    fn an_oversized_or_corrupt_image_is_refused_for_what_it_is() {
        let sound = Pixels::plain_png(300, 300, [1, 2, 3]);
        let mut flipped = sound.clone();
        flipped[sound.len() / 2] ^= 0xff;
        let mut vast = Vec::new();
        drop(png::Encoder::new(&mut vast, 60_000, 60_000).write_header());
        let jpeg = grey_jpeg(256, 256, 32 * 32);
        let cases = [
            ([&sound[..], &vec![0; 8 << 20]].concat(), ImageError::Heavy),
            (vast, ImageError::Large(60_000, 60_000)),
            (grey_jpeg(60_000, 60_000, 4), ImageError::Large(60_000, 60_000)),
            (Pixels::plain_png(900, 10, [0; 3]), ImageError::Small(900, 10)),
            (sound[..sound.len() / 2].to_vec(), ImageError::Damaged),
            (flipped, ImageError::Damaged),
            (jpeg[..jpeg.len() - 150].to_vec(), ImageError::Damaged),
            (b"GIF89a".to_vec(), ImageError::Foreign),
            (Vec::new(), ImageError::Foreign),
        ];
        for (nth, (file, error)) in cases.into_iter().enumerate() {
            assert_eq!(Backdrop::read(&file).err(), Some(error), "case {nth}");
        }
    }
}
