//! Follows each request from its path to a settled handle, with no I/O of its own.
//!
//! A host takes [`FileRequest`]s and supplies their bytes in any order, at any time. A decoded
//! value stays out of sight until a tick's record announces it, which is what makes the moment of
//! its arrival repeatable.

use super::{Asset, AssetError, Decode, Slot, path};
use std::any::{Any, TypeId};
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::{Arc, OnceLock, Weak};

/// How many files deep one asset may reach, which also ends a ring of files naming each other.
const MAX_DEPTH: u8 = 8;
/// How many files one asset may need in all.
const MAX_FILES: usize = 4096;

/// Values that need no other file, so that two effects with one texture share it.
type Shared = BTreeMap<(String, TypeId), Weak<dyn Any + Send + Sync>>;

/// What a [`Decode`] implementation may know and ask for.
pub struct DecodeContext {
    path: String,
    needs: Vec<Box<dyn Job>>,
}

impl DecodeContext {
    /// The file being decoded, within the asset folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Asks for a further file, named relative to this one. It will have loaded or failed by the
    /// time this asset is ready; its failure is logged, and does not fail this asset.
    pub fn load<T: Decode>(&mut self, path: &str) -> Asset<T> {
        let (asset, job) = Loading::start(path::folder_of(&self.path), path);
        self.needs.push(job);
        asset
    }
}

/// One file on its way to one handle, whatever its type.
trait Job: Send + Sync {
    fn path(&self) -> &str;
    /// Whether it has an outcome, or can take one from a value already loaded.
    fn resolve_early(&mut self, shared: &Shared) -> bool;
    fn fail(&mut self, cause: String);
    /// Gives the jobs for the files that this one names.
    fn decode(&mut self, bytes: &[u8], shared: &mut Shared) -> Vec<Box<dyn Job>>;
    fn error(&self) -> Option<&AssetError>;
    fn publish(self: Box<Self>);
}

struct Loading<T> {
    asset: Asset<T>,
    outcome: Option<Result<Arc<T>, AssetError>>,
}

impl<T: Decode> Loading<T> {
    fn start(folder: &str, name: &str) -> (Asset<T>, Box<dyn Job>) {
        let resolved = path::resolve(folder, name);
        let path = resolved.clone().unwrap_or_else(|_| name.to_owned());
        let asset = Asset(Arc::new(Slot { path, outcome: OnceLock::new() }));
        let mut job = Self { asset: asset.clone(), outcome: None };
        if let Err(cause) = resolved {
            job.fail(cause.into());
        }
        (asset, Box::new(job))
    }

    fn key(&self) -> (String, TypeId) {
        (self.path().to_owned(), TypeId::of::<T>())
    }
}

impl<T: Decode> Job for Loading<T> {
    fn path(&self) -> &str {
        self.asset.path()
    }

    fn resolve_early(&mut self, shared: &Shared) -> bool {
        if self.outcome.is_none() {
            let loaded = shared.get(&self.key()).and_then(Weak::upgrade);
            self.outcome = loaded.and_then(|value| value.downcast().ok()).map(Ok);
        }
        self.outcome.is_some()
    }

    fn fail(&mut self, cause: String) {
        self.outcome = Some(Err(AssetError { path: self.path().to_owned(), cause }));
    }

    fn decode(&mut self, bytes: &[u8], shared: &mut Shared) -> Vec<Box<dyn Job>> {
        let mut context = DecodeContext { path: self.path().to_owned(), needs: Vec::new() };
        match T::decode(bytes, &mut context).map(Arc::new) {
            Ok(value) => {
                if context.needs.is_empty() {
                    shared.insert(self.key(), Arc::<T>::downgrade(&value));
                }
                self.outcome = Some(Ok(value));
                context.needs
            }
            Err(cause) => {
                self.fail(cause.to_string());
                Vec::new()
            }
        }
    }

    fn error(&self) -> Option<&AssetError> {
        self.outcome.as_ref()?.as_ref().err()
    }

    fn publish(self: Box<Self>) {
        if let Some(outcome) = self.outcome {
            self.asset.0.outcome.get_or_init(|| outcome);
        }
    }
}

/// A file that the host is to read and [`supply`](Loader::supply).
#[derive(Debug, PartialEq, Eq)]
pub struct FileRequest {
    /// The file within the asset folder, with `/` between parts and no `..`.
    pub path: String,
    request: u32,
    job: usize,
    depth: u8,
}

/// One call of `load` by the game: its own file first, then those that it led to.
#[derive(Default)]
struct Request {
    jobs: Vec<Box<dyn Job>>,
    waiting: usize,
}

/// The assets that a game has asked for and cannot see yet.
#[derive(Default)]
pub struct Loader {
    requests: BTreeMap<u32, Request>,
    next_request: u32,
    /// The requests made since there were none in flight.
    batch: u32,
    to_read: VecDeque<FileRequest>,
    settled: Vec<u32>,
    shared: Shared,
}

impl Loader {
    /// Loads one asset and all that it needs from a blocking `read`, for tools.
    pub fn load_now<T: Decode>(
        path: &str,
        read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Asset<T>, AssetError> {
        let mut loader = Self::default();
        let asset = loader.load(path);
        loader.supply_all(read);
        if let Some(error) = loader.error(0) {
            return Err(error.clone());
        }
        loader.publish(0);
        Ok(asset)
    }

    pub(crate) fn load<T: Decode>(&mut self, path: &str) -> Asset<T> {
        let (asset, job) = Loading::start("", path);
        let id = self.next_request;
        self.next_request = id.wrapping_add(1);
        self.batch = if self.requests.is_empty() { 1 } else { self.batch.saturating_add(1) };
        self.requests.insert(id, Request::default());
        self.add_jobs(id, vec![job], 1);
        asset
    }

    pub(crate) fn progress(&self) -> f32 {
        1.0 - self.requests.len() as f32 / self.batch.max(1) as f32
    }

    /// The share of the files known to be needed that have been supplied, for a loading screen.
    pub fn file_progress(&self) -> f32 {
        let requests = self.requests.values();
        let (waiting, all) = requests.fold((0, 0), |(w, a), r| (w + r.waiting, a + r.jobs.len()));
        1.0 - waiting as f32 / all.max(1) as f32
    }

    /// Whether any file is yet to be supplied.
    pub fn is_waiting(&self) -> bool {
        self.requests.values().any(|request| request.waiting > 0)
    }

    /// The next file that the host has to read.
    pub fn next_file(&mut self) -> Option<FileRequest> {
        self.to_read.pop_front()
    }

    /// Hands over a file's contents, or the reason why they could not be read.
    pub fn supply(&mut self, file: FileRequest, contents: Result<Vec<u8>, String>) {
        let Some(request) = self.requests.get_mut(&file.request) else { return };
        let Some(job) = request.jobs.get_mut(file.job) else { return };
        let mut needs = Vec::new();
        if !job.resolve_early(&self.shared) {
            match contents {
                Ok(bytes) => needs = job.decode(&bytes, &mut self.shared),
                Err(cause) => job.fail(cause),
            }
        }
        request.waiting -= 1;
        self.add_jobs(file.request, needs, file.depth + 1);
    }

    /// Supplies files from a blocking `read` until none is wanted.
    pub fn supply_all(&mut self, mut read: impl FnMut(&str) -> Result<Vec<u8>, String>) {
        while let Some(file) = self.next_file() {
            let contents = read(&file.path);
            self.supply(file, contents);
        }
    }

    /// The requests that have finished since the last call, each to be announced by an
    /// [`Event::AssetSettled`](crate::Event::AssetSettled).
    pub fn take_settled(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.settled)
    }

    /// Why a request that has finished, and is not yet announced, failed.
    pub fn error(&self, request: u32) -> Option<&AssetError> {
        self.requests.get(&request)?.jobs.first()?.error()
    }

    pub(crate) fn publish(&mut self, id: u32) {
        if self.requests.get(&id).is_some_and(|request| request.waiting == 0) {
            for job in self.requests.remove(&id).into_iter().flat_map(|request| request.jobs) {
                if let Some(error) = job.error() {
                    log::warn!("cannot load {error}");
                }
                job.publish();
            }
            if self.requests.is_empty() {
                self.shared.retain(|_, value| value.strong_count() > 0);
            }
        }
    }

    fn add_jobs(&mut self, id: u32, jobs: Vec<Box<dyn Job>>, depth: u8) {
        let Some(request) = self.requests.get_mut(&id) else { return };
        for mut job in jobs {
            if depth > MAX_DEPTH {
                job.fail(format!("files name each other more than {MAX_DEPTH} deep"));
            } else if request.jobs.len() >= MAX_FILES {
                job.fail(format!("one asset needs more than {MAX_FILES} files"));
            }
            if !job.resolve_early(&self.shared) {
                let (path, job) = (job.path().to_owned(), request.jobs.len());
                self.to_read.push_back(FileRequest { path, request: id, job, depth });
                request.waiting += 1;
            }
            request.jobs.push(job);
        }
        if request.waiting == 0 {
            self.settled.push(id);
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("requests", &self.requests.len()).finish_non_exhaustive()
    }
}
