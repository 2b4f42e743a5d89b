//! Three plans on one map: each has its letter, its colour and its pattern of line.

use super::super::GrandManoeuvre;
use super::super::battle::Outlook;
use super::super::field::Field;
use super::super::geometry::{Spot, spelt};
use super::super::unit::BrigadeId;
use super::frame::{Frame, Window};
use super::intent::{self, Intent};
use super::page::{self, MARGIN, Page, WIDTH};
use super::{action, country, labels};
use crate::engine::planner::marks::{BADGE, HEAD, KEY_ROW, SHAFT};
use crate::engine::planner::{Letter, Sketch};
use crate::map::{
    Align, Canvas, DrawError, Face, Pen, Picture, Point, Rect, SEPIA, VELLUM, Vector, curve, point,
    roomiest,
};
use crate::text::join;

/// Between the arrows of two plans that send a brigade the same way, in pixels.
const ABREAST: f32 = 26.0;
const CORNER: f32 = 70.0;

/// What one plan does with one brigade.
struct Stroke {
    letter: Letter,
    /// Its march, or else the line on which it stands.
    path: Vec<Point>,
    marches: bool,
    /// It is no part of the plan's idea, and so is drawn thin, with no letter.
    aside: bool,
}

impl Stroke {
    fn draw(&self, canvas: &mut Canvas) {
        let pen = self.letter.pen();
        if self.aside {
            let dashes = pen.dashes.map(|(dash, gap)| (dash / 2.0, gap / 2.0));
            canvas.arrow(&self.path, Pen { width: SHAFT / 2.5, dashes, ..pen }, HEAD / 2.0);
        } else if self.marches {
            self.letter.draw_arrow(canvas, &self.path);
        } else {
            canvas.line(&self.path, VELLUM.opacity(0.8).pen(SHAFT + 7.0));
            canvas.line(&self.path, pen);
        }
    }

    /// The place on it for its letter that is clearest of the `taken` places.
    fn badge(&self, taken: &[Point]) -> Point {
        let shares: &[f32] = match self.marches {
            true => &[0.55, 0.45, 0.65, 0.35, 0.75, 0.25],
            false => &[0.5, 0.0, 1.0],
        };
        roomiest(&self.path, shares, taken, 2.6 * BADGE)
    }
}

/// Each brigade's order once a plan is in force.
fn outcome(view: &Outlook, plan: &Sketch<GrandManoeuvre>) -> Vec<(BrigadeId, Intent)> {
    let mut intents = intent::intents(view, Some(&plan.plan));
    intents.reverse();
    let commands = view.army().into_iter().flat_map(|army| view.field.commands(army));
    let latest = |id| intents.iter().find(|it| it.brigade == Some(id)).cloned();
    commands.filter_map(|brigade| Some((brigade.id, latest(brigade.id)?))).collect()
}

/// A march, moved to one side so that other plans' arrows can run beside it.
fn arrow(frame: &Frame, path: &[Spot], aside: f32) -> Vec<Point> {
    let path = frame.path(path);
    let way = |from: usize, to: usize| (path[to] - path[from]).unit();
    let moved = |nth: usize| {
        let onward = way(nth.saturating_sub(1), (nth + 1).min(path.len() - 1));
        frame.rect.grown(-SHAFT).nearest(path[nth] + onward.right() * aside)
    };
    let moved: Vec<Point> = (0..path.len()).map(moved).collect();
    let Some((&tip, before)) = moved.split_last() else { return moved };
    // Only the corner itself is rounded, so that the arrow still passes its waypoint.
    let corner = |&[from, at, to]: &[Point; 3]| {
        let near = |other: Point| at.step_to(other, CORNER.min(at.distance(other) / 2.0));
        curve(near(from), at, near(to))
    };
    // The head stops short, where no piece hides it.
    let from = before.last().copied().unwrap_or(tip);
    let tip = tip.step_to(from, BADGE.min(tip.distance(from) / 4.0));
    let corners = moved.array_windows().flat_map(corner);
    moved[..1].iter().copied().chain(corners).chain([tip]).collect()
}

/// A bar across the front of a brigade that stands. Each plan's is further out than the last.
fn bar(frame: &Frame, field: &Field, brigade: BrigadeId, nth: usize) -> Vec<Point> {
    let guide = field[brigade].guide;
    let (half, out) = (field.half_front(brigade).clamp(6.0, 10.0), 34.0 + ABREAST * nth as f32);
    let end = |across| frame.px(guide.offset(across, out / frame.scale));
    [-half, half].map(|across| frame.rect.grown(-BADGE).nearest(end(across))).into()
}

fn strokes(view: &Outlook, frame: &Frame, plans: &[Sketch<GrandManoeuvre>]) -> Vec<Stroke> {
    let (mut strokes, mut standing) = (Vec::new(), Vec::new());
    for (plan, lane) in plans.iter().zip([-1.0, 0.0, 1.0]) {
        for (brigade, Intent { path, .. }) in outcome(view, plan) {
            let (marches, aside) = (!path.is_empty(), !plan.tactic.employs(brigade));
            let path = if marches {
                arrow(frame, &path, lane * ABREAST)
            } else if aside {
                continue;
            } else {
                let nth = standing.iter().filter(|&&it| it == brigade).count();
                standing.push(brigade);
                bar(frame, &view.field, brigade, nth)
            };
            strokes.push(Stroke { letter: plan.letter, path, marches, aside });
        }
    }
    strokes.sort_by_key(|stroke| !stroke.aside);
    strokes
}

fn key(canvas: &mut Canvas, plans: &[Sketch<GrandManoeuvre>], top: f32) {
    let mut y = top + KEY_ROW / 2.0;
    for plan in plans {
        plan.letter.draw_key(canvas, &plan.title, point(MARGIN, y), WIDTH - 2.0 * MARGIN);
        y += KEY_ROW;
    }
    let note =
        "Arrows are marches, and thin ones are lesser parts. A bar is a brigade that stands.";
    let font = Face::SerifItalic.sized(32.0, SEPIA);
    canvas.text(note, point(WIDTH / 2.0, y - 10.0), Align::Centre, font);
}

fn alt(view: &Outlook, plans: &[Sketch<GrandManoeuvre>]) -> String {
    let field = &view.field;
    let deed = |(brigade, intent): (BrigadeId, Intent)| match intent.path.last() {
        Some(&to) => format!("{} to {}", field[brigade].name, spelt(to)),
        None => format!("{} stands", field[brigade].name),
    };
    let plan = |plan: &Sketch<GrandManoeuvre>| {
        let deeds = join(outcome(view, plan).into_iter().map(deed), ", ");
        format!("Plan {}, {}: {deeds}.", plan.letter, plan.title)
    };
    let plans = join(plans.iter().map(plan), " ");
    format!("Map of {} on turn {}, with your plans. {plans}", field.terms.title, field.turn)
}

/// The whole table, with every plan's orders as they would stand.
pub fn draw_plans(view: &Outlook, plans: &[Sketch<GrandManoeuvre>]) -> Result<Picture, DrawError> {
    // The last bound's marches and gunfire would be taken for plans.
    let field = &action::at_rest(&view.field);
    let page = Page::new(field, Window::whole(field));
    let (frame, sheet) = (&page.frame, page.extent(KEY_ROW * (plans.len() as f32 + 1.0)));
    let mut canvas = Canvas::new(sheet.width() as u32, sheet.height() as u32, country::PLAIN)?;
    page::ground(&mut canvas, frame, field);
    let strokes = strokes(view, frame, plans);
    strokes.iter().for_each(|stroke| stroke.draw(&mut canvas));
    page::pieces(&mut canvas, frame, field, &[]);
    let units = field.on_table().map(|unit| unit.footprint().centre);
    let objectives = field.objectives.iter().map(|it| it.at);
    let mut taken: Vec<Point> = units.chain(objectives).map(|at| frame.px(at)).collect();
    let mut badges = Vec::new();
    for stroke in strokes.iter().filter(|stroke| !stroke.aside) {
        let at = stroke.badge(&taken);
        stroke.letter.draw_badge(&mut canvas, at);
        taken.push(at);
        badges.push(Rect::centred(at, 2.0 * BADGE, 2.0 * BADGE));
    }
    let paths: Vec<_> = strokes.into_iter().map(|stroke| stroke.path).collect();
    labels::draw_commands(&mut canvas, frame, field, badges, &paths);
    page.margins(&mut canvas, sheet, &format!("Your plans for turn {}", field.turn));
    key(&mut canvas, plans, frame.rect.bottom + 56.0);
    canvas.finish(format!("turn-{:02}-plans.png", field.turn), &alt(view, plans))
}
