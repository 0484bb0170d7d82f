//! Values that are costly to make, kept within a number of bytes.

use std::convert::Infallible;
use std::fmt;
use std::hash::Hash;

use quick_cache::Weighter;

/// Few enough items that the cache is not split into shards, each with only a part of the room.
const ITEMS_EXPECTED: usize = 32;

#[derive(Clone)]
struct Stated;

impl<K, V> Weighter<K, (V, u64)> for Stated {
    fn weight(&self, _: &K, (_, bytes): &(V, u64)) -> u64 {
        *bytes
    }
}

pub(crate) struct Cache<K, V>(quick_cache::sync::Cache<K, (V, u64), Stated>);

impl<K, V> fmt::Debug for Cache<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new(most_bytes: usize) -> Self {
        Self(quick_cache::sync::Cache::with_weighter(ITEMS_EXPECTED, most_bytes as u64, Stated))
    }

    /// `make` also says about how many bytes its value takes. Other threads wait for it, and an error is not kept.
    pub fn try_get<E>(&self, key: &K, make: impl FnOnce() -> Result<(V, usize), E>) -> Result<V, E> {
        let weighed = || make().map(|(value, bytes)| (value, self.weight(bytes)));
        self.0.get_or_insert_with(key, weighed).map(|(value, _)| value)
    }

    pub fn get(&self, key: &K, make: impl FnOnce() -> (V, usize)) -> V {
        let Ok(value) = self.try_get(key, || Ok::<_, Infallible>(make()));
        value
    }

    pub fn peek(&self, key: &K) -> Option<V> {
        self.0.get(key).map(|(value, _)| value)
    }

    pub fn insert(&self, key: K, value: V, bytes: usize) {
        self.0.insert(key, (value, self.weight(bytes)));
    }

    /// A value that is larger than the cache would be made again at each use.
    fn weight(&self, bytes: usize) -> u64 {
        ((bytes + 2 * size_of::<(K, V)>()) as u64).min(self.0.capacity() / 2)
    }
}
