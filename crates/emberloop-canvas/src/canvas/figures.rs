//! Records the paths that have a closed form as instances, which renderers draw far faster.

use super::Canvas;
use super::batches::append;
use super::shapes::EXACT_RANGE;
use crate::geometry::to_vec2;
use crate::list::{
    Brush, DiscInstance, Draw, Instance, PathStyle, Pen, QuadInstance, QuadShape, RoundBox,
};
use crate::path::{Figure, Form, subpaths};
use crate::{Composite, FillRule, LineCap, LineJoin};
use emberloop_core::Vec2;
use kurbo::PathEl;

/// Up to this many subpaths are each held against the others, to see that none overlap.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy)]
enum Shape {
    Box(RoundBox),
    /// It takes only a plain colour.
    Ellipse(QuadInstance),
}

impl Canvas {
    /// Adds a path that is in device pixels, in the quickest form that shows the same.
    pub(super) fn push_shape(&mut self, path: &[PathEl], style: PathStyle, brush: Brush) {
        let is_stroked = matches!(style, PathStyle::Stroke(_));
        let figure = |subpath| Figure::of(subpath, is_stroked);
        let mut parts = subpaths(path).filter(|subpath| subpath.len() > 1);
        let (first, second) = (parts.next().and_then(figure), parts.next());
        let is_done = first.is_some_and(|first| match second {
            None => self.push_figure(&first, &style, brush),
            Some(second) => {
                let others = [second].into_iter().chain(parts).map(figure);
                let all: Option<Vec<_>> = [Some(first)].into_iter().chain(others).collect();
                all.is_some_and(|all| self.push_figures(&all, &style, brush))
            }
        });
        if !is_done {
            self.push_path(path, style, brush);
        }
    }

    /// Adds a figure if it has a closed form in this style, and gives whether it did.
    #[inline]
    pub(super) fn push_figure(&mut self, figure: &Figure, style: &PathStyle, brush: Brush) -> bool {
        shape_of(figure, style, brush).map(|shape| self.push_instance(shape, brush)).is_some()
    }

    /// The same for the subpaths of one path, if drawing them one by one shows their union.
    fn push_figures(&mut self, figures: &[Figure], style: &PathStyle, brush: Brush) -> bool {
        let shapes: Option<Vec<_>> = figures.iter().map(|f| shape_of(f, style, brush)).collect();
        let Some(shapes) = shapes else { return false };
        let is_opaque = matches!(brush, Brush::Solid(color) if color >> 24 == 255)
            && self.state.compositing.operator == Composite::SourceOver;
        // Straight sides that meet would show a seam, and opposite windings a hole.
        let winding = |figure: &Figure| figure.across.cross(figure.down) > 0.0;
        let may_overlap = |figure: &Figure| match style {
            PathStyle::Fill(FillRule::EvenOdd) => false,
            PathStyle::Fill(_) => {
                figure.form == Form::Ellipse && winding(figure) == winding(&figures[0])
            }
            PathStyle::Stroke(pen) => {
                figure.form == Form::Ellipse
                    || (figure.form == Form::Line && pen.cap == LineCap::Round)
            }
        };
        let bounds = |shape: &Shape| match shape {
            Shape::Box(shape) => shape.bounds(),
            Shape::Ellipse(quad) => quad.bounds(),
        };
        let are_apart = || {
            let all = Vec::from_iter(shapes.iter().map(bounds));
            (0..all.len()).all(|i| all[..i].iter().all(|other| other.intersect(all[i]).is_empty()))
        };
        let is_union = (is_opaque && figures.iter().all(may_overlap))
            || (shapes.len() <= MOST_COMPARED && are_apart());
        if is_union {
            shapes.into_iter().for_each(|shape| self.push_instance(shape, brush));
        }
        is_union
    }

    #[inline]
    fn push_instance(&mut self, shape: Shape, brush: Brush) {
        let (shape, paint) = match shape {
            Shape::Ellipse(quad) => return self.push_quads(QuadShape::Ellipse, [quad]),
            Shape::Box(shape) => (shape, brush.split().1),
        };
        let RoundBox { center, axis, half, radius, color, .. } = shape;
        let is_plain = paint.is_none() && shape.border == 0.0;
        if is_plain && radius == 0.0 {
            let (across, down) = (axis * half.x, axis.perp() * half.y);
            return self.push_quads(QuadShape::Box, [QuadInstance { center, across, down, color }]);
        } else if is_plain && half == Vec2::splat(radius) {
            return self.push_discs(false, [DiscInstance { center, radius, color }]);
        }
        let range = append(&mut self.list.boxes, [shape]);
        match self.open_draw() {
            Some(Draw::Boxes { range: open, paint: same }) if *same == paint => {
                open.end = range.end
            }
            _ => self.push(Draw::Boxes { range, paint }),
        }
    }
}

#[inline]
fn shape_of(figure: &Figure, style: &PathStyle, brush: Brush) -> Option<Shape> {
    let (color, paint) = brush.split();
    if let Some(shape) = round_box(figure, style) {
        return Some(Shape::Box(RoundBox { color, ..shape }));
    }
    let [center, across, down] =
        [figure.center, figure.across.to_point(), figure.down.to_point()].map(to_vec2);
    // The kernels' estimate of the distance to the rim does not hold for a sliver.
    let is_stout = 4.0 * across.perp_dot(down).abs()
        > across.length_squared().max(down.length_squared()).max(16.0);
    let is_filled = figure.form == Form::Ellipse && matches!(style, PathStyle::Fill(_));
    (is_filled && paint.is_none() && is_stout && is_exact(figure, 0.0))
        .then_some(Shape::Ellipse(QuadInstance { center, across, down, color }))
}

#[inline]
fn is_exact(Figure { center, across, down, .. }: &Figure, margin: f64) -> bool {
    let parts = [center.to_vec2(), *across, *down];
    parts.iter().map(|part| part.x.abs() + part.y.abs()).sum::<f64>() + margin < EXACT_RANGE
}

/// What a figure covers in a style, if that is a round box. It has no colour.
#[inline]
pub(super) fn round_box(figure: &Figure, style: &PathStyle) -> Option<RoundBox> {
    let (axis, half) = figure.as_rectangle()?;
    let (mut axis, mut half) = (to_vec2(axis.to_point()), to_vec2(half.to_point()));
    let radius = match figure.form {
        Form::Ellipse if (half.x - half.y).abs() > 0.02 => return None,
        Form::Ellipse => {
            (axis, half.y) = (Vec2::X, half.x);
            half.x
        }
        Form::Rounded(radius) => (radius as f32).min(half.min_element()),
        Form::Line | Form::Parallelogram => 0.0,
    };
    let shape =
        RoundBox { center: to_vec2(figure.center), axis, half, radius, ..RoundBox::default() };
    let PathStyle::Stroke(pen) = style else { return is_exact(figure, 0.0).then_some(shape) };
    let (wide, mut border) = (pen.half_width, 2.0 * pen.half_width);
    let mut grown = half + wide;
    let radius = match (figure.form, pen.cap, pen.join) {
        (Form::Line, cap, _) => {
            (border, grown.x) = (0.0, if cap == LineCap::Butt { half.x } else { grown.x });
            if cap == LineCap::Round { wide } else { 0.0 }
        }
        (Form::Parallelogram, _, LineJoin::Round) => wide,
        (Form::Parallelogram, _, LineJoin::Miter) if pen.miter_limit > 1.415 => 0.0,
        (Form::Parallelogram, ..) => return None,
        (_, LineCap::Square, _) if !figure.is_closed => return None,
        _ => radius + wide,
    };
    (pen.shape == Pen::ROUND && wide > 0.0 && is_exact(figure, 4.0 * f64::from(wide)))
        .then_some(RoundBox { half: grown, radius, border, ..shape })
}
