//! The two loops of a blur. Each reads its picture once, a row at a time.
#![expect(unsafe_code, reason = "a check for each tap would take as long as the sum")]

use super::LANES;
use super::pixels::{Unpacked, multiply};
use crate::simd::vectorized;
use emberloop_canvas::{PixelRect, Pixmap};
use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x16, u32x8};

pub(in crate::cpu) const MOST_TAPS: usize = 12;
/// The bits after the point in a channel. The sum of two still fits 16.
const FRACTION: u32 = 6;

/// What lies beyond the area that is blurred.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cpu) enum Edges {
    Clear,
    /// Its outermost pixels, for ever.
    Extended,
}

/// The weight of the middle pixel, and of those at each distance from it.
pub(in crate::cpu) struct Taps {
    pub weights: [i16; MOST_TAPS + 1],
    pub reach: usize,
}

impl Edges {
    /// Fills in what lies on either side of the `known` part of a line.
    #[inline(always)]
    fn extend(self, line: &mut [u32], known: std::ops::Range<usize>) {
        let is_extended = self == Self::Extended && !known.is_empty();
        let [first, last] =
            if is_extended { [line[known.start], line[known.end - 1]] } else { [0; 2] };
        line[..known.start].fill(first);
        line[known.end..].fill(last);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &[u32], at: usize) -> i16x16<S> {
    u32x8::from_slice(simd, &line[at..at + LANES]).bitcast()
}

#[inline(always)]
fn store<S: Simd>(line: &mut [u32], at: usize, values: i16x16<S>) {
    values.bitcast::<u32x8<S>>().store_slice(&mut line[at..at + LANES]);
}

/// Makes each pixel of `out` the mean of four by four of the source's, weighted 1, 3, 3, 1 each way.
/// A plain mean of two by two would make the blur of a thin line jump as it moves. The first pixel
/// is centred on the two by two at `corner`.
pub(in crate::cpu) fn halve(
    level: Level,
    source: &Pixmap,
    area: PixelRect,
    edges: Edges,
    [left, top]: [i32; 2],
    out: &mut Pixmap,
) {
    let (width, height, pitch) =
        (out.width() as usize, out.height() as usize, source.width() as usize);
    let length = 2 * width.next_multiple_of(LANES) + 2;
    let place = |x: i32| (x - (left - 1)).clamp(0, length as i32) as usize;
    let known = place(area.left)..place(area.right);
    if known.is_empty() || area.is_empty() {
        return;
    }
    let mut memory = vec![0; 3 * (length + LANES)];
    let (rb, rest) = memory.split_at_mut(length + LANES);
    let (ga, clear) = rest.split_at_mut(length + LANES);
    vectorized!(level, simd => {
        for row in 0..height {
            let first = top + 2 * row as i32 - 1;
            if edges == Edges::Clear && (first + 4 <= area.top || first >= area.bottom) {
                continue;
            }
            let [a, b, c, d] = [0, 1, 2, 3].map(|down| {
                let y = (first + down).clamp(area.top, area.bottom - 1);
                let start = y as usize * pitch + (left - 1 + known.start as i32) as usize;
                let line = if y == first + down || edges == Edges::Extended { &source.padded()[start..] } else { &clear[..] };
                line[..known.len() + LANES - 1].as_chunks().0
            });
            let sums = rb[known.start..].as_chunks_mut().0.iter_mut().zip(ga[known.start..].as_chunks_mut().0);
            for ((rb, ga), ((a, b), (c, d))) in sums.zip(a.iter().zip(b).zip(c.iter().zip(d))) {
                let (a, b) = (Unpacked::new(u32x8::load_array_ref(simd, a)), Unpacked::new(u32x8::load_array_ref(simd, b)));
                let (c, d) = (Unpacked::new(u32x8::load_array_ref(simd, c)), Unpacked::new(u32x8::load_array_ref(simd, d)));
                ((b.rb + c.rb) * 3 + a.rb + d.rb).bitcast::<u32x8<_>>().store_array(rb);
                ((b.ga + c.ga) * 3 + a.ga + d.ga).bitcast::<u32x8<_>>().store_array(ga);
            }
            edges.extend(rb, known.clone());
            edges.extend(ga, known.clone());
            let pixels = &mut out.padded_mut()[row * width..];
            for x in (0..width).step_by(LANES) {
                let color = Unpacked { rb: sideways(simd, &rb[2 * x..][..18]), ga: sideways(simd, &ga[2 * x..][..18]) };
                color.pack().store_slice(&mut pixels[x..x + LANES]);
            }
            pixels[width..width + LANES].fill(0);
        }
    });
}

#[inline(always)]
fn sideways<S: Simd>(simd: S, sums: &[u32]) -> i16x16<S> {
    let (a, b) =
        u32x8::from_slice(simd, &sums[..8]).deinterleave(u32x8::from_slice(simd, &sums[8..16]));
    let (c, d) =
        u32x8::from_slice(simd, &sums[2..10]).deinterleave(u32x8::from_slice(simd, &sums[10..18]));
    ((b + c).bitcast::<i16x16<S>>() * 3 + (a + d).bitcast::<i16x16<S>>() + 32) >> 6
}

/// Blurs `area` in place. Rows are blurred sideways into a ring, from which columns are.
pub(in crate::cpu) fn convolve(
    level: Level,
    pixmap: &mut Pixmap,
    area: PixelRect,
    edges: Edges,
    taps: &Taps,
) {
    if area.is_empty() {
        return;
    }
    let (width, pitch, reach) = (area.width() as usize, pixmap.width() as usize, taps.reach);
    // A line has red and blue, and then green and alpha, each with a margin on either side.
    let half = (width + 2 * MOST_TAPS).next_multiple_of(LANES);
    let (length, span) = (2 * half - 2 * MOST_TAPS, 2 * reach + 1);
    let mut memory = vec![0; (span + 1) * length + 2 * half];
    let (ring, rest) = memory.split_at_mut(span * length);
    let (result, line) = rest.split_at_mut(length);
    let offsets: [usize; 2 * MOST_TAPS + 1] = std::array::from_fn(|tap| MOST_TAPS - reach + tap);
    let mut slots: [usize; 2 * MOST_TAPS + 1] = std::array::from_fn(|tap| tap * length);
    let start = |y: i32| y as usize * pitch + area.left as usize;
    vectorized!(level, simd => {
        for y in area.top - reach as i32..area.bottom + reach as i32 {
            let (newest, before) = (slots[0], slots[span - 1]);
            slots.copy_within(1..span, 0);
            slots[span - 1] = newest;
            let is_clear = match (area.top..area.bottom).contains(&y) {
                true => pixmap.pixels()[start(y)..][..width].iter().all(|&pixel| pixel == 0),
                false => edges == Edges::Clear,
            };
            if is_clear {
                ring[newest..][..length].fill(0);
            } else if y >= area.bottom {
                ring.copy_within(before..before + length, newest);
            } else {
                let (pixels, (rb, ga)) = (&pixmap.padded()[start(y.max(area.top))..], line.split_at_mut(half));
                for x in (0..width).step_by(LANES) {
                    let color = Unpacked::new(load(simd, pixels, x).bitcast());
                    store(rb, MOST_TAPS + x, color.rb << FRACTION);
                    store(ga, MOST_TAPS + x, color.ga << FRACTION);
                }
                edges.extend(rb, MOST_TAPS..MOST_TAPS + width);
                edges.extend(ga, MOST_TAPS..MOST_TAPS + width);
                taps.apply(simd, line, &offsets, &mut ring[newest..][..length]);
            }
            if y - reach as i32 >= area.top {
                taps.apply(simd, ring, &slots, result);
                let pixels = &mut pixmap.padded_mut()[start(y - reach as i32)..];
                let (beyond, nearest) = (load(simd, pixels, width), 1 << (FRACTION - 1));
                for x in (0..width).step_by(LANES) {
                    let (rb, ga) = (load(simd, result, x) + nearest, load(simd, result, half + x) + nearest);
                    Unpacked { rb: rb >> FRACTION, ga: ga >> FRACTION }.pack().store_slice(&mut pixels[x..x + LANES]);
                }
                store(pixels, width, beyond);
            }
        }
    });
}

impl Taps {
    /// Makes `out` the weighted sum of the runs of `input` that start at each of `starts`.
    #[inline(never)]
    fn apply<S: Simd>(&self, simd: S, input: &[u32], starts: &[usize], out: &mut [u32]) {
        simd.vectorize(
            #[inline(always)]
            || match self.reach {
                ..=3 => self.sum::<S, 3>(simd, input, starts, out),
                4..=5 => self.sum::<S, 5>(simd, input, starts, out),
                6..=8 => self.sum::<S, 8>(simd, input, starts, out),
                _ => self.sum::<S, MOST_TAPS>(simd, input, starts, out),
            },
        )
    }

    /// With the count known, the sum and the weights stay in registers.
    #[inline(always)]
    fn sum<S: Simd, const COUNT: usize>(
        &self,
        simd: S,
        input: &[u32],
        starts: &[usize],
        out: &mut [u32],
    ) {
        let (out, reach) = (out.as_chunks_mut::<LANES>().0, self.reach);
        let run = |tap: usize| &input[starts[tap]..].as_chunks::<LANES>().0[..out.len()];
        let (middle, mut pairs) = (run(reach), [[run(reach); 2]; COUNT]);
        for (distance, pair) in (1..).zip(&mut pairs) {
            *pair = [run(reach - distance.min(reach)), run(reach + distance.min(reach))];
        }
        let weights = self.weights;
        for (index, out) in out.iter_mut().enumerate() {
            let mut sum = multiply(load(simd, &middle[index], 0), i16x16::splat(simd, weights[0]));
            for ([before, after], &weight) in pairs.iter().zip(&weights[1..]) {
                // SAFETY: every run is as long as `out`.
                let (before, after) =
                    unsafe { (before.get_unchecked(index), after.get_unchecked(index)) };
                let both = load(simd, before, 0) + load(simd, after, 0);
                sum += multiply(both, i16x16::splat(simd, weight));
            }
            store(out, 0, sum);
        }
    }
}
