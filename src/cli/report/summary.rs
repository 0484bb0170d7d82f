//! The table of results by level and verdict.

use std::io::{self, Write};

use strew::batch::{Counts, Summary};
use strew::judge::Verdict;

use super::excerpt::shortened;
use super::table::Table;
use super::{counted, grouped};

pub fn level_name(level: &str) -> String {
    if level.is_empty() { "(no level)".to_owned() } else { shortened(level) }
}

/// With a column of pass@k for each of `ks`, and a row for each of the first `most_levels` levels.
pub fn write(out: &mut dyn Write, summary: &Summary, ks: &[u64], most_levels: usize) -> io::Result<()> {
    let total = summary.total();
    let shown = |verdict: &&Verdict| **verdict == Verdict::Accepted || total.count(**verdict) > 0;
    let verdicts: Vec<Verdict> = Verdict::ALL.iter().filter(shown).copied().collect();
    let mut headings = vec!["level".to_owned(), ">results".to_owned()];
    headings.extend(verdicts.iter().map(|verdict| format!(">{}", verdict.name())));
    headings.extend(ks.iter().map(|k| format!(">pass@{k}")));
    let mut table = Table::new(&headings);
    let row = |name: String, counts: &Counts, pass_at: &dyn Fn(u64) -> Option<f64>| {
        let mut cells = vec![name, grouped(counts.results())];
        cells.extend(verdicts.iter().map(|&verdict| grouped(counts.count(verdict))));
        cells.extend(ks.iter().map(|&k| pass_at(k).map_or("-".to_owned(), |chance| format!("{chance:.4}"))));
        cells
    };
    for (level, counts) in summary.levels().take(most_levels) {
        table.row(row(level_name(level), counts, &|k| counts.pass_at(k)));
    }
    if let more @ 1.. = summary.levels().skip(most_levels).count() {
        table.row([format!("({})", counted(more, "more level"))]);
    }
    table.row(row("total".to_owned(), &total, &|k| summary.pass_at(k)));
    table.write(out, "")
}
