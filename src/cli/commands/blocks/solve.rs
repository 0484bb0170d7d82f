//! `strew blocks solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use strew::games::blocks::solver::{Verdict, solve};
use strew::games::blocks::{Block, Position, Rules};
use strew::text::escape;

use super::Budget;
use super::level_file::LevelFile;
use crate::cli::error::{Exit, Result};
use crate::cli::output::{self, BAD, NOTICE, STRONG, paint};
use crate::cli::report::counted;
use crate::cli::report::table::Table;

const EXAMPLES: &str = "\
Examples:
  strew blocks solve mine.json         every row of every level
  strew blocks solve mine.json --json  the same, a line a level
  strew blocks solve --level 3         one of the game's own levels";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level file, or - for standard input [default: the game's own levels]
    file: Option<PathBuf>,
    /// Only this level: its name, or its number in the file
    #[arg(short, long, value_name = "NAME")]
    level: Option<String>,
    /// Print a line of JSON a level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LevelReport<'a> {
    Searched { name: &'a str, rows: &'a [RowReport] },
    Malformed { name: &'a str, error: String },
}

#[derive(Serialize)]
struct RowReport {
    row: String,
    moves: Option<usize>,
    /// The row after each move.
    path: Option<Vec<String>>,
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Solved,
    Unsolvable,
    Unknown,
}

impl RowReport {
    fn new(rules: &Rules, row: &[Block], budget: Budget) -> Self {
        let mut position = Position::start(row);
        let verdict = solve(rules, &position, budget.positions).verdict;
        let advance = |&step| {
            position = rules.apply(&position, step);
            rules.row_text(&position.blocks)
        };
        let (status, path) = match &verdict {
            Verdict::Solved(moves) => (Status::Solved, Some(moves.iter().map(advance).collect())),
            Verdict::Unsolvable => (Status::Unsolvable, None),
            Verdict::Unknown => (Status::Unknown, None),
        };
        Self { row: rules.row_text(row), moves: verdict.fewest(), path, status }
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let file = LevelFile::open(args.file.as_deref())?;
    let mut exit = Exit::Done;
    for entry in file.select(args.level.as_deref())? {
        let name = entry.name.as_str();
        match file.level(entry) {
            Ok(level) => {
                let rows: Vec<_> =
                    level.rows.iter().map(|row| RowReport::new(&level.rules, row, args.budget)).collect();
                output::print_either(args.json, |out| match args.json {
                    true => output::write_json(out, &LevelReport::Searched { name, rows: &rows }),
                    false => write_level(out, name, &rows, args.budget),
                })?;
            }
            Err(error) => {
                exit = Exit::Failed;
                output::error(&error);
                if args.json {
                    let report = LevelReport::Malformed { name, error: error.to_string() };
                    output::print_data(|out| output::write_json(out, &report))?;
                }
            }
        }
    }
    Ok(exit)
}

fn write_level(out: &mut dyn Write, name: &str, rows: &[RowReport], budget: Budget) -> io::Result<()> {
    writeln!(out, "{}", paint(STRONG, escape(name)))?;
    let shown = |row: &str| if row.is_empty() { "(clear)" } else { row }.to_owned();
    let mut table = Table::new(&["", "", ""]);
    for report in rows {
        let (verdict, detail) = match (&report.path, report.status) {
            (Some(path), _) => {
                (counted(path.len(), "move"), path.iter().map(|row| shown(row)).collect::<Vec<_>>().join(" > "))
            }
            (None, Status::Unknown) => (paint(NOTICE, "unknown").to_string(), budget.ran_out()),
            (None, _) => (paint(BAD, "unsolvable").to_string(), String::new()),
        };
        table.row([shown(&report.row), verdict, detail]);
    }
    table.write(out, "  ")
}
