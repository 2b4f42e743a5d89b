//! The wind rose, which also numbers the six headings.

use super::super::hex::Direction;
use super::frame::way;
use super::livery::{CANVAS, DEEP, GOLD, SEA};
use crate::map::{Align, Canvas, Face, INK, Point, SEPIA, VELLUM, Vector};

/// From the rose's centre to the outside of its numbers.
pub const ROSE_RADIUS: f32 = 112.0;

/// Draws the rose with its arrow flying toward `wind`.
pub fn draw(canvas: &mut Canvas, centre: Point, wind: Direction) {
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
