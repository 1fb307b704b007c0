//! The npm package: `packages/web` and `packages/canvas` in one bundle, with the wasm.

use crate::tools::{copy_folder, npm, output, repository, work_folder};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Writes the `.tgz` in `out`, and gives its path.
pub fn pack(out: &Path) -> Result<PathBuf> {
    let (sources, wasm) = (workshop()?, super::wasm::build()?);
    let (stage, web) = (tempfile::tempdir()?, repository().join("packages/web"));
    node(Command::new("node").arg(sources.join("web/build.js")).args([&wasm, stage.path()]))?;
    for name in ["package.json", "README.md", "README.zh-CN.md"] {
        fs::copy(web.join(name), stage.path().join(name))?;
    }
    fs::write(stage.path().join("dist/effect-schema.json"), crate::schema::read()?.to_string())?;
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(repository().join(name), stage.path().join(name))?;
    }
    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let mut npm = npm();
    npm.args(["pack", "--silent", "--pack-destination"]).arg(std::path::absolute(out)?);
    let name = String::from_utf8(output(npm.current_dir(stage.path()))?)?;
    Ok(out.join(name.trim()))
}

/// The `.tgz` that `EMBERLOOP_PACKAGE` names, or else a new one beside the build.
pub fn package() -> Result<PathBuf> {
    match std::env::var_os("EMBERLOOP_PACKAGE") {
        Some(given) => Ok(std::path::absolute(given)?),
        None => pack(&work_folder("npm")?),
    }
}

/// A copy of `packages` beside the build, with its tools installed.
pub fn workshop() -> Result<PathBuf> {
    let to = work_folder("npm/packages")?;
    for name in ["canvas", "editor/snippets", "editor/src", "web"] {
        // The copy must not keep a file that has since been deleted.
        let _ = fs::remove_dir_all(to.join(name));
    }
    copy_folder(&repository().join("packages"), &to)?;
    install(&to)?;
    Ok(to)
}

/// Installs what a folder's `package.json` lists. Once the pinned versions are there, that asks the
/// registry for nothing.
pub fn install(folder: &Path) -> Result<()> {
    let arguments = "install --silent --ignore-scripts --no-package-lock --no-audit --include=dev";
    output(npm().args(arguments.split(' ')).current_dir(folder)).map(drop)
}

/// The same, and then `package`.
pub fn install_with_package(folder: &Path, package: &Path) -> Result<()> {
    install(folder)?;
    // The package's version does not change with its contents, so npm could keep an old one.
    let _ = fs::remove_dir_all(folder.join("node_modules/emberloop"));
    let arguments = "install --silent --ignore-scripts --no-save --no-audit --prefer-offline";
    output(npm().args(arguments.split(' ')).arg(package).current_dir(folder)).map(drop)
}

/// Runs a tool that gives its errors on either output.
pub fn node(command: &mut Command) -> Result<()> {
    let said = command.output().context("cannot start node")?;
    let text = [said.stdout, said.stderr].concat();
    ensure!(said.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&text));
    Ok(())
}
