//! Text shaped by Parley.

mod color_glyph;
mod glyph;
mod library;

use emberloop_canvas::TextDirection;
use emberloop_canvas::text::unicode;
use emberloop_canvas::text::{Cluster, FontData, Line, Missing, Request, TextProvider, is_chinese};
use glyph::GlyphStore;
use kurbo::Vec2;
use library::Library;
use parley::{
    BaseDirection, FontFamily, FontStyle, FontWeight, Language, Layout, LayoutContext,
    PositionedLayoutItem, TextStyle,
};
use std::borrow::Cow;
use std::sync::Arc;

/// The size that text is shaped at.
const EM: f32 = 64.0;
/// The working memory for a text of more bytes than this is not kept for the next.
const LONG_TEXT: usize = 64 << 10;

/// Draws every script, with ligatures and colour emoji, from the bundled and added fonts, and with
/// the `system-fonts` feature from the system's.
#[derive(Default)]
pub struct ShapingProvider {
    added: Vec<Arc<FontData>>,
    forbids_system: bool,
    /// Made on first use, since many canvases draw no text.
    engine: Option<Box<Engine>>,
}

impl ShapingProvider {
    fn with_engine<R>(&mut self, work: impl FnOnce(&mut Engine) -> R) -> R {
        let engine = self.engine.get_or_insert_with(|| {
            Box::new(Engine::new(Library::new(&self.added, !self.forbids_system)))
        });
        let result = work(engine);
        if engine.layout.text_len() > LONG_TEXT {
            (engine.context, engine.layout) = (LayoutContext::new(), Layout::new());
        }
        result
    }
}

impl TextProvider for ShapingProvider {
    fn set_fonts(&mut self, added: &[Arc<FontData>], allow_system: bool) {
        *self = Self { added: added.to_vec(), forbids_system: !allow_system, engine: None };
    }

    fn uses_system_fonts(&self) -> bool {
        !self.forbids_system && cfg!(feature = "system-fonts")
    }

    fn shape(&mut self, request: Request) -> Line {
        self.with_engine(|engine| engine.line(request))
    }

    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing {
        self.with_engine(|engine| {
            let (missing, known) = (engine.lay_out(request), clusters.len());
            let whole = unicode::clusters(request.text);
            clusters.extend(whole.map(|bytes| Cluster { end: bytes.end, advance: 0.0 }));
            // Parley's come in the order in which they are seen, and may be part of a character.
            let own = &mut clusters[known..];
            for shaped in engine.clusters() {
                let at = own.partition_point(|cluster| cluster.end <= shaped.text_range().start);
                if let Some(cluster) = own.get_mut(at) {
                    cluster.advance += shaped.advance() / EM;
                }
            }
            missing
        })
    }
}

struct Engine {
    library: Library,
    context: LayoutContext<()>,
    layout: Layout<()>,
    glyphs: GlyphStore,
}

impl Engine {
    fn new(library: Library) -> Self {
        let (context, layout, glyphs) = (LayoutContext::new(), Layout::new(), GlyphStore::new());
        Self { library, context, layout, glyphs }
    }

    /// Fills `self.layout` with one line.
    fn lay_out(&mut self, request: Request) -> Missing {
        let Request { text, face, chinese_marks: marks, .. } = request;
        let locale = Language::parse(face.language().unwrap_or("zh-CN")).ok();
        let families = self.library.stack(face.families());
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

        self.layout.break_all_lines(None);
        let missing = self.missing(text);
        if !missing.is_empty() && self.library.load_system_fonts() {
            self.lay_out(request)
        } else {
            missing
        }
    }

    fn clusters(&self) -> impl Iterator<Item = parley::Cluster<'_, ()>> {
        self.layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters())
    }

    fn missing(&self, text: &str) -> Missing {
        let mut missing = Missing::default();
        for cluster in self.clusters().filter(|c| c.glyphs().any(|glyph| glyph.id == 0)) {
            let characters = text.get(cluster.text_range()).unwrap_or_default().chars();
            characters.for_each(|character| missing.add(character));
        }
        missing
    }

    fn line(&mut self, request: Request) -> Line {
        let missing = self.lay_out(request);
        let ems = |length: f32| f64::from(length / EM);
        // Parley adds up advances in `f32`, which drifts along a very long line.
        let (mut glyphs, mut extent, mut width) = (Vec::new(), None, 0.0);
        for item in self.layout.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let metrics = run.run().font_metrics();
            extent.get_or_insert((ems(metrics.ascent), ems(metrics.descent)));
            for shaped in run.glyphs() {
                let at = Vec2::new(width + ems(shaped.x), ems(shaped.y));
                width += ems(shaped.advance);
                glyphs.extend(self.glyphs.get(run.run(), shaped.id).map(|glyph| (at, glyph)));
            }
        }
        let primary =
            self.layout.root_span_metrics().map(|span| (ems(span.ascent), ems(span.descent)));
        let width = if request.text.is_empty() { 0.0 } else { width };
        Line::new(glyphs, width, primary.or(extent), missing)
    }
}

#[cfg(all(test, feature = "system-fonts"))]
mod tests {
    use super::*;
    use emberloop_canvas::text::Face;

    #[test]
    fn a_system_font_keeps_its_glyphs_while_others_are_in_use() {
        let face = &Face::new(400, false);
        let direction = TextDirection::Ltr;
        let plain =
            Request { text: "分", face, direction, letter_spacing: 0.0, chinese_marks: &[] };
        let mut provider = ShapingProvider::default();
        if !provider.measure(plain, &mut Vec::new()).is_empty() {
            assert!(std::env::var_os("CI").is_none(), "no Chinese font is installed");
            return eprintln!("SKIPPED: no Chinese font is installed");
        }
        let mut line = |text: &str| provider.shape(Request { text, ..plain });
        let before = line("分");
        (0..300).for_each(|score| drop(line(&score.to_string())));
        let first_id = |line: &Line| line.outlines().next().unwrap().1.id;
        assert_eq!(first_id(&line("分数")), first_id(&before));
    }
}
