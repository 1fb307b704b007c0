//! HarmonyOS and OpenHarmony, for API 12 and later.
//!
//! ArkTS calls a [module](register), and an XComponent's surface and input come by callbacks. Both
//! are on the UI thread, and only pass commands to a [`view`]'s own thread, which draws on the native
//! window through a [`Stage`].
#![cfg(target_env = "ohos")]
#![expect(unsafe_code, reason = "these are the bindings to the system's C interfaces")]
#![allow(clippy::missing_const_for_thread_local, reason = "it misses the `const` on this target")]

mod component;
mod hilog;
mod input;
mod listener;
mod module;
mod rawfile;
mod screen;
#[cfg(feature = "sound")]
mod speaker;
mod thread;
mod value;
pub mod view;
mod window;

pub use hilog::{catch_panic, install as install_log};
pub use listener::Listener;
pub use module::{Exports, register};
pub use rawfile::RawFiles;
pub use screen::WindowScreen;
pub use thread::{Commands, Notice, Stage, hurry_this_thread};
pub use value::{Outcome, Value};
pub use window::SharedWindow;

use emberloop_platform::OpenSpeaker;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The system's loudspeaker, with the `sound` feature.
pub fn speaker() -> Option<OpenSpeaker> {
    #[cfg(feature = "sound")]
    return Some(Box::new(speaker::open));
    #[cfg(not(feature = "sound"))]
    None
}

/// Runs `work`, and stops a panic, which the hook has logged, from going on into C.
fn guarded<R>(work: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// The outcome of a call whose status is 0 for success.
fn checked(call: &str, status: i32) -> Result<(), String> {
    if status == 0 { Ok(()) } else { Err(format!("{call} failed with {status}")) }
}

/// For a failure that the program can go on after.
fn tolerate<T>(outcome: Result<T, String>) -> Option<T> {
    outcome.inspect_err(|cause| log::warn!("{cause}")).ok()
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}
