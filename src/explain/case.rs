//! What went wrong on one case, and how the run got there.

use serde::Serialize;

use super::run::share_of_work;
use super::styled::{Text, Tone, plain, toned};
use super::{EndlessLoop, Excerpt, LimitMet, Run, Trace};
use crate::Scratch;

/// A case that a program fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CaseReport {
    /// The case's number, from 1.
    pub number: usize,
    /// Its input.
    pub input: String,
    /// What it should give.
    pub expected: String,
    /// What the run halted on, if it did.
    pub output: Option<String>,
    /// Otherwise, the limit that it met.
    pub limit: Option<LimitMet>,
    /// Why it would never halt, if that is proven.
    pub endless: Option<EndlessLoop>,
    /// The run in short; `None` if no rule matches the input.
    pub trace: Option<Trace>,
}

impl CaseReport {
    /// Makes `run` again, and describes it as the case with this number.
    ///
    /// That takes only a share of the limit on work. What would cost more is left out: the loop, the end of the trace,
    /// or even how the run ends.
    pub fn new(run: Run<'_>, number: usize, expected: &str, scratch: &mut Scratch) -> Self {
        let Some((outcome, _)) = run.engine.run_within(run.input, run.limits, share_of_work(run.limits), scratch)
        else {
            return Self::unfinished(run, number, expected, scratch);
        };
        let limit = LimitMet::of(&outcome, run.limits, run.input.len());
        let endless = limit.and_then(|_| run.endless_loop(scratch));
        let trace = (limit.is_some() || outcome.steps != Some(0))
            .then(|| run.short_trace(outcome.steps.unwrap_or(0), endless.as_ref(), scratch));
        let (input, expected) = (run.input.to_owned(), expected.to_owned());
        Self { number, input, expected, output: outcome.output, limit, endless, trace }
    }

    /// Describes `run` as the case at which the submission's work ran out. It takes only the first few steps.
    pub fn out_of_work(run: Run<'_>, number: usize, expected: &str, scratch: &mut Scratch) -> Self {
        let limit = run.limits.max_work().map(|max_work| LimitMet::Work { max_work });
        Self { limit, ..Self::unfinished(run, number, expected, scratch) }
    }

    fn unfinished(run: Run<'_>, number: usize, expected: &str, scratch: &mut Scratch) -> Self {
        let (input, expected, trace) = (run.input.to_owned(), expected.to_owned(), Some(run.trace_head(scratch)));
        Self { number, input, expected, output: None, limit: None, endless: None, trace }
    }

    /// What was expected and what came, each with the part marked in which they differ. `None` at a limit.
    pub fn difference(&self) -> Option<[Excerpt; 2]> {
        Some(Excerpt::differences(&self.expected, self.output.as_ref()?))
    }

    /// The input, and what was expected beside what came, with the difference marked.
    pub fn facts(&self) -> Text {
        let heading = format!("The shortest failing case is number {}:", self.number);
        let mut text = toned(Tone::Strong, heading).plain("\n  input     ").then(&Text::quoted(&self.input));
        if let Some([expected, output]) = self.difference() {
            text = text.plain("\n  expected  \"").then(&expected.text(Tone::Good));
            text = text.plain("\"\n  actual    \"").then(&output.text(Tone::Bad));
            text = text.plain("\"\n             ").then(&output.underline(Tone::Bad));
        } else {
            text = text.plain("\n  expected  ").then(&Text::quoted(&self.expected));
            let unknown = plain("not known: the run was cut short, or costs too much to make again");
            text = text.plain("\n  actual    ").then(&self.limit.map_or(unknown, |it| it.text()));
        }
        if let Some(endless) = &self.endless {
            text = text.plain("\n            ").toned(Tone::Bad, endless.to_string());
        }
        text.plain("\n")
    }

    /// The [facts](CaseReport::facts), and under them the trace.
    pub fn text(&self) -> Text {
        let trace = self.trace.as_ref().map_or_else(|| plain("No rule matches this input.\n"), Trace::text);
        self.facts().plain("\n").then(&trace)
    }
}
