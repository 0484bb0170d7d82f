//! Partial credit that a program must earn.

use std::collections::HashMap;

use crate::judge::Case;

/// The share of `cases` that `passed` of them make, beyond those that doing nothing, or always giving the commonest
/// answer, would pass. `also_failed` more cases are known to fail.
pub(super) fn earned_share(cases: &[Case], passed: usize, also_failed: usize) -> f64 {
    let mut answers = HashMap::<&str, usize>::new();
    cases.iter().for_each(|case| *answers.entry(&case.expected).or_default() += 1);
    let unchanged = cases.iter().filter(|case| case.input == case.expected).count();
    let free = answers.into_values().fold(unchanged, usize::max);
    match passed.saturating_sub(free) {
        0 => 0.0,
        earned => earned as f64 / (cases.len() + also_failed - free) as f64,
    }
}
