//! How far an exact search follows a run.

use crate::search::draft::Pair;
use crate::search::walk::{Cap, LONGEST_WORD, Trial};
use crate::{Limits, Settings};

/// A case is short if it is no longer than this, or than the last of the few shortest.
const SHORT: usize = 6;
const FEW: usize = 4;
const LEAST_LENGTH: usize = 16;
const MOST_STEPS: usize = 1 << 16;
const STEPS_OF_A_LONG_CASE: usize = 4096;

/// The bounds on steps and length for short cases. A longer case is held only to the real limits.
#[derive(Debug)]
pub(super) struct Reach {
    pub steps: usize,
    pub length: usize,
    short: usize,
    limits: Limits,
}

impl Reach {
    /// `pairs` are sorted from the shortest. A limit that is `asked` for is followed as far as a walk can.
    pub fn new(pairs: &[Pair], limits: Limits, asked: Settings) -> Self {
        let short = pairs.iter().take(FEW).map(Pair::extent).fold(SHORT, usize::max).min(LONGEST_WORD - SHORT);
        let length = if asked.max_length.is_some() { usize::MAX } else { LEAST_LENGTH.max(2 * short + 4) };
        let length = length.min(LONGEST_WORD).min(limits.max_length(0));
        let steps = if asked.max_steps.is_some() { MOST_STEPS } else { length.max(LEAST_LENGTH).pow(2) / 2 };
        Self { steps: steps.min(real_steps(limits)), length, short, limits }
    }

    /// The longest case that the bounds hold for, unless they are the real limits and hold for all.
    pub fn max_case(&self) -> Option<usize> {
        ((self.steps, self.length) != (real_steps(self.limits), self.limits.max_length(0))).then_some(self.short)
    }

    /// `None` if a walk cannot hold the case.
    pub fn trial(&self, pair: &Pair) -> Option<Trial> {
        let cap = |bound, real: usize, furthest| match pair.extent() <= self.short {
            true => Cap { most: bound, is_binding: true },
            false => Cap { most: real.min(furthest), is_binding: real <= furthest },
        };
        (pair.extent() <= LONGEST_WORD).then(|| Trial {
            steps: cap(self.steps, real_steps(self.limits), self.steps.max(STEPS_OF_A_LONG_CASE)),
            length: cap(self.length, self.limits.max_length(0), LONGEST_WORD),
            pair: pair.clone(),
        })
    }
}

fn real_steps(limits: Limits) -> usize {
    limits.max_steps().and_then(|steps| steps.try_into().ok()).unwrap_or(usize::MAX)
}
