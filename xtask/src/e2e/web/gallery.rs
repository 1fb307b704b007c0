//! Every demo in the browser.

use crate::browser::Browser;
use crate::e2e::demos;
use crate::e2e::shooter::shows_menu;
use crate::picture::{Difference, premultiplied};
use crate::process::output;
use crate::site::Site;
use anyhow::{Result, ensure};
use emberloop::Image;
use std::path::Path;
use std::process::Command;

const SHOWS_LIST: &str = "!location.hash && !document.querySelector('main').hidden && !document.querySelector('section canvas')";

pub fn compare_hashes(browser: &Browser, site: &Site, program: &Path) -> Result<()> {
    let page = super::embedding::open(browser, site)?;
    page.run("window.demos = await import('/gallery/emberloop.js'); 0")?;
    for name in demos::names(program)? {
        let out = site.folder.join("native.png");
        let arguments = format!(
            "demo {name} --seconds 10 --fps 1 --seed 1 --renderer cpu --no-system-fonts --stats --out"
        );
        let stats: serde_json::Value = serde_json::from_slice(&output(
            Command::new(program).args(arguments.split(' ')).arg(&out),
        )?)?;
        let native = Image::decode(&std::fs::read(out)?)?;
        page.resize([native.width(), native.height()], 1.0)?;
        // Most animate by the frames' clock, which a step does not move, so the CPU renderer's
        // picture in the browser is what the others must match.
        let is_still = ["space-shooter", "bouncing-ball", "fireworks"].contains(&&*name);
        let mut model = is_still.then_some(native);
        for renderer in ["cpu", "webgpu", "webgl2"] {
            let options = format!(
                "name: '{name}', renderer: '{renderer}', seed: 1, locale: 'en', autoplay: true, paused: true, saves: false"
            );
            page.run(&format!(
                "window.game = await start('', {{ {options} }}, demos.mount); await game.step(600)"
            ))?;
            page.check("(await game.stats()).state_hash", stats["state_hash"].clone())?;
            let shown = page.expect(&format!("{renderer}-{name}"), |picture| match &model {
                Some(model) => {
                    Difference::between(&premultiplied(picture), &premultiplied(model)).mean_error
                        < 6.0
                }
                None => picture.pixel(20, 20) != [255, 0, 255, 255],
            })?;
            model.get_or_insert(shown);
            page.run("game.destroy(); canvas.remove()")?;
        }
        println!("ok  {name} has the native hash after 600 ticks: {}", stats["state_hash"]);
    }
    Ok(())
}

pub fn browse(browser: &Browser, site: &Site, program: &Path) -> Result<()> {
    let mut names = demos::names(program)?;
    names.sort();
    for (device, size, ratio) in [("desktop", [1280, 1000], 1.0), ("phone", [360, 644], 2.0)] {
        let page = browser.open(&format!("{}gallery/", site.url), size, ratio)?;
        page.until(&format!("document.querySelectorAll('.drawn').length === {}", names.len()))?;
        page.check(
            "[...document.querySelectorAll('nav a')].map((card) => card.hash.slice(1)).sort()",
            names.clone(),
        )?;
        page.check("document.documentElement.scrollWidth <= innerWidth", true)?;
        page.until("document.getAnimations().length === 0")?;
        page.screenshot(&format!("gallery-{device}"))?;
        if device == "phone" {
            page.tap(90, 330)?;
            page.expect("gallery-playing", shows_menu)?;
            page.tap(40, 22)?;
            page.until(SHOWS_LIST)?;
        }
    }
    Ok(())
}

pub fn go_back(browser: &Browser, site: &Site) -> Result<()> {
    const PLAYS: &str = "document.querySelector('section small').textContent.includes('fps')";
    let page = browser.open(&format!("{}gallery/", site.url), [360, 644], 2.0)?;
    let entries = page.number("history.length")? as u32;
    page.run("document.querySelector('nav a:last-child').scrollIntoView({ block: 'end' })")?;
    let place = page.number("scrollY")?;
    ensure!(place > 500.0, "the list has scrolled to {place}");
    for by_link in [true, false, true] {
        page.tap_on("nav a:last-child")?;
        page.until(&format!(
            "location.hash === '#ball' && document.querySelector('main').hidden && {PLAYS}"
        ))?;
        if by_link {
            page.tap_on("section a")?;
        } else {
            page.run("history.back()")?;
        }
        page.until(SHOWS_LIST)?;
        // Firefox rounds a place that lies between pixels.
        let now = page.number("scrollY")?;
        ensure!((now - place).abs() <= 1.0, "the list was at {place}, and is at {now}");
        // The demo's entry is the one ahead.
        page.check("history.length", entries + 1)?;
    }
    page.screenshot("gallery-back")?;
    drop(page);

    // With no list behind it, going back would leave the site.
    let page = browser.open(&format!("{}gallery/#ball", site.url), [360, 644], 2.0)?;
    page.until(PLAYS)?;
    page.tap_on("section a")?;
    page.until(SHOWS_LIST)?;
    page.check("history.length", entries)?;
    println!("ok  the list keeps its place, and going back adds no entry to the history");
    Ok(())
}

/// With a thumb on the stick, the level scrolls. With another on the button, the hero is elsewhere.
pub fn play_the_platformer(browser: &Browser, site: &Site) -> Result<()> {
    let page = super::embedding::open(browser, site)?;
    page.run("window.demos = await import('/gallery/emberloop.js'); 0")?;
    page.resize([844, 390], 1.0)?;
    let play = |name: &str, runs: bool, jumps: bool| -> Result<Vec<u8>> {
        let options = "name: 'platformer', renderer: 'cpu', seed: 1, paused: true, saves: false";
        page.run(&format!(
            "window.game = await start('width: 844px; height: 390px', {{ {options} }}, demos.mount); await game.step(2)"
        ))?;
        page.touch("Start", &[[0, 100, 300]])?;
        let thumb = [0, if runs { 170 } else { 101 }, 300];
        page.touch("Move", &[thumb])?;
        page.run("await game.step(200)")?;
        if jumps {
            page.touch("Start", &[thumb, [1, 778, 332]])?;
        }
        page.run("await game.step(16); await new Promise(requestAnimationFrame)")?;
        let picture = premultiplied(&page.screenshot(&format!("platformer-{name}"))?);
        page.touch("End", &[])?;
        page.run("game.destroy(); canvas.remove()")?;
        // The controls are below this.
        Ok(picture[..844 * 260 * 4].into())
    };
    let (still, running, jumping) =
        (play("still", false, false)?, play("running", true, false)?, play("jumping", true, true)?);
    let (scrolled, lifted) =
        (Difference::between(&still, &running), Difference::between(&running, &jumping));
    ensure!(scrolled.far_off > 10.0, "the stick changed little: {scrolled}");
    ensure!(lifted.far_off > 0.2, "the button changed little: {lifted}");
    println!("ok  two thumbs run and jump in the platformer");
    Ok(())
}
