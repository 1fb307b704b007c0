//! The workloads of the particle simulation, and of turning its particles into batches.

use super::harness::{Contest, Workload};
use anyhow::{Result, ensure};
use emberloop_canvas::{Canvas, Disc, FrameSetup};
use emberloop_core::{Color, Rng, Vec2, vec2};
use emberloop_particles::{Blend, Effect, Emitter, EmitterShape, Force, ParticleSystem, Timestep};
use fearless_simd::{Level, dispatch};

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "particles-step",
        peer: "a bare vectorised loop",
        target: 0.2,
        size: 1_000_000,
        threaded: true,
        prepare: |count| {
            Ok(Box::new(Step { ours: SteadyState::new(1, count)?, peer: Bare::new(count) }))
        },
    },
    Workload {
        name: "particles-small",
        peer: "one system of as many particles",
        target: 0.2,
        size: 1_000,
        threaded: false,
        prepare: |systems| {
            Ok(Box::new(Small {
                ours: SteadyState::new(systems, 100)?,
                peer: SteadyState::new(1, systems * 100)?,
            }))
        },
    },
    Workload {
        name: "particles-record",
        peer: "a batch of ready-made discs",
        target: 0.2,
        size: 100_000,
        threaded: false,
        prepare: |count| {
            let canvases = [Canvas::new(), Canvas::new()];
            Ok(Box::new(Record {
                steady: SteadyState::new(1, count)?,
                discs: Vec::new(),
                canvases,
            }))
        },
    },
];

const DT: f32 = 1.0 / 60.0;
/// With a mean life of 100 ticks, 1% are born and 1% die in each.
const LIFE_IN_TICKS: std::ops::Range<f32> = 60.0..140.0;
const GRAVITY: Vec2 = vec2(0.0, 90.0);
const WIND: Vec2 = vec2(30.0, 0.0);
const DRAG: f32 = 0.5;

/// Systems that have run until their births and deaths balance.
struct SteadyState {
    systems: Vec<ParticleSystem>,
    timestep: Timestep,
    expected: usize,
}

impl SteadyState {
    fn new(systems: usize, each: usize) -> Result<Self> {
        let emitter = Emitter::new()
            .rate(each as f32 / 100.0 / DT)
            .max_particles(each as u32 * 3 / 2)
            .shape(EmitterShape::rect(700.0, 150.0))
            .lifetime(LIFE_IN_TICKS.start * DT..LIFE_IN_TICKS.end * DT)
            .speed(20.0..120.0)
            .size(5.0..10.0)
            .size_over_life([1.0, 0.5])
            .color_over_life([Color::WHITE, Color::hex(0xff6000)])
            .fade_out(0.5)
            .blend(Blend::Additive)
            .force(Force::gravity(GRAVITY))
            .force(Force::wind(WIND))
            .force(Force::drag(DRAG));
        let effect = Effect::new(emitter)?;
        let mut steady = Self {
            systems: (0..systems).map(|_| ParticleSystem::new(&effect, (600.0, 280.0))).collect(),
            timestep: Timestep::new(DT, 0),
            expected: systems * each,
        };
        (0..=LIFE_IN_TICKS.end as u32).for_each(|_| steady.tick());
        Ok(steady)
    }

    fn tick(&mut self) {
        self.systems.iter_mut().for_each(|system| system.step(&mut self.timestep));
    }

    /// Checks its size and its turnover, and gives its memory for each particle.
    fn verify(&self) -> Result<Vec<(&'static str, f64)>> {
        let total = |figure: fn(&ParticleSystem) -> usize| {
            self.systems.iter().map(figure).sum::<usize>() as f64
        };
        let (alive, died) = (total(ParticleSystem::count), total(|system| system.died().count()));
        ensure!((alive / self.expected as f64 - 1.0).abs() < 0.01, "{alive} particles are alive");
        ensure!((died / alive - 0.01).abs() < 0.002, "{died} of {alive} died in the last tick");
        Ok(vec![("bytes_per_particle", total(ParticleSystem::memory_used) / alive)])
    }
}

/// Position, velocity and age, with no births, deaths or lifetimes.
struct Bare([Vec<f32>; 5]);

impl Bare {
    fn new(count: usize) -> Self {
        let mut rng = Rng::new(1);
        Self([(); 5].map(|()| (0..count).map(|_| rng.range(0.0..100.0)).collect()))
    }

    fn tick(&mut self) {
        let [x, y, vx, vy, age] = &mut self.0;
        dispatch!(Level::new(), _ => bare_loop(x, y, vx, vy, age));
    }
}

#[inline(always)]
fn bare_loop(x: &mut [f32], y: &mut [f32], vx: &mut [f32], vy: &mut [f32], age: &mut [f32]) {
    let (kick, kept) = ((GRAVITY + WIND) * DT, 1.0 - DRAG * DT);
    for ((((x, y), vx), vy), age) in x.iter_mut().zip(y).zip(vx).zip(vy).zip(age) {
        *vx = *vx * kept + kick.x;
        *vy = *vy * kept + kick.y;
        *x += *vx * DT;
        *y += *vy * DT;
        *age += DT;
    }
}

struct Step {
    ours: SteadyState,
    peer: Bare,
}

impl Contest for Step {
    fn ours(&mut self) {
        self.ours.tick();
    }

    fn peer(&mut self) {
        self.peer.tick();
        std::hint::black_box(&self.peer.0);
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        self.ours.verify()
    }
}

struct Small {
    ours: SteadyState,
    peer: SteadyState,
}

impl Contest for Small {
    fn ours(&mut self) {
        self.ours.tick();
    }

    fn peer(&mut self) {
        self.peer.tick();
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        self.peer.verify()?;
        self.ours.verify()
    }
}

/// Recording only: interpolation, curves, fading and culling, up to the display list.
struct Record {
    steady: SteadyState,
    discs: Vec<Disc>,
    canvases: [Canvas; 2],
}

impl Contest for Record {
    fn advance(&mut self) {
        self.steady.tick();
        self.discs.clear();
        let particles = self.steady.systems[0].particles();
        self.discs.extend(particles.map(|p| Disc::new(p.position(), p.size() / 2.0, p.color())));
        self.canvases.iter_mut().for_each(|canvas| canvas.begin_frame(FrameSetup::new(1280, 720)));
    }

    fn ours(&mut self) {
        self.steady.systems[0].draw_at(&mut self.canvases[0], 0.5);
    }

    fn peer(&mut self) {
        self.canvases[1].fill_discs(self.discs.iter().copied());
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        let [ours, peer] = self.canvases.each_mut().map(|canvas| canvas.display_list().discs.len());
        ensure!(ours.abs_diff(peer) * 100 < peer, "we drew {ours} discs, and the peer {peer}");
        Ok(Vec::new())
    }
}
