//! `web-particles`: the main thread's time for a frame in Chromium, ours and its peers'.

use super::drawing::mean_red;
use crate::browser::chromium::WITH_WEBGPU;
use crate::browser::{Browser, Page};
use crate::measure::median;
use crate::picture::premultiplied;
use crate::process::{command_under_test, work_folder};
use crate::site::{Build, Site, npm_package};
use anyhow::{Context, Result, ensure};
use emberloop_render::gpu::{Adapter, Gpu};
use serde_json::{Value, json};
use std::path::Path;
use std::sync::LazyLock;

pub const NAME: &str = "web-particles";
pub const PIXI: &str = "8.23.0";
const TARGET: f64 = 2.0;
const ROUNDS: usize = 3;

/// With no limit on the frame rate, the time between frames is that of the slowest process.
const ON_HARDWARE: &str = "--enable-gpu --enable-unsafe-webgpu --enable-features=Vulkan --use-angle=vulkan \
    --disable-vulkan-surface --disable-frame-rate-limit --disable-gpu-vsync";

/// Whether there is a real GPU. If not, SwiftShader stands in.
pub static HAS_GPU: LazyLock<bool> = LazyLock::new(|| Gpu::open(Adapter::Hardware).is_ok());

/// Chromium's flags for drawing and composing on the GPU.
pub fn gpu_flags() -> String {
    format!("{} --ignore-gpu-blocklist", if *HAS_GPU { ON_HARDWARE } else { WITH_WEBGPU })
}

/// A function of `bench.js`, its argument, and the frames to time it for.
type Contender = (&'static str, &'static str, u32);

const DEFAULT: Contender = ("emberloop", "auto", 40);
const WEBGL2: Contender = ("emberloop", "webgl2", 40);
const CPU: Contender = ("emberloop", "cpu", 40);
const PEER: Contender = ("pixi", "", 40);
const CANVAS: Contender = ("canvas", "", 4);

pub fn measure() -> Result<Value> {
    let folder = work_folder("e2e/web")?;
    let site = Site::serve(&command_under_test()?, folder.join("site"), Build::Shipping)?;
    std::fs::copy(
        npm_package("pixi.js", PIXI)?.join("dist/pixi.min.mjs"),
        site.folder.join("pixi.min.mjs"),
    )?;
    let with_gpu = race(&gpu_flags(), &site, &folder, &[PEER, DEFAULT, WEBGL2, CPU])?;
    // With no flags Chromium composes pages on the CPU, and its main thread copies each WebGL frame back.
    let without = race("", &site, &folder, &[PEER, DEFAULT, CPU, CANVAS])?;
    let (peer, ours) = (&with_gpu[0], &with_gpu[1]);
    Ok(json!({
        "name": NAME, "ms": ours["ms"], "contender": ours["contender"], "peer": peer["contender"],
        "peer_ms": peer["ms"], "speed_up": ours["speed_up"], "target": TARGET,
        "races": [
            { "browser": "with WebGPU, composing on the GPU", "results": with_gpu },
            { "browser": "with no WebGPU, composing on the CPU", "results": without },
        ],
    }))
}

/// Times each contender in alternation in one browser, and gives the medians. The first is the peer.
fn race(
    flags: &str,
    site: &Site,
    screenshots: &Path,
    contenders: &[Contender],
) -> Result<Vec<Value>> {
    let browser = Browser::start(flags, screenshots.into())?;
    let mut trials = Vec::from_iter(contenders.iter().map(|_| Vec::new()));
    for _ in 0..ROUNDS {
        for (trials, &contender) in trials.iter_mut().zip(contenders) {
            trials.push(time(&browser, site, contender).with_context(|| format!("{contender:?}"))?);
        }
    }
    browser.check_no_exceptions()?;
    let middle =
        |trials: &[Trial], figure: fn(&Trial) -> f64| median(trials.iter().map(figure).collect());
    let reds = Vec::from_iter(trials.iter().map(|trials| middle(trials, |trial| trial.mean_red)));
    ensure!(
        reds.iter().all(|red| (red / reds[1] - 1.0).abs() < 0.12),
        "the scenes differ in brightness: {reds:?}"
    );
    let peer_ms = middle(&trials[0], |trial| trial.task_ms);
    let result = |trials: &Vec<Trial>| {
        let (label, ms) = (&trials[0].label, middle(trials, |trial| trial.task_ms));
        ensure!(
            trials.iter().all(|trial| trial.label == *label),
            "{label} drew with another renderer in a later round"
        );
        Ok(json!({
            "contender": label, "ms": ms, "speed_up": peer_ms / ms,
            "script_ms": middle(trials, |trial| trial.script_ms),
            "interval_ms": middle(trials, |trial| trial.interval_ms),
        }))
    };
    trials.iter().map(result).collect()
}

/// Ours is named for the renderer that it did use.
fn label(page: &Page, (name, option, _): Contender) -> Result<String> {
    if name != "emberloop" {
        let is_pixi = name == PEER.0;
        return Ok(if is_pixi {
            format!("PixiJS {PIXI} ParticleContainer on WebGL")
        } else {
            "plain Canvas 2D".into()
        });
    }
    let renderer = match page.run("game.renderer")?.as_str() {
        Some("webgpu") => "WebGPU",
        Some("webgl2") => "WebGL2",
        _ => "the CPU",
    };
    Ok(format!(
        "Emberloop on {renderer} ({})",
        if option == "auto" { "the default" } else { "forced" }
    ))
}

/// The main thread's processor time for each frame leaves out its waits for the GPU.
struct Trial {
    label: String,
    task_ms: f64,
    /// The part of that which is the page's own code.
    script_ms: f64,
    interval_ms: f64,
    mean_red: f64,
}

fn time(browser: &Browser, site: &Site, contender: Contender) -> Result<Trial> {
    let (name, option, frames) = contender;
    let page = browser.open(&format!("{}bench.html", site.url), [1280, 720], 1.0)?;
    page.until("window.contenders")?;
    page.run(&format!("window.count = await contenders.{name}('{option}'); 0"))?;
    let [task_ms, script_ms, interval_ms] = per_frame(&page, frames)?;
    let mean_red = mean_red(&premultiplied(&page.screenshot(&format!("bench-{name}{option}"))?));
    Ok(Trial { label: label(&page, contender)?, task_ms, script_ms, interval_ms, mean_red })
}

/// The milliseconds for each of so many frames, which the page's `count()` counts: of the main
/// thread's tasks, of the script in those, and of the clock. Half as many frames come first.
pub fn per_frame(page: &Page, frames: u32) -> Result<[f64; 3]> {
    // A real GPU leaves time for more.
    let frames = if *HAS_GPU { 8 * frames } else { frames };
    page.call("Performance.enable", json!({ "timeDomain": "threadTicks" }))?;
    let reading = |wanted: u32| -> Result<[f64; 4]> {
        let count = page.number(&format!(
            "while (count() < {wanted}) await new Promise(requestAnimationFrame); count()"
        ))?;
        let answer = page.call("Performance.getMetrics", json!({}))?;
        let seconds = |name: &str| {
            let mut metrics = answer["metrics"].as_array().into_iter().flatten();
            let metric = metrics.find(|metric| metric["name"] == name);
            metric.and_then(|metric| metric["value"].as_f64()).with_context(|| format!("no {name}"))
        };
        Ok([count, seconds("TaskDuration")?, seconds("ScriptDuration")?, seconds("Timestamp")?])
    };
    let before = reading(frames / 2)?;
    let after = reading(before[0] as u32 + frames)?;
    Ok([1, 2, 3].map(|index| (after[index] - before[index]) * 1e3 / (after[0] - before[0])))
}

pub fn describe(report: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let [ms, peer_ms, speed_up] = ["ms", "peer_ms", "speed_up"].map(|name| number(&report[name]));
    let [ours, peer] = ["contender", "peer"].map(|name| text(&report[name]));
    let verdict = if speed_up >= TARGET { "reaches" } else { "MISSES" };
    let mut lines = vec![format!(
        "{NAME}: {ms:.2} ms for {ours} against {peer_ms:.2} ms for {peer}: {speed_up:.2}x, {verdict} {TARGET}x"
    )];
    for race in report["races"].as_array().into_iter().flatten() {
        lines.push(format!("    in a browser {}:", text(&race["browser"])));
        for result in race["results"].as_array().into_iter().flatten() {
            let [ms, script_ms, interval_ms, speed_up] =
                ["ms", "script_ms", "interval_ms", "speed_up"].map(|name| number(&result[name]));
            lines.push(format!(
                "        {}: {ms:.2} ms, {speed_up:.2}x; script_ms {script_ms:.2}, interval_ms {interval_ms:.1}",
                text(&result["contender"])
            ));
        }
    }
    lines.join("\n")
}
