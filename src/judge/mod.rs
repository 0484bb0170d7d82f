//! Judging a program on cases.
//!
//! ```
//! use strew::judge::{Case, Cases, Coverage, Verdict, judge_source};
//! use strew::{Dialect, Limits, Scratch};
//!
//! let cases = Cases::new(vec![Case::new("aa", "bb"), Case::new("ac", "bb")]);
//! let judgement = judge_source("a=b", Dialect::Stringer, &cases, Limits::default(), Coverage::All, &mut Scratch::new());
//! assert_eq!((judgement.verdict, judgement.cases_passed), (Verdict::WrongAnswer, 1));
//! assert_eq!(judgement.failure.unwrap().output.as_deref(), Some("bc"));
//! ```

mod cases;
mod judgement;
#[cfg(feature = "levels")]
mod sheet;

use std::cell::LazyCell;

pub use cases::{Case, Cases};
pub use judgement::{CaseResult, Failure, Judgement, Verdict};
#[cfg(feature = "levels")]
pub(crate) use sheet::{Packed, Sheet};

use crate::engine::lanes::Lanes;
use crate::engine::{OutOfMemory, try_copy};
use crate::{Dialect, Engine, Limits, Outcome, Program, Scratch, Status, Tuning};

/// How far judging goes after a case fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// It stops there.
    #[default]
    FirstFailure,
    /// It runs every case, for partial credit.
    All,
}

/// Parses `source` as a submission, compiles it and judges it.
pub fn judge_source(
    source: impl AsRef<[u8]>,
    dialect: Dialect,
    cases: &Cases,
    limits: Limits,
    coverage: Coverage,
    scratch: &mut Scratch,
) -> Judgement {
    match Program::parse_submission(source, dialect) {
        Ok(program) => judge(&program, cases, limits, coverage, scratch),
        Err(error) => Judgement { parse_error: Some(error), ..Judgement::blank(Verdict::ParseError, cases.len()) },
    }
}

/// Judges a program.
pub fn judge(program: &Program, cases: &Cases, limits: Limits, coverage: Coverage, scratch: &mut Scratch) -> Judgement {
    judge_with_tuning(program, Tuning::default(), cases, limits, coverage, scratch)
}

/// Judges inputs and their expected outputs that are used only once, with the result that [`judge`] would give.
#[allow(dead_code)]
pub(crate) fn judge_pairs(
    program: &Program,
    pairs: &[(&str, &str)],
    limits: Limits,
    coverage: Coverage,
    scratch: &mut Scratch,
) -> Judgement {
    let cases = Cases::new(pairs.iter().map(|&(input, expected)| Case::new(input, expected)).collect());
    judge(program, &cases, limits, coverage, scratch)
}

#[doc(hidden)]
pub fn judge_with_tuning(
    program: &Program,
    tuning: Tuning,
    cases: &Cases,
    limits: Limits,
    coverage: Coverage,
    scratch: &mut Scratch,
) -> Judgement {
    let judgement = try_judge(program, tuning, cases, limits, coverage, scratch).unwrap_or_else(|status| Judgement {
        interruption: Some(status),
        ..Judgement::blank(Verdict::JudgeError, cases.len())
    });
    Judgement { rules: program.rules().len(), ..judgement }
}

/// The error is the status that interrupted the judging.
fn try_judge(
    program: &Program,
    tuning: Tuning,
    cases: &Cases,
    limits: Limits,
    coverage: Coverage,
    scratch: &mut Scratch,
) -> Result<Judgement, Status> {
    let mut judgement = Judgement::blank(Verdict::Accepted, cases.len());
    // A right answer to short cases is often settled in lanes alone.
    let engine = LazyCell::new(|| Engine::with_tuning(program, tuning));
    let check =
        |place: usize, scratch: &mut Scratch| engine.check(cases[cases.distinct[place].index].pair(), limits, scratch);
    let halts = |place, scratch: &mut Scratch| matches!(check(place, scratch), Ok(_) | Err(Status::Halted));
    let mut lanes = Lanes::new(program, &cases.lanes, limits, tuning.lanes, scratch);
    let mut passes = vec![None; cases.distinct.len()];
    for (place, distinct) in cases.distinct.iter().enumerate() {
        if passes[place].is_some() {
            continue;
        }
        if scratch.is_cancelled() {
            return Err(Status::Cancelled);
        }
        if let Some(lanes) = &mut lanes {
            lanes.try_case(place, &mut passes, scratch, halts);
            if passes[place].is_some() {
                continue;
            }
        }
        let checked = check(place, scratch);
        passes[place] = checked.ok();
        let Err(status) = checked else { continue };
        let (index, verdict) = (distinct.index, Verdict::of_failure(status));
        if verdict == Verdict::JudgeError {
            return Err(status);
        }
        let case = &cases[index];
        if judgement.shortest_failure.is_none_or(|other| case.input.len() < cases[other].input.len()) {
            judgement.shortest_failure = Some(index);
        }
        if judgement.failure.is_none() {
            let mut output = None;
            if status == Status::Halted {
                // It halted before, so only an interruption can leave this run without an output.
                let outcome = engine.run(&case.input, limits, scratch);
                output = Some(outcome.output.ok_or(outcome.status)?);
            }
            let copy = |text| try_copy(text).map_err(|OutOfMemory| Status::OutOfMemory);
            let case = Case::new(copy(&case.input)?, copy(&case.expected)?);
            (judgement.verdict, judgement.failure) = (verdict, Some(Failure { number: index + 1, case, output }));
        }
        if coverage == Coverage::FirstFailure {
            // Later repeats of the cases that passed were never reached, so they earn nothing.
            cases.places[..index].iter().filter_map(|&place| passes[place]).for_each(|pass| judgement.credit(pass, 1));
            return Ok(judgement);
        }
    }
    for (pass, distinct) in passes.into_iter().zip(&cases.distinct) {
        pass.into_iter().for_each(|pass| judgement.credit(pass, distinct.times));
    }
    Ok(judgement)
}

/// Runs every case, and gives a result for each, in their order. It makes every output, so [`judge`] is quicker.
///
/// If a run is cancelled or runs out of memory, no more are started. That case and all later ones get
/// [`Verdict::JudgeError`] with that run's status, and the later ones have taken no steps.
///
/// ```
/// use strew::judge::{Case, Cases, Verdict, judge_each};
/// use strew::{Dialect, Limits, Program, Scratch};
///
/// let program = Program::parse("a=b", Dialect::Stringer)?;
/// let cases = Cases::new(vec![Case::new("aa", "bb"), Case::new("ac", "bb")]);
/// let results = judge_each(&program, &cases, Limits::default(), &mut Scratch::new());
/// assert_eq!((results[0].verdict, results[0].outcome.steps), (Verdict::Accepted, Some(2)));
/// assert_eq!((results[1].verdict, results[1].outcome.output.as_deref()), (Verdict::WrongAnswer, Some("bc")));
/// # Ok::<(), strew::ParseError>(())
/// ```
pub fn judge_each(program: &Program, cases: &Cases, limits: Limits, scratch: &mut Scratch) -> Vec<CaseResult> {
    let engine = Engine::new(program);
    let mut results: Vec<CaseResult> = Vec::with_capacity(cases.len());
    for (case, &place) in cases.iter().zip(&cases.places) {
        let interrupted = results.last().filter(|last| last.verdict == Verdict::JudgeError);
        let outcome = match (interrupted, results.get(cases.distinct[place].index)) {
            (Some(last), _) => Outcome::stopped(last.outcome.status, Some(0)),
            (None, Some(earlier)) => match earlier.outcome.output.as_deref().map(try_copy).transpose() {
                Ok(output) => Outcome { output, ..earlier.outcome },
                Err(OutOfMemory) => Outcome::stopped(Status::OutOfMemory, earlier.outcome.steps),
            },
            (None, None) => engine.run(&case.input, limits, scratch),
        };
        let has_passed = outcome.output.as_ref() == Some(&case.expected);
        let verdict = if has_passed { Verdict::Accepted } else { Verdict::of_failure(outcome.status) };
        results.push(CaseResult { verdict, outcome });
    }
    results
}
