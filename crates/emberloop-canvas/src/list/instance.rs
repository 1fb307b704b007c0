//! The members of batches, in device pixels. Colours are premultiplied, as in a [`Pixmap`].
//!
//! An instance may hold any number at all. One with a NaN has empty bounds and draws nothing.
//!
//! [`Pixmap`]: crate::Pixmap

use super::QuadShape;
use crate::{Image, PixelRect};
use bytemuck::{Pod, Zeroable};
use emberloop_core::{Rect, Vec2};

/// How a batch's instances are drawn, as in the [`Draw`](super::Draw) of the same name.
#[derive(Clone, Debug)]
pub enum BatchKind {
    /// Circles.
    Discs {
        /// Whether they are glows.
        soft: bool,
    },
    /// Parallelograms.
    Quads(QuadShape),
    /// Pieces of an image.
    Sprites {
        /// The image.
        image: Image,
        /// Bilinear sampling, or else the nearest pixel.
        smooth: bool,
    },
}

/// A circle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DiscInstance {
    /// Its centre.
    pub center: Vec2,
    /// Its radius.
    pub radius: f32,
    /// Its colour.
    pub color: u32,
}

/// What makes a [`DiscInstance`] of a disc in a canvas's own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct DiscPlacement {
    /// For its centre.
    pub transform: emberloop_core::Transform,
    /// The factor on its radius.
    pub scale: f32,
    /// The factor on its opacity.
    pub alpha: f32,
}

/// A parallelogram.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct QuadInstance {
    /// Its centre.
    pub center: Vec2,
    /// From the centre to the middle of its right side.
    pub across: Vec2,
    /// From the centre to the middle of its bottom side.
    pub down: Vec2,
    /// Its colour, or a sprite's tint.
    pub color: u32,
}

/// A piece of an image on a parallelogram.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteInstance {
    /// Where it goes.
    pub quad: QuadInstance,
    /// The piece, which is not empty and lies within the image. In a batch it may also hold a
    /// flash, which [`split_flash`](Self::split_flash) takes out.
    pub source: Rect,
}

/// The part of a ribbon between two of its points.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RibbonSegment {
    /// The middle of each end.
    pub ends: [Vec2; 2],
    /// The unit normal of the cut at each end, pointing along the ribbon. Neighbours share a cut.
    pub cuts: [Vec2; 2],
    /// Half the width at each end.
    pub half_widths: [f32; 2],
    /// The colour at each end.
    pub colors: [u32; 2],
}

/// What the members of every batch have in common.
pub trait Instance: Pod {
    /// The centre of a box around every pixel centre that it may touch, and half its size.
    fn extent(&self) -> (Vec2, Vec2);

    /// A copy that is moved by `offset`.
    fn moved(self, offset: Vec2) -> Self;

    /// Every pixel that it may touch.
    #[inline]
    fn bounds(&self) -> PixelRect {
        let (center, reach) = self.extent();
        let (min, max) = (center - reach, center + reach);
        if (min + max).is_finite() { PixelRect::around(min, max) } else { PixelRect::default() }
    }
}

impl Instance for DiscInstance {
    #[inline]
    fn extent(&self) -> (Vec2, Vec2) {
        (self.center, Vec2::splat(self.radius + 0.5))
    }

    #[inline]
    fn moved(self, offset: Vec2) -> Self {
        Self { center: self.center + offset, ..self }
    }
}

impl QuadInstance {
    /// Half the size of the upright box around it.
    #[inline]
    pub fn half_size(&self) -> Vec2 {
        self.across.abs() + self.down.abs()
    }

    /// Whether its sides are level and plumb.
    #[inline]
    pub fn is_upright(&self) -> bool {
        // A quarter turn in `f32` is not quite one.
        let (across, down) = (self.across.abs(), self.down.abs());
        across.y + down.x < 1e-3 || across.x + down.y < 1e-3
    }
}

impl Instance for QuadInstance {
    #[inline]
    fn extent(&self) -> (Vec2, Vec2) {
        (self.center, self.half_size() + 0.5)
    }

    #[inline]
    fn moved(self, offset: Vec2) -> Self {
        Self { center: self.center + offset, ..self }
    }
}

impl SpriteInstance {
    /// All of an image, from `corner`, with a step along each of `axes` for each of its pixels.
    #[inline]
    pub fn of_whole(image: &Image, corner: Vec2, axes: [Vec2; 2], color: u32) -> Self {
        let half = image.size() * 0.5;
        let (across, down) = (axes[0] * half.x, axes[1] * half.y);
        let quad = QuadInstance { center: corner + across + down, across, down, color };
        Self { quad, source: image.bounds() }
    }

    /// It blended toward a straight colour, by that colour's alpha.
    ///
    /// The tint is dimmed by that amount, which leaves some light to add in proportion to each
    /// pixel's alpha. So that plain sprites are no larger, that light's three bytes replace the
    /// lowest of the source's x, y and width, and a negative height says so. The 16 bits that are
    /// left of each still hold any whole number of pixels.
    #[inline]
    pub(crate) fn with_flash(mut self, [red, green, blue, amount]: [u8; 4]) -> Self {
        let part = |byte: u8, share: u8| ((u32::from(byte) * u32::from(share) + 127) / 255) as u8;
        let [r, g, b, a] = self.quad.color.to_le_bytes();
        let kept = !amount;
        self.quad.color = u32::from_le_bytes([part(r, kept), part(g, kept), part(b, kept), a]);
        let hide = |value: f32, byte| {
            f32::from_bits(value.to_bits() & !0xff | u32::from(part(byte, amount)))
        };
        let Rect { x, y, width, height } = self.source;
        self.source =
            Rect { x: hide(x, red), y: hide(y, green), width: hide(width, blue), height: -height };
        self
    }

    /// Whether its source holds a flash.
    #[inline(always)]
    pub fn has_flash(&self) -> bool {
        self.source.height < 0.0
    }

    /// It with its true source, and the colour to add to each pixel in proportion to its alpha.
    #[inline]
    pub fn split_flash(self) -> (Self, u32) {
        if !self.has_flash() {
            return (self, 0);
        }
        let Rect { x, y, width, height } = self.source;
        let words = [x, y, width].map(f32::to_bits);
        let ([x, y, width], [r, g, b]) =
            (words.map(|word| f32::from_bits(word & !0xff)), words.map(|word| word as u8));
        let source = Rect { x, y, width, height: -height };
        (Self { source, ..self }, u32::from_le_bytes([r, g, b, 0]))
    }

    /// The square of how many of the image's pixels fall in one of the target's, along each axis.
    #[inline(always)]
    pub fn squared_ratios(&self) -> Vec2 {
        let halves = Vec2::new(self.quad.across.length_squared(), self.quad.down.length_squared());
        self.source.size() * self.source.size() / (4.0 * halves)
    }
}

impl Instance for SpriteInstance {
    #[inline]
    fn extent(&self) -> (Vec2, Vec2) {
        self.quad.extent()
    }

    #[inline]
    fn moved(self, offset: Vec2) -> Self {
        Self { quad: self.quad.moved(offset), ..self }
    }
}

impl Instance for RibbonSegment {
    #[inline]
    fn extent(&self) -> (Vec2, Vec2) {
        // A slanted cut is at most twice as long as the ribbon is wide.
        let side = 2.0 * self.half_widths[0].max(self.half_widths[1]) + 1.0;
        let [start, end] = self.ends;
        ((start + end) * 0.5, (end - start).abs() * 0.5 + side)
    }

    #[inline]
    fn moved(self, offset: Vec2) -> Self {
        Self { ends: self.ends.map(|end| end + offset), ..self }
    }
}
