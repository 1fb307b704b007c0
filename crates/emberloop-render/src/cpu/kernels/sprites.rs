//! Sprites: copied where they lie on the pixel grid, and sampled otherwise.
//!
//! As in browsers, an upright sprite has hard edges, so that tiles meet with no seam at any offset.
//! A turned one is antialiased.

use super::LANES;
use super::blitter::{Blend, Blitter, Destination, Kernel, vectors};
use super::parallelogram::{Parallelogram, Rows, pixels_within};
use super::pixels::{Pixels, Unpacked, Weights, both_halves, centers, left_of, weights};
use super::sampling::Sampler;
use super::shared;
use crate::cpu::pass::BAND_HEIGHT;
use emberloop_canvas::list::{QuadInstance, SpriteInstance};
use emberloop_canvas::{PixelRect, Pixmap};
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

/// Edges and samples that fall exactly between two pixels are nudged, so that rounding errors cannot
/// send neighbouring tiles different ways.
const NUDGE: f32 = 1.0 / 192.0;
/// Positions in the image have 15 bits after the point, which makes their fraction a weight.
const TEXEL: f32 = 32_768.0;
const QUEUE_LENGTH: usize = 32;

pub(in crate::cpu) fn draw_sprites(
    to: Destination,
    sprites: &[SpriteInstance],
    image: &Pixmap,
    smooth: bool,
) {
    to.run(Sprites { sprites, image, smooth });
}

struct Sprites<'a> {
    sprites: &'a [SpriteInstance],
    image: &'a Pixmap,
    smooth: bool,
}

impl Kernel for Sprites<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        let mut queue = None;
        for sprite in self.sprites {
            let quad = &sprite.quad;
            if let Some(shift) = whole_shift(sprite) {
                let bounds = pixels_within(quad.center + NUDGE, quad.half_size(), blitter.area);
                if quad.color == u32::MAX {
                    copy::<S, B, false>(&mut blitter, self.image, bounds, shift, quad.color);
                } else {
                    copy::<S, B, true>(&mut blitter, self.image, bounds, shift, quad.color);
                }
            } else if is_level(quad) {
                stretch(&mut blitter, self.image, sprite, self.smooth);
            } else if let Some(outline) = Parallelogram::new(quad, blitter.area) {
                let queue = queue.get_or_insert_with(
                    #[inline(always)]
                    || Queue::new(blitter.simd, self.image, self.smooth),
                );
                sample(&mut blitter, queue, sprite, &outline);
            }
        }
    }
}

/// From the target's pixels to the image's, if that is a move by whole pixels and nothing more.
#[inline(always)]
fn whole_shift(SpriteInstance { quad, source }: &SpriteInstance) -> Option<[i32; 2]> {
    let half = source.size() * 0.5;
    let (shift, corner) = (source.center() - quad.center, source.position());
    // Adding 1.5 · 2²³ rounds a number and leaves it in the low bits, where no cast need check it.
    const ROUNDER: f32 = 12_582_912.0;
    let fraction = |v: Vec2| (v - (v + ROUNDER - ROUNDER)).abs();
    let misfit = (quad.across - Vec2::new(half.x, 0.0)).abs()
        + (quad.down - Vec2::new(0.0, half.y)).abs()
        + (fraction(shift) + fraction(corner));
    let whole = |v: f32| (v + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    (misfit.x + misfit.y < 0.004).then(|| [whole(shift.x), whole(shift.y)])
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

#[inline(always)]
fn tinted<S: Simd, const TINTED: bool>(pixels: Pixels<S>, tint: Unpacked<S>) -> Pixels<S> {
    if TINTED { Unpacked::new(pixels).tint(tint).pack() } else { pixels }
}

/// From a slab's distance to a position along one axis of the image, within the sprite's source.
#[derive(Clone, Copy)]
struct Axis {
    scale: f32,
    middle: f32,
    first: f32,
    last: f32,
}

impl Axis {
    #[inline(always)]
    fn new(start: f32, length: f32, half_thickness: f32, smooth: bool) -> Self {
        // Bilinear sampling counts from pixel centres.
        let middle = start + 0.5 * length + if smooth { -0.5 } else { -NUDGE / 8.0 };
        let first = (start + NUDGE).floor();
        let last = ((start + length - NUDGE).ceil() - 1.0).max(first);
        Self {
            scale: 0.5 * length / half_thickness * TEXEL,
            middle: middle * TEXEL,
            first: first * TEXEL,
            last: last * TEXEL,
        }
    }

    #[inline(always)]
    fn position<S: Simd>(&self, distance: f32x8<S>) -> i32x8<S> {
        shared!(
            distance.simd,
            distance.mul_add(self.scale, self.middle).max(self.first).min(self.last).to_int()
        )
    }
}

/// Whether a quad's rows are the image's rows, and it is large enough for hard edges.
#[inline(always)]
fn is_level(quad: &QuadInstance) -> bool {
    let (across, down) = (quad.across.abs(), quad.down.abs());
    across.y + down.x < 1e-3 && across.x >= 0.5 && down.y >= 0.5
}

/// Draws a level sprite a column of vectors at a time. Their places across the image are then worked
/// out once, and each of its rows is read once however many rows of the target it spans.
#[inline(always)]
fn stretch<S: Simd, B: Blend>(
    blitter: &mut Blitter<S, B>,
    image: &Pixmap,
    sprite: &SpriteInstance,
    smooth: bool,
) {
    let (simd, sampler, SpriteInstance { quad, source }) =
        (blitter.simd, Sampler::<0>::new(image), sprite);
    let bounds = pixels_within(quad.center + NUDGE, quad.half_size(), blitter.area);
    // The half sizes keep their signs, which is what flips a sprite.
    let across = Axis::new(source.x, source.width, quad.across.x, smooth);
    let down = Axis::new(source.y, source.height, quad.down.y, smooth);
    let fraction = if smooth { i16::MAX } else { 0 };
    let mut positions = [0; BAND_HEIGHT as usize];
    for (y, positions) in vectors(bounds.top, bounds.bottom).zip(positions.as_chunks_mut().0) {
        down.position(centers(simd, y) - quad.center.y).store_array(positions);
    }
    let tint = Unpacked::splat(simd, quad.color).to_weights();
    for x in vectors(bounds.left, bounds.right) {
        let u = across.position(centers(simd, x) - quad.center.x);
        let (columns, right) = (sampler.columns(u >> 15), both_halves(u) & fraction);
        let inside = left_of(simd, x, bounds.right);
        let (mut held, mut upper, mut lower) = (None, tint, tint);
        let mut index = blitter.index(x, bounds.top);
        for &v in &positions[..bounds.height() as usize] {
            let row = (v >> 15) as u16 as usize;
            if held != Some(row) {
                upper = if held == Some(row.wrapping_sub(1)) {
                    lower
                } else {
                    sampler.row(&columns, row, right)
                };
                (held, lower) = (Some(row), sampler.row(&columns, row + 1, right));
            }
            let mut color = upper.lerp(lower, Weights::splat(simd, v as i16 & fraction));
            if quad.color != u32::MAX {
                color = color.tint(tint);
            }
            blitter.put(index, color.pack() & inside);
            index += blitter.stride;
        }
    }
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
    sprite: &SpriteInstance,
    outline: &Parallelogram,
) {
    let (simd, [mut a, mut b], SpriteInstance { quad, source }) =
        (blitter.simd, outline.slabs, sprite);
    let across = Axis::new(source.x, source.width, a.half, queue.smooth);
    let down = Axis::new(source.y, source.height, b.half, queue.smooth);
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
        let dy = y as f32 + 0.5 - outline.center.y;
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
