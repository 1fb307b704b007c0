//! One file on its way to one handle.

use super::successor::{self, Link, Successor};
use super::{Asset, AssetError, Decode, Slot, Version, is_blank, path};
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock, Weak};

/// How many files one decoder may read, and how many bytes they may have in all.
const MAX_COMPANIONS: usize = 1024;
const MAX_COMPANION_BYTES: usize = 512 << 20;

/// What all of a loader's jobs have in common.
#[derive(Default)]
pub(super) struct Shared {
    /// Values that need no other file, so that two effects with one texture share it.
    pub values: BTreeMap<(String, TypeId), Weak<dyn Any + Send + Sync>>,
    /// Whether files may be reloaded.
    pub reloads: bool,
}

/// Something that a decoder has asked of the host.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Companion {
    /// The contents of the file at this path.
    File(String),
    /// The pixels of the image that has these bytes.
    Pixels(Arc<Vec<u8>>),
}

impl Companion {
    fn path(&self) -> Option<&String> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

/// What a decoder has asked for, each with its answer once that has come.
type Companions = BTreeMap<Companion, Option<Result<Arc<[u8]>, String>>>;

/// What a [`Decode`] implementation may know and ask for.
pub struct DecodeContext {
    path: String,
    needs: Vec<Box<dyn Job>>,
    companions: Companions,
    warnings: Vec<String>,
    /// There are none if nothing is reloaded.
    links: Option<Vec<Box<dyn Link>>>,
}

impl DecodeContext {
    /// The file being decoded, within the asset folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Asks for a further asset, named relative to this one. It will have loaded or failed by the
    /// time this asset is ready; its failure is a warning, and does not fail this asset.
    pub fn load<T: Decode>(&mut self, path: &str) -> Asset<T> {
        let (asset, job) = Loading::start(path::folder_of(&self.path), path);
        self.needs.push(job);
        asset
    }

    /// As [`load`](Self::load), for an asset without which this one fails too.
    pub fn require<T: Decode>(&mut self, path: &str) -> Asset<T> {
        let (asset, mut job) = Loading::start(path::folder_of(&self.path), path);
        *job.is_required() = true;
        self.needs.push(job);
        asset
    }

    /// The contents of a further file, named relative to this one, or why there are none.
    ///
    /// No host can wait for a file, so the first call for each fails. Whatever `decode` then gives
    /// is discarded, and it is called again when the files have come.
    pub fn read(&mut self, path: &str) -> Result<Arc<[u8]>, String> {
        let path = path::resolve(path::folder_of(&self.path), path)?;
        let file = Companion::File(path);
        if !self.companions.contains_key(&file)
            && self.companions.keys().filter_map(Companion::path).count() == MAX_COMPANIONS
        {
            return Err(format!("one asset may read at most {MAX_COMPANIONS} files"));
        }
        self.ask(file)
    }

    fn ask(&mut self, companion: Companion) -> Result<Arc<[u8]>, String> {
        let contents = self.companions.entry(companion).or_default().clone();
        contents.unwrap_or_else(|| Err("it has not been read".into()))
    }

    /// Notes something that could not be honoured, for the log and [`Asset::warnings`].
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}

impl<T: Send + Sync + 'static> Successor<T> {
    /// A link for the asset being made, an `A`, or a part of it to keep. When the file is reloaded,
    /// it leads to what `pick` takes from the new asset. Without live reload it leads nowhere.
    pub fn new<A: Decode>(
        context: &mut DecodeContext,
        pick: impl Fn(&A) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        let Some(links) = &mut context.links else { return Self::default() };
        let (successor, link) = successor::open(pick);
        links.push(link);
        successor
    }
}

/// The straight RGBA of an image file, from the host's decoder. As with [`DecodeContext::read`], the
/// first call fails, and the asset is decoded again when the host has answered.
pub fn host_pixels(context: &mut DecodeContext, file: Vec<u8>) -> Result<Arc<[u8]>, String> {
    context.ask(Companion::Pixels(file.into()))
}

/// Whether the decoder has asked for something that has yet to come, so that what it gives now will
/// be discarded.
pub fn is_provisional(context: &DecodeContext) -> bool {
    context.companions.values().any(Option::is_none)
}

/// What a job needs next.
#[derive(Default)]
pub(super) struct Wants {
    pub assets: Vec<Box<dyn Job>>,
    pub companions: Vec<Companion>,
}

/// One file on its way to one handle, whatever its type.
pub(super) trait Job: Send + Sync {
    fn path(&self) -> &str;
    /// Whether its failure is that of the whole request.
    fn is_required(&mut self) -> &mut bool;
    /// Whether it has an outcome, or can take one from a value already loaded.
    fn resolve_early(&mut self, shared: &Shared) -> bool;
    fn fail(&mut self, cause: String);
    fn decode(&mut self, bytes: Vec<u8>, shared: &mut Shared) -> Wants;
    fn add_companion(
        &mut self,
        companion: Companion,
        contents: Result<Vec<u8>, String>,
        shared: &mut Shared,
    ) -> Wants;
    fn error(&self) -> Option<&AssetError>;
    fn warnings(&mut self) -> &mut Vec<String>;
    /// A warning that the handle's present value does not have.
    fn new_warning(&self) -> Option<&String>;
    /// Points the links of an older version at its value, and takes on those that find no part.
    fn succeed(&mut self, older: Watch);
    fn watch(&mut self) -> Watch;
    fn publish(self: Box<Self>);
}

/// The way to make an asset again when one of its files changes.
pub(super) struct Watch {
    handle: Weak<dyn Any + Send + Sync>,
    links: Vec<Box<dyn Link>>,
    /// Its own file first.
    pub paths: Vec<String>,
    pub restart: fn(&Self) -> Box<dyn Job>,
}

impl Watch {
    /// Whether the game has the handle, or a copy of something in it.
    pub fn is_in_use(&self) -> bool {
        self.handle.strong_count() > 0 || self.links.iter().any(|link| link.is_waiting())
    }
}

pub(super) struct Loading<T> {
    asset: Asset<T>,
    outcome: Option<Result<Arc<T>, AssetError>>,
    warnings: Vec<String>,
    /// Its own file, kept while its companions are on their way.
    bytes: Vec<u8>,
    companions: Companions,
    companion_bytes: usize,
    links: Vec<Box<dyn Link>>,
    is_required: bool,
}

impl<T: Decode> Loading<T> {
    pub fn start(folder: &str, name: &str) -> (Asset<T>, Box<dyn Job>) {
        let resolved = path::resolve(folder, name);
        let path = resolved.clone().unwrap_or_else(|_| name.to_owned());
        let asset = Asset::<T>(Arc::new(Slot { path, first: OnceLock::new() }));
        let mut job = Self::of(asset.clone());
        if let Err(cause) = resolved {
            job.fail(cause.into());
        }
        (asset, job)
    }

    fn of(asset: Asset<T>) -> Box<dyn Job> {
        let (outcome, warnings, bytes, companions, links) = Default::default();
        let (companion_bytes, is_required) = (0, false);
        Box::new(Self {
            asset,
            outcome,
            warnings,
            bytes,
            companions,
            companion_bytes,
            links,
            is_required,
        })
    }

    fn restart(watch: &Watch) -> Box<dyn Job> {
        match watch.handle.upgrade().and_then(|slot| slot.downcast().ok()) {
            Some(slot) => Self::of(Asset(slot)),
            None => Self::start("", &watch.paths[0]).1,
        }
    }

    fn key(&self) -> (String, TypeId) {
        (self.path().to_owned(), TypeId::of::<T>())
    }
}

impl<T: Decode> Job for Loading<T> {
    fn path(&self) -> &str {
        self.asset.path()
    }

    fn is_required(&mut self) -> &mut bool {
        &mut self.is_required
    }

    fn resolve_early(&mut self, shared: &Shared) -> bool {
        if self.outcome.is_none() {
            let loaded = shared.values.get(&self.key()).and_then(Weak::upgrade);
            self.outcome = loaded.and_then(|value| value.downcast().ok()).map(Ok);
        }
        self.outcome.is_some()
    }

    fn fail(&mut self, cause: String) {
        self.outcome = Some(Err(AssetError { path: self.path().to_owned(), cause }));
    }

    fn decode(&mut self, bytes: Vec<u8>, shared: &mut Shared) -> Wants {
        let (path, companions) = (self.path().to_owned(), std::mem::take(&mut self.companions));
        let (needs, warnings, links) = (Vec::new(), Vec::new(), shared.reloads.then(Vec::new));
        let mut context = DecodeContext { path, needs, companions, warnings, links };
        let outcome = T::decode(&bytes, &mut context);
        self.companions = context.companions;
        let unread = self.companions.iter().filter(|(_, contents)| contents.is_none());
        let companions = Vec::from_iter(unread.map(|(companion, _)| companion.clone()));
        if !companions.is_empty() {
            self.bytes = bytes;
            return Wants { assets: Vec::new(), companions };
        }
        match outcome.map(Arc::new) {
            Ok(value) => {
                if context.needs.is_empty()
                    && self.companions.keys().all(|companion| companion.path().is_none())
                    && context.warnings.is_empty()
                {
                    shared.values.insert(self.key(), Arc::<T>::downgrade(&value));
                }
                (self.outcome, self.warnings) = (Some(Ok(value)), context.warnings);
                self.links = context.links.unwrap_or_default();
                // The job lives until a tick announces it, and these may be large.
                self.companions.retain(|companion, _| companion.path().is_some());
                Wants { assets: context.needs, companions }
            }
            Err(cause) => {
                // What a decoder says of nothing at all is seldom to the point.
                let is_empty = is_blank(&bytes);
                self.fail(if is_empty { "the file is empty".into() } else { cause.to_string() });
                Wants::default()
            }
        }
    }

    fn add_companion(
        &mut self,
        companion: Companion,
        contents: Result<Vec<u8>, String>,
        shared: &mut Shared,
    ) -> Wants {
        match companion {
            Companion::File(_) => {
                let length = contents.as_ref().map_or(0, Vec::len);
                self.companion_bytes = self.companion_bytes.saturating_add(length);
            }
            // Another request may have had the same image decoded meanwhile.
            Companion::Pixels(_) if self.resolve_early(shared) => return Wants::default(),
            Companion::Pixels(_) => {}
        }
        if self.companion_bytes > MAX_COMPANION_BYTES {
            self.fail(format!(
                "the files that it names have over {} MiB",
                MAX_COMPANION_BYTES >> 20
            ));
            return Wants::default();
        }
        self.companions.insert(companion, Some(contents.map(Arc::from)));
        if self.companions.values().any(Option::is_none) {
            return Wants::default();
        }
        let bytes = std::mem::take(&mut self.bytes);
        self.decode(bytes, shared)
    }

    fn error(&self) -> Option<&AssetError> {
        self.outcome.as_ref()?.as_ref().err()
    }

    fn warnings(&mut self) -> &mut Vec<String> {
        &mut self.warnings
    }

    fn new_warning(&self) -> Option<&String> {
        self.warnings.iter().find(|warning| !self.asset.warnings().contains(warning))
    }

    fn succeed(&mut self, older: Watch) {
        if let Some(Ok(value)) = &self.outcome {
            older.links.iter().for_each(|link| link.offer(&**value));
        }
        self.links.extend(older.links.into_iter().filter(|link| link.is_waiting()));
    }

    fn watch(&mut self) -> Watch {
        let own = path::resolve("", self.path()).ok();
        Watch {
            handle: Arc::<Slot<T>>::downgrade(&self.asset.0),
            paths: own
                .into_iter()
                .chain(self.companions.keys().filter_map(Companion::path).cloned())
                .collect(),
            links: std::mem::take(&mut self.links),
            restart: Self::restart,
        }
    }

    fn publish(self: Box<Self>) {
        let Self { asset, outcome: Some(outcome), warnings, .. } = *self else { return };
        let place = asset.latest().map_or(&asset.0.first, |latest| &latest.newer);
        place.get_or_init(|| Box::new(Version { outcome, warnings, newer: OnceLock::new() }));
    }
}
