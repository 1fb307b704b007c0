//! ArkTS, checked with OpenHarmony's own front end by the scripts in `xtask/arkts`.

use crate::manual::samples;
use crate::process::{output, repository, work_folder};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const GAME: &str = "emberloop/Game";
const VIEW: &str = "emberloop/GameView";
const PAGE: &str = "pages/Index";

/// A file, some of its text, the mistake to put in its place, and what the check must say of that.
const FAULTS: [[&str; 4]; 13] = [
    [GAME, "let gamesMade: number = 0;", "let gamesMade: any = 0;", "arkts-no-any-unknown"],
    [GAME, "let gamesMade", "var gamesMade", "arkts-no-var"],
    [GAME, "const options: StartOptions =", "const options =", "arkts-no-untyped-obj-literals"],
    [GAME, "const fail = this.onError ?? show;", "const [fail] = [show];", "arkts-no-destruct"],
    [GAME, "private locale(): string {", "private locale(): string { this.id = ;", "expected"],
    [GAME, "native.requestStats(", "native.askForStats(", "'askForStats' does not exist"],
    [GAME, "native.setPaused(this.id, true)", "native.setPaused(this.id, 1)", "not assignable"],
    [GAME, "this.onMessage?.(text)", "this.onMessage(text)", "possibly 'undefined'"],
    [VIEW, "'@kit.InputKit'", "'@kit.KeyKit'", "Cannot find module"],
    [VIEW, ".focusOnTouch(", ".focusOnTap(", "'focusOnTap' does not exist"],
    [VIEW, "onVisibleAreaChange([0],", "onVisibleAreaChange(0,", "not assignable"],
    [VIEW, "this.ownWindow = own;", "own.getGlobalRect();", "'getGlobalRect' needs API 13"],
    [PAGE, "Color.Black", "Color.Night", "'Night' does not exist"],
];

/// Checks a project that `emberloop build ohos` wrote, and then a copy with the manual's pages
/// and with mistakes in it.
pub fn check(project: &Path) -> Result<()> {
    let (checker, module) = (install()?, project.join("entry"));
    let mut types = Command::new("node");
    let said = types.current_dir(&checker).arg("node_modules/ohos-typescript/bin/tsc").output()?;
    ensure!(said.status.success(), "xtask/arkts: {}", String::from_utf8_lossy(&said.stdout));
    let (code, said) = run(&checker, &module)?;
    ensure!(code == Some(0), "the ArkTS in {} has faults:\n{said}", module.display());

    let copy = tempfile::tempdir()?;
    let mut cp = Command::new("cp");
    output(
        cp.arg("-r")
            .args(["src", "oh-package.json5"].map(|name| module.join(name)))
            .arg(copy.path()),
    )?;
    let places = FAULTS.iter().enumerate().map(|(number, fault)| plant(copy.path(), number, fault));
    let places = places.collect::<Result<Vec<_>>>()?;
    for page in ["harmonyos", "harmonyos.zh-CN", "messages"] {
        let code = samples(&format!("docs/{page}.md"), "ts")?.concat();
        fs::write(copy.path().join(format!("src/main/ets/pages/Manual-{page}.ets")), code)?;
    }
    let (code, said) = run(&checker, copy.path())?;
    ensure!(!said.contains("pages/Manual"), "the manual's ArkTS has faults:\n{said}");
    for (place, [_, _, mistake, message]) in places.iter().zip(FAULTS) {
        let is_reported =
            said.lines().any(|line| line.starts_with(place) && line.contains(message));
        ensure!(is_reported, "`{mistake}` did not give \"{message}\" at {place}\n{said}");
    }
    ensure!(code == Some(1), "with faults, the check ended with {code:?}");
    println!(
        "ok  the ArkTS passes OpenHarmony's front end, which reports {} planted faults",
        FAULTS.len()
    );
    Ok(())
}

/// Runs a project's `Game.ets` in Node, on stand-ins for the system's kits.
pub fn run_errands(project: &Path) -> Result<()> {
    output(Command::new("node").arg(install()?.join("errands.js")).arg(project.join("entry")))?;
    println!("ok  the ArkTS vibrates, opens links and makes requests");
    Ok(())
}

/// Runs a project's `GameView.ets` in Node, on a stand-in for ArkUI's `TextInput`.
pub fn run_typing(project: &Path) -> Result<()> {
    output(Command::new("node").arg(install()?.join("typing.js")).arg(project.join("entry")))?;
    println!("ok  the ArkTS lays an input over a text field, and keeps the two in step");
    Ok(())
}

/// Checks that a folder of TypeScript is ArkTS too.
pub fn check_shared(sources: &Path) -> Result<()> {
    let module = tempfile::tempdir()?;
    fs::create_dir(module.path().join("src"))?;
    fs::write(module.path().join("oh-package.json5"), "{}")?;
    for entry in fs::read_dir(sources)? {
        let entry = entry?;
        fs::copy(
            entry.path(),
            module.path().join("src").join(entry.file_name()).with_extension("ets"),
        )?;
    }
    let (code, said) = run(&install()?, module.path())?;
    ensure!(code == Some(0), "{} is not ArkTS:\n{said}", sources.display());
    println!("ok  the shared script side is ArkTS");
    Ok(())
}

/// Checks a module with a file of mistakes added. Each must give its message, and the rest none.
pub fn check_with_lines(module: &Path, faults: &[[&str; 2]]) -> Result<()> {
    const PLANTED: &str = "src/main/ets/Planted.ets";
    let lines = Vec::from_iter(faults.iter().map(|[mistake, _]| *mistake));
    fs::write(module.join(PLANTED), lines.join("\n"))
        .with_context(|| format!("{} has no ArkTS", module.display()))?;
    let (_, said) = run(&install()?, module)?;
    let real = Vec::from_iter(said.lines().filter(|line| !line.starts_with(PLANTED)));
    ensure!(real.is_empty(), "the ArkTS in {} has faults:\n{}", module.display(), real.join("\n"));
    for (line, [mistake, message]) in (1..).zip(faults) {
        let place = format!("{PLANTED}:{line}:");
        let is_reported = said.lines().any(|it| it.starts_with(&place) && it.contains(message));
        ensure!(is_reported, "`{mistake}` did not give \"{message}\"\n{said}");
    }
    Ok(())
}

/// Copies the scripts to a folder beside the build, with their packages.
pub fn install() -> Result<PathBuf> {
    let (from, to) = (repository().join("xtask/arkts"), work_folder("npm/arkts")?);
    let scripts = ["check.js", "compile.js", "errands.js", "modules.js", "sdk.js", "typing.js"];
    for name in ["package.json", "tsconfig.json"].into_iter().chain(scripts) {
        fs::copy(from.join(name), to.join(name))?;
    }
    packager::npm::install(&to)?;
    Ok(to)
}

/// The check's exit code, and all that it said.
fn run(checker: &Path, module: &Path) -> Result<(Option<i32>, String)> {
    let said = Command::new("node").arg(checker.join("check.js")).arg(module).output()?;
    Ok((said.status.code(), String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into()))
}

/// Writes a spoilt twin of a file beside it, so that one run finds all the faults with none hiding
/// another. It gives the `FILE:LINE:` of the mistake.
fn plant(module: &Path, number: usize, [file, text, mistake, _]: &[&str; 4]) -> Result<String> {
    let source = fs::read_to_string(module.join(format!("src/main/ets/{file}.ets")))?;
    let (before, after) =
        source.split_once(text).with_context(|| format!("{file} has no `{text}`"))?;
    let twin = format!("src/main/ets/{file}{number}.ets");
    fs::write(module.join(&twin), [before, mistake, after].concat())?;
    Ok(format!("{twin}:{}:", before.matches('\n').count() + 1))
}
