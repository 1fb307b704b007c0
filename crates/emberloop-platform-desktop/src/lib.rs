//! Linux, Windows and macOS: a window from winit, filled through wgpu or softbuffer.

mod alarm;
mod changes;
#[cfg_attr(windows, path = "console_windows.rs")]
pub mod console;
mod event_loop;
mod events;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "http")]
mod http;
mod link;
mod screen;
mod session;
#[cfg(feature = "sound")]
mod sound;
mod system;
mod timer;
#[cfg(feature = "text-entry")]
mod typing;
mod watcher;

pub use event_loop::{Closed, Desktop, WindowOptions};
#[cfg(feature = "http")]
pub use http::Network;
pub use link::open_link;
pub use watcher::WatchedFolder;

use emberloop_core::Error;
use emberloop_platform::{OpenSpeaker, language_tag};
use std::path::PathBuf;

/// The user's language as a BCP 47 tag, if the system names one.
pub fn locale() -> Option<String> {
    sys_locale::get_locale().as_deref().and_then(language_tag)
}

/// Where programs keep the user's data. A user with no home folder has the working directory.
pub fn data_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default()
}

/// The default sound device, with the `sound` feature.
pub fn speaker() -> Option<OpenSpeaker> {
    #[cfg(feature = "sound")]
    return Some(Box::new(sound::open));
    #[cfg(not(feature = "sound"))]
    None
}

fn lost_display(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the display failed: {cause}"))
}
