//! Judging on one level that brings its own cases.

use super::held::HeldCases;
use super::{Examined, JudgeError, Policy};
use crate::judge::{Cases, Coverage, Judgement, Verdict, judge};
use crate::level::{Draw, ExportedCases, Level, PackError};
use crate::text::Source;
use crate::verify::{Scope, Verified};
use crate::{Program, Scratch};

/// Judges solutions to one level with fixed cases, such as a level of an [exported](crate::pack::Pack::export) pack.
/// One that passes the standard cases is verified on the export's further cases.
///
/// It gives what a [`Judge`](super::Judge) would, without the generated tasks, patterns and threads that would swell
/// a web page.
///
/// ```
/// use strew::pack::Pack;
/// use strew::submission::LevelJudge;
/// use strew::text::Source;
///
/// let pack = Pack::from_ab_level("up.a2b", br#"{"input": ["a", "aa"], "output": ["A", "AA"]}"#)?;
/// let (judge, scratch) = (LevelJudge::new(&pack.levels[0])?, &mut strew::Scratch::new());
/// let feedback = judge.examine(Source::new("(once)a=A"), scratch)?.feedback(scratch);
/// assert_eq!(feedback.failing.unwrap().output.as_deref(), Some("Aa"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LevelJudge {
    level: Level,
    standard: Cases,
    further: Cases,
    policy: Policy,
}

impl LevelJudge {
    /// Fails if the level's cases cannot be read, or need Lua.
    pub fn new(level: &Level) -> Result<Self, PackError> {
        Ok(Self {
            standard: level.cases(&ExportedCases::default(), Draw::default())?,
            further: Cases::new(level.further_cases.to_vec()),
            level: level.clone(),
            policy: Policy::default(),
        })
    }

    /// Judges `source` in the level's dialect and under its limits, on every standard case.
    pub fn examine<'a>(&'a self, source: Source<'a>, scratch: &mut Scratch) -> Result<Examined<'a>, JudgeError> {
        let (dialect, limits) = (self.level.dialect(), self.level.settings.limits());
        let program = Program::from_submitted_source(&source, dialect);
        let mut judge_on = |program: &Program, cases: &Cases, coverage: Coverage| {
            let judgement = judge(program, cases, limits, coverage, scratch);
            judgement.interruption.map(JudgeError::Interrupted).map_or(Ok(judgement), Err)
        };
        let mut judgement = match &program {
            Ok(program) => judge_on(program, &self.standard, Coverage::All)?,
            Err(error) => Judgement {
                parse_error: Some(error.clone()),
                ..Judgement::blank(Verdict::ParseError, self.standard.len())
            },
        };
        let mut verified = None;
        if let (Ok(program), Verdict::Accepted, false) = (&program, judgement.verdict, self.further.is_empty()) {
            let Judgement { verdict, mut failure, .. } = judge_on(program, &self.further, Coverage::FirstFailure)?;
            let inputs = failure.as_ref().map_or(self.further.len(), |failure| failure.number) as u64;
            failure.iter_mut().for_each(|failure| failure.number += judgement.cases_total);
            (judgement.verdict, judgement.failure) = (verdict, failure);
            verified = Some(Verified { inputs, complete: false, scope: Scope::Exported });
        }
        Ok(Examined {
            judgement,
            verified,
            score: None,
            source: Some(source),
            program: program.ok(),
            dialect,
            limits,
            cases: HeldCases::Lent(&self.standard),
            coverage: Coverage::All,
            par: self.level.par,
            policy: &self.policy,
        })
    }
}
