//! Builds trials for the lanes from a stream of choices.

use strew::LaneTuning;

use crate::trials::Choose;

/// The lanes' part of a tuning, from one choice.
pub fn tuning(choose: Choose<'_>) -> LaneTuning {
    LaneTuning { first_check: [LaneTuning::default().first_check, 10_000, 3, 0][choose(4)] }
}
