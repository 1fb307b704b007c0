//! A cache of bounded size that keeps what is in use.

use rustc_hash::FxHashMap as HashMap;
use std::hash::Hash;

/// A map that forgets the entries that have gone unused for longest.
///
/// It keeps two generations. A hit moves an entry to the young one, and when that is full the old
/// one is dropped. That costs no bookkeeping for an entry that is used every frame.
pub struct Cache<K, V> {
    young: HashMap<K, (V, usize)>,
    old: HashMap<K, (V, usize)>,
    young_bytes: usize,
    budget: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// A cache that holds about `budget` bytes at most.
    pub fn new(budget: usize) -> Self {
        Self { young: HashMap::default(), old: HashMap::default(), young_bytes: 0, budget }
    }

    /// The value under `key`, if it is still held.
    pub fn get(&mut self, key: &K) -> Option<V> {
        if let Some((value, _)) = self.young.get(key) {
            return Some(value.clone());
        }
        let (key, (value, bytes)) = self.old.remove_entry(key)?;
        self.insert(key, value.clone(), bytes);
        Some(value)
    }

    /// Stores a value that holds `bytes` of heap memory.
    pub fn insert(&mut self, key: K, value: V, bytes: usize) {
        let cost = bytes + size_of::<(K, V, usize)>();
        if self.young_bytes + cost > self.budget / 2 {
            self.age();
        }
        self.young_bytes += cost;
        self.young.insert(key, (value, bytes));
    }

    /// Forgets what has not been used since the last call.
    pub fn age(&mut self) {
        std::mem::swap(&mut self.young, &mut self.old);
        self.young.clear();
        self.young_bytes = 0;
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        *self = Self::new(self.budget);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_budget_and_keeps_what_is_used() {
        let mut cache = Cache::new(10_000);
        cache.insert(0, 'k', 100);
        for key in 1..10_000 {
            cache.insert(key, 'x', 100);
            assert_eq!(cache.get(&0), Some('k'));
            assert!(cache.young.len() + cache.old.len() <= 100);
        }
        assert_eq!(cache.get(&1), None);
    }

    #[test]
    fn ageing_forgets_only_what_went_unused() {
        let mut cache = Cache::new(10_000);
        cache.insert("score 1", 1, 0);
        cache.insert("title", 2, 0);
        cache.age();
        cache.get(&"title");
        cache.age();
        assert_eq!([cache.get(&"score 1"), cache.get(&"title")], [None, Some(2)]);
    }
}
