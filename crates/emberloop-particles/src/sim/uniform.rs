//! Forces that are the same for every particle.

use super::Step;
use crate::effect::force::Kind;
use crate::effect::{Field, Space};
use crate::trig::unit_vector;
use emberloop_core::Vec3;
use emberloop_core::math::TAU;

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
                    let push = steady_push(kind, step.time);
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

/// The acceleration of gravity or of wind at `time`.
pub(super) fn steady_push(kind: &Kind, time: f64) -> Vec3 {
    match *kind {
        Kind::Gravity(acceleration) | Kind::Wind { acceleration, gust: 0.0 } => acceleration,
        Kind::Wind { acceleration, gust } => {
            let wave = |hertz: f64| unit_vector(phase(time, hertz) * TAU).y;
            acceleration * (1.0 + gust * (0.6 * wave(0.17) + 0.4 * wave(0.43)))
        }
        _ => Vec3::ZERO,
    }
}

/// The fraction of a turn reached at `time`, which keeps its precision however long that is.
pub(super) fn phase(time: f64, hertz: f64) -> f32 {
    (time * hertz).fract() as f32
}
