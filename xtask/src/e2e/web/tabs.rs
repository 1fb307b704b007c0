//! One save among several tabs, and tabs that close.

use super::embedding::{hears, open};
use crate::browser::{Browser, Page};
use crate::site::Site;
use anyhow::Result;

const SAVE: &str = "localStorage['emberloop/Probe/save']";

/// It is paused, so its ticks come only from `step`, and from hiding.
fn start<'a>(browser: &'a Browser, site: &Site, options: &str) -> Result<Page<'a>> {
    let page = open(browser, site)?;
    page.run(&format!(
        "window.game = await start('', {{ renderer: 'cpu', paused: true, {options} }}); 0"
    ))?;
    Ok(page)
}

fn order(page: &Page, order: &str) -> Result<()> {
    page.run(&format!("game.send('{order}'); await game.step()")).map(drop)
}

fn stores(page: &Page, key: &str, number: u32) -> Result<()> {
    page.until(&format!("JSON.parse({SAVE} ?? '{{}}').values?.{key} === {number}"))
}

fn has(page: &Page, key: &str, number: u32) -> Result<()> {
    order(page, &format!("get {key}"))?;
    hears(page, &format!("{key} Some({number})"))
}

pub fn share_a_save(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let options = format!("worker: {worker}");
    open(browser, site)?.run("localStorage.clear()")?;
    let first = start(browser, site, &options)?;
    order(&first, "set level 1")?;
    stores(&first, "level", 1)?;
    let idle = start(browser, site, &options)?;
    has(&idle, "level", 1)?;
    order(&first, "set level 40")?;
    stores(&idle, "level", 40)?;
    order(&idle, "set volume 3")?;
    stores(&first, "volume", 3)?;
    stores(&first, "level", 40)?;

    // Both write at one instant.
    for round in 1..=4 {
        let moment = first.number("Date.now() + 700")?;
        for (page, key) in [(&first, "left"), (&idle, "right")] {
            page.run(&format!("setTimeout(() => (game.send('set {key} {round}'), game.step()), {moment} - Date.now())"))?;
        }
        stores(&first, "right", round)?;
        stores(&idle, "left", round)?;
    }

    // A game of another name has its own alias. This is the one that an earlier title would have left.
    first.run(
        "const alias = 'emberloop-aliases/probe::Probe'; \
         localStorage.setItem(`${alias} renamed`, localStorage.getItem(alias))",
    )?;
    idle.until("localStorage.getItem('emberloop-aliases/probe::Probe renamed') === 'Probe'")?;
    let renamed = start(browser, site, &format!("{options}, name: 'renamed'"))?;
    [("level", 40), ("volume", 3), ("left", 4), ("right", 4)]
        .iter()
        .try_for_each(|(key, number)| has(&renamed, key, *number))?;
    drop(renamed);

    let newer = start(browser, site, &format!("{options}, name: 'newer'"))?;
    order(&newer, "set level 41")?;
    stores(&idle, "level", 41)?;
    order(&idle, "set volume 9")?;
    idle.until(
        "(game.send('saved'), await game.step(), heard.includes('saved None Some(Newer)'))",
    )?;
    stores(&idle, "volume", 3)?;
    println!("ok  tabs change only their own keys, and never a newer save (worker: {worker})");
    Ok(())
}

pub fn save_while_closing(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let options = format!("worker: {worker}");
    open(browser, site)?.run("localStorage.clear()")?;
    let page = start(browser, site, &options)?;
    order(&page, "set volume 3")?;
    stores(&page, "volume", 3)?;
    // The game hears this in the tick that closing the tab brings.
    page.run("game.send('set level 1')")?;
    drop(page);

    let page = start(browser, site, &options)?;
    has(&page, "level", 1)?;
    page.run("game.send('set level 2')")?;
    page.go_to(&format!("{}embed.html?again", site.url))?;
    page.until("window.start")?;
    page.run(&format!(
        "window.game = await start('', {{ renderer: 'cpu', paused: true, {options} }}); 0"
    ))?;
    has(&page, "level", 2)?;

    // A tab that stays open finishes the write, so its own later ones come after it.
    let other = start(browser, site, &options)?;
    order(&other, "set volume 5")?;
    stores(&page, "volume", 5)?;
    page.run("game.send('set level 3')")?;
    drop(page);
    stores(&other, "level", 3)?;
    order(&other, "set level 4")?;
    stores(&other, "level", 4)?;
    drop(other);

    let page = start(browser, site, &options)?;
    has(&page, "level", 4)?;
    has(&page, "volume", 5)?;
    println!("ok  what a game saves as its page closes is kept (worker: {worker})");
    Ok(())
}
