//! Other platforms' faults, mocked by the probe's `mocks.js`.

use super::Mode;
use super::embedding::{GREEN, ORANGE, hears, open, open_after};
use super::playing::can_lose_a_device;
use crate::browser::{Browser, Button, Page};
use crate::site::Site;
use anyhow::{Result, ensure};
use serde_json::{Value, json};

/// A script to run before a page's own, which loads the mocks and then makes these calls.
pub fn mocked(calls: &str) -> String {
    format!("{}\n{calls}", include_str!("../../../games/probe/web/mocks.js"))
}

/// The same, with the calls made wherever a game runs. Its worker can be reached by [`in_game`].
pub fn mocked_in_game(calls: &str) -> String {
    mocked(&format!("{calls}; mocks.enterWorkers({})", json!(calls)))
}

/// A script that evaluates `script` where the game runs.
pub fn in_game(script: &str) -> String {
    format!("await (game.inWorker ? mocks.inWorker : eval)({})", json!(script))
}

fn start_on_cpu(page: &Page) -> Result<Value> {
    page.run("window.game = await start('', { renderer: 'cpu' }); canvas.focus()")
}

pub fn drag_on_ios(browser: &Browser, site: &Site) -> Result<()> {
    let page = open_after(&mocked("mocks.dropSampleIds()"), browser, site)?;
    start_on_cpu(&page)?;
    page.touch("Start", &[[0, 20, 100]])?;
    page.swipe((1..=10).map(|step| [20 + 10 * step, 100]))?;
    hears(&page, "Touch(0) Move 120 100")?;
    page.expect("dragged-on-ios", |picture| picture.pixel(240, 200) == [255, 0, 0, 255])?;
    page.touch("End", &[])
}

pub fn hold_cmd(browser: &Browser, site: &Site) -> Result<()> {
    let page = open_after(&mocked("mocks.dropKeyUps(false)"), browser, site)?;
    start_on_cpu(&page)?;
    let press =
        |keys: &[(&str, bool)]| keys.iter().try_for_each(|(code, down)| page.key(code, *down));
    let holds = |code: &str, is_held: bool| {
        let ask = format!(
            "game.send('held {code}'); await game.step(); heard.findLast((text) => text.startsWith('held'))"
        );
        // A tick's messages follow its answer.
        page.run(&ask)?;
        page.check(&ask, format!("held {code} {is_held}"))
    };
    press(&[("Space", true), ("MetaLeft", true)])?;
    holds("Space", true)?;
    press(&[("Space", false), ("MetaLeft", false)])?;
    holds("Space", false)?;

    press(&[("MetaLeft", true)])?;
    for _ in 0..2 {
        press(&[("KeyJ", true), ("KeyJ", false)])?;
        holds("KeyJ", false)?;
    }
    page.check("heard.filter((text) => text === 'key KeyJ').length", 2)?;

    page.run("mocks.dropKeyUps(true)")?;
    press(&[("MetaLeft", false)])?;
    holds("MetaLeft", true)?;
    page.mouse([50, 50], None)?;
    page.until("(game.send('held MetaLeft'), heard.includes('held MetaLeft false'))")?;
    println!("ok  no key sticks under Cmd");
    Ok(())
}

pub fn press_mouse_back(browser: &Browser, site: &Site) -> Result<()> {
    let page = open(browser, site)?;
    start_on_cpu(&page)?;
    page.run(
        "location.hash = 'first'; location.hash = 'second'; window.refusals = []; \
         addEventListener('mouseup', (event) => refusals.push(event.defaultPrevented))",
    )?;
    let click = |place| {
        [true, false].into_iter().try_for_each(|down| page.mouse(place, Some((Button::Back, down))))
    };
    click([100, 100])?;
    hears(&page, "key MouseBack")?;
    page.check(
        "await new Promise((done) => setTimeout(done, 500)); location.hash + refusals",
        "#secondtrue",
    )?;
    // Beside the game it is still the browser's.
    click([300, 300])?;
    page.until("refusals.join() === 'true,false'")?;
    println!("ok  the mouse's back button goes to the game alone");
    Ok(())
}

pub fn use_apples_gpu(browser: &Browser, site: &Site) -> Result<()> {
    const FIRST_VERTEX_CONVENTION: u32 = 0x8e4d;
    for renderer in ["webgpu", "webgl2"] {
        let calls = "mocks.forgetLimits(); mocks.offerProvokingVertex()";
        let page = open_after(&mocked(calls), browser, site)?;
        page.check("'maxStorageBuffersInVertexStage' in GPUSupportedLimits.prototype", false)?;
        page.run("window.ask = GPUAdapter.prototype.requestDevice; 0")?;
        page.check(&format!("(await start('', {{ renderer: '{renderer}' }})).renderer"), renderer)?;
        page.expect(&format!("{renderer}-on-apple"), |picture| picture.pixel(10, 10) == ORANGE)?;
        page.check("GPUAdapter.prototype.requestDevice === ask", true)?;
        if renderer == "webgl2" {
            page.check("mocks.provokingVertex", FIRST_VERTEX_CONVENTION)?;
        }
    }
    Ok(())
}

pub fn fall_back_late(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let cases = [
        ("lost-device", "mocks.loseEachDevice()", "webgl2", false),
        ("lost-while-paused", "mocks.loseEachDevice()", "webgl2", true),
        ("spoilt-canvas", "mocks.spoilCanvases()", "webgl2", false),
        ("lost-context", "mocks.spoilCanvases(); mocks.loseEachContext()", "cpu", false),
        ("lost-both", "mocks.loseEachDevice(); mocks.loseEachContext()", "cpu", false),
    ];
    for (name, fault, renderer, paused) in cases {
        if fault.contains("loseEachDevice") && !can_lose_a_device(browser) {
            continue;
        }
        let (page, mode) =
            (open_after(&mocked_in_game(fault), browser, site)?, Mode(renderer, worker));
        page.run(&format!("window.game = await start('', {{ worker: {worker}, paused: {paused} }}); game.canvas.focus()"))?;
        page.until(&format!("game.renderer === '{renderer}'"))?;
        page.expect(&mode.name(&format!("after-{name}")), |picture| {
            [picture.pixel(10, 10), picture.pixel(399, 319)] == [ORANGE, GREEN]
                && picture.pixel(10, 330) != GREEN
        })?;
        let devices = page.number(&in_game("mocks.devices"))?;
        ensure!(devices <= 4.0, "WebGPU was opened {devices} times");

        // Input, and the page's hold on its own element, carry over.
        page.check("document.activeElement === game.canvas && game.canvas !== canvas", true)?;
        page.run("game.resume(); canvas.style.width = '300px'")?;
        page.expect(&mode.name(&format!("restyled-after-{name}")), |picture| {
            picture.pixel(599, 479) == GREEN
        })?;
        page.tap(250, 100)?;
        hears(&page, "Touch(0) Down 250 100")?;
        page.run("game.destroy()")?;
        page.check("document.querySelectorAll('canvas').length + canvas.style.display", "1block")?;
    }

    let page = open_after(&mocked_in_game("mocks.loseEachContext()"), browser, site)?;
    page.run(&format!(
        "window.game = await start('', {{ worker: {worker}, renderer: 'webgl2' }}); 0"
    ))?;
    page.until(
        "document.querySelector('[role=alert]')?.textContent.includes('webgl2: it keeps failing')",
    )?;

    // Any canvas will do for the next game.
    page.run(&format!(
        "game.destroy(); await (await import('/emberloop.js')).mount(canvas, {{ worker: {worker}, renderer: 'cpu' }}); 0"
    ))?;
    page.expect(&Mode("cpu", worker).name("on-a-used-canvas"), |picture| {
        picture.pixel(10, 10) == ORANGE
    })
    .map(drop)
}
