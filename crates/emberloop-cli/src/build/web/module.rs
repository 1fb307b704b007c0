//! From a game's source to its wasm and the JavaScript that binds it.

use super::order::reorder_functions;
use crate::build::cannot;
use crate::build::cargo::{BuildOptions, LibraryBuild, dependencies};
use crate::build::project::Project;
use emberloop::{Error, Result, StateHash};
use std::fs;
use std::path::Path;
use std::process::Command;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Much of the code by size, and little of a frame's time.
const BUILT_SMALLEST: &[&str] = &[
    "emberloop-import",
    "emberloop-platform",
    "emberloop-platform-web",
    "emberloop-runtime",
    "emberloop-text",
    "emberloop-ui",
    "fontique",
    "harfrust",
    "icu_segmenter",
    "image-webp",
    "js-sys",
    "naga",
    "parley",
    "png",
    "read-fonts",
    "regex-lite",
    "serde_core",
    "serde_json",
    "skrifa",
    "symphonia-codec-pcm",
    "symphonia-core",
    "symphonia-format-riff",
    "symphonia-metadata",
    "toml",
    "toml_parser",
    "ttf-parser",
    "wasm-bindgen",
    "wgpu",
    "wgpu-types",
    "zune-jpeg",
];
/// Where a frame's time goes. The rest, with the game itself, is built at the level "s".
const BUILT_FAST: &[&str] = &[
    "emberloop-particles",
    "emberloop-physics",
    "emberloop-shape",
    "emberloop-sprite",
    "emberloop-world",
    "fearless_simd",
    "glam",
    "parry2d",
    "rapier2d",
];
/// Its loops are written as vectors already, so the level 3 only makes it larger.
const BUILT_AS_WRITTEN: &[&str] = &["emberloop-render"];

pub struct Module {
    pub wasm: Vec<u8>,
    /// A script that defines `wasm_bindgen`.
    pub bindings: String,
}

pub fn build(project: &Project, options: &BuildOptions) -> Result<Module> {
    let mut build =
        LibraryBuild::new(project, options, TARGET)?.target_flag("-Ctarget-feature=+simd128");
    if options.profile.is_none() {
        build = build.profile(
            "web",
            &[
                ("opt-level", "'s'"),
                ("lto", "true"),
                ("codegen-units", "1"),
                ("strip", "'debuginfo'"),
            ],
        );
        let present = dependencies(project, options, TARGET)?;
        for (names, level) in [(BUILT_SMALLEST, "'z'"), (BUILT_FAST, "3"), (BUILT_AS_WRITTEN, "2")]
        {
            for name in names.iter().filter(|name| present.iter().any(|found| found == *name)) {
                build = build.config(&format!("profile.web.package.{name}.opt-level"), level);
            }
        }
    }
    let mut module = bind(&build.run()?, options.profile.is_none())?;
    if options.profile.is_none() {
        module.wasm = reorder_functions(&shrink(project, module.wasm)?)?;
    }
    Ok(module)
}

fn bind(path: &Path, without_names: bool) -> Result<Module> {
    let failure = |cause| Error::new(format!("cannot bind {}: {cause:#}", path.display()));
    let wasm = fs::read(path).map_err(cannot("read", path))?;
    let entry = b"emberloop_register";
    if !wasm.windows(entry.len()).any(|bytes| bytes == entry) {
        return Err(Error::new(
            "the library declares no game: end src/lib.rs with emberloop::main!",
        ));
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("game", wasm).typescript(false).omit_default_module_path(true);
    bindgen.remove_name_section(without_names).remove_producers_section(true);
    let mut output =
        bindgen.no_modules(true).and_then(Bindgen::generate_output).map_err(failure)?;
    let mut bindings = output.js().to_owned();
    if without_names {
        // Each name ends in a hash, which does not compress, and both files have hundreds.
        let imports = output.wasm_mut().imports.iter_mut();
        for (number, import) in imports.filter(|it| it.name.starts_with("__wbg_")).enumerate() {
            let name = std::mem::replace(&mut import.name, format!("${number}"));
            bindings = bindings.replace(&format!("{name}:"), &format!("${number}:"));
        }
    }
    Ok(Module { wasm: output.wasm_mut().emit_wasm(), bindings })
}

/// Runs `wasm-opt`, if there is one that can be trusted.
fn shrink(project: &Project, wasm: Vec<u8>) -> Result<Vec<u8>> {
    /// Version 108 exits well and writes a broken module.
    const OLDEST: u32 = 116;
    const PASSES: [&str; 3] = ["-Os", "--gufa", "-Os"];
    let said = Command::new("wasm-opt").arg("--version").output().map(|output| output.stdout);
    let said = String::from_utf8(said.unwrap_or_default()).unwrap_or_default();
    if said.split_whitespace().find_map(|word| word.parse().ok()) < Some(OLDEST) {
        log::warn!(
            "wasm-opt {OLDEST} or later would make the download smaller; `cargo install wasm-opt` installs it"
        );
        return Ok(wasm);
    }
    // It takes many seconds, so its last result is kept, with the hash of what it was given.
    let path = project.target_folder.join(format!("{}-shrunk.wasm", project.library));
    let (stamp, hash) =
        (path.with_extension("hash"), (&wasm, &said, PASSES.concat()).state_hash().to_string());
    if let Some(kept) =
        fs::read(&stamp).ok().filter(|old| old == hash.as_bytes()).and(fs::read(&path).ok())
    {
        return Ok(kept);
    }
    fs::write(&stamp, "").map_err(cannot("write", &stamp))?;
    fs::write(&path, &wasm).map_err(cannot("write", &path))?;
    let features = [
        "simd",
        "bulk-memory",
        "sign-ext",
        "nontrapping-float-to-int",
        "reference-types",
        "multivalue",
        "mutable-globals",
    ];
    let mut command = Command::new("wasm-opt");
    command
        .args(features.map(|name| format!("--enable-{name}")))
        .args(PASSES)
        .arg(&path)
        .arg("-o")
        .arg(&path);
    if command.status().is_ok_and(|status| status.success()) {
        fs::write(&stamp, hash).map_err(cannot("write", &stamp))?;
        return fs::read(&path).map_err(cannot("read", &path));
    }
    log::warn!("wasm-opt failed, so the wasm is left as it is");
    Ok(wasm)
}
