//! Emberloop's development tools. Run them as `cargo xtask`.

extern crate emberloop;

mod api;
#[cfg(feature = "bench")]
mod bench;
mod browser;
mod conformance;
mod determinism;
mod e2e;
mod files;
mod imports;
mod installed;
mod manual;
mod maps;
mod measure;
mod package;
mod picture;
mod process;
mod schema;
mod site;
mod soak;
mod x11;

use clap::Parser;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Emberloop's development tools")]
enum Task {
    /// Replay Canvas test cases and scenes through the public API
    Conformance(conformance::Options),
    /// Time each workload against its peer
    #[cfg(feature = "bench")]
    Bench(bench::Options),
    /// Drive the real build on a host, and check pixels and state
    E2e {
        #[arg(value_parser = ["desktop", "ime", "web", "npm", "ohos", "har", "editor", "site", "install"])]
        host: String,
        /// With ohos: build for aarch64, and run under qemu
        #[arg(long)]
        aarch64: bool,
        #[command(flatten)]
        web: e2e::steps::Options,
    },
    /// Compare the public API with its listing
    Api {
        /// Write the listing instead
        #[arg(long)]
        update: bool,
    },
    /// Replay recordings on x86-64, wasm32 and aarch64, and compare the hashes
    Determinism,
    /// Check other tools' effects and sheets against DIR/expected.json, and draw a contact sheet
    Imports { dir: std::path::PathBuf },
    /// Compare maps with the editors' pictures that DIR/expected.json names
    Maps {
        dir: std::path::PathBuf,
        #[arg(long, default_value = "cpu", value_parser = ["cpu", "gpu"])]
        renderer: String,
    },
    /// Build a package to publish
    Package(package::Options),
    /// Write the parser's keys, the TypeScript types and the reference from the effect schema
    Schema,
    /// Let a random player at the demos, and watch their memory
    Soak(soak::Options),
}

fn main() -> ExitCode {
    if let Ok(url) = std::env::var(e2e::errand::VARIABLE) {
        return e2e::errand::play(url);
    }
    if std::env::var_os(e2e::typing::VARIABLE).is_some() {
        return e2e::typing::play();
    }
    let outcome = match Task::parse() {
        Task::Conformance(options) => conformance::run(&options),
        #[cfg(feature = "bench")]
        Task::Bench(options) => bench::run(&options),
        Task::Api { update } => api::run(update),
        Task::Determinism => determinism::run(),
        Task::Imports { dir } => imports::run(&dir),
        Task::Maps { dir, renderer } => maps::run(&dir, &renderer),
        Task::Package(options) => package::run(&options),
        Task::Schema => schema::run(),
        Task::Soak(options) => soak::run(&options),
        Task::E2e { host, aarch64, web } => e2e::run(&host, aarch64, &web),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
