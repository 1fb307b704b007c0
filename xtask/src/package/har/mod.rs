//! The HarmonyOS package: ArkTS sources, and a native library for each processor.

mod arch;
mod contents;
mod imports;
mod library;
#[path = "../../../../crates/emberloop-cli/src/build/ohos/sdk.rs"]
mod sdk;
mod stubs;

pub use arch::Arch;

use anyhow::{Context, Result};
use contents::Contents;
use library::Build;
use sdk::Sdk;
use std::path::{Path, PathBuf};
use std::{env, fs};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Options {
    /// The processors to build for, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "arm64,x86-64,arm")]
    arch: Vec<Arch>,
    /// The SDK's folder [default: $OHOS_NDK_HOME, $DEVECO_SDK_HOME, DevEco Studio's own, or none]
    #[arg(long, value_name = "DIR")]
    sdk: Option<PathBuf>,
    /// A cargo profile in place of the one for shipping
    #[arg(long, value_name = "NAME", default_value = "har")]
    profile: String,
}

pub fn run(out: &Path, options: &Options) -> Result<PathBuf> {
    // An SDK that is named must be there, or a slip would pass for a choice to link without it.
    let variables = ["OHOS_NDK_HOME", "DEVECO_SDK_HOME"].into_iter().filter_map(env::var_os);
    let named =
        options.sdk.clone().or(variables.filter(|it| !it.is_empty()).map(Into::into).next());
    let sdk = named.or_else(|| Sdk::find(None).ok()?.sysroot().parent().map(Into::into));
    pack(out, &options.arch, sdk.as_deref(), &options.profile)
}

/// Writes the `.har` in `out`, and gives its path. With no `sdk`, it links without one.
pub fn pack(out: &Path, arches: &[Arch], sdk: Option<&Path>, profile: &str) -> Result<PathBuf> {
    // All that can fail quickly comes before the compiler.
    let sdk = sdk.map(sdk_in).transpose()?;
    let builds = arches.iter().map(|&arch| Build::new(arch, sdk.as_ref(), profile));
    let builds = builds.collect::<Result<Vec<_>>>()?;
    let mut contents = Contents::gather()?;
    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;

    for (build, &arch) in builds.into_iter().zip(arches) {
        contents.add_library(arch, build.run()?);
    }
    if sdk.is_none() {
        eprintln!("warning: {}", contents.warn_of_no_sdk(arches)?);
    }
    let path = out.join(format!("emberloop-{VERSION}.har"));
    fs::write(&path, contents.archive()?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// The error of `Sdk::find` advises options that only `emberloop build` has.
fn sdk_in(folder: &Path) -> Result<Sdk> {
    Sdk::find(Some(folder.into())).ok().with_context(|| {
        let folder = folder.display();
        format!("{folder} is not the SDK: it has no native/llvm/bin/clang and native/sysroot")
    })
}
