//! Which of the log's records a host shows.

use log::{Level, Metadata, Record};

/// These warn of things that a player can do nothing about, such as a missing cursor theme.
const QUIET_CRATES: [&str; 8] =
    ["icu", "winit", "sctk", "smithay", "calloop", "softbuffer", "x11rb", "wgpu"];

/// Hands warnings, errors and the engine's own notes to a host's function.
pub struct Logger(pub fn(Level, &str));

impl Logger {
    /// Makes it the logger, unless the program already has a logger.
    pub fn install(&'static self) {
        if log::set_logger(self).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
    }
}

impl log::Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        let target = metadata.target();
        let least = if target.starts_with("emberloop") { Level::Info } else { Level::Warn };
        metadata.level() <= least && !QUIET_CRATES.iter().any(|name| target.starts_with(name))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            self.0(record.level(), &record.args().to_string());
        }
    }

    fn flush(&self) {}
}
