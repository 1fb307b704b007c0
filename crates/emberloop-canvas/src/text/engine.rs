//! Shaping and line breaking, by Parley.

use super::TextDirection;
use super::glyph::GlyphStore;
use super::library::Library;
use super::punctuation::{chinese_marks, is_chinese};
use super::shaper::{Line, Request};
use kurbo::Vec2;
use parley::{
    BaseDirection, FontFamily, FontStyle, FontWeight, Language, Layout, LayoutContext,
    OverflowWrap, PositionedLayoutItem, TextStyle,
};
use std::borrow::Cow;
use std::ops::Range;

/// The size that text is shaped at.
pub(super) const EM: f32 = 64.0;
/// The working memory for a text of more bytes than this is not kept for the next.
const LONG_TEXT: usize = 64 << 10;

/// The first few of the characters that no font has, each once.
#[derive(Default)]
pub(crate) struct Missing {
    characters: Vec<char>,
    has_more: bool,
}

impl Missing {
    const MOST: usize = 32;

    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    pub(super) fn extend(&mut self, other: &Self) {
        other.characters.iter().for_each(|&character| self.add(character));
        self.has_more |= other.has_more;
    }

    fn add(&mut self, character: char) {
        if !self.characters.contains(&character) {
            self.has_more |= self.characters.len() == Self::MOST;
            self.characters.extend((!self.has_more).then_some(character));
        }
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

pub(super) struct Engine {
    library: Library,
    context: LayoutContext<()>,
    pub layout: Layout<()>,
    glyphs: GlyphStore,
}

impl Engine {
    pub fn new(library: Library) -> Self {
        let (context, layout, glyphs) = (LayoutContext::new(), Layout::new(), GlyphStore::new());
        Self { library, context, layout, glyphs }
    }

    /// Fills `self.layout`. `marks` are the bytes to take from the font of the Chinese characters,
    /// and `widths` are those of the first line and of the others.
    pub fn lay_out(
        &mut self,
        request: Request,
        marks: &[Range<usize>],
        widths: [f32; 2],
    ) -> Missing {
        let (text, face) = (request.text, &request.font.face);
        let locale = Language::parse(face.language.as_deref().unwrap_or("zh-CN")).ok();
        let families = self.library.stack(face.families.as_deref());
        let for_marks = (!marks.is_empty()).then(|| {
            let sample = text.chars().find(|&c| is_chinese(c) && c.is_alphabetic());
            self.library.chinese_first(&families, sample, locale)
        });
        let style = |families| TextStyle {
            font_family: FontFamily::List(Cow::Owned(families)),
            font_size: EM,
            font_weight: FontWeight::new(face.weight.clamp(1, 1000).into()),
            font_style: if face.italic { FontStyle::Italic } else { FontStyle::Normal },
            locale,
            letter_spacing: request.letter_spacing * EM,
            overflow_wrap: OverflowWrap::Anywhere,
            ..Default::default()
        };
        let mut builder =
            self.context.style_run_builder(&mut self.library.context, text, 1.0, false);
        let rtl = request.direction == TextDirection::Rtl;
        builder.set_base_direction(if rtl { BaseDirection::Rtl } else { BaseDirection::Ltr });
        let usual = builder.push_style(style(families));
        let chinese = for_marks.map_or(usual, |families| builder.push_style(style(families)));
        let mut done = 0;
        for run in marks.chunk_by(|a, b| a.end == b.start) {
            let (start, end) = (run[0].start, run[run.len() - 1].end);
            if done < start {
                builder.push_style_run(usual, done..start);
            }
            builder.push_style_run(chinese, start..end);
            done = end;
        }
        if done < text.len() || text.is_empty() {
            builder.push_style_run(usual, done..text.len());
        }
        builder.build_into(&mut self.layout, text);

        let mut lines = self.layout.break_lines();
        lines.state_mut().set_layout_max_advance(f32::INFINITY);
        lines.state_mut().set_line_max_advance(widths[0]);
        lines.break_next();
        lines.break_remaining(widths[1]);
        let missing = self.missing(text);
        if !missing.is_empty() && self.library.load_system_fonts() {
            self.lay_out(request, marks, widths)
        } else {
            missing
        }
    }

    fn missing(&self, text: &str) -> Missing {
        let mut missing = Missing::default();
        let clusters =
            self.layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
        for cluster in clusters.filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0)) {
            let characters = text.get(cluster.text_range()).unwrap_or_default().chars();
            let is_drawn = |c: &char| !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}');
            characters.filter(is_drawn).for_each(|character| missing.add(character));
        }
        missing
    }

    pub fn line(&mut self, request: Request) -> Line {
        let language = request.font.face.language.as_deref();
        let marks = chinese_marks(request.text, language, request.is_in_chinese);
        let missing = self.lay_out(request, &marks, [f32::MAX; 2]);
        let ems = |length: f32| f64::from(length / EM);
        // Parley adds up advances in `f32`, which drifts along a very long line.
        let (mut glyphs, mut ink, mut extent, mut width) = (Vec::new(), None, None, 0.0);
        for item in self.layout.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let metrics = run.run().font_metrics();
            extent.get_or_insert((ems(metrics.ascent), ems(metrics.descent)));
            for shaped in run.glyphs() {
                let at = Vec2::new(width + ems(shaped.x), ems(shaped.y));
                width += ems(shaped.advance);
                if let Some(glyph) = self.glyphs.get(run.run(), shaped.id) {
                    let bounds = glyph.bounds() + at;
                    ink = Some(bounds.union(ink.unwrap_or(bounds)));
                    glyphs.push((at, glyph));
                }
            }
        }
        let primary =
            self.layout.root_span_metrics().map(|span| (ems(span.ascent), ems(span.descent)));
        let usable = |&(ascent, descent): &(f64, f64)| ascent + descent > 0.0;
        let (ascent, descent) = primary.or(extent).filter(usable).unwrap_or((0.8, 0.2));
        let width = if request.text.is_empty() { 0.0 } else { width };
        Line { glyphs, width, ascent, descent, ink: ink.unwrap_or_default(), missing }
    }

    /// Frees the working memory if the last text was a long one.
    pub fn trim(&mut self) {
        if self.layout.text_len() > LONG_TEXT {
            (self.context, self.layout) = (LayoutContext::new(), Layout::new());
        }
    }
}
