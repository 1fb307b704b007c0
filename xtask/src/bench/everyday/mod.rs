//! What people's Canvas code draws, against Skia, Blend2D and Vello.

mod peers;
mod scenes;
mod vello;

use super::drawing::{FONT_FILE, screen_on};
use super::harness::{pool, rounds, time};
use crate::measure::median;
use crate::picture::{Difference, premultiplied};
use crate::process::{output, repository, work_folder};
use anyhow::{Context, Result, ensure};
use emberloop::standalone::{CpuRenderer, FrameSetup, default_text_provider};
use emberloop::{Canvas, math};
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};
use peers::{Peer, Program};
use scenes::{EVERYDAY, OTHERS, SCREEN, Scene};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

const SKIA: (&str, &str) = ("@napi-rs/canvas", "1.2.1");
const DURATION: Duration = Duration::from_millis(2000);
/// Each renderer has its own antialiasing, so pictures are compared as the means of such squares.
const SQUARE: usize = 8;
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
    gpu: Option<Gpu>,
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
        let gpu =
            Gpu::open(Adapter::Any).inspect_err(|error| eprintln!("SKIPPED the GPU: {error}"));
        let skia = crate::site::npm_package(SKIA.0, SKIA.1)?;
        Ok(Self { skia, blend2d: built.ok().map(|_| program), gpu: gpu.ok() })
    }

    fn peers(&self, scene: &Scene, has_all: bool) -> Result<Vec<(&'static str, Box<dyn Peer>)>> {
        let (script, font) =
            (repository().join("xtask/peers/skia/everyday.mjs"), repository().join(FONT_FILE));
        let skia = Program::start(Command::new("node").args([&script, &self.skia, &font]), scene)?;
        let mut peers: Vec<(_, Box<dyn Peer>)> = vec![("skia", Box::new(skia))];
        if let Some(program) =
            self.blend2d.as_ref().filter(|_| has_all && scene.name != "shadow-discs")
        {
            peers.push((
                "blend2d",
                Box::new(Program::start(Command::new(program).arg(&font), scene)?),
            ));
        }
        if has_all {
            peers.push(("vello", Box::new(vello::Vello::new(scene)?)));
        }
        Ok(peers)
    }

    fn measure(&self, scene: &Scene, has_all_peers: bool) -> Result<Value> {
        let (mut items, images) = (scenes::items(scene.count), scenes::images());
        let mut ours = [
            ("ms", screen_on(CpuRenderer::new(0))?, pool(1)?),
            ("narrow_ms", screen_on(CpuRenderer::narrow(0))?, pool(1)?),
            ("two_thread_ms", screen_on(CpuRenderer::new(0))?, pool(2)?),
        ];
        let mut peers = self.peers(scene, has_all_peers)?;
        let (mut times, mut outcome) = (vec![Vec::new(); ours.len() + peers.len()], Ok(()));
        rounds(DURATION, |counts| {
            scenes::advance(&mut items);
            let ours = ours.iter_mut().map(|(_, canvas, pool)| {
                Ok(pool.install(|| {
                    time(|| {
                        scene.draw(canvas, &items, &images);
                        std::hint::black_box(canvas.to_image());
                    })
                }))
            });
            let theirs = peers.iter_mut().map(|(_, peer)| peer.frame(&items));
            for (times, ms) in times.iter_mut().zip(ours.chain(theirs)) {
                match ms {
                    Ok(ms) => times.extend(counts.then_some(ms)),
                    Err(error) => outcome = Err(error),
                }
            }
        });
        outcome?;
        let (mut row, mut times) = (
            json!({ "peer": format!("Skia ({} {})", SKIA.0, SKIA.1) }),
            times.into_iter().map(median),
        );
        ours.iter().zip(&mut times).for_each(|((name, ..), ms)| row[name] = ms.into());
        let picture = coarse(&premultiplied(&ours[0].1.to_image()));
        for ((name, peer), ms) in peers.iter_mut().zip(times) {
            let error = Difference::between(&picture, &coarse(&peer.picture()?)).mean_error;
            // Skia gives a line of one pixel no more ink where it slants, and it hints its text.
            let differs = scene.name == "lines"
                || scene.name.ends_with("numbers")
                || scene.name == "counters";
            let allowance = if *name == "skia" && differs { MAX_MEAN_ERROR } else { 0.0 };
            ensure!(
                error <= MAX_MEAN_ERROR + allowance,
                "{name}'s picture differs by {error:.2} on average"
            );
            (row[format!("{name}_ms")], row[format!("{name}_mean_error")]) =
                (ms.into(), error.into());
        }
        row["peer_ms"] = row["skia_ms"].clone();
        for (ratio, slower, faster) in RATIOS {
            if let Some((slower, faster)) = row[slower].as_f64().zip(row[faster].as_f64()) {
                row[ratio] = (slower / faster).into();
            }
        }
        if let Some(gpu) = &self.gpu {
            on_gpu(gpu, scene, &mut row)?;
        }
        Ok(row)
    }
}

/// Each ratio's name, and the times that it divides.
const RATIOS: [(&str, &str, &str); 5] = [
    ("speed_up", "skia_ms", "ms"),
    ("narrow_speed_up", "skia_ms", "narrow_ms"),
    ("blend2d_speed_up", "blend2d_ms", "ms"),
    ("vello_speed_up", "vello_ms", "ms"),
    ("two_thread_gain", "ms", "two_thread_ms"),
];

/// Adds what a steady frame asks of the GPU, and the time to record and submit it.
fn on_gpu(gpu: &Gpu, scene: &Scene, row: &mut Value) -> Result<()> {
    let (mut renderer, mut canvas) = (GpuRenderer::new(gpu.clone()), Canvas::new());
    canvas.set_text_provider(default_text_provider());
    canvas.set_system_fonts_enabled(false);
    let (mut items, images, mut times) = (scenes::items(scene.count), scenes::images(), Vec::new());
    for _ in 0..9 {
        scenes::advance(&mut items);
        let mut outcome = Ok(());
        times.push(time(|| {
            canvas.begin_frame(FrameSetup::new(SCREEN.width as u32, SCREEN.height as u32));
            scene.draw(&mut canvas, &items, &images);
            outcome = renderer.render(canvas.display_list());
        }));
        outcome?;
        gpu.wait();
    }
    row["gpu_cpu_ms"] = median(times.split_off(2)).into();
    row["draw_calls"] = renderer.stats().draw_calls.into();
    row["uploaded_bytes"] = renderer.stats().uploaded_bytes.into();
    Ok(())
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

/// The geometric mean of each ratio.
fn means(set: &str, rows: &[Value], target: f64) -> Value {
    let mut row = json!({ "name": set, "peer": rows[0]["peer"], "target": target });
    for figure in RATIOS.map(|ratio| ratio.0).into_iter().chain(["ms", "peer_ms"]) {
        let logs = Vec::from_iter(
            rows.iter().filter_map(|row| Some(math::ln(row[figure].as_f64()? as f32))),
        );
        if !logs.is_empty() {
            row[figure] = math::exp(logs.iter().sum::<f32>() / logs.len() as f32).into();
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
    let is_shown = |name: &str| !["ms", "peer_ms", "skia_ms", "speed_up", "target"].contains(&name);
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
