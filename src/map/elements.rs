//! Two plotters elements that maps need and plotters lacks.

use std::iter::{Once, once};

use plotters::coord::CoordTranslate;
use plotters::drawing::Rect;
use plotters::element::{CoordMapper, Drawable, PointCollection};
use plotters::style::TextStyle;
use plotters_backend::BackendCoord;

use super::backend::{Backend, DrawResult};

/// An element that may overhang the canvas. Plotters would pull its points in to the edge, and so
/// bend it.
pub struct Overhanging<E>(pub E);

/// A coordinate mapper that leaves points outside the canvas where they are.
pub struct Unclamped;

impl CoordMapper for Unclamped {
    type Output = BackendCoord;

    fn map<C: CoordTranslate>(coordinates: &C, from: &C::From, _: &Rect) -> BackendCoord {
        coordinates.translate(from)
    }
}

impl<'a, E> PointCollection<'a, BackendCoord, Unclamped> for &'a Overhanging<E>
where
    &'a E: PointCollection<'a, BackendCoord>,
{
    type Point = <&'a E as PointCollection<'a, BackendCoord>>::Point;
    type IntoIter = <&'a E as PointCollection<'a, BackendCoord>>::IntoIter;

    fn point_iter(self) -> Self::IntoIter {
        self.0.point_iter()
    }
}

impl<E: Drawable<Backend>> Drawable<Backend, Unclamped> for Overhanging<E> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        points: I,
        backend: &mut Backend,
        size: (u32, u32),
    ) -> DrawResult {
        self.0.draw(points, backend, size)
    }
}

/// The rim around the letters of a text.
pub struct Halo<'a> {
    pub text: &'a str,
    pub at: BackendCoord,
    pub style: TextStyle<'a>,
}

impl<'a> PointCollection<'a, BackendCoord> for &'a Halo<'_> {
    type Point = BackendCoord;
    type IntoIter = Once<BackendCoord>;

    fn point_iter(self) -> Self::IntoIter {
        once(self.at)
    }
}

impl Drawable<Backend> for Halo<'_> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        points: I,
        backend: &mut Backend,
        _: (u32, u32),
    ) -> DrawResult {
        points.for_each(|at| backend.letter(self.text, &self.style, at, true));
        Ok(())
    }
}
