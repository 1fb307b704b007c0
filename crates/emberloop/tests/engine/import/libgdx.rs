//! The `.atlas` of libGDX and Spine.

use super::letter::{TURNED, WHOLE, atlas, drawn, page, picture, shown};
use super::*;
use emberloop::world::Atlas;

pub const OLD: &str = "
page.png
size: 5,5
format: RGBA8888
filter: Nearest,Nearest
repeat: none
a
  rotate: true
  xy: 1, 1
  size: 2, 3
  orig: 5, 6
  offset: 1, 2
  index: -1
";

pub fn sheet(rotate: &str) -> String {
    format!("page.png\nsize:5,5\na\nbounds:1,1,2,3\noffsets:1,2,5,6\nrotate:{rotate}\n")
}

#[test]
fn turns_are_anticlockwise_and_offsets_are_from_the_bottom_left() {
    for (rotate, turns) in [("false", 0), ("true", 3), ("90", 3), ("180", 2), ("270", 1)] {
        assert_eq!(drawn(&atlas(sheet(rotate), TURNED[turns])["a"]), WHOLE, "{rotate}");
    }
    assert_eq!(drawn(&atlas(OLD, TURNED[3])["a"]), WHOLE);
}

#[test]
fn a_nine_patch_is_a_plain_frame() {
    let text = OLD.replace("  orig", "  split: 1, 1, 1, 1\n  pad: -1, -1, 0, 0\n  orig");
    let atlas = load::<Atlas>(text, &[("page.png", &page(TURNED[3]))]).unwrap();
    assert_eq!(drawn(&atlas["a"]), WHOLE);
    assert_warns(&atlas, "not used: `split`");
}

#[test]
fn turning_one_frame_spoils_none_that_shares_its_pixels() {
    let text = sheet("90") + "same\nbounds:1,1,3,2\nacross\nbounds:2,2,3,1\nnone\nbounds:0,0,0,0";
    let atlas = atlas(text, TURNED[3]);
    assert_eq!(Vec::from_iter(atlas.frames().map(drawn)), [WHOLE, "gwc rby", "bym", ""]);
}

#[test]
fn what_is_on_the_page_of_a_frame_that_overhangs_keeps_its_place() {
    let cases = [("90", ".br ... ..."), ("180", "... ... ..b ..r"), ("270", "... ... rb.")];
    for (rotate, wanted) in cases {
        let height = wanted.split(' ').count();
        let text = sheet("90") + &format!("b\nbounds:0,0,3,{height}\nrotate:{rotate}");
        let atlas = load::<Atlas>(text, &[("page.png", &page("r b"))]).unwrap();
        assert_eq!(drawn(&atlas["b"]), wanted, "{rotate}");
        assert_warns(&atlas, "frames reach outside");
    }
}

#[test]
fn an_index_numbers_a_frame_and_orders_a_clip_across_pages() {
    let text = "version: 2\n\none.png\nrun\nindex:10\nbounds:0,0,1,1\nrun\nindex:0\nbounds:1,0,1,1\n\n\
                two.png\nscale:0.5\nrun\nindex:9\nbounds:0,0,1,1\nrun_0\nbounds:0,0,1,1\n";
    let atlas = load::<Atlas>(text, &[("one.png", &page("rg")), ("two.png", &page("b"))]).unwrap();
    assert_eq!(Vec::from_iter(atlas.frame_names()), ["run_10", "run_0", "run_9"]);
    assert_eq!(shown(&atlas, "run"), ["g", "bb bb", "r"]);
    assert_warns(&atlas, "the first is used: `run_0`");
}

#[test]
fn a_premultiplied_page_is_not_darkened_and_keeps_its_faintest_colour() {
    // An `Image` could not hold these samples.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[3, 0, 0, 3, 64, 128, 0, 128]).unwrap();
    let plist = cocos::sheet("frame={{0,0},{2,1}}", "premultiplyAlpha=<true/>");
    for text in ["page.png\npma: true\na\nbounds: 0, 0, 2, 1", &plist] {
        let picture = picture(&load::<Atlas>(text, &[("page.png", &file)]).unwrap()["a"]);
        assert_eq!([0, 1].map(|x| picture.pixel(x, 0)), [[255, 0, 0, 3], [128, 255, 0, 128]]);
    }
}

#[test]
fn frames_that_outgrow_one_image_go_on_to_another() {
    let wide = Image::from_fn(4000, 1030, |x, _| Color::hex([0xff0000, 0x0000ff][x as usize % 2]));
    let region = |x| format!("a{x}\nbounds:{x},0,3990,1030\nrotate:180\n");
    let text = format!("page.png\n{}", String::from_iter((0..5).map(region)));
    let atlas = load::<Atlas>(text, &[("page.png", &wide.unwrap().encode_png().unwrap())]).unwrap();
    let corners = atlas.frames().map(|frame| letter::rows(&picture(frame), [0, 0], vec2(2.0, 1.0)));
    assert_eq!(Vec::from_iter(corners), ["br", "rb", "br", "rb", "br"]);
}

#[test]
fn a_mistake_has_its_line_key_and_region() {
    let cases = [
        (sheet("45"), "line 6: `rotate` of `a` must be true, false, 0, 90, 180 or 270"),
        (sheet("0") + "index:1.5", "line 7: `index` of `a` must be a whole number"),
        (sheet("0") + "b\nbounds:1,2,3", "line 8: `bounds` of `b` must be 4 numbers"),
        (sheet("0") + "ui:b\nbounds:1,2,3,4", "line 8: `bounds` places `a` a second time"),
        (sheet("0") + "b", "line 7: `b` has neither `bounds` nor `size`"),
        (sheet("0") + "\nb\nbounds:1,2,3,4", "line 8: `b` is no image"),
        (sheet("0") + OLD.trim_start(), "line 7: `page.png` is a page's image"),
    ];
    cases.iter().for_each(|(text, words)| assert_refused::<Atlas>(text, words));
}
