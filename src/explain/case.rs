//! What went wrong on one case, and how the run got there.

use serde::Serialize;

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
    pub fn new(run: Run<'_>, number: usize, expected: &str, scratch: &mut Scratch) -> Self {
        let outcome = run.outcome(scratch);
        let limit = LimitMet::of(&outcome, run.limits, run.input.len());
        let endless = limit.and_then(|_| run.endless_loop(scratch));
        let trace = (limit.is_some() || outcome.steps != Some(0))
            .then(|| run.short_trace(outcome.steps.unwrap_or(0), endless.as_ref(), scratch));
        let (input, expected) = (run.input.to_owned(), expected.to_owned());
        Self { number, input, expected, output: outcome.output, limit, endless, trace }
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
            text =
                text.plain("\n  actual    ").then(&self.limit.map_or(plain("the run was cut short"), |it| it.text()));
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
