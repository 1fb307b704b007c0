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
    /// The piece, which is not empty and lies within the image.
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
