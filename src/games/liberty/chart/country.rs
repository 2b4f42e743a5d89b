//! The ground: waters, woods, roads, hexes and towns.

use super::{Frame, colour};
use crate::games::liberty::board::Board;
use crate::games::liberty::setup::{Army, Hex, Terrain};
use crate::map::{
    Align, Canvas, Colour, Face, INK, PARCHMENT, Point, Rect, SEPIA, VELLUM, Vector, point,
    rounded, star,
};

const WATER: Colour = Colour::hex(0xb9d3d4);
const SHORE: Colour = Colour::hex(0x45707e);
const BEYOND: Colour = Colour::hex(0xeadcba);
const WILD: Colour = Colour::hex(0xe2e2bb);
const LEAF: Colour = Colour::hex(0x7f9a5e);
const BOUGH: Colour = Colour::hex(0x445c36);
pub const GOLD: Colour = Colour::hex(0xe2ab2d);

const BANKS: f32 = 13.0;
const STREAM: f32 = 9.0;

/// From -1 to 1, and always the same for the same seed, so that one position is always one picture.
fn wobble(seed: usize) -> f32 {
    let mixed = (seed as u32).wrapping_add(1).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as f32 / 127.5 - 1.0
}

/// A line as a pen would wander along it.
fn wandering(from: Point, to: Point, sway: f32, seed: usize) -> Vec<Point> {
    let (across, bends) =
        ((to - from).unit().right(), (from.distance(to) / (sway * 3.5)).clamp(1.0, 60.0) as usize);
    let bend = |nth: usize| {
        from.toward(to, nth as f32 / bends as f32) + across * (sway * wobble(seed * 61 + nth))
    };
    [from].into_iter().chain((1..bends).map(bend)).chain([to]).collect()
}

pub fn tree(canvas: &mut Canvas, foot: Point, size: f32) {
    let crown = [
        (0.0, -2.0),
        (0.42, -1.15),
        (0.22, -1.15),
        (0.62, -0.3),
        (-0.62, -0.3),
        (-0.22, -1.15),
        (-0.42, -1.15),
    ];
    let crown = crown.map(|(x, y)| foot + point(x, y) * size);
    canvas.line(&[foot, foot - point(0.0, size * 0.4)], BOUGH.pen(size * 0.16));
    canvas.polygon(&crown, LEAF);
    canvas.outline(&crown, BOUGH.pen(size * 0.1));
}

pub fn river(canvas: &mut Canvas, course: &[Point]) {
    canvas.line(course, SHORE.pen(BANKS));
    canvas.line(course, WATER.pen(STREAM));
}

pub fn road(canvas: &mut Canvas, course: &[Point], zoom: f32) {
    canvas.line(course, SEPIA.pen(3.5 * zoom).dashed(9.0 * zoom, 8.0 * zoom));
}

pub fn draw(canvas: &mut Canvas, frame: &Frame<'_>) {
    let (setup, zoom) = (frame.setup, frame.zoom);
    let corners = |hex| frame.grid.corners(frame.centre(hex));
    canvas.block(frame.window, BEYOND);
    backwoods(canvas, frame);
    for hex in frame.hexes() {
        let fill = if setup[hex].wild { WILD } else { VELLUM.toward(PARCHMENT, 0.5) };
        canvas.polygon(&corners(hex), fill);
    }
    let sides = |wanted: Terrain| {
        let from = move |a: Hex| {
            setup[a]
                .sides
                .iter()
                .filter(move |&&(b, terrain)| a < b && terrain == wanted)
                .map(move |&(b, _)| (a, b))
        };
        setup.hexes().flat_map(from).map(|(a, b)| {
            (frame.centre(a), frame.centre(b), usize::from(a.0) * 256 + usize::from(b.0))
        })
    };
    let course = |(a, b, seed)| rounded(&wandering(a, b, 11.0 * zoom, seed));
    sides(Terrain::Clear).for_each(|side| road(canvas, &course(side), zoom));
    // Lakes go between the rivers' banks and their water, so that each river opens into its lake.
    let rivers: Vec<_> = sides(Terrain::Water).map(course).collect();
    rivers.iter().for_each(|course| canvas.line(course, SHORE.pen(BANKS * zoom)));
    setup.waters.iter().for_each(|shore| water(canvas, frame, shore));
    rivers.iter().for_each(|course| canvas.line(course, WATER.pen(STREAM * zoom)));
    for hex in frame.hexes() {
        canvas.outline(&corners(hex), SEPIA.opacity(0.55).pen(1.8 * zoom));
    }

    let mut trees = Vec::new();
    for (a, b, seed) in sides(Terrain::Forest) {
        let (middle, across) = (a.toward(b, 0.5), (b - a).unit());
        for (nth, along) in [-42.0, -25.0, -8.0, 8.0, 25.0, 42.0].into_iter().enumerate() {
            let aside = if nth % 2 == 0 { 5.0 } else { -5.0 } + 2.0 * wobble(seed * 7 + nth);
            trees.push((
                middle + (across.right() * along + across * aside + point(0.0, 10.0)) * zoom,
                10.5 + 1.5 * wobble(seed + nth),
            ));
        }
    }
    trees.retain(|(foot, _)| frame.window.grown(50.0).contains(*foot));
    trees.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    trees.into_iter().for_each(|(foot, size)| tree(canvas, foot, size * zoom));

    for caption in &setup.captions {
        let font = if caption.water {
            Face::SerifItalic.sized(27.0 * zoom, SHORE)
        } else {
            Face::Serif.sized(30.0 * zoom, SEPIA)
        };
        let text = font.fitted(&caption.text, 600.0 * zoom);
        canvas.text(&text, frame.spot(caption.at), Align::Centre, font);
    }
}

/// Faint hills and trees for the country that is out of play.
fn backwoods(canvas: &mut Canvas, frame: &Frame<'_>) {
    let (zoom, pen) = (frame.zoom, BEYOND.toward(SEPIA, 0.38).pen(1.6 * frame.zoom));
    let lettered = |at: Point| {
        frame.setup.captions.iter().any(|caption| {
            Rect::centred(frame.spot(caption.at), 400.0 * zoom, 90.0 * zoom).contains(at)
        })
    };
    for nth in 0..40 * 40 {
        let (east, north) = ((nth % 40) as f32 * 0.42 - 2.0, (nth / 40) as f32 * 0.4 - 1.0);
        let at = frame.spot([east + 0.17 * wobble(nth * 3), north + 0.13 * wobble(nth * 3 + 1)]);
        let in_play = || {
            frame.setup.hexes().any(|hex| frame.centre(hex).distance(at) < frame.grid.radius * 1.15)
        };
        let by_compass = at.distance(super::margins::compass_centre(frame)) < 125.0;
        if !frame.window.contains(at) || lettered(at) || by_compass || in_play() {
            continue;
        }
        let on = |x: f32, y: f32| at + point(x, y) * zoom;
        match wobble(nth * 3 + 2) {
            ..-0.45 => {
                let hill = [(-26.0, 8.0), (-12.0, 0.0), (-2.0, -24.0), (10.0, 0.0), (26.0, 8.0)];
                canvas.line(&rounded(&hill.map(|(x, y)| on(x, y))), pen);
                for x in [0.0, 5.0, 10.0] {
                    canvas.line(&[on(x, x * 1.3 - 12.0), on(x - 2.0, 8.0)], pen);
                }
            }
            0.1.. => {
                canvas.line(&[on(0.0, 10.0), on(0.0, 2.0)], pen);
                canvas.outline(&[on(0.0, -14.0), on(7.0, 2.0), on(-7.0, 2.0)], pen);
            }
            _ => {}
        }
    }
}

/// Engravers shaded a shore with level strokes.
fn water(canvas: &mut Canvas, frame: &Frame<'_>, shore: &[[f32; 2]]) {
    let ring: Vec<Point> = shore.iter().chain(shore.first()).map(|&at| frame.spot(at)).collect();
    let rough = ring
        .array_windows()
        .enumerate()
        .flat_map(|(nth, &[a, b])| wandering(a, b, 5.0 * frame.zoom, nth).into_iter().skip(1));
    let coast = rounded(&rough.collect::<Vec<_>>());
    canvas.outline(&coast, SEPIA.opacity(0.16).pen(13.0 * frame.zoom));
    canvas.polygon(&coast, WATER);
    canvas.hatch(&coast, point(1.0, 0.0), 8.0 * frame.zoom, SHORE.opacity(0.16).pen(1.0));
    canvas.outline(&coast, SHORE.pen(2.2 * frame.zoom));
}

/// A British town is a shield and an American one a roundel. A key town stands on a gold star.
pub fn town(canvas: &mut Canvas, at: Point, holder: Army, supply: u8, key: bool, zoom: f32) {
    if key {
        let rays = star(at, 30.0 * zoom, 8, 0.7);
        canvas.polygon(&rays, GOLD);
        canvas.outline(&rays, INK.pen(1.5 * zoom));
    }
    let radius = if supply > 0 { 16.0 } else { 9.0 } * zoom;
    if holder == Army::British {
        let walls = [
            (-0.9, -0.95),
            (0.9, -0.95),
            (0.9, 0.35),
            (0.6, 0.85),
            (0.0, 1.25),
            (-0.6, 0.85),
            (-0.9, 0.35),
        ]
        .map(|(x, y)| at + point(x, y) * radius);
        canvas.polygon(&walls, colour(holder));
        canvas.outline(&walls, INK.pen(2.0 * zoom));
    } else {
        canvas.disc(at, radius, colour(holder));
        canvas.ring(at, radius, INK.pen(2.0 * zoom));
    }
    if supply > 0 {
        let font = Face::SerifBold.sized(24.0 * zoom, VELLUM);
        canvas.text(&supply.to_string(), at, Align::Centre, font);
    }
}

pub fn anchor(canvas: &mut Canvas, at: Point, zoom: f32) {
    canvas.text("⚓", at, Align::Centre, Face::Sans.sized(36.0 * zoom, INK).haloed(VELLUM));
}

pub fn places(canvas: &mut Canvas, frame: &Frame<'_>, board: &Board) {
    let (setup, zoom) = (frame.setup, frame.zoom);
    for hex in frame.hexes() {
        let place = &setup[hex];
        let near = |right, down| frame.near(hex, right, down);
        let font = match board.control(hex) {
            Some(holder) => {
                let is_key = setup.key_towns.contains(&hex);
                town(canvas, near(0.0, -70.0), holder, place.supply, is_key, zoom);
                Face::SerifBold.sized(25.0 * zoom, INK)
            }
            None => Face::SerifItalic.sized(24.0 * zoom, INK.toward(SEPIA, 0.5)),
        };
        if place.port {
            anchor(canvas, near(45.0, -64.0), zoom);
        }
        let (font, room) =
            (font.haloed(VELLUM), if place.home.is_some() { 204.0 } else { 176.0 } * zoom);
        // A town's badge lies where a first line would go.
        let wraps = place.home.is_none() && font.width(&place.name) > room;
        let (first, last) =
            place.name.rsplit_once(' ').filter(|_| wraps).unwrap_or(("", &place.name));
        canvas.squeezed(first, near(0.0, -55.0), Align::Centre, font, room);
        canvas.squeezed(last, near(0.0, -30.0), Align::Centre, font, room);
        if let Some(code) = place.also.first() {
            let font = Face::Serif.sized(17.0 * zoom, SEPIA).haloed(VELLUM);
            canvas.text(code, near(0.0, 86.0), Align::Centre, font);
        }
    }
}

/// A patch of its colour, for the key.
pub fn wilderness(canvas: &mut Canvas, at: Point) {
    let patch = Rect::centred(at, 32.0, 28.0);
    canvas.block(patch, WILD);
    canvas.border(patch, 1.0, SEPIA);
}
