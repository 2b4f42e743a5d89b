//! Pieces that move over a still ground, as an animated GIF.
//!
//! The ground is drawn once, and each frame holds only the pixels that have changed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gif::Frame;

use super::animation::{Animation, Screen, WIDTH};
use super::band::Pixel;
use super::{Align, Canvas, Colour, DrawError, Face, INK, LONGEST_ALT, Rect, VELLUM};
use crate::text::shorten;

// Times are in hundredths of a second.
const LAST_PAUSE: u16 = 350;
/// A turn that would take longer is played faster.
const LONGEST: u32 = 2500;
/// Browsers slow a shorter frame down.
const SHORTEST_PAUSE: u32 = 3;

/// Past either of these, a film cuts to its last frame.
const MOST_FRAMES: usize = 400;
const MOST_BYTES: usize = 7 << 20;

/// The height of the caption's band, as a share of the width.
const BAND: f32 = 0.062;

/// Films are drawn one at a time, and on no shared surface, so that they never hold up a map.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// An animation being drawn. It is laid out at any size, and scaled to [`WIDTH`].
pub struct Film {
    canvas: Canvas,
    /// The part of the sheet in which things move, in the GIF's pixels.
    stage: Rect,
    band: Rect,
    ground: Vec<Pixel>,
    /// The frame that is being drawn.
    pixels: Vec<Pixel>,
    screen: Screen,
    frames: Vec<Frame<'static>>,
    captions: Vec<String>,
    _lock: MutexGuard<'static, ()>,
}

impl Film {
    /// The pause on a frame of something in motion.
    pub const MOVING: u16 = 8;
    /// The pause on a frame whose caption is to be read.
    pub const HELD: u16 = 110;

    /// `ground` draws all that stays still on the `sheet`. Frames are trimmed to the `stage`.
    pub fn new(
        sheet: Rect,
        stage: Rect,
        colour: Colour,
        ground: impl FnOnce(&mut Canvas),
    ) -> Result<Self, DrawError> {
        let lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let scale = WIDTH as f32 / sheet.width();
        let band = Rect::new(0.0, sheet.bottom, sheet.width(), sheet.width() * BAND);
        let mut canvas = Canvas::scaled(WIDTH as u32, (band.bottom * scale) as u32, scale, colour)?;
        let mut pixels = Vec::new();
        ground(&mut canvas);
        canvas.flush(&mut pixels);
        let [left, top, right, bottom] =
            [stage.left, stage.top, stage.right, stage.bottom].map(|edge| (edge * scale).round());
        Ok(Self {
            stage: Rect { left, top, right, bottom },
            band,
            ground: pixels.clone(),
            pixels,
            canvas,
            screen: Screen::default(),
            frames: Vec::new(),
            captions: Vec::new(),
            _lock: lock,
        })
    }

    /// Adds a frame: the ground, what `draw` puts on it, and a caption.
    pub fn frame(&mut self, caption: &str, pause: u16, draw: impl FnOnce(&mut Canvas)) {
        let bytes: usize = self.frames.iter().map(|frame| frame.buffer.len()).sum();
        if self.frames.len() < MOST_FRAMES && bytes < MOST_BYTES {
            self.add(caption, pause, draw);
        }
    }

    /// Adds the last frame, and encodes the film. Its captions are its alt text.
    pub fn finish(
        mut self,
        caption: &str,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Animation, DrawError> {
        let length: u32 = self.frames.iter().map(|frame| u32::from(frame.delay)).sum();
        for frame in &mut self.frames {
            let hurried = u32::from(frame.delay) * LONGEST / length.max(LONGEST);
            frame.delay = hurried.max(SHORTEST_PAUSE) as u16;
        }
        self.add(caption, LAST_PAUSE, draw);
        let gif = self.screen.encode(&self.frames)?;
        let alt = shorten(&(self.captions.join(". ") + "."), LONGEST_ALT);
        self.canvas.into_fault().map_or(Ok(Animation { gif, alt }), Err)
    }

    fn add(&mut self, caption: &str, pause: u16, draw: impl FnOnce(&mut Canvas)) {
        let Self { canvas, stage, band, ground, pixels, screen, frames, .. } = self;
        pixels.copy_from_slice(ground);
        draw(canvas);
        canvas.flush(pixels);
        trim(pixels, ground, *stage);
        canvas.block(*band, INK);
        let font = Face::SerifBold.sized(band.height() * 0.48, VELLUM);
        canvas.squeezed(caption, band.centre(), Align::Centre, font, band.width() * 0.96);
        canvas.flush(pixels);

        match screen.show(pixels) {
            Some(frame) => frames.push(Frame { delay: pause, ..frame }),
            None => frames.last_mut().into_iter().for_each(|last| {
                last.delay = last.delay.saturating_add(pause);
            }),
        }
        if self.captions.last().is_none_or(|last| last != caption) {
            self.captions.push(caption.to_owned());
        }
    }
}

/// Puts the ground back over whatever was drawn off the stage.
fn trim(pixels: &mut [Pixel], ground: &[Pixel], stage: Rect) {
    let [left, right] = [stage.left, stage.right].map(|edge| (edge as usize).min(WIDTH));
    for (y, (row, ground)) in pixels.chunks_mut(WIDTH).zip(ground.chunks(WIDTH)).enumerate() {
        let is_on_stage = (stage.top..stage.bottom).contains(&(y as f32));
        let before = if is_on_stage { left } else { WIDTH };
        row[..before].copy_from_slice(&ground[..before]);
        row[right..].copy_from_slice(&ground[right..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: [u8; 4] = [255, 0, 0, 255];
    const WHITE: [u8; 4] = [255; 4];

    /// A red square that crosses a stage, whose right edge is at 1200 of 1600.
    fn crossing(steps: u16, pause: u16) -> Animation {
        let (sheet, stage) = (Rect::new(0.0, 0.0, 1600.0, 40.0), Rect::new(0.0, 0.0, 1200.0, 40.0));
        let square = |canvas: &mut Canvas, x: f32| {
            canvas.block(Rect::new(x, 0.0, 200.0, 40.0), Colour::hex(0xff0000));
        };
        let mut film = Film::new(sheet, stage, Colour::hex(0xffffff), |_| {}).unwrap();
        for step in 0..steps {
            film.frame("It moves", pause, |canvas| square(canvas, 20.0 * f32::from(step)));
        }
        film.finish("It stops", |canvas| square(canvas, 1100.0)).unwrap()
    }

    /// Each frame's pause, and one row of the picture as it then looks.
    fn played(gif: &[u8]) -> Vec<(u16, Vec<[u8; 4]>)> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(gif).unwrap();
        let (mut row, mut frames) = (vec![[0; 4]; WIDTH], Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!(frame.top, 0);
            let drawn = row.iter_mut().zip(frame.buffer.as_chunks::<4>().0);
            drawn.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| *old = *new);
            frames.push((frame.delay, row.clone()));
        }
        frames
    }

    #[test]
    fn a_piece_leaves_no_trace_and_is_trimmed_to_the_stage() {
        let Animation { gif, alt } = crossing(2, 8);
        let frames = played(&gif);
        let seen = |nth: usize| [5, 105, 575, 625].map(|x| frames[nth].1[x]);
        assert_eq!(seen(0), [RED, WHITE, WHITE, WHITE]);
        assert_eq!(seen(1), [WHITE, RED, WHITE, WHITE]);
        assert_eq!(seen(2), [WHITE, WHITE, RED, WHITE]);
        assert_eq!(alt, "It moves. It stops.");
    }

    #[test]
    fn a_long_turn_is_hurried_and_its_end_is_not() {
        let pauses: Vec<u16> = played(&crossing(10, 500).gif).iter().map(|it| it.0).collect();
        assert_eq!(pauses, [[250; 10].as_slice(), &[LAST_PAUSE]].concat());
    }
}
