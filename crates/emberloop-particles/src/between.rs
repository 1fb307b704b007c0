//! A value that each particle draws for itself.

use emberloop_core::{Lerp, StateHash};
use std::ops::{Range, RangeInclusive};

/// One value, or a range from which each particle draws its own, evenly.
///
/// It is rarely named: where one is wanted, write `2.0` or `1.5..2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, StateHash)]
pub struct Between<T = f32> {
    pub(crate) min: T,
    pub(crate) max: T,
}

impl<T: Lerp> Between<T> {
    /// The value for a random number from 0 to 1.
    #[inline]
    pub(crate) fn at(self, unit: f32) -> T {
        self.min.lerp(self.max, unit)
    }
}

impl Between {
    pub(crate) fn mean(self) -> f32 {
        self.at(0.5)
    }

    /// The larger end. Either end may have been written first.
    pub(crate) fn high(self) -> f32 {
        self.min.max(self.max)
    }

    pub(crate) fn low(self) -> f32 {
        self.min.min(self.max)
    }
}

impl<T: Lerp> From<T> for Between<T> {
    fn from(value: T) -> Self {
        Self { min: value, max: value }
    }
}

impl<T: Lerp> From<Range<T>> for Between<T> {
    fn from(range: Range<T>) -> Self {
        Self { min: range.start, max: range.end }
    }
}

impl<T: Lerp> From<RangeInclusive<T>> for Between<T> {
    fn from(range: RangeInclusive<T>) -> Self {
        Self { min: *range.start(), max: *range.end() }
    }
}
