//! What is made for a level when it is first needed, and kept for the next submission.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::judge::{Case, Cases};
use crate::level::{Catalog, PackError, Place};
use crate::verify::Suite;

/// About what a case takes beside its text.
const CASE_OVERHEAD: usize = 256;

/// Each part is made at most once, however many threads ask.
#[derive(Debug, Default)]
pub(super) struct Prepared {
    pub standard: OnceLock<Result<Cases, PackError>>,
    pub suite: OnceLock<Suite>,
    /// Cases that are not among the standard ones, for scoring a program that verifying has refuted.
    pub unseen: OnceLock<Cases>,
}

/// What is prepared for each level of a catalog.
#[derive(Debug)]
pub(super) struct PerLevel(Vec<Vec<Prepared>>);

impl PerLevel {
    pub fn new(catalog: &Catalog) -> Self {
        Self(catalog.packs().iter().map(|pack| pack.levels.iter().map(|_| Prepared::default()).collect()).collect())
    }

    pub fn get(&self, place: Place) -> &Prepared {
        &self.0[place.pack][place.level]
    }
}

/// About how much memory `cases` take, with what holds them.
pub(super) fn bytes_of(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.input.len() + case.expected.len() + CASE_OVERHEAD).sum::<usize>() + 4 * CASE_OVERHEAD
}

/// Values for keys of which there is no end, such as seeds and generated tasks. The oldest are dropped first.
#[derive(Debug)]
pub(super) struct Recent<K, V> {
    most_bytes: usize,
    kept: Mutex<Kept<K, V>>,
}

#[derive(Debug)]
struct Kept<K, V> {
    slots: HashMap<K, Arc<OnceLock<V>>>,
    /// The slots that are filled, with their sizes, which add up to `bytes`.
    filled: VecDeque<(K, usize)>,
    bytes: usize,
}

impl<K: Copy + Eq + Hash, V: Clone> Recent<K, V> {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, kept: Mutex::new(Kept { slots: HashMap::new(), filled: VecDeque::new(), bytes: 0 }) }
    }

    fn lock(&self) -> MutexGuard<'_, Kept<K, V>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `make` also says about how many bytes its value takes.
    pub fn get(&self, key: K, make: impl FnOnce() -> (V, usize)) -> V {
        let slot = self.lock().slots.entry(key).or_default().clone();
        let fill = || {
            let (value, size) = make();
            // These are freed once the lock is released, so that other threads need not wait for that.
            let _dropped = self.admit(key, size);
            value
        };
        slot.get_or_init(fill).clone()
    }

    fn admit(&self, key: K, size: usize) -> Vec<Arc<OnceLock<V>>> {
        let (mut kept, mut dropped) = (self.lock(), Vec::new());
        while kept.bytes + size > self.most_bytes
            && let Some((oldest, freed)) = kept.filled.pop_front()
        {
            dropped.extend(kept.slots.remove(&oldest));
            kept.bytes -= freed;
        }
        kept.filled.push_back((key, size));
        kept.bytes += size;
        dropped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_values_are_kept_and_old_ones_dropped() {
        let (recent, mut made) = (Recent::new(100), Vec::new());
        for key in [1, 2, 1, 3, 4, 3, 1] {
            let make = || {
                made.push(key);
                (10 * key, 40)
            };
            assert_eq!(recent.get(key, make), 10 * key);
        }
        assert_eq!(made, [1, 2, 3, 4, 1]);
    }
}
