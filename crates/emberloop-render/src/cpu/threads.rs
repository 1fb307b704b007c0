//! Sharing work among the threads of the current pool.

/// How many threads to use, given a limit, or 0 for none.
pub(super) fn available(limit: usize) -> usize {
    #[cfg(not(target_arch = "wasm32"))]
    if limit != 1 {
        return rayon_core::current_num_threads().min(if limit == 0 { usize::MAX } else { limit });
    }
    let _ = limit;
    1
}

/// Does `work` on each of `parts` at once. It is also given the part's index plus `first`.
pub(super) fn each<T: Send>(parts: &mut [T], first: usize, work: &(dyn Fn(usize, &mut T) + Sync)) {
    #[cfg(not(target_arch = "wasm32"))]
    if parts.len() > 1 {
        let (low, high) = parts.split_at_mut(parts.len() / 2);
        let middle = first + low.len();
        rayon_core::join(|| each(low, first, work), || each(high, middle, work));
        return;
    }
    work(first, &mut parts[0]);
}
