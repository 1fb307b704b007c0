//! Arithmetic on eight premultiplied pixels at once.

use crate::simd::{ROUNDER, has_shuffles, saturate, shared};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, i32x8, u8x16, u8x32, u16x8, u16x16, u32x8, u64x2, u64x4};

/// Eight pixels as they are stored.
pub(super) type Pixels<S> = u32x8<S>;

/// A factor from 0 to 1 for each of eight pixels, in units of 2⁻¹⁵, in both halves of its lane.
pub(super) type Weights<S> = i16x16<S>;

/// The weight that stands for 1. It leaves every byte as it is.
pub(super) const FULL: f32 = 32_767.0;

/// Eight pixels with 16 bits for each channel: red and blue in one vector, green and alpha in another.
#[derive(Clone, Copy)]
pub(super) struct Unpacked<S: Simd> {
    pub rb: i16x16<S>,
    pub ga: i16x16<S>,
}

impl<S: Simd> Unpacked<S> {
    #[inline(always)]
    pub fn new(pixels: Pixels<S>) -> Self {
        shared!(pixels.simd, {
            let halves: u16x16<S> = pixels.bitcast();
            Self { rb: (halves & 0xff).bitcast(), ga: (halves >> 8).bitcast() }
        })
    }

    #[inline(always)]
    pub fn splat(simd: S, pixel: u32) -> Self {
        shared!(simd, Self::new(u32x8::splat(simd, pixel)))
    }

    /// The channels must be from 0 to 255.
    #[inline(always)]
    pub fn pack(self) -> Pixels<S> {
        shared!(self.rb.simd, (self.rb | (self.ga << 8)).bitcast())
    }

    #[inline(always)]
    pub fn scale(self, weights: Weights<S>) -> Self {
        shared!(weights.simd, Self { rb: weigh(self.rb, weights), ga: weigh(self.ga, weights) })
    }

    /// Multiplies channel by channel, by the result of [`to_weights`](Self::to_weights).
    #[inline(always)]
    pub fn tint(self, weights: Self) -> Self {
        shared!(
            self.rb.simd,
            Self { rb: weigh(self.rb, weights.rb), ga: weigh(self.ga, weights.ga) }
        )
    }

    /// Each channel as a weight: 255 · 128.5 is full.
    #[inline(always)]
    pub fn to_weights(self) -> Self {
        shared!(
            self.rb.simd,
            Self { rb: (self.rb << 7) | (self.rb >> 1), ga: (self.ga << 7) | (self.ga >> 1) }
        )
    }

    #[inline(always)]
    pub fn lerp(self, to: Self, weights: Weights<S>) -> Self {
        shared!(
            weights.simd,
            Self {
                rb: self.rb + weigh(to.rb - self.rb, weights),
                ga: self.ga + weigh(to.ga - self.ga, weights),
            }
        )
    }
}

/// One colour in every lane, and its alpha.
#[derive(Clone, Copy)]
pub(super) struct Solid<S: Simd> {
    pub color: Unpacked<S>,
    alpha: Weights<S>,
}

impl<S: Simd> Solid<S> {
    #[inline(always)]
    pub fn new(pixels: Pixels<S>) -> Self {
        shared!(pixels.simd, {
            // A channel above its alpha would overflow into the next.
            let capped =
                pixels.bitcast::<u8x32<S>>().min(alpha_bytes(pixels).bitcast::<u8x32<S>>());
            Self { color: Unpacked::new(capped.bitcast()), alpha: alpha(pixels) }
        })
    }

    /// The colour over `back`, where it covers that much, in two thirds of the steps of [`over`].
    #[inline(always)]
    pub fn over(self, coverage: Weights<S>, back: Pixels<S>) -> Pixels<S> {
        let back = Unpacked::new(back);
        let hidden = back.scale(self.alpha);
        let change = Unpacked { rb: self.color.rb - hidden.rb, ga: self.color.ga - hidden.ga }
            .scale(coverage);
        Unpacked { rb: back.rb + change.rb, ga: back.ga + change.ga }.pack()
    }
}

/// `a · b / 2¹⁵`, rounded. Every instruction set but SSE2 has this as one instruction.
#[inline(always)]
pub(super) fn multiply<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    shared!(a.simd, native_multiply::<S, false>(a, b))
}

/// The same for a channel, or a difference of two, which SSE2 does in fewer steps.
#[inline(always)]
fn weigh<S: Simd>(channels: i16x16<S>, weights: Weights<S>) -> i16x16<S> {
    shared!(weights.simd, native_multiply::<S, true>(channels, weights))
}

#[inline(always)]
fn native_multiply<S: Simd, const IS_SMALL: bool>(a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    let simd = a.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_mulhrs_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
                _mm256_mulhrs_epi16(a, b)
            }
        );
        return native(avx2, a.into(), b.into()).simd_into(simd);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(sse4) = simd.level().as_sse4_2() {
        use std::arch::x86_64::{__m128i, _mm_mulhrs_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(sse4: Sse4_2, a: __m128i, b: __m128i) -> __m128i {
                _mm_mulhrs_epi16(a, b)
            }
        );
        let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
        let low: fearless_simd::i16x8<S> = native(sse4, a_low.into(), b_low.into()).simd_into(simd);
        return low.combine(native(sse4, a_high.into(), b_high.into()));
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{__m128i, _mm_mulhi_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(sse2: Sse2, a: __m128i, b: __m128i) -> __m128i {
                _mm_mulhi_epi16(a, b)
            }
        );
        let ((a_low, a_high), (b_low, b_high)) =
            (if IS_SMALL { a << 2 } else { a }.split(), b.split());
        let low: fearless_simd::i16x8<S> = native(sse2, a_low.into(), b_low.into()).simd_into(simd);
        let high = low.combine(native(sse2, a_high.into(), b_high.into()));
        let rest: i16x16<S> = ((a * b).bitcast::<u16x16<S>>() >> 14).bitcast();
        return if IS_SMALL { (high + 1) >> 1 } else { high + high + ((rest + 1) >> 1) };
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = simd.level().as_neon() {
        use std::arch::aarch64::{int16x8_t, vqrdmulhq_s16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(neon: Neon, a: int16x8_t, b: int16x8_t) -> int16x8_t {
                vqrdmulhq_s16(a, b)
            }
        );
        let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
        let low: fearless_simd::i16x8<S> = native(neon, a_low.into(), b_low.into()).simd_into(simd);
        return low.combine(native(neon, a_high.into(), b_high.into()));
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if simd.level().as_wasm_simd128().is_some() {
        // They differ only for two factors of −1, and the first takes five instructions on x86.
        #[cfg(not(target_feature = "relaxed-simd"))]
        use std::arch::wasm32::i16x8_q15mulr_sat as native;
        #[cfg(target_feature = "relaxed-simd")]
        use std::arch::wasm32::i16x8_relaxed_q15mulr as native;
        let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
        let low: fearless_simd::i16x8<S> = native(a_low.into(), b_low.into()).simd_into(simd);
        return low.combine(native(a_high.into(), b_high.into()));
    }
    let ((low, high), half) = (a.widening_mul(b), i32x8::splat(simd, 1 << 14));
    ((low + half) >> 15).saturating_narrow((high + half) >> 15)
}

/// The weights for factors from 0 to 1.
#[inline(always)]
pub(super) fn weights<S: Simd>(factors: f32x8<S>) -> Weights<S> {
    shared!(factors.simd, both_halves(factors.mul_add(FULL, ROUNDER).bitcast()))
}

/// The same weight for every pixel, from a factor of 0 to 1.
#[inline(always)]
pub(super) fn splat_weights<S: Simd>(simd: S, factor: f32) -> Weights<S> {
    weights(f32x8::splat(simd, factor))
}

/// Copies the low 16 bits of each lane to its high 16.
#[inline(always)]
pub(super) fn both_halves<S: Simd>(lanes: i32x8<S>) -> i16x16<S> {
    shared!(
        lanes.simd,
        match has_shuffles(lanes.simd) {
            true => swizzle(lanes.bitcast(), [0, 1, 0, 1]).bitcast(),
            false => ((lanes & 0xffff) | (lanes << 16)).bitcast(),
        }
    )
}

/// Each pixel's alpha as a weight.
#[inline(always)]
pub(super) fn alpha<S: Simd>(pixels: Pixels<S>) -> Weights<S> {
    shared!(pixels.simd, {
        // A byte beside itself is 257 times as much, so 255 becomes 65,535.
        (alpha_bytes(pixels).bitcast::<u16x16<S>>() >> 1).bitcast()
    })
}

/// One minus each weight.
#[inline(always)]
pub(super) fn complement<S: Simd>(weights: Weights<S>) -> Weights<S> {
    weights ^ i16::MAX
}

/// Copies the high 16 bits of each lane to its low 16.
#[inline(always)]
pub(super) fn high_halves<S: Simd>(halves: i16x16<S>) -> i16x16<S> {
    let lanes: u32x8<S> = halves.bitcast();
    shared!(
        lanes.simd,
        match has_shuffles(lanes.simd) {
            true => swizzle(lanes, [2, 3, 2, 3]).bitcast(),
            false => ((lanes & 0xffff_0000) | (lanes >> 16)).bitcast(),
        }
    )
}

/// Each pixel's alpha in all four of its bytes.
#[inline(always)]
pub(super) fn alpha_bytes<S: Simd>(pixels: Pixels<S>) -> Pixels<S> {
    shared!(
        pixels.simd,
        match has_shuffles(pixels.simd) {
            true => swizzle(pixels, [3; 4]),
            false => ((high_halves(pixels.bitcast()).bitcast::<u16x16<S>>() >> 8) * 257).bitcast(),
        }
    )
}

/// Each of eight bytes in all four of a lane.
#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, bytes: u64) -> Pixels<S> {
    shared!(simd, {
        if has_shuffles(simd) {
            let picks =
                u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7].map(|byte| byte * 0x0101_0101));
            return u64x4::splat(simd, bytes)
                .swizzle_dyn_within_blocks(picks.bitcast::<u8x32<S>>())
                .bitcast();
        }
        let bytes: u8x16<S> = u64x2::splat(simd, bytes).bitcast();
        let pairs: u16x8<S> = bytes.zip_low(bytes).bitcast();
        pairs.zip_low(pairs).combine(pairs.zip_high(pairs)).bitcast()
    })
}

/// A row of a block's coverage as weights.
#[inline(always)]
pub(super) fn coverage_weights<S: Simd>(simd: S, row: u64) -> Weights<S> {
    (spread(simd, row).bitcast::<u16x16<S>>() >> 1).bitcast()
}

/// Picks the same four bytes from within each lane.
#[inline(always)]
fn swizzle<S: Simd>(lanes: u32x8<S>, bytes: [u8; 4]) -> u32x8<S> {
    // Written out, since a `map` that is not inlined is a call for each vector.
    const NEXT: u32 = 0x0404_0404;
    let starts = [0, NEXT, 2 * NEXT, 3 * NEXT, 0, NEXT, 2 * NEXT, 3 * NEXT];
    let indices = u32x8::simd_from(lanes.simd, starts) + u32::from_le_bytes(bytes);
    lanes.swizzle_dyn_within_blocks(indices.bitcast::<u8x32<S>>())
}

#[inline(always)]
pub(super) fn scale<S: Simd>(pixels: Pixels<S>, weights: Weights<S>) -> Pixels<S> {
    shared!(pixels.simd, Unpacked::new(pixels).scale(weights).pack())
}

#[inline(always)]
pub(super) fn add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    shared!(a.simd, a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast())
}

#[inline(always)]
pub(super) fn over<S: Simd>(front: Pixels<S>, back: Pixels<S>) -> Pixels<S> {
    shared!(front.simd, add(front, scale(back, complement(alpha(front)))))
}

/// Adds `light` to each pixel in proportion to its alpha, which no channel passes.
#[inline(always)]
pub(super) fn flash<S: Simd>(pixels: Pixels<S>, light: u32) -> Pixels<S> {
    shared!(pixels.simd, {
        let lit = add(pixels, Unpacked::splat(pixels.simd, light).scale(alpha(pixels)).pack());
        lit.bitcast::<u8x32<S>>().min(alpha_bytes(pixels).bitcast::<u8x32<S>>()).bitcast()
    })
}

/// [`over`] of a [`flash`], in fewer steps: what `front` hides of `back` gives way to the light.
#[inline(always)]
pub(super) fn flash_over<S: Simd>(front: Pixels<S>, light: u32, back: Pixels<S>) -> Pixels<S> {
    shared!(front.simd, {
        let behind = Unpacked::new(back).lerp(Unpacked::splat(front.simd, light), alpha(front));
        let sum = add(front, behind.pack());
        sum.bitcast::<u8x32<S>>().min(alpha_bytes(sum).bitcast::<u8x32<S>>()).bitcast()
    })
}

/// Moves each channel toward `goal` by `strength`, and by at least one level unless that is zero.
#[inline(always)]
pub(super) fn fade<S: Simd>(back: Pixels<S>, goal: u32, strength: Weights<S>) -> Pixels<S> {
    #[inline(always)]
    fn approach<S: Simd>(from: i16x16<S>, to: i16x16<S>, strength: Weights<S>) -> i16x16<S> {
        let (way, least) = (to - from, strength.min(1));
        let step = multiply(way, strength);
        from + step.simd_eq(0).select(way.min(least).max(-least), step)
    }
    let (from, to) = (Unpacked::new(back), Unpacked::splat(back.simd, goal));
    Unpacked { rb: approach(from.rb, to.rb, strength), ga: approach(from.ga, to.ga, strength) }
        .pack()
}

/// Red, green, blue and alpha, from 0 to 1.
#[inline(always)]
pub(super) fn to_floats<S: Simd>(pixels: Pixels<S>) -> [f32x8<S>; 4] {
    #[inline(always)]
    fn unit<S: Simd>(bytes: u32x8<S>) -> f32x8<S> {
        (bytes & 0xff).bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (1.0 / 255.0)
    }
    [unit(pixels), unit(pixels >> 8), unit(pixels >> 16), unit(pixels >> 24)]
}

#[inline(always)]
pub(super) fn from_floats<S: Simd>([r, g, b, a]: [f32x8<S>; 4]) -> Pixels<S> {
    #[inline(always)]
    fn byte<S: Simd>(unit: f32x8<S>) -> u32x8<S> {
        (saturate(unit) * 255.0 + 0.5).to_int::<i32x8<S>>().bitcast::<u32x8<S>>() & 0xff
    }
    byte(r) | (byte(g) << 8) | (byte(b) << 16) | (byte(a) << 24)
}
