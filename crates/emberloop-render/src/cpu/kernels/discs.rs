//! Discs and glows.
//!
//! The coverage of a disc at distance d from its centre is taken as (r² − d²)/2r + ½. Near the rim
//! that is the distance to it, it sums to exactly πr², and it needs no square root: it is a term for
//! the row minus a term for the column. A glow is (1 − d²/r²)³, which splits in the same way.

use super::blitter::{Blend, Blitter, Destination, Kernel, span, vectors};
use super::pixels::{FULL, Solid, both_halves, multiply, scale, splat_weights};
use crate::cpu::pass::BAND_HEIGHT;
use crate::simd::{ROUNDER, at_least, at_most, centers, has_shuffles, left_of};
use emberloop_canvas::list::DiscInstance;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, i32x8, u16x16, u32x8};

/// Up to this radius, both terms fit 16 bits with 11 after the point, and the rows fit two vectors.
const SMALL: f32 = 7.0;
const SMALL_ONE: u16 = (1 << 11) - 1;

pub(in crate::cpu) fn fill_discs(to: Destination, discs: &[DiscInstance], soft: bool) {
    if soft { to.run(Discs::<true>(discs)) } else { to.run(Discs::<false>(discs)) }
}

struct Discs<'a, const SOFT: bool>(&'a [DiscInstance]);

/// Coverage is `(reach_squared − d²) · slope`, clamped, and cubed for a glow.
#[derive(Clone, Copy)]
struct Profile {
    reach_squared: f32,
    slope: f32,
}

impl<const SOFT: bool> Kernel for Discs<'_, SOFT> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        for disc in self.0 {
            let mut color = u32x8::splat(blitter.simd, disc.color);
            let mut radius = disc.radius;
            if radius < 1.0 {
                // Too small to sample: it is drawn wider and fainter, with the same light in all.
                let (drawn, amount) = if SOFT { (1.0, 1.0) } else { sub_pixel(radius) };
                let shrink = radius.max(0.0) / drawn;
                color = scale(color, splat_weights(blitter.simd, amount * shrink * shrink));
                radius = drawn;
            }
            let profile = match SOFT {
                true => Profile { reach_squared: radius * radius, slope: 1.0 / (radius * radius) },
                false => Profile { reach_squared: radius * radius + radius, slope: 0.5 / radius },
            };
            let color = Solid::new(color);
            if radius <= SMALL {
                small::<S, B, SOFT>(&mut blitter, disc, profile, color);
            } else {
                large::<S, B, SOFT>(&mut blitter, disc, profile, color);
            }
        }
    }
}

/// The radius to draw a disc of under a pixel with, and the opacity that keeps its area right.
#[inline(always)]
fn sub_pixel(radius: f32) -> (f32, f32) {
    // Below a radius of 1 the profile never reaches full coverage, and sums to πr(r + 1)²/4.
    let drawn = radius.max(0.5);
    (drawn, 4.0 * drawn / ((drawn + 1.0) * (drawn + 1.0)))
}

/// A glow is rounded as a gradient is, so that the two give the same picture.
#[inline(always)]
fn paint<S: Simd, B: Blend, const SOFT: bool>(
    blitter: &mut Blitter<S, B>,
    index: usize,
    solid: Solid<S>,
    linear: i16x16<S>,
) {
    if SOFT {
        blitter.put(index, solid.color.scale(multiply(multiply(linear, linear), linear)).pack());
    } else {
        blitter.paint(index, solid, linear);
    }
}

/// Goes down each column of vectors, so that a row costs a few integer instructions.
#[inline(always)]
fn small<S: Simd, B: Blend, const SOFT: bool>(
    blitter: &mut Blitter<S, B>,
    disc: &DiscInstance,
    profile: Profile,
    color: Solid<S>,
) {
    let (simd, area, center) = (blitter.simd, blitter.area, disc.center);
    let reach = if SOFT && disc.radius > 0.5 { disc.radius.max(1.0) } else { disc.radius + 0.5 };
    let (left, right) = span(center.x - reach, center.x + reach, area.left, area.right);
    let (top, bottom) = span(center.y - reach, center.y + reach, area.top, area.bottom);
    let slope = profile.slope * f32::from(SMALL_ONE);
    let mut row_terms = [0u32; 16];
    for (half, terms) in (0..).zip(row_terms.as_chunks_mut::<8>().0) {
        let dy = centers(simd, top + 8 * half) - center.y;
        let term = at_least((profile.reach_squared - dy * dy) * slope, 0.0);
        both_halves((term + ROUNDER).bitcast()).bitcast::<u32x8<S>>().store_array(terms);
    }
    let row_terms = &row_terms[..((bottom - top).max(0) as usize).min(16)];
    for x in vectors(left, right) {
        let dx = centers(simd, x) - center.x;
        let term: i32x8<S> = (at_most(dx * dx * slope, 65_535.0) + ROUNDER).bitcast();
        let column_term: u16x16<S> =
            (both_halves(term).bitcast::<u32x8<S>>() | !left_of(simd, x, right)).bitcast();
        let mut index = blitter.index(x, top);
        for &row_term in row_terms {
            let row_term: u16x16<S> = u32x8::splat(simd, row_term).bitcast();
            let coverage = row_term.saturating_sub(column_term);
            // SSE2 has no unsigned minimum.
            let coverage = if has_shuffles(simd) {
                coverage.min(SMALL_ONE)
            } else {
                coverage - coverage.saturating_sub(SMALL_ONE)
            } << 4;
            paint::<S, B, SOFT>(blitter, index, color, coverage.bitcast());
            index += blitter.stride;
        }
    }
}

/// The same in floating point, with each column of vectors cut to the rim.
#[inline(always)]
fn large<S: Simd, B: Blend, const SOFT: bool>(
    blitter: &mut Blitter<S, B>,
    disc: &DiscInstance,
    profile: Profile,
    color: Solid<S>,
) {
    let (simd, area, center, reach) = (blitter.simd, blitter.area, disc.center, disc.radius + 0.5);
    let (left, right) = span(center.x - reach, center.x + reach, area.left, area.right);
    let slope = profile.slope * FULL;
    let mut row_terms = [0.0; BAND_HEIGHT as usize];
    for (y, terms) in vectors(area.top, area.bottom).zip(row_terms.as_chunks_mut().0) {
        let dy = centers(simd, y) - center.y;
        ((profile.reach_squared - dy * dy) * slope).store_array(terms);
    }
    for x in vectors(left, right) {
        let dx = centers(simd, x) - center.x;
        let column_term = dx * dx * slope;
        let ceiling: f32x8<S> = (left_of(simd, x, right) & FULL.to_bits()).bitcast();
        let nearest = (x as f32 + 4.0 - center.x).abs() - 4.0;
        let half = (profile.reach_squared - if nearest > 0.0 { nearest * nearest } else { 0.0 })
            .abs()
            .sqrt()
            + 0.5;
        let (top, bottom) = span(center.y - half, center.y + half, area.top, area.bottom);
        let bottom = bottom.max(top);
        let mut index = blitter.index(x, top);
        for &row_term in &row_terms[(top - area.top) as usize..(bottom - area.top) as usize] {
            let linear = at_most(at_least(row_term - column_term, 0.0), ceiling);
            let coverage = both_halves((linear + ROUNDER).bitcast());
            paint::<S, B, SOFT>(blitter, index, color, coverage);
            index += blitter.stride;
        }
    }
}
