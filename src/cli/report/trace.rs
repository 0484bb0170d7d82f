//! A run, a line a step.

use std::io::{self, Write};

use strew::{Engine, Limits, Program, Runaway, Scratch, Step, Stepper};

use super::excerpt::{Excerpt, clipped, shortened};
use super::table::width;
use super::{counted, grouped};
use crate::cli::output::{FAINT, NOTICE, STRONG, paint};
use crate::cli::replay;

/// The steps shown at the start and at the end of a long run.
const HEAD: u64 = 6;
const TAIL: u64 = 4;
/// The most steps of a loop that are shown.
const ROUND: u64 = 10;
/// Steps that are left out must still be taken, one by one.
const MOST_PASSED_OVER: u64 = 50_000_000;
const RULE_WIDTH: usize = 20;

/// One input under one program.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub program: &'a Program,
    pub engine: &'a Engine,
    pub input: &'a str,
    pub limits: Limits,
}

struct Tracer<'a> {
    out: &'a mut dyn Write,
    program: &'a Program,
    stepper: Stepper<'a>,
    /// Each rule, cut to fit its column.
    labels: Vec<String>,
    column: usize,
}

impl Run<'_> {
    fn tracer<'a>(&'a self, out: &'a mut dyn Write, scratch: &'a mut Scratch) -> io::Result<Tracer<'a>> {
        let label = |line| clipped(line, RULE_WIDTH);
        let labels: Vec<String> = self.program.to_string().lines().filter(|line| !line.is_empty()).map(label).collect();
        let column = labels.iter().map(|label| width(label)).fold("rule".len(), usize::max);
        writeln!(out, "{}", paint(STRONG, format!("{:>7}  {:>4}  {:column$}  string", "step", "line", "rule")))?;
        let stepper = self.engine.stepper(self.input, self.limits, scratch);
        Ok(Tracer { out, program: self.program, stepper, labels, column })
    }

    /// Every step. With no limit on steps, a proven loop is shown for one round.
    pub fn write_full(&self, out: &mut dyn Write, scratch: &mut Scratch) -> io::Result<()> {
        let endless = self.limits.max_steps().is_none().then(|| self.engine.runaway(self.input, self.limits, scratch));
        let mut tracer = self.tracer(out, scratch)?;
        tracer.show(endless.flatten().map_or(u64::MAX, |runaway| runaway.first_step - 1 + runaway.period))?;
        tracer.finish()
    }

    /// The start and the end of a run of `steps` steps; or its start and one round of its loop.
    pub fn write_short(
        &self,
        out: &mut dyn Write,
        steps: u64,
        runaway: Option<&Runaway>,
        scratch: &mut Scratch,
    ) -> io::Result<()> {
        let mut tracer = self.tracer(out, scratch)?;
        let tail_start = runaway.map_or(steps.saturating_sub(TAIL), |runaway| runaway.first_step - 1);
        if tail_start > HEAD + 1 {
            tracer.show(HEAD)?;
            tracer.remark(&format!("{} left out; --trace shows them", counted(tail_start - HEAD, "step")))?;
            if tail_start > MOST_PASSED_OVER {
                return Ok(());
            }
            tracer.stepper.nth((tail_start - HEAD - 1) as usize);
        } else {
            tracer.show(tail_start)?;
        }
        match runaway {
            Some(runaway) => {
                if tail_start > 0 {
                    tracer.remark("the loop begins:")?;
                }
                tracer.show(if runaway.period == 1 { 2 } else { runaway.period.min(ROUND) })?;
                tracer.remark("and so on for ever")
            }
            None => tracer.show(TAIL).and_then(|()| tracer.finish()),
        }
    }
}

impl Tracer<'_> {
    fn show(&mut self, count: u64) -> io::Result<()> {
        let mut text = self.stepper.text();
        for _ in 0..count {
            let Some(Step { rule: index, position, .. }) = self.stepper.next() else { break };
            let Some(rule) = self.program.rule(index) else { break };
            let Excerpt { before, marked, after } = Excerpt::new(&text, replay::matched(rule, position));
            let (step, label) = (grouped(self.stepper.steps()), &self.labels[index]);
            let (padding, marked) = (" ".repeat(self.column - width(label)), paint(NOTICE, format!("‹{marked}›")));
            writeln!(self.out, "{step:>7}  {:>4}  {label}{padding}  {before}{marked}{after}", rule.line)?;
            replay::apply(&mut text, rule, position);
        }
        Ok(())
    }

    fn remark(&mut self, remark: &str) -> io::Result<()> {
        writeln!(self.out, "{}", paint(FAINT, format!("{:>7}  {remark}", "…")))
    }

    fn finish(&mut self) -> io::Result<()> {
        let ending = match self.stepper.status() {
            Some(strew::Status::Halted) => "halts",
            Some(_) => "limit",
            None => return self.remark("and so on for ever"),
        };
        let line =
            format!("{ending:>7}  {:4}  {:column$}  {}", "", "", shortened(&self.stepper.text()), column = self.column);
        writeln!(self.out, "{}", line.trim_end())
    }
}
