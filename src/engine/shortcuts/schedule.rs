//! When to look for each shortcut. It is only a matter of speed: no result depends on it.

use crate::engine::tuning::Tuning;

/// The most steps between two shallow probes, and so between two looks for a cancellation.
pub(super) const LONGEST_PAUSE: u64 = 8192;

/// Something that is tried less often while it fails.
#[derive(Debug)]
pub(super) struct Backoff {
    /// The time from which it is due.
    pub due: u64,
    wait: u64,
    first_wait: u64,
    longest_wait: u64,
}

impl Backoff {
    fn new(first_wait: u64, longest_wait: u64) -> Self {
        Self { due: first_wait, wait: first_wait, first_wait, longest_wait }
    }

    pub fn record(&mut self, now: u64, has_paid: bool) {
        if has_paid {
            (self.due, self.wait) = (now, self.first_wait);
        } else {
            self.due = now.saturating_add(self.wait);
            self.wait = self.wait.saturating_mul(2).min(self.longest_wait);
        }
    }
}

/// Its times are in steps *taken*: those of the run, less those that shortcuts saved.
#[derive(Debug)]
pub(super) struct Schedule {
    /// Never more than the run's steps.
    saved: u64,
    pub next_deep: u64,
    pub glide: Backoff,
    pub blocks: Backoff,
    /// The stints in a row that have not paid.
    failed_stints: u32,
    /// The strain at which the last stint ended, or `None` if it paid.
    last_stint: Option<u64>,
}

/// The strain that is worth a flat copy of a text of this length.
pub(super) fn strain_to_flatten(tuning: &Tuning, length: usize) -> u64 {
    tuning.first_flat.saturating_add(tuning.first_flat.saturating_mul(length as u64) / 256)
}

impl Schedule {
    pub fn new(tuning: &Tuning) -> Self {
        Self {
            saved: 0,
            next_deep: tuning.first_probe,
            glide: Backoff::new(tuning.first_glide, 32 * tuning.first_glide),
            blocks: Backoff::new(tuning.first_blocks, u64::MAX),
            failed_stints: 0,
            last_stint: Some(0),
        }
    }

    pub fn taken(&self, steps: u64) -> u64 {
        steps - self.saved
    }

    /// Notes that `skipped` steps were taken for the price of `effort`.
    pub fn skip(&mut self, skipped: u64, effort: u64) {
        self.saved += skipped.saturating_sub(effort);
    }

    /// How many steps a deep probe may watch, if one is due. They take a small share of the steps, but an ever greater
    /// number, so any cycle is found.
    pub fn deep_probe(&mut self, steps: u64) -> Option<u64> {
        let taken = self.taken(steps);
        (taken >= self.next_deep).then(|| {
            self.next_deep = taken.saturating_mul(3);
            taken.div_ceil(4).min(256 + taken / 64)
        })
    }

    /// The strain at which the next stint on a flat text is due.
    pub fn next_stint(&self, tuning: &Tuning, length: usize) -> u64 {
        let wait = strain_to_flatten(tuning, length).saturating_mul(1 << (2 * self.failed_stints).min(12));
        self.last_stint.map_or(0, |strain| strain.saturating_add(wait))
    }

    pub fn record_stint(&mut self, strain: u64, has_paid: bool) {
        self.failed_stints = if has_paid { 0 } else { self.failed_stints.saturating_add(1).min(16) };
        self.last_stint = (!has_paid).then_some(strain);
    }
}
