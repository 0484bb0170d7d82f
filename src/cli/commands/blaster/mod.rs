//! `strew blaster`: a full-screen game for practising regular expressions.

mod app;
mod best;
mod help;
mod view;

use strew::games::blaster::{Game, Length, Pattern};

use crate::cli::error::{Error, Exit, Result};
use crate::cli::flags::fresh_seed;
use crate::cli::report::counted;
use crate::cli::report::excerpt::clipped;
use crate::cli::{output, terminal};
use app::Blaster;
use best::Best;

const EXAMPLES: &str = r"Examples:
  strew blaster                    play; F1 shows the rules, Esc quits
  strew blaster -l 12 --seed 7     the same game each time, with strings of 12 characters
  strew blaster --score '(ab)\1'   what a regex is worth";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The strings' length, from 1 to 50 [default: 4 at first, and growing]
    #[arg(short, long, value_name = "N")]
    length: Option<Length>,
    /// Repeat a game [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the points of all a regex's signs, and do not play
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, conflicts_with_all = ["length", "seed"])]
    score: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(regex) = &args.score {
        return print_points(regex);
    }
    terminal::require("blaster", "without one, --score REGEX prints what a regex is worth")?;
    let mut blaster = Blaster::new(Game::new(args.seed.unwrap_or_else(fresh_seed), args.length), Best::recall());
    terminal::run(&mut blaster)?;

    let Blaster { game, best, .. } = &blaster;
    best.trouble.iter().for_each(output::warn);
    let rounds = counted(game.round().number - usize::from(!game.is_over()), "round");
    let length = game.length().map(|length| format!(" -l {}", length.get())).unwrap_or_default();
    output::print(|out| {
        writeln!(out, "Score {} after {rounds}. Best {}.", game.score(), best.score)?;
        writeln!(out, "The same game again: strew blaster --seed {}{length}", game.seed())
    })?;
    Ok(Exit::Done)
}

fn print_points(regex: &str) -> Result<Exit> {
    match Pattern::new(regex) {
        Ok(pattern) => output::print(|out| writeln!(out, "{}", pattern.points())).map(|()| Exit::Done),
        Err(error) => {
            output::error(&Error::new(format!("invalid regex `{}`: {error}", clipped(regex, 60))));
            Ok(Exit::Fault)
        }
    }
}
