//! Compiles a game's library for another target.

use super::project::Project;
use emberloop::{Error, Result};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The options that every host's build takes.
#[derive(clap::Args, Clone)]
pub struct BuildOptions {
    /// A cargo profile in place of the one for shipping: `dev` builds sooner and runs slower
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
    /// Features of the game to turn on, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub features: Vec<String>,
    /// Leave the game's default features off
    #[arg(long)]
    pub no_default_features: bool,
}

impl BuildOptions {
    fn add_features_to(&self, command: &mut Command) {
        command.args(self.features.iter().flat_map(|feature| ["--features", feature]));
        command.args(self.no_default_features.then_some("--no-default-features"));
    }
}

/// One run of cargo that makes the game a `cdylib`, whatever its `Cargo.toml` says it is.
pub struct LibraryBuild<'a> {
    project: &'a Project,
    target: &'a str,
    profile: String,
    command: Command,
    /// For the game's own crate alone.
    rustc_flags: Vec<String>,
}

impl<'a> LibraryBuild<'a> {
    /// Fails if Rust cannot build for `target`.
    pub fn new(project: &'a Project, options: &BuildOptions, target: &'a str) -> Result<Self> {
        require_targets(project, &[target])?;
        let mut command = cargo(&project.root);
        command.args(["rustc", "--lib", "--crate-type", "cdylib", "--target", target]);
        command.args(["--message-format", "json-render-diagnostics"]);
        options.add_features_to(&mut command);
        Ok(Self {
            project,
            target,
            profile: options.profile.clone().unwrap_or("release".into()),
            command,
            rustc_flags: Vec::new(),
        })
    }

    /// Builds in a profile that is `release` with these settings.
    pub fn profile(mut self, name: &str, settings: &[(&str, &str)]) -> Self {
        self.profile = name.into();
        let settings = [("inherits", "'release'")].iter().chain(settings);
        settings
            .fold(self, |build, (key, value)| build.config(&format!("profile.{name}.{key}"), value))
    }

    /// Gives rustc a flag for every crate, besides the user's own.
    pub fn target_flag(mut self, flag: &str) -> Self {
        // Cargo ignores its configuration's flags if the environment has any.
        if let Ok(flags) = env::var("RUSTFLAGS") {
            self.command.env("RUSTFLAGS", format!("{flags} {flag}"));
        }
        let key = format!("target.{}.rustflags", self.target);
        self.config(&key, &format!("[{}]", Value::from(flag)))
    }

    /// Links with `program`, which is given `arguments` too.
    pub fn linker(mut self, program: &Path, arguments: &[String]) -> Self {
        self.rustc_flags.extend(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
        let key = format!("target.{}.linker", self.target);
        self.config(&key, &Value::from(program.to_string_lossy()).to_string())
    }

    /// Sets a key of cargo's configuration to a TOML value. A list adds to the user's own.
    pub fn config(mut self, key: &str, value: &str) -> Self {
        self.command.args(["--config", &format!("{key}={value}")]);
        self
    }

    /// Builds, with cargo's progress on standard error, and gives the `.so` or `.wasm`.
    pub fn run(mut self) -> Result<PathBuf> {
        self.command
            .args(["--profile", &self.profile, "--"])
            .args(&self.rustc_flags)
            .stderr(Stdio::inherit());
        let output = self.command.output().map_err(missing_tool("cargo"))?;
        let (library, target) = (&self.project.library, self.target);
        if !output.status.success() {
            return Err(Error::new(format!("cargo could not build {library} for {target}")));
        }
        let messages = output.stdout.split(|byte| *byte == b'\n');
        let mut messages = messages.rev().filter_map(|line| serde_json::from_slice(line).ok());
        messages
            .find_map(|message| linked_file(&message))
            .ok_or_else(|| Error::new(format!("cargo made no library of {library} for {target}")))
    }
}

/// The names of the packages that go into a game.
pub fn dependencies(
    project: &Project,
    options: &BuildOptions,
    target: &str,
) -> Result<Vec<String>> {
    let listing = tree(project, options, target)?;
    Ok(listing.lines().filter_map(|line| line.split(' ').next()).map(String::from).collect())
}

/// Whether a game has one of the engine's features, whichever package asks for it, if cargo can tell.
pub fn has_feature(
    project: &Project,
    options: &BuildOptions,
    target: &str,
    feature: &str,
) -> Result<Option<bool>> {
    let listing = tree(project, options, target)?;
    let engine = listing.lines().find(|line| line.starts_with("emberloop "));
    let features = engine.and_then(|line| line.rsplit('|').next());
    Ok(features.map(|features| features.split([',', ' ']).any(|name| name == feature)))
}

/// A line for each package, with its features after a bar.
fn tree(project: &Project, options: &BuildOptions, target: &str) -> Result<String> {
    let mut command = cargo(&project.root);
    command.args(["tree", "--edges", "normal", "--prefix", "none", "--format", "{p} |{f}"]);
    options.add_features_to(command.args(["--target", target]));
    // If this fails, so does the build, which says why.
    let listing = command.stderr(Stdio::null()).output().map_err(missing_tool("cargo"))?.stdout;
    Ok(String::from_utf8_lossy(&listing).into())
}

fn linked_file(message: &Value) -> Option<PathBuf> {
    let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| file.ends_with(".so") || file.ends_with(".wasm")).map(PathBuf::from)
}

/// Cargo as the user's shell would find it in the project, where a toolchain file may choose it.
pub fn cargo(root: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root);
    command
}

pub fn missing_tool(name: &str) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::new(format!("cannot run {name}: {cause}. Get Rust at https://rustup.rs"))
}

/// Fails, with the command that mends it, if Rust's library is missing for any of the targets.
pub fn require_targets(project: &Project, targets: &[&str]) -> Result<()> {
    // Cargo has been told to build that library from its source.
    if env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some() {
        return Ok(());
    }
    let mut missing = Vec::new();
    for target in targets {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(&project.root).args(["--print", "target-libdir", "--target", target]);
        let output = rustc.output().map_err(missing_tool("rustc"))?;
        if !Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
            missing.push(*target);
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!(
        "Rust cannot build for {} yet. Install it with:\n\n    rustup target add {}",
        missing.join(" or "),
        missing.join(" ")
    )))
}
