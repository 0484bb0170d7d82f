//! Levels' cases, made when they are first needed and kept for the next submission.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::judge::Cases;
use crate::level::{Catalog, PackError, Place};

/// About how much memory the cases of records' own seeds may take. There is no end to those seeds.
const MOST_SEEDED_BYTES: usize = 16 << 20;
/// About what a case takes beside its text.
const CASE_OVERHEAD: usize = 256;

type Made = Result<Cases, PackError>;

/// A value for each level of a catalog, made at most once however many threads ask.
#[derive(Debug)]
pub(super) struct PerLevel<T>(Vec<Vec<OnceLock<T>>>);

impl<T> PerLevel<T> {
    pub fn new(catalog: &Catalog) -> Self {
        Self(catalog.packs().iter().map(|pack| pack.levels.iter().map(|_| OnceLock::new()).collect()).collect())
    }

    pub fn get(&self, place: Place, make: impl FnOnce() -> T) -> &T {
        self.0[place.pack][place.level].get_or_init(make)
    }
}

type Key = (Place, i64);
type Slot = Arc<OnceLock<Result<Arc<Cases>, PackError>>>;

/// The cases of recent seeds. The oldest are dropped first.
#[derive(Debug, Default)]
pub(super) struct Seeded(Mutex<Recent>);

#[derive(Debug, Default)]
struct Recent {
    slots: HashMap<Key, Slot>,
    /// The slots that are filled, with their sizes, which add up to `bytes`.
    filled: VecDeque<(Key, usize)>,
    bytes: usize,
}

impl Seeded {
    fn lock(&self) -> MutexGuard<'_, Recent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key, make: impl FnOnce() -> Made) -> Result<Arc<Cases>, PackError> {
        let slot = self.lock().slots.entry(key).or_default().clone();
        let fill = || {
            let made = make();
            let cases = made.iter().flat_map(|cases| cases.iter());
            let size = cases.map(|case| case.input.len() + case.expected.len() + CASE_OVERHEAD).sum::<usize>();
            self.lock().admit(key, size + 4 * CASE_OVERHEAD);
            made.map(Arc::new)
        };
        slot.get_or_init(fill).clone()
    }
}

impl Recent {
    fn admit(&mut self, key: Key, size: usize) {
        while self.bytes + size > MOST_SEEDED_BYTES
            && let Some((oldest, freed)) = self.filled.pop_front()
        {
            self.slots.remove(&oldest);
            self.bytes -= freed;
        }
        self.filled.push_back((key, size));
        self.bytes += size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Case;

    #[test]
    fn recent_seeds_are_kept_and_old_ones_dropped() {
        let (seeded, mut made) = (Seeded::default(), Vec::new());
        for seed in [1, 2, 1, 3, 4, 3, 1] {
            let make = || {
                made.push(seed);
                Ok(Cases::new(vec![Case::new("a".repeat(MOST_SEEDED_BYTES / 3), "")]))
            };
            seeded.get((Place { pack: 0, level: 0 }, seed), make).unwrap();
        }
        assert_eq!(made, [1, 2, 3, 4, 1]);
    }
}
