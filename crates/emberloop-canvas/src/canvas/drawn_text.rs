//! A note of the text that a drawing has, for tests.

use super::Canvas;
use crate::geometry::from_kurbo_rect;
use crate::text::Line;
use emberloop_core::Rect;
use kurbo::{Affine, Vec2};

/// One line of text that a game drew, whether or not a clip or something later hid it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnText {
    /// What it says.
    pub text: String,
    /// The box around its ink, in the screen's logical pixels.
    pub bounds: Rect,
    /// Its font's size as the player sees it, in the system's own pixels (CSS pixels, on the web).
    /// Text that is squeezed has the lesser of its two sizes.
    pub size: f32,
    /// Whether some font had each of its characters.
    pub has_glyphs: bool,
}

/// The lines that `draw` draws, with their sizes in logical pixels.
pub fn note_text(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) -> Vec<DrawnText> {
    canvas.drawn_text = Some(Vec::new());
    draw(canvas);
    let mut lines = canvas.drawn_text.take().unwrap_or_default();
    // Text that is both stroked and filled is one line.
    lines.dedup();
    lines
}

impl Canvas {
    #[inline]
    pub(super) fn note_line(&mut self, text: &str, line: &Line, from_ems: Affine) {
        let Some(lines) = &mut self.drawn_text else { return };
        let to_logical = self.base.inverse() * from_ems;
        let [a, b, c, d, ..] = to_logical.as_coeffs();
        lines.push(DrawnText {
            text: text.into(),
            bounds: from_kurbo_rect(to_logical.transform_rect_bbox(line.ink)),
            size: Vec2::new(a, b).length().min(Vec2::new(c, d).length()) as f32,
            has_glyphs: line.missing.is_empty(),
        });
    }
}
