//! The provider that has no shaper.

use emberloop_canvas::text::TextProvider;
use emberloop_canvas::{Canvas, Font, FontFile};
use emberloop_text::BasicProvider;
use std::cell::RefCell;

const CHINESE: &[u8] = include_bytes!("../../emberloop-render/tests/data/chinese.otf");
const ARABIC: &[u8] = include_bytes!("../../emberloop-render/tests/data/arabic.ttf");

fn canvas_with(provider: impl TextProvider + 'static, font: &[u8]) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.add_font(&FontFile::decode(font).unwrap());
    canvas.set_system_fonts_enabled(false);
    canvas.set_text_provider(Box::new(provider));
    canvas
}

#[test]
#[cfg(feature = "shaping")]
fn latin_and_chinese_have_the_size_and_the_lines_that_the_shaper_gives() {
    let mut canvases = [
        canvas_with(BasicProvider::default(), CHINESE),
        canvas_with(emberloop_text::ShapingProvider::default(), CHINESE),
    ];
    for font in [Font::new(100.0), Font::new(100.0).bold(), Font::new(100.0).weight(350).italic()] {
        // Some of these pairs are listed alone, and so are kerned as at the regular weight.
        let listed = (font == Font::new(100.0)).then_some("AVATAR To, 1.07");
        let texts = ["Today", "Déjà vu", "“你好”，世界。OK", "得分", "a\u{200b}b\u{2003}c"];
        for text in texts.into_iter().chain(listed) {
            let [basic, shaped] = canvases.each_mut().map(|canvas| {
                canvas.set_font(&font);
                let m = canvas.measure_text(text);
                let lengths = [
                    m.width,
                    m.actual_bounding_box_left,
                    m.actual_bounding_box_right,
                    m.actual_bounding_box_ascent,
                    m.font_bounding_box_descent,
                ];
                (lengths, canvas.wrap_text(text, 330.0), canvas.has_glyphs(text))
            });
            let is_near = basic.0.iter().zip(shaped.0).all(|(a, b)| (a - b).abs() < 0.5);
            assert!(is_near, "{text} in {font:?}: {basic:?} against {shaped:?}");
            assert_eq!((basic.1, basic.2), (shaped.1, shaped.2));
        }
    }
}

thread_local!(static WARNINGS: RefCell<Vec<String>> = RefCell::default());

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

#[test]
fn text_that_needs_a_shaper_or_a_provider_warns_once_with_what_to_do() {
    log::set_logger(&Recorder).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut canvas = canvas_with(BasicProvider::default(), ARABIC);
    assert!(canvas.measure_text("Score 你好").width > 0.0 && WARNINGS.take().is_empty());
    assert!(canvas.has_glyphs("ببب") && canvas.has_glyphs("اب"));
    assert!(matches!(&WARNINGS.take()[..], [one] if one.contains("`shaping` feature")));

    let mut bare = Canvas::new();
    ["one", "two"].iter().for_each(|text| bare.fill_text(text, 0.0, 0.0));
    assert!(matches!(&WARNINGS.take()[..], [one] if one.contains("set_text_provider")));
    assert!(!bare.has_glyphs("one"));
}

#[test]
fn a_damaged_font_is_refused_or_read_without_harm() {
    let inter = include_bytes!("../fonts/Inter-Latin.ttf");
    let (mut rng, mut read) = (emberloop_core::Rng::new(2), 0);
    for bytes in [CHINESE, ARABIC, inter].iter().cycle().take(900) {
        let mut damaged = bytes.to_vec();
        (0..6).for_each(|_| damaged[rng.range(0..bytes.len())] = rng.range(0..=255));
        if let Ok(file) = FontFile::decode(&damaged) {
            let mut canvas = canvas_with(BasicProvider::default(), &damaged);
            canvas.set_font(Font::new(20.0).bold().family(file.family()));
            read += usize::from(canvas.measure_text("AVé你好بم").width > 0.0);
        }
    }
    assert!(read > 450, "{read}");
}
