//! Sounds, music, and the mixer that turns a game's orders into samples. It opens no device: a
//! host pulls from a [`Feed`].
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

mod clips;
mod downmix;
mod limiter;
mod mixer;
mod priority;
mod reader;
mod voice;

pub use clips::{Music, Sound, SoundError};
pub use mixer::{Feed, Mixer};

/// The samples a second, on each of two channels, that are mixed on every host.
pub const SAMPLE_RATE: u32 = 48_000;
