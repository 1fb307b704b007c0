//! Downloads that are slow or fail, at a phone's size.

use super::faults::mocked;
use crate::browser::{Browser, Page};
use crate::e2e::shooter::{is_white, shows_menu};
use crate::site::Site;
use anyhow::Result;
use emberloop::Image;

fn open<'a>(browser: &'a Browser, url: &str, download: &str) -> Result<Page<'a>> {
    browser.open_after(
        &mocked(&format!("mocks.spoilDownloads('{download}')")),
        url,
        [360, 644],
        2.0,
    )
}

/// Waits until these elements are wholly on the screen, with nothing over them.
fn shows(page: &Page, selectors: &[&str]) -> Result<()> {
    page.until(&format!(
        "{selectors:?}.map((selector) => document.querySelector(selector)).every((element) => {{
            const {{ left, top, right, bottom }} = element.getBoundingClientRect();
            const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
            return corners.every(([x, y]) => document.elementFromPoint(x, y) === element) && element.scrollWidth <= element.clientWidth;
        }})"
    ))
}

fn has_text(picture: &Image) -> bool {
    let row = |y| (0..picture.width() as i32).filter(move |x| is_white(picture.pixel(*x, y)));
    (100..picture.height() as i32).flat_map(row).count() > 500
}

/// `within` holds a message and a button, and is left with both shown.
fn fails(page: &Page, name: &str, within: &str, message: &str, text: &str) -> Result<()> {
    let message = format!("{within} {message}");
    page.until(&format!("document.querySelector('{message}').innerText.includes('{text}')"))?;
    shows(page, &[&message, &format!("{within} button")])?;
    page.expect(name, has_text).map(drop)
}

fn retry(page: &Page, within: &str, download: &str) -> Result<()> {
    page.run(&format!("mocks.download = '{download}'"))?;
    page.tap_on(&format!("{within} button"))
}

fn is_halfway(page: &Page, name: &str, within: &str) -> Result<()> {
    let bar = format!("{within} progress");
    page.until(&format!("Math.abs(document.querySelector('{bar}').value - 0.4) < 0.01"))?;
    shows(page, &[&bar])?;
    page.screenshot(name).map(drop)
}

pub fn retry_a_game(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let url =
        format!("{}space-shooter/?renderer=cpu{}", site.url, if worker { "&worker" } else { "" });
    let page = open(browser, &url, "refused")?;
    fails(&page, "game-refused", "#loading", "small", ".wasm: the server cannot be reached")?;
    retry(&page, "#loading", "cut")?;
    fails(&page, "game-cut", "#loading", "small", ".wasm: the download was interrupted")?;
    retry(&page, "#loading", "held")?;
    is_halfway(&page, "game-halfway", "#loading")?;
    page.run("mocks.release()")?;
    page.expect("game-retried", shows_menu)?;
    page.check("document.querySelectorAll('[role=alert], #loading').length", 0)
}

pub fn retry_the_gallery(browser: &Browser, site: &Site) -> Result<()> {
    let url = format!("{}gallery/", site.url);
    let page = open(browser, &url, "refused")?;
    fails(&page, "list-refused", "main .loading", "p", "the server cannot be reached")?;
    retry(&page, "main", "whole")?;
    page.until("document.querySelector('.drawn') && !document.querySelector('main').innerText.includes('cannot')")?;
    drop(page);

    let page = open(browser, &format!("{url}#space-shooter"), "cut")?;
    fails(&page, "demo-cut", "section .loading", "p", "the download was interrupted")?;
    // Nothing may throw meanwhile.
    page.run("await new Promise((done) => setTimeout(done, 1500))")?;
    retry(&page, "section", "whole")?;
    page.expect("demo-retried", shows_menu)?;
    drop(page);

    let page = open(browser, &url, "held")?;
    is_halfway(&page, "list-halfway", "main")?;
    page.tap_on("nav a")?;
    is_halfway(&page, "demo-halfway", "section")?;
    page.run("mocks.release()")?;
    page.expect("demo-opened-early", shows_menu).map(drop)
}

/// The script is a download too.
pub fn retry_the_script(browser: &Browser, site: &Site) -> Result<()> {
    let pages = [
        ("space-shooter", "?renderer=cpu", "#loading", "small"),
        ("gallery", "#space-shooter", "section .loading", "p"),
    ];
    for (folder, address, within, message) in pages {
        let script = site.folder.join(folder).join("emberloop.js");
        let away = script.with_extension("away");
        std::fs::rename(&script, &away)?;
        let failed = browser
            .open(&format!("{}{folder}/{address}", site.url), [360, 644], 2.0)
            .and_then(|page| {
                fails(
                    &page,
                    &format!("{folder}-without-script"),
                    within,
                    message,
                    "cannot load emberloop.js",
                )
                .map(|()| page)
            });
        std::fs::rename(&away, &script)?;
        let page = failed?;
        page.tap_on(&format!("{within} button"))?;
        page.expect(&format!("{folder}-with-script"), shows_menu)?;
    }
    Ok(())
}
