//! One picture: its heading, a window on the map, what is in its stacks, and its key.

use std::sync::Arc;

use super::face::{Livery, Look, Print};
use super::layout::Frame;
use super::tiles::Tiles;
use super::{Focus, Scene, ground};
use crate::games::freeform::wording;
use crate::map::{
    Align, Canvas, DrawError, Face, INK, Legend, PARCHMENT, Picture, Pixels, Rect, Size, VELLUM,
    point, sheet_edge,
};
use crate::text::{count, join};

const MARGIN: f32 = 72.0;
const HEADING: f32 = 56.0;
const LINE: f32 = 36.0;
/// The longest side of a map that has no image, and the most that one of its cells takes.
const SPAN: f32 = 1100.0;
const LARGEST_CELL: f32 = 190.0;
const NARROWEST: f32 = 600.0;
const MOST_STACKS: usize = 16;

/// A picture that is ready to be drawn.
pub struct Page<'s> {
    scene: &'s Scene<'s>,
    frame: Frame<'s>,
    focus: Option<Focus>,
    /// The part of the image that is shown, if that is not all of it.
    part: Option<Arc<Pixels>>,
    tiles: Tiles,
    /// The public tracks, and the viewer's own.
    scores: String,
}

impl<'s> Page<'s> {
    pub fn new(scene: &'s Scene<'s>, window: Rect, focus: Option<Focus>) -> Self {
        let part = scene.image.as_ref().filter(|_| window != scene.layout.whole());
        let part = part.map(|image| Arc::new(image.close_up(window)));
        let size = match part.as_ref().or(scene.image.as_ref()) {
            Some(image) => point(image.width as f32, image.height as f32),
            None => {
                let largest =
                    scene.board.grid.map_or(f32::MAX, |_| LARGEST_CELL / scene.layout.room);
                let scale = (SPAN / window.width().max(window.height())).min(largest);
                (point(window.width(), window.height()) * scale).round()
            }
        };
        let tracks = scene.board.tracks.iter().map(|it| format!("{} {}", it.title(), it.value));
        let scores = join(tracks, "  ·  ");
        let left = MARGIN + ((NARROWEST - size.x) / 2.0).max(0.0).round();
        let top = MARGIN + HEADING + if scores.is_empty() { 0.0 } else { LINE };
        let frame =
            Frame { layout: &scene.layout, window, area: Rect::new(left, top, size.x, size.y) };
        let tiles = Tiles::new(scene, &frame, matches!(focus, Some(Focus::Near(_))));
        Self { scene, frame, focus, part, tiles, scores }
    }

    fn width(&self) -> f32 {
        self.frame.area.right + self.frame.area.left
    }

    /// Whether its counters are too small to be read at 800 pixels across.
    pub fn is_cramped(&self) -> bool {
        self.tiles.size < self.width() / 20.0
    }

    fn title(&self, nth: usize) -> String {
        let (view, state) = (self.scene.view, &self.scene.view.known);
        let whose = view.seat.map(|seat| {
            format!(", as {} sees it", if view.is_gm() { "the GM" } else { state.name(seat) })
        });
        let part = match self.focus {
            Some(Focus::Near(spot)) => format!(": around {}", self.scene.board.name(spot)),
            Some(Focus::Rulers) => return "Across and down, in per cent".into(),
            _ if nth > 0 => format!(": close-up {nth}"),
            _ => String::new(),
        };
        format!("Turn {}{}{part}", state.turn, whose.unwrap_or_default())
    }

    fn legend(&self) -> Legend<Print> {
        let state = &self.scene.view.known;
        let mut seats: Vec<_> = state.seats.iter().filter(|seat| !seat.is_umpires()).collect();
        seats.sort_by_key(|seat| state.board.side(Some(seat.id)));
        let seats = seats.into_iter().map(|it| (Some(it.id), Look::Open, it.name.clone()));
        let hidden =
            self.tiles.has(|it| it == Look::Hidden).then(|| (None, Look::Hidden, "Hidden".into()));
        let lost = self
            .tiles
            .has(|it| matches!(it, Look::Lost(_)))
            .then(|| (None, Look::Lost(0), "Last seen".into()));
        let entry =
            |(owner, look, name)| (Print::blank(Livery::of(state, owner), look), 32.0, name);
        Legend::new(seats.chain(hidden).chain(lost).map(entry), self.width() - MARGIN)
    }

    /// A line for each stack, with the colour of its top.
    fn stack_lines(&self) -> Vec<(Livery, String)> {
        let mut stacks = self.tiles.stacks();
        // Of strangers there is nothing to list.
        stacks.retain(|(_, tile)| {
            self.focus != Some(Focus::Rulers) && tile.iter().any(|it| it.name != "?")
        });
        let line = |(spot, tile): &(_, &Vec<Print>)| {
            let names = join(tile.iter().map(|print| &print.name), ", ");
            (tile[0].livery, format!("{}: {names}", self.scene.board.short_name(*spot)))
        };
        let mut lines: Vec<_> = stacks.iter().map(line).collect();
        if lines.len() > MOST_STACKS {
            let more = count(lines.split_off(MOST_STACKS - 1).len(), "more stack", "more stacks");
            lines.push((Livery::of(&self.scene.view.known, None), format!("and {more}")));
        }
        lines
    }

    fn draw_map(&self, canvas: &mut Canvas) {
        let Self { scene, frame, tiles, .. } = self;
        match self.part.as_ref().or(scene.image.as_ref()) {
            Some(image) => canvas.paste(image, point(frame.area.left, frame.area.top)),
            None if scene.board.grid.is_none() => canvas.block(frame.area, VELLUM),
            None => {}
        }
        if self.focus == Some(Focus::Rulers) {
            ground::draw_places(canvas, scene, frame, 0.0);
            return ground::draw_rulers(canvas, scene, frame);
        }
        ground::draw_grid(canvas, scene, frame, self.part.is_some());
        ground::draw_links(canvas, scene, frame);
        tiles.draw_moves(canvas, scene, frame);
        let names = ground::draw_places(canvas, scene, frame, tiles.size);
        tiles.draw(canvas, scene, frame, &names);
    }

    /// `nth` is 0 for the map itself, and counts the close-ups that follow it.
    pub fn draw(&self, nth: usize) -> Result<Picture, DrawError> {
        let close_up = if nth > 0 { format!("-close-up-{nth}") } else { String::new() };
        let name = format!("turn-{:02}{close_up}.png", self.scene.view.known.turn);
        self.paint(nth, Size::Full)?.finish(name, &self.alt(&self.title(nth)))
    }

    pub fn paint(&self, nth: usize, size: Size) -> Result<Canvas, DrawError> {
        let (area, width, legend, stacks) =
            (self.frame.area, self.width(), self.legend(), self.stack_lines());
        let columns = if stacks.len() > 3 && width > 1000.0 { 2 } else { 1 };
        let rows = stacks.len().div_ceil(columns);
        let below = area.bottom + 44.0;
        let height = (below + rows as f32 * LINE + legend.height() + 32.0).ceil();
        let mut canvas = Canvas::sized(size, width as u32, height as u32, PARCHMENT)?;
        self.draw_map(&mut canvas);
        canvas.surround(area, PARCHMENT);
        canvas.border(area, 2.0, INK);
        sheet_edge(&mut canvas, Rect::new(0.0, 0.0, width, height));
        if let Some(grid) = self.scene.board.grid {
            ground::draw_margins(&mut canvas, grid, &self.frame);
        }

        let (centred, room) = (|y: f32| point(width / 2.0, y), width - MARGIN);
        let (title, scores) = (Face::SerifBold.sized(38.0, INK), Face::Serif.sized(28.0, INK));
        canvas.squeezed(&self.title(nth), centred(58.0), Align::Centre, title, room);
        canvas.squeezed(&self.scores, centred(102.0), Align::Centre, scores, room);
        let column = (width - 2.0 * MARGIN) / columns as f32;
        for (place, (livery, line)) in stacks.iter().enumerate() {
            let left = MARGIN + column * (place / rows) as f32;
            let at = point(left, below + LINE * ((place % rows) as f32 + 0.5));
            let font = Face::SansBold.sized(25.0, livery.colour);
            canvas.squeezed(line, at, Align::Left, font, column - 16.0);
        }
        legend.draw(&mut canvas, centred(below + rows as f32 * LINE), |canvas, print, centre| {
            print.draw_card(canvas, centre, 30.0);
        });
        Ok(canvas)
    }

    fn alt(&self, title: &str) -> String {
        let (view, board) = (self.scene.view, &self.scene.board);
        let map = board
            .grid
            .map_or_else(|| count(board.places.len(), "place", "places"), |it| it.describe());
        let counters = board.counters.iter().filter(|it| self.frame.shown(it.at).is_some());
        let sightings = view.sightings.iter().filter(|it| self.frame.shown(it.at).is_some());
        let counters = counters.map(|it| wording::counter(&view.known, board, it));
        let all =
            join(counters.chain(sightings.map(|it| wording::sighting(&view.known, it))), "; ");
        format!("{title}. A map of {map}. {all}").trim_end().into()
    }
}
