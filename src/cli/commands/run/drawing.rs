//! A run as a picture: time goes down, and the string goes across.

use std::collections::BTreeSet;

use strew::explain::Run;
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
    let steps = steps.min(MOST_STEPS);
    let rows = (steps as usize + 1).min(MOST_CELLS);
    let mut each_row = |visit: &mut dyn FnMut(usize, &str)| {
        let mut stepper = run.engine.stepper(run.input, run.limits, scratch);
        for row in 0..rows {
            let step = steps * row as u64 / (rows as u64 - 1).max(1);
            while stepper.steps() < step && stepper.next().is_some() {}
            visit(row, &stepper.text());
        }
    };
    let mut longest = 0;
    each_row(&mut |_, text| longest = longest.max(text.chars().count()));

    let written = run.program.rules().flat_map(|rule| rule.right.chars());
    let symbols: Vec<char> = run.input.chars().chain(written).collect::<BTreeSet<_>>().into_iter().collect();
    let stride = longest.div_ceil(MOST_CELLS).max(1);
    let mut picture = Picture::new(longest.div_ceil(stride), rows);
    each_row(&mut |row, text| {
        for (column, symbol) in text.chars().step_by(stride).enumerate() {
            picture.set(column, row, colour(symbols.partition_point(|&other| other < symbol)));
        }
    });
    picture
}
