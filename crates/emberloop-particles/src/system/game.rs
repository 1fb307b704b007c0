//! The calls that a game makes. They read a few values from its tick or frame, which the rest of
//! the crate knows nothing of.

use super::{ParticleSystem, Particles, Update};
use crate::collide::Colliders;
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Tick};

impl From<&Tick> for Update {
    fn from(tick: &Tick) -> Self {
        Self { dt: tick.dt, quality: tick.quality(), tick: Some(tick.index) }
    }
}

impl ParticleSystem {
    /// Advances by one tick. Move the system before this, not after.
    pub fn update(&mut self, tick: &mut Tick) {
        self.run_tick(tick, None);
    }

    /// Advances by one tick, with the world's `colliders` as well as the effect's own.
    pub fn update_among(&mut self, tick: &mut Tick, colliders: &Colliders) {
        self.run_tick(tick, Some(colliders));
    }

    fn run_tick(&mut self, tick: &mut Tick, colliders: Option<&Colliders>) {
        self.run(Update::from(&*tick), &mut || tick.new_rng(), colliders);
        tick.count_particles(self.count());
    }

    /// Draws it as of `frame`, through the canvas's transform, clip and global alpha. Particles
    /// out of view are skipped. For a shadow, filter or operator, draw it in a layer.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        // A system that the latest tick left alone is paused, and is drawn still.
        self.draw_between(canvas, (self.latest.tick == Some(frame.tick)).then_some(frame.alpha));
    }
}

impl Particles {
    /// Advances every system by one tick.
    pub fn update(&mut self, tick: &mut Tick) {
        self.unfinished().for_each(|system| system.update(tick));
    }

    /// Advances every system by one tick, among the world's `colliders`.
    pub fn update_among(&mut self, tick: &mut Tick, colliders: &Colliders) {
        self.unfinished().for_each(|system| system.update_among(tick, colliders));
    }

    /// Draws every system, oldest first.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.systems().iter().for_each(|system| system.draw(canvas, frame));
    }
}
