//! Why a run never halts, in terms that a person can follow.

use std::collections::VecDeque;

use super::loops::Proof;
use super::{Engine, Scratch};
use crate::{Limits, Step};

/// Finding where a loop starts means taking again, one by one, all steps up to its proof.
const MOST_RETRACED_STEPS: u64 = 4_000_000;

/// A loop that a run is proven never to leave, from [`Engine::runaway`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runaway {
    /// The step, from 1, at which the loop is entered. After millions of steps, it may be a later one of the loop.
    pub first_step: u64,
    /// The steps in one round.
    pub period: u64,
    /// The bytes that each round adds. With none, the same string comes back.
    pub growth: usize,
    /// The indices of the rules that fire in a round, in increasing order. Empty if it starts too late to retrace.
    pub rules: Vec<usize>,
}

pub(super) fn retrace(engine: &Engine, input: &str, scratch: &mut Scratch, Proof { period, at }: Proof) -> Runaway {
    let growth = period.growth.unsigned_abs();
    let mut runaway = Runaway { first_step: at - period.steps + 1, period: period.steps, growth, rules: Vec::new() };
    if at > MOST_RETRACED_STEPS {
        return runaway;
    }
    runaway.first_step = 1;
    let unlimited = Limits::default().with_max_steps(Some(at)).with_max_length(None);
    let mut round: VecDeque<Step> = VecDeque::new();
    for (number, step) in (1..).zip(engine.stepper(input, unlimited, scratch)) {
        if number > period.steps
            && let Some(earlier) = round.pop_front()
            && (earlier.rule != step.rule || !(earlier.position..=earlier.position + growth).contains(&step.position))
        {
            runaway.first_step = number - period.steps + 1;
        }
        round.push_back(step);
    }
    runaway.rules = round.iter().map(|step| step.rule).collect();
    runaway.rules.sort_unstable();
    runaway.rules.dedup();
    runaway
}
