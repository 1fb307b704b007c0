//! Filters over what is already drawn, and drawing that only the GPU renderer can do.

use super::Canvas;
use crate::filter::FilterScene;
use crate::geometry::{from_affine, invert};
use crate::list::{Brush, Command, Draw, Effect, Paint, ShaderCall};
use crate::{Composite, Filter, Shader, Style};
use kurbo::Affine;
use std::sync::Arc;

/// What a frame's renderer can do beyond the Canvas model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    /// It runs a game's shaders.
    pub shaders: bool,
    /// It runs compute shaders, and so can simulate particles.
    pub compute: bool,
}

impl Canvas {
    /// Puts everything that has been drawn so far through `filters`, in order.
    ///
    /// That is the whole frame or, inside a [layer](Self::layer), that layer. It acts within the
    /// clip, beyond whose edges the picture is taken to go on unchanged. Later drawing is not
    /// affected, so text can stay sharp over a blurred game.
    ///
    /// ```
    /// # use emberloop_canvas::*;
    /// # use emberloop_core::*;
    /// # let mut canvas = Canvas::new();
    /// canvas.apply_filter(&[
    ///     Filter::Bloom { threshold: 0.6, blur: 12.0, strength: 1.0 },
    ///     Filter::Vignette { start: 0.5, color: Color::BLACK },
    /// ]);
    /// ```
    pub fn apply_filter(&mut self, filters: &[Filter]) {
        if !self.accepts(filters) {
            return;
        }
        let effects = self.effects_of(filters);
        if !effects.is_empty() {
            let (composite, clip) = (Composite::Copy, self.state.clip.clone());
            self.list.commands.push(Command { draw: Draw::Backdrop(effects), composite, clip });
        }
    }

    /// Whether a [`Shader`] has any effect here: only on the screen, under the GPU renderer.
    ///
    /// Elsewhere a shader filter is left out, and setting a shader as a style leaves the style as
    /// it was, so a colour that is set first stands in for it. The log says so once.
    pub fn supports_shaders(&self) -> bool {
        self.setup.capabilities.shaders
    }

    /// Whether effects that ask for the GPU are simulated there. If not, they run on the processor.
    pub fn supports_gpu_particles(&self) -> bool {
        self.setup.capabilities.compute
    }

    /// Whether a list of filters is valid.
    pub(super) fn accepts(&mut self, filters: &[Filter]) -> bool {
        if filters.iter().any(|filter| matches!(filter, Filter::Shader(_))) {
            self.check_for_shaders();
        }
        filters.iter().all(Filter::is_valid)
    }

    #[cold]
    pub(super) fn check_for_shaders(&mut self) -> bool {
        if !self.supports_shaders() && !std::mem::replace(&mut self.has_missed_shaders, true) {
            log::warn!(
                "custom shaders are unavailable on the CPU renderer and on offscreen canvases, so \
                 drawing goes on without them; `Canvas::supports_shaders` tells which it is"
            );
        }
        self.supports_shaders()
    }

    pub(super) fn effects_of(&self, filters: &[Filter]) -> Vec<Effect> {
        let scene = FilterScene {
            pixel_ratio: self.pixel_ratio(),
            origin: from_affine(self.base).apply(emberloop_core::Vec2::ZERO),
            screen: self.setup.clip,
            call: &|shader| self.shader_call(shader, self.base),
        };
        filters.iter().filter_map(|filter| filter.to_effect(&scene)).collect()
    }

    /// The brush for drawing now, with its alpha times `opacity`, or `None` if it paints nothing.
    #[inline]
    pub(super) fn brush(&mut self, is_stroked: bool, opacity: f32) -> Option<Brush> {
        let (state, alpha) = (&self.state, self.state.alpha * opacity);
        let paint = match if is_stroked { &state.stroke } else { &state.fill } {
            Style::Color(color) => return Some(Brush::Solid(self.pack(color.fade(opacity)))),
            Style::Shader(shader) => {
                Paint::Shader { call: self.shader_call(shader, state.transform)?, alpha }
            }
            style => style.resolve(state.transform, alpha, state.smoothing)?,
        };
        Some(self.add_paint(paint))
    }

    fn shader_call(&self, shader: &Shader, to_device: Affine) -> Option<Arc<ShaderCall>> {
        let from_device = invert(to_device).filter(|_| self.supports_shaders())?;
        Some(Arc::new(ShaderCall {
            shader: shader.latest(),
            from_device,
            time: self.setup.time,
            size: self.setup.logical_size,
            pixel_ratio: self.pixel_ratio(),
        }))
    }
}
