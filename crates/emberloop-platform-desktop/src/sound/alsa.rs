//! Sound on Linux, through ALSA, which also leads to PipeWire and PulseAudio. The library is loaded
//! at run time, so a game needs neither its headers to build nor the library itself to start.

#![expect(unsafe_code, reason = "these are the bindings to libasound")]

use emberloop_sound::{MixerOutput, SAMPLE_RATE};
use libloading::Library;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, TryRecvError};

const PLAYBACK: c_int = 0;
const SIGNED_16_LITTLE_ENDIAN: c_int = 2;
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 40_000;
const FRAMES_A_WRITE: usize = 256;

type Pcm = *mut c_void;

/// Its plugins keep threads of their own, so it must never be unloaded.
static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| {
    // SAFETY: loading libasound runs nothing that needs care.
    unsafe { Library::new("libasound.so.2") }.ok()
});

/// Takes the place of the library's own reporter, which prints a page when there is no device.
extern "C" fn say_nothing() {}

/// Plays until the receiver gives false or is closed, or until the device fails.
pub(super) fn play(feed: &MixerOutput, changes: &Receiver<bool>) -> Result<(), String> {
    let library = LIBRARY.as_ref().ok_or("libasound.so.2 is not installed")?;
    macro_rules! function {
        ($name:literal: fn($($argument:ty),*) -> $result:ty) => {
            // SAFETY: the type is the one that alsa/pcm.h or alsa/error.h declares for this name.
            *unsafe { library.get::<unsafe extern "C" fn($($argument),*) -> $result>($name) }.map_err(|error| error.to_string())?
        };
    }
    let set_reporter = function!(b"snd_lib_error_set_handler": fn(extern "C" fn()) -> c_int);
    let open = function!(b"snd_pcm_open": fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int);
    let set_up = function!(b"snd_pcm_set_params": fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int);
    let write = function!(b"snd_pcm_writei": fn(Pcm, *const i16, c_ulong) -> c_long);
    let recover = function!(b"snd_pcm_recover": fn(Pcm, c_int, c_int) -> c_int);
    let close = function!(b"snd_pcm_close": fn(Pcm) -> c_int);
    let checked = |status: c_int| match status {
        0.. => Ok(()),
        _ => Err(format!("ALSA's default device is absent or unusable (code {status})")),
    };

    let mut device: Pcm = std::ptr::null_mut();
    // SAFETY: the reporter reads no argument, and both pointers outlive the call.
    checked(unsafe {
        set_reporter(say_nothing);
        open(&mut device, c"default".as_ptr(), PLAYBACK, 0)
    })?;
    let run = || {
        // SAFETY: the device is open.
        checked(unsafe {
            set_up(
                device,
                SIGNED_16_LITTLE_ENDIAN,
                INTERLEAVED,
                2,
                SAMPLE_RATE,
                1,
                LATENCY_MICROSECONDS,
            )
        })?;
        let mut samples = [0; 2 * FRAMES_A_WRITE];
        while matches!(changes.try_recv(), Ok(true) | Err(TryRecvError::Empty)) {
            feed.pull_16(&mut samples);
            let mut rest = &samples[..];
            while !rest.is_empty() {
                // SAFETY: the device is open, and `rest` has as many frames as are offered.
                match unsafe { write(device, rest.as_ptr(), rest.len() as c_ulong / 2) } {
                    frames @ 0.. => rest = rest.get(2 * frames as usize..).unwrap_or_default(),
                    // SAFETY: the device is open.
                    status => checked(unsafe { recover(device, status as c_int, 1) })?,
                }
            }
        }
        Ok(())
    };
    let outcome = run();
    // SAFETY: it is open, and is not used again.
    unsafe { close(device) };
    outcome
}
