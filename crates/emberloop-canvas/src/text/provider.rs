//! What a canvas asks of whoever has the fonts.

use super::bitmap::{BitmapProvider, Letters};
use super::{Face, FontData, Glyph, TextDirection};
use crate::list::GlyphOutline;
use kurbo::{Rect, Vec2};
use std::ops::Range;
use std::sync::Arc;

/// Turns one line of text into glyphs, for [`Canvas::set_text_provider`](crate::Canvas::set_text_provider).
///
/// Every length is in ems, with y down, so that one answer serves each size and transform. The
/// canvas caches the answers, and itself aligns, squeezes, wraps, fills and strokes. A provider
/// should give the same [`Glyph`] each time that one recurs, since renderers cache by identity.
pub trait TextProvider: Send + Sync {
    /// Replaces the game's own fonts, which are tried in order after the default one, and says
    /// whether the system's may be used. At first there are none, and they may.
    fn set_fonts(&mut self, added: &[Arc<FontData>], allow_system: bool);

    /// Whether it looks among the system's fonts, for the advice in a warning.
    fn uses_system_fonts(&self) -> bool;

    /// The glyphs of a line, to draw or to measure.
    fn shape(&mut self, request: Request) -> Line;

    /// Only the widths of a line, to wrap it: adds its clusters in the order of the text, and gives
    /// the characters that no font has.
    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing;

    /// Called once a frame: whether its earlier answers are stale, as when a font has loaded.
    fn poll(&mut self) -> bool {
        false
    }

    /// Itself, if it is the canvas's own, which puts bitmap fonts in front of another provider.
    fn bitmap_fonts(&mut self) -> Option<&mut BitmapProvider> {
        None
    }
}

/// One line of text and everything that its layout depends on.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// It has no control characters or line breaks.
    pub text: &'a str,
    /// The font.
    pub face: &'a Face,
    /// The paragraph's direction.
    pub direction: TextDirection,
    /// What to add after each cluster, in ems.
    pub letter_spacing: f32,
    /// The bytes of each punctuation mark that is to come from the font of the Chinese characters,
    /// in order.
    pub chinese_marks: &'a [Range<usize>],
}

/// Characters that no line may break between, such as a letter and its accents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cluster {
    /// The byte after its last.
    pub end: usize,
    /// Its width in ems, with kerning and letter spacing.
    pub advance: f32,
}

/// One shaped line, in ems from the left end of its baseline.
pub struct Line {
    pub(crate) glyphs: Vec<(Vec2, Glyph)>,
    /// Those of its glyphs that come from bitmap fonts.
    pub(crate) letters: Option<Box<dyn Letters>>,
    pub(crate) width: f64,
    /// From the top baseline to the bottom one: the em, or a bitmap font's whole line.
    pub(crate) height: f64,
    pub(crate) ascent: f64,
    pub(crate) descent: f64,
    pub(crate) ink: Rect,
    /// The furthest that any glyph's ink is from its origin, across or down.
    pub(crate) glyph_reach: f64,
    pub(crate) missing: Missing,
}

impl Line {
    /// `glyphs` each have their origin. `extent` is the ascent and the descent of the first font,
    /// both positive; if they are absent or leave no room, they are 0.8 and 0.2.
    pub fn new(
        glyphs: Vec<(Vec2, Glyph)>,
        width: f64,
        extent: Option<(f64, f64)>,
        missing: Missing,
    ) -> Self {
        let (mut ink, mut glyph_reach) = (None, 0.0);
        for (at, glyph) in &glyphs {
            let own = glyph.bounds();
            ink = Some((own + *at).union(ink.unwrap_or(own + *at)));
            glyph_reach =
                [-own.x0, -own.y0, own.x1, own.y1].into_iter().fold(glyph_reach, f64::max);
        }
        let usable = |&(ascent, descent): &(f64, f64)| ascent + descent > 0.0;
        let (ascent, descent) = extent.filter(usable).unwrap_or((0.8, 0.2));
        let (letters, height, ink) = (None, 1.0, ink.unwrap_or_default());
        Self { glyphs, letters, width, height, ascent, descent, ink, glyph_reach, missing }
    }

    /// The glyphs that have no colours of their own, each with its origin.
    pub fn outlines(&self) -> impl Iterator<Item = (Vec2, &Arc<GlyphOutline>)> {
        self.glyphs.iter().filter_map(|(at, glyph)| match glyph {
            Glyph::Outline(outline) => Some((*at, outline)),
            _ => None,
        })
    }
}

/// The first few of the characters that no font has, each once.
#[derive(Debug, Default)]
pub struct Missing {
    characters: Vec<char>,
    has_more: bool,
}

impl Missing {
    const MOST: usize = 32;

    /// Whether every character has a glyph.
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    /// Notes a character that no font has.
    pub fn add(&mut self, character: char) {
        if !self.characters.contains(&character) {
            self.has_more |= self.characters.len() == Self::MOST;
            self.characters.extend((!self.has_more).then_some(character));
        }
    }

    pub(super) fn extend(&mut self, other: &Self) {
        other.characters.iter().for_each(|&character| self.add(character));
        self.has_more |= other.has_more;
    }
}

impl std::fmt::Display for Missing {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let codes =
            Vec::from_iter(self.characters.iter().map(|&c| format!("U+{:04X}", u32::from(c))));
        let more = if self.has_more { " and more" } else { "" };
        write!(out, "{:?} ({}){more}", String::from_iter(&self.characters), codes.join(", "))
    }
}

/// What a canvas starts with: text has no width and shows nothing.
pub(super) struct NoFonts;

impl TextProvider for NoFonts {
    fn set_fonts(&mut self, _: &[Arc<FontData>], _: bool) {}

    fn uses_system_fonts(&self) -> bool {
        false
    }

    fn shape(&mut self, request: Request) -> Line {
        Line::new(Vec::new(), 0.0, None, self.measure(request, &mut Vec::new()))
    }

    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing {
        clusters.push(Cluster { end: request.text.len(), advance: 0.0 });
        let mut missing = Missing::default();
        request.text.chars().for_each(|character| missing.add(character));
        missing
    }
}
