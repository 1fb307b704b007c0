//! Text, with only the bundled font and the small ones in tests/data.

use crate::*;
use std::cell::RefCell;

const CHINESE: &[u8] = include_bytes!("../data/chinese.otf");

fn with_font(bytes: &[u8], font: Font) -> OffscreenCanvas {
    let mut canvas = blank();
    canvas.add_font(&FontFile::decode(bytes).unwrap());
    canvas.set_font(font);
    canvas
}

fn ink_of(text: &str, prepare: impl FnOnce(&mut Canvas)) -> Rect {
    ink(&picture(|canvas| {
        canvas.set_font(Font::new(20.0));
        prepare(canvas);
        canvas.fill_text(text, 50.0, 50.0);
    }))
}

#[test]
fn chinese_wraps_without_starting_a_line_on_a_full_stop() {
    let mut canvas = with_font(CHINESE, Font::new(20.0));
    assert_eq!(canvas.wrap_text("你好世界。再见", 80.0), ["你好世", "界。再见"]);
    assert_eq!(canvas.fill_text_wrapped("你好世界。再见", 0.0, 20.0, 80.0), 52.0);
    let ink = ink(&canvas.to_image());
    assert!(
        (76.0..=80.0).contains(&ink.right()) && (46.0..50.0).contains(&ink.bottom()),
        "{ink:?}"
    );
}

#[test]
fn latin_wraps_at_spaces_and_newlines_and_inside_a_word_that_is_too_long() {
    let mut canvas = blank();
    assert_eq!(canvas.wrap_text("one two three\r\n\nfour", 45.0), ["one two", "three", "", "four"]);
    assert_eq!(canvas.wrap_text("mmmm", 20.0), ["mm", "mm"]);
}

#[test]
fn what_is_measured_is_what_is_drawn_under_every_alignment() {
    use {TextAlign as A, TextBaseline as B};
    for align in [A::Start, A::End, A::Left, A::Right, A::Center] {
        for baseline in [B::Top, B::Hanging, B::Middle, B::Alphabetic, B::Ideographic, B::Bottom] {
            let mut m = TextMetrics::default();
            let ink = ink_of("Hgp", |canvas| {
                canvas.set_text_align(align);
                canvas.set_text_baseline(baseline);
                m = canvas.measure_text("Hgp");
            });
            let measured = [
                -m.actual_bounding_box_left,
                -m.actual_bounding_box_ascent,
                m.actual_bounding_box_right,
                m.actual_bounding_box_descent,
            ];
            let drawn = [ink.x, ink.y, ink.right(), ink.bottom()];
            assert!(
                drawn.iter().zip(measured).all(|(d, m)| (d - 50.0 - m).abs() <= 1.2),
                "{align:?} {baseline:?}"
            );
        }
    }
}

#[test]
fn alignment_and_baseline_put_the_text_on_the_right_side_of_its_point() {
    assert_eq!(ink_of("HH", |_| ()).bottom(), 50.0);
    assert!(ink_of("HH", |canvas| canvas.set_direction(TextDirection::Rtl)).right() <= 50.0);
    assert!(ink_of("HH", |canvas| canvas.set_text_baseline(TextBaseline::Top)).y >= 50.0);
    let centered = ink_of("HH", |canvas| {
        canvas.set_text_align(TextAlign::Center);
        canvas.set_text_baseline(TextBaseline::Middle);
    });
    assert!(centered.center().distance(vec2(50.0, 50.0)) <= 1.5, "{centered:?}");
}

#[test]
fn width_follows_kerning_spacing_and_the_maximum() {
    let mut canvas = blank();
    canvas.set_font(Font::new(40.0));
    let mut width = |text| canvas.measure_text(text).width;
    assert!(width("AV") < width("A") + width("V") - 1.0);
    assert_eq!((width(""), width("a\nb ")), (0.0, width("a b ")));
    let plain = width("HHHHHH");
    canvas.fill_text_max_width("HHHHHH", 0.0, 50.0, 60.0);
    assert!((57.0..=60.0).contains(&ink(&canvas.to_image()).right()));
    canvas.set_letter_spacing(2.0);
    assert!((canvas.measure_text("HHHHHH").width - plain - 12.0).abs() < 0.01);
}

#[test]
fn bold_is_heavier_and_italic_leans_even_in_a_font_without_them() {
    for text in ["HI", "世"] {
        let [regular, bold, italic] =
            [Font::new(50.0), Font::new(50.0).bold(), Font::new(50.0).italic()].map(|font| {
                let mut canvas = with_font(CHINESE, font);
                canvas.fill_text(text, 10.0, 70.0);
                canvas.to_image()
            });
        assert!(area(&bold) > 1.25 * area(&regular), "{text}");
        assert!(ink(&italic).right() > ink(&regular).right() + 3.0, "{text}");
    }
}

#[test]
fn cached_glyphs_match_their_outlines_and_text_takes_any_style() {
    let draw = |style: Style| {
        picture(|canvas| {
            canvas.set_font(Font::new(30.0));
            canvas.set_fill_style(style);
            canvas.fill_text("Sgå&", 5.0, 50.0);
        })
    };
    let (cached, outlined) =
        (draw("red".into()), draw(Gradient::linear(0.0, 0.0, 1.0, 0.0).stop(0.0, "red").into()));
    let (ink_area, (_, mean)) = (area(&cached), difference(&cached, &outlined));
    assert!(
        ink_area > 400.0 && (ink_area / area(&outlined) - 1.0).abs() < 0.01 && mean < 0.6,
        "{ink_area} {mean}"
    );
    let stroked = picture(|canvas| {
        canvas.set_font(Font::new(100.0).weight(900));
        canvas.set_line_width(2.0);
        canvas.stroke_text("I", 30.0, 90.0);
    });
    let middle = ink(&stroked).center();
    assert_eq!(
        [stroked.pixel(middle.x as i32, 50), stroked.pixel(middle.x as i32, 90)],
        [CLEAR, BLACK]
    );
}

#[test]
fn arabic_is_joined_and_runs_right_to_left() {
    let mut canvas = with_font(include_bytes!("../data/arabic.ttf"), Font::new(40.0));
    assert!(canvas.measure_text("ببب").width < 2.0 * canvas.measure_text("ب").width);
    // Alef is a tall stroke and beh is low, so the tall column shows which end the alef is at.
    let mut tall_end = |text, direction| {
        canvas.clear_rect(0.0, 0.0, 100.0, 100.0);
        canvas.set_direction(direction);
        canvas.set_text_align(TextAlign::Center);
        canvas.fill_text(text, 50.0, 50.0);
        let image = canvas.to_image();
        (0..100).find(|&x| image.pixel(x, 24)[3] > 128).unwrap() > 50
    };
    assert!(tall_end("اب", TextDirection::Ltr));
    assert!(tall_end("w ا", TextDirection::Ltr) && !tall_end("w ا", TextDirection::Rtl));
}

#[test]
fn emoji_come_in_their_own_colours_from_bitmaps_and_from_layers() {
    let mut canvas = with_font(include_bytes!("../data/emoji-bitmap.ttf"), Font::new(40.0));
    canvas.fill_text("🔥", 25.0, 65.0);
    let [r, _, b, a] = canvas.to_image().pixel(42, 55);
    assert!(
        r > 230 && b < 100 && a == 255 && (38.0..50.0).contains(&ink(&canvas.to_image()).height)
    );

    let mut canvas = with_font(include_bytes!("../data/emoji-layered.ttf"), Font::new(100.0));
    canvas.set_fill_style("black");
    canvas.fill_text("🙂", 0.0, 100.0);
    let image = canvas.to_image();
    assert_eq!(
        [(10, 90), (50, 50), (90, 10)].map(|(x, y)| image.pixel(x, y)),
        [GREEN, CLEAR, BLACK]
    );
    assert_near(image.pixel(25, 10), [190, 0, 65, 255], 2);
}

#[test]
fn an_emoji_s_gradients_repeat_and_reflect() {
    let blues = |emoji: &str, places: [(i32, i32); 4]| {
        let mut canvas = with_font(include_bytes!("../data/emoji-repeating.ttf"), Font::new(100.0));
        canvas.fill_text(emoji, 0.0, 100.0);
        places.map(|(x, y)| (f32::from(canvas.to_image().pixel(x, y)[2]) / 255.0 * 4.0).round())
    };
    assert_eq!(blues("🟥", [(5, 9), (35, 9), (45, 9), (95, 9)]), [1.0, 3.0, 1.0, 3.0]);
    assert_eq!(blues("🔴", [(5, 0), (15, 0), (35, 0), (45, 0)]), [1.0, 1.0, 3.0, 1.0]);
    assert_eq!(blues("🔵", [(80, 20), (20, 20), (20, 80), (80, 80)]), [2.0; 4]);
}

#[test]
fn a_character_that_no_font_has_is_a_hollow_box() {
    let drawn = picture(|canvas| {
        canvas.set_font(Font::new(50.0));
        canvas.fill_text("你好", 0.0, 60.0);
    });
    assert_eq!(
        [6, 25, 43, 50, 56, 75, 93].map(|x| drawn.pixel(x, 40)),
        [BLACK, CLEAR, BLACK, CLEAR, BLACK, CLEAR, BLACK]
    );
    let unseen = "\u{3000}\u{200b}\u{fe0f}\u{2003}\t\u{2060}";
    assert_eq!(area(&picture(|canvas| canvas.fill_text(unseen, 0.0, 50.0))), 0.0);
}

#[test]
fn shared_punctuation_has_chinese_forms_in_chinese_and_latin_ones_in_latin() {
    let mut canvas = with_font(CHINESE, Font::new(10.0));
    let mut width = |text: &str| canvas.measure_text(text).width.round();
    assert_eq!(["“你好”", "‘你’·好", "你好……", "……"].map(&mut width), [40.0, 50.0, 40.0, 20.0]);
    assert_eq!(width("你好“OK”") - width("OK"), 40.0);
    assert_eq!(width("你好 don’t") - width(" don’t"), 20.0);
    let latin = "“It’s fine…” — he said";
    assert_eq!(canvas.measure_text(latin), blank().measure_text(latin));

    // A Chinese ellipsis and dash are at half height, and so even on a line of their own.
    for text in ["你好你好……", "你好你好——"] {
        let mut canvas = with_font(CHINESE, Font::new(40.0));
        canvas.fill_text(text, -160.0, 50.0);
        let ink = ink(&canvas.to_image());
        assert!((ink.center().y - 35.0).abs() < 1.5 && ink.width > 64.0, "{text}: {ink:?}");
    }
    let mut canvas = with_font(CHINESE, Font::new(20.0));
    let height = canvas.fill_text_wrapped("你好“Hi there”", 0.0, -6.0, 80.0);
    let mut expected = with_font(CHINESE, Font::new(20.0));
    expected.fill_text("there”你", 0.0, 20.0);
    let quote =
        |canvas: &OffscreenCanvas| canvas.get_image_data(0, 2, 66, 30).unwrap().data().to_vec();
    assert!(height == 52.0 && quote(&canvas) == quote(&expected));
}

thread_local!(static WARNINGS: RefCell<Vec<String>> = RefCell::default());

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        if record.target().starts_with("emberloop") {
            WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

#[test]
fn a_missing_glyph_warns_once_and_a_font_added_later_is_used() {
    log::set_logger(&Recorder).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut canvas = blank();
    assert!(!canvas.has_glyphs("你好") && WARNINGS.take().is_empty());
    ["你好", "再见", "你好"].iter().for_each(|text| canvas.fill_text(text, 0.0, 50.0));
    let warnings = WARNINGS.take();
    assert!(
        matches!(&warnings[..], [one] if one.contains("\"你好\" (U+4F60, U+597D)") && one.contains("add_font")),
        "{warnings:?}"
    );
    let file = FontFile::decode(CHINESE).unwrap();
    canvas.add_font(&file);
    canvas.fill_text_wrapped("你得\n分得", 0.0, 50.0, 90.0);
    assert!(matches!(&WARNINGS.take()[..], [one] if one.contains("\"得分\"")));
    canvas.set_font(Font::new(10.0).family(file.family()));
    assert!(canvas.has_glyphs("Hi 你好") && canvas.measure_text("你好").width == 20.0);
}

#[test]
fn a_font_that_is_cut_short_or_foreign_is_refused_with_the_cause() {
    let error = |bytes: &[u8]| FontFile::decode(bytes).unwrap_err().to_string();
    assert!(error(&CHINESE[..CHINESE.len() / 2]).contains("cut short"));
    assert!(
        error(b"wOF2....").contains("convert it") && error(b"GIF89a").contains("not a TrueType")
    );
    assert!(error(b"").contains("is empty"));
}

#[test]
fn a_damaged_font_is_refused_or_draws_without_harm() {
    let fonts: [&[u8]; 4] = [
        CHINESE,
        include_bytes!("../data/arabic.ttf"),
        include_bytes!("../data/emoji-bitmap.ttf"),
        include_bytes!("../data/emoji-layered.ttf"),
    ];
    let (mut rng, mut drawn) = (Rng::new(2), 0);
    for bytes in fonts.iter().cycle().take(600) {
        let mut damaged = bytes.to_vec();
        (0..4).for_each(|_| damaged[rng.range(0..bytes.len())] = rng.range(0..=255));
        if FontFile::decode(&damaged).is_ok() {
            let mut canvas = with_font(&damaged, Font::new(20.0).bold());
            canvas.fill_text("a你بم🔥🙂", 0.0, 50.0);
            drawn += usize::from(area(&canvas.to_image()) > 0.0);
        }
    }
    assert!(drawn > 300);
}
