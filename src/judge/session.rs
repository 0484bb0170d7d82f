//! Judging one program on one list of cases.

use std::cell::LazyCell;

use super::{Case, Coverage, Failure, Judgement, Verdict};
use crate::engine::lanes::{Checker, Deck, Task, Totals};
use crate::engine::{OutOfMemory, try_copy};
use crate::outcome::Pass;
use crate::{Engine, Limits, Program, Scratch, Status, Tuning};

pub(super) struct Session<'a> {
    pub program: &'a Program,
    /// It was prepared from `pair`.
    pub deck: &'a Deck,
    /// Gives the input and the expected output of the case with this index.
    pub pair: &'a dyn Fn(usize) -> (&'a str, &'a str),
    pub limits: Limits,
    pub coverage: Coverage,
}

impl Session<'_> {
    pub fn judge(&self, tuning: Tuning, scratch: &mut Scratch) -> Judgement {
        let &Self { program, deck, limits, .. } = self;
        let compiled = LazyCell::new(|| Engine::with_tuning(program, tuning));
        let (engine, pair) = (&|| &*compiled, &|place: usize| (self.pair)(deck.distinct[place].index));
        let task = Task { program, engine, cases: &deck.lanes, pair, limits, tuning: tuning.lanes };
        let mut passes = std::mem::take(&mut scratch.lanes.passes);
        passes.clear();
        let judged =
            Checker::with(task, scratch, |checker, scratch| self.try_judge(checker, engine, &mut passes, scratch));
        scratch.lanes.passes = passes;
        let judgement = judged.unwrap_or_else(|status| Judgement {
            interruption: Some(status),
            ..Judgement::blank(Verdict::JudgeError, deck.places.len())
        });
        Judgement { rules: program.rules().len(), ..judgement }
    }

    /// The error is the status that interrupted the judging.
    fn try_judge<'e>(
        &self,
        checker: &mut Checker<'_>,
        engine: impl Fn() -> &'e Engine,
        passes: &mut Vec<Pass>,
        scratch: &mut Scratch,
    ) -> Result<Judgement, Status> {
        let Deck { distinct, places, .. } = self.deck;
        let mut judgement = Judgement::blank(Verdict::Accepted, places.len());
        if let Some(totals) = checker.check_all(|place| distinct[place].times, scratch) {
            let Totals { steps, worst_steps, peak_length } = totals;
            return Ok(Judgement { cases_passed: places.len(), steps, worst_steps, peak_length, ..judgement });
        }
        for (place, distinct) in distinct.iter().enumerate() {
            let status = match checker.check(place, scratch) {
                Ok(pass) => {
                    judgement.credit(pass, distinct.times);
                    passes.push(pass);
                    continue;
                }
                Err(status) => status,
            };
            let (index, verdict) = (distinct.index, Verdict::of_failure(status));
            if verdict == Verdict::JudgeError {
                return Err(status);
            }
            let input_length = |index| (self.pair)(index).0.len();
            if judgement.shortest_failure.is_none_or(|other| input_length(index) < input_length(other)) {
                judgement.shortest_failure = Some(index);
            }
            if judgement.failure.is_none() {
                judgement.failure = Some(self.failure(index, status, engine(), scratch)?);
                judgement.verdict = verdict;
            }
            if self.coverage == Coverage::FirstFailure {
                // Later repeats of the cases that passed were never reached, so they earn nothing.
                (judgement.cases_passed, judgement.steps) = (0, 0);
                places[..index].iter().for_each(|&place| judgement.credit(passes[place], 1));
                break;
            }
        }
        Ok(judgement)
    }

    /// Describes a case whose run ended with `status`.
    fn failure(&self, index: usize, status: Status, engine: &Engine, scratch: &mut Scratch) -> Result<Failure, Status> {
        let ((input, expected), mut output) = ((self.pair)(index), None);
        if status == Status::Halted {
            // It halted before, so only an interruption can leave this run without an output.
            let outcome = engine.run(input, self.limits, scratch);
            output = Some(outcome.output.ok_or(outcome.status)?);
        }
        let copy = |text| try_copy(text).map_err(|OutOfMemory| Status::OutOfMemory);
        Ok(Failure { number: index + 1, case: Case::new(copy(input)?, copy(expected)?), output })
    }
}
