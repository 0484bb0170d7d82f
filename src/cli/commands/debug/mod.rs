//! `strew debug`: a full-screen stepper.

mod app;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;

use strew::explain::Timeline;
use strew::judge::Case;
use strew::submission::{Judge, Submission};
use strew::verify::Gauge;
use strew::{Dialect, Scratch};

use crate::cli::error::{Exit, Result};
use crate::cli::flags::{JudgeFlags, LevelFlags, RunFlags};
use crate::cli::program_file::{ProgramFile, Watcher};
use crate::cli::report::grouped;
use crate::cli::{gauge, terminal};
use app::Debugger;

const EXAMPLES: &str = "\
Examples:
  strew debug sort.txt cabbac          on an input
  strew debug sort.txt -l basics/sort  on the level's shortest failing case";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("verify", |verify| verify.conflicts_with("input")))]
pub struct Args {
    /// The program; it is loaded again when it is saved
    file: PathBuf,
    /// The string to run it on
    #[arg(required_unless_present = "level", allow_negative_numbers = true)]
    input: Option<String>,
    #[command(flatten)]
    which: LevelFlags,
    #[command(flatten)]
    judging: JudgeFlags,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    terminal::require("debug", "without one, --trace prints every step: strew run FILE INPUT --trace")?;
    let judge = args.which.judge(packs, args.which.policy(&args.flags, args.judging))?;
    let level = judge.level().map(|at| at.level);
    let settings = args.flags.settings().or(level.map(|level| level.settings).unwrap_or_default());
    let dialect = settings
        .dialect
        .unwrap_or_else(|| if level.is_some() { Dialect::default() } else { Dialect::from_path(&args.file) });
    let file = ProgramFile::read(&args.file)?;
    let Ok((program, _)) = file.compile(dialect) else { return Ok(Exit::Fault) };
    let (input, cases, message) = match (&args.input, level) {
        (Some(input), Some(level)) => {
            (input.clone(), level.cases(judge.source(), judge.policy().draw)?.to_vec(), String::new())
        }
        (Some(input), None) => (input.clone(), Vec::new(), String::new()),
        (None, _) => first_case(&judge, &file)?,
    };
    let watcher = Watcher::new(&args.file, ProgramFile::read, &file);
    let timeline = Timeline::new(program, input, settings.limits());
    terminal::run(&mut Debugger::new(&file, watcher, timeline, cases, message))?;
    Ok(Exit::Done)
}

/// The input to open on, the cases whose answers are known, and what to say of the choice.
fn first_case(judge: &Judge, file: &ProgramFile) -> Result<(String, Vec<Case>, String)> {
    let gauge = Gauge::default();
    let submission = Submission::new(file.source.clone()).with_gauge(&gauge);
    let examined = gauge::showing(&gauge, || judge.examine(submission, &mut Scratch::new()))?;
    let (case, message) = match (examined.shortest_failure(), &examined.judgement.parse_error) {
        (Some((number, case)), _) => (case, format!("This is the shortest failing case, number {number}.")),
        (None, Some(error)) => (&examined.cases()[0], format!("This is the first case. Not judged: {error}.")),
        (None, None) => {
            let verified = examined
                .verified
                .filter(|it| it.inputs > 0)
                .map(|it| format!(", and so do {} more", grouped(it.inputs)));
            let verified = verified.unwrap_or_default();
            (&examined.cases()[0], format!("Every case passes{verified}. This is the first."))
        }
    };
    Ok((case.input.clone(), examined.cases().iter().chain([case]).cloned().collect(), message))
}
