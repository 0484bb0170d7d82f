//! The judge that owns its levels.

use std::fmt;
use std::sync::Arc;

use super::cache::{PerLevel, Prepared, Recent, bytes_of};
use super::held::HeldCases;
use super::target::{Generated, RecentTasks};
use super::{Examined, LevelChoice, Policy, Report, Submission, Target, extract};
use crate::judge::{Cases, Coverage, Judgement, Verdict};
use crate::level::{CaseSource, Catalog, Level, LookupError, Pack, PackError, PackLevel};
use crate::verify::{Store, VerifyError};
use crate::{ParseError, Program, Scratch, Settings, Status};

/// About how much memory the cases of records' own seeds may take. There is no end to those seeds.
const MOST_SEEDED_BYTES: usize = 16 << 20;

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

/// Judges submissions on a catalog's levels, and makes each level's cases once. It also takes the id of any
/// [generated task](crate::tasks), and keeps the cases of the latest hundred or more.
///
/// It owns all that it needs, so threads and bindings can hold it. Clones are cheap, and share their cases.
#[derive(Clone)]
pub struct Judge(Arc<Shared>);

struct Shared {
    catalog: Catalog,
    source: Box<dyn CaseSource>,
    policy: Policy,
    /// The policy's pack, as an index, and its level.
    pack: Option<usize>,
    level: Option<Target>,
    /// That level, if it is a generated task. It is kept for good, as a level of the catalog is.
    own_task: Option<(Generated, Prepared)>,
    listed: PerLevel,
    generated: RecentTasks,
    seeded: Recent<(Target, i64), Result<Arc<Cases>, PackError>>,
    store: Store,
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
        let level = policy.level.as_deref().map(|name| Target::find(&catalog, name, within)).transpose()?;
        let pack = within.and_then(|within| catalog.packs().iter().position(|pack| pack.is(within)));
        let own_task = match level {
            Some(Target::Generated(id)) => Some((Generated::new(id, policy.draw), Prepared::default())),
            _ => None,
        };
        Ok(Self(Arc::new(Shared {
            own_task,
            listed: PerLevel::new(&catalog),
            generated: RecentTasks::new(),
            seeded: Recent::new(MOST_SEEDED_BYTES),
            store: Store::default(),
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
        match self.0.level? {
            Target::Listed(place) => Some(self.catalog().at(place)),
            Target::Generated(_) => self.0.own_task.as_ref().map(|(task, _)| task.level()),
        }
    }

    #[cfg(feature = "batch")]
    pub(crate) fn target(&self) -> Option<Target> {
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
        let ((target, cases), policy) = (self.task(&submission)?, self.policy());
        let (of_level, par) = match target {
            Some(Target::Listed(place)) => {
                (self.catalog().at(place).level.settings, self.catalog().at(place).level.par)
            }
            Some(Target::Generated(id)) => (id.settings(), None),
            None => (Settings::default(), None),
        };
        let settings = self.settings(submission.settings, of_level);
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
        let target = target.filter(|_| submission.cases.is_none());
        let mut examined = Examined {
            score: None,
            verified: None,
            source: source.ok(),
            program: program.ok(),
            par: target.and(par),
            judgement,
            dialect,
            limits,
            cases,
            coverage,
            policy,
        };
        self.verify(&mut examined, target, submission.gauge, scratch)?;
        examined.score = policy.partial_credit.then(|| self.score(&examined, target, scratch)).transpose()?;
        Ok(examined)
    }

    /// The level whose settings apply, and the cases.
    fn task<'a>(&'a self, submission: &Submission<'a>) -> Result<(Option<Target>, HeldCases<'a>), JudgeError> {
        let catalog = self.catalog();
        let target = match (submission.level, submission.cases.clone()) {
            (_, Some(cases)) if cases.len() == 0 => return Err(JudgeError::NoCases),
            // Beside cases of its own, a submission's level may be only a label.
            (Some(LevelChoice::Named(name)), Some(cases)) => {
                return Ok((Target::find_exact(catalog, name, self.pack()).ok(), cases));
            }
            (_, Some(cases)) => return Ok((None, cases)),
            (Some(LevelChoice::Named(name)), None) => Target::find(catalog, name, self.pack())?,
            (Some(LevelChoice::Found(target)), None) => target,
            (None, None) => self.0.level.ok_or(JudgeError::NoTask)?,
        };
        Ok((Some(target), self.cases(target, submission.case_seed)?))
    }

    fn cases(&self, target: Target, seed: Option<i64>) -> Result<HeldCases<'_>, PackError> {
        let usual = self.policy().draw;
        let of_level = |level: &Level, seed: i64| {
            let made = level.cases(self.source(), usual.with_seed(seed));
            let size = bytes_of(made.as_deref().unwrap_or_default());
            (made.map(Arc::new), size)
        };
        match (target, seed.filter(|&seed| seed != usual.seed())) {
            (Target::Listed(place), seed) => {
                let level = self.catalog().at(place).level;
                if let Some(seed) = seed.filter(|_| !level.fixed_cases) {
                    return self.0.seeded.get((target, seed), || of_level(level, seed)).map(HeldCases::Shared);
                }
                let cases = self.0.listed.get(place).standard.get_or_init(|| level.cases(self.source(), usual));
                cases.as_ref().map(HeldCases::Lent).map_err(Clone::clone)
            }
            (Target::Generated(id), Some(seed)) => {
                let make = || of_level(self.0.generated.task(id, usual).level().level, seed);
                self.0.seeded.get((target, seed), make).map(HeldCases::Shared)
            }
            (Target::Generated(id), None) => match self.own_task(target) {
                Some((task, _)) => task.cases.clone().map(HeldCases::Shared),
                None => self.0.generated.task(id, usual).cases.clone().map(HeldCases::Shared),
            },
        }
    }

    fn own_task(&self, target: Target) -> Option<&(Generated, Prepared)> {
        self.0.own_task.as_ref().filter(|_| self.0.level == Some(target))
    }

    /// Does `work` with the level, what has been made for it, and the store of its inputs for verifying.
    pub(super) fn with_prepared<T>(&self, target: Target, work: impl FnOnce(&Level, &Prepared, &Store) -> T) -> T {
        match (target, self.own_task(target)) {
            (Target::Listed(place), _) => work(self.catalog().at(place).level, self.0.listed.get(place), &self.0.store),
            (_, Some((task, prepared))) => work(task.level().level, prepared, &self.0.store),
            (Target::Generated(id), None) => {
                let (task, trial) = (self.0.generated.task(id, self.policy().draw), self.0.generated.trial(id));
                work(task.level().level, &trial.prepared, &trial.store)
            }
        }
    }

    fn settings(&self, own: Settings, of_level: Settings) -> Settings {
        let given = self.policy().settings.or(of_level);
        if self.policy().hard_limits { own.no_looser_than(given) } else { own.or(given) }
    }
}
