//! How controls look.

use super::NineSlice;
use emberloop_canvas::{Canvas, Font, TextAlign, TextBaseline};
use emberloop_core::{Color, Rect, Vec2};

/// A label is squeezed to no less than this share of its width. Past that it is cut short.
const LEAST_SQUEEZE: f32 = 0.6;

/// The colours, font and corners of a control. It never affects the simulation. A NaN or infinite
/// value is ignored.
#[derive(Clone, Debug)]
#[must_use]
pub struct WidgetStyle {
    pub(super) accent: Color,
    pub(super) surface: Color,
    pub(super) text: Color,
    pub(super) corner_radius: f32,
    pub(super) panel: Option<NineSlice>,
    font: Font,
}

impl WidgetStyle {
    /// White on slate with a blue accent.
    pub fn new() -> Self {
        Self {
            accent: Color::hex(0x00b4d8),
            surface: Color::hex(0x33415c),
            text: Color::WHITE,
            corner_radius: 12.0,
            panel: None,
            font: Font::new(16.0).bold(),
        }
    }

    /// The colour of what is pressed, switched on or filled.
    pub fn accent(self, accent: Color) -> Self {
        if accent.is_finite() { Self { accent, ..self } } else { self }
    }

    /// The colour of a control at rest.
    pub fn surface(self, surface: Color) -> Self {
        if surface.is_finite() { Self { surface, ..self } } else { self }
    }

    /// The colour of labels and knobs.
    pub fn text(self, text: Color) -> Self {
        if text.is_finite() { Self { text, ..self } } else { self }
    }

    /// The font of labels.
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// The radius of a button's corners in pixels.
    pub fn corner_radius(self, corner_radius: f32) -> Self {
        match corner_radius.is_finite() {
            true => Self { corner_radius: corner_radius.max(0.0), ..self },
            false => self,
        }
    }

    /// A picture for buttons, in place of a rounded rectangle.
    pub fn panel(self, panel: NineSlice) -> Self {
        Self { panel: Some(panel), ..self }
    }

    pub(super) fn label(
        &self,
        canvas: &mut Canvas,
        text: &str,
        at: Vec2,
        align: TextAlign,
        room: f32,
    ) {
        canvas.set_font(self.font.clone());
        canvas.set_text_align(align);
        canvas.set_text_baseline(TextBaseline::Middle);
        canvas.set_fill_style(self.text);
        let short = cut_short(canvas, text, room / LEAST_SQUEEZE);
        canvas.fill_text_max_width(short.as_deref().unwrap_or(text), at.x, at.y, room);
    }

    pub(super) fn knob(&self, canvas: &mut Canvas, center: Vec2, radius: f32) {
        canvas.set_fill_style(Color::BLACK.with_alpha(0.25));
        canvas.fill_circle(center + Vec2::Y * 1.5, radius + 0.5);
        canvas.set_fill_style(self.text);
        canvas.fill_circle(center, radius);
    }
}

impl Default for WidgetStyle {
    fn default() -> Self {
        Self::new()
    }
}

/// The start of `text` with an ellipsis, if the whole is wider than `width` and a part can fit.
fn cut_short(canvas: &mut Canvas, text: &str, width: f32) -> Option<String> {
    let whole = canvas.measure_text(text).width;
    if whole <= width {
        return None;
    }
    let ellipsis = if canvas.has_glyphs("…") { "…" } else { "..." };
    let cut = |end: usize| format!("{}{ellipsis}", text[..end].trim_end());
    let ends = Vec::from_iter(text.char_indices().skip(1).map(|(end, _)| end));
    let fitting = ends.partition_point(|&end| canvas.measure_text(cut(end)).width <= width);
    Some(cut(ends[fitting.checked_sub(1)?]))
}

pub(super) fn fill_rounded(canvas: &mut Canvas, rect: Rect, radius: f32, color: Color) {
    canvas.set_fill_style(color);
    canvas.fill_round_rect(rect.x, rect.y, rect.width, rect.height, radius);
}
