//! A file named on the command line, read as a game would, with its folder as the asset folder.

use emberloop::{Asset, Decode, Error, Result};
use emberloop_core::Loader;
use std::cell::RefCell;
use std::io::Read;
use std::path::{Path, PathBuf};

/// More than any effect or texture may be, so that their own limits give the message.
const MOST_BYTES: u64 = 512 << 20;

pub struct GivenFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Itself, and the files that loading it has asked for.
    pub inputs: RefCell<Vec<PathBuf>>,
}

impl GivenFile {
    pub fn read(path: PathBuf) -> Result<Self> {
        let bytes =
            read(&path).map_err(|cause| Error::new(format!("{}: {cause}", path.display())))?;
        Ok(Self { inputs: vec![path.clone()].into(), path, bytes })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Its name, unless that is one which an asset cannot have.
    pub fn asset_name(&self) -> Option<&str> {
        let name = self.path.file_name()?.to_str()?;
        (!name.contains(|letter: char| letter.is_control() || ":\\".contains(letter)))
            .then_some(name)
    }

    pub fn fail(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.path.display()))
    }

    /// It has loaded, and its warnings have not been logged.
    pub fn load<T: Decode>(&self) -> Result<Asset<T>> {
        let name = self.asset_name().unwrap_or("file");
        let contents = |wanted: &str| match wanted == name {
            true => Ok(self.bytes.clone()),
            false => {
                let path = self.folder().join(wanted);
                self.inputs.borrow_mut().push(path.clone());
                read(&path).map_err(|cause| cause.to_string())
            }
        };
        Loader::load_now(name, contents).map_err(|error| self.fail(error.cause()))
    }

    /// Loads it, logs its warnings, and gives the value and them to `work`.
    pub fn with<T: Decode, R>(&self, work: impl FnOnce(&T, &[String]) -> Result<R>) -> Result<R> {
        let asset = self.load::<T>()?;
        asset.warnings().iter().for_each(|warning| log::warn!("{}", self.fail(warning)));
        work(asset.get().ok_or_else(|| self.fail("it did not load"))?, asset.warnings())
    }
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let plainly = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => std::io::Error::other("there is no such file"),
        _ => error,
    };
    // Asked before opening, because opening a pipe would wait for ever.
    let metadata = std::fs::metadata(path).map_err(plainly)?;
    if !metadata.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    if metadata.len() > MOST_BYTES {
        return Err(std::io::Error::other(format!("it is over {} MiB", MOST_BYTES >> 20)));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
