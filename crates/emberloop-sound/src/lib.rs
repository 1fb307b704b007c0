//! Sounds, music, and the mixer that turns a game's commands into samples. It opens no device: a
//! host pulls from a [`MixerOutput`].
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
pub use mixer::{Mixer, MixerOutput};

/// The samples a second, on each of two channels, that are mixed on every host.
pub const SAMPLE_RATE: u32 = 48_000;
