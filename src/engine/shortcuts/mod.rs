//! Runs a machine to its end, and now and then looks for a way to skip steps.
//!
//! A *probe* takes real steps and watches them for a loop. A shallow one is short and frequent, and finds sweeps. A
//! deep one is rare, and is longer each time. When to look is only a matter of speed: no result depends on it.

mod glide;
mod growth;
mod period;
mod stacks;

use period::Period;

use super::machine::Machine;
use super::matcher::Matcher;
use crate::Status;

/// The most steps between two shallow probes, and so between two looks for a cancellation.
const LONGEST_PAUSE: u64 = 8192;

/// Proof that a run never halts: `period` ended at step `at`, and repeats for ever.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub period: Period,
    pub at: u64,
}

/// Room for the shortcuts' notes, kept between runs.
#[derive(Debug, Default)]
pub(super) struct Notes<C> {
    stacks: stacks::Notes<C>,
    growth: growth::Notes,
    glide: glide::Table<C>,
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
        let (mut swept, mut next_deep) = (0, self.tuning.first_probe);
        let (mut next_glide, mut glide_wait) = (self.tuning.first_glide, self.tuning.first_glide);
        notes.glide.start_run();
        while self.status.is_none() {
            self.heed_cancel();
            self.validate();
            let mut endless = None;
            pause = (pause * 2).clamp(1, LONGEST_PAUSE);
            match stacks::probe(self, &mut notes.stacks, self.tuning.shallow_steps, true) {
                Some(stacks::Found::Endless(period)) => endless = Some(period),
                Some(stacks::Found::Swept(steps)) => {
                    swept += steps;
                    // A long sweep pays for looking at once for the next.
                    if steps >= 4 * self.tuning.shallow_steps {
                        pause = 4;
                    }
                }
                None => {}
            }
            // Deep probes take a small share of the steps, but an ever greater number, so any cycle is found.
            let taken = self.tally.steps - swept;
            if endless.is_none() && taken >= next_deep {
                next_deep = taken.saturating_mul(3);
                let steps = taken.div_ceil(4).min(256 + taken / 64);
                endless = match stacks::probe(self, &mut notes.stacks, steps, false) {
                    Some(stacks::Found::Endless(period)) => Some(period),
                    _ => growth::probe(self, &mut notes.growth, steps),
                };
            }
            if let Some(period) = endless {
                let proof = Proof { period, at: self.tally.steps };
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
        self.validate();
        if self.status == Some(Status::OutOfMemory) {
            notes.growth = growth::Notes::default();
        }
        None
    }
}
