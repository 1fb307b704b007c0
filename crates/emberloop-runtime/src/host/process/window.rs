//! What a run in a window begins and ends with.

use crate::Replay;
use crate::runner::Runner;
use emberloop_core::Date;
use emberloop_platform::{default_threads, random_seed};
use std::path::PathBuf;
use std::time::Duration;

/// How to play a game in a window. The default is how a player does.
pub struct WindowRun {
    /// The seed of the game's random numbers.
    pub seed: u64,
    /// The CPU renderer's threads.
    pub threads: usize,
    /// A BCP 47 tag, if not the user's own.
    pub locale: Option<String>,
    /// The date to begin at, if not today's.
    pub date: Option<Date>,
    /// The window's size in device pixels, if not the game's own.
    pub size: Option<(u32, u32)>,
    /// How long to run, if not until the window is closed.
    pub duration: Option<Duration>,
    /// Where saves are kept, if not in the user's own place for them.
    pub saves: Option<PathBuf>,
    /// The file to record the run in.
    pub record: Option<PathBuf>,
    /// A run to play again.
    pub replay: Option<Replay>,
}

impl Default for WindowRun {
    fn default() -> Self {
        Self {
            seed: random_seed(),
            threads: default_threads(),
            locale: None,
            date: None,
            size: None,
            duration: None,
            saves: None,
            record: None,
            replay: None,
        }
    }
}

/// A game whose window has closed.
pub struct Closed {
    /// Its runner, after the last tick.
    pub runner: Runner,
    /// The GPU's name, if one drew.
    pub adapter: Option<String>,
}
