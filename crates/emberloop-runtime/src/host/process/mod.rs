//! A game as a program: from `main` to a window or the run options, and from there to an exit status.

#[cfg_attr(not(feature = "cli"), path = "no_command_line.rs")]
pub mod command_line;
#[cfg_attr(not(feature = "desktop"), path = "no_desktop.rs")]
mod desktop;
mod window;

pub use desktop::Desktop;
pub use window::{Closed, WindowRun};

use crate::App;
use crate::host::HostOptions;
use desktop::console;
use emberloop_core::Result;
use emberloop_platform::Logger;
use std::io::Write;
use std::process::ExitCode;

/// Declares this host's entry points, for `main!`.
#[macro_export]
macro_rules! entry_points {
    ($choose:expr) => {
        /// Plays the game on the desktop.
        pub fn main() -> ::std::process::ExitCode {
            app().run()
        }
    };
}

impl App {
    /// Plays the game in a window until it is closed, or as the run options say if the
    /// configuration asks for them. Warnings, and any error, go to standard error.
    pub fn run(self) -> ExitCode {
        install_logger();
        console::attach();
        let title = self.config.title.clone();
        let outcome = match HostOptions::of(&self.config).run_options {
            true => command_line::run(self),
            false => {
                Desktop::connect().and_then(|mut it| it.run(self, WindowRun::default()).map(drop))
            }
        };
        if let Err(error) = &outcome {
            console::show_if_unheard(&title, &error.to_string());
        }
        exit_code(outcome)
    }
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
