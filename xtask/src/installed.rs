//! The npm package, installed outside the checkout, and served with the pages that try it.

use crate::browser::{Browser, Page};
use crate::files::Files;
use crate::process::{output, repository};
use anyhow::{Context, Result, anyhow};
use packager::npm::package;
use packager::tools::{copy_folder, npm};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub struct Installed {
    /// It ends in a slash.
    pub url: String,
    folder: tempfile::TempDir,
    _files: Files,
}

impl Installed {
    /// Each of `more` is a further folder to serve, and the first part of its addresses.
    pub fn new(more: &[(&str, PathBuf)]) -> Result<Self> {
        let (folder, web) = (tempfile::tempdir()?, repository().join("packages/web"));
        let package = package()?;
        std::fs::write(
            folder.path().join("package.json"),
            r#"{ "private": true, "type": "module" }"#,
        )?;
        output(
            npm().args(["install", "--offline", "--no-audit"]).arg(package).current_dir(&folder),
        )?;
        for name in ["test", "examples"] {
            copy_folder(&web.join(name), &folder.path().join(name))?;
        }

        let mut roots =
            Vec::from_iter(more.iter().map(|(name, path)| (format!("/{name}/"), path.clone())));
        roots.push(("/".into(), folder.path().into()));
        let files = Files::serve(roots)?;
        Ok(Self { url: files.url.clone(), folder, _files: files })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A page from which [`call`] can reach the scripts of `packages/web/test`.
    pub fn open<'a>(&self, browser: &'a Browser) -> Result<Page<'a>> {
        browser.open(&format!("{}test/index.html", self.url), [1280, 720], 1.0)
    }
}

/// Calls a function of one of those scripts. `arguments` is a list: the script, the function, and
/// then that's own.
pub fn call(page: &Page, arguments: Value) -> Result<Value> {
    // A call can outlast the patience of the browser's protocol, so it is not awaited there.
    page.run(&format!(
        "window.outcome = null; run(...{arguments}).then((value) => (outcome = {{ value }}), \
         (error) => (outcome = {{ error: `${{error}}\\n${{error.stack}}` }})); 0"
    ))?;
    let finished = "for (let tries = 0; tries < 2000 && !outcome; tries++) \
        await new Promise((resolve) => setTimeout(resolve, 10)); outcome";
    let mut outcomes = (0..15).map(|_| page.run(finished));
    let outcome = outcomes.find(|it| !matches!(it, Ok(Value::Null)));
    let mut outcome = outcome.context("it did not finish in five minutes")??;
    outcome["error"].take().as_str().map_or(Ok(outcome["value"].take()), |it| Err(anyhow!("{it}")))
}
