//! The current transform.

use super::Canvas;
use crate::geometry::{finite, from_affine, from_kurbo_rect, invert, to_affine};
use emberloop_core::{Rect, Transform};
use kurbo::Affine;

impl Canvas {
    /// Moves the origin to (x, y).
    #[inline]
    pub fn translate(&mut self, x: f32, y: f32) {
        if finite([x, y]) {
            self.state.transform *= Affine::translate((f64::from(x), f64::from(y)));
        }
    }

    /// Turns later drawing clockwise about the origin by `angle` radians.
    #[inline]
    pub fn rotate(&mut self, angle: f32) {
        if angle.is_finite() {
            self.state.transform *= Affine::rotate(angle.into());
        }
    }

    /// Stretches later drawing from the origin. A negative factor mirrors it.
    #[inline]
    pub fn scale(&mut self, x: f32, y: f32) {
        self.transform(Transform::scale((x, y)));
    }

    /// Puts later drawing through `transform` first, and then the current transform.
    #[inline]
    pub fn transform(&mut self, transform: Transform) {
        if finite(transform.to_array()) {
            self.state.transform *= to_affine(transform);
        }
    }

    /// Replaces the current transform. The viewport and the screen's scale still apply after it.
    pub fn set_transform(&mut self, transform: Transform) {
        if finite(transform.to_array()) {
            self.state.transform = self.base * to_affine(transform);
        }
    }

    /// Returns to the coordinates that the frame began with.
    pub fn reset_transform(&mut self) {
        self.state.transform = self.base;
    }

    /// The current transform, from the current coordinates to those that the frame began with.
    pub fn get_transform(&self) -> Transform {
        from_affine(invert(self.base).unwrap_or_default() * self.state.transform)
    }

    /// A rectangle in the current coordinates outside which nothing drawn now would show.
    pub fn visible_rect(&self) -> Rect {
        let device = self.visible_device_rect();
        let inverse = invert(self.state.transform).filter(|_| !device.is_empty());
        inverse
            .map_or(Rect::default(), |i| from_kurbo_rect(i.transform_rect_bbox(device.to_kurbo())))
    }

    /// The device pixels in one logical pixel, which is what to scale an offscreen canvas by for
    /// it to look sharp on this one.
    pub fn pixel_ratio(&self) -> f32 {
        self.base.determinant().abs().sqrt() as f32
    }
}
