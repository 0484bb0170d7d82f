//! `strew bench`: ranking and profiling solutions to one level.

mod entry;
mod views;

use std::path::PathBuf;

use strew::Program;

use crate::cli::error::{Error, Exit, Result, even_if_unread};
use crate::cli::flags::{LevelFlags, RunFlags};
use crate::cli::report::plot::{self, Curve};
use crate::cli::source::{self, Source};
use crate::cli::{output, workspace};
use entry::{Bench, Entry};

const EXAMPLES: &str = "\
Examples:
  strew bench -l basics/sort solutions/
  strew bench -l basics/sort mine.txt --profile
  strew bench -l basics/sort *.txt --by steps --plot steps.svg";

const FRESH_CASES: usize = 1000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Rules,
    Steps,
    Time,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("level", |level| level.required(true)))]
pub struct Args {
    /// Solutions, or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    which: LevelFlags,
    /// What to rank by
    #[arg(long, value_enum, default_value = "rules")]
    by: Order,
    /// Show how often each rule fires
    #[arg(long)]
    profile: bool,
    /// Draw steps against input length as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Print a line of JSON a file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    args.plot.iter().try_for_each(|path| source::check_replaceable(path, "svg"))?;
    let catalog = workspace::catalog(packs)?;
    let (_, level) = args.which.find(&catalog)?.ok_or_else(|| Error::new("name a level with -l"))?;
    let draw = args.which.cases.draw();
    let cases = workspace::generator().cases(level, draw)?;
    let fresh =
        (!level.fixed_cases).then(|| workspace::quiet_generator().cases(level, draw.fresh(1).with_count(FRESH_CASES)));
    let fresh = fresh.and_then(|fresh| fresh.map_err(|error| output::warn(format!("no fresh cases: {error}"))).ok());
    let bench = Bench { cases, fresh, settings: args.flags.settings().or(level.settings), profile: args.profile };

    let mut exit = Exit::Done;
    let mut entries = Vec::new();
    for path in
        args.files.iter().flat_map(|path| if path.is_dir() { source::files_under(path) } else { vec![path.clone()] })
    {
        match Source::read_start(&path, Program::MAX_SUBMISSION_BYTES) {
            Ok(source) => entries.push(bench.measure(source)),
            Err(error) => {
                output::error(&error);
                exit = Exit::Failed;
            }
        }
    }
    if entries.is_empty() {
        return Err(Error::new("there is no solution to measure"));
    }
    rank(&mut entries, args.by);
    let curves: Vec<Curve> = entries.iter().filter_map(Entry::curve).collect();
    if let Some(path) = &args.plot {
        std::fs::write(path, plot::svg(&curves).map_err(Error::at(path))?).map_err(Error::at(path))?;
    }
    let written = output::print_either(args.json, |out| match args.json {
        true => entries.iter().try_for_each(|entry| views::write_json(out, level, entry)),
        false => views::write_report(out, level, &bench, &entries, &curves),
    });
    even_if_unread(written, exit.max(Exit::fault_if(entries.iter().any(|entry| entry.rank.is_none()))))
}

/// Sorts the entries, with those that cannot be ranked last. Equals share a rank.
fn rank(entries: &mut [Entry], order: Order) {
    let scores = |entry: &Entry| (entry.judgement.rules as u64, entry.judgement.steps);
    let key = |entry: &Entry| {
        let (rules, steps) = scores(entry);
        entry.is_correct().then_some(match order {
            Order::Rules => (rules, steps),
            Order::Steps => (steps, rules),
            Order::Time => (entry.nanoseconds.unwrap_or(u64::MAX), rules),
        })
    };
    entries.sort_by_key(|entry| (!entry.is_correct(), key(entry)));
    let ranked: Vec<_> = entries.iter().filter_map(|entry| Some((key(entry)?, scores(entry)))).collect();
    for (entry, &(key, (rules, steps))) in entries.iter_mut().zip(&ranked) {
        entry.rank = Some(ranked.partition_point(|other| other.0 < key) + 1);
        entry.unbeaten =
            !ranked.iter().any(|&(_, other)| other.0 <= rules && other.1 <= steps && other != (rules, steps));
    }
}
