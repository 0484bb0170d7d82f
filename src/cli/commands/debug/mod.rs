//! `strew debug`: a full-screen stepper.

mod app;
mod timeline;
mod view;

use std::path::PathBuf;

use strew::judge::{Coverage, judge};
use strew::{Dialect, Program, Scratch};

use crate::cli::error::{Error, Exit, Result};
use crate::cli::flags::{LevelFlags, RunFlags};
use crate::cli::report::diagnostics::tell_errors;
use crate::cli::source::{Source, Watcher};
use crate::cli::{terminal, workspace};
use app::Debugger;
use timeline::Timeline;

const EXAMPLES: &str = "\
Examples:
  strew debug sort.txt cabbac          on an input
  strew debug sort.txt -l basics/sort  on the level's shortest failing case";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program; it is loaded again when it is saved
    file: PathBuf,
    /// The string to run it on
    #[arg(required_unless_present = "level", allow_negative_numbers = true)]
    input: Option<String>,
    #[command(flatten)]
    which: LevelFlags,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    terminal::require("debug", "without one, --trace prints every step: strew run FILE INPUT --trace")?;
    let catalog = workspace::catalog(packs)?;
    let level = args.which.find(&catalog)?.map(|(_, level)| level);
    let settings = args.flags.settings().or(level.map(|level| level.settings).unwrap_or_default());
    let dialect = settings
        .dialect
        .unwrap_or_else(|| if level.is_some() { Dialect::default() } else { Dialect::from_path(&args.file) });
    let source = Source::read(&args.file, Program::MAX_BYTES)?;
    let program = match Program::parse(&source.bytes, dialect) {
        Ok(program) => program,
        Err(error) => {
            tell_errors(&source, &error);
            return Ok(Exit::Fault);
        }
    };
    let cases = level.map(|level| workspace::generator().cases(level, args.which.cases.draw())).transpose()?;
    let (input, message) = match (&args.input, &cases) {
        (Some(input), _) => (input.clone(), String::new()),
        (None, Some(cases)) => {
            match judge(&program, cases, settings.limits(), Coverage::All, &mut Scratch::new()).shortest_failure {
                Some(index) => {
                    (cases[index].input.clone(), format!("This is the shortest failing case, number {}.", index + 1))
                }
                None => (cases[0].input.clone(), "Every case passes. This is the first.".to_owned()),
            }
        }
        (None, None) => return Err(Error::new("give an input, or a level with -l")),
    };
    let watcher = Watcher::new(&args.file, Program::MAX_BYTES, &source);
    let timeline = Timeline::new(program, input, settings.limits());
    terminal::run(&mut Debugger::new(&source, watcher, timeline, cases, message))?;
    Ok(Exit::Done)
}
