//! Runs a machine to its end, and now and then looks for a loop that lets it skip steps.

mod glide;
mod pump;
mod stacks;

pub(super) use glide::REACH as GLIDE_REACH;

use super::machine::Machine;
use super::matcher::Matcher;
use crate::Status;

/// The most steps between two shallow probes.
const LONGEST_PAUSE: u64 = 8192;

/// A stretch of steps, just taken, that the run is about to take again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    pub steps: u64,
    /// The change in length over it.
    pub growth: isize,
    /// The greatest length that one of its steps left.
    pub peak_length: usize,
}

/// Proof that a run never halts: `period` ended at step `at`, and repeats for ever.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub period: Period,
    pub at: u64,
}

/// Room for the probes' notes, kept between runs.
#[derive(Debug, Default)]
pub(super) struct Notes<C> {
    stacks: stacks::Notes<C>,
    pump: pump::Notes,
    glide: glide::Notes<C>,
}

impl<M: Matcher> Machine<'_, M> {
    /// Runs to the end, and returns the proof if that was reached by one.
    #[inline(always)]
    pub fn finish(&mut self, notes: &mut Notes<M::Cell>) -> Option<Proof> {
        self.advance(self.tuning.first_probe);
        if self.status.is_some() { None } else { self.finish_long(notes) }
    }

    #[inline(never)]
    fn finish_long(&mut self, notes: &mut Notes<M::Cell>) -> Option<Proof> {
        let mut pause = self.tuning.first_probe;
        let (mut skipped, mut next_deep) = (0, self.tuning.first_probe);
        let (mut next_glide, mut glide_wait) = (self.tuning.first_glide, self.tuning.first_glide);
        notes.glide.start_run();
        while self.status.is_none() {
            let mut endless = None;
            pause = (pause * 2).clamp(1, LONGEST_PAUSE);
            match stacks::probe(self, &mut notes.stacks, self.tuning.shallow_steps, true) {
                Some(stacks::Found::Endless(period)) => endless = Some(period),
                Some(stacks::Found::Swept(steps)) => {
                    skipped += steps;
                    // A long sweep pays for looking at once for the next.
                    if steps >= 4 * self.tuning.shallow_steps {
                        pause = 4;
                    }
                }
                None => {}
            }
            // Deep probes take a small share of the steps, but an ever greater number, so any cycle is found.
            let taken = self.steps - skipped;
            if endless.is_none() && taken >= next_deep {
                next_deep = taken.saturating_mul(3);
                let steps = taken.div_ceil(4).min(256 + taken / 64);
                endless = match stacks::probe(self, &mut notes.stacks, steps, false) {
                    Some(stacks::Found::Endless(period)) => Some(period),
                    _ => pump::probe(self, &mut notes.pump, steps),
                };
            }
            if let Some(period) = endless {
                let proof = Proof { period, at: self.steps };
                self.skip_to_limit(period);
                return Some(proof);
            }
            // Sweeps are faster than glides, so those are tried only while sweeps are not being found.
            if taken < next_glide || pause < self.tuning.first_glide / 4 {
                self.advance(pause);
            } else if glide::attempt(self, &mut notes.glide, pause) {
                glide_wait = self.tuning.first_glide;
            } else {
                next_glide = taken + glide_wait;
                glide_wait = (glide_wait * 2).min(32 * self.tuning.first_glide);
            }
        }
        None
    }

    /// Counts all the whole periods that the limits allow, and steps through the one that meets a limit.
    /// The text is left as it is: however often the period has run, the next steps are the same.
    fn skip_to_limit(&mut self, period: Period) {
        self.count_periods(period, self.periods_allowed(period));
        if period.growth == 0 {
            (self.steps, self.status) = (self.max_steps, Some(Status::StepLimit));
        }
        while self.step().is_some() {}
    }

    fn periods_allowed(&self, period: Period) -> u64 {
        let by_length = match period.growth {
            ..=0 => u64::MAX,
            growth => ((self.max_length - period.peak_length) / growth as usize) as u64,
        };
        by_length.min((self.max_steps - self.steps) / period.steps)
    }

    fn count_periods(&mut self, period: Period, count: u64) {
        self.steps += count * period.steps;
        let growth = period.growth.wrapping_mul(count as isize);
        self.length = self.length.wrapping_add_signed(growth);
        self.peak_length = self.peak_length.max(period.peak_length + growth.max(0) as usize);
    }
}
