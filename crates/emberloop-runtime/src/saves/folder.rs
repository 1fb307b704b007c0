//! Saves as files, written on a thread of their own.

use super::place::Place;
use super::{Merger, OpenSave, Store, Stored};
use emberloop_core::{SaveChanges, SaveProblem, SaveProblemKind};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(super) const COPIES: [&str; 2] = ["save.json", "save.backup.json"];
/// The rest after each write, so that a value which changes every tick does not wear out a phone.
const REST: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_secs(3);
/// Far over what is ever written.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// The save in a folder, which is made when there is first something to write.
pub fn open(place: impl Into<Place>, version: u32) -> OpenSave {
    let mut place = place.into();
    let (name, stored) = (place.folder.join(COPIES[0]).display().to_string(), read_both(&place));
    if stored.iter().any(|copy| matches!(copy, Ok(Some(_)))) {
        place.keep_aliases();
    }
    super::open(name, version, stored, |merger| {
        let writer = Some(Writer { place, merger });
        Box::new(FolderStore { writer, mailbox: Arc::default(), wake: None })
    })
}

fn read_both(place: &Place) -> [Stored; 2] {
    COPIES.map(|name| read(&place.folder.join(name)))
}

fn read(path: &Path) -> Stored {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() || found.len() > MAX_FILE_BYTES => {
            Err("it is no file of up to 16 MiB".into())
        }
        _ => fs::read(path).map(Some).map_err(|error| error.to_string()),
    }
}

/// Replaces a file whole or not at all, even if the power fails.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))?;
    // Windows cannot open a folder, and needs no more than the rename.
    let _ = path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
    Ok(())
}

/// Gives `bytes` the first free name of its kind, unless an earlier attempt has kept them.
fn set_aside(folder: &Path, kind: &str, bytes: &[u8]) -> io::Result<()> {
    let mut names = (1..).map(|number: u32| folder.join(format!("save.{kind}-{number}.json")));
    let is_free = |name: &Path| !name.exists();
    let name = names.find(|name| is_free(name) || fs::read(name).is_ok_and(|kept| kept == bytes));
    name.filter(|name| is_free(name)).map_or(Ok(()), |name| replace(&name, bytes))
}

struct Writer {
    place: Place,
    merger: Merger,
}

impl Writer {
    fn write(&mut self, changes: &SaveChanges) -> Result<(), SaveProblem> {
        let (folder, failure) = (&self.place.folder, |cause| self.merger.failure(&cause));
        fs::create_dir_all(folder).map_err(failure)?;
        // Two runs of a game take turns. Where locks are unknown, writing matters more.
        let turn = File::create(folder.join("save.lock")).map_err(failure)?;
        let _ = turn.lock();
        let draft = self.merger.draft(read_both(&self.place), changes)?;
        for (kind, bytes) in &draft.aside {
            set_aside(folder, kind, bytes).map_err(failure)?;
        }
        for name in COPIES {
            replace(&folder.join(name), draft.text.as_bytes()).map_err(failure)?;
        }
        self.merger.commit(draft);
        self.place.keep_aliases();
        Ok(())
    }

    /// Until `wakes` is closed. Each wake ends a rest.
    fn serve(mut self, mailbox: &Mailbox, wakes: &Receiver<bool>) {
        let mut failed = None;
        loop {
            let changes = mailbox.lock().begin();
            let mut rest = None;
            if let Some(changes) = changes.or(failed.take()) {
                let outcome = self.write(&changes);
                (failed, rest) =
                    if outcome.is_ok() { (None, Some(REST)) } else { (Some(changes), Some(RETRY)) };
                mailbox.lock().outcome = Some(outcome);
            }
            mailbox.lock().is_writing = false;
            mailbox.settled.notify_all();
            let deadline = rest.map(|rest| std::time::Instant::now() + rest);
            loop {
                let wait = deadline.map_or(Duration::MAX, |end| {
                    end.saturating_duration_since(std::time::Instant::now())
                });
                match wakes.recv_timeout(wait) {
                    Ok(is_urgent) if !is_urgent && deadline.is_some() => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                    _ => break,
                }
            }
        }
    }
}

#[derive(Default)]
struct Mailbox {
    state: Mutex<State>,
    settled: Condvar,
}

#[derive(Default)]
struct State {
    unwritten: Option<SaveChanges>,
    is_flush_wanted: bool,
    is_writing: bool,
    outcome: Option<Result<(), SaveProblem>>,
}

impl State {
    fn begin(&mut self) -> Option<SaveChanges> {
        (self.is_writing, self.is_flush_wanted) = (true, false);
        self.unwritten.take()
    }
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct FolderStore {
    /// Until the first write starts its thread.
    writer: Option<Writer>,
    mailbox: Arc<Mailbox>,
    /// Each wake says whether it is urgent.
    wake: Option<Sender<bool>>,
}

impl Store for FolderStore {
    fn write(&mut self, changes: SaveChanges) {
        self.mailbox.lock().unwritten = Some(changes);
        if let Some(writer) = self.writer.take() {
            let ((wake, wakes), mailbox) = (mpsc::channel(), self.mailbox.clone());
            match std::thread::Builder::new()
                .name("saves".into())
                .spawn(move || writer.serve(&mailbox, &wakes))
            {
                Ok(_) => self.wake = Some(wake),
                Err(error) => {
                    let message = format!("cannot start a thread to save on: {error}");
                    self.mailbox.lock().outcome =
                        Some(Err(SaveProblem::new(SaveProblemKind::NotWritten, message)));
                }
            }
        }
        self.wake.as_ref().map(|wake| wake.send(false));
    }

    fn flush(&mut self) {
        let Some(wake) = &self.wake else { return };
        self.mailbox.lock().is_flush_wanted = true;
        if wake.send(true).is_ok() {
            drop(self.mailbox.settled.wait_while(self.mailbox.lock(), |state| {
                state.is_flush_wanted || state.is_writing
            }));
        }
    }

    fn take_outcome(&mut self) -> Option<Result<(), SaveProblem>> {
        self.mailbox.lock().outcome.take()
    }
}

impl Drop for FolderStore {
    fn drop(&mut self) {
        self.flush();
        if let Some(Err(cause)) = self.take_outcome() {
            log::warn!("{cause}");
        }
    }
}
