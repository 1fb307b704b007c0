//! Sprites whose rows are the image's rows.
//!
//! They are drawn a column of vectors at a time. Its places across the image are then worked out once,
//! and each of the image's rows is blended sideways once, however many of the target's it spans.

use super::LANES;
use super::blitter::{Blend, Blitter, vectors};
use super::parallelogram::pixels_within;
use super::pixels::{Pixels, Unpacked, Weights, both_halves};
use super::sampling::{Axis, Sampler};
use crate::cpu::pass::BAND_HEIGHT;
use crate::mipmap::{NUDGE, Piece};
use crate::simd::{centers, has_shuffles, left_of};
use emberloop_canvas::list::QuadInstance;
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u32x4};

const ROWS: usize = BAND_HEIGHT as usize;

/// The rows of the image that one column of a band reads.
pub(super) struct RowCache<S: Simd>([Unpacked<S>; 2 * ROWS + 1]);

impl<S: Simd> RowCache<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([Unpacked::splat(simd, 0); _])
    }
}

#[inline(always)]
pub(super) fn stretch<S: Simd, B: Blend>(
    blitter: &mut Blitter<S, B>,
    RowCache(cache): &mut RowCache<S>,
    quad: &QuadInstance,
    piece: &Piece,
    smooth: bool,
) {
    let (simd, image) = (blitter.simd, piece.image.pixmap());
    let bounds = pixels_within(quad.center + NUDGE, quad.half_size(), blitter.area);
    if bounds.is_empty() {
        return;
    }
    // The half sizes keep their signs, which is what flips a sprite.
    let across = Axis::new(piece, 0, quad.across.x, smooth);
    let down = Axis::new(piece, 1, quad.down.y, smooth);
    let (fraction, height) = (if smooth { i16::MAX } else { 0 }, bounds.height() as usize);
    let mut positions = [0; ROWS];
    for (y, positions) in vectors(bounds.top, bounds.bottom).zip(positions.as_chunks_mut().0) {
        down.position(centers(simd, y) - quad.center.y).store_array(positions);
    }
    let mut sources = [0; 2 * ROWS];
    let count = choose_rows(&mut positions[..height], image.height(), &mut sources);
    let (mut slots, mut weights) = (positions, [0; ROWS]);
    for (slots, weights) in slots.as_chunks_mut().0.iter_mut().zip(weights.as_chunks_mut().0) {
        let v = i32x8::load_array_ref(simd, slots);
        (v >> 15).store_array(slots);
        (both_halves(v) & fraction).bitcast::<Pixels<S>>().store_array(weights);
    }
    let (sampler, tint) =
        (Sampler::<0>::new(image), Unpacked::splat(simd, quad.color).to_weights());
    for x in vectors(bounds.left, bounds.right) {
        let u = across.position(centers(simd, x) - quad.center.x);
        let (right, rows) = (both_halves(u) & fraction, cache.iter_mut().zip(&sources[..count]));
        let mut alphas = Weights::splat(simd, 0xff);
        if let Some(window) = Window::around(u >> 15, image.width()) {
            let (padded, width) = (image.padded(), image.width() as usize);
            for (row, &y) in rows {
                let [lefts, rights] = window.read(padded, usize::from(y) * width);
                *row = Unpacked::new(lefts).lerp(Unpacked::new(rights), right);
                alphas &= row.ga;
            }
        } else {
            let columns = sampler.columns(u >> 15);
            for (row, &y) in rows {
                *row = sampler.row(&columns, y as usize, right);
                alphas &= row.ga;
            }
        }
        let is_opaque = (alphas.bitcast::<Pixels<S>>() >> 16).simd_eq(0xff).all_true();
        let is_stored = Blitter::<S, B>::COVERS
            && is_opaque
            && quad.color == u32::MAX
            && x + LANES as i32 <= bounds.right;
        let (inside, mut index) =
            (left_of(simd, x, bounds.right).bitcast::<Weights<S>>(), blitter.index(x, bounds.top));
        let steps = slots[..height].iter().zip(&weights);
        if is_stored {
            for (&slot, &weight) in steps {
                blitter.store(index, between(cache, slot, weight).pack());
                index += blitter.stride;
            }
            continue;
        }
        let tint = Unpacked { rb: tint.rb & inside, ga: tint.ga & inside };
        for (&slot, &weight) in steps {
            blitter.put(index, between(cache, slot, weight).tint(tint).pack());
            index += blitter.stride;
        }
    }
}

#[inline(always)]
fn between<S: Simd>(rows: &[Unpacked<S>; 2 * ROWS + 1], slot: i32, weight: u32) -> Unpacked<S> {
    let slot = slot as usize % (2 * ROWS);
    rows[slot].lerp(rows[slot + 1], Pixels::splat(rows[0].rb.simd, weight).bitcast())
}

/// Lists the rows of the image to read and gives their number, and has the positions count in that list.
#[inline(never)]
fn choose_rows(positions: &mut [i32], height: u32, sources: &mut [u16; 2 * ROWS]) -> usize {
    let ends = [positions[0], positions[positions.len() - 1]]
        .map(|v| (v >> 15).clamp(0, height as i32 - 1));
    let (first, count) = (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) as usize + 2);
    let within = |row: i32| row.clamp(0, height as i32 - 1) as u16;
    if count <= 2 * positions.len() {
        (first..).zip(&mut sources[..count]).for_each(|(row, source)| *source = within(row));
        positions.iter_mut().for_each(|v| *v = v.wrapping_sub(first << 15));
        return count;
    }
    for ((slot, v), pair) in (0..).zip(&mut *positions).zip(sources.as_chunks_mut().0) {
        *pair = [within(*v >> 15), within((*v >> 15) + 1)];
        *v = (slot << 16) | (*v & 0x7fff);
    }
    2 * positions.len()
}

/// Eight columns of which each four lie among four neighbours, as they do unless the image shrinks.
/// Two loads and a shuffle then stand for eight loads.
struct Window<S: Simd> {
    starts: [usize; 2],
    picks: u8x32<S>,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn around(columns: i32x8<S>, width: u32) -> Option<Self> {
        let all = columns.to_array();
        let [low, high] =
            [all[0].min(all[3]), all[4].min(all[7])].map(|x| x.clamp(0, width as i32));
        let starts = i32x8::simd_from(columns.simd, [low, low, low, low, high, high, high, high]);
        let offsets: Pixels<S> = (columns - starts).bitcast();
        let picks = (offsets * 0x0404_0404 + 0x0302_0100).bitcast();
        let fits = has_shuffles(columns.simd) && (offsets >> 2).simd_eq(0).all_true();
        fits.then_some(Self { starts: [low as u16 as usize, high as u16 as usize], picks })
    }

    /// The pixels in the row from `start`, and those to their right.
    #[inline(always)]
    fn read(&self, pixels: &[u32], start: usize) -> [Pixels<S>; 2] {
        let (simd, [low, high]) = (self.picks.simd, self.starts);
        let (low, high) =
            (&pixels[start + low..start + low + 5], &pixels[start + high..start + high + 5]);
        let lefts = u32x4::from_slice(simd, &low[..4]).combine(u32x4::from_slice(simd, &high[..4]));
        let rights =
            u32x4::from_slice(simd, &low[1..]).combine(u32x4::from_slice(simd, &high[1..]));
        [lefts.swizzle_dyn_within_blocks(self.picks), rights.swizzle_dyn_within_blocks(self.picks)]
    }
}
