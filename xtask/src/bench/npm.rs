//! The npm package in Chromium, against the browser's own canvas and PixiJS.

use super::drawing::mean_red;
use super::everyday::scenes::{self, Scene};
use super::table::{report, row};
use super::web::{HAS_GPU, PIXI, gpu_flags, per_frame};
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

/// The browser's canvas only records calls, for another process to draw.
pub fn gpu_canvas() -> Result<Value> {
    let (site, browser) = start(&gpu_flags())?;
    let measure = |scene: &Scene| -> Result<Value> {
        let time = |renderer| -> Result<[f64; 3]> {
            let page = open(&site, &browser, renderer, scene)?;
            call(&page, json!(["bench", "play"]))?;
            let times = per_frame(&page, 12)?;
            page.check("context.renderer ?? 'browser'", renderer)?;
            Ok(times)
        };
        Ok(on_gpu(scene.name, time("gpu")?, time("browser")?))
    };
    let rows = scenes::EVERYDAY.iter().map(|scene| measure(scene).context(scene.name));
    Ok(report(GPU_CANVAS, "Chromium's GPU-backed canvas", None, rows.collect::<Result<_>>()?))
}

/// From the times of [`per_frame`]. A real GPU is judged by whole frames, and a software one by the
/// main thread alone.
fn on_gpu(name: &str, [task, _, frame]: [f64; 3], [peer_task, _, peer_frame]: [f64; 3]) -> Value {
    if *HAS_GPU {
        row(name, frame, peer_frame, json!({ "task_ms": task, "peer_task_ms": peer_task }))
    } else {
        row(name, task, peer_task, json!({ "interval_ms": frame, "peer_interval_ms": peer_frame }))
    }
}

/// The scene of `web-particles`, with both on WebGL.
pub fn particles() -> Result<Value> {
    let (site, browser) = start(&gpu_flags())?;
    let probe = repository().join("xtask/games/probe/web");
    let pixi = npm_package("pixi.js", PIXI)?.join("dist/pixi.min.mjs");
    for file in [probe.join("bench.html"), probe.join("bench.js"), pixi] {
        std::fs::copy(&file, site.folder().join(file.file_name().unwrap_or_default()))?;
    }
    let time = |page: Page, name: &str| -> Result<([f64; 3], f64)> {
        Ok((per_frame(&page, 40)?, mean_red(&premultiplied(&page.screenshot(name)?))))
    };
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let page = site.open(&browser)?;
        call(&page, json!(["bench", "crowd", "gpu"]))?;
        page.check("context.renderer", "gpu")?;
        let (ms, red) = time(page, "bench-particles")?;
        let page = browser.open(&format!("{}bench.html", site.url), [1280, 720], 1.0)?;
        page.until("window.contenders")?;
        page.run("window.count = await contenders.pixi(); 0")?;
        let (peer_ms, peer_red) = time(page, "bench-pixi")?;
        ensure!(
            (red / peer_red - 1.0).abs() < 0.12,
            "the scenes differ in brightness: {red}, {peer_red}"
        );
        times[0].push(ms);
        times[1].push(peer_ms);
    }
    browser.check_no_exceptions()?;
    let [ours, peers] =
        times.map(|times| [0, 1, 2].map(|at| median(times.iter().map(|it| it[at]).collect())));
    let peer = format!("PixiJS {PIXI} ParticleContainer");
    Ok(report(PARTICLES, &peer, Some(2.0), vec![on_gpu("100,000", ours, peers)]))
}
