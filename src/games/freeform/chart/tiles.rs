//! Finding room on a page for the counters, in stacks or fanned out, and drawing their moves.

use std::collections::BTreeMap;

use super::Scene;
use super::face::{Livery, Look, Print};
use super::ground::DOT;
use super::layout::Frame;
use crate::games::freeform::counter::{Counter, Symbol};
use crate::games::freeform::fog::{self, Met};
use crate::games::freeform::places::Spot;
use crate::games::freeform::plan::trails;
use crate::map::{Align, Canvas, Colour, Face, INK, Point, Rect, VELLUM, Vector, point};

const MEETING: Colour = Colour::hex(0xe07b00);
/// From one counter to the next in a row, as a share of their size.
const PITCH: f32 = 1.14;
/// The most of a page that counters may cover.
const MOST_COVERED: f32 = 0.3;

/// One counter, or one side's stack with its top first.
pub type Tile = Vec<Print>;

/// What is at each spot of a page.
pub struct Tiles {
    groups: Vec<Group>,
    /// A counter's width and height.
    pub size: f32,
}

struct Group {
    spot: Spot,
    at: Point,
    tiles: Vec<Tile>,
}

impl Tiles {
    pub fn new(scene: &Scene, frame: &Frame, is_fanned: bool) -> Self {
        let (state, mut stacks) = (&scene.view.known, BTreeMap::<Spot, BTreeMap<_, Tile>>::new());
        let mut counters: Vec<&Counter> = scene.board.counters.iter().collect();
        counters.sort_by_key(|it| (it.is_fixed(), Symbol::of(&it.kind) != Some(Symbol::Leader)));
        // Where there is room beside a place, its forts and ports are not buried.
        let is_apart = |it: &Counter| it.is_fixed() && scene.board.grid.is_none();
        let known = counters.into_iter().map(|it| {
            (it.at, (0, is_apart(it), scene.board.side(it.tag.owner)), Print::of(state, it))
        });
        let sighted = scene.view.sightings.iter().map(|it| {
            (it.at, (1 + u8::from(it.lost.is_some()), false, it.side), Print::sighted(state, it))
        });
        for (nth, (spot, kind, print)) in known.chain(sighted).enumerate() {
            let key = (kind, if is_fanned { nth } else { 0 });
            stacks.entry(spot).or_default().entry(key).or_default().push(print);
        }
        let group = |(spot, tiles): (Spot, BTreeMap<_, Tile>)| {
            Some(Group { spot, at: frame.shown(spot)?, tiles: tiles.into_values().collect() })
        };
        let mut groups: Vec<_> = stacks.into_iter().filter_map(group).collect();
        groups.sort_by_key(|group| group.tiles.len());

        let (area, tiles) = (frame.area, groups.iter().map(|it| it.tiles.len()).sum::<usize>());
        let span = area.width().max(area.height());
        let share = if scene.board.grid.is_some() { 0.82 } else { 0.55 };
        let largest = span / if is_fanned { 8.0 } else { 11.0 };
        let crowded = (area.width() * area.height() * MOST_COVERED / tiles.max(1) as f32).sqrt();
        Self {
            groups,
            size: (frame.room() * share).clamp(span / 27.0, largest).min(crowded).round(),
        }
    }

    /// Each tile that hides others under its top.
    pub fn stacks(&self) -> Vec<(Spot, &Tile)> {
        let tiles = self.groups.iter().flat_map(|it| it.tiles.iter().map(|tile| (it.spot, tile)));
        let mut stacks: Vec<_> = tiles.filter(|(_, tile)| tile.len() > 1).collect();
        stacks.sort_by_key(|(spot, _)| *spot);
        stacks
    }

    pub fn has(&self, is_so: fn(Look) -> bool) -> bool {
        self.groups.iter().flat_map(|it| &it.tiles).flatten().any(|print| is_so(print.look))
    }

    /// The room that a group takes, and how many of its tiles are in a row.
    fn block(&self, group: &Group) -> (Point, usize) {
        let abreast = match group.tiles.len() {
            few @ ..=3 => few,
            many => (many as f32).sqrt().ceil() as usize,
        };
        let length = |tiles: usize| self.size * (1.0 + PITCH * (tiles - 1) as f32);
        (point(length(abreast), length(group.tiles.len().div_ceil(abreast))), abreast)
    }

    /// Each group's place. All that can stand on their own cells do, and the rest go as near as
    /// they can, clear of them and of the `names`.
    fn arrange(&self, area: Rect, names: &[Rect], on_grid: bool) -> Vec<Rect> {
        let mut places: Vec<Option<Rect>> = vec![None; self.groups.len()];
        let is_free = |rect: Rect, places: &[Option<Rect>]| {
            !places.iter().flatten().any(|it| it.overlaps(rect.grown(1.0)))
        };
        let inside = |centre: Point, size: Point| {
            let inner = Rect::centred(
                area.centre(),
                (area.width() - size.x).max(0.0),
                (area.height() - size.y).max(0.0),
            );
            Rect::centred(inner.nearest(centre), size.x, size.y)
        };
        for (nth, group) in self.groups.iter().enumerate().filter(|_| on_grid) {
            places[nth] =
                Some(inside(group.at, self.block(group).0)).filter(|it| is_free(*it, &places));
        }
        for (nth, group) in self.groups.iter().enumerate() {
            let size = self.block(group).0;
            let wanted =
                group.at - point(0.0, if on_grid { 0.0 } else { size.y / 2.0 + DOT + 6.0 });
            let rings = (0..40_u8).flat_map(|ring| (0..16_u8).map(move |step| (ring, step)));
            let near = |(ring, step): (u8, u8)| {
                Point::bearing(22.5 * f32::from(step)) * (self.size * 0.2 * f32::from(ring))
            };
            let is_clear = |rect: &Rect| {
                is_free(rect.grown(self.size * 0.08), &places)
                    && !names.iter().any(|it| it.overlaps(*rect))
            };
            let found = || rings.map(|it| inside(wanted + near(it), size)).find(is_clear);
            places[nth] = places[nth].or_else(found).or(Some(inside(wanted, size)));
        }
        places.into_iter().flatten().collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene, frame: &Frame, names: &[Rect]) {
        let on_grid = scene.board.grid.is_some();
        let places = self.arrange(frame.area, names, on_grid);
        for (group, rect) in self.groups.iter().zip(&places) {
            if rect.centre().distance(group.at) > frame.room() * 0.25 || !on_grid {
                canvas.line(&[group.at, rect.centre()], VELLUM.pen(7.0));
                canvas.line(&[group.at, rect.centre()], INK.pen(3.0));
                canvas.disc(group.at, 6.0, INK);
            }
        }
        for (group, rect) in self.groups.iter().zip(&places) {
            if group.tiles.len() > 1 {
                // A tray shows that they are all in one place.
                canvas.polygon(&rect.grown(self.size * 0.08).corners(), INK.opacity(0.35));
            }
            let (abreast, first) = (
                self.block(group).1,
                point(rect.left + self.size / 2.0, rect.top + self.size / 2.0),
            );
            for (nth, tile) in group.tiles.iter().enumerate().rev() {
                let steps = point((nth % abreast) as f32, (nth / abreast) as f32);
                self.draw_tile(canvas, tile, first + steps * (self.size * PITCH));
            }
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: &Tile, centre: Point) {
        let (size, Some(top)) = (self.size, tile.first()) else { return };
        for (depth, under) in tile.iter().enumerate().take(3).skip(1).rev() {
            under.draw_card(canvas, centre + point(1.0, 1.0) * (size * 0.055 * depth as f32), size);
        }
        top.draw(canvas, centre, size);
        if tile.len() > 1 {
            let (at, radius) = (centre + point(size * 0.52, size * 0.08), size * 0.17);
            canvas.disc(at, radius + 2.0, INK);
            canvas.disc(at, radius, VELLUM);
            let font = Face::SansBold
                .sized((radius * if tile.len() < 10 { 1.6 } else { 1.1 }).round(), INK);
            canvas.text(&tile.len().to_string(), at, Align::Centre, font);
        }
    }

    /// The last moves, and dashed, those that are plotted. The GM also sees where those meet.
    pub fn draw_moves(&self, canvas: &mut Canvas, scene: &Scene, frame: &Frame) {
        let short_by = if scene.board.grid.is_some() { self.size * 0.6 } else { DOT + 5.0 };
        let (board, width) = (&scene.board, (self.size / 13.0).max(3.0));
        let way = |from: Spot, path: &[Spot]| match board.links.is_empty() {
            true => [&[from], path].concat(),
            false => board.trail(from, path),
        };
        let mut arrow = |counter: &Counter, mut way: Vec<Spot>, is_plotted: bool| {
            way.dedup();
            let mut path: Vec<_> = way.into_iter().filter_map(|spot| frame.at(spot)).collect();
            let [.., before, tip] = &mut path[..] else { return };
            let short_by = if is_plotted && board.grid.is_some() { 0.0 } else { short_by };
            *tip = tip.step_to(*before, short_by.min(tip.distance(*before) * 0.6));
            let pen = Livery::of(&scene.view.known, counter.tag.owner).colour.pen(width);
            canvas.line(&path, VELLUM.opacity(0.7).pen(width * 1.8));
            let pen = if is_plotted { pen.dashed(width * 2.0, width * 2.2) } else { pen };
            canvas.arrow(&path, pen, width * 4.0);
        };
        for counter in &board.counters {
            if let Some(from) = counter.from {
                arrow(counter, way(from, &[&counter.via[..], &[counter.at]].concat()), false);
            }
        }
        for plot in &scene.plots {
            if let Some(counter) = board.counter(&plot.tag) {
                arrow(counter, way(counter.at, &plot.path), true);
            }
        }
        let meetings = fog::meetings(board, &trails(board, &scene.plots));
        for meeting in meetings.iter().filter(|it| scene.view.is_gm() && it.how == Met::Together) {
            let radius = if board.grid.is_some() { self.size * 0.75 } else { DOT * 2.4 };
            if let Some(at) = frame.at(meeting.at) {
                canvas.ring(at, radius, MEETING.pen(width * 1.2));
            }
        }
    }
}
