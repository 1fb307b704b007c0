//! The one pass that every particle takes: uniform forces, motion, ageing and the test for death.

use super::{BitSet, Block, ColumnsMut, Context, FAR, Uniform, column};
use crate::effect::Track;
use crate::simd::{smaller, vectorized};
use fearless_simd::Simd;
use fearless_simd::prelude::*;

/// Drag would take slower speeds on into the subnormal numbers, which some processors crawl over.
const STILL: f32 = 1e-12;

pub(super) fn advance(block: &mut Block, context: &Context, dying: &mut BitSet) {
    let (uniform, dt) = (context.uniform, context.step.dt);
    let (is_3d, pace) = (context.layout.is_3d(), context.compiled.speed.as_ref());
    vectorized!(context.step.level, simd => {
        let columns = ColumnsMut::new(simd, block, is_3d);
        // The plain case gets a copy of the loop with its choices compiled away.
        match (is_3d, pace) {
            (false, None) => sweep(columns, uniform, dt, 2, None, dying),
            _ => sweep(columns, uniform, dt, context.layout.axes, pace, dying),
        }
    });
}

#[inline(always)]
fn sweep<S: Simd>(
    mut columns: ColumnsMut<S>,
    Uniform { push, brake, .. }: Uniform,
    dt: f32,
    axes: usize,
    pace: Option<&Track>,
    dying: &mut BitSet,
) {
    let zero = columns.splat(0.0);
    for (group, marked) in dying.0[..columns.groups].iter_mut().enumerate() {
        let seconds = columns.seconds(group, dt);
        let lifetime = columns.get(column::LIFETIME, group);
        let age = columns.get(column::AGE, group) + dt;
        let mut half = seconds * 0.5;
        if let Some(pace) = pace {
            let midway = smaller(age, lifetime) - half;
            let [factor] = columns.curve(group, pace, midway / lifetime);
            half *= factor;
        }

        let mut reach = zero;
        for axis in 0..axes {
            let (position, velocity) = (column::POSITION + axis, column::POSITION + axes + axis);
            let before = columns.get(velocity, group);
            let after = before + (push[axis] - before * brake) * seconds;
            let after = after.abs().simd_lt(STILL).select(zero, after);
            // The mean of the two velocities is exact under a constant acceleration.
            let moved = columns.get(position, group) + (before + after) * half;
            columns.set(velocity, group, after);
            columns.set(position, group, moved);
            reach += moved.abs();
        }
        columns.set(column::AGE, group, age);
        *marked = !(age.simd_lt(lifetime) & reach.simd_lt(FAR)).to_bitmask() as u8;
    }
}
