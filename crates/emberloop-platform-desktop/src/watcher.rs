//! Notices when a file of the asset folder has been saved.
//!
//! It asks after the few files that have been loaded. Unlike the system's notifications, that
//! works the same with editors that save by renaming, and on shared and network folders.

use emberloop_platform::AssetFolder;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(100);

type Stamp = Option<(SystemTime, u64)>;

/// An asset folder that remembers how each file looked when it was read. Clones share that.
#[derive(Clone)]
pub struct WatchedFolder {
    folder: AssetFolder,
    /// Each file as it was loaded, and as it was last seen.
    stamps: Arc<Mutex<BTreeMap<String, [Stamp; 2]>>>,
    next_look: Duration,
}

impl WatchedFolder {
    /// Watches whatever is read from `folder` through it.
    pub fn new(folder: AssetFolder) -> Self {
        Self { folder, stamps: Arc::default(), next_look: Duration::ZERO }
    }

    /// Reads a file. It is stamped first, so that no later save is missed, however soon it comes.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let stamp = self.folder.stamp(path);
        self.stamps().entry(path.into()).or_insert([stamp; 2]);
        self.folder.read(path)
    }

    /// Those of `files` that have been saved since they were read. It looks only now and then.
    pub fn saved_files(
        &mut self,
        now: Duration,
        files: impl FnOnce() -> BTreeSet<String>,
    ) -> Vec<String> {
        if now < self.next_look {
            return Vec::new();
        }
        let files = files();
        self.next_look = now + INTERVAL * (1 + files.len() as u32 / 200);
        files.into_iter().filter(|path| self.was_saved(path)).collect()
    }

    /// A file counts as saved once it has looked the same twice, so that half a save is not read.
    fn was_saved(&self, path: &str) -> bool {
        let stamp = self.folder.stamp(path);
        self.stamps().get_mut(path).is_some_and(|[loaded, seen]| {
            std::mem::replace(seen, stamp) == stamp && std::mem::replace(loaded, stamp) != stamp
        })
    }

    fn stamps(&self) -> MutexGuard<'_, BTreeMap<String, [Stamp; 2]>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_before_the_first_look_is_noticed_once() {
        let home = tempfile::tempdir().unwrap();
        let save = |text: &str| std::fs::write(home.path().join("fire.toml"), text).unwrap();
        let folder =
            WatchedFolder::new(AssetFolder::find(Some(home.path().into()), Default::default()));
        save("red");
        assert_eq!(folder.read("fire.toml").unwrap(), b"red");
        save("blue");
        assert_eq!([(); 4].map(|()| folder.was_saved("fire.toml")), [false, true, false, false]);
    }
}
