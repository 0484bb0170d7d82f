//! `--hint` and `--solution`.

use std::io::{self, IsTerminal};

use strew::pack::PackLevel;
use strew::pack::progress::Progress;

use crate::cli::error::{Error, Exit, Result};
use crate::cli::output::{self, STRONG, paint};
use crate::cli::report::prose;
use crate::cli::store::Stored;

/// Shows the first `count` hints, or one more than last time.
pub fn hints(at: PackLevel<'_>, count: Option<usize>) -> Result<Exit> {
    let all = at.level.hints.len();
    let mut shown = count.unwrap_or(1).min(all);
    if count.is_none() && all > 0 {
        Progress::update(|progress| shown = progress.reveal_hint(at));
    }
    output::print(|out| {
        for (number, hint) in (1..).zip(&at.level.hints[..shown]) {
            writeln!(out, "{} {}", paint(STRONG, format!("Hint {number} of {all}:")), prose(hint))?;
        }
        match all - shown {
            _ if all == 0 => writeln!(out, "This level has no hints."),
            0 => Ok(()),
            _ => writeln!(out, "--hint again gives the next."),
        }
    })?;
    Ok(Exit::Done)
}

pub fn solution(at: PackLevel<'_>) -> Result<Exit> {
    let progress = Progress::load();
    let bests = progress.bests(at).ok_or_else(|| Error::new(format!("you have not solved {} yet", at.level.path)))?;
    let text = &bests.fewest_rules.solution;
    let text = if io::stdout().is_terminal() { prose(text) + "\n" } else { text.clone() };
    output::print_data(|out| out.write_all(text.as_bytes()))?;
    Ok(Exit::Done)
}
