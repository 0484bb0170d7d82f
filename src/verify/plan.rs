//! Choosing the inputs to verify on, and getting their answers.
//!
//! The choice depends only on the level and on how many are wanted. They come in order of length, so the first that
//! a program fails is the shortest.

use std::collections::{BTreeMap, BTreeSet};

use super::VerifyError;
use super::store::Kept;
use super::{Domain, Effort, Scope, Store, threads};
use crate::judge::{Case, Packed};
use crate::level::{CaseSource, Draw, Level, PackError};
use crate::{Scratch, Status};

/// A sheet, and a request for answers, ends at this many inputs or this many bytes.
const SHEET_INPUTS: usize = 8192;
const SHEET_BYTES: usize = 1 << 19;
/// A short plan has shorter sheets, so that threads share it evenly and its progress shows.
const FEWEST_SHEETS: u64 = 128;
const SHORTEST_SHEET: u64 = 256;
/// The requests that are made side by side. It is fixed, so that they are the same for any number of threads.
const REQUESTS_AT_ONCE: usize = 16;
/// How many strings of a pattern are put to a level for each input that is wanted, since it may turn some down.
const TRIES_PER_INPUT: u64 = 8;
/// A pattern with this many strings or fewer is always read through, to see whether its level has few enough.
const ALWAYS_COUNTED: u64 = 100_000;
/// One with more than this never is. In between, a sample of this size decides.
const MOST_COUNTED: u64 = 8_000_000;
const SAMPLE: usize = 1000;
const MOST_UNDECLARED_DRAWS: u64 = 10_000;
const MOST_GENERATOR_DRAWS: u64 = 50_000;
/// Which of the fresh draws is verifying's own. Others are for examples, benchmarks and checks.
const FRESH_DRAW: u32 = 100;

/// Inputs with their answers, in the order in which they are tried.
#[derive(Debug)]
pub(super) struct Plan {
    pub sheets: Vec<Kept>,
    pub scope: Scope,
}

pub(super) struct Planner<'a> {
    level: &'a Level,
    source: &'a dyn CaseSource,
    store: &'a Store,
    effort: Effort<'a>,
    scratch: &'a Scratch,
    sheets: Vec<Kept>,
    open: Packed,
    sheet_inputs: usize,
}

/// How a stream of strings was used.
#[derive(Default)]
struct Taken {
    strings: u64,
    /// Those that the level has answers for.
    inputs: u64,
}

impl<'a> Planner<'a> {
    pub fn new(
        level: &'a Level,
        source: &'a dyn CaseSource,
        store: &'a Store,
        effort: Effort<'a>,
        scratch: &'a Scratch,
    ) -> Self {
        Self {
            level,
            source,
            store,
            effort,
            scratch,
            sheets: Vec::new(),
            open: Packed::default(),
            sheet_inputs: SHORTEST_SHEET as usize,
        }
    }

    /// The first `count` of the pattern's strings, which start every plan that is at least twice as long.
    pub fn opening(mut self, domain: &Domain, count: usize) -> Result<Plan, VerifyError> {
        let taken = self.take(&mut domain.strings().take(count), u64::MAX, true)?;
        self.finish(Scope::Shortest(taken.inputs))
    }

    /// For a level that declares its inputs.
    pub fn declared(mut self, domain: &Domain, wanted: u64) -> Result<Plan, VerifyError> {
        let strings = domain.count().unwrap_or(u64::MAX);
        self.effort.gauge.start(false, wanted.min(strings));
        self.sheet_inputs = (wanted.min(strings) / FEWEST_SHEETS).clamp(SHORTEST_SHEET, SHEET_INPUTS as u64) as usize;
        if strings <= wanted || self.has_few_enough(domain, strings, wanted)? {
            let taken = self.take(&mut domain.strings(), u64::MAX, true)?;
            return self.finish_declared(taken.inputs, Scope::All);
        }
        let shortest = self.take(&mut domain.strings().take(tries(wanted / 2)), wanted / 2, true)?;
        let (longer, is_all) = self.draw_longer(domain, shortest.strings, wanted - shortest.inputs)?;
        self.finish_declared(
            shortest.inputs + longer,
            if is_all { Scope::All } else { Scope::Shortest(shortest.inputs) },
        )
    }

    /// Whether the level turns down so many of its pattern's `strings` that no more than `wanted` are left.
    fn has_few_enough(&mut self, domain: &Domain, strings: u64, wanted: u64) -> Result<bool, VerifyError> {
        if strings > MOST_COUNTED {
            return Ok(false);
        }
        // Counting is as slow as listing, so a sample first shows whether there is any hope.
        if strings > wanted.saturating_mul(2).max(ALWAYS_COUNTED) {
            let commonest = (0..=domain.longest()).max_by_key(|&length| domain.count_of(length)).unwrap_or(0);
            let sample = self.take(&mut domain.draws(commonest, 0).take(SAMPLE), u64::MAX, false)?;
            if strings * sample.inputs > 2 * wanted * sample.strings {
                return Ok(false);
            }
        }
        Ok(self.take(&mut domain.strings(), wanted + 1, false)?.inputs <= wanted)
    }

    /// For a level that does not declare its inputs.
    pub fn generated(mut self, wanted: u64) -> Result<Plan, VerifyError> {
        let mut cases = self.generate(wanted.min(MOST_UNDECLARED_DRAWS))?;
        cases.sort_by(|a, b| (a.input.len(), &a.input, &a.expected).cmp(&(b.input.len(), &b.input, &b.expected)));
        cases.dedup();
        cases.iter().try_for_each(|case| self.add(&case.input, &case.expected))?;
        self.finish(Scope::Generated)
    }

    fn generate(&self, count: u64) -> Result<Vec<Case>, PackError> {
        let (first, count) = (Draw::default().fresh(FRESH_DRAW), count as usize);
        self.level.draw_quietly(self.source, first.with_count(count)).or_else(|_| {
            // A generator need only give the standard number of cases from one seed.
            let draws =
                (0..count.div_ceil(Draw::COUNT) as u32).map(|n| self.level.draw_quietly(self.source, first.fresh(n)));
            Ok(draws.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().take(count).collect())
        })
    }

    /// Draws `wanted` inputs from the strings after the first `listed`. Returns how many it found, and whether those
    /// are all that there are.
    fn draw_longer(&mut self, domain: &Domain, listed: u64, wanted: u64) -> Result<(u64, bool), VerifyError> {
        let mut unskipped = listed;
        let remaining = (0..=domain.longest()).filter_map(|length| {
            let skip = unskipped.min(domain.count_of(length));
            unskipped -= skip;
            (skip < domain.count_of(length)).then(|| Remainder {
                length,
                skip,
                strings: domain.count_of(length) - skip,
            })
        });
        let remaining: Vec<Remainder> = remaining.collect();
        // Uniform draws seldom hit what a level is about, such as a palindrome. Its generator knows where that is.
        let mut generated = BTreeMap::<usize, BTreeSet<String>>::new();
        for case in self.generate((wanted / 10).clamp(1, MOST_GENERATOR_DRAWS))? {
            generated.entry(case.input.len()).or_default().extend(domain.contains(&case.input).then_some(case.input));
        }
        let (mut found, mut owed, mut is_all) = (0, 0, true);
        for (&Remainder { length, skip, strings }, share) in remaining.iter().zip(shares(&remaining, wanted)) {
            let mut own = generated.remove(&length).unwrap_or_default();
            if skip > 0 {
                own = own.split_off(&domain.at_rank(length, skip));
            }
            let quota = share + owed;
            // The generator's draws leave at least half of a length's share to the pattern's.
            let own: BTreeSet<&String> =
                spread(own.len(), quota.div_ceil(2)).zip(&own).filter(|it| it.0).map(|it| it.1).collect();
            let drawn = domain.draws(length, skip).filter(|string| !own.contains(string));
            let taken =
                self.take(&mut own.iter().map(|&it| it.clone()).chain(drawn).take(tries(quota)), quota, true)?;
            (found, owed, is_all) = (found + taken.inputs, quota - taken.inputs, is_all && taken.strings == strings);
        }
        Ok((found, is_all))
    }

    /// Puts `strings` to the level until it has answered `wanted` of them, and keeps those if `keep` says so.
    fn take(
        &mut self,
        strings: &mut impl Iterator<Item = String>,
        wanted: u64,
        keep: bool,
    ) -> Result<Taken, VerifyError> {
        let mut taken = Taken::default();
        while taken.inputs < wanted {
            if self.scratch.is_cancelled() {
                return Err(VerifyError::Interrupted(Status::Cancelled));
            }
            let mut few_enough = strings.by_ref().take((wanted - taken.inputs).try_into().unwrap_or(usize::MAX));
            let requests: Vec<_> = (0..REQUESTS_AT_ONCE).map_while(|_| request(&mut few_enough)).collect();
            if requests.is_empty() {
                break;
            }
            let (level, source) = (self.level, self.source);
            let ask = |number: usize, (): &mut ()| level.answers(source, &requests[number]);
            let answers = threads::in_order(
                (requests.len(), self.effort.making_threads),
                (&mut (), |()| ()),
                ask,
                Result::is_err,
            );
            for (inputs, answers) in requests.iter().zip(answers) {
                let mut answered = 0;
                for (input, expected) in
                    inputs.iter().zip(answers?).filter_map(|(input, answer)| Some((input, answer?)))
                {
                    answered += 1;
                    if keep {
                        self.add(input, &expected)?;
                    }
                }
                (taken.strings, taken.inputs) = (taken.strings + inputs.len() as u64, taken.inputs + answered as u64);
                self.effort.gauge.add(if keep { answered } else { 0 });
            }
        }
        Ok(taken)
    }

    fn add(&mut self, input: &str, expected: &str) -> Result<(), VerifyError> {
        self.open.push(input, expected);
        if self.open.len() >= self.sheet_inputs || self.open.text_bytes() >= SHEET_BYTES { self.seal() } else { Ok(()) }
    }

    fn seal(&mut self) -> Result<(), VerifyError> {
        if self.open.len() > 0 {
            self.sheets.push(self.store.keep(std::mem::take(&mut self.open)).map_err(VerifyError::storage)?);
        }
        Ok(())
    }

    fn finish_declared(self, inputs: u64, scope: Scope) -> Result<Plan, VerifyError> {
        if inputs == 0 {
            // Otherwise every program would be right on all of them.
            return Err(self.level.error(None, "`expectedOutput` returns nil for every input that was tried").into());
        }
        self.finish(scope)
    }

    fn finish(mut self, scope: Scope) -> Result<Plan, VerifyError> {
        self.seal().map(|()| Plan { sheets: self.sheets, scope })
    }
}

/// The strings of one length that the list of the shortest did not reach.
struct Remainder {
    length: usize,
    skip: u64,
    strings: u64,
}

fn tries(inputs: u64) -> usize {
    inputs.saturating_mul(TRIES_PER_INPUT).saturating_add(64).try_into().unwrap_or(usize::MAX)
}

fn request(strings: &mut impl Iterator<Item = String>) -> Option<Vec<String>> {
    let (mut request, mut bytes) = (Vec::new(), 0);
    while request.len() < SHEET_INPUTS
        && bytes < SHEET_BYTES
        && let Some(string) = strings.next()
    {
        bytes += string.len();
        request.push(string);
    }
    (!request.is_empty()).then_some(request)
}

/// For each of `places`, whether it is one of `chosen` that are evenly spread. The last is, unless none is.
fn spread(places: usize, chosen: u64) -> impl Iterator<Item = bool> {
    let (places, chosen) = (places as u64, chosen.min(places as u64));
    (0..places).map(move |place| (place + 1) * chosen / places > place * chosen / places)
}

/// Shares `wanted` equally among the lengths, except that none gets more than it has strings.
fn shares(lengths: &[Remainder], wanted: u64) -> Vec<u64> {
    let (mut shares, mut left) = (vec![0; lengths.len()], wanted);
    while left > 0 {
        let open: Vec<usize> = (0..lengths.len()).filter(|&at| shares[at] < lengths[at].strings).collect();
        let Some(each) = left.checked_div(open.len() as u64) else { break };
        for (&at, has_one_more) in open.iter().zip(spread(open.len(), left % open.len() as u64)) {
            let more = (each + u64::from(has_one_more)).min(lengths[at].strings - shares[at]);
            (shares[at], left) = (shares[at] + more, left - more);
        }
    }
    shares
}
