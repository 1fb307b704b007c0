//! Follows each request from its path to a settled handle, with no I/O of its own.
//!
//! A host takes [`FileRequest`]s and supplies their bytes in any order, at any time. A decoded
//! value stays out of sight until a tick's record announces it, which is what makes the moment of
//! its arrival repeatable.

use super::job::{Companion, Job, Loading, Shared, Wants, Watch};
use super::{Asset, AssetError, Decode};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::sync::Arc;

/// How many files deep one asset may reach, which also ends a ring of files naming each other.
const MAX_DEPTH: u8 = 8;
/// How many files one asset may need in all.
const MAX_FILES: usize = 4096;

/// A file that the host is to read and [`supply`](Loader::supply).
#[derive(Debug)]
pub struct FileRequest {
    /// The file within the asset folder, with `/` between parts and no `..`.
    pub path: String,
    loader: Arc<()>,
    request: u32,
    job: usize,
    depth: u8,
    /// What the job's decoder asked for, unless this is the job's own file.
    companion: Option<Companion>,
}

impl FileRequest {
    /// An image file to decode, if that is what is wanted. The host then reads nothing, and supplies
    /// the pixels as straight RGBA. `path` is that of the asset that needs them.
    pub fn image(&self) -> Option<&[u8]> {
        if let Some(Companion::Pixels(file)) = &self.companion { Some(file) } else { None }
    }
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
    /// A replay that seeks back has a new loader, while the old one's files may still be coming.
    identity: Arc<()>,
    requests: BTreeMap<u32, Request>,
    next_request: u32,
    /// The requests made since there were none in flight.
    batch: u32,
    to_read: VecDeque<FileRequest>,
    settled: Vec<u32>,
    shared: Shared,
    /// The assets that can be reloaded.
    watched: Vec<Watch>,
}

impl Loader {
    /// Loads one asset and all that it needs from a blocking `read`, for tools. It logs nothing.
    pub fn load_now<T: Decode>(
        path: &str,
        read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Asset<T>, AssetError> {
        let (mut loader, asset) = Self::for_one(path);
        loader.supply_all(read);
        loader.finish_one().map(|()| asset)
    }

    /// A loader for one asset outside a game. Supply its files, and then [finish](Self::finish_one).
    pub fn for_one<T: Decode>(path: &str) -> (Self, Asset<T>) {
        let mut loader = Self::default();
        let asset = loader.load(path);
        (loader, asset)
    }

    /// Gives that asset its value, or says why it has none.
    pub fn finish_one(mut self) -> Result<(), AssetError> {
        if let Some(error) = self.error(0) {
            return Err(error.clone());
        }
        self.take_jobs(0).into_iter().for_each(|job| job.publish());
        Ok(())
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
        let is_ours = Arc::ptr_eq(&file.loader, &self.identity);
        let Some(request) = self.requests.get_mut(&file.request).filter(|_| is_ours) else {
            return;
        };
        let Some(job) = request.jobs.get_mut(file.job) else { return };
        let mut wants = Wants::default();
        match (file.companion, contents) {
            (Some(companion), contents) => {
                wants = job.add_companion(companion, contents, &mut self.shared)
            }
            _ if job.resolve_early(&self.shared) => {}
            (None, Ok(bytes)) => wants = job.decode(bytes, &mut self.shared),
            (None, Err(cause)) => job.fail(cause),
        }
        request.waiting = request.waiting + wants.companions.len() - 1;
        for companion in wants.companions {
            let path = match &companion {
                Companion::File(path) => path.clone(),
                Companion::Pixels(_) => job.path().to_owned(),
            };
            let (loader, companion) = (file.loader.clone(), Some(companion));
            self.to_read.push_back(FileRequest { path, loader, companion, ..file });
        }
        self.add_jobs(file.request, wants.assets, file.depth + 1);
    }

    /// Supplies files from a blocking `read` until none is wanted.
    pub fn supply_all(&mut self, mut read: impl FnMut(&str) -> Result<Vec<u8>, String>) {
        while let Some(file) = self.next_file() {
            let contents = read(&file.path);
            self.supply(file, contents);
        }
    }

    /// Supplies the files that `find` has at hand, and leaves the rest for the host.
    pub fn supply_known(&mut self, find: impl Fn(&str) -> Option<Vec<u8>>) {
        let mut unknown = VecDeque::new();
        while let Some(file) = self.next_file() {
            match file.image().is_none().then(|| find(&file.path)).flatten() {
                Some(contents) => self.supply(file, Ok(contents)),
                None => unknown.push_back(file),
            }
        }
        self.to_read = unknown;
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

    /// Whether a request has been made, and still waits for a file.
    pub fn is_unfinished(&self, request: u32) -> bool {
        self.requests.get(&request).is_some_and(|request| request.waiting > 0)
    }

    /// Makes a request that has finished, and is not yet announced, fail as it did in a replay.
    pub(crate) fn refuse(&mut self, request: u32, cause: String) {
        if let Some(job) =
            self.requests.get_mut(&request).and_then(|request| request.jobs.first_mut())
        {
            job.fail(cause);
        }
    }

    pub(crate) fn publish(&mut self, id: u32) {
        if self.is_unfinished(id) {
            return;
        }
        let jobs = self.take_jobs(id);
        self.publish_jobs(jobs);
        if self.requests.is_empty() {
            self.shared.values.retain(|_, value| value.strong_count() > 0);
            self.watched.retain(Watch::is_in_use);
        }
    }

    /// Remembers the handles that are published from now on, so that they can be reloaded.
    pub fn watch(&mut self) {
        self.shared.reloads = true;
    }

    /// The files that the assets still in use were made from.
    pub fn watched_files(&self) -> BTreeSet<String> {
        let alive = self.watched.iter().filter(|watch| watch.is_in_use());
        alive.flat_map(|watch| watch.paths.iter().cloned()).collect()
    }

    /// Makes every asset that came from `path` again. One that cannot be made keeps its value, and
    /// gives the error.
    pub fn reload(
        &mut self,
        path: &str,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<(), AssetError> {
        self.shared.values.retain(|(file, _), _| file != path);
        self.watched.retain(Watch::is_in_use);
        let is_affected = |watch: &mut Watch| watch.paths.iter().any(|file| file == path);
        let (mut fresh, mut outcome) = (Self::default(), Ok(()));
        fresh.watch();
        for watch in Vec::from_iter(self.watched.extract_if(.., is_affected)) {
            fresh.requests.insert(0, Request::default());
            fresh.add_jobs(0, vec![(watch.restart)(&watch)], 1);
            fresh.supply_all(&mut read);
            let mut jobs = fresh.take_jobs(0);
            // A texture that is saved broken only makes its effect warn, but is no better for that.
            let spoilt = jobs[0].new_warning().filter(|_| jobs[0].path() != path);
            let spoilt = spoilt
                .map(|cause| AssetError { path: jobs[0].path().into(), cause: cause.clone() });
            match jobs[0].error().cloned().or(spoilt) {
                Some(error) => {
                    outcome = Err(error);
                    self.watched.push(watch);
                }
                None => {
                    jobs[0].succeed(watch);
                    self.publish_jobs(jobs);
                }
            }
        }
        outcome
    }

    /// The failures of the files that the first job named become its warnings.
    fn take_jobs(&mut self, id: u32) -> Vec<Box<dyn Job>> {
        let mut jobs = self.requests.remove(&id).unwrap_or_default().jobs;
        if let [first, rest @ ..] = &mut jobs[..] {
            let failures = rest.iter().filter_map(|job| job.error());
            first.warnings().extend(failures.map(|error| format!("cannot load {error}")));
        }
        jobs
    }

    fn publish_jobs(&mut self, jobs: Vec<Box<dyn Job>>) {
        jobs.first().and_then(|job| job.error()).inspect(|error| log::warn!("cannot load {error}"));
        for mut job in jobs {
            let path = job.path().to_owned();
            job.warnings().iter().for_each(|warning| log::warn!("{path}: {warning}"));
            self.watched.extend(self.shared.reloads.then(|| job.watch()));
            job.publish();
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
                self.to_read.push_back(FileRequest {
                    path,
                    loader: self.identity.clone(),
                    request: id,
                    job,
                    depth,
                    companion: None,
                });
                request.waiting += 1;
            }
            request.jobs.push(job);
        }
        if request.waiting == 0 {
            let failure = |job: &mut Box<dyn Job>| {
                let is_required = *job.is_required();
                job.error().filter(|_| is_required).map(|error| format!("cannot load {error}"))
            };
            if let Some(cause) = request.jobs.iter_mut().find_map(failure) {
                request.jobs[0].fail(cause);
            }
            self.settled.push(id);
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("requests", &self.requests.len()).finish_non_exhaustive()
    }
}
