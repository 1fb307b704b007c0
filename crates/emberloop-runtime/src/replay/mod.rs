//! A run as a small file: its seed, all that entered it, and hashes to check it by.
//!
//! | module | its job |
//! |---|---|
//! | `coder` | numbers to bits, with what is likely costing least |
//! | `format` | items to numbers |
//! | `file` | the checked chunks that a file is made of |
//! | `digest` | the hashes of a state and of its parts |
//! | `recorder`, `player` | a running game's side of writing and of reading |

mod coder;
mod digest;
mod file;
mod format;
mod player;
mod recorder;
#[cfg(test)]
mod tests;

pub(crate) use digest::State;
pub(crate) use format::{Header, snap};
pub use player::Divergence;
pub(crate) use player::Player;
pub use recorder::{Recorder, Recording};

use crate::Config;
use emberloop_core::{Error, Event, Result, SavedValues};
use file::{Reader, Stop};
use format::Item;
use std::fmt;
use std::sync::Arc;

/// Raise this with any change to the engine that makes the same input give another state.
pub(crate) const SIMULATION: u32 = 2;
const MAX_BYTES: usize = 64 << 20;
/// A day of constant touches has about half as many.
const MAX_ITEMS: u64 = 40_000_000;
const MAX_SAVED_VALUES: usize = 1 << 18;
const GAME_VERSION_NOTE: &str = "game version";

/// How a recording ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayEnding {
    /// The run was over, or the replay was taken while it went on.
    Whole,
    /// The game panicked in the last tick, or in the frame after it.
    Panic,
    /// The file stops early, as when the game was killed. It plays up to there.
    Cut,
}

/// A recorded run, which has been checked and can be played. Clones share it.
///
/// It keeps ten bits of each tick's state hash, so one time in a thousand a divergence is named a
/// tick too late. A state of over 20,000 numbers is hashed less often. One of over 200,000 is
/// hashed only rarely, unless the run has `--record`.
#[derive(Clone)]
pub struct Replay(Arc<Contents>);

struct Contents {
    bytes: Arc<[u8]>,
    header: Header,
    game_version: Option<String>,
    saved: SavedValues,
    ticks: u64,
    ending: ReplayEnding,
}

impl Replay {
    /// Reads a replay file's contents.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        check_length(bytes.len() as u64)?;
        let (header, mut reader) = Reader::open(bytes.clone()).map_err(Error::new)?;
        let (mut saved, mut records, mut items, mut events) = (Vec::new(), 0u64, 0, 0);
        let (mut game_version, mut has_save) = (None, false);
        let ending = loop {
            match reader.next().inspect(|item| items += item.weight()) {
                Ok(Item::Tick) => (records, events) = (records + 1, 0),
                // Each would be given a copy of every saved value.
                Ok(Item::Event(Event::Saves { .. })) if std::mem::replace(&mut has_save, true) => {
                    return Err(Error::new("it is damaged: it opens the save twice"));
                }
                Ok(Item::Event(_)) => events += 1,
                Ok(Item::Saved(key, json)) => saved.push((key, json.into())),
                Ok(Item::Note(name, text)) if name == GAME_VERSION_NOTE => {
                    game_version = Some(text)
                }
                Ok(Item::End(Some(_))) => break ReplayEnding::Whole,
                Ok(Item::End(None)) => break ReplayEnding::Panic,
                Ok(_) => {}
                Err(Stop::Cut) => break ReplayEnding::Cut,
                Err(Stop::Damaged(at)) => {
                    return Err(Error::new(format!(
                        "it is damaged in the chunk at byte {at}, after tick {}",
                        records.saturating_sub(1)
                    )));
                }
            }
            if items > MAX_ITEMS || events > 1 << 20 || saved.len() > MAX_SAVED_VALUES {
                return Err(Error::new(format!(
                    "it is over the limit of {MAX_ITEMS} ticks, hashes and events, or a million in one tick"
                )));
            }
        };
        let ticks = records.checked_sub(1).ok_or_else(|| Error::new(file::CUT_AT_START))?;
        Ok(Self(Arc::new(Contents { bytes, header, game_version, saved, ticks, ending })))
    }

    /// Reads a replay file. An error names it.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || {
            // Asked before opening, because opening a pipe would wait for ever.
            let metadata = std::fs::metadata(path)?;
            metadata.is_file().then_some(()).ok_or_else(|| Error::new("it is not a file"))?;
            check_length(metadata.len())?;
            Self::from_bytes(std::fs::read(path)?)
        };
        read().map_err(|error| Error::new(format!("{}: {error}", path.display())))
    }

    /// Whether a file begins as a replay does.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(&file::MAGIC[..10])
    }

    /// The contents of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The [id](crate::Config::id) of its game, or the title of one that has none.
    pub fn game(&self) -> &str {
        &self.0.header.game
    }

    /// The [version](crate::Config::version) of the game that recorded it, if that had one.
    pub fn game_version(&self) -> Option<&str> {
        self.0.game_version.as_deref()
    }

    /// The version of Emberloop that recorded it.
    pub fn engine_version(&self) -> &str {
        &self.0.header.engine
    }

    /// Whether it was recorded with another version of the simulation, and so may diverge.
    pub fn is_from_another_simulation(&self) -> bool {
        self.0.header.simulation != SIMULATION
    }

    /// The seed of its random numbers.
    pub fn seed(&self) -> u64 {
        self.0.header.seed
    }

    /// Its ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.header.tick_rate
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> u64 {
        self.0.ticks
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.ticks() as f64 / f64::from(self.tick_rate())
    }

    /// How it ends.
    pub fn ending(&self) -> ReplayEnding {
        self.0.ending
    }

    pub(crate) fn check_game(&self, game: &str) -> Result<()> {
        if self.game() != game {
            return Err(Error::new(format!(
                "the replay is of the game {:?}, and this is {game:?}",
                self.game()
            )));
        }
        Ok(())
    }

    /// Refuses another game's, and says what else the player of this one should know.
    pub(crate) fn introduce(&self, config: &Config) -> Result<()> {
        self.check_game(config.name())?;
        if let Some((then, now)) = self.game_version().zip(config.version.as_deref())
            && then != now
        {
            log::warn!(
                "the replay is from version {then:?} of the game, and this is {now:?}, so it may diverge"
            );
        }
        if self.is_from_another_simulation() {
            log::warn!(
                "the replay is from Emberloop {}, which simulates differently, so it may diverge",
                self.engine_version()
            );
        }
        match self.ending() {
            ReplayEnding::Whole => {}
            ReplayEnding::Cut => log::warn!(
                "the replay is cut short, and plays up to the cut at tick {}",
                self.ticks()
            ),
            ReplayEnding::Panic => {
                log::info!("the replay ends in a panic at tick {}", self.ticks())
            }
        }
        Ok(())
    }

    /// Its setup sees every value of the save that the game went on to read.
    fn complete(&self, event: &mut Event) {
        if let Event::Saves { values, .. } = event {
            values.clone_from(&self.0.saved);
        }
    }
}

fn check_length(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES as u64 {
        Err(Error::new("a replay may be at most 64 MiB"))
    } else {
        Ok(())
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("game", &self.game())
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
