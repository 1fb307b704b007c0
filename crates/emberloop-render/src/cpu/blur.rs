//! Gaussian blur, in a time that does not grow with its width.
//!
//! A wide blur is done on a smaller copy, where it is narrow. Rows are shrunk and blurred sideways
//! as they are needed, into a ring that stays in the cache, so the picture is read only once.

use super::kernels::multiply;
use crate::simd::vectorized;
use emberloop_canvas::{PixelRect, Pixmap};
use emberloop_core::math;
use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x16};

/// A picture is shrunk by the largest power of two that leaves its blur at least this wide.
const LEAST_SIGMA: f32 = 2.0;
/// Three deviations of the widest blur that is then left.
const MOST_TAPS: usize = 6 * LEAST_SIGMA as usize;
/// The bits after the point in a channel. The sum of two still fits 16.
const FRACTION: u32 = 6;

/// A blurred picture that is still to be enlarged.
pub(crate) struct Blurred {
    pub pixmap: Pixmap,
    /// The pixels of the source that it stands for, which are a whole multiple of its own.
    pub area: PixelRect,
}

/// What is blurred.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    All,
    /// The result is white.
    Alpha,
}

/// At least the `wanted` part of the blur of `source`, which is clear beyond its edges.
pub(super) fn blur(
    level: Level,
    source: &Pixmap,
    channels: Channels,
    sigma: f32,
    wanted: PixelRect,
) -> Blurred {
    let shift = ((sigma / LEAST_SIGMA) as u32).max(1).ilog2();
    // Shrinking and enlarging themselves blur, by a quarter of a small pixel squared.
    let scaled = sigma / (1 << shift) as f32;
    let taps = &Taps::new(scaled * scaled - if shift > 0 { 0.25 } else { 0.0 });
    let PixelRect { left, top, right, bottom } = wanted.inflate((1 << shift) / 2);
    let cells =
        PixelRect::new(left >> shift, top >> shift, -(-right >> shift), -(-bottom >> shift));
    let mut pixmap = Pixmap::new(cells.width(), cells.height());
    if !cells.is_empty() {
        let step = if channels == Channels::All { 4 } else { 1 };
        vectorized!(level, simd => blur_rows(simd, source, step, shift, taps, cells, &mut pixmap));
    }
    let area = PixelRect::new(
        cells.left << shift,
        cells.top << shift,
        cells.right << shift,
        cells.bottom << shift,
    );
    Blurred { pixmap, area }
}

/// The weight of the middle pixel, and of those at each distance from it.
struct Taps {
    weights: [i16; MOST_TAPS + 1],
    reach: usize,
}

impl Taps {
    fn new(variance: f32) -> Self {
        // Samples of a Gaussian this narrow would have too little spread.
        let (mut shares, mut reach) = ([0.0; MOST_TAPS + 1], 1);
        (shares[0], shares[1]) = (1.0 - variance, variance / 2.0);
        if variance >= 0.5 {
            reach = ((3.0 * variance.sqrt() + 0.7) as usize).min(MOST_TAPS);
            // Each share is the one before times a ratio, which itself shrinks by a fixed one.
            let first = math::exp(-0.5 / variance);
            let (mut share, mut ratio) = (1.0, first);
            for slot in &mut shares[..=reach] {
                (*slot, share, ratio) = (share, share * ratio, ratio * first * first);
            }
        }
        let total = 2.0 * shares.iter().sum::<f32>() - shares[0];
        let mut weights = shares.map(|share| (share / total * 32_768.0 + 0.5) as i16);
        let others: i32 = weights[1..].iter().map(|&weight| 2 * i32::from(weight)).sum();
        weights[0] = (32_768 - others).min(i16::MAX.into()) as i16;
        Self { weights, reach }
    }

    /// Makes `out` the weighted sum of the runs of `input` that start at each of `starts`.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &[i16], starts: &[usize], out: &mut [i16]) {
        let (reach, length) = (self.reach, out.len());
        let run = |tap: usize| input[starts[tap]..][..length].as_chunks::<16>().0;
        let (out, weight) = (out.as_chunks_mut::<16>().0, i16x16::splat(simd, self.weights[0]));
        for (out, middle) in out.iter_mut().zip(run(reach)) {
            multiply(i16x16::load_array_ref(simd, middle), weight).store_array(out);
        }
        for distance in 1..=reach {
            let weight = i16x16::splat(simd, self.weights[distance]);
            for ((out, before), after) in
                out.iter_mut().zip(run(reach - distance)).zip(run(reach + distance))
            {
                let pair =
                    i16x16::load_array_ref(simd, before) + i16x16::load_array_ref(simd, after);
                (i16x16::load_array_ref(simd, out) + multiply(pair, weight)).store_array(out);
            }
        }
    }
}

/// `step` is the number of channels, and `cells` the part of the shrunken picture that `out` is.
#[inline(always)]
fn blur_rows<S: Simd>(
    simd: S,
    source: &Pixmap,
    step: usize,
    shift: u32,
    taps: &Taps,
    cells: PixelRect,
    out: &mut Pixmap,
) {
    let (reach, width, source_width) =
        (taps.reach as i32, cells.width() as usize, source.width() as usize);
    let (length, span) = ((width * step).next_multiple_of(16), 2 * taps.reach + 1);
    // The columns of the source that matter, and where they start in the line.
    let column = |cell: i32| (cell << shift).clamp(0, source_width as i32) as usize;
    let columns = column(cells.left - reach)..column(cells.right + reach);
    let margin = (reach - cells.left).max(0) as usize * step;
    let summed = columns.len().next_multiple_of(1 << shift) * step;
    let mut memory = vec![0; (span + 2) * length + span * step + summed];
    let (ring, rest) = memory.split_at_mut(span * length);
    let (result, rest) = rest.split_at_mut(length);
    let (line, sums) = rest.split_at_mut(length + span * step);
    let sideways: [usize; 2 * MOST_TAPS + 1] = std::array::from_fn(|tap| tap * step);
    let mut slots: [usize; 2 * MOST_TAPS + 1] = std::array::from_fn(|tap| tap * length);
    let mut out_rows = out.pixels_mut().chunks_mut(width);
    for y in cells.top - reach..cells.bottom + reach {
        let newest = slots[0];
        slots.copy_within(1..span, 0);
        slots[span - 1] = newest;
        let row = |cell: i32| (cell << shift).clamp(0, source.height() as i32) as usize;
        if row(y) == row(y + 1) || columns.is_empty() {
            ring[newest..][..length].fill(0);
        } else {
            let sums: &mut [u16] = bytemuck::cast_slice_mut(sums);
            sums.fill(0);
            for y in row(y)..row(y + 1) {
                add_row(sums, &source.pixels()[y * source_width..][columns.clone()], step);
            }
            match step {
                1 => shrink::<1>(sums, &mut line[margin..], shift),
                _ => shrink::<4>(sums, &mut line[margin..], shift),
            }
            taps.apply(simd, line, &sideways, &mut ring[newest..][..length]);
        }
        if let Some(pixels) = (y >= cells.top + reach).then(|| out_rows.next()).flatten() {
            taps.apply(simd, ring, &slots, result);
            let bytes = result.iter().map(|sum| ((sum + (1 << (FRACTION - 1))) >> FRACTION) as u8);
            if step == 1 {
                pixels
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(out, alpha)| *out = u32::from(alpha) * 0x0101_0101);
            } else {
                bytemuck::cast_slice_mut(pixels)
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(out, byte): (&mut u8, _)| *out = byte);
            }
        }
    }
}

#[inline(always)]
fn add_row(sums: &mut [u16], pixels: &[u32], step: usize) {
    if step == 1 {
        return sums
            .iter_mut()
            .zip(pixels)
            .for_each(|(sum, pixel)| *sum = sum.wrapping_add((pixel >> 24) as u16));
    }
    for (sum, &byte) in sums.iter_mut().zip(bytemuck::cast_slice::<u32, u8>(pixels)) {
        *sum = sum.wrapping_add(byte.into());
    }
}

/// From the sums of columns to the means of squares.
#[inline(always)]
fn shrink<const N: usize>(sums: &[u16], line: &mut [i16], shift: u32) {
    if shift == 0 {
        return line.iter_mut().zip(sums).for_each(|(out, &sum)| *out = (sum << FRACTION) as i16);
    }
    for (out, cell) in
        line.as_chunks_mut::<N>().0.iter_mut().zip(sums.as_chunks::<N>().0.chunks_exact(1 << shift))
    {
        let total = cell
            .iter()
            .fold([0; N], |total, sums| std::array::from_fn(|i| total[i] + u32::from(sums[i])));
        *out = total.map(|total| ((total << FRACTION) >> (2 * shift)) as i16);
    }
}
