//! Lays text out, and remembers the result. Layouts are in ems, so one serves every size.

use super::engine::{EM, Engine, Missing};
use super::font::Face;
use super::glyph::Glyph;
use super::library::Library;
use super::wrap::{Wrapped, wrap};
use super::{Font, FontFile, TextDirection};
use crate::Cache;
use crate::IdleClock;
use crate::list::GlyphOutline;
use kurbo::{Rect, Vec2};
use std::sync::Arc;

const LINE_CACHE_BYTES: usize = 4 << 20;
const WRAP_CACHE_BYTES: usize = 1 << 20;
/// Where a word may break. It shows only at the end of a line.
pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// A text and everything that its layout depends on.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub text: &'a str,
    pub font: &'a Font,
    pub direction: TextDirection,
    /// In ems.
    pub letter_spacing: f32,
    /// Whether it is a line of a longer text, in which its punctuation has Chinese forms.
    pub is_in_chinese: bool,
}

/// One shaped line, in ems from the left end of its baseline.
pub(crate) struct Line {
    pub glyphs: Vec<(Vec2, Glyph)>,
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
    pub ink: Rect,
    pub missing: Missing,
}

impl Line {
    /// The glyphs that have no colours of their own.
    pub fn outlines(&self) -> impl Iterator<Item = (Vec2, &Arc<GlyphOutline>)> {
        self.glyphs.iter().filter_map(|(at, glyph)| match glyph {
            Glyph::Outline(outline) => Some((*at, outline)),
            _ => None,
        })
    }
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

pub(crate) struct Shaper {
    files: Vec<FontFile>,
    allow_system: bool,
    generation: u64,
    /// Made on first use, since many canvases draw no text.
    engine: Option<Box<Engine>>,
    /// The key being looked up, kept so that a hit allocates nothing.
    key: Key,
    lines: Cache<Key, Arc<Line>>,
    wraps: Cache<Key, Arc<Wrapped>>,
    clock: IdleClock,
    has_warned: bool,
}

impl Shaper {
    pub fn new() -> Self {
        let (face, direction) = (Font::new(EM).face, TextDirection::Ltr);
        Self {
            files: Vec::new(),
            allow_system: true,
            generation: 0,
            engine: None,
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

    /// A score or a clock would otherwise fill the cache with lines that never come back.
    pub fn begin_frame(&mut self) {
        if self.clock.tick() {
            self.lines.age();
            self.wraps.age();
        }
    }

    /// A number that changes when the fonts do.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn add(&mut self, file: &FontFile) {
        if self.files.iter().all(|known| known.data.id() != file.data.id()) {
            // The same bytes decoded again must not pile up.
            match self.files.iter_mut().find(|known| known.data.data() == file.data.data()) {
                Some(known) => *known = file.clone(),
                None => {
                    self.files.push(file.clone());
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
        self.generation += 1;
        (self.engine, self.has_warned) = (None, false);
        self.lines.clear();
        self.wraps.clear();
    }

    pub fn line(&mut self, request: Request) -> Arc<Line> {
        self.set_key(request, 0.0);
        if let Some(line) = self.lines.get(&self.key) {
            return line;
        }
        // Canvas shows every kind of line break, and tabs, as spaces.
        let is_break = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let mut text = request.text.replace(is_break, " ");
        if text.ends_with(SOFT_HYPHEN) {
            text.push('-');
        }
        let engine = self.engine();
        let line = Arc::new(engine.line(Request { text: &text, ..request }));
        engine.trim();
        let bytes = text.len() + size_of::<Line>() + size_of_val(&line.glyphs[..]);
        self.lines.insert(self.key.clone(), line.clone(), bytes);
        line
    }

    /// The text as lines of at most `width` ems.
    pub fn wrap(&mut self, request: Request, width: f32) -> Arc<Wrapped> {
        self.set_key(request, width);
        if let Some(wrapped) = self.wraps.get(&self.key) {
            return wrapped;
        }
        let engine = self.engine();
        let wrapped = Arc::new(wrap(engine, request, width));
        engine.trim();
        let bytes = request.text.len() + size_of_val(&wrapped.lines[..]);
        self.wraps.insert(self.key.clone(), wrapped.clone(), bytes);
        wrapped
    }

    /// Tells of the first text that the fonts at hand cannot show.
    pub fn warn_of(&mut self, missing: &Missing) {
        if !missing.is_empty() && !std::mem::replace(&mut self.has_warned, true) {
            let searched = self.allow_system && cfg!(feature = "system-fonts");
            log::warn!(
                "no font has {missing}, so boxes are drawn, as for any others that are missing. \
                 Load a font that has them as a FontFile and pass it to Canvas::add_font{}",
                if searched { ", or install one on the system" } else { "; system fonts are off" },
            );
        }
    }

    fn set_key(&mut self, request: Request, wrap_width: f32) {
        request.text.clone_into(&mut self.key.text);
        self.key.is_in_chinese = request.is_in_chinese;
        self.key.face.clone_from(&request.font.face);
        self.key.direction = request.direction;
        self.key.letter_spacing = request.letter_spacing.to_bits();
        self.key.wrap_width = wrap_width.to_bits();
    }

    fn engine(&mut self) -> &mut Engine {
        self.engine.get_or_insert_with(|| {
            Box::new(Engine::new(Library::new(&self.files, self.allow_system)))
        })
    }
}

#[cfg(all(test, feature = "system-fonts"))]
mod tests {
    use super::*;

    #[test]
    fn a_system_font_keeps_its_glyphs_while_others_are_in_use() {
        let (mut shaper, font) = (Shaper::new(), Font::new(16.0));
        let mut line = |text: &str| {
            let direction = TextDirection::Ltr;
            shaper.line(Request {
                text,
                font: &font,
                direction,
                letter_spacing: 0.0,
                is_in_chinese: false,
            })
        };
        let before = line("分");
        if !before.missing.is_empty() {
            assert!(std::env::var_os("CI").is_none(), "no Chinese font is installed");
            return eprintln!("SKIPPED: no Chinese font is installed");
        }
        (0..300).for_each(|score| drop(line(&score.to_string())));
        let first_id = |line: &Line| line.outlines().next().unwrap().1.id;
        assert_eq!(first_id(&line("分数")), first_id(&before));
    }
}
