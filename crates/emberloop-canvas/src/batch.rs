//! What the batch calls of a canvas take: one small value for each thing drawn.

use emberloop_core::{Color, Rect, Vec2};

/// One disc for [`Canvas::fill_discs`](crate::Canvas::fill_discs) or
/// [`Canvas::fill_glows`](crate::Canvas::fill_glows).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Disc {
    /// Its centre.
    pub center: Vec2,
    /// Its radius in logical pixels.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
}

impl Disc {
    /// A disc of `radius` logical pixels.
    #[inline]
    pub fn new(center: impl Into<Vec2>, radius: f32, color: Color) -> Self {
        Self { center: center.into(), radius, color }
    }
}

/// One rectangle for [`Canvas::fill_quads`](crate::Canvas::fill_quads).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Its centre, which it turns about.
    pub center: Vec2,
    /// Its width and height in logical pixels.
    pub size: Vec2,
    /// The unit vector that its width lies along.
    pub direction: Vec2,
    /// Its colour.
    pub color: Color,
}

impl Quad {
    /// An upright rectangle of `size` logical pixels.
    #[inline]
    pub fn new(center: impl Into<Vec2>, size: impl Into<Vec2>, color: Color) -> Self {
        Self { center: center.into(), size: size.into(), direction: Vec2::X, color }
    }

    /// Turns it clockwise by `angle` radians from upright.
    #[inline]
    pub fn rotation(self, angle: f32) -> Self {
        self.direction(Vec2::from_angle(angle))
    }

    /// Lays its width along a unit vector, which costs less than an angle.
    #[inline]
    pub fn direction(self, direction: impl Into<Vec2>) -> Self {
        Self { direction: direction.into(), ..self }
    }
}

/// One piece of an image for [`Canvas::draw_sprites`](crate::Canvas::draw_sprites).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteQuad {
    /// The part of the image, in its pixels. Nothing outside it is ever sampled.
    pub source: Rect,
    /// Where it goes. A negative size flips it, and the colour multiplies it.
    pub quad: Quad,
    /// As [`flash`](Self::flash) was given it, in bytes.
    pub(crate) flash: [u8; 4],
}

impl SpriteQuad {
    /// The `source` part of the image, upright and untinted, at `size` logical pixels.
    #[inline]
    pub fn new(source: impl Into<Rect>, center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { source: source.into(), quad: Quad::new(center, size, Color::WHITE), flash: [0; 4] }
    }

    /// Turns it clockwise by `angle` radians from upright.
    #[inline]
    pub fn rotation(self, angle: f32) -> Self {
        Self { quad: self.quad.rotation(angle), ..self }
    }

    /// Lays its width along a unit vector, which costs less than an angle.
    #[inline]
    pub fn direction(self, direction: impl Into<Vec2>) -> Self {
        Self { quad: self.quad.direction(direction), ..self }
    }

    /// Multiplies its colours and opacity by `color`.
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        Self { quad: Quad { color, ..self.quad }, ..self }
    }

    /// Blends its tinted colours toward `color`, and keeps its outline and opacity. The alpha of
    /// `color` is the amount, so white makes a white silhouette. It stays in its batch.
    #[inline]
    pub fn flash(self, color: Color) -> Self {
        Self { flash: if color.a > 0.0 { color.to_rgba8() } else { [0; 4] }, ..self }
    }
}

/// One point along a [`Canvas::fill_ribbon`](crate::Canvas::fill_ribbon).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RibbonPoint {
    /// Where the ribbon's middle passes.
    pub position: Vec2,
    /// The ribbon's full width here, in logical pixels.
    pub width: f32,
    /// The ribbon's colour here.
    pub color: Color,
}

impl RibbonPoint {
    /// A point at which the ribbon is `width` logical pixels wide.
    #[inline]
    pub fn new(position: impl Into<Vec2>, width: f32, color: Color) -> Self {
        Self { position: position.into(), width, color }
    }
}
