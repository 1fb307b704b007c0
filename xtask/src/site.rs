//! The probe's site, built and served by the real command, with other games in folders of it.

use crate::process::{Process, output, repository};
use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Site {
    pub folder: PathBuf,
    /// It ends in a slash.
    pub url: String,
    _server: Process,
}

/// How a game is built for a site.
#[derive(Clone, Copy)]
pub enum Build {
    /// As for players, which takes minutes.
    Shipping,
    /// With little optimisation, and the same features for every game, so that they share one
    /// build of the engine.
    Quick,
}

/// Has an `emberloop build` make a [`Build::Quick`].
pub fn quickly(build: &mut Command) -> &mut Command {
    // HarmonyOS needs the variable, and hosts that differ in it rebuild the macros that they share.
    build.env("RUSTC_BOOTSTRAP", "1");
    build.args([
        "--profile",
        "simulated",
        "--features",
        "emberloop/http,emberloop/import,emberloop/ogg,emberloop/ui",
    ])
}

pub fn build(program: &Path, project: &str, out: &Path, how: Build) -> Command {
    let mut command = Command::new(program);
    command
        .args(["build", "web"])
        .arg(repository().join(project))
        .arg("--out")
        .arg(out)
        .stderr(Stdio::inherit());
    if let Build::Quick = how {
        let on_the_web = "emberloop/jpeg,emberloop/physics,emberloop/shaders,emberloop/webp";
        quickly(&mut command).args(["--features", on_the_web]);
    }
    command
}

impl Site {
    pub fn serve(program: &Path, folder: PathBuf, how: Build) -> Result<Self> {
        let mut command = build(program, "xtask/games/probe", &folder, how);
        let mut server =
            Process::start(command.args(["--serve", "--port", "0"]).stdout(Stdio::piped()))?;
        let lines = BufReader::new(server.0.stdout.as_mut().context("no standard output")?).lines();
        let url = lines.map_while(Result::ok).find_map(|line| {
            line.split(' ').find(|word| word.starts_with("http:")).map(String::from)
        });
        Ok(Self {
            folder,
            url: url.context("the probe was not built and served")?,
            _server: server,
        })
    }

    /// Builds one of the examples into the folder of its name.
    pub fn add(&self, program: &Path, example: &str, how: Build) -> Result<()> {
        let (project, folder) = (format!("examples/{example}"), self.folder.join(example));
        output(&mut build(program, &project, &folder, how)).map(drop)
    }
}

/// What a server sends for the files of a site that has no folders.
pub fn gzipped_bytes(site: &Path) -> Result<usize> {
    std::fs::read_dir(site)?.map(|file| gzipped(&std::fs::read(file?.path())?)).sum()
}

pub fn gzipped(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}

/// Installs a package from npm beside the build, unless it is there, and gives its folder.
pub fn npm_package(name: &str, version: &str) -> Result<PathBuf> {
    let prefix = crate::process::work_folder(&format!("npm/{name}-{version}"))?;
    let package = prefix.join("node_modules").join(name);
    if !package.exists() {
        output(
            packager::tools::npm()
                .args(["install", "--silent", "--ignore-scripts", "--prefix"])
                .arg(&prefix)
                .arg(format!("{name}@{version}")),
        )?;
    }
    Ok(package)
}
