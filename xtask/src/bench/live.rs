//! `live-particles`: how many particles, simulated and drawn, hold 60 frames a second with no GPU.

#[path = "../../games/probe/src/crowd/game.rs"]
mod game;

use super::batches::{decagon, fill_circles};
use super::drawing::{SCREEN, VELLO, mean_red, vello_color, vello_rect};
use super::harness::{pool, time};
use crate::measure::median;
use crate::picture::premultiplied;
use crate::process::{output, repository, work_folder};
use crate::x11::Display;
use anyhow::{Context, Error, Result, ensure};
use emberloop::particles::{Blend, Timestep};
use emberloop::{App, Headless, HeadlessOptions, prelude::*};
use game::Crowd;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use vello_cpu::peniko::{BlendMode, Compose, Mix};
use vello_cpu::{Pixmap, RenderContext, Resources};

pub const NAME: &str = "live-particles";
const FRAME_MS: f64 = 1000.0 / 60.0;
const FRAMES: usize = 120;
/// The count at which each side's picture is compared with ours, and its search begins.
const FIRST_COUNT: usize = 10_000;

/// One run of the scene.
struct Trial {
    frame_ms: Vec<f64>,
    mean_red: f64,
}

/// `xtask/peers/macroquad` has the same scene.
fn crowd(count: usize) -> emberloop::Result<Crowd> {
    Crowd::new(count, |emitter| {
        emitter
            .max_particles(count as u32 * 5 / 4)
            .force(Force::gravity((0.0, 20.0)))
            .size(5.0..10.0)
            .alpha_over_life([0.25, 0.0])
            .blend(Blend::Additive)
    })
}

fn ours(count: usize, threads: usize) -> Result<Trial> {
    let play = || -> emberloop::Result<Trial> {
        let config = Config::new("Crowd").size(1280, 720).background(Color::BLACK);
        let app = App::new(config, move |_| crowd(count));
        let options = HeadlessOptions::new().threads(threads).render_every_frame(true);
        let mut run = Headless::start(app, options)?;
        run.advance(0.2)?;
        let mut outcome = Ok(());
        let frames = (0..FRAMES).map(|_| time(|| outcome = run.advance(1.0 / 60.0)));
        let frame_ms = frames.collect();
        outcome.map(|()| Trial { frame_ms, mean_red: mean_red(&premultiplied(&run.screenshot())) })
    };
    pool(threads)?.install(|| play().map_err(Error::msg))
}

/// Vello only draws, so it is given our simulation.
fn vello(count: usize) -> Result<Trial> {
    let (Crowd(mut system), mut timestep) =
        (crowd(count).map_err(Error::msg)?, Timestep::new(1.0 / 60.0, 0));
    let (mut context, mut pixmap) = (RenderContext::new(1280, 720), Pixmap::new(1280, 720));
    let (mut resources, circle) = (Resources::new(), decagon());
    let mut frame = || {
        system.step(&mut timestep);
        context.reset();
        context.set_paint(vello_color(Color::BLACK));
        context.fill_rect(&vello_rect(SCREEN));
        context.set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
        let discs = system.particles().map(|p| Disc::new(p.position(), p.size() / 2.0, p.color()));
        fill_circles(&mut context, &circle, discs);
        context.flush();
        context.render(&mut pixmap, &mut resources);
    };
    (0..12).for_each(|_| frame());
    let frame_ms = (0..FRAMES).map(|_| time(&mut frame)).collect();
    Ok(Trial { frame_ms, mean_red: mean_red(pixmap.data_as_u8_slice()) })
}

struct Macroquad {
    program: PathBuf,
    display: Display,
}

impl Macroquad {
    fn build() -> Result<Self> {
        let folder = work_folder("macroquad")?;
        output(
            Command::new("cargo")
                .args("build --locked --release --all-features --bin crowd".split(' '))
                .current_dir(repository().join("xtask/peers/macroquad"))
                .env("CARGO_TARGET_DIR", &folder)
                .stderr(Stdio::inherit()),
        )?;
        Ok(Self { program: folder.join("release/crowd"), display: Display::start(folder)? })
    }

    /// `spared_ms` is taken off each frame.
    fn play(&self, count: usize, spared_ms: f64) -> Result<Trial> {
        let mut command = self.display.command(&self.program);
        let text = output(command.arg(count.to_string()).env("LIBGL_ALWAYS_SOFTWARE", "1"))?;
        let numbers: Vec<f64> =
            String::from_utf8(text)?.lines().map(str::parse).collect::<Result<_, _>>()?;
        let (&mean_red, times) = numbers.split_first().context("it printed nothing")?;
        Ok(Trial { frame_ms: times.iter().map(|ms| ms - spared_ms).collect(), mean_red })
    }
}

/// The largest count tried at which 19 frames in 20 were in time.
fn capacity(our_red: f64, play: impl Fn(usize) -> Result<Trial>) -> Result<usize> {
    let (mut count, mut best) = (FIRST_COUNT, 0);
    for round in 0..8 {
        let Trial { mut frame_ms, mean_red } = play(count)?;
        ensure!(
            round > 0 || (mean_red / our_red - 1.0).abs() < 0.12,
            "its picture's mean red is {mean_red:.1}, and ours is {our_red:.1}"
        );
        frame_ms.sort_by(f64::total_cmp);
        let slow_ms = frame_ms[frame_ms.len() * 19 / 20];
        best = if slow_ms <= FRAME_MS { best.max(count) } else { best };
        count = (count as f64 * (0.98 * FRAME_MS / slow_ms).clamp(0.2, 10.0)) as usize;
    }
    Ok(best)
}

pub fn measure() -> Result<Value> {
    let (macroquad, red) = (Macroquad::build()?, ours(FIRST_COUNT, 1)?.mean_red);
    // The others hand no pixels to a display, so macroquad is spared the cost of an empty frame.
    let empty_ms = median(macroquad.play(0, 0.0)?.frame_ms);
    Ok(json!({
        "name": NAME, "ms": FRAME_MS, "peer": VELLO, "peer_ms": FRAME_MS,
        "one_thread": capacity(red, |count| ours(count, 1))?,
        "two_threads": capacity(red, |count| ours(count, 2))?,
        "vello_one_thread": pool(1)?.install(|| capacity(red, vello)).context(VELLO)?,
        "macroquad_software_gl":
            capacity(red, |count| macroquad.play(count, empty_ms)).context("macroquad")?,
    }))
}

pub fn describe(report: &Value) -> String {
    format!(
        "{NAME}: {} on two threads, against {} for macroquad on software GL\n    {} on one thread, against {} for {VELLO}",
        report["two_threads"],
        report["macroquad_software_gl"],
        report["one_thread"],
        report["vello_one_thread"]
    )
}
