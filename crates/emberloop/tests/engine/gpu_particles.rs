//! Particles that are simulated on the GPU, against the same effect on the CPU.

use emberloop::particles::*;
use emberloop::prelude::*;
use emberloop_canvas::list::Draw;
use emberloop_canvas::{FrameSetup, Pixmap};
use emberloop_core::TestDriver;
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};

/// One system with its clock.
struct Run {
    system: ParticleSystem,
    driver: TestDriver,
    canvas: Canvas,
}

impl Run {
    fn new(effect: &EffectBuilder, on_gpu: bool) -> Self {
        let system =
            ParticleSystem::new(&effect.clone().gpu(on_gpu).build().unwrap(), (100.0, 100.0));
        Self { system, driver: TestDriver::new(60), canvas: Canvas::new() }
    }

    /// A tick in which the game does all that it can to the system.
    fn tick(&mut self) {
        let tick = self.driver.tick();
        let time = tick.time as f32;
        match tick.index {
            10 => tick.hit_stop(0.05),
            24 => tick.set_time_scale(0.01),
            28 => tick.set_time_scale(4.0),
            30 => tick.set_time_scale(1.0),
            _ => {}
        }
        self.system.set_position(vec2(100.0, 100.0) + Vec2::from_angle(time * 2.0) * 15.0);
        self.system.set_rotation(time);
        match tick.index {
            20 => self.system.burst(300),
            50 => self.system.set_scale((-1.2, 0.9)),
            30 => self
                .system
                .set_force("finger", Force::repel(200.0).center((60.0, 60.0)).radius(80.0)),
            40 => (self.system.set_tint(Color::hex(0xffc080)), self.system.set_size_scale(1.3)).0,
            _ => {}
        }
        let paddle = Collider::rect((40.0 + 30.0 * time, 160.0, 60.0, 10.0)).velocity((30.0, 0.0));
        self.system.update_among(tick, &Colliders::from_iter([paddle]));
    }

    fn draw(&mut self, renderer: &mut GpuRenderer) -> Pixmap {
        self.canvas.begin_frame(FrameSetup {
            capabilities: renderer.capabilities(),
            ..FrameSetup::new(240, 240)
        });
        self.canvas.scale(1.2, 1.2);
        self.canvas.set_global_alpha(0.9);
        self.system.draw(&mut self.canvas, &self.driver.frame(0.4));
        renderer.render(self.canvas.display_list()).unwrap();
        renderer.read_frame().unwrap()
    }

    /// The position and velocity of each particle that is alive on the GPU.
    fn read(&self, renderer: &mut GpuRenderer) -> Vec<[f32; 4]> {
        let Draw::GpuParticles(on_gpu) = &self.canvas.display_list().commands[0].draw else {
            panic!("it is not on the GPU")
        };
        let bytes = renderer.read_gpu_particles(on_gpu).unwrap();
        let numbers =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|four| f32::from_le_bytes(*four)));
        let living = numbers.chunks(16).filter(|state| state[8] < state[9]);
        living.map(|state| [state[0], state[1], state[2], state[3]]).collect()
    }
}

fn effects() -> Vec<(&'static str, EffectBuilder)> {
    let base = || {
        Emitter::new()
            .rate(1500.0)
            .lifetime(0.5..1.2)
            .speed(20.0..70.0)
            .size(2.0..5.0)
            .alpha(0.3..0.8)
    };
    let one = |emitter| Effect::builder().emitter(emitter);
    let falling = |collision| {
        one(base().force(Force::gravity((0.0, 300.0))).collision(collision))
            .collider(Collider::circle((10.0, 35.0), 14.0))
            .collider(Collider::line((-90.0, 85.0), (90.0, 70.0)))
    };
    let sheet =
        Image::from_fn(16, 8, |x, y| Color::hsl_degrees((x / 4 + y) as f32 * 33.0, 1.0, 0.5))
            .unwrap();
    let sprite = ParticleSprite::new(&sheet).grid(4, 1).play(Playback::LoopFromRandom(9.0));
    let colors = [0xff0000, 0x00ff00, 0x0000ff].map(Color::hex);
    vec![
        (
            "uniform forces",
            one(base()
                .shape(EmitterShape::circle(20.0))
                .inherit_velocity(0.5)
                .chance(0.7)
                .palette(colors))
            .force(Force::gusty_wind((30.0, 0.0), 0.8))
            .force(Force::drag(1.5))
            .force(Force::gravity((0.0, 60.0)))
            .prewarm(0.5),
        ),
        (
            "placed forces",
            one(base()
                .shape(EmitterShape::ring(10.0..30.0))
                .outward()
                .direction(0.2..0.5)
                .dense_center())
            .force(Force::vortex(150.0).radius(70.0))
            .force(Force::attract(60.0).center((20.0, 0.0)))
            .force(Force::wind((0.0, -200.0)).region(Rect::new(-20.0, -40.0, 40.0, 60.0)))
            .force(Force::drag(3.0).region(Circle::new((30.0, 30.0), 25.0)))
            .force(Force::speed_limit(60.0)),
        ),
        (
            "turbulence",
            one(base()
                .shape(EmitterShape::rect(80.0, 30.0))
                .look(Look::Glow)
                .blend(Blend::Additive)
                .fade_in(0.2)
                .fade_out(0.3))
            .force(Force::turbulence(200.0, 40.0, 0.5))
            .force(Force::radial(-40.0..20.0))
            .force(Force::tangential(10.0..50.0)),
        ),
        (
            "local orbit",
            one(base()
                .space(Space::Local)
                .shape(EmitterShape::cone(1.0, 30.0))
                .offset((10.0, 0.0))
                .stretch(0.1))
            .force(Force::orbit(1.0..3.0)),
        ),
        ("spiral", one(base().force(Force::spiral(1.0..4.0, Curve::new([60.0..80.0, 0.0..10.0]))))),
        (
            "curves",
            one(base()
                .shape(EmitterShape::line([(-40.0, 0.0), (0.0, 20.0), (40.0, 0.0)]))
                .look(Look::Quad)
                .size_over_life(Curve::new([0.5..1.0, 2.0..3.0, 0.0..0.2]).ease(Easing::QuadOut))
                .speed_over_life([2.0, 0.0])
                .alpha_over_life([1.0, 0.3])
                .color_over_life(Curve::new([colors[0]..colors[1], colors[2]..Color::WHITE]))
                .spin(-4.0..4.0)
                .spin_over_life([1.0, 0.0])
                .rotation_over_life([0.0, 2.0])
                .aspect(0.4)
                .tumble(2.0..6.0)),
        ),
        (
            "sprites",
            one(base()
                .rate(200.0)
                .burst(Burst::new(24).every(0.3).spacing(0.26))
                .size(6.0..9.0)
                .look(sprite)
                .align(Align::Launch)
                .spin(1.0)
                .spin_acceleration(2.0)),
        ),
        ("bouncing", falling(Collision::bounce(0.5).friction(0.2).radius(1.0))),
        ("dying", falling(Collision::die())),
    ]
}

fn mean_error(a: &Pixmap, b: &Pixmap) -> f32 {
    let bytes = |pixmap: &Pixmap| {
        Vec::from_iter(pixmap.pixels().iter().flat_map(|pixel| pixel.to_le_bytes()))
    };
    bytes(a).iter().zip(bytes(b)).map(|(a, b)| f32::from(a.abs_diff(b))).sum::<f32>()
        / (4 * a.pixels().len()) as f32
}

#[test]
fn counts_distributions_and_pictures_are_those_of_the_cpu() {
    if !crate::gpu::has_gpu() {
        return;
    }
    let gpu = Gpu::open(Adapter::Any).unwrap();
    let (mut renderer, mut weak) =
        (GpuRenderer::new(gpu.clone()), GpuRenderer::new(gpu.as_weakest()));
    for (name, effect) in effects() {
        // Adding light does not depend on the order, which differs between the two.
        let effect = effect.map_emitters(|emitter| emitter.blend(Blend::Additive));
        let [mut cpu, mut on_gpu, mut fallback] =
            [false, true, true].map(|on_gpu| Run::new(&effect, on_gpu));
        for tick in 1..=100 {
            [&mut cpu, &mut on_gpu, &mut fallback].into_iter().for_each(Run::tick);
            // Frames come unevenly, and once after a long gap.
            if tick % 7 == 0 && !(30..60).contains(&tick) {
                on_gpu.draw(&mut renderer);
                fallback.draw(&mut weak);
            }
        }
        let (expected, drawn) = (cpu.draw(&mut weak), on_gpu.draw(&mut renderer));
        let errors =
            [mean_error(&expected, &drawn), mean_error(&expected, &fallback.draw(&mut weak))];
        assert!(errors[0] < 0.15 && errors[1] < 0.01, "{name}: pictures differ by {errors:?}");
        assert!(mean_error(&expected, &Pixmap::new(240, 240)) > 2.0, "{name} is blank");
        if !gpu.has_compute() {
            continue;
        }

        let (found, count) = (on_gpu.read(&mut renderer), cpu.system.count());
        assert!(found.len().abs_diff(count) <= 2, "{name}: {} particles, not {count}", found.len());
        let estimate = on_gpu.system.count() as f32 / count as f32;
        assert!(
            name == "dying" || (estimate - 1.0).abs() < 0.06,
            "{name}: the count is off by {estimate}"
        );
        if name == "local orbit" {
            // The game is told world coordinates, and the GPU keeps local ones.
            continue;
        }
        let pace = name != "curves";
        let wanted = Vec::from_iter(
            cpu.system
                .particles()
                .map(|p| [p.position().x, p.position().y, p.velocity().x, p.velocity().y]),
        );
        for axis in 0..if pace { 4 } else { 2 } {
            let deciles = |states: &[[f32; 4]]| {
                let mut values = Vec::from_iter(states.iter().map(|state| state[axis]));
                values.sort_by(f32::total_cmp);
                Vec::from_iter((1..10).map(|tenth| values[values.len() * tenth / 10]))
            };
            let (found, wanted) = (deciles(&found), deciles(&wanted));
            let is_close = found.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < 1.0);
            assert!(is_close, "{name}, axis {axis}: {found:?} is not {wanted:?}");
        }
    }
}

#[test]
fn a_gpu_effect_keeps_its_cap_finishes_and_is_outside_the_hash() {
    let effect = |speed: f32| {
        let emitter = Emitter::new()
            .rate(6000.0)
            .duration(2.0)
            .lifetime(0.2..1.0)
            .max_particles(1000)
            .speed(speed);
        Effect::builder().emitter(emitter)
    };
    let [mut run, mut other] = [10.0, 90.0].map(|speed| Run::new(&effect(speed), true));
    let counts = Vec::from_iter(
        (0..190).map(|_| ([&mut run, &mut other].map(Run::tick), run.system.count()).1),
    );
    assert!(
        counts.iter().all(|&count| count <= 1000)
            && counts[100] > 900
            && run.system.dropped() > 5000
    );
    assert!(run.system.is_finished() && run.system.particles().count() == 0);
    assert_eq!(run.system.state_hash(), other.system.state_hash());
}

#[test]
fn clearing_and_cloning_leave_each_system_with_its_own_particles() {
    if !crate::gpu::has_gpu() {
        return;
    }
    let mut renderer = GpuRenderer::new(Gpu::open(Adapter::Any).unwrap());
    let mut run = Run::new(&effects()[0].1, true);
    (0..10).for_each(|_| run.tick());
    let before = run.draw(&mut renderer);
    let copy = run.system.clone();
    run.system.clear();
    assert_eq!(run.draw(&mut renderer), Pixmap::new(240, 240));
    run.system = copy;
    assert_eq!(run.draw(&mut renderer), before);
}

#[test]
fn an_effect_with_a_module_that_the_gpu_lacks_names_it_and_runs_on_the_cpu() {
    let effect: Effect =
        "format = 1\ngpu = true\n[[emitter]]\nrate = 60\ntrail = { length = 0.2 }".parse().unwrap();
    assert_eq!(effect.gpu_obstacle(), Some("trails"));
    let mut run = Run::new(&effect.to_builder(), true);
    (0..10).for_each(|_| run.tick());
    assert_eq!(run.system.particles().count(), 10);
}
