//! Sprites: copied where they lie on the pixel grid, and sampled otherwise.
//!
//! As in browsers, an upright sprite has hard edges, so that tiles meet with no seam at any offset.
//! A turned one is antialiased.

use super::blitter::{Blend, Blitter, Destination, HALF, Kernel, vectors};
use super::footprints::Footprints;
use super::parallelogram::{Parallelogram, Rows, pixels_within};
use super::pixels::{Pixels, Unpacked, Weights, both_halves, weights};
use super::sampling::{Axis, Sampler};
use super::stretch::{RowCache, stretch};
use super::{HAS_FAST_PATHS, LANES};
use crate::HAS_FLASH;
use crate::cpu::pass::Picture;
use crate::mipmap::{NUDGE, Piece};
use crate::placement::whole_shift;
use crate::simd::{centers, left_of};
use emberloop_canvas::list::{QuadInstance, SpriteInstance};
use emberloop_canvas::{Image, PixelRect, Pixmap};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x4, u32x8};

const QUEUE_LENGTH: usize = 32;
/// An image of more pixels than this does not stay in the processor's cache beside a band.
const CACHED_PIXELS: usize = 1 << 18;
/// The processor fetches ahead by itself along a row of more pixels than this.
const SHORT_ROW: usize = 256;

/// `areas` is empty, or has the part of each sprite that is worth drawing.
pub(in crate::cpu) fn draw_sprites(
    to: Destination,
    sprites: &[SpriteInstance],
    areas: &[PixelRect],
    image: &Image,
    smooth: bool,
    footprints: &mut Footprints,
) {
    let mut draw = |sprites: &[SpriteInstance], first: usize, light| {
        let (areas, footprints) = (areas.get(first..).unwrap_or_default(), &mut *footprints);
        let kernel = Sprites { sprites, areas, image, pictures: &[], smooth, footprints };
        Destination { pixels: &mut *to.pixels, ..to }.run_flashed(kernel, light);
    };
    let mut first = 0;
    while HAS_FLASH && let Some(plain) = sprites[first..].iter().position(SpriteInstance::has_flash)
    {
        if plain > 0 {
            draw(&sprites[first..][..plain], first, 0);
        }
        let (sprite, light) = sprites[first + plain].split_flash();
        draw(&[sprite], first + plain, light);
        first += plain + 1;
    }
    draw(&sprites[first..], first, 0);
}

/// A line's glyphs are drawn in one call, which is a large part of the cost of each.
pub(in crate::cpu) fn draw_pictures(
    to: Destination,
    pictures: &[Picture],
    footprints: &mut Footprints,
) {
    if let Some(Picture { image, .. }) = pictures.first() {
        let kernel =
            Sprites { sprites: &[], areas: &[], image, pictures, smooth: true, footprints };
        to.run_flashed(kernel, 0);
    }
}

struct Sprites<'a> {
    sprites: &'a [SpriteInstance],
    areas: &'a [PixelRect],
    image: &'a Image,
    pictures: &'a [Picture],
    smooth: bool,
    footprints: &'a mut Footprints,
}

impl Kernel for Sprites<'_> {
    // It is by far the largest kernel, and a page has to download it.
    const HAS_ADD: bool = !cfg!(target_arch = "wasm32");

    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        let (mut queue, mut rows, area) = (None, None, blitter.area);
        for index in 0..self.sprites.len() + self.pictures.len() {
            let (sprite, image) = match self.pictures.get(index) {
                Some(picture) => {
                    blitter.area = picture.area.intersect(area);
                    (&picture.sprite, &picture.image)
                }
                None => {
                    blitter.area = self.areas.get(index).copied().unwrap_or(area);
                    (&self.sprites[index], self.image)
                }
            };
            if blitter.area.is_empty() {
                continue;
            }
            let quad = &sprite.quad;
            if let Some(shift) = whole_shift(sprite) {
                let bounds = pixels_within(quad.center + NUDGE, quad.half_size(), blitter.area);
                if quad.color == u32::MAX {
                    copy::<S, B, false>(&mut blitter, image.pixmap(), bounds, shift, quad.color);
                } else {
                    copy::<S, B, true>(&mut blitter, image.pixmap(), bounds, shift, quad.color);
                }
                continue;
            }
            let piece = Piece::of(sprite, image, self.smooth);
            if is_level(quad) {
                let rows = rows.get_or_insert_with(
                    #[inline(always)]
                    || RowCache::new(blitter.simd),
                );
                stretch(&mut blitter, rows, quad, &piece, self.smooth);
            } else if let Some(outline) = Parallelogram::new(quad, blitter.area)
                && !(self.smooth && self.footprints.draw(&mut blitter, quad, &piece, &outline))
            {
                let queue = queue.get_or_insert_with(
                    #[inline(always)]
                    || Queue::new(blitter.simd, piece.image.pixmap(), self.smooth),
                );
                queue.sampler.read_from(piece.image.pixmap());
                sample(&mut blitter, queue, quad, &piece, &outline);
            }
        }
    }
}

#[inline(always)]
fn copy<S: Simd, B: Blend, const TINTED: bool>(
    blitter: &mut Blitter<S, B>,
    image: &Pixmap,
    bounds: PixelRect,
    [dx, dy]: [i32; 2],
    tint: u32,
) {
    let simd = blitter.simd;
    let bounds = bounds.intersect(image.bounds().translate(-dx, -dy));
    if bounds.is_empty() {
        return;
    }
    let tint = Unpacked::splat(simd, tint).to_weights();
    let padded = image.padded();
    let (length, stride) = (bounds.width() as usize, image.width() as usize);
    let whole = length / LANES * LANES;
    let ragged = left_of(simd, whole as i32, length as i32);
    let mut from = (bounds.top + dy) as usize * stride + (bounds.left + dx) as usize;
    let mut index = blitter.index(bounds.left, bounds.top);
    if HAS_FAST_PATHS && TINTED && length <= 4 * LANES {
        // A glyph's rows are too short to be worth a loop each.
        for x in (0..length).step_by(LANES) {
            let inside = left_of(simd, x as i32, length as i32).bitcast::<Weights<S>>();
            let tint = Unpacked { rb: tint.rb & inside, ga: tint.ga & inside };
            let (mut from, mut index, mut top) = (from + x, index + x, bounds.top);
            if !B::MASKED && length - x <= HALF {
                let (rb, ga) = (tint.rb.split().0, tint.ga.split().0);
                let tint = Unpacked { rb: rb.combine(rb), ga: ga.combine(ga) };
                while top + 2 <= bounds.bottom {
                    let rows = &padded[from..][..stride + HALF];
                    let upper = u32x4::from_slice(simd, &rows[..HALF]);
                    let source = upper.combine(u32x4::from_slice(simd, &rows[stride..]));
                    blitter
                        .put_pair([index, index + blitter.stride], tinted::<S, true>(source, tint));
                    (from, index, top) = (from + 2 * stride, index + 2 * blitter.stride, top + 2);
                }
            }
            for _ in top..bounds.bottom {
                let source = u32x8::from_slice(simd, &padded[from..from + LANES]);
                blitter.put(index, tinted::<S, true>(source, tint));
                (from, index) = (from + stride, index + blitter.stride);
            }
        }
        return;
    }
    if cfg!(not(target_arch = "wasm32")) && padded.len() > CACHED_PIXELS && length <= SHORT_ROW {
        fetch(&padded[from..], length, stride, bounds.height() as usize);
    }
    for _ in bounds.top..bounds.bottom {
        let (row, rest) = padded[from..from + whole + LANES].split_at(whole);
        blitter.put_run(
            index,
            row.as_chunks().0,
            #[inline(always)]
            |source| tinted::<S, TINTED>(source, tint),
        );
        if whole < length {
            blitter.put(
                index + whole,
                tinted::<S, TINTED>(u32x8::from_slice(simd, rest) & ragged, tint),
            );
        }
        (from, index) = (from + stride, index + blitter.stride);
    }
}

/// Reads a pixel from each cache line of these rows. The reads do not depend on each other, so they
/// all wait for memory at once, where blending would wait for each row in turn.
#[inline(never)]
fn fetch(pixels: &[u32], length: usize, stride: usize, rows: usize) {
    let mut sum = 0;
    for x in (0..length).step_by(16).chain([length - 1]) {
        sum = pixels[x..].iter().step_by(stride).take(rows).fold(sum, |sum, pixel| sum ^ pixel);
    }
    std::hint::black_box(sum);
}

#[inline(always)]
fn tinted<S: Simd, const TINTED: bool>(pixels: Pixels<S>, tint: Unpacked<S>) -> Pixels<S> {
    if TINTED { Unpacked::new(pixels).tint(tint).pack() } else { pixels }
}

/// Whether a quad's rows are the image's rows, and it is large enough for hard edges.
#[inline(always)]
pub(super) fn is_level(quad: &QuadInstance) -> bool {
    let (across, down) = (quad.across.abs(), quad.down.abs());
    across.y + down.x < 1e-3 && across.x >= 0.5 && down.y >= 0.5
}

/// Vectors whose places in the image are known, and that wait to be sampled and drawn.
struct Queue<'a, S: Simd> {
    sampler: Sampler<'a, QUEUE_LENGTH>,
    smooth: bool,
    /// How far right and down of its pixel each sample is, and its coverage.
    weights: [[Weights<S>; 3]; QUEUE_LENGTH],
    /// Where in the band each vector goes.
    indices: [usize; QUEUE_LENGTH],
}

impl<'a, S: Simd> Queue<'a, S> {
    #[inline(always)]
    fn new(simd: S, image: &'a Pixmap, smooth: bool) -> Self {
        let weights = [[Weights::splat(simd, 0); 3]; QUEUE_LENGTH];
        Self { sampler: Sampler::new(image), smooth, weights, indices: [0; QUEUE_LENGTH] }
    }

    #[inline(always)]
    fn draw<B: Blend>(&self, blitter: &mut Blitter<S, B>, count: usize, tint: u32) {
        let tint_weights = Unpacked::splat(blitter.simd, tint).to_weights();
        for slot in 0..count.min(QUEUE_LENGTH) {
            let [right, down, coverage] = self.weights[slot];
            let mut color = match self.smooth {
                true => self.sampler.bilinear(slot, right, down),
                false => Unpacked::new(self.sampler.nearest(blitter.simd, slot)),
            };
            if tint != u32::MAX {
                color = color.tint(tint_weights);
            }
            blitter.put(self.indices[slot], color.scale(coverage).pack());
        }
    }
}

#[inline(always)]
fn sample<S: Simd, B: Blend>(
    blitter: &mut Blitter<S, B>,
    queue: &mut Queue<S>,
    quad: &QuadInstance,
    piece: &Piece,
    outline: &Parallelogram,
) {
    let (simd, [mut a, mut b]) = (blitter.simd, outline.slabs);
    let across = Axis::new(piece, 0, a.half, queue.smooth);
    let down = Axis::new(piece, 1, b.half, queue.smooth);
    let hard_edged = quad.is_upright() && a.half >= 0.5 && b.half >= 0.5;
    let (bounds, rows) = match hard_edged {
        true => {
            // Slabs with no sides cover every pixel of the box.
            (a.half, b.half) = (f32::MAX, f32::MAX);
            let bounds = pixels_within(quad.center + NUDGE, quad.half_size(), blitter.area);
            (bounds, Rows::of_box(bounds))
        }
        false => (outline.bounds, outline.rows(simd)),
    };
    let mut queued = 0;
    for (y, (&left, &right)) in (bounds.top..bounds.bottom).zip(rows.lefts.iter().zip(&rows.rights))
    {
        let dy = f32x8::splat(simd, y as f32 + 0.5 - outline.center.y);
        let mut across_row = centers(simd, left);
        for x in vectors(left, right) {
            let dx = across_row - outline.center.x;
            let inside = across_row.simd_lt(right as f32).to_vector().bitcast::<Weights<S>>();
            across_row += LANES as f32;
            let (along_a, along_b) = (a.distance(dx, dy), b.distance(dx, dy));
            let (u, v) = (across.position(along_a), down.position(along_b));
            let coverage = inside & weights(a.coverage(along_a) * b.coverage(along_b));
            let slot = queued % QUEUE_LENGTH;
            queue.sampler.point_at(slot, u >> 15, v >> 15);
            queue.weights[slot] = [both_halves(u) & i16::MAX, both_halves(v) & i16::MAX, coverage];
            queue.indices[slot] = blitter.index(x, y);
            queued = slot + 1;
            if queued == QUEUE_LENGTH {
                queue.draw(blitter, std::mem::take(&mut queued), quad.color);
            }
        }
    }
    queue.draw(blitter, queued, quad.color);
}
