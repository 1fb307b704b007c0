//! Turning a stroke into the outline to fill.

use super::dash;
use super::repair::repair;
use crate::geometry::{invert, stretch};
use kurbo::{Affine, PathEl, Point, Stroke, StrokeCtx, StrokeOpts};
use std::sync::Arc;

/// How the ends of a line are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineCap {
    /// Cut off at the end point.
    #[default]
    Butt,
    /// With a half circle.
    Round,
    /// With half a square.
    Square,
}

/// How the corners of a line are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineJoin {
    /// Pointed, unless the point would pass the miter limit.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Cut off.
    Bevel,
}

/// The part of a canvas's state that shapes a stroke.
#[derive(Clone, Debug)]
pub(crate) struct LineStyle {
    pub width: f32,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f32,
    /// An even number of lengths.
    pub dash: Option<Arc<[f32]>>,
    pub dash_offset: f32,
}

impl LineStyle {
    pub const DEFAULT: Self = Self {
        width: 1.0,
        cap: LineCap::Butt,
        join: LineJoin::Miter,
        miter_limit: 10.0,
        dash: None,
        dash_offset: 0.0,
    };

    /// The furthest that the stroke can be from its path.
    fn reach(&self) -> f64 {
        let miter = if self.join == LineJoin::Miter { self.miter_limit } else { 0.0 };
        f64::from(self.width) / 2.0 * f64::from(miter.max(1.5))
    }

    fn to_kurbo(&self) -> Stroke {
        let cap = match self.cap {
            LineCap::Butt => kurbo::Cap::Butt,
            LineCap::Round => kurbo::Cap::Round,
            LineCap::Square => kurbo::Cap::Square,
        };
        let join = match self.join {
            LineJoin::Miter => kurbo::Join::Miter,
            LineJoin::Round => kurbo::Join::Round,
            LineJoin::Bevel => kurbo::Join::Bevel,
        };
        let mut stroke = Stroke::new(self.width.into()).with_caps(cap).with_join(join);
        stroke.miter_limit = self.miter_limit.into();
        stroke
    }
}

/// Makes outlines of strokes, reusing its memory.
#[derive(Default)]
pub(crate) struct Stroker {
    context: StrokeCtx,
    /// The path being stroked, in the coordinates that the line style is in.
    path: Vec<PathEl>,
}

impl Stroker {
    /// Appends the outline of the stroke of `path` to `outline`, both in device pixels.
    ///
    /// `transform` shapes the pen, and only what shows in `view` need be right. The result is the
    /// opacity to fill with, which is below 1 where dashes are too fine to draw one by one.
    pub fn stroke(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        style: &LineStyle,
        transform: Affine,
        view: kurbo::Rect,
        outline: &mut Vec<PathEl>,
    ) -> f32 {
        let Some(inverse) = invert(transform) else { return 0.0 };
        self.load(path, inverse);
        let view = inverse.transform_rect_bbox(view).inflate(style.reach(), style.reach());
        let Some(bounds) = super::control_box(&self.path).filter(|bounds| bounds.overlaps(view))
        else {
            return 0.0;
        };
        let pixel = 1.0 / stretch(transform);
        let mut stroke = style.to_kurbo();
        // The second term keeps the work bounded when a path is vast.
        let tolerance = (0.2 * pixel).max(1e-9 * (bounds.width() + bounds.height() + stroke.width));
        let mut expand = |path: &[PathEl], stroke: &Stroke| {
            let elements = path.iter().copied();
            kurbo::stroke_with(
                elements,
                stroke,
                &StrokeOpts::default(),
                tolerance,
                &mut self.context,
            );
            outline.extend(self.context.output().iter().map(|element| transform * element));
            if stroke.width > 3.0 * pixel && stroke.dash_pattern.is_empty() {
                repair(path, stroke, tolerance, &mut |element| outline.push(transform * element));
            }
        };
        match &style.dash {
            Some(lengths) => {
                stroke.dash_pattern = lengths.iter().map(|&length| f64::from(length)).collect();
                stroke.dash_offset = style.dash_offset.into();
                dash::stroke_dashed(&self.path, stroke, view, pixel, expand)
            }
            None => {
                expand(&self.path, &stroke);
                1.0
            }
        }
    }

    /// Takes in `path` without its segments of no length, which Canvas gives neither cap nor join.
    fn load(&mut self, path: impl IntoIterator<Item = PathEl>, transform: Affine) {
        self.path.clear();
        let mut last = Point::ORIGIN;
        for element in path.into_iter().map(|element| transform * element) {
            let goes_nowhere = match element {
                PathEl::MoveTo(_) => false,
                PathEl::LineTo(a) => a == last,
                PathEl::QuadTo(a, b) => a == last && b == last,
                PathEl::CurveTo(a, b, c) => a == last && b == last && c == last,
                PathEl::ClosePath => matches!(self.path.last(), Some(PathEl::MoveTo(_))),
            };
            if !goes_nowhere {
                last = element.end_point().unwrap_or(last);
                self.path.push(element);
            }
        }
    }
}
