//! `cargo xtask package`: writes what is published outside crates.io.

mod constants;
pub mod har;
pub mod npm;
mod toolchain;
mod wasm;

use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    kind: Kind,
    /// The folder to write it in
    #[arg(long, value_name = "DIR", default_value = "dist", global = true)]
    out: PathBuf,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// The package for browsers
    Npm,
    /// The package for HarmonyOS
    Har(har::Options),
}

pub fn run(options: &Options) -> Result<()> {
    let package = match &options.kind {
        Kind::Npm => npm::pack(&options.out)?,
        Kind::Har(how) => har::run(&options.out, how)?,
    };
    println!("wrote {}", package.display());
    Ok(())
}
