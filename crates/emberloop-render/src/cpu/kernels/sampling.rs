//! Reading an image at eight places at once.
#![expect(unsafe_code, reason = "one vector comparison checks the bounds of sixteen loads")]

use super::pixels::{Pixels, Unpacked, Weights};
use crate::mipmap::{NUDGE, Piece};
use crate::simd::{clamped, shared};
use emberloop_canvas::Pixmap;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8, u64x4};

/// Positions in the image have 15 bits after the point, which makes their fraction a weight.
const TEXEL: f32 = 32_768.0;

/// From a slab's distance to a position along one axis of the image, within a sprite's source.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    scale: f32,
    middle: f32,
    first: f32,
    last: f32,
}

impl Axis {
    #[inline(always)]
    pub fn new(piece: &Piece, axis: usize, half_thickness: f32, smooth: bool) -> Self {
        // Bilinear sampling counts from pixel centres.
        let middle = piece.middle[axis] + if smooth { -0.5 } else { -NUDGE / 8.0 };
        Self {
            scale: piece.half[axis] / half_thickness * TEXEL,
            middle: middle * TEXEL,
            first: piece.first[axis] * TEXEL,
            last: piece.last[axis] * TEXEL,
        }
    }

    #[inline(always)]
    pub fn position<S: Simd>(&self, distance: f32x8<S>) -> i32x8<S> {
        clamped(distance.mul_add(self.scale, self.middle), self.first, self.last).to_int()
    }
}

/// Remembers places in an image, `SLOTS` vectors of them, to be read later.
///
/// Working out many places first and reading them afterward keeps each loop short enough for the
/// processor to overlap its turns, which is twice as fast as doing both in one.
pub(super) struct Sampler<'a, const SLOTS: usize> {
    /// Longer than `last + width + 1`.
    padded: &'a [u32],
    width: usize,
    /// The index of the last pixel.
    last: u32,
    /// None is above `last`.
    indices: [[u32; 8]; SLOTS],
}

/// Eight columns of an image that is `width` wide.
pub(super) struct Columns {
    indices: [u32; 8],
    width: usize,
}

impl<'a, const SLOTS: usize> Sampler<'a, SLOTS> {
    #[inline(always)]
    pub fn new(pixmap: &'a Pixmap) -> Self {
        let (padded, width) = (pixmap.padded(), pixmap.width() as usize);
        let last = pixmap.pixels().len().saturating_sub(1);
        assert!(last + width + 1 < padded.len());
        Self { padded, width, last: last as u32, indices: [[0; 8]; SLOTS] }
    }

    /// Goes on with another image, if it is one.
    #[inline(always)]
    pub fn read_from(&mut self, pixmap: &'a Pixmap) {
        if !std::ptr::eq(self.padded, pixmap.padded()) {
            *self = Self::new(pixmap);
        }
    }

    /// Points a slot at each (x, y). Whatever the coordinates are, that is at some pixel.
    #[inline(always)]
    pub fn point_at<S: Simd>(&mut self, slot: usize, x: i32x8<S>, y: i32x8<S>) {
        let indices: u32x8<S> = (y * self.width as i32 + x).bitcast();
        indices.min(self.last).store_array(&mut self.indices[slot]);
    }

    /// The pixels that a slot points at.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, slot: usize) -> Pixels<S> {
        let mut pixels = self.indices[slot];
        for pixel in &mut pixels {
            // SAFETY: the index is at most `last`, which `new` checked to be in bounds.
            *pixel = unsafe { *self.padded.get_unchecked(*pixel as usize) };
        }
        u32x8::simd_from(simd, pixels)
    }

    /// A blend of those pixels with the ones to their right and below, by the two weights.
    #[inline(always)]
    pub fn bilinear<S: Simd>(
        &self,
        slot: usize,
        right: Weights<S>,
        down: Weights<S>,
    ) -> Unpacked<S> {
        let upper = self.blend_pairs(&self.indices[slot], 0, right);
        upper.lerp(self.blend_pairs(&self.indices[slot], self.width, right), down)
    }

    /// A blend of the pixel at each of `columns` in row `y` with the one to its right.
    #[inline(always)]
    pub fn row<S: Simd>(&self, columns: &Columns, y: usize, right: Weights<S>) -> Unpacked<S> {
        // From here, even the last column is at most `last + width`.
        let start = (y * self.width).min(self.last as usize + 1);
        assert!(columns.width == self.width);
        self.blend_pairs(&columns.indices, start, right)
    }

    /// Eight columns of the image. Whatever `x` holds, they are within it.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, x: i32x8<S>) -> Columns {
        let indices = x.bitcast::<u32x8<S>>().min(self.width.saturating_sub(1) as u32).to_array();
        Columns { indices, width: self.width }
    }

    /// One load brings in a pixel and its neighbour together. Each index plus `offset` must be at
    /// most `last + width`, as it is for the callers above.
    #[inline(always)]
    fn blend_pairs<S: Simd>(
        &self,
        indices: &[u32; 8],
        offset: usize,
        right: Weights<S>,
    ) -> Unpacked<S> {
        let (simd, mut pairs) = (right.simd, [0u64; 8]);
        // This order, and the swap that undoes it, leave no shuffle across the halves of a vector.
        for (pair, lane) in pairs.iter_mut().zip([0, 1, 4, 5, 2, 3, 6, 7]) {
            let index = indices[lane] as usize;
            // SAFETY: the furthest pixel read is `last + width + 1`, which `new` checked to be in
            // bounds, and the read needs no alignment.
            *pair = unsafe {
                self.padded.as_ptr().add(offset).add(index).cast::<u64>().read_unaligned()
            };
        }
        let low: u32x8<S> = u64x4::from_slice(simd, &pairs[..4]).bitcast();
        let (lefts, rights) =
            low.deinterleave(u64x4::from_slice(simd, &pairs[4..]).bitcast::<u32x8<S>>());
        Unpacked::new(swap_middle(lefts)).lerp(Unpacked::new(swap_middle(rights)), right)
    }
}

#[inline(always)]
fn swap_middle<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    shared!(pixels.simd, {
        let quarters: u64x4<S> = pixels.bitcast();
        u64x4::simd_from(pixels.simd, [quarters[0], quarters[2], quarters[1], quarters[3]])
            .bitcast()
    })
}
