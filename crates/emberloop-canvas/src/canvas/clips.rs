//! Clipping.

use super::Canvas;
use super::figures::round_box;
use crate::geometry::point;
use crate::list::{ClipPath, ClipShape, Instance, PathStyle, RoundBox};
use crate::path::{Figure, as_rect, control_box, subpaths};
use crate::{FillRule, Path, PixelRect};
use kurbo::{Affine, PathEl, Rect};
use std::sync::Arc;

/// The most clipping paths that apply at once. Further ones clip to their bounding box.
const MAX_CLIP_DEPTH: usize = 1024;
/// Rounding errors must not turn a rectangle of whole pixels into a mask.
const EPSILON: f64 = 1e-3;

impl Canvas {
    /// Confines later drawing to the inside of the current path, until the state is restored.
    pub fn clip(&mut self) {
        self.clip_with_rule(FillRule::NonZero);
    }

    /// [`clip`](Self::clip) with a choice of rule.
    pub fn clip_with_rule(&mut self, rule: FillRule) {
        match self.path.lone_circle().and_then(|circle| round_box(&circle, &PathStyle::Fill(rule)))
        {
            Some(circle) => self.clip_to_box(circle),
            None => self.with_current_path(|canvas, path| canvas.clip_to_path(path, rule)),
        }
    }

    /// Confines later drawing to the inside of `path`, until the state is restored.
    pub fn clip_path(&mut self, path: &Path) {
        self.clip_path_with_rule(path, FillRule::NonZero);
    }

    /// [`clip_path`](Self::clip_path) with a choice of rule.
    pub fn clip_path_with_rule(&mut self, path: &Path, rule: FillRule) {
        self.clip_elements(path.elements(), self.state.transform, rule);
    }

    /// Clips to `path`, which `placement` takes to device pixels.
    pub(super) fn clip_elements(&mut self, path: &[PathEl], placement: Affine, rule: FillRule) {
        self.with_placed(path, placement, |canvas, path| canvas.clip_to_path(path, rule));
    }

    fn clip_to_path(&mut self, path: &[PathEl], rule: FillRule) {
        let bounds = control_box(path).unwrap_or_default();
        let pixels = PixelRect::enclosing(bounds.inset(-EPSILON));
        if as_rect(path).is_some() && bounds.inset(EPSILON).contains_rect(pixels.to_kurbo()) {
            self.state.clip.scissor = self.state.clip.scissor.intersect(pixels);
            return;
        }
        let mut parts = subpaths(path).filter(|subpath| subpath.len() > 1);
        let figure =
            parts.next().filter(|_| parts.next().is_none()).and_then(|p| Figure::of(p, false));
        match figure.and_then(|figure| round_box(&figure, &PathStyle::Fill(rule))) {
            Some(shape) => self.clip_to_box(shape),
            None => self.add_mask(ClipShape::Path(path.to_vec(), rule), bounds),
        }
    }

    fn clip_to_box(&mut self, shape: RoundBox) {
        let (center, reach) = shape.extent();
        let bounds =
            Rect::from_points(point(center - (reach - 0.5)), point(center + (reach - 0.5)));
        self.add_mask(ClipShape::Box(shape), bounds);
    }

    fn add_mask(&mut self, shape: ClipShape, bounds: Rect) {
        let clip = &mut self.state.clip;
        clip.scissor = clip.scissor.intersect(PixelRect::enclosing(bounds.inset(-EPSILON)));
        let depth = clip.mask.as_ref().map_or(0, |mask| mask.depth) + 1;
        if !clip.scissor.is_empty() && depth <= MAX_CLIP_DEPTH {
            clip.mask = Some(Arc::new(ClipPath { shape, bounds, parent: clip.mask.take(), depth }));
        }
    }
}
