//! Particle effects: sparks, smoke, weather and whatever else comes in thousands.
//!
//! An [`Effect`] is a description, made of [`Emitter`]s in code, read from a TOML file, or taken
//! from the [`presets`]. [`Particles`] fires effects and forgets them. A [`ParticleSystem`] is one
//! running effect that the game goes on steering.
//!
//! ```
//! use emberloop::prelude::*;
//!
//! #[derive(StateHash)]
//! struct Party {
//!     confetti: Effect,
//!     particles: Particles,
//! }
//!
//! impl Game for Party {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if let Some(tap) = tick.input.tap() {
//!             self.particles.play(&self.confetti, tap);
//!         }
//!         self.particles.update(tick);
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
//!         self.particles.draw(canvas, frame);
//!     }
//! }
//!
//! let party = Party { confetti: presets::confetti(), particles: Particles::new() };
//! ```

pub use emberloop_particles::{
    Align, Between, Blend, Burst, Camera3d, Collider, ColliderList, Colliders, Collision, Curve,
    Effect, EffectBuilder, EffectError, Emitter, EmitterKey, EmitterShape, Force, Impact, Look,
    Particle, ParticleBatch, ParticleSprite, ParticleSystem, Particles, Phase, Playback, Region,
    RunningEmitter, Sort, Space, SpriteFit, SubEmitter, Texture, Timestep, Trail, Xyz, presets,
};
