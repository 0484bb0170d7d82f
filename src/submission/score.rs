//! Partial credit that a program must earn.

use std::collections::{HashMap, HashSet};

use super::{Examined, Judge, JudgeError, Target};
use crate::Scratch;
use crate::judge::{Case, Cases, Coverage, Judgement, Verdict, judge};
use crate::level::{Draw, Level};

/// How many draws of the standard size a refuted program is scored on.
const UNSEEN_DRAWS: u32 = 10;

impl Judge {
    pub(super) fn score(
        &self,
        examined: &Examined<'_>,
        target: Option<Target>,
        scratch: &mut Scratch,
    ) -> Result<f64, JudgeError> {
        let Judgement { verdict, cases_passed, .. } = examined.judgement;
        let (Some(program), Some(target), Some(_)) = (&examined.program, target, examined.counterexample()) else {
            return Ok(if verdict == Verdict::Accepted {
                1.0
            } else {
                earned_share(examined.cases(), cases_passed, 0)
            });
        };
        // The standard cases cannot tell a near miss from a table of their answers, but cases that it has not seen can.
        self.with_prepared(target, |level, prepared, _| {
            let unseen = prepared.unseen.get_or_init(|| self.unseen_cases(level));
            let on_unseen = judge(program, unseen, examined.limits, Coverage::All, scratch);
            on_unseen.interruption.map(JudgeError::Interrupted).map_or(Ok(()), Err)?;
            let share = earned_share(examined.cases(), cases_passed, 1);
            Ok(if unseen.is_empty() { share } else { share.min(earned_share(unseen, on_unseen.cases_passed, 0)) })
        })
    }

    fn unseen_cases(&self, level: &Level) -> Cases {
        let draw = self.policy().draw;
        let drawn = |draw| level.draw_quietly(self.source(), draw).unwrap_or_default();
        let standard: HashSet<Case> = drawn(draw).into_iter().collect();
        let fresh = (1..=UNSEEN_DRAWS).flat_map(|n| drawn(draw.fresh(n).with_count(Draw::COUNT)));
        Cases::new(fresh.filter(|case| !standard.contains(case)).collect())
    }
}

/// The share of `cases` that `passed` of them make, beyond those that doing nothing, or always giving the commonest
/// answer, would pass. `also_failed` more cases are known to fail.
fn earned_share(cases: &[Case], passed: usize, also_failed: usize) -> f64 {
    let mut answers = HashMap::<&str, usize>::new();
    cases.iter().for_each(|case| *answers.entry(&case.expected).or_default() += 1);
    let unchanged = cases.iter().filter(|case| case.input == case.expected).count();
    let free = answers.into_values().fold(unchanged, usize::max);
    match passed.saturating_sub(free) {
        0 => 0.0,
        earned => earned as f64 / (cases.len() + also_failed - free) as f64,
    }
}
