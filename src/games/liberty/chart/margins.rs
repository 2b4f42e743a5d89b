//! Above the map and in its corner: the title, the victory track, the piles and a compass.

use super::country::GOLD;
use super::{Frame, blocks, colour};
use crate::engine::par::by;
use crate::games::liberty::board::Board;
use crate::games::liberty::force::View;
use crate::games::liberty::setup::{Army, Pile};
use crate::games::liberty::wording;
use crate::map::{Align, Canvas, Face, INK, Point, Rect, SEPIA, VELLUM, Vector, cartouche, point};

pub fn panel(canvas: &mut Canvas, rect: Rect) {
    canvas.block(rect, VELLUM);
    canvas.border(rect, 2.0, INK);
    canvas.border(rect.grown(-6.0), 1.0, SEPIA);
}

pub fn heading(canvas: &mut Canvas, view: &View, preview: bool) {
    let board = &view.board;
    let when = format!("{}{}", if preview { "Preview: " } else { "" }, wording::season(board));
    cartouche(canvas, Rect::new(40.0, 38.0, 780.0, 162.0), &board.setup.title, &when);
    victory_track(canvas, board);
}

fn victory_track(canvas: &mut Canvas, board: &Board) {
    let (setup, score) = (&*board.setup, board.score());
    let (high, low) = (setup.british_at_least, setup.american_at_most);
    let all = setup.places.iter().map(|place| u16::from(place.supply)).sum();
    let towns = setup.key_towns.len() as u16;
    let rows = [
        ("British supply", 72.0, all, score.supply, low.supply, high.supply),
        ("British key towns", 128.0, towns, score.towns, low.towns, high.towns),
    ];
    for (title, level, most, now, low, high) in rows {
        canvas.text(title, point(1082.0, level), Align::Right, Face::SerifItalic.sized(26.0, INK));
        let width = (584.0 / f32::from(most + 1)).min(42.0);
        for n in 0..=most {
            let cell = Rect::new(1096.0 + f32::from(n) * width, level - 21.0, width, 42.0);
            let wins =
                if n >= high { Some(Army::British) } else { (n <= low).then_some(Army::American) };
            let ground = wins.map_or(VELLUM, |army| colour(army).toward(VELLUM, 0.72));
            canvas.block(cell, ground);
            canvas.outline(&cell.corners(), INK.pen(1.5));
            if n == now {
                canvas.disc(cell.centre(), 19.0, GOLD);
                canvas.ring(cell.centre(), 19.0, INK.pen(3.0));
            }
            let face = if n == now { Face::SerifBold } else { Face::Serif };
            let font = face.sized(width * 0.55, INK);
            canvas.text(&n.to_string(), cell.centre(), Align::Centre, font);
        }
    }
    let ahead = setup.ahead(score).map_or("A draw".into(), |army| format!("{army} win"));
    let font = Face::SerifBold.sized(23.0, INK);
    canvas.text(&format!("{ahead} as it stands"), point(1680.0, 128.0), Align::Right, font);
    let rule = match setup.par.filter(|par| par.decides) {
        Some(par) => {
            let sides = Army::BOTH.map(Army::side);
            let [par, lead] = [par.lead, setup.lead(score)].map(|lead| by(lead, &sides));
            format!("Par decides: {par}. On points it is now {lead}.")
        }
        None => "British win: both at the red end. American win: both at the blue.".into(),
    };
    let font = Face::SerifItalic.sized(24.0, SEPIA);
    canvas.squeezed(&rule, point(1680.0, 180.0), Align::Right, font, 830.0);
}

/// The piles, the prisoners and a compass, in the north-west corner if the map leaves it free.
pub fn off_map(canvas: &mut Canvas, frame: &Frame<'_>, board: &Board) {
    let (setup, corner) = (frame.setup, point(frame.window.left + 22.0, frame.window.top + 22.0));
    let piles = Army::BOTH
        .into_iter()
        .flat_map(|army| Pile::ALL.map(|pile| (army, pile, board.pile(army, pile))));
    let piles: Vec<_> = piles.filter(|&(_, pile, count)| count > 0 || pile == Pile::Pool).collect();
    let font = Face::SerifItalic.sized(25.0, INK);
    let prisoners = board.prisoners.chunks(3).take(5).collect::<Vec<_>>();
    let height = 66.0
        + 42.0 * piles.len() as f32
        + if prisoners.is_empty() { 0.0 } else { 42.0 + 31.0 * prisoners.len() as f32 };
    let rect = Rect::new(corner.x, corner.y, 450.0, height);
    let free = |rect: Rect| {
        frame.hexes().all(|hex| !rect.grown(frame.grid.pitch() / 2.0).contains(frame.centre(hex)))
    };
    if !free(rect) {
        return;
    }
    panel(canvas, rect);
    let heading = Face::SerifBold.sized(25.0, INK);
    let title = if board.second_year() {
        "Replacements".into()
    } else {
        format!("Replacements, from {}", setup.year + 1)
    };
    let mut at = corner + point(22.0, 32.0);
    canvas.text(&title, at, Align::Left, heading);
    for (army, pile, count) in piles {
        at.y += 42.0;
        let name = if pile == Pile::Pool { format!("{army} pool") } else { pile.to_string() };
        canvas.text(&name, at, Align::Left, font);
        let step = (190.0 / count as f32).min(36.0);
        for nth in 0..count {
            blocks::back(canvas, at + point(232.0 + nth as f32 * step, 0.0), 30.0, army);
        }
    }
    if !prisoners.is_empty() {
        at.y += 44.0;
        canvas.text("Prisoners", at, Align::Left, heading);
    }
    for row in prisoners {
        at.y += 31.0;
        for (nth, &id) in row.iter().enumerate() {
            let font = Face::SerifItalic.sized(23.0, colour(setup[id].army));
            let at = at + point(nth as f32 * 138.0, 0.0);
            canvas.squeezed(&setup[id].name, at, Align::Left, font, 130.0);
        }
    }
    let rose = compass_centre(frame);
    if free(Rect::centred(rose, 120.0, 120.0)) {
        compass(canvas, rose);
    }
}

pub fn compass_centre(frame: &Frame<'_>) -> Point {
    point(frame.window.left + 602.0, frame.window.top + 132.0)
}

fn compass(canvas: &mut Canvas, at: Point) {
    canvas.ring(at, 44.0, SEPIA.pen(1.5));
    canvas.ring(at, 49.0, SEPIA.pen(2.5));
    for (first, length) in [(45.0, 46.0), (0.0, 72.0)] {
        for way in (0..4u8).map(|nth| Point::bearing(first + 90.0 * f32::from(nth))) {
            for (side, fill) in [(1.0, SEPIA), (-1.0, VELLUM)] {
                let blade = [at, at + way * length, at + (way + way.right() * side) * 10.0];
                canvas.polygon(&blade, fill);
                canvas.outline(&blade, INK.pen(1.2));
            }
        }
    }
    canvas.text("N", at - point(0.0, 90.0), Align::Centre, Face::SerifBold.sized(28.0, INK));
}
