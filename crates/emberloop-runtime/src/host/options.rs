//! The part of a game's configuration that is for its host.

use crate::Config;
use emberloop_core::ViewportMode;
use emberloop_platform::{ScreenOptions, default_threads};

/// What a game asks of its host. Each host takes what it can honour.
pub struct HostOptions<'a> {
    /// The asset that is its icon.
    pub icon: Option<&'a str>,
    /// Whether a run is recorded, so that a panic leaves a replay.
    pub record: bool,
    /// Whether its command line takes the run options.
    pub run_options: bool,
    /// How it is rendered and shown.
    pub screen: ScreenOptions,
}

impl<'a> HostOptions<'a> {
    /// Those of a configuration.
    pub fn of(config: &'a Config) -> Self {
        let screen = ScreenOptions {
            renderer: config.renderer,
            threads: default_threads(),
            is_transparent: config.background.a < 1.0 || config.bar_color.a < 1.0,
            is_smooth: config.viewport != ViewportMode::WholePixel,
        };
        let Config { record, run_options, .. } = *config;
        Self { icon: config.icon.as_deref(), record, run_options, screen }
    }
}
