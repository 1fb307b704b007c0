//! The mixer, in a build without the `sound` feature.

use emberloop_core::AudioCommand;

/// Samples a second, for each ear.
pub const SAMPLE_RATE: u32 = 48_000;

/// A mixer's output.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct MixerOutput {}

impl MixerOutput {
    /// Writes silence.
    pub fn pull(&self, samples: &mut [f32]) {
        samples.fill(0.0);
    }
}

pub enum Mixer {}

impl Mixer {
    pub fn new(_: MixerOutput, _max_voices: usize) -> Option<Self> {
        None
    }

    pub fn update(&mut self, _: impl Iterator<Item = AudioCommand>, _seconds: f32) {
        match *self {}
    }
}
