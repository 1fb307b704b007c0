//! Where glyphs go, and which font they come from.

use super::*;
use emberloop::TextDirection;
use emberloop::world::{Anchor, Button, WidgetStyle};

#[test]
fn offsets_advances_and_kerning_place_each_glyph() {
    let font = font_with("");
    assert!(written(&font, "ABA") == boxes(&[[11, 14, 4, 6], [15, 13, 3, 8], [20, 14, 4, 6]]));
    let metrics = canvas(&font).measure_text("ABA");
    assert_eq!(Font::from(&font).size(), 10.0);
    assert_eq!(
        [metrics.width, metrics.actual_bounding_box_left, metrics.actual_bounding_box_right],
        [15.0, -1.0, 14.0]
    );
    assert_eq!(
        [metrics.actual_bounding_box_ascent, metrics.actual_bounding_box_descent],
        [7.0, 1.0]
    );
    assert_eq!([metrics.font_bounding_box_ascent, metrics.font_bounding_box_descent], [9.0, 3.0]);
}

#[test]
fn baselines_are_those_of_its_line_and_centred_text_stays_sharp() {
    use TextBaseline::*;
    for (baseline, top) in [(Top, 23), (Middle, 17), (Alphabetic, 14), (Bottom, 11)] {
        let drawn = picture(&font_with(""), |canvas| {
            canvas.set_text_baseline(baseline);
            canvas.set_text_align(TextAlign::Center);
            canvas.fill_text("AB", 20.0, 20.0);
        });
        assert!(drawn == boxes(&[[16, top, 4, 6], [20, top - 1, 3, 8]]), "{baseline:?}");
    }
}

#[test]
fn it_wraps_at_its_own_line_height_and_takes_spacing_and_a_greatest_width() {
    let font = font_with("");
    let wrapped = picture(&font, |canvas| {
        assert_eq!(canvas.wrap_text("A A AA\u{ad}B", 16.0), ["A A", "AA", "B"]);
        assert_eq!(canvas.fill_text_wrapped("A A", 10.0, 20.0, 15.0), 24.0);
    });
    assert!(wrapped == boxes(&[[11, 14, 4, 6], [11, 26, 4, 6]]));
    let spaced = picture(&font, |canvas| {
        canvas.set_letter_spacing(3.0);
        canvas.fill_text("A\u{200b}A", 10.0, 20.0);
    });
    assert!(spaced == boxes(&[[11, 14, 4, 6], [20, 14, 4, 6]]));
    let squeezed = picture(font.sized(20.0), |canvas| {
        canvas.set_image_smoothing_enabled(false);
        canvas.fill_text_max_width("AA", 10.0, 20.0, 12.0);
    });
    assert!(squeezed == boxes(&[[11, 8, 4, 12], [17, 8, 4, 12]]));
}

#[test]
fn what_it_lacks_comes_from_the_ordinary_fonts_of_any_provider() {
    for is_basic in [false, true] {
        let [mut mixed, mut plain] = [canvas(&font_with("")), canvas(Font::new(10.0))];
        for canvas in [&mut mixed, &mut plain].into_iter().filter(|_| is_basic) {
            canvas.set_text_provider(Box::new(emberloop_text::BasicProvider::default()));
        }
        mixed.fill_text("Axy", 10.0, 20.0);
        plain.fill_rect(11.0, 14.0, 4.0, 6.0);
        plain.fill_text("xy", 16.0, 20.0);
        assert!(mixed.to_image() == plain.to_image());
        // A letter is not parted from its accent.
        assert_eq!(mixed.measure_text("A\u{308}").width, plain.measure_text("A\u{308}").width);
        assert_eq!(mixed.wrap_text("Axy xyA", 25.0), ["Axy", "xyA"]);
        assert!(mixed.has_glyphs("Axy") && !mixed.has_glyphs("A你"));
    }
}

#[test]
fn right_to_left_words_keep_their_order() {
    let (mut own, mut plain) = (canvas(&font_with("")), canvas(Font::new(10.0)));
    assert_eq!(own.measure_text("Aא ב").width, 6.0 + plain.measure_text("א ב").width);
    own.set_direction(TextDirection::Rtl);
    assert_eq!(own.measure_text("Aא ב").width, plain.measure_text("Aא ב").width);
}

#[test]
fn any_character_can_have_a_glyph_and_minus_one_stands_for_those_of_no_font() {
    let like_a =
        |id| format!("char id={id} x=0 y=0 width=4 height=6 xoffset=1 yoffset=3 xadvance=6\n");
    for stand_in in [-1, i64::from(u32::MAX)] {
        let font = font_with(&[0x4f60, 0x1f600, stand_in].map(like_a).concat());
        assert!(written(&font, "你😀好") == written(&font, "AAA"));
        assert!(written(&font, "x") == written(Font::new(10.0), "x"));
        assert!(canvas(&font).has_glyphs("你😀") && !canvas(&font).has_glyphs("好"));
    }
}

#[test]
fn a_font_with_no_space_is_given_one() {
    let space = |glyphs: &str| {
        let font = font_of([HEAD, glyphs].concat(), &blocks(WHITE, WHITE));
        [" ", "\u{a0}", "\t"].map(|space| canvas(&font).measure_text(space).width)
    };
    let without = String::from_iter(GLYPHS.split_inclusive('\n').take(2));
    assert_eq!(space(GLYPHS), [4.0; 3]);
    assert_eq!(space(&without), [3.0; 3]);
    assert_eq!(space(&without.replace("xadvance=5", "xadvance=6")), [6.0; 3]);
}

#[test]
fn it_can_be_added_and_named_like_any_font_file() {
    let (white, gold) = (font_with(""), painted(&blocks(GOLD, GOLD)));
    let only_c = font_of([HEAD, &GLYPHS.replace("id=65", "id=67")].concat(), &blocks(RED, RED));
    let named = |families: &str| {
        picture(Font::new(10.0).family(families), |canvas| {
            [&white, &gold, &only_c].into_iter().for_each(|font| canvas.add_font(font));
            canvas.fill_text("AC", 10.0, 20.0);
        })
    };
    assert!(named("blocks") == written(&white, "AC"));
    assert!(named(gold.family()) == written(&gold, "AC"));
    let both = named(&format!("{}, {}, serif", gold.family(), only_c.family()));
    assert_eq!([both.pixel(12, 15), both.pixel(18, 15)], [GOLD, RED]);
    assert!(named("Other") == written(Font::new(10.0), "AC"));
    // Only setting it does not take over its face, which is often that of a system font.
    let mut canvas = canvas(&white);
    canvas.set_font(Font::new(10.0).family("Blocks"));
    assert_ne!(canvas.measure_text("A").width, 6.0);
}

#[test]
fn a_button_is_labelled_in_it() {
    let style = WidgetStyle::new().font(Font::from(&painted(&blocks(GOLD, GOLD))));
    let button = Button::new("A").size(64.0, 48.0).at(Anchor::TOP_LEFT, (0.0, 0.0)).style(&style);
    let driver = emberloop_core::TestDriver::new(60);
    let drawn = picture(Font::new(1.0), |canvas| button.draw(canvas, &driver.frame(1.0)));
    assert_eq!([drawn.pixel(30, 21), drawn.pixel(33, 26)], [GOLD; 2]);
    assert_ne!(drawn.pixel(29, 21), GOLD);
}
