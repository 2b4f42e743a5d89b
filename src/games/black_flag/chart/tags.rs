//! The labels on the scope, kept clear of the ships and of each other.

use super::scope::{route_path, safety, shown_at, trails};
use super::{
    BRIGHT, CONVOY, DIM, Frame, HEAT, PILOT, PIRATE, SCOPE, Scene, VOID, bold, craft, plain,
};
use crate::games::black_flag::board::{Fate, FlashKind, Voyage};
use crate::games::black_flag::pirate::Posture;
use crate::games::black_flag::space::Spot;
use crate::map::{
    Align, Canvas, Capsule, Colour, Font, Label, Obstacles, Placed, Point, Rect, Vector, point,
};

const NAME: Font = bold(24.0, BRIGHT);
const NOTE: Font = plain(20.0, DIM);
const PAD: f32 = 8.0;

#[derive(Default)]
struct Plate {
    name: String,
    note: String,
    /// What is left, of how much.
    hull: Option<(u8, u8)>,
    token: bool,
}

enum Content {
    Plate(Plate),
    Letter(String),
    Damage(String),
}

struct Tag {
    at: Point,
    radius: f32,
    colour: Colour,
    content: Content,
}

impl Tag {
    fn label(&self) -> Label {
        let (width, height, side) = match &self.content {
            Content::Plate(plate) => {
                let note = if plate.note.is_empty() { 0.0 } else { PAD + NOTE.width(&plate.note) };
                let width = 2.0 * PAD
                    + NAME.width(&plate.name)
                    + note
                    + if plate.token { 26.0 } else { 0.0 };
                (width, if plate.hull.is_some() { 48.0 } else { 34.0 }, Point::default())
            }
            Content::Letter(_) => (42.0, 42.0, point(0.0, -1.0)),
            Content::Damage(text) => (NAME.width(text) + 4.0, 26.0, Point::default()),
        };
        Label { piece: Capsule::disc(self.at, self.radius), width, height, side }
    }

    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let plate = match &self.content {
            Content::Letter(mark) => return craft::badge(canvas, rect.centre(), mark, self.colour),
            Content::Damage(text) => {
                let font = bold(24.0, self.colour).haloed(VOID);
                return canvas.text(text, rect.centre(), Align::Centre, font);
            }
            Content::Plate(plate) => plate,
        };
        canvas.block(rect, VOID.opacity(0.85));
        canvas.border(rect.grown(-1.0), 1.0, self.colour.toward(VOID, 0.45));
        let line = point(rect.left + PAD, rect.top + 17.0);
        canvas.text(&plate.name, line, Align::Left, Font { colour: self.colour, ..NAME });
        let after_name = line + point(NAME.width(&plate.name) + PAD, 1.0);
        canvas.text(&plate.note, after_name, Align::Left, NOTE);
        if plate.token {
            craft::token(canvas, point(rect.right - 18.0, line.y), 11.0);
        }
        if let Some((left, full)) = plate.hull {
            let bar =
                Rect::new(rect.left + PAD, rect.bottom - 14.0, rect.width() - 2.0 * PAD + 2.0, 8.0);
            craft::gauge(canvas, bar, left, full, self.colour);
        }
    }
}

fn tags(Scene { board, routes, .. }: &Scene<'_>, frame: Frame) -> Vec<Tag> {
    let tag =
        |at: Spot, colour, content| Tag { at: frame.at(at), radius: frame.base(), colour, content };
    let named = |name: &dyn ToString, note: &str| Plate {
        name: name.to_string(),
        note: note.into(),
        ..Plate::default()
    };
    let mut tags = Vec::new();
    for route in routes.iter().filter(|route| !route.mark.is_empty()) {
        tags.push(tag(route.plot.ship.pose.at, route.colour, Content::Letter(route.mark.clone())));
    }
    for pilot in &board.pilots {
        let plate = match pilot.fate {
            Fate::Flying => Plate {
                hull: Some((pilot.ship.hull, pilot.ship.full_hull)),
                token: pilot.token,
                ..named(&pilot.id, "")
            },
            Fate::Destroyed if board.is_fresh(&pilot.trail) => named(&pilot.id, "shot down"),
            _ => continue,
        };
        tags.push(tag(pilot.at(), PILOT, Content::Plate(plate)));
    }
    for pirate in &board.pirates {
        let note = if pirate.is_broken() { "fleeing" } else { &pirate.kind.class.name };
        let (colour, plate) = match pirate.posture {
            Posture::Fighting | Posture::Fleeing => (
                PIRATE,
                Plate { hull: Some((pirate.hull, pirate.kind.hull())), ..named(&pirate.id, note) },
            ),
            Posture::Destroyed if board.is_fresh(&pirate.trail) => {
                (HEAT, named(&pirate.id, "destroyed"))
            }
            _ => continue,
        };
        tags.push(tag(pirate.pose.at, colour, Content::Plate(plate)));
    }
    for freighter in board
        .freighters
        .iter()
        .filter(|it| it.voyage == Voyage::UnderWay || board.is_fresh(&it.trail))
    {
        let (colour, note) = match freighter.voyage {
            Voyage::UnderWay => (CONVOY, ""),
            Voyage::Escaped => (CONVOY, "safe"),
            Voyage::Captured => (PIRATE, "captured"),
        };
        tags.push(tag(shown_at(freighter.at), colour, Content::Plate(named(&freighter.id, note))));
    }
    for flash in trails(board).flat_map(|(trail, _)| &trail.flashes) {
        if let FlashKind::Gun { damage: damage @ 1.. } = flash.kind {
            tags.push(Tag {
                radius: 6.0,
                ..tag(flash.to, BRIGHT, Content::Damage(format!("−{damage}")))
            });
        }
    }
    tags.retain(|tag| SCOPE.contains(tag.at));
    tags
}

pub fn draw(canvas: &mut Canvas, scene: &Scene<'_>, frame: Frame) {
    let tags = tags(scene, frame);
    let labels: Vec<Label> = tags.iter().map(Tag::label).collect();
    let mut paths: Vec<Vec<Point>> =
        scene.routes.iter().map(|route| route_path(route, frame)).collect();
    let flashes = trails(scene.board).flat_map(|(trail, _)| &trail.flashes);
    paths.extend(flashes.map(|flash| frame.path([flash.from, flash.to])));
    let drafts = scene
        .routes
        .iter()
        .filter(|route| route.mark.is_empty())
        .map(|route| frame.at(route.plot.ship.pose.at));
    let drafts = drafts.map(|at| Capsule::disc(at, frame.base()));
    let crowd = Obstacles {
        bounds: SCOPE.grown(-4.0),
        pieces: labels.iter().map(|label| label.piece).chain(drafts).collect(),
        panels: Vec::from_iter(safety(scene, frame)),
        lines: paths.iter().flat_map(|path| Capsule::legs(path)).collect(),
    };
    let placed: Vec<(&Tag, Placed)> =
        tags.iter().zip(crowd.place(&labels)).filter_map(|(tag, it)| Some((tag, it?))).collect();
    for (tag, Placed { rect, leader }) in &placed {
        let end = if matches!(tag.content, Content::Letter(_)) { rect.centre() } else { leader.to };
        canvas.line(&[tag.at.toward(leader.from, 0.75), end], tag.colour.opacity(0.7).pen(1.5));
    }
    placed.iter().for_each(|(tag, placed)| tag.draw(canvas, placed.rect));
}
