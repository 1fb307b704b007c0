//! The `emberloop` command.

mod build;
mod convert;
mod demo;
mod edit;
mod effect;
mod file;
mod inspect;
mod map;
mod new;
mod serve;

use clap::{Parser, Subcommand};
use emberloop::{Error, Result};
use emberloop_runtime::host::process::{exit_code, install_logger};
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
    /// Build the game in the current folder for another host
    Build(build::Args),
    /// Rewrite another tool's effect in Emberloop's format
    Convert(convert::Args),
    /// Run a demo, or list them
    Demo(demo::Args),
    /// Open the effect editor in a browser, and save to this file
    Edit(edit::Args),
    /// Play an effect file, and reload it when it is saved
    Effect(effect::Args),
    /// Check an effect, a sprite sheet, a bitmap font, a map, a string table or a replay, and describe it
    Inspect(inspect::Args),
    /// Show a Tiled map or an LDtk project, and reload it when it is saved
    Map(map::Args),
    /// Start a game project
    New(new::Args),
}

fn main() -> ExitCode {
    install_logger();
    exit_code(match Arguments::parse().command {
        None => demo::choose(),
        Some(Command::Build(arguments)) => build::run(arguments),
        Some(Command::Convert(arguments)) => convert::run(arguments),
        Some(Command::Demo(arguments)) => demo::run(arguments),
        Some(Command::Edit(arguments)) => edit::run(arguments),
        Some(Command::Effect(arguments)) => effect::run(arguments),
        Some(Command::Map(arguments)) => map::run(arguments),
        Some(Command::New(arguments)) => new::run(arguments),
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
