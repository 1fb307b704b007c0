//! The npm package in Chromium, against the browser's own canvas and PixiJS.

use super::drawing::mean_red;
use super::everyday::geometric_mean;
use super::everyday::scenes::{self, Scene};
use super::web::{PIXI, per_frame};
use crate::browser::chromium::WITH_WEBGPU;
use crate::browser::{Browser, Page};
use crate::installed::{Installed, call};
use crate::measure::median;
use crate::picture::premultiplied;
use crate::process::{repository, work_folder};
use crate::site::npm_package;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

pub const EVERYDAY: &str = "npm-everyday";
pub const MORE: &str = "npm-more";
pub const GPU_CANVAS: &str = "npm-gpu-canvas";
pub const PARTICLES: &str = "npm-particles";
const ROUNDS: usize = 3;
/// Between the means of squares of 16 pixels, as each renderer has its own antialiasing.
const MAX_MEAN_ERROR: f64 = 4.0;

pub fn everyday() -> Result<Value> {
    without_gpu(EVERYDAY, scenes::EVERYDAY, Some(4.0))
}

pub fn more() -> Result<Value> {
    without_gpu(MORE, scenes::OTHERS, None)
}

fn start(flags: &str) -> Result<(Installed, Browser)> {
    let site = Installed::new(&[("peers", repository().join("xtask/peers/skia"))])?;
    Ok((site, Browser::start(flags, work_folder("e2e/npm")?)?))
}

/// The browser's contexts are timed on pages of their own, which the package has not touched.
fn open<'a>(
    site: &Installed,
    browser: &'a Browser,
    renderer: &str,
    scene: &Scene,
) -> Result<Page<'a>> {
    let page = site.open(browser)?;
    call(&page, json!(["bench", "prepare", renderer, scene.name, scene.count]))?;
    Ok(page)
}

/// Whole frames: drawn, rasterised and put on the canvas.
fn without_gpu(name: &str, scenes: &[Scene], target: Option<f64>) -> Result<Value> {
    let (site, browser) = start("--disable-gpu")?;
    let numbers = |value: Value| serde_json::from_value::<Vec<f64>>(value);
    let measure = |scene: &Scene| -> Result<Value> {
        let [ours, peer] = ["auto", "browser"].map(|it| open(&site, &browser, it, scene));
        let (pages, mut times) = ([ours?, peer?], [Vec::new(), Vec::new()]);
        for round in 0..=3 * ROUNDS {
            for (page, times) in pages.iter().zip(&mut times) {
                // The first round lets the compilers finish.
                let found = numbers(call(
                    page,
                    json!(["bench", "time", if round == 0 { 20 } else { 3 }]),
                )?)?;
                times.extend(found.into_iter().filter(|_| round > 0));
            }
        }
        let [ours, peer] = pages.each_ref().map(|page| call(page, json!(["bench", "summary"])));
        let (ours, peer) = (numbers(ours?)?, numbers(peer?)?);
        let error =
            ours.iter().zip(&peer).map(|(a, b)| (a - b).abs()).sum::<f64>() / ours.len() as f64;
        ensure!(error <= MAX_MEAN_ERROR, "the pictures differ by {error:.2} on average");
        pages[0].check("context.renderer", "cpu")?;
        let [ms, peer_ms] = times.map(median);
        Ok(row(scene.name, ms, peer_ms, json!({ "mean_error": error })))
    };
    let rows = scenes.iter().map(|scene| measure(scene).context(scene.name));
    Ok(report(name, "Chromium's canvas with --disable-gpu", target, rows.collect::<Result<_>>()?))
}

/// The main thread's time where the browser's canvas only records calls, for another process to draw.
pub fn gpu_canvas() -> Result<Value> {
    let (site, browser) = start(&format!("{WITH_WEBGPU} --ignore-gpu-blocklist"))?;
    let measure = |scene: &Scene| -> Result<Value> {
        let time = |renderer| -> Result<[f64; 3]> {
            let page = open(&site, &browser, renderer, scene)?;
            call(&page, json!(["bench", "play"]))?;
            let times = per_frame(&page, 12)?;
            page.check("context.renderer ?? 'browser'", renderer)?;
            Ok(times)
        };
        let ([ms, _, interval], [peer_ms, _, peer_interval]) = (time("gpu")?, time("browser")?);
        let more = json!({ "interval_ms": interval, "peer_interval_ms": peer_interval });
        Ok(row(scene.name, ms, peer_ms, more))
    };
    let rows = scenes::EVERYDAY.iter().map(|scene| measure(scene).context(scene.name));
    Ok(report(GPU_CANVAS, "Chromium's GPU-backed canvas", None, rows.collect::<Result<_>>()?))
}

/// The main thread's time for the scene of `web-particles`, with both on WebGL.
pub fn particles() -> Result<Value> {
    let (site, browser) = start(&format!("{WITH_WEBGPU} --ignore-gpu-blocklist"))?;
    let probe = repository().join("xtask/games/probe/web");
    let pixi = npm_package("pixi.js", PIXI)?.join("dist/pixi.min.mjs");
    for file in [probe.join("bench.html"), probe.join("bench.js"), pixi] {
        std::fs::copy(&file, site.folder().join(file.file_name().unwrap_or_default()))?;
    }
    let time = |page: Page, name: &str| -> Result<[f64; 2]> {
        let [ms, ..] = per_frame(&page, 40)?;
        Ok([ms, mean_red(&premultiplied(&page.screenshot(name)?))])
    };
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let page = site.open(&browser)?;
        call(&page, json!(["bench", "crowd", "gpu"]))?;
        page.check("context.renderer", "gpu")?;
        let [ms, red] = time(page, "bench-particles")?;
        let page = browser.open(&format!("{}bench.html", site.url), [1280, 720], 1.0)?;
        page.until("window.contenders")?;
        page.run("window.count = await contenders.pixi(); 0")?;
        let [peer_ms, peer_red] = time(page, "bench-pixi")?;
        ensure!(
            (red / peer_red - 1.0).abs() < 0.12,
            "the scenes differ in brightness: {red}, {peer_red}"
        );
        times[0].push(ms);
        times[1].push(peer_ms);
    }
    browser.check_no_exceptions()?;
    let ([ms, peer_ms], peer) = (times.map(median), format!("PixiJS {PIXI} ParticleContainer"));
    Ok(report(PARTICLES, &peer, Some(2.0), vec![row("100,000", ms, peer_ms, json!({}))]))
}

fn row(name: &str, ms: f64, peer_ms: f64, more: Value) -> Value {
    json!({ "name": name, "ms": ms, "peer_ms": peer_ms, "speed_up": peer_ms / ms, "more": more })
}

fn report(name: &str, peer: &str, target: Option<f64>, rows: Vec<Value>) -> Value {
    let speed_up = geometric_mean(&rows, "speed_up");
    json!({ "name": name, "peer": peer, "speed_up": speed_up, "target": target, "scenes": rows })
}

pub fn describe(report: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let speed_up = number(&report["speed_up"]);
    let verdict = report["target"].as_f64().map_or(String::new(), |target| {
        format!(", {} {target}x", if speed_up >= target { "reaches" } else { "MISSES" })
    });
    let [name, peer] = ["name", "peer"].map(|name| text(&report[name]));
    let mut lines = vec![format!("{name}: {speed_up:.2}x {peer}{verdict}")];
    for row in report["scenes"].as_array().into_iter().flatten() {
        let [ms, peer_ms, speed_up] = ["ms", "peer_ms", "speed_up"].map(|name| number(&row[name]));
        let more = row["more"].as_object().into_iter().flatten();
        let more =
            String::from_iter(more.map(|(name, value)| format!(", {name} {:.2}", number(value))));
        let name = text(&row["name"]);
        lines.push(format!("    {name}: {ms:.2} ms against {peer_ms:.2} ms: {speed_up:.2}x{more}"));
    }
    lines.join("\n")
}
