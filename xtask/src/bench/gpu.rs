//! The GPU workloads. They have no peer: each should fit a frame at 60 Hz on real hardware.

use crate::measure::median;
use anyhow::{Result, ensure};
use emberloop::particles::{Blend, EmitterShape, Timestep};
use emberloop::prelude::*;
use emberloop_canvas::FrameSetup;
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};
use serde_json::{Value, json};
use std::time::Instant;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const LIFE: f32 = 1.0;

/// One tick and its drawing, which gives the number of things in it.
type Scene = Box<dyn FnMut(&mut Canvas) -> usize>;

pub struct GpuWorkload {
    pub name: &'static str,
    size: usize,
    prepare: fn(usize) -> Result<Scene>,
}

pub const WORKLOADS: &[GpuWorkload] = &[
    GpuWorkload {
        name: "gpu-particles",
        size: 1_000_000,
        prepare: |count| particles(count, false),
    },
    GpuWorkload { name: "gpu-simulated", size: 4_000_000, prepare: |count| particles(count, true) },
    GpuWorkload { name: "gpu-sprites", size: 200_000, prepare: sprites },
];

fn particles(count: usize, on_gpu: bool) -> Result<Scene> {
    let emitter = Emitter::new()
        .rate(count as f32 / LIFE)
        .max_particles(count as u32 * 5 / 4)
        .shape(EmitterShape::rect(1100.0, 540.0))
        .lifetime(0.8 * LIFE..1.2 * LIFE)
        .speed(10.0..50.0)
        .size(1.5..3.0)
        .color_over_life([Color::hex(0x60c0ff), Color::hex(0xff6000)])
        .alpha(0.1)
        .fade_out(0.3)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 30.0)))
        .force(Force::drag(0.5));
    let effect = Effect::builder().emitter(emitter).gpu(on_gpu).build()?;
    let mut system = ParticleSystem::new(&effect, SCREEN / 2.0);
    let mut timestep = Timestep::new(1.0 / 60.0, 0);
    (0..(75.0 * LIFE) as u32).for_each(|_| system.step(&mut timestep));
    Ok(Box::new(move |canvas| {
        system.step(&mut timestep);
        system.draw_at(canvas, 0.5);
        system.count()
    }))
}

fn sprites(count: usize) -> Result<Scene> {
    let atlas = Image::from_fn(128, 32, |x, y| {
        let away = vec2((x % 32) as f32 - 15.5, y as f32 - 15.5).length();
        Color::hsl_degrees((x / 32) as f32 * 1.5, 0.8, 0.6).fade(0.8 - away / 20.0)
    })?;
    let (mut rng, area) = (Rng::new(1), Rect::from_corners(Vec2::ZERO, SCREEN));
    let mut movers = Vec::from_iter((0..count).map(|_| (rng.point_in(area), rng.direction())));
    Ok(Box::new(move |canvas| {
        for (position, heading) in &mut movers {
            let inside = area.contains(*position + *heading);
            *heading = if inside { *heading } else { -*heading };
            *position += *heading;
        }
        let quads = movers.iter().enumerate().map(|(index, &(position, heading))| {
            SpriteQuad::new(((index % 4 * 32) as f32, 0.0, 32.0, 32.0), position, (32.0, 32.0))
                .direction(heading)
        });
        canvas.draw_sprites(&atlas, quads);
        count
    }))
}

impl GpuWorkload {
    /// `ms` is a whole frame, with the wait for the GPU, and `cpu_ms` is the part before that wait.
    pub fn measure(&self) -> Result<Value> {
        let mut renderer = GpuRenderer::new(Gpu::open(Adapter::Any)?);
        let (mut scene, mut canvas) = ((self.prepare)(self.size)?, Canvas::new());
        let size = FrameSetup::new(SCREEN.x as u32, SCREEN.y as u32);
        let setup =
            FrameSetup { capabilities: renderer.capabilities(), background: Color::BLACK, ..size };
        let (warm_up, rounds) = if renderer.gpu().is_software() { (2, 5) } else { (20, 200) };
        let (mut busy, mut whole, mut count) = (Vec::new(), Vec::new(), 0);
        for _ in 0..warm_up + rounds {
            let start = Instant::now();
            canvas.begin_frame(setup);
            count = scene(&mut canvas);
            renderer.render(canvas.display_list())?;
            busy.push(start.elapsed().as_secs_f64() * 1e3);
            renderer.gpu().wait();
            whole.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let (stats, frame) = (renderer.stats(), renderer.read_frame()?);
        let lit = frame.pixels().iter().filter(|&&pixel| pixel << 8 != 0).count();
        ensure!(lit > frame.pixels().len() / 2, "{}: the frame is blank", self.name);
        ensure!(count.abs_diff(self.size) < self.size / 50, "{}: it has {count}", self.name);
        Ok(json!({
            "name": self.name, "ms": median(whole.split_off(warm_up)), "peer": null, "peer_ms": null,
            "cpu_ms": median(busy.split_off(warm_up)), "count": count,
            "draw_calls": stats.draw_calls, "uploaded_bytes": stats.uploaded_bytes,
            "adapter": renderer.gpu().name(), "software": renderer.gpu().is_software(),
        }))
    }
}

pub fn describe(report: &Value) -> String {
    let number = |name: &str| report[name].as_f64().unwrap_or_default();
    let text = |name: &str| report[name].as_str().unwrap_or_default();
    let verdict = match number("ms") <= 1000.0 / 60.0 {
        _ if report["software"] == true => "a software adapter's time is not GPU speed",
        true => "fits a 60 Hz frame",
        false => "MISSES a 60 Hz frame",
    };
    format!(
        "{}: {:.2} ms of processor time and {:.2} ms a frame on {}: {verdict}\n    draw_calls {}, uploaded_bytes {}",
        text("name"),
        number("cpu_ms"),
        number("ms"),
        text("adapter"),
        number("draw_calls"),
        number("uploaded_bytes")
    )
}
