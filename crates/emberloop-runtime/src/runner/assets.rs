//! The runner's side of loading and reloading files.

use super::Runner;
use emberloop_core::{Error, FileRequest, Result};
use emberloop_platform::BackgroundReader;
use std::collections::BTreeSet;

/// From an image file to its straight RGBA.
pub type DecodeImage = fn(&[u8]) -> Result<Vec<u8>, String>;

impl Runner {
    /// Whether the assets of setup and of `Game::start` are all in. One that failed ends the game.
    pub fn finish_loading(&mut self) -> Result<bool> {
        loop {
            self.read_files_now();
            if self.simulation.is_loaded() {
                return Ok(true);
            }
            let embedded = |path: &str| self.config.embedded_file(path).map(<[u8]>::to_vec);
            self.simulation.loader().supply_known(embedded);
            if self.simulation.loader().is_waiting() {
                return Ok(false);
            }
            self.simulation.finish_stage()?;
        }
    }

    /// The next asset file for the host to read.
    pub fn next_file(&mut self) -> Option<FileRequest> {
        loop {
            let file = self.simulation.loader().next_file()?;
            let at_hand = match file.image() {
                Some(image) => self.decode_image.map(|decode| decode(image)),
                None => self.config.embedded_file(&file.path).map(|bytes| Ok(bytes.to_vec())),
            };
            match at_hand {
                Some(contents) => self.supply(file, contents),
                None => return Some(file),
            }
        }
    }

    /// The share of the files asked for that have come, from 0 to 1.
    pub fn load_progress(&mut self) -> f32 {
        self.simulation.loader().file_progress()
    }

    /// Gives a file's contents, or why they cannot be had.
    pub fn supply(&mut self, file: FileRequest, contents: Result<Vec<u8>, String>) {
        self.simulation.loader().supply(file, contents);
    }

    /// Takes what `reader` has read, and gives it the files that are wanted.
    pub fn exchange_files(&mut self, reader: &mut BackgroundReader) {
        reader.answers().for_each(|(file, contents)| self.supply(file, contents));
        while let Some(file) = self.next_file() {
            reader
                .request(file)
                .into_iter()
                .for_each(|(file, contents)| self.supply(file, contents));
        }
    }

    pub(super) fn read_files_now(&mut self) {
        while self.folder.is_some()
            && let Some(file) = self.next_file()
        {
            let contents =
                self.folder.as_ref().map_or(Err(String::new()), |folder| folder.read(&file.path));
            self.supply(file, contents);
        }
    }

    /// The files whose change would be [reloaded](Self::reload).
    pub fn watched_files(&mut self) -> BTreeSet<String> {
        self.simulation.loader().watched_files()
    }

    /// Makes the assets of a file again. If it is broken they stay as they are, and the screen says
    /// why until it is mended.
    pub fn reload(
        &mut self,
        path: &str,
        read: impl Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Result<()> {
        let read = |path: &str| {
            self.config.embedded_file(path).map_or_else(|| read(path), |bytes| Ok(bytes.to_vec()))
        };
        let outcome = self.simulation.loader().reload(path, read);
        match &outcome {
            Ok(()) => {
                self.broken_files.remove(path);
                self.canvas = super::view::new_canvas(&self.config);
            }
            Err(error) => {
                log::error!("cannot reload {error}");
                self.broken_files.insert(path.into(), error.to_string());
            }
        }
        self.stale = true;
        outcome.map_err(|error| Error::new(format!("cannot reload {error}")))
    }
}
