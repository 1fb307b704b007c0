//! Sprites: copied where they lie on the pixel grid, and sampled otherwise.
//!
//! As in browsers, an upright sprite has hard edges, so that tiles meet with no seam at any offset.
//! A turned one is antialiased.

use super::blitter::{Blend, Blitter, Destination, HALF, Kernel, vectors};
use super::cutouts::Cutouts;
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
use emberloop_canvas::list::{QuadInstance, SpriteInstance, is_opaque};
use emberloop_canvas::{Image, PixelRect, Pixmap};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x4, u32x8};

const QUEUE_LENGTH: usize = 32;
/// A page is spared the download, and draws its crowds on the GPU.
const HAS_CUTOUTS: bool = cfg!(not(target_arch = "wasm32"));
/// A narrower sprite is mostly edge, and gains nothing from a cutout.
const NARROWEST: u32 = 24;

/// One thread's copies of sprites, in forms that are quicker to draw.
#[derive(Default)]
pub(in crate::cpu) struct Copies {
    cutouts: Cutouts,
    footprints: Footprints,
    /// A run of sprites with one flash, which has been taken out of them.
    lit: Vec<SpriteInstance>,
}

/// `areas` is empty, or has the part of each sprite that is worth drawing.
pub(in crate::cpu) fn draw_sprites(
    to: Destination,
    sprites: &[SpriteInstance],
    areas: &[PixelRect],
    image: &Image,
    smooth: bool,
    copies: &mut Copies,
) {
    let (mut first, mut lit) = (0, std::mem::take(&mut copies.lit));
    // A full flash leaves none of a sprite's own colour.
    let look = |sprite: &SpriteInstance| {
        let is_full = sprite.quad.color << 8 == 0;
        (HAS_FLASH && sprite.has_flash()).then(|| (sprite.split_flash().1, is_full))
    };
    for run in sprites.chunk_by(|a, b| look(a) == look(b)) {
        let to = Destination { pixels: &mut *to.pixels, ..to };
        let (areas, flash) = (areas.get(first..).unwrap_or_default(), look(&run[0]));
        let (light, is_silhouette) =
            flash.map_or((0, false), |(light, is_full)| (light, is_full && to.has_silhouettes()));
        if flash.is_some() {
            lit.clear();
            lit.extend(run.iter().map(|sprite| sprite.split_flash().0));
        }
        if is_silhouette {
            let opaque = lit.iter_mut().filter(|sprite| sprite.quad.color == 0xff00_0000);
            // Only its alpha counts, and no tint is quicker than a black one.
            opaque.for_each(|sprite| sprite.quad.color = u32::MAX);
        }
        let sprites = if flash.is_some() { &lit } else { run };
        let kernel = Sprites { sprites, areas, image, pictures: &[], smooth, copies };
        if is_silhouette {
            to.run_silhouettes(kernel, light)
        } else {
            to.run_flashed(kernel, light)
        }
        first += run.len();
    }
    copies.lit = lit;
}

/// A line's glyphs are drawn in one call, which is a large part of the cost of each.
pub(in crate::cpu) fn draw_pictures(to: Destination, pictures: &[Picture], copies: &mut Copies) {
    if let Some(Picture { image, .. }) = pictures.first() {
        let kernel = Sprites { sprites: &[], areas: &[], image, pictures, smooth: true, copies };
        to.run_flashed(kernel, 0);
    }
}

struct Sprites<'a> {
    sprites: &'a [SpriteInstance],
    areas: &'a [PixelRect],
    image: &'a Image,
    pictures: &'a [Picture],
    smooth: bool,
    copies: &'a mut Copies,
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
                // Glyphs are too small to gain, and a layer's image may be new in each frame.
                let may_gain =
                    HAS_CUTOUTS && self.pictures.is_empty() && bounds.width() >= NARROWEST;
                if may_gain && self.copies.cutouts.draw(&mut blitter, image, quad, bounds, shift) {
                    continue;
                }
                if may_gain && B::COVERS && quad.color == u32::MAX && is_opaque(image) {
                    overwrite(&mut blitter, image.pixmap(), bounds, shift);
                } else if quad.color == u32::MAX {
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
                && !(self.smooth
                    && self.copies.footprints.draw(&mut blitter, quad, &piece, &outline))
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

/// As [`copy`], of an image that hides all that is under it.
#[inline(always)]
fn overwrite<S: Simd, B: Blend>(
    blitter: &mut Blitter<S, B>,
    image: &Pixmap,
    bounds: PixelRect,
    [dx, dy]: [i32; 2],
) {
    let bounds = bounds.intersect(image.bounds().translate(-dx, -dy));
    for y in (bounds.top..bounds.bottom).filter(|_| !bounds.is_empty()) {
        let from = (y + dy) as usize * image.width() as usize + (bounds.left + dx) as usize;
        blitter.store_row(
            blitter.index(bounds.left, y),
            &image.pixels()[from..][..bounds.width() as usize],
        );
    }
}

#[inline(always)]
pub(super) fn tinted<S: Simd, const TINTED: bool>(
    pixels: Pixels<S>,
    tint: Unpacked<S>,
) -> Pixels<S> {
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
