//! Asks the provider for layouts, and remembers them. They are in ems, so one serves every size.

use super::font_file::Contents;
use super::provider::NoFonts;
use super::punctuation::chinese_marks;
use super::wrap::{Wrapped, wrap};
use super::{Face, Font, FontData, FontFile, Line, Missing, Request, TextDirection, TextProvider};
use crate::{Cache, IdleClock};
use std::ops::Range;
use std::sync::Arc;

const LINE_CACHE_BYTES: usize = 4 << 20;
const WRAP_CACHE_BYTES: usize = 1 << 20;
/// Where a word may break. It shows only at the end of a line.
pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// A text as the game gave it, and everything that its layout depends on.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub text: &'a str,
    pub face: &'a Face,
    pub direction: TextDirection,
    /// In ems.
    pub letter_spacing: f32,
    /// Whether it is a line of a longer text, in which its punctuation has Chinese forms.
    pub is_in_chinese: bool,
}

impl<'a> Query<'a> {
    pub(super) fn request(self, text: &'a str, chinese_marks: &'a [Range<usize>]) -> Request<'a> {
        let Self { face, direction, letter_spacing, .. } = self;
        Request { text, face, direction, letter_spacing, chinese_marks }
    }
}

/// Whether Canvas shows it as a space: a tab, or any kind of line break.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    text: String,
    face: Face,
    direction: TextDirection,
    letter_spacing: u32,
    is_in_chinese: bool,
    wrap_width: u32,
}

pub(crate) struct Layouts {
    pub(super) provider: Box<dyn TextProvider>,
    pub has_provider: bool,
    files: Vec<Arc<FontData>>,
    allow_system: bool,
    generation: u64,
    /// The key being looked up, kept so that a hit allocates nothing.
    key: Key,
    lines: Cache<Key, Arc<Line>>,
    wraps: Cache<Key, Arc<Wrapped>>,
    clock: IdleClock,
    has_warned: bool,
}

impl Layouts {
    pub fn new() -> Self {
        let (face, direction) = (Font::new(1.0).face, TextDirection::Ltr);
        Self {
            provider: Box::new(NoFonts),
            has_provider: false,
            files: Vec::new(),
            allow_system: true,
            generation: 0,
            key: Key {
                text: String::new(),
                face,
                direction,
                letter_spacing: 0,
                is_in_chinese: false,
                wrap_width: 0,
            },
            lines: Cache::new(LINE_CACHE_BYTES),
            wraps: Cache::new(WRAP_CACHE_BYTES),
            clock: IdleClock::default(),
            has_warned: false,
        }
    }

    pub fn begin_frame(&mut self) {
        if self.provider.poll() {
            self.forget();
        }
        // A score or a clock would otherwise fill the cache with lines that never come back.
        if self.clock.tick() {
            self.lines.age();
            self.wraps.age();
        }
    }

    /// A number that changes when the fonts do.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_provider(&mut self, provider: Box<dyn TextProvider>) {
        match self.provider.bitmap_fonts() {
            Some(bitmaps) => bitmaps.fallback = provider,
            None => self.provider = provider,
        }
        self.has_provider = true;
        self.fonts_changed();
    }

    pub fn add(&mut self, file: &FontFile) {
        let data = match &file.contents {
            Contents::Outlines(data) => data,
            Contents::Bitmap(font) => return font.add_to(self, true),
        };
        if self.files.iter().all(|known| !Arc::ptr_eq(known, data)) {
            // The same bytes decoded again must not pile up.
            match self.files.iter_mut().find(|known| known.bytes == data.bytes) {
                Some(known) => *known = data.clone(),
                None => {
                    self.files.push(data.clone());
                    self.fonts_changed();
                }
            }
        }
    }

    pub fn allow_system_fonts(&mut self, allowed: bool) {
        if std::mem::replace(&mut self.allow_system, allowed) != allowed {
            self.fonts_changed();
        }
    }

    fn fonts_changed(&mut self) {
        self.provider.set_fonts(&self.files, self.allow_system);
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.generation += 1;
        self.has_warned = false;
        self.lines.clear();
        self.wraps.clear();
    }

    pub fn line(&mut self, query: Query) -> Arc<Line> {
        self.set_key(query, 0.0);
        if let Some(line) = self.lines.get(&self.key) {
            return line;
        }
        let mut text = query.text.replace(is_unprintable, " ");
        if text.ends_with(SOFT_HYPHEN) {
            text.push('-');
        }
        let marks = chinese_marks(&text, query.face.language(), query.is_in_chinese);
        let line = Arc::new(self.provider.shape(query.request(&text, &marks)));
        // A glyph as wide as a word is seldom shared, so the line is what keeps it.
        let wide = line.glyphs.iter().filter(|(_, glyph)| glyph.bounds().width() > 2.0);
        let held =
            size_of_val(&line.glyphs[..]) + wide.map(|(_, glyph)| glyph.bytes()).sum::<usize>();
        let bytes = text.len()
            + size_of::<Line>()
            + held
            + line.letters.as_ref().map_or(0, |all| all.bytes());
        self.lines.insert(self.key.clone(), line.clone(), bytes);
        line
    }

    /// The text as lines of at most `width` ems.
    pub fn wrap(&mut self, query: Query, width: f32) -> Arc<Wrapped> {
        self.set_key(query, width);
        if let Some(wrapped) = self.wraps.get(&self.key) {
            return wrapped;
        }
        let wrapped = Arc::new(wrap(&mut *self.provider, query, width));
        let bytes = query.text.len() + size_of_val(&wrapped.lines[..]);
        self.wraps.insert(self.key.clone(), wrapped.clone(), bytes);
        wrapped
    }

    /// Tells of the first text that the fonts at hand cannot show.
    pub fn warn_of(&mut self, missing: &Missing) {
        if !missing.is_empty() && !std::mem::replace(&mut self.has_warned, true) {
            if !self.has_provider {
                return log::warn!("this canvas has no fonts: call Canvas::set_text_provider");
            }
            let searched = self.provider.uses_system_fonts();
            log::warn!(
                "no font has {missing}, so boxes are drawn, as for any others that are missing. \
                 Load a font that has them as a FontFile and pass it to Canvas::add_font{}",
                if searched { ", or install one on the system" } else { "; system fonts are off" },
            );
        }
    }

    fn set_key(&mut self, query: Query, wrap_width: f32) {
        query.text.clone_into(&mut self.key.text);
        self.key.is_in_chinese = query.is_in_chinese;
        self.key.face.clone_from(query.face);
        self.key.direction = query.direction;
        self.key.letter_spacing = query.letter_spacing.to_bits();
        self.key.wrap_width = wrap_width.to_bits();
    }
}
