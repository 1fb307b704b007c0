//! A browser. Scripts on the page listen to it and fetch from it; this is the half that is in wasm.
#![cfg(target_arch = "wasm32")]

mod calendar;
mod console;
mod events;
mod files;
#[cfg(feature = "gpu")]
mod gpu;
mod screen;

pub use calendar::now;
pub use console::install_logger;
pub use events::{Pointers, duration, gamepad, surface};
pub use files::PendingFiles;
pub use screen::{CanvasScreen, OpenedGpu, PixelSink};
