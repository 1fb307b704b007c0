//! What people's Canvas code draws, against Skia, Blend2D and Vello.

pub mod gpu;
mod peers;
pub mod scenes;
mod vello;

use super::drawing::FONT_FILE;
use super::harness::rounds;
use crate::measure::median;
use crate::picture::Difference;
use crate::process::{output, repository, work_folder};
use anyhow::{Context, Result, ensure};
use emberloop::math;
use emberloop::standalone::CpuRenderer;
use peers::{Ours, Peer, Program};
use scenes::{EVERYDAY, OTHERS, SCREEN, Scene};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub const SKIA: (&str, &str) = ("@napi-rs/canvas", "1.2.1");
const DURATION: Duration = Duration::from_millis(1500);
/// Each renderer has its own antialiasing, so pictures are compared as the means of such squares.
const SQUARE: usize = 16;
const MAX_MEAN_ERROR: f64 = 2.0;

/// A name, its scenes, and the geometric mean to reach against Skia.
const SETS: [(&str, &[Scene], f64); 2] = [("everyday", EVERYDAY, 10.0), ("more", OTHERS, 5.0)];

/// Each set, and each scene as `set/scene`.
pub fn names() -> impl Iterator<Item = String> {
    SETS.into_iter().flat_map(|(set, scenes, _)| {
        [set.to_string()].into_iter().chain(scenes.iter().map(move |s| format!("{set}/{}", s.name)))
    })
}

/// Measures the scenes and whole sets that are `wanted`, and gives each line to `report`.
pub fn run(wanted: impl Fn(&str) -> bool, report: impl Fn(&Value, String)) -> Result<()> {
    if !names().any(|name| wanted(&name)) {
        return Ok(());
    }
    let tools = Tools::find()?;
    for (set, scenes, target) in SETS {
        let mut rows = Vec::new();
        for scene in scenes {
            let name = format!("{set}/{}", scene.name);
            if wanted(set) || wanted(&name) {
                let mut row = tools.measure(scene, set == "everyday").context(name.clone())?;
                row["name"] = name.into();
                report(&row, describe(&row));
                rows.push(row);
            }
        }
        if wanted(set) {
            let row = means(set, &rows, target);
            report(&row, describe(&row));
        }
    }
    Ok(())
}

struct Tools {
    skia: PathBuf,
    blend2d: Option<PathBuf>,
}

impl Tools {
    fn find() -> Result<Self> {
        let program = work_folder("blend2d")?.join("everyday");
        let source = repository().join("xtask/peers/blend2d/everyday.cpp");
        let built = output(
            Command::new("c++")
                .args(["-O2", "-std=c++17", "-o"])
                .args([&program, &source])
                .arg("-lblend2d"),
        );
        if built.is_err() {
            eprintln!("SKIPPED Blend2D: `c++` cannot build {} against it", source.display());
        }
        let skia = crate::site::npm_package(SKIA.0, SKIA.1)?;
        Ok(Self { skia, blend2d: built.ok().map(|_| program) })
    }

    /// Each peer takes turns with us by itself, so that no third one has the cache in between.
    fn measure(&self, scene: &'static Scene, has_all_peers: bool) -> Result<Value> {
        let (script, font) =
            (repository().join("xtask/peers/skia/everyday.mjs"), repository().join(FONT_FILE));
        let mut skia =
            Program::start(Command::new("node").args([&script, &self.skia, &font]), scene)?;
        // Skia gives a line of one pixel no more ink where it slants, and it hints its text.
        let differs =
            scene.name == "lines" || scene.name.ends_with("numbers") || scene.name == "counters";
        let against_skia =
            duel(scene, &mut skia, if differs { 2.0 * MAX_MEAN_ERROR } else { MAX_MEAN_ERROR })
                .context("Skia")?;
        let narrow = duel(scene, &mut Ours::new(scene, CpuRenderer::narrow(1))?, MAX_MEAN_ERROR)?;
        let threaded = duel(scene, &mut Ours::new(scene, CpuRenderer::new(2))?, 0.0)?;
        let mut row = json!({
            "peer": format!("Skia ({} {})", SKIA.0, SKIA.1),
            "ms": against_skia.ms, "peer_ms": against_skia.peer_ms,
            "speed_up": against_skia.speed_up(), "mean_error": against_skia.mean_error,
            "narrow_speed_up": against_skia.speed_up() / narrow.speed_up(),
            "two_thread_gain": 1.0 / threaded.speed_up(),
        });
        if let Some(program) =
            self.blend2d.as_ref().filter(|_| has_all_peers && scene.name != "shadow-discs")
        {
            let mut peer = Program::start(Command::new(program).arg(&font), scene)?;
            row["blend2d_speed_up"] =
                duel(scene, &mut peer, MAX_MEAN_ERROR).context("Blend2D")?.speed_up().into();
        }
        if has_all_peers {
            let mut peer = vello::Vello::new(scene)?;
            row["vello_speed_up"] =
                duel(scene, &mut peer, MAX_MEAN_ERROR).context("Vello")?.speed_up().into();
        }
        Ok(row)
    }
}

struct Outcome {
    ms: f64,
    peer_ms: f64,
    mean_error: f64,
}

impl Outcome {
    fn speed_up(&self) -> f64 {
        self.peer_ms / self.ms
    }
}

/// Times one of our threads and a peer in turn, and checks that their pictures agree.
fn duel(scene: &'static Scene, peer: &mut dyn Peer, max_error: f64) -> Result<Outcome> {
    let (mut ours, mut items) =
        (Ours::new(scene, CpuRenderer::new(1))?, scenes::items(scene.count));
    let mut times = Vec::new();
    rounds(DURATION, |counts| {
        scenes::advance(&mut items);
        let both = ours.frame(&items).and_then(|ms| Ok((ms, peer.frame(&items)?)));
        times.extend(counts.then_some(both));
    });
    let (ms, peer_ms) = times.into_iter().collect::<Result<(Vec<_>, Vec<_>)>>()?;
    let mean_error =
        Difference::between(&coarse(&ours.picture()?), &coarse(&peer.picture()?)).mean_error;
    ensure!(mean_error <= max_error, "the pictures differ by {mean_error:.2} on average");
    Ok(Outcome { ms: median(ms), peer_ms: median(peer_ms), mean_error })
}

/// The mean of each square of a frame's RGBA.
fn coarse(rgba: &[u8]) -> Vec<u8> {
    let (width, mut sums) = (SCREEN.width as usize, vec![0; rgba.len() / (SQUARE * SQUARE)]);
    for (index, &channel) in rgba.iter().enumerate() {
        let (x, y) = (index / 4 % width / SQUARE, index / 4 / width / SQUARE);
        sums[4 * (y * width / SQUARE + x) + index % 4] += usize::from(channel);
    }
    sums.iter().map(|sum| (sum / (SQUARE * SQUARE)) as u8).collect()
}

/// Of a figure, over the rows that have it.
pub fn geometric_mean(rows: &[Value], figure: &str) -> Option<f32> {
    let logs =
        Vec::from_iter(rows.iter().filter_map(|row| Some(math::ln(row[figure].as_f64()? as f32))));
    (!logs.is_empty()).then(|| math::exp(logs.iter().sum::<f32>() / logs.len() as f32))
}

/// The geometric mean of each ratio.
fn means(set: &str, rows: &[Value], target: f64) -> Value {
    let mut row = json!({ "name": set, "peer": rows[0]["peer"], "target": target });
    for figure in [
        "ms",
        "peer_ms",
        "speed_up",
        "narrow_speed_up",
        "two_thread_gain",
        "blend2d_speed_up",
        "vello_speed_up",
    ] {
        if let Some(mean) = geometric_mean(rows, figure) {
            row[figure] = mean.into();
        }
    }
    let speed_ups = rows.iter().filter_map(|row| row["speed_up"].as_f64());
    row["least_speed_up"] = speed_ups.fold(f64::MAX, f64::min).into();
    row
}

fn describe(row: &Value) -> String {
    let number = |name: &str| row[name].as_f64().unwrap_or_default();
    let verdict = row["target"].as_f64().map_or(String::new(), |target| {
        let word = if number("speed_up") >= target { "reaches" } else { "MISSES" };
        format!(" as a geometric mean, {word} {target}x")
    });
    let is_shown = |name: &str| !["ms", "peer_ms", "speed_up", "target"].contains(&name);
    let figures = row.as_object().into_iter().flatten().filter(|(name, _)| is_shown(name));
    let figures = figures.filter_map(|(name, value)| {
        Some(format!("{name} {}", (value.as_f64()? * 100.0).round() / 100.0))
    });
    format!(
        "{}: {:.2} ms against {:.2} ms for Skia: {:.2}x{verdict}\n    {}",
        row["name"].as_str().unwrap_or_default(),
        number("ms"),
        number("peer_ms"),
        number("speed_up"),
        Vec::from_iter(figures).join(", ")
    )
}
