//! A newcomer's way in: install the command, make a project outside the checkout, and run it.

use crate::process::{output, repository, work_folder};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

pub fn run() -> Result<()> {
    let (scratch, target) = (tempfile::tempdir()?, work_folder("install")?);
    let scratch = scratch.path();
    let cargo = |folder: &Path, arguments: &str| {
        let mut command = Command::new("cargo");
        command
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", &target)
            .env_remove("CARGO_MANIFEST_DIR");
        // What is checked is that it builds and runs, which an unoptimised build shows soonest.
        command.args([
            "--config",
            "profile.dev.opt-level=0",
            "--config",
            "profile.dev.debug=false",
            "--config",
            "profile.dev.package.'*'.opt-level=0",
        ]);
        output(command.stderr(Stdio::inherit()))
    };

    cargo(&repository(), "package --workspace --exclude xtask --allow-dirty --no-verify")?;
    let mut patches = String::from("[patch.crates-io]\n");
    for entry in fs::read_dir(repository().join("crates"))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let package = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        output(
            Command::new("tar")
                .arg("-xmf")
                .arg(target.join(format!("package/{package}.crate")))
                .current_dir(scratch),
        )?;
        fs::remove_file(scratch.join(&package).join("Cargo.lock"))?;
        patches += &format!("{name}.path = {:?}\n", scratch.join(package));
    }
    let from_packages = scratch.join("from-packages");
    for folder in
        [&from_packages, &scratch.join(format!("emberloop-cli-{}", env!("CARGO_PKG_VERSION")))]
    {
        fs::create_dir_all(folder.join(".cargo"))?;
        fs::write(folder.join(".cargo/config.toml"), &patches)?;
    }
    cargo(
        scratch,
        &format!("install --debug --root . --path emberloop-cli-{}", env!("CARGO_PKG_VERSION")),
    )?;
    let installed = |arguments: &str| {
        output(
            Command::new(scratch.join("bin/emberloop"))
                .args(arguments.split(' '))
                .current_dir(scratch),
        )
    };
    installed("demo space-shooter --seconds 0 --renderer cpu --out menu.png")?;
    ensure!(
        super::shooter::shows_menu(&emberloop::Image::decode(&fs::read(
            scratch.join("menu.png")
        )?)?),
        "the installed command draws no menu"
    );
    println!("ok  the command installs from its package, with its demos and font");

    installed("new from-packages/game")?;
    installed(&format!("new from-git --engine file://{}", repository().canonicalize()?.display()))?;
    for game in [from_packages.join("game"), scratch.join("from-git")] {
        let tested = String::from_utf8(cargo(&game, "test --lib")?)?;
        ensure!(tested.contains("3 passed"), "{tested}");
        cargo(&game, "build")?;
        let program = target.join("debug").join(game.file_name().context("no name")?);
        let stats = output(
            Command::new(program)
                .args("--headless --seconds 1 --fps 1 --renderer cpu --stats".split(' '))
                .current_dir(&game),
        )?;
        ensure!(String::from_utf8(stats)?.contains("\"ticks\":60"), "the game does not run");
        println!("ok  a new game passes its tests and runs, in {}", game.display());
    }
    Ok(())
}
