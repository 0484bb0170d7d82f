//! How many inputs a level's programs are verified on.
//!
//! The number depends on the level alone, so that everyone meets the same inputs, and so that no grade depends on the
//! machine or on who else is in the class.

use crate::judge::{Cases, Coverage, Verdict, judge};
use crate::{Limits, Program, Scratch};

/// The work that verifying one program should take, in the units of [`work_per_case`].
const WORK: u64 = 4_000_000;
/// The numbers to choose from. They are far apart, so that a small change to a pack seldom changes the choice.
const INPUTS: [u64; 7] = [200_000, 100_000, 50_000, 20_000, 10_000, 5_000, FEWEST_INPUTS];
const INPUTS_WITHOUT_SOLUTION: u64 = 20_000;
pub(super) const FEWEST_INPUTS: u64 = 2_000;
/// A program that would take this many times the intended work could hold up the whole class.
const MOST_OVERRUN: u64 = 250;

/// The mean steps and bytes of a case, if the program passes them all.
fn work_per_case(program: &Program, cases: &Cases, limits: Limits, scratch: &mut Scratch) -> Option<u64> {
    let judgement = judge(program, cases, limits, Coverage::FirstFailure, scratch);
    let bytes: usize = cases.iter().map(|case| case.input.len() + case.expected.len()).sum();
    let work = judgement.steps.saturating_add(bytes as u64 / 2) / cases.len().max(1) as u64;
    (judgement.verdict == Verdict::Accepted).then_some(work)
}

/// The pack's stored `solution` shows how much work an input is.
pub(super) fn inputs(solution: Option<&Program>, cases: &Cases, limits: Limits, scratch: &mut Scratch) -> u64 {
    let Some(work) = solution.and_then(|solution| work_per_case(solution, cases, limits, scratch)) else {
        return INPUTS_WITHOUT_SOLUTION;
    };
    INPUTS.into_iter().find(|inputs| inputs.saturating_mul(work) <= WORK).unwrap_or(FEWEST_INPUTS)
}

/// Whether a program is so slow that it must make do with [`FEWEST_INPUTS`].
pub(super) fn is_too_slow(
    program: &Program,
    inputs: u64,
    cases: &Cases,
    limits: Limits,
    scratch: &mut Scratch,
) -> bool {
    let work = work_per_case(program, cases, limits, scratch).unwrap_or(0);
    inputs > FEWEST_INPUTS && inputs.saturating_mul(work) > WORK * MOST_OVERRUN
}
