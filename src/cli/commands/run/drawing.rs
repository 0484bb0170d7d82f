//! A run as a picture: time goes down, and the string goes across.

use strew::explain::{self, Run};
use strew::{Outcome, Scratch};

use crate::cli::output;
use crate::cli::picture::{Picture, colour};
use crate::cli::report::grouped;

/// A longer run or string is sampled evenly.
const MOST_CELLS: usize = 1024;
const MOST_STEPS: u64 = 100_000_000;

pub fn draw(run: Run<'_>, outcome: &Outcome, scratch: &mut Scratch) -> Picture {
    let endless = run.limits.max_steps().is_none().then(|| run.endless_loop(scratch)).flatten();
    let steps = endless.map(|runaway| runaway.first_step + 8 * runaway.period).or(outcome.steps).unwrap_or(0);
    if steps > MOST_STEPS {
        output::warn(format!("the picture shows only the first {} steps", grouped(MOST_STEPS)));
    }
    let sampled = explain::Picture::new(run, steps.min(MOST_STEPS), MOST_CELLS, scratch);
    let mut picture = Picture::new(sampled.columns, sampled.rows.len());
    for (row, cells) in sampled.rows.iter().enumerate() {
        cells.iter().enumerate().for_each(|(column, &symbol)| picture.set(column, row, colour(symbol)));
    }
    picture
}
