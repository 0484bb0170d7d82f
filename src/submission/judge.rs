//! The judge that owns its levels.

use std::fmt;
use std::sync::Arc;

use super::cache::{PerLevel, Seeded};
use super::held::HeldCases;
use super::{Examined, LevelChoice, Policy, Report, Submission, extract};
use crate::judge::{Cases, Coverage, Judgement, Verdict};
use crate::level::{CaseSource, Catalog, LookupError, Pack, PackError, PackLevel, Place};
use crate::verify::{Store, Suite, VerifyError};
use crate::{ParseError, Program, Scratch, Settings, Status};

/// Why a submission could not be judged, through no fault of its program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// Neither it nor the policy names a level, and it has no cases.
    #[error("there is no level to judge on, and there are no cases")]
    NoTask,
    /// Its own list of cases is empty.
    #[error("`cases` is empty, so there is nothing to judge")]
    NoCases,
    /// Its level's name fits no level, or several.
    #[error(transparent)]
    Lookup(#[from] LookupError),
    /// Its level gives no cases.
    #[error("the pack is at fault: {0}")]
    Pack(#[from] PackError),
    /// A run was [cancelled](Status::Cancelled), or ran [out of memory](Status::OutOfMemory).
    #[error("{}", if *.0 == Status::Cancelled { "the judging was cancelled" } else { "out of memory: the string outgrew what this machine can hold" })]
    Interrupted(Status),
    /// The inputs for verifying did not fit in memory, and the temporary file for them failed in this way.
    #[error("cannot keep the inputs for verifying in a temporary file: {0}")]
    Storage(String),
}

impl From<VerifyError> for JudgeError {
    fn from(error: VerifyError) -> Self {
        match error {
            VerifyError::Pack(error) => Self::Pack(error),
            VerifyError::Interrupted(status) => Self::Interrupted(status),
            VerifyError::Storage(cause) => Self::Storage(cause),
        }
    }
}

/// Judges submissions on a catalog's levels, and makes each level's cases once.
///
/// It owns all that it needs, so threads and bindings can hold it. Clones are cheap, and share their cases.
#[derive(Clone)]
pub struct Judge(pub(super) Arc<Shared>);

pub(super) struct Shared {
    catalog: Catalog,
    source: Box<dyn CaseSource>,
    policy: Policy,
    /// The policy's pack, as an index, and its level.
    pack: Option<usize>,
    level: Option<Place>,
    standard: PerLevel<Result<Cases, PackError>>,
    seeded: Seeded,
    pub suites: PerLevel<Suite>,
    pub store: Store,
    /// Cases that are not among the standard ones, for scoring a program that verifying has refuted.
    pub unseen: PerLevel<Cases>,
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Judge").field("policy", self.policy()).finish_non_exhaustive()
    }
}

impl Judge {
    /// Fails if the policy names a pack or a level that cannot be found.
    pub fn new(catalog: Catalog, source: impl CaseSource + 'static, policy: Policy) -> Result<Self, LookupError> {
        let within = policy.pack.as_deref().map(|name| catalog.pack(name)).transpose()?;
        let level = policy.level.as_deref().map(|name| catalog.place(name, within)).transpose()?;
        let pack = within.and_then(|within| catalog.packs().iter().position(|pack| pack.is(within)));
        Ok(Self(Arc::new(Shared {
            standard: PerLevel::new(&catalog),
            seeded: Seeded::default(),
            suites: PerLevel::new(&catalog),
            store: Store::default(),
            unseen: PerLevel::new(&catalog),
            source: Box::new(source),
            catalog,
            policy,
            pack,
            level,
        })))
    }

    /// Its packs.
    pub fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    /// Where its levels' cases come from.
    pub fn source(&self) -> &dyn CaseSource {
        &*self.0.source
    }

    /// How it judges.
    pub fn policy(&self) -> &Policy {
        &self.0.policy
    }

    /// The pack that its policy names.
    pub fn pack(&self) -> Option<&Pack> {
        self.0.pack.map(|index| &self.catalog().packs()[index])
    }

    /// The level that its policy names.
    pub fn level(&self) -> Option<PackLevel<'_>> {
        self.0.level.map(|place| self.catalog().at(place))
    }

    #[cfg(feature = "batch")]
    pub(crate) fn level_place(&self) -> Option<Place> {
        self.0.level
    }

    /// The result that a batch would write for `submission`.
    pub fn judge(&self, submission: Submission<'_>, scratch: &mut Scratch) -> Result<Report, JudgeError> {
        Ok(self.examine(submission, scratch)?.report(scratch))
    }

    /// Judges `submission`, and keeps all that a fuller account of it needs.
    pub fn examine<'a>(
        &'a self,
        submission: Submission<'a>,
        scratch: &mut Scratch,
    ) -> Result<Examined<'a>, JudgeError> {
        let (place, cases) = self.task(&submission)?;
        let (level, policy) = (place.map(|place| self.catalog().at(place).level), self.policy());
        let settings = self.settings(submission.settings, level.map(|level| level.settings).unwrap_or_default());
        let (dialect, limits) = (settings.dialect.unwrap_or_default(), settings.limits());
        let source = match submission.answer {
            Some(answer) if policy.extract_code => extract::program_in(answer, dialect),
            Some(answer) => Ok(answer),
            None => Err(ParseError::whole("there is no answer", "give the rules as text")),
        };
        let program = source.as_ref().map_err(Clone::clone).and_then(|it| Program::from_submitted_source(it, dialect));
        let coverage = if policy.partial_credit { Coverage::All } else { policy.coverage };
        let judgement = match &program {
            Ok(program) => cases.judge(program, limits, coverage, scratch),
            Err(error) => {
                Judgement { parse_error: Some(error.clone()), ..Judgement::blank(Verdict::ParseError, cases.len()) }
            }
        };
        judgement.interruption.map(JudgeError::Interrupted).map_or(Ok(()), Err)?;
        // With cases of its own, a submission is not an answer to its level.
        let place = place.filter(|_| submission.cases.is_none());
        let mut examined = Examined {
            score: None,
            verified: None,
            source: source.ok(),
            program: program.ok(),
            par: place.and(level).and_then(|level| level.par),
            judgement,
            dialect,
            limits,
            cases,
            coverage,
            policy,
        };
        self.verify(&mut examined, place, submission.gauge, scratch)?;
        examined.score = policy.partial_credit.then(|| self.score(&examined, place, scratch)).transpose()?;
        Ok(examined)
    }

    /// The level whose settings apply, and the cases.
    fn task<'a>(&'a self, submission: &Submission<'a>) -> Result<(Option<Place>, HeldCases<'a>), JudgeError> {
        let catalog = self.catalog();
        let place = match (submission.level, submission.cases.clone()) {
            (_, Some(cases)) if cases.len() == 0 => return Err(JudgeError::NoCases),
            // Beside cases of its own, a submission's level may be only a label.
            (Some(LevelChoice::Named(name)), Some(cases)) => {
                return Ok((catalog.exact_place(name, self.pack()).ok(), cases));
            }
            (_, Some(cases)) => return Ok((None, cases)),
            (Some(LevelChoice::Named(name)), None) => catalog.place(name, self.pack())?,
            (Some(LevelChoice::Found(place)), None) => place,
            (None, None) => self.0.level.ok_or(JudgeError::NoTask)?,
        };
        let (level, usual) = (catalog.at(place).level, self.policy().draw);
        let cases = match submission.case_seed.filter(|&seed| seed != usual.seed() && !level.fixed_cases) {
            Some(seed) => HeldCases::Shared(
                self.0.seeded.get((place, seed), || level.cases(self.source(), usual.with_seed(seed)))?,
            ),
            None => {
                let cases = self.0.standard.get(place, || level.cases(self.source(), usual));
                HeldCases::Lent(cases.as_ref().map_err(Clone::clone)?)
            }
        };
        Ok((Some(place), cases))
    }

    fn settings(&self, own: Settings, of_level: Settings) -> Settings {
        let given = self.policy().settings.or(of_level);
        if self.policy().hard_limits { own.no_looser_than(given) } else { own.or(given) }
    }
}
