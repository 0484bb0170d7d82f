//! `strew run`: a program on inputs.

mod drawing;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use serde::Serialize;
use strew::text::{self, Line, Lines, escape};
use strew::{Dialect, Engine, Limits, ParseError, Program, Scratch};

use crate::cli::error::{Error, Exit, Result, even_if_unread};
use crate::cli::flags::RunFlags;
use crate::cli::output::{self, BAD, paint};
use crate::cli::report::diagnostics::{tell_errors, tell_warnings};
use crate::cli::report::excerpt::quoted;
use crate::cli::report::limits::{describe_limit, describe_runaway};
use crate::cli::report::trace::Run;
use crate::cli::source::{self, Source};

const EXAMPLES: &str = "\
Examples:
  strew run sort.txt cabbac            one input
  strew run sort.txt --json < inputs   a line of JSON for each line of input
  strew run sort.txt --trace cba       every step
  strew run sort.txt cbacba --picture sort.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program; - is standard input
    file: PathBuf,
    /// The strings to run it on, after -- if one starts with - [default: each line of standard input]
    #[arg(value_name = "INPUT", allow_negative_numbers = true)]
    inputs: Vec<String>,
    /// Print status, output, steps and peak length as a line of JSON
    #[arg(long)]
    json: bool,
    /// Show every step; on standard error, with --json
    #[arg(long)]
    trace: bool,
    /// Draw the run on one input as a PNG: a row a step, a colour a symbol
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    flags: RunFlags,
}

#[derive(Serialize)]
struct JsonOutcome<'a> {
    status: &'a str,
    output: Option<&'a str>,
    steps: Option<u64>,
    peak_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<JsonError<'a>>,
}

#[derive(Serialize)]
struct JsonError<'a> {
    message: &'a str,
    line: usize,
    column: usize,
}

pub fn run(args: &Args) -> Result<Exit> {
    if source::is_stdin(&args.file) && args.inputs.is_empty() {
        return Err(Error::new("the program is read from standard input, so give the inputs as arguments"));
    }
    if args.picture.is_some() && args.inputs.len() > 1 {
        return Err(Error::new("--picture draws one run, so give one input"));
    }
    let settings = args.flags.settings();
    let dialect = settings.dialect.unwrap_or_else(|| Dialect::from_path(&args.file));
    let source = Source::read(&args.file, Program::MAX_BYTES)?;
    let program = match Program::parse(&source.bytes, dialect) {
        Ok(program) => program,
        Err(error) => {
            tell_warnings(&source, dialect, None);
            return even_if_unread(report_parse_error(args, &source, &error), Exit::Fault);
        }
    };
    let engine = Engine::new(&program);
    tell_warnings(&source, dialect, Some(&engine));
    drop(source);
    let mut runner = Runner {
        args,
        engine,
        program,
        limits: settings.limits(),
        scratch: Scratch::new(),
        out: BufWriter::new(io::stdout()),
        on_terminal: io::stdout().is_terminal(),
        met_limit: false,
        drawn: false,
    };
    let ran = match &args.inputs[..] {
        [] => runner.run_lines(),
        inputs => inputs.iter().try_for_each(|input| runner.run_one(input)),
    };
    let flushed = runner.out.flush();
    even_if_unread(ran.and_then(|()| Ok(flushed?)), Exit::fault_if(runner.met_limit))
}

fn report_parse_error(args: &Args, source: &Source, error: &ParseError) -> Result<()> {
    tell_errors(source, error);
    if args.json {
        let error =
            error.diagnostics().first().map(|it| JsonError { message: &it.message, line: it.line, column: it.column });
        let outcome = JsonOutcome { status: "parse_error", output: None, steps: None, peak_length: None, error };
        output::write_json(&mut io::stdout(), &outcome)?;
    }
    Ok(())
}

struct Runner<'a> {
    args: &'a Args,
    program: Program,
    engine: Engine,
    limits: Limits,
    scratch: Scratch,
    out: BufWriter<io::Stdout>,
    on_terminal: bool,
    met_limit: bool,
    drawn: bool,
}

impl Runner<'_> {
    fn run_lines(&mut self) -> Result<()> {
        let mut lines = Lines::new(io::stdin(), Limits::HIGHEST_LENGTH);
        while let Some((number, line)) = lines.next_line().map_err(|error| Error::new(format!("<stdin>: {error}")))? {
            let fault = |cause: &dyn std::fmt::Display| Error::new(format!("<stdin>:{number}: {cause}"));
            let Line::Text(bytes) = line else { return Err(fault(&"the line is longer than the limit of 2 GiB")) };
            self.run_one(text::utf8(bytes).map_err(|error| fault(&error))?)?;
            if lines.may_wait() {
                self.out.flush()?;
            }
        }
        Ok(())
    }

    fn run_one(&mut self, input: &str) -> Result<()> {
        let Self { args, program, engine, limits, scratch, out, .. } = self;
        let outcome = engine.run(input, *limits, scratch);
        self.met_limit |= outcome.output.is_none();
        if let Some(path) = &args.picture {
            if std::mem::replace(&mut self.drawn, true) {
                return Err(Error::new("--picture draws one run, and only the first input's was drawn"));
            }
            drawing::draw(Run { program, engine, input, limits: *limits }, &outcome, scratch).save(path)?;
        }
        if args.trace {
            out.flush()?;
            let mut trace =
                |out: &mut dyn Write| Run { program, engine, input, limits: *limits }.write_full(out, scratch);
            if args.json { output::tell(trace) } else { output::print(&mut trace)? }
        }
        let (status, output, steps, peak_length) =
            (outcome.status.name(), outcome.output.as_deref(), outcome.steps, outcome.peak_length);
        if args.json {
            return Ok(output::write_json(out, &JsonOutcome { status, output, steps, peak_length, error: None })?);
        }
        // A run that meets a limit leaves an empty line, so that outputs stay level with their inputs.
        let output = output.unwrap_or_default();
        writeln!(out, "{}", if self.on_terminal { escape(output) } else { output.into() })?;
        if let Some(limit) = describe_limit(&outcome, *limits, input) {
            out.flush()?;
            let runaway = engine.runaway(input, *limits, scratch);
            output::tell(|out| {
                writeln!(out, "{} on {}, {limit}", paint(BAD, format!("{status}:")), quoted(input))?;
                let Some(runaway) = &runaway else { return Ok(()) };
                writeln!(out, "{}", describe_runaway(runaway, program))?;
                let run = Run { program, engine, input, limits: *limits };
                if args.trace { Ok(()) } else { run.write_short(out, 0, Some(runaway), scratch) }
            });
        }
        Ok(())
    }
}
