//! Many systems that look after themselves.

use super::{ParticleSystem, Spares, Timestep};
use crate::collide::Colliders;
use crate::effect::{Effect, Xyz};
use emberloop_canvas::Canvas;
use emberloop_core::StateHash;

/// Effects that are fired and forgotten: explosions, hits, puffs of dust.
///
/// Each is dropped when it has finished, and its memory goes to the next of its kind. For an
/// effect that the game goes on steering, own a [`ParticleSystem`] instead.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_particles::*;
/// # let mut driver = TestDriver::new(60);
/// # let tick = driver.tick();
/// let confetti = presets::confetti();
/// let mut particles = Particles::new();
///
/// // In `update`:
/// particles.play(&confetti, (180.0, 400.0));
/// particles.update(tick);
/// ```
#[derive(Clone, Debug, Default, StateHash)]
pub struct Particles {
    systems: Vec<ParticleSystem>,
    #[state_hash(skip)]
    spares: Spares,
}

impl Particles {
    /// Nothing playing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays `effect` at `position`, over those already playing. The system that it gives can be
    /// turned, tinted and so on before its first update.
    pub fn play(&mut self, effect: &Effect, position: impl Into<Xyz>) -> &mut ParticleSystem {
        let system = self.spares.start(effect, position.into());
        self.adopt(system)
    }

    /// Takes over a system until it has finished. Stop it first, and the smoke of a destroyed
    /// ship drifts away by itself.
    pub fn adopt(&mut self, system: ParticleSystem) -> &mut ParticleSystem {
        let index = self.systems.len();
        self.systems.push(system);
        &mut self.systems[index]
    }

    /// Advances every system by one `timestep`, as [`update`](Self::update) does by a game's tick.
    pub fn step(&mut self, timestep: &mut Timestep) {
        self.unfinished().for_each(|system| system.step(timestep));
    }

    /// Advances every system by one `timestep`, among the world's `colliders`.
    pub fn step_among(&mut self, timestep: &mut Timestep, colliders: &Colliders) {
        self.unfinished().for_each(|system| system.step_among(timestep, colliders));
    }

    /// Drops the systems that finished in the update before, whose last particles have now been
    /// drawn, and gives the rest.
    pub(super) fn unfinished(&mut self) -> std::slice::IterMut<'_, ParticleSystem> {
        for system in self.systems.extract_if(.., |system| system.seeded && system.is_finished()) {
            self.spares.keep(system);
        }
        self.systems.iter_mut()
    }

    /// Draws every system, oldest first, as [`ParticleSystem::draw_at`] does.
    pub fn draw_at(&self, canvas: &mut Canvas, alpha: f32) {
        self.systems.iter().for_each(|system| system.draw_at(canvas, alpha));
    }

    /// How many particles are alive in all.
    pub fn count(&self) -> usize {
        self.systems.iter().map(ParticleSystem::count).sum()
    }

    /// The systems that are playing, oldest first.
    pub fn systems(&self) -> &[ParticleSystem] {
        &self.systems
    }

    /// The systems that are playing, to change.
    pub fn systems_mut(&mut self) -> &mut [ParticleSystem] {
        &mut self.systems
    }

    /// Removes every system at once.
    pub fn clear(&mut self) {
        self.systems.clear();
    }
}
