//! Handles to files that load in the background.

mod job;
mod loader;
mod path;
mod successor;
#[cfg(test)]
mod tests;

pub use job::{DecodeContext, host_pixels, is_provisional};
pub use loader::{FileRequest, Loader};
pub use path::{FOLDER_LISTING, resolve_path};
pub use successor::Successor;

use crate::{StateHash, StateHasher, text};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Why bytes could not be decoded. Any error or string converts to it with `?` or `into`.
pub type DecodeError = Box<dyn std::error::Error + Send + Sync>;

/// A type that can be loaded from a file of the asset folder.
///
/// `DecodeContext` loads or reads any further files that it names. A `String` is read as UTF-8, or
/// as UTF-16 with a byte order mark, and its line endings become `\n`.
#[diagnostic::on_unimplemented(
    note = "loading an `Atlas` needs emberloop's `import` feature, and a `Shader` its `shaders` feature"
)]
pub trait Decode: Sized + Send + Sync + 'static {
    /// Makes the value from the whole file. An error need not name the file: the engine adds that.
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError>;
}

/// Whether a file has nothing in it but white space, zeros or a byte order mark.
pub fn is_blank(bytes: &[u8]) -> bool {
    let is_filler = |byte: u8| byte == 0 || byte.is_ascii_whitespace();
    text::decode(bytes).is_ok_and(|text| text.bytes().all(is_filler))
}

/// The file as it is.
impl Decode for Vec<u8> {
    fn decode(bytes: &[u8], _: &mut DecodeContext) -> Result<Self, DecodeError> {
        Ok(bytes.to_vec())
    }
}

/// UTF-8, or UTF-16 with a byte order mark. The mark is dropped and every line ending becomes `\n`,
/// so that a checkout on any system gives the same game.
impl Decode for String {
    fn decode(bytes: &[u8], _: &mut DecodeContext) -> Result<Self, DecodeError> {
        Ok(text::decode(bytes)?)
    }
}

/// Why an asset did not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct AssetError {
    path: String,
    cause: String,
}

impl AssetError {
    /// The file, within the asset folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What was wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A value that is loading, has loaded or has failed. Clones are cheap and share it, and it is
/// freed with the last of them.
///
/// It changes only between ticks, and a replay repeats the tick in which it did.
///
/// One that has loaded can be used as its value: `canvas.draw_image(&self.hero, 0.0, 0.0)`. That is
/// so for all that setup asked for, from `Game::start` on, and for all that `Game::start` asked for,
/// from the first tick and frame on. For any other, ask [`get`](Self::get).
pub struct Asset<T>(Arc<Slot<T>>);

struct Slot<T> {
    path: String,
    first: OnceLock<Box<Version<T>>>,
}

/// A game may hold a reference to any version, so a reload adds one and frees none.
struct Version<T> {
    outcome: Result<Arc<T>, AssetError>,
    warnings: Vec<String>,
    newer: OnceLock<Box<Self>>,
}

impl<T> Asset<T> {
    /// A handle to a value that was made in code, and so is ready at once.
    pub fn from_value(value: T) -> Self {
        let version =
            Version { outcome: Ok(Arc::new(value)), warnings: Vec::new(), newer: OnceLock::new() };
        Self(Arc::new(Slot { path: String::new(), first: Box::new(version).into() }))
    }

    /// The value, once it has loaded. What setup asked for is there from the first tick.
    pub fn get(&self) -> Option<&T> {
        self.latest()?.outcome.as_deref().ok()
    }

    /// Why it failed, if it has.
    pub fn error(&self) -> Option<&AssetError> {
        self.latest()?.outcome.as_ref().err()
    }

    /// Whether it has neither loaded nor failed yet.
    pub fn is_loading(&self) -> bool {
        self.latest().is_none()
    }

    /// Its file within the asset folder, or nothing for a value made in code.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What in its file could not be honoured. The log has the same.
    pub fn warnings(&self) -> &[String] {
        self.latest().map_or(&[], |latest| &latest.warnings)
    }

    fn latest(&self) -> Option<&Version<T>> {
        let versions = std::iter::successors(self.0.first.get(), |version| version.newer.get());
        versions.last().map(|version| &**version)
    }
}

/// # Panics
/// If it is still loading, or has failed.
impl<T> std::ops::Deref for Asset<T> {
    type Target = T;

    #[track_caller]
    fn deref(&self) -> &T {
        match (self.get(), self.error()) {
            (Some(value), _) => value,
            (None, Some(error)) => panic!("an asset that failed to load was used: {error}"),
            (None, None) => panic!(
                "{} was used while it was loading. What setup asks for is ready in `Game::start`, \
                 and what that asks for in `update` and `draw`; for any other, ask `Asset::get`",
                self.path()
            ),
        }
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Asset<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.latest().map(|latest| latest.outcome.as_ref().map(|_| "ready"));
        f.debug_tuple("Asset").field(&self.0.path).field(&status).finish()
    }
}

/// The path and whether it has loaded, but not the contents.
impl<T> StateHash for Asset<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.path(), self.latest().map(|latest| latest.outcome.is_ok())));
    }
}
