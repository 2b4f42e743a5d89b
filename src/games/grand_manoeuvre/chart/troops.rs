//! Units to scale, skirmisher bases, commanders and objectives.

use super::super::field::Army;
use super::super::geometry::{Footprint, Spot};
use super::super::ground::Edge;
use super::super::troops::{Condition, Formation, Kind, Morale};
use super::frame::Frame;
use super::livery::{FLAME, GOLD, Livery};
use crate::map::{Align, Canvas, Face, INK, Point, SEPIA, VELLUM, Vector, point, star};

/// All that shows of a unit.
#[derive(Clone, Copy)]
pub struct Figure {
    pub ground: Footprint,
    pub kind: Kind,
    pub formation: Formation,
    pub condition: Condition,
    pub bases: u8,
    pub livery: Livery,
}

impl Figure {
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        if self.condition.maddened {
            let glow = Footprint {
                half_width: self.ground.half_width + 0.6,
                half_depth: self.ground.half_depth + 0.6,
                ..self.ground
            };
            canvas.polygon(&frame.corners(&glow), GOLD);
            canvas.outline(&frame.corners(&glow), FLAME.pen(frame.weight(2.5)).dashed(4.0, 4.0));
        }
        match self.formation {
            _ if self.condition.morale >= Morale::Broken => self.rabble(canvas, frame),
            Formation::Limbered | Formation::Unlimbered => self.battery(canvas, frame),
            Formation::Open | Formation::Bands | Formation::Swarm => {
                let corners = frame.corners(&self.ground);
                canvas.polygon(&corners, self.livery.pale().opacity(0.6));
                canvas.outline(&corners, self.livery.colour.pen(1.3).dashed(5.0, 4.0));
            }
            _ => self.formed(canvas, frame),
        }
    }

    /// Base by base. A disordered unit's bases are out of line.
    fn formed(&self, canvas: &mut Canvas, frame: &Frame) {
        let (files, ranks) = match self.formation {
            Formation::Line => (self.bases.max(1), 1),
            Formation::Column => (2, 2),
            Formation::MarchColumn => (1, 4),
            _ => (1, 1),
        };
        let share = |nth: u8, of: u8| (2.0 * f32::from(nth) + 1.0) / f32::from(of) - 1.0;
        for (file, rank) in (0..files).flat_map(|file| (0..ranks).map(move |rank| (file, rank))) {
            let mut base = Footprint {
                centre: self.ground.part(share(file, files), share(rank, ranks)),
                half_width: self.ground.half_width / f32::from(files),
                half_depth: self.ground.half_depth / f32::from(ranks),
                ..self.ground
            };
            if self.condition.disordered {
                let lean = if (file + rank) % 2 == 0 { 1.0 } else { -1.0 };
                base = Footprint {
                    ahead: Spot::bearing(base.ahead.degrees() + 13.0 * lean),
                    ..base.shifted(base.ahead * (0.22 * lean))
                };
            }
            self.base(canvas, frame, &base);
        }
        if self.formation == Formation::Square {
            let hollow =
                frame.corners(&Footprint { half_width: 0.65, half_depth: 0.65, ..self.ground });
            canvas.polygon(&hollow, VELLUM);
            canvas.outline(&hollow, INK.pen(1.2));
        } else {
            let (front, ahead) = (self.ground.front(), self.ground.ahead);
            let (tip, half) = (ahead * 0.75, ahead.right() * 0.55);
            canvas.polygon(&frame.path(&[front + tip, front + half, front - half]), INK);
        }
    }

    fn base(&self, canvas: &mut Canvas, frame: &Frame, base: &Footprint) {
        let (corners, shaken) = (frame.corners(base), self.condition.morale == Morale::Shaken);
        canvas.polygon(&corners, if shaken { self.livery.pale() } else { self.livery.colour });
        if self.kind.is_cavalry() {
            canvas.polygon(&corners[1..], VELLUM);
        } else if self.livery.striped && !shaken {
            let stripe = frame.path(&[base.part(-0.9, 0.0), base.part(0.9, 0.0)]);
            canvas.line(&stripe, VELLUM.pen(frame.scale * 0.2));
        }
        if shaken {
            let pen = self.livery.colour.pen(1.5);
            canvas.hatch(&corners, point(1.0, -1.0), frame.weight(5.5), pen);
        }
        canvas.outline(&corners, INK.pen(frame.weight(1.4)));
    }

    /// Each gun is a barrel between two wheels. Limbered, it trails behind its team.
    fn battery(&self, canvas: &mut Canvas, frame: &Frame) {
        let colour = if self.condition.morale == Morale::Shaken {
            self.livery.colour.toward(VELLUM, 0.45)
        } else {
            self.livery.colour
        };
        canvas.polygon(&frame.corners(&self.ground), VELLUM.opacity(0.75));
        canvas.outline(&frame.corners(&self.ground), colour.pen(1.2));
        let limbered = self.formation == Formation::Limbered;
        for &across in if self.bases == 1 { &[0.0][..] } else { &[-0.5, 0.5][..] } {
            let askew = if self.condition.disordered { 0.4 * across + 0.1 } else { 0.0 };
            let stroke = |canvas: &mut Canvas, from: (f32, f32), to: (f32, f32), width: f32| {
                let ends = [from, to].map(|(x, y)| {
                    frame.px(self
                        .ground
                        .part(across + x + askew * y, if limbered { -0.3 - 0.6 * y } else { y }))
                });
                canvas.line(&ends, colour.pen(frame.scale * width));
            };
            stroke(canvas, (0.0, -0.6), (0.0, 0.78), 0.42);
            stroke(canvas, (-0.27, -0.05), (0.27, -0.05), 0.18);
            for wheel in [-0.29, 0.29] {
                stroke(canvas, (wheel, -0.4), (wheel, 0.3), 0.22);
            }
            if limbered {
                for team in [0.35, 0.7].map(|forward| self.ground.part(across, forward)) {
                    canvas.disc(frame.px(team), frame.scale * 0.32, colour);
                }
            }
        }
    }

    fn rabble(&self, canvas: &mut Canvas, frame: &Frame) {
        const STRAGGLERS: [(f32, f32); 9] = [
            (-0.9, 0.5),
            (-0.7, -0.7),
            (-0.45, 0.1),
            (-0.2, -0.9),
            (0.0, 0.8),
            (0.2, -0.2),
            (0.5, 0.6),
            (0.65, -0.8),
            (0.9, 0.0),
        ];
        for (across, forward) in STRAGGLERS {
            let at = frame.px(self.ground.part(across, forward));
            canvas.disc(at, frame.scale * 0.36, self.livery.pale());
            canvas.ring(at, frame.scale * 0.36, self.livery.colour.pen(1.6));
        }
    }
}

/// How a base of skirmishers is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Picket {
    Muskets,
    Rifles,
    Recoiled,
    Reserve,
}

pub fn picket(
    canvas: &mut Canvas,
    frame: &Frame,
    ground: &Footprint,
    picket: Picket,
    livery: Livery,
) {
    if picket == Picket::Reserve {
        let company = frame.corners(&Footprint { half_width: 1.1, half_depth: 0.4, ..*ground });
        canvas.polygon(&company, livery.colour);
        return canvas.outline(&company, INK.pen(1.2));
    }
    for (across, forward) in [(-0.62, 0.1), (0.0, 0.55), (0.62, 0.1)] {
        let (at, radius) = (ground.part(across, forward), 0.34);
        match picket {
            Picket::Rifles => {
                let head = [0.0, 130.0, 230.0].map(|turn| {
                    frame.px(at + Spot::bearing(ground.ahead.degrees() + turn) * (1.7 * radius))
                });
                canvas.polygon(&head, livery.colour);
                canvas.outline(&head, INK.pen(1.0));
            }
            Picket::Recoiled => {
                canvas.ring(frame.px(at), radius * frame.scale * 0.85, livery.colour.pen(1.4))
            }
            _ => canvas.disc(frame.px(at), radius * frame.scale, livery.colour),
        }
    }
}

/// A commander's flag flies to the rear, clear of the troops that he rides behind.
pub fn fly(army: &Army) -> f32 {
    if army.edge == Edge::West { -1.0 } else { 1.0 }
}

/// A swallow-tailed flag, planted at `foot`. It flies to the right if `fly` is 1, and to the left
/// if -1.
pub fn commander(canvas: &mut Canvas, foot: Point, fly: f32, livery: Livery) {
    let flag = [(0.0, -34.0), (27.0, -34.0), (19.0, -25.5), (27.0, -17.0), (0.0, -17.0)]
        .map(|(x, y)| foot + point(fly * x, y));
    canvas.polygon(&flag, livery.colour);
    canvas.outline(&flag, INK.pen(1.5));
    canvas.line(&[foot, foot + point(0.0, -36.0)], INK.pen(2.5));
    canvas.disc(foot, 6.0, INK);
    canvas.disc(foot, 4.0, GOLD);
}

/// A star in its holder's colour, with its worth.
pub fn objective(canvas: &mut Canvas, centre: Point, points: u8, livery: Livery) {
    let star = star(centre, 23.0, 8, 15.0 / 23.0);
    canvas.polygon(&star, GOLD);
    canvas.outline(&star, SEPIA.pen(1.5));
    canvas.disc(centre, 12.5, livery.colour);
    canvas.text(&points.to_string(), centre, Align::Centre, Face::SerifBold.sized(18.0, VELLUM));
}
