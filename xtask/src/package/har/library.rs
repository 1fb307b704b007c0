//! Compiles and links `libemberloop.so`, with the SDK or without.
//!
//! Without the SDK, `rust-lld` links it against empty libraries of the right names, and any import
//! that `imports.txt` does not list is refused. `xtask/phone` loads that x86-64 library into Node.

use super::{Arch, Sdk, imports, stubs};
use crate::process::work_folder;
use anyhow::{Context, Result, ensure};
use packager::toolchain::Toolchain;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const NAME: &str = "libemberloop.so";
/// It is never unloaded, since its threads and their destructors may outlive the script that used it.
const LINKER_FLAGS: [&str; 3] = ["-soname=libemberloop.so", "-znodelete", "--build-id"];
/// What clang tells lld for OpenHarmony, besides what rustc does.
const AS_CLANG_DOES: [&str; 2] = ["-zmax-page-size=4096", "--hash-style=both"];

/// A run of cargo that is ready to start.
pub struct Build {
    arch: Arch,
    cargo: Command,
    library: PathBuf,
}

impl Build {
    pub fn new(arch: Arch, sdk: Option<&Sdk>, profile: &str) -> Result<Self> {
        let (target, folder) = (arch.rust_target(), work_folder("")?);
        // Only the SDK has an unwinder for 32-bit ARM, and Rust's ready-made library needs one.
        let aborts = sdk.is_none() && arch == Arch::Arm;
        let is_ready = |tools: &Toolchain| !aborts && tools.has_library_for(target);
        let tools = Toolchain::find(|tools| is_ready(tools) || tools.has_sources())?;
        let tools = tools.with_context(|| {
            let what =
                if aborts { "component add rust-src" } else { &format!("target add {target}") };
            format!("Rust cannot build for {target} yet. Install it with:\n\n    rustup {what}")
        })?;

        let mut cargo = tools.command("cargo");
        cargo.args("rustc --locked -p emberloop-bridge-ohos --lib --crate-type cdylib".split(' '));
        cargo.args(["--profile", profile, "--target", target, "--target-dir"]).arg(&folder);
        if sdk.is_none() || !is_ready(&tools) {
            // Building Rust's library is unstable, and so is what the unwinder is written with.
            cargo.env("RUSTC_BOOTSTRAP", "1");
            // Or the messages of its panics would name the builder's home folder.
            cargo.args(["-Ztrim-paths", "--config", "profile.har.trim-paths='all'"]);
        }
        if aborts {
            cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
            cargo.args(["--config", &format!("profile.{profile}.panic='abort'")]);
        } else if !is_ready(&tools) {
            cargo.arg("-Zbuild-std=std,panic_unwind");
        }
        cargo.args((sdk.is_none() && !aborts).then_some("--features=unwinder"));
        cargo.arg("--").args(match sdk {
            Some(sdk) => with_clang(arch, sdk),
            None => with_lld(&stubs::write(arch, &tools)?),
        });
        let profile = if profile == "dev" { "debug" } else { profile };
        let library = folder.join(target).join(profile).join("libemberloop_bridge_ohos.so");
        Ok(Self { arch, cargo, library })
    }

    pub fn run(mut self) -> Result<Vec<u8>> {
        let abi = self.arch.abi();
        let status = self.cargo.status().context("cannot start cargo")?;
        ensure!(status.success(), "cargo could not build {NAME} for {abi}");
        let library = fs::read(&self.library)
            .with_context(|| format!("cannot read {}", self.library.display()))?;
        imports::check(&library).with_context(|| format!("a device may refuse {abi}/{NAME}"))?;
        Ok(library)
    }
}

fn with_clang(arch: Arch, sdk: &Sdk) -> Vec<String> {
    let mut flags = Vec::from_iter(arch.clang_flags().iter().map(|flag| flag.to_string()));
    flags.push(format!("--sysroot={}", sdk.sysroot().display()));
    flags.extend(LINKER_FLAGS.map(|flag| format!("-Wl,{flag}")));
    let flags = flags.iter().map(|flag| format!("-Clink-arg={flag}"));
    flags.chain([format!("-Clinker={}", sdk.clang().display())]).collect()
}

fn with_lld(stubs: &Path) -> Vec<String> {
    let flags = LINKER_FLAGS.iter().chain(&AS_CLANG_DOES).map(|flag| format!("-Clink-arg={flag}"));
    let linker = ["-Clinker=rust-lld", "-Clinker-flavor=ld.lld"].map(String::from);
    flags.chain(linker).chain([format!("-Lnative={}", stubs.display())]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sdk_links_32_bit_arm_as_rusts_platform_page_says() {
        let folder = tempfile::tempdir().unwrap();
        let native = folder.path().join("native");
        let clang = native.join(format!("llvm/bin/clang{}", std::env::consts::EXE_SUFFIX));
        fs::create_dir_all(native.join("llvm/bin")).unwrap();
        fs::create_dir(native.join("sysroot")).unwrap();
        fs::write(&clang, "").unwrap();

        let sdk = Sdk::find(Some(folder.path().into())).unwrap();
        let flags = with_clang(Arch::Arm, &sdk).join(" ").replace("-Clink-arg=", "");
        assert!(flags.starts_with("--target=arm-linux-ohos -march=armv7-a -mfloat-abi=softfp "));
        assert!(flags.contains(&format!(" --sysroot={} ", native.join("sysroot").display())));
        assert!(flags.contains(&format!(" -Wl,-soname={NAME} ")));
        assert!(flags.ends_with(&format!(" -Clinker={}", clang.display())));
    }
}
