//! The particle crate, through its public API.

mod collision;
mod control;
mod drawing;
mod emission;
mod forces;
mod format;
mod life;
mod memory;
mod pace;
mod repeatability;
mod shapes;
mod standalone;
mod sub_emitters;

use emberloop_core::{TestDriver, Vec2};
use emberloop_particles::{Effect, Emitter, Particle, ParticleSystem};

const TICK_RATES: [u32; 4] = [30, 60, 144, 240];
const EVERY_KEY: &str = include_str!("samples/format-1.toml");

/// A system at the origin with its clock.
struct Rig {
    system: ParticleSystem,
    driver: TestDriver,
    rate: u32,
}

impl Rig {
    fn new(emitter: Emitter, rate: u32) -> Self {
        Self::of(&Effect::new(emitter).unwrap(), rate)
    }

    fn of(effect: &Effect, rate: u32) -> Self {
        Self {
            system: ParticleSystem::new(effect, Vec2::ZERO),
            driver: TestDriver::new(rate),
            rate,
        }
    }

    fn tick(&mut self) -> &mut Self {
        self.system.update(self.driver.tick());
        self
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        (0..self.ticks(seconds)).for_each(|_| _ = self.tick());
        self
    }

    fn ticks(&self, seconds: f32) -> u32 {
        (seconds * self.rate as f32).round() as u32
    }

    #[track_caller]
    fn only(&self) -> Particle<'_> {
        assert_eq!(self.system.count(), 1);
        self.system.particles().next().unwrap()
    }

    fn positions(&self) -> Vec<Vec2> {
        self.system.particles().map(|particle| particle.position()).collect()
    }
}

/// One still, long-lived particle.
fn lone(at: (f32, f32)) -> Emitter {
    Emitter::new().burst(1).lifetime(100.0).offset(at)
}

#[track_caller]
fn near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
fn near_point(actual: Vec2, expected: (f32, f32), tolerance: f32) {
    assert!(
        actual.distance(expected.into()) <= tolerance,
        "{actual} is not {expected:?} ± {tolerance}"
    );
}
