//! Storage for things that come and go, with handles that cannot dangle.

use crate::{StateHash, StateHasher};
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::{fmt, hash};

/// Names one value in a [`Pool`]. Once that is removed it names nothing, whatever takes its place.
pub struct Handle<T> {
    slot: u32,
    generation: u32,
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    fn new(slot: usize, generation: u32) -> Self {
        Self { slot: slot as u32, generation, kind: PhantomData }
    }

    /// The number of its place in the pool, for tables kept beside one. Later values reuse it.
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    fn key(self) -> (u32, u32) {
        (self.slot, self.generation)
    }
}

/// A handle that names nothing in any pool.
impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self { slot: u32::MAX, generation: u32::MAX, kind: PhantomData }
    }
}

// Deriving these would demand the same traits of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl<T> hash::Hash for Handle<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({}, generation {})", self.slot, self.generation)
    }
}

impl<T> StateHash for Handle<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.key());
    }
}

#[derive(Clone, Debug, StateHash)]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

/// Values in reused slots: inserting, removing and finding one take constant time, and nothing is
/// allocated once the pool has been as large before. Iteration is in slot order on every platform.
///
/// ```
/// # use emberloop_core::*;
/// let mut bullets = Pool::new().cap(1).prewarm(1);
/// let first = bullets.insert("first").unwrap();
/// assert_eq!(bullets.insert("one too many"), None);
///
/// bullets.remove(first);
/// bullets.insert("second");
/// assert_eq!(bullets.get(first), None);
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Pool<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    len: u32,
    cap: u32,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Pool<T> {
    /// An empty pool that grows as needed.
    pub const fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), len: 0, cap: u32::MAX }
    }

    /// Refuses to hold more than `most` values at once.
    #[must_use]
    pub fn cap(mut self, most: usize) -> Self {
        self.cap = u32::try_from(most).unwrap_or(u32::MAX);
        self
    }

    /// Allocates room for `count` values now, so that play does not have to.
    #[must_use]
    pub fn prewarm(mut self, count: usize) -> Self {
        let count = count.min(self.cap as usize);
        self.slots.reserve_exact(count.saturating_sub(self.slots.len()));
        self.free.reserve_exact(count.saturating_sub(self.free.len()));
        self
    }

    /// How many values it holds.
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it has reached its cap.
    pub fn is_full(&self) -> bool {
        self.len >= self.cap
    }

    /// Adds a value, or drops it and gives `None` if the pool is full.
    pub fn insert(&mut self, value: T) -> Option<Handle<T>> {
        if self.is_full() {
            return None;
        }
        let index = self.free.pop().map_or(self.slots.len(), |index| index as usize);
        if index == self.slots.len() {
            self.slots.push(Slot { generation: 0, value: None });
        }
        self.slots[index].value = Some(value);
        self.len += 1;
        Some(Handle::new(index, self.slots[index].generation))
    }

    /// Takes a value out, if it is still there.
    pub fn remove(&mut self, handle: Handle<T>) -> Option<T> {
        self.get(handle)?;
        self.vacate(handle.slot())
    }

    /// Whether the value is still there.
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// The value, if it is still there.
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.slots.get(handle.slot()).filter(|s| s.generation == handle.generation)?.value.as_ref()
    }

    /// The value to change, if it is still there.
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.get(handle)?;
        self.slots[handle.slot()].value.as_mut()
    }

    /// Two values to change at once, if they are different and both still there.
    pub fn get_pair_mut(&mut self, a: Handle<T>, b: Handle<T>) -> Option<(&mut T, &mut T)> {
        self.get(a).and(self.get(b))?;
        let [a, b] = self.slots.get_disjoint_mut([a.slot(), b.slot()]).ok()?;
        a.value.as_mut().zip(b.value.as_mut())
    }

    /// Lets `keep` change each value, and removes those for which it gives false.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for index in 0..self.slots.len() {
            if self.slots[index].value.as_mut().is_some_and(|value| !keep(value)) {
                self.vacate(index);
            }
        }
    }

    /// Removes every value. No earlier handle will ever name a later one.
    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    /// The values.
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.slots.iter().filter_map(|slot| slot.value.as_ref())
    }

    /// The values, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.value.as_mut())
    }

    /// The values with their handles.
    pub fn entries(&self) -> impl Iterator<Item = (Handle<T>, &T)> + Clone {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(i, slot)| Some((Handle::new(i, slot.generation), slot.value.as_ref()?)))
    }

    /// The values, to change, with their handles.
    pub fn entries_mut(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        let slots = self.slots.iter_mut().enumerate();
        slots.filter_map(|(i, slot)| Some((Handle::new(i, slot.generation), slot.value.as_mut()?)))
    }

    fn vacate(&mut self, index: usize) -> Option<T> {
        let slot = &mut self.slots[index];
        // A slot that has run out of generations is retired, so that no handle comes round again.
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.free.push(index as u32);
        }
        self.len -= 1;
        slot.value.take()
    }
}

/// Panics if the value has been removed.
impl<T> Index<Handle<T>> for Pool<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        let Some(value) = self.get(handle) else { panic!("{handle:?} is not in the pool") };
        value
    }
}

impl<T> IndexMut<Handle<T>> for Pool<T> {
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        let Some(value) = self.get_mut(handle) else { panic!("{handle:?} is not in the pool") };
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeMap;

    #[test]
    fn a_prewarmed_pool_never_moves() {
        let mut pool = Pool::new().prewarm(64);
        let memory = (pool.slots.as_ptr(), pool.free.as_ptr());
        for _ in 0..3 {
            (0..64).for_each(|n| _ = pool.insert(n));
            pool.clear();
        }
        assert_eq!(memory, (pool.slots.as_ptr(), pool.free.as_ptr()));
    }

    #[test]
    fn a_pair_is_two_different_values() {
        let mut pool = Pool::new();
        let [a, b] = [1, 2].map(|n| pool.insert(n).unwrap());
        assert_eq!(pool.get_pair_mut(b, a), Some((&mut 2, &mut 1)));
        assert_eq!(pool.get_pair_mut(a, a), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_behaves_as_a_capped_map(steps in prop::collection::vec((0..8, 0..1000usize), 0..200)) {
            let (mut pool, mut model, mut handles) = (Pool::new().cap(10), BTreeMap::new(), vec![]);
            for (action, number) in steps {
                if action == 0 {
                    pool.retain(|value| *value % 3 != 0);
                    model.retain(|_, value| *value % 3 != 0);
                } else if action < 4 && !handles.is_empty() {
                    let handle = handles[number % handles.len()];
                    prop_assert_eq!(pool.remove(handle), model.remove(&handle));
                } else if let Some(handle) = pool.insert(number) {
                    prop_assert!(model.len() < 10 && !handles.contains(&handle));
                    handles.push(handle);
                    model.insert(handle, number);
                } else {
                    prop_assert_eq!(model.len(), 10);
                }
                prop_assert!(pool.entries().eq(model.iter().map(|(handle, value)| (*handle, value))));
                prop_assert_eq!(pool.len(), model.len());
            }
        }
    }
}
