//! Text in the browser's fonts, made while the game runs.

use super::Mode;
use super::embedding::{hears, open};
use crate::browser::Browser;
use crate::site::Site;
use anyhow::{Result, ensure};
use emberloop::{Font, Image, OffscreenCanvas};
use serde_json::json;

/// Plain, stroked, in a gradient, with a shadow, in a named font, right to left, and scaled.
const LINES: &str =
    "“饕餮盛宴”🔥👩🏽‍🚀\n龘龙腾虎跃\n渐变的颜色\n影子和光\nAVATAR To, café\nHi שלום مرحبا 12 🙂\n永鼎";
/// How much of a line's ink may differ from the browser's. A wrong character makes it about 1.
const MAX_ERROR: f64 = 0.12;

pub fn match_the_browser(browser: &Browser, site: &Site, mode: Mode) -> Result<()> {
    let (page, Mode(renderer, worker)) = (open(browser, site)?, mode);
    let options = format!("name: 'lettering', renderer: '{renderer}', worker: {worker}");
    page.run(&format!(
        "window.game = await start('width: 400px; height: 400px', {{ {options} }})"
    ))?;
    page.run(&format!("game.send({})", json!(LINES)))?;
    let ours = page.expect(&mode.name("text"), |picture| {
        (0..800).any(|x| picture.pixel(x, 740) == [255; 4])
    })?;
    let is_flame = |(x, y)| matches!(ours.pixel(x, y), [220..=255, 60..=180, 0..=80, _]);
    let flame = (0..800).flat_map(|x| (0..90).map(move |y| (x, y))).filter(|&at| is_flame(at));
    ensure!(flame.count() > 300, "the emoji has no colour; is an emoji font installed?");

    for (text, description) in [
        ("你好世界。你好", "700 你好世|界。你好 true true"),
        ("饕", "100 饕 true false"),
        ("\u{379}", "100 \u{379} false false"),
    ] {
        page.run(&format!("game.send('describe {text}')"))?;
        hears(&page, description)?;
    }
    // The bundled font is the one in use, with its kerning.
    let mut native = OffscreenCanvas::new(1, 1)?;
    native.set_font(Font::new(100.0).bold());
    page.run("game.send('describe AVATAR Toy')")?;
    page.until("heard.at(-1).endsWith(' AVATAR|Toy true true')")?;
    let (width, expected) =
        (page.number("parseInt(heard.at(-1))")?, native.measure_text("AVATAR Toy").width);
    ensure!(
        (width - f64::from(expected)).abs() < 2.0,
        "a text is {width} wide, and {expected} natively"
    );

    page.run("game.destroy()")?;
    page.check("document.fonts.size", 0)?;
    page.run(&format!("(await import('/lettering.js')).draw({})", json!(LINES)))?;
    let theirs =
        page.expect("browser-text", |picture| picture.pixel(799, 799) == [0, 0, 0, 255])?;
    let errors = [0, 100, 200, 300, 400, 500, 600, 800]
        .windows(2)
        .map(|rows| error(&ours, &theirs, rows))
        .collect::<Vec<_>>();
    ensure!(errors.iter().all(|&error| error < MAX_ERROR), "the lines differ by {errors:.2?}");
    println!("ok  {} differs from the browser's own by {errors:.2?}", mode.name("text"));
    Ok(())
}

/// The difference between two rows of pixels, as a share of the ink in `model`.
fn error(picture: &Image, model: &Image, rows: &[i32]) -> f64 {
    let (mut difference, mut ink) = (0.0, 0.0);
    for (x, y) in (0..800).flat_map(|x| (rows[0]..rows[1]).map(move |y| (x, y))) {
        for (ours, theirs) in picture.pixel(x, y).into_iter().zip(model.pixel(x, y)).take(3) {
            difference += f64::from(ours.abs_diff(theirs));
            ink += f64::from(theirs);
        }
    }
    difference / ink
}
