//! Emberloop's development tools. Run them as `cargo xtask`.

mod bench;
mod conformance;
mod picture;

mod emberloop {
    pub use emberloop_canvas::*;
    pub use emberloop_core::*;
    pub use emberloop_render::*;
}

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Emberloop's development tools")]
enum Task {
    /// Replay Canvas test cases and scenes through the public API
    Conformance(conformance::Options),
    /// Time each workload against its peer
    Bench(bench::Options),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Conformance(options) => conformance::run(&options),
        Task::Bench(options) => bench::run(&options),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
