//! Reading an image at eight places at once.
#![expect(unsafe_code, reason = "one vector comparison checks the bounds of all sixteen loads")]

use super::pixels::{Pixels, Weights, Wide};
use emberloop_canvas::Pixmap;
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8, u64x4};

#[derive(Clone, Copy)]
pub(super) struct Texture<'a> {
    /// Longer than `last + width + 1`.
    padded: &'a [u32],
    width: usize,
    /// The index of the last pixel.
    last: u32,
}

impl<'a> Texture<'a> {
    #[inline(always)]
    pub fn new(pixmap: &'a Pixmap) -> Self {
        let (padded, width) = (pixmap.padded(), pixmap.width() as usize);
        let last = pixmap.pixels().len().saturating_sub(1);
        assert!(last + width + 1 < padded.len());
        Self { padded, width, last: last as u32 }
    }

    /// The index of each (x, y). Whatever the coordinates are, it is that of some pixel.
    #[inline(always)]
    fn indices<S: Simd>(&self, x: i32x8<S>, y: i32x8<S>) -> [u32; 8] {
        (y * self.width as i32 + x).bitcast::<u32x8<S>>().min(self.last).to_array()
    }

    /// The pixel at each (x, y).
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, x: i32x8<S>, y: i32x8<S>) -> Pixels<S> {
        let mut pixels = self.indices(x, y);
        for pixel in &mut pixels {
            // SAFETY: the index is at most `last`, which `new` checked to be in bounds.
            *pixel = unsafe { *self.padded.get_unchecked(*pixel as usize) };
        }
        u32x8::simd_from(x.simd, pixels)
    }

    /// A blend of the pixel at each (x, y) with those to its right and below, by the two weights.
    #[inline(always)]
    pub fn bilinear<S: Simd>(
        &self,
        x: i32x8<S>,
        y: i32x8<S>,
        right: Weights<S>,
        down: Weights<S>,
    ) -> Wide<S> {
        let indices = self.indices(x, y);
        // SAFETY: each index is at most `last`, and `new` checked `last + width + 1`.
        let (upper, lower) = unsafe {
            (
                pairs(x.simd, self.padded, indices),
                pairs(x.simd, &self.padded[self.width..], indices),
            )
        };
        let upper = Wide::new(upper.0).lerp(Wide::new(upper.1), right);
        upper.lerp(Wide::new(lower.0).lerp(Wide::new(lower.1), right), down)
    }
}

/// The pixel at each index and the one after it, which one load brings in together.
///
/// # Safety
///
/// Each index plus one must be within `pixels`.
#[inline(always)]
unsafe fn pairs<S: Simd>(simd: S, pixels: &[u32], indices: [u32; 8]) -> (Pixels<S>, Pixels<S>) {
    let mut both = [0u64; 8];
    for (pair, index) in both.iter_mut().zip(indices) {
        // SAFETY: the caller keeps both pixels in bounds, and the read needs no alignment.
        *pair = unsafe { pixels.as_ptr().add(index as usize).cast::<u64>().read_unaligned() };
    }
    let low: u32x8<S> = u64x4::from_slice(simd, &both[..4]).bitcast();
    low.deinterleave(u64x4::from_slice(simd, &both[4..]).bitcast::<u32x8<S>>())
}
