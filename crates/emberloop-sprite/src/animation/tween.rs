//! Values that change along eased steps.

use super::stopwatch::{Stopwatch, duration};
use emberloop_core::{Easing, Frame, IfUsed, Lerp, StateHash, Tick};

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
    controls: IfUsed<Controls>,
    /// Only an object asks, and the answer shows in where it then is.
    #[state_hash(skip)]
    was_sought: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
struct Controls {
    /// Its sign is the direction, even when it is zero.
    speed: f32,
    is_paused: bool,
    is_real: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self { speed: 1.0, is_paused: false, is_real: false }
    }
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
            controls: IfUsed::default(),
            was_sought: false,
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

    /// Runs on the player's time, whatever the [time scale](Tick::set_time_scale) or hit-stop.
    #[must_use]
    pub fn real_time(mut self) -> Self {
        self.controls.0.is_real = true;
        self
    }

    /// Lets one tick pass. Returns true in the one tick in which it finishes.
    pub fn update(&mut self, tick: &Tick) -> bool {
        /// What rounding may leave of a way there and back, in seconds.
        const REMAINDER: f64 = 1e-9;
        let Controls { speed, is_paused, is_real } = self.controls.0;
        if self.is_finished || is_paused {
            return false;
        }
        self.watch.set(self.position());
        self.watch.advance(tick, is_real, speed);
        let (seconds, step) = (self.watch.seconds(), self.watch.step_in(tick));
        if step > 0.0 {
            self.is_finished = self.is_over_at(seconds);
        } else if step < 0.0 && self.rounds.is_none() {
            if seconds < self.delay && self.length() > 0.0 {
                self.watch.set(self.delay + (seconds - self.delay).rem_euclid(self.round_length()));
            }
        } else if step < 0.0 && seconds < REMAINDER {
            self.watch.set(seconds.min(0.0));
            self.is_finished = true;
        }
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

    /// Whether it has played to its end, or backward to its start.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Starts it again from the beginning, or from the end if it is reversed.
    pub fn restart(&mut self) {
        self.set_progress(f32::from(self.is_reversed()));
    }

    /// Its length in seconds at a speed of 1, with its delay and repeats. A loop's is infinite.
    pub fn duration(&self) -> f32 {
        self.end() as f32
    }

    /// How many seconds of its [`duration`](Self::duration) lie before where it is.
    pub fn elapsed(&self) -> f32 {
        self.position() as f32
    }

    /// How far through its duration it is, from 0 to 1. For a loop, how far through this round.
    pub fn progress(&self) -> f32 {
        let share = match self.rounds {
            Some(_) => self.position() / self.end(),
            None => ((self.position() - self.delay).max(0.0) / self.round_length()).fract(),
        };
        if share.is_nan() { f32::from(self.watch.seconds() > 0.0) } else { share as f32 }
    }

    /// Jumps to `seconds` from its start, and plays on from there even if it had finished.
    pub fn seek(&mut self, seconds: f32) {
        self.jump(duration(seconds.min(f32::MAX)).min(self.end()), seconds.is_nan());
    }

    /// As [`seek`](Self::seek), to a [`progress`](Self::progress) from 0 to 1.
    pub fn set_progress(&mut self, progress: f32) {
        let length = if self.rounds.is_some() { self.end() } else { self.round_length() };
        let delay = if self.rounds.is_none() && progress > 0.0 { self.delay } else { 0.0 };
        self.jump(delay + length * f64::from(progress.clamp(0.0, 1.0)), progress.is_nan());
    }

    /// How fast it plays: 1 as made. It is negative while it is reversed.
    pub fn speed(&self) -> f32 {
        self.controls.0.speed
    }

    /// Sets its [`speed`](Self::speed), up to a million either way. A NaN is ignored.
    pub fn set_speed(&mut self, speed: f32) {
        if !speed.is_nan() {
            self.is_finished &= speed.is_sign_negative() == self.is_reversed();
            self.controls.0.speed = speed.clamp(-1e6, 1e6);
        }
    }

    /// Turns it round where it is, even if it has finished. Backward, it finishes at its start.
    pub fn reverse(&mut self) {
        self.set_speed(-self.speed());
    }

    /// Turns it round unless it already goes that way. So it can be called each tick.
    pub fn set_reversed(&mut self, is_reversed: bool) {
        if is_reversed != self.is_reversed() {
            self.reverse();
        }
    }

    /// Whether it plays backward.
    pub fn is_reversed(&self) -> bool {
        self.speed().is_sign_negative()
    }

    /// Holds it where it is until [`resume`](Self::resume).
    pub fn pause(&mut self) {
        self.controls.0.is_paused = true;
    }

    /// Lets it go on after [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.controls.0.is_paused = false;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.controls.0.is_paused
    }

    fn jump(&mut self, seconds: f64, is_ignored: bool) {
        if !is_ignored {
            // Zero times an endless step is its start.
            (self.watch, self.is_finished) = (Stopwatch::starting_at(seconds.max(0.0)), false);
            self.was_sought = true;
        }
    }

    /// The watch runs past either end in the last tick, so that frames reach it at the right speed.
    fn position(&self) -> f64 {
        self.watch.seconds().min(self.end()).max(0.0)
    }

    fn end(&self) -> f64 {
        self.rounds.map_or(f64::INFINITY, |n| self.delay + self.round_length() * f64::from(n))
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
        seconds >= self.end()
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

/// Whether `tween` has been sought since the last call, or the last update took it from one end
/// straight to the other.
pub fn take_jump<T: Lerp + PartialEq>(tween: &mut Tween<T>, tick: &Tick) -> bool {
    let last = tween.rounds.map_or(f64::INFINITY, |rounds| f64::from(rounds) - 1.0);
    let (delay, length, now) = (tween.delay, tween.length(), tween.watch.seconds());
    let round = |seconds: f64| ((seconds - delay).max(0.0) / length).floor().min(last);
    std::mem::take(&mut tween.was_sought)
        || !tween.returns
            && !tween.is_finished
            && tween.start != tween.last_target()
            && round(now) != round(now - tween.watch.step_in(tick))
}

/// Makes `tween` as if it had always been where it is.
pub fn forget_jump<T>(tween: &mut Tween<T>) {
    tween.was_sought = false;
}
