//! Runs a machine to its end, and now and then looks for a way to skip steps.
//!
//! A *probe* takes real steps and watches them for a loop. A shallow one is short and frequent, and finds sweeps. A
//! deep one is rare, and is longer each time. When to look is only a matter of speed: no result depends on it.

mod blocks;
mod glide;
mod growth;
mod period;
mod scatter;
mod schedule;
mod stacks;
mod watched;

use period::Period;
use schedule::{LONGEST_PAUSE, Schedule, scaled, strain_to_flatten};

use super::flat::{self, Flat};
use super::machine::Machine;
use super::matcher::Matcher;
use super::paths::Path;
use super::tape::Side::{Left, Right};
use crate::Status;

/// The pause after a shortcut that paid for looking at once for the next.
const BRIEF_PAUSE: u64 = 4;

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
    flat: flat::Notes,
    blocks: blocks::Memory,
    scatter: scatter::Notes,
}

impl<M: Matcher> Machine<'_, M> {
    /// Runs to the end, and returns the proof if that was reached by one.
    #[inline(always)]
    pub fn finish(&mut self, notes: &mut Notes<M::Cell>) -> Option<Proof> {
        self.advance(self.tuning.first_probe, strain_to_flatten(self.tuning, self.tally.length));
        if self.status.is_some() { None } else { self.finish_long(notes) }
    }

    #[inline(never)]
    fn finish_long(&mut self, notes: &mut Notes<M::Cell>) -> Option<Proof> {
        let (mut schedule, mut pause) = (Schedule::new(self.tuning), self.tuning.first_probe);
        notes.glide.start_run();
        notes.flat.start_run();
        notes.blocks.forget();
        while self.status.is_none() {
            self.heed_cancel();
            self.validate();
            pause = (pause * 2).clamp(1, LONGEST_PAUSE);
            self.scatter(&mut notes.scatter, &mut schedule);
            let endless = self.stint(notes, &mut schedule).or_else(|| self.probe(notes, &mut schedule, &mut pause));
            if let Some(period) = endless {
                let proof = Proof { period, at: self.tally.steps };
                self.skip_to_limit(period);
                return Some(proof);
            }
            let (taken, next_stint) =
                (schedule.taken(self.tally.steps), schedule.next_stint(self.tuning, self.tally.length));
            // Sweeps are faster than glides, so those are tried only while sweeps are not being found.
            if taken < schedule.glide.due || pause < self.tuning.first_glide / 4 || self.strain >= next_stint {
                self.advance(pause, next_stint);
            } else {
                schedule.glide.record(taken, glide::attempt(self, &mut notes.glide, pause));
            }
        }
        self.validate();
        if self.status == Some(Status::OutOfMemory) {
            (notes.growth, notes.flat, notes.scatter) = Default::default();
        }
        None
    }

    /// Probes the tape, and returns the round if it never ends.
    fn probe(&mut self, notes: &mut Notes<M::Cell>, schedule: &mut Schedule, pause: &mut u64) -> Option<Period> {
        match stacks::probe(self, &mut notes.stacks, self.tuning.shallow_steps, true) {
            Some(stacks::Found::Endless(period)) => return Some(period),
            Some(stacks::Found::Swept(steps)) => {
                schedule.skip(steps, 0);
                self.strain = self.strain.saturating_add(steps / 8);
                if steps >= 4 * self.tuning.shallow_steps {
                    *pause = BRIEF_PAUSE;
                }
            }
            None => {}
        }
        let steps = schedule.deep_probe(self.tally.steps)?;
        match stacks::probe(self, &mut notes.stacks, steps, false) {
            Some(stacks::Found::Endless(period)) => Some(period),
            _ => growth::probe(self, &mut notes.growth, steps),
        }
    }

    /// If the run has jumped often enough to afford a pass over scattered matches, tries one.
    fn scatter(&mut self, notes: &mut scatter::Notes, schedule: &mut Schedule) {
        let wait = scaled(self.tuning.first_scatter, self.tally.length, 1 << 14);
        if self.jumps >= schedule.scatter.due(wait) {
            let has_paid = scatter::pass(self, notes) > wait;
            schedule.scatter.record(self.jumps, has_paid);
        }
    }

    /// If a stint on a flat text is due, takes it. Returns the round if it never ends.
    fn stint(&mut self, notes: &mut Notes<M::Cell>, schedule: &mut Schedule) -> Option<Period> {
        let wants_steps =
            self.strain >= schedule.next_stint(self.tuning, self.tally.length) && !self.awaits_probe(schedule);
        if self.status.is_some() || !(wants_steps || self.blocks_are_due(schedule)) {
            return None;
        }
        let Some(mut flat) = Flat::enter(self, &mut notes.flat) else {
            schedule.stint.record(self.strain, false);
            schedule.blocks.record(schedule.taken(self.tally.steps), false);
            return None;
        };
        let (mut endless, mut goes_on) = (None, true);
        while goes_on && endless.is_none() && flat.machine.status.is_none() {
            if flat.machine.blocks_are_due(schedule) {
                flat.off_the_books(|flat| recall_blocks(flat, &mut notes.blocks, schedule));
            }
            if !wants_steps || flat.machine.awaits_probe(schedule) {
                break;
            }
            if let Some(steps) = schedule.deep_probe(flat.machine.tally.steps) {
                endless = growth::probe(&mut flat, &mut notes.growth, steps);
                flat.machine.tape.count(Path::FlatProof, u64::from(endless.is_some()));
            } else {
                let until_deep = schedule.next_deep - schedule.taken(flat.machine.tally.steps);
                let crossed;
                (crossed, goes_on) = flat.advance(until_deep.min(LONGEST_PAUSE));
                schedule.skip(crossed, crossed / 64);
            }
            flat.machine.heed_cancel();
        }
        if wants_steps {
            schedule.stint.record(flat.machine.strain, goes_on && flat.ledger.has_paid());
        }
        flat.leave();
        endless
    }

    /// Whether a deep probe is due that needs the tape. Without moves, its stacks prove more than the whole text does.
    fn awaits_probe(&self, schedule: &Schedule) -> bool {
        !self.rules.moves_text && schedule.taken(self.tally.steps) >= schedule.next_deep
    }

    /// A look-up reads the whole text, so a long one waits until the run can afford a few dozen of them.
    fn blocks_are_due(&self, schedule: &Schedule) -> bool {
        let afforded = self.tuning.first_blocks.saturating_mul(self.tally.length as u64) / 16;
        schedule.taken(self.tally.steps) >= schedule.blocks.due.max(afforded)
    }
}

/// Tries the blocks that reach the end of the text, and if they do not pay, those that reach its start.
fn recall_blocks<M: Matcher>(flat: &mut Flat<'_, '_, M>, memory: &mut blocks::Memory, schedule: &mut Schedule) {
    let taken = schedule.taken(flat.machine.tally.steps);
    let has_paid = [Right, Left].into_iter().any(|side| {
        let attempt = blocks::attempt(flat, memory, side, taken);
        schedule.skip(attempt.skipped, attempt.effort);
        attempt.has_paid
    });
    let taken = schedule.taken(flat.machine.tally.steps);
    schedule.blocks.record(if has_paid { taken } else { taken.saturating_mul(3) }, has_paid);
}
