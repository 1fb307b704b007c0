//! Handles to files that load in the background.

mod loader;
mod path;
#[cfg(test)]
mod tests;

pub use loader::{DecodeContext, FileRequest, Loader};

use crate::{StateHash, StateHasher};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Why bytes could not be decoded. Any error or string converts to it with `?` or `into`.
pub type DecodeError = Box<dyn std::error::Error + Send + Sync>;

/// A type that can be loaded from a file of the asset folder.
pub trait Decode: Sized + Send + Sync + 'static {
    /// Makes the value from the whole file. An error need not name the file: the engine adds that.
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError>;
}

/// The file as it is.
impl Decode for Vec<u8> {
    fn decode(bytes: &[u8], _: &mut DecodeContext) -> Result<Self, DecodeError> {
        Ok(bytes.to_vec())
    }
}

/// UTF-8 text, without a byte order mark and with `\n` for every line ending, so that a checkout
/// on any system gives the same game.
impl Decode for String {
    fn decode(bytes: &[u8], _: &mut DecodeContext) -> Result<Self, DecodeError> {
        let text = std::str::from_utf8(bytes).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|b| **b == b'\n').count();
            format!("line {line} is not UTF-8; save the file in that encoding")
        })?;
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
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
pub struct Asset<T>(Arc<Slot<T>>);

struct Slot<T> {
    path: String,
    outcome: OnceLock<Result<Arc<T>, AssetError>>,
}

impl<T> Asset<T> {
    /// A handle to a value that was made in code, and so is ready at once.
    pub fn from_value(value: T) -> Self {
        Self(Arc::new(Slot { path: String::new(), outcome: Ok(Arc::new(value)).into() }))
    }

    /// The value, once it has loaded. What setup asked for is there from the first tick.
    pub fn get(&self) -> Option<&T> {
        self.0.outcome.get()?.as_deref().ok()
    }

    /// Why it failed, if it has.
    pub fn error(&self) -> Option<&AssetError> {
        self.0.outcome.get()?.as_ref().err()
    }

    /// Whether it has neither loaded nor failed yet.
    pub fn is_loading(&self) -> bool {
        self.0.outcome.get().is_none()
    }

    /// Its file within the asset folder, or nothing for a value made in code.
    pub fn path(&self) -> &str {
        &self.0.path
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Asset<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.0.outcome.get().map(|outcome| outcome.as_ref().map(|_| "ready"));
        f.debug_tuple("Asset").field(&self.0.path).field(&status).finish()
    }
}

/// The path and whether it has loaded, but not the contents.
impl<T> StateHash for Asset<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.path(), self.0.outcome.get().map(Result::is_ok)));
    }
}
