//! Fonts that a game brings.

use emberloop_core::{Successor, is_blank};
use fontique::{Blob, Collection, CollectionOptions};
use skrifa::raw::{FileRef, TableProvider};
use std::sync::Arc;

/// Larger than the biggest Chinese collections in use.
const MAX_BYTES: usize = 256 << 20;

/// A TrueType or OpenType font or collection, for [`Canvas::add_font`](crate::Canvas::add_font).
#[derive(Clone)]
pub struct FontFile {
    pub(super) data: Blob<u8>,
    family: Arc<str>,
    pub(crate) newer: Successor<Self>,
}

/// Why a font could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct FontError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("the font has {0} bytes, which is over the limit of 256 MiB")]
    TooLarge(usize),
    #[error("WOFF fonts cannot be read: convert it to .ttf or .otf")]
    Woff,
    #[error("this is not a TrueType or OpenType font")]
    Unknown,
    #[error("the font is cut short: its '{0}' table runs past the end of the file")]
    Truncated(String),
    #[error("the font is damaged: {0}")]
    Damaged(String),
}

impl FontFile {
    /// Reads the bytes of a `.ttf`, `.otf` or `.ttc` file of at most 256 MiB.
    pub fn decode(bytes: &[u8]) -> Result<Self, FontError> {
        check(bytes)?;
        let data = Blob::from(bytes.to_vec());
        let mut scratch = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let first = scratch.register_fonts(data.clone(), None).iter().map(|(id, _)| *id).min();
        let family = first.and_then(|id| scratch.family_name(id));
        let family = family.ok_or_else(|| Cause::Damaged("it has no family name".into()))?.into();
        Ok(Self { data, family, newer: Successor::default() })
    }

    /// The name to give to [`Font::family`](crate::Font::family). A collection gives its first.
    pub fn family(&self) -> &str {
        &self.latest().family
    }

    /// Itself, unless its file has been reloaded.
    pub(crate) fn latest(&self) -> &Self {
        self.newer.last(|font| &font.newer).unwrap_or(self)
    }
}

fn check(bytes: &[u8]) -> Result<(), Cause> {
    if bytes.len() > MAX_BYTES {
        return Err(Cause::TooLarge(bytes.len()));
    }
    if is_blank(bytes) {
        return Err(Cause::Empty);
    }
    if bytes.starts_with(b"wOF") {
        return Err(Cause::Woff);
    }
    let damaged = |error: skrifa::raw::ReadError| Cause::Damaged(error.to_string());
    for font in FileRef::new(bytes).map_err(|_| Cause::Unknown)?.fonts() {
        let font = font.map_err(damaged)?;
        for table in font.table_directory().table_records() {
            if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
                return Err(Cause::Truncated(table.tag().to_string()));
            }
        }
        font.cmap().map_err(damaged)?;
        if font.head().map_err(damaged)?.units_per_em() == 0 {
            return Err(Cause::Damaged("its em has no size".into()));
        }
    }
    Ok(())
}

impl std::fmt::Debug for FontFile {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "FontFile({:?})", self.family)
    }
}
