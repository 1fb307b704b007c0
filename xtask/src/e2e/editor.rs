//! Tries the effect editor as it is built. The checks are in `packages/editor/test`; this gives them
//! the state that each effect has when it is played natively.

use super::steps::skip;
use crate::process::{command_under_test, repository, work_folder};
use anyhow::{Context, Result, ensure};
use emberloop::StateHash;
use emberloop::particles::{Effect, ParticleSystem, Timestep, presets};
use emberloop_core::Loader;
use packager::npm::{install, package, workshop};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The tick at which states are compared, with the editor's first seed.
const TICK: u32 = 12;

/// Runs the files of tests whose names contain one of `only`, or all of them.
pub fn run(only: &[String]) -> Result<()> {
    let (site, out) = (packager::editor::build(&package()?)?, work_folder("e2e/editor")?);
    // They run among the editor's own libraries, which the build has installed.
    let folder = workshop()?.join("editor/test");
    install(&folder)?;

    let presets = presets::names().map(|name| {
        let text = presets::source(name).unwrap_or_default();
        Ok(json!({ "name": name, "text": text, "hash": hash_of(&text.parse()?) }))
    });
    let mut files = Vec::new();
    for name in ["effects", "more-effects"] {
        let shared = repository().join("../shared").join(name);
        match shared.canonicalize() {
            Ok(shared) => files.extend(files_in(&shared)?.iter().filter_map(|it| describe(it))),
            Err(_) => skip("other tools' files", &format!("there are none in ../shared/{name}")),
        }
    }
    let given = json!({
        "site": site, "out": out, "command": command_under_test()?, "tick": TICK, "files": files,
        "presets": presets.collect::<Result<Vec<_>>>()?,
        "sample": repository().join("crates/emberloop-particles/tests/particles/samples/format-1.toml"),
    });
    fs::write(folder.join("given.json"), given.to_string())?;

    let mut tests = files_in(&repository().join("packages/editor/test"))?;
    tests.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".test.js") && (only.is_empty() || only.iter().any(|it| name.contains(it)))
    });
    ensure!(!tests.is_empty(), "no test's name has any of {only:?}");
    for test in tests {
        let copy = folder.join(test.file_name().unwrap_or_default());
        let status = Command::new("node").arg("--test-reporter=spec").arg(copy).status();
        ensure!(status.context("cannot start node")?.success(), "{} failed", test.display());
    }
    println!("all passed; the screenshots are in {}", out.display());
    Ok(())
}

/// As the editor shows it.
fn hash_of(effect: &Effect) -> String {
    let (mut system, mut timestep) =
        (ParticleSystem::new(effect, (0.0, 0.0)), Timestep::new(1.0 / 60.0, 1));
    (0..TICK).for_each(|_| system.step(&mut timestep));
    format!("{:016x}", if system.is_finished() { 0 } else { system.state_hash() })
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.ends_with("node_modules") => {}
            path if path.is_dir() => files.extend(files_in(&path)?),
            path => files.push(path),
        }
    }
    files.sort();
    Ok(files)
}

/// An effect, a sheet or an image, with the files that go with it. An effect also has its hash.
fn describe(path: &Path) -> Option<Value> {
    let name =
        path.file_name()?.to_str().filter(|it| !it.ends_with(".md") && *it != "expected.json")?;
    let mut read = Vec::new();
    let mut contents = |wanted: &str| {
        let path = path.with_file_name(wanted);
        let bytes = fs::read(&path).map_err(|cause| cause.to_string())?;
        read.extend((!read.contains(&path)).then_some(path));
        Ok(bytes)
    };
    let effect = Loader::load_now::<Effect>(name, &mut contents);
    let hash = effect.ok().and_then(|effect| effect.get().map(hash_of));
    if hash.is_none() {
        let _ = Loader::load_now::<emberloop::world::Atlas>(name, &mut contents);
    }
    Some(json!({ "paths": read, "hash": hash }))
}

#[cfg(test)]
mod tests {
    include!("../../../packages/editor/snippets/play.rs");

    #[test]
    fn the_lines_that_the_editor_gives_play_its_file() {
        let assets = tempfile::tempdir().unwrap();
        let text = "format = 1\n[[emitter]]\nburst = 7\n";
        std::fs::write(assets.path().join("effect.toml"), text).unwrap();
        let app = emberloop::App::new(Config::new("Play").asset_folder(assets.path()), |setup| {
            Ok(new_game(setup))
        });
        let options = emberloop::HeadlessOptions::new();
        let mut run = emberloop::Headless::start(app, options).unwrap();
        run.advance_ticks(3).unwrap();
        assert_eq!(run.game::<Play>().particles.count(), 7);
    }
}
