//! `cargo xtask package`: writes what is published outside crates.io.

pub mod har;
pub mod site;

use crate::site::Build;
use anyhow::Result;
use packager::{editor, npm, tools::copy_folder};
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
    /// The effect editor, as a static site
    Editor,
    /// The demos, the side-by-side page and the editor, as one static site
    Site,
}

pub fn run(options: &Options) -> Result<()> {
    let package = match &options.kind {
        Kind::Npm => npm::pack(&options.out)?,
        Kind::Har(how) => har::run(&options.out, how)?,
        Kind::Site => site::build(&options.out, Build::Shipping)?,
        Kind::Editor => {
            copy_folder(&editor::build(&npm::package()?)?, &options.out)?;
            options.out.join("index.html")
        }
    };
    println!("wrote {}", package.display());
    Ok(())
}
