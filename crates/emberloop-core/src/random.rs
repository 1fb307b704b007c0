//! Seeded random numbers.

use crate::hash::{GOLDEN, scramble};
use crate::{Rect, StateHash, Vec2, math};
use std::ops::{Range, RangeInclusive};

/// A random number generator (PCG32) whose sequence for a seed never changes.
///
/// ```
/// # use emberloop_core::*;
/// let mut rng = Rng::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// assert_eq!(Rng::new(7).unit(), Rng::new(7).unit());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, StateHash)]
pub struct Rng {
    state: u64,
    increment: u64,
}

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self::with_stream(seed, 0)
    }

    /// One of many unrelated generators for the same `seed`.
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        // Neighbouring seeds and streams are the usual case, and raw PCG correlates them.
        let stream = scramble(stream.wrapping_add(GOLDEN));
        Self { state: scramble(seed ^ stream), increment: stream | 1 }
    }

    /// A new generator, seeded from this one. Using either never affects the other.
    pub fn fork(&mut self) -> Self {
        Self::with_stream(self.next_u64(), self.next_u64())
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(self.increment);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        (u64::from(self.next_u32()) << 32) | u64::from(self.next_u32())
    }

    /// A number from 0 up to, but never, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from a range of integers or of `f32`. An empty range gives its start.
    #[inline]
    pub fn range<T>(&mut self, range: impl RngRange<T>) -> T {
        range.sample(self)
    }

    /// True with the given probability, from 0 (never) to 1 (always).
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A vector of length 1 in any direction.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * math::TAU)
    }

    /// A point anywhere in `area`.
    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        area.position() + area.size() * Vec2::new(self.unit(), self.unit())
    }

    /// One of `items`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// An integer from `first` to `last`, which are less than 2⁶⁴ apart.
    fn integer(&mut self, first: i128, last: i128) -> i128 {
        let count = (last - first + 1).max(1) as u128;
        first + ((u128::from(self.next_u64()) * count) >> 64) as i128
    }
}

/// A range that [`Rng::range`] can draw from: `a..b` or `a..=b`, of integers or `f32`.
pub trait RngRange<T> {
    /// Draws one value.
    fn sample(self, rng: &mut Rng) -> T;
}

impl RngRange<f32> for RangeInclusive<f32> {
    #[inline]
    fn sample(self, rng: &mut Rng) -> f32 {
        let (start, end) = self.into_inner();
        (start + (end - start) * rng.unit()).min(end).max(start)
    }
}

impl RngRange<f32> for Range<f32> {
    #[inline]
    fn sample(self, rng: &mut Rng) -> f32 {
        // Rounding can land on the end, which this range leaves out.
        let value = rng.range(self.start..=self.end);
        if value < self.end { value } else { self.start }
    }
}

macro_rules! integer_ranges {
    ($($type:ty),*) => {$(
        impl RngRange<$type> for Range<$type> {
            fn sample(self, rng: &mut Rng) -> $type {
                rng.integer(self.start as i128, self.end as i128 - 1) as $type
            }
        }

        impl RngRange<$type> for RangeInclusive<$type> {
            fn sample(self, rng: &mut Rng) -> $type {
                rng.integer(*self.start() as i128, *self.end() as i128) as $type
            }
        }
    )*};
}

integer_ranges!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_pcg32() {
        // The sequence that PCG's authors publish for seed 42, stream 54.
        let mut rng = Rng { state: 0, increment: (54 << 1) | 1 };
        rng.next_u32();
        rng.state += 42;
        rng.next_u32();
        assert_eq!([(); 3].map(|()| rng.next_u32()), [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn ranges_are_even_and_reach_both_ends() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 6];
        (0..60_000).for_each(|_| counts[(rng.range(-2..=3i32) + 2) as usize] += 1);
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }

    #[test]
    fn empty_ranges_give_their_start() {
        let mut rng = Rng::new(1);
        assert_eq!(rng.range(5..5), 5);
        assert_eq!(rng.range(2.0..1.0), 2.0);
        assert_eq!(rng.pick::<u8>(&[]), None);
    }

    #[test]
    fn streams_and_seeds_differ() {
        let first = |seed, stream| Rng::with_stream(seed, stream).next_u64();
        assert_ne!(first(0, 0), first(0, 1));
        assert_ne!(first(0, 1), first(1, 0));
    }
}
