//! A bound as an animation: in each turn the marches, then the guns, then the combats.

use super::super::battle::Outlook;
use super::super::field::{Field, Mark};
use super::super::geometry::Pose;
use super::super::moment::{Glimpse, Moment, Part};
use super::super::unit::{ArmyId, Presence, Unit, UnitId};
use super::super::wording::{points, turns};
use super::country::PLAIN;
use super::frame::{Frame, Window};
use super::livery::{FLAME, GOLD, Livery};
use super::page::{self, Page};
use super::{action, labels};
use crate::engine::Filmed;
use crate::map::{Canvas, Film, Vector};
use crate::text::{capitalise, join};

const FRAMES_A_MARCH: u8 = 10;
const FRAMES_A_RECOIL: u8 = 4;

pub fn film(views: &[Outlook]) -> Filmed {
    let is_played = |[from, to]: &&[Outlook; 2]| {
        from.field.ending.is_none()
            && to.field.moments.first().is_some_and(|first| first.turn == from.field.turn)
    };
    let Some([from, to]) = views.array_windows().rfind(is_played) else { return Ok(None) };
    let (mut field, end) = (action::at_rest(&from.field), &to.field);
    // Units that were made during the bound are kept off the table until they are seen.
    for unit in end.units.iter().skip(field.units.len()) {
        field.units.push(Unit { presence: Presence::Attached, track: Vec::new(), ..unit.clone() });
    }

    let page = Page::new(&from.field, Window::whole(end));
    let (frame, sheet) = (page.frame, page.extent(0.0));
    let last = end.moments.last().map_or(field.turn, |last| last.turn);
    let span = capitalise(&turns(field.turn, last));
    let mut film = Film::new(sheet, frame.rect, PLAIN, |canvas| {
        page::ground(canvas, &frame, &field);
        page.margins(canvas, sheet, &span);
    })?;
    film.frame(&span, Film::HELD, |canvas| named(canvas, &frame, &field));
    let mut reel = Reel { film, frame, field };
    end.moments.iter().for_each(|moment| reel.play(moment));
    let score = |army: ArmyId| format!("{} {}", end[army].name, points(end.score(army)));
    let caption = format!("Points: {}", join(ArmyId::BOTH.map(score), ", "));
    reel.film.finish(&caption, |canvas| named(canvas, &frame, end)).map(Some)
}

fn named(canvas: &mut Canvas, frame: &Frame, field: &Field) {
    page::pieces(canvas, frame, field, &[]);
    labels::draw(canvas, frame, field, &[], None);
}

/// The pose that lies this share of the way between two, turning the shorter way.
fn between(from: Pose, to: Pose, share: f32) -> Pose {
    let turn = (to.facing() - from.facing() + 180.0).rem_euclid(360.0) - 180.0;
    Pose::new(from.at.toward(to.at, share), from.facing() + turn * share)
}

/// A film, and the field as far as it has got.
struct Reel {
    film: Film,
    frame: Frame,
    field: Field,
}

impl Reel {
    fn play(&mut self, moment: &Moment) {
        self.field.turn = moment.turn;
        let heading = |what: &str| format!("Turn {}: {what}", moment.turn);
        moment.marks.iter().for_each(|mark| self.clash(mark, &heading));
        let is_worse = |it: &&Glimpse| it.4.morale > self.field[it.0].morale();
        let worse: Vec<UnitId> = moment.units.iter().filter(is_worse).map(|it| it.0).collect();
        match moment.part {
            Part::March => self.glide(moment, FRAMES_A_MARCH, &heading("the march")),
            Part::Fire | Part::Combat => {
                self.glide(moment, FRAMES_A_RECOIL, &heading("the outcome"))
            }
        }
        for id in worse {
            let unit = &self.field[id];
            let caption = heading(&format!("{} is {}", unit.name, unit.morale()));
            if !unit.is_on_table() {
                self.field.marks.push(Mark::Dispersed { unit: id });
            }
            self.spotlight(&caption, &[id], |_, _| {});
        }
    }

    /// Brings the units and skirmishers to where the moment left them.
    fn glide(&mut self, moment: &Moment, frames: u8, caption: &str) {
        let start = self.field.clone();
        let moves = |it: &&Glimpse| start[it.0].is_on_table() && start[it.0].pose != it.2;
        let moving: Vec<&Glimpse> = moment.units.iter().filter(moves).collect();
        for nth in (1..=frames).filter(|_| !moving.is_empty()) {
            let share = f32::from(nth) / f32::from(frames);
            for &&Glimpse(id, _, pose, ..) in &moving {
                self.field[id].pose = between(start[id].pose, pose, share);
            }
            for (base, was) in self.field.screen.iter_mut().zip(&start.screen) {
                let mut after = moment.screen.iter().flatten();
                let same = after.find(|it| (it.owner, it.nth) == (was.owner, was.nth));
                base.pose = same.map_or(was.pose, |it| between(was.pose, it.pose, share));
            }
            let Self { film, frame, field } = self;
            film.frame(caption, Film::MOVING, |canvas| page::pieces(canvas, frame, field, &[]));
        }
        moment.units.iter().for_each(|glimpse| glimpse.show(&mut self.field));
        if let Some(screen) = &moment.screen {
            self.field.screen.clone_from(screen);
        }
    }

    fn clash(&mut self, mark: &Mark, heading: &dyn Fn(&str) -> String) {
        let name = |id: UnitId| self.field[id].name.clone();
        match *mark {
            Mark::Shot { battery, target, from, to } => {
                let caption = heading(&format!("{} fires on {}", name(battery), name(target)));
                self.spotlight(&caption, &[battery, target], |canvas, frame| {
                    canvas.arrow(&frame.path(&[from, to]), FLAME.pen(7.0), 30.0);
                });
            }
            Mark::Combat { between: [one, other], at } => {
                let caption = heading(&format!("{} and {} fight", name(one), name(other)));
                self.spotlight(&caption, &[one, other], |canvas, frame| {
                    action::combat(canvas, frame.px(at), frame.weight(1.8), true);
                });
            }
            Mark::Dispersed { .. } => {}
        }
    }

    /// A frame in which these units are ringed.
    fn spotlight(&mut self, caption: &str, units: &[UnitId], over: impl Fn(&mut Canvas, &Frame)) {
        let Self { film, frame, field } = self;
        film.frame(caption, Film::HELD, |canvas| {
            for unit in units.iter().map(|&id| &field[id]) {
                let ground = unit.footprint();
                let radius = (ground.half_width.max(ground.half_depth) + 2.0) * frame.scale;
                let centre = frame.px(ground.centre);
                canvas.disc(centre, radius, GOLD.opacity(0.55));
                canvas.ring(centre, radius, Livery::of(field, unit.army).colour.pen(3.0));
            }
            page::pieces(canvas, frame, field, &[]);
            over(canvas, frame);
        });
    }
}
