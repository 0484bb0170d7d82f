//! Judging a class's programs on one level.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::budget;
use super::flags::{PublicCases, Shape};
use crate::judge::{Case, Cases, Judgement, Verdict, judge_each};
use crate::pack::{CaseSource, Catalog, Draw, Level, PackError, PackLevel};
use crate::submission::{Examined, Judge, JudgeError, Policy, Submission};
use crate::text::Source;
use crate::verify::Verified;
use crate::{Dialect, Limits, Program, Scratch};

const COMMON_FAILURES: usize = 5;

/// One source of cases, for the judges of all the levels.
#[derive(Clone)]
pub(super) struct SharedSource(pub Arc<dyn CaseSource>);

impl CaseSource for SharedSource {
    fn draw(&self, level: &Level, draw: Draw) -> Result<Vec<Case>, PackError> {
        self.0.draw(level, draw)
    }

    fn draw_quietly(&self, level: &Level, draw: Draw) -> Result<Vec<Case>, PackError> {
        self.0.draw_quietly(level, draw)
    }

    fn answers(&self, level: &Level, inputs: &[String]) -> Result<Option<Vec<Option<String>>>, PackError> {
        self.0.answers(level, inputs)
    }
}

/// All that is learnt about one program. Students who hand in the same rules share it.
pub(super) struct Mark {
    pub judgement: Judgement,
    pub verified: Option<Verified>,
    /// The share of the level's points that it earns.
    pub share: f64,
    /// Whether it was too slow to verify on the level's usual number of inputs.
    pub is_cut_short: bool,
    /// The facts that suggest a table of answers, if any do.
    pub hard_coding: Option<String>,
    /// Its rules, and a digest of its answers. Programs that agree in both differ in nothing that matters.
    pub likeness: Option<(Shape, u64)>,
    /// The indices of the standard cases that it fails.
    failed: Vec<usize>,
}

/// What is prepared once for a level. It holds the inputs for verifying, so one is kept at a time.
pub(super) struct Marker {
    judge: Judge,
    inputs: u64,
    /// For programs that are too slow for `judge`, unless the teacher has chosen the number of inputs.
    brief_judge: Option<Judge>,
    cases: Cases,
    dialect: Dialect,
    limits: Limits,
    public: PublicCases,
    /// The symbols of the level's cases. Any other is a marker.
    alphabet: BTreeSet<char>,
}

impl Marker {
    pub fn new(
        PackLevel { pack, level }: PackLevel<'_>,
        source: &SharedSource,
        policy: &Policy,
        scratch: &mut Scratch,
    ) -> Result<Self, JudgeError> {
        let settings = policy.settings.or(level.settings);
        let (dialect, limits) = (settings.dialect.unwrap_or_default(), settings.limits());
        let cases = level.cases(source, policy.draw)?;
        let inputs = match policy.verify {
            Some(chosen) => chosen,
            None => {
                let stored = PackLevel { pack, level }.stored_solution().ok().flatten();
                let solution = stored.and_then(|text| Program::parse(text, level.dialect()).ok());
                let work = solution.and_then(|solution| budget::work_per_case(&solution, &cases, limits, scratch));
                budget::inputs(work, level.domain(source)?.and_then(|domain| domain.count()))
            }
        };
        let judge_for = |inputs| {
            let mut policy = Policy { verify: Some(inputs), ..policy.clone() };
            (policy.pack, policy.level) = (None, Some(level.path.clone()));
            Judge::new(Catalog::from_packs([pack.clone()]), source.clone(), policy)
        };
        let brief_judge = policy.verify.is_none().then(|| judge_for(budget::FEWEST_INPUTS)).transpose()?;
        let public = PublicCases::of(level, source)?;
        let symbols = cases.iter().chain(public.all()).flat_map(|case| case.input.chars().chain(case.expected.chars()));
        let alphabet = symbols.collect();
        Ok(Self { judge: judge_for(inputs)?, inputs, brief_judge, cases, dialect, limits, public, alphabet })
    }

    /// What two texts have in common exactly if they are judged alike: their rules, or else their bytes.
    pub fn identity(&self, text: &Source<'_>) -> Result<String, Vec<u8>> {
        let program = Program::from_submitted_source(text, self.dialect);
        program.map(|program| program.to_string()).map_err(|_| text.bytes().to_vec())
    }

    /// The mark of some `texts` with one [identity](Marker::identity), and the report on each.
    pub fn mark(&self, texts: &[&Source<'_>], scratch: &mut Scratch) -> Result<(Mark, Vec<String>), JudgeError> {
        let text = texts[0];
        let brief_judge = self.brief_judge.as_ref().filter(|_| {
            let program = Program::from_submitted_source(text, self.dialect).ok();
            let work = program.and_then(|program| budget::work_per_case(&program, &self.cases, self.limits, scratch));
            work.is_some_and(|work| budget::is_too_slow(work, self.inputs))
        });
        let mut examined = brief_judge.unwrap_or(&self.judge).examine(Submission::new(text.clone()), scratch)?;
        let is_accepted = examined.judgement.verdict == Verdict::Accepted;
        let (failed, answers) = self.failures(&examined, scratch)?;
        let mut reports = vec![examined.feedback(scratch).text().to_string()];
        for pair in texts.windows(2) {
            // Remarks move the rules to other lines, and may draw warnings of their own.
            if pair[0] != pair[1] {
                examined.program = Program::from_submitted_source(pair[1], self.dialect).ok();
                examined.source = Some(pair[1].clone());
                reports.push(examined.feedback(scratch).text().to_string());
            } else {
                reports.extend(reports.last().cloned());
            }
        }
        let program = examined.program.as_ref();
        let refused_program = program.filter(|_| !is_accepted);
        let mark = Mark {
            share: examined.score.unwrap_or(if is_accepted { 1.0 } else { 0.0 }),
            is_cut_short: brief_judge.is_some() && is_accepted && !examined.verified.is_some_and(|it| it.complete),
            hard_coding: refused_program.and_then(|program| self.public.hard_coding(program, self.limits, scratch)),
            likeness: program.map(|program| (Shape::of(program, &self.alphabet), answers)),
            verified: examined.verified,
            judgement: examined.judgement,
            failed,
        };
        Ok((mark, reports))
    }

    /// The standard cases that fail, and a digest of the wrong answers in which all markers look alike.
    fn failures(&self, examined: &Examined<'_>, scratch: &mut Scratch) -> Result<(Vec<usize>, u64), JudgeError> {
        let (mut failed, mut digest) = (Vec::new(), DefaultHasher::new());
        examined.counterexample().map(|failure| &failure.case.input).hash(&mut digest);
        let has_failures = examined.judgement.cases_passed < self.cases.len();
        let program = examined.program.as_ref().filter(|_| has_failures);
        let results = program.map(|program| judge_each(program, &self.cases, self.limits, scratch));
        for (index, result) in results.into_iter().flatten().enumerate() {
            match result.verdict {
                Verdict::Accepted => continue,
                Verdict::JudgeError => return Err(JudgeError::Interrupted(result.outcome.status)),
                _ => failed.push(index),
            }
            (index, result.verdict).hash(&mut digest);
            let output = result.outcome.output.unwrap_or_default();
            output.chars().take(1000).filter(|c| self.alphabet.contains(c)).for_each(|c| c.hash(&mut digest));
        }
        Ok((failed, digest.finish()))
    }

    /// The cases that the most `marks` fail, with how many do. Among equals, the shortest come first.
    pub fn common_failures<'a>(&'a self, marks: impl Iterator<Item = &'a Mark>) -> Vec<(Case, usize)> {
        let mut counts = BTreeMap::<(&str, &str), usize>::new();
        for mark in marks {
            let standard = mark.failed.iter().map(|&index| &self.cases[index]);
            let first = mark.judgement.failure.iter().map(|failure| &failure.case);
            let cases: BTreeSet<_> = standard.chain(first).map(|case| (&*case.input, &*case.expected)).collect();
            cases.into_iter().for_each(|case| *counts.entry(case).or_default() += 1);
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&((input, _), count)| (std::cmp::Reverse(count), input.len()));
        counts.truncate(COMMON_FAILURES);
        counts.into_iter().map(|((input, expected), count)| (Case::new(input, expected), count)).collect()
    }
}
