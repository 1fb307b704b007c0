//! The current path, and what can be done with any path: fill, stroke and hit.

use super::Canvas;
use super::figures::round_box;
use super::shapes::EXACT_RANGE;
use crate::geometry::{finite, invert, point, to_vec2, uniform_scale};
use crate::list::{PathStyle, flatten};
use crate::path::{
    EllipseArc, Figure, Outline, PathBuilder, as_rect, contains, dash, path_methods, placed,
    stroke_contains,
};
use crate::{FillRule, Path, Style};
use kurbo::{Affine, PathEl, Rect};
use std::f64::consts::TAU;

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
    pub fn lone_circle(&self) -> Option<Figure> {
        self.circle.map(|Circle { arc, closed }| Figure::ellipse(arc.from_unit, closed))
    }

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
    /// Angles are radians, clockwise from +x. A negative radius is ignored.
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
            self.fill_current_path(rule);
        }
    }

    fn fill_current_path(&mut self, rule: FillRule) {
        if self.path.circle.is_none() || !self.draw_lone_circle(PathStyle::Fill(rule)) {
            self.with_current_path(|canvas, path| canvas.fill_placed(path, rule));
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
        let pen = self.path.circle.and_then(|_| self.state.line.pen(self.state.transform));
        if !pen.is_some_and(|pen| self.draw_lone_circle(PathStyle::Stroke(pen))) {
            self.with_current_path(Self::stroke_placed);
        }
    }

    /// Strokes `path`, in the current coordinates.
    pub fn stroke_path(&mut self, path: &Path) {
        self.stroke_elements(path.elements(), self.state.transform);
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
        self.with_current_path(|canvas, path| canvas.placed_stroke_contains(path, x, y))
    }

    /// Whether (x, y) is in what [`stroke_path`](Self::stroke_path) would cover. The point is not
    /// transformed.
    pub fn is_point_in_stroke_of(&mut self, path: &Path, x: f32, y: f32) -> bool {
        let placement = self.state.transform;
        self.with_placed(path.elements(), placement, |c, path| c.placed_stroke_contains(path, x, y))
    }

    #[inline]
    fn builder(&mut self) -> PathBuilder<'_> {
        PathBuilder::new(self.path.outline(), self.state.transform)
    }

    #[inline]
    pub(super) fn with_current_path<R>(
        &mut self,
        action: impl FnOnce(&mut Self, &[PathEl]) -> R,
    ) -> R {
        let outline = std::mem::take(self.path.outline());
        let result = action(self, outline.elements());
        self.path.outline = outline;
        result
    }

    /// Gives `action` the path in device pixels, to which `placement` takes it.
    pub(super) fn with_placed<R>(
        &mut self,
        path: &[PathEl],
        placement: Affine,
        action: impl FnOnce(&mut Self, &[PathEl]) -> R,
    ) -> R {
        let mut elements = std::mem::take(&mut self.placed);
        elements.clear();
        elements.extend(placed(path, placement));
        let result = action(self, &elements);
        self.placed = elements;
        result
    }

    /// Draws the current path without making curves of it, if it is one circle that stays round.
    fn draw_lone_circle(&mut self, style: PathStyle) -> bool {
        let is_stroked = matches!(style, PathStyle::Stroke(_));
        let circle = self.path.lone_circle().filter(|circle| round_box(circle, &style).is_some());
        let is_plain = self.path.outline.elements().is_empty() && self.state.line.dash.is_none();
        let Some(circle) = circle.filter(|_| is_plain || !is_stroked) else { return false };
        self.record(|canvas| {
            if let Some(brush) = canvas.brush(is_stroked, 1.0) {
                canvas.push_figure(&circle, &style, brush);
            }
        });
        true
    }

    /// Fills `path`, which `placement` takes to device pixels.
    pub(super) fn fill_elements(&mut self, path: &[PathEl], placement: Affine, rule: FillRule) {
        self.with_placed(path, placement, |canvas, path| canvas.fill_placed(path, rule));
    }

    fn fill_placed(&mut self, path: &[PathEl], rule: FillRule) {
        if let (&Style::Color(color), Some(rect)) = (&self.state.fill, as_rect(path)) {
            return self.fill_solid_rect(rect, Affine::IDENTITY, color);
        }
        if path.len() > 1 {
            self.record(|canvas| {
                if let Some(brush) = canvas.brush(false, 1.0) {
                    canvas.push_shape(path, PathStyle::Fill(rule), brush);
                }
            });
        }
    }

    /// Strokes `path`, which `placement` takes to device pixels.
    pub(super) fn stroke_elements(&mut self, path: &[PathEl], placement: Affine) {
        self.with_placed(path, placement, Self::stroke_placed);
    }

    fn stroke_placed(&mut self, path: &[PathEl]) {
        let Some(pen) = self.state.line.pen(self.state.transform).filter(|_| path.len() > 1) else {
            return;
        };
        self.record(|canvas| {
            let dashes =
                canvas.state.line.dash.is_some().then(|| {
                    canvas.dashes(path, canvas.visible_device_rect().to_kurbo(), pen.reach())
                });
            match (canvas.brush(true, dashes.as_ref().map_or(1.0, |dashes| dashes.1)), dashes) {
                (Some(brush), Some((dashes, _))) => {
                    canvas.push_path(&dashes, PathStyle::Stroke(pen), brush)
                }
                (Some(brush), None) => canvas.push_shape(path, PathStyle::Stroke(pen), brush),
                (None, _) => {}
            }
        });
    }

    /// The dashes of `path` that come within `reach` of `view`, and the opacity to stroke them with.
    fn dashes(&self, path: &[PathEl], view: Rect, reach: f64) -> (Vec<PathEl>, f32) {
        let (mut dashes, view) = (Vec::with_capacity(16), view.inflate(reach, reach));
        let opacity = dash(path, &self.state.line, self.state.transform, view, &mut dashes);
        (dashes, opacity)
    }

    fn placed_stroke_contains(&self, path: &[PathEl], x: f32, y: f32) -> bool {
        let (at, mut edges) = (self.base * point((x, y)), Vec::new());
        let Some(pen) = self.state.line.pen(self.state.transform) else { return false };
        let around = Rect::from_center_size(at, (2.0, 2.0));
        let dashes =
            self.state.line.dash.is_some().then(|| self.dashes(path, around, pen.reach()).0);
        flatten(
            dashes.as_deref().unwrap_or(path),
            around,
            &PathStyle::Stroke(pen),
            around,
            &mut edges,
        );
        stroke_contains(&edges, at)
    }
}
