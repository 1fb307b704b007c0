//! `cargo xtask package`: writes what is published outside crates.io.

mod constants;
pub mod har;
pub mod npm;
mod wasm;

use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_parser = ["npm"])]
    kind: String,
    /// The folder to write it in
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    println!("wrote {}", npm::pack(&options.out)?.display());
    Ok(())
}
