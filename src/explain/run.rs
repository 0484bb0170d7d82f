//! One input under one program, which the other reports are made from.

use serde::Serialize;

use super::EndlessLoop;
use crate::judge::Case;
use crate::{Engine, Limits, Outcome, Program, Scratch, Status, Stepper};

/// A run of about this many steps shows a program's idea, and no more.
const TELLING_STEPS: u64 = 6;

/// One input under one program.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Run<'a> {
    /// The program.
    pub program: &'a Program,
    /// That program, compiled.
    pub engine: &'a Engine,
    /// The string that the run starts from.
    pub input: &'a str,
    /// What bounds it.
    pub limits: Limits,
}

/// How often one rule fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Firings {
    /// The rule's line.
    pub line: usize,
    /// The count.
    pub firings: u64,
}

impl<'a> Run<'a> {
    /// `engine` must have been compiled from `program`.
    pub fn new(program: &'a Program, engine: &'a Engine, input: &'a str, limits: Limits) -> Self {
        Self { program, engine, input, limits }
    }

    /// Runs to the end.
    pub fn outcome(&self, scratch: &mut Scratch) -> Outcome {
        self.engine.run(self.input, self.limits, scratch)
    }

    /// The loop that the run never leaves, if one is proven within its limits.
    pub fn endless_loop(&self, scratch: &mut Scratch) -> Option<EndlessLoop> {
        Some(EndlessLoop::of(&self.engine.runaway(self.input, self.limits, scratch)?, self.program))
    }

    pub(super) fn stepper<'s>(&'s self, scratch: &'s mut Scratch) -> Stepper<'s> {
        self.engine.stepper(self.input, self.limits, scratch)
    }

    /// The index of the case that is best to watch under this program, if there are any.
    pub fn telling_case(engine: &Engine, cases: &[Case], limits: Limits, scratch: &mut Scratch) -> Option<usize> {
        let steps = cases.iter().map(|case| engine.run(&case.input, limits, scratch).steps.unwrap_or(0));
        steps.enumerate().min_by_key(|&(_, steps)| (TELLING_STEPS.saturating_sub(steps), steps)).map(|it| it.0)
    }
}

impl Firings {
    /// A profile of `program`: each rule's firings, over the cases that halt.
    pub fn count(
        program: &Program,
        engine: &Engine,
        cases: &[Case],
        limits: Limits,
        scratch: &mut Scratch,
    ) -> Vec<Self> {
        let mut profile: Vec<_> = program.rules().map(|rule| Self { line: rule.line, firings: 0 }).collect();
        for run in cases.iter().map(|case| Run::new(program, engine, &case.input, limits)) {
            if run.outcome(scratch).status == Status::Halted {
                for step in run.stepper(scratch) {
                    profile.get_mut(step.rule).into_iter().for_each(|rule| rule.firings += 1);
                }
            }
        }
        profile
    }
}
