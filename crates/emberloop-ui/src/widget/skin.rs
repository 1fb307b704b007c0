//! A style as one control sees it, and the strokes that controls are drawn with.

use super::WidgetStyle;
use emberloop_canvas::text::{measure, unicode::clusters};
use emberloop_canvas::{Canvas, Font, TextAlign, TextBaseline};
use emberloop_core::{Color, Rect, Vec2};
use emberloop_sprite::{Piece, SpriteFrame};
use std::borrow::Cow;

/// Text shrinks to no less than this share of its size. Past that it is cut short.
pub(crate) const LEAST_SHRINK: f32 = 0.65;

/// A style, with whatever a layout has set on top of it.
#[derive(Clone, Copy)]
pub(crate) struct Skin<'a> {
    pub style: &'a WidgetStyle,
    pub font_size: f32,
    pub weight: u16,
    pub color: Color,
    pub accent: Color,
    pub corner_radius: f32,
}

/// One line of text, for which the canvas's font has been set.
pub(crate) struct Fitted<'t> {
    text: Cow<'t, str>,
    pub width: f32,
}

impl<'a> Skin<'a> {
    pub fn of(style: &'a WidgetStyle) -> Self {
        let WidgetStyle { text: color, accent, corner_radius, .. } = *style;
        let (font_size, weight) = (style.font.size(), measure::face(&style.font).weight);
        Self { style, font_size, weight, color, accent, corner_radius }
    }

    pub fn font(&self) -> Font {
        let font = self.style.font.clone().sized(self.font_size).weight(self.weight);
        match &self.style.font_file {
            Some(file) => font.family(&format!("\"{}\"", file.family())),
            None => font,
        }
    }

    /// Readies the canvas for text that is placed by its left end and its middle.
    pub fn begin_text(&self, canvas: &mut Canvas) {
        self.style.font_file.iter().for_each(|file| canvas.add_font(file));
        canvas.set_text_align(TextAlign::Left);
        canvas.set_text_baseline(TextBaseline::Middle);
        canvas.set_fill_style(self.color);
    }

    /// Makes `text` no wider than `room`, by a smaller font and then by an ellipsis.
    pub fn fitted<'t>(&self, canvas: &mut Canvas, text: &'t str, room: f32) -> Fitted<'t> {
        self.begin_text(canvas);
        canvas.set_font(self.font());
        let width = canvas.measure_text(text).width;
        if width <= room {
            return Fitted { text: text.into(), width };
        }
        let size = shrunk(self.font_size, (room / width).max(LEAST_SHRINK));
        canvas.set_font(self.font().sized(size));
        let text = cut_short(canvas, text, room);
        Fitted { width: canvas.measure_text(&text).width, text }
    }

    /// A colour of text that can be read on the accent.
    pub fn on_accent(&self) -> Color {
        let brightness = |Color { r, g, b, .. }| 0.3 * r + 0.59 * g + 0.11 * b;
        let contrast = |color| (brightness(color) - brightness(self.accent)).abs();
        let other = self.style.background.with_alpha(1.0);
        if contrast(other) > 0.7 * contrast(self.color) { other } else { self.color }
    }

    pub fn knob(&self, canvas: &mut Canvas, center: Vec2, radius: f32) {
        canvas.set_fill_style(Color::BLACK.with_alpha(0.25));
        canvas.fill_circle(center + Vec2::Y * 1.5, radius + 0.5);
        canvas.set_fill_style(self.style.text);
        canvas.fill_circle(center, radius);
    }
}

impl Fitted<'_> {
    /// `share` of its width is to the left of `at`.
    pub fn draw(&self, canvas: &mut Canvas, at: Vec2, share: f32) {
        canvas.fill_text(&self.text, at.x - share * self.width, at.y);
    }
}

/// Half sizes have glyph pictures of their own, and so stay sharp.
pub(crate) fn shrunk(font_size: f32, share: f32) -> f32 {
    (2.0 * font_size * share).floor() / 2.0
}

/// As much of `text` as fits in `width`, with an ellipsis if that is not all.
fn cut_short<'t>(canvas: &mut Canvas, text: &'t str, width: f32) -> Cow<'t, str> {
    if canvas.measure_text(text).width <= width + 0.01 {
        return text.into();
    }
    let ellipsis = if canvas.has_glyphs("…") { "…" } else { "..." };
    let cut = |end: usize| format!("{}{ellipsis}", text[..end].trim_end());
    let ends = Vec::from_iter(clusters(text).map(|bytes| bytes.end));
    let fitting = ends.partition_point(|&end| canvas.measure_text(cut(end)).width <= width);
    // One letter says more than an ellipsis alone.
    fitting
        .checked_sub(1)
        .map_or(text[..*ends.first().unwrap_or(&0)].into(), |last| cut(ends[last]).into())
}

pub(crate) fn fill_rounded(canvas: &mut Canvas, rect: Rect, radius: f32, color: Color) {
    canvas.set_fill_style(color);
    canvas.fill_round_rect(rect.x, rect.y, rect.width, rect.height, radius);
}

/// Draws a line `thickness` wide just inside a rounded rectangle.
pub(crate) fn outline_rounded(
    canvas: &mut Canvas,
    rect: Rect,
    radius: f32,
    thickness: f32,
    color: Color,
) {
    let Rect { x, y, width, height } = rect.inflate(-thickness / 2.0);
    canvas.set_stroke_style(color);
    canvas.set_line_width(thickness);
    canvas.begin_path();
    canvas.round_rect(x, y, width, height, (radius - thickness / 2.0).max(0.0));
    canvas.stroke();
}

/// Draws a picture as large as fits in `rect`, in proportion.
pub(crate) fn draw_picture(canvas: &mut Canvas, picture: &SpriteFrame, rect: Rect, tint: Color) {
    let size = picture.size();
    let target = Rect::from_center(rect.center(), size * (rect.size() / size).min_element());
    if let Some(piece) = Piece::of_frame(picture, Rect::from_corners(Vec2::ZERO, size), target) {
        piece.draw(canvas, tint);
    }
}
