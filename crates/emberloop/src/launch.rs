//! From `main` to a running game, and from its end to an exit status.

#[cfg(all(desktop, windows))]
use crate::host::desktop::console;
use crate::host::logger::Logger;
use crate::{App, Result};
use std::io::Write;
use std::process::ExitCode;

pub(crate) fn main(app: App) -> ExitCode {
    install_logger();
    #[cfg(all(desktop, windows))]
    let title = {
        console::attach();
        app.config.title.clone()
    };
    let outcome = if app.config.run_options { run_with_options(app) } else { run_in_window(app) };
    #[cfg(all(desktop, windows))]
    if let Err(error) = &outcome {
        console::show_if_unheard(&title, &error.to_string());
    }
    exit_code(outcome)
}

#[cfg(cli)]
fn run_with_options(app: App) -> Result<()> {
    use crate::command_line::{Launcher, RunOptions};
    let options = RunOptions::of_this_process(&app.config.title);
    Launcher::default().run(app, &options)
}

#[cfg(not(cli))]
fn run_with_options(_: App) -> Result<()> {
    Err(crate::error::missing_feature("Config::run_options", "cli"))
}

#[cfg(desktop)]
fn run_in_window(app: App) -> Result<()> {
    use crate::host::desktop::{Desktop, WindowOptions};
    Desktop::connect()?.run(app, WindowOptions::default()).map(drop)
}

#[cfg(not(desktop))]
fn run_in_window(_: App) -> Result<()> {
    Err(crate::error::missing_feature("a window", "desktop"))
}

/// Reports a failure on standard error.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

/// Sends warnings, and the engine's notes, to standard error, unless the program already has a logger.
pub fn install_logger() {
    static LOGGER: Logger = Logger(|level, text| {
        let level = match level {
            log::Level::Error => "error",
            log::Level::Warn => "warning",
            _ => "note",
        };
        let _ = writeln!(std::io::stderr(), "{level}: {text}");
    });
    LOGGER.install();
}
