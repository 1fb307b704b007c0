//! AngelCode BMFont fonts, in the text, XML and binary forms that many tools write.

mod binary;
mod description;
mod glyphs;
mod lines;
mod markup;
mod pages;
mod tga;

use crate::{Read, Syntax, check_length, syntax};
use description::Description;
use emberloop_canvas::text::bitmap::{Design, Typeface};
use emberloop_canvas::{Font, FontFile};
use emberloop_core::{Decode, DecodeContext, DecodeError, StateHash, StateHasher, Successor, text};
use std::sync::Arc;

/// A font whose glyphs are pictures: a BMFont `.fnt` file, in text, XML or binary, and its pages.
///
/// Give it to `Canvas::set_font` for its own size and line height, or turn it `into` a [`Font`] for
/// anything else that takes one. It is also a [`FontFile`], so after `Canvas::add_font` it can be
/// named in a list of families, by [`family`](FontFile::family) or by the `face` in its file. Bitmap
/// fonts in such a list are tried before the others.
///
/// | its glyphs are | filling gives |
/// |---|---|
/// | white, or black | the fill style |
/// | greys, such as white with a black outline | those, multiplied by a fill colour other than black |
/// | coloured | their own colours |
///
/// The top and bottom baselines are those of its line. Weight and italics affect only the characters
/// that it lacks, which come from the ordinary fonts. If none has one, its glyph with the id -1 is
/// drawn.
#[derive(Clone)]
pub struct BitmapFont {
    typeface: Arc<Typeface>,
    file: FontFile,
    facts: Arc<FontFacts>,
}

/// What `emberloop inspect` tells of a bitmap font. Lengths are its own pixels.
pub struct FontFacts {
    /// `"text"`, `"xml"` or `"binary"`.
    pub format: &'static str,
    /// The name in its file.
    pub face: String,
    /// The size at which it is not scaled.
    pub size: f32,
    /// From the top of one line to that of the next.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// The characters that its file has, in order.
    pub characters: Vec<char>,
    /// How many pairs are kerned.
    pub kerning_pairs: usize,
    /// The file, width and height of each page that has a glyph.
    pub pages: Vec<(String, u32, u32)>,
    /// `"plain"`, `"shaded"` or `"colored"`, as in the rows of the table of [`BitmapFont`].
    pub tone: &'static str,
}

impl BitmapFont {
    /// The font scaled to `size` logical pixels, with its own line height.
    pub fn sized(&self, size: f32) -> Font {
        self.typeface.font(Some(size))
    }
}

impl FontFacts {
    /// Those of a font, as it was loaded.
    pub fn of(font: &BitmapFont) -> &Self {
        &font.facts
    }
}

/// The font at its own size, where a pixel of its pages is a logical one.
impl From<&BitmapFont> for Font {
    fn from(font: &BitmapFont) -> Self {
        font.typeface.font(None)
    }
}

impl std::ops::Deref for BitmapFont {
    type Target = FontFile;

    fn deref(&self) -> &FontFile {
        &self.file
    }
}

impl std::fmt::Debug for BitmapFont {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "BitmapFont({:?})", self.facts.face)
    }
}

/// It only affects drawing, so it adds nothing to the hash.
impl StateHash for BitmapFont {
    fn hash_state(&self, _: &mut StateHasher) {}
}

impl Decode for BitmapFont {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let (format, mut description) = describe(bytes)?;
        description.check(context)?;
        let mut hasher = StateHasher::new();
        hasher.add(bytes);
        let (characters, pages) = glyphs::cut(&description, &mut hasher, context)?;
        let (size, line_height) = (description.size(), description.line_height());
        let base = description.base();
        let Description { face, kerning, .. } = description;
        let mut listed = Vec::from_iter(characters.iter().flat_map(|one| one.character));
        listed.sort_unstable();
        listed.dedup();
        let mut facts = FontFacts {
            format,
            face: face.clone(),
            size,
            line_height,
            base,
            characters: listed,
            kerning_pairs: kerning.len(),
            pages,
            tone: "",
        };
        let fingerprint = hasher.finish();
        let design = Design { face, fingerprint, size, line_height, base, characters, kerning };
        let newer = Successor::new(context, |newer: &Self| Some(newer.typeface.clone()));
        let typeface = Arc::new(Typeface::new(design, newer));
        facts.tone = typeface.tone();
        Ok(Self { file: typeface.file(), typeface, facts: facts.into() })
    }
}

/// Whether a file is a bitmap font, even one with a mistake in it.
pub fn is_bitmap_font(bytes: &[u8]) -> bool {
    // Without zeros, UTF-16 is as good as ASCII.
    let start = Vec::from_iter(bytes.iter().take(1 << 16).copied().filter(u8::is_ascii_graphic));
    let has = |word: &str| start.windows(word.len()).any(|found| found == word.as_bytes());
    bytes.starts_with(binary::SIGNATURE)
        || match syntax(bytes) {
            Some(Syntax::Xml) => has("<font>") || has("xadvance="),
            Some(Syntax::Json) => has("\"xadvance\":"),
            _ => start.starts_with(b"infoface=") || has("commonlineHeight=") || has("charid="),
        }
}

/// The name of the file's form, and what it says.
fn describe(bytes: &[u8]) -> Read<(&'static str, Description)> {
    if matches!(bytes.first_chunk(), Some([0, 1, 0, 0] | b"OTTO" | b"ttcf")) {
        return Err("this is a TrueType or OpenType font: load it as a `FontFile`".into());
    }
    check_length(bytes)?;
    if bytes.starts_with(binary::SIGNATURE) {
        return Ok(("binary", binary::read(bytes)?));
    }
    // BMFont writes names in the machine's code page, such as GBK. All that counts is ASCII.
    let text =
        text::decode(bytes).unwrap_or_else(|_| text::normalize(&String::from_utf8_lossy(bytes)));
    match text.trim_start().chars().next() {
        Some('<') => Ok(("xml", markup::read(&text)?)),
        Some('{') => Err("a font in JSON cannot be read: export it as text or XML".into()),
        _ => Ok(("text", lines::read(&text)?)),
    }
}
