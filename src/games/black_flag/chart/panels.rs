//! What surrounds the scope: the convoy's progress, the rulers, the moves, each cockpit and the
//! key.

use super::craft::{self, Placement};
use super::scope::{ESCORT_RING, beam};
use super::{
    BRIGHT, CONVOY, DIM, Frame, GRID, HEAT, MARGIN, PANEL, PILOT, PIRATE, RULE, Route, SCOPE,
    SPACE, Scene, VOID, WIDTH, bold, plain,
};
use crate::games::black_flag::board::{Board, Ending, Fate, FlashKind, Pilot, Voyage};
use crate::games::black_flag::pirate::Posture;
use crate::games::black_flag::ship::Fitted;
use crate::games::black_flag::space::{SIDE, Spot};
use crate::map::{Align, Canvas, Point, Rect, point};
use crate::text::{capitalise, count, join};

const INNER: f32 = WIDTH - 2.0 * MARGIN;
pub const BELOW_SCOPE: f32 = SCOPE.bottom + 42.0;
/// The banner counts a larger wave by class, since its names would be too small to read.
const MOST_NAMED: usize = 4;
const ROUTE_HEIGHT: f32 = 52.0;
const COCKPIT_HEIGHT: f32 = 116.0;
const LETTERS_HEIGHT: f32 = 68.0;
const KEY_HEIGHT: f32 = 58.0;

pub fn height(scene: &Scene<'_>) -> f32 {
    BELOW_SCOPE
        + ROUTE_HEIGHT * (scene.routes.len() + usize::from(inbound(scene.board).is_some())) as f32
        + scene.board.pilots.iter().map(|pilot| cockpit_height(scene, pilot)).sum::<f32>()
        + KEY_HEIGHT
}

/// The heading and the rulers. It also trims whatever the scope drew beyond its edge.
pub fn surround(canvas: &mut Canvas, board: &Board, frame: Frame) {
    canvas.surround(SCOPE, VOID);
    canvas.border(SCOPE, 2.0, RULE);
    rulers(canvas, frame);
    heading(canvas, board);
    progress(canvas, board);
}

pub fn draw(canvas: &mut Canvas, scene: &Scene<'_>, frame: Frame) {
    surround(canvas, scene.board, frame);
    let mut top = BELOW_SCOPE;
    // Beneath the scope, where it can hide nothing.
    if let Some(text) = inbound(scene.board) {
        let banner = Rect::new(MARGIN, top + 2.0, INNER, ROUTE_HEIGHT - 10.0);
        canvas.block(banner, VOID.toward(PIRATE, 0.14));
        canvas.border(banner, 1.0, PIRATE);
        canvas.squeezed(&text, banner.centre(), Align::Centre, bold(26.0, PIRATE), INNER - 24.0);
        top += ROUTE_HEIGHT;
    }
    for it in &scene.routes {
        route(canvas, it, top);
        top += ROUTE_HEIGHT;
    }
    for pilot in &scene.board.pilots {
        let height = cockpit_height(scene, pilot);
        let panel = Rect::new(MARGIN, top + 6.0, INNER, height - 10.0);
        cockpit(canvas, scene.board, pilot, panel);
        list(canvas, &letters(scene, pilot), panel.bottom - LETTERS_HEIGHT - 3.0);
        top += height;
    }
    key(canvas, top + KEY_HEIGHT / 2.0 - 2.0);
}

fn rulers(canvas: &mut Canvas, frame: Frame) {
    let font = plain(20.0, DIM);
    for cm in (0..=SIDE as u8).step_by(10) {
        let Point { x, y, .. } = frame.at(Spot::cm(cm.into(), cm.into()));
        if (SCOPE.left..=SCOPE.right).contains(&x) {
            canvas.text(&cm.to_string(), point(x, SCOPE.bottom + 20.0), Align::Centre, font);
        }
        if (SCOPE.top..=SCOPE.bottom).contains(&y) {
            canvas.text(&cm.to_string(), point(SCOPE.left - 10.0, y), Align::Right, font);
        }
    }
}

fn heading(canvas: &mut Canvas, board: &Board) {
    let title = board.terms.title.to_uppercase();
    canvas.squeezed(&title, point(MARGIN, 46.0), Align::Left, bold(42.0, BRIGHT), 700.0);
    let (goal, colour) = match board.ending {
        Some(Ending::Delivered) => ("MISSION COMPLETE".to_owned(), CONVOY),
        Some(_) => ("MISSION FAILED".to_owned(), PIRATE),
        None if board.is_won() => ("Won: the rest pay a bonus".to_owned(), CONVOY),
        None => (format!("{} of {} must escape", board.needed(), board.freighters.len()), DIM),
    };
    let (right, when) = (WIDTH - MARGIN, format!("ROUND {} · WAVE {}", board.round, board.waves));
    canvas.text(&when, point(right, 32.0), Align::Right, bold(27.0, PILOT));
    canvas.text(&goal, point(right, 64.0), Align::Right, plain(24.0, colour));
}

fn progress(canvas: &mut Canvas, board: &Board) {
    let each = (INNER + 12.0) / board.freighters.len().max(1) as f32;
    for (nth, freighter) in board.freighters.iter().enumerate() {
        let panel = Rect::new(MARGIN + each * nth as f32, 92.0, each - 12.0, 62.0);
        let y = freighter.at.y();
        let (note, share, colour) = match freighter.voyage {
            Voyage::UnderWay => (format!("{} cm to go", (SIDE - y).ceil()), y / SIDE, CONVOY),
            Voyage::Escaped => ("SAFE".to_owned(), 1.0, CONVOY),
            Voyage::Captured => ("CAPTURED".to_owned(), y / SIDE, PIRATE),
        };
        canvas.block(panel, PANEL);
        let at = point(panel.left + 12.0, panel.top + 22.0);
        canvas.text(&freighter.id.to_string(), at, Align::Left, bold(25.0, colour));
        let is_under_way = freighter.voyage == Voyage::UnderWay;
        let font = if is_under_way { plain(22.0, BRIGHT) } else { bold(22.0, colour) };
        canvas.text(&note, point(panel.right - 12.0, panel.top + 22.0), Align::Right, font);
        let bar = Rect::new(panel.left + 12.0, panel.bottom - 19.0, panel.width() - 24.0, 9.0);
        canvas.block(bar, GRID);
        canvas.block(Rect { right: bar.left + bar.width() * share.min(1.0) as f32, ..bar }, colour);
    }
}

/// The banner of the pirates that have been rolled and have yet to deploy.
fn inbound(board: &Board) -> Option<String> {
    let coming = Vec::from_iter(board.pirates.iter().filter(|it| it.posture == Posture::Inbound));
    let names = if coming.len() <= MOST_NAMED {
        join(coming.iter().map(|pirate| format!("{} {}", pirate.id, pirate.kind.class.name)), " · ")
    } else {
        let mut classes = Vec::from_iter(coming.iter().map(|pirate| &pirate.kind.class.name));
        classes.sort();
        let alike = classes.chunk_by(|a, b| a == b);
        join(alike.map(|all| count(all.len(), all[0], &format!("{}s", all[0]))), " · ")
    };
    (!names.is_empty() && board.ending.is_none())
        .then(|| format!("INBOUND FROM THE NORTH:  {names}"))
}

/// Each pilot's lettered moves, which go at the foot of their cockpit.
fn letters<'s, 'a>(scene: &'s Scene<'a>, pilot: &Pilot) -> Vec<&'s Route<'a>> {
    scene.listed.iter().filter(|route| route.pilot.id == pilot.id).collect()
}

fn cockpit_height(scene: &Scene<'_>, pilot: &Pilot) -> f32 {
    COCKPIT_HEIGHT + if letters(scene, pilot).is_empty() { 0.0 } else { LETTERS_HEIGHT }
}

fn list(canvas: &mut Canvas, routes: &[&Route<'_>], top: f32) {
    let each = INNER / 3.0;
    for (nth, route) in routes.iter().enumerate() {
        let at = point(MARGIN + each * nth as f32 + 36.0, top + LETTERS_HEIGHT / 2.0);
        craft::badge(canvas, at, route.mark.trim_start_matches(char::is_numeric), route.colour);
        let (font, room) = (bold(27.0, route.colour), each - 72.0);
        canvas.squeezed(&route.title, at + point(30.0, -15.0), Align::Left, font, room);
        let lead = capitalise(route.gist.split("; ").next().unwrap_or_default());
        canvas.squeezed(&lead, at + point(30.0, 15.0), Align::Left, plain(23.0, BRIGHT), room);
    }
}

fn route(canvas: &mut Canvas, route: &Route<'_>, top: f32) {
    let mut at = point(MARGIN, top + ROUTE_HEIGHT / 2.0 - 2.0);
    if !route.mark.is_empty() {
        craft::badge(canvas, at + point(22.0, 0.0), &route.mark, route.colour);
        at.x += 56.0;
    }
    let font = bold(26.0, route.colour);
    canvas.text(&route.title, at, Align::Left, font);
    at.x += font.width(&route.title) + 18.0;
    let gist = capitalise(&route.gist);
    let (font, room) = (plain(23.0, BRIGHT), WIDTH - MARGIN - at.x);
    match &font.wrapped(&gist, room)[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            canvas.text(first, at - point(0.0, 12.0), Align::Left, font);
            canvas.squeezed(&rest.join(" "), at + point(0.0, 12.0), Align::Left, font, room);
        }
        _ => canvas.text(&gist, at, Align::Left, font),
    }
}

fn cockpit(canvas: &mut Canvas, board: &Board, pilot: &Pilot, panel: Rect) {
    let ship = &pilot.ship;
    canvas.block(panel, PANEL);
    let edge = if board.is_waiting_for(pilot) { PILOT } else { RULE };
    canvas.block(Rect { right: panel.left + 5.0, ..panel }, edge);
    let line = |x: f32| point(panel.left + x, panel.top + 27.0);
    let icon = Placement::upright(point(panel.left + 52.0, panel.top + 51.0), 34.0);
    let font = bold(27.0, if pilot.is_flying() { PILOT } else { DIM });
    canvas.text(&pilot.id.to_string(), line(104.0), Align::Left, font);
    canvas.text(&ship.build.name, line(224.0), Align::Left, plain(22.0, DIM));
    if !pilot.is_flying() {
        craft::ghost(canvas, icon, &ship.build.name, RULE);
        let fate = if pilot.fate == Fate::Destroyed { "SHOT DOWN" } else { "WITHDRAWN" };
        return canvas.text(fate, line(104.0) + point(0.0, 46.0), Align::Left, bold(25.0, PIRATE));
    }
    craft::pilot(canvas, icon, &ship.build.name);
    if pilot.token {
        craft::token(canvas, line(338.0), 12.0);
    }
    let gauges = [
        ("Hull", ship.hull, ship.full_hull, 372.0, 250.0),
        ("Power", ship.power(), ship.build.power, 740.0, 130.0),
    ];
    for (name, left, full, x, width) in gauges {
        let text = format!("{name} {left}");
        canvas.text(&text, line(x + 96.0), Align::Right, plain(22.0, BRIGHT));
        let colour = if name == "Hull" && left <= full / 3 { PIRATE } else { PILOT };
        let bar = Rect::new(panel.left + x + 106.0, panel.top + 18.0, width, 18.0);
        craft::gauge(canvas, bar, left, full, colour);
    }
    let evasion = format!("Evasion {}", ship.evasion);
    canvas.text(&evasion, line(panel.width() - 14.0), Align::Right, plain(22.0, BRIGHT));
    let each = (panel.width() - 110.0) / ship.parts.len().max(1) as f32;
    for (nth, fitted) in ship.parts.iter().enumerate() {
        let left = panel.left + 104.0 + each * nth as f32;
        part(canvas, fitted, Rect::new(left, panel.top + 54.0, each - 8.0, 42.0));
    }
}

fn part(canvas: &mut Canvas, part: &Fitted, chip: Rect) {
    const CUBE: f32 = 14.0;
    let colour = match part.is_ready() {
        true => BRIGHT,
        false if part.disabled => PIRATE,
        false => DIM,
    };
    canvas.block(chip, if part.disabled { VOID.toward(PIRATE, 0.14) } else { SPACE });
    canvas.border(chip.grown(-1.0), 1.0, if part.disabled { PIRATE } else { RULE });
    let room = chip.width() - 16.0 - CUBE * f32::from(part.cubes.count().div_ceil(2));
    let middle = chip.centre().y;
    let at = point(chip.left + 8.0, middle);
    canvas.squeezed(&part.card.name, at, Align::Left, plain(22.0, colour), room);
    if part.disabled {
        let ends = [chip.left + 5.0, chip.right - 5.0].map(|x| point(x, middle + 1.0));
        canvas.line(&ends, PIRATE.pen(2.0));
    }
    for nth in 0..part.cubes.count() {
        let at = point(
            chip.right - 12.0 - CUBE * f32::from(nth / 2),
            chip.centre().y + CUBE * (f32::from(nth % 2) - 0.5),
        );
        cube(canvas, at, nth >= part.cubes.power);
    }
}

/// Power is square and heat is round.
fn cube(canvas: &mut Canvas, at: Point, heat: bool) {
    match heat {
        true => canvas.disc(at, 6.0, HEAT),
        false => canvas.block(Rect::centred(at, 11.0, 11.0), PILOT),
    }
}

fn key(canvas: &mut Canvas, level: f32) {
    type Symbol = fn(&mut Canvas, Point);
    fn ray(canvas: &mut Canvas, at: Point, kind: FlashKind) {
        let colour = if kind == FlashKind::Steal { PIRATE } else { PILOT };
        beam(canvas, at - point(20.0, 0.0), at + point(16.0, 0.0), kind, colour);
    }
    let entries: [(&str, f32, Symbol); 8] = [
        ("Range 1", 32.0, |canvas, at| craft::circle(canvas, at, 14.0, ESCORT_RING)),
        ("escort", 22.0, |canvas, at| craft::token(canvas, at, 12.0)),
        ("gun arc", 34.0, |canvas, at| {
            let apex = at + point(0.0, 12.0);
            let wedge = [craft::arc(apex, 24.0, -45.0, 45.0), vec![apex]].concat();
            canvas.polygon(&wedge, PILOT.opacity(0.3));
        }),
        ("hit", 52.0, |canvas, at| ray(canvas, at, FlashKind::Gun { damage: 1 })),
        ("missiles", 42.0, |canvas, at| ray(canvas, at, FlashKind::Missiles)),
        ("steal", 42.0, |canvas, at| ray(canvas, at, FlashKind::Steal)),
        ("power", 12.0, |canvas, at| cube(canvas, at, false)),
        ("heat", 12.0, |canvas, at| cube(canvas, at, true)),
    ];
    let font = plain(21.0, DIM);
    let filled: f32 =
        entries.iter().map(|(meaning, width, _)| width + 8.0 + font.width(meaning)).sum();
    let (mut x, gap) = (MARGIN, (INNER - filled) / (entries.len() - 1) as f32);
    for (meaning, width, symbol) in entries {
        symbol(canvas, point(x + width / 2.0, level));
        canvas.text(meaning, point(x + width + 8.0, level), Align::Left, font);
        x += width + 8.0 + font.width(meaning) + gap;
    }
}
