//! Adding up tick time without drift.

use emberloop_core::{Frame, StateHash, Tick};

/// A tick's length and a duration are each rounded to an `f32`, by up to 6e-8 of their size.
/// Counting time this much faster makes 0.1 s end on its sixth tick and not, by a hair, after it.
const ROUNDING_ALLOWANCE: f64 = 1.0 + 2e-7;

#[derive(Clone, Copy, Debug, Default, StateHash)]
pub(super) struct Stopwatch {
    seconds: f64,
    #[state_hash(skip)]
    last_step: (u64, f64),
}

impl Stopwatch {
    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(super) fn starting_at(seconds: f64) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// Changes its reading, and keeps the movement that is being drawn.
    pub(super) fn set(&mut self, seconds: f64) {
        self.seconds = seconds;
    }

    pub(super) fn advance(&mut self, tick: &Tick, is_real: bool, speed: f32) {
        let dt = if is_real { tick.real_dt } else { tick.dt };
        let step = f64::from(dt) * f64::from(speed) * ROUNDING_ALLOWANCE;
        self.seconds += step;
        self.last_step = (tick.index, step);
    }

    /// How far it went in this tick.
    pub(super) fn step_in(&self, tick: &Tick) -> f64 {
        if self.last_step.0 == tick.index { self.last_step.1 } else { 0.0 }
    }

    /// The time to draw, between the last two ticks.
    pub(super) fn at(&self, frame: &Frame) -> f64 {
        let (tick, step) = self.last_step;
        let unseen = if tick == frame.tick { step * f64::from(1.0 - frame.alpha) } else { 0.0 };
        (self.seconds - unseen).max(0.0)
    }
}

/// A duration that is negative or NaN counts as none.
pub(super) fn duration(seconds: f32) -> f64 {
    seconds.max(0.0).into()
}
