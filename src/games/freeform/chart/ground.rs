//! What lies under the counters: the grid and its numbers, places and links, and the rulers.

use super::Scene;
use super::layout::Frame;
use crate::games::freeform::counter::Counter;
use crate::games::freeform::grid::{Cell, Grid};
use crate::games::freeform::places::Spot;
use crate::map::{
    Align, Canvas, Colour, Face, Font, INK, PARCHMENT, Point, Rect, SEPIA, VELLUM, point,
};

/// It is on no printed map.
const MAGENTA: Colour = Colour::hex(0xd0008f);
const UNSEEN: Colour = Colour::hex(0xd9d0b9);
const MARGIN_FONT: Font = Face::SerifBold.sized(26.0, INK);
/// The radius of a place's dot.
pub const DOT: f32 = 11.0;

fn around(centre: Point, corners: &[Point]) -> Vec<Point> {
    corners.iter().map(|corner| centre + *corner).collect()
}

/// Whether the viewer's side would see an enemy in the cell. `None` if there is no such fog.
fn is_watched<'s>(scene: &'s Scene, grid: Grid) -> Option<impl Fn(Cell) -> bool + 's> {
    let (board, view) = (&scene.view.known.board, scene.view);
    let is_player = view.seat.is_some() && !view.is_gm();
    let rule = board.spotting.filter(|_| is_player && board.links.is_empty())?;
    let watch = |it: &Counter| Some((it.at.cell()?, it.sight(rule)?));
    let friends = board.counters.iter().filter(|it| board.are_allies(view.seat, it.tag.owner));
    let watchers: Vec<_> = friends.filter_map(watch).collect();
    Some(move |cell| watchers.iter().any(|&(from, sight)| grid.distance(from, cell) <= sight))
}

/// Each cell's name would deface an image, so there it is kept for close-ups.
pub fn draw_grid(canvas: &mut Canvas, scene: &Scene, frame: &Frame, is_close: bool) {
    let Some(grid) = scene.board.grid else { return };
    let (cells, corners, room) = (frame.cells(), frame.corners(), frame.room());
    let (on_image, is_watched) = (scene.image.is_some(), is_watched(scene, grid));
    for &(cell, at) in &cells {
        match (on_image, is_watched.as_ref().is_none_or(|is_watched| is_watched(cell))) {
            (false, true) => canvas.polygon(&around(at, &corners), VELLUM),
            (false, false) => canvas.polygon(&around(at, &corners), UNSEEN),
            (true, false) => canvas.polygon(&around(at, &corners), INK.opacity(0.2)),
            (true, true) => {}
        }
    }
    for (_, at) in cells.iter().filter(|_| !grid.undrawn) {
        let edge = around(*at, &corners);
        if on_image && room > 30.0 {
            // Light under dark, to show on any ground.
            canvas.outline(&edge, VELLUM.opacity(0.25).pen(3.5));
        }
        canvas.outline(
            &edge,
            if on_image { INK.opacity(0.3).pen(1.3) } else { SEPIA.opacity(0.4).pen(1.0) },
        );
    }
    let font = match on_image {
        true => Face::Sans.sized((room * 0.17).clamp(15.0, 26.0).round(), SEPIA).haloed(VELLUM),
        false => Face::Sans.sized((room * 0.19).clamp(11.0, 26.0).round(), SEPIA),
    };
    for &(cell, at) in cells.iter().filter(|_| room >= 48.0 && (is_close || !on_image)) {
        canvas.text(&grid.name(cell), at - point(0.0, room * 0.33), Align::Centre, font);
    }
}

/// A column's or a row's name, in a margin.
struct Tick {
    name: String,
    /// Where its middle is along the margin, and how much of the margin it needs.
    at: f32,
    length: f32,
}

/// Those that can be written without touching. The last is always among them.
fn spaced(ticks: Vec<Tick>) -> Vec<Tick> {
    let (all, mut kept) = (ticks.len(), Vec::<Tick>::new());
    for (nth, tick) in (1..).zip(ticks) {
        let touches = |last: &Tick| tick.at - last.at <= (last.length + tick.length) / 2.0;
        if nth == all {
            kept.pop_if(|last| touches(last));
        }
        if !kept.last().is_some_and(touches) {
            kept.push(tick);
        }
    }
    kept
}

/// The names of the columns, and of the rows.
fn ticks(grid: Grid, frame: &Frame) -> [Vec<Tick>; 2] {
    let area = frame.area;
    let at = |column, row| frame.at(Spot::Cell(Cell { column, row })).unwrap_or_default();
    // Hexes lie a quarter of a step to either side of their name, which is given if any is in view.
    let within = |at: f32, from: f32, to: f32| {
        Some(at.clamp(from, to)).filter(|inside| (inside - at).abs() <= frame.room() / 3.0)
    };
    let column = |column| {
        let at = within((at(column, 0).x + at(column, 1).x) / 2.0, area.left, area.right)?;
        let name = grid.column_name(column);
        Some(Tick { length: MARGIN_FONT.width(&name).max(26.0) + 8.0, name, at })
    };
    let row = |row| {
        let at = within((at(0, row).y + at(1, row).y) / 2.0, area.top, area.bottom)?;
        Some(Tick { name: grid.row_name(row), at, length: 30.0 })
    };
    [(0..grid.columns).filter_map(column).collect(), (0..grid.rows).filter_map(row).collect()]
        .map(spaced)
}

pub fn draw_margins(canvas: &mut Canvas, grid: Grid, frame: &Frame) {
    let (area, [columns, rows]) = (frame.area, ticks(grid, frame));
    for Tick { name, at, .. } in columns {
        for y in [area.top - 18.0, area.bottom + 18.0] {
            canvas.text(&name, point(at, y), Align::Centre, MARGIN_FONT);
        }
    }
    for Tick { name, at, .. } in rows {
        for x in [area.left - 22.0, area.right + 22.0] {
            canvas.text(&name, point(x, at), Align::Centre, MARGIN_FONT);
        }
    }
}

pub fn draw_links(canvas: &mut Canvas, scene: &Scene, frame: &Frame) {
    let (board, on_image) = (&scene.board, scene.image.is_some());
    for (from, to) in board.links.iter().filter_map(|&(a, b)| frame.at(a).zip(frame.at(b))) {
        if on_image {
            canvas.line(&[from, to], VELLUM.opacity(0.5).pen(6.0));
        }
        canvas.line(&[from, to], SEPIA.opacity(0.6).pen(3.0));
    }
}

/// Draws the named places, and gives the room that their names take. A name on a grid goes under a
/// counter of this `size`.
pub fn draw_places(canvas: &mut Canvas, scene: &Scene, frame: &Frame, size: f32) -> Vec<Rect> {
    let board = &scene.board;
    let largest = frame.area.width() / 38.0;
    let font =
        Face::SerifBold.sized((frame.room() * 0.26).clamp(17.0, largest.max(17.0)).round(), INK);
    let mut taken = Vec::new();
    for place in &board.places {
        let Some(at) = frame.shown(place.spot) else { continue };
        canvas.disc(at, DOT + 3.0, VELLUM);
        canvas.disc(at, DOT, INK);
        canvas.disc(at, DOT - 4.0, PARCHMENT);
        let is_under = board.grid.is_some() && board.counters.iter().any(|it| it.at == place.spot);
        let below = if is_under { size / 2.0 } else { DOT } + font.size * 0.75;
        let (width, height) = (font.width(&place.name) + 8.0, font.size * 1.1);
        let inner = Rect::centred(
            frame.area.centre(),
            frame.area.width() - width,
            frame.area.height() - height,
        );
        let centre = inner.nearest(at + point(0.0, below));
        canvas.text(&place.name, centre, Align::Centre, font.haloed(VELLUM));
        taken.push(Rect::centred(centre, width, height));
        taken.extend(board.grid.is_none().then(|| Rect::centred(at, 2.0 * DOT, 2.0 * DOT)));
    }
    taken
}

/// A line at each tenth of the picture, and the grid in a colour that stands out, with a cross on
/// each cell that it was fitted by.
pub fn draw_rulers(canvas: &mut Canvas, scene: &Scene, frame: &Frame) {
    let (area, corners) = (frame.area, frame.corners());
    let font = |colour: Colour| -> Font { Face::SansBold.sized(20.0, colour).haloed(VELLUM) };
    let cells = frame.cells();
    for (_, at) in &cells {
        canvas.outline(&around(*at, &corners), MAGENTA.opacity(0.7).pen(1.5));
    }
    for hundredth in 0..=100_u8 {
        let share = f32::from(hundredth) / 100.0;
        let (x, y) = (area.left + area.width() * share, area.top + area.height() * share);
        let (pen, reach) = match hundredth % 10 {
            0 => (INK.opacity(0.55).pen(1.5), area.width().max(area.height())),
            5 => (INK.pen(2.0), 20.0),
            _ => (INK.pen(1.5), 10.0),
        };
        canvas.line(&[point(x, area.top), point(x, area.bottom.min(area.top + reach))], pen);
        canvas.line(&[point(area.left, y), point(area.right.min(area.left + reach), y)], pen);
        if hundredth % 10 == 0 && (1..100).contains(&hundredth) {
            let label = format!("{hundredth}%");
            canvas.text(&label, point(x, area.top + 36.0), Align::Centre, font(INK));
            canvas.text(&label, point(area.left + 26.0, y), Align::Left, font(INK));
        }
    }
    let Some(grid) = scene.board.grid else { return };
    let every = (130.0 / frame.room()).ceil().clamp(1.0, 99.0) as u8;
    for &(cell, at) in cells.iter().filter(|(it, _)| it.column % every == 0 && it.row % every == 0)
    {
        canvas.text(&grid.name(cell), at, Align::Centre, font(MAGENTA));
    }
    for at in scene.board.fit.iter().flatten().filter_map(|(cell, _)| frame.at(Spot::Cell(*cell))) {
        canvas.ring(at, 26.0, MAGENTA.pen(4.0));
        for arm in [point(1.0, 0.0), point(-1.0, 0.0), point(0.0, 1.0), point(0.0, -1.0)] {
            canvas.line(&[at + arm * 16.0, at + arm * 38.0], MAGENTA.pen(4.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::Layout;
    use super::*;
    use crate::games::freeform::board::Board;

    /// The last names in the margins of a hex grid, in a window that ends so far above its foot.
    fn last_names(columns: u8, rows: u8, short_by: f32) -> [String; 2] {
        let grid = Grid { hexes: true, columns, rows, ..Grid::default() };
        let layout = Layout::new(&Board { grid: Some(grid), ..Board::default() }, None);
        let window = Rect { bottom: layout.whole().bottom - short_by, ..layout.whole() };
        let scale = 1100.0 / window.width().max(window.height());
        let area = Rect::new(0.0, 0.0, window.width() * scale, window.height() * scale);
        ticks(grid, &Frame { layout: &layout, window, area }).map(|mut it| it.pop().unwrap().name)
    }

    #[test]
    fn the_last_column_and_row_are_named_however_crowded_or_cut() {
        assert_eq!(last_names(40, 40, 0.0), ["AN", "40"]);
        // A hex is 100 high, so this ends just above the middle of A16.
        assert_eq!(last_names(20, 16, 101.0), ["T", "16"]);
    }
}
