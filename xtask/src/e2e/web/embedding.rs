//! The JavaScript API, in a page of someone else's.

use super::faults::mocked_in_game;
use super::playing::{TICKS, lose_the_gpu};
use super::{Mode, skip};
use crate::browser::{Browser, Button, Page};
use crate::picture::{Difference, premultiplied};
use crate::process::wait_for;
use crate::site::Site;
use anyhow::{Context, Result, ensure};
use emberloop::Image;
use serde_json::json;
use std::thread::sleep;
use std::time::Duration;

pub const ORANGE: [u8; 4] = [255, 128, 0, 255];
pub const GREEN: [u8; 4] = [0, 64, 0, 255];
const PAGE: [u8; 4] = [255, 0, 255, 255];
/// Once the page has scrolled by 500, this puts the content box at (30, 40).
const FRAMED: &str = "margin: 520px 0 0 10px; border: 8px solid black; padding: 12px";
const LISTENERS: &str =
    "[window, document, canvas].flatMap((target) => Object.keys(getEventListeners(target))).join()";

pub fn open<'a>(browser: &'a Browser, site: &Site) -> Result<Page<'a>> {
    open_after("", browser, site)
}

/// `script` runs before the page's own.
pub fn open_after<'a>(script: &str, browser: &'a Browser, site: &Site) -> Result<Page<'a>> {
    let page = browser.open_after(script, &format!("{}embed.html", site.url), [400, 400], 2.0)?;
    page.until("window.start")?;
    Ok(page)
}

pub fn hears(page: &Page, text: &str) -> Result<()> {
    page.until(&format!("heard.includes({})", json!(text)))
        .with_context(|| format!("it said {:?}", page.run("heard")))
}

/// Only Chromium's console can list listeners.
fn check_listeners(page: &Page, has_any: bool) -> Result<()> {
    if page.browser.is_firefox {
        skip("counting listeners", "only Chromium's console lists them");
        return Ok(());
    }
    page.until(&format!("({LISTENERS} !== '') === {has_any}"))
}

/// The device pixel at a logical position of the framed game.
fn at(picture: &Image, x: i32, y: i32) -> [u8; 4] {
    picture.pixel(2 * (30 + x), 2 * (40 + y))
}

pub fn embed(browser: &Browser, site: &Site, mode: Mode) -> Result<()> {
    let (page, Mode(renderer, worker)) = (open_after(&mocked_in_game(""), browser, site)?, mode);
    page.run(&format!("window.game = await start('{FRAMED}', {{ renderer: '{renderer}', worker: {worker} }}); scrollTo(0, 500)"))?;
    page.check("progress.at(-1) === 1 && progress.length > 2 && progress.every((share, i) => !(share < progress[i - 1]))", true)?;
    let first = page.expect(&mode.name("embedded"), |picture| {
        let text = (100..135)
            .flat_map(|y| (10..75).map(move |x| at(picture, x, y)))
            .filter(|pixel| *pixel == [255; 4]);
        [at(picture, 0, 0), at(picture, 199, 159), at(picture, 201, 100)] == [ORANGE, GREEN, PAGE]
            && text.count() > 200
    })?;
    if renderer != "cpu" {
        lose_the_gpu(&page, mode, &first)?;
    }
    touch(&page, mode)?;
    use_mouse_and_keys(&page)?;

    page.run("game.send('星 <b>'); game.send('load OFL.txt'); canvas.style.width = '300px'; canvas.style.height = '120px'")?;
    hears(&page, "heard 星 <b>")?;
    hears(&page, "loaded")?;
    page.expect(&mode.name("restyled"), |picture| {
        [at(picture, 299, 119), at(picture, 299, 121)] == [GREEN, PAGE]
    })?;
    page.run("game.send('size'); game.send('load none.txt')")?;
    hears(&page, "size 300 120")?;
    hears(&page, "none.txt: there is no such file on the server")?;

    if worker {
        let busy = "const end = performance.now() + 1000; while (performance.now() < end);";
        let ticks = page.number(&format!("const before = {TICKS}; {busy} {TICKS} - before"))?;
        ensure!(ticks > 20.0, "a busy page let the game run only {ticks} ticks");
    }
    page.run(&format!("game.pause(); window.paused = {TICKS}"))?;
    sleep(Duration::from_millis(300));
    page.check(
        &format!("await game.step(3); [{TICKS} - paused, requests.size < 2].join()"),
        "3,true",
    )?;
    page.run("game.resume()")?;
    page.until(&format!("{TICKS} > paused + 10"))?;

    check_listeners(&page, true)?;
    page.run("game.destroy(); game.destroy(); game.resume(); game.send('late')")?;
    hears(&page, "hiding")?;
    check_listeners(&page, false)?;
    page.check("[requests.size, canvas.style.touchAction, canvas.tabIndex].join()", "0,,-1")?;
    wait_for("the worker to end", || Ok((!browser.has_workers()?).then_some(())))?;
    println!("ok  {}", mode.name("destroyed"));

    page.run(&format!("canvas.remove(); await start('{FRAMED}', {{ name: 'clear', renderer: '{renderer}', worker: {worker} }}); 0"))?;
    let is_half_blue = |[r, g, b, _]: [u8; 4]| r.abs_diff(119) <= 2 && (g, b) == (0, 255);
    page.expect(&mode.name("transparent"), |picture| {
        [at(picture, 5, 5), at(picture, 150, 80)] == [ORANGE, PAGE]
            && is_half_blue(at(picture, 60, 10))
    })?;
    Ok(())
}

fn touch(page: &Page, mode: Mode) -> Result<()> {
    page.touch("Start", &[[0, 180, 140]])?;
    // Every sample arrives, and those beyond the canvas too.
    page.swipe((1..=20).map(|step| [180, 140 + 10 * step]))?;
    hears(page, "Touch(0) Move 150 300")?;
    if page.browser.is_firefox {
        skip("a cancelled touch", "Firefox's WebDriver cannot make one");
        page.touch("End", &[])?;
        hears(page, "Touch(0) Up 150 300")?;
    } else {
        page.touch("Cancel", &[])?;
        hears(page, "Touch(0) Cancel 150 300")?;
    }
    page.check("heard.includes('Touch(0) Down 150 100') && heard.filter((text) => text.includes('Move')).length >= 19", true)?;

    page.touch("Start", &[[0, 110, 150], [1, 150, 150]])?;
    (1..=4).try_for_each(|step| {
        page.touch("Move", &[[0, 110 - 5 * step, 150], [1, 150 + 5 * step, 150]])
    })?;
    hears(page, "zoom 2.00")?;
    page.touch("End", &[])?;
    page.check("[scrollY, visualViewport.scale].join()", "500,1")?;
    page.expect(&mode.name("pinched"), |picture| {
        [at(picture, 79, 79), at(picture, 81, 79)] == [ORANGE, GREEN]
    })
    .map(drop)
}

fn use_mouse_and_keys(page: &Page) -> Result<()> {
    let steps = [
        (130, Some((Button::Left, true))),
        (130, Some((Button::Right, true))),
        (390, None),
        (390, Some((Button::Left, false))),
        (390, Some((Button::Right, false))),
    ];
    steps.into_iter().try_for_each(|(x, change)| page.mouse([x, 190], change))?;
    [true, false].into_iter().try_for_each(|down| page.key("Space", down))?;
    ["Mouse Down 100 150", "key MouseRight", "Mouse Up 360 150", "key Space"]
        .iter()
        .try_for_each(|text| hears(page, text))?;
    page.check("scrollY", 500)
}

pub fn share_a_page(browser: &Browser, site: &Site) -> Result<()> {
    let page = open(browser, site)?;
    page.run("window.one = await start('', {}); window.two = await start('transform: rotate(90deg)', { locale: 'zh_cn' }); two.send('locale')")?;
    hears(&page, "locale zh-CN")?;
    page.tap(160, 170)?;
    hears(&page, "Touch(0) Down 30 20")?;
    page.run("one.send('panic')")?;
    page.until("document.querySelector('[role=alert]')?.textContent.match(/panicked at .*lib.rs:\\d+.*told <b>to<\\/b>/s)")?;
    page.run("two.send('alive')")?;
    hears(&page, "heard alive")?;
    page.expect("one-of-two-panicked", |picture| picture.pixel(10, 10) == [0x1b, 0x10, 0x14, 255])?;
    page.check("one.destroy(); document.querySelectorAll('[role=alert]').length", 0)
}

pub fn end_while_paused(browser: &Browser, site: &Site) -> Result<()> {
    let page = open(browser, site)?;
    page.run("window.one = await start('', { paused: true, onQuit: () => heard.push('quit') })")?;
    page.run("one.send('quit'); await one.step(); await one.step(); one.destroy()")?;
    page.check("heard.join()", "quit")?;
    page.run("(await start('', { paused: true })).destroy()")?;
    hears(&page, "hiding")
}

pub fn draw_discs_as_points(browser: &Browser, site: &Site) -> Result<()> {
    let page = open(browser, site)?;
    let show = |renderer: &str| {
        page.run(&format!("window.canvas?.remove(); await start('', {{ name: 'specks', renderer: '{renderer}' }}); 0"))
    };
    show("cpu")?;
    let is_drawn = |picture: &Image| (0..400).any(|x| picture.pixel(x, 9)[1] > 99);
    let model = premultiplied(&page.expect("specks-on-cpu", is_drawn)?);
    page.run(
        "const { prototype } = WebGL2RenderingContext, { drawArrays } = prototype; window.points = 0; \
         prototype.drawArrays = function (...given) { points++; drawArrays.apply(this, given); }; 0",
    )?;
    show("webgl2")?;
    page.until("points >= 3")?;
    let is_alike = |picture: &Image| {
        let difference = Difference::between(&premultiplied(picture), &model);
        difference.mean_error < 0.2 && difference.far_off < 0.01
    };
    page.expect("specks-as-points", is_alike).map(drop)
}

pub fn fail_readably(browser: &Browser, site: &Site) -> Result<()> {
    let page = open(browser, site)?;
    let failures = [
        ("name: 'missing'", "cannot load absent.png: there is no such file on the server"),
        (
            "name: 'missing', worker: true",
            "cannot load absent.png: there is no such file on the server",
        ),
        (
            "renderer: 'metal'",
            "no renderer can start (metal: the renderers are auto, webgpu, webgl2 and cpu)",
        ),
    ];
    for (options, message) in failures {
        page.check(
            &format!("await start('', {{ {options} }}).catch((error) => error.message)"),
            message,
        )?;
        page.check(&format!("canvas.nextSibling.textContent.endsWith({})", json!(message)), true)?;
        check_listeners(&page, false)?;
    }

    let page = browser.open(&site.url, [360, 600], 1.0)?;
    page.until("window.game")?;
    page.check(
        "[document.title, document.querySelector('canvas').ariaLabel].join()",
        r#"Probe </title><b> & "星",Probe </title><b> & "星""#,
    )
}
