//! One ship, seen from above.

use super::livery::{ASH, Build, CANVAS, DEEP, FLAME, GOLD, Livery};
use crate::map::{
    Align, Canvas, Capsule, Colour, Face, INK, Pen, Point, Rect, VELLUM, Vector, curve, point,
};

/// Where a ship lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub centre: Point,
    /// A step toward the bow. She is three of them long.
    pub ahead: Point,
}

impl Pose {
    /// So many steps forward of amidships, and so many to starboard.
    pub fn at(self, forward: f32, starboard: f32) -> Point {
        self.centre + self.ahead * forward + self.ahead.right() * starboard
    }

    pub fn step(self) -> f32 {
        self.ahead.length()
    }

    /// The room that she and her sails take up.
    pub fn extent(self) -> Capsule {
        Capsule { from: self.at(1.05, 0.0), to: self.at(-0.9, 0.0), radius: self.step() * 0.78 }
    }

    fn pen(self, colour: Colour, steps: f32) -> Pen {
        colour.pen((self.step() * steps).max(1.0))
    }
}

/// The sail that a ship is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rig {
    Plain,
    Full,
    Short,
    Dismasted,
}

/// Whether a ship is drawn as fighting, struck, taken or sunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Fighting,
    Struck,
    /// With her captor's colour.
    Prize(Colour),
    Sunk,
}

/// All that shows on a ship herself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub livery: Livery,
    pub rig: Rig,
    pub fate: Fate,
    pub damaged: bool,
    pub burning: bool,
    pub anchored: bool,
    pub admiral: bool,
    pub battery: bool,
}

/// A ship with a shorter step than this, in pixels, is drawn as a plain hull.
const RIGGED: f32 = 13.0;

const MAINMAST: f32 = -0.32;

/// Mizzen, main and fore: how far forward each stands, and half the length of its yard.
const MASTS: [(f32, f32); 3] = [(-1.02, 0.66), (MAINMAST, 0.72), (0.36, 0.54)];

impl Look {
    pub fn fresh(livery: Livery) -> Self {
        let (rig, fate) = (Rig::Plain, Fate::Fighting);
        Self {
            livery,
            rig,
            fate,
            damaged: false,
            burning: false,
            anchored: false,
            admiral: false,
            battery: false,
        }
    }

    pub fn draw(self, canvas: &mut Canvas, pose: Pose) {
        if self.battery {
            let colour = if self.fate == Fate::Sunk { ASH } else { self.livery.colour };
            let size = (pose.step() * 1.6).max(12.0);
            return super::coast::battery(canvas, pose.centre, size, colour);
        }
        let side = hull(pose, self.livery.build, 0.0);
        if self.fate == Fate::Sunk {
            return wreck(canvas, pose, &side, self.livery.colour);
        }
        let colour = match self.fate {
            Fate::Fighting => self.livery.colour,
            _ => self.livery.colour.toward(ASH, 0.75).toward(CANVAS, 0.15),
        };
        if pose.step() < RIGGED {
            return speck(canvas, pose, self.livery.build, colour);
        }
        let shadow: Vec<Point> =
            side.iter().map(|&at| at + point(0.1, 0.13) * pose.step()).collect();
        canvas.polygon(&shadow, DEEP.opacity(0.3));
        canvas.line(&[pose.at(1.3, 0.0), pose.at(1.8, 0.0)], pose.pen(INK, 0.075));
        canvas.polygon(&side, colour);
        match self.livery.build {
            Build::Square => canvas.polygon(
                &hull(pose, Build::Square, 0.19),
                Colour::hex(0xf7dcae).toward(colour, 0.12),
            ),
            Build::Round => canvas.outline(
                &hull(pose, Build::Round, 0.15),
                pose.pen(colour.toward(CANVAS, 0.45), 0.03),
            ),
        }
        canvas.outline(&side, pose.pen(INK, 0.045));
        if self.damaged {
            breach(canvas, pose, 0.14, 1.0);
            breach(canvas, pose, -0.62, -1.0);
        }
        match (self.rig, self.fate) {
            (Rig::Dismasted, _) => stumps(canvas, pose),
            (_, Fate::Struck) => bare_poles(canvas, pose),
            (rig, _) => sails(canvas, pose, rig),
        }
    }

    /// The room that her flag takes up, if she flies one.
    pub fn flag_room(self, pose: Pose) -> Option<Rect> {
        let (size, mast) = (pose.step().max(14.0), pose.at(MAINMAST, 0.0));
        let flies = self.admiral || matches!(self.fate, Fate::Struck | Fate::Prize(_));
        flies.then(|| Rect::new(mast.x, mast.y - 1.2 * size, 1.1 * size, 0.75 * size))
    }

    /// Flags and flames, which go on last so that nothing hides them. They stand upright on any
    /// heading.
    pub fn draw_aloft(self, canvas: &mut Canvas, pose: Pose) {
        let size = pose.step().max(14.0);
        if self.anchored {
            let badge = pose.at(-1.0, 0.0);
            canvas.disc(badge, size * 0.54, INK);
            let font = Face::SansBold.sized((size * 0.9).round(), VELLUM);
            canvas.text("⚓", badge, Align::Centre, font);
        }
        if self.burning {
            flame(canvas, pose.at(0.3, 0.0), size * 0.72);
        }
        let mast = pose.at(MAINMAST, 0.0);
        match self.fate {
            Fate::Fighting if self.admiral => pennant(canvas, mast, size),
            Fate::Struck => ensign(canvas, mast, size, CANVAS),
            Fate::Prize(captor) => ensign(canvas, mast, size, captor),
            Fate::Fighting | Fate::Sunk => {}
        }
    }
}

/// Where a plotted move would leave her. This goes beneath any ship that lies there now.
pub fn ghost(canvas: &mut Canvas, pose: Pose, livery: Livery) {
    let side = hull(pose, livery.build, 0.0);
    canvas.polygon(&side, livery.colour.toward(CANVAS, 0.86));
}

/// The ghost's outline, which goes over everything: in a line, each ship moves to where the next
/// one lies.
pub fn ghost_outline(canvas: &mut Canvas, pose: Pose, livery: Livery) {
    let (side, step) = (hull(pose, livery.build, 0.0), pose.step());
    canvas.polygon(&side, CANVAS.opacity(0.6));
    canvas.outline(&side, pose.pen(CANVAS, 0.14));
    canvas.outline(&side, pose.pen(livery.colour, 0.08).dashed(step * 0.2, step * 0.17));
}

/// The hull's outline, or one `inset` steps within it.
fn hull(pose: Pose, build: Build, inset: f32) -> Vec<Point> {
    let (bow, stern, beam) = (1.6 - inset * 2.4, -1.5 + inset, 0.5 - inset);
    let waist = point(-0.35, beam);
    let mut half: Vec<Point> = curve(point(bow, 0.0), point(bow - 0.75, beam), waist).collect();
    match build {
        Build::Square => half.extend(curve(waist, point(-0.9, beam), point(stern, beam - 0.12))),
        Build::Round => {
            let quarter = point(-1.2, beam - 0.07);
            half.extend(curve(waist, point(-0.8, beam), quarter));
            half.extend(curve(quarter, point(stern, beam - 0.14), point(stern, 0.0)));
        }
    }
    let starboard = half.iter().map(|at| pose.at(at.x, at.y));
    starboard.chain(half.iter().rev().map(|at| pose.at(at.x, -at.y))).collect()
}

/// A ship that is too small for sails, which would only hide her colour. She is drawn beamier.
fn speck(canvas: &mut Canvas, pose: Pose, build: Build, colour: Colour) {
    let abeam = pose.ahead.right().unit();
    let widened = |at: Point| at + abeam * (0.45 * abeam.dot(at - pose.centre));
    let side: Vec<Point> = hull(pose, build, 0.0).into_iter().map(widened).collect();
    canvas.polygon(&side, colour);
    canvas.outline(&side, INK.pen(1.0));
    if build == Build::Square {
        canvas.line(&[pose.at(-1.0, 0.0), pose.at(0.4, 0.0)], pose.pen(CANVAS, 0.22));
    }
}

/// Sails that belly toward the bow, so that they too point the way. Short sail leaves the yards
/// showing.
fn sails(canvas: &mut Canvas, pose: Pose, rig: Rig) {
    let (spread, belly, hollow) = match rig {
        Rig::Full => (1.45, 1.2, 0.0),
        Rig::Short => (0.5, 0.5, -0.08),
        Rig::Plain | Rig::Dismasted => (1.0, 0.8, 0.2),
    };
    if rig == Rig::Short {
        bare_poles(canvas, pose);
    }
    for (mast, yard) in MASTS {
        let (port, starboard) =
            (pose.at(mast - 0.08, -yard * spread), pose.at(mast - 0.08, yard * spread));
        let leading = curve(port, pose.at(mast + belly, 0.0), starboard);
        let sail: Vec<Point> =
            leading.chain(curve(starboard, pose.at(mast + hollow, 0.0), port)).collect();
        canvas.polygon(&sail, CANVAS);
        canvas.outline(&sail, pose.pen(INK, 0.04));
    }
}

fn bare_poles(canvas: &mut Canvas, pose: Pose) {
    for (mast, yard) in MASTS {
        canvas.line(&[pose.at(mast, -yard), pose.at(mast, yard)], pose.pen(INK, 0.07));
    }
}

/// Broken masts, and one of them over the side.
fn stumps(canvas: &mut Canvas, pose: Pose) {
    let spar = pose.pen(INK, 0.075);
    canvas.line(&[pose.at(MAINMAST, 0.0), pose.at(-0.85, 0.85)], spar);
    canvas.line(&[pose.at(-1.0, 0.5), pose.at(-0.45, 0.85)], spar);
    for (mast, _) in MASTS {
        canvas.disc(pose.at(mast, 0.0), pose.step() * 0.17, INK);
        canvas.disc(pose.at(mast, 0.0), pose.step() * 0.1, CANVAS);
    }
}

/// A jagged hole in her side.
fn breach(canvas: &mut Canvas, pose: Pose, forward: f32, side: f32) {
    let edge = [
        (-0.32, 0.52),
        (-0.24, 0.16),
        (-0.1, 0.26),
        (0.0, -0.06),
        (0.1, 0.24),
        (0.24, 0.12),
        (0.32, 0.48),
    ];
    let hole = edge.map(|(along, out)| pose.at(forward + along, out * side));
    canvas.polygon(&hole, Colour::hex(0x120d0a));
    canvas.line(&hole, pose.pen(GOLD, 0.055));
}

/// Her keel and ribs, as charts mark a wreck.
fn wreck(canvas: &mut Canvas, pose: Pose, side: &[Point], colour: Colour) {
    let (faded, step) = (colour.toward(DEEP, 0.5), pose.step());
    canvas.polygon(side, DEEP.opacity(0.16));
    canvas.outline(side, pose.pen(faded, 0.06).dashed(0.1, step * 0.18));
    canvas.line(&[pose.at(-1.1, 0.0), pose.at(1.0, 0.0)], pose.pen(faded, 0.08));
    for (forward, rib) in [(-0.6, 0.22), (-0.05, 0.32), (0.5, 0.22)] {
        canvas.line(&[pose.at(forward, -rib), pose.at(forward, rib)], pose.pen(faded, 0.08));
    }
}

/// An admiral's swallow-tailed flag, on a staff that stands at `foot`.
fn pennant(canvas: &mut Canvas, foot: Point, size: f32) {
    let cloth = [(0.0, -1.15), (1.1, -1.1), (0.72, -0.83), (1.1, -0.56), (0.0, -0.5)];
    flag(canvas, foot, size, &cloth, GOLD);
}

fn ensign(canvas: &mut Canvas, foot: Point, size: f32, colour: Colour) {
    let cloth =
        [(0.0, -1.15), (0.45, -1.2), (0.95, -1.08), (0.95, -0.42), (0.45, -0.54), (0.0, -0.48)];
    flag(canvas, foot, size, &cloth, colour);
}

fn flag(canvas: &mut Canvas, foot: Point, size: f32, cloth: &[(f32, f32)], colour: Colour) {
    let cloth: Vec<Point> = cloth.iter().map(|&(x, y)| foot + point(x, y) * size).collect();
    canvas.polygon(&cloth, colour);
    canvas.outline(&cloth, INK.pen((size * 0.05).max(1.2)));
    canvas.line(&[foot, foot + point(0.0, -1.22 * size)], INK.pen((size * 0.08).max(1.5)));
}

fn flame(canvas: &mut Canvas, heart: Point, size: f32) {
    // Each stretch of the outline is a point that pulls the curve, and the point where it ends.
    const STRETCHES: [(Point, Point); 7] = [
        (point(0.95, 0.45), point(0.6, -0.65)),
        (point(0.5, -0.35), point(0.35, -0.3)),
        (point(0.45, -0.9), point(-0.05, -1.35)),
        (point(0.0, -0.75), point(-0.3, -0.4)),
        (point(-0.45, -0.5), point(-0.5, -0.75)),
        (point(-0.85, -0.1), point(-0.55, 0.3)),
        (point(-0.35, 0.55), point(0.0, 0.55)),
    ];
    let tongue = |at: Point, size: f32| -> Vec<Point> {
        let starts = STRETCHES.iter().cycle().skip(STRETCHES.len() - 1);
        let edge = starts.zip(STRETCHES).flat_map(|(&(_, from), (pull, to))| curve(from, pull, to));
        edge.map(|step| at + step * size).collect()
    };
    let outer = tongue(heart, size);
    canvas.polygon(&outer, FLAME);
    canvas.outline(&outer, INK.pen(1.5));
    canvas.polygon(&tongue(heart + point(0.0, size * 0.18), size * 0.52), Colour::hex(0xffe066));
}
