//! `emberloop build ohos`: a project for DevEco Studio, with the game's libraries in it.

mod app;
mod icon;
mod sdk;

use super::cannot;
use super::cargo::{BuildOptions, LibraryBuild, has_feature, require_targets};
use super::output::Output;
use super::project::Project;
use emberloop::Result;
use sdk::Sdk;
use std::path::{Component, Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder [default: the current one]
    project: Option<PathBuf>,
    /// Where to write the project [default: dist/ohos in the game's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the project without compiling the game, which needs no SDK
    #[arg(long)]
    project_only: bool,
    /// The processors to build for, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "arm64,x86-64")]
    arch: Vec<Arch>,
    /// The SDK's folder [default: $OHOS_NDK_HOME, $DEVECO_SDK_HOME, or DevEco Studio's own]
    #[arg(long, value_name = "DIR")]
    sdk: Option<PathBuf>,
    #[command(flatten)]
    build: BuildOptions,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Arch {
    /// Phones and tablets
    Arm64,
    /// The emulator on an Intel or AMD computer
    #[value(name = "x86-64", alias = "x86_64")]
    X86_64,
}

impl Arch {
    /// What Rust, clang and the app's `libs` folder call it.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Arm64 => ["aarch64-unknown-linux-ohos", "aarch64-linux-ohos", "arm64-v8a"],
            Self::X86_64 => ["x86_64-unknown-linux-ohos", "x86_64-linux-ohos", "x86_64"],
        }
    }
}

pub fn run(arguments: Args) -> Result<()> {
    let project = Project::find(arguments.project.as_deref())?;
    let out = arguments.out.unwrap_or_else(|| project.root.join("dist/ohos"));
    // All that can fail quickly comes before the compiler.
    let sdk = (!arguments.project_only).then(|| Sdk::find(arguments.sdk)).transpose()?;
    let mut output = Output::new(&out, &project)?;
    let has_http = has_feature(&project, &arguments.build, Arch::Arm64.names()[0], "http")?;
    if has_http.is_none() {
        log::warn!("`cargo tree` fails here, so the app does not ask for the network");
    }
    let files = app::files(&project.manifest, &project.library, has_http == Some(true))?;
    for (name, contents) in files.into_iter().chain(icon::files(&project)?) {
        output.add(name, contents);
    }
    for (name, contents) in project.assets()? {
        output.add(format!("entry/src/main/resources/rawfile/assets/{name}"), contents);
    }
    let library = |arch: Arch| format!("entry/libs/{}/lib{}.so", arch.names()[2], project.library);
    // A library of an earlier build stays until it is built again.
    [Arch::Arm64, Arch::X86_64].into_iter().for_each(|arch| output.keep(&library(arch)));
    if let Some(sdk) = sdk {
        let targets = Vec::from_iter(arguments.arch.iter().map(|arch| arch.names()[0]));
        require_targets(&project, &targets)?;
        for arch in arguments.arch {
            output.add(library(arch), compile(&project, &arguments.build, &sdk, arch)?);
        }
    }
    output.write()?;
    // Hvigor follows links, so it is the real path that counts.
    let real = std::fs::canonicalize(&out).map_err(cannot("read", &out))?;
    let Some(name) = name_that_hvigor_refuses(&real) else {
        let advice = "open it in DevEco Studio to sign and run it";
        return crate::print(format!("wrote {}; {advice}", out.display()));
    };
    log::warn!(
        "DevEco Studio cannot build the project in {}: its build tool, Hvigor, refuses the folder \
        name \"{name}\". A project's path may have only English letters, digits, spaces and - _ . ( ) @",
        real.display()
    );
    crate::print(format!("wrote {}; move it to such a path, or give one as --out", out.display()))
}

/// The first folder on `path` for which Hvigor would stop with its error 00306003.
fn name_that_hvigor_refuses(path: &Path) -> Option<String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || " -_.()@".contains(letter);
    let folders = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let mut names = folders.map(|folder| folder.as_os_str().to_string_lossy());
    names.find(|name| !name.chars().all(is_allowed)).map(String::from)
}

fn compile(project: &Project, options: &BuildOptions, sdk: &Sdk, arch: Arch) -> Result<PathBuf> {
    let [target, clang_target, _] = arch.names();
    let mut build = LibraryBuild::new(project, options, target)?.linker(
        &sdk.clang(),
        &[format!("--target={clang_target}"), format!("--sysroot={}", sdk.sysroot().display())],
    );
    if options.profile.is_none() {
        // A panic must unwind, to be caught and reported before it reaches the system.
        let settings = [("lto", "'thin'"), ("strip", "'debuginfo'"), ("panic", "'unwind'")];
        build = build.profile("ohos", &settings);
    }
    build.run()
}
