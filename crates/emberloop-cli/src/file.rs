//! A file named on the command line, read as a game would, with its folder as the asset folder.

use emberloop::{Asset, Decode, Error, Result};
use emberloop_core::{FOLDER_LISTING, Loader};
use std::cell::RefCell;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

/// More than any effect or texture may be, so that their own limits give the message.
const MOST_BYTES: u64 = 512 << 20;
const FOLDERS_UP: usize = 3;

pub struct GivenFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Itself, and the files that loading it has asked for.
    pub inputs: RefCell<Vec<PathBuf>>,
    /// The asset folder, and the way from there to its own, if the two differ.
    project: Option<(PathBuf, String)>,
}

impl GivenFile {
    pub fn read(path: PathBuf) -> Result<Self> {
        let bytes =
            read(&path).map_err(|cause| Error::new(format!("{}: {cause}", path.display())))?;
        Ok(Self::new(path, bytes))
    }

    /// One that is taken to hold these bytes.
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { inputs: vec![path.clone()].into(), path, bytes, project: None }
    }

    /// Lets it name files above its folder, as maps do: within `assets` if that is given, or else
    /// within the `assets` that it is in, or a few folders up.
    pub fn in_project(mut self, assets: Option<PathBuf>) -> Result<Self> {
        let real = |path: &Path| {
            path.canonicalize().map_err(|cause| Error::new(format!("{}: {cause}", path.display())))
        };
        let own = real(self.folder())?;
        let named = own.ancestors().find(|folder| folder.ends_with("assets"));
        let near = own.ancestors().take(1 + FOLDERS_UP).filter(|folder| folder.parent().is_some());
        let root = assets.map_or_else(
            || Ok(named.or(near.last()).unwrap_or(&own).into()),
            |given| real(&given),
        )?;
        let way = own
            .strip_prefix(&root)
            .map_err(|_| self.fail(format_args!("it is not within {}", root.display())))?;
        let way = way
            .iter()
            .map(|part| Some(format!("{}/", plain_name(part)?)))
            .collect::<Option<String>>();
        self.project = way.map(|way| (root, way));
        Ok(self)
    }

    /// The asset folder.
    pub fn folder(&self) -> &Path {
        let own = self.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        self.project.as_ref().map(|(root, _)| &**root).or(own).unwrap_or(Path::new("."))
    }

    /// Its path within the asset folder, unless its name is one which an asset cannot have.
    pub fn asset_name(&self) -> Option<String> {
        Some(self.in_its_folder(plain_name(self.path.file_name()?)?))
    }

    /// The path that it is loaded as.
    pub fn loaded_name(&self) -> String {
        self.asset_name().unwrap_or_else(|| self.in_its_folder("file"))
    }

    fn in_its_folder(&self, name: &str) -> String {
        format!("{}{name}", self.project.as_ref().map_or("", |(_, way)| way))
    }

    pub fn fail(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.path.display()))
    }

    /// It has loaded, and its warnings have not been logged.
    pub fn load<T: Decode>(&self) -> Result<Asset<T>> {
        let name = &self.loaded_name();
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

/// A Fluent file has no signature: nearly any `key = value` text is one.
pub fn is_string_table(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ftl"))
}

fn plain_name(name: &OsStr) -> Option<&str> {
    name.to_str()
        .filter(|name| !name.contains(|letter: char| letter.is_control() || ":\\".contains(letter)))
}

pub fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    if let Some(folder) = path.parent().filter(|_| path.ends_with(FOLDER_LISTING)) {
        return emberloop_platform::list_folder(folder);
    }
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
