//! The wasm modules of the npm package, and the scripts that bind them.

use super::toolchain::Toolchain;
use crate::tools::{output, work_folder};
use anyhow::{Context, Result, anyhow, ensure};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Each one's name, its feature of `emberloop-bridge-web`, and its vector instructions. The relaxed
/// ones draw far faster on x86, but not every browser has them, and a simulation must not use them.
const MODULES: [[&str; 3]; 4] = [
    ["draw-relaxed", "draw", "+simd128,+relaxed-simd"],
    ["draw", "draw", "+simd128"],
    ["effects", "effects", "+simd128"],
    ["import", "import", "+simd128"],
];
const FEATURES: &str = "simd relaxed-simd bulk-memory sign-ext nontrapping-float-to-int reference-types \
    multivalue mutable-globals";

/// Writes `NAME.wasm` and `NAME.js` for each module, and gives their folder.
pub fn build() -> Result<PathBuf> {
    let folder = work_folder("npm/wasm")?;
    let tools = Toolchain::find(|tools| tools.has_library_for(TARGET))?.with_context(|| {
        format!(
            "Rust cannot build for wasm yet. Install it with:\n\n    rustup target add {TARGET}"
        )
    })?;
    std::thread::scope(|scope| {
        let mut finishing = Vec::new();
        for [name, feature, vectors] in MODULES {
            let (wasm, folder, tools) = (compile(feature, vectors, &tools)?, &folder, &tools);
            finishing.push(scope.spawn(move || finish(name, wasm, folder, tools)));
        }
        finishing.into_iter().try_for_each(|it| it.join().map_err(|_| anyhow!("it panicked"))?)
    })?;
    let [plain, relaxed] = ["draw.js", "draw-relaxed.js"].map(|name| fs::read(folder.join(name)));
    ensure!(plain? == relaxed?, "the two modules that draw must have the same bindings");
    Ok(folder)
}

fn compile(feature: &str, vectors: &str, tools: &Toolchain) -> Result<Vec<u8>> {
    let target = work_folder("")?;
    let mut cargo = tools.command("cargo");
    cargo.args("rustc --locked -p emberloop-bridge-web --lib --crate-type cdylib".split(' '));
    cargo.args(["--profile", "npm", "--target", TARGET, "--features", feature, "--target-dir"]);
    let mut flags = vec![format!("-Ctarget-feature={vectors}")];
    // Panics name their files, and a package must not show its builder's folders or vary with them.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).context("set CARGO_HOME")?;
    for registry in fs::read_dir(home.join("registry/src")).into_iter().flatten() {
        flags.push(format!("--remap-path-prefix={}=", registry?.path().display()));
    }
    cargo.arg(&target).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    output(cargo.stderr(Stdio::inherit()))?;
    Ok(fs::read(target.join(TARGET).join("npm/emberloop_bridge_web.wasm"))?)
}

fn finish(name: &str, wasm: Vec<u8>, folder: &Path, tools: &Toolchain) -> Result<()> {
    let [path, script, stamp] =
        ["wasm", "js", "hash"].map(|it| folder.join(name).with_extension(it));
    let optimizer = output(tools.command("wasm-opt").arg("--version")).unwrap_or_default();
    let keeps_names = env::var_os("EMBERLOOP_WASM_NAMES").is_some();
    let recipe = [include_str!("wasm.rs"), include_str!("constants.rs")];
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let hash = hasher.hash_one((&wasm, &optimizer, keeps_names, recipe)).to_string();
    if fs::read_to_string(&stamp).is_ok_and(|old| old == hash) {
        return Ok(());
    }
    fs::write(&stamp, "")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("emberloop", wasm).typescript(false).omit_default_module_path(true);
    bindgen.remove_name_section(!keeps_names).remove_producers_section(true);
    let mut bound = bindgen.no_modules(true)?.generate_output()?;
    super::constants::pool(bound.wasm_mut(), name.ends_with("relaxed"))?;
    // Each name ends in a hash, which does not compress.
    let mut bindings = bound.js().to_owned();
    let imports = bound.wasm_mut().imports.iter_mut().filter(|it| it.name.starts_with("__wbg_"));
    let mut imports = Vec::from_iter(imports);
    imports.sort_by(|a, b| a.name.cmp(&b.name));
    for (number, import) in imports.into_iter().enumerate() {
        let name = std::mem::replace(&mut import.name, format!("${number}"));
        bindings = bindings.replace(&format!("{name}:"), &format!("${number}:"));
    }
    fs::write(&path, bound.wasm_mut().emit_wasm())?;
    // The bindings keep one instance, so they are made afresh for each.
    fs::write(
        script,
        format!("export default function () {{\n{bindings}\nreturn wasm_bindgen;\n}}\n"),
    )?;

    // Version 108 exits well and writes a broken module.
    let version = String::from_utf8(optimizer)?.split_whitespace().find_map(|it| it.parse().ok());
    if version < Some(116) {
        ensure!(env::var_os("CI").is_none(), "wasm-opt 116 or later is needed");
        eprintln!("SKIPPED shrinking {name}.wasm: that needs wasm-opt 116 or later");
    } else {
        let mut command = tools.command("wasm-opt");
        command.args(FEATURES.split_whitespace().map(|feature| format!("--enable-{feature}")));
        // A browser keeps fewer values in registers when kernels are joined into one large function.
        command.args(["-O2", "--one-caller-inline-max-function-size=50"]);
        command.arg("--strip-target-features");
        output(command.args(keeps_names.then_some("-g")).arg(&path).arg("-o").arg(&path))?;
    }
    Ok(fs::write(stamp, hash)?)
}
