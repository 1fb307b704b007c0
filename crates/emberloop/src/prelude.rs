//! What nearly every game uses: `use emberloop::prelude::*;`.

pub use crate::particles::{Effect, Emitter, Force, ParticleSystem, Particles, presets};
pub use crate::{
    Asset, Canvas, Circle, Color, Composite, Config, Date, Disc, Easing, Font, Frame, Game,
    Gradient, Handle, Image, Key, Lerp, LineCap, LineJoin, Path, PointerPhase, Pool, Quad, Rect,
    Rng, Setup, Smooth, SpriteQuad, StateHash, StateMachine, StateStep, TextAlign, TextBaseline,
    Tick, Vec2, ViewportMode, math, vec2,
};
#[allow(deprecated, reason = "without the `sound` feature, they name it")]
pub use crate::{Music, Sound};
