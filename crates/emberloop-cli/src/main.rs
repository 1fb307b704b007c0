//! The `emberloop` command.

mod demo;
mod effect;
mod inspect;

use clap::{Parser, Subcommand};
use emberloop::internal::{exit_code, install_logger};
use emberloop::{Error, Result};
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// A 2D game engine. With no command, opens the demos.
#[derive(Parser)]
#[command(name = "emberloop", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a demo, or list them
    Demo(demo::Args),
    /// Play an effect file
    Effect(effect::Args),
    /// Check an effect file and describe it
    Inspect(inspect::Args),
}

fn main() -> ExitCode {
    install_logger();
    exit_code(match Arguments::parse().command {
        None => demo::choose(),
        Some(Command::Demo(arguments)) => demo::run(arguments),
        Some(Command::Effect(arguments)) => effect::run(arguments),
        Some(Command::Inspect(arguments)) => inspect::run(arguments),
    })
}

/// Writes a line to standard output. A reader that has stopped, as `head` does, is no failure.
fn print(line: impl std::fmt::Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
