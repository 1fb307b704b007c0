//! What every platform offers, and the parts that they share: events, a screen, files and a
//! loudspeaker. Nothing here knows of a game.

#[cfg(any(unix, windows))]
mod calendar;
mod client;
mod files;
mod fingers;
mod gpu;
mod logger;
#[cfg(not(feature = "sound"))]
#[path = "silence.rs"]
mod mixer;
mod offscreen;
mod reader;
mod screen;
mod soundtrack;
mod speaker;
mod system;
mod upscale;

#[cfg(feature = "sound")]
use emberloop_sound as mixer;

#[cfg(any(unix, windows))]
pub use calendar::system_calendar;
pub use client::{Calendar, Client, HostEvent};
pub use files::{AssetFolder, Inputs, check_length, list_folder};
pub use fingers::Fingers;
pub use gpu::{Gpu, GpuSlot, WindowGpu};
pub use logger::Logger;
pub use mixer::{MixerOutput, SAMPLE_RATE};
pub use offscreen::OffscreenRenderer;
pub use reader::{BackgroundReader, FileContents};
pub use screen::{MAX_SIDE, Renderer, RendererStatus, Screen, ScreenOptions, SoftwareRenderer};
pub use soundtrack::Soundtrack;
pub use speaker::{OpenSpeaker, Speaker, Tap};
pub use system::{default_threads, language_tag, random_seed};
pub use upscale::Upscaler;
