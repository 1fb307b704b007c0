//! Drawing and measuring text.

use super::Canvas;
use super::batches::append;
use super::state::State;
use crate::geometry::{finite, from_kurbo_rect, point, stretch, to_vec2};
use crate::list::{Draw, GlyphInstance, GlyphStyle};
use crate::text::{BitmapGlyph, ColorNode, Glyph, Line, Query, TextProvider, Wrapped};
use crate::{
    FillRule, FontFile, Layer, Style, TextAlign, TextBaseline, TextDirection, TextMetrics,
};
use kurbo::{Affine, PathEl, Vec2};
use std::sync::Arc;

/// Glyphs of more device pixels to the em than this are drawn as paths instead of being cached.
/// Those that are resampled are cached larger than they are drawn, so their limits are half these.
const MAX_CACHED_SIZE: f64 = 160.0;
/// So are those that reach further than this from their origin, in device pixels.
const MAX_CACHED_REACH: f64 = 500.0;
/// More than the ink of any glyph reaches beyond its line, in ems.
const INK_REACH: f32 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Fill,
    Stroke,
}

impl Canvas {
    /// Fills one line of text at (x, y), placed by the text alignment and baseline.
    ///
    /// A line is laid out once and serves every size. Text in a colour or a gradient, filled or
    /// stroked, is drawn from cached glyph pictures. If it is upright at a whole or half size, it
    /// has pictures of that size, up to 160 device pixels, placed to a quarter pixel across and a
    /// whole pixel down. If it turns or grows, it is resampled from larger ones, up to 80. Other
    /// text is drawn as paths.
    ///
    /// Each canvas caches 5 MiB of layouts, 16 MiB of glyph shapes, 2 MiB of a browser's
    /// measurements and 32 MiB of glyph pictures. What has gone unused longest is dropped, and so
    /// is a layout or picture that is unused for 240 to 480 frames.
    pub fn fill_text(&mut self, text: impl AsRef<str>, x: f32, y: f32) {
        self.draw_text(text.as_ref(), x, y, f32::MAX, Ink::Fill);
    }

    /// [`fill_text`](Self::fill_text), squeezed if it would be wider than `max_width`.
    pub fn fill_text_max_width(&mut self, text: impl AsRef<str>, x: f32, y: f32, max_width: f32) {
        self.draw_text(text.as_ref(), x, y, max_width, Ink::Fill);
    }

    /// Strokes the outline of one line of text.
    pub fn stroke_text(&mut self, text: impl AsRef<str>, x: f32, y: f32) {
        self.draw_text(text.as_ref(), x, y, f32::MAX, Ink::Stroke);
    }

    /// [`stroke_text`](Self::stroke_text), squeezed if it would be wider than `max_width`.
    pub fn stroke_text_max_width(&mut self, text: impl AsRef<str>, x: f32, y: f32, max_width: f32) {
        self.draw_text(text.as_ref(), x, y, max_width, Ink::Stroke);
    }

    /// Fills text as lines no wider than `width`, the first at (x, y) and the others below it at
    /// the font's line height. Gives the height of them all, in logical pixels.
    pub fn fill_text_wrapped(&mut self, text: impl AsRef<str>, x: f32, y: f32, width: f32) -> f32 {
        let (text, step) = (text.as_ref(), self.state.font.line_spacing());
        let wrapped = self.wrapped(text, width);
        self.text.warn_of(&wrapped.missing);
        for (index, line) in wrapped.lines.iter().enumerate() {
            let (text, y) = (&text[line.range.clone()], y + index as f32 * step);
            // Of a long text, only the lines in view are shaped.
            if !text.is_empty() && self.may_show_line(x, y, width) {
                let is_in_chinese = line.is_in_chinese;
                let line = self.text.line(Query { is_in_chinese, ..query(&self.state, text) });
                self.draw_line(text, &line, x, y, f32::MAX, Ink::Fill);
            }
        }
        wrapped.lines.len() as f32 * step
    }

    /// Breaks text into lines no wider than `width`, at newlines and where Unicode allows.
    ///
    /// A word that is too long for a line is broken too. A line that breaks at a soft hyphen
    /// (U+00AD) ends with it, and is drawn and measured with a hyphen there.
    ///
    /// Chinese breaks between characters, but not before `。` unless a line has room for only one.
    pub fn wrap_text<'t>(&mut self, text: &'t str, width: f32) -> Vec<&'t str> {
        self.wrapped(text, width).lines.iter().map(|line| &text[line.range.clone()]).collect()
    }

    /// The size of one line of text in the current font, from where it would be placed.
    pub fn measure_text(&mut self, text: impl AsRef<str>) -> TextMetrics {
        let line = self.text.line(query(&self.state, text.as_ref()));
        let (size, start) = (f64::from(self.state.font.size()), self.text_start(&line));
        let (ink, pixels) = (line.ink + start, |ems: f64| (ems * size) as f32);
        TextMetrics {
            width: pixels(line.width),
            actual_bounding_box_left: pixels(-ink.x0),
            actual_bounding_box_right: pixels(ink.x1),
            actual_bounding_box_ascent: pixels(-ink.y0),
            actual_bounding_box_descent: pixels(ink.y1),
            font_bounding_box_ascent: pixels(line.ascent - start.y),
            font_bounding_box_descent: pixels(line.descent + start.y),
        }
    }

    /// Whether the fonts at hand can show every character of `text`.
    pub fn has_glyphs(&mut self, text: impl AsRef<str>) -> bool {
        self.text.line(query(&self.state, text.as_ref())).missing.is_empty()
    }

    /// Makes a font available by its family name, and for characters that other fonts lack.
    ///
    /// It stays for later frames. Adding it again costs nothing, so `draw` can begin with this.
    ///
    /// Adding a new font empties the layout cache and redraws cached layers.
    pub fn add_font(&mut self, font: &FontFile) {
        self.text.add(font.latest());
    }

    /// Sets whether text may use the system's fonts. Without them it looks the same everywhere.
    ///
    /// The choice stays for later frames. They are allowed at first, where the host has any.
    pub fn set_system_fonts_enabled(&mut self, enabled: bool) {
        self.text.allow_system_fonts(enabled);
    }

    /// Sets who turns text into glyphs, for this frame and later ones. Added fonts carry over.
    ///
    /// The engine's canvases come with one. A canvas made by itself shows no text until it has one.
    pub fn set_text_provider(&mut self, provider: Box<dyn TextProvider>) {
        self.text.set_provider(provider);
    }

    fn wrapped(&mut self, text: &str, width: f32) -> Arc<Wrapped> {
        self.text.wrap(query(&self.state, text), width / self.state.font.size())
    }

    /// Whether a line no wider than `width` can be seen from (x, y), however it is aligned.
    fn may_show_line(&self, x: f32, y: f32, width: f32) -> bool {
        let margin = INK_REACH * self.state.font.size() + self.state.letter_spacing.abs();
        let size = (2.0 * f64::from(width.abs() + margin), 2.0 * f64::from(margin));
        let area = kurbo::Rect::from_center_size(point((x, y)), size);
        let area = self.state.transform.transform_rect_bbox(area);
        !self.state.compositing.is_direct()
            || !area.is_finite()
            || area.overlaps(self.visible_device_rect().to_kurbo())
    }

    /// From the point that text is drawn at to the left end of its baseline, in ems.
    fn text_start(&self, line: &Line) -> Vec2 {
        let rtl = self.state.direction == TextDirection::Rtl;
        let share = match self.state.text_align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
            TextAlign::Start => f64::from(u8::from(rtl)),
            TextAlign::End => f64::from(u8::from(!rtl)),
        };
        let top = line.height * line.ascent / (line.ascent + line.descent);
        let drop = match self.state.text_baseline {
            TextBaseline::Top => top,
            TextBaseline::Hanging => 0.8 * line.ascent,
            TextBaseline::Middle => top - 0.5 * line.height,
            TextBaseline::Alphabetic => 0.0,
            TextBaseline::Ideographic => -line.descent,
            TextBaseline::Bottom => top - line.height,
        };
        Vec2::new(-share * line.width, drop)
    }

    fn draw_text(&mut self, text: &str, x: f32, y: f32, max_width: f32, ink: Ink) {
        if !text.is_empty() {
            let line = self.text.line(query(&self.state, text));
            self.draw_line(text, &line, x, y, max_width, ink);
        }
    }

    fn draw_line(&mut self, text: &str, line: &Line, x: f32, y: f32, max_width: f32, ink: Ink) {
        let size = f64::from(self.state.font.size());
        if !finite([x, y, max_width]) || max_width <= 0.0 || size == 0.0 {
            return;
        }
        self.text.warn_of(&line.missing);
        let squeeze = (f64::from(max_width) / (line.width.abs() * size)).min(1.0);
        let from_ems = self.state.transform
            * Affine::translate(point((x, y)).to_vec2())
            * Affine::scale_non_uniform(size * squeeze, size)
            * Affine::translate(self.text_start(line));
        self.note_line(text, line, from_ems);
        self.record(|canvas| {
            if let Some(letters) = &line.letters {
                letters.draw(canvas, from_ems, ink == Ink::Stroke);
                if line.glyphs.is_empty() {
                    return;
                }
            }
            let is_cached = canvas.push_glyphs(line, from_ems, squeeze, ink);
            match ink {
                Ink::Stroke if is_cached => return,
                Ink::Stroke => return canvas.stroke_elements(&outlines(line), from_ems),
                Ink::Fill if is_cached => {}
                Ink::Fill => canvas.fill_elements(&outlines(line), from_ems, FillRule::NonZero),
            }
            for (at, glyph) in &line.glyphs {
                let placement = from_ems * Affine::translate(*at);
                match glyph {
                    Glyph::Outline(_) => {}
                    Glyph::Bitmap(bitmap) => canvas.draw_bitmap_glyph(bitmap, placement),
                    Glyph::Color(nodes) => {
                        canvas.layer(Layer::new(), |c| c.draw_color_glyph(nodes, placement))
                    }
                }
            }
        });
    }

    /// Adds the line's plain glyphs for a renderer to cache, if they are of a kind that it can.
    fn push_glyphs(&mut self, line: &Line, from_ems: Affine, squeeze: f64, ink: Ink) -> bool {
        let [a, b, c, d, ..] = from_ems.as_coeffs();
        let (size, is_stroked) = (stretch(from_ems), ink == Ink::Stroke);
        let is_upright = b.abs() + c.abs() + (a - d).abs() < 1e-3 * a;
        let is_steady = is_upright && self.is_steady_size(size);
        let to_ems = Affine::scale(1.0 / f64::from(self.state.font.size()));
        let pen = self.state.line.pen(to_ems).filter(|_| is_stroked);
        let reach = size * (line.glyph_reach + pen.map_or(0.0, |pen| pen.reach()));
        let limit = if is_steady { 1.0 } else { 0.5 };
        let is_small = size <= limit * MAX_CACHED_SIZE && reach <= limit * MAX_CACHED_REACH;
        let is_solid_line = squeeze == 1.0 && self.state.line.dash.is_none() && pen.is_some();
        // A glyph that is flatter than this has no picture that could be stretched to it.
        let has_area = from_ems.determinant().abs() > 0.05 * size * size && size > 0.5;
        // A GPU reads glyphs in place of the picture that any other style needs.
        let style = if is_stroked { &self.state.stroke } else { &self.state.fill };
        let is_plain = matches!(style, Style::Color(_) | Style::Gradient(_));
        if !(is_small && is_plain && has_area && (is_solid_line || !is_stroked)) {
            return false;
        }
        let Some(brush) = self.brush(is_stroked, 1.0) else { return true };
        let glyphs = line.outlines().map(|(at, outline)| GlyphInstance {
            outline: Arc::clone(outline),
            position: to_vec2(from_ems * at.to_point()),
        });
        let range = append(&mut self.list.glyphs, glyphs);
        let [across, down] = [(a, b), (c, d)].map(|em| to_vec2(em.into()));
        self.push(Draw::Glyphs {
            range,
            style: GlyphStyle { across, down, is_steady, pen, brush },
        });
        true
    }

    /// Whether this many device pixels are a whole or half size. Any other is probably one frame of
    /// an animation.
    #[inline]
    pub(super) fn is_steady_size(&self, size: f64) -> bool {
        let halves = 2.0 * size / f64::from(self.pixel_ratio());
        (halves - f64::from((halves + 0.5) as u32)).abs() < 0.01
    }

    fn draw_bitmap_glyph(&mut self, BitmapGlyph { bounds, image }: &BitmapGlyph, from_ems: Affine) {
        self.scoped(|canvas| {
            (canvas.state.transform, canvas.state.smoothing) = (from_ems, true);
            canvas.draw_image_part(image, image.bounds(), from_kurbo_rect(*bounds));
        });
    }

    fn draw_color_glyph(&mut self, nodes: &[ColorNode], from_ems: Affine) {
        for node in nodes {
            self.scoped(|canvas| match node {
                ColorNode::Clip(path, children) => {
                    canvas.clip_elements(path, from_ems, FillRule::NonZero);
                    canvas.draw_color_glyph(children, from_ems);
                }
                ColorNode::Layer(composite, children) => {
                    let layer = Layer::new().composite(*composite);
                    canvas.layer(layer, |canvas| canvas.draw_color_glyph(children, from_ems));
                }
                ColorNode::Fill { path, style, brush, alpha } => {
                    if let Some(style) = style {
                        canvas.state.fill = style.clone();
                        canvas.state.transform = from_ems * *brush;
                    }
                    canvas.state.alpha = *alpha;
                    canvas.fill_elements(path, from_ems, FillRule::NonZero);
                }
            });
        }
    }
}

fn query<'a>(state: &'a State, text: &'a str) -> Query<'a> {
    let spacing = state.letter_spacing / state.font.size();
    let letter_spacing = if spacing.is_finite() { spacing.clamp(-1e3, 1e3) } else { 0.0 };
    Query {
        text,
        face: &state.font.face,
        direction: state.direction,
        letter_spacing,
        is_in_chinese: false,
    }
}

/// The plain glyphs of a line as one path, in ems.
fn outlines(line: &Line) -> Vec<PathEl> {
    let moved = line.outlines().flat_map(|(at, outline)| {
        outline.path.iter().map(move |&element| Affine::translate(at) * element)
    });
    moved.collect()
}
