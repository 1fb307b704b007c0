//! Reads asset files on another thread, so that a slow disk never holds up a frame.

use emberloop_core::FileRequest;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

/// A file's bytes, or why they cannot be had.
pub type FileContents = Result<Vec<u8>, String>;

type Read = Arc<dyn Fn(&str) -> FileContents + Send + Sync>;
type Answer = (FileRequest, FileContents);

/// Files that may be read and waiting to be decoded, which bounds the memory that they take.
const READ_AHEAD: usize = 64;

/// Reads files in the order of asking. Dropping it waits for its thread.
pub struct BackgroundReader {
    read: Read,
    /// The thread starts with the first file, and ends when these are dropped.
    channels: Option<(Sender<FileRequest>, Receiver<Answer>)>,
    thread: Option<JoinHandle<()>>,
}

impl BackgroundReader {
    /// One that gives each path to `read`.
    pub fn new(read: impl Fn(&str) -> FileContents + Send + Sync + 'static) -> Self {
        Self { read: Arc::new(read), channels: None, thread: None }
    }

    /// The files that have been read since the last call.
    pub fn answers(&self) -> impl Iterator<Item = Answer> {
        self.channels.iter().flat_map(|(_, answers)| answers.try_iter().take(READ_AHEAD))
    }

    /// Starts on a file. If no thread can be had, it is read at once and given back.
    pub fn request(&mut self, file: FileRequest) -> Option<Answer> {
        let (requests, _) =
            self.channels.get_or_insert_with(|| start(self.read.clone(), &mut self.thread));
        let mpsc::SendError(file) = requests.send(file).err()?;
        let contents = (self.read)(&file.path);
        Some((file, contents))
    }
}

/// What reads the files may belong to the host, so it must be gone when this is.
impl Drop for BackgroundReader {
    fn drop(&mut self) {
        self.channels = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn start(
    read: Read,
    thread: &mut Option<JoinHandle<()>>,
) -> (Sender<FileRequest>, Receiver<Answer>) {
    let (requests, queue) = mpsc::channel::<FileRequest>();
    let (answer, answers) = mpsc::sync_channel(READ_AHEAD);
    let work = move || {
        for file in queue {
            let contents = read(&file.path);
            if answer.send((file, contents)).is_err() {
                break;
            }
        }
    };
    *thread = std::thread::Builder::new().name("assets".into()).spawn(work).ok();
    (requests, answers)
}
