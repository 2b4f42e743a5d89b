//! An uploaded image, to be drawn on.

mod decode;
mod entropy;
mod scans;
#[cfg(test)]
mod tests;

use std::io::Cursor;
use std::panic::catch_unwind;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::Pixels;

const MOST_MIB: usize = 8;
const MOST_MEGAPIXELS: u64 = 25;
const SHORTEST_SIDE: u32 = 200;
/// A larger image is scaled down to this.
const LONGEST_SIDE: usize = 1600;
/// The keyword under which a kept PNG notes its longest side as uploaded.
const UPLOADED: &str = "Uploaded side";
/// So many bytes of a kept PNG hold all that comes before its pixels.
const HEAD: usize = 128;

/// An image to draw on, kept as the PNG that [`Backdrop::read`] made. Cheap to clone.
#[derive(Clone)]
pub struct Backdrop(Arc<Png>);

/// Only a picture needs more than the head of the file, so the rest is fetched when one is drawn.
struct Png {
    head: Vec<u8>,
    whole: LazyLock<Vec<u8>, Box<dyn FnOnce() -> Vec<u8> + Send>>,
}

/// Why an uploaded image was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    #[error(
        "That file is too large: a map may have {MOST_MIB} MiB at most. Scale it down, or save \
         it as a JPEG."
    )]
    Heavy,
    #[error(
        "That image is too large, at {0} by {1} pixels: a map may have {MOST_MEGAPIXELS} \
         million. Scale it down."
    )]
    Large(u32, u32),
    #[error(
        "That image is too small or too narrow, at {0} by {1} pixels: each side needs \
         {SHORTEST_SIDE}, and a quarter of the other."
    )]
    Small(u32, u32),
    #[error("That file is not a PNG or a JPEG. Save the map as one of those.")]
    Foreign,
    #[error("That is a large JPEG of the lossless kind. Save it as a PNG or an ordinary JPEG.")]
    Lossless,
    #[error("That image is damaged or cut short, and cannot be read. Save it again.")]
    Damaged,
}

impl Backdrop {
    /// Checks a PNG or JPEG, and scales it to a size that can be posted.
    pub fn read(file: &[u8]) -> Result<Self, ImageError> {
        static READER: LazyLock<Mutex<Sender<Upload>>> = LazyLock::new(|| Mutex::new(reader()));
        if file.len() > MOST_MIB << 20 {
            return Err(ImageError::Heavy);
        }
        // It is held until the answer comes, so that only one file at a time is copied.
        let (reader, (reply, answer)) =
            (READER.lock().unwrap_or_else(PoisonError::into_inner), mpsc::channel());
        reader.send((file.to_vec(), reply)).ok();
        answer.recv().unwrap_or(Err(ImageError::Damaged)).map(Self::kept)
    }

    fn postable(file: &[u8]) -> Result<Vec<u8>, ImageError> {
        let (image, longest) = match file {
            [0x89, b'P', b'N', b'G', ..] => decode::uploaded_png(file)?,
            [0xff, 0xd8, ..] => decode::uploaded_jpeg(file)?,
            _ => return Err(ImageError::Foreign),
        };
        to_png(&image, longest).map_err(|_| ImageError::Damaged)
    }

    /// From what [`Self::png`] gave.
    pub fn kept(png: Vec<u8>) -> Self {
        Self::stored(png[..png.len().min(HEAD)].to_vec(), || png)
    }

    /// From what [`Self::head`] gave, and the means to get what [`Self::png`] gave.
    pub fn stored(head: Vec<u8>, fetch: impl FnOnce() -> Vec<u8> + Send + 'static) -> Self {
        Self(Arc::new(Png { head, whole: LazyLock::new(Box::new(fetch)) }))
    }

    pub fn head(&self) -> &[u8] {
        &self.0.head
    }

    pub fn png(&self) -> &[u8] {
        &self.0.whole
    }

    /// Width and height, without decoding it.
    pub fn size(&self) -> Option<(u32, u32)> {
        png_size(self.head())
    }

    /// Width and height before it was scaled, as its owner would measure it.
    pub fn uploaded_size(&self) -> Option<(f32, f32)> {
        let reader = png::Decoder::new(Cursor::new(self.head())).read_info().ok()?;
        let (width, height) = reader.info().size();
        let note = reader.info().uncompressed_latin1_text.iter().find(|it| it.keyword == UPLOADED);
        let uploaded = note.and_then(|note| note.text.parse::<f32>().ok());
        let times = uploaded.map_or(1.0, |side| side / width.max(height) as f32);
        Some((width as f32 * times, height as f32 * times))
    }

    /// The last image to be asked for is kept, since a game's pictures come several at a time.
    pub fn pixels(&self) -> Result<Arc<Pixels>, ImageError> {
        static LAST: Mutex<Option<(Backdrop, Arc<Pixels>)>> = Mutex::new(None);
        let png = self.png();
        // Every game shares the lock, so it is not held while an image is fetched or decoded.
        let lock = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let last = lock().clone().filter(|(backdrop, _)| backdrop.png() == png);
        if let Some((_, pixels)) = last {
            return Ok(pixels);
        }
        let pixels = Arc::new(decode::png(png)?);
        *lock() = Some((self.clone(), pixels.clone()));
        Ok(pixels)
    }
}

/// A file, and where to send the PNG that is made of it.
type Upload = (Vec<u8>, Sender<Result<Vec<u8>, ImageError>>);

/// Starts the one thread that decodes uploads. The C library holds on to freed memory for each
/// thread, so on the callers' own threads it would add up.
fn reader() -> Sender<Upload> {
    let (sender, uploads) = mpsc::channel::<Upload>();
    std::thread::spawn(move || {
        for (file, reply) in uploads {
            let png = catch_unwind(|| Backdrop::postable(&file));
            reply.send(png.unwrap_or(Err(ImageError::Damaged))).ok();
        }
    });
    sender
}

/// Width and height, from the header alone.
fn png_size(file: &[u8]) -> Option<(u32, u32)> {
    png::Decoder::new(Cursor::new(file)).read_header_info().ok().map(png::Info::size)
}

/// `uploaded` is the longest side that it had before it was scaled.
fn to_png(image: &Pixels, uploaded: usize) -> Result<Vec<u8>, png::EncodingError> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(UPLOADED.into(), uploaded.to_string())?;
    encoder.write_header()?.write_image_data(image.rgb.as_flattened())?;
    Ok(png)
}

#[cfg(feature = "internals")]
impl Pixels {
    /// A PNG of one colour.
    pub fn plain_png(width: u32, height: u32, colour: [u8; 3]) -> Vec<u8> {
        let (width, height) = (width as usize, height as usize);
        let image = Self { width, height, rgb: vec![colour; width * height] };
        to_png(&image, width.max(height)).unwrap()
    }
}
