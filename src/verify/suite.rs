//! One level's inputs for verifying, made when the first program needs them, and the search for a counterexample.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::VerifyError;
use super::plan::{Plan, Planner};
use super::{Gauge, Scope, Store, Verified, threads};
use crate::judge::{Failure, Verdict};
use crate::level::{CaseSource, Domain, Draw, Level, PackError};
use crate::{Engine, Limits, Program, Scratch};

/// Most wrong programs fail among this many of the shortest inputs, and need not wait for a million to be made.
const OPENING: usize = 4096;

/// What verifying may use, and where it reports. None of it changes a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort<'a> {
    pub making_threads: usize,
    pub trying_threads: usize,
    pub gauge: &'a Gauge,
}

#[derive(Debug)]
pub(crate) struct Finding {
    pub verified: Verified,
    /// The first input that fails, numbered from 1 among those that were tried.
    pub counterexample: Option<(Verdict, Failure)>,
}

type Made = Result<Option<Arc<Plan>>, VerifyError>;

#[derive(Debug)]
pub(crate) struct Suite {
    wanted: u64,
    opening: Mutex<Option<Made>>,
    whole: Mutex<Option<Made>>,
}

/// Other threads wait while it is made. An interruption is one caller's own, so it is not kept.
fn once(slot: &Mutex<Option<Made>>, make: impl FnOnce() -> Result<Option<Plan>, VerifyError>) -> Made {
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    let made = slot.take().unwrap_or_else(|| make().map(|plan| plan.map(Arc::new)));
    *slot = (!matches!(made, Err(VerifyError::Interrupted(_)))).then(|| made.clone());
    made
}

impl Suite {
    pub fn new(wanted: u64) -> Self {
        Self { wanted: wanted.max(1), opening: Mutex::default(), whole: Mutex::default() }
    }

    /// `level`, `source` and `store` must be the same at every call.
    pub fn verify(
        &self,
        (level, source, store): (&Level, &dyn CaseSource, &Store),
        (program, limits): (&Program, Limits),
        effort: Effort<'_>,
        scratch: &mut Scratch,
    ) -> Result<Finding, VerifyError> {
        if level.fixed_cases {
            return Ok(Finding::nothing_to_try());
        }
        let opening = once(&self.opening, || {
            let domain =
                (self.wanted / 8 >= OPENING as u64).then(|| sound_domain(level, source)).transpose()?.flatten();
            let large = domain.filter(|domain| domain.count().is_none_or(|count| count / 8 >= OPENING as u64));
            large
                .map(|domain| Planner::new(level, source, store, effort, scratch).opening(&domain, OPENING))
                .transpose()
        })?;
        if let Some(opening) = opening {
            let finding = search(&opening, store, (program, limits), Effort { trying_threads: 1, ..effort }, scratch)?;
            if finding.counterexample.is_some() {
                return Ok(finding);
            }
        }
        let whole = once(&self.whole, || {
            let planner = Planner::new(level, source, store, effort, scratch);
            match sound_domain(level, source)? {
                Some(domain) => planner.declared(&domain, self.wanted).map(Some),
                None => planner.generated(self.wanted).map(Some),
            }
        })?;
        whole.map_or(Ok(Finding::nothing_to_try()), |whole| search(&whole, store, (program, limits), effort, scratch))
    }
}

/// The inputs that the level declares, once its standard cases are found to be among them.
fn sound_domain(level: &Level, source: &dyn CaseSource) -> Result<Option<Domain>, PackError> {
    let Some(domain) = level.domain(source)? else { return Ok(None) };
    let standard = level.draw_quietly(source, Draw::default())?;
    level.check_declared(source, &domain, &standard, Draw::default()).map(|()| Some(domain))
}

impl Finding {
    pub fn nothing_to_try() -> Self {
        Self { verified: Verified { inputs: 0, complete: false, scope: Scope::Nothing }, counterexample: None }
    }
}

fn search(
    Plan { sheets, scope }: &Plan,
    store: &Store,
    (program, limits): (&Program, Limits),
    effort: Effort<'_>,
    scratch: &mut Scratch,
) -> Result<Finding, VerifyError> {
    effort.gauge.start(true, sheets.iter().map(|sheet| sheet.len() as u64).sum());
    // A right answer is often settled in lanes alone.
    let engine = LazyLock::new(|| Engine::new(program));
    let try_sheet = |number: usize, scratch: &mut Scratch| {
        let sheet = store.fetch(&sheets[number]).map_err(VerifyError::storage)?;
        let failure = sheet.first_failure(program, &engine, limits, scratch).map_err(VerifyError::Interrupted);
        effort.gauge.add(sheet.len());
        failure
    };
    let is_last = |outcome: &Result<Option<_>, _>| !matches!(outcome, Ok(None));
    let outcomes =
        threads::in_order((sheets.len(), effort.trying_threads), (scratch, Scratch::sibling), try_sheet, is_last);
    let mut inputs = 0;
    for (sheet, outcome) in sheets.iter().zip(outcomes) {
        if let Some((verdict, mut failure)) = outcome? {
            failure.number += inputs;
            let verified = Verified { inputs: failure.number as u64, complete: false, scope: *scope };
            return Ok(Finding { verified, counterexample: Some((verdict, failure)) });
        }
        inputs += sheet.len();
    }
    let verified = Verified { inputs: inputs as u64, complete: *scope == Scope::All, scope: *scope };
    Ok(Finding { verified, counterexample: None })
}
