//! Round particles straight to the display list's own form, eight at a time. They are the most
//! numerous kind, and going through a chunk costs more than simulating them.

use super::interpolate::{Interpolated, Source, color, present};
use super::view::EmitterView;
use crate::sim::{Block, Columns, LANES};
use crate::simd::{Wide, saturate, vectorized};
use emberloop_canvas::list::{DiscInstance, DiscPlacement};
use emberloop_core::Transform;
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, u32x8, u64x4};

/// The discs handed on at a time: few enough to stay in the fastest cache.
const LENGTH: usize = 256;
/// Adding it to a number from 0 to 255 leaves that, rounded, in the low byte.
const ROUNDER: f32 = 8_388_608.0;

type Take<'a> = &'a mut dyn FnMut(&[DiscInstance]);

/// Gives `take` all of an emitter's visible particles, a run at a time.
pub(super) fn each(view: &EmitterView, placement: &DiscPlacement, take: Take) {
    let mut discs = [bytemuck::Zeroable::zeroed(); _];
    for block in view.blocks {
        vectorized!(Level::new(), simd => each_of_block(simd, view, block, placement, &mut discs, take));
    }
}

#[inline(always)]
fn each_of_block<S: Simd>(
    simd: S,
    view: &EmitterView,
    block: &Block,
    placement: &DiscPlacement,
    discs: &mut [DiscInstance; LENGTH + LANES],
    take: Take,
) {
    let (source, mut group) = (Columns::reading(simd, block, view.layout.is_3d()), 0);
    while group < source.groups {
        let mut len = 0;
        while group < source.groups && len < LENGTH {
            let eight = &mut discs[len..len + LANES];
            let visible = place(&source, view, group, placement, eight) & present(block, group);
            if visible != u8::MAX {
                close_gaps(eight, visible);
            }
            (group, len) = (group + 1, len + visible.count_ones() as usize);
        }
        if len > 0 {
            take(&discs[..len]);
        }
    }
}

/// Writes a group's eight discs, and gives a bit for each that can be seen.
#[inline(always)]
fn place<S: Simd>(
    source: &Source<S>,
    view: &EmitterView,
    group: usize,
    placement: &DiscPlacement,
    discs: &mut [DiscInstance],
) -> u8 {
    let particles = Interpolated::new(source, view, group);
    let radius = particles.size(source, view, group) * 0.5;
    let visible = particles.visible(view, radius, radius);
    if visible == 0 {
        return 0;
    }
    let (Interpolated { x, y, age, progress, .. }, Transform { a, b, c, d, e, f }) =
        (particles, placement.transform);
    let centers = pair_up((x * a + y * c + e).bitcast(), (x * b + y * d + f).bitcast());
    let colors = premultiply(color(source, view, group, age, progress), placement.alpha);
    let looks = pair_up((radius * placement.scale).bitcast(), colors);
    let words: &mut [u32] = bytemuck::cast_slice_mut(discs);
    for (half, words) in words.as_chunks_mut::<16>().0[..2].iter_mut().enumerate() {
        let (first, second) = centers[half].interleave(looks[half]);
        first.bitcast::<u32x8<S>>().store_slice(&mut words[..8]);
        second.bitcast::<u32x8<S>>().store_slice(&mut words[8..]);
    }
    visible
}

#[inline(always)]
fn pair_up<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> [u64x4<S>; 2] {
    let (low, high) = a.interleave(b);
    [low.bitcast(), high.bitcast()]
}

#[inline(always)]
fn premultiply<S: Simd>([red, green, blue, alpha]: [Wide<S>; 4], factor: f32) -> u32x8<S> {
    let opacity = saturate(alpha) * (factor * 255.0);
    let mut pixels = (opacity + ROUNDER).bitcast::<u32x8<S>>() << 24;
    for (shift, channel) in [(0, red), (8, green), (16, blue)] {
        let value = saturate(channel) * opacity + ROUNDER;
        pixels |= (value.bitcast::<u32x8<S>>() & 0xff) << shift;
    }
    pixels
}

#[inline(always)]
fn close_gaps(discs: &mut [DiscInstance], mut visible: u8) {
    for to in 0..visible.count_ones() as usize {
        discs[to] = discs[visible.trailing_zeros() as usize % LANES];
        visible &= visible - 1;
    }
}
