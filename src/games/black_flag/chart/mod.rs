//! The tactical display: a scope that frames the action, with the convoy's progress above and the
//! cockpit below.

mod craft;
mod film;
mod frame;
mod panels;
mod scope;
mod tags;

pub use film::film;

use frame::Frame;

use super::board::{Board, Craft, Pilot};
use super::bot;
use super::orders::{Plan, label};
use super::plot::Plot;
use super::wording::{gist, lettered_gist, status};
use crate::engine::SeatId;
use crate::map::{Canvas, Colour, DrawError, Face, Font, Picture, Rect, Size, Still};
use crate::text::join;

const WIDTH: f32 = 1200.0;
const MARGIN: f32 = 28.0;
const SCOPE: Rect = Rect { left: 62.0, top: 168.0, right: WIDTH - MARGIN, bottom: 1188.0 };

const VOID: Colour = Colour::hex(0x05080f);
const SPACE: Colour = Colour::hex(0x0a1322);
const PANEL: Colour = Colour::hex(0x0f1a2c);
const GRID: Colour = Colour::hex(0x172740);
const RULE: Colour = Colour::hex(0x2f4a6e);
const DIM: Colour = Colour::hex(0x8aa0bf);
const BRIGHT: Colour = Colour::hex(0xeef4ff);
const PILOT: Colour = Colour::hex(0x55d6ff);
const CONVOY: Colour = Colour::hex(0x6fe39b);
const PIRATE: Colour = Colour::hex(0xff5d52);
const HEAT: Colour = Colour::hex(0xff9b3d);
/// Moves A, B and C.
const LETTERS: [Colour; 3] = [Colour::hex(0xffd84d), Colour::hex(0xff8fd8), Colour::hex(0xb3a6ff)];

/// With more pilots than this to fly, their moves are listed, and drawn only in their own views.
const MOST_LETTERED: usize = 2;

const fn plain(size: f32, colour: Colour) -> Font {
    Face::Sans.sized(size, colour)
}

const fn bold(size: f32, colour: Colour) -> Font {
    Face::SansBold.sized(size, colour)
}

/// A move that has not been made: a lettered one, or a draft.
struct Route<'a> {
    pilot: &'a Pilot,
    /// `A`, or `2A` beside another pilot's. A draft has none.
    mark: String,
    title: String,
    gist: String,
    colour: Colour,
    plot: Plot<'a>,
}

struct Scene<'a> {
    board: &'a Board,
    routes: Vec<Route<'a>>,
    /// The lettered moves of a crew that is too large for them all to be drawn.
    listed: Vec<Route<'a>>,
    focus: Option<Craft>,
}

impl<'a> Scene<'a> {
    fn of(board: &'a Board) -> Self {
        Self { board, routes: Vec::new(), listed: Vec::new(), focus: None }
    }
}

fn lettered(board: &Board, seat: Option<SeatId>) -> Vec<Route<'_>> {
    let mut pilots = board.awaited();
    if pilots.iter().any(|pilot| Some(pilot.seat) == seat) {
        pilots.retain(|pilot| Some(pilot.seat) == seat);
    }
    let mut routes = Vec::new();
    for &pilot in &pilots {
        let number = if pilots.len() > 1 { pilot.id.0.to_string() } else { String::new() };
        for it in bot::lettered(board, pilot) {
            let colour = LETTERS["ABC".find(it.letter).unwrap_or(0)];
            routes.push(Route {
                pilot,
                mark: format!("{number}{}", it.letter),
                title: label(&it),
                gist: lettered_gist(board, pilot, &it),
                colour,
                plot: it.plot,
            });
        }
    }
    routes
}

fn drafted<'a>(board: &'a Board, pilot: &'a Pilot, plan: &Plan) -> Option<Route<'a>> {
    let flight = plan.flight.clone().unwrap_or_else(|| bot::flight(board, pilot));
    let plot = Plot::of(board, pilot, &flight).ok().filter(|_| board.is_waiting_for(pilot))?;
    let (title, gist) = ("Your draft".into(), gist(board, pilot, &plot));
    Some(Route { pilot, mark: String::new(), title, gist, colour: LETTERS[0], plot })
}

pub fn draw(
    board: &Board,
    seat: Option<SeatId>,
    focus: Option<Craft>,
    plan: Option<&Plan>,
) -> Result<Picture, DrawError> {
    let staged = plan.zip(seat).and_then(|(plan, seat)| Some((plan, plan.stage(board, seat)?)));
    let scene = match &staged {
        Some((plan, (board, index))) => Scene {
            routes: drafted(board, &board.pilots[*index], plan).into_iter().collect(),
            focus,
            ..Scene::of(board)
        },
        None if focus.is_some() => Scene { focus, ..Scene::of(board) },
        None => with_routes(board, seat),
    };
    paint(&scene, Size::Full)?.finish(format!("round-{:02}.png", board.round), &alt(&scene))
}

pub fn still(board: &Board, seat: Option<SeatId>) -> Result<Still, DrawError> {
    paint(&with_routes(board, seat), Size::Still)?.still()
}

fn with_routes(board: &Board, seat: Option<SeatId>) -> Scene<'_> {
    match lettered(board, seat) {
        listed if listed.len() > MOST_LETTERED * LETTERS.len() => {
            Scene { listed, ..Scene::of(board) }
        }
        routes => Scene { routes, ..Scene::of(board) },
    }
}

fn paint(scene: &Scene, size: Size) -> Result<Canvas, DrawError> {
    let mut canvas = Canvas::sized(size, WIDTH as u32, panels::height(scene) as u32, VOID)?;
    let frame = Frame::around(scene);
    scope::draw(&mut canvas, scene, frame);
    tags::draw(&mut canvas, scene, frame);
    panels::draw(&mut canvas, scene, frame);
    Ok(canvas)
}

fn alt(Scene { board, routes, listed, .. }: &Scene<'_>) -> String {
    let routes = routes.iter().map(|it| format!(" {} {}: {}.", it.mark, it.title, it.gist));
    let listed = listed.iter().map(|it| format!(" {} {}.", it.mark, it.title));
    format!(
        "A tactical display. {}{}",
        status(board).replace("**", "").replace('\n', " "),
        join(routes.chain(listed), "")
    )
}
