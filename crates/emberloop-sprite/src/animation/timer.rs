//! Timers on tick time.

use super::stopwatch::{Stopwatch, duration};
use emberloop_core::{IfUsed, StateHash, Tick};

/// Counts tick time and fires once, or again and again without drift.
///
/// It runs only while it is updated, so it pauses with whatever owns it.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # let mut driver = TestDriver::new(60);
/// let (mut spawner, mut enemies) = (Timer::every(0.25), 0);
/// for _ in 0..60 {
///     # let tick = driver.tick();
///     if spawner.update(tick) {
///         enemies += 1;
///     }
/// }
/// assert_eq!(enemies, 4);
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Timer {
    period: f64,
    limit: u64,
    watch: Stopwatch,
    count: u64,
    fired: u32,
    is_real: IfUsed<bool>,
}

impl Timer {
    /// A timer that fires once, after `seconds`.
    pub fn after(seconds: f32) -> Self {
        Self::every(seconds).times(1)
    }

    /// A timer that fires every `seconds`, first after one period. The shortest is a microsecond.
    pub fn every(seconds: f32) -> Self {
        let period = duration(seconds).max(1e-6);
        Self {
            period,
            limit: u64::MAX,
            watch: Stopwatch::default(),
            count: 0,
            fired: 0,
            is_real: IfUsed(false),
        }
    }

    /// Finishes after firing this many times.
    #[must_use]
    pub fn times(self, times: u32) -> Self {
        Self { limit: times.into(), ..self }
    }

    /// Counts the player's time, whatever the [time scale](Tick::set_time_scale) or hit-stop.
    #[must_use]
    pub fn real_time(self) -> Self {
        Self { is_real: IfUsed(true), ..self }
    }

    /// Lets one tick pass, and returns whether it fired.
    pub fn update(&mut self, tick: &Tick) -> bool {
        if !self.is_finished() {
            self.watch.advance(tick, self.is_real.0, 1.0);
        }
        let count = ((self.watch.seconds() / self.period) as u64)
            .clamp(self.count, self.limit.max(self.count));
        self.fired = (count - self.count) as u32;
        self.count = count;
        self.fired > 0
    }

    /// How often it fired in the last update: more than once if its period is under a tick.
    pub fn fired(&self) -> u32 {
        self.fired
    }

    /// Whether it will not fire again.
    pub fn is_finished(&self) -> bool {
        self.count >= self.limit
    }

    /// The seconds until it next fires, or 0 if it has finished.
    pub fn remaining(&self) -> f32 {
        let due = (self.count + 1) as f64 * self.period;
        if self.is_finished() { 0.0 } else { (due - self.watch.seconds()) as f32 }
    }

    /// How much of this period has passed, from 0 to 1. It stays 1 once it has finished.
    pub fn progress(&self) -> f32 {
        let periods = self.watch.seconds() / self.period;
        if self.is_finished() { 1.0 } else { (periods - self.count as f64) as f32 }
    }

    /// Starts it again from the beginning.
    pub fn restart(&mut self) {
        (self.watch, self.count, self.fired) = (Stopwatch::default(), 0, 0);
    }
}
