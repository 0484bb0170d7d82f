//! Going on from the standard cases to the level's other inputs.

use super::{Examined, Judge, JudgeError};
use crate::Scratch;
use crate::judge::Verdict;
use crate::level::Place;
use crate::verify::{Effort, Finding, Gauge, Suite};

impl Judge {
    /// Goes on to the level's other inputs, if the policy asks for that and the standard cases have passed.
    pub(super) fn verify(
        &self,
        examined: &mut Examined<'_>,
        place: Option<Place>,
        gauge: Option<&Gauge>,
        scratch: &mut Scratch,
    ) -> Result<(), JudgeError> {
        let (policy, judgement) = (self.policy(), &mut examined.judgement);
        let (Some(wanted), Some(program), Verdict::Accepted) = (policy.verify, &examined.program, judgement.verdict)
        else {
            return Ok(());
        };
        let finding = place.map_or(Ok(Finding::nothing_to_try()), |place| {
            let threads = policy.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
            let (trying_threads, unwatched) = (if policy.is_batch { 1 } else { threads }, Gauge::default());
            let effort = Effort { making_threads: threads, trying_threads, gauge: gauge.unwrap_or(&unwatched) };
            let task = (self.catalog().at(place).level, self.source(), &self.0.store);
            self.0.suites.get(place, || Suite::new(wanted)).verify(task, (program, examined.limits), effort, scratch)
        })?;
        if let Some((verdict, mut failure)) = finding.counterexample {
            failure.number += judgement.cases_total;
            (judgement.verdict, judgement.failure) = (verdict, Some(failure));
        }
        examined.verified = Some(finding.verified);
        Ok(())
    }
}
