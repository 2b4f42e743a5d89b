//! The campaign map. It is drawn from a view, so it can show no more than its viewer may know.

mod blocks;
mod country;
mod film;
mod foot;
mod margins;

pub use film::film;

use super::board::{Track, Way};
use super::force::View;
use super::orders::Plan;
use super::rules::movement::Pace;
use super::setup::{Army, Hex, Setup};
use super::wording;
use crate::map::{
    Canvas, Colour, DrawError, HexGrid, INK, PARCHMENT, Picture, Point, Rect, Size, Still, point,
    sheet_edge,
};
use crate::text::join;

const WIDTH: f32 = 1720.0;
const MARGIN: f32 = 34.0;
/// The band above the map, for the cartouche and the victory track.
const HEAD: f32 = 218.0;
/// Lengths on the map are given for hexes this far apart.
const PITCH: f32 = 200.0;
const ROW: f32 = 0.866;
const TALLEST: f32 = 2200.0;

fn colour(army: Army) -> Colour {
    Colour::hex(if army == Army::British { 0xb22a22 } else { 0x1f4788 })
}

/// Where the map lies on the sheet.
struct Frame<'a> {
    setup: &'a Setup,
    window: Rect,
    grid: HexGrid,
    /// How much larger than usual everything is.
    zoom: f32,
}

impl<'a> Frame<'a> {
    fn new(setup: &'a Setup, focus: Option<Hex>) -> Self {
        let spot = |hex: Hex| {
            point(
                f32::from(setup[hex].column) + f32::from(setup[hex].row) / 2.0,
                -f32::from(setup[hex].row) * ROW,
            )
        };
        let extent = match focus {
            Some(hex) => Rect::centred(spot(hex), 4.2, 3.0),
            None => Rect::around(setup.hexes().map(spot)).unwrap_or_default().grown(0.66),
        };
        let room = WIDTH - 2.0 * MARGIN;
        let pitch = (room / extent.width()).min(TALLEST / extent.height()).min(2.0 * PITCH);
        let window = Rect::new(MARGIN, HEAD, room, ((extent.height() + 0.2) * pitch).round());
        let origin = window.centre() - (extent.centre() - point(0.0, 0.09)) * pitch;
        Self {
            setup,
            window,
            grid: HexGrid { origin, radius: pitch / 3f32.sqrt(), tilt: -30.0 },
            zoom: pitch / PITCH,
        }
    }

    /// A point given in hexes east and rows north.
    fn spot(&self, [east, north]: [f32; 2]) -> Point {
        self.grid.origin + point(east, -north * ROW) * self.grid.pitch()
    }

    fn centre(&self, hex: Hex) -> Point {
        let (column, row) = (f32::from(self.setup[hex].column), f32::from(self.setup[hex].row));
        self.spot([column + row / 2.0, row])
    }

    fn near(&self, hex: Hex, right: f32, down: f32) -> Point {
        self.centre(hex) + point(right, down) * self.zoom
    }

    /// The hexes that can be seen, at least in part.
    fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.setup
            .hexes()
            .filter(|&hex| self.window.grown(self.grid.radius).contains(self.centre(hex)))
    }
}

/// The view as it would be after a plan's moves, with those moves as its army's tracks.
fn previewed(view: &View, plan: &Plan) -> View {
    let Some(own) = view.own.as_ref().filter(|_| !plan.moves.is_empty()) else {
        return view.clone();
    };
    let (mut board, force) = plan.after(&view.board, own);
    let way = |pace| if pace == Pace::Sea { Way::Sea } else { Way::March };
    board.tracks.retain(|track| track.army != own.army);
    board.tracks.extend(Track::tally(
        own.army,
        plan.moves.iter().map(|step| (way(step.pace), step.path())),
    ));
    View { board, own: Some(force), ..view.clone() }
}

/// The hexes that hold too many faces for each to be named on the whole map.
pub fn close_ups(view: &View) -> Vec<Hex> {
    const MOST: usize = 4;
    view.board.setup.hexes().filter(|&hex| blocks::is_crowded(view, hex)).take(MOST).collect()
}

pub fn draw(view: &View, focus: Option<Hex>, plan: Option<&Plan>) -> Result<Picture, DrawError> {
    let view = &plan.map_or_else(|| view.clone(), |plan| previewed(view, plan));
    let whose = view.own.as_ref().map(|own| format!("-{}", own.army.side().id)).unwrap_or_default();
    let place = focus.map(|hex| format!("-close-{}", hex.0)).unwrap_or_default();
    let name = format!("turn-{:02}{whose}{place}.png", view.board.turn);
    paint(view, focus, plan.is_some(), Size::Full)?.finish(name, &alt(view))
}

pub fn still(view: &View) -> Result<Still, DrawError> {
    paint(view, None, false, Size::Still)?.still()
}

fn paint(
    view: &View,
    focus: Option<Hex>,
    is_preview: bool,
    size: Size,
) -> Result<Canvas, DrawError> {
    let board = &view.board;
    let frame = Frame::new(&board.setup, focus);
    let foot = foot::Foot::new(view);
    let window = frame.window;
    let sheet = Rect::new(0.0, 0.0, WIDTH, (window.bottom + foot.height() + MARGIN).round());
    let mut canvas = Canvas::sized(size, sheet.width() as u32, sheet.height() as u32, PARCHMENT)?;

    country::draw(&mut canvas, &frame);
    pieces(&mut canvas, &frame, view);
    if focus.is_none() {
        margins::off_map(&mut canvas, &frame, board);
    }
    canvas.surround(window, PARCHMENT);
    canvas.border(window, 2.0, INK);
    margins::heading(&mut canvas, view, is_preview);
    foot.draw(&mut canvas, window.bottom);
    sheet_edge(&mut canvas, sheet);
    Ok(canvas)
}

/// All that can move or change hands.
fn pieces(canvas: &mut Canvas, frame: &Frame<'_>, view: &View) {
    blocks::tracks(canvas, frame, view);
    country::places(canvas, frame, &view.board);
    blocks::draw(canvas, frame, view);
}

fn alt(view: &View) -> String {
    let (board, setup) = (&view.board, &*view.board.setup);
    let army = |army: Army| {
        let place = |hex: Hex| match view.faces(army, hex) {
            faces if faces.len() < board.counts[hex][army].into() => {
                format!("{} at {}", board.counts[hex][army], setup[hex].name)
            }
            faces => format!("{} at {}", wording::strengths(setup, faces), setup[hex].name),
        };
        let held = setup.hexes().filter(|&hex| board.holds(army, hex));
        format!("{army} blocks: {}.", join(held.map(place), "; "))
    };
    let armies = join(Army::BOTH.map(army), " ");
    format!("Map of {}, {}. {armies}", setup.title, wording::season(board))
}
