//! From `main` to a running game, and from its end to an exit status.

use crate::{App, Result};
use std::io::Write;
use std::process::ExitCode;

pub(crate) fn main(app: App) -> ExitCode {
    install_logger();
    exit_code(if app.config.run_options { run_with_options(app) } else { run_in_window(app) })
}

#[cfg(cli)]
fn run_with_options(app: App) -> Result<()> {
    use crate::command_line::{Launcher, RunOptions};
    let options = RunOptions::of_this_process(&app.config.title);
    Launcher::default().run(app, &options)
}

#[cfg(not(cli))]
fn run_with_options(_: App) -> Result<()> {
    Err(missing_feature("Config::run_options", "cli"))
}

#[cfg(desktop)]
fn run_in_window(app: App) -> Result<()> {
    use crate::host::desktop::{Desktop, WindowOptions};
    Desktop::connect()?.run(app, WindowOptions::default()).map(drop)
}

#[cfg(not(desktop))]
fn run_in_window(_: App) -> Result<()> {
    Err(missing_feature("a window", "desktop"))
}

#[cfg(not(all(cli, desktop, gif)))]
pub(crate) fn missing_feature(what: &str, feature: &str) -> crate::Error {
    crate::Error::new(format!(
        "{what} needs emberloop's `{feature}` feature, which this build lacks"
    ))
}

/// Reports a failure on standard error.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

/// Sends warnings to standard error, unless the program already has a logger.
pub fn install_logger() {
    if log::set_logger(&StderrLogger).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

struct StderrLogger;

/// These warn of things that a player can do nothing about, such as a missing cursor theme.
const QUIET_CRATES: [&str; 8] =
    ["icu_", "icu", "winit", "sctk", "smithay", "calloop", "softbuffer", "x11rb"];

impl log::Log for StderrLogger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.level() <= log::Level::Warn
            && !QUIET_CRATES.iter().any(|name| metadata.target().starts_with(name))
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let level = if record.level() == log::Level::Error { "error" } else { "warning" };
            let _ = writeln!(std::io::stderr(), "{level}: {}", record.args());
        }
    }

    fn flush(&self) {}
}
