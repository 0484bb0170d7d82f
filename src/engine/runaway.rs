//! Why a run never halts, in terms that a person can follow.

use std::collections::{BTreeSet, VecDeque};

use super::shortcuts::Proof;
use super::stepper::Stepper;
use crate::{Limits, Step};

/// Finding where a loop starts means taking again, one by one, all steps up to its proof.
const MOST_RETRACED_STEPS: u64 = 4_000_000;

/// A loop that a run is proven never to leave, from [`Engine::runaway`](crate::Engine::runaway).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runaway {
    /// The step, from 1, at which the loop is entered. After millions of steps, it may be a later one of the loop.
    pub first_step: u64,
    /// The steps in one round.
    pub period: u64,
    /// The bytes that each round adds. With none, the same string comes back.
    pub growth: usize,
    /// The indices of the rules that fire in a round, in increasing order. Empty if it starts too late to retrace,
    /// or if retracing was cancelled or ran out of work or memory.
    pub rules: Vec<usize>,
}

/// `restart` begins the run again, under the limits that it is given. It is followed for at most `allowed` work.
pub(super) fn retrace<'a>(
    Proof { period, at }: Proof,
    allowed: u64,
    restart: impl FnOnce(Limits) -> Stepper<'a>,
) -> Runaway {
    let growth = period.growth.unsigned_abs();
    let untraced = Runaway { first_step: at - period.steps + 1, period: period.steps, growth, rules: Vec::new() };
    let mut round: VecDeque<Step> = VecDeque::new();
    if at > MOST_RETRACED_STEPS || round.try_reserve_exact(period.steps as usize).is_err() {
        return untraced;
    }
    let mut stepper = restart(Limits::default().with_max_steps(Some(at)).with_max_length(None));
    let mut first_step = 1;
    for (number, step) in (1..).zip(stepper.within(allowed)) {
        if number > period.steps
            && let Some(earlier) = round.pop_front()
            && (earlier.rule != step.rule || !(earlier.position..=earlier.position + growth).contains(&step.position))
        {
            first_step = number - period.steps + 1;
        }
        round.push_back(step);
    }
    if stepper.steps() < at {
        return untraced;
    }
    // Collecting into a set would first copy the whole round.
    let mut rules = BTreeSet::new();
    rules.extend(round.iter().map(|step| step.rule));
    Runaway { first_step, rules: rules.into_iter().collect(), ..untraced }
}
