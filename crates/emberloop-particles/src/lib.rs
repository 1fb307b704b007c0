//! Particle effects.
//!
//! Internal to Emberloop: games use these through `emberloop::particles`.
//!
//! Each module uses only those below it in this table.
//!
//! | module | its job |
//! |---|---|
//! | `presets` | effects that are ready to use |
//! | `format` | the description as a TOML file |
//! | `system` | a running effect, as its user sees it |
//! | `gpu` | an emitter that is simulated on the GPU |
//! | `draw` | particles to canvas batches |
//! | `sim` | one tick of one emitter, on blocks of particles stored by attribute |
//! | `effect` | the description, and the tables worked out from it |
//! | `collide` | colliders and the sweep against them |
//! | `simd`, `buffer` | eight numbers at a time; what the shaders read |
//! | `check`, `suggest` | limits and errors |
//! | `random`, `trig`, `pose`, `between` | small values and arithmetic |
//!
//! A tick's result cannot depend on threads or vector width: each particle's random numbers come
//! from its birth number, blocks never read each other, and kernels use only IEEE arithmetic.

// Lets the `StateHash` derive, which names `::emberloop`, work in this crate.
extern crate emberloop_core as emberloop;

mod between;
mod buffer;
mod check;
mod collide;
mod draw;
mod effect;
mod format;
mod gpu;
mod pose;
pub mod presets;
mod random;
mod sim;
mod simd;
mod suggest;
mod system;
mod trig;

pub use between::Between;
pub use check::EffectError;
pub use collide::{Collider, ColliderList, Colliders};
pub use effect::{
    Align, Blend, Burst, Camera3d, Collision, Curve, Effect, EffectBuilder, Emitter, EmitterShape,
    EmitterSummary, Force, Look, ParticleSprite, Playback, Region, Sort, Space, SpriteFit,
    SubEmitter, Texture, Trail, Xyz, summarize,
};
pub use sim::Impact;
pub use system::{
    EmitterKey, Particle, ParticleBatch, ParticleSystem, Particles, Phase, RunningEmitter, Spares,
    Timestep,
};
