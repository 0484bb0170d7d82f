//! The verdict on one solution.

use std::io::{self, Write};

use strew::judge::{Judgement, Verdict};
use strew::{Scratch, Status};

use super::excerpt::{differences, quoted};
use super::limits::{describe_limit, describe_runaway};
use super::trace::Run;
use super::{counted, grouped};
use crate::cli::output::{BAD, GOOD, STRONG, paint};

pub fn title(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "Accepted",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::StepLimit => "Step limit",
        Verdict::LengthLimit => "Length limit",
        Verdict::ParseError => "Parse error",
        _ => "Not judged",
    }
}

pub fn write_headline(out: &mut dyn Write, judgement: &Judgement, par: Option<usize>) -> io::Result<()> {
    let (passed, total) = (grouped(judgement.cases_passed), counted(judgement.cases_total, "case"));
    match judgement.verdict {
        Verdict::Accepted => {
            let par = par.map(|par| format!(" (par {par})")).unwrap_or_default();
            let (rules, steps) = (counted(judgement.rules, "rule"), counted(judgement.steps, "step"));
            writeln!(out, "{} {passed} of {total} passed, with {rules}{par} and {steps}.", paint(GOOD, "Accepted:"))
        }
        Verdict::ParseError => writeln!(out, "{} no case was run.", paint(BAD, "Parse error:")),
        verdict => writeln!(out, "{} {passed} of {total} passed.", paint(BAD, format!("{}:", title(verdict)))),
    }
}

/// What went wrong on the case with this index, and how the run got there.
pub fn write_failure(
    out: &mut dyn Write,
    run: Run<'_>,
    (index, expected): (usize, &str),
    full_trace: bool,
) -> io::Result<()> {
    let mut scratch = Scratch::new();
    let outcome = run.engine.run(run.input, run.limits, &mut scratch);
    writeln!(out, "\n{}", paint(STRONG, format!("The shortest failing case is number {}:", index + 1)))?;
    writeln!(out, "  input     {}", quoted(run.input))?;
    if let Some(output) = &outcome.output {
        let [expected, output] = differences(expected, output);
        writeln!(out, "  expected  \"{}\"", expected.painted(GOOD))?;
        writeln!(out, "  actual    \"{}\"", output.painted(BAD))?;
        writeln!(out, "             {}", output.underline(BAD))?;
    } else {
        writeln!(out, "  expected  {}", quoted(expected))?;
        writeln!(
            out,
            "  actual    {}",
            describe_limit(&outcome, run.limits.max_length(run.input.len())).unwrap_or_default()
        )?;
    }
    let runaway =
        (outcome.status != Status::Halted).then(|| run.engine.runaway(run.input, run.limits, &mut scratch)).flatten();
    if let Some(runaway) = &runaway {
        writeln!(out, "            {}", paint(BAD, describe_runaway(runaway, run.program)))?;
    }
    writeln!(out)?;
    match outcome.steps {
        Some(0) if outcome.status == Status::Halted => writeln!(out, "No rule matches this input."),
        _ if full_trace => run.write_full(out, &mut scratch),
        steps => run.write_short(out, steps.unwrap_or(0), runaway.as_ref(), &mut scratch),
    }
}
