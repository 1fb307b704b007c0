//! A 2D game engine: the Canvas 2D drawing model, a fixed-step loop, and runs that repeat exactly.
//!
//! ```no_run
//! use emberloop::prelude::*;
//!
//! #[derive(StateHash)]
//! struct Ball {
//!     position: Smooth<Vec2>,
//!     velocity: Vec2,
//! }
//!
//! impl Game for Ball {
//!     fn update(&mut self, tick: &mut Tick) {
//!         if let Some(tap) = tick.input.tap() {
//!             self.velocity += (tap - self.position.get()).normalize_or_zero() * 100.0;
//!         }
//!         self.position.add(self.velocity * tick.dt, tick);
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
//!         canvas.set_fill_style(Color::hex(0x00b4d8));
//!         canvas.fill_circle(self.position.at(frame), 20.0);
//!     }
//! }
//!
//! emberloop::main!(Config::new("Ball").size(360, 600), |setup| {
//!     Ok(Ball { position: Smooth::new(setup.size / 2.0), velocity: Vec2::ZERO })
//! });
//! ```
//!
//! Units are logical pixels, seconds and radians, with y down. Start at [`Game`], [`Tick`] and
//! [`Canvas`]; [`Headless`] runs a game in a test.

pub mod http;
#[cfg(doctest)]
mod manual;
mod missing;
pub mod particles;
pub mod prelude;
pub mod standalone;
pub mod ui;
pub mod world;

pub use emberloop_canvas::{
    Canvas, Composite, CornerRadii, Disc, FillRule, Filter, Font, FontError, FontFile, Gradient,
    Image, ImageData, ImageError, Layer, LayerStack, LineCap, LineJoin, Path, PathError, Pattern,
    Quad, Repetition, RibbonPoint, Shader, ShaderError, ShaderValue, SpriteQuad, Style, TextAlign,
    TextBaseline, TextDirection, TextMetrics,
};
pub use emberloop_core::{
    Asset, AssetError, Audio, Circle, Color, Date, Decode, DecodeContext, DecodeError, Easing,
    Error, Frame, FrameStats, Gamepad, Handle, Hit, Hitbox, Input, Key, Lerp, ParseColorError,
    Playable, Playing, Pointer, PointerId, PointerPhase, PointerSample, Pool, Rect, Result, Rng,
    RngRange, SaveProblem, SaveProblemKind, Saves, Smooth, StateHash, StateHasher, StateMachine,
    StateStep, Tick, Transform, Vec2, Vec3, ViewportMode, Voice, encode_url_component, math, vec2,
    vec3,
};
#[cfg(feature = "import")]
pub use emberloop_import::BitmapFont;
pub use emberloop_render::OffscreenCanvas;
pub use emberloop_runtime::{
    App, Config, Divergence, Game, Headless, HeadlessOptions, Renderer, Replay, ReplayEnding,
    ScriptedInput, Setup, main, testing,
};
#[cfg(feature = "manifest")]
pub use emberloop_runtime::{Manifest, Orientation};
#[cfg(feature = "sound")]
pub use emberloop_sound::{Music, Sound, SoundError};
#[cfg(feature = "strings")]
pub use emberloop_strings::{StringArgument, Strings};
#[cfg(not(feature = "import"))]
pub use missing::import::*;
#[cfg(not(feature = "sound"))]
pub use missing::sound::*;
#[cfg(not(feature = "strings"))]
pub use missing::strings::*;
