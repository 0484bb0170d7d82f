//! The progress bar.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use strew::batch::Input;

use super::Args;
use crate::cli::report::grouped;
use crate::cli::source;

/// Hidden unless standard error is a terminal. `done` results are already written.
pub fn bar(inputs: &[Input], done: u64, args: &Args) -> ProgressBar {
    let is_typed =
        io::stdin().is_terminal() && (args.paths.is_empty() || args.paths.iter().any(|path| source::is_stdin(path)));
    if args.quiet || is_typed || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let total: Option<u64> = inputs.iter().map(Input::count).sum();
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {human_pos}/{human_len}  {rate}/s  {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} judged  {rate}/s  {elapsed}"),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        out.write_str(&grouped(state.per_sec() as u64)).unwrap_or(())
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style.with_key("rate", rate)).with_position(done);
    bar.reset_eta();
    bar
}
