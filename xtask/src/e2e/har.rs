//! Tries the HarmonyOS package as it is installed, on the simulated phone in `xtask/phone`. Most of
//! the checks are in `packages/ohos/test`.

use super::ohos::arkts;
use crate::package::har::{Arch, pack};
use crate::process::{Process, repository, work_folder};
use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use packager::npm::{install, node};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// For one file of tests. Only one that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(900);

/// A module, and lines to add to it, each with what the checker must say of it.
const FAULTS: [(&str, [[&str; 2]; 2]); 2] = [
    (
        "package",
        [
            ["import { absent } from 'libemberloop.so';", "no exported member 'absent'"],
            ["export let loose: any = 0;", "arkts-no-any-unknown"],
        ],
    ),
    (
        "entry",
        [
            ["import { Absent } from 'emberloop';", "no exported member 'Absent'"],
            ["export const color = Color.Night;", "'Night' does not exist"],
        ],
    ),
];

/// An app outside the checkout, with the package installed and its ArkTS compiled.
pub struct App {
    folder: TempDir,
    target: PathBuf,
    screenshots: PathBuf,
}

impl App {
    /// `profile` is cargo's: `har` as it is shipped, or `simulated` for a quick build.
    pub fn install(profile: &str) -> Result<Self> {
        let tools = work_folder("npm/phone")?;
        fs::copy(repository().join("xtask/phone/package.json"), tools.join("package.json"))?;
        install(&tools)?;
        arkts::install()?;

        let (target, screenshots) = (work_folder("")?, work_folder("e2e/har")?);
        let app = Self { folder: tempfile::tempdir()?, target, screenshots };
        let har = pack(app.folder.path(), &[Arch::X86_64], None, profile)?;
        tar::Archive::new(GzDecoder::new(fs::File::open(har)?)).unpack(app.folder.path())?;
        node(&mut app.node(&[], &repository().join("xtask/phone/install.js")))?;
        Ok(app)
    }

    /// Runs a script that imports `xtask/phone/phone.js`. `options` are Node's, such as `--jitless`.
    pub fn node(&self, options: &[&str], script: &Path) -> Command {
        let (mut node, shared) = (Command::new("node"), repository().join("../shared"));
        node.arg("--expose-gc").args(options).arg(script).env("CARGO_TARGET_DIR", &self.target);
        node.env("PHONE_APP", self.folder.path()).env("PHONE_SCREENSHOTS", &self.screenshots);
        node.envs(shared.is_dir().then_some(("PHONE_SHARED", shared)));
        node
    }

    /// Puts the code of each README among the example's.
    fn add_readme_samples(&self) -> Result<()> {
        for name in ["README.md", "README.zh-CN.md"] {
            let text = fs::read_to_string(self.folder.path().join("package").join(name))?;
            ensure!(text.contains("ohpm install"), "ohpm refuses a {name} with no such command");
        }
        for (index, code) in crate::manual::package_samples("ohos", true)?.iter().enumerate() {
            fs::write(
                self.folder.path().join(format!("entry/src/main/ets/Readme{index}.ets")),
                code,
            )?;
        }
        Ok(())
    }

    fn test(&self, script: &Path) -> Result<()> {
        let mut process = Process::start(&mut self.node(&["--test-reporter=spec"], script))?;
        let start = Instant::now();
        loop {
            if let Some(status) = process.0.try_wait()? {
                ensure!(status.success(), "it ended with {status}");
                return Ok(());
            }
            ensure!(start.elapsed() < PATIENCE, "it has not ended in {PATIENCE:?}");
            std::thread::sleep(Duration::from_millis(40));
        }
    }
}

/// Runs the steps whose names contain one of `only`, or all of them.
pub fn run(only: &[String]) -> Result<()> {
    let wants = |name: &str| only.is_empty() || only.iter().any(|part| name.contains(part));
    let mut tests = Vec::new();
    for folder in ["xtask/phone/test", "packages/ohos/test"] {
        for entry in fs::read_dir(repository().join(folder)).context(folder)? {
            let file = entry?.file_name().to_string_lossy().into_owned();
            if file.strip_suffix(".test.js").is_some_and(wants) {
                tests.push(format!("{folder}/{file}"));
            }
        }
    }
    tests.sort();
    ensure!(wants("arkts") || !tests.is_empty(), "no step's name has any of {only:?}");

    let app = App::install("simulated")?;
    if wants("arkts") {
        app.add_readme_samples()?;
        for (module, faults) in FAULTS {
            arkts::check_with_lines(&app.folder.path().join(module), &faults)?;
        }
        println!("ok  the package, its example and its READMEs pass OpenHarmony's front end");
    }
    for test in tests {
        println!("{test}");
        app.test(&repository().join(&test)).context(test)?;
    }
    println!("all passed; the screenshots are in {}", app.screenshots.display());
    Ok(())
}
