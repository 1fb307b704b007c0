//! The effect editor: `packages/editor`, built on the npm package as it is published.

use crate::npm::{install_with_package, node, workshop};
use crate::tools::work_folder;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Writes the static site beside the build, where `emberloop edit` finds it, and gives its folder.
pub fn build(package: &Path) -> Result<PathBuf> {
    let (sources, site) = (workshop()?.join("editor"), work_folder("editor/site")?);
    install_with_package(&sources, package)?;
    fs::remove_dir_all(&site)?;
    node(Command::new("node").arg(sources.join("build.js")).arg(&site))?;
    Ok(site)
}
