//! The legend, which explains only what its picture shows.

use super::super::board::TieKind;
use super::super::hex::Hex;
use super::action;
use super::coast::{self, Ground};
use super::frame::{Frame, PAGE_WIDTH, centre};
use super::livery::{DEEP, Livery, SEA};
use super::scene::{Outcome, Piece, Scene};
use super::sea::row_name;
use super::tag::{self, HULL_GAUGE, RIGGING_GAUGE};
use super::vessel::{self, Fate, Look, Pose, Rig};
use crate::map::{Canvas, Colour, HexGrid, Legend, Point, Rect, point};

/// The hex radius at which symbols are drawn.
const SCALE: f32 = 21.0;

/// A sign that the key explains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Ship(Look),
    Ghost(Livery),
    Gauge(Colour),
    OutOfCommand,
    Wake(Colour),
    Shot(Colour, Outcome),
    Tie(TieKind),
    Arc,
    Ground(Ground),
    Current,
    Entry(Colour),
    Hex,
}

const STATES: usize = 11;

/// An entry for each state that a ship is in, pictured on a ship of her side that is in no other.
fn states(look: Look) -> [Option<(Symbol, &'static str)>; STATES] {
    let Look { rig, fate, damaged, burning, anchored, admiral, battery, livery } = look;
    let fresh = Look::fresh(livery);
    let states = [
        (admiral, Look { admiral, ..fresh }, "admiral"),
        (battery, Look { battery, ..fresh }, "battery"),
        (rig == Rig::Full, Look { rig, ..fresh }, "full sail"),
        (rig == Rig::Short, Look { rig, ..fresh }, "short sail"),
        (rig == Rig::Dismasted, Look { rig, ..fresh }, "dismasted"),
        (damaged, Look { damaged, ..fresh }, "damaged"),
        (burning, Look { burning, ..fresh }, "on fire"),
        (anchored, Look { anchored, ..fresh }, "at anchor"),
        (fate == Fate::Struck, Look { fate, ..fresh }, "struck"),
        (matches!(fate, Fate::Prize(_)), Look { fate, ..fresh }, "prize"),
        (fate == Fate::Sunk, Look { fate, ..fresh }, "sunk"),
    ];
    states.map(|(holds, look, meaning)| holds.then_some((Symbol::Ship(look), meaning)))
}

/// Each symbol in view, with its meaning.
pub fn entries(scene: &Scene, frame: Frame) -> Vec<(Symbol, &'static str)> {
    let shown: Vec<&Piece> = scene.pieces.iter().filter(|piece| frame.shows(piece.pose)).collect();
    let first_in_state = |nth: usize| shown.iter().find_map(|piece| states(piece.look)[nth]);
    let mut entries: Vec<_> = (0..STATES).filter_map(first_in_state).collect();
    if shown.iter().any(|piece| piece.gauges().is_some()) {
        entries.extend([
            (Symbol::Gauge(HULL_GAUGE), "hull left"),
            (Symbol::Gauge(RIGGING_GAUGE), "rigging left"),
        ]);
    }
    if shown.iter().any(|piece| piece.out_of_command) {
        entries.push((Symbol::OutOfCommand, "out of command"));
    }
    let moved = shown.iter().find(|piece| piece.track.len() > 1);
    entries.extend(moved.map(|piece| (Symbol::Wake(piece.look.livery.colour), "last move")));
    let plot = scene.plots.iter().find(|plot| frame.shows(plot.pose));
    entries.extend(plot.map(|plot| (Symbol::Ghost(plot.livery), "plotted move")));
    for (outcome, meaning) in [
        (Outcome::Hit, "hit"),
        (Outcome::Rake, "rake"),
        (Outcome::Miss, "miss"),
        (Outcome::Plotted, "plotted shot"),
    ] {
        let mut shots =
            scene.shots.iter().filter(|shot| frame.shows(shot.from) || frame.shows(shot.to));
        let shot = shots.find(|shot| shot.outcome == outcome);
        entries.extend(shot.map(|shot| (Symbol::Shot(shot.colour, outcome), meaning)));
    }
    for (tie, meaning) in [(TieKind::Grappled, "grappled"), (TieKind::Fouled, "fouled")] {
        let ties = scene.ties.iter().filter(|(kind, _)| *kind == tie);
        if ties.flat_map(|(_, ships)| ships).any(|&ship| frame.shows(ship)) {
            entries.push((Symbol::Tie(tie), meaning));
        }
    }
    if !scene.arcs.is_empty() {
        entries.push((Symbol::Arc, "broadside arc, with range"));
    }
    let grounds = [
        (Ground::Land, "land (our outline)"),
        (Ground::Rocks, "rocks (ours): sure to ground"),
        (Ground::Shoal, "shoal (ours): roll to ground"),
    ];
    for (ground, meaning) in grounds {
        if coast::in_view(frame, scene.sheets).any(|hex| Ground::at(scene, hex) == Some(ground)) {
            entries.push((Symbol::Ground(ground), meaning));
        }
    }
    entries.extend(scene.terms.current.map(|_| (Symbol::Current, "current")));
    let column =
        scene.entries.iter().find(|entry| frame.sea.contains(frame.at(centre(entry.through))));
    entries.extend(column.map(|entry| (Symbol::Entry(entry.livery.colour), "ships yet to enter")));
    entries
}

pub fn legend(scene: &Scene, frame: Frame) -> Legend<Symbol> {
    let example = scene.pieces.iter().find(|piece| piece.is_current && frame.shows(piece.pose));
    let example = example.map(|piece| (Symbol::Hex, spelt_out(piece.berth.bow)));
    let entries = entries(scene, frame).into_iter().map(|(it, meaning)| (it, meaning.to_owned()));
    let sized = entries.chain(example).map(|(symbol, meaning)| (symbol, symbol.width(), meaning));
    Legend::new(sized, PAGE_WIDTH - 120.0)
}

/// How a hex's name is read off the rulers.
fn spelt_out(hex: Hex) -> String {
    format!("{hex} is column {}, row {}", hex.column(), row_name(hex))
}

impl Symbol {
    fn width(self) -> f32 {
        match self {
            Self::OutOfCommand => 14.0,
            Self::Arc | Self::Hex | Self::Tie(_) | Self::Ground(_) => 42.0,
            Self::Shot(_, Outcome::Rake) => 92.0,
            _ => 74.0,
        }
    }

    pub fn draw(canvas: &mut Canvas, symbol: &Self, at: Point) {
        let pose = Pose { centre: at - point(3.0, 0.0), ahead: point(SCALE, 0.0) };
        let [tail, head] = [-0.45, 0.45].map(|share| at + point(share * symbol.width(), 0.0));
        match *symbol {
            Self::Ship(look) => {
                look.draw(canvas, pose);
                look.draw_aloft(canvas, pose);
            }
            Self::Ghost(livery) => {
                vessel::ghost(canvas, pose, livery);
                vessel::ghost_outline(canvas, pose, livery);
                canvas.arrow(&[tail, pose.at(1.15, 0.0)], livery.colour.pen(2.5), 12.0);
            }
            Self::Gauge(colour) => tag::gauge(canvas, at, 22.0, 0.65, colour),
            Self::OutOfCommand => tag::out_of_command(canvas, at, 28.0),
            Self::Wake(colour) => {
                canvas.block(Rect::centred(at, symbol.width(), 28.0), SEA);
                action::wake(canvas, &[tail, at, head], 30.0, colour);
            }
            Self::Shot(colour, outcome) => {
                action::shot(canvas, &[tail, tail + point(62.0, 0.0)], 32.0, colour, outcome)
            }
            Self::Tie(tie) => action::tie(canvas, tail, head, 32.0, tie),
            Self::Ground(ground) => hex(canvas, at, ground.colour(), Some(ground)),
            Self::Current => coast::ripple(canvas, at, point(1.0, 0.0), 32.0),
            Self::Entry(colour) => {
                canvas.arrow(&[tail, head], colour.pen(5.0), 18.0);
                canvas.disc(tail + point(10.0, 0.0), 14.0, colour);
            }
            Self::Arc => hex(canvas, at, action::arc_shade(1), None),
            Self::Hex => hex(canvas, at, SEA, None),
        }
    }
}

fn hex(canvas: &mut Canvas, at: Point, fill: Colour, ground: Option<Ground>) {
    let corners = HexGrid { origin: at, radius: SCALE, tilt: 0.0 }.corners(at);
    canvas.polygon(&corners, fill);
    if let Some(ground) = ground {
        ground.mark(canvas, at, SCALE);
    }
    canvas.outline(&corners, DEEP.pen(1.0));
}
