//! Drawing the map: a grid, on paper or on the GM's image, with its counters.

use super::board::{Board, Cell, Counter, Grid};
use super::turn::View;
use super::wording;
use crate::engine::SeatId;
use crate::map::{
    Align, Canvas, Capsule, Colour, DrawError, Face, INK, Label, Legend, Obstacles, PARCHMENT,
    Picture, Pixels, Point, Rect, SEPIA, VELLUM, Vector, point, sheet_edge, squeezed,
};
use crate::text::join;

const MARGIN: f32 = 64.0;
const HEADING: f32 = 48.0;
/// With more, labels would hide the map. The initials remain, and the text lists them all.
const MOST_LABELS: usize = 60;
/// Cells shown on each side of a close-up's centre.
const CLOSE: u8 = 4;
const COLOURS: [u32; 6] = [0xb3261e, 0x1f4e9e, 0x2e7d32, 0x7b3f9e, 0xb85c00, 0x00727a];
const NEUTRAL: Colour = Colour::hex(0x55504a);

/// Which cells are drawn, and where.
struct Frame {
    hexes: bool,
    first: Cell,
    last: Cell,
    area: Rect,
    /// From one column and row to the next.
    step: Point,
}

impl Frame {
    /// The width and height, in steps, of so many columns and rows.
    fn span(hexes: bool, first: Cell, last: Cell) -> Point {
        let cells = point(
            f32::from(last.column - first.column) + 1.0,
            f32::from(last.row - first.row) + 1.0,
        );
        if hexes { cells + point(1.0 / 3.0, 0.5) } else { cells }
    }

    /// The first and last cell to be shown.
    fn bounds(grid: Grid, focus: Option<Cell>) -> (Cell, Cell) {
        let last = grid.last();
        match focus.filter(|cell| grid.holds(*cell)) {
            Some(Cell { column, row }) => (
                Cell { column: column.saturating_sub(CLOSE), row: row.saturating_sub(CLOSE) },
                Cell { column: last.column.min(column + CLOSE), row: last.row.min(row + CLOSE) },
            ),
            None => (Cell { column: 0, row: 0 }, last),
        }
    }

    /// The part of an image that lies under those cells. The whole grid is stretched to cover it.
    fn part_of(image: &Pixels, grid: Grid, (first, last): (Cell, Cell)) -> Rect {
        let (all, span) = (
            Self::span(grid.hexes, Cell { column: 0, row: 0 }, grid.last()),
            Self::span(grid.hexes, first, last),
        );
        let step = point(image.width as f32 / all.x, image.height as f32 / all.y);
        Rect::new(
            f32::from(first.column) * step.x,
            f32::from(first.row) * step.y,
            span.x * step.x,
            span.y * step.y,
        )
    }

    fn new(grid: Grid, image: Option<(usize, usize)>, (first, last): (Cell, Cell)) -> Self {
        let span = Self::span(grid.hexes, first, last);
        let row = (1000.0 / span.x.max(span.y)).clamp(40.0, 130.0);
        let plain =
            point(span.x * row * if grid.hexes { 0.75_f32.sqrt() } else { 1.0 }, span.y * row);
        let size = image.map_or(plain, |(width, height)| point(width as f32, height as f32));
        let left = MARGIN + ((400.0 - size.x) / 2.0).max(0.0).round();
        let area = Rect::new(left, MARGIN + HEADING, size.x, size.y);
        Self { hexes: grid.hexes, first, last, area, step: point(size.x / span.x, size.y / span.y) }
    }

    fn shows(&self, cell: Cell) -> bool {
        (self.first.column..=self.last.column).contains(&cell.column)
            && (self.first.row..=self.last.row).contains(&cell.row)
    }

    /// Of hexes, the second column is half a row lower than the first.
    fn centre(&self, cell: Cell) -> Point {
        let inset = if self.hexes {
            point(2.0 / 3.0, 0.5 + f32::from(cell.column % 2) / 2.0)
        } else {
            point(0.5, 0.5)
        };
        let across = f32::from(cell.column) - f32::from(self.first.column) + inset.x;
        let down = f32::from(cell.row) - f32::from(self.first.row) + inset.y;
        point(self.area.left + across * self.step.x, self.area.top + down * self.step.y)
    }

    fn corners(&self, cell: Cell) -> Vec<Point> {
        const HEX: &[(f32, f32)] =
            &[(-4.0, 0.0), (-2.0, -3.0), (2.0, -3.0), (4.0, 0.0), (2.0, 3.0), (-2.0, 3.0)];
        const SQUARE: &[(f32, f32)] = &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)];
        let sixths = if self.hexes { HEX } else { SQUARE };
        sixths
            .iter()
            .map(|(x, y)| self.centre(cell) + point(x * self.step.x / 6.0, y * self.step.y / 6.0))
            .collect()
    }

    /// Each cell's name would deface an image, so there it is kept for close-ups.
    fn draw_grid(&self, canvas: &mut Canvas, on_image: bool, close_up: bool) {
        let (columns, rows) =
            (self.first.column..=self.last.column, self.first.row..=self.last.row);
        let cells =
            || columns.clone().flat_map(|column| rows.clone().map(move |row| Cell { column, row }));
        cells().filter(|_| !on_image).for_each(|cell| canvas.polygon(&self.corners(cell), VELLUM));
        for cell in cells() {
            let corners = self.corners(cell);
            if on_image {
                // Light under dark, to show on any ground.
                canvas.outline(&corners, VELLUM.opacity(0.25).pen(3.5));
            }
            canvas.outline(
                &corners,
                if on_image { INK.opacity(0.3).pen(1.3) } else { SEPIA.opacity(0.4).pen(1.0) },
            );
        }
        for cell in cells().filter(|_| !on_image || close_up) {
            let font = match on_image {
                true => {
                    Face::Sans.sized((self.step.y * 0.18).clamp(15.0, 22.0), SEPIA).haloed(VELLUM)
                }
                false => Face::Sans.sized((self.step.y * 0.17).max(9.0), SEPIA.opacity(0.85)),
            };
            canvas.text(
                &cell.to_string(),
                self.centre(cell) - point(0.0, self.step.y * 0.38),
                Align::Centre,
                font,
            );
        }
        let largest = (self.area.width() / 55.0).clamp(20.0, 26.0);
        let font = Face::SerifBold.sized((self.step.x.min(self.step.y) * 0.55).min(largest), INK);
        for column in columns.clone() {
            let x = self.centre(Cell { column, ..self.first }).x;
            for y in [self.area.top - 16.0, self.area.bottom + 16.0] {
                canvas.text(&Cell::letters(column), point(x, y), Align::Centre, font);
            }
        }
        for row in rows.clone() {
            for (column, x) in [
                (self.first.column, self.area.left - 20.0),
                (self.last.column, self.area.right + 20.0),
            ] {
                canvas.text(
                    &(row + 1).to_string(),
                    point(x, self.centre(Cell { column, row }).y),
                    Align::Centre,
                    font,
                );
            }
        }
    }

    /// Each counter's centre and radius. Those that share a cell stand in a ring.
    fn spots<'b>(&self, board: &'b Board) -> Vec<(&'b Counter, Point, f32)> {
        let room = self.step.x.min(self.step.y);
        let spot = |counter: &'b Counter| {
            let stack: Vec<_> =
                board.counters.iter().filter(|other| other.at == counter.at).collect();
            let nth = stack.iter().position(|other| other.tag == counter.tag).unwrap_or(0);
            let (out, radius) = if stack.len() == 1 {
                (0.0, 0.3)
            } else {
                (0.27, 0.3 / (stack.len() as f32).sqrt())
            };
            let way = Point::bearing(270.0 + 360.0 * nth as f32 / stack.len() as f32);
            (
                counter,
                self.centre(counter.at) + way * (out * room),
                (radius * room).clamp(10.0, 34.0),
            )
        };
        board.counters.iter().filter(|counter| self.shows(counter.at)).map(spot).collect()
    }
}

/// Seats differ in shape as well as in colour.
fn livery(owner: Option<SeatId>, centre: Point, radius: f32) -> (Vec<Point>, Colour) {
    const SHAPES: [(u8, f32, f32); 5] =
        [(4, 45.0, 1.25), (24, 0.0, 1.0), (4, 0.0, 1.25), (6, 0.0, 1.1), (5, 0.0, 1.15)];
    let nth = owner.map(|seat| usize::from(seat.0));
    let (sides, first, reach) = nth.map_or((8, 22.5, 1.0), |nth| SHAPES[nth % SHAPES.len()]);
    let corner = |n: u8| {
        centre + Point::bearing(first + 360.0 * f32::from(n) / f32::from(sides)) * (radius * reach)
    };
    (
        (0..sides).map(corner).collect(),
        nth.map_or(NEUTRAL, |nth| Colour::hex(COLOURS[nth % COLOURS.len()])),
    )
}

/// A hidden counter is hollow. It returns the colour in which to write on it.
fn token(
    canvas: &mut Canvas,
    owner: Option<SeatId>,
    hidden: bool,
    centre: Point,
    radius: f32,
) -> Colour {
    let (shape, colour) = livery(owner, centre, radius);
    canvas.outline(&shape, VELLUM.pen(5.0));
    canvas.polygon(&shape, if hidden { VELLUM } else { colour });
    canvas.outline(&shape, if hidden { colour.pen(2.5).dashed(4.0, 5.0) } else { INK.pen(1.5) });
    if hidden { colour } else { VELLUM }
}

/// A numbered unit goes by its number, since its initials would be its neighbour's too.
fn initials(name: &str) -> String {
    match name.split_whitespace().collect::<Vec<_>>()[..] {
        [first, ..] if first.len() <= 4 && first.chars().all(|c| "IVX".contains(c)) => first.into(),
        [first, ..] if first.starts_with(|c: char| c.is_ascii_digit()) => {
            first.chars().take_while(char::is_ascii_digit).take(3).collect()
        }
        [only] => only.chars().take(2).collect(),
        ref words => words.iter().take(3).filter_map(|word| word.chars().next()).collect(),
    }
}

fn draw_counters(canvas: &mut Canvas, frame: &Frame, board: &Board) {
    let spots = frame.spots(board);
    let mut crowd = Obstacles { bounds: frame.area, ..Obstacles::default() };
    for &(counter, centre, radius) in &spots {
        crowd.pieces.push(Capsule { radius: radius * 1.1, ..Capsule::line(centre, centre) });
        if let Some(from) =
            counter.from.filter(|from| frame.shows(*from)).map(|from| frame.centre(from))
        {
            let tip = centre + (from - centre).unit() * (radius * 1.3);
            let width = (radius * 0.15).max(3.0);
            canvas.line(&[from, tip], VELLUM.opacity(0.7).pen(width * 2.0));
            canvas.arrow(
                &[from, tip],
                livery(counter.tag.owner, centre, radius).1.pen(width),
                width * 5.0,
            );
            crowd.lines.push(Capsule::line(from, tip));
        }
    }
    for &(counter, centre, radius) in &spots {
        let ink = token(canvas, counter.tag.owner, counter.seen_by.is_some(), centre, radius);
        let font = Face::SansBold.sized(radius * 0.85, ink);
        squeezed(canvas, &initials(&counter.tag.name), centre, Align::Centre, font, radius * 1.6);
    }
    let font = Face::SansBold.sized((frame.area.width() / 60.0).clamp(15.0, 26.0), INK);
    let label = |((counter, ..), piece): (&(&Counter, Point, f32), &Capsule)| Label {
        piece: *piece,
        width: font.width(&counter.tag.name) + 10.0,
        height: font.size * 1.4,
        side: point(0.0, 1.0),
    };
    let labels: Vec<_> =
        spots.iter().zip(&crowd.pieces).filter(|_| spots.len() <= MOST_LABELS).map(label).collect();
    for ((counter, centre, radius), place) in spots.iter().zip(crowd.place(&labels)) {
        let Some(place) = place else { continue };
        let colour = livery(counter.tag.owner, *centre, *radius).1;
        canvas.line(&[place.leader.from, place.leader.to], colour.pen(1.5));
        canvas.block(place.rect, VELLUM);
        canvas.border(place.rect, 1.0, colour);
        canvas.text(&counter.tag.name, place.rect.centre(), Align::Centre, font);
    }
}

/// No picture until there is a map.
pub fn draw(view: &View, board: &Board, focus: Option<Cell>) -> Result<Vec<Picture>, DrawError> {
    let (state, Some(grid)) = (&view.known, board.grid) else { return Ok(Vec::new()) };
    let image = state.backdrop.as_ref().and_then(|backdrop| backdrop.pixels().ok());
    let bounds = Frame::bounds(grid, focus);
    let image = image.map(|image| {
        if focus.is_some() { image.close_up(Frame::part_of(&image, grid, bounds)) } else { image }
    });
    let frame = Frame::new(grid, image.as_ref().map(|image| (image.width, image.height)), bounds);
    let width = (frame.area.right + frame.area.left).ceil();
    let seats = state
        .seats
        .iter()
        .filter(|seat| !seat.is_umpires())
        .map(|seat| ((Some(seat.id), false), 28.0, seat.name.clone()));
    let hidden = board
        .counters
        .iter()
        .any(|it| it.seen_by.is_some())
        .then(|| ((None, true), 28.0, "Not seen by all".into()));
    let legend = Legend::new(seats.chain(hidden), width - MARGIN);
    let height = (frame.area.bottom + MARGIN + legend.height() + 12.0).ceil();

    let mut canvas = Canvas::new(width as u32, height as u32, PARCHMENT)?;
    sheet_edge(&mut canvas, Rect::new(0.0, 0.0, width, height));
    let whose = view.seat.map(|seat| {
        format!(", as {} sees it", if view.is_gm() { "the GM" } else { state.name(seat) })
    });
    let title = format!("Turn {}{}", state.turn, whose.unwrap_or_default());
    squeezed(
        &mut canvas,
        &title,
        point(width / 2.0, 52.0),
        Align::Centre,
        Face::SerifBold.sized(30.0, INK),
        width - MARGIN,
    );
    if let Some(image) = &image {
        canvas.paste(image, point(frame.area.left, frame.area.top));
        canvas.border(frame.area, 2.0, INK);
    }
    frame.draw_grid(&mut canvas, image.is_some(), focus.is_some());
    draw_counters(&mut canvas, &frame, board);
    legend.draw(
        &mut canvas,
        point(width / 2.0, frame.area.bottom + 44.0),
        |canvas, &(owner, hidden), centre| {
            token(canvas, owner, hidden, centre, 10.0);
        },
    );
    let counters = join(board.counters.iter().map(|counter| wording::counter(view, counter)), "; ");
    let alt = format!("{title}. A map of {grid}. {counters}");
    Ok(vec![canvas.finish(format!("turn-{:02}.png", state.turn), alt.trim_end())?])
}

#[test]
fn numbered_units_go_by_their_numbers() {
    let names = ["I Corps", "III Corps", "21st Foot", "Old Guard", "Ivan"];
    assert_eq!(names.map(initials), ["I", "III", "21", "OG", "Iv"]);
}
