//! What the lanes keep between judgements.

use super::paths::LanePath;

#[derive(Debug, Default)]
pub(crate) struct LaneScratch {
    counts: [u64; LanePath::ALL.len()],
}

impl LaneScratch {
    pub(super) fn count(&mut self, path: LanePath, times: u64) {
        self.counts[path as usize] = self.counts[path as usize].wrapping_add(times);
    }

    pub(super) fn times_taken(&self, path: LanePath) -> u64 {
        self.counts[path as usize]
    }
}
