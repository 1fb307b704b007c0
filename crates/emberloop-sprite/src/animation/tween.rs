//! Values that change along eased steps.

use super::stopwatch::{Stopwatch, duration};
use emberloop_core::{Easing, Frame, Lerp, StateHash, Tick};

/// A number, vector, colour or other [`Lerp`] value that moves through a sequence of steps.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # let mut driver = TestDriver::new(60);
/// let mut banner = Tween::new(-200.0, 180.0, 0.5)
///     .ease(Easing::BackOut)
///     .wait(1.0)
///     .then(600.0, 0.25)
///     .ease(Easing::QuadIn);
///
/// # let mut ticks = 0;
/// # loop { let tick = driver.tick(); ticks += 1;
/// if banner.update(tick) {
///     assert_eq!(banner.get(), 600.0);
///     # break;
/// }
/// # }
/// # assert_eq!(ticks, 105);
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Tween<T> {
    start: T,
    steps: Vec<Step<T>>,
    delay: f64,
    /// `None` is for ever.
    rounds: Option<u32>,
    returns: bool,
    watch: Stopwatch,
    is_finished: bool,
}

#[derive(Clone, Debug, StateHash)]
struct Step<T> {
    target: T,
    /// Seconds from the start of the sequence.
    end: f64,
    easing: Easing,
}

impl<T: Lerp> Tween<T> {
    /// Goes from `from` to `to` in `seconds`, at a steady speed.
    pub fn new(from: T, to: T, seconds: f32) -> Self {
        let (steps, watch) = (Vec::new(), Stopwatch::default());
        Self {
            start: from,
            steps,
            delay: 0.0,
            rounds: Some(1),
            returns: false,
            watch,
            is_finished: false,
        }
        .then(to, seconds)
    }

    /// Gives the step before this call an easing.
    #[must_use]
    pub fn ease(mut self, easing: Easing) -> Self {
        self.steps.last_mut().into_iter().for_each(|step| step.easing = easing);
        self
    }

    /// Adds a step that goes on to `to` in `seconds`.
    #[must_use]
    pub fn then(mut self, to: T, seconds: f32) -> Self {
        let end = self.length() + duration(seconds);
        self.steps.push(Step { target: to, end, easing: Easing::Linear });
        self
    }

    /// Adds a step that stays still for `seconds`.
    #[must_use]
    pub fn wait(self, seconds: f32) -> Self {
        let value = self.last_target();
        self.then(value, seconds)
    }

    /// Stays at the start for `seconds` first. This is not repeated.
    #[must_use]
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: duration(seconds), ..self }
    }

    /// Plays it this many times in all, and at least once.
    #[must_use]
    pub fn times(self, times: u32) -> Self {
        Self { rounds: Some(times.max(1)), ..self }
    }

    /// Plays it again and again.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { rounds: None, ..self }
    }

    /// Plays the steps backward after each time forward. There and back counts as once.
    #[must_use]
    pub fn ping_pong(self) -> Self {
        Self { returns: true, ..self }
    }

    /// Lets one tick pass. Returns true in the one tick in which it finishes.
    pub fn update(&mut self, tick: &Tick) -> bool {
        if self.is_finished {
            return false;
        }
        self.watch.advance(tick, 1.0);
        self.is_finished = self.is_over_at(self.watch.seconds());
        self.is_finished
    }

    /// Its value in the simulation. Use it in `update`.
    pub fn get(&self) -> T {
        self.sample(self.watch.seconds())
    }

    /// Its value to draw in this frame, on the true curve between ticks.
    pub fn at(&self, frame: &Frame) -> T {
        self.sample(self.watch.at(frame))
    }

    /// Whether it has played to its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Starts it again from the beginning.
    pub fn restart(&mut self) {
        (self.watch, self.is_finished) = (Stopwatch::default(), false);
    }

    fn length(&self) -> f64 {
        self.steps.last().map_or(0.0, |step| step.end)
    }

    fn round_length(&self) -> f64 {
        self.length() * if self.returns { 2.0 } else { 1.0 }
    }

    fn last_target(&self) -> T {
        self.steps.last().map_or(self.start, |step| step.target)
    }

    fn is_over_at(&self, seconds: f64) -> bool {
        self.rounds.is_some_and(|n| seconds >= self.delay + self.round_length() * f64::from(n))
    }

    fn sample(&self, seconds: f64) -> T {
        if seconds <= self.delay {
            return self.start;
        }
        if self.is_over_at(seconds) || self.length() == 0.0 {
            return if self.returns { self.start } else { self.last_target() };
        }
        let time = (seconds - self.delay) % self.round_length();
        let time = if self.returns { time.min(self.round_length() - time) } else { time };
        let index = self.steps.partition_point(|step| step.end <= time);
        let Some(step) = self.steps.get(index) else { return self.last_target() };
        let before = index.checked_sub(1).map(|index| &self.steps[index]);
        let (from, begin) = before.map_or((self.start, 0.0), |step| (step.target, step.end));
        from.lerp(step.target, step.easing.apply(((time - begin) / (step.end - begin)) as f32))
    }
}

/// Whether the last update took `tween` from its end straight back to its start.
pub fn has_wrapped<T: Lerp + PartialEq>(tween: &Tween<T>, tick: &Tick) -> bool {
    let round = |seconds: f64| ((seconds - tween.delay).max(0.0) / tween.length()).floor();
    let now = tween.watch.seconds();
    !tween.returns
        && !tween.is_finished
        && tween.start != tween.last_target()
        && round(now) != round(now - f64::from(tick.dt))
}
