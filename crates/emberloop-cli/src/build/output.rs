//! A folder that a build writes to again and again, and that may hold the user's own files too.
//!
//! A record in the folder has the hash of each file as it was written. A file that has changed
//! since, or that the build never wrote, is the user's and is left alone.

use super::cannot;
use super::project::Project;
use emberloop::{Error, Result, StateHash};
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

const RECORD: &str = ".emberloop-build";
const RECORD_HEADING: &str = "emberloop build record, format 1";

pub enum Contents {
    Bytes(Vec<u8>),
    /// A file to copy, which is read only when it is written.
    File(PathBuf),
    /// Whatever an earlier build wrote there, if anything.
    Kept,
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl From<String> for Contents {
    fn from(text: String) -> Self {
        Self::Bytes(text.into())
    }
}

impl From<PathBuf> for Contents {
    fn from(path: PathBuf) -> Self {
        Self::File(path)
    }
}

pub struct Output {
    folder: PathBuf,
    /// By their paths within it, with `/` between the parts.
    files: BTreeMap<String, Contents>,
}

impl Output {
    /// Refuses a folder that the build itself reads.
    pub fn new(folder: &Path, project: &Project) -> Result<Self> {
        fs::create_dir_all(folder).map_err(cannot("create", folder))?;
        let real = fs::canonicalize(folder).map_err(cannot("read", folder))?;
        let is_source = |name: &str| {
            fs::canonicalize(project.root.join(name)).is_ok_and(|source| real.starts_with(source))
        };
        if real.join("emberloop.toml").exists()
            || ["assets", "src", "web"].into_iter().any(is_source)
        {
            return Err(Error::new(format!(
                "{} holds a game's source; give --out another folder",
                folder.display()
            )));
        }
        Ok(Self { folder: folder.into(), files: BTreeMap::new() })
    }

    pub fn add(&mut self, name: impl Into<String>, contents: impl Into<Contents>) {
        self.files.insert(name.into(), contents.into());
    }

    /// Leaves a file of an earlier build in place, unless it is added again.
    pub fn keep(&mut self, name: &str) {
        self.add(name, Contents::Kept);
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    /// Writes the files, and removes those of earlier builds that are not among them.
    pub fn write(self) -> Result<()> {
        let path = self.folder.join(RECORD);
        let text = fs::read_to_string(&path).unwrap_or_default();
        let entries = text.lines().filter_map(|line| {
            let (hash, name) = line.split_once(' ')?;
            let is_inside =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            Some((name.to_owned(), u64::from_str_radix(hash, 16).ok().filter(|_| is_inside)?))
        });
        let mut record = BTreeMap::from_iter(entries);
        // The record is saved even after a failure, so that what was written is still known.
        let outcome = self.update(&mut record);
        let lines = record.iter().map(|(name, hash)| format!("{hash:016x} {name}\n"));
        fs::write(&path, format!("{RECORD_HEADING}\n{}", lines.collect::<String>()))
            .map_err(cannot("write", &path))?;
        outcome
    }

    fn update(self, record: &mut BTreeMap<String, u64>) -> Result<()> {
        let hash_of = |path: &Path| match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(|bytes| Some(hash(&bytes))).map_err(cannot("read", path)),
        };
        for (name, written) in record.clone().into_iter().filter(|(name, _)| !self.has(name)) {
            let path = self.folder.join(&name);
            if hash_of(&path)? == Some(written) {
                fs::remove_file(&path).map_err(cannot("remove", &path))?;
            }
            record.remove(&name);
        }
        for (name, contents) in self.files {
            let bytes = match contents {
                Contents::Bytes(bytes) => bytes,
                Contents::Kept => continue,
                Contents::File(source) => fs::read(&source).map_err(cannot("read", &source))?,
            };
            let (path, new) = (self.folder.join(&name), hash(&bytes));
            let (found, written) = (hash_of(&path)?, record.get(&name).copied());
            if found.is_none() || (found == written && found != Some(new)) {
                let parent = path.parent().unwrap_or(&self.folder);
                fs::create_dir_all(parent).map_err(cannot("create", parent))?;
                fs::write(&path, bytes).map_err(cannot("write", &path))?;
            } else if found != Some(new) {
                if written != Some(new) {
                    log::warn!(
                        "{} has been edited, so it is left as it is; delete it to get the new one",
                        path.display()
                    );
                }
                continue;
            }
            record.insert(name, new);
        }
        Ok(())
    }
}

/// It is the same for a text file whose line endings a checkout has changed.
pub fn hash(bytes: &[u8]) -> u64 {
    std::str::from_utf8(bytes)
        .map_or_else(|_| bytes.state_hash(), |text| text.replace("\r\n", "\n").state_hash())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_replaces_and_removes_only_its_own_unchanged_files() {
        let folder = tempfile::tempdir().unwrap();
        let build = |files: &[(&str, &str)]| {
            let files =
                files.iter().map(|(name, text)| (name.to_string(), text.to_string().into()));
            Output { folder: folder.path().into(), files: files.collect() }.write().unwrap();
        };
        let edit = |name, text| fs::write(folder.path().join(name), text).unwrap();
        edit("theirs", "mine");
        build(&[
            ("a/kept", "1\n"),
            ("edited", "1"),
            ("gone", "1"),
            ("gone-edited", "1"),
            ("theirs", "1"),
        ]);
        edit("a/kept", "1\r\n");
        edit("edited", "mine");
        edit("gone-edited", "mine");
        (0..2).for_each(|_| build(&[("a/kept", "2"), ("edited", "2"), ("theirs", "2")]));
        let found = ["a/kept", "edited", "gone", "gone-edited", "theirs"]
            .map(|name| fs::read_to_string(folder.path().join(name)).unwrap_or_default());
        assert_eq!(found, ["2", "mine", "", "mine", "mine"]);
    }

    #[test]
    fn a_record_of_format_1_is_still_understood() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "1").unwrap();
        fs::write(
            folder.path().join(RECORD),
            "emberloop build record, format 1\n7d2381be20a0a047 old\n",
        )
        .unwrap();
        Output { folder: folder.path().into(), files: BTreeMap::new() }.write().unwrap();
        assert!(!folder.path().join("old").exists(), "{:016x}", hash(b"1"));
    }
}
