//! Finds a Rust that builds for another target.

use crate::tools::{output, repository};
use anyhow::Result;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

/// A `PATH` with Rust on it, and the tools that came with that Rust.
pub struct Toolchain(OsString);

impl Toolchain {
    /// The shell's if it `suits`, or else the one that `.ci/run` installs.
    pub fn find(suits: impl Fn(&Self) -> bool) -> Result<Option<Self>> {
        let shell = env::var_os("PATH").unwrap_or_default();
        let cache = env::var_os("EMBERLOOP_CI_CACHE").map(PathBuf::from);
        let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache/emberloop")));
        let of_ci = cache.into_iter().map(|cache| cache.join("cross/bin"));
        let of_ci = env::join_paths(of_ci.chain(env::split_paths(&shell)))?;
        Ok([Self(shell), Self(of_ci)].into_iter().find(suits))
    }

    /// Runs one of its programs, in the checkout.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // What `cargo run` sets would pick the host's compiler.
        command.env("PATH", &self.0).env_remove("RUSTC").current_dir(repository());
        command
    }

    /// Whether its standard library for that target is installed.
    pub fn has_library_for(&self, target: &str) -> bool {
        self.printed(&["target-libdir", "--target", target]).is_ok_and(|folder| folder.is_dir())
    }

    /// Whether it can build its library for any target.
    pub fn has_sources(&self) -> bool {
        self.printed(&["sysroot"]).is_ok_and(|root| root.join("lib/rustlib/src/rust").is_dir())
    }

    /// The linker that came with it.
    pub fn lld(&self) -> Result<PathBuf> {
        let name = format!("bin/rust-lld{}", env::consts::EXE_SUFFIX);
        Ok(self.printed(&["target-libdir"])?.with_file_name(name))
    }

    fn printed(&self, what: &[&str]) -> Result<PathBuf> {
        let said = output(self.command("rustc").arg("--print").args(what))?;
        Ok(String::from_utf8(said)?.trim().into())
    }
}
