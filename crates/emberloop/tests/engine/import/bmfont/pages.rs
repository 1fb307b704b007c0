//! Finding pages, and reading glyphs from their channels.

use super::files::{XML, binary};
use super::*;
use crate::import::assert_warns;
use emberloop_core::Loader;

/// What is drawn for A and B in red, with these attributes in `info` and `common`, and channels.
fn seen(attributes: &str, channels: [u8; 2], page: &[u8]) -> [[u8; 4]; 2] {
    let head = HEAD.replace("pages=1", attributes).replace("padding=0,0,0,0", attributes);
    let glyphs = channels.iter().fold(GLYPHS.into(), |text: String, channel| {
        text.replacen("0 chnl=15", &format!("0  chnl={channel}"), 1)
    });
    let drawn = picture(&font_of(head + &glyphs, page), |canvas| {
        canvas.set_fill_style("red");
        canvas.fill_text("AB", 10.0, 20.0);
    });
    [drawn.pixel(12, 16), drawn.pixel(16, 16)]
}

fn red(alpha: u8) -> [u8; 4] {
    [255, 0, 0, alpha]
}

#[test]
fn a_packed_glyph_is_read_from_its_own_channel_even_under_no_alpha() {
    let packed = blocks([10, 20, 30, 0], [50, 60, 70, 80]);
    assert_eq!(seen("packed=1", [4, 2], &packed), [red(10), red(60)]);
    assert_eq!(seen("packed=1", [1, 8], &packed), [red(30), red(80)]);
    assert_eq!(seen("packed=1", [2, 15], &blocks([0, 9, 0, 0], GOLD)), [red(9), GOLD]);
    for flags in [0x01, 0x80] {
        let drawn = written(&font_of(binary(flags, [4, 8]), &packed), "AB");
        assert_eq!([drawn.pixel(12, 16)[3], drawn.pixel(16, 16)[3]], [10, 80]);
    }
}

#[test]
fn one_channel_can_hold_a_glyph_and_its_outline() {
    let page = page(|x, y| [if x < 4 && y > 0 { 255 } else { 32 }, 0, 0, 0]);
    assert_eq!(seen("packed=1 alphaChnl=2 outline=1", [4, 4], &page), [RED, [0, 0, 0, 64]]);
    assert_eq!(seen("packed=1 alphaChnl=2 outline=0", [4, 4], &page), [RED, red(32)]);
}

#[test]
fn coverage_is_found_in_an_opaque_page_or_in_all_four_channels() {
    let opaque = |[a, b]: [[u8; 4]; 2]| page(move |x, _| [a, b, BLACK, BLACK][x as usize / 4]);
    let grey = opaque([WHITE, [90, 90, 90, 255]]);
    for attributes in ["", "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", "alphaChnl=4"] {
        assert_eq!(seen(attributes, [15; 2], &grey), [RED, red(90)]);
    }
    let green = opaque([[0, 255, 0, 255], [0, 90, 0, 255]]);
    assert_eq!(seen("alphaChnl=4 redChnl=3 blueChnl=3", [15; 2], &green), [RED, red(90)]);
    assert_eq!(seen("alphaChnl=1", [15; 2], &blocks(WHITE, [90; 4])), [RED, red(90)]);
}

#[test]
fn targa_pages_are_read_plain_or_in_runs_from_either_end() {
    let header =
        |kind, bits, order| [0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 8, 0, bits, order];
    // The top three rows are clear, so A is its lower half.
    let grey = [&header(3, 8, 0x20)[..], &[0; 48], &[255; 80]].concat();
    let runs =
        [&header(10, 32, 8)[..], &[0x80 + 78], &WHITE, &[0], &WHITE, &[0x80 + 47, 0, 0, 0, 0]];
    for file in [grey, runs.concat()] {
        assert!(written(&painted(&file), "A") == boxes(&[[11, 17, 4, 3]]));
        let error = try_font([HEAD, GLYPHS].concat(), &file[..file.len() - 1]).unwrap_err();
        assert_eq!(error, "the page `page.png`: the TGA image is cut short");
    }
}

#[test]
fn a_page_is_found_without_its_folders_or_by_the_fonts_own_name() {
    let page = blocks(GOLD, GOLD);
    for path in [r"C:\Users\我\My Fonts\page.png", "/home/me/page.png", "../../out/page.png"] {
        assert_eq!(
            written(&font_of(XML.replace("page.png", path), &page), "A").pixel(12, 16),
            GOLD
        );
    }
    let beside = |text: &str| load::<BitmapFont>(text, &[("given.png", &page)]).unwrap();
    let unnamed = beside(&XML.replace(r#"<pages><page id="0" file="page.png"/></pages>"#, ""));
    assert!(unnamed.warnings().is_empty());
    assert_eq!(written(unnamed.get().unwrap(), "A").pixel(12, 16), GOLD);
    assert_warns(&beside(XML), "`page.png` cannot be read: no such file; `given.png` is used");
}

#[test]
fn no_file_is_asked_for_that_is_not_needed() {
    let asked = std::cell::RefCell::new(Vec::new());
    let text = [HEAD, "page id=1 file=\"unused.png\"\n", GLYPHS].concat();
    let read = |path: &str| {
        asked.borrow_mut().push(path.to_owned());
        Ok(if path.ends_with(".fnt") { text.clone().into() } else { blocks(WHITE, WHITE) })
    };
    for files in [["a.fnt", "page.png"], ["page-hd.fnt", "page-hd.png"]] {
        Loader::load_now::<BitmapFont>(files[0], read).unwrap();
        assert_eq!(asked.take(), files);
    }
}
