//! Any moment of a run, on demand.
//!
//! No history is kept. The engine takes 99,999 steps in milliseconds, so going anywhere is running there again.

use std::ops::Range;

use serde::Serialize;

use super::run::share_of_work;
use super::{EndlessLoop, LimitMet, Run, replay};
use crate::{Engine, Limits, Outcome, Program, Scratch, Status, Step};

/// A run as it stands between two steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// The steps taken.
    pub steps: u64,
    /// The string.
    pub text: String,
    /// The rewrite that comes next, unless the run is over.
    pub next: Option<Step>,
    /// The bytes of `text` that it matches.
    pub matched: Option<Range<usize>>,
    /// The bytes of `text` that the last step wrote, if there has been one.
    pub written: Option<Range<usize>>,
    /// For each rule, how often it has fired.
    pub firings: Vec<u64>,
}

/// One run, in which a debugger can go to any step.
///
/// ```
/// use strew::explain::Timeline;
/// use strew::{Dialect, Limits, Program};
///
/// let mut timeline = Timeline::new(Program::parse("ba=ab", Dialect::Stringer)?, "bba", Limits::default());
/// timeline.go_to(1);
/// assert_eq!((timeline.now().text.as_str(), timeline.last_step()), ("bab", 2));
/// # Ok::<(), strew::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Timeline {
    program: Program,
    engine: Engine,
    input: String,
    limits: Limits,
    /// Those, held to what can be visited.
    visited: Limits,
    outcome: Outcome,
    endless: Option<EndlessLoop>,
    now: Moment,
    scratch: Scratch,
}

impl Timeline {
    /// A longer run would make each move slow, so only this many of its steps can be visited. Fewer can if they
    /// take more than a share of the limit on work.
    pub const MOST_STEPS: u64 = 2_000_000;

    /// Starts before the first step.
    pub fn new(program: Program, input: impl Into<String>, limits: Limits) -> Self {
        let (engine, input, mut scratch) = (Engine::new(&program), input.into(), Scratch::new());
        let mut visited = limits.with_max_steps(Some(limits.max_steps().unwrap_or(u64::MAX).min(Self::MOST_STEPS)));
        let mut stepper = engine.stepper(&input, visited, &mut scratch);
        let afforded = stepper.within(share_of_work(limits)).count() as u64;
        if stepper.status().is_none() {
            visited = limits.with_max_steps(Some(afforded));
        }
        let run = Run::new(&program, &engine, &input, visited);
        let (outcome, endless) = (run.outcome(&mut scratch), run.endless_loop(&mut scratch));
        let now = Moment::default();
        let mut timeline = Self { program, engine, input, limits, visited, outcome, endless, now, scratch };
        timeline.go_to(0);
        timeline
    }

    /// The program, the input and the limits that it was given.
    pub fn run(&self) -> Run<'_> {
        Run::new(&self.program, &self.engine, &self.input, self.limits)
    }

    /// Where it stands.
    pub fn now(&self) -> &Moment {
        &self.now
    }

    /// What the run halts on, if it does so within the steps that can be visited.
    pub fn output(&self) -> Option<&str> {
        self.outcome.output.as_deref()
    }

    /// The limit that the run meets. With neither this nor an output, it goes on past what can be visited.
    pub fn limit(&self) -> Option<LimitMet> {
        let is_cut = self.visited != self.limits && self.outcome.status == Status::StepLimit;
        LimitMet::of(&self.outcome, self.limits, self.input.len()).filter(|_| !is_cut)
    }

    /// Why the run never halts, if that is proven.
    pub fn endless_loop(&self) -> Option<&EndlessLoop> {
        self.endless.as_ref()
    }

    /// The last step that can be visited.
    pub fn last_step(&self) -> u64 {
        self.outcome.steps.unwrap_or(0)
    }

    /// Goes to just after this many steps, or to the end.
    pub fn go_to(&mut self, steps: u64) {
        self.go_through(steps, 0);
    }

    /// Like [`Timeline::go_to`], and returns up to `count` of the moments just before, the earliest first.
    pub fn go_through(&mut self, steps: u64, count: usize) -> Vec<Moment> {
        let (program, end) = (&self.program, steps.min(self.last_step()));
        let mut stepper = self.engine.stepper(&self.input, self.visited, &mut self.scratch);
        let (mut firings, mut last, mut moments) = (vec![0; program.rules().len()], None, Vec::new());
        for stop in end.saturating_sub(count as u64)..=end {
            let ahead = (stop - stepper.steps()) as usize;
            last = stepper.by_ref().take(ahead).inspect(|step| firings[step.rule] += 1).last().or(last);
            let (next, text) = (stepper.peek(), stepper.text());
            let matched = next.and_then(|next| Some(replay::matched(program.rule(next.rule)?, next.position)));
            let written = last.and_then(|it| Some(replay::written(program.rule(it.rule)?, it.position, text.len())));
            moments.push(Moment { steps: stepper.steps(), text, next, matched, written, firings: firings.clone() });
        }
        self.now = moments.pop().unwrap_or_default();
        moments
    }

    /// The first moment after this one at which a rule on a `wanted` line is about to fire.
    pub fn find_next(&mut self, wanted: impl Fn(usize) -> bool) -> Option<u64> {
        let now = self.now.steps;
        self.moments(u64::MAX, wanted).find(|&at| at > now)
    }

    /// The last such moment before this one.
    pub fn find_previous(&mut self, wanted: impl Fn(usize) -> bool) -> Option<u64> {
        self.moments(self.now.steps, wanted).last()
    }

    fn moments(&mut self, before: u64, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = u64> {
        let program = &self.program;
        let steps = (0..before).zip(self.engine.stepper(&self.input, self.visited, &mut self.scratch));
        steps.filter(move |(_, step)| program.rule(step.rule).is_some_and(|rule| wanted(rule.line))).map(|(at, _)| at)
    }
}
