//! Finds the editor's static site, and builds it if its source is newer.

use emberloop::{Error, Result};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

pub fn find(given: Option<PathBuf>) -> Result<PathBuf> {
    let site = given.map_or_else(from_source, Ok)?;
    if !site.join("editor.js").is_file() {
        return Err(Error::new(format!("{} does not hold the editor", site.display())));
    }
    Ok(site)
}

fn from_source() -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    if !source.join("packages/editor").is_dir() {
        return Err(Error::new(
            "the editor is built from Emberloop's repository, and this command's copy is not there; \
             run `cargo xtask package editor --out DIR` in one, and give `--site DIR`",
        ));
    }
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(source.join("target"), PathBuf::from);
    let target = std::path::absolute(&target).unwrap_or(target);
    let site = target.join("editor/site");
    let changed = ["crates", "packages"].map(|name| last_change(&source.join(name)));
    // The build writes this last.
    if last_change(&site.join("licences.txt")) >= changed[0].max(changed[1]) {
        return Ok(site);
    }
    eprintln!("Building the editor. The first time takes a few minutes.");
    let mut cargo = Command::new("cargo");
    cargo.args("run --release --locked --package packager --target-dir".split(' ')).arg(target);
    match cargo.current_dir(source).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(site),
        Ok(_) => {
            Err(Error::new("the editor was not built; it needs Node and Rust's wasm32 target"))
        }
        Err(cause) => Err(Error::new(format!("cannot run cargo to build the editor: {cause}"))),
    }
}

/// Of a file, or of any file in a folder.
fn last_change(path: &Path) -> Option<SystemTime> {
    let found = path.symlink_metadata().ok().filter(|_| !path.ends_with("node_modules"))?;
    if !found.is_dir() {
        return found.modified().ok();
    }
    path.read_dir().ok()?.flatten().filter_map(|entry| last_change(&entry.path())).max()
}
