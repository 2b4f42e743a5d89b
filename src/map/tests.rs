//! What is drawn, read back from the PNG.

use super::*;

const WHITE: Colour = Colour::hex(0xffffff);
const BLACK: Colour = Colour::hex(0x000000);

struct Decoded {
    width: usize,
    rgb: Vec<u8>,
}

impl Decoded {
    fn of(canvas: Canvas) -> Self {
        let mut decoder =
            png::Decoder::new(std::io::Cursor::new(canvas.finish("test.png", "").unwrap().png));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        Self { width: reader.next_frame(&mut rgb).unwrap().width as usize, rgb }
    }

    fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.rgb.as_chunks().0[y * self.width + x]
    }

    fn inked_rows(&self) -> Vec<usize> {
        let rows = self.rgb.chunks(self.width * 3).enumerate();
        rows.filter(|(_, row)| row.iter().any(|&value| value < 128)).map(|(y, _)| y).collect()
    }
}

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Decoded {
    let mut canvas = Canvas::new(100, 100, WHITE).unwrap();
    draw(&mut canvas);
    Decoded::of(canvas)
}

fn written(text: &str, face: Face) -> Decoded {
    drawn(|canvas| canvas.text(text, point(50.0, 50.0), Align::Centre, face.sized(40.0, BLACK)))
}

#[test]
fn an_edge_halfway_through_a_pixel_half_covers_it() {
    let image = drawn(|canvas| canvas.polygon(&Rect::new(10.5, 10.0, 20.0, 20.0).corners(), BLACK));
    assert_eq!((image.at(9, 20), image.at(11, 20)), ([255; 3], [0; 3]));
    assert!((120..136).contains(&image.at(10, 20)[0]));
}

#[test]
fn a_line_that_leaves_the_canvas_keeps_its_slope() {
    let image =
        drawn(|canvas| canvas.line(&[point(0.0, 0.0), point(1000.0, 500.0)], BLACK.pen(4.0)));
    assert_eq!((image.at(80, 40), image.at(80, 80)), ([0; 3], [255; 3]));
}

#[test]
fn dashes_keep_their_rhythm_round_a_corner() {
    let path = [point(10.0, 10.0), point(40.0, 10.0), point(40.0, 90.0)];
    let image = drawn(|canvas| canvas.line(&path, BLACK.pen(4.0).dashed(20.0, 20.0)));
    let inked =
        [(20, 10), (36, 10), (40, 15), (40, 30), (40, 50)].map(|(x, y)| image.at(x, y) == [0; 3]);
    assert_eq!(inked, [true, false, false, true, false]);
}

#[test]
fn hatching_stays_inside_its_polygon() {
    let square = Rect::new(25.0, 25.0, 50.0, 30.0).corners();
    let image = drawn(|canvas| canvas.hatch(&square, point(1.0, 0.0), 10.0, BLACK.pen(2.0)));
    assert_eq!(image.inked_rows(), [29, 30, 39, 40, 49, 50]);
    assert_eq!((image.at(20, 40), image.at(80, 40)), ([255; 3], [255; 3]));
}

#[test]
fn every_face_draws_an_accent_above_its_letter() {
    for face in [Face::Sans, Face::SansBold, Face::Serif, Face::SerifBold, Face::SerifItalic] {
        let (plain, accented) = (written("e", face).inked_rows(), written("é", face).inked_rows());
        assert_eq!(plain.last(), accented.last());
        assert!(accented[0] + 5 < plain[0], "{face:?}");
    }
}

#[test]
fn capitals_are_centred_on_the_point_given() {
    let rows = written("H", Face::Sans).inked_rows();
    assert!((rows[0] + rows[rows.len() - 1]).abs_diff(99) <= 1, "{rows:?}");
}

#[test]
fn text_may_run_off_every_edge() {
    let font = Face::Sans.sized(60.0, BLACK).haloed(PARCHMENT);
    for at in Rect::new(0.0, 0.0, 100.0, 100.0).corners() {
        assert!(
            !drawn(|canvas| canvas.text("HHH", at, Align::Centre, font)).inked_rows().is_empty()
        );
    }
    assert!(
        drawn(|canvas| canvas.text("HHH", point(-1e9, 1e9), Align::Left, font))
            .inked_rows()
            .is_empty()
    );
}

#[test]
fn the_palette_keeps_a_ground_exact_a_ramp_smooth_and_a_tiny_mark_bright() {
    let shade = |x: u16, y: u16| {
        Colour::hex(0x204080).toward(WHITE, f32::from(x) / 100.0).toward(INK, f32::from(y) / 400.0)
    };
    let image = drawn(|canvas| {
        canvas.block(Rect::new(0.0, 50.0, 100.0, 50.0), PARCHMENT);
        for (x, y) in (0..100).flat_map(|x| (0..50).map(move |y| (x, y))) {
            canvas.block(Rect::new(x.into(), y.into(), 1.0, 1.0), shade(x, y));
        }
        canvas.block(Rect::new(70.0, 70.0, 1.0, 1.0), Colour::hex(0xff6000));
    });
    assert_eq!((image.at(5, 90), image.at(70, 70)), ([0xf3, 0xe9, 0xd0], [0xff, 0x60, 0]));
    for x in 0..100 {
        assert!(
            image.at(x, 20)[0].abs_diff(plotters::style::RGBAColor::from(shade(x as u16, 20)).0)
                <= 6
        );
    }
}

#[test]
fn the_same_drawing_gives_the_same_bytes() {
    let picture = || {
        let mut canvas = Canvas::new(300, 100, PARCHMENT).unwrap();
        canvas.text(
            "Héros",
            point(20.3, 50.0),
            Align::Left,
            Face::Serif.sized(31.0, INK).haloed(WHITE),
        );
        canvas.arrow(&[point(0.0, 0.0), point(290.0, 77.0)], INK.pen(2.5), 14.0);
        canvas.finish("a.png", "").unwrap()
    };
    assert_eq!(picture(), picture());
}

#[test]
fn sizes_and_alt_text_are_held_to_their_limits() {
    assert!(Canvas::new(0, 10, WHITE).is_err() && Canvas::new(10, 4097, WHITE).is_err());
    let alt = Canvas::new(1, 1, WHITE).unwrap().finish("a.png", &"é".repeat(1025)).unwrap().alt;
    assert_eq!(alt, "é".repeat(1023) + "…");
}

#[test]
fn nothing_of_one_picture_shows_in_the_next() {
    let mut secret = Canvas::new(300, 200, BLACK).unwrap();
    secret.disc(point(50.0, 20.0), 40.0, INK);
    secret.finish("secret.png", "").unwrap();
    assert!(drawn(|_| {}).rgb.iter().all(|&value| value == 255));
}

#[test]
fn many_threads_can_each_draw_several_pictures_at_once() {
    std::thread::scope(|scope| {
        for grey in 0..12 {
            scope.spawn(move || {
                let canvases =
                    [(); 5].map(|()| Canvas::new(20, 20, Colour::hex(0x111111 * grey)).unwrap());
                assert_eq!(
                    canvases.map(|it| Decoded::of(it).at(9, 9)),
                    [[0x11 * grey as u8; 3]; 5]
                );
            });
        }
    });
}

#[test]
fn a_hairline_shares_its_ink_between_the_pixels_that_it_straddles() {
    let image = drawn(|canvas| {
        canvas.line(&[point(-500.0, 10.5), point(500.0, 10.5)], BLACK.pen(1.0));
        canvas.line(&[point(30.0, 80.0), point(30.0, 20.0)], BLACK.pen(1.0));
        canvas.line(&[point(60.5, 20.0), point(60.5, 900.0)], BLACK.pen(0.5));
        canvas.line(&[point(-9.0, -9.0), point(-1.0, 300.0), point(300.0, 300.0)], BLACK.pen(1.0));
    });
    assert_eq!([image.at(0, 10), image.at(99, 10)], [[0; 3]; 2]);
    for (x, y) in [(29, 20), (30, 79), (60, 99)] {
        assert!((120..136).contains(&image.at(x, y)[0]), "{x}, {y}");
    }
    for (x, y) in [(5, 9), (5, 11), (28, 50), (31, 50), (30, 19), (30, 80), (61, 50), (0, 99)] {
        assert_eq!(image.at(x, y), [255; 3], "{x}, {y}");
    }
}

#[test]
fn a_transliterated_name_is_drawn_in_latin_over_a_line_that_says_so() {
    let [chinese, latin] = ["北", "Bei"].map(|name| written(name, Face::Serif));
    assert_eq!(latin.rgb.len(), 100 * 100 * 3);
    assert_eq!(chinese.inked_rows(), [latin.inked_rows(), vec![100, 101, 102]].concat());
}

#[test]
fn a_repeated_line_is_the_same_as_each_drawn_alone() {
    let path = |x: f32| [point(x - 9.0, 5.25), point(x + 4.5, 9.0), point(x - 3.0, 120.0)];
    let repeated = drawn(|canvas| canvas.repeated_line(&path(0.0), INK.pen(1.0), 25.0, 6));
    let alone = drawn(|canvas| {
        (0..6u8).for_each(|nth| canvas.line(&path(25.0 * f32::from(nth)), INK.pen(1.0)));
    });
    assert_eq!(repeated.inked_rows().last(), Some(&99));
    assert!(repeated.rgb.iter().zip(&alone.rgb).all(|(a, b)| a.abs_diff(*b) < 8));
}

#[test]
fn a_large_picture_keeps_the_colour_of_every_speck() {
    let mut canvas = Canvas::new(1500, 1500, PARCHMENT).unwrap();
    let specks = (0..27u32).map(|nth| (50 * nth as usize, [nth % 3, nth / 3 % 3, nth / 9]));
    let specks: Vec<_> = specks.map(|(at, thirds)| (at, thirds.map(|it| 100 * it as u8))).collect();
    for &(at, rgb) in &specks {
        canvas.block(Rect::new(at as f32, at as f32, 1.0, 1.0), Colour::hex(band::pixel(rgb)));
    }
    let image = Decoded::of(canvas);
    assert!(specks.iter().all(|&(at, rgb)| image.at(at, at) == rgb));
}
