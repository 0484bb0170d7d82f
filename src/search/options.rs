//! What a caller asks of a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;

use crate::{Program, Settings};

/// What makes one program shorter than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// The number of symbols on both sides of its rules. Keywords are free.
    #[default]
    Size,
    /// The number of its rules.
    Rules,
}

impl Measure {
    /// How long `program` is.
    pub fn of(self, program: &Program) -> usize {
        match self {
            Self::Size => program.rules().map(|rule| rule.left.chars().count() + rule.right.chars().count()).sum(),
            Self::Rules => program.rules().len(),
        }
    }

    /// This measure of a size and a number of rules, and then the other, which breaks ties.
    pub(super) fn rank(self, size: usize, rules: usize) -> (usize, usize) {
        match self {
            Self::Size => (size, rules),
            Self::Rules => (rules, size),
        }
    }
}

/// How to search. The [report](super::Report::bounds) gives the bounds that were in force.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What to make least.
    pub by: Measure,
    /// The largest size to try. It is 16 by default, if the search is by size.
    pub max_size: Option<usize>,
    /// The most rules to try. It is 6 by default, if the search is by rules.
    pub max_rules: Option<usize>,
    /// The most symbols on one side of a rule. It is 4 by default, if the search is by rules.
    pub max_side: Option<usize>,
    /// How many symbols that no case has may be used, beside those of [`from`](Self::from). It is 1 by default.
    pub markers: Option<usize>,
    /// A solution to shrink.
    pub from: Option<Program>,
    /// The seed for shrinking.
    pub seed: u64,
    /// When to stop. Without it, the report is the same for any number of threads.
    pub time: Option<Duration>,
    /// The most threads to use; by default, one a core.
    pub threads: Option<NonZeroUsize>,
    /// On how many of a level's inputs a solution is [verified](crate::submission::Policy::verify), if not the usual
    /// number.
    pub verify: Option<u64>,
    /// These override the level's. Limits that are set here are also the bounds of an exact search.
    pub settings: Settings,
}
