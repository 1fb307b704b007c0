//! Gaussian blur, in a time that does not grow with its width.
//!
//! Three box filters in a row come within 3% of a Gaussian. Each box here also takes a fraction of
//! the pixel beyond either end (the "extended box" of Gwosdek and others, 2011), so that any width
//! is exact and an animated blur grows without steps. A wide blur is done on a smaller copy.
//!
//! Only columns are filtered, since that vectorises. Transposing turns the rows into columns.

use super::kernels::vectorized;
use bytemuck::Pod;
use fearless_simd::Level;

/// Blurs rows of `width` pixels, each of whose bytes is a channel. Outside them all is zero.
pub(super) fn blur<T: Pod>(level: Level, pixels: &mut [T], width: usize, sigma: f32) {
    if sigma < 0.05 || pixels.is_empty() {
        return;
    }
    let (height, factor) = (pixels.len() / width, (sigma / 3.0) as usize);
    if factor < 2 {
        return blur_whole(level, pixels, width, sigma);
    }
    let (narrow, short) = (width.div_ceil(factor), height.div_ceil(factor));
    let mut flat = vec![T::zeroed(); width * short];
    let (mut turned, mut small) = (flat.clone(), vec![T::zeroed(); narrow * short]);
    shrink(level, pixels, &mut flat, width, factor);
    transpose(&flat, &mut turned, width);
    shrink(level, &turned, &mut small, short, factor);
    // Shrinking and growing themselves blur, by a quarter of a small pixel squared.
    let scaled = sigma / factor as f32;
    blur_whole(level, &mut small, short, (scaled * scaled - 0.25).sqrt());
    grow(level, &small, &mut turned, short, factor);
    transpose(&turned, &mut flat, short);
    grow(level, &flat, pixels, width, factor);
}

/// Makes each row of `to` the mean of `factor` rows of `from`.
fn shrink<T: Pod>(level: Level, from: &[T], to: &mut [T], width: usize, factor: usize) {
    let row = width * size_of::<T>();
    let (mut sums, share) = (vec![0u16; row], 1.0 / factor as f32);
    let (from, to): (&[u8], &mut [u8]) = (bytemuck::cast_slice(from), bytemuck::cast_slice_mut(to));
    vectorized!(level, _simd => {
        for (out, rows) in to.chunks_mut(row).zip(from.chunks(row * factor)) {
            for source in rows.chunks(row) {
                for (sum, &value) in sums.iter_mut().zip(source) {
                    *sum = sum.wrapping_add(value.into());
                }
            }
            for (out, sum) in out.iter_mut().zip(&mut sums) {
                *out = round(f32::from(std::mem::take(sum)) * share);
            }
        }
    });
}

/// Makes `factor` rows of `to` for each of `from`, blending between their middles.
fn grow<T: Pod>(level: Level, from: &[T], to: &mut [T], width: usize, factor: usize) {
    let row = width * size_of::<T>();
    let (from, to): (&[u8], &mut [u8]) = (bytemuck::cast_slice(from), bytemuck::cast_slice_mut(to));
    let line = |y: usize| &from[(y * row).min(from.len() - row)..][..row];
    vectorized!(level, _simd => {
        for (y, out) in to.chunks_mut(row).enumerate() {
            let position = (256 * y + 128).saturating_sub(128 * factor) / factor;
            let (upper, lower, weight) = (line(position >> 8), line((position >> 8) + 1), position as u16 & 255);
            for ((out, &upper), &lower) in out.iter_mut().zip(upper).zip(lower) {
                *out = ((u16::from(upper) * (256 - weight) + u16::from(lower) * weight + 128) >> 8) as u8;
            }
        }
    });
}

/// Adding 2²³ leaves the nearest integer in the low bits, which vectorises; a cast does not.
#[inline(always)]
fn round(value: f32) -> u8 {
    (value + 8_388_608.0).to_bits() as u8
}

fn blur_whole<T: Pod>(level: Level, pixels: &mut [T], width: usize, sigma: f32) {
    // Each box has a third of the variance. A whole box of radius r has r(r + 1)/3, and the edge
    // weight that makes up the rest follows from the second moment of the extended one.
    let variance = sigma * sigma / 3.0;
    let radius = (0.5 * (12.0 * variance + 1.0).sqrt() - 0.5).floor();
    let edge = (2.0 * radius + 1.0) * (3.0 * variance - radius * (radius + 1.0))
        / (6.0 * ((radius + 1.0) * (radius + 1.0) - variance));
    let scale = 1.0 / (2.0 * radius + 1.0 + 2.0 * edge);
    let filter = BoxFilter { radius: radius as usize, inner: scale, edge: edge * scale };
    let mut spare = vec![T::zeroed(); pixels.len()];
    for width in [width, pixels.len() / width] {
        let (a, b) = (bytemuck::cast_slice_mut(pixels), bytemuck::cast_slice_mut(&mut spare));
        let row = width * size_of::<T>();
        filter.apply(level, a, b, row);
        filter.apply(level, b, a, row);
        filter.apply(level, a, b, row);
        transpose(&spare, pixels, width);
    }
}

#[derive(Clone, Copy)]
struct BoxFilter {
    radius: usize,
    inner: f32,
    edge: f32,
}

impl BoxFilter {
    fn apply(self, level: Level, from: &[u8], to: &mut [u8], row: usize) {
        let (mut sums, blank) = (vec![0i32; row], vec![0u8; row]);
        let Self { radius, inner, edge } = self;
        let line = |y: usize| {
            from.get(y.saturating_mul(row)..).and_then(|rest| rest.get(..row)).unwrap_or(&blank)
        };
        for source in from.chunks(row).take(radius + 1) {
            sums.iter_mut().zip(source).for_each(|(sum, &value)| *sum += i32::from(value));
        }
        for (y, out) in to.chunks_mut(row).enumerate() {
            let (above, first) = (line(y.wrapping_sub(radius + 1)), line(y.wrapping_sub(radius)));
            slide(level, out, &mut sums, [above, first, line(y + radius + 1)], inner, edge);
        }
    }
}

/// Writes one row from the running sums, and moves them down to the next.
fn slide(
    level: Level,
    out: &mut [u8],
    sums: &mut [i32],
    [above, first, below]: [&[u8]; 3],
    inner: f32,
    edge: f32,
) {
    vectorized!(level, _simd => {
        for ((((out, sum), &above), &first), &below) in out.iter_mut().zip(sums).zip(above).zip(first).zip(below) {
            let value = *sum as f32 * inner + (i32::from(above) + i32::from(below)) as f32 * edge;
            *out = round(value);
            *sum += i32::from(below) - i32::from(first);
        }
    });
}

fn transpose<T: Copy>(from: &[T], to: &mut [T], width: usize) {
    // Eight rows at a time, so that writes are runs and reads stay in the cache.
    const BLOCK: usize = 8;
    let height = from.len() / width;
    let whole = height / BLOCK * BLOCK;
    for top in (0..whole).step_by(BLOCK) {
        let rows: [&[T]; BLOCK] = std::array::from_fn(|y| &from[(top + y) * width..][..width]);
        for (x, column) in (0..width).zip(to.chunks_exact_mut(height)) {
            column[top..top + BLOCK].copy_from_slice(&rows.map(|row| row[x]));
        }
    }
    for y in whole..height {
        (0..width).for_each(|x| to[x * height + y] = from[y * width + x]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_spreads_with_the_variance_asked_for() {
        for sigma in [0.6, 1.0, 2.5, 7.3, 20.0f32] {
            let side = 300;
            let mut plane: Vec<u8> =
                (0..side * side).map(|i| if i % side < 150 { 0 } else { 255 }).collect();
            blur(Level::new(), &mut plane, side, sigma);
            let row = &plane[150 * side..][80..=220];
            let slopes = (-69..)
                .zip(row.windows(2))
                .map(|(x, pair)| (x as f32, f32::from(pair[1] - pair[0])));
            let measured = (slopes.map(|(x, slope)| x * x * slope).sum::<f32>() / 255.0).sqrt();
            assert!((measured / sigma - 1.0).abs() < 0.03, "{measured} for {sigma}");
        }
    }
}
