//! `strew batch`: many submissions.

mod fingerprint;
mod journal;
mod progress;
mod results_file;
mod sources;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use strew::batch::{Batch, BatchError, Format, Options, Summary};
use strew::judge::{Coverage, Verdict};
use strew::pack::Level;

use crate::cli::error::{Error, Exit, Result};
use crate::cli::flags::{LevelFlags, RunFlags};
use crate::cli::report::{self, counted};
use crate::cli::{output, workspace};
use results_file::ResultsFile;

const EXAMPLES: &str = "\
Examples:
  strew batch answers.jsonl --extract-code --output results.jsonl
  strew batch homework/ -l basics/sort --all-cases --format csv > grades.csv
  echo '{\"level\":\"basics/replace\",\"program\":\"a=b\"}' | strew batch";

/// The closing table names this many levels; `strew summarize` names them all.
const MOST_LEVELS_SHOWN: usize = 60;

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatFlag {
    #[value(alias = "jsonl")]
    Json,
    Csv,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of JSON Lines, or folders of programs [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    which: LevelFlags,
    /// The number of threads that judge [default: one a core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Go on after a submission's first failing case, for partial credit
    #[arg(long)]
    all_cases: bool,
    /// Take the program from the last fenced code block, where there is one
    #[arg(long)]
    extract_code: bool,
    /// How results are written [default: csv if --output ends in .csv, and otherwise json]
    #[arg(long, value_enum)]
    format: Option<FormatFlag>,
    /// Write results to a new file, with FILE.resume beside it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Carry on from the results that --output already holds
    #[arg(long, requires = "output")]
    resume: bool,
    /// Overwrite --output if it exists
    #[arg(long, requires = "output", conflicts_with = "resume")]
    force: bool,
    /// Show neither the progress bar nor the closing table
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    flags: RunFlags,
}

impl Args {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        options.pack.clone_from(&self.which.pack);
        (options.draw, options.settings) = (self.which.cases.draw(), self.flags.settings());
        options.coverage = if self.all_cases { Coverage::All } else { Coverage::FirstFailure };
        options.extract_code = self.extract_code;
        options.format = match self.format {
            Some(FormatFlag::Csv) => Format::Csv,
            None if self.output.as_ref().is_some_and(|path| path.extension().is_some_and(|it| it == "csv")) => {
                Format::Csv
            }
            _ => Format::Json,
        };
        options
    }
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    let (catalog, generator) = (workspace::catalog(packs)?, workspace::generator());
    let mut options = args.options();
    // An unknown level is refused before any file is made.
    let is_unique = |name: &&String| catalog.level(name, None).is_ok();
    let name = |level: &Level| [&level.path, &level.code].into_iter().find(is_unique).unwrap_or(&level.path).clone();
    options.level = args.which.find(&catalog)?.map(|(_, level)| name(level));
    let sources = sources::list(&args.paths, args.output.as_deref())?;
    let (mut earlier, mut journal) = (Summary::bounded(), None);
    let mut out: Box<dyn Write> = match &args.output {
        None => Box::new(io::stdout().lock()),
        Some(path) if path.metadata().is_ok_and(|it| !it.is_file()) => {
            Box::new(std::fs::File::options().write(true).open(path).map_err(Error::at(path))?)
        }
        Some(path) => {
            let fingerprint = fingerprint::take(&sources, &catalog, &options)?;
            let results = ResultsFile::open(path, args, &fingerprint, options.format)?;
            (earlier, journal) = (results.earlier, Some(results.journal));
            Box::new(results.file)
        }
    };
    options.skip = earlier.total().results();

    let bar = progress::bar(&sources, options.skip, args);
    let inputs = sources.into_iter().map(|source| source.into_input(journal.as_ref())).collect::<Result<_>>()?;
    let outcome = Batch::new(&catalog, &generator, options)?.run(inputs, &mut out, |more| bar.inc(more));
    bar.finish_and_clear();
    let mut summary = outcome.map_err(|error| match (error, &args.output) {
        (BatchError::Output(error), None) => error.into(),
        (BatchError::Output(error), Some(path)) => {
            Error::hinted(Error::at(path)(error), "when there is room again, add --resume to carry on")
        }
        (error, _) => Error::new(error),
    })?;
    summary.merge(&earlier, str::to_owned);
    let summary = report::summary::by_path(&summary, &catalog);

    if !args.quiet {
        output::tell(|out| report::summary::write(out, &summary, &[], MOST_LEVELS_SHOWN));
    }
    match summary.total().count(Verdict::JudgeError) {
        0 => Ok(Exit::Done),
        errors => Err(Error::hinted(
            format!("{} could not be judged", counted(errors, "submission")),
            if summary.total().samples() == 0 && args.paths.iter().any(|path| path.is_file()) {
                "a file is read as JSON Lines, and programs are given by their folder; each result has its cause"
            } else {
                "each has the verdict judge_error, and the cause in its result"
            },
        )),
    }
}
