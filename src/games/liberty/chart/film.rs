//! A turn as an animation: the marches in their order, and each battle shot by shot.

use super::country::{self, GOLD};
use super::{Frame, MARGIN, WIDTH, blocks, colour, margins, pieces};
use crate::engine::Filmed;
use crate::games::liberty::board::{Approach, Board, Stage, Track, Volley, Way};
use crate::games::liberty::force::{Shown, View};
use crate::games::liberty::setup::{Army, Setup};
use crate::games::liberty::wording;
use crate::map::{
    Align, Canvas, Face, Film, INK, PARCHMENT, Point, Rect, VELLUM, Vector, along, point, rounded,
    sheet_edge, star,
};
use crate::text::count;

const FRAMES_A_MARCH: u8 = 8;

enum Beat<'a> {
    March(&'a Track),
    Fire(&'a Volley),
}

/// What happened from one board to the next, in order.
fn beats<'a>(before: &Board, after: &'a Board) -> Vec<Beat<'a>> {
    let was_cleared = before.stage == Stage::Actions(before.first()) && before.phase != after.phase
        || !after.tracks.starts_with(&before.tracks)
        || !after.volleys.starts_with(&before.volleys);
    let (marched, fired) =
        if was_cleared { (0, 0) } else { (before.tracks.len(), before.volleys.len()) };
    let mut volleys = after.volleys.iter().skip(fired).peekable();
    let mut beats = Vec::new();
    for (nth, track) in after.tracks.iter().enumerate().skip(marched) {
        beats.extend(std::iter::from_fn(|| volleys.next_if(|it| it.tracks <= nth)).map(Beat::Fire));
        beats.push(Beat::March(track));
    }
    beats.extend(volleys.map(Beat::Fire));
    beats
}

pub fn film(views: &[View]) -> Filmed {
    let steps = views.array_windows().map(|[from, to]| (from, beats(&from.board, &to.board)));
    let steps: Vec<_> = steps.filter(|(_, beats)| !beats.is_empty()).collect();
    let (Some(&(first, _)), Some(last)) = (steps.first(), views.last()) else { return Ok(None) };
    let frame = Frame::new(&first.board.setup, None);
    let sheet = Rect::new(0.0, 0.0, WIDTH, frame.window.bottom + MARGIN);
    let mut film = Film::new(sheet, frame.window, PARCHMENT, |canvas| {
        country::draw(canvas, &frame);
        canvas.surround(frame.window, PARCHMENT);
        canvas.border(frame.window, 2.0, INK);
        margins::heading(canvas, first, false);
        sheet_edge(canvas, sheet);
    })?;
    let mut tracks = Vec::new();
    for (nth, (before, beats)) in steps.iter().enumerate() {
        let mut view = View { shown: Vec::new(), ..View::clone(before) };
        view.board.fields.clear();
        view.board.tracks = tracks;
        if nth == 0 {
            let season = wording::season(&view.board);
            film.frame(&season, Film::HELD, |canvas| pieces(canvas, &frame, &view));
        }
        for beat in beats {
            match beat {
                Beat::March(track) => march(&mut film, &frame, &mut view, track),
                Beat::Fire(volley) => fire(&mut film, &frame, &mut view, volley),
            }
        }
        tracks = view.board.tracks;
    }
    let score = last.board.score();
    let (supply, towns) = (score.supply, count(score.towns, "key town", "key towns"));
    let caption = format!("The British hold {supply} supply and {towns}");
    film.finish(&caption, |canvas| pieces(canvas, &frame, last)).map(Some)
}

fn march(film: &mut Film, frame: &Frame<'_>, view: &mut View, track: &Track) {
    let &[from, .., to] = track.path.as_slice() else { return };
    let (army, number) = (track.army, track.count as u8);
    let verb = match track.way {
        Way::March => "march",
        Way::Sea => "voyage",
        Way::Retreat => "retreat",
        Way::Regroup => "regroup",
        Way::Home => "return",
    };
    let (start, end) = (&frame.setup[from].name, &frame.setup[to].name);
    let caption =
        format!("{army} {verb}: {} from {start} to {end}", count(number, "block", "blocks"));
    let left = &mut view.board.counts[from][army];
    *left = left.saturating_sub(number);
    let route = rounded(&blocks::route(frame, track));
    for nth in 0..=FRAMES_A_MARCH {
        let at = along(&route, f32::from(nth) / f32::from(FRAMES_A_MARCH));
        let pause = if nth == FRAMES_A_MARCH { Film::HELD / 2 } else { Film::MOVING };
        film.frame(&caption, pause, |canvas| {
            pieces(canvas, frame, view);
            for place in (0..number).map(|nth| f32::from(nth) - f32::from(number - 1) / 2.0) {
                let centre = at + point(place * 34.0, 14.0 + place * 10.0) * frame.zoom;
                blocks::back(canvas, centre, 66.0 * frame.zoom, army);
            }
        });
    }
    let there = &mut view.board.counts[to][army];
    *there = there.saturating_add(number);
    view.board.enter(army, to, Approach::Sea);
    view.board.tracks.push(track.clone());
}

fn fire(film: &mut Film, frame: &Frame<'_>, view: &mut View, volley: &Volley) {
    let setup = frame.setup;
    let result = match volley.hit.len() {
        0 => "misses".to_owned(),
        hits => format!("scores {}", count(hits, "hit", "hits")),
    };
    let caption = format!("{} {result}", setup[volley.firer].name);
    let pause = if volley.hit.is_empty() { Film::HELD / 2 } else { Film::HELD };
    film.frame(&caption, pause, |canvas| {
        pieces(canvas, frame, view);
        battle_board(canvas, frame, volley);
    });
    for &(fallen, _) in volley.faces.iter().filter(|(_, strength)| *strength == 0) {
        let left = &mut view.board.counts[volley.hex][setup[fallen].army];
        *left = left.saturating_sub(1);
    }
}

/// The two armies face to face, on a panel in the half of the map that the battle is not in.
fn battle_board(canvas: &mut Canvas, frame: &Frame<'_>, volley: &Volley) {
    let (setup, window, at) = (frame.setup, frame.window, frame.centre(volley.hex));
    let sides = Army::BOTH
        .map(|army| Vec::from_iter(volley.faces.iter().filter(|(id, _)| setup[*id].army == army)));
    let rows = sides.iter().map(Vec::len).max().unwrap_or(1) as f32;
    let pitch = (window.height() * 0.45 / rows).min(84.0);
    let (width, height) = (940.0, 120.0 + pitch * rows);
    let is_north = at.y < window.centre().y;
    let top = if is_north { window.bottom - height - 24.0 } else { window.top + 24.0 };
    let panel = Rect::new(window.left + 24.0, top, width, height);
    let rim = at + (panel.nearest(at) - at).unit() * frame.grid.radius;
    canvas.line(&[panel.nearest(at), rim], INK.pen(5.0));
    canvas.ring(at, frame.grid.radius, GOLD.pen(12.0));
    margins::panel(canvas, panel);
    let title = format!("{}, round {}", setup[volley.hex].name, volley.round);
    let (heading, font) = (point(panel.centre().x, top + 54.0), Face::SerifBold.sized(48.0, INK));
    canvas.squeezed(&title, heading, Align::Centre, font, width - 60.0);

    let mut strips = Vec::new();
    for (side, left) in sides.iter().zip([panel.left + 30.0, panel.right - 350.0]) {
        for (nth, &&(id, strength)) in side.iter().enumerate() {
            let strip = Rect::new(left, top + 102.0 + pitch * nth as f32, 320.0, pitch - 14.0);
            strips.push((Shown { id, strength }, strip));
        }
    }
    exchange(canvas, setup, volley, &strips, panel.centre().x);
}

/// The faces, with the firer in gold and an arrow to each block that it hit.
fn exchange(canvas: &mut Canvas, setup: &Setup, volley: &Volley, strips: &[(Shown, Rect)], x: f32) {
    let inner = |strip: Rect| strip.nearest(point(x, strip.centre().y));
    let firer = strips.iter().find(|(face, _)| face.id == volley.firer).map(|&(_, strip)| strip);
    firer.into_iter().for_each(|strip| canvas.block(strip.grown(9.0), GOLD));
    for &(face, strip) in strips {
        blocks::face(canvas, strip, setup, face);
        let hits = volley.hit.iter().filter(|&&id| id == face.id).count();
        let Some(firer) = firer.filter(|_| hits > 0) else { continue };
        let burst: Point = inner(strip) + point(44.0 * (x - strip.left).signum(), 0.0);
        let pen = colour(setup[volley.firer].army).pen(7.0);
        canvas.arrow(&[inner(firer), burst.step_to(inner(firer), 42.0)], pen, 30.0);
        canvas.polygon(&star(burst, 44.0, 9, 0.7), GOLD);
        canvas.text(&format!("−{hits}"), burst, Align::Centre, Face::SansBold.sized(36.0, INK));
        if face.strength == 0 {
            canvas.polygon(&strip.corners(), VELLUM.opacity(0.55));
        }
    }
}
