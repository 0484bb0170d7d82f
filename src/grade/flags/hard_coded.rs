//! Tables of answers, and other programs that pass the cases which students can see but fail many others.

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
/// Honest rules may spell out this many short inputs, as a rule for each pair of four letters does.
const MOST_HONEST_INPUTS: usize = 16;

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

    /// A sentence with the facts, if `program` is a table, or fits the public cases far better than the others.
    pub fn hard_coding(
        &self,
        program: &Program,
        is_right: bool,
        limits: Limits,
        scratch: &mut Scratch,
    ) -> Option<String> {
        (!is_right).then(|| self.overfitting(program, limits, scratch)).flatten().or_else(|| self.table(program))
    }

    /// Whether most of the standard inputs are left sides, but for markers.
    fn table(&self, program: &Program) -> Option<String> {
        let inputs: HashSet<&str> = self.standard.iter().map(|case| case.input.as_str()).collect();
        let letters: HashSet<char> = inputs.iter().flat_map(|input| input.chars()).collect();
        let lefts: HashSet<&str> =
            program.rules().map(|rule| rule.left.trim_matches(|c| !letters.contains(&c))).collect();
        let (spelt, all) = (inputs.intersection(&lefts).count(), inputs.len());
        // A level with few inputs has too few to tell by, unless the program spells out every one of them.
        let is_table = (spelt > MOST_HONEST_INPUTS && 2 * spelt > all) || (spelt == all && all >= FEWEST_THAT_ARE_MANY);
        is_table.then(|| {
            format!(
                "The program has a rule for {} of the {} that students can see.",
                grouped(spelt),
                counted(all, "input")
            )
        })
    }

    fn overfitting(&self, program: &Program, limits: Limits, scratch: &mut Scratch) -> Option<String> {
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
        let on_others = Some(judge(program, &self.others, limits, Coverage::All, scratch));
        let failed = others - on_others.filter(|judged| !judged.is_out_of_work)?.cases_passed;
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
