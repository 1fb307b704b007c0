//! The file that is being edited, and the textures that it names.

use crate::build::{cannot, hash};
use crate::convert::{free_name, is_free};
use crate::file::{GivenFile, read};
use base64::prelude::*;
use emberloop::particles::Effect;
use emberloop::{Error, Image, Result};
use emberloop_core::{resolve_path, text};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

pub struct EditedFile {
    /// With no link left in it.
    path: PathBuf,
    /// Another tool's file is never written.
    is_foreign: bool,
    saving: Mutex<()>,
}

pub struct Save {
    /// The version that it may replace.
    version: String,
    text: String,
    textures: Vec<(String, Vec<u8>)>,
}

pub enum Saved {
    /// It now has this version.
    Written(String),
    /// Something else has changed it to this version.
    Changed(String),
    /// A texture cannot have its name, but could have another.
    NameTaken { texture: String, free: String },
}

impl Save {
    pub fn parse(body: &[u8]) -> Option<Self> {
        let body: Value = serde_json::from_slice(body).ok()?;
        let texture = |(name, digits): (&String, &Value)| {
            Some((name.clone(), BASE64_STANDARD.decode(digits.as_str()?).ok()?))
        };
        Some(Self {
            version: body["version"].as_str()?.into(),
            text: body["text"].as_str()?.into(),
            textures: body["textures"].as_object()?.iter().map(texture).collect::<Option<_>>()?,
        })
    }
}

fn version_of(bytes: &[u8]) -> String {
    if bytes.trim_ascii().is_empty() { String::new() } else { format!("{:016x}", hash(bytes)) }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn is_image(path: &Path) -> bool {
    has_ending(path, &["png", "jpg", "jpeg", "webp"])
}

impl EditedFile {
    pub fn open(given: PathBuf) -> Result<Self> {
        let fail =
            |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", given.display()));
        let path = match (given.canonicalize(), std::path::absolute(&given)) {
            (Ok(path), _) => path,
            (_, Ok(path)) if has_ending(&path, &["toml"]) => {
                let folder = path.with_file_name("").canonicalize();
                let folder = folder.map_err(|_| fail(&"there is no such folder"))?;
                folder.join(path.file_name().unwrap_or_default())
            }
            _ => return Err(fail(&"there is no such file, and a new one must end in .toml")),
        };
        let mut edited = Self { path, is_foreign: false, saving: Mutex::new(()) };
        let file = edited.holding(edited.contents()?)?;
        if emberloop_import::is_foreign(&file.bytes) {
            file.load::<Effect>()?;
            edited.is_foreign = true;
        } else {
            text::decode(&file.bytes).map_err(|cause| fail(&cause))?;
        }
        Ok(edited)
    }

    pub fn state(&self) -> Result<Value> {
        Ok(json!({
            "name": self.name(),
            "path": self.path.to_string_lossy().trim_start_matches(r"\\?\"),
            "version": version_of(&self.contents()?),
            "isForeign": self.is_foreign,
        }))
    }

    /// Itself, an image near it, or a file that it needs.
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        if name == self.name() {
            return self.contents().ok();
        }
        let path = self.path_of(name).filter(|path| self.is_foreign || is_image(path))?;
        let is_needed = || {
            let file = self.contents().and_then(|bytes| self.holding(bytes));
            file.is_ok_and(|file| {
                file.load::<Effect>().is_ok() && file.inputs.take().contains(&path)
            })
        };
        (is_image(&path) && self.may_hold(&path) || is_needed()).then(|| read(&path).ok())?
    }

    /// Writes the effect and its new textures, or else nothing.
    pub fn save(&self, Save { version, text, textures }: &Save) -> Result<Saved> {
        let _alone = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.contents()?;
        if self.is_foreign {
            return Err(cannot("write", &self.path)(io::Error::other("it is another tool's file")));
        }
        if version_of(&old) != *version {
            return Ok(Saved::Changed(version_of(&old)));
        }
        let file = self.holding(like(&old, text))?;
        if emberloop_import::is_foreign(&file.bytes) {
            return Err(file.fail("only Emberloop's format is saved"));
        }
        file.load::<Effect>()?;

        let mut new_files = Vec::new();
        for (name, bytes) in textures {
            let path = self.path_of(name).filter(|path| file.inputs.borrow().contains(path));
            let path = path.filter(|path| is_image(path) && Image::decode(bytes).is_ok());
            let path =
                path.ok_or_else(|| file.fail(format!("{name} is not an image that it names")))?;
            if read(&path).is_ok_and(|found| found == *bytes) {
                continue;
            }
            if !is_free(&path, bytes) || !self.may_hold(&path) {
                let like = self.path.with_file_name(path.file_name().unwrap_or_default());
                let is_other =
                    |free: &str| file.inputs.borrow().contains(&like.with_file_name(free));
                let free = free_name(&like, bytes, is_other);
                return Ok(Saved::NameTaken { texture: name.clone(), free });
            }
            new_files.push((path, bytes));
        }

        let ready = self.stage(&file.bytes).map_err(cannot("write", &self.path))?;
        for (path, bytes) in new_files {
            let write = || {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::File::create_new(&path)?.write_all(bytes)
            };
            write().map_err(cannot("write", &path))?;
        }
        // Again, since decoding the textures takes a while.
        let now = version_of(&self.contents()?);
        if now != *version {
            return Ok(Saved::Changed(now));
        }
        ready.persist(&self.path).map_err(io::Error::from).map_err(cannot("write", &self.path))?;
        Ok(Saved::Written(version_of(&file.bytes)))
    }

    /// A whole copy to put in its place, so that no game reads half of it and a full disk loses nothing.
    fn stage(&self, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
        let create = |path: &Path| fs::File::create_new(path);
        let mut ready = tempfile::Builder::new().make_in(self.folder(), create)?;
        ready.write_all(bytes)?;
        ready.as_file().sync_all()?;
        if let Ok(old) = self.path.metadata() {
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            ready.as_file().set_permissions(old.permissions())?;
        }
        Ok(ready)
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn contents(&self) -> Result<Vec<u8>> {
        if self.path.symlink_metadata().is_err_and(|it| it.kind() == io::ErrorKind::NotFound) {
            return Ok(Vec::new());
        }
        GivenFile::read(self.path.clone()).map(|file| file.bytes)
    }

    fn holding(&self, bytes: Vec<u8>) -> Result<GivenFile> {
        GivenFile::new(self.path.clone(), bytes).in_project(None)
    }

    fn path_of(&self, name: &str) -> Option<PathBuf> {
        let file = self.holding(Vec::new()).ok()?;
        Some(file.folder().join(resolve_path(&file.loaded_name(), name).ok()?))
    }

    /// Whether a file is, or would be, within its folder, or the `assets` that this is in.
    fn may_hold(&self, path: &Path) -> bool {
        let assets = self.folder().ancestors().find(|folder| folder.ends_with("assets"));
        let real = path.ancestors().find_map(|folder| folder.canonicalize().ok());
        real.is_some_and(|real| real.starts_with(assets.unwrap_or(self.folder())))
    }
}

/// The text, with the line endings and byte order mark that the file has had.
fn like(old: &[u8], text: &str) -> Vec<u8> {
    let text =
        text::normalize(text).replace('\n', if old.contains(&b'\r') { "\r\n" } else { "\n" });
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match old {
        [0xff, 0xfe, ..] => units.flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => units.flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}
