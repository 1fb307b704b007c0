//! Reads asset files on another thread, so that a slow disk never holds up a frame.

use crate::host::files::AssetFolder;
use crate::runner::Runner;
use emberloop_core::FileRequest;
use std::sync::mpsc::{self, Receiver, Sender};

type Answer = (FileRequest, Result<Vec<u8>, String>);

/// Files that may be read and waiting to be decoded, which bounds the memory that they take.
const READ_AHEAD: usize = 64;

pub(super) struct BackgroundReader {
    folder: AssetFolder,
    /// The thread starts with the first file, and ends when these are dropped.
    channels: Option<(Sender<FileRequest>, Receiver<Answer>)>,
}

impl BackgroundReader {
    pub fn new(folder: AssetFolder) -> Self {
        Self { folder, channels: None }
    }

    /// Hands the runner the files that have been read, and starts on those it now wants.
    pub fn exchange(&mut self, runner: &mut Runner) {
        for (file, contents) in
            self.channels.iter().flat_map(|(_, answers)| answers.try_iter().take(READ_AHEAD))
        {
            runner.supply(file, contents);
        }
        while let Some(file) = runner.next_file() {
            let (requests, _) = self.channels.get_or_insert_with(|| start(self.folder.clone()));
            if let Err(mpsc::SendError(file)) = requests.send(file) {
                let contents = self.folder.read(&file.path);
                runner.supply(file, contents);
            }
        }
    }
}

fn start(folder: AssetFolder) -> (Sender<FileRequest>, Receiver<Answer>) {
    let (requests, queue) = mpsc::channel::<FileRequest>();
    let (answer, answers) = mpsc::sync_channel(READ_AHEAD);
    // If no thread can be had, sending to it fails, and files are read on the spot.
    let _ = std::thread::Builder::new().name("assets".into()).spawn(move || {
        queue.into_iter().try_for_each(|file| {
            let contents = folder.read(&file.path);
            answer.send((file, contents)).ok()
        })
    });
    (requests, answers)
}
