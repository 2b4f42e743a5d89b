//! The tactical display: a scope that frames the action, with the convoy's progress above and the
//! cockpit below.

mod alt;
mod craft;
mod frame;
mod panels;
mod scope;
mod tags;

use frame::Frame;

use super::board::{Board, Craft, Pilot};
use super::bot;
use super::orders::{Plan, label};
use super::plot::Plot;
use crate::engine::SeatId;
use crate::map::{Canvas, Colour, DrawError, Face, Font, Picture, Rect};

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

/// With more pilots than this to fly, each must ask for their own view to see their moves.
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
    colour: Colour,
    plot: Plot<'a>,
}

struct Scene<'a> {
    board: &'a Board,
    routes: Vec<Route<'a>>,
    focus: Option<Craft>,
}

fn lettered(board: &Board, seat: Option<SeatId>) -> Vec<Route<'_>> {
    let mut pilots = board.awaited();
    if pilots.iter().any(|pilot| Some(pilot.seat) == seat) {
        pilots.retain(|pilot| Some(pilot.seat) == seat);
    }
    let mut routes = Vec::new();
    for &pilot in pilots.iter().filter(|_| pilots.len() <= MOST_LETTERED) {
        let number = if pilots.len() > 1 { pilot.id.0.to_string() } else { String::new() };
        for it in bot::lettered(board, pilot) {
            let colour = LETTERS["ABC".find(it.letter).unwrap_or(0)];
            routes.push(Route {
                pilot,
                mark: format!("{number}{}", it.letter),
                title: label(&it),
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
    Some(Route { pilot, mark: String::new(), title: "Your draft".into(), colour: LETTERS[0], plot })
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
            board,
            routes: drafted(board, &board.pilots[*index], plan).into_iter().collect(),
            focus,
        },
        None => Scene {
            board,
            routes: if focus.is_some() { Vec::new() } else { lettered(board, seat) },
            focus,
        },
    };
    let mut canvas = Canvas::new(WIDTH as u32, panels::height(&scene) as u32, VOID)?;
    let frame = Frame::around(&scene);
    scope::draw(&mut canvas, &scene, frame);
    tags::draw(&mut canvas, &scene, frame);
    panels::draw(&mut canvas, &scene, frame);
    canvas.finish(format!("round-{:02}.png", board.round), &alt::describe(&scene))
}
