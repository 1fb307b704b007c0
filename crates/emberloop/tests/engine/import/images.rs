//! Images that say which way up they are.

use super::*;

fn exif(orientation: u8, is_big_endian: bool) -> Vec<u8> {
    match is_big_endian {
        true => [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]]
            .concat(),
        false => {
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7]].concat()
        }
    }
}

/// A PNG whose reds are 1 2 3 over 4 5 6, with `exif` before or after its pixels.
fn numbered_png(exif: &[u8], is_late: bool) -> Vec<u8> {
    let image = Image::from_fn(3, 2, |x, y| Color::hex((1 + x + 3 * y) << 16));
    let file = image.unwrap().encode_png().unwrap();
    let (chunk, mut sum) = ([b"eXIf", exif].concat(), flate2::Crc::new());
    sum.update(&chunk);
    let (head, tail) = file.split_at(if is_late { file.len() - 12 } else { 33 });
    [head, &(exif.len() as u32).to_be_bytes(), &chunk, &sum.sum().to_be_bytes(), tail].concat()
}

fn rows(file: &[u8]) -> String {
    let image = Image::decode(file).unwrap();
    let row =
        |y| String::from_iter((0..image.width() as i32).map(|x| image.pixel(x, y)[0].to_string()));
    Vec::from_iter((0..image.height() as i32).map(row)).join(" ")
}

#[test]
fn a_png_is_turned_as_its_exif_says() {
    let upright = [
        "123 456", "321 654", "654 321", "456 123", "14 25 36", "41 52 63", "63 52 41", "36 25 14",
    ];
    for (orientation, wanted) in (1..).zip(upright) {
        for (is_big_endian, is_late) in [(false, false), (true, false), (true, true)] {
            assert_eq!(rows(&numbered_png(&exif(orientation, is_big_endian), is_late)), wanted);
        }
    }
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let damaged = numbered_png(&crate::mutate(&exif(6, true), &mut rng), false);
        assert!(upright.contains(&&*rows(&damaged)));
    }
}

#[cfg(feature = "webp")]
#[test]
fn a_webp_is_turned_with_or_without_the_prefix_of_a_jpeg() {
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    // Lossless and 3 by 2. Each of its five codes has one symbol, so the pixels take no bits.
    let pixels = chunk(b"VP8L", b"\x2f\x02\x40\x00\x00\x88\x88\x08\x00");
    for prefix in [&b""[..], b"Exif\0\0"] {
        let header = chunk(b"VP8X", &[8, 0, 0, 0, 2, 0, 0, 1, 0, 0]);
        let data = chunk(b"EXIF", &[prefix, &exif(6, false)].concat());
        let file = chunk(b"RIFF", &[&b"WEBP"[..], &header, &pixels, &data].concat());
        assert_eq!(Image::decode(&file).unwrap().size(), vec2(2.0, 3.0));
    }
}
