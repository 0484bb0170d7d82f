//! Rewards for training a model: from a whole reply to a number that only a right program can earn.
//!
//! ```
//! use strew::Scratch;
//! use strew::pack::{Catalog, Generator};
//! use strew::reward::{Attempt, Rewarder, Terms};
//!
//! let rewarder = Rewarder::new(Catalog::built_in(), Generator::in_process(), Terms::default())?;
//! let [right, wrong] = ["<answer>a=b</answer>", "Perhaps ```a=c```"].map(|it| Attempt::new("basics/replace", it));
//! let scratch = &mut Scratch::new();
//! assert_eq!(rewarder.rewards(&[right, wrong], scratch)?, [1.0, 0.0]);
//! assert!(rewarder.feedback(wrong, scratch)?.unwrap().contains("The shortest failing case"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashSet;
use std::num::NonZeroUsize;

use crate::judge::{Case, Cases, Verdict};
use crate::level::{CaseSource, Catalog, LookupError};
use crate::submission::{Examined, Judge, JudgeError, Policy, Submission};
use crate::text::Source;
use crate::{Bound, Scratch, Settings, Status};

/// The seeds of the cases that check a partial score. Any but the standard one would do.
const UNSEEN_SEEDS: [i64; 4] = [-7_001, -7_002, -7_003, -7_004];

/// What earns a reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// On how many more inputs a program that passes the standard cases is [verified](crate::verify).
    pub verify: u64,
    /// Whether a program that fails gets its partial credit, and not 0.
    pub partial_credit: bool,
}

impl Terms {
    /// A table of this many inputs is larger than a judged program may be, even at six bytes an entry.
    pub const DEFAULT_INPUTS: u64 = 50_000;
}

impl Default for Terms {
    fn default() -> Self {
        Self { verify: Self::DEFAULT_INPUTS, partial_credit: false }
    }
}

/// A model's reply to a task.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    task: &'a str,
    reply: Option<&'a [u8]>,
}

impl<'a> Attempt<'a> {
    /// `task` is a generated task's id, or any name of a level. `reply` need not be UTF-8.
    pub fn new(task: &'a str, reply: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { task, reply: Some(reply.as_ref()) }
    }

    /// For a model that gave no text.
    pub fn unanswered(task: &'a str) -> Self {
        Self { task, reply: None }
    }

    fn submission(self) -> Submission<'a> {
        Submission::new(self.reply.map(Source::new))
    }
}

/// Finds the program in a reply, judges it under its task's own limits, and verifies it.
///
/// No reply causes an error. A task that cannot be found does, because a run that scores 0 throughout would hide it.
/// Clones are cheap, and share their cases.
#[derive(Clone, Debug)]
pub struct Rewarder {
    judge: Judge,
}

impl Rewarder {
    /// For generated tasks, and the levels of `catalog`.
    pub fn new(catalog: Catalog, source: impl CaseSource + 'static, terms: Terms) -> Result<Self, LookupError> {
        let policy = Policy {
            extract_code: true,
            verify: Some(terms.verify),
            partial_credit: terms.partial_credit,
            // The attempts are what runs in parallel.
            threads: Some(NonZeroUsize::MIN),
            ..Policy::default()
        };
        Ok(Self { judge: Judge::new(catalog, source, policy)? })
    }

    /// 1 for a right program. Otherwise 0, or its partial credit if the terms give that.
    pub fn reward(&self, attempt: Attempt<'_>, scratch: &mut Scratch) -> Result<f64, JudgeError> {
        let examined = self.examine(attempt, scratch)?;
        Ok(examined.score.unwrap_or(f64::from(examined.judgement.verdict == Verdict::Accepted)))
    }

    /// The [reward](Rewarder::reward) of each attempt, in their order, worked out on all cores.
    #[cfg(feature = "packs")]
    pub fn rewards(&self, attempts: &[Attempt<'_>], scratch: &mut Scratch) -> Result<Vec<f64>, JudgeError> {
        // Only the latest generated tasks keep their cases, so the replies to one task are taken together.
        let mut by_task: Vec<usize> = (0..attempts.len()).collect();
        by_task.sort_by_key(|&index| attempts[index].task);
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let reward = |turn: usize, scratch: &mut Scratch| self.reward(attempts[by_task[turn]], scratch);
        let earned =
            crate::verify::in_order((attempts.len(), threads), (scratch, Scratch::sibling), reward, Result::is_err);
        let mut rewards = vec![0.0; attempts.len()];
        for (&index, earned) in by_task.iter().zip(earned) {
            rewards[index] = earned?;
        }
        Ok(rewards)
    }

    /// What to tell the model before a second try, or `None` if it was right. It shows one hidden case at most.
    pub fn feedback(&self, attempt: Attempt<'_>, scratch: &mut Scratch) -> Result<Option<String>, JudgeError> {
        let examined = self.examine(attempt, scratch)?;
        let has_failed = examined.judgement.verdict != Verdict::Accepted;
        let text = has_failed.then(|| examined.feedback(scratch).text().to_string());
        // A trace that was cut short would mislead.
        heed_cancel(scratch).map(|()| text)
    }

    fn examine<'a>(&'a self, attempt: Attempt<'a>, scratch: &mut Scratch) -> Result<Examined<'a>, JudgeError> {
        // A reply with no program is never run, so nothing else would look.
        heed_cancel(scratch)?;
        let mut examined = self.judge.examine(attempt.submission().on_level(attempt.task), scratch)?;
        // A table that leaves out one standard case is never verified, and would get nearly full credit.
        if let Some(claimed) = examined.score.filter(|&score| score > 0.0 && examined.verified.is_none()) {
            let earned = self.score_on_unseen(attempt, &examined, scratch)?;
            examined.score = Some(earned.map_or(claimed, |earned| earned.min(claimed)));
        }
        Ok(examined)
    }

    /// `None` if the level has no cases but the standard ones.
    fn score_on_unseen(
        &self,
        attempt: Attempt<'_>,
        examined: &Examined<'_>,
        scratch: &mut Scratch,
    ) -> Result<Option<f64>, JudgeError> {
        let standard: HashSet<&Case> = examined.cases().iter().collect();
        let mut unseen = Vec::new();
        for seed in UNSEEN_SEEDS {
            let blank = Submission::new(None).on_level(attempt.task).with_case_seed(Some(seed));
            let drawn = self.judge.examine(blank, scratch)?;
            unseen.extend(drawn.cases().iter().filter(|case| !standard.contains(case)).cloned());
        }
        if unseen.is_empty() {
            return Ok(None);
        }
        let (unseen, settings) = (Cases::new(unseen), settings_of(examined));
        Ok(self.judge.examine(attempt.submission().on_cases(&unseen).with_settings(settings), scratch)?.score)
    }
}

fn heed_cancel(scratch: &Scratch) -> Result<(), JudgeError> {
    if scratch.is_cancelled() { Err(JudgeError::Interrupted(Status::Cancelled)) } else { Ok(()) }
}

fn settings_of(Examined { dialect, limits, .. }: &Examined<'_>) -> Settings {
    Settings {
        dialect: Some(*dialect),
        max_steps: Some(limits.max_steps().map_or(Bound::None, Bound::Of)),
        max_length: Some(Bound::Of(limits.max_length(0) as u64)),
        max_work: Some(limits.max_work().map_or(Bound::None, Bound::Of)),
    }
}
