//! A game and what runs it: the runner, replays, saves, the hosts and the test kit.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// Lets the `StateHash` derive, which names `::emberloop`, work in this crate.
extern crate emberloop_core as emberloop;

mod app;
mod config;
mod game;
pub mod host;
#[cfg_attr(not(feature = "manifest"), path = "no_manifest.rs")]
mod manifest;
pub mod replay;
pub mod runner;
pub mod saves;
mod script;
pub mod testing;

pub use app::{App, ChooseApp};
pub use config::Config;
pub use emberloop_platform::Renderer;
pub use game::{Game, Setup};
pub use host::headless::{Headless, HeadlessOptions};
#[cfg(feature = "manifest")]
pub use manifest::{Manifest, Orientation};
pub use replay::{Divergence, Replay, ReplayEnding};
pub use script::ScriptedInput;
