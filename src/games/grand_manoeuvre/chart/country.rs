//! Terrain: hachured hills, woods, vineyards, streams, roads and villages.

use super::super::field::Field;
use super::super::geometry::{Cm, Spot, spot};
use super::super::ground::{Feature, HALF_WAY, Terrain};
use super::frame::Frame;
use super::livery::{FLAME, GOLD};
use crate::map::{Canvas, Colour, INK, Point, SEPIA, VELLUM, Vector, point};

pub const PLAIN: Colour = Colour::hex(0xf1ecd2);
const HEIGHT: Colour = Colour::hex(0xe6d6ab);
const SCRUB: Colour = Colour::hex(0xe0e2b4);
const FOREST: Colour = Colour::hex(0xc3d3a0);
const LEAF: Colour = Colour::hex(0x5d7a43);
const WATER: Colour = Colour::hex(0xa9cfdc);
const BANK: Colour = Colour::hex(0x4f86a0);
const YARD: Colour = Colour::hex(0xead9bd);
const ROOF: Colour = Colour::hex(0xa8705a);

/// The same number from -1 to 1 for the same place, so that a map is always drawn alike.
fn scatter(at: Spot, salt: u32) -> f32 {
    let mixed = ((at.x * 7.0) as u32).wrapping_mul(0x9e37_79b1)
        ^ ((at.y * 7.0) as u32 + salt * 977).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 22) as f32 / 511.5 - 1.0
}

/// On a very large table, symbols are fewer and bigger than life.
fn coarseness(frame: &Frame) -> f32 {
    (10.0 / frame.scale).max(1.0)
}

/// Places in staggered rows within a feature and within sight, from north to south.
fn sown(frame: &Frame, feature: &Feature, spacing: Cm, stray: Cm) -> Vec<Spot> {
    let (spacing, (low, high)) = (spacing * coarseness(frame), feature.bounds);
    let rows = (0..((high.y - low.y) / spacing) as u16 + 1).rev();
    let places = rows.flat_map(|row| {
        let start =
            spot(low.x + spacing * f32::from(row % 2) / 2.0, low.y + spacing * f32::from(row));
        (0..((high.x - low.x) / spacing) as u16 + 1)
            .map(move |column| start + spot(spacing * f32::from(column), 0.0))
    });
    let inside = |at: &Spot| {
        [spot(0.5, 0.0), spot(-0.5, 0.0), spot(0.0, 0.5), spot(0.0, -0.5)]
            .iter()
            .all(|&step| feature.holds(*at + step))
    };
    places
        .map(|at| at + spot(scatter(at, 1), scatter(at, 2)) * stray)
        .filter(|&at| frame.rect.grown(20.0).contains(frame.px(at)))
        .filter(inside)
        .collect()
}

pub fn draw(canvas: &mut Canvas, frame: &Frame, field: &Field) {
    let mut features: Vec<&Feature> = field.ground.features.iter().collect();
    features.sort_by_key(|feature| feature.terrain);
    let ways = features.iter().filter(|it| it.terrain.is_linear());
    let legs: Vec<&[Spot; 2]> = ways.flat_map(|way| way.points.array_windows()).collect();
    let off_the_ways = |mut places: Vec<Spot>, margin: Cm| {
        for &&[from, to] in &legs {
            places.retain(|&at| at.onto(from, to).distance(at) >= HALF_WAY + margin);
        }
        places
    };
    for &feature in &features {
        let outline = frame.path(&feature.points);
        match feature.terrain {
            Terrain::Hill => hill(canvas, frame, feature),
            Terrain::Rough => {
                canvas.polygon(&outline, SCRUB);
                canvas.outline(&outline, LEAF.opacity(0.55).pen(1.3).dashed(2.0, 5.0));
                for at in off_the_ways(sown(frame, feature, 2.2, 0.0), 0.4) {
                    vine(canvas, frame.px(at), frame.scale * coarseness(frame));
                }
            }
            Terrain::Wood => {
                canvas.polygon(&outline, FOREST);
                canvas.outline(&outline, LEAF.opacity(0.7).pen(1.3));
                for at in off_the_ways(sown(frame, feature, 2.1, 0.5), 0.5) {
                    let radius = frame.scale * coarseness(frame) * (0.62 + 0.12 * scatter(at, 3));
                    tree(canvas, frame.px(at), radius);
                }
            }
            Terrain::Village => {
                canvas.polygon(&outline, YARD);
                canvas.outline(&outline, SEPIA.pen(1.3).dashed(6.0, 4.0));
                for at in off_the_ways(sown(frame, feature, 1.9, 0.25), 0.35) {
                    house(canvas, frame, at, feature.burns(field.turn));
                }
            }
            Terrain::Stream => {
                canvas.line(&outline, BANK.pen(frame.scale * 1.1 + 2.5));
                canvas.line(&outline, WATER.pen(frame.scale * 1.1));
            }
            Terrain::Road => {
                canvas.line(&outline, SEPIA.pen(frame.scale * 1.1 + 3.0));
                canvas.line(&outline, VELLUM.pen(frame.scale * 1.1));
            }
        }
    }
}

/// Strokes that run down the slope, heaviest at the crest.
fn hill(canvas: &mut Canvas, frame: &Frame, feature: &Feature) {
    const PITCH: Cm = 0.55;
    canvas.polygon(&frame.path(&feature.points), HEIGHT);
    let edges = feature.points.iter().zip(feature.points.iter().cycle().skip(1));
    let mut rim: Vec<Spot> = Vec::new();
    let mut carried = 0.0;
    for (&from, &to) in edges {
        let length = from.distance(to);
        while carried < length {
            rim.push(from.toward(to, carried / length));
            carried += PITCH * coarseness(frame);
        }
        carried -= length;
    }
    let neighbour = |nth: usize, step: usize| rim[(nth + step) % rim.len()];
    for (nth, &foot) in
        rim.iter().enumerate().filter(|(_, at)| frame.rect.grown(80.0).contains(frame.px(**at)))
    {
        let along = (neighbour(nth, 4) - neighbour(nth, 4 * rim.len() - 4)).unit();
        let right = along.right();
        let uphill = if feature.holds(foot + right * 0.5) { right } else { -right };
        // The light falls from the north-west.
        let shade = 0.42 + 0.2 * uphill.dot(spot(-0.7, 0.7));
        for (from, to, weight) in [(0.0, 1.3, 0.08), (1.5, 3.0, 0.13)]
            .into_iter()
            .filter(|tier| tier.0 == 0.0 || nth % 5 != 0)
        {
            let (low, high) = (
                foot + uphill * (from + 0.15 * scatter(foot, 4)),
                foot + uphill * (to + 0.3 * scatter(foot, 5)),
            );
            if feature.holds(high + uphill * 1.5) {
                canvas.polygon(
                    &frame.path(&[low, high + along * weight, high - along * weight]),
                    SEPIA.opacity(shade + 0.15),
                );
            }
        }
    }
}

fn vine(canvas: &mut Canvas, foot: Point, scale: f32) {
    let pen = LEAF.opacity(0.7).pen(1.2);
    canvas.line(&[foot + point(0.0, 0.3) * scale, foot - point(0.0, 0.4) * scale], pen);
    canvas.line(
        &[point(-0.22, -0.25), point(0.2, -0.08), point(-0.18, 0.12)]
            .map(|bend| foot + bend * scale),
        pen,
    );
}

fn tree(canvas: &mut Canvas, centre: Point, radius: f32) {
    canvas.disc(centre + point(0.25, 0.3) * radius, radius, LEAF.opacity(0.45));
    canvas.disc(centre, radius, FOREST.toward(VELLUM, 0.2));
    canvas.ring(centre, radius, LEAF.pen(1.1));
}

fn house(canvas: &mut Canvas, frame: &Frame, at: Spot, burning: bool) {
    let along =
        Spot::bearing(90.0 + 14.0 * scatter(at, 6) + if scatter(at, 7) > 0.4 { 90.0 } else { 0.0 });
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| frame.px(at + along * (0.62 * x) + along.right() * (0.4 * y)));
    canvas.polygon(&corners, if burning { INK.toward(ROOF, 0.3) } else { ROOF });
    canvas.outline(&corners, INK.opacity(0.7).pen(1.0));
    if burning && scatter(at, 8) > -0.4 {
        let tongue =
            [(-0.5, 0.0), (-0.55, 0.6), (-0.2, 0.45), (0.1, 1.5), (0.55, 0.55), (0.45, 0.0)];
        for (size, colour) in [(1.0, FLAME), (0.5, GOLD)] {
            canvas.polygon(&tongue.map(|(x, y)| frame.px(at + spot(x, y) * size)), colour);
        }
    }
}
