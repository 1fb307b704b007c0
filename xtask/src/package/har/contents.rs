//! The files of the package, and their archive.

use super::{Arch, VERSION, library};
use crate::process::repository;
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

const MANIFEST: &str = "oh-package.json5";
const LIBRARY_MANIFEST: &str = "src/main/cpp/types/libemberloop/oh-package.json5";
const LICENCES: [(&str, &str); 3] = [
    ("Emberloop is under the MIT licence or the Apache licence, as you choose.", "LICENSE-MIT"),
    ("The Apache licence:", "LICENSE-APACHE"),
    ("The Inter font, which is in libemberloop.so:", "crates/emberloop-text/fonts/OFL.txt"),
];
/// In English and in Chinese.
const NO_SDK: [&str; 2] = [
    "This build was linked without the HarmonyOS SDK. It has run only in Emberloop's simulator, \
    and has never been loaded on a device.",
    "此版本在链接时未使用 HarmonyOS SDK，仅在 Emberloop 自带的模拟程序中运行过，从未在设备上加载过。",
];
const NO_UNWINDING: [&str; 2] = [
    " On 32-bit ARM, a panic in its native code ends the app.",
    "在 32 位 ARM 上，原生代码发生 panic 会导致应用退出。",
];

/// Each file, by its path in the package.
pub struct Contents(BTreeMap<String, Vec<u8>>);

impl Contents {
    /// Everything but the libraries.
    pub fn gather() -> Result<Self> {
        let mut files = BTreeMap::new();
        for name in files_in("packages/ohos/har")? {
            files.insert(name.clone(), read(&format!("packages/ohos/har/{name}"))?);
        }
        // They keep their places beside each other, so their relative imports hold.
        for folder in ["canvas/src", "ohos/src"] {
            for name in files_in(&format!("packages/{folder}"))? {
                if let Some((stem, "ts" | "ets")) = name.rsplit_once('.') {
                    let path = format!("src/main/ets/{folder}/{stem}.ets");
                    let twin = files.insert(path, read(&format!("packages/{folder}/{name}"))?);
                    ensure!(twin.is_none(), "two files would both be {folder}/{stem}.ets");
                }
            }
        }
        for name in ["README.md", "README.zh-CN.md", "CHANGELOG.md"] {
            files.insert(name.into(), read(&format!("packages/ohos/{name}"))?);
        }
        let mut licences = Vec::new();
        for (heading, path) in LICENCES {
            licences.push(format!("{heading}\n\n{}", String::from_utf8(read(path)?)?));
        }
        files.insert("LICENSE".into(), licences.join(&format!("\n{:-<80}\n\n", "")).into());

        let contents = Self(files);
        for name in [MANIFEST, LIBRARY_MANIFEST] {
            let version = &contents.json(name)?["version"];
            ensure!(
                version == VERSION,
                "packages/ohos/har/{name} has the version {version}, but the workspace has {VERSION}"
            );
        }
        Ok(contents)
    }

    pub fn add_library(&mut self, arch: Arch, library: Vec<u8>) {
        self.0.insert(format!("libs/{}/{}", arch.abi(), library::NAME), library);
    }

    /// Puts a notice wherever someone reads before installing, and gives its text.
    pub fn warn_of_no_sdk(&mut self, arches: &[Arch]) -> Result<String> {
        let more = if arches.contains(&Arch::Arm) { NO_UNWINDING } else { [""; 2] };
        let [english, chinese] = [0, 1].map(|language| [NO_SDK[language], more[language]].concat());
        for (name, notice) in [("README.md", &english), ("README.zh-CN.md", &chinese)] {
            let readme = self.0.entry(name.into()).or_default();
            readme.splice(..0, format!("> **{notice}**\n\n").into_bytes());
        }
        let mut manifest = self.json(MANIFEST)?;
        let description = manifest["description"].as_str().unwrap_or_default();
        manifest["description"] = format!("{} {description}", NO_SDK[0]).into();
        self.0.insert(MANIFEST.into(), format!("{manifest:#}\n").into());
        Ok(english)
    }

    /// The same files always give the same bytes.
    pub fn archive(&self) -> Result<Vec<u8>> {
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (name, bytes) in &self.0 {
            let mut header = tar::Header::new_ustar();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            header.set_uid(0);
            header.set_gid(0);
            // The start of 2020. An app is a zip file, which has no dates before 1980.
            header.set_mtime(1_577_836_800);
            archive.append_data(&mut header, format!("package/{name}"), bytes.as_slice())?;
        }
        Ok(archive.into_inner()?.finish()?)
    }

    fn json(&self, name: &str) -> Result<Value> {
        let bytes = self.0.get(name).with_context(|| format!("packages/ohos/har has no {name}"))?;
        serde_json::from_slice(bytes)
            .with_context(|| format!("packages/ohos/har/{name} is not plain JSON"))
    }
}

fn read(path: &str) -> Result<Vec<u8>> {
    fs::read(repository().join(path)).with_context(|| format!("cannot read {path}"))
}

/// At any depth, with `/` between folders on every system.
fn files_in(folder: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    let entries = fs::read_dir(repository().join(folder));
    for entry in entries.with_context(|| format!("cannot read {folder}"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            let within = files_in(&format!("{folder}/{name}"))?;
            files.extend(within.iter().map(|file| format!("{name}/{file}")));
        } else {
            files.push(name);
        }
    }
    Ok(files)
}
