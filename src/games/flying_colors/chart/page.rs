//! One picture: where its labels go, and the order in which all is drawn.

use super::frame::{Frame, PAGE_WIDTH};
use super::key::{self, Symbol};
use super::livery::{CANVAS, DEEP, GOLD, SEA};
use super::roster::Roster;
use super::scene::{Entry, Outcome, Piece, Scene, Shot};
use super::sea::{self, RULER_DEPTH};
use super::tag::Tag;
use super::vessel::{self, Fate, Pose};
use super::{action, alt, coast, heading, routes};
use crate::map::{
    Align, Canvas, Capsule, DrawError, Face, Label, Obstacles, Picture, Placed, Point, Rect, Size,
    Vector, point,
};

/// The longest leader line, in pixels.
const REACH: f32 = 64.0;

/// The least hex radius at which a ship can carry a number, or be named in a close-up's box.
const NUMBERED: f32 = 15.0;

/// Several are given Roman numerals, since plain numbers are headings and letters are sheets.
pub fn close_up_name(index: usize, of: usize) -> String {
    let numeral = ["I", "II", "III", "IV", "V", "VI"].get(index).filter(|_| of > 1);
    numeral.map_or("close-up".to_owned(), |numeral| format!("close-up {numeral}"))
}

/// One picture of a scene.
pub struct Page<'a> {
    pub scene: &'a Scene,
    pub frame: Frame,
    /// Such as "close-up II".
    pub caption: Option<String>,
    /// The parts of the world that the close-ups beside it show.
    pub insets: Vec<Rect>,
    /// The parts that any close-up shows, even one that must be asked for.
    pub closer: Vec<Rect>,
}

/// The names on a page.
pub struct Names<'a> {
    /// Those that lie beside their ships.
    pub tags: Vec<(Tag<'a>, Placed)>,
    /// Those of ships in a crowd, which carry numbers instead.
    pub roster: Roster<'a>,
}

impl<'a> Page<'a> {
    pub fn new(scene: &'a Scene, frame: Frame, caption: Option<String>) -> Self {
        Self { scene, frame, caption, insets: Vec::new(), closer: Vec::new() }
    }

    pub fn shown(&self) -> impl Iterator<Item = &'a Piece> {
        self.scene.pieces.iter().filter(|piece| self.frame.shows(piece.pose))
    }

    fn extent(&self, pose: Pose) -> Capsule {
        self.frame.pose(pose).extent()
    }

    fn flight(&self, shot: &Shot) -> Vec<Point> {
        action::flight(self.extent(shot.from), self.extent(shot.to))
    }

    /// The edges of each close-up.
    pub fn inset_boxes(&self) -> Vec<Rect> {
        self.insets.iter().map(|&inset| self.frame.rect(inset)).collect()
    }

    pub fn obstacles(&self) -> Obstacles {
        let Scene { pieces, plots, shots, routes, .. } = self.scene;
        let poses = pieces.iter().map(|piece| piece.pose).chain(plots.iter().map(|plot| plot.pose));
        let aloft =
            pieces.iter().filter_map(|piece| piece.look.flag_room(self.frame.pose(piece.pose)));
        let tracks =
            pieces.iter().map(|piece| &piece.track).chain(plots.iter().map(|plot| &plot.track));
        let paths = tracks
            .chain(routes.iter().flat_map(|route| [&route.path, &route.ring]))
            .map(|track| self.frame.path(track))
            .chain(shots.iter().map(|shot| self.flight(shot)));
        let marked = self.scene.marked.map(|hex| self.frame.rect(Rect::centred(hex, 2.0, 1.8)));
        let badge =
            |entry: &Entry| Rect::centred(coast::entry_badge(self.frame, entry), 48.0, 48.0);
        // On a small chart, labels would hide all that a close-up's box holds.
        let boxes = self.inset_boxes().into_iter().filter(|_| self.frame.radius() < NUMBERED);
        Obstacles {
            bounds: self.frame.sea.grown(-4.0),
            pieces: poses.map(|pose| self.extent(pose)).collect(),
            panels: aloft
                .chain(marked)
                .chain(self.scene.entries.iter().map(badge))
                .chain(boxes)
                .chain(routes.iter().map(|route| route.badge_room(self.frame)))
                .collect(),
            lines: paths
                .flat_map(|path| Capsule::legs(&path))
                .map(|leg| Capsule { radius: 3.0, ..leg })
                .collect(),
        }
    }

    /// The way from a ship that leads away from the enemy, where her label will hide the least.
    fn label_side(&self, piece: &Piece) -> Point {
        let enemies =
            self.scene.pieces.iter().filter(|other| other.look.livery != piece.look.livery);
        let pushes = enemies.map(|enemy| piece.pose.centre - enemy.pose.centre);
        let away =
            pushes.fold(Point::default(), |sum, push| sum + push * (1.0 / push.dot(push).max(1.0)));
        let abeam = piece.pose.ahead.right().unit();
        if abeam.dot(away) < 0.0 { -abeam } else { abeam }
    }

    /// A ship is named beside her where that is plain. If not, she is left to a close-up, or else
    /// numbered.
    pub fn names(&self, crowd: &Obstacles) -> Names<'a> {
        let radius = self.frame.radius();
        let is_in = |parts: &[Rect], piece: &Piece| {
            parts.iter().any(|part| part.contains(piece.pose.centre))
        };
        let is_named = |piece: &&Piece| radius >= NUMBERED || !is_in(&self.insets, piece);
        let size = (radius * 0.8).clamp(if radius < NUMBERED { 27.0 } else { 29.0 }, 33.0).round();
        let wanted: Vec<Tag> = self.shown().filter(is_named).map(|it| Tag::new(it, size)).collect();
        let labels = |tags: &[Tag]| -> Vec<Label> {
            let label = |tag: &Tag| {
                let (piece, side) = (self.extent(tag.piece.pose), self.label_side(tag.piece));
                Label { piece, width: tag.width(), height: tag.height(), side }
            };
            tags.iter().map(label).collect()
        };
        let (mut tags, mut left) = (Vec::new(), Vec::new());
        let places = crowd.place_beside(&labels(&wanted), REACH);
        for (tag, place) in wanted.into_iter().zip(places) {
            match place {
                Some(place) => tags.push((tag, place)),
                None if is_in(&self.closer, tag.piece) => {}
                None => left.push(tag),
            }
        }
        if radius >= NUMBERED {
            return Names { tags, roster: Roster::new(left.iter().map(|tag| tag.piece)) };
        }
        // Too small for a number, and in no close-up: only a long leader is left.
        let mut crowd = crowd.clone();
        crowd.panels.extend(tags.iter().map(|(_, place)| place.rect));
        let places = crowd.place(&labels(&left));
        tags.extend(left.into_iter().zip(places).filter_map(|(tag, place)| Some((tag, place?))));
        Names { tags, roster: Roster::new([]) }
    }

    pub fn draw(&self, name: String) -> Result<Picture, DrawError> {
        self.paint(Size::Full)?.finish(name, &alt::describe(self))
    }

    pub fn paint(&self, size: Size) -> Result<Canvas, DrawError> {
        let (scene, frame) = (self.scene, self.frame);
        let crowd = self.obstacles();
        let Names { tags, roster } = self.names(&crowd);
        let legend = key::legend(scene, frame);
        let plans_top = frame.sea.bottom + RULER_DEPTH + 8.0;
        let roster_top = plans_top + routes::key_height(&scene.routes);
        let legend_top = roster_top + roster.height();
        let height = legend_top + legend.height() + 32.0;
        let mut canvas = Canvas::sized(size, PAGE_WIDTH as u32, height as u32, SEA)?;

        sea::water(&mut canvas, frame, scene);
        self.draw_open_sea(&mut canvas, &crowd, &tags);
        let insets = self.inset_boxes();
        scene.entries.iter().for_each(|entry| coast::entry(&mut canvas, frame, entry));
        insets.iter().for_each(|inset| canvas.outline(&inset.corners(), DEEP.pen(4.0)));
        scene.routes.iter().for_each(|route| route.draw(&mut canvas, frame));
        self.draw_battle(&mut canvas);
        name_insets(&mut canvas, crowd, &tags, &insets);
        self.draw_tags(&mut canvas, &tags);
        roster.number_the_ships(&mut canvas, frame);
        scene.routes.iter().for_each(|it| it.letter.draw_badge(&mut canvas, frame.at(it.badge)));

        sea::margins(&mut canvas, frame, scene.sheets, height);
        heading::draw(&mut canvas, scene, self.caption.as_deref());
        routes::draw_key(&mut canvas, &scene.routes, plans_top);
        roster.draw(&mut canvas, roster_top);
        legend.draw(&mut canvas, point(PAGE_WIDTH / 2.0, legend_top), Symbol::draw);
        Ok(canvas)
    }

    /// What is drawn only where no ship, line or label is: ranges, the wind, the current and hexes'
    /// numbers.
    fn draw_open_sea(&self, canvas: &mut Canvas, crowd: &Obstacles, tags: &[(Tag, Placed)]) {
        let (scene, frame) = (self.scene, self.frame);
        let is_open_sea = |room: Rect| {
            let hull = |ship: &Capsule| Capsule { radius: ship.radius * 0.8, ..*ship };
            !crowd.pieces.iter().any(|ship| hull(ship).touches_rect(room))
                && !crowd.lines.iter().any(|line| line.touches_rect(room))
                && !tags
                    .iter()
                    .any(|(_, it)| it.rect.overlaps(room) || it.leader.touches_rect(room))
        };
        action::arcs(canvas, frame, &scene.arcs, is_open_sea);
        let insets = self.inset_boxes();
        insets.iter().for_each(|inset| canvas.block(*inset, CANVAS.opacity(0.3)));
        sea::breeze(canvas, frame, scene, |room| {
            let sea_room = Capsule { radius: room.radius + 4.5 * frame.radius(), ..room };
            !crowd.pieces.iter().any(|other| other.touches(sea_room))
                && !crowd.lines.iter().any(|other| other.touches(room))
                && !tags.iter().any(|(_, it)| room.touches_rect(it.rect) || room.touches(it.leader))
                && !insets.iter().any(|inset| room.touches_rect(*inset))
                && !scene.arcs.iter().any(|hex| room.bounds().contains(frame.at(hex.centre)))
        });
        let is_blank = |room: Rect| {
            is_open_sea(room) && !scene.arcs.iter().any(|hex| room.contains(frame.at(hex.centre)))
        };
        let ripples = coast::current(canvas, frame, scene, is_blank);
        sea::numbers(canvas, frame, scene, |room| {
            is_blank(room) && !ripples.iter().any(|it| it.overlaps(room))
        });
    }

    pub fn draw_tags(&self, canvas: &mut Canvas, tags: &[(Tag, Placed)]) {
        for (tag, place) in tags {
            tag.draw_leader(canvas, *place, self.frame.pose(tag.piece.pose).step());
        }
        tags.iter().for_each(|(tag, place)| tag.draw(canvas, place.rect));
    }

    pub fn draw_battle(&self, canvas: &mut Canvas) {
        let (scene, frame, radius) = (self.scene, self.frame, self.frame.radius());
        let in_view = |path: &[Point]| {
            Rect::around(path.iter().copied())
                .is_some_and(|path| frame.rect(path.grown(2.0)).overlaps(frame.sea))
        };
        for Piece { track, pose, look, .. } in &scene.pieces {
            if track.len() > 1 && in_view(track) {
                let step = frame.pose(*pose).step();
                action::wake(canvas, &frame.path(track), step, look.livery.colour);
            }
        }
        for piece in scene.pieces.iter().filter(|piece| piece.in_focus) {
            let Capsule { from, to, radius } = self.extent(piece.pose);
            canvas.line(&[from, to], GOLD.pen(2.0 * radius + 10.0));
            canvas.line(&[from, to], CANVAS.pen(2.0 * radius + 2.0));
        }
        if let Some(hex) = scene.marked {
            canvas.outline(&frame.grid.corners(frame.at(hex)), GOLD.pen(6.0));
        }

        // Others may sail over a wreck.
        let (wrecks, afloat): (Vec<&Piece>, _) = scene
            .pieces
            .iter()
            .filter(|piece| in_view(&[piece.pose.centre]))
            .partition(|piece| piece.look.fate == Fate::Sunk);
        let fire = |canvas: &mut Canvas, outcome| {
            let shots =
                scene.shots.iter().filter(|shot| in_view(&[shot.from.centre, shot.to.centre]));
            for shot in shots.filter(|shot| shot.outcome == outcome) {
                action::shot(canvas, &self.flight(shot), radius, shot.colour, outcome);
            }
        };
        // Fire goes beneath the ships, so that it never hides one.
        let is_hit = |piece: &&&Piece| {
            let mut at_her = scene.shots.iter().filter(|shot| shot.to == piece.pose);
            at_her.any(|shot| matches!(shot.outcome, Outcome::Hit | Outcome::Rake))
        };
        for piece in afloat.iter().filter(is_hit) {
            action::glow(canvas, self.extent(piece.pose));
        }
        for outcome in [Outcome::Miss, Outcome::Hit, Outcome::Rake] {
            fire(canvas, outcome);
        }
        wrecks.iter().for_each(|piece| piece.look.draw(canvas, frame.pose(piece.pose)));
        for plot in &scene.plots {
            vessel::ghost(canvas, frame.pose(plot.pose), plot.livery);
        }
        afloat.iter().for_each(|piece| piece.look.draw(canvas, frame.pose(piece.pose)));

        for &(tie, ships) in &scene.ties {
            let [a, b] = ships.map(|ship| self.extent(ship));
            let near = a.nearest(a.centre().toward(b.centre(), 0.5));
            let far = b.nearest(near);
            action::tie(canvas, near.toward(far, 0.14), near.toward(far, 0.86), radius, tie);
        }
        for plot in &scene.plots {
            vessel::ghost_outline(canvas, frame.pose(plot.pose), plot.livery);
        }
        for plot in &scene.plots {
            let end = frame.pose(plot.pose);
            action::course(canvas, &frame.path(&plot.track), end, plot.livery.colour);
        }
        afloat.iter().for_each(|piece| piece.look.draw_aloft(canvas, frame.pose(piece.pose)));
        fire(canvas, Outcome::Plotted);
    }
}

/// Hangs a number on the side of each close-up's box, wherever the ships' labels have left room.
fn name_insets(canvas: &mut Canvas, mut crowd: Obstacles, tags: &[(Tag, Placed)], insets: &[Rect]) {
    let font = Face::SerifItalic.sized(30.0, CANVAS);
    let names: Vec<String> =
        (0..insets.len()).map(|nth| close_up_name(nth, insets.len())).collect();
    let label = |(inset, name): (&Rect, &String)| {
        let (high, low) = (inset.top + 24.0, inset.bottom - 24.0);
        let hooks = [high, low]
            .into_iter()
            .flat_map(|y| [(point(inset.left, y), -1.0), (point(inset.right, y), 1.0)]);
        let drawbacks = |&(hook, side): &(Point, f32)| {
            let room = Rect::centred(hook + point(side * 90.0, 0.0), 170.0, 44.0);
            insets.iter().filter(|other| other.overlaps(room)).count()
                + 2 * usize::from(!crowd.bounds.encloses(room))
                + usize::from(tags.iter().any(|(_, place)| place.rect.overlaps(room.grown(20.0))))
        };
        let (hook, side) = hooks.min_by_key(drawbacks).unwrap_or_default();
        Label {
            piece: Capsule::line(hook, hook),
            width: font.width(name) + 20.0,
            height: 44.0,
            side: point(side, 0.0),
        }
    };
    let labels: Vec<Label> = insets.iter().zip(&names).map(label).collect();
    crowd.panels.extend(tags.iter().map(|(_, place)| place.rect));
    for (name, place) in names.iter().zip(crowd.place(&labels)) {
        let Some(Placed { rect, leader }) = place else { continue };
        canvas.line(&[leader.from, leader.to], DEEP.pen(2.0));
        canvas.block(rect, DEEP);
        canvas.text(name, rect.centre(), Align::Centre, font);
    }
}
