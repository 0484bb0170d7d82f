//! Any moment of a run, on demand.
//!
//! No history is kept. The engine takes 99,999 steps in milliseconds, so going anywhere is running there again.

use strew::{Engine, Limits, Outcome, Program, Runaway, Scratch, Step};

/// A longer run would make each key slow, so only its start can be visited.
const MOST_STEPS: u64 = 2_000_000;

#[derive(Default)]
pub struct Moment {
    pub steps: u64,
    pub text: String,
    pub next: Option<Step>,
    /// For each rule, whether it has fired.
    pub fired: Vec<bool>,
}

pub struct Timeline {
    pub program: Program,
    pub input: String,
    pub asked_limits: Limits,
    /// Those, held to what can be visited.
    pub limits: Limits,
    pub outcome: Outcome,
    pub runaway: Option<Runaway>,
    /// Whether the run goes on past what can be visited.
    pub is_cut: bool,
    pub now: Moment,
    engine: Engine,
    scratch: Scratch,
}

impl Timeline {
    pub fn new(program: Program, input: String, limits: Limits) -> Self {
        let (engine, mut scratch) = (Engine::new(&program), Scratch::new());
        let visited = limits.with_max_steps(Some(limits.max_steps().unwrap_or(u64::MAX).min(MOST_STEPS)));
        let outcome = engine.run(&input, visited, &mut scratch);
        let runaway = engine.runaway(&input, visited, &mut scratch);
        let is_cut = visited != limits && outcome.status == strew::Status::StepLimit;
        let mut timeline = Self {
            program,
            input,
            asked_limits: limits,
            limits: visited,
            outcome,
            runaway,
            is_cut,
            now: Moment::default(),
            engine,
            scratch,
        };
        timeline.go_to(0);
        timeline
    }

    pub fn last_step(&self) -> u64 {
        self.outcome.steps.unwrap_or(0)
    }

    /// Goes to just after this many steps, or to the end.
    pub fn go_to(&mut self, steps: u64) {
        let mut stepper = self.engine.stepper(&self.input, self.limits, &mut self.scratch);
        let mut fired = vec![false; self.program.rules().len()];
        stepper.by_ref().take(steps.min(MOST_STEPS) as usize).for_each(|step| fired[step.rule] = true);
        self.now = Moment { steps: stepper.steps(), text: stepper.text(), next: stepper.peek(), fired };
    }

    /// The nearest moment, after or before this one, at which a rule on a `wanted` line is about to fire.
    pub fn find(&mut self, forward: bool, wanted: impl Fn(usize) -> bool) -> Option<u64> {
        let (now, program) = (self.now.steps, &self.program);
        let steps = (0..).zip(self.engine.stepper(&self.input, self.limits, &mut self.scratch));
        let steps = steps.take_while(|&(at, _)| forward || at < now);
        let mut hits =
            steps.filter(|(_, step)| program.rule(step.rule).is_some_and(|rule| wanted(rule.line))).map(|(at, _)| at);
        if forward { hits.find(|&at| at > now) } else { hits.last() }
    }
}
