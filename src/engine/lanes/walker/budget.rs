//! When walking is worth its cost. Whatever the walker refuses goes to the engine, so none of this changes a result.

use super::walk::Refusal;
use crate::Limits;
use crate::engine::lanes::tuning::LaneTuning;
use crate::outcome::Pass;

/// Loading a byte into the engine is counted as this fraction of a step.
const BYTES_PER_STEP: u64 = 4;
/// Each new move must be paid for by this many steps of cases that passed.
const STEPS_PER_NEW_MOVE: u64 = 16;
/// A run may take this many times the steps of the longest that passed, before the engine looks for a loop in it.
const STEP_MARGIN: u64 = 8;
/// A longer run is the engine's, which can skip steps and can be cancelled.
const MOST_STEPS: u64 = 1 << 17;

/// What one program's cases have shown so far.
#[derive(Debug, Default)]
pub(super) struct Budget {
    /// What the cases that passed would cost the engine, in steps.
    work: u64,
    worst_steps: u64,
    walked: u64,
    wasted: u64,
    is_closed: bool,
}

/// What one run may spend.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    /// No move is learned once the table has this many.
    pub moves_known: usize,
    steps: u64,
    /// Its text pays for moves as this many steps would.
    cells: u64,
    moves_per_step: u64,
}

impl Budget {
    /// Whether the next case should be walked.
    pub fn is_open(&self, tuning: &LaneTuning) -> bool {
        // A wrong program mostly fails at once, and a few short runs cannot pay for learning.
        !self.is_closed && self.work >= tuning.walker_warm_up && self.wasted <= 2 + self.walked / 4
    }

    /// For a case whose longer string has `length` bytes.
    pub fn allowance(&self, length: usize, limits: Limits, tuning: &LaneTuning) -> Allowance {
        let earned = usize::try_from(self.work / STEPS_PER_NEW_MOVE).unwrap_or(usize::MAX);
        let (cells, most_steps) = (length as u64 + 16, limits.max_steps().unwrap_or(MOST_STEPS).min(MOST_STEPS));
        Allowance {
            moves_known: tuning.free_new_moves.saturating_add(earned),
            steps: self.worst_steps.max(cells).saturating_mul(STEP_MARGIN).min(most_steps),
            cells,
            moves_per_step: tuning.moves_per_step.into(),
        }
    }

    /// Notes a case that passed, in the walker or in the engine.
    pub fn earn(&mut self, pass: Pass) {
        self.work = self.work.saturating_add(pass.steps).saturating_add(pass.peak_length as u64 / BYTES_PER_STEP);
        self.worst_steps = self.worst_steps.max(pass.steps);
    }

    /// Notes how a walk ended.
    pub fn record(&mut self, walk: Result<Pass, Refusal>) {
        match walk {
            Ok(pass) => {
                self.walked += 1;
                self.earn(pass);
            }
            // What it learned still serves the later cases.
            Err(Refusal::Unlearned) => {}
            Err(Refusal::Full) => self.close(),
            Err(_) => self.wasted += 1,
        }
    }

    /// No more cases are to be walked.
    pub fn close(&mut self) {
        self.is_closed = true;
    }
}

impl Allowance {
    #[inline]
    pub fn check(&self, steps: u64, moves: u64) -> Result<(), Refusal> {
        if steps > self.steps {
            Err(Refusal::Lengthy)
        } else if moves > (self.cells + steps) * self.moves_per_step {
            Err(Refusal::Wandering)
        } else {
            Ok(())
        }
    }
}
