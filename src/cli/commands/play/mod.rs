//! `strew` with no command: the packs, a level's task, and judging a solution.

mod judge;
mod recall;
mod views;

use std::path::PathBuf;

use strew::pack::Level;

use crate::cli::error::{Error, Exit, Result};
use crate::cli::flags::{JudgeFlags, LevelFlags, RunFlags};
use crate::cli::output;

pub const EXAMPLES: &str = "\
Examples:
  strew                                list the packs, with each one's first code
  strew -p basics                      one pack
  strew -l basics/replace              a level's task and examples
  strew -l basics/replace answer.txt   judge a solution";

#[derive(clap::Args)]
#[command(mut_arg("verify", |verify| verify.requires("file")), mut_arg("max_work", |work| work.requires("file")))]
pub struct Args {
    /// A solution to judge on the level; - is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    which: LevelFlags,
    /// Print the result as a line of JSON
    #[arg(long, requires = "file")]
    json: bool,
    /// Show every step of the shortest failing case, or of a short case on a pass
    #[arg(long, requires = "file", conflicts_with = "json")]
    trace: bool,
    /// Judge again each time the file is saved
    #[arg(long, requires = "file")]
    watch: bool,
    /// Give a score from 0 to 1, for the cases that the solution passes by its own merit
    #[arg(long, requires = "file")]
    partial_credit: bool,
    /// Leave your progress as it is, as when the solution is someone else's
    #[arg(long, requires = "file")]
    no_save: bool,
    /// Show the level's next hint, or its first N
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, requires = "level", conflicts_with = "file")]
    hint: Option<Option<usize>>,
    /// Print your remembered solution with the fewest rules
    #[arg(long, requires = "level", conflicts_with_all = ["file", "hint"])]
    solution: bool,
    #[arg(long, hide = true)]
    show_codes: bool,
    #[command(flatten)]
    judging: JudgeFlags,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    let mut policy = args.which.policy(&args.flags, args.judging);
    policy.partial_credit = args.partial_credit;
    let judge = args.which.judge(packs, policy)?;
    match (judge.level(), &args.file, judge.pack()) {
        (None, Some(file), _) => {
            let message = format!("`{}` is not a command, and judging a file needs a level", file.display());
            let hint = match judge.catalog().resolve(&file.to_string_lossy(), None) {
                Ok(at) => format!("to open that level, use `strew -l {}`", at.level.code),
                Err(_) => "use `strew -l LEVEL FILE`, or see `strew --help`".to_owned(),
            };
            return Err(Error::hinted(message, hint));
        }
        (None, None, None) => {
            output::print(|out| views::write_packs(out, judge.catalog(), &recall::progress(&judge), args.show_codes))?
        }
        (None, None, Some(pack)) => {
            output::print(|out| views::write_pack(out, pack, &recall::progress(&judge), args.show_codes))?;
        }
        (Some(at), Some(file), _) => return judge::run(args, &judge, at, file),
        (Some(at), None, _) => {
            if let Some(count) = args.hint {
                return recall::hints(at, count);
            }
            if args.solution {
                return recall::solution(&judge, at);
            }
            // A task that is told by its examples needs them all.
            let count = if at.level.is_generated() { usize::MAX } else { Level::EXAMPLES };
            let examples = at.level.examples(judge.source(), judge.policy().draw, count)?;
            output::print(|out| views::write_level(out, at, &recall::progress(&judge), &examples))?;
        }
    }
    Ok(Exit::Done)
}
