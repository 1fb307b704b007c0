//! Stands in for the SDK's libraries, of which a linker needs only the names.

use super::{Arch, imports};
use crate::process::{output, work_folder};
use anyhow::Result;
use emberloop::StateHash;
use packager::toolchain::Toolchain;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// A linker script in place of the unwinder that Rust asks for: the crate has its own, or needs none.
/// The unwinding tables of 32-bit ARM name these routines, but hold no address of them.
const NO_UNWINDER: &str = "PROVIDE_HIDDEN(__aeabi_unwind_cpp_pr0 = 0);
PROVIDE_HIDDEN(__aeabi_unwind_cpp_pr1 = 0);
";

/// Gives their folder.
pub fn write(arch: Arch, tools: &Toolchain) -> Result<PathBuf> {
    // Cargo links again only if its arguments change.
    let folder = work_folder(&format!("har-stubs/{}-{}", arch.abi(), imports::LIST.state_hash()))?;
    let lld = tools.lld()?;
    for (name, symbols) in imports::allowed() {
        let script = folder.join(name).with_extension("ld");
        fs::write(&script, String::from_iter(symbols.iter().map(|it| format!("{it} = 1;\n"))))?;
        let mut link = Command::new(&lld);
        link.args(["-flavor", "gnu", "-shared", "-m", arch.emulation(), "-soname", name]);
        output(link.arg(script).arg("-o").arg(folder.join(name)))?;
    }
    fs::write(folder.join("libunwind.a"), NO_UNWINDER)?;
    Ok(folder)
}
