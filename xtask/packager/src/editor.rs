//! The effect editor: `packages/editor`, built on the npm package as it is published.

use crate::npm::{install, node, pack, workshop};
use crate::tools::{npm, output, work_folder};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// Writes the static site beside the build, where `emberloop edit` finds it, and gives its folder.
pub fn build() -> Result<PathBuf> {
    let (package, site) = (pack(&work_folder("editor")?)?, work_folder("editor/site")?);
    let sources = workshop()?.join("editor");
    install(&sources)?;
    // The package's version does not change with its contents, so npm could keep an old one.
    let _ = fs::remove_dir_all(sources.join("node_modules/emberloop"));
    let arguments = "install --silent --ignore-scripts --no-save --no-audit --prefer-offline";
    output(npm().args(arguments.split(' ')).arg(package).current_dir(&sources))?;
    fs::remove_dir_all(&site)?;
    node(Command::new("node").arg(sources.join("build.js")).arg(&site))?;
    Ok(site)
}
