//! The values that a simulation is made of. Nothing here does I/O or reads a clock.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// Lets the `StateHash` derive, which names `::emberloop`, work in this crate.
extern crate self as emberloop;

mod asset;
mod audio;
mod clock;
mod collision;
mod color;
mod css_color;
mod date;
mod device;
mod driver;
mod easing;
mod error;
mod frame;
mod hash;
#[cfg(feature = "http")]
pub mod http;
mod input;
mod lerp;
pub mod math;
mod message;
mod pace;
mod pool;
mod quality;
mod random;
mod record;
mod rect;
mod saves;
mod smooth;
mod state_machine;
pub mod text;
pub mod text_entry;
mod tick;
mod transform;
mod url;
mod viewport;

pub use asset::{
    Asset, AssetError, Decode, DecodeContext, DecodeError, FOLDER_LISTING, FileRequest, Loader,
    Successor, host_pixels, is_blank, is_provisional, resolve_path,
};
pub use audio::{
    Audio, AudioCommand, Duck, PlayRequest, Playable, Playing, SoundSource, Voice, VoiceChange,
    VoiceSettings,
};
pub use clock::{Clock, ClockStep};
pub use collision::{Circle, Hit, Hitbox};
pub use color::{Color, ParseColorError};
pub use date::{Date, Moment};
pub use device::DeviceRequests;
pub use driver::TestDriver;
pub use easing::Easing;
pub use emberloop_macros::StateHash;
pub use error::{Error, Result, missing_feature};
pub use frame::{Frame, FrameStats};
pub use glam::{Vec2, Vec3, vec2, vec3};
pub use hash::{IfUsed, StateHash, StateHasher, StatePart, hashed_words};
pub use input::{
    Gamepad, Input, Key, MAX_GAMEPADS, PadState, Pointer, PointerId, PointerPhase, PointerSample,
    capture,
};
pub use lerp::Lerp;
pub use message::{MAX_MESSAGE_BYTES, MessageQueue, MessageTooLong, check_message};
pub use pace::Pace;
pub use pool::{Handle, Pool};
pub use quality::QualityGovernor;
pub use random::{Rng, RngRange};
pub use record::{Event, HttpAnswer, TickRecord};
pub use rect::Rect;
pub use saves::{
    SaveChanges, SaveProblem, SaveProblemKind, SavedValues, Saves, SavesRead, values_read,
};
pub use smooth::Smooth;
pub use state_machine::{StateMachine, StateStep};
pub use tick::{Tick, Ticker, set_resized};
pub use transform::Transform;
pub use url::encode_url_component;
pub use viewport::{Surface, Viewport, ViewportMode};
