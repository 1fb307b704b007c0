//! A stand-in for the SDK, the simulator, and games built with the real command.

use crate::process::{output, repository};
use crate::site::quickly;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What the bindings link against. They are empty, since the simulator itself has the functions.
const NDK_LIBRARIES: &str = "ace_napi.z ace_ndk.z native_window native_buffer native_image EGL GLESv3 hilog_ndk.z rawfile.z ohaudio qos";
const SIMULATOR: &str = "main.c rules.c memory.c napi.c listener.c unreached.c component.c input.c window.c audio.c rawfile.c hilog.c qos.c";
const CHINESE_FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK";

pub struct Toolchain {
    architecture: &'static str,
    pub folder: PathBuf,
    libraries: PathBuf,
}

/// A game in the project that the build wrote for it.
pub struct Installed<'a> {
    pub toolchain: &'a Toolchain,
    pub name: &'static str,
    pub project: PathBuf,
    pub library: PathBuf,
}

impl Toolchain {
    /// For aarch64, `AARCH64_ROOT` is where Debian's `musl`, `musl-dev` and `libunwind-14-dev` are unpacked.
    pub fn assemble(architecture: &'static str, folder: PathBuf) -> Result<Self> {
        let root = match architecture {
            "aarch64" => {
                std::env::var("AARCH64_ROOT").context("set AARCH64_ROOT, as .ci/full does")?
            }
            _ => String::new(),
        };
        let (folder, sources) = (folder.join(architecture), repository().join("xtask/ndk"));
        let libraries = folder.join(format!("sdk/sysroot/usr/lib/{architecture}-linux-ohos"));
        let musl = format!("{architecture}-linux-musl");
        let copies = [
            (sources.join("clang"), folder.join("sdk/llvm/bin/clang")),
            (format!("{root}/lib/{musl}/libc.so").into(), libraries.join("libc.so")),
            (
                format!("{root}/usr/lib/llvm-14/lib/libunwind.a").into(),
                libraries.join("libunwind.a"),
            ),
            (format!("{CHINESE_FONT}-Regular.ttc").into(), folder.join("fonts/regular.ttc")),
            (format!("{CHINESE_FONT}-Bold.ttc").into(), folder.join("fonts/bold.ttc")),
        ];
        for (from, to) in copies {
            fs::create_dir_all(to.parent().unwrap_or(&folder))?;
            fs::copy(&from, to).with_context(|| {
                format!("cannot copy {}; CONTRIBUTING.md lists what to install", from.display())
            })?;
        }
        let gcc = |arguments: &str, out: PathBuf| {
            let mut command = Command::new(format!("{architecture}-linux-gnu-gcc"));
            command
                .current_dir(&sources)
                .args("-O1 -Wall -Werror -fPIC -nostdlib -nostdinc".split(' '));
            command.arg(format!("-isystem{root}/usr/include/{musl}")).arg("-L").arg(&libraries);
            // gcc's own atomics for aarch64 need glibc.
            command.args((architecture == "aarch64").then_some("-mno-outline-atomics"));
            command.args(arguments.split(' ')).arg("-o").arg(out);
            command
        };
        output(&mut gcc("-c fortify.c", libraries.join("fortify.o")))?;
        for name in NDK_LIBRARIES.split(' ') {
            output(&mut gcc("-shared -xc /dev/null", libraries.join(format!("lib{name}.so"))))?;
        }
        let start = format!("{root}/usr/lib/{musl}/Scrt1.o");
        let mut simulator = gcc("-pie -rdynamic", folder.join("simulator"));
        output(simulator.arg(start).args(SIMULATOR.split(' ')).args(["-lc", "-lgcc"]))?;
        Ok(Self { architecture, folder, libraries })
    }

    pub fn build(
        &self,
        program: &Path,
        project: &str,
        name: &'static str,
    ) -> Result<Installed<'_>> {
        let (option, abi) = if self.architecture == "aarch64" {
            ("arm64", "arm64-v8a")
        } else {
            ("x86-64", "x86_64")
        };
        let out = self.folder.join(name);
        let mut command = Command::new(program);
        quickly(command.args(["build", "ohos", "--arch", option])).arg("--out");
        command
            .arg(&out)
            .arg(repository().join(project))
            .env("OHOS_NDK_HOME", self.folder.join("sdk"));
        command.env("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind");
        output(command.stderr(Stdio::inherit()))?;
        Ok(Installed {
            toolchain: self,
            name,
            library: out.join(format!("entry/libs/{abi}/lib{name}.so")),
            project: out,
        })
    }
}

impl Installed<'_> {
    /// musl's library is also its loader.
    pub fn simulator(&self) -> Command {
        let Toolchain { architecture, folder, libraries } = self.toolchain;
        let mut command =
            Command::new(if *architecture == "aarch64" { "qemu-aarch64" } else { "env" });
        let rawfile = self.project.join("entry/src/main/resources/rawfile");
        command.args([libraries.join("libc.so"), folder.join("simulator"), rawfile]);
        command
            .env("TZ", "CST-8")
            .env("LD_LIBRARY_PATH", libraries)
            .env("EMBERLOOP_SYSTEM_FONTS", folder.join("fonts"));
        command
    }
}
