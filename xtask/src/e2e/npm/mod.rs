//! Tries the npm package as it is installed. Most of the checks are in `packages/web/test`.

pub mod examples;
mod package;
mod pictures;

use super::steps::{Options, Steps, skip};
use crate::installed::{Installed, call};
use crate::process::{repository, work_folder};
use anyhow::{Result, ensure};
use emberloop::particles::{Effect, ParticleSystem, Timestep, presets};
use packager::npm::install;
use serde_json::{Value, json};
use std::path::Path;

/// They let the tests measure the script's memory.
const SETTINGS: [&str; 2] = ["--js-flags=--expose-gc --enable-precise-memory-info", ""];

/// A script and a function of it, which is called with each renderer.
const ON_BOTH: &[(&str, &[&str])] = &[
    ("rules", &["paths"]),
    (
        "canvases",
        &[
            "showsAndClears",
            "trails",
            "openings",
            "isReadAtOnce",
            "sourcesThatChange",
            "vectorImages",
            "hundreds",
        ],
    ),
    ("text", &["scripts", "settings", "shadows", "flying"]),
    ("extras", &["batches", "layers", "filters"]),
];

/// Those that are called once, with nothing.
const ONCE: &[(&str, &[&str])] = &[
    ("rules", &["members", "properties", "calls", "colors", "pagesOwnMethods"]),
    ("canvases", &["refusesClearly"]),
    ("text", &["places", "measures"]),
    ("choosing", &["withoutRealGpu", "mostlyPixels", "withoutWasm", "beforeInit", "afterATrap"]),
    ("extras", &["loop"]),
    ("effects", &["control", "tools"]),
];

/// A function of `mocks.js`, and then the test.
const MOCKED: &[[&str; 3]] = &[
    ["noWebGl", "choosing", "withoutWebGl"],
    ["realGpu", "choosing", "withRealGpu"],
    ["realGpu", "choosing", "lostContext"],
    ["scrambledReading", "choosing", "withScrambledReading"],
    ["reducedMotion", "effects", "withReducedMotion"],
];

pub fn run(options: &Options) -> Result<()> {
    let steps = &mut Steps::new(options, work_folder("e2e/npm")?, SETTINGS)?;
    let (tools, shared) = (work_folder("npm/libraries")?, repository().join("../shared"));
    std::fs::copy(repository().join("xtask/peers/libraries.json"), tools.join("package.json"))?;
    install(&tools)?;
    let site = &Installed::new(&[
        ("lib", tools.join("node_modules")),
        ("cases", shared.join("canvas")),
        ("effects", shared.join("effects")),
        ("probe", repository().join("xtask/games/probe")),
        ("fonts", repository().join("crates/emberloop-text/fonts")),
    ])?;
    package::check(steps, site, &tools)?;

    let each = |tests: &'static [(&str, &[&str])]| {
        tests.iter().flat_map(|(script, names)| names.iter().map(move |name| (*script, *name)))
    };
    for (script, name) in each(ONCE) {
        test(steps, site, None, json!([script, name]))?;
    }
    for [mock, script, name] in MOCKED {
        test(steps, site, Some(mock), json!([script, name]))?;
    }
    for renderer in ["cpu", "gpu"] {
        for (script, name) in each(ON_BOTH) {
            test(steps, site, None, json!([script, name, renderer]))?;
        }
        test(steps, site, None, json!(["rules", "randomCalls", renderer, 150]))?;
        test(
            steps,
            site,
            Some("earlyPath"),
            json!(["canvases", "whatOnlyTheBrowserCanDraw", renderer]),
        )?;
        test(steps, site, None, json!(["text", "webFonts", renderer, "/fonts/Inter-Latin.ttf"]))?;
        test(
            steps,
            site,
            None,
            json!(["effects", "presets", renderer, Vec::from_iter(presets::names())]),
        )?;
        pictures::check_the_screen(steps, site, renderer)?;
    }
    pictures::check_conformance(steps, site, &shared.join("canvas"))?;
    pictures::check_libraries(steps, site)?;
    check_effects(steps, site, &shared.join("effects"))?;
    steps.run("hidden-page", |browser| pause_when_hidden(&site.open(browser)?))?;
    if options.firefox {
        skip("memory past 10,000 frames", "Firefox dies of that many canvases, even of its own");
    }
    let frames = if options.firefox { 10_000 } else { 100_000 };
    // A software GPU takes milliseconds for each frame.
    for (renderer, frames, contexts) in [("cpu", frames, 10_000), ("gpu", 6000, 2000)] {
        test(steps, site, None, json!(["memory", "frames", renderer, frames]))?;
        test(steps, site, None, json!(["memory", "droppedContexts", renderer, contexts]))?;
    }
    steps.finish()
}

/// Calls a test on a fresh page, after any mock. The words that its arguments start with are its name.
fn test(steps: &mut Steps, site: &Installed, mock: Option<&str>, arguments: Value) -> Result<()> {
    let words = arguments.as_array().into_iter().flatten().take(3).map_while(Value::as_str);
    let name = Vec::from_iter(words).join("-");
    steps.run(&name, |browser| {
        let page = site.open(browser)?;
        mock.map(|mock| call(&page, json!(["mocks", mock]))).transpose()?;
        let outcome = call(&page, arguments);
        if outcome.is_err() {
            page.screenshot(&name)?;
        }
        println!("ok  {name} {}", outcome?.as_str().unwrap_or_default());
        Ok(())
    })
}

fn check_effects(steps: &mut Steps, site: &Installed, foreign: &Path) -> Result<()> {
    let mut files = vec!["/probe/assets/spark.pex"];
    if foreign.is_dir() {
        files.extend(["/effects/plist/axmol_lines.plist", "/effects/pex/starling_fire.pex"]);
    } else {
        skip("other tools' effects", "there are no files in ../shared/effects");
    }
    test(steps, site, None, json!(["effects", "files", files]))?;
    steps.run("effects-as-in-rust", |browser| {
        let (page, seed, ticks) = (site.open(browser)?, 12_345, 45);
        for name in presets::names() {
            let effect: Effect = presets::source(name).unwrap_or_default().parse()?;
            let mut system = ParticleSystem::new(&effect, (200.0, 300.0));
            let mut timestep = Timestep::new(1.0 / 60.0, seed);
            (0..ticks).for_each(|_| system.step(&mut timestep));
            let places = system.particles().flat_map(|it| it.position().to_array());
            let bits = Vec::from_iter(places.map(f32::to_bits));
            let found = call(&page, json!(["effects", "positions", name, seed, ticks]))?;
            ensure!(!bits.is_empty() && found == json!(bits), "the particles of {name} differ");
        }
        println!("ok  each preset has the same particles as in Rust");
        Ok(())
    })
}

fn pause_when_hidden(page: &crate::browser::Page) -> Result<()> {
    call(page, json!(["extras", "startCounting"]))?;
    page.until("loop.stats.ticks > 3")?;
    page.set_hidden(true)?;
    let before = page.number("loop.stats.ticks")?;
    std::thread::sleep(std::time::Duration::from_millis(500));
    ensure!(page.number("loop.stats.ticks")? == before, "the loop ticks while it is hidden");
    page.set_hidden(false)?;
    page.until(&format!("loop.stats.ticks > {before}"))?;
    println!("ok  the loop pauses while it is hidden");
    Ok(())
}
