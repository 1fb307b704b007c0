//! Small sprites that are turned, drawn from a copy that suits sampling.
//!
//! Each cell of the copy is the footprint of a bilinear sample, so one load brings in all four of its
//! pixels. Around it is a clear border, and blending into that antialiases the edges. This is right
//! for a sprite at about its own size, and at any size for one whose outermost pixels are clear.
#![expect(unsafe_code, reason = "two vector clamps check the bounds of eight loads")]

use super::LANES;
use super::blitter::{Blend, Blitter};
use super::parallelogram::Parallelogram;
use super::pixels::{Pixels, Unpacked, both_halves};
use crate::cpu::pass::BAND_HEIGHT;
use crate::mipmap::Piece;
use crate::simd::left_of;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::QuadInstance;
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x4};
use rustc_hash::FxHashMap;

/// A copy is four times as large as its source, and must stay in the processor's cache to pay.
const MOST_PIXELS: f32 = 80.0 * 80.0;
const MOST_CELLS: usize = 1 << 18;
/// How many vectors are listed before they are drawn.
const RUN: usize = 64;

/// The pixels at the top left, top right, bottom left and bottom right.
type Cell = [u32; 4];

/// One thread's copies.
#[derive(Default)]
pub(super) struct Footprints {
    /// By the image's id and the source: whether its rim is clear, and its first cell once it has any.
    known: FxHashMap<(u64, [i32; 4]), (bool, Option<usize>)>,
    cells: Vec<Cell>,
    run: Option<Box<Run>>,
}

/// Vectors to draw, in loops that are short and have no branch. Eight are listed at once.
struct Run {
    /// Where the first pixel of each is across and down the copy, with 16 bits after the point; where
    /// it is in the band; and how many pixels of its row are left.
    lists: [[i32; RUN + 8]; 4],
    /// Twice the index of each pixel's cell, and how far right and down in that it is. Its colour then
    /// takes the first's place.
    samples: [[[i32; 8]; 3]; RUN],
}

impl Footprints {
    /// Draws a smooth sprite if it is one for this kernel, and gives whether it was.
    #[inline(always)]
    pub(super) fn draw<S: Simd, B: Blend>(
        &mut self,
        blitter: &mut Blitter<S, B>,
        quad: &QuadInstance,
        piece: &Piece,
        outline: &Parallelogram,
    ) -> bool {
        let (simd, [a, b], bounds) = (blitter.simd, outline.slabs, outline.bounds);
        let (size, ratio) =
            (piece.last - piece.first + 1.0, piece.half / Vec2::new(a.half, b.half));
        let is_suited = size.x * size.y <= MOST_PIXELS
            && (size - 2.0 * piece.half).abs().element_sum() < 0.01
            && (ratio.cmpgt(Vec2::splat(0.125)) & ratio.cmplt(Vec2::splat(2.5))).all()
            && quad.half_size().element_sum() < 1024.0
            && !quad.is_upright();
        let is_own_size = (ratio - 1.0).abs().cmplt(Vec2::splat(0.1)).all();
        let Some((first, [width, height])) =
            is_suited.then(|| self.find(simd, piece, is_own_size)).flatten()
        else {
            return false;
        };
        let (cells, pitch) =
            (&self.cells[first..][..((width + 2) * (height + 2)) as usize], width + 2);
        let run = &mut **self.run.get_or_insert_with(Run::new);
        // Steps in fixed point are exact, so a pixel is the same wherever its row begins.
        let whole = |value: f32| (value + 12_582_912.0).to_bits().wrapping_sub(0x4b40_0000) as i32;
        let (x0, y0) = (whole(quad.center.x), whole(quad.center.y));
        let away = Vec2::new(x0 as f32, y0 as f32) + 0.5 - quad.center;
        let walk = |step: Vec2, length: i32| {
            let step = step * 65_536.0;
            [((length + 1) << 15) + whole(away.dot(step)), whole(step.x), whole(step.y)]
        };
        let ([u0, u_per_x, u_per_y], [v0, v_per_x, v_per_y]) =
            (walk(a.normal * ratio.x, width), walk(b.normal * ratio.y, height));
        // Paired weights have seven bits, and this rounds to them.
        let u0 = u0 + if is_paired(simd) { 1 << 8 } else { 0 };
        let lanes = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let (u_lanes, v_lanes) = (lanes * u_per_x, lanes * v_per_x);
        let (rows, mut heads) = (outline.rows(simd), [[0; BAND_HEIGHT as usize]; 4]);
        let row_count = (bounds.height() as usize).min(rows.lefts.len());
        let corner = blitter.index(0, bounds.top) as i32;
        for first in (0..row_count.div_ceil(8)).map(|eight| 8 * eight) {
            let (eight, down) = (first..first + 8, lanes + first as i32);
            let lefts = i32x8::from_slice(simd, &rows.lefts[eight.clone()]);
            let (dx, dy) = (lefts - x0, down + (bounds.top - y0));
            let [us, vs, targets, lengths] = &mut heads;
            (dx * u_per_x + dy * u_per_y + u0).store_slice(&mut us[eight.clone()]);
            (dx * v_per_x + dy * v_per_y + v0).store_slice(&mut vs[eight.clone()]);
            (down * blitter.stride as i32 + lefts + corner)
                .store_slice(&mut targets[eight.clone()]);
            (i32x8::from_slice(simd, &rows.rights[eight.clone()]) - lefts)
                .max(0)
                .store_slice(&mut lengths[eight]);
        }
        let (steps, mut row) = ([u_lanes << 3, v_lanes << 3, lanes << 3, -(lanes << 3)], 0);
        while row < row_count {
            let mut count = 0;
            while row < row_count && count <= RUN - 8 {
                for ((step, head), list) in steps.iter().zip(&heads).zip(&mut run.lists) {
                    (*step + head[row]).store_slice(&mut list[count..count + 8]);
                }
                let vectors = (heads[3][row] as u32 as usize).div_ceil(LANES);
                if vectors > 8 {
                    heads.iter_mut().zip(&steps).for_each(|(head, step)| head[row] += 8 * step[1]);
                } else {
                    row += 1;
                }
                count += vectors.min(8);
            }
            let [us, vs, targets, lengths] = &run.lists;
            let count = count.min(RUN);
            for (slot, [cell, right, down]) in run.samples[..count].iter_mut().enumerate() {
                // The cells' first column is clear at its left edge.
                let inside: i32x8<S> = left_of(simd, 0, lengths[slot]).bitcast();
                let u = (u_lanes + us[slot]).max(0).min((width + 1) << 16) & inside;
                let v = (v_lanes + vs[slot]).max(0).min((height + 1) << 16);
                (((v >> 16) * pitch + (u >> 16)) << 1).store_array(cell);
                across(u).store_array(right);
                both_halves((v >> 1) & 0x7fff).bitcast::<i32x8<S>>().store_array(down);
            }
            for samples in &mut run.samples[..count] {
                blend(simd, cells, samples, quad.color)
                    .bitcast::<i32x8<S>>()
                    .store_array(&mut samples[0]);
            }
            for ([color, ..], &target) in run.samples[..count].iter().zip(targets) {
                blitter.put(target as u32 as usize, i32x8::load_array_ref(simd, color).bitcast());
            }
        }
        true
    }

    /// The first cell and the size of a piece's source, unless only its rim could stand for its edges.
    #[inline(always)]
    fn find<S: Simd>(
        &mut self,
        simd: S,
        piece: &Piece,
        is_own_size: bool,
    ) -> Option<(usize, [i32; 2])> {
        let edges @ [left, top, right, bottom] =
            [piece.first.x, piece.first.y, piece.last.x + 1.0, piece.last.y + 1.0]
                .map(|edge| edge as i32);
        let key = (piece.image.id(), edges);
        let first = match self.known.get(&key) {
            Some(&(false, _)) if !is_own_size => None,
            Some(&(_, Some(first))) => Some(first),
            _ => self.make(key, piece, is_own_size, is_paired(simd)),
        };
        Some((first?, [right - left, bottom - top]))
    }

    #[inline(never)]
    fn make(
        &mut self,
        key: (u64, [i32; 4]),
        piece: &Piece,
        is_own_size: bool,
        is_paired: bool,
    ) -> Option<usize> {
        if self.cells.len() + 16 * self.known.len() > MOST_CELLS {
            self.cells.clear();
            self.known.clear();
        }
        let (pixmap, [left, top, right, bottom]) = (piece.image.pixmap(), key.1);
        let is_within = pixmap.bounds().contains(PixelRect::new(left, top, right, bottom));
        let row = |y: i32| {
            &pixmap.pixels()[(y * pixmap.width() as i32 + left) as usize..]
                [..(right - left) as usize]
        };
        let is_clear = is_within
            && row(top).iter().chain(row(bottom - 1)).all(|&pixel| pixel == 0)
            && (top..bottom).all(|y| pixmap.get(left, y) | pixmap.get(right - 1, y) == 0);
        let first = (is_within && (is_clear || is_own_size)).then_some(self.cells.len());
        self.known.insert(key, (is_clear, first));
        let pitch = (right - left + 2) as usize;
        self.cells.resize(first? + pitch * (bottom - top + 2) as usize, [0; 4]);
        for (start, y) in (first?..).step_by(pitch).zip(top..bottom) {
            let pixels = || row(y).iter().copied();
            for (index, (left, right)) in
                (start..).zip([0].into_iter().chain(pixels()).zip(pixels().chain([0])))
            {
                let pair = if is_paired { paired(left, right) } else { [left, right] };
                self.cells[index][2..].copy_from_slice(&pair);
                self.cells[index + pitch][..2].copy_from_slice(&pair);
            }
        }
        first
    }
}

impl Run {
    fn new() -> Box<Self> {
        Box::new(Self { lists: [[0; _]; _], samples: [[[0; 8]; 3]; _] })
    }
}

/// Whether a cell has each channel of a pixel beside that of its right neighbour. AVX2 can weigh two
/// such bytes and add them in one instruction.
#[inline(always)]
fn is_paired<S: Simd>(_simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return _simd.level().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn paired(left: u32, right: u32) -> [u32; 2] {
    let ([a, b, c, d], [e, f, g, h]) = (left.to_le_bytes(), right.to_le_bytes());
    [[a, e, b, f], [c, g, d, h]].map(u32::from_le_bytes)
}

/// The weights for how far right in its cell each place is. Those of paired bytes are negative, since
/// a signed byte reaches −128 and not 128.
#[inline(always)]
fn across<S: Simd>(u: i32x8<S>) -> i32x8<S> {
    if is_paired(u.simd) {
        (both_halves((u >> 9) & 0x7f) * -255 + 128).bitcast()
    } else {
        both_halves((u >> 1) & 0x7fff).bitcast()
    }
}

#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    cells: &[Cell],
    [indices, right, down]: &[[i32; 8]; 3],
    tint: u32,
) -> Pixels<S> {
    #[inline(always)]
    fn load<S: Simd>(simd: S, cells: &[Cell], index: i32) -> u32x4<S> {
        // SAFETY: `draw` clamps each place to the cells, and counts in halves of one.
        u32x4::load_array_ref(simd, unsafe { &*cells.as_ptr().byte_add(8 * index as u32 as usize) })
    }
    #[inline(always)]
    fn corners<S: Simd>(simd: S, cells: &[Cell], [a, b, c, d]: [i32; 4]) -> [u32x4<S>; 4] {
        let (upper_ac, lower_ac) = load(simd, cells, a).interleave(load(simd, cells, c));
        let (upper_bd, lower_bd) = load(simd, cells, b).interleave(load(simd, cells, d));
        let (upper, lower) = (upper_ac.interleave(upper_bd), lower_ac.interleave(lower_bd));
        [upper.0, upper.1, lower.0, lower.1]
    }
    let [a, b, c, d, e, f, g, h] = *indices;
    let (right, down) = (i32x8::load_array_ref(simd, right), i32x8::load_array_ref(simd, down));
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::*;
        fearless_simd::kernel!(
            #[inline(always)]
            fn native(
                avx2: Avx2,
                cells: [__m256i; 4],
                right: __m256i,
                down: __m256i,
                tint: u32,
            ) -> __m256i {
                let tint =
                    _mm256_slli_epi16::<7>(_mm256_cvtepu8_epi16(_mm_set1_epi32(tint as i32)));
                let tint = _mm256_mulhrs_epi16(tint, _mm256_set1_epi16(-257));
                let two = |first, second, down| {
                    let (upper, lower) = (
                        _mm256_unpacklo_epi64(first, second),
                        _mm256_unpackhi_epi64(first, second),
                    );
                    let change = _mm256_mulhrs_epi16(_mm256_sub_epi16(lower, upper), down);
                    _mm256_mulhrs_epi16(_mm256_add_epi16(upper, change), tint)
                };
                let a = _mm256_maddubs_epi16(cells[0], _mm256_shuffle_epi32::<0x00>(right));
                let b = _mm256_maddubs_epi16(cells[1], _mm256_shuffle_epi32::<0x55>(right));
                let c = _mm256_maddubs_epi16(cells[2], _mm256_shuffle_epi32::<0xaa>(right));
                let d = _mm256_maddubs_epi16(cells[3], _mm256_shuffle_epi32::<0xff>(right));
                _mm256_packus_epi16(
                    two(a, b, _mm256_unpacklo_epi32(down, down)),
                    two(c, d, _mm256_unpackhi_epi32(down, down)),
                )
            }
        );
        let pairs: [Pixels<S>; 4] = [
            load(simd, cells, a).combine(load(simd, cells, e)),
            load(simd, cells, b).combine(load(simd, cells, f)),
            load(simd, cells, c).combine(load(simd, cells, g)),
            load(simd, cells, d).combine(load(simd, cells, h)),
        ];
        let pairs = [pairs[0].into(), pairs[1].into(), pairs[2].into(), pairs[3].into()];
        return native(avx2, pairs, right.into(), down.into(), tint).simd_into(simd);
    }
    let (low, high) = (corners(simd, cells, [a, b, c, d]), corners(simd, cells, [e, f, g, h]));
    let upper = Unpacked::new(low[0].combine(high[0]))
        .lerp(Unpacked::new(low[1].combine(high[1])), right.bitcast());
    let lower = Unpacked::new(low[2].combine(high[2]))
        .lerp(Unpacked::new(low[3].combine(high[3])), right.bitcast());
    let color = upper.lerp(lower, down.bitcast());
    if tint == u32::MAX { color } else { color.tint(Unpacked::splat(simd, tint).to_weights()) }
        .pack()
}
