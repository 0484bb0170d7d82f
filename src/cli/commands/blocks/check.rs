//! `strew blocks check`.

use std::collections::HashSet;
use std::path::PathBuf;

use strew::games::blocks::check::{Finding, check};
use strew::games::blocks::file::{self, Entry};
use strew::text::escape;

use super::{Budget, level_file};
use crate::cli::error::{Exit, Result, even_if_unread};
use crate::cli::output::{self, BAD, GOOD, paint};
use crate::cli::report::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  strew blocks check mine.json                    exits 1 if a level is malformed or has no solution
  strew blocks check mine.json --budget 20000000  search further before saying \"unknown\"";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level file, or - for standard input [default: the game's own levels]
    file: Option<PathBuf>,
    /// Search even the levels that are marked `no_verify`
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Default)]
struct Report {
    faults: Vec<String>,
    bad_levels: usize,
    undecided_levels: usize,
    unsearched_levels: usize,
}

impl Report {
    fn add(&mut self, file: &str, entry: &Entry, budget: Budget) {
        let (faults_before, mut is_undecided) = (self.faults.len(), false);
        match &entry.level {
            Err(faults) => self.faults.extend(faults.iter().map(|fault| level_file::describe(file, entry, fault))),
            Ok(level) => {
                for finding in check(level, budget.positions) {
                    let message = format!("{file}: level {:?}: {finding}", entry.name);
                    match finding {
                        _ if finding.is_fault() => self.faults.push(message),
                        Finding::Unknown { .. } => {
                            is_undecided = true;
                            output::warn(format!("{message}: {}", budget.ran_out()));
                        }
                        _ => output::warn(message),
                    }
                }
            }
        }
        let is_bad = self.faults.len() > faults_before;
        self.bad_levels += usize::from(is_bad);
        self.undecided_levels += usize::from(is_undecided && !is_bad);
        self.unsearched_levels += usize::from(entry.level.as_ref().is_ok_and(|level| level.no_verify) && !is_bad);
    }

    fn summary(&self, levels: usize) -> String {
        let good = levels - self.bad_levels - self.undecided_levels - self.unsearched_levels;
        let mut summary = format!("{}: {} good", counted(levels, "level"), grouped(good));
        let unsearched = (self.unsearched_levels, "not searched (`no_verify`; --all searches them)");
        for (count, word) in [(self.bad_levels, "bad"), (self.undecided_levels, "unknown"), unsearched] {
            summary.extend((count > 0).then(|| format!(", {} {word}", grouped(count))));
        }
        summary
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let source = level_file::source(args.file.as_deref())?;
    let mut report = Report::default();
    let summary = match file::read(&source.bytes) {
        Err(fault) => {
            report.faults.push(format!("{}:{fault}", source.name));
            "no level could be read".to_owned()
        }
        Ok(mut entries) => {
            for level in entries.iter_mut().filter_map(|entry| entry.level.as_mut().ok()) {
                level.no_verify &= !args.all;
            }
            let mut names = HashSet::new();
            for (entry, number) in entries.iter().zip(1_usize..) {
                if !names.insert(&entry.name) {
                    let (file, name) = (&source.name, &entry.name);
                    output::warn(format!("{file}: level {number} has the name of an earlier one, {name:?}"));
                }
                report.add(&source.name, entry, args.budget);
            }
            report.summary(entries.len())
        }
    };
    let at_fault = !report.faults.is_empty();
    let written = output::print(|out| {
        report.faults.iter().try_for_each(|fault| writeln!(out, "{}", escape(fault)))?;
        writeln!(out, "{}", paint(if at_fault { BAD } else { GOOD }, summary))
    });
    even_if_unread(written, Exit::fault_if(at_fault))
}
