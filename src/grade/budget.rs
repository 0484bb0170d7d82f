//! How many inputs a level's programs are verified on.
//!
//! The number depends on the level alone, so that everyone meets the same inputs, and so that no grade depends on the
//! machine or on who else is in the class.

use crate::judge::{Cases, Coverage, Verdict, judge};
use crate::verify::DEFAULT_INPUTS;
use crate::{Limits, Program, Scratch};

/// The work that verifying one program should take, in the units of [`work_per_case`].
const WORK: u64 = 4_000_000;
/// Trying every input proves a program right, which is worth this much.
const WORK_FOR_A_PROOF: u64 = 10_000_000;
/// A program that would take more than this could hold up the whole class.
const MOST_WORK: u64 = 1_000_000_000;
/// The numbers to choose from. They are far apart, so that a small change to a pack seldom changes the choice.
const INPUTS: [u64; 9] = [200_000, 100_000, 50_000, 20_000, 10_000, 5_000, 2_000, 1_000, FEWEST_INPUTS];
const INPUTS_WITHOUT_SOLUTION: u64 = 20_000;
pub(super) const FEWEST_INPUTS: u64 = 500;
/// Reading this many bytes takes about as long as a step.
const BYTES_A_STEP: u64 = 8;
/// A step costs more once strings outgrow the lanes. It counts once for each so many bytes, up to a most.
const SHORT_STRING: usize = 24;
const MOST_STEP_COST: usize = 5;

/// What a case costs on average, in steps on short strings, if the program passes them all.
pub(super) fn work_per_case(program: &Program, cases: &Cases, limits: Limits, scratch: &mut Scratch) -> Option<u64> {
    let judgement = judge(program, cases, limits, Coverage::FirstFailure, scratch);
    let bytes: usize = cases.iter().map(|case| case.input.len() + case.expected.len()).sum();
    let step_cost = (judgement.peak_length / SHORT_STRING).clamp(1, MOST_STEP_COST) as u64;
    let work = judgement
        .steps
        .saturating_mul(step_cost)
        .saturating_add(bytes as u64 / BYTES_A_STEP)
        .div_ceil(cases.len().max(1) as u64);
    (judgement.verdict == Verdict::Accepted).then_some(work)
}

/// `work` is that of the pack's stored solution, and `strings` is how many the level's pattern has.
pub(super) fn inputs(work: Option<u64>, strings: Option<u64>) -> u64 {
    let Some(work) = work else { return INPUTS_WITHOUT_SOLUTION };
    if let Some(all) = strings.filter(|&all| all <= DEFAULT_INPUTS && all.saturating_mul(work) <= WORK_FOR_A_PROOF) {
        return all;
    }
    INPUTS.into_iter().find(|inputs| inputs.saturating_mul(work) <= WORK).unwrap_or(FEWEST_INPUTS)
}

/// Whether a program that takes this much `work` a case must make do with [`FEWEST_INPUTS`].
pub(super) fn is_too_slow(work: u64, inputs: u64) -> bool {
    inputs > FEWEST_INPUTS && inputs.saturating_mul(work) > MOST_WORK
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_levels_get_more_inputs_and_small_ones_get_all() {
        assert_eq!(inputs(Some(11), Some(797_160)), 797_160);
        assert_eq!(inputs(Some(30), Some(797_160)), 100_000);
        assert_eq!(inputs(Some(2), Some(2_097_150)), 200_000);
        assert_eq!(inputs(Some(140), None), 20_000);
        assert_eq!(inputs(Some(u64::MAX), Some(65_025)), 500);
        assert_eq!(inputs(None, Some(797_160)), 20_000);
    }
}
