//! Files that the page is fetching.

use emberloop_core::FileRequest;
use std::collections::BTreeMap;

/// The requests that are out, by the numbers that the page knows them by.
#[derive(Default)]
pub struct PendingFiles {
    files: BTreeMap<u32, FileRequest>,
    latest: u32,
}

impl PendingFiles {
    /// Gives a request its number.
    pub fn add(&mut self, file: FileRequest) -> u32 {
        self.latest = self.latest.wrapping_add(1);
        self.files.insert(self.latest, file);
        self.latest
    }

    /// The path that a request is for.
    pub fn path(&self, number: u32) -> Option<&str> {
        self.files.get(&number).map(|file| &*file.path)
    }

    /// The image that a request wants decoded, if it does.
    pub fn image(&self, number: u32) -> Option<&[u8]> {
        self.files.get(&number)?.image()
    }

    /// Takes back a request that has been answered.
    pub fn take(&mut self, number: u32) -> Option<FileRequest> {
        self.files.remove(&number)
    }
}
