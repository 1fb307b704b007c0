//! Sounds, music, and the mixer that turns a game's commands into samples. It opens no device: a
//! host pulls from a [`MixerOutput`].
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

mod bus;
mod caps;
mod clips;
mod downmix;
mod groups;
mod limiter;
mod mixer;
#[cfg(feature = "m4a")]
mod mp4;
mod priority;
mod reader;
mod voice;

pub use clips::{Music, Sound, SoundError};
pub use mixer::{Mixer, MixerOutput};

/// The samples a second, on each of two channels, that are mixed on every host.
pub const SAMPLE_RATE: u32 = 48_000;
