//! The checks of what the package shows: on the screen, in the Canvas cases, and under libraries.

use crate::e2e::steps::{Steps, skip};
use crate::installed::{Installed, call};
use crate::picture::{Difference, premultiplied};
use anyhow::{Result, ensure};
use emberloop::Image;
use serde_json::{Value, json};
use std::path::Path;

const GREEN: [u8; 4] = [0, 255, 0, 255];

/// What a script cannot read back.
pub fn check_the_screen(steps: &mut Steps, site: &Installed, renderer: &str) -> Result<()> {
    let name = format!("taint-{renderer}");
    steps.run(&name, |browser| {
        let page = site.open(browser)?;
        call(&page, json!(["canvases", "taint", renderer]))?;
        let seen = |it: &Image, x| [(4, 4), (10, 10), (14, 14)].map(|(dx, y)| it.pixel(x + dx, y));
        let expected = [GREEN, [255, 0, 0, 255], [0, 0, 255, 255]];
        page.expect(&name, |picture| [0, 20, 40].iter().all(|&x| seen(picture, x) == expected))
            .map(drop)
    })?;
    let name = format!("worker-{renderer}");
    steps.run(&name, |browser| {
        let page = site.open(browser)?;
        call(&page, json!(["canvases", "inAWorker", renderer]))?;
        page.expect(&name, |picture| picture.pixel(4, 4) == GREEN).map(drop)
    })?;
    if renderer == "gpu" {
        return Ok(());
    }
    steps.run("confetti", |browser| {
        let page = site.open(browser)?;
        call(&page, json!(["effects", "overThePage"]))?;
        let colored = |it: &Image| premultiplied(it).chunks(4).filter(|it| it[0] < 100).count();
        page.expect("confetti", |picture| colored(picture) > 1000).map(drop)
    })
}

/// The names of a folder's files that end in `.extension`.
fn names(folder: &Path, extension: &str) -> Result<Vec<String>> {
    let all = std::fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut all: Vec<String> = all.collect::<Result<_>>()?;
    all.retain(|name| name.ends_with(extension));
    all.sort();
    Ok(all)
}

pub fn check_conformance(steps: &mut Steps, site: &Installed, cases: &Path) -> Result<()> {
    if !cases.is_dir() {
        skip("conformance", "there are no cases in ../shared/canvas");
        return Ok(());
    }
    let (files, scenes) = (names(cases, ".jsonl")?, names(&cases.join("scenes"), ".json")?);
    let scenes = Vec::from_iter(scenes.iter().map(|name| name.trim_end_matches(".json")));
    for (renderer, mock) in [("cpu", None), ("gpu", None), ("cpu", Some("noRelaxedSimd"))] {
        let name =
            format!("conformance-{renderer}{}", if mock.is_some() { "-plain-simd" } else { "" });
        steps.run(&name, |browser| {
            let page = site.open(browser)?;
            mock.map(|mock| call(&page, json!(["mocks", mock]))).transpose()?;
            let outcome = call(&page, json!(["conformance", "all", renderer, files, scenes]))?;
            let (passed, failed) = (&outcome["passed"], &outcome["failed"]);
            ensure!(*failed == json!([]) && *passed != 0, "{passed} passed, but not {failed:#}");
            println!("ok  {name}: all {passed} pass");
            Ok(())
        })?;
    }
    Ok(())
}

pub fn check_libraries(steps: &mut Steps, site: &Installed) -> Result<()> {
    steps.run("libraries", |browser| {
        let names = call(&site.open(browser)?, json!(["libraries", "names"]))?;
        for name in names.as_array().into_iter().flatten().filter_map(Value::as_str) {
            let draw = |renderer: &str| -> Result<(Value, Vec<u8>)> {
                let page =
                    browser.open(&format!("{}test/index.html", site.url), [400, 300], 1.0)?;
                let contexts = call(&page, json!(["libraries", "draw", name, renderer]))?;
                let file = format!("{}-{renderer}", name.replace(['@', '/'], ""));
                Ok((contexts, premultiplied(&page.screenshot(&file)?)))
            };
            let (_, expected) = draw("browser")?;
            let inked = expected.chunks(4).filter(|pixel| **pixel != expected[..4]).count();
            ensure!(inked > 5000, "{name} draws nothing");
            for renderer in ["cpu", "gpu"] {
                let (contexts, found) = draw(renderer)?;
                let difference = Difference::between(&found, &expected);
                ensure!(contexts != 0, "{name} did not use our context");
                difference
                    .check()
                    .map_err(|error| error.context(format!("{name} on the {renderer}")))?;
                println!("ok  {name} on the {renderer}: {difference}");
            }
        }
        Ok(())
    })
}
