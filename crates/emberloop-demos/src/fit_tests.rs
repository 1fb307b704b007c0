//! Every demo and the chooser, on screens of every shape and in both languages.

use crate::{DEMOS, chooser};
use emberloop::testing::DrawnText;
use emberloop::{App, Headless, HeadlessOptions, Image, Key};

fn apps() -> impl Iterator<Item = (&'static str, App)> {
    let demos = DEMOS.iter().map(|demo| (demo.name, (demo.app)()));
    demos.chain([("chooser", chooser(2, Default::default()))])
}

/// All the text of a play-through, and of the screens that a script does not reach.
fn tour(
    name: &str,
    app: App,
    options: HeadlessOptions,
    mut check: impl FnMut(&Headless, &[DrawnText]),
) {
    let mut run = Headless::start(app, options.clone().fps(0.1).autoplay(true)).unwrap();
    let seconds = match name {
        "space-shooter" | "platformer" => 52,
        "particle-gallery" => 16,
        _ => 8,
    };
    for _ in 0..=seconds / 2 {
        check(&run, &run.drawn_text());
        run.advance(2.0).unwrap();
    }
    if matches!(name, "space-shooter" | "physics-sandbox") {
        run.hold(Key::Escape, 0.3).unwrap();
        check(&run, &run.drawn_text());
    }
    if name == "space-shooter" {
        // With no pilot, it is soon lost.
        let mut run = Headless::start(crate::space_shooter::app(), options.fps(0.1)).unwrap();
        run.hold(Key::Space, 300.0).unwrap();
        let lines = run.drawn_text();
        assert!(lines.iter().any(|line| ["GAME OVER", "游戏结束"].contains(&&*line.text)));
        check(&run, &lines);
    }
}

/// A phone of 390 by 844 with a notch, either way up. One of its pixels is one of the picture's.
fn phones() -> [HeadlessOptions; 2] {
    let upright = HeadlessOptions::new().size(390, 844).insets(47.0, 0.0, 34.0, 0.0);
    [upright, HeadlessOptions::new().size(844, 390).insets(0.0, 47.0, 21.0, 47.0)]
}

fn check_text(options: &HeadlessOptions, needs_chinese: bool) {
    for (name, app) in apps() {
        let mut seen = String::new();
        tour(name, app, options.clone(), |run, lines| {
            for line in lines {
                let (area, place) =
                    (run.safe_area(), format!("{name} at {}: {line:?}", run.size()));
                assert!(line.size >= 11.0, "too small in {place}");
                assert!(
                    area.inflate(0.01).contains(line.bounds.position()),
                    "out of view in {place}"
                );
                assert!(
                    area.contains((line.bounds.right(), line.bounds.bottom())),
                    "out of view in {place}"
                );
                assert!(line.has_glyphs, "no font in {place}");
                seen += &line.text;
            }
        });
        assert!(!seen.is_empty(), "{name} has no text");
        let is_chinese = seen.chars().any(|letter| ('一'..='\u{9fff}').contains(&letter));
        assert_eq!(is_chinese, needs_chinese, "{name}: {seen}");
        if needs_chinese {
            let seen = seen.replace("Emberloop", "").replace("Rust", "").replace("GPU", "");
            let mut words = seen.split(|letter: char| !letter.is_ascii_alphabetic());
            assert!(words.all(|word| word.len() < 3), "{name} is partly English: {seen}");
        }
    }
}

#[test]
fn on_a_phone_all_text_is_legible_and_clear_of_the_notch() {
    for phone in phones() {
        check_text(&phone.system_fonts(false), false);
    }
}

#[test]
fn in_chinese_all_text_is_chinese_with_the_systems_fonts_or_without() {
    let [upright, wide] = phones().map(|phone| phone.locale("zh-CN"));
    check_text(&upright, true);
    for phone in [upright, wide] {
        check_text(&phone.system_fonts(false), true);
    }
}

/// Whether a whole edge of the picture has this colour.
fn shows(picture: &Image, color: [u8; 4]) -> bool {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    [0, width - 1].iter().any(|&x| (0..height).all(|y| picture.pixel(x, y) == color))
        || [0, height - 1].iter().any(|&y| (0..width).all(|x| picture.pixel(x, y) == color))
}

#[test]
fn none_has_bars_at_any_shape_even_when_resized_in_play() {
    for (name, app) in apps() {
        let mut run = Headless::start(app, HeadlessOptions::new().fps(2.0).autoplay(true)).unwrap();
        for (width, height) in
            [(90, 210), (210, 90), (150, 200), (200, 150), (117, 253), (253, 117)]
        {
            run.resize(width, height);
            run.advance(0.25).unwrap();
            let (size, picture) = (run.size(), run.screenshot());
            let shape = size.x / size.y * height as f32 / width as f32;
            assert!((shape - 1.0).abs() < 1e-5, "{name} is {size} on {width}x{height}");
            assert!(!shows(&picture, [0, 0, 0, 255]), "{name} has a bar on {width}x{height}");
        }
        for (width, height) in [(1, 8192), (8192, 1), (1, 1)] {
            run.resize(width, height);
            run.advance(0.1).unwrap();
        }
    }
}
