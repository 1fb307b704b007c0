//! A block's columns, eight particles at a time.

use super::{Block, LANES, Lanes, column};
use crate::between::Between;
use crate::effect::{KeyValue, TABLE_STEPS, Track};
use crate::random::{GOLDEN_32, MIX};
use crate::simd::{Wide, Wide3, larger, smaller};
use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x8, u32x8};
use std::ops::Deref;

/// A block's columns, read in groups of [`LANES`]. The last group's spare lanes hold leftovers,
/// which are computed along with the rest and never looked at.
pub(crate) struct Columns<S, D> {
    pub simd: S,
    data: D,
    stride: usize,
    pub groups: usize,
    is_3d: bool,
}

pub(crate) type ColumnsMut<'a, S> = Columns<S, &'a mut [Lanes]>;

impl<'a, S: Simd> ColumnsMut<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, block: &'a mut Block, is_3d: bool) -> Self {
        let groups = block.len.div_ceil(LANES);
        Self { simd, data: &mut block.data, stride: block.stride, groups, is_3d }
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, group: usize, value: Wide<S>) {
        value.store_array(&mut self.data[column * self.stride + group].0);
    }

    #[inline(always)]
    pub fn set_vector(&mut self, first: usize, group: usize, value: Wide3<S>) {
        self.set(first, group, value.x);
        self.set(first + 1, group, value.y);
        if self.is_3d {
            self.set(first + 2, group, value.z);
        }
    }
}

impl<'a, S: Simd> Columns<S, &'a [Lanes]> {
    #[inline(always)]
    pub fn reading(simd: S, block: &'a Block, is_3d: bool) -> Self {
        let groups = block.len.div_ceil(LANES);
        Self { simd, data: &block.data, stride: block.stride, groups, is_3d }
    }
}

impl<S: Simd, D: Deref<Target = [Lanes]>> Columns<S, D> {
    #[inline(always)]
    pub fn splat(&self, value: f32) -> Wide<S> {
        Wide::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn get(&self, column: usize, group: usize) -> Wide<S> {
        Wide::load_array_ref(self.simd, &self.data[column * self.stride + group].0)
    }

    #[inline(always)]
    pub fn vector(&self, first: usize, group: usize) -> Wide3<S> {
        let z = if self.is_3d { self.get(first + 2, group) } else { self.splat(0.0) };
        Wide3 { x: self.get(first, group), y: self.get(first + 1, group), z }
    }

    /// The seconds of the coming tick that each particle will be alive for.
    #[inline(always)]
    pub fn seconds(&self, group: usize, dt: f32) -> Wide<S> {
        let (age, lifetime) = (self.get(column::AGE, group), self.get(column::LIFETIME, group));
        let zero = self.splat(0.0);
        larger(smaller(lifetime - age, self.splat(dt)) + smaller(age, zero), zero)
    }

    /// Each particle's own value from `range`: the same as [`crate::random::salted`] gives.
    #[inline(always)]
    pub fn draw(&self, group: usize, range: Between, salt: u32) -> Wide<S> {
        let seeds: u32x8<S> = self.get(column::SEED, group).bitcast();
        let bits = seeds + salt.wrapping_mul(GOLDEN_32);
        let bits = (bits ^ (bits >> 16)) * MIX[0];
        let bits = (bits ^ (bits >> 15)) * MIX[1];
        let whole: i32x8<S> = ((bits ^ (bits >> 15)) >> 8).bitcast();
        let unit = whole.to_float::<Wide<S>>() * (1.0 / (1 << 24) as f32);
        unit * (range.max - range.min) + range.min
    }

    /// Each particle's value of a curve, channel by channel: the same as [`Track::at`] gives.
    #[inline(always)]
    pub fn curve<T: KeyValue, const N: usize>(
        &self,
        group: usize,
        track: &Track<T>,
        progress: Wide<S>,
    ) -> [Wide<S>; N] {
        let progress = larger(smaller(progress, self.splat(1.0)), self.splat(0.0));
        let mut result = [progress; N];
        let Some(table) = track.table() else {
            let seeds = &self.data[column::SEED * self.stride + group];
            let values: [_; N] = per_particle(track, &progress.to_array(), seeds);
            for (result, values) in result.iter_mut().zip(values) {
                *result = Wide::load_array(self.simd, values);
            }
            return result;
        };
        if track.is_straight() {
            for (channel, result) in result.iter_mut().enumerate() {
                let (from, to) = (table[0].channel(channel), table[TABLE_STEPS].channel(channel));
                *result = progress * (to - from) + from;
            }
            return result;
        }
        let place = progress * TABLE_STEPS as f32;
        let step = smaller(place.floor(), self.splat((TABLE_STEPS - 1) as f32));
        let steps = step.to_int::<i32x8<S>>().to_array();
        for (channel, result) in result.iter_mut().enumerate() {
            let (mut from, mut to) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let step = steps[lane] as usize % TABLE_STEPS;
                (from[lane], to[lane]) =
                    (table[step].channel(channel), table[step + 1].channel(channel));
            }
            let (from, to) = (Wide::load_array(self.simd, from), Wide::load_array(self.simd, to));
            *result = from + (to - from) * (place - step);
        }
        result
    }
}

/// A curve with ranged keys, one particle at a time. It has no vector form, so kernels share it.
#[inline(never)]
fn per_particle<T: KeyValue, const N: usize>(
    track: &Track<T>,
    progress: &[f32; LANES],
    seeds: &Lanes,
) -> [[f32; LANES]; N] {
    let mut values = [[0.0; LANES]; N];
    for lane in 0..LANES {
        let value = track.at(progress[lane], seeds.0[lane].to_bits());
        for (channel, values) in values.iter_mut().enumerate() {
            values[lane] = value.channel(channel);
        }
    }
    values
}
