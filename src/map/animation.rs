//! Maps in a row, as an animated GIF. Each is drawn small and compressed before the next is begun.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::band::Pixel;
use super::drawing::Drawing;
use super::palette::{FOR_DRAWINGS, Palette};
use super::{DrawError, lzw};

pub(super) const WIDTH: usize = 800;
pub(super) const MOST_HEIGHT: usize = 1100;
/// The palette entry for a pixel that has not changed. Those before it are colours.
const UNCHANGED: u8 = 127;
/// Parchment, which shows where a picture does not fill the frame.
const GROUND: Pixel = 0xf3e9d0;
/// In hundredths of a second.
const PAUSE: u16 = 150;
const LAST_PAUSE: u16 = 500;
/// The most bytes that a frame can take: 12 bits for each pixel, its palette and its packaging.
const LARGEST_FRAME: usize = WIDTH * MOST_HEIGHT * 8 / 5;

/// A finished GIF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    pub gif: Vec<u8>,
    /// What it shows, in at most 1024 characters.
    pub alt: String,
}

/// A map that was drawn at [`super::Size::Still`], for one frame of an animation.
pub struct Still {
    /// In rows of [`WIDTH`].
    pixels: Vec<Pixel>,
}

impl Still {
    /// Centres a picture that is no wider than [`WIDTH`].
    pub(super) fn new(drawing: &mut Drawing) -> Self {
        let mut pixels = Vec::with_capacity(drawing.height * WIDTH);
        drawing.each_row(|row| {
            let start = pixels.len();
            pixels.resize(start + (WIDTH - row.len()) / 2, GROUND);
            pixels.extend_from_slice(row);
            pixels.resize(start + WIDTH, GROUND);
        });
        Self { pixels }
    }
}

/// A GIF of the maps that `draw` gives for each of `steps`, and how many it shows. A map that is
/// the same as the last is left out, and so are others, evenly, if it would pass `most_bytes`.
/// There is none without two different maps.
pub fn animate(
    steps: usize,
    most_bytes: usize,
    draw: &dyn Fn(usize) -> Result<Option<Still>, DrawError>,
) -> Result<Option<(Vec<u8>, usize)>, DrawError> {
    let (mut screen, mut frames, mut opening) = (Screen::default(), Vec::<Frame>::new(), None);
    for step in 0..steps {
        // Room is kept for this frame and the last, whatever they hold.
        let first = frames.first().map_or(0, |frame| frame.buffer.len());
        let room = most_bytes.saturating_sub(first + 2 * LARGEST_FRAME);
        let spent: usize = frames.iter().skip(1).map(|frame| frame.buffer.len()).sum();
        if step + 1 < steps && !frames.is_empty() && spent >= room / steps * step {
            continue;
        }
        let Some(Still { mut pixels }) = draw(step)? else { continue };
        pixels.resize(pixels.len().max(screen.shown.len()), GROUND);
        frames.extend(screen.show(&pixels).map(|frame| Frame { delay: PAUSE, ..frame }));
        opening.get_or_insert(pixels);
    }
    let ([first, .., last], Some(mut opening)) = (&mut frames[..], opening) else {
        return Ok(None);
    };
    // The first frame must cover the tallest.
    if opening.len() < screen.shown.len() {
        opening.resize(screen.shown.len(), GROUND);
        *first = Frame { delay: PAUSE, ..whole_frame(&opening) };
    }
    last.delay = LAST_PAUSE;
    Ok(Some((screen.encode(&frames)?, frames.len())))
}

/// The picture as the frames so far leave it.
#[derive(Default)]
pub(super) struct Screen {
    shown: Vec<Pixel>,
}

impl Screen {
    /// The frame that changes it to these rows, which are no fewer. `None` if they are the same.
    pub fn show(&mut self, pixels: &[Pixel]) -> Option<Frame<'static>> {
        // Holes in a frame that is mostly new would only cost bytes.
        let is_as_tall = self.shown.len() == pixels.len();
        let frame = match is_as_tall.then(|| self.changes(pixels, pixels.len() / 8)).flatten() {
            Some(places) => patch(pixels, &places)?,
            None => whole_frame(pixels),
        };
        pixels.clone_into(&mut self.shown);
        Some(frame)
    }

    /// The places of the pixels that differ, unless there are more than `most`.
    fn changes(&self, pixels: &[Pixel], most: usize) -> Option<Vec<usize>> {
        const RUN: usize = 32;
        let mut places = Vec::new();
        for (nth, (new, old)) in pixels.chunks(RUN).zip(self.shown.chunks(RUN)).enumerate() {
            if new != old {
                let offsets = (0..new.len()).filter(|&offset| new[offset] != old[offset]);
                places.extend(offsets.map(|offset| nth * RUN + offset));
                if places.len() > most {
                    return None;
                }
            }
        }
        Some(places)
    }

    /// A GIF that loops.
    pub fn encode(&self, frames: &[Frame<'_>]) -> Result<Vec<u8>, DrawError> {
        let failed = |error: gif::EncodingError| DrawError(error.to_string());
        let height = (self.shown.len() / WIDTH) as u16;
        let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, height, &[]).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        frames
            .iter()
            .try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))
            .map_err(failed)?;
        encoder.into_inner().map_err(|error| DrawError(error.to_string()))
    }
}

/// A palette for some pixels, and each one's entry in it.
fn indexed(pixels: &[Pixel]) -> (Vec<u8>, Vec<u8>) {
    let (mut palette, mut entries) =
        (Palette::of(pixels, FOR_DRAWINGS, UNCHANGED), vec![0; pixels.len()]);
    palette.index(pixels, &mut entries);
    palette.colours.resize(usize::from(UNCHANGED) + 1, [0; 3]);
    (palette.colours.concat(), entries)
}

fn whole_frame(pixels: &[Pixel]) -> Frame<'static> {
    let (palette, entries) = indexed(pixels);
    compressed(0, palette, entries)
}

/// A frame of the pixels in these places, if there are any.
fn patch(pixels: &[Pixel], places: &[usize]) -> Option<Frame<'static>> {
    let (top, bottom) = (places.first()? / WIDTH, places.last()? / WIDTH + 1);
    let (palette, entries) = indexed(&places.iter().map(|&at| pixels[at]).collect::<Vec<_>>());
    let mut rows = vec![UNCHANGED; (bottom - top) * WIDTH];
    places.iter().zip(entries).for_each(|(place, entry)| rows[place - top * WIDTH] = entry);
    Some(compressed(top, palette, rows))
}

fn compressed(top: usize, palette: Vec<u8>, rows: Vec<u8>) -> Frame<'static> {
    Frame {
        top: top as u16,
        width: WIDTH as u16,
        height: (rows.len() / WIDTH) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette),
        buffer: Cow::Owned(lzw::compress(&rows)),
        ..Frame::default()
    }
}

/// At most `most` of them, evenly spaced, with the first and the last.
pub fn evenly<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let (last, gaps) = (all.len().saturating_sub(1), most.saturating_sub(1).max(1));
    let is_kept = |place: usize| (0..=gaps).any(|nth| nth * last / gaps == place);
    all.into_iter()
        .enumerate()
        .filter(|&(place, _)| last <= gaps || is_kept(place))
        .map(|(_, it)| it)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Canvas, Colour, Size};

    const RED: [u8; 3] = [200, 30, 30];
    const PARCHMENT: [u8; 3] = [0xf3, 0xe9, 0xd0];

    /// Red sheets of these sizes.
    fn sheets(sizes: &[(u32, u32)], most_bytes: usize) -> Option<(Vec<u8>, usize)> {
        let draw = |step: usize| {
            let (wide, high) = sizes[step];
            Canvas::sized(Size::Still, wide, high, Colour::hex(0xc81e1e))?.still().map(Some)
        };
        animate(sizes.len(), most_bytes, &draw).unwrap()
    }

    /// Each frame's pause, and the colours that then show at the top and at the foot.
    fn played(gif: &[u8]) -> Vec<(u16, [[u8; 3]; 2])> {
        let mut decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
        let (mut shown, mut frames) = ([[0; 3]; 2], Vec::new());
        let rows = [0, usize::from(decoder.height()) - 1];
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let palette = frame.palette.as_ref().unwrap().as_chunks().0;
            for (shown, y) in shown.iter_mut().zip(rows) {
                let y = y.checked_sub(frame.top.into());
                let entry = y.and_then(|y| frame.buffer.get(y * WIDTH + 400));
                let entry = entry.filter(|&&entry| entry != UNCHANGED);
                *shown = entry.map_or(*shown, |&entry| palette[usize::from(entry)]);
            }
            frames.push((frame.delay, shown));
        }
        frames
    }

    #[test]
    fn pictures_of_any_shape_share_one_frame_and_a_repeat_is_left_out() {
        let sizes = [(400, 300), (400, 300), (1600, 2000), (1600, 1990), (400, 200)];
        let (gif, shown) = sheets(&sizes, 8 << 20).unwrap();
        let (short, tall) = ([RED, PARCHMENT], [RED, RED]);
        assert_eq!(played(&gif), [(150, short), (150, tall), (150, short), (500, short)]);
        assert_eq!(shown, 4);
        assert_eq!(sheets(&sizes[..2], 8 << 20), None);
    }

    #[test]
    fn frames_are_left_out_to_fit_but_never_the_first_or_last() {
        let (gif, shown) = sheets(&[(400, 300), (400, 200), (400, 100), (400, 500)], 0).unwrap();
        assert_eq!((shown, played(&gif)), (2, vec![(150, [RED, PARCHMENT]), (500, [RED, RED])]));
        assert_eq!(evenly((0..10).collect(), 4), [0, 3, 6, 9]);
        assert_eq!(evenly(vec![1, 2], 4), [1, 2]);
    }
}
