//! Rectangles at any angle, and the ellipses that discs become under a stretch.

use super::blitter::{Blend, Blitter, Destination, HALF, Kernel, Toward, vectors};
use super::parallelogram::{Parallelogram, pixels_within};
use super::pixels::{Solid, Unpacked, Weights, splat_weights, weights};
use super::{HAS_FAST_PATHS, LANES};
use crate::simd::{at_least, at_most, centers, greater, lanes, left_of, lesser, saturate};
use emberloop_canvas::Composite;
use emberloop_canvas::list::{QuadInstance, QuadShape};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

const ROWS: usize = crate::cpu::pass::BAND_HEIGHT as usize;

pub(in crate::cpu) fn fill_quads(to: Destination, quads: &[QuadInstance], shape: QuadShape) {
    if shape != QuadShape::Fade {
        return to.run(Quads(quads, shape));
    }
    for quad in quads {
        let erases = to.composite == Composite::DestinationOut;
        let goal = if erases { 0 } else { quad.color | 0xff00_0000 };
        Destination { pixels: &mut *to.pixels, ..to }.run_with(Upright(quad), Toward(goal));
    }
}

struct Upright<'a>(&'a QuadInstance);

impl Kernel for Upright<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        upright(&mut blitter, self.0);
    }
}

struct Quads<'a>(&'a [QuadInstance], QuadShape);

impl Kernel for Quads<'_> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        for quad in self.0 {
            if self.1 == QuadShape::Box && quad.is_upright() {
                upright(&mut blitter, quad);
            } else if let Some(outline) = Parallelogram::new(quad, blitter.area) {
                match self.1 {
                    QuadShape::Box | QuadShape::Fade => turned(&mut blitter, &outline, quad.color),
                    round => ellipse(&mut blitter, &outline, round == QuadShape::Glow, quad.color),
                }
            }
        }
    }
}

/// Coverage is exact: that of the row times that of the column.
#[inline(always)]
fn upright<S: Simd, B: Blend>(blitter: &mut Blitter<S, B>, quad: &QuadInstance) {
    let (simd, half) = (blitter.simd, quad.half_size());
    // A side that lies on a pixel's edge must not bring in the pixel beyond it.
    let bounds = pixels_within(quad.center, half + 0.499, blitter.area);
    let (min, max) = (quad.center - half, quad.center + half);
    let Some(last) = vectors(bounds.left, bounds.right).last() else { return };
    let first_weights = column_weights(simd, bounds.left, bounds.right, min.x, max.x);
    let last_weights = column_weights(simd, last, bounds.right, min.x, max.x);
    let color = Unpacked::splat(simd, quad.color);
    for y in bounds.top..bounds.bottom {
        let covered = lesser((y + 1) as f32, max.y) - greater(y as f32, min.y);
        let row = color.scale(splat_weights(simd, covered.clamp(0.0, 1.0)));
        blitter.put(blitter.index(bounds.left, y), row.scale(first_weights).pack());
        if last > bounds.left {
            blitter.fill(bounds.left + LANES as i32, last, y, row.pack());
            blitter.put(blitter.index(last, y), row.scale(last_weights).pack());
        }
    }
}

#[inline(always)]
fn column_weights<S: Simd>(simd: S, x: i32, right: i32, min: f32, max: f32) -> Weights<S> {
    let centers = centers(simd, x);
    let covered = saturate(at_most(centers + 0.5, max) - at_least(centers - 0.5, min));
    weights(covered) & left_of(simd, x, right).bitcast::<Weights<S>>()
}

/// Most are lines, with a vector or two in each row, so a row has almost nothing to set up.
#[inline(always)]
fn turned<S: Simd, B: Blend>(blitter: &mut Blitter<S, B>, outline: &Parallelogram, color: u32) {
    let (simd, [a, b], bounds) = (blitter.simd, outline.slabs, outline.bounds);
    let (color, rows) = (Solid::new(u32x8::splat(simd, color)), outline.rows(simd));
    let (lanes_a, lanes_b) = (lanes(simd) * a.normal.x, lanes(simd) * b.normal.x);
    let (mut index, first) = (blitter.index(0, bounds.top), 0.5 - outline.center);
    // How far across each slab the first pixel of each row is.
    let (mut starts_a, mut starts_b) = ([0.0; ROWS], [0.0; ROWS]);
    for row in vectors(0, bounds.height() as i32).map(|row| row as usize % ROWS / LANES * LANES) {
        let lefts = i32x8::from_slice(simd, &rows.lefts[row..row + LANES]);
        let dx = lefts.to_float::<f32x8<S>>() + first.x;
        let dy = lanes(simd) + (bounds.top + row as i32) as f32 + first.y;
        a.distance(dx, dy).store_slice(&mut starts_a[row..row + LANES]);
        b.distance(dx, dy).store_slice(&mut starts_b[row..row + LANES]);
    }
    // Past the shape's own end there is no coverage anyway.
    let (end, last_whole) = (blitter.area.right, blitter.area.right - LANES as i32);
    let (height, mut done) = ((bounds.height() as usize).min(ROWS), 0);
    // A vector holds two rows of a steep line.
    if HAS_FAST_PATHS
        && !B::MASKED
        && outline.widest_row() < HALF as f32 - 0.01
        && bounds.right <= last_whole
    {
        let (near_a, near_b) = (lanes_a.split().0, lanes_b.split().0);
        while done + 2 <= height {
            let along_a = (near_a + starts_a[done]).combine(near_a + starts_a[done + 1]);
            let along_b = (near_b + starts_b[done]).combine(near_b + starts_b[done + 1]);
            let below = index + blitter.stride;
            let indices =
                [index + rows.lefts[done] as usize, below + rows.lefts[done + 1] as usize];
            blitter.paint_pair(indices, color, weights(a.coverage(along_a) * b.coverage(along_b)));
            (done, index) = (done + 2, below + blitter.stride);
        }
    }
    for row in done..height {
        let (mut x, mut start_a, mut start_b) = (rows.lefts[row], starts_a[row], starts_b[row]);
        while x < rows.rights[row] {
            let mut coverage =
                weights(a.coverage(lanes_a + start_a) * b.coverage(lanes_b + start_b));
            if x > last_whole {
                coverage &= left_of(simd, x, end).bitcast::<Weights<S>>();
            }
            blitter.paint(index + x as usize, color, coverage);
            x += LANES as i32;
            (start_a, start_b) = (start_a + 8.0 * a.normal.x, start_b + 8.0 * b.normal.x);
        }
        index += blitter.stride;
    }
}

#[inline(always)]
fn ellipse<S: Simd, B: Blend>(
    blitter: &mut Blitter<S, B>,
    outline: &Parallelogram,
    is_glow: bool,
    color: u32,
) {
    let (simd, [a, b]) = (blitter.simd, outline.slabs);
    let color = Solid::new(u32x8::splat(simd, color));
    // An ellipse under a pixel thick is drawn thicker and fainter, so that it does not flicker.
    let least = if is_glow { 1.0 } else { 0.5 };
    let (per_a, per_b) = (1.0 / a.half.max(least), 1.0 / b.half.max(least));
    let faint = a.half * per_a * b.half * per_b;
    let (rows, mut index) = (outline.rows(simd), blitter.index(0, outline.bounds.top));
    let mut y = f32x8::splat(simd, outline.bounds.top as f32 + 0.5);
    for (&left, &right) in
        rows.lefts.iter().zip(&rows.rights).take(outline.bounds.height() as usize)
    {
        let dy = y - outline.center.y;
        for x in vectors(left, right) {
            let dx = centers(simd, x) - outline.center.x;
            let (along_a, along_b) = (a.distance(dx, dy), b.distance(dx, dy));
            let (u, v) = (along_a * per_a, along_b * per_b);
            let coverage = match is_glow {
                true => {
                    let inside = at_least(1.0 - u * u - v * v, 0.0);
                    inside * inside * inside * faint
                }
                false => {
                    // The distance to the rim is how far the radius is from 1, over its gradient.
                    let gradient_x = u * (per_a * a.normal.x) + v * (per_b * b.normal.x);
                    let gradient_y = u * (per_a * a.normal.y) + v * (per_b * b.normal.y);
                    let radius = (u * u + v * v + 1e-12).sqrt();
                    let steepness =
                        (gradient_x * gradient_x + gradient_y * gradient_y + 1e-30).sqrt();
                    saturate((1.0 - radius) * radius / steepness + 0.5) * faint
                }
            };
            let inside: Weights<S> = left_of(simd, x, right).bitcast();
            let (index, coverage) = (index + x as usize, weights(coverage) & inside);
            match is_glow {
                true => blitter.put(index, color.color.scale(coverage).pack()),
                false => blitter.paint(index, color, coverage),
            }
        }
        (y, index) = (y + 1.0, index + blitter.stride);
    }
}
