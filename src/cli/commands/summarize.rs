//! `strew summarize`: totals and pass@k.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use strew::batch::{Counts, Summarizer, Summary, SummaryError, Totals};
use strew::judge::Verdict;
use strew::text::escape;

use crate::cli::error::{Error, Exit, Result};
use crate::cli::output::{self, STRONG, paint};
use crate::cli::report::excerpt::shortened;
use crate::cli::report::{self, counted};
use crate::cli::{source, workspace};

const EXAMPLES: &str = "\
Examples:
  strew summarize results.jsonl
  strew summarize results.csv --by model
  strew summarize shard-*.jsonl --k 1,10,100 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that `strew batch` wrote; - is standard input
    #[arg(required = true)]
    results: Vec<PathBuf>,
    /// The sample sizes for pass@k
    #[arg(long, short, value_delimiter = ',', default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    k: Vec<u64>,
    /// Give a table for each value of this field of the records
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// The pack that the batch was given, if two packs share a level's name
    #[arg(short = 'p', long = "pack-code", value_name = "PACK")]
    pack: Option<String>,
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
    interval: BTreeMap<u64, [f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<BTreeMap<&'a str, JsonSummary<'a>>>,
}

/// A summary, with the sizes that it has enough samples for and those that it has not.
struct Scores<'a> {
    summary: &'a Summary,
    ks: Vec<u64>,
    omitted: Vec<u64>,
}

pub fn run(args: &Args, packs: &[PathBuf]) -> Result<Exit> {
    let totals = read(args, packs)?;
    let mut ks = args.k.clone();
    ks.sort_unstable();
    ks.dedup();
    let all = Scores::new(&totals.summary, &ks);
    let groups: Vec<_> = totals.groups.iter().map(|(value, group)| (value.as_str(), Scores::new(group, &ks))).collect();
    if args.json {
        let groups = args.by.as_ref().map(|_| groups.iter().map(|(value, group)| (*value, group.json())).collect());
        output::tell(|out| all.write_notes(out));
        output::print_data(|out| output::write_json(out, &JsonSummary { groups, ..all.json() }))?;
        return Ok(Exit::Done);
    }
    output::print(|out| {
        let Some(field) = &args.by else { return all.write(out) };
        for (value, group) in &groups {
            writeln!(out, "{} {}", paint(STRONG, format!("{}:", escape(field))), shortened(value))?;
            group.write(out).and_then(|()| writeln!(out))?;
        }
        writeln!(out, "{}", paint(STRONG, "All together")).and_then(|()| all.write(out))
    })?;
    Ok(Exit::Done)
}

fn read(args: &Args, packs: &[PathBuf]) -> Result<Totals> {
    let catalog = workspace::catalog(packs)?;
    let pack = args.pack.as_deref().map(|name| catalog.pack(name)).transpose()?;
    let mut summarizer = Summarizer::new(&catalog, pack, args.by.as_deref());
    for path in &args.results {
        summarizer.read(source::open(path)?).map_err(|error| describe(source::name(path), error))?;
    }
    let totals = summarizer.finish();
    if let Some(field) = args.by.as_ref().filter(|_| totals.groups.keys().eq([Totals::NO_VALUE])) {
        return Err(Error::new(format!("no result has the field `{field}`")));
    }
    if totals.summary.total().results() == 0 {
        output::warn("there are no results");
    }
    if totals.other_rows > 0 {
        output::warn(format!("passed over {} with no level and no verdict", counted(totals.other_rows, "row")));
    }
    if let Some([word, path]) = totals.look_alikes.first() {
        let remedy = "if they are one level, give the --packs and -p that the batch had";
        output::warn(format!("`{word}` and `{path}` are counted as two tasks; {remedy}"));
    }
    Ok(totals)
}

fn describe(file: &Path, error: SummaryError) -> Error {
    let SummaryError::Line { number, is_cut_short, .. } = &error else { return Error::at(file)(error) };
    let message = format!("{}:{number}: {error}", file.display());
    match is_cut_short {
        true => Error::hinted(message, "if the batch was cut short, finish it with `strew batch --resume`"),
        false => Error::new(message),
    }
}

impl<'a> Scores<'a> {
    fn new(summary: &'a Summary, ks: &[u64]) -> Self {
        let (ks, omitted) = ks.iter().partition(|&&k| summary.pass_at(k).is_some());
        Self { summary, ks, omitted }
    }

    fn intervals(&self) -> impl Iterator<Item = (u64, [f64; 2])> {
        self.ks.iter().filter_map(|&k| Some((k, self.summary.interval(k)?)))
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        report::summary::write(out, self.summary, &self.ks, usize::MAX)?;
        let tasks = counted(self.summary.levels().filter(|(_, counts)| counts.samples() > 0).count(), "task");
        for (k, [low, high]) in self.intervals() {
            writeln!(out, "The 95% interval of pass@{k}, over {tasks}, is {low:.4} to {high:.4}.")?;
        }
        self.write_notes(out)
    }

    fn write_notes(&self, out: &mut dyn Write) -> io::Result<()> {
        let sampled = self.summary.levels().filter(|(_, counts)| counts.samples() > 0);
        let fewest = sampled.min_by_key(|(_, counts)| counts.samples());
        for k in &self.omitted {
            match fewest {
                Some((level, counts)) => {
                    let (level, samples) = (report::summary::level_name(level), counted(counts.samples(), "sample"));
                    writeln!(out, "pass@{k} is left out: {level} has only {samples}.")?;
                }
                None => writeln!(out, "pass@{k} is left out: there are no samples.")?,
            }
        }
        match self.summary.total().count(Verdict::JudgeError) {
            0 => Ok(()),
            errors => writeln!(out, "Not counted in pass@k: {}.", counted(errors, "judge_error result")),
        }
    }

    fn json(&self) -> JsonSummary<'_> {
        let json = |counts: &Counts, pass_at: &dyn Fn(u64) -> Option<f64>| JsonCounts {
            results: counts.results(),
            verdicts: Verdict::ALL.iter().map(|&verdict| (verdict.name(), counts.count(verdict))).collect(),
            pass_at_k: self.ks.iter().filter_map(|&k| Some((k, pass_at(k)?))).collect(),
        };
        let summary = self.summary;
        JsonSummary {
            total: json(&summary.total(), &|k| summary.pass_at(k)),
            omitted_k: &self.omitted,
            judge_errors: summary.total().count(Verdict::JudgeError),
            levels: summary.levels().map(|(level, counts)| (level, json(counts, &|k| counts.pass_at(k)))).collect(),
            interval: self.intervals().collect(),
            groups: None,
        }
    }
}
