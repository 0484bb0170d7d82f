//! The progress bar.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use strew::batch::MAX_LINE_BYTES;
use strew::text::{Line, Lines};

use super::Args;
use super::sources::Source;
use crate::cli::report::grouped;

/// Hidden unless standard error is a terminal. `done` results are already written.
pub fn bar(sources: &[Source], done: u64, args: &Args) -> ProgressBar {
    let is_typed = io::stdin().is_terminal() && sources.iter().any(|source| matches!(source, Source::Stream(_)));
    if args.quiet || is_typed || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let total: Option<u64> = sources
        .iter()
        .map(|source| match source {
            Source::Program { .. } => Some(1),
            Source::Records(path) => count_records(path).ok(),
            Source::Stream(_) => None,
        })
        .sum();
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

fn count_records(path: &Path) -> io::Result<u64> {
    let mut lines = Lines::new(File::open(path)?, MAX_LINE_BYTES);
    let mut count = 0;
    while let Some((_, line)) = lines.next_line()? {
        count += u64::from(!matches!(line, Line::Text(text) if text.trim_ascii_start().is_empty()));
    }
    Ok(count)
}
