//! The current path, and what can be done with any path: fill, stroke, clip and hit.

use super::Canvas;
use super::shapes::EXACT_RANGE;
use crate::geometry::{finite, invert, point, to_vec2, uniform_scale};
use crate::list::ClipPath;
use crate::path::{EllipseArc, Outline, PathBuilder, as_rect, contains, control_box, path_methods};
use crate::{FillRule, Path, PixelRect, Style};
use kurbo::{Affine, PathEl};
use std::f64::consts::TAU;
use std::sync::Arc;

/// The most clipping paths that apply at once. Further ones clip to their bounding box.
const MAX_CLIP_DEPTH: usize = 1024;

/// The path that `begin_path` starts, in device pixels.
#[derive(Default)]
pub(super) struct CurrentPath {
    outline: Outline,
    /// A whole circle that is all of the path so far. It becomes curves only if it has to, since
    /// it is usually just filled, and then it joins a batch.
    circle: Option<Circle>,
}

#[derive(Clone, Copy)]
struct Circle {
    arc: EllipseArc,
    closed: bool,
}

impl CurrentPath {
    #[inline]
    fn outline(&mut self) -> &mut Outline {
        if let Some(Circle { arc, closed }) = self.circle.take() {
            self.outline.arc(arc);
            self.outline.append(closed.then_some(PathEl::ClosePath));
        }
        &mut self.outline
    }
}

impl Canvas {
    /// Empties the current path.
    #[inline]
    pub fn begin_path(&mut self) {
        self.path.outline.clear();
        self.path.circle = None;
    }

    path_methods!();

    /// Adds an arc around (x, y), joined by a line to the last point.
    ///
    /// Angles are radians, clockwise from +x. A path that is one whole circle is filled as fast as
    /// a member of [`fill_discs`](Self::fill_discs).
    // The angles are nearly always constants, and most of this then folds away.
    #[inline(always)]
    pub fn arc(&mut self, x: f32, y: f32, radius: f32, start: f32, end: f32, anticlockwise: bool) {
        if !(finite([x, y, radius, start, end]) && radius >= 0.0) {
            return;
        }
        let scale = f64::from(radius);
        let from_unit =
            self.state.transform * Affine::new([scale, 0.0, 0.0, scale, x.into(), y.into()]);
        let sweep = EllipseArc::sweep(start, end, anticlockwise);
        let arc = EllipseArc { from_unit, start: start.into(), sweep };
        // A lone move before the circle adds a line out and back, which encloses nothing.
        if sweep.abs() == TAU
            && self.path.circle.is_none()
            && self.path.outline.elements().len() <= 1
        {
            self.path.circle = Some(Circle { arc, closed: false });
        } else {
            self.path.outline().arc(arc);
        }
    }

    /// Joins the last point to the start of its subpath.
    #[inline]
    pub fn close_path(&mut self) {
        match &mut self.path.circle {
            Some(circle) => circle.closed = true,
            None => self.builder().close(),
        }
    }

    /// Fills the current path by the non-zero rule.
    #[inline]
    pub fn fill(&mut self) {
        self.fill_with_rule(FillRule::NonZero);
    }

    /// Fills the current path.
    #[inline]
    pub fn fill_with_rule(&mut self, rule: FillRule) {
        if let (Some(circle), &Style::Color(color)) = (&self.path.circle, &self.state.fill)
            && let Some(radius) = uniform_scale(circle.arc.from_unit)
            && radius < EXACT_RANGE
        {
            let center = to_vec2(circle.arc.from_unit.translation().to_point());
            self.fill_device_disc(center, radius as f32, color);
        } else {
            self.with_current_path(|canvas, path| {
                canvas.fill_elements(path, Affine::IDENTITY, rule)
            });
        }
    }

    /// Fills `path`, in the current coordinates, by the non-zero rule.
    pub fn fill_path(&mut self, path: &Path) {
        self.fill_path_with_rule(path, FillRule::NonZero);
    }

    /// Fills `path`, in the current coordinates.
    pub fn fill_path_with_rule(&mut self, path: &Path, rule: FillRule) {
        self.fill_elements(path.elements(), self.state.transform, rule);
    }

    /// Strokes the current path.
    pub fn stroke(&mut self) {
        self.with_current_path(|canvas, path| canvas.stroke_elements(path, Affine::IDENTITY));
    }

    /// Strokes `path`, in the current coordinates.
    pub fn stroke_path(&mut self, path: &Path) {
        self.stroke_elements(path.elements(), self.state.transform);
    }

    /// Confines later drawing to the inside of the current path, until the state is restored.
    pub fn clip(&mut self) {
        self.clip_with_rule(FillRule::NonZero);
    }

    /// [`clip`](Self::clip) with a choice of rule.
    pub fn clip_with_rule(&mut self, rule: FillRule) {
        self.with_current_path(|canvas, path| canvas.clip_elements(path, Affine::IDENTITY, rule));
    }

    /// Confines later drawing to the inside of `path`, until the state is restored.
    pub fn clip_path(&mut self, path: &Path) {
        self.clip_path_with_rule(path, FillRule::NonZero);
    }

    /// [`clip_path`](Self::clip_path) with a choice of rule.
    pub fn clip_path_with_rule(&mut self, path: &Path, rule: FillRule) {
        self.clip_elements(path.elements(), self.state.transform, rule);
    }

    /// Whether (x, y) is in the current path or on its edge. The point is not transformed.
    pub fn is_point_in_path(&mut self, x: f32, y: f32, rule: FillRule) -> bool {
        invert(self.state.transform).is_some()
            && contains(self.path.outline().elements(), self.base * point((x, y)), rule)
    }

    /// Whether (x, y) is in what [`fill_path`](Self::fill_path) would cover. The point is not
    /// transformed.
    pub fn is_point_in_path_of(&self, path: &Path, x: f32, y: f32, rule: FillRule) -> bool {
        let placed: Vec<_> = placed(path.elements(), self.state.transform).collect();
        invert(self.state.transform).is_some() && contains(&placed, self.base * point((x, y)), rule)
    }

    /// Whether (x, y) is in what [`stroke`](Self::stroke) would cover. The point is not transformed.
    pub fn is_point_in_stroke(&mut self, x: f32, y: f32) -> bool {
        self.with_current_path(|canvas, path| canvas.stroke_contains(path, Affine::IDENTITY, x, y))
    }

    /// Whether (x, y) is in what [`stroke_path`](Self::stroke_path) would cover. The point is not
    /// transformed.
    pub fn is_point_in_stroke_of(&mut self, path: &Path, x: f32, y: f32) -> bool {
        self.stroke_contains(path.elements(), self.state.transform, x, y)
    }

    fn builder(&mut self) -> PathBuilder<'_> {
        PathBuilder::new(self.path.outline(), self.state.transform)
    }

    fn with_current_path<R>(&mut self, action: impl FnOnce(&mut Self, &[PathEl]) -> R) -> R {
        let outline = std::mem::take(self.path.outline());
        let result = action(self, outline.elements());
        self.path.outline = outline;
        result
    }

    /// Fills `path`, which `placement` takes to device pixels.
    pub(super) fn fill_elements(&mut self, path: &[PathEl], placement: Affine, rule: FillRule) {
        if let (&Style::Color(color), Some(rect)) = (&self.state.fill, as_rect(path)) {
            return self.fill_solid_rect(rect, placement, color);
        }
        if path.len() > 1 {
            let paint = self.paint(&self.state.fill, self.state.alpha);
            self.record(|canvas| {
                if let Some(paint) = paint {
                    canvas.push_fill(placed(path, placement), rule, paint);
                }
            });
        }
    }

    /// Strokes `path`, which `placement` takes to device pixels.
    pub(super) fn stroke_elements(&mut self, path: &[PathEl], placement: Affine) {
        if path.len() < 2 {
            return;
        }
        self.record(|canvas| {
            let view = canvas.visible_device_rect().to_kurbo();
            let (state, stored) = (&canvas.state, &mut canvas.list.path_elements);
            let start = stored.len();
            let opacity = canvas.stroker.stroke(
                placed(path, placement),
                &state.line,
                state.transform,
                view,
                stored,
            );
            let outline = start..stored.len();
            if let Some(paint) = canvas.paint(&canvas.state.stroke, canvas.state.alpha * opacity) {
                canvas.push_stored_fill(outline, FillRule::NonZero, paint);
            }
        });
    }

    fn stroke_contains(&mut self, path: &[PathEl], placement: Affine, x: f32, y: f32) -> bool {
        let (at, mut outline) = (self.base * point((x, y)), Vec::new());
        let around = kurbo::Rect::from_center_size(at, (2.0, 2.0));
        let state = &self.state;
        self.stroker.stroke(
            placed(path, placement),
            &state.line,
            state.transform,
            around,
            &mut outline,
        );
        contains(&outline, at, FillRule::NonZero)
    }

    /// Clips to `path`, which `placement` takes to device pixels.
    pub(super) fn clip_elements(&mut self, path: &[PathEl], placement: Affine, rule: FillRule) {
        let path: Vec<_> = placed(path, placement).collect();
        let clip = &mut self.state.clip;
        // Rounding errors must not turn a rectangle of whole pixels into a mask.
        const EPSILON: f64 = 1e-3;
        let bounds = control_box(&path).unwrap_or_default();
        let pixels = PixelRect::enclosing(bounds.inset(-EPSILON));
        clip.scissor = clip.scissor.intersect(pixels);
        let is_whole =
            as_rect(&path).is_some() && bounds.inset(EPSILON).contains_rect(pixels.to_kurbo());
        let depth = clip.mask.as_ref().map_or(0, |mask| mask.depth) + 1;
        if !is_whole && !clip.scissor.is_empty() && depth <= MAX_CLIP_DEPTH {
            clip.mask =
                Some(Arc::new(ClipPath { path, bounds, rule, parent: clip.mask.take(), depth }));
        }
    }
}

fn placed(path: &[PathEl], placement: Affine) -> impl Iterator<Item = PathEl> {
    path.iter().map(move |&element| placement * element)
}
