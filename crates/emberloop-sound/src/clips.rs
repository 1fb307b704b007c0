//! What can be played.

use crate::SAMPLE_RATE;
use crate::reader::Reader;
use emberloop_core::{
    Decode, DecodeContext, DecodeError, Playable, SoundSource, StateHash, StateHasher, Successor,
};
use kira::Frame;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// Five minutes at the usual rate, which is 115 MB once decoded.
const MAX_FRAMES: usize = 300 * SAMPLE_RATE as usize;
/// The longest sound that is made in code, which takes 691 MB.
const MAX_MADE_SECONDS: f32 = 1800.0;

/// Why a sound could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SoundError(pub(crate) String);

/// A short sound, decoded whole so that it can start at once and many times over. Clones share it.
///
/// ```
/// # use emberloop_core::math;
/// # use emberloop_sound::Sound;
/// let beep = Sound::from_fn(0.2, |time| math::sin(time * 880.0 * math::TAU) * (0.2 - time));
/// assert_eq!(beep.duration(), 0.2);
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(crate) rate: u32,
    pub(crate) frames: Arc<[Frame]>,
    newer: Successor<Self>,
}

impl Sound {
    /// Reads a WAV, Ogg Vorbis, MP3 or M4A file of up to five minutes, recognised by its content.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        Self::read(bytes, |warning| log::warn!("a sound: {warning}"))
    }

    fn read(bytes: &[u8], warn: impl FnOnce(String)) -> Result<Self, SoundError> {
        let bytes = Arc::<[u8]>::from(bytes);
        let (mut reader, mut frames) = (Reader::open(bytes.clone())?, Vec::new());
        let rate = reader.rate;
        while reader.read(&mut frames)? {
            if reader.rate != rate {
                return Err(SoundError(format!(
                    "its samples a second change from {rate} to {}; load it as `Music`",
                    reader.rate
                )));
            }
            if frames.len() > MAX_FRAMES {
                return Err(SoundError(
                    "it is over the limit of five minutes at 48 kHz; load it as `Music`".into(),
                ));
            }
        }
        if frames.is_empty() {
            return Err(SoundError("it has no samples".into()));
        }
        if let Some(warning) = Reader::open(bytes)?.shortfall() {
            warn(warning);
        }
        Ok(Self { rate, frames: frames.into(), newer: Successor::default() })
    }

    /// Makes a sound of `seconds`. `wave` is called in order, 48,000 times for each second, with the
    /// time, and gives the sample from -1 to 1.
    ///
    /// A length that is not from 0 to 1,800 seconds is refused: the log has an error, and the sound
    /// is empty.
    pub fn from_fn(mut seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        if !(0.0..=MAX_MADE_SECONDS).contains(&seconds) {
            log::error!(
                "`Sound::from_fn` makes from 0 to {MAX_MADE_SECONDS} seconds, not {seconds}, so \
                 this sound is empty"
            );
            seconds = 0.0;
        }
        let count = (f64::from(seconds) * f64::from(SAMPLE_RATE)).round() as usize;
        let time = |index: usize| (index as f64 / f64::from(SAMPLE_RATE)) as f32;
        let frame = |index| Frame::from_mono(tame(wave(time(index))));
        Self {
            rate: SAMPLE_RATE,
            frames: (0..count).map(frame).collect(),
            newer: Successor::default(),
        }
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        let Self { rate, frames, .. } = self.replacement().unwrap_or(self);
        (frames.len() as f64 / f64::from(*rate)) as f32
    }
}

/// One NaN would silence the whole mix.
pub(crate) fn tame(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-4.0, 4.0) }
}

/// A long sound, which stays as its file has it and is decoded as it plays. It follows the music
/// volume, and is never cut off to make room for sounds. Clones share it.
#[derive(Clone)]
pub struct Music {
    pub(crate) bytes: Arc<[u8]>,
    newer: Successor<Self>,
}

impl Music {
    /// Takes a WAV, Ogg Vorbis, MP3 or M4A file, recognised by its content, and checks its start.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        Self::read(bytes, |warning| log::warn!("a piece of music: {warning}"))
    }

    fn read(bytes: &[u8], warn: impl FnOnce(String)) -> Result<Self, SoundError> {
        let bytes = Arc::<[u8]>::from(bytes);
        if !Reader::open(bytes.clone())?.read(&mut Vec::new())? {
            return Err(SoundError("it has no samples".into()));
        }
        if let Some(warning) = Reader::open(bytes.clone())?.shortfall() {
            warn(warning);
        }
        Ok(Self { bytes, newer: Successor::default() })
    }
}

macro_rules! assets {
    ($($type:ident),*) => {$(
        impl $type {
            /// What has taken its place, if its file has been reloaded.
            pub(crate) fn replacement(&self) -> Option<&Self> {
                self.newer.last(|clip| &clip.newer)
            }
        }

        impl Decode for $type {
            fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
                let clip = Self::read(bytes, |warning| context.warn(warning))?;
                Ok(Self { newer: Successor::new(context, |newer: &Self| Some(newer.clone())), ..clip })
            }
        }

        impl Playable for $type {}

        impl SoundSource for $type {
            fn source(&self) -> Option<&dyn Any> {
                Some(self.replacement().unwrap_or(self))
            }
        }

        /// Nothing that is heard can affect a simulation.
        impl StateHash for $type {
            fn hash_state(&self, _: &mut StateHasher) {}
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    )*};
}

assets!(Sound, Music);
