//! `strew` with no command: the packs, a level's task, and judging a solution.

mod judge;
mod views;

use std::path::PathBuf;

use crate::cli::error::{Error, Exit, Result};
use crate::cli::flags::{LevelFlags, RunFlags};
use crate::cli::{output, workspace};

pub const EXAMPLES: &str = "\
Examples:
  strew                                list the packs, with each one's first code
  strew -p basics                      one pack
  strew -l basics/replace              a level's task and examples
  strew -l basics/replace answer.txt   judge a solution";

const EXAMPLE_COUNT: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// A solution to judge on the level; - is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    which: LevelFlags,
    /// Print the result as a line of JSON
    #[arg(long, requires = "file")]
    json: bool,
    /// Show every step of the shortest failing case, or of the first case on a pass
    #[arg(long, requires = "file", conflicts_with = "json")]
    trace: bool,
    #[arg(long, hide = true)]
    show_codes: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    let catalog = workspace::catalog(packs)?;
    match (&args.which.level, &args.file, &args.which.pack) {
        (None, Some(file), _) => {
            let message = format!("`{}` is not a command, and judging a file needs a level", file.display());
            return Err(Error::hinted(message, "use `strew -l LEVEL FILE`, or see `strew --help`"));
        }
        (None, None, None) => output::print(|out| views::write_packs(out, &catalog, args.show_codes))?,
        (None, None, Some(pack)) => {
            let pack = catalog.pack(pack)?;
            output::print(|out| views::write_pack(out, pack, args.show_codes))?;
        }
        (Some(level), file, pack) => {
            let (pack, level) = workspace::find_level(&catalog, pack.as_deref(), level)?;
            if let Some(file) = file {
                return judge::run(args, pack, level, file);
            }
            let examples = workspace::generator().examples(level, args.which.cases.draw(), EXAMPLE_COUNT)?;
            output::print(|out| views::write_level(out, pack, level, &examples))?;
        }
    }
    Ok(Exit::Done)
}
