//! The HarmonyOS package: ArkTS sources, and a native library for each processor.

mod arch;

pub use arch::Arch;

use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// Writes the `.har` in `out`, and gives its path. With no `sdk`, it links without one.
pub fn pack(_out: &Path, _arches: &[Arch], _sdk: Option<&Path>, _profile: &str) -> Result<PathBuf> {
    bail!("the HarmonyOS package cannot be built yet")
}
