//! Plays the package's examples, with events that come through the browser's input pipeline.

use crate::e2e::steps::Steps;
use anyhow::Result;
use emberloop::Image;

/// How many pixels of the square of this `reach` around a point pass `test`.
pub fn count(picture: &Image, [x, y]: [i32; 2], reach: i32, test: fn([u8; 4]) -> bool) -> usize {
    let square = (y - reach..y + reach).flat_map(|y| (x - reach..x + reach).map(move |x| (x, y)));
    square.filter(|&(x, y)| test(picture.pixel(x, y))).count()
}

pub fn is_bright([r, g, b, _]: [u8; 4]) -> bool {
    r.max(g).max(b) > 150
}

pub fn play(steps: &mut Steps, url: &str) -> Result<()> {
    steps.run("examples-shooter", |browser| {
        let page = browser.open(&format!("{url}shooter/index.html"), [360, 640], 1.0)?;
        let has_ship =
            |picture: &Image, at| count(picture, at, 12, |[_, g, b, _]| b > 200 && g > 120) > 150;
        page.expect("shooter", |picture| has_ship(picture, [180, 530]))?;
        page.touch("Start", &[[0, 200, 400]])?;
        page.swipe((1..=10).map(|step| [200 - 10 * step, 400 + 5 * step]))?;
        page.touch("End", &[])?;
        page.expect("shooter-dragged", |it| has_ship(it, [80, 580]) && !has_ship(it, [180, 530]))
            .map(drop)
    })?;
    steps.run("examples-fireworks", |browser| {
        // No rocket goes up by itself.
        let calm = "const { random } = Math; Math.random = () => 0.12 + 0.88 * random()";
        let page =
            browser.open_after(calm, &format!("{url}fireworks/index.html"), [640, 480], 1.0)?;
        page.expect("fireworks", |picture| picture.pixel(320, 470)[2] > 50)?;
        page.tap(200, 200)?;
        page.expect("fireworks-tapped", |it| count(it, [200, 200], 150, is_bright) > 500).map(drop)
    })?;
    steps.run("examples-compare", |browser| {
        let page = browser.open(&format!("{url}compare/index.html"), [900, 560], 1.0)?;
        // It times both by itself, and then stays on ours.
        page.until("document.querySelector('[name=verdict]').value.includes(' with ')")?;
        for (drawer, renderer) in [("browser", "undefined"), ("emberloop", "'cpu'")] {
            page.click_on(&format!("[value={drawer}]"))?;
            page.until(&format!(
                "document.querySelector('canvas').getContext('2d').renderer === {renderer}"
            ))?;
            page.expect(&format!("compare-{drawer}"), |it| {
                count(it, [450, 280], 100, is_bright) > 5000
            })?;
        }
        Ok(())
    })
}
