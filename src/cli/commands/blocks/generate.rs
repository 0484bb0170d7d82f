//! `strew blocks generate`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use strew::games::blocks::generate::{self, GenerateError, MOST_DIFFICULTY, Request};
use strew::games::blocks::{Level, file};

use super::count_up_to;
use super::level_file::LevelFile;
use crate::cli::error::{Error, Exit, Result};
use crate::cli::{output, source};

const EXAMPLES: &str = "\
Examples:
  strew blocks generate --seed 7 > mine.json                       new rules and rows
  strew blocks generate --seed 7 --difficulty 9 --count 10         ten harder levels
  strew blocks generate --seed 7 --rules mine.json --difficulty 6  new rows for the rules in a file";

const USUAL_ROWS: usize = 3;
const MOST_ROWS: usize = 20;
const MOST_LEVELS: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The same seed and flags give the same levels
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: u64,
    /// The fewest moves that clear each row
    #[arg(long, value_name = "MOVES", default_value_t = 5, value_parser = count_up_to(MOST_DIFFICULTY))]
    difficulty: usize,
    /// The rows in a level [default: 3, or up to 5 to use every rule]
    #[arg(long, value_name = "N", value_parser = count_up_to(MOST_ROWS))]
    rows: Option<usize>,
    /// The levels to make, for each level of --rules if that is given
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_up_to(MOST_LEVELS))]
    count: usize,
    /// Keep the rules of this level file, whose levels need no rows [default: invent rules]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Only this level of --rules: its name, or its number in the file
    #[arg(short, long, value_name = "NAME", requires = "rules")]
    level: Option<String>,
    /// Write to this file, which must not exist yet [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    fn requests(&self) -> impl Iterator<Item = Request> {
        (1..).take(self.count).map(|number| Request {
            seed: self.seed,
            number,
            difficulty: self.difficulty,
            rows: self.rows.map_or(USUAL_ROWS..=Level::DEFAULT_MAX_ROWS, |rows| rows..=rows),
        })
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let invent = |request| generate::with_new_rules(&request).map_err(|error| explain("", &error));
    let levels = match &args.rules {
        None => args.requests().map(invent).collect::<Result<_>>()?,
        Some(path) => for_rules_in(&LevelFile::open_for_rules(path)?, args)?,
    };
    let text = file::write(&levels);
    match args.output.as_deref().filter(|path| !source::is_stdin(path)) {
        Some(path) => {
            File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(Error::at(path))?
        }
        None => output::print(|out| out.write_all(text.as_bytes()))?,
    }
    Ok(Exit::Done)
}

fn for_rules_in(file: &LevelFile, args: &Args) -> Result<Vec<Level>> {
    let mut levels = Vec::new();
    for entry in file.select(args.level.as_deref())? {
        let rules = &file.level(entry)?.rules;
        let place = format!("{}: level {:?}: ", file.name, entry.name);
        for request in args.requests() {
            let (level, unused) = generate::for_rules(rules, &request).map_err(|error| explain(&place, &error))?;
            for choice in unused {
                output::warn(format!("{place}no new row was found that uses {}", rules.choice_text(choice)));
            }
            levels.push(Level { name: format!("{}, {}", entry.name, level.name), ..level });
        }
    }
    Ok(levels)
}

fn explain(place: &str, error: &GenerateError) -> Error {
    let hint = match error {
        GenerateError::NothingRemoves => r#"add a rule that removes its match, such as "aa": [""]"#,
        GenerateError::TooHard { .. } => "lower --difficulty, or raise the level's `max_cols`",
        GenerateError::TooFewRows { .. } | GenerateError::NoRules => "lower --rows, or change --difficulty",
        GenerateError::TooHardToInvent => "lower --difficulty, or bring rules with --rules FILE",
        GenerateError::UnusedRule(_) => "raise --difficulty or --rows, or take the rule out",
    };
    Error::hinted(format!("{place}{error}"), hint)
}
