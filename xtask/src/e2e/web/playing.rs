//! A game in the page that the build writes for it.

use super::faults::{in_game, mocked_in_game};
use super::{Mode, skip};
use crate::browser::{Browser, Page};
use crate::e2e::shooter::{shows_bars, shows_menu, shows_pause, shows_ship_at};
use crate::site::Site;
use anyhow::{Result, ensure};
use emberloop::{Image, vec2};
use std::thread::sleep;
use std::time::Duration;

pub const TICKS: &str = "(await game.stats()).ticks";

pub fn play_the_shooter(browser: &Browser, site: &Site, mode: Mode) -> Result<()> {
    let Mode(renderer, in_worker) = mode;
    let url = format!(
        "{}space-shooter/?seed=1&renderer={renderer}{}",
        site.url,
        if in_worker { "&worker" } else { "" }
    );
    let page = browser.open_after(&mocked_in_game(""), &url, [360, 600], 2.0)?;
    page.until("window.game")?;
    page.check("`${game.renderer} ${game.inWorker}`", format!("{renderer} {in_worker}"))?;
    page.expect(&mode.name("menu"), |picture| {
        picture.size() == vec2(720.0, 1200.0) && shows_menu(picture)
    })?;

    // The ship flies 44 pixels ahead of a finger.
    page.tap(180, 544)?;
    page.expect(&mode.name("play"), |picture| {
        !shows_menu(picture) && shows_ship_at(picture, vec2(180.0, 500.0))
    })?;
    page.touch("Start", &[[0, 180, 544]])?;
    page.swipe((1..=10).map(|step| [180 - 10 * step, 544 - 8 * step]))?;
    page.expect(&mode.name("dragged"), |picture| shows_ship_at(picture, vec2(80.0, 420.0)))?;
    page.touch("End", &[])?;

    page.set_hidden(true)?;
    let before = page.number(TICKS)?;
    sleep(Duration::from_millis(1500));
    page.check(&format!("{TICKS} - {before}"), 0)?;
    page.run("window.shown = performance.now()")?;
    page.set_hidden(false)?;
    page.until(&format!("{TICKS} > {before}"))?;
    page.check(&format!("{TICKS} - {before} <= (performance.now() - shown) * 0.06 + 2"), true)?;
    page.expect(&mode.name("paused-by-hiding"), shows_pause)?;

    // Half as large again, at another pixel ratio, and wider.
    page.resize([440, 600], 1.5)?;
    let mut last = None;
    let still = page.expect(&mode.name("resized"), |picture| {
        picture.size() == vec2(660.0, 900.0)
            && !shows_bars(picture)
            && shows_pause(picture)
            && last.replace(picture.clone()).as_ref() == Some(picture)
    })?;
    if renderer != "cpu" {
        (0..2).try_for_each(|_| lose_the_gpu(&page, mode, &still))?;
    }
    page.tap(220, 326)?;
    page.expect(&mode.name("resumed"), |picture| !shows_pause(picture)).map(drop)
}

/// Says so if it cannot. A page of five lines, with no game, shows the same fault.
pub fn can_lose_a_device(browser: &Browser) -> bool {
    if browser.is_firefox {
        skip(
            "losing a WebGPU device",
            "on software drivers, Firefox then stops all of the page's frames",
        );
    }
    !browser.is_firefox
}

/// The game's context is caught as it is next used.
pub fn lose_the_gpu(page: &Page, mode: Mode, picture: &Image) -> Result<()> {
    if mode.0 == "webgpu" && !can_lose_a_device(page.browser) {
        return Ok(());
    }
    let (class, method) = match mode.0 {
        "webgpu" => ("GPUDevice", "createCommandEncoder"),
        _ => ("WebGL2RenderingContext", "drawArraysInstanced"),
    };
    let run = |script: &str| page.run(&in_game(&format!("{script}; 0")));
    let until = |condition: &str| page.until(&in_game(&format!("Boolean({condition})")));
    run(&format!(
        "self.original ??= {class}.prototype.{method}; self.caught = null;
         {class}.prototype.{method} = function (...all) {{ caught = this; return original.apply(this, all); }}"
    ))?;
    page.run("await game.step(1)")?;
    until("caught")?;
    if mode.0 == "webgpu" {
        run("self.lost = caught; lost.destroy()")?;
    } else {
        run("self.switcher = caught.getExtension('WEBGL_lose_context'); switcher.loseContext()")?;
        sleep(Duration::from_millis(300));
        let before = page.number(TICKS)?;
        sleep(Duration::from_millis(300));
        ensure!(page.number(TICKS)? == before, "the game played on with nothing to draw on");
        run("caught = null; switcher.restoreContext()")?;
    }
    until("caught && caught !== self.lost")?;
    page.expect(&mode.name("restored"), |after| after == picture).map(drop)
}

pub fn fall_back(browser: &Browser, site: &Site, renderer: &str) -> Result<()> {
    let page = browser.open(&format!("{}space-shooter/", site.url), [360, 600], 1.0)?;
    page.until("window.game")?;
    page.check("game.renderer", renderer)?;
    page.expect(&format!("auto-picks-{renderer}"), shows_menu).map(drop)
}
