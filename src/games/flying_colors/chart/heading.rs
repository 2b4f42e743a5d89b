//! The band above the sea: the two fleets, the title and the wind.

use super::super::hex::Direction;
use super::frame::{PAGE_WIDTH, way};
use super::livery::{CANVAS, DEEP, GOLD, SEA};
use super::scene::{Fleet, Scene};
use super::tag;
use super::vessel::{Look, Pose};
use crate::map::{Align, Canvas, Face, INK, Point, Rect, SEPIA, VELLUM, Vector, cartouche, point};

/// From the rose's centre to the outside of its numbers.
const ROSE_RADIUS: f32 = 112.0;
/// How far down the page the middle of the band is.
const MIDDLE: f32 = 154.0;

pub fn draw(canvas: &mut Canvas, scene: &Scene, caption: Option<&str>) {
    let subtitle = caption.map_or(scene.when.clone(), |it| format!("{}, {it}", scene.when));
    let panel = Rect::centred(point(PAGE_WIDTH / 2.0, MIDDLE), 640.0, 196.0);
    cartouche(canvas, panel, &scene.title, &subtitle);
    for (fleet, y) in scene.fleets.iter().zip([MIDDLE - 58.0, MIDDLE + 42.0]) {
        strength(canvas, fleet, y);
    }

    let centre = point(PAGE_WIDTH - 56.0 - ROSE_RADIUS, MIDDLE);
    rose(canvas, centre, scene.wind.toward);
    let words = [
        ("Wind".to_owned(), Face::SerifBold.sized(32.0, DEEP)),
        (format!("toward {}", scene.wind.toward), Face::SerifItalic.sized(28.0, INK)),
        (scene.wind.speed.to_string(), Face::SerifItalic.sized(28.0, INK)),
    ];
    for ((text, font), rise) in words.into_iter().zip([-38.0, 2.0, 38.0]) {
        canvas.text(&text, centre + point(-ROSE_RADIUS - 88.0, rise), Align::Centre, font);
    }
}

/// One of a fleet's ships, its name, and how many it has left.
fn strength(canvas: &mut Canvas, fleet: &Fleet, y: f32) {
    let pose = Pose { centre: point(122.0, y + 8.0), ahead: point(36.0, 0.0) };
    Look::fresh(fleet.livery).draw(canvas, pose);
    let font = Face::SerifBold.sized(32.0, fleet.livery.colour);
    let plate = Rect::new(204.0, y - 28.0, font.width(&fleet.name).min(220.0).round() + 30.0, 46.0);
    tag::plate(canvas, plate, fleet.livery, VELLUM);
    canvas.squeezed(&fleet.name, plate.centre(), Align::Centre, font, 222.0);
    let font = Face::SerifItalic.sized(26.0, INK);
    canvas.squeezed(&fleet.strength(), point(206.0, y + 39.0), Align::Left, font, 262.0);
}

/// The wind rose, which also numbers the six headings. Its arrow flies toward `wind`.
fn rose(canvas: &mut Canvas, centre: Point, wind: Direction) {
    let rim = ROSE_RADIUS - 38.0;
    canvas.disc(centre, rim, VELLUM);
    canvas.disc(centre, rim - 9.0, SEA);
    for tick in (0..36u8).map(|tick| Point::bearing(10.0 * f32::from(tick))) {
        canvas.line(&[centre + tick * (rim - 9.0), centre + tick * rim], SEPIA.pen(1.0));
    }
    canvas.ring(centre, rim, INK.pen(2.0));
    canvas.ring(centre, rim - 9.0, SEPIA.pen(1.0));

    for (offset, reach) in [(30.0, rim * 0.62), (0.0, rim + 2.0)] {
        for bearing in (0..6u8).map(|ray| offset + 60.0 * f32::from(ray)) {
            let tip = centre + Point::bearing(bearing) * reach;
            let [left, right] =
                [-30.0, 30.0].map(|side| centre + Point::bearing(bearing + side) * (reach * 0.27));
            canvas.polygon(&[centre, left, tip], CANVAS);
            canvas.polygon(&[centre, right, tip], SEPIA.toward(VELLUM, 0.35));
            canvas.outline(&[centre, left, tip, right], SEPIA.pen(1.0));
        }
    }

    for direction in Direction::ALL {
        let at = centre + way(direction) * (ROSE_RADIUS - 18.0);
        if direction == wind {
            canvas.disc(at, 19.0, DEEP);
        }
        let font = Face::SerifBold.sized(29.0, if direction == wind { CANVAS } else { INK });
        canvas.text(&direction.to_string(), at, Align::Centre, font);
    }

    let half = [
        (74.0, 0.0),
        (30.0, 21.0),
        (37.0, 6.0),
        (-36.0, 6.0),
        (-50.0, 17.0),
        (-72.0, 17.0),
        (-58.0, 0.0),
    ];
    let flank = |side: f32| {
        half.map(|(along, out)| centre + way(wind) * along + way(wind).right() * (out * side))
    };
    let arrow: Vec<Point> = flank(1.0).into_iter().chain(flank(-1.0).into_iter().rev()).collect();
    canvas.polygon(&arrow, DEEP);
    canvas.outline(&arrow, INK.pen(1.5));
    canvas.disc(centre, 4.0, GOLD);
}
