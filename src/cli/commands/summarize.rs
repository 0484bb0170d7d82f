//! `strew summarize`: totals and pass@k.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use strew::batch::{Counts, Format, MAX_LINE_BYTES, Summary};
use strew::judge::Verdict;
use strew::text::{Line, Lines};

use crate::cli::error::{Error, Exit, Result};
use crate::cli::report::{self, counted};
use crate::cli::{output, source, workspace};

const EXAMPLES: &str = "\
Examples:
  strew summarize results.jsonl
  strew summarize shard-*.jsonl --k 1,10,100 --json";

/// A result holds its record's fields and a failing case, so it can be longer than a record may be.
const MAX_RESULT_BYTES: usize = 8 * MAX_LINE_BYTES;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that `strew batch` wrote; - is standard input
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// The sample sizes for pass@k
    #[arg(long, short, value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    k: Vec<u64>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonCounts {
    results: u64,
    verdicts: BTreeMap<&'static str, u64>,
    pass_at_k: BTreeMap<u64, f64>,
}

#[derive(Serialize)]
struct JsonSummary<'a> {
    #[serde(flatten)]
    total: JsonCounts,
    omitted_k: &'a [u64],
    judge_errors: u64,
    levels: BTreeMap<&'a str, JsonCounts>,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    let mut as_named = Summary::default();
    args.results.iter().try_for_each(|path| read_results(path, &mut as_named))?;
    let summary = report::summary::by_path(&as_named, &workspace::catalog(packs)?);

    let mut ks = args.k.clone();
    ks.sort_unstable();
    ks.dedup();
    let (ks, omitted): (Vec<u64>, Vec<u64>) = ks.into_iter().partition(|&k| summary.pass_at(k).is_some());
    if args.json {
        output::tell(|out| write_notes(out, &summary, &omitted));
        output::print_data(|out| output::write_json(out, &to_json(&summary, &ks, &omitted)))?;
    } else {
        output::print(|out| {
            report::summary::write(out, &summary, &ks, usize::MAX).and_then(|()| write_notes(out, &summary, &omitted))
        })?;
    }
    Ok(Exit::Done)
}

fn read_results(path: &Path, summary: &mut Summary) -> Result<()> {
    let name = source::name(path);
    let mut lines = Lines::new(source::open(path)?, MAX_RESULT_BYTES);
    let mut format = Format::Json;
    while let Some((number, line)) = lines.next_line().map_err(Error::at(name))? {
        let fault = |cause: &dyn std::fmt::Display| format!("{}:{number}: {cause}", name.display());
        match line {
            Line::TooLong => return Err(Error::new(fault(&"the line is longer than the limit of 512 MiB"))),
            Line::Text(line) if line.trim_ascii().is_empty() => {}
            Line::Text(line) if is_csv_header(line) => format = Format::Csv,
            Line::Text(line) => summary.add_line(line, format).map_err(|error| {
                Error::hinted(fault(&error), "if the batch was cut short, finish it with `strew batch --resume`")
            })?,
        }
    }
    Ok(())
}

/// A spreadsheet may have put quotes round every cell.
fn is_csv_header(line: &[u8]) -> bool {
    line.iter().copied().filter(|&byte| byte != b'"').eq(Format::Csv.header().trim_end().bytes())
}

fn write_notes(out: &mut dyn Write, summary: &Summary, omitted: &[u64]) -> io::Result<()> {
    let fewest = summary.levels().filter(|(_, counts)| counts.samples() > 0).min_by_key(|(_, counts)| counts.samples());
    for k in omitted {
        match fewest {
            Some((level, counts)) => {
                let (level, samples) = (report::summary::level_name(level), counted(counts.samples(), "sample"));
                writeln!(out, "pass@{k} is left out: {level} has only {samples}.")?;
            }
            None => writeln!(out, "pass@{k} is left out: there are no samples.")?,
        }
    }
    match summary.total().count(Verdict::JudgeError) {
        0 => Ok(()),
        errors => writeln!(out, "Not counted in pass@k: {}.", counted(errors, "judge_error result")),
    }
}

fn to_json<'a>(summary: &'a Summary, ks: &[u64], omitted_k: &'a [u64]) -> JsonSummary<'a> {
    let json = |counts: &Counts, pass_at: &dyn Fn(u64) -> Option<f64>| JsonCounts {
        results: counts.results(),
        verdicts: Verdict::ALL.iter().map(|&verdict| (verdict.name(), counts.count(verdict))).collect(),
        pass_at_k: ks.iter().filter_map(|&k| Some((k, pass_at(k)?))).collect(),
    };
    JsonSummary {
        total: json(&summary.total(), &|k| summary.pass_at(k)),
        omitted_k,
        judge_errors: summary.total().count(Verdict::JudgeError),
        levels: summary.levels().map(|(level, counts)| (level, json(counts, &|k| counts.pass_at(k)))).collect(),
    }
}
