//! The one pass that every particle takes: uniform forces, motion, ageing and the test for death.

use super::{Block, Context, FAR, Marks, Step, column};
use crate::effect::force::Kind;
use crate::effect::{Field, Space, Track};
use crate::wide::{ColumnsMut, smaller};
use emberloop_core::Vec3;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch};

/// Drag would take slower speeds on into the subnormal numbers, which some processors crawl over.
const STILL: f32 = 1e-12;

/// All the forces that are the same everywhere, folded into one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uniform {
    pub acceleration: Vec3,
    /// Over one tick the velocity changes by `(push - v * brake) * dt`.
    pub push: Vec3,
    pub brake: f32,
}

impl Uniform {
    pub fn new(own: &[Field], step: &Step, space: Space) -> Self {
        let (mut acceleration, mut drag) = (Vec3::ZERO, 0.0);
        for field in own.iter().chain(step.fields).filter(|field| field.force.is_uniform()) {
            match field.force.kind {
                Kind::Drag(rate) => drag += rate,
                ref kind => {
                    let push = super::fields::steady_push(kind, step.time);
                    acceleration += step.place_push(space, field.in_world, push);
                }
            }
        }
        // v' = a - kv has the exact solution v + (a - kv)(1 - e^(-k dt)) / k.
        let share = decay_share(drag * step.dt);
        Self { acceleration, push: acceleration * share, brake: drag * share }
    }
}

/// (1 - e^(-x)) / x, which is 1 at 0.
pub(super) fn decay_share(x: f32) -> f32 {
    if x < 0.1 {
        1.0 - x * (1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0)))
    } else {
        (1.0 - emberloop_core::math::exp(-x)) / x
    }
}

pub(super) fn advance(block: &mut Block, context: &Context, dying: &mut Marks) {
    let (uniform, dt) = (context.uniform, context.step.dt);
    let (deep, pace) = (context.layout.deep(), context.recipe.speed.as_ref());
    dispatch!(context.step.level, simd => {
        let columns = ColumnsMut::new(simd, block, deep);
        // The plain case gets a copy of the loop with its choices compiled away.
        match (deep, pace) {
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
    dying: &mut Marks,
) {
    let zero = columns.splat(0.0);
    for (group, marks) in dying.0[..columns.groups].iter_mut().enumerate() {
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
        *marks = !(age.simd_lt(lifetime) & reach.simd_lt(FAR)).to_bitmask() as u8;
    }
}
