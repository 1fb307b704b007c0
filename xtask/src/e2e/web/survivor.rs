//! The survivor demo on a phone, by touch alone: its menus, a run, and a name on the table.

use crate::browser::{Browser, Page};
use crate::picture::{Difference, premultiplied};
use crate::site::Site;
use anyhow::{Context, Result, ensure};
use serde_json::json;

const SAVE: &str = "localStorage['emberloop/com.example.last_ember/save']";

/// Runs ticks, and gives the picture that they leave.
fn step(page: &Page, ticks: u32, name: &str) -> Result<Vec<u8>> {
    page.run(&format!("await game.step({ticks}); await new Promise(requestAnimationFrame)"))?;
    Ok(premultiplied(&page.screenshot(&format!("survivor-{name}"))?))
}

fn tap(page: &Page, [x, y]: [i32; 2], name: &str) -> Result<Vec<u8>> {
    page.touch("Start", &[[0, x, y]])?;
    page.run("await game.step(2)")?;
    page.touch("End", &[])?;
    step(page, 30, name)
}

/// Leaves the finger down.
fn drag(page: &Page, [x, y]: [i32; 2], down: i32) -> Result<()> {
    page.touch("Start", &[[0, x, y]])?;
    (1..=5).try_for_each(|part| {
        page.touch("Move", &[[0, x, y + down * part / 5]])?;
        page.run("await new Promise(requestAnimationFrame); await game.step(2)").map(drop)
    })
}

fn saves(page: &Page, pattern: &str) -> Result<()> {
    page.until(&format!("(await game.step(1), new RegExp({}).test({SAVE}))", json!(pattern)))
        .with_context(|| format!("the save is {:?}", page.run(SAVE)))
}

fn differs(before: &[u8], after: &[u8], what: &str) -> Result<()> {
    let change = Difference::between(before, after);
    ensure!(change.far_off > 3.0, "{what} changed little: {change}");
    Ok(())
}

pub fn play(browser: &Browser, site: &Site) -> Result<()> {
    let page = super::embedding::open(browser, site)?;
    page.run("localStorage.clear(); window.demos = await import('/gallery/emberloop.js'); 0")?;
    page.resize([390, 844], 1.0)?;
    let options = "name: 'survivor', renderer: 'cpu', seed: 1, locale: 'zh-CN', paused: true";
    page.run(&format!(
        "window.game = await start('width: 390px; height: 844px', {{ {options} }}, demos.mount); 0"
    ))?;
    step(&page, 30, "title")?;
    tap(&page, [239, 755], "daily")?;
    tap(&page, [195, 579], "claimed")?;
    saves(&page, r#""coins": ?30\b"#)?;
    tap(&page, [5, 5], "title")?;

    let shop = tap(&page, [65, 755], "shop")?;
    drag(&page, [330, 700], -150)?;
    differs(&shop, &step(&page, 10, "shop-scrolled")?, "a drag of the shop")?;
    page.touch("Move", &[[0, 330, 800]])?;
    page.run("await new Promise(requestAnimationFrame); await game.step(20)")?;
    page.touch("End", &[])?;
    page.run("await game.step(60)")?;
    saves(&page, r#""coins": ?30\b"#)?;
    tap(&page, [330, 210], "bought")?;
    saves(&page, r#""shop.vigor": ?1\b"#)?;
    tap(&page, [37, 35], "title")?;

    let start = tap(&page, [195, 681], "horde")?;
    drag(&page, [120, 700], -60)?;
    differs(&start, &step(&page, 20, "fighting")?, "the horde")?;
    page.touch("End", &[])?;
    tap(&page, [355, 33], "paused")?;
    tap(&page, [274, 521], "results")?;
    tap(&page, [195, 534], "naming")?;
    page.until("document.activeElement.localName === 'input'")?;
    page.call("Input.insertText", json!({ "text": "小火苗" }))?;
    page.run("await new Promise(requestAnimationFrame); await game.step(2)")?;
    tap(&page, [108, 659], "scores")?;
    saves(&page, r#""scores":[^\]]*小火苗"#)?;
    page.run("game.destroy(); localStorage.clear()")?;
    println!("ok  the survivor's gift, shop, horde and score table work by touch, in Chinese");
    Ok(())
}
