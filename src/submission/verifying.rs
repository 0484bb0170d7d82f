//! Going on from the standard cases to the level's other inputs.

use super::{Examined, Judge, JudgeError, Target};
use crate::Scratch;
use crate::judge::Verdict;
use crate::verify::{Effort, Finding, Gauge, Suite};

impl Judge {
    /// Goes on to the level's other inputs, if the policy asks for that and the standard cases have passed.
    pub(super) fn verify(
        &self,
        examined: &mut Examined<'_>,
        target: Option<Target>,
        gauge: Option<&Gauge>,
        scratch: &mut Scratch,
    ) -> Result<(), JudgeError> {
        let (policy, judgement) = (self.policy(), &mut examined.judgement);
        let (Some(wanted), Some(program), Verdict::Accepted) = (policy.verify, &examined.program, judgement.verdict)
        else {
            return Ok(());
        };
        let finding = target.map_or(Ok(Finding::nothing_to_try()), |target| {
            let threads = policy.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
            let (trying_threads, unwatched) = (if policy.is_batch { 1 } else { threads }, Gauge::default());
            let effort = Effort { making_threads: threads, trying_threads, gauge: gauge.unwrap_or(&unwatched) };
            self.with_prepared(target, |level, prepared, store| {
                let suite = prepared.suite.get_or_init(|| Suite::new(wanted));
                suite.verify((level, self.source(), store), (program, examined.limits), effort, scratch)
            })
        })?;
        if let Some((verdict, mut failure)) = finding.counterexample {
            failure.number += judgement.cases_total;
            (judgement.verdict, judgement.failure) = (verdict, Some(failure));
        }
        examined.verified = Some(finding.verified);
        Ok(())
    }
}
