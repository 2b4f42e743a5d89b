//! One picture: where its labels go, and the order in which all is drawn.

use super::frame::{Frame, PAGE_WIDTH};
use super::key::{self, Symbol};
use super::livery::{CANVAS, DEEP, GOLD, SEA};
use super::rose::{self, ROSE_RADIUS};
use super::scene::{Outcome, Piece, Scene, Shot};
use super::sea::{self, RULER_DEPTH};
use super::tag::{self, Tag};
use super::vessel::{self, Fate, Look, Pose};
use super::{action, alt, coast};
use crate::map::{
    Align, Canvas, Capsule, DrawError, Face, INK, Label, Obstacles, Picture, Placed, Point, Rect,
    VELLUM, Vector, cartouche, point, squeezed,
};

/// The sizes at which names are set, in pixels. The smaller are for small ships, and for when the
/// larger will not all fit.
const NAME_SIZES: [f32; 4] = [30.0, 27.0, 24.0, 22.0];

/// With more ships than this in view, a chart that has close-ups leaves them to name the private
/// ships.
const MOST_NAMES: usize = 32;

/// The middle of the band that holds the fleets, the cartouche and the rose.
const HEADING: f32 = 154.0;

/// In Roman numerals, since plain numbers are headings and letters are sheets.
pub fn close_up_name(index: usize) -> String {
    format!("close-up {}", ["I", "II", "III", "IV", "V"].get(index).unwrap_or(&""))
}

/// One picture of a scene.
pub struct Page<'a> {
    pub scene: &'a Scene,
    pub frame: Frame,
    /// Such as "close-up II".
    pub caption: Option<String>,
    /// The parts of the world that close-ups show.
    pub insets: Vec<Rect>,
}

impl<'a> Page<'a> {
    pub fn shown(&self) -> impl Iterator<Item = &'a Piece> {
        self.scene.pieces.iter().filter(|piece| self.frame.shows(piece.pose))
    }

    fn named(&self) -> Vec<&'a Piece> {
        let is_crowded = self.shown().count() > MOST_NAMES;
        let is_inset =
            |piece: &Piece| self.insets.iter().any(|inset| inset.contains(piece.pose.centre));
        self.shown().filter(|piece| !is_crowded || piece.look.admiral || !is_inset(piece)).collect()
    }

    fn extent(&self, pose: Pose) -> Capsule {
        self.frame.pose(pose).extent()
    }

    fn flight(&self, shot: &Shot) -> Vec<Point> {
        action::flight(self.extent(shot.from), self.extent(shot.to))
    }

    /// A box around the ships of each close-up and their labels.
    fn inset_boxes(&self, tags: &[(Tag, Placed)]) -> Vec<Rect> {
        let boxed = |&inset: &Rect| {
            let own = tags.iter().filter(|(tag, _)| inset.contains(tag.piece.pose.centre));
            let ships = self.frame.rect(inset).grown(self.frame.radius() * 0.4);
            let rect = own.map(|(_, place)| place.rect).fold(ships, Rect::union).grown(6.0);
            Rect { left: rect.left - 14.0, right: rect.right + 14.0, ..rect }
        };
        self.insets.iter().map(boxed).collect()
    }

    pub fn crowd(&self) -> Obstacles {
        let Scene { pieces, plots, shots, .. } = self.scene;
        let poses = pieces.iter().map(|piece| piece.pose).chain(plots.iter().map(|plot| plot.pose));
        let aloft =
            pieces.iter().filter_map(|piece| piece.look.flag_room(self.frame.pose(piece.pose)));
        let tracks =
            pieces.iter().map(|piece| &piece.track).chain(plots.iter().map(|plot| &plot.track));
        let paths = tracks
            .map(|track| self.frame.path(track))
            .chain(shots.iter().map(|shot| self.flight(shot)));
        let segments = |path: Vec<Point>| -> Vec<Capsule> {
            path.array_windows().map(|&[from, to]| Capsule { from, to, radius: 3.0 }).collect()
        };
        let marked = self.scene.marked.map(|hex| self.frame.rect(Rect::centred(hex, 2.0, 1.8)));
        Obstacles {
            bounds: self.frame.sea.grown(-4.0),
            pieces: poses.map(|pose| self.extent(pose)).collect(),
            panels: aloft.chain(marked).collect(),
            lines: paths.flat_map(segments).collect(),
        }
    }

    /// The way from a ship that leads away from the enemy, where her label will hide the usual.
    fn lee(&self, piece: &Piece) -> Point {
        let enemies =
            self.scene.pieces.iter().filter(|other| other.look.livery != piece.look.livery);
        let pushes = enemies.map(|enemy| piece.pose.centre - enemy.pose.centre);
        let away =
            pushes.fold(Point::default(), |sum, push| sum + push * (1.0 / push.dot(push).max(1.0)));
        let abeam = piece.pose.ahead.right().unit();
        if abeam.dot(away) < 0.0 { abeam * -1.0 } else { abeam }
    }

    /// Each label and its place, at the largest size that leaves none out.
    pub fn tags(&self, crowd: &Obstacles) -> Vec<(Tag<'a>, Placed)> {
        let (named, mut placed) = (self.named(), Vec::new());
        let usual = if self.frame.radius() < 16.0 { 24.0 } else { 27.0 };
        for size in
            NAME_SIZES.into_iter().filter(|&size| size <= (self.frame.radius() * 0.85).max(usual))
        {
            let tags: Vec<Tag> = named.iter().map(|piece| Tag::new(piece, size)).collect();
            let label = |tag: &Tag| {
                let (piece, side) = (self.extent(tag.piece.pose), self.lee(tag.piece));
                Label { piece, width: tag.width(), height: tag.height(), side }
            };
            let places = crowd.place(&tags.iter().map(label).collect::<Vec<_>>());
            placed = tags
                .into_iter()
                .zip(places)
                .filter_map(|(tag, place)| Some((tag, place?)))
                .collect();
            if placed.len() == named.len() {
                break;
            }
        }
        placed
    }

    pub fn draw(&self, name: String) -> Result<Picture, DrawError> {
        let (scene, frame) = (self.scene, self.frame);
        let legend = key::legend(scene, frame);
        let legend_top = frame.sea.bottom + RULER_DEPTH + 8.0;
        let height = legend_top + legend.height() + 32.0;
        let mut canvas = Canvas::new(PAGE_WIDTH as u32, height as u32, SEA)?;

        let crowd = self.crowd();
        let tags = self.tags(&crowd);
        sea::water(&mut canvas, frame, scene);
        let is_open_sea = |room: Rect| {
            !crowd
                .pieces
                .iter()
                .any(|ship| Capsule { radius: ship.radius * 0.8, ..*ship }.touches_rect(room))
                && !crowd.lines.iter().any(|line| line.touches_rect(room))
                && !tags
                    .iter()
                    .any(|(_, place)| place.rect.overlaps(room) || place.leader.touches_rect(room))
        };
        action::arcs(&mut canvas, frame, &scene.arcs, is_open_sea);
        let insets = self.inset_boxes(&tags);
        insets.iter().for_each(|inset| canvas.block(*inset, CANVAS.opacity(0.3)));
        sea::breeze(&mut canvas, frame, scene, |room| {
            let sea_room = Capsule { radius: room.radius + 4.5 * frame.radius(), ..room };
            !crowd.pieces.iter().any(|other| other.touches(sea_room))
                && !crowd.lines.iter().any(|other| other.touches(room))
                && !tags
                    .iter()
                    .any(|(_, place)| room.touches_rect(place.rect) || room.touches(place.leader))
                && !insets.iter().any(|inset| room.touches_rect(*inset))
                && !scene.arcs.iter().any(|hex| room.bounds().contains(frame.at(hex.centre)))
        });
        let is_blank = |room: Rect| {
            is_open_sea(room) && !scene.arcs.iter().any(|hex| room.contains(frame.at(hex.centre)))
        };
        let ripples = coast::current(&mut canvas, frame, scene, is_blank);
        sea::numbers(&mut canvas, frame, scene, |room| {
            is_blank(room) && !ripples.iter().any(|it| it.overlaps(room))
        });
        scene.entries.iter().for_each(|entry| coast::entry(&mut canvas, frame, entry));
        insets
            .iter()
            .for_each(|inset| canvas.outline(&inset.corners(), DEEP.pen(2.0).dashed(12.0, 9.0)));
        self.draw_battle(&mut canvas);
        name_insets(&mut canvas, crowd, &tags, &insets);
        tags.iter().for_each(|(tag, place)| {
            Tag::draw_leader(&mut canvas, *place, frame.pose(tag.piece.pose).step())
        });
        tags.iter().for_each(|(tag, place)| tag.draw(&mut canvas, place.rect));

        sea::margins(&mut canvas, frame, scene.sheets, height);
        self.draw_heading(&mut canvas);
        legend.draw(&mut canvas, point(PAGE_WIDTH / 2.0, legend_top), Symbol::draw);
        canvas.finish(name, &alt::describe(self))
    }

    fn draw_battle(&self, canvas: &mut Canvas) {
        let (scene, frame, radius) = (self.scene, self.frame, self.frame.radius());
        let in_view = |path: &[Point]| {
            Rect::around(path.iter().copied())
                .is_some_and(|path| frame.rect(path.grown(2.0)).overlaps(frame.sea))
        };
        for piece in
            scene.pieces.iter().filter(|piece| piece.track.len() > 1 && in_view(&piece.track))
        {
            action::wake(
                canvas,
                &frame.path(&piece.track),
                frame.pose(piece.pose).step(),
                piece.look.livery.colour,
            );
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
        wrecks.iter().for_each(|piece| piece.look.draw(canvas, frame.pose(piece.pose)));
        scene
            .plots
            .iter()
            .for_each(|plot| vessel::ghost(canvas, frame.pose(plot.pose), plot.livery));
        afloat.iter().for_each(|piece| piece.look.draw(canvas, frame.pose(piece.pose)));

        for &(tie, ships) in &scene.ties {
            let [a, b] = ships.map(|ship| self.extent(ship));
            let near = a.nearest(a.centre().toward(b.centre(), 0.5));
            let far = b.nearest(near);
            action::tie(canvas, near.toward(far, 0.14), near.toward(far, 0.86), radius, tie);
        }
        let fire = |canvas: &mut Canvas, outcome| {
            let shots =
                scene.shots.iter().filter(|shot| in_view(&[shot.from.centre, shot.to.centre]));
            for shot in shots.filter(|shot| shot.outcome == outcome) {
                action::shot(canvas, &self.flight(shot), radius, shot.colour, outcome);
            }
        };
        [Outcome::Miss, Outcome::Hit, Outcome::Rake]
            .into_iter()
            .for_each(|outcome| fire(canvas, outcome));
        scene
            .plots
            .iter()
            .for_each(|plot| vessel::ghost_outline(canvas, frame.pose(plot.pose), plot.livery));
        for plot in &scene.plots {
            action::course(
                canvas,
                &frame.path(&plot.track),
                frame.pose(plot.pose),
                plot.livery.colour,
            );
        }
        afloat.iter().for_each(|piece| piece.look.draw_aloft(canvas, frame.pose(piece.pose)));
        fire(canvas, Outcome::Plotted);
    }

    fn draw_heading(&self, canvas: &mut Canvas) {
        let scene = self.scene;
        let subtitle = self
            .caption
            .as_ref()
            .map_or(scene.when.clone(), |caption| format!("{}, {caption}", scene.when));
        cartouche(
            canvas,
            Rect::centred(point(PAGE_WIDTH / 2.0, HEADING), 640.0, 196.0),
            &scene.title,
            &subtitle,
        );

        for (fleet, y) in scene.fleets.iter().zip([HEADING - 58.0, HEADING + 42.0]) {
            Look::fresh(fleet.livery)
                .draw(canvas, Pose { centre: point(122.0, y + 8.0), ahead: point(36.0, 0.0) });
            let font = Face::SerifBold.sized(32.0, fleet.livery.colour);
            let plate =
                Rect::new(204.0, y - 28.0, font.width(&fleet.name).min(220.0).round() + 30.0, 46.0);
            tag::plate(canvas, plate, fleet.livery, VELLUM);
            squeezed(canvas, &fleet.name, plate.centre(), Align::Centre, font, 222.0);
            squeezed(
                canvas,
                &fleet.strength(),
                point(206.0, y + 39.0),
                Align::Left,
                Face::SerifItalic.sized(26.0, INK),
                262.0,
            );
        }

        let centre = point(PAGE_WIDTH - 56.0 - ROSE_RADIUS, HEADING);
        rose::draw(canvas, centre, scene.wind.toward);
        let words = [
            ("Wind".to_owned(), Face::SerifBold.sized(32.0, DEEP)),
            (format!("toward {}", scene.wind.toward), Face::SerifItalic.sized(28.0, INK)),
            (scene.wind.speed.to_string(), Face::SerifItalic.sized(28.0, INK)),
        ];
        for ((text, font), rise) in words.into_iter().zip([-38.0, 2.0, 38.0]) {
            canvas.text(&text, centre + point(-ROSE_RADIUS - 88.0, rise), Align::Centre, font);
        }
    }
}

/// Hangs a number on the side of each close-up's box, wherever the ships' labels have left room.
fn name_insets(canvas: &mut Canvas, mut crowd: Obstacles, tags: &[(Tag, Placed)], insets: &[Rect]) {
    let font = Face::SerifItalic.sized(24.0, CANVAS);
    let names: Vec<String> = (0..insets.len()).map(close_up_name).collect();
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
            height: 36.0,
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
