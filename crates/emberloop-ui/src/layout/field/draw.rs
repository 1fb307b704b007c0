//! A text field's picture.

use super::{PADDING, TextField};
use crate::layout::draw::clip_to;
use crate::layout::look::Cascade;
use crate::widget::skin::{fill_rounded, outline_rounded};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Lerp, Rect};
use emberloop_sprite::Anchor;

/// The ticks for which the caret shows, and then does not.
const BLINK: u64 = 32;

impl TextField {
    pub(super) fn paint(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        let (skin, state) = (cascade.skin, &self.editor.state);
        let well = skin.style.surface.lerp(skin.style.background, 0.55);
        let (thickness, edge) =
            if self.is_editing { (2.0, skin.accent) } else { (1.0, skin.color.fade(0.25)) };
        fill_rounded(canvas, rect, skin.corner_radius, well);
        outline_rounded(canvas, rect, skin.corner_radius, thickness, edge);
        let inner =
            Rect { x: rect.x + PADDING, width: (rect.width - 2.0 * PADDING).max(0.0), ..rect };
        let middle = Anchor::LEFT.point_in(inner);
        canvas.scoped(|canvas| {
            clip_to(canvas, inner.inflate(2.0));
            skin.begin_text(canvas);
            canvas.set_font(cascade.body_font(false));
            if state.text.is_empty() {
                canvas.set_fill_style(skin.color.fade(0.45));
                canvas.fill_text(&self.placeholder, middle.x, middle.y);
            }
            if self.is_editing && frame.host_edits_text {
                return;
            }
            let places = [state.anchor, state.caret, state.composing.start, state.composing.end];
            let [anchor, caret, from, to] =
                places.map(|at| canvas.measure_text(&state.text[..at]).width);
            // This device's fonts may not be just as the ruler took them to be.
            let slide =
                if self.is_editing { self.slide.max(caret - inner.width).min(caret) } else { 0.0 };
            let (left, half) = (middle.x - slide, 0.62 * skin.font_size);
            if self.is_editing {
                canvas.set_fill_style(skin.accent.fade(0.45));
                canvas.fill_rect(left + anchor, middle.y - half, caret - anchor, 2.0 * half);
                canvas.set_fill_style(skin.accent);
                canvas.fill_rect(left + from, middle.y + half, to - from, 1.5);
                if anchor == caret
                    && (frame.tick.saturating_sub(self.touched_in) / BLINK).is_multiple_of(2)
                {
                    canvas.fill_rect(left + caret - 0.5, middle.y - half, 2.0, 2.0 * half);
                }
            }
            canvas.set_fill_style(skin.color);
            canvas.fill_text(&state.text, left, middle.y);
        });
    }
}
