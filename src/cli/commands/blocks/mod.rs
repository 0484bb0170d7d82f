//! `strew blocks`: the puzzle in which the player chooses the move.

mod check;
mod generate;
mod level_file;
mod play;
mod screen;
mod solve;

use strew::games::blocks::solver::{DEFAULT_BUDGET, MOST_BUDGET};

use crate::cli::error::{Exit, Result};
use crate::cli::report::counted;

const EXAMPLES: &str = "\
Examples:
  strew blocks                                play on from where you stopped
  strew blocks play --endless                 play new levels for ever
  strew blocks generate --seed 7 > mine.json  make a level
  strew blocks solve mine.json                show its shortest solutions
  strew blocks check mine.json                find its faults";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play, full screen, with keyboard or mouse (the default)
    Play(play::Args),
    /// Find a shortest solution for each row, or show that there is none
    Solve(solve::Args),
    /// Name each bad level of a file, and say why
    Check(check::Args),
    /// Write a file of new levels
    Generate(generate::Args),
}

#[derive(Clone, Copy, clap::Args)]
struct Budget {
    /// The most positions to search for one row; past it the answer is "unknown"
    #[arg(long = "budget", value_name = "N", default_value_t = DEFAULT_BUDGET, display_order = 50)]
    #[arg(value_parser = count_up_to(MOST_BUDGET))]
    positions: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { positions: DEFAULT_BUDGET }
    }
}

impl Budget {
    fn ran_out(self) -> String {
        format!("the search stopped at {}; --budget raises that", counted(self.positions, "position"))
    }
}

fn count_up_to(most: usize) -> clap::builder::RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.command {
        None => play::run(&play::Args::default()),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Generate(args)) => generate::run(args),
    }
}
