//! Drawing the map: a grid or named places, on paper or on the GM's image, with its counters.

mod face;
mod ground;
mod layout;
mod page;
mod tiles;

use std::sync::Arc;

use layout::Layout;
use page::Page;

use super::board::{Board, Change, Move};
use super::places::Spot;
use super::plan::{Deed, Plan};
use super::state::View;
use crate::map::{DrawError, Picture, Pixels, Point, Rect, Size, Still, point};

/// How many cells a close-up spans: one that was asked for, and one that a crowded map adds.
const CLOSE: f32 = 7.0;
const MIDDLING: f32 = 12.0;
const MOST_CLOSE_UPS: usize = 4;

/// What a picture is to show, if not the action.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    /// A close-up, in which stacks are fanned out.
    Near(Spot),
    /// The whole map, however little is on it.
    All,
    /// The whole map with a scale and no counters, for fitting a grid or placing places.
    Rulers,
}

/// All that is drawn.
struct Scene<'v> {
    view: &'v View,
    /// As the plan would leave it.
    board: Board,
    plots: Vec<Move>,
    image: Option<Arc<Pixels>>,
    layout: Layout,
}

impl<'v> Scene<'v> {
    /// `None` until there is a map.
    fn of(view: &'v View, plan: &Plan) -> Option<Self> {
        let board = Some(plan.board(view)).filter(Board::has_map)?;
        let image = view.known.backdrop.as_ref().and_then(|backdrop| backdrop.pixels().ok());
        let layout =
            Layout::new(&board, image.as_ref().map(|it| point(it.width as f32, it.height as f32)));
        Some(Self { view, plots: plan.plots(view), board, image, layout })
    }

    /// Where each counter and sighting is.
    fn pieces(&self) -> Vec<Point> {
        let counters = self.board.counters.iter().map(|counter| counter.at);
        let spots = counters.chain(self.view.sightings.iter().map(|seen| seen.at));
        spots.filter_map(|spot| self.layout.at(spot)).collect()
    }

    /// All of a small grid, an image or a map of places. Of a large bare grid, the part in use.
    fn action(&self) -> Rect {
        let (whole, room) = (self.layout.whole(), self.layout.room);
        let is_bare = self.image.is_none() && self.board.grid.is_some();
        let moves = self.board.counters.iter().filter_map(|counter| counter.from);
        let moves = moves.chain(self.plots.iter().flat_map(|plot| plot.path.iter().copied()));
        let moves = moves.filter_map(|spot| self.layout.at(spot));
        match Rect::around(self.pieces().into_iter().chain(moves)) {
            Some(used) if is_bare && whole.width().max(whole.height()) > 15.0 * room => {
                let size = point(used.width(), used.height()) + point(5.0, 5.0) * room;
                let size = size.max(point(MIDDLING, MIDDLING - 2.0) * room);
                // A grid that lacked only a row or two would pass for the whole of a smaller one.
                let side = |part: f32, all: f32| if part > all - 2.5 * room { all } else { part };
                let size = point(side(size.x, whole.width()), side(size.y, whole.height()));
                if size == point(whole.width(), whole.height()) {
                    whole
                } else {
                    self.layout.window(used.centre(), size)
                }
            }
            _ => whole,
        }
    }

    /// A few windows that hold as many of the pieces as they can.
    fn crowds(&self) -> Vec<Rect> {
        let (mut left, mut windows) = (self.pieces(), Vec::new());
        let size = point(MIDDLING, MIDDLING) * self.layout.room;
        let holds = |window: Rect, at: &Point| window.grown(-self.layout.room * 0.4).contains(*at);
        while windows.len() < MOST_CLOSE_UPS {
            let around = left.iter().map(|&at| self.layout.window(at, size));
            let held = |window: &Rect| left.iter().filter(|at| holds(*window, at)).count();
            let Some(best) = around.rev().max_by_key(held).filter(|it| held(it) > 0) else { break };
            left.retain(|at| !holds(best, at));
            windows.push(best);
        }
        windows
    }
}

pub fn still(view: &View) -> Result<Option<Still>, DrawError> {
    let Some(scene) = Scene::of(view, &Plan::default()) else { return Ok(None) };
    Page::new(&scene, scene.action(), None).paint(0, Size::Still)?.still().map(Some)
}

/// No picture until there is a map. Close-ups follow one whose counters are too small to read.
pub fn draw(view: &View, plan: &Plan, focus: Option<Focus>) -> Result<Vec<Picture>, DrawError> {
    let Some(scene) = Scene::of(view, plan) else { return Ok(Vec::new()) };
    let fits = plan.deeds.iter().any(|deed| matches!(deed, Deed::Map(Change::Fit(_))));
    let focus = focus.or(fits.then_some(Focus::Rulers));
    let window = match focus {
        Some(Focus::Near(spot)) => {
            let span = if scene.board.grid.is_some() { CLOSE } else { 3.5 } * scene.layout.room;
            scene.layout.window(scene.layout.at(spot).unwrap_or_default(), point(span, span))
        }
        Some(Focus::All | Focus::Rulers) => scene.layout.whole(),
        None => scene.action(),
    };
    let page = Page::new(&scene, window, focus);
    let mut pictures = vec![page.draw(0)?];
    let is_wide = window.width().max(window.height()) > 1.2 * MIDDLING * scene.layout.room;
    if focus.is_none() && is_wide && page.is_cramped() {
        for (nth, window) in (1..).zip(scene.crowds()) {
            pictures.push(Page::new(&scene, window, None).draw(nth)?);
        }
    }
    Ok(pictures)
}
