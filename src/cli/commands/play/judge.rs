//! Judging one file on one level.

use std::io::{self, Write};
use std::path::Path;

use strew::batch::result_json;
use strew::judge::{Coverage, Verdict, judge_source};
use strew::pack::{Level, Pack};
use strew::text::escape;
use strew::{Engine, Program, Scratch};

use super::Args;
use crate::cli::error::{Exit, Result, even_if_unread};
use crate::cli::output::{self, CODE, GOOD, STRONG, paint};
use crate::cli::report::diagnostics::{tell_errors, tell_warnings};
use crate::cli::report::trace::Run;
use crate::cli::report::{prose, verdict};
use crate::cli::source::Source;
use crate::cli::workspace;

pub fn run(args: &Args, pack: &Pack, level: &Level, file: &Path) -> Result<Exit> {
    let source = Source::read_start(file, Program::MAX_SUBMISSION_BYTES)?;
    let cases = workspace::generator().cases(level, args.which.cases.draw())?;
    let settings = args.flags.settings().or(level.settings);
    let (dialect, limits) = (settings.dialect.unwrap_or_default(), settings.limits());
    let judgement = judge_source(&source.bytes, dialect, &cases, limits, Coverage::All, &mut Scratch::new());
    let compiled =
        Program::parse_submission(&source.bytes, dialect).ok().map(|program| (Engine::new(&program), program));
    if source.bytes.len() <= Program::MAX_SUBMISSION_BYTES {
        tell_warnings(&source, dialect, compiled.as_ref().map(|(engine, _)| engine));
    }
    if let Some(error) = &judgement.parse_error {
        tell_errors(&source, error);
    }
    let accepted = judgement.verdict == Verdict::Accepted;
    let written = output::print(|out| {
        if args.json {
            return out.write_all(result_json(&[("level", level.path.as_str().into())], &judgement).as_bytes());
        }
        verdict::write_headline(out, &judgement, level.par)?;
        if let Some((engine, program)) = &compiled
            && let Some(index) = judgement.shortest_failure.or(args.trace.then_some(0))
        {
            let run = Run { program, engine, input: &cases[index].input, limits };
            if accepted {
                writeln!(out, "\n{}", paint(STRONG, "Case 1:"))?;
                run.write_full(out, &mut Scratch::new())?;
                writeln!(out)?;
            } else {
                verdict::write_failure(out, run, (index, &cases[index].expected), args.trace)?;
            }
        }
        if accepted { write_way_on(out, pack, level) } else { Ok(()) }
    });
    even_if_unread(written, Exit::fault_if(!accepted))
}

fn write_way_on(out: &mut dyn Write, pack: &Pack, level: &Level) -> io::Result<()> {
    if let Some(next) = pack.levels.get(level.index + 1) {
        return writeln!(out, "Next is {}: strew -l {}", escape(&next.name), paint(CODE, &next.code));
    }
    writeln!(out, "{}", paint(GOOD, format!("That was the last level of {}.", escape(&pack.name))))?;
    pack.win_message.iter().try_for_each(|message| writeln!(out, "{}", prose(message)))
}
