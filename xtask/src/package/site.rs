//! The project's static site: the demos, the npm package's examples and the editor, behind one page.

use crate::process::{command_under_test, output, repository, work_folder};
use crate::site::{self, Build};
use anyhow::{Context, Result, ensure};
use packager::npm::{install_with_package, node, package};
use packager::{editor, tools::copy_folder};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Writes it in `out`, and gives its first page. Every link in it is relative.
pub fn build(out: &Path, how: Build) -> Result<PathBuf> {
    let (root, out) = (repository(), std::path::absolute(out)?);
    ensure!(
        !out.join("index.html").exists() || out.join("editor/index.html").exists(),
        "{} has another site's index.html; give --out another folder",
        out.display()
    );
    let package = package()?;
    copy_folder(&editor::build(&package)?, &out.join("editor"))?;

    let examples = work_folder("npm/examples-site")?;
    copy_folder(&root.join("packages/web/examples"), &examples)?;
    install_with_package(&examples, &package)?;
    let vite = "node_modules/vite/bin/vite.js build --logLevel warn --emptyOutDir";
    node(Command::new("node").args(vite.split(' ')).current_dir(&examples))?;
    copy_folder(&examples.join("dist"), &out.join("examples"))?;

    output(&mut site::build(&command_under_test()?, "examples/gallery", &out.join("demos"), how))?;

    for file in ["docs/demos.webp", "docs/editor.webp", "docs/compare.webp", "docs/index.html"] {
        let to = out.join(&file["docs/".len()..]);
        fs::copy(root.join(file), &to).with_context(|| format!("cannot write {}", to.display()))?;
    }
    Ok(out.join("index.html"))
}
