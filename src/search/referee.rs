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

    /// The shortest known case that `program` fails.
    pub fn screen(&self, program: &Program, scratch: &mut Scratch) -> Result<Option<Case>, Halt> {
        let failures = self.batches.iter().map(|cases| first_failure(program, cases, self.limits, scratch));
        failures.filter_map(Result::transpose).next().transpose()
    }

    /// How far `program` is right, or a case that it fails. The same program always gets the same answer.
    pub fn verify(&self, program: &Program, scratch: &mut Scratch) -> Result<Result<Verified, Case>, Halt> {
        if let Some(case) = self.screen(program, scratch)? {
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

pub(super) fn first_failure(
    program: &Program,
    cases: &Cases,
    limits: Limits,
    scratch: &mut Scratch,
) -> Result<Option<Case>, Halt> {
    let judgement = judge(program, cases, limits, Coverage::FirstFailure, scratch);
    judgement.interruption.map_or(Ok(judgement.failure.map(|failure| failure.case)), |it| Err(interruption(it)))
}

fn interruption(status: Status) -> Halt {
    match status {
        Status::Cancelled => Halt::Stopped,
        _ => Halt::Failed(SearchError::Resources("a string outgrew what this machine can hold".to_owned())),
    }
}
