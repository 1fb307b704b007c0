//! The GPU renderer, in a game and without one.

use emberloop::particles::{Look, Timestep};
use emberloop::prelude::*;
use emberloop::standalone::{FrameRenderer, FrameSetup};
use emberloop::{App, Headless, HeadlessOptions, Layer, Renderer};
use std::io::Write;

/// Whether there is a GPU, or a driver that stands in for one. Only outside CI may there be none.
pub fn has_gpu() -> bool {
    let opened = emberloop_render::gpu::Gpu::open(emberloop_render::gpu::Adapter::Any);
    if let Err(error) = &opened {
        assert!(std::env::var_os("CI").is_none(), "{error}");
        // `eprintln!` would be hidden, since the test passes.
        let _ = writeln!(std::io::stderr(), "SKIPPED: a GPU test, because {error}");
    }
    opened.is_ok()
}

#[derive(StateHash)]
struct Scene {
    sparks: ParticleSystem,
    scenery: Option<Image>,
}

impl Game for Scene {
    fn update(&mut self, tick: &mut Tick) {
        self.sparks.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        if let Some(image) = &self.scenery {
            canvas.layer(Layer::new().cached("hills", 0), |canvas| {
                canvas.set_fill_style("teal");
                canvas.fill_path(&Path::polygon([(0.0, 99.0), (40.0, 60.0), (99.0, 90.0)]));
            });
            canvas.draw_image(image, 70.0, 5.0);
            canvas.set_fill_style("white");
            canvas.fill_text("Score 12", 5.0, 15.0);
        }
        self.sparks.draw(canvas, frame);
    }
}

fn sparks(count: u32, on_gpu: bool) -> ParticleSystem {
    let emitter =
        Emitter::new().burst(count).lifetime(9.0).speed(0.0..60.0).size(1.0).look(Look::Disc);
    let effect = Effect::builder().emitter(emitter).gpu(on_gpu).build().unwrap();
    ParticleSystem::new(&effect, (50.0, 50.0))
}

fn start(count: u32, on_gpu: bool, has_scenery: bool, renderer: Renderer) -> Headless {
    let app = App::new(Config::new("Scene").size(100, 100), move |_| {
        let scenery = Image::from_fn(9, 9, |x, _| Color::hsl_degrees(x as f32 * 40.0, 1.0, 0.5))
            .ok()
            .filter(|_| has_scenery);
        Ok(Scene { sparks: sparks(count, on_gpu), scenery })
    });
    Headless::start(app, HeadlessOptions::new().renderer(renderer).render_every_frame(true))
        .unwrap()
}

#[test]
fn a_hundred_thousand_particles_take_one_draw_call_wherever_they_are_simulated() {
    for on_gpu in [false, true].into_iter().filter(|_| has_gpu()) {
        let mut run = start(100_000, on_gpu, false, Renderer::Gpu);
        run.advance(0.05).unwrap();
        let stats = run.stats();
        assert_eq!(
            (stats.on_gpu, stats.particles, stats.draw_calls, stats.uploaded_texture_bytes),
            (true, 100_000, 1, 0)
        );
        let expected = if on_gpu { 1..4_000 } else { 1_600_000..1_601_000 };
        assert!(expected.contains(&stats.uploaded_bytes), "{}", stats.uploaded_bytes);
    }
}

#[test]
fn the_picture_is_the_same_after_the_device_is_lost_twice() {
    if !has_gpu() {
        return;
    }
    let [mut run, mut steady] = [(); 2].map(|()| start(300, true, true, Renderer::Gpu));
    for _ in 0..2 {
        [&mut run, &mut steady].into_iter().for_each(|run| run.advance(0.3).unwrap());
        run.lose_gpu();
        assert!(run.screenshot() == steady.screenshot());
        run.lose_gpu();
        [&mut run, &mut steady].into_iter().for_each(|run| run.advance(0.1).unwrap());
        assert!(run.screenshot() == steady.screenshot() && run.stats().on_gpu);
    }
}

#[test]
fn the_state_is_the_same_on_either_renderer_and_auto_never_picks_software() {
    if !has_gpu() {
        return;
    }
    let [cpu, gpu, auto] = [Renderer::Cpu, Renderer::Gpu, Renderer::Auto].map(|renderer| {
        let mut run = start(300, true, true, renderer);
        run.advance(0.2).unwrap();
        run
    });
    assert_eq!([gpu.state_hash(), auto.state_hash()], [cpu.state_hash(); 2]);
    assert_eq!(auto.adapter(), gpu.adapter().filter(|name| !name.contains("software")));
    assert_eq!((cpu.adapter(), cpu.stats().on_gpu), (None, false));
}

#[test]
fn without_a_game_the_gpu_simulates_an_effect_and_draws_what_the_cpu_does() {
    if !has_gpu() {
        return;
    }
    let [cpu, gpu] = [Renderer::Cpu, Renderer::Gpu].map(|choice| {
        let (mut canvas, mut renderer) = (Canvas::new(), FrameRenderer::new(choice).unwrap());
        let (mut sparks, mut timestep) = (sparks(3000, true), Timestep::new(1.0 / 60.0, 7));
        let capabilities = renderer.capabilities();
        let frames = (0..30).map(|_| {
            sparks.step(&mut timestep);
            canvas.begin_frame(FrameSetup { capabilities, ..FrameSetup::new(100, 100) });
            sparks.draw_at(&mut canvas, 1.0);
            renderer.render(&canvas)
        });
        let picture = frames.reduce(|_, next| next).unwrap();
        let on_gpu = choice == Renderer::Gpu;
        assert_eq!(
            [renderer.adapter().is_some(), canvas.display_list().discs.is_empty()],
            [on_gpu; 2]
        );
        (0..10_000).map(|at| f32::from(picture.pixel(at % 100, at / 100)[3])).sum::<f32>()
    });
    assert!(cpu > 100_000.0 && (gpu / cpu - 1.0).abs() < 0.1, "{cpu} and {gpu}");
}
