//! Emberloop's development tools. Run them as `cargo xtask`.

extern crate emberloop;

mod bench;
mod conformance;
mod e2e;
mod picture;

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Emberloop's development tools")]
enum Task {
    /// Replay Canvas test cases and scenes through the public API
    Conformance(conformance::Options),
    /// Time each workload against its peer
    Bench(bench::Options),
    /// Drive the real build on a host, and check pixels and state
    E2e {
        #[arg(value_parser = ["desktop"])]
        host: String,
    },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Conformance(options) => conformance::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::E2e { host } => e2e::run(&host),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
