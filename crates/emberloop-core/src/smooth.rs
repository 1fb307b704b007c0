//! Values that are drawn between ticks.

use crate::{Frame, Lerp, StateHash, StateHasher, Tick};
use std::ops::Add;

/// A value that changes by ticks and is drawn smoothly at any frame rate.
///
/// A value that the latest tick left alone is drawn still, so a paused game does not shimmer.
///
/// ```
/// # use emberloop_core::*;
/// # let mut driver = TestDriver::new(60);
/// # let tick = driver.tick();
/// let mut x = Smooth::new(0.0);
/// x.add(10.0, tick);
/// assert_eq!(x.get(), 10.0);
/// # let half_way = &driver.frame(0.5);
/// assert_eq!(x.at(half_way), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Smooth<T> {
    previous: T,
    current: T,
    changed_in: u64,
}

impl<T: Lerp> Smooth<T> {
    /// A value that first appears at `value`.
    #[inline]
    pub const fn new(value: T) -> Self {
        Self { previous: value, current: value, changed_in: 0 }
    }

    /// The value in the simulation. Use it in `update`.
    #[inline]
    pub fn get(&self) -> T {
        self.current
    }

    /// The value when this tick began: where a swept collision test starts from.
    #[inline]
    pub fn before(&self, tick: &Tick) -> T {
        if self.changed_in == tick.index { self.previous } else { self.current }
    }

    /// Moves to `value` over the course of this tick.
    #[inline]
    pub fn set(&mut self, value: T, tick: &Tick) {
        *self = Self { previous: self.before(tick), current: value, changed_in: tick.index };
    }

    /// Moves by `delta` over the course of this tick.
    #[inline]
    pub fn add(&mut self, delta: T, tick: &Tick)
    where
        T: Add<Output = T>,
    {
        self.set(self.current + delta, tick);
    }

    /// Jumps to `value`, with nothing drawn on the way.
    #[inline]
    pub fn teleport(&mut self, value: T) {
        *self = Self::new(value);
    }

    /// The value to draw in this frame.
    #[inline]
    pub fn at(&self, frame: &Frame) -> T {
        if self.changed_in == frame.tick {
            self.previous.lerp(self.current, frame.alpha)
        } else {
            self.current
        }
    }
}

impl<T: Lerp> From<T> for Smooth<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: StateHash> StateHash for Smooth<T> {
    #[inline]
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.current);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Smooth, TestDriver};

    #[test]
    fn several_changes_in_a_tick_are_one_move() {
        let mut driver = TestDriver::new(60);
        let mut x = Smooth::new(0.0);
        let tick = driver.tick();
        x.add(4.0, tick);
        x.add(4.0, tick);
        assert_eq!(x.before(tick), 0.0);
        assert_eq!(x.at(&driver.frame(0.25)), 2.0);
    }

    #[test]
    fn a_value_left_alone_is_drawn_still() {
        let mut driver = TestDriver::new(60);
        let mut x = Smooth::new(0.0);
        x.set(8.0, driver.tick());
        driver.tick();
        assert_eq!([0.0, 0.5].map(|alpha| x.at(&driver.frame(alpha))), [8.0; 2]);
    }
}
