//! Judging one file on one level.

use std::io::{self, Write};
use std::path::Path;

use strew::batch::result_json;
use strew::judge::{Cases, Coverage, Verdict, judge_source};
use strew::pack::{Level, Pack};
use strew::text::escape;
use strew::{Engine, Limits, Program, Scratch};

use super::Args;
use crate::cli::error::{Error, Exit, Result, even_if_unread};
use crate::cli::output::{self, CODE, FAINT, GOOD, STRONG, paint};
use crate::cli::progress::{Pass, Progress};
use crate::cli::report::diagnostics::{tell_errors, tell_warnings};
use crate::cli::report::trace::Run;
use crate::cli::report::{prose, verdict};
use crate::cli::source::{self, Source, Watcher};
use crate::cli::store::Stored;
use crate::cli::{terminal, workspace};

const TELLING_STEPS: u64 = 6;

pub fn run(args: &Args, pack: &Pack, level: &Level, file: &Path) -> Result<Exit> {
    if args.watch && source::is_stdin(file) {
        return Err(Error::new("--watch needs a file, and cannot watch standard input"));
    }
    let mut source = Source::read_start(file, Program::MAX_SUBMISSION_BYTES)?;
    let cases = workspace::generator().cases(level, args.which.cases.draw())?;
    if !args.watch {
        let (written, exit) = judge(args, pack, level, &cases, &source);
        return even_if_unread(written, exit);
    }
    let mut watcher = Watcher::new(file, Program::MAX_SUBMISSION_BYTES, &source);
    loop {
        terminal::clear()?;
        judge(args, pack, level, &cases, &source).0?;
        output::tell(|out| {
            writeln!(out, "\n{}", paint(FAINT, format!("Watching {}; Ctrl-C stops.", escape(&source.name))))
        });
        source = loop {
            std::thread::sleep(Watcher::INTERVAL);
            if let Some(saved) = watcher.poll() {
                break saved;
            }
        };
    }
}

/// Whether the report could be written, and the verdict.
fn judge(args: &Args, pack: &Pack, level: &Level, cases: &Cases, source: &Source) -> (Result<()>, Exit) {
    let settings = args.flags.settings().or(level.settings);
    let (dialect, limits) = (settings.dialect.unwrap_or_default(), settings.limits());
    let judgement = judge_source(&source.bytes, dialect, cases, limits, Coverage::All, &mut Scratch::new());
    let compiled =
        Program::parse_submission(&source.bytes, dialect).ok().map(|program| (Engine::new(&program), program));
    if source.bytes.len() <= Program::MAX_SUBMISSION_BYTES {
        tell_warnings(source, dialect, compiled.as_ref().map(|(engine, _)| engine));
    }
    if let Some(error) = &judgement.parse_error {
        tell_errors(source, error);
    }
    let accepted = judgement.verdict == Verdict::Accepted;
    let is_standard =
        (dialect, limits) == (level.dialect(), level.settings.limits()) && level.is_standard(args.which.cases.draw());
    let mut improved = Vec::new();
    if accepted && is_standard {
        let pass = Pass {
            rules: judgement.rules,
            steps: judgement.steps,
            solution: String::from_utf8_lossy(&source.bytes).into_owned(),
        };
        Progress::update(|progress| improved = progress.record(pack, level, pass));
    }
    let written = output::print_either(args.json, |out| {
        if args.json {
            return out.write_all(result_json(&[("level", level.path.as_str().into())], &judgement).as_bytes());
        }
        verdict::write_headline(out, &judgement, level.par)?;
        if accepted && !is_standard {
            writeln!(out, "Not remembered: that takes the level's own dialect, limits and cases.")?;
        } else if !improved.is_empty() {
            writeln!(out, "A new best for {}.", improved.join(" and "))?;
        }
        if let Some((engine, program)) = &compiled
            && let Some(index) = judgement.shortest_failure.or(args.trace.then(|| telling_case(engine, cases, limits)))
        {
            let run = Run { program, engine, input: &cases[index].input, limits };
            if accepted {
                writeln!(out, "\n{}", paint(STRONG, format!("Case {}:", index + 1)))?;
                run.write_full(out, &mut Scratch::new())?;
                writeln!(out)?;
            } else {
                verdict::write_failure(out, run, (index, &cases[index].expected), args.trace)?;
            }
        }
        if accepted { write_way_on(out, pack, level) } else { Ok(()) }
    });
    (written, Exit::fault_if(!accepted))
}

/// The case of a right solution that is best to watch: enough steps to show the idea, and no more.
fn telling_case(engine: &Engine, cases: &Cases, limits: Limits) -> usize {
    let mut scratch = Scratch::new();
    let steps = cases.iter().map(|case| engine.run(&case.input, limits, &mut scratch).steps.unwrap_or(0));
    steps
        .enumerate()
        .min_by_key(|&(_, steps)| (TELLING_STEPS.saturating_sub(steps), steps))
        .map_or(0, |(index, _)| index)
}

fn write_way_on(out: &mut dyn Write, pack: &Pack, level: &Level) -> io::Result<()> {
    if let Some(next) = pack.levels.get(level.index + 1) {
        return writeln!(out, "Next is {}: strew -l {}", escape(&next.name), paint(CODE, &next.code));
    }
    writeln!(out, "{}", paint(GOOD, format!("That was the last level of {}.", escape(&pack.name))))?;
    pack.win_message.iter().try_for_each(|message| writeln!(out, "{}", prose(message)))
}
