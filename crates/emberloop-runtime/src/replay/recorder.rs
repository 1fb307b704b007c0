//! Writes a run down as it goes.

use super::digest::{Digest, State};
use super::file::{MAGIC, Writer};
use super::format::{Header, Item};
use super::{GAME_VERSION_NOTE, MAX_BYTES, MAX_ITEMS};
use emberloop_core::{Error, Result, SavesRead, TickRecord};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

/// How much hashing a tick may cost on average. A larger state is hashed less often.
const WORDS_A_TICK: u64 = 20_000;
/// Hashing more than this at once would show as a stutter, so it is done ever more rarely.
const WORDS_AT_ONCE: u64 = 200_000;

/// Where a recording goes. By default it only stays in memory.
#[derive(Default)]
pub struct Recording {
    /// A file that is added to every second.
    pub file: Option<PathBuf>,
    /// Where to leave it after a panic, or when the player asks.
    pub folder: Option<PathBuf>,
    /// Whether to hash even a huge state.
    pub is_thorough: bool,
    /// The runner fills it in.
    pub game_version: Option<String>,
}

/// Writes down a run, tick by tick.
pub struct Recorder {
    tape: Tape,
    plan: Recording,
    /// With how much of the tape it has.
    file: Option<(File, usize)>,
    ticks_a_chunk: u64,
    next_check: u64,
    is_finished: bool,
}

#[derive(Clone)]
struct Tape {
    writer: Writer,
    digest: Digest,
    named_parts: usize,
    saves_read: SavesRead,
    written_saves: usize,
    weight: u64,
    is_full: bool,
}

impl Tape {
    fn write(&mut self, item: Item) {
        self.weight += item.weight();
        self.writer.writing().item(&item);
    }

    fn note_saves(&mut self) {
        let read = self.saves_read.lock().unwrap_or_else(PoisonError::into_inner);
        for (key, json) in &read[std::mem::replace(&mut self.written_saves, read.len())..] {
            self.writer.writing().item(&Item::Saved(key.clone(), json.to_string()));
        }
    }

    fn note_parts(&mut self) {
        for name in Vec::from_iter(self.digest.names().skip(self.named_parts)) {
            self.write(Item::Part(name));
            self.named_parts += 1;
        }
        let bytes = self.digest.take();
        self.write(Item::Parts(bytes));
    }

    /// With no hash, the game has panicked.
    fn end(mut self, hash: Option<u64>) -> Vec<u8> {
        if !self.is_full {
            self.note_saves();
            self.note_parts();
            self.write(Item::End(hash));
            let before = self.writer.bytes.len();
            self.writer.end_chunk();
            // Large answers in its last second must not make a replay that cannot be opened.
            if self.writer.bytes.len() > MAX_BYTES {
                self.writer.bytes.truncate(before);
            }
        }
        self.writer.bytes
    }
}

impl Recorder {
    pub(crate) fn new(plan: Recording, header: &Header, saves_read: SavesRead) -> Result<Self> {
        let create = |path: &PathBuf| {
            create(path)
                .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
        };
        let mut writer = Writer::new(header);
        if let Some(version) = &plan.game_version {
            writer.writing().item(&Item::Note(GAME_VERSION_NOTE.into(), version.clone()));
        }
        Ok(Self {
            tape: Tape {
                writer,
                digest: Digest::default(),
                named_parts: 0,
                saves_read,
                written_saves: 0,
                weight: 0,
                is_full: false,
            },
            file: plan.file.as_ref().map(create).transpose()?.map(|file| (file, 0)),
            plan,
            ticks_a_chunk: header.tick_rate.into(),
            next_check: 0,
            is_finished: false,
        })
    }

    /// It comes before the game sees the record, so that a panic finds it written.
    pub(crate) fn before(&mut self, record: &TickRecord) {
        if !self.tape.is_full {
            record.events.iter().for_each(|event| self.tape.writer.writing().event(event));
            self.tape.weight += record.events.len() as u64;
            self.tape.write(Item::Tick);
        }
    }

    pub(crate) fn after(&mut self, state: State) {
        if self.tape.is_full {
            return;
        }
        self.tape.note_saves();
        if state.tick >= self.next_check {
            let (bits, words) = self.tape.digest.observe(state);
            self.tape.write(Item::Check(bits));
            let longest = 10 * self.ticks_a_chunk;
            let wait = match words > WORDS_AT_ONCE && !self.plan.is_thorough {
                true => state.tick.max(longest),
                false => words.div_ceil(WORDS_A_TICK).clamp(1, longest),
            };
            self.next_check = state.tick + wait;
        }
        if state.tick.is_multiple_of(self.ticks_a_chunk) {
            self.tape.note_parts();
            let before = self.tape.writer.bytes.len();
            self.tape.writer.end_chunk();
            // The margins are for the end, and for the saved values.
            if self.tape.writer.bytes.len() > MAX_BYTES - (4 << 20)
                || self.tape.weight > MAX_ITEMS - (1 << 20)
            {
                log::warn!("the replay has reached its limit, and ends here");
                self.tape.writer.bytes.truncate(before);
                self.tape.is_full = true;
            }
            // The end tries again, and reports it if it still fails.
            let _ = append(&mut self.file, &self.tape.writer.bytes, &self.plan);
        }
    }

    /// The replay so far. With no hash, the game has panicked.
    pub fn bytes(&self, hash: Option<u64>) -> Vec<u8> {
        self.tape.clone().end(hash)
    }

    /// Completes its file, if it has one.
    pub fn finish(&mut self, hash: u64) -> Result<()> {
        if std::mem::replace(&mut self.is_finished, true) || self.file.is_none() {
            return Ok(());
        }
        let bytes = self.bytes(Some(hash));
        append(&mut self.file, &bytes, &self.plan)
    }

    /// Writes the replay so far into its folder, and says where.
    pub fn leave(&self, name: &str, hash: Option<u64>) -> Option<PathBuf> {
        let folder = self.plan.folder.as_ref()?;
        let path = folder.join(name);
        let written =
            std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, self.bytes(hash)));
        written.inspect_err(|cause| log::warn!("cannot write {}: {cause}", path.display())).ok()?;
        log::info!("the replay is in {}", path.display());
        Some(path)
    }
}

/// A slip of the hand, such as `--record fire.toml`, must not cost that file.
fn create(path: &Path) -> io::Result<File> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    }
    if !MAGIC.starts_with(&start) {
        return Err(io::Error::other("it is there already, and is not a replay"));
    }
    File::create(path)
}

/// Writes whatever the file lacks of `bytes`.
fn append(file: &mut Option<(File, usize)>, bytes: &[u8], plan: &Recording) -> Result<()> {
    let (Some((file, written)), Some(path)) = (file, &plan.file) else { return Ok(()) };
    while *written < bytes.len() {
        let count = file.write(&bytes[*written..]).and_then(|count| {
            if count > 0 { Ok(count) } else { Err(io::ErrorKind::WriteZero.into()) }
        });
        *written += count
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))?;
    }
    Ok(())
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if !std::thread::panicking() || self.is_finished {
            return;
        }
        let bytes = self.bytes(None);
        match (append(&mut self.file, &bytes, &self.plan), &self.plan.file) {
            (Ok(()), Some(path)) => log::info!("the replay is in {}", path.display()),
            _ => _ = self.leave("crash.replay", None),
        }
    }
}
