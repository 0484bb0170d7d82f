//! All that the author of one solution is told.

use serde::Serialize;

use super::styled::{Text, Tone, toned};
use super::words::{counted, grouped};
use super::{CaseReport, Remarks};
use crate::judge::{Judgement, Verdict};

/// The verdict on one solution, and what would help to mend it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Feedback {
    /// The verdict.
    pub verdict: Verdict,
    /// The standard cases that passed, all of them having been run.
    pub cases_passed: usize,
    /// All the standard cases.
    pub cases_total: usize,
    /// The number of rules.
    pub rules: usize,
    /// The total over the cases that passed.
    pub steps: u64,
    /// The level's par, if it has one.
    pub par: Option<usize>,
    /// Errors and warnings in the source.
    pub remarks: Remarks,
    /// The shortest failing case.
    pub failing: Option<CaseReport>,
}

impl Feedback {
    pub(crate) fn new(
        judgement: &Judgement,
        par: Option<usize>,
        remarks: Remarks,
        failing: Option<CaseReport>,
    ) -> Self {
        let Judgement { verdict, cases_passed, cases_total, rules, steps, .. } = *judgement;
        Self { verdict, cases_passed, cases_total, rules, steps, par, remarks, failing }
    }

    /// The verdict and the counts.
    pub fn headline(&self) -> Text {
        let passed = format!("{} of {} passed", grouped(self.cases_passed), counted(self.cases_total, "case"));
        let title = match self.verdict {
            Verdict::Accepted => return self.praise(&passed),
            Verdict::ParseError => return toned(Tone::Bad, "Parse error:").plain(" no case was run.\n"),
            Verdict::WrongAnswer => "Wrong answer:",
            Verdict::StepLimit => "Step limit:",
            Verdict::LengthLimit => "Length limit:",
            Verdict::JudgeError => "Not judged:",
        };
        toned(Tone::Bad, title).plain(format!(" {passed}.\n"))
    }

    fn praise(&self, passed: &str) -> Text {
        let par = self.par.map(|par| format!(" (par {par})")).unwrap_or_default();
        let (rules, steps) = (counted(self.rules, "rule"), counted(self.steps, "step"));
        let text = toned(Tone::Good, "Accepted:").plain(format!(" {passed}, with {rules}{par} and {steps}.\n"));
        match self.par.and_then(|par| par.checked_sub(self.rules)) {
            Some(saved @ 1..) => {
                text.toned(Tone::Good, format!("That beats par by {}.", counted(saved, "rule"))).plain("\n")
            }
            _ => text,
        }
    }

    /// All of it: the remarks, the headline, and the failing case with its trace.
    pub fn text(&self) -> Text {
        let text = self.remarks.text(None).then(&self.headline());
        self.failing.iter().fold(text, |text, failing| text.plain("\n").then(&failing.text()))
    }
}
