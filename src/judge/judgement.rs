//! What judging gives back.

use super::cases::Case;
use crate::outcome::Pass;
use crate::{Outcome, ParseError, Status};

/// What a submission comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every case gave its expected output.
    Accepted,
    /// A case halted on another string.
    WrongAnswer,
    /// A case ran out of steps, or the submission out of work.
    StepLimit,
    /// A case grew too long.
    LengthLimit,
    /// The source is not a program, or is too large to judge.
    ParseError,
    /// It could not be judged, through no fault of the program.
    JudgeError,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: &[Self] =
        &[Self::Accepted, Self::WrongAnswer, Self::StepLimit, Self::LengthLimit, Self::ParseError, Self::JudgeError];

    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::StepLimit => "step_limit",
            Self::LengthLimit => "length_limit",
            Self::ParseError => "parse_error",
            Self::JudgeError => "judge_error",
        }
    }

    /// The verdict on a case that did not pass, and whose run ended with `status`.
    pub(crate) fn of_failure(status: Status) -> Self {
        match status {
            Status::Halted => Self::WrongAnswer,
            Status::StepLimit => Self::StepLimit,
            Status::LengthLimit => Self::LengthLimit,
            Status::Cancelled | Status::OutOfMemory => Self::JudgeError,
        }
    }
}

/// A case that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its number, from 1.
    pub number: usize,
    /// The case.
    pub case: Case,
    /// What the program gave; `None` at a limit.
    pub output: Option<String>,
}

/// The result of judging one program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// That of the lowest-numbered failing case, if there is one.
    pub verdict: Verdict,
    /// The cases that passed, among those that were run.
    pub cases_passed: usize,
    /// All the cases.
    pub cases_total: usize,
    /// The number of rules; 0 if there is no program.
    pub rules: usize,
    /// The total over the cases that passed.
    pub steps: u64,
    /// The most that one passing case took.
    pub worst_steps: u64,
    /// The greatest over the cases that passed.
    pub peak_length: usize,
    /// The work of the cases that were run, each counted once. If it ran out, this is the limit.
    pub work: u64,
    /// Whether the verdict is [`Verdict::StepLimit`] because the work ran out, at the case that is the `failure`.
    ///
    /// Wherever the work runs out, that case and all later ones count as not passed. But an earlier failure keeps its
    /// verdict, and this is then false.
    pub is_out_of_work: bool,
    /// The lowest-numbered failing case.
    pub failure: Option<Failure>,
    /// The index of the failing case with the shortest input, among those that were run.
    pub shortest_failure: Option<usize>,
    /// Why the verdict is [`Verdict::ParseError`].
    pub parse_error: Option<ParseError>,
    /// [`Status::Cancelled`] or [`Status::OutOfMemory`], if that is what ended the judging. The verdict is then
    /// [`Verdict::JudgeError`], and no case counts as passed or as failed.
    pub interruption: Option<Status>,
}

impl Judgement {
    pub(crate) fn blank(verdict: Verdict, cases_total: usize) -> Self {
        Self {
            verdict,
            cases_passed: 0,
            cases_total,
            rules: 0,
            steps: 0,
            worst_steps: 0,
            peak_length: 0,
            work: 0,
            is_out_of_work: false,
            failure: None,
            shortest_failure: None,
            parse_error: None,
            interruption: None,
        }
    }

    pub(super) fn credit(&mut self, Pass { steps, peak_length }: Pass, times: usize) {
        self.cases_passed += times;
        self.steps = self.steps.saturating_add(steps.saturating_mul(times as u64));
        self.worst_steps = self.worst_steps.max(steps);
        self.peak_length = self.peak_length.max(peak_length);
    }
}

/// How one case went, from [`judge_each`](super::judge_each).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CaseResult {
    /// The verdict on this case alone.
    pub verdict: Verdict,
    /// The run on its input.
    pub outcome: Outcome,
}
