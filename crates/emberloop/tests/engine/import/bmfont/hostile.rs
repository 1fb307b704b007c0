//! Files that are damaged, or made to do harm.

use super::files::{XML, binary};
use super::*;
use emberloop::FontFile;

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let error = try_font(bytes, &blocks(WHITE, WHITE)).unwrap_err();
    assert!(error.contains(words) && error.len() < 300, "{error}");
}

#[test]
fn a_mistake_is_given_with_its_place_and_cause() {
    let text = [HEAD, GLYPHS].concat();
    for (from, to, words) in [
        ("x=4", "x=four", "line 5: `x` must be a number, not `four`"),
        ("x=4", "x=NaN", "line 5: `x` must be from -65535 to 65535, not NaN"),
        ("width=3", "width=-3", "line 5: `width` must be from 0 to 65535, not -3"),
        (" xadvance=5", "", "line 5: `xadvance` is missing"),
        ("width=3", "width=3000", "line 5: a glyph may be at most 2048 pixels a side"),
        ("x=4", "x=16", "line 5: the glyph 66 is outside `page.png`, which is 16x8"),
        ("5 page=0", "5 page=7", "line 5: there is no page 7"),
        ("page id=0", "page id=256", "line 3: `id` must be from 0 to 255"),
        ("page.png", "other.png", "the page `other.png` cannot be read: no such file"),
        ("page.png", "given.any", "the page `given.any`: this is not a PNG"),
        ("char ", "chair ", "it has no `char`"),
        (
            "page id",
            "distanceField fieldType=msdf\npage id",
            "line 3: distance field fonts (`msdf`)",
        ),
    ] {
        assert_refused(text.replace(from, to), words);
    }
    assert_refused(GLYPHS, "neither a `lineHeight` nor a `size`");
    assert_refused(XML.replace("x=\"4\"", "x=\"4,5\""), "line 8: `x` must be a number");
    assert_refused(XML.replace("<pages>", "<distanceField/><pages>"), "line 5: distance field");
    assert_refused(&XML[..300], "the XML is cut short");
    assert_refused("<plist/>", "it is a <plist>");
    assert_refused(r#"{"chars": []}"#, "export it as text or XML");
    assert_refused(b"BMF\x02", "version 2 of the binary form");
    assert_refused(&binary(0, [15; 2])[..80], "byte 64: the block that starts here is cut short");
    assert_refused(b"OTTO", "load it as a `FontFile`");
    assert!(try_font(&text, b"DDS ").unwrap_err().contains("export the pages as PNG"));
    for bytes in [text.into(), XML.into(), binary(0, [15; 2])] {
        assert!(load::<FontFile>(bytes, &[]).unwrap_err().contains("load it as a `BitmapFont`"));
    }
}

#[test]
fn vast_files_are_refused_or_read_in_linear_time() {
    let glyph = |side| format!("char id=65 x=0 y=0 width={side} height={side} xadvance=1\n");
    assert_refused([HEAD, &glyph(2048).repeat(17)].concat(), "at most 8192x8192 pixels in all");
    assert_refused([HEAD, &glyph(1).repeat(131_073)].concat(), "at most 131072 glyphs");
    let thin = glyph(2048).replace("height=2048", "height=1");
    assert_refused([HEAD, &thin.repeat(4000)].concat(), "with 4 around each");
    assert_refused(vec![b'c'; 17 << 20], "at most 16 MiB");
    for piece in ["a=", "a= ", "a=\"\"\"", "\" letter=\"", "= =", " "] {
        let font = font_with(&format!("info size=10 {}", piece.repeat(100_000)));
        assert_eq!(canvas(&font).measure_text("AB").width, 11.0);
    }
    assert_refused(format!("{HEAD}char id={}", "9x".repeat(100_000)), "line 4: `id`");
}

#[test]
fn mutated_files_load_and_draw_or_give_a_short_error() {
    let samples =
        [[HEAD, GLYPHS].concat().into(), XML.into(), binary(0, [15; 2]), binary(1, [1, 8])];
    let pieces = ["-", "65535", "0", "\"", "\n", "=", " ", ".0001", "1e9", "\0", "<", "烟", "2000"];
    let (mut rng, page, mut drawn) = (Rng::new(7), blocks(WHITE, [9, 99, 200, 77]), 0);
    for round in 0..2000 {
        let mut bytes: Vec<u8> = samples[round % samples.len()].clone();
        for _ in 0..rng.range(1..4) {
            let at = rng.range(0..bytes.len());
            match rng.range(0..3) {
                0 => bytes[at] = rng.range(0..=255),
                1 => _ = bytes.remove(at),
                _ => _ = bytes.splice(at..at, pieces[rng.range(0..pieces.len())].bytes()),
            }
        }
        match try_font(&bytes, &page) {
            Err(error) => assert!((10..400).contains(&error.len()), "{error}"),
            Ok(font) => {
                let mut canvas = canvas(font.get().unwrap());
                canvas.fill_text_wrapped("AB BA", 5.0, 20.0, 20.0);
                canvas.stroke_text("AB", 5.0, 20.0);
                assert!(canvas.measure_text("AB A").width.is_finite());
                drawn += usize::from(canvas.to_image().pixel(7, 16)[3] > 0);
            }
        }
    }
    assert!(drawn > 200, "{drawn}");
}
