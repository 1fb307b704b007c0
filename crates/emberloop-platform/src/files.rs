//! Assets from a folder on disk.

use emberloop_core::FOLDER_LISTING;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const MAX_MEBIBYTES: u64 = 512;

/// The files that a run has read, which none of its outputs may replace. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Mutex<BTreeSet<PathBuf>>>);

impl Inputs {
    /// Counts a file among them.
    pub fn add(&self, file: &Path) {
        if let (Ok(file), Ok(mut files)) = (fs::canonicalize(file), self.0.lock()) {
            files.insert(file);
        }
    }

    /// Fails if `output` is one of them, by whatever path.
    pub fn check(&self, output: &Path) -> io::Result<()> {
        match (fs::canonicalize(output), self.0.lock()) {
            (Ok(file), Ok(files)) if files.contains(&file) => {
                Err(io::Error::other("the run reads that file, and would replace it"))
            }
            _ => Ok(()),
        }
    }
}

/// What a folder's [`FOLDER_LISTING`] has in it.
pub fn list_folder(folder: &Path) -> io::Result<Vec<u8>> {
    let files = fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file());
    let names = BTreeSet::from_iter(files.filter_map(|entry| entry.file_name().into_string().ok()));
    Ok(Vec::from_iter(names).join("\n").into_bytes())
}

/// A folder of assets.
#[derive(Clone)]
pub struct AssetFolder(PathBuf, Inputs);

impl AssetFolder {
    /// The configured folder, or the first `assets` that exists: in the project that Cargo is
    /// running, beside the program, or in the working directory. What it reads joins `inputs`.
    pub fn find(configured: Option<PathBuf>, inputs: Inputs) -> Self {
        let folder = configured.unwrap_or_else(|| {
            let project =
                std::env::var_os("CARGO_MANIFEST_DIR").map(|dir| PathBuf::from(dir).join("assets"));
            let beside =
                std::env::current_exe().ok().map(|program| program.with_file_name("assets"));
            [project, beside]
                .into_iter()
                .flatten()
                .find(|dir| dir.is_dir())
                .unwrap_or_else(|| "assets".into())
        });
        Self(folder, inputs)
    }

    /// The contents of a file within it, or why they cannot be had.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read_file(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => format!("there is no such file in {}", self.0.display()),
            _ => error.to_string(),
        })
    }

    /// When a file was last changed, and its length.
    pub fn stamp(&self, path: &str) -> Option<(std::time::SystemTime, u64)> {
        let metadata = fs::metadata(self.0.join(path)).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn read_file(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.0.join(path);
        if let Some(folder) = path.parent().filter(|_| path.ends_with(FOLDER_LISTING)) {
            return list_folder(folder);
        }
        // Asked before opening, because opening a pipe would wait for ever.
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        self.1.add(&path);
        check_length(metadata.len()).map_err(io::Error::other)?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(MAX_MEBIBYTES << 20).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Fails if a file of this length is too large to be an asset.
pub fn check_length(bytes: u64) -> Result<(), String> {
    if bytes > MAX_MEBIBYTES << 20 {
        Err(format!("it is over the limit of {MAX_MEBIBYTES} MiB"))
    } else {
        Ok(())
    }
}
