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

use std::cell::LazyCell;
use std::collections::HashMap;

use crate::engine::{LaneCases, Lanes, Pass};
use crate::{Dialect, Engine, Limits, ParseError, Program, Scratch, Status, Tuning};

/// An input, and the output that it should give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Case {
    /// The string that a run starts from.
    pub input: String,
    /// The string that it should halt on.
    pub expected: String,
}

impl Case {
    /// A case.
    pub fn new(input: impl Into<String>, expected: impl Into<String>) -> Self {
        Self { input: input.into(), expected: expected.into() }
    }

    fn pair(&self) -> (&str, &str) {
        (&self.input, &self.expected)
    }
}

/// A list of cases, prepared so that a repeated one is run only once. It dereferences to a slice.
#[derive(Clone, Debug)]
pub struct Cases {
    all: Vec<Case>,
    /// The index of each distinct case, and how often it occurs.
    distinct: Vec<(usize, usize)>,
    /// For each case, its place in `distinct`.
    places: Vec<usize>,
    lanes: LaneCases,
}

impl Cases {
    /// Prepares `all`, keeping their order.
    pub fn new(all: Vec<Case>) -> Self {
        let mut distinct: Vec<(usize, usize)> = Vec::new();
        let mut known = HashMap::with_capacity(all.len());
        let place = |(index, case)| {
            let place = *known.entry(case).or_insert(distinct.len());
            if place == distinct.len() {
                distinct.push((index, 0));
            }
            distinct[place].1 += 1;
            place
        };
        let places = all.iter().enumerate().map(place).collect();
        let pairs: Vec<_> = distinct.iter().map(|&(index, _)| all[index].pair()).collect();
        let lanes = LaneCases::new(&pairs);
        Self { all, distinct, places, lanes }
    }
}

impl std::ops::Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.all
    }
}

/// What a submission comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Every case gave its expected output.
    Accepted,
    /// A case halted on another string.
    WrongAnswer,
    /// A case ran out of steps.
    StepLimit,
    /// A case grew too long.
    LengthLimit,
    /// The source is not a program, or is too large to judge.
    ParseError,
    /// It could not be judged, through no fault of the program.
    JudgeError,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: &[Self] =
        &[Self::Accepted, Self::WrongAnswer, Self::StepLimit, Self::LengthLimit, Self::ParseError, Self::JudgeError];

    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::StepLimit => "step_limit",
            Self::LengthLimit => "length_limit",
            Self::ParseError => "parse_error",
            Self::JudgeError => "judge_error",
        }
    }
}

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

/// A case that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its number, from 1.
    pub number: usize,
    /// The case.
    pub case: Case,
    /// What the program gave; `None` at a limit.
    pub output: Option<String>,
}

/// The result of judging one program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// That of the lowest-numbered failing case, if there is one.
    pub verdict: Verdict,
    /// The cases that passed, among those that were run.
    pub cases_passed: usize,
    /// All the cases.
    pub cases_total: usize,
    /// The number of rules; 0 if there is no program.
    pub rules: usize,
    /// The total over the cases that passed.
    pub steps: u64,
    /// The most that one passing case took.
    pub worst_steps: u64,
    /// The greatest over the cases that passed.
    pub peak_length: usize,
    /// The lowest-numbered failing case.
    pub failure: Option<Failure>,
    /// The index of the failing case with the shortest input, among those that were run.
    pub shortest_failure: Option<usize>,
    /// Why the verdict is [`Verdict::ParseError`].
    pub parse_error: Option<ParseError>,
}

impl Judgement {
    pub(crate) fn blank(verdict: Verdict, cases_total: usize) -> Self {
        Self {
            verdict,
            cases_passed: 0,
            cases_total,
            rules: 0,
            steps: 0,
            worst_steps: 0,
            peak_length: 0,
            failure: None,
            shortest_failure: None,
            parse_error: None,
        }
    }

    fn credit(&mut self, (steps, peak_length): Pass, times: usize) {
        self.cases_passed += times;
        self.steps = self.steps.saturating_add(steps.saturating_mul(times as u64));
        self.worst_steps = self.worst_steps.max(steps);
        self.peak_length = self.peak_length.max(peak_length);
    }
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

#[doc(hidden)]
pub fn judge_with_tuning(
    program: &Program,
    tuning: Tuning,
    cases: &Cases,
    limits: Limits,
    coverage: Coverage,
    scratch: &mut Scratch,
) -> Judgement {
    let mut judgement = Judgement { rules: program.rules().len(), ..Judgement::blank(Verdict::Accepted, cases.len()) };
    // A right answer to short cases is often settled in lanes alone.
    let engine = LazyCell::new(|| Engine::with_tuning(program, tuning));
    let check =
        |place: usize, scratch: &mut Scratch| engine.check(cases[cases.distinct[place].0].pair(), limits, scratch);
    let mut lanes = Lanes::new(program, &cases.lanes, limits, tuning.first_lane_check);
    let mut passes = vec![None; cases.distinct.len()];
    for (place, &(index, _)) in cases.distinct.iter().enumerate() {
        if let (None, Some(lanes)) = (passes[place], &mut lanes) {
            lanes.try_case(place, &mut passes, &mut |place| {
                matches!(check(place, scratch), Ok(_) | Err(Status::Halted))
            });
        }
        if passes[place].is_some() {
            continue;
        }
        let checked = check(place, scratch);
        passes[place] = checked.ok();
        let (Err(status), case) = (checked, &cases[index]) else { continue };
        if judgement.shortest_failure.is_none_or(|other| case.input.len() < cases[other].input.len()) {
            judgement.shortest_failure = Some(index);
        }
        if judgement.failure.is_none() {
            let (verdict, output) = match status {
                Status::Halted => (Verdict::WrongAnswer, engine.run(&case.input, limits, scratch).output),
                Status::StepLimit => (Verdict::StepLimit, None),
                Status::LengthLimit => (Verdict::LengthLimit, None),
            };
            judgement.verdict = verdict;
            judgement.failure = Some(Failure { number: index + 1, case: case.clone(), output });
        }
        if coverage == Coverage::FirstFailure {
            // Later repeats of the cases that passed were never reached, so they earn nothing.
            cases.places[..index].iter().filter_map(|&place| passes[place]).for_each(|pass| judgement.credit(pass, 1));
            return judgement;
        }
    }
    for (pass, &(_, times)) in passes.into_iter().zip(&cases.distinct) {
        pass.into_iter().for_each(|pass| judgement.credit(pass, times));
    }
    judgement
}
