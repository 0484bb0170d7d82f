//! Whether a program is a solution. The engine decides that, and never the search's own runs.

use super::work::Halt;
use super::{Puzzle, SearchError};
use crate::judge::{Case, Cases, Coverage, judge};
use crate::verify::{DEFAULT_INPUTS, Effort, Finding, Gauge, Store, Suite, Verified, VerifyError};
use crate::{Limits, Program, Scratch, Status};

/// Most wrong programs fail among this many of the shortest cases.
const FIRST_CASES: usize = 32;

pub(super) struct Referee<'a> {
    puzzle: Puzzle<'a>,
    pub limits: Limits,
    /// The known cases, shortest first.
    batches: [Cases; 2],
    suite: Suite,
    store: Store,
    threads: usize,
}

impl<'a> Referee<'a> {
    pub fn new(puzzle: Puzzle<'a>, known: &[Case], limits: Limits, threads: usize) -> Self {
        let (first, rest) = known.split_at(known.len().min(FIRST_CASES));
        let batches = [first, rest].map(|cases| Cases::new(cases.to_vec()));
        Self { puzzle, limits, batches, suite: Suite::new(DEFAULT_INPUTS), store: Store::default(), threads }
    }

    /// The steps that `program` takes on the known cases, or the shortest one that it fails.
    pub fn screen(&self, program: &Program, scratch: &mut Scratch) -> Result<Result<u64, Case>, Halt> {
        let mut total = 0u64;
        for cases in &self.batches {
            match steps_to_pass(program, cases, self.limits, scratch)? {
                Ok(steps) => total = total.saturating_add(steps),
                refuted => return Ok(refuted),
            }
        }
        Ok(Ok(total))
    }

    /// How far `program` is right, or a case that it fails. The same program always gets the same answer.
    pub fn verify(&self, program: &Program, scratch: &mut Scratch) -> Result<Result<Verified, Case>, Halt> {
        if let Err(case) = self.screen(program, scratch)? {
            return Ok(Err(case));
        }
        let Puzzle::Level(level, source) = self.puzzle else { return Ok(Ok(Finding::nothing_to_try().verified)) };
        let effort = Effort { making_threads: self.threads, trying_threads: self.threads, gauge: &Gauge::default() };
        match self.suite.verify((level, source, &self.store), (program, self.limits), effort, scratch) {
            Ok(Finding { counterexample: Some((_, failure)), .. }) => Ok(Err(failure.case)),
            Ok(Finding { verified, .. }) => Ok(Ok(verified)),
            Err(VerifyError::Pack(error)) => Err(Halt::Failed(error.into())),
            Err(VerifyError::Interrupted(status)) => Err(interruption(status)),
            Err(error @ VerifyError::Storage(_)) => Err(Halt::Failed(SearchError::Resources(error.to_string()))),
        }
    }
}

/// The steps that `program` takes on `cases`, or the first one that it fails.
pub(super) fn steps_to_pass(
    program: &Program,
    cases: &Cases,
    limits: Limits,
    scratch: &mut Scratch,
) -> Result<Result<u64, Case>, Halt> {
    let judgement = judge(program, cases, limits, Coverage::FirstFailure, scratch);
    match judgement.interruption {
        Some(status) => Err(interruption(status)),
        None => Ok(judgement.failure.map_or(Ok(judgement.steps), |failure| Err(failure.case))),
    }
}

fn interruption(status: Status) -> Halt {
    match status {
        Status::Cancelled => Halt::Stopped,
        _ => Halt::Failed(SearchError::Resources("a string outgrew what this machine can hold".to_owned())),
    }
}
