//! A game project: its manifest, its library and its assets.

use super::cargo::cargo;
use super::output::Contents;
use super::{cannot, fonts};
use emberloop::{Error, Manifest, Result};
use emberloop_core::FOLDER_LISTING;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

const MANIFEST: &str = "emberloop.toml";
/// Deeper than this, a link has made a folder contain itself.
const MAX_DEPTH: usize = 32;

pub struct Project {
    /// The folder that holds `emberloop.toml` and `Cargo.toml`.
    pub root: PathBuf,
    pub manifest: Manifest,
    /// The name of the library, with `_` for `-`.
    pub library: String,
    /// Cargo's target folder.
    pub target_folder: PathBuf,
}

impl Project {
    /// The project in `folder`, or else in the current folder or the nearest one above it.
    pub fn find(folder: Option<&Path>) -> Result<Self> {
        let start = folder.unwrap_or(Path::new("."));
        let here = std::path::absolute(start).map_err(cannot("read", start))?;
        let mut places = here.ancestors().take(if folder.is_some() { 1 } else { usize::MAX });
        Self::open(places.find(|place| place.join(MANIFEST).exists()).ok_or_else(|| {
            Error::new(format!(
                "there is no {MANIFEST} in {}; run this in a game's folder",
                here.display()
            ))
        })?)
    }

    fn open(root: &Path) -> Result<Self> {
        let path = root.join(MANIFEST);
        let manifest = Manifest::parse(fs::read(&path).map_err(cannot("read", &path))?)?;
        let cargo_toml = root.join("Cargo.toml");
        let real_path = fs::canonicalize(&cargo_toml).map_err(cannot("read", &cargo_toml))?;
        let metadata = metadata(root)?;
        let is_this = |package: &&Value| {
            let path = package["manifest_path"].as_str().unwrap_or_default();
            fs::canonicalize(path).is_ok_and(|path| path == real_path)
        };
        let library = list(&metadata["packages"]).find(is_this).and_then(library_name);
        Ok(Self {
            root: root.into(),
            manifest,
            library: library.ok_or_else(|| {
                Error::new(format!(
                    "{} has no library. Move the game, with its emberloop::main!, to src/lib.rs",
                    cargo_toml.display()
                ))
            })?,
            target_folder: metadata["target_directory"].as_str().unwrap_or("target").into(),
        })
    }

    pub fn asset_folder(&self) -> PathBuf {
        self.root.join("assets")
    }

    /// Every asset, by the path that the game asks for. Fonts are cut down if the manifest says so.
    pub fn assets(&self) -> Result<Vec<(String, Contents)>> {
        let files = files_in(&self.asset_folder())?;
        let mut sources = self.manifest.font_characters.clone();
        let cuts_fonts = !sources.is_empty();
        let tables = files.iter().filter(|(_, path)| crate::file::is_string_table(path));
        sources.extend(tables.map(|(name, _)| format!("assets/{name}")));
        let characters = cuts_fonts.then(|| fonts::characters(&self.root, &sources)).transpose()?;
        let prepare = |(name, path): (String, PathBuf)| match &characters {
            Some(characters) if fonts::is_font(&name) => {
                Ok((name, fonts::subset(&path, characters)?.into()))
            }
            _ => Ok((name, path.into())),
        };
        let listings = folder_listings(&files);
        let others = files.into_iter().filter(|(name, _)| !listings.contains_key(name));
        let mut assets = others.map(prepare).collect::<Result<Vec<_>>>()?;
        assets.extend(listings.into_iter().map(|(name, listing)| (name, listing.into())));
        Ok(assets)
    }

    /// The contents of the manifest's icon, if it names one.
    pub fn icon(&self) -> Result<Option<Vec<u8>>> {
        let path = self.manifest.icon.as_ref().map(|icon| self.asset_folder().join(icon));
        path.map(|path| fs::read(&path).map_err(cannot("read the icon", &path))).transpose()
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn metadata(root: &Path) -> Result<Value> {
    let mut command = cargo(root);
    command.args(["metadata", "--no-deps", "--format-version", "1"]).stderr(Stdio::inherit());
    let output = command.output().map_err(super::cargo::missing_tool("cargo"))?;
    if !output.status.success() {
        return Err(Error::new(format!("cargo cannot read the project in {}", root.display())));
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn library_name(package: &Value) -> Option<String> {
    let is_library = |kind: &Value| kind.as_str().is_some_and(|kind| kind.ends_with("lib"));
    let target = list(&package["targets"]).find(|target| list(&target["kind"]).any(is_library))?;
    Some(target["name"].as_str()?.replace('-', "_"))
}

/// The files in and below a folder, if there is one, each by its path from there with `/` between
/// the parts. Hidden files, such as `.DS_Store`, are left out.
pub fn files_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    if folder.exists() {
        gather(folder, "", &mut files)?;
    }
    Ok(files)
}

fn gather(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> Result<()> {
    let refuse = |path: &Path, cause| Error::new(format!("{}: {cause}", path.display()));
    if prefix.matches('/').count() > MAX_DEPTH {
        return Err(refuse(folder, "folders are nested more than 32 deep"));
    }
    for entry in fs::read_dir(folder).map_err(cannot("read", folder))? {
        let entry = entry.map_err(cannot("read", folder))?;
        let path = entry.path();
        let name = entry
            .file_name()
            .into_string()
            .map_err(|_| refuse(&path, "its name is not Unicode"))?;
        if name.starts_with('.') {
            continue;
        }
        let kind = fs::metadata(&path).map_err(cannot("read", &path))?;
        if kind.is_dir() {
            gather(&path, &format!("{prefix}{name}/"), files)?;
        } else if kind.is_file() {
            files.push((format!("{prefix}{name}"), path));
        }
    }
    Ok(())
}

/// A listing of each folder that has a Tiled world, whose patterns pick maps by their names.
fn folder_listings(files: &[(String, PathBuf)]) -> BTreeMap<String, String> {
    let split = |(name, _): &(String, PathBuf)| {
        let (folder, name) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        (format!("{folder}{FOLDER_LISTING}"), name.to_owned())
    };
    let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
    for (listing, name) in files.iter().map(split) {
        folders.entry(listing).or_default().insert(name);
    }
    folders.retain(|_, names| names.iter().any(|name| name.to_lowercase().ends_with(".world")));
    folders
        .into_iter()
        .map(|(listing, names)| (listing, Vec::from_iter(names).join("\n")))
        .collect()
}
