//! A fingerprint of a simulation that is the same on every platform.

use crate::{Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

/// State that two runs can be compared by. Usually derived.
///
/// `HashMap` and `HashSet` do not implement it, because their order changes from run to run:
/// use `BTreeMap` and `BTreeSet`.
///
/// ```
/// # extern crate emberloop_core as emberloop;
/// # use emberloop::*;
/// #[derive(StateHash)]
/// struct Player {
///     score: u32,
///     #[state_hash(skip)]
///     label: String,
/// }
///
/// let player = |score, label: &str| Player { score, label: label.into() };
/// assert_eq!(player(1, "a").state_hash(), player(1, "b").state_hash());
/// assert_ne!(player(1, "a").state_hash(), player(2, "a").state_hash());
/// ```
#[diagnostic::on_unimplemented(
    note = "add `#[derive(StateHash)]` to `{Self}`, or mark the field `#[state_hash(skip)]` if it cannot affect the simulation"
)]
pub trait StateHash {
    /// Adds everything that can affect later ticks to `hasher`.
    fn hash_state(&self, hasher: &mut StateHasher);

    /// The hash of this value alone.
    fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.hash_state(&mut hasher);
        hasher.finish()
    }
}

/// State that adds nothing to a hash while it is the default, so that the replays of a game which
/// never uses it still check. A type has at most one, or two could be taken for each other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct IfUsed<T>(pub T);

impl<T: StateHash + Default + PartialEq> StateHash for IfUsed<T> {
    #[inline]
    fn hash_state(&self, hasher: &mut StateHasher) {
        if self.0 != T::default() {
            hasher.add(&self.0);
        }
    }
}

/// Accumulates a [`StateHash`]. Its algorithm is fixed, and is not cryptographic.
#[derive(Clone, Debug, Default)]
pub struct StateHasher {
    state: u64,
    /// The hash of the part being added, on its own.
    part: u64,
    words: u64,
    /// How many more levels of names are being listed in `parts`.
    levels: u8,
    parts: Vec<StatePart>,
}

/// The hash of one named piece of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatePart {
    /// A field and a field within it. A name is empty where there is none.
    pub path: [&'static str; 2],
    /// Its hash, which depends on no other part.
    pub hash: u64,
}

impl StatePart {
    /// Adds `value` to `hasher`, and appends the hashes of its parts, two levels deep, to `parts`.
    pub fn list(hasher: &mut StateHasher, value: &dyn StateHash, parts: &mut Vec<Self>) {
        std::mem::swap(&mut hasher.parts, parts);
        let levels = std::mem::replace(&mut hasher.levels, 2);
        hasher.list(value);
        hasher.levels = levels;
        std::mem::swap(&mut hasher.parts, parts);
    }
}

/// How many values of up to 64 bits `hasher` has taken: what the hash has cost.
pub fn hashed_words(hasher: &StateHasher) -> u64 {
    hasher.words
}

/// The golden ratio's fraction in 64 bits: odd, with no pattern in its bits.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function: one-to-one, and each input bit reaches every output bit.
#[inline]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl StateHasher {
    /// A hasher that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a value. Order matters.
    #[inline]
    pub fn add<T: StateHash + ?Sized>(&mut self, value: &T) {
        let levels = std::mem::take(&mut self.levels);
        value.hash_state(self);
        self.levels = levels;
    }

    /// As [`add`](Self::add), with a name by which a replay that diverges can point to the value.
    /// The name does not change the hash. A derived implementation names each field.
    #[inline]
    pub fn add_part<T: StateHash + ?Sized>(&mut self, name: &'static str, value: &T) {
        match self.levels {
            0 => value.hash_state(self),
            _ => self.add_named(name, &value),
        }
    }

    #[cold]
    fn add_named(&mut self, name: &'static str, value: &dyn StateHash) {
        let first = self.parts.len();
        self.levels -= 1;
        self.list(value);
        self.levels += 1;
        self.parts[first..].iter_mut().for_each(|part| part.path = [name, part.path[0]]);
    }

    /// What `value` adds without a name becomes one more part.
    fn list(&mut self, value: &dyn StateHash) {
        let outer = std::mem::take(&mut self.part);
        value.hash_state(self);
        let unnamed = std::mem::replace(&mut self.part, outer);
        if unnamed != 0 {
            self.parts.push(StatePart { path: ["", ""], hash: scramble(unnamed) });
        }
    }

    /// The hash of everything added so far.
    pub fn finish(&self) -> u64 {
        scramble(self.state)
    }

    #[inline]
    fn add_word(&mut self, word: u64) {
        // Only the rotation and multiplication wait for the previous word, so arrays hash quickly.
        let word = scramble(word.wrapping_add(GOLDEN));
        let mix = |state: u64| (state.rotate_left(23) ^ word).wrapping_mul(GOLDEN);
        (self.state, self.part) = (mix(self.state), mix(self.part));
        self.words += 1;
    }

    fn add_all<T: StateHash>(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.add(&items.len());
        items.for_each(|item| self.add(&item));
    }
}

macro_rules! implement {
    ($(impl[$($generics:tt)*] $type:ty => |$value:pat_param, $hasher:pat_param| $body:expr;)*) => {$(
        impl<$($generics)*> StateHash for $type {
            #[inline]
            fn hash_state(&self, $hasher: &mut StateHasher) {
                let $value = self;
                $body
            }
        }
    )*};
}

macro_rules! as_word {
    ($($type:ty),*) => { implement! { $(impl[] $type => |v, h| h.add_word(*v as u64);)* } };
}

#[cfg(feature = "cells")]
implement! { impl[] glam::IVec2 => |v, h| h.add(&(v.x, v.y)); }

// Sizes are widened, so a 32-bit host agrees with a 64-bit one.
as_word!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

implement! {
    // Processors disagree on the bits of a NaN.
    impl[] f32 => |v, h| h.add(&if v.is_nan() { u32::MAX } else { v.to_bits() });
    impl[] f64 => |v, h| h.add(&if v.is_nan() { u64::MAX } else { v.to_bits() });
    impl[] u128 => |v, h| h.add(&(*v as u64, (*v >> 64) as u64));
    impl[] i128 => |v, h| h.add(&(*v as u128));
    impl[] str => |v, h| h.add(v.as_bytes());
    impl[] String => |v, h| h.add(v.as_str());
    impl[] std::time::Duration => |v, h| h.add(&v.as_nanos());
    impl[] Vec2 => |v, h| h.add(&(v.x, v.y));
    impl[] Vec3 => |v, h| h.add(&(v.x, v.y, v.z));
    impl[] () => |_, _| ();
    impl[T: ?Sized] PhantomData<T> => |_, _| ();
    impl[T: StateHash + ?Sized] &T => |v, h| T::hash_state(v, h);
    impl[T: StateHash + ?Sized] Box<T> => |v, h| T::hash_state(v, h);
    impl[T: StateHash + ?Sized] Rc<T> => |v, h| T::hash_state(v, h);
    impl[T: StateHash + ?Sized] Arc<T> => |v, h| T::hash_state(v, h);
    impl[T: StateHash] Option<T> => |v, h| h.add_all(v.iter());
    impl[T: StateHash] [T] => |v, h| h.add_all(v.iter());
    impl[T: StateHash, const N: usize] [T; N] => |v, h| h.add_all(v.iter());
    impl[T: StateHash] Vec<T> => |v, h| h.add_all(v.iter());
    impl[T: StateHash] VecDeque<T> => |v, h| h.add_all(v.iter());
    impl[T: StateHash] BTreeSet<T> => |v, h| h.add_all(v.iter());
    impl[K: StateHash, V: StateHash] BTreeMap<K, V> => |v, h| h.add_all(v.iter());
    impl[T: StateHash] Range<T> => |v, h| h.add(&(&v.start, &v.end));
    impl[T: StateHash] RangeInclusive<T> => |v, h| h.add(&(v.start(), v.end()));
    impl[A: StateHash, B: StateHash] (A, B) => |(a, b), h| { h.add(a); h.add(b) };
    impl[A: StateHash, B: StateHash, C: StateHash] (A, B, C) => |(a, b, c), h| h.add(&(a, (b, c)));
    impl[A: StateHash, B: StateHash, C: StateHash, D: StateHash] (A, B, C, D)
        => |(a, b, c, d), h| h.add(&(a, (b, c, d)));
}

#[cfg(test)]
mod tests {
    use super::{StatePart, hashed_words};
    use crate::{StateHash, StateHasher};

    #[test]
    fn parts_are_named_two_deep_and_each_depends_on_itself_alone() {
        #[derive(StateHash)]
        struct Ship {
            lives: u8,
            r#type: u8,
        }
        #[derive(StateHash)]
        struct Battle {
            ship: Box<Ship>,
            fleet: Vec<Ship>,
        }
        let list = |lives| {
            let ship = |lives| Ship { lives, r#type: 1 };
            let battle = Battle { ship: Box::new(ship(lives)), fleet: vec![ship(1), ship(2)] };
            let (mut hasher, mut parts) = (StateHasher::new(), Vec::new());
            StatePart::list(&mut hasher, &battle, &mut parts);
            assert_eq!((hasher.finish(), hashed_words(&hasher)), (battle.state_hash(), 7));
            parts
        };
        let parts = list(3).into_iter().zip(list(2)).map(|(a, b)| (a.path, a.hash == b.hash));
        let wanted = [(["ship", "lives"], false), (["ship", "type"], true), (["fleet", ""], true)];
        assert_eq!(Vec::from_iter(parts), wanted);
    }

    #[test]
    fn order_and_grouping_matter() {
        assert_ne!((1, 2).state_hash(), (2, 1).state_hash());
        assert_ne!((vec![1], vec![2, 3]).state_hash(), (vec![1, 2], vec![3]).state_hash());
        assert_ne!(0u8.state_hash(), (0u8, 0u8).state_hash());
    }

    #[test]
    fn every_nan_hashes_alike() {
        assert_eq!(f32::NAN.state_hash(), (-f32::NAN).state_hash());
    }

    #[test]
    fn derived_enums_tell_variants_apart() {
        #[derive(StateHash)]
        enum Shape<T> {
            Dot,
            Round(T),
            Square { side: T },
        }
        let [dot, round, square] =
            [Shape::Dot, Shape::Round(1), Shape::Square { side: 1 }].map(|s| s.state_hash());
        assert!(dot != round && round != square && square != dot);
    }
}
