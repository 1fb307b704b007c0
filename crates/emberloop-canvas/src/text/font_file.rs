//! Fonts that a game brings.

use super::bitmap::Handle;
use super::font_data::{Flaw, FontData};
use emberloop_core::{Successor, is_blank};
use std::fmt;
use std::sync::Arc;

/// Larger than the biggest Chinese collections in use.
const MAX_BYTES: usize = 256 << 20;

/// A TrueType or OpenType font or collection, for [`Canvas::add_font`](crate::Canvas::add_font).
#[derive(Clone)]
pub struct FontFile {
    pub(super) contents: Contents,
    pub(crate) newer: Successor<Self>,
}

#[derive(Clone)]
pub(super) enum Contents {
    Outlines(Arc<FontData>),
    Bitmap(Handle),
}

/// Why a font could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FontError(Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Empty,
    TooLarge(usize),
    Woff,
    Bitmap,
    Flawed(Flaw),
}

impl FontFile {
    /// Reads the bytes of a `.ttf`, `.otf` or `.ttc` file of at most 256 MiB.
    pub fn decode(bytes: &[u8]) -> Result<Self, FontError> {
        let contents = Contents::Outlines(Arc::new(FontData::decode(bytes)?));
        Ok(Self { contents, newer: Successor::default() })
    }

    /// The name to give to [`Font::family`](crate::Font::family). A collection gives its first.
    pub fn family(&self) -> &str {
        match &self.latest().contents {
            Contents::Outlines(data) => &data.faces[0].family,
            Contents::Bitmap(font) => font.family(),
        }
    }

    /// Itself, unless its file has been reloaded.
    pub(crate) fn latest(&self) -> &Self {
        self.newer.last(|font| &font.newer).unwrap_or(self)
    }
}

impl FontData {
    /// Checks a file as [`FontFile::decode`] does.
    pub fn decode(bytes: &[u8]) -> Result<Self, FontError> {
        if bytes.len() > MAX_BYTES {
            Err(FontError(Cause::TooLarge(bytes.len())))
        } else if is_blank(bytes) {
            Err(FontError(Cause::Empty))
        } else if bytes.starts_with(b"wOF") {
            Err(FontError(Cause::Woff))
        } else {
            Self::read(bytes).map_err(|flaw| {
                let is_bitmap = bytes.starts_with(b"BMF")
                    || bytes.windows(10).take(1024).any(|word| word == b"lineHeight");
                FontError(if is_bitmap { Cause::Bitmap } else { Cause::Flawed(flaw) })
            })
        }
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "FontFile({:?})", self.family())
    }
}

impl fmt::Display for FontError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Cause::Empty => write!(out, "the file is empty"),
            Cause::TooLarge(bytes) => {
                write!(out, "the font has {bytes} bytes, which is over the limit of 256 MiB")
            }
            Cause::Woff => write!(out, "WOFF fonts cannot be read: convert it to .ttf or .otf"),
            Cause::Bitmap => write!(out, "this is a bitmap font: load it as a `BitmapFont`"),
            Cause::Flawed(Flaw::NotAFont) => write!(out, "this is not a TrueType or OpenType font"),
            Cause::Flawed(Flaw::Truncated(tag)) => write!(
                out,
                "the font is cut short: its '{}' table runs past the end of the file",
                tag.escape_ascii()
            ),
            Cause::Flawed(Flaw::Damaged(how)) => write!(out, "the font is damaged: {how}"),
        }
    }
}

impl std::error::Error for FontError {}
