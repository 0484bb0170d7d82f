//! `strew bench`: ranking and profiling solutions to one level, or ranking people across a pack.

mod leaderboard;
mod views;

use std::path::PathBuf;

use strew::rank::{self, Bench};
use strew::submission::JudgeError;
use strew::verify::Gauge;

use crate::cli::error::{Error, Exit, Result, even_if_unread};
use crate::cli::flags::{JudgeFlags, LevelFlags, RunFlags};
use crate::cli::program_file::ProgramFile;
use crate::cli::report::plot::{self, Curve};
use crate::cli::{gauge, output, source};

const EXAMPLES: &str = "\
Examples:
  strew bench -l basics/sort solutions/
  strew bench -l basics/sort mine.txt --profile
  strew bench -l basics/sort *.txt --by steps --plot steps.svg
  strew bench -p basics submissions.zip";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Rules,
    Steps,
    Time,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("level", |level| level.required_unless_present("pack")))]
pub struct Args {
    /// Solutions, or folders of them; with -p and no -l, a class's exports, for a leaderboard
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    which: LevelFlags,
    /// What to rank by
    #[arg(long, value_enum, default_value = "rules", requires = "level")]
    by: Order,
    /// Show how often each rule fires
    #[arg(long, requires = "level")]
    profile: bool,
    /// Draw steps against input length as SVG
    #[arg(long, value_name = "FILE.svg", requires = "level")]
    plot: Option<PathBuf>,
    /// The class, for a leaderboard with its names
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    roster: Option<PathBuf>,
    /// Print a line of JSON a file, or a person
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgeFlags,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    if args.which.level.is_none() {
        return leaderboard::run(args, packs);
    }
    args.plot.iter().try_for_each(|path| source::check_replaceable(path, "svg"))?;
    let judge = args.which.judge(packs, args.which.policy(&args.flags, args.judging))?;
    let level = judge.level().ok_or(JudgeError::NoTask)?.level;
    let bench = Bench::new(judge.clone())?.with_profile(args.profile);

    let mut exit = Exit::Done;
    let (mut entries, mut sources) = (Vec::new(), views::Sources::new());
    for path in
        args.files.iter().flat_map(|path| if path.is_dir() { source::files_under(path) } else { vec![path.clone()] })
    {
        match ProgramFile::read_submission(&path) {
            Ok(ProgramFile { name, source }) => {
                let gauge = Gauge::default();
                let measure = || bench.measure_with_gauge(&name, &source, &gauge);
                entries.push(gauge::showing(&gauge, measure)?);
                sources.extend(args.profile.then_some((name, source)));
            }
            Err(error) => {
                output::error(&error);
                exit = Exit::Failed;
            }
        }
    }
    if entries.is_empty() {
        return Err(Error::new("there is no solution to measure"));
    }
    let order = match args.by {
        Order::Rules => rank::Order::Rules,
        Order::Steps => rank::Order::Steps,
        Order::Time => rank::Order::Time,
    };
    rank::rank(&mut entries, order);
    let plotted = entries.iter().filter(|entry| !entry.steps_by_length.is_empty());
    let curves: Vec<_> =
        plotted.map(|it| Curve { name: it.name.clone(), points: it.steps_by_length.clone() }).collect();
    if let Some(path) = &args.plot {
        std::fs::write(path, plot::svg(&curves).map_err(Error::at(path))?).map_err(Error::at(path))?;
    }
    let written = output::print_either(args.json, |out| {
        if args.json {
            return entries.iter().try_for_each(|entry| views::write_json(out, level, entry));
        }
        views::write_report(out, level, &entries, &sources)?;
        if curves.is_empty() { Ok(()) } else { writeln!(out).and_then(|()| plot::write(out, &curves)) }
    });
    even_if_unread(written, exit.max(Exit::fault_if(entries.iter().any(|entry| entry.rank.is_none()))))
}
