//! Keeping one piece of drawing from being changed by another: widgets, worlds and scenes.

use super::Canvas;
use super::state::{Compositing, State};
use crate::list::{Brush, Clip};
use crate::path::rect_elements;
use crate::{Composite, Layer, PixelRect};
use emberloop_core::Vec2;
use kurbo::Affine;

/// What drawing code takes to be the whole screen. During a transition, each scene has its own.
#[derive(Clone)]
pub(super) struct Screen {
    /// How many groups enclose it.
    pub depth: usize,
    pub clip: Clip,
    /// Whether it starts as the frame's background, and not as a transparent layer.
    has_background: bool,
}

impl Screen {
    pub fn new(view: PixelRect) -> Self {
        Self { depth: 0, clip: Clip { scissor: view, mask: None }, has_background: true }
    }
}

impl Canvas {
    /// Runs `draw` with an empty path and the default styles, and then puts both back.
    ///
    /// Only the transform, clip, global alpha and image smoothing carry in. The engine's controls
    /// draw this way, and so look the same whatever was drawn before them.
    pub fn isolated<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scoped_with_path(|canvas| {
            let State { transform, alpha, smoothing, ref clip, .. } = canvas.state;
            canvas.state = State { alpha, smoothing, ..State::new(transform, clip.clone()) };
            draw(canvas)
        })
    }

    /// [`scoped`](Self::scoped), with an empty path of its own.
    pub fn scoped_with_path<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let own = self.spare_paths.pop().unwrap_or_default();
        let outer = std::mem::replace(&mut self.path, own);
        self.begin_path();
        let result = self.scoped(draw);
        self.spare_paths.push(std::mem::replace(&mut self.path, outer));
        result
    }

    /// Returns to no shadow, no filter and source-over.
    pub fn reset_compositing(&mut self) {
        self.state.compositing = Compositing::default();
    }

    /// Runs `draw` as if the screen were only the present clip, and had moved by `offset` of the
    /// current coordinates. Not even `set_transform` or `reset` gets out of that.
    pub fn as_screen(&mut self, offset: Vec2, draw: impl FnOnce(&mut Self)) {
        self.scoped(|canvas| {
            let (base, before) = (canvas.base, canvas.state.transform.translation());
            canvas.translate(offset.x, offset.y);
            canvas.base = Affine::translate(canvas.state.transform.translation() - before) * base;
            canvas.enter_screen(canvas.has_background(), draw);
            canvas.base = base;
        });
    }

    /// Shows the share `t`, from 0 to 1, of the picture that `new` would leave, and the rest of
    /// the one that `old` would.
    pub fn cross_fade(&mut self, t: f32, old: impl FnOnce(&mut Self), new: impl FnOnce(&mut Self)) {
        if t >= 1.0 {
            return self.scoped(new);
        } else if t <= 0.0 || t.is_nan() {
            return self.scoped(old);
        }
        let background = self.list.background;
        if self.depth == 0 && !background.keep_pixels && background.color >> 24 == 255 {
            // The new picture gets a copy of all that is below, for its operators and filters.
            let below = self.list.commands.clone();
            self.scoped(old);
            self.record_picture(t, Composite::SourceOver, |canvas| {
                canvas.scoped(|canvas| {
                    canvas.reset_compositing();
                    let all = rect_elements(canvas.state.clip.scissor.to_kurbo());
                    canvas.push_fill(&all, Brush::Solid(background.color));
                });
                canvas.list.commands.extend(below);
                canvas.sealed = canvas.list.commands.len();
                canvas.enter_screen(true, new);
            });
        } else {
            // What is below cannot be drawn again. Laying the weighted sum of the two over it comes
            // to the same, as source-over is linear.
            self.record_picture(1.0, Composite::SourceOver, |canvas| {
                canvas
                    .record_picture(1.0 - t, Composite::SourceOver, |c| c.enter_screen(false, old));
                canvas.record_picture(t, Composite::Lighter, |c| c.enter_screen(false, new));
            });
        }
    }

    /// Whether erasing here shows the frame's background.
    pub(super) fn has_background(&self) -> bool {
        self.depth == self.screen.depth && self.screen.has_background
    }

    fn enter_screen(&mut self, has_background: bool, draw: impl FnOnce(&mut Self)) {
        let screen = Screen { depth: self.depth, clip: self.state.clip.clone(), has_background };
        let outer = std::mem::replace(&mut self.screen, screen);
        draw(self);
        self.screen = outer;
    }

    /// A layer whose contents start with the whole state as it is, global alpha included.
    fn record_picture(&mut self, opacity: f32, operator: Composite, draw: impl FnOnce(&mut Self)) {
        self.scoped(|canvas| {
            let alpha = std::mem::replace(&mut canvas.state.alpha, 1.0);
            let compositing = std::mem::take(&mut canvas.state.compositing);
            canvas.layer(Layer::new().opacity(opacity).composite(operator), |canvas| {
                (canvas.state.alpha, canvas.state.compositing) = (alpha, compositing);
                draw(canvas);
            });
        });
    }
}
