//! Sprites that are copied often, drawn from a list of their vectors.
//!
//! In an atlas a sprite's rows lie far apart, and a crowd waits for memory at each of them. A cutout
//! has them end to end, leaves out what is clear, and sets apart what is opaque, which needs no blend.
#![expect(
    unsafe_code,
    reason = "checking each vector's place would be a quarter of the instructions"
)]

use super::LANES;
use super::blitter::{Blend, Blitter};
use super::parallelogram::pixels_within;
use super::pixels::{Unpacked, add, scale};
use super::sprites::tinted;
use crate::mipmap::NUDGE;
use emberloop_canvas::list::QuadInstance;
use emberloop_canvas::{Image, PixelRect};
use fearless_simd::prelude::*;
use fearless_simd::u32x8;
use rustc_hash::FxHashMap;

/// The processor fetches ahead by itself along the rows of a larger sprite.
const LONGEST_SIDE: u32 = 256;
/// A sprite is cut out only after this many draws, so that one seen briefly does not pay for it.
const DRAWS_TO_PAY: u32 = 8;
const MOST_VECTORS: usize = 1 << 17;
const MOST_KNOWN: usize = 1 << 13;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Vector([u32; LANES]);

/// The image's id, the source and the band's stride.
type Key = (u64, [u16; 4], u32);

enum Known {
    /// How many of its rows have been drawn.
    Counted(u32),
    /// Its first place in `rows`.
    Cut(usize),
}

/// One thread's cutouts.
#[derive(Default)]
pub(super) struct Cutouts {
    known: FxHashMap<Key, Known>,
    /// The last that was drawn, which in a crowd is often the next.
    latest: Option<(Key, usize)>,
    /// Where each row's vectors begin, and the last one's end: those to blend, and the opaque ones.
    rows: Vec<[u32; 2]>,
    vectors: Vec<Vector>,
    /// For each vector, the weights of what shows through it, which are a third of a blend.
    shown: Vec<Vector>,
    /// For each vector, its index in a band whose first pixel is the sprite's.
    places: Vec<u32>,
    /// The rows that have been drawn without one for lack of room.
    refused: usize,
}

impl Cutouts {
    /// Draws the pixels in `bounds` of a sprite that is only shifted, if it is one for this kernel,
    /// and gives whether it was.
    #[inline(always)]
    pub fn draw<S: Simd, B: Blend>(
        &mut self,
        blitter: &mut Blitter<S, B>,
        image: &Image,
        quad: &QuadInstance,
        bounds: PixelRect,
        [dx, dy]: [i32; 2],
    ) -> bool {
        let all = image.pixmap().bounds().translate(-dx, -dy);
        let whole = pixels_within(quad.center + NUDGE, quad.half_size(), all);
        let is_suited = !B::MASKED
            && whole.width().max(whole.height()) <= LONGEST_SIDE
            && whole.width() == bounds.width()
            && !bounds.is_empty()
            && whole.contains(bounds);
        if !is_suited {
            return false;
        }
        let (source, skipped) = (whole.translate(dx, dy), (bounds.top - whole.top) as usize);
        let edges = [source.left, source.top, source.right, source.bottom].map(|edge| edge as u16);
        let key = (image.id(), edges, blitter.stride as u32);
        if self.latest.is_none_or(|(known, _)| known != key) {
            self.latest = self.find(key, image, source, bounds.height()).map(|first| (key, first));
        }
        let Some((_, first)) = self.latest else { return false };
        let first = first + skipped;
        let (from, to) = (self.rows[first], self.rows[first + bounds.height() as usize]);
        let corner = blitter.index(bounds.left, bounds.top).wrapping_sub(skipped * blitter.stride);
        let list = |kind: usize| {
            let range = from[kind] as usize..to[kind] as usize;
            let places = self.places[range.clone()].iter();
            places.map(move |&place| corner.wrapping_add(place as usize)).zip(&self.vectors[range])
        };
        let (simd, tint) = (blitter.simd, quad.color);
        if B::COVERS && tint == u32::MAX {
            let end = blitter.index(bounds.right, bounds.bottom - 1) + LANES;
            let (band, range) = (blitter.pixels(), from[0] as usize..to[0] as usize);
            assert!(bounds.left >= 0 && end <= band.len());
            let first_pixel = band.as_mut_ptr().wrapping_add(corner);
            let sources = self.vectors[range.clone()].iter().zip(&self.shown[range.clone()]);
            for (&place, (Vector(front), Vector(shown))) in self.places[range].iter().zip(sources) {
                let back = first_pixel.wrapping_add(place as usize).cast::<[u32; LANES]>();
                // SAFETY: the cutout has the band's stride, so each vector of these rows starts
                // within `bounds`, and ends before `end`.
                let back = unsafe { &mut *back };
                let shown = u32x8::load_array_ref(simd, shown).bitcast();
                let behind = scale(u32x8::load_array_ref(simd, back), shown);
                add(u32x8::load_array_ref(simd, front), behind).store_array(back);
            }
            for (index, Vector(pixels)) in list(1) {
                blitter.store(index, u32x8::load_array_ref(simd, pixels));
            }
        } else if tint == u32::MAX {
            put::<S, B, false>(blitter, list(0), list(1), Unpacked::splat(simd, 0), true);
        } else {
            let weights = Unpacked::splat(simd, tint).to_weights();
            put::<S, B, true>(blitter, list(0), list(1), weights, tint >> 24 == 0xff);
        }
        true
    }

    #[inline(never)]
    fn find(&mut self, key: Key, image: &Image, source: PixelRect, rows: u32) -> Option<usize> {
        // What no longer fits starts afresh only once that costs little beside what it has missed.
        if self.known.len() > MOST_KNOWN || self.refused > 8 * MOST_VECTORS {
            *self = Self::default();
        }
        match self.known.entry(key).or_insert(Known::Counted(0)) {
            Known::Cut(first) => return Some(*first),
            Known::Counted(drawn) if *drawn < DRAWS_TO_PAY * source.height() => *drawn += rows,
            Known::Counted(_) if self.vectors.len() > MOST_VECTORS => self.refused += rows as usize,
            Known::Counted(_) => {
                let first = self.cut(image, source, key.2 as usize);
                self.known.insert(key, Known::Cut(first));
                return Some(first);
            }
        }
        None
    }

    fn cut(&mut self, image: &Image, source: PixelRect, stride: usize) -> usize {
        let (first, height) = (self.rows.len(), source.height() as usize);
        self.rows.resize(first + height + 1, [0; 2]);
        let lines =
            image.pixmap().pixels().chunks(image.width() as usize).skip(source.top as usize);
        for (kind, is_opaque) in [false, true].into_iter().enumerate() {
            for (y, line) in lines.clone().take(height).enumerate() {
                self.rows[first + y][kind] = self.vectors.len() as u32;
                let (line, mut x) = (&line[source.left as usize..source.right as usize], 0);
                while let Some(clear) = line[x..].iter().position(|&pixel| pixel != 0) {
                    let (start, mut vector) = (x + clear, [0; LANES]);
                    x = line.len().min(start + LANES);
                    vector[..x - start].copy_from_slice(&line[start..x]);
                    if vector.iter().all(|pixel| pixel >> 24 == 0xff) == is_opaque {
                        self.vectors.push(Vector(vector));
                        let shown = |pixel: u32| (255 - (pixel >> 24)) * 257 / 2 * 0x1_0001;
                        self.shown.push(Vector(vector.map(shown)));
                        self.places.push((y * stride + start) as u32);
                    }
                }
            }
            self.rows[first + height][kind] = self.vectors.len() as u32;
        }
        first
    }
}

#[inline(always)]
fn put<'a, S: Simd, B: Blend, const TINTED: bool>(
    blitter: &mut Blitter<S, B>,
    edges: impl Iterator<Item = (usize, &'a Vector)>,
    opaque: impl Iterator<Item = (usize, &'a Vector)>,
    tint: Unpacked<S>,
    hides: bool,
) {
    let simd = blitter.simd;
    for (index, Vector(pixels)) in edges {
        blitter.put(index, tinted::<S, TINTED>(u32x8::load_array_ref(simd, pixels), tint));
    }
    if hides {
        for (index, Vector(pixels)) in opaque {
            blitter
                .put_opaque(index, tinted::<S, TINTED>(u32x8::load_array_ref(simd, pixels), tint));
        }
    } else {
        for (index, Vector(pixels)) in opaque {
            blitter.put(index, tinted::<S, TINTED>(u32x8::load_array_ref(simd, pixels), tint));
        }
    }
}
