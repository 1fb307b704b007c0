//! Text without a shaper: one glyph for each character, left to right, with kerning.

mod reader;

use crate::fonts::{self, OwnFace};
use emberloop_canvas::Cache;
use emberloop_canvas::text::unicode::{clusters, is_contextual, is_ignorable, is_right_to_left};
use emberloop_canvas::text::{
    Cluster, FontData, Glyph, Line, Missing, Request, TextProvider, is_chinese,
};
use kurbo::Vec2;
use reader::Reader;
use std::sync::Arc;
use ttf_parser::GlyphId;

const CACHE_BYTES: usize = 16 << 20;

/// The face, the weight, whether it is italic, and the glyph.
type Key = ((usize, usize), u16, bool, GlyphId);

/// Draws Latin, Greek, Cyrillic, Chinese, Japanese and Korean from the bundled and added fonts.
///
/// It has no ligatures, system fonts or colour emoji, and neither joins nor reorders letters. The
/// first text that needs any of that logs a warning.
pub struct BasicProvider {
    added: Vec<Arc<FontData>>,
    /// `None` shows nothing.
    glyphs: Cache<Key, Option<Glyph>>,
    has_warned: bool,
    /// The width in ems of a character that no font has, and may be Chinese punctuation.
    guess: Option<fn(char, bool) -> f64>,
}

impl Default for BasicProvider {
    fn default() -> Self {
        Self { added: Vec::new(), glyphs: Cache::new(CACHE_BYTES), has_warned: false, guess: None }
    }
}

/// One character's glyph.
struct Placed {
    /// Which of the fonts it is in, and where. `None` for a space or what shows nothing.
    glyph: Option<(usize, GlyphId)>,
    advance: f64,
    /// The byte after it, if it ends a cluster.
    cluster_end: Option<usize>,
}

impl BasicProvider {
    /// One that only measures, for text that other fonts may draw.
    pub(crate) fn guessing(guess: fn(char, bool) -> f64) -> Self {
        Self { guess: Some(guess), has_warned: true, ..Self::default() }
    }

    fn faces(&self, request: Request) -> Vec<OwnFace> {
        fonts::stack(&self.added, request.face).into_iter().flatten().collect()
    }

    fn place(&mut self, request: Request, fonts: &[Reader]) -> (Vec<Placed>, Missing) {
        let text = request.text;
        let find = |character: char| {
            fonts.iter().enumerate().find_map(|(at, font)| Some((at, font.glyph_id(character)?)))
        };
        let chinese_font = request.chinese_marks.first().and_then(|_| {
            let sample = text.chars().find(|&c| is_chinese(c) && c.is_alphabetic());
            let (font, _) = sample.map_or('\u{4e00}'..='\u{9fff}', |c| c..=c).find_map(find)?;
            Some(font)
        });
        let (mut placed, mut missing) = (Vec::<Placed>::new(), Missing::default());
        // The glyph to kern against, and its place in `placed`.
        let mut previous = None;
        for cluster in clusters(text) {
            let is_mark = request.chinese_marks.binary_search_by_key(&cluster.start, |m| m.start);
            let (own, mut shown) = (&text[cluster.clone()], 0);
            for character in own.chars().filter(|&character| !is_ignorable(character)) {
                let preferred = chinese_font.filter(|_| is_mark.is_ok());
                let found = preferred
                    .and_then(|font| Some((font, fonts[font].glyph_id(character)?)))
                    .or_else(|| find(character));
                let is_colored = found.is_some_and(|(font, id)| fonts[font].is_colored(id));
                if shown > 0
                    || is_colored
                    || is_contextual(character)
                    || is_right_to_left(character)
                {
                    self.warn_of_shaping(own);
                }
                shown += 1;
                if found.is_none() && character.is_whitespace() {
                    let usual = || find(' ').map_or(0.25, |(font, id)| fonts[font].advance(id));
                    let advance = space_width(character).unwrap_or_else(usual);
                    placed.push(Placed { glyph: None, advance, cluster_end: None });
                    previous = None;
                    continue;
                }
                let is_wide_mark = is_mark.is_ok() && chinese_font.is_none();
                if let Some(guess) = self.guess.filter(|_| found.is_none() || is_wide_mark) {
                    let advance = if shown == 1 { guess(character, is_wide_mark) } else { 0.0 };
                    placed.push(Placed { glyph: None, advance, cluster_end: None });
                    previous = None;
                    continue;
                }
                let (font, id) = found.unwrap_or_else(|| {
                    missing.add(character);
                    (0, GlyphId(0))
                });
                let Some(reader) = fonts.get(font) else { continue };
                if let Some((at, left_font, left)) = previous.replace((placed.len(), font, id))
                    && left_font == font
                {
                    placed[at].advance += reader.kerning(left, id);
                }
                let advance = reader.advance(id);
                placed.push(Placed { glyph: Some((font, id)), advance, cluster_end: None });
            }
            let spacing = if shown > 0 { request.letter_spacing.into() } else { 0.0 };
            placed.push(Placed { glyph: None, advance: spacing, cluster_end: Some(cluster.end) });
        }
        (placed, missing)
    }

    fn warn_of_shaping(&mut self, text: &str) {
        if !std::mem::replace(&mut self.has_warned, true) {
            log::warn!(
                "{text:?} needs shaping, and may be drawn wrongly, as may other text like it. \
                 Turn on the `shaping` feature of emberloop"
            );
        }
    }
}

fn readers<'a>(faces: &'a [OwnFace], request: Request) -> Vec<Reader<'a>> {
    faces.iter().filter_map(|face| Reader::new(face, request.face)).collect()
}

/// The width in ems of a space that Unicode gives one, for when no font has it.
fn space_width(space: char) -> Option<f64> {
    Some(match space {
        '\u{2001}' | '\u{2003}' | '\u{3000}' => 1.0,
        '\u{2000}' | '\u{2002}' => 1.0 / 2.0,
        '\u{2004}' => 1.0 / 3.0,
        '\u{2005}' => 1.0 / 4.0,
        '\u{2009}' => 1.0 / 5.0,
        '\u{2006}' | '\u{202f}' => 1.0 / 6.0,
        '\u{200a}' => 1.0 / 16.0,
        _ => return None,
    })
}

impl TextProvider for BasicProvider {
    fn set_fonts(&mut self, added: &[Arc<FontData>], _: bool) {
        self.added = added.to_vec();
        self.glyphs.clear();
    }

    fn uses_system_fonts(&self) -> bool {
        false
    }

    fn shape(&mut self, request: Request) -> Line {
        let faces = self.faces(request);
        let fonts = readers(&faces, request);
        let (placed, missing) = self.place(request, &fonts);
        let (mut glyphs, mut width) = (Vec::new(), 0.0);
        for Placed { glyph, advance, .. } in placed {
            if let Some((font, id)) = glyph {
                let key = (fonts[font].id, request.face.weight, request.face.italic, id);
                let glyph = self.glyphs.get(&key).unwrap_or_else(|| {
                    let read = fonts[font].glyph(id);
                    self.glyphs.insert(key, read.clone(), read.as_ref().map_or(0, Glyph::bytes));
                    read
                });
                glyphs.extend(glyph.map(|glyph| (Vec2::new(width, 0.0), glyph)));
            }
            width += advance;
        }
        Line::new(glyphs, width, fonts.first().map(Reader::extent), missing)
    }

    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing {
        let faces = self.faces(request);
        let (placed, missing) = self.place(request, &readers(&faces, request));
        let mut width = 0.0;
        for Placed { advance, cluster_end, .. } in placed {
            width += advance;
            if let Some(end) = cluster_end {
                clusters.push(Cluster { end, advance: std::mem::take(&mut width) as f32 });
            }
        }
        missing
    }
}
