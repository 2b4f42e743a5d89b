//! Drawing in pixels, through plotters.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind};
use plotters::element::{Circle, PathElement, Polygon, Rectangle, Text};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle, TextStyle};

use super::animation::{MOST_HEIGHT, Still, WIDTH};
use super::backend::{Backend, SUBPIXELS};
use super::band::{Pixel, floor};
use super::colour::{Colour, INK, PARCHMENT, Pen};
use super::drawing::Drawing;
use super::elements::{Halo, Overhanging};
use super::font::{Face, Font};
use super::geometry::{Point, Rect};
use super::pixels::Pixels;
use super::surface::Surface;
use super::{DrawError, LONGEST_ALT, Picture, Vector, palette};
use crate::text::shorten;

/// The most pixels along either side of a picture.
const LONGEST_SIDE: u32 = 4096;

const RESPELT: &str = "Names in scripts that cannot be drawn here are spelt in Latin letters.";

/// Horizontal alignment: the part of a text that lies at the point given. It is always centred from
/// top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// What a map is drawn for. It is laid out the same for either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A picture, which [`Canvas::finish`] gives.
    Full,
    /// A frame of an animation, which [`Canvas::still`] gives.
    Still,
}

/// A picture being drawn. A stroke that fails is reported by [`Canvas::finish`].
pub struct Canvas {
    backend: Rc<RefCell<Backend>>,
    area: DrawingArea<Backend, Shift>,
    fault: Option<DrawError>,
    colours: u8,
    scale: f32,
}

/// Pixels in plotters' units, held well inside what its sums can bear.
fn units(pixels: f32) -> i32 {
    floor(pixels.clamp(-1e6, 1e6) * SUBPIXELS as f32 + 0.5)
}

fn filled(colour: Colour) -> ShapeStyle {
    RGBAColor::from(colour).filled()
}

impl From<Font> for TextStyle<'static> {
    fn from(font: Font) -> Self {
        let (family, style) = match font.face {
            Face::Sans => (FontFamily::SansSerif, FontStyle::Normal),
            Face::SansBold => (FontFamily::SansSerif, FontStyle::Bold),
            Face::Serif => (FontFamily::Serif, FontStyle::Normal),
            Face::SerifBold => (FontFamily::Serif, FontStyle::Bold),
            Face::SerifItalic => (FontFamily::Serif, FontStyle::Italic),
        };
        FontDesc::new(family, units(font.size).into(), style).color(&RGBAColor::from(font.colour))
    }
}

impl Canvas {
    pub fn new(width: u32, height: u32, ground: Colour) -> Result<Self, DrawError> {
        Self::sized(Size::Full, width, height, ground)
    }

    /// One that is laid out at `width` by `height`, whatever its size in pixels.
    pub fn sized(size: Size, width: u32, height: u32, ground: Colour) -> Result<Self, DrawError> {
        let scale = match size {
            Size::Full => 1.0,
            // In steps, so that the maps of one game share their glyphs.
            Size::Still => {
                let fitting = (MOST_HEIGHT as f32 / height as f32 * 64.0).floor() / 64.0;
                fitting.min(WIDTH as f32 / width as f32)
            }
        };
        let [width, height] = [width, height].map(|side| (side as f32 * scale).round() as u32);
        Self::on(Surface::take, width, height, scale, ground)
    }

    /// One of `width` by `height` pixels, on which every length is multiplied by `scale`.
    pub(super) fn scaled(
        width: u32,
        height: u32,
        scale: f32,
        ground: Colour,
    ) -> Result<Self, DrawError> {
        Self::on(Surface::unshared, width, height, scale, ground)
    }

    fn on(
        surface: fn() -> Surface,
        width: u32,
        height: u32,
        scale: f32,
        ground: Colour,
    ) -> Result<Self, DrawError> {
        if width.min(height) == 0 || width.max(height) > LONGEST_SIDE {
            let fault = format!("{width} by {height} pixels is outside 1 to {LONGEST_SIDE}");
            return Err(DrawError(fault));
        }
        let (drawing, surface) = (Drawing::new(width as usize, height as usize), surface());
        let backend = Rc::new(RefCell::new(Backend { drawing, surface, has_respelt: false }));
        let mut canvas = Self {
            area: DrawingArea::from(&backend),
            backend,
            fault: None,
            colours: palette::FOR_DRAWINGS,
            scale: 1.0,
        };
        canvas.block(Rect::new(0.0, 0.0, width as f32, height as f32), ground.opacity(1.0));
        Ok(Self { scale, ..canvas })
    }

    /// Paints what has been drawn since the last time over these pixels.
    pub(super) fn flush(&mut self, pixels: &mut Vec<Pixel>) {
        self.backend.borrow_mut().drawing.flush(pixels);
    }

    pub(super) fn into_fault(self) -> Option<DrawError> {
        self.fault
    }

    fn coord(&self, at: Point) -> (i32, i32) {
        (units(at.x * self.scale), units(at.y * self.scale))
    }

    fn coords(&self, points: &[Point]) -> Vec<(i32, i32)> {
        points.iter().map(|&at| self.coord(at)).collect()
    }

    fn stroke(&self, pen: Pen) -> ShapeStyle {
        RGBAColor::from(pen.colour).stroke_width(units(pen.width * self.scale).unsigned_abs())
    }

    fn keep_fault(&mut self, drawn: Result<(), DrawingAreaErrorKind<Infallible>>) {
        if let Err(error) = drawn {
            self.fault.get_or_insert_with(|| DrawError(error.to_string()));
        }
    }

    /// Fills a rectangle, to the nearest whole pixels.
    pub fn block(&mut self, rect: Rect, colour: Colour) {
        let span = |from: f32, to: f32| {
            let [start, end] = [from, to].map(|edge| floor(edge * self.scale + 0.5) as f32);
            // A rule stays a pixel wide, however it is scaled.
            let is_lost = start == end && to - from > 0.99;
            (units(start), units(end + f32::from(is_lost)))
        };
        let ((left, right), (top, bottom)) =
            (span(rect.left, rect.right), span(rect.top, rect.bottom));
        let block = Rectangle::new([(left, top), (right, bottom)], filled(colour));
        self.keep_fault(self.area.draw(&block));
    }

    /// Rules a square-cornered border, `width` whole pixels wide, just outside a rectangle.
    pub fn border(&mut self, rect: Rect, width: f32, colour: Colour) {
        let outer = rect.grown(width);
        self.block(Rect { bottom: rect.top, ..outer }, colour);
        self.block(Rect { top: rect.bottom, ..outer }, colour);
        self.block(Rect { left: outer.left, right: rect.left, ..rect }, colour);
        self.block(Rect { left: rect.right, right: outer.right, ..rect }, colour);
    }

    /// Covers all that lies outside a `window`, such as whatever has overhung a map's edge.
    pub fn surround(&mut self, window: Rect, colour: Colour) {
        self.border(window, 1e5, colour);
    }

    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        let polygon = Polygon::new(self.coords(corners), filled(colour));
        self.keep_fault(self.area.draw(&Overhanging(polygon)));
    }

    /// Draws a polygon's edge.
    pub fn outline(&mut self, corners: &[Point], pen: Pen) {
        let closed: Vec<Point> = corners.iter().chain(corners.first()).copied().collect();
        self.line(&closed, pen);
    }

    pub fn line(&mut self, path: &[Point], pen: Pen) {
        match pen.dashes {
            Some((dash, gap)) => {
                dashes(path, dash, gap)
                    .iter()
                    .for_each(|dash| self.line(dash, Pen { dashes: None, ..pen }));
            }
            None => {
                let line = PathElement::new(self.coords(path), self.stroke(pen));
                self.keep_fault(self.area.draw(&Overhanging(line)));
            }
        }
    }

    /// Draws a line of at most a pixel's width so many `times`, each a `step` further to the right.
    /// For a grid, this is far quicker than drawing each.
    pub fn repeated_line(&mut self, path: &[Point], pen: Pen, step: f32, times: usize) {
        let shift = |nth: usize| floor(nth as f32 * step * self.scale + 0.5);
        let shifts = (0..times).map(shift).collect();
        let path: Vec<Point> = path.iter().map(|&at| at * self.scale).collect();
        self.backend.borrow_mut().hairlines(&path, &self.stroke(pen), shifts);
    }

    /// A line with a head `head` pixels long, whose tip is the path's last point.
    pub fn arrow(&mut self, path: &[Point], pen: Pen, head: f32) {
        let Some(&tip) = path.last() else { return };
        let clear = path.iter().rposition(|at| at.distance(tip) >= head).unwrap_or(0);
        let mut shaft: Vec<Point> = path.iter().take(clear + 1).copied().collect();
        let back = shaft.last().map_or(Point::default(), |&last| (last - tip).unit() * head);
        let (notch, barb) = (tip + back * 0.75, back.right() * 0.42);
        shaft.push(notch);
        self.line(&shaft, pen);
        self.polygon(&[tip, tip + back + barb, notch, tip + back - barb], pen.colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        let disc = Circle::new(self.coord(centre), units(radius * self.scale), filled(colour));
        self.keep_fault(self.area.draw(&Overhanging(disc)));
    }

    /// A circle's edge, never dashed.
    pub fn ring(&mut self, centre: Point, radius: f32, pen: Pen) {
        let ring = Circle::new(self.coord(centre), units(radius * self.scale), self.stroke(pen));
        self.keep_fault(self.area.draw(&Overhanging(ring)));
    }

    /// Shades a polygon with parallel lines that run `along`. Neighbouring polygons' lines join up.
    pub fn hatch(&mut self, corners: &[Point], along: Point, spacing: f32, pen: Pen) {
        let (across, spacing) = (along.unit().right(), spacing.max(1.0));
        let level = |at: Point| at.dot(across) / spacing;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut crossings: Vec<(i32, Point)> = edges
            .flat_map(|(&from, &to)| {
                let (a, b) = (level(from), level(to));
                let lines = a.min(b).ceil() as i32..a.max(b).ceil() as i32;
                lines.map(move |line| (line, from.toward(to, (line as f32 - a) / (b - a))))
            })
            .collect();
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.dot(along).total_cmp(&b.1.dot(along))));
        for [(_, from), (_, to)] in crossings.as_chunks().0 {
            self.line(&[*from, *to], pen);
        }
    }

    /// Copies an image in, with its top left corner at the nearest whole pixel.
    pub fn paste(&mut self, image: &Arc<Pixels>, at: Point) {
        self.colours = palette::FOR_IMAGES;
        let [left, top, wide, high] = [at.x, at.y, image.width as f32, image.height as f32]
            .map(|length| (length * self.scale).round() as usize);
        let resized = || Arc::new(image.resized(wide.max(1), high.max(1)));
        let image = if self.scale == 1.0 { image.clone() } else { resized() };
        self.backend.borrow_mut().drawing.image(image, left, top);
    }

    /// Writes one line of text.
    pub fn text(&mut self, text: &str, at: Point, align: Align, font: Font) {
        let side = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let (at, font) = (self.coord(at), Font { size: font.size * self.scale, ..font });
        let style =
            |colour| TextStyle::from(Font { colour, ..font }).pos(Pos::new(side, VPos::Center));
        if let Some(halo) = font.halo {
            self.keep_fault(self.area.draw(&Overhanging(Halo { text, at, style: style(halo) })));
        }
        self.keep_fault(self.area.draw(&Overhanging(Text::new(text, at, style(font.colour)))));
    }

    /// Writes text within `room`, at down to half its size, and cut short if that is not enough.
    pub fn squeezed(&mut self, text: &str, at: Point, align: Align, font: Font, room: f32) {
        let share = ((room - 1.0) / font.width(text).max(1.0)).clamp(0.5, 1.0);
        let font = Font { size: (font.size * share).floor(), ..font };
        self.text(&font.fitted(text, room), at, align, font);
    }

    /// Adds a line under the picture, which says that it has transliterated something.
    fn add_respelling_note(&mut self) {
        let band = {
            let drawing = &mut self.backend.borrow_mut().drawing;
            let (width, top) = (drawing.width as f32, drawing.height as f32);
            let band = Rect::new(0.0, top, width, (width / 30.0).round());
            drawing.height = band.bottom as usize;
            band
        };
        (self.area, self.scale) = (DrawingArea::from(&self.backend), 1.0);
        self.block(band, INK);
        let font = Face::SerifItalic.sized(band.height() * 0.55, PARCHMENT);
        self.text(RESPELT, band.centre(), Align::Centre, font);
    }

    fn complete(&mut self) -> Result<(), DrawError> {
        if self.backend.borrow().has_respelt {
            self.add_respelling_note();
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Encodes the picture. Alt text that is too long is cut short.
    pub fn finish(mut self, name: impl Into<String>, alt: &str) -> Result<Picture, DrawError> {
        self.complete()?;
        let Backend { drawing, surface, .. } = &mut *self.backend.borrow_mut();
        let png = palette::encode(drawing, &mut surface.buffers.rows, self.colours)
            .map_err(|error| DrawError(error.to_string()))?;
        Ok(Picture { name: name.into(), alt: shorten(alt, LONGEST_ALT), png })
    }

    /// Gives the picture as it is, if it was begun at [`Size::Still`].
    pub fn still(mut self) -> Result<Still, DrawError> {
        self.complete()?;
        let drawing = &mut self.backend.borrow_mut().drawing;
        match drawing.width {
            ..=WIDTH => Ok(Still::new(drawing)),
            width => Err(DrawError(format!("a still cannot be {width} pixels wide"))),
        }
    }
}

/// The stretches of a path that a dashed pen inks.
fn dashes(path: &[Point], dash: f32, gap: f32) -> Vec<Vec<Point>> {
    let (mut dashes, mut stretch) = (Vec::new(), Vec::from_iter(path.first().copied()));
    let (mut inking, mut left) = (true, dash.max(0.1));
    for &[from, to] in path.array_windows() {
        let (length, mut done) = (from.distance(to).min(1e5), 0.0);
        while done + left < length {
            done += left;
            let at = from.toward(to, done / length);
            stretch.push(at);
            dashes.extend(inking.then_some(std::mem::replace(&mut stretch, vec![at])));
            inking = !inking;
            left = if inking { dash.max(0.1) } else { gap.max(1.0) };
        }
        left -= length - done;
        stretch.push(to);
    }
    dashes.extend(inking.then_some(stretch));
    dashes
}
