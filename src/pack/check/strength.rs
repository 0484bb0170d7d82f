//! Checking a level against all its inputs: what it declares, its stored solution, and how strong its cases are.

use std::collections::BTreeMap;

use super::slips::Slip;
use super::{Checker, Draws, slips};
use crate::explain::Text;
use crate::judge::{Cases, Coverage, Failure, Judgement, Verdict, judge};
use crate::level::{CaseSource, Level, PackError, manifest};
use crate::verify::VerifyError;
use crate::verify::{Effort, Gauge, Store, Suite, in_order};
use crate::words::counted;
use crate::{Program, Scratch};

/// The slips that a level's standard cases accept share about this many steps of verifying.
const STEPS_FOR_SLIPS: u64 = 100_000_000;
/// However slow the solution is, each is tried on this many inputs.
const FEWEST_INPUTS_FOR_SLIPS: u64 = 400;
/// The slips of a larger solution are too many to make.
const MOST_SYMBOLS: usize = 600;

impl Checker<'_> {
    /// Whether the level can be verified, after reporting what is wrong with the inputs that it declares.
    pub(super) fn check_declaration(&mut self, level: &Level, manifest_line: usize, draws: &Draws) -> bool {
        if level.fixed_cases {
            return false;
        }
        let outcome = self.compare_with_generator(level, manifest_line, draws);
        outcome.map_err(|error| self.found.errors.push(PackError { line: error.line.or(Some(1)), ..error })).is_ok()
    }

    fn compare_with_generator(&mut self, level: &Level, manifest_line: usize, draws: &Draws) -> Result<(), PackError> {
        let Some(domain) = level.domain(self.generator)? else {
            let has_answers = self.generator.answers(level, &[])?.is_some();
            match (&level.input_pattern, has_answers) {
                (Some(_), _) => {
                    let message =
                        format!("`inputPattern` is ignored, since `{}` defines no `expectedOutput`", level.file);
                    self.warn(manifest::FILE, manifest_line, message);
                }
                (None, true) => {
                    self.warn(
                        &level.file,
                        1,
                        "`expectedOutput` is not used to verify, since the level has no `inputPattern`".to_owned(),
                    );
                }
                (None, false) => {}
            }
            return Ok(());
        };
        draws.iter().try_for_each(|(draw, cases)| level.check_declared(self.generator, &domain, cases, *draw))
    }

    /// For a stored solution that `standard` accepts.
    pub(super) fn verify_solution(
        &mut self,
        name: &str,
        level: &Level,
        program: &Program,
        standard: (&Cases, &Judgement),
    ) {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (store, gauge, limits) = (Store::default(), Gauge::default(), level.settings.limits());
        let (effort, task) = (
            Effort { making_threads: threads, trying_threads: threads, gauge: &gauge },
            (level, self.generator as _, &store),
        );
        let verified = Suite::new(self.most_inputs).verify(task, (program, limits), effort, &mut Scratch::new());
        let outcome = verified.and_then(|finding| match finding.counterexample {
            Some((verdict, failure)) => {
                self.error(name, 1, format!("verifying refutes the solution: {}", super::describe(verdict, &failure)));
                Ok(())
            }
            None => self.try_slips(name, task, program, standard, effort),
        });
        match outcome {
            Ok(()) => {}
            Err(VerifyError::Pack(error)) => {
                self.found.errors.push(PackError { line: error.line.or(Some(1)), ..error })
            }
            Err(error) => self.error(name, 1, format!("the solution could not be verified: {error}")),
        }
    }

    fn try_slips(
        &mut self,
        name: &str,
        task @ (level, ..): (&Level, &dyn CaseSource, &Store),
        solution: &Program,
        (cases, judgement): (&Cases, &Judgement),
        effort: Effort<'_>,
    ) -> Result<(), VerifyError> {
        if solution.rules().map(|rule| 1 + rule.left.len() + rule.right.len()).sum::<usize>() > MOST_SYMBOLS {
            self.warn(name, 1, format!("the solution has over {MOST_SYMBOLS} symbols, so its slips were not tried"));
            return Ok(());
        }
        let (limits, scratch) = (level.settings.limits(), &mut Scratch::new());
        let mut slips = slips::all(solution, cases);
        slips.retain(|slip| {
            judge(&slip.program, cases, limits, Coverage::FirstFailure, scratch).verdict == Verdict::Accepted
        });
        let steps_each = (judgement.steps / cases.len() as u64).max(1).saturating_mul(slips.len().max(1) as u64);
        let inputs = (STEPS_FOR_SLIPS / steps_each).max(FEWEST_INPUTS_FOR_SLIPS).min(self.most_inputs / 10 + 1);
        let suite = Suite::new(inputs);
        let verify = |index: usize, scratch: &mut Scratch| {
            suite.verify(task, (&slips[index].program, limits), Effort { trying_threads: 1, ..effort }, scratch)
        };
        let findings =
            in_order((slips.len(), effort.trying_threads), (scratch, Scratch::sibling), verify, Result::is_err);
        // One input often refutes many slips, so those are reported together.
        let mut refuted = BTreeMap::<(usize, String), Vec<&Slip>>::new();
        for (slip, finding) in slips.iter().zip(findings) {
            if let Some((_, Failure { case, .. })) = finding?.counterexample {
                refuted.entry((case.input.len(), case.input)).or_default().push(slip);
            }
        }
        for ((_, input), slips) in refuted {
            let changes: Vec<_> = slips.iter().map(|slip| format!("line {} {}", slip.line, slip.change)).collect();
            let (input, count, changes) = (Text::quoted(&input), counted(cases.len(), "case"), changes.join("; "));
            self.warn(
                name,
                slips[0].line,
                format!("add the input {input}: the {count} accept wrong variants, with {changes}"),
            );
        }
        Ok(())
    }
}
