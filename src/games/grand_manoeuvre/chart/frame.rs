//! From centimetres to pixels, and the scale that is ruled along the map's edges.

use super::super::field::Field;
use super::super::geometry::{Cm, Footprint, Spot, spot};
use crate::map::{Align, Canvas, Face, INK, Point, Rect, SEPIA, VELLUM, point};

/// The part of the table that a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub low: Spot,
    pub high: Spot,
}

impl Window {
    pub fn whole(field: &Field) -> Self {
        Self { low: Spot::default(), high: field.ground.size }
    }

    pub fn around(centre: Spot, size: Spot, table: Spot) -> Self {
        let size = spot(size.x.min(table.x), size.y.min(table.y));
        let edge = |centre: Cm, size: Cm, table: Cm| {
            (centre - size / 2.0).round().clamp(0.0, table - size)
        };
        let low = spot(edge(centre.x, size.x, table.x), edge(centre.y, size.y, table.y));
        Self { low, high: low + size }
    }

    pub fn size(self) -> Spot {
        self.high - self.low
    }

    pub fn holds(self, at: Spot) -> bool {
        (self.low.x..=self.high.x).contains(&at.x) && (self.low.y..=self.high.y).contains(&at.y)
    }
}

/// The mapping from the table to the picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub window: Window,
    pub rect: Rect,
    /// Pixels to the centimetre.
    pub scale: f32,
}

impl Frame {
    /// As large as fits in `room`, centred along its top.
    pub fn fitted(window: Window, room: Rect) -> Self {
        let size = window.size();
        let scale = (room.width() / size.x).min(room.height() / size.y);
        let (width, height) = ((size.x * scale).round(), (size.y * scale).round());
        Self {
            window,
            scale,
            rect: Rect::new((room.centre().x - width / 2.0).round(), room.top, width, height),
        }
    }

    /// For a sample in the legend: the table's origin falls at `centre`.
    pub fn sample(centre: Point, scale: f32) -> Self {
        Self {
            window: Window { low: Spot::default(), high: Spot::default() },
            rect: Rect::centred(centre, 0.0, 0.0),
            scale,
        }
    }

    pub fn px(&self, at: Spot) -> Point {
        point(
            self.rect.left + (at.x - self.window.low.x) * self.scale,
            self.rect.bottom - (at.y - self.window.low.y) * self.scale,
        )
    }

    /// Where another picture's window lies on this one.
    pub fn inset(&self, window: Window) -> Rect {
        Rect::around([window.low, window.high].map(|at| self.px(at))).unwrap_or_default()
    }

    pub fn path(&self, spots: &[Spot]) -> Vec<Point> {
        spots.iter().map(|&at| self.px(at)).collect()
    }

    pub fn corners(&self, footprint: &Footprint) -> [Point; 4] {
        footprint.corners().map(|at| self.px(at))
    }

    /// Whether there is room for larger names and a finer rule.
    pub fn is_close(&self) -> bool {
        self.scale > 16.0
    }

    /// A width of line that grows, but less than the map does.
    pub fn weight(&self, pixels: f32) -> f32 {
        pixels * (self.scale / 12.0).sqrt()
    }

    /// The multiples of `step` from west to east, and from south to north.
    fn ticks(&self, step: u16) -> [Vec<Cm>; 2] {
        let Window { low, high } = self.window;
        let along = |low: Cm, high: Cm| {
            (0..=high as u16).step_by(step.into()).map(Cm::from).filter(|&at| at >= low).collect()
        };
        [along(low.x, high.x), along(low.y, high.y)]
    }

    pub fn grid(&self, canvas: &mut Canvas) {
        let (Window { low, high }, [xs, ys], pen) =
            (self.window, self.ticks(10), SEPIA.opacity(0.16).pen(1.0));
        xs.into_iter()
            .for_each(|x| canvas.line(&self.path(&[spot(x, low.y), spot(x, high.y)]), pen));
        ys.into_iter()
            .for_each(|y| canvas.line(&self.path(&[spot(low.x, y), spot(high.x, y)]), pen));
    }

    /// A chequered rule along each edge, with its numbers.
    pub fn rule(&self, canvas: &mut Canvas) {
        const BAND: f32 = 9.0;
        let (Window { low, high }, rect) = (self.window, self.rect);
        let bar: u16 = match self.scale {
            _ if self.is_close() => 1,
            ..=8.0 => 5,
            _ => 2,
        };
        canvas.border(rect, BAND, VELLUM);
        let [xs, ys] = self.ticks(2 * bar);
        for x in xs {
            let (left, right) =
                (self.px(spot(x, 0.0)).x, self.px(spot((x + Cm::from(bar)).min(high.x), 0.0)).x);
            for top in [rect.top - BAND, rect.bottom] {
                canvas.block(Rect { left, right, top, bottom: top + BAND }, SEPIA);
            }
        }
        for y in ys {
            let (bottom, top) = (
                self.px(spot(low.x, y)).y,
                self.px(spot(low.x, (y + Cm::from(bar)).min(high.y))).y,
            );
            for left in [rect.left - BAND, rect.right] {
                canvas.block(Rect { top, bottom, left, right: left + BAND }, SEPIA);
            }
        }
        canvas.border(rect, 1.0, INK);
        canvas.border(rect.grown(BAND), 2.0, INK);
        let font = Face::Serif.sized(23.0, INK);
        let [xs, ys] = self.ticks(match self.scale {
            _ if self.is_close() => 5,
            ..=6.0 => 20,
            _ => 10,
        });
        for x in xs {
            for y in [rect.top - 28.0, rect.bottom + 29.0] {
                canvas.text(&x.to_string(), point(self.px(spot(x, 0.0)).x, y), Align::Centre, font);
            }
        }
        for y in ys {
            let level = self.px(spot(0.0, y)).y;
            canvas.text(&y.to_string(), point(rect.left - 16.0, level), Align::Right, font);
            canvas.text(&y.to_string(), point(rect.right + 16.0, level), Align::Left, font);
        }
    }
}
