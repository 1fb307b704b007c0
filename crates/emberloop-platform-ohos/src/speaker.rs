//! Sound through OHAudio.

use super::{guarded, tolerate};
use emberloop_platform::Speaker;
use emberloop_sound::{MixerOutput, SAMPLE_RATE};
use ohos_sys::ohaudio::{audiorenderer::*, audiostream_base::*, audiostreambuilder::*};
use std::ffi::c_void;
use std::ptr::null_mut;

struct SystemSpeaker {
    feed: MixerOutput,
    /// If the system gives none, it is asked again whenever sound is to start.
    renderer: Option<AudioRenderer>,
}

struct AudioRenderer {
    renderer: *mut OH_AudioRenderer,
    /// The system's thread reads it until the renderer is released.
    feed: Option<Box<MixerOutput>>,
}

macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: each handle is one that the system gave and that has not been released, and any
        // other pointer outlives its use.
        unsafe { $function($($argument),*) }.map_err(|error| format!("{} failed with {}", stringify!($function), error.0))
    };
}

pub(super) fn open(feed: MixerOutput) -> Option<Box<dyn Speaker>> {
    Some(Box::new(SystemSpeaker { feed, renderer: None }))
}

fn generate(feed: MixerOutput) -> Option<AudioRenderer> {
    let (mut builder, mut renderer, feed) = (null_mut(), null_mut(), Box::new(feed));
    tolerate(call!(OH_AudioStreamBuilder_Create(
        &mut builder,
        OH_AudioStream_Type::AUDIOSTREAM_TYPE_RENDERER
    )))?;
    let mut build = || {
        call!(OH_AudioStreamBuilder_SetSamplingRate(builder, SAMPLE_RATE as i32))?;
        call!(OH_AudioStreamBuilder_SetChannelCount(builder, 2))?;
        // Floats need API 17.
        call!(OH_AudioStreamBuilder_SetSampleFormat(
            builder,
            OH_AudioStream_SampleFormat::AUDIOSTREAM_SAMPLE_S16LE
        ))?;
        call!(OH_AudioStreamBuilder_SetRendererInfo(
            builder,
            OH_AudioStream_Usage::AUDIOSTREAM_USAGE_GAME
        ))?;
        // A device with no fast path takes the usual one.
        call!(OH_AudioStreamBuilder_SetLatencyMode(
            builder,
            OH_AudioStream_LatencyMode::AUDIOSTREAM_LATENCY_MODE_FAST
        ))?;
        call!(OH_AudioStreamBuilder_SetRendererWriteDataCallback(
            builder,
            Some(fill),
            (&raw const *feed).cast_mut().cast()
        ))?;
        call!(OH_AudioStreamBuilder_GenerateRenderer(builder, &mut renderer))
    };
    let built = tolerate(build());
    tolerate(call!(OH_AudioStreamBuilder_Destroy(builder)));
    built?;
    Some(AudioRenderer { renderer, feed: Some(feed) })
}

unsafe extern "C" fn fill(
    _: *mut OH_AudioRenderer,
    feed: *mut c_void,
    buffer: *mut c_void,
    bytes: i32,
) -> OH_AudioData_Callback_Result {
    let buffer = buffer.cast::<i16>();
    if buffer.is_null() || !buffer.is_aligned() || bytes < 0 {
        return OH_AudioData_Callback_Result::AUDIO_DATA_CALLBACK_RESULT_INVALID;
    }
    // SAFETY: `feed` is what `generate` gave, and the buffer has that many bytes until this returns.
    let (feed, samples) = unsafe {
        (&*feed.cast::<MixerOutput>(), std::slice::from_raw_parts_mut(buffer, bytes as usize / 2))
    };
    match guarded(|| feed.pull_16(samples)) {
        Some(()) => OH_AudioData_Callback_Result::AUDIO_DATA_CALLBACK_RESULT_VALID,
        None => OH_AudioData_Callback_Result::AUDIO_DATA_CALLBACK_RESULT_INVALID,
    }
}

impl AudioRenderer {
    /// The system pauses or stops it by itself, as for a phone call.
    fn is_running(&self) -> Option<bool> {
        let mut state = OH_AudioStream_State::AUDIOSTREAM_STATE_INVALID;
        tolerate(call!(OH_AudioRenderer_GetCurrentState(self.renderer, &mut state)))?;
        Some(state == OH_AudioStream_State::AUDIOSTREAM_STATE_RUNNING)
    }
}

impl Speaker for SystemSpeaker {
    fn set_playing(&mut self, playing: bool) {
        if playing && self.renderer.is_none() {
            self.renderer = generate(self.feed.clone());
        }
        let Some(audio) = &self.renderer else { return };
        tolerate(match playing {
            _ if audio.is_running() == Some(playing) => Ok(()),
            true => call!(OH_AudioRenderer_Start(audio.renderer)),
            false => call!(OH_AudioRenderer_Pause(audio.renderer)),
        });
    }

    fn wake(&mut self) {
        self.set_playing(true);
    }
}

impl Drop for AudioRenderer {
    fn drop(&mut self) {
        if self.is_running() == Some(true) {
            tolerate(call!(OH_AudioRenderer_Stop(self.renderer)));
        }
        if tolerate(call!(OH_AudioRenderer_Release(self.renderer))).is_none() {
            // It may still be called, so what it reads has to stay.
            std::mem::forget(self.feed.take());
        }
    }
}
