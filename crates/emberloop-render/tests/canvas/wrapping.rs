//! Line breaking, and text of any length.

use crate::*;

#[test]
fn a_line_that_breaks_at_a_soft_hyphen_shows_a_hyphen_and_no_other_does() {
    let draw = |text: &str, width| {
        picture(|canvas| {
            canvas.set_font(Font::new(16.0));
            canvas.fill_text_wrapped(text, 2.0, 20.0, width);
        })
    };
    assert!(draw("Zucker\u{ad}watte", 70.0) == draw("Zucker-\nwatte", 70.0));
    assert!(draw("Zucker\u{ad}watte", 98.0) == draw("Zuckerwatte", 98.0));
    assert!(draw("Zucker\u{ad} watte\u{ad}", 70.0) == draw("Zucker\nwatte", 70.0));
}

#[test]
fn every_line_fits_with_its_hyphen_and_nothing_is_lost() {
    const PARTS: [&str; 9] = ["mo", "li", "nun", "w", "\u{ad}", "\u{ad}", " ", "é", "\r\n"];
    let (mut canvas, mut rng, mut hyphens) = (blank(), Rng::new(4), 0);
    for _ in 0..150 {
        let text = String::from_iter((0..rng.range(0..120)).map(|_| *rng.pick(&PARTS).unwrap()));
        let width = rng.range(16.0..90.0);
        let lines = canvas.wrap_text(&text, width);
        for line in &lines {
            let is_hyphenated = line.ends_with('\u{ad}');
            let shown = line.replace('\u{ad}', "") + if is_hyphenated { "-" } else { "" };
            assert!(canvas.measure_text(shown).width <= width + 0.3, "{line:?} in {width}");
            hyphens += usize::from(is_hyphenated);
        }
        let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
        assert_eq!(letters(&lines.concat()), letters(&text));
    }
    assert!(hyphens > 100, "{hyphens}");
}

#[test]
fn a_long_text_is_wrapped_as_its_paragraphs_are_and_drawn_to_its_end() {
    let (mut canvas, mut rng) = (blank(), Rng::new(6));
    let words = ["ember ", "loop ", "a ", "Zucker\u{ad}watte ", "größer, ", "mmmmmmmmmmmmmmmm "];
    let paragraphs =
        Vec::from_iter((0..200).map(|_| {
            String::from_iter((0..rng.range(1..160)).map(|_| *rng.pick(&words).unwrap()))
        }));
    let text = paragraphs.join("\r\n") + "\nend";
    let mut expected = Vec::from_iter(paragraphs.iter().flat_map(|p| canvas.wrap_text(p, 90.0)));
    expected.push("end");
    assert!(text.len() > 120_000 && canvas.wrap_text(&text, 90.0) == expected);

    canvas.set_font(Font::new(10.0).line_height(1.5));
    canvas.fill_text_wrapped(&text, 0.0, 5.0 - 15.0 * (expected.len() - 1) as f32, 90.0);
    assert!(canvas.to_image() == picture(|canvas| canvas.fill_text("end", 0.0, 5.0)));
}

#[test]
fn a_long_word_or_line_is_whole() {
    let (mut canvas, text) = (blank(), "é".repeat(100_000));
    assert_eq!(canvas.wrap_text(&text, 300.0).concat(), text);
    assert_eq!(canvas.wrap_text(&text, f32::INFINITY), [&text]);
    let each = canvas.measure_text("é").width;
    assert!((canvas.measure_text(&text).width / each - 100_000.0).abs() < 1.0);
    assert!(!canvas.has_glyphs(text + "你"));
}
