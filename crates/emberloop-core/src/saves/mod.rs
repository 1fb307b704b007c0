//! The values that a game keeps between runs, as the simulation sees them.

mod finite;
mod lenient;
mod problem;

pub use problem::{SaveProblem, SaveProblemKind};

use lenient::Fit;
use serde_core::{Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Two copies of this fit in what a browser allows a site.
const MAX_BYTES: usize = 1 << 20;

/// Keys, each with its value as JSON.
pub type SavedValues = Vec<(String, Arc<str>)>;

/// The values of earlier runs that the game has looked at, which are all that a replay needs. Of
/// two with one key, the later counts.
pub type SavesRead = Arc<Mutex<SavedValues>>;

/// What a run wants kept. Each takes the place of the one before.
#[derive(Clone, Debug, Default)]
pub struct SaveChanges {
    /// Every value that it has.
    pub values: SavedValues,
    /// The values of earlier runs that it has replaced without having read all of them.
    pub replaced: SavedValues,
}

/// Values by name that outlast the run, as `tick.saves`. They are of any type that `serde` can
/// write as JSON, which leaves out NaN and infinity.
///
/// All are there from setup on. Changes are written in the background, and at once when the game is
/// hidden or closed.
#[derive(Debug, Default)]
pub struct Saves {
    entries: BTreeMap<String, Entry>,
    bytes: usize,
    version: Option<u32>,
    /// What the host has found.
    pub(crate) problem: Option<SaveProblem>,
    /// The latest key that was too large to set.
    too_large: Option<(String, SaveProblem)>,
    replaced: SavedValues,
    replaced_problem: Option<SaveProblem>,
    read: SavesRead,
    is_changed: bool,
    /// The keys that have been warned of, since a game may set one in every tick.
    refused: BTreeSet<String>,
}

#[derive(Debug)]
struct Entry {
    json: Arc<str>,
    is_from_earlier_run: bool,
    seen: Mutex<Seen>,
}

#[derive(Debug)]
struct Seen {
    known: Known,
    /// The best that any reading has done, since a game may try several types.
    fit: Option<Fit>,
}

/// How much of a value a replay has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Known {
    Nothing,
    Length,
    Whole,
}

impl Entry {
    fn new(json: Arc<str>, is_from_earlier_run: bool) -> Self {
        let known = if is_from_earlier_run { Known::Nothing } else { Known::Whole };
        Self { json, is_from_earlier_run, seen: Seen { known, fit: None }.into() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        lock(&self.seen)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a value takes in the file, with its punctuation.
fn size(key: &str, json: &str) -> usize {
    key.len() + json.len() + 10
}

impl Saves {
    /// The value of `key`. There is none if it is not a `T`, and the log then says so.
    ///
    /// A field that `T` has gained since, and that has no `#[serde(default)]`, is zero, false,
    /// empty or its enum's first variant. For other defaults, use [`get_or`](Self::get_or).
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.read(key, || None)
    }

    /// The value of `key`, or else `default`, which also gives any field that `T` has gained since.
    pub fn get_or<T: Serialize + DeserializeOwned>(&self, key: &str, default: T) -> T {
        self.read(key, || serde_json::to_string(&default).ok()).unwrap_or(default)
    }

    fn read<T: DeserializeOwned>(
        &self,
        key: &str,
        defaults: impl FnOnce() -> Option<String>,
    ) -> Option<T> {
        let entry = self.entries.get(key)?;
        let mut seen = entry.seen();
        if std::mem::replace(&mut seen.known, Known::Whole) != Known::Whole {
            lock(&self.read).push((key.into(), entry.json.clone()));
        }
        let (value, fit) = match serde_json::from_str(&entry.json) {
            Ok(value) if seen.fit == Some(Fit::Whole) || !entry.is_from_earlier_run => {
                (Some(value), Fit::Whole)
            }
            // Only the lenient reader tells whether a field was passed over.
            Ok(value) => {
                (Some(value), lenient::read::<T>(&entry.json, None).map_or(Fit::Whole, |it| it.1))
            }
            Err(error) => match lenient::read(&entry.json, defaults().as_deref()) {
                Some((value, fit)) => (Some(value), fit),
                None => {
                    if seen.fit.is_none() {
                        let name = std::any::type_name::<T>();
                        log::warn!("the saved {key:?} is not a {name}: {error}");
                    }
                    (None, Fit::Unread)
                }
            },
        };
        seen.fit = seen.fit.max(Some(fit));
        value
    }

    /// Gives `key` a value. Setting the one that it has writes nothing.
    ///
    /// It gives false for a value that JSON cannot hold, such as one with a NaN or an infinity in
    /// it, and for one that would take the save over 1 MiB. The old value then stays, and the log
    /// says why.
    pub fn set(&mut self, key: &str, value: impl Serialize) -> bool {
        let json = finite::to_json(&value).map_err(|error| error.to_string());
        let outcome = json.and_then(|json| self.insert(key, json));
        if let Err(cause) = &outcome
            && self.refused.insert(key.into())
        {
            log::warn!("{key:?} cannot be saved: {cause}");
        }
        outcome.is_ok()
    }

    fn insert(&mut self, key: &str, json: String) -> Result<(), String> {
        let old = self.entries.get(key);
        let bytes = self.bytes - old.map_or(0, |old| size(key, &old.json)) + size(key, &json);
        if bytes > MAX_BYTES {
            self.record_lengths();
            if bytes > self.bytes {
                let cause =
                    format!("with its {} bytes the save is over the limit of 1 MiB", json.len());
                let message = format!("{key:?} is not saved: {cause}");
                let problem = SaveProblem::new(SaveProblemKind::NotWritten, message);
                self.too_large = Some((key.into(), problem));
                return Err(cause);
            }
        }
        self.too_large.take_if(|(large, _)| large == key);
        if let Some(same) = old.filter(|old| *old.json == json) {
            // A replay knows this value from now on without being told, and takes it for a new one.
            let is_new_to_replay = same.seen().known != Known::Whole;
            if is_new_to_replay {
                let entry = Entry::new(same.json.clone(), false);
                self.entries.insert(key.into(), entry);
            }
            return Ok(());
        }
        self.forget(key);
        self.entries.insert(key.into(), Entry::new(json.into(), false));
        (self.bytes, self.is_changed) = (bytes, true);
        Ok(())
    }

    /// A replay must meet the limit where the run did. It gets blanks for what the game never read.
    fn record_lengths(&self) {
        for (key, entry) in &self.entries {
            let mut seen = entry.seen();
            if seen.known == Known::Nothing {
                seen.known = Known::Length;
                lock(&self.read).push((key.clone(), " ".repeat(entry.json.len()).into()));
            }
        }
    }

    /// Forgets `key`.
    pub fn remove(&mut self, key: &str) {
        self.too_large.take_if(|(large, _)| large == key);
        self.forget(key);
    }

    /// Forgets every value.
    pub fn clear(&mut self) {
        self.too_large = None;
        Vec::from_iter(self.entries.keys().cloned()).iter().for_each(|key| self.forget(key));
    }

    fn forget(&mut self, key: &str) {
        let Some(entry) = self.entries.remove(key) else { return };
        self.bytes -= size(key, &entry.json);
        self.is_changed = true;
        let fit = entry.seen().fit;
        let Some(fit) = fit.filter(|fit| entry.is_from_earlier_run && *fit != Fit::Whole) else {
            return;
        };
        self.replaced.push((key.into(), entry.json));
        if fit < Fit::Spare {
            let message = format!(
                "the saved {key:?} could not be read in full; it is set aside, and replaced"
            );
            log::warn!("{message}");
            self.replaced_problem = Some(SaveProblem::new(SaveProblemKind::Replaced, message));
        }
    }

    /// The `Config::save_version` of the run that wrote the save which this run began with, if there
    /// was one. When it is an older one, convert the values in setup.
    pub fn version(&self) -> Option<u32> {
        self.version
    }

    /// What is wrong, if the player should be told something. It ends with the next write that works
    /// or, for a value over the limit, once that key is set or removed. `Replaced` lasts the run.
    pub fn problem(&self) -> Option<&SaveProblem> {
        let too_large = self.too_large.as_ref().map(|(_, problem)| problem);
        self.problem.as_ref().or(too_large).or(self.replaced_problem.as_ref())
    }

    pub(crate) fn open(&mut self, version: Option<u32>, values: &SavedValues) {
        self.version = version;
        let entry =
            |(key, json): &(String, Arc<str>)| (key.clone(), Entry::new(json.clone(), true));
        self.entries = values.iter().map(entry).collect();
        self.bytes = self.entries.iter().map(|(key, entry)| size(key, &entry.json)).sum();
    }
}

/// The stored values that the game has read, now and later, which a replay must hold.
pub fn values_read(saves: &Saves) -> SavesRead {
    saves.read.clone()
}

impl SaveChanges {
    /// What is to be kept, if anything has changed since the last call.
    pub fn take(saves: &mut Saves) -> Option<Self> {
        let values = saves.entries.iter().map(|(key, entry)| (key.clone(), entry.json.clone()));
        let all = || Self { values: values.collect(), replaced: saves.replaced.clone() };
        std::mem::take(&mut saves.is_changed).then(all)
    }
}
