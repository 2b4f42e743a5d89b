//! An admiral's plans on the chart: the way that each takes his fleet, and the ships that it is after.

use super::super::board::Board;
use super::super::hex::Hex;
use super::super::ship::ShipId;
use super::frame::{Frame, PAGE_WIDTH, centre};
use super::page::Page;
use super::scene::Scene;
use super::survey;
use crate::engine::planner::Letter;
use crate::engine::planner::marks::{BADGE, KEY_ROW, SHAFT};
use crate::map::{Canvas, DrawError, Pen, Picture, Point, Rect, Vector, point, roomiest, rounded};

/// In hex radii. If a fleet moves less than this, the arrow is its flagship's.
const SHORTEST: f32 = 4.0;
/// Between arrows that set out from one place, in hex radii.
const ABREAST: f32 = 1.7;
const MARGIN: f32 = 104.0;

/// One plan, as the board has it.
pub struct Voyage {
    pub letter: Letter,
    pub title: String,
    /// The fleet's bows now, and after each turn.
    pub stations: Vec<Vec<Hex>>,
    /// The hexes that the flagship passes through.
    pub flag: Vec<Hex>,
    /// The ships that it is after, or protects.
    pub objects: Vec<ShipId>,
}

/// One plan, laid out on the world.
#[derive(Clone, Debug)]
pub struct Route {
    pub letter: Letter,
    pub title: String,
    /// Empty if even the flagship stays where she is.
    pub path: Vec<Point>,
    /// A loop round the ships that it is after, or round a flagship that stays.
    pub ring: Vec<Point>,
    pub badge: Point,
}

/// A loop that keeps `clear` of these points all the way round.
fn loop_round(points: &[Point], clear: f32) -> Vec<Point> {
    let edge = |step: u8| {
        let way = Point::bearing(f32::from(step) * 10.0);
        let furthest = points.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
        furthest.map(|&at| at + way * clear)
    };
    (0..=36).filter_map(edge).collect()
}

impl Route {
    fn of(board: &Board, voyage: &Voyage, nth: f32, badges: &[Point]) -> Self {
        let world = |bows: &Vec<Hex>| Vec::from_iter(bows.iter().map(|&bow| centre(bow)));
        let middle = |bows: &Vec<Hex>| Point::mean(world(bows)).unwrap_or_default();
        let mut path: Vec<Point> = voyage.stations.iter().map(middle).collect();
        path.dedup_by(|later, earlier| later.distance(*earlier) < ABREAST);
        let made = |path: &[Point]| match path {
            [from, .., to] => *to - *from,
            _ => Point::default(),
        };
        if made(&path).length() < SHORTEST {
            path = world(&voyage.flag);
            path.dedup();
        }
        let way = made(&path);
        let mut ringed: Vec<Point> =
            voyage.objects.iter().map(|&ship| survey::pose(board[ship].berth).centre).collect();
        if way.length() < ABREAST {
            let here = voyage.stations.first().map(middle);
            ringed.extend(path.first().copied().or(here).filter(|_| voyage.objects.is_empty()));
            path.clear();
        }
        let aside = way.unit().right() * ((nth - 1.0) * ABREAST.min(way.length() / 10.0));
        let path = rounded(&Vec::from_iter(path.into_iter().map(|at| at + aside)));
        let ring = loop_round(&ringed, 2.2 + 0.7 * nth);
        let ships = board.on_map().map(|ship| survey::pose(ship.berth).centre);
        let taken: Vec<Point> = ships.chain(badges.iter().copied()).collect();
        let line = if path.is_empty() { &ring } else { &path };
        let badge = roomiest(line, &[0.55, 0.65, 0.45, 0.75, 0.35, 0.25, 0.85, 0.15], &taken, 5.0);
        Self { letter: voyage.letter, title: voyage.title.clone(), path, ring, badge }
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Frame) {
        canvas.line(&frame.path(&self.ring), Pen { width: SHAFT * 0.65, ..self.letter.pen() });
        self.letter.draw_arrow(canvas, &frame.path(&self.path));
    }

    pub fn badge_room(&self, frame: Frame) -> Rect {
        Rect::centred(frame.at(self.badge), 2.0 * BADGE, 2.0 * BADGE)
    }
}

pub fn key_height(routes: &[Route]) -> f32 {
    KEY_ROW * routes.len() as f32
}

pub fn draw_key(canvas: &mut Canvas, routes: &[Route], top: f32) {
    for (route, row) in routes.iter().zip(0_u8..) {
        let left = point(MARGIN, top + KEY_ROW * (f32::from(row) + 0.5));
        route.letter.draw_key(canvas, &route.title, left, PAGE_WIDTH - 2.0 * MARGIN);
    }
}

pub fn draw_plans(board: &Board, voyages: &[Voyage]) -> Result<Picture, DrawError> {
    let mut routes: Vec<Route> = Vec::new();
    for (voyage, nth) in voyages.iter().zip(0_u8..) {
        let badges: Vec<Point> = routes.iter().map(|route| route.badge).collect();
        routes.push(Route::of(board, voyage, nth.into(), &badges));
    }
    // Last turn's wakes and fire would be taken for plans.
    let scene = Scene { routes, ..survey::at_rest(board) };
    let ships = scene.pieces.iter().filter(|piece| piece.is_current).map(|it| it.pose.centre);
    let lines = scene.routes.iter().flat_map(|route| route.path.iter().chain(&route.ring));
    let entries = scene.entries.iter().map(|entry| centre(entry.through));
    let subject = Rect::around(ships.chain(lines.copied()).chain(entries)).unwrap_or_default();
    let page = Page::new(&scene, Frame::around(subject.grown(1.0)), Some("your plans".into()));
    page.draw(format!("turn-{:02}-plans.png", board.turn))
}
