//! Uploads of every kind, read back from the PNG that is kept.

use image::{DynamicImage, Rgb, RgbImage};

use super::*;

/// A baseline JPEG whose every block is mid-grey: each is a zero difference and an end of
/// block, a bit apiece.
fn grey_jpeg(width: u16, height: u16, blocks: usize) -> Vec<u8> {
    let segment = |marker: u8, body: &[u8]| {
        [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
    };
    let table = |class: u8| segment(0xc4, &[&[class, 1][..], &[0; 16]].concat());
    let frame = [&[8][..], &height.to_be_bytes(), &width.to_be_bytes(), &[1, 1, 0x11, 0]].concat();
    let quantiser = segment(0xdb, &[&[0][..], &[1; 64]].concat());
    let scan = segment(0xda, &[1, 1, 0, 0, 63, 0]);
    let parts =
        [quantiser, segment(0xc0, &frame), table(0), table(0x10), scan, vec![0; blocks / 4]];
    [&[0xff, 0xd8][..], &parts.concat(), &[0xff, 0xd9]].concat()
}

#[test]
fn a_png_or_a_jpeg_keeps_its_colour_and_shape_at_a_size_that_can_be_posted() {
    let cases = [
        (Pixels::plain_png(2000, 1000, [10, 200, 30]), (1600, 800), [10, 200, 30]),
        (grey_jpeg(256, 512, 32 * 64), (400, 800), [128; 3]),
        (grey_jpeg(2048, 2560, 256 * 320), (1280, 1600), [128; 3]),
    ];
    for (file, size, colour) in cases {
        let backdrop = Backdrop::read(&file).unwrap();
        assert_eq!(backdrop.size(), Some(size));
        assert!(backdrop.pixels().unwrap().rgb.iter().all(|pixel| *pixel == colour));
    }
}

#[test]
fn a_photograph_is_turned_the_way_that_its_camera_was_held() {
    // Dark in the quarter that is stored at the top left.
    let stored = image::GrayImage::from_fn(800, 400, |x, y| {
        image::Luma([if x < 400 && y < 200 { 0 } else { 255 }])
    });
    let mut jpeg = Vec::new();
    stored.write_with_encoder(image::codecs::jpeg::JpegEncoder::new(&mut jpeg)).unwrap();
    let shown = |exif: &[u8]| {
        let tagged =
            [&jpeg[..2], &[0xff, 0xe1, 0, 8 + exif.len() as u8], b"Exif\0\0", exif, &jpeg[2..]]
                .concat();
        let image = Backdrop::read(&tagged).unwrap().pixels().unwrap();
        let (right, bottom) = (image.width - 1, image.height - 1);
        let corners = [(0, 0, "NW"), (right, 0, "NE"), (0, bottom, "SW"), (right, bottom, "SE")];
        (
            image.width,
            corners
                .into_iter()
                .find(|&(x, y, _)| image.rgb[y * image.width + x][0] < 128)
                .unwrap()
                .2,
        )
    };
    let big =
        |tag: u8| [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[tag, 0, 0]].concat();
    assert_eq!(
        [1, 2, 3, 4].map(|tag| shown(&big(tag))),
        ["NW", "NE", "SE", "SW"].map(|dark| (800, dark))
    );
    assert_eq!(
        [5, 6, 7, 8].map(|tag| shown(&big(tag))),
        ["NW", "NE", "SE", "SW"].map(|dark| (400, dark))
    );
    assert_eq!(shown(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0"), (400, "SW"));
    assert_eq!(shown(&big(6)[..19]), (800, "NW"), "a broken tag is passed over");
}

#[test]
fn what_is_transparent_shows_white() {
    for (alpha, shown) in [(0, [255; 3]), (255, [0, 0, 100])] {
        let mut png = Vec::new();
        let image = image::RgbaImage::from_pixel(800, 200, image::Rgba([0, 0, 100, alpha]));
        image.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).unwrap();
        assert!(
            Backdrop::read(&png).unwrap().pixels().unwrap().rgb.iter().all(|pixel| *pixel == shown)
        );
    }
}

#[test]
fn grey_and_sixteen_bit_pngs_keep_their_shade() {
    let grey = DynamicImage::from(RgbImage::from_pixel(800, 200, Rgb([90; 3])));
    let kinds: [DynamicImage; 4] = [
        grey.to_luma8().into(),
        grey.to_luma_alpha16().into(),
        grey.to_rgb16().into(),
        grey.to_rgba16().into(),
    ];
    for image in kinds {
        let mut png = Vec::new();
        image.write_with_encoder(image::codecs::png::PngEncoder::new(&mut png)).unwrap();
        let pixels = Backdrop::read(&png).unwrap().pixels().unwrap();
        assert!(pixels.rgb.iter().all(|pixel| *pixel == [90; 3]), "{:?}", image.color());
    }
}

#[test]
fn an_oversized_or_corrupt_image_is_refused_for_what_it_is() {
    let sound = Pixels::plain_png(300, 300, [1, 2, 3]);
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 0xff;
    let mut vast = Vec::new();
    drop(png::Encoder::new(&mut vast, 60_000, 60_000).write_header());
    let jpeg = grey_jpeg(256, 256, 32 * 32);
    let cases = [
        ([&sound[..], &vec![0; 8 << 20]].concat(), ImageError::Heavy),
        (vast, ImageError::Large(60_000, 60_000)),
        (grey_jpeg(60_000, 60_000, 4), ImageError::Large(60_000, 60_000)),
        (Pixels::plain_png(900, 10, [0; 3]), ImageError::Small(900, 10)),
        (sound[..sound.len() / 2].to_vec(), ImageError::Damaged),
        (flipped, ImageError::Damaged),
        (jpeg[..jpeg.len() - 150].to_vec(), ImageError::Damaged),
        (grey_jpeg(2048, 2560, 256 * 300), ImageError::Damaged),
        (b"GIF89a".to_vec(), ImageError::Foreign),
        (Vec::new(), ImageError::Foreign),
    ];
    for (nth, (file, error)) in cases.into_iter().enumerate() {
        assert_eq!(Backdrop::read(&file).err(), Some(error), "case {nth}");
    }
}

#[test]
fn an_interlaced_png_is_shrunk_just_as_a_plain_one_is() {
    let (width, height) = (1701, 431);
    let shade = |x: usize, y: usize| (x * 7 + y * 13) as u8;
    let kept = |passes: &[decode::Pass]| {
        let mut rows = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        for pass in passes {
            for y in (pass.top..height).step_by(pass.down) {
                let row = (pass.left..width).step_by(pass.across).map(|x| shade(x, y));
                let unfiltered: Vec<u8> = std::iter::once(0).chain(row).collect();
                std::io::Write::write_all(&mut rows, &unfiltered).unwrap();
            }
        }
        let (mut png, mut info) = (Vec::new(), png::Info::with_size(width as u32, height as u32));
        info.interlaced = passes.len() > 1;
        let mut writer = png::Encoder::with_info(&mut png, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &rows.finish().unwrap()).unwrap();
        drop(writer);
        Backdrop::read(&png).unwrap().pixels().unwrap()
    };
    let (plain, interlaced) = (kept(&[decode::WHOLE]), kept(&decode::ADAM7));
    assert_eq!((interlaced.width, interlaced.height), (1600, 406));
    assert!(plain.rgb.iter().zip(&interlaced.rgb).all(|(a, b)| a[0].abs_diff(b[0]) <= 1));
}

/// Each is 45 by 37 pixels. One has halved colour and restart markers, and one is in four inks.
const PROGRESSIVE: [&[u8]; 3] = [
    include_bytes!("samples/colour.jpg"),
    include_bytes!("samples/halved.jpg"),
    include_bytes!("samples/inks.jpg"),
];

fn read_in_scans(file: &[u8], eighths: usize) -> Option<Pixels> {
    let colours = decode::jpeg_headers(file).ok()?.input_colorspace()?;
    let image = scans::Reduced::read(file, (45, 37), eighths)?;
    let (width, height) = image.size();
    let rgb = (0..height).flat_map(|y| image.row(y, colours)).collect();
    Some(Pixels { width, height, rgb })
}

#[test]
fn a_progressive_jpeg_read_at_a_reduced_size_matches_the_whole_one_shrunk() {
    for (nth, file) in PROGRESSIVE.into_iter().enumerate() {
        let bytes = decode::jpeg_headers(file).unwrap().decode().unwrap();
        let whole = Pixels { width: 45, height: 37, rgb: bytes.as_chunks().0.to_vec() };
        // Its whole blocks, which are 5 by 4.
        let rgb = whole.rgb.chunks(45).take(32).flat_map(|row| &row[..40]).copied().collect();
        let whole = Pixels { width: 40, height: 32, rgb };
        for eighths in [2, 3, 8] {
            let read = read_in_scans(file, eighths).unwrap();
            assert_eq!(read.width, (45 * eighths).div_ceil(8));
            let shrunk = whole.resized(5 * eighths, 4 * eighths);
            let rows = shrunk.rgb.chunks(shrunk.width).zip(read.rgb.chunks(read.width));
            let values = rows.flat_map(|(a, b)| a.as_flattened().iter().zip(b.as_flattened()));
            let error: usize = values.map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
            assert!(error < 3 * 3 * shrunk.rgb.len(), "sample {nth} at {eighths}: {error}");
        }
    }
}

#[test]
fn a_progressive_jpeg_that_is_cut_short_is_refused_and_a_garbled_one_never_panics() {
    for file in PROGRESSIVE {
        for place in 0..file.len() {
            assert!(scans::Reduced::read(&file[..place], (45, 37), 3).is_none());
            for byte in [0, 0x11, 0xff] {
                let mut garbled = file.to_vec();
                garbled[place] = byte;
                read_in_scans(&garbled, 3);
            }
        }
    }
}
