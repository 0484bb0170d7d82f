//! The verdict on what is in a level's editor.

use serde::Serialize;
use strew::Scratch;
use strew::explain::{CaseReport, Span};
use strew::judge::Verdict;
use strew::pack::progress::Pass;
use strew::text::Source;

use crate::Result;
use crate::editing::{self, RemarksView};
use crate::packs::{Place, Shelf};
use crate::strip::Strip;

#[derive(Serialize)]
pub struct VerdictView {
    verdict: Verdict,
    /// The verdict in a word or two, and then the rest of what the command line says of it.
    title: String,
    summary: String,
    cases_passed: usize,
    cases_total: usize,
    remarks: RemarksView,
    failing: Option<FailingView>,
    pass: Option<Pass>,
}

#[derive(Serialize)]
struct FailingView {
    input: String,
    input_strip: Strip,
    expected_strip: Strip,
    output_strip: Option<Strip>,
    /// Why there is no output.
    cause: Option<String>,
}

impl FailingView {
    fn of(report: CaseReport) -> Self {
        let difference = report.difference().map(|excerpts| excerpts.each_ref().map(Strip::of_excerpt));
        let (expected_strip, output_strip) = match difference {
            Some([expected, output]) => (expected, Some(output)),
            None => (Strip::shortened(&report.expected), None),
        };
        let cause = report.endless.map(|it| it.to_string()).or(report.limit.map(|it| it.text().to_string()));
        let input_strip = Strip::shortened(&report.input);
        Self { input: report.input, input_strip, expected_strip, output_strip, cause }
    }
}

pub fn judge(shelf: &mut Shelf, at: &Place, source: &str) -> Result<VerdictView> {
    let scratch = &mut Scratch::new();
    let examined = shelf.judge(at)?.examine(Source::new(source), scratch)?;
    let feedback = examined.feedback(scratch);
    let headline = feedback.headline();
    let title = if let [Span::Words(_, title), ..] = headline.spans() { title.as_str() } else { "" };
    Ok(VerdictView {
        verdict: feedback.verdict,
        title: title.trim_end_matches(':').to_owned(),
        summary: headline.to_string()[title.len()..].trim().replace('\n', " "),
        cases_passed: feedback.cases_passed,
        cases_total: feedback.cases_total,
        remarks: editing::remarks(&feedback.remarks, source),
        failing: feedback.failing.map(FailingView::of),
        pass: Pass::of(source, &examined.judgement),
    })
}
