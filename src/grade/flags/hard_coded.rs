//! Programs that pass the cases which students can see, and fail many others.

use std::collections::HashSet;

use crate::judge::{Case, Cases, Coverage, Verdict, judge};
use crate::pack::{CaseSource, Draw, Level, PackError};
use crate::words::{counted, grouped};
use crate::{Limits, Program, Scratch};

const OTHER_DRAWS: u32 = 3;
/// A program that fails one case in ten passes a hundred by luck about once in 40,000 times.
const SHARE_THAT_IS_MANY: usize = 10;
const FEWEST_THAT_ARE_MANY: usize = 5;
/// Honest rules often hold inputs that are shorter than this.
const SHORTEST_TELLING_INPUT: usize = 4;

/// The cases that a student can see, and some that they cannot.
pub(in crate::grade) struct PublicCases {
    standard: Cases,
    examples: Cases,
    others: Cases,
}

impl PublicCases {
    pub fn of(level: &Level, source: &dyn CaseSource) -> Result<Self, PackError> {
        let standard = level.draw_quietly(source, Draw::default())?;
        // A level that gives no further cases can still be graded.
        let examples = level.examples(source, Draw::default(), Level::EXAMPLES).unwrap_or_default();
        let drawn = |number| level.draw_quietly(source, Draw::default().fresh(number)).unwrap_or_default();
        let mut seen: HashSet<String> = standard.iter().chain(&examples).map(|case| case.input.clone()).collect();
        let others = (1..=OTHER_DRAWS).flat_map(drawn).filter(|case| seen.insert(case.input.clone())).collect();
        Ok(Self { standard: Cases::new(standard), examples: Cases::new(examples), others: Cases::new(others) })
    }

    pub fn all(&self) -> impl Iterator<Item = &Case> {
        self.standard.iter().chain(self.examples.iter()).chain(self.others.iter())
    }

    /// A sentence with the facts, if `program` fits the public cases far better than the others.
    pub fn hard_coding(&self, program: &Program, limits: Limits, scratch: &mut Scratch) -> Option<String> {
        let mut passes =
            |cases| judge(program, cases, limits, Coverage::FirstFailure, scratch).verdict == Verdict::Accepted;
        let passed = if passes(&self.standard) {
            counted(self.standard.len(), "standard case")
        } else if self.spells_out_examples(program) && passes(&self.examples) {
            counted(self.examples.len(), "example")
        } else {
            return None;
        };
        let others = self.others.len();
        let failed = others - judge(program, &self.others, limits, Coverage::All, scratch).cases_passed;
        (failed >= FEWEST_THAT_ARE_MANY && failed * SHARE_THAT_IS_MANY >= others).then(|| {
            let (failed, others) = (grouped(failed), grouped(others));
            format!("The program passes the {passed} that students can see, and fails {failed} of {others} others.")
        })
    }

    /// A wrong program often passes a few examples by luck, so passing them says little without this.
    fn spells_out_examples(&self, program: &Program) -> bool {
        let is_in_a_rule = |case: &&Case| program.rules().any(|rule| rule.left.contains(&case.input));
        let telling = self.examples.iter().filter(|case| case.input.len() >= SHORTEST_TELLING_INPUT);
        telling.filter(is_in_a_rule).count() >= 2
    }
}
