//! Rectangles and circles, which are drawn without touching the current path.

use super::Canvas;
use super::state::Compositing;
use crate::geometry::{finite, point, to_kurbo_rect, to_vec2};
use crate::list::{Brush, QuadInstance, QuadShape};
use crate::path::{QUARTER_HANDLE, rect_elements};
use crate::{Composite, Disc, FillRule, Gradient, Image, Pattern, PixelRect, Repetition, Style};
use emberloop_core::{Color, Rect, Vec2};
use kurbo::{Affine, PathEl};

/// Beyond this many device pixels from the origin, `f32` cannot place an edge exactly.
pub(super) const EXACT_RANGE: f64 = 65_536.0;

impl Canvas {
    /// Fills a rectangle.
    #[inline]
    pub fn fill_rect(&mut self, x: f32, y: f32, width: f32, height: f32) {
        if !finite([x, y, width, height]) || width == 0.0 || height == 0.0 {
            return;
        }
        let rect = to_kurbo_rect(Rect::new(x, y, width, height));
        match self.state.fill {
            Style::Color(color) => self.fill_solid_rect(rect, self.state.transform, color),
            _ => self.fill_elements(&rect_elements(rect), self.state.transform, FillRule::NonZero),
        }
    }

    /// Strokes a rectangle.
    pub fn stroke_rect(&mut self, x: f32, y: f32, width: f32, height: f32) {
        if finite([x, y, width, height]) {
            // The corners keep their order, since dashes start from (x, y).
            let (near, size) = (point((x, y)), point((width, height)));
            let rect = kurbo::Rect::new(near.x, near.y, near.x + size.x, near.y + size.y);
            self.stroke_elements(&rect_elements(rect), self.state.transform);
        }
    }

    /// Erases a rectangle. On the screen that shows the game's background colour.
    pub fn clear_rect(&mut self, x: f32, y: f32, width: f32, height: f32) {
        let [r, g, b, a] = self.list.background.color.to_le_bytes();
        let shows_background = self.has_background() && a == 255;
        self.scoped(|canvas| {
            let operator =
                if shows_background { Composite::SourceOver } else { Composite::DestinationOut };
            canvas.state.compositing = Compositing { operator, ..Compositing::default() };
            canvas.state.alpha = 1.0;
            canvas.state.fill = Color::rgba8(r, g, b, 255).into();
            canvas.fill_rect(x, y, width, height);
        });
    }

    /// Fills a rectangle with rounded corners. The current path is left as it is.
    pub fn fill_round_rect(
        &mut self,
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        radii: impl Into<crate::CornerRadii>,
    ) {
        let mut path = crate::Path::new();
        path.round_rect(x, y, width, height, radii);
        self.fill_path(&path);
    }

    /// Fills a circle.
    #[inline]
    pub fn fill_circle(&mut self, center: impl Into<Vec2>, radius: f32) {
        let center = center.into();
        if let Style::Color(color) = self.state.fill
            && f64::from(radius) < EXACT_RANGE
        {
            self.fill_discs([Disc::new(center, radius, color)]);
        } else if let Some(placement) = self.place_unit_circle(center, radius) {
            self.fill_elements(&UNIT_CIRCLE, placement, FillRule::NonZero);
        }
    }

    /// Strokes a circle.
    pub fn stroke_circle(&mut self, center: impl Into<Vec2>, radius: f32) {
        if let Some(placement) = self.place_unit_circle(center.into(), radius) {
            self.stroke_elements(&UNIT_CIRCLE, placement);
        }
    }

    /// [`Gradient::linear`], under its name on the web.
    pub fn create_linear_gradient(&self, x0: f32, y0: f32, x1: f32, y1: f32) -> Gradient {
        Gradient::linear(x0, y0, x1, y1)
    }

    /// [`Gradient::radial`], under its name on the web.
    pub fn create_radial_gradient(
        &self,
        x0: f32,
        y0: f32,
        r0: f32,
        x1: f32,
        y1: f32,
        r1: f32,
    ) -> Gradient {
        Gradient::radial(x0, y0, r0, x1, y1, r1)
    }

    /// [`Gradient::conic`], under its name on the web.
    pub fn create_conic_gradient(&self, start_angle: f32, x: f32, y: f32) -> Gradient {
        Gradient::conic(start_angle, x, y)
    }

    /// [`Pattern::new`], under its name on the web.
    pub fn create_pattern(&self, image: &Image, repetition: Repetition) -> Pattern {
        Pattern::new(image, repetition)
    }

    fn place_unit_circle(&self, center: Vec2, radius: f32) -> Option<Affine> {
        let circle = Affine::scale(radius.into()).then_translate(point(center).to_vec2());
        (radius > 0.0 && circle.is_finite()).then(|| self.state.transform * circle)
    }

    /// Fills `rect`, which `placement` takes to device pixels, as a member of a batch if it can.
    #[inline]
    pub(super) fn fill_solid_rect(&mut self, rect: kurbo::Rect, placement: Affine, color: Color) {
        let (straight, color) = (color, self.pack(color));
        let is_plain = !self.state.compositing.has_effects();
        self.record(|canvas| match exact_quad(rect, placement, color) {
            Some(quad)
                if is_plain && canvas.list.is_fade(&quad, canvas.state.compositing.operator) =>
            {
                let [r, g, b, _] = straight.to_rgba8();
                let color = u32::from_le_bytes([r, g, b, (color >> 24) as u8]);
                canvas.push_quads(QuadShape::Fade, [QuadInstance { color, ..quad }]);
            }
            Some(quad) => canvas.push_quads(QuadShape::Box, [quad]),
            None => {
                let corners = rect_elements(rect).map(|element| placement * element);
                canvas.push_fill(&corners, Brush::Solid(color));
            }
        });
    }

    /// Erases device pixels, whatever the state.
    pub(super) fn clear_device_rect(&mut self, area: PixelRect) {
        self.scoped(|canvas| {
            canvas.state.transform = Affine::IDENTITY;
            canvas.state.clip = canvas.unclipped();
            canvas.clear_rect(
                area.left as f32,
                area.top as f32,
                area.width() as f32,
                area.height() as f32,
            );
        });
    }
}

/// `rect` under `placement`, unless it reaches too far to be held exactly.
#[inline]
pub(super) fn exact_quad(rect: kurbo::Rect, placement: Affine, color: u32) -> Option<QuadInstance> {
    let [a, b, c, d, ..] = placement.as_coeffs();
    let (center, half) = (placement * rect.center(), rect.size() * 0.5);
    let across = kurbo::Point::new(a * half.width, b * half.width);
    let down = kurbo::Point::new(c * half.height, d * half.height);
    let reach = [center, across, down].iter().map(|p| p.x.abs() + p.y.abs()).sum::<f64>();
    let [center, across, down] = [center, across, down].map(to_vec2);
    (reach < EXACT_RANGE).then_some(QuadInstance { center, across, down, color })
}

const UNIT_CIRCLE: [PathEl; 6] = {
    use kurbo::Point as P;
    const K: f64 = QUARTER_HANDLE;
    [
        PathEl::MoveTo(P::new(1.0, 0.0)),
        PathEl::CurveTo(P::new(1.0, K), P::new(K, 1.0), P::new(0.0, 1.0)),
        PathEl::CurveTo(P::new(-K, 1.0), P::new(-1.0, K), P::new(-1.0, 0.0)),
        PathEl::CurveTo(P::new(-1.0, -K), P::new(-K, -1.0), P::new(0.0, -1.0)),
        PathEl::CurveTo(P::new(K, -1.0), P::new(1.0, -K), P::new(1.0, 0.0)),
        PathEl::ClosePath,
    ]
};
