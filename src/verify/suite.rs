//! One level's inputs for verifying: their plan, and the key to their answers.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::inputs::Inputs;
use super::key::{Key, Keys};
use super::maker::Maker;
use super::plan::Plan;
use super::{Scope, Setting, VerifyError, draws};
use crate::Scratch;
use crate::cache::Cache;
use crate::engine::planes::{LANES, Plane};
use crate::level::{Domain, Draw, PackError};

/// How many strings of a pattern are put to a level for each input that is wanted, since it may turn some down.
const TRIES_PER_INPUT: u64 = 8;
/// A pattern with this many strings or fewer is always read through, to see whether its level has few enough.
const ALWAYS_COUNTED: u64 = 100_000;
/// One with more than this never is. In between, a sample decides.
const MOST_COUNTED: u64 = 8_000_000;
/// A level that answers every string of a plan of this size is taken to answer all of them.
const SAMPLE: u64 = 2 * LANES as u64;
/// A shorter key is made about as quickly as it is found.
const FEWEST_STRINGS_STORED: u64 = 8 * LANES as u64;
/// How many blocks' answers can be in the making at once.
pub(super) const MAKERS: usize = 32;

/// What the suites of one verifier share.
#[derive(Debug)]
pub(super) struct Shared {
    /// By pattern, each with a number that no other pattern or suite has.
    domains: Cache<String, (u64, Arc<Domain>)>,
    /// By the number of a suite, or for the first strings of a pattern by its own, and then by their places.
    pub blocks: Cache<(u64, u64, u64), Arc<Inputs>>,
    numbers: AtomicU64,
}

impl Default for Shared {
    fn default() -> Self {
        Self { domains: Cache::new(2 << 20), blocks: Cache::new(16 << 20), numbers: AtomicU64::new(0) }
    }
}

#[derive(Debug)]
pub(super) struct Suite {
    pub number: u64,
    pub pattern_number: u64,
    pub plan: Plan,
    pub scope: Scope,
    /// The ASCII that its inputs and its standard answers have, as a bit each.
    pub letters: u128,
    /// For a level that can answer only its own draws.
    pub listed_answers: Option<Vec<String>>,
    pub key: Key,
    /// The name that the key is stored under, and the number of inputs that went into that.
    stored_as: Option<(String, u64)>,
    is_spoilt: AtomicBool,
    pub makers: [Mutex<()>; MAKERS],
    /// The blocks on which the level's own code fails.
    pub faults: Mutex<BTreeMap<usize, PackError>>,
}

pub(super) fn ascii(bytes: impl IntoIterator<Item = u8>) -> u128 {
    bytes.into_iter().fold(0, |set, byte| set | 1u128.checked_shl(byte.into()).unwrap_or(0))
}

impl Suite {
    pub fn new(
        setting: Setting<'_>,
        shared: &Shared,
        wanted: u64,
        keys: Keys,
        scratch: &Scratch,
    ) -> Result<Self, VerifyError> {
        let Setting { level, source, .. } = setting;
        let number = || shared.numbers.fetch_add(1, Relaxed);
        let blank = |plan: Plan, strings, scope, letters| Self {
            number: number(),
            pattern_number: 0,
            key: Key::blank(strings, plan.blocks()),
            plan,
            scope,
            letters,
            listed_answers: None,
            stored_as: None,
            is_spoilt: AtomicBool::new(false),
            makers: Default::default(),
            faults: Mutex::default(),
        };
        let standard = level.draw_quietly(source, Draw::default())?;
        let letters = ascii(standard.iter().flat_map(|case| case.expected.bytes()));
        let Some(pattern) = level.declared_pattern(source)? else {
            let (mut cases, scope) = match level.fixed_cases {
                true => (level.further_cases.iter().take(wanted as usize).cloned().collect(), Scope::Exported),
                false => (draws::of(setting, wanted, keys)?, Scope::Generated),
            };
            cases.sort_by(|a, b| (a.input.len(), &a.input, &a.expected).cmp(&(b.input.len(), &b.input, &b.expected)));
            cases.dedup();
            let letters = letters | ascii(cases.iter().flat_map(|case| case.input.bytes()));
            let (inputs, answers) = cases.into_iter().map(|case| (case.input, case.expected)).unzip();
            return Ok(Self { listed_answers: Some(answers), ..blank(Plan::listed(inputs), 0, scope, letters) });
        };
        let (pattern_number, domain) = shared.domains.try_get(pattern, || {
            level
                .compile_pattern(pattern)
                .map(|domain| (domain.size(), domain))
                .map(|(size, it)| ((number(), it.into()), size))
        })?;
        level.check_declared(source, &domain, &standard, Draw::default())?;

        // Uniform draws seldom hit what a level is about, such as a palindrome. Its generator knows where that is.
        let all = domain.count().unwrap_or(u64::MAX);
        let generated = if all > wanted { draws::of(setting, wanted / 10, keys)? } else { Vec::new() };
        let generated: Vec<String> = generated.into_iter().map(|case| case.input).collect();
        let of_strings = |strings: u64| {
            let plan = Plan::new(&domain, strings, &generated);
            let scope = if all <= strings { Scope::All } else { Scope::Shortest(plan.shortest) };
            Self { pattern_number, ..blank(plan, strings, scope, letters | ascii(domain.bytes())) }
        };
        let is_stored = keys != Keys::Unused && !level.is_generated() && all.min(wanted) >= FEWEST_STRINGS_STORED;
        let stored_as = is_stored.then(|| (Key::name(level, wanted), wanted));
        let stored =
            stored_as.as_ref().filter(|_| keys == Keys::Trusted).and_then(|it| Key::read(&source.stored_key(&it.0)?));
        let stored = stored.filter(|key| key.strings <= wanted.saturating_mul(TRIES_PER_INPUT).max(MOST_COUNTED));
        let stored = stored.map(|key| (of_strings(key.strings), key)).map(|(suite, key)| Self { key, ..suite });
        let mut suite = match stored.filter(|suite| suite.key.blocks() == suite.plan.blocks()) {
            Some(suite) => suite,
            None if all <= wanted || level.is_generated() => of_strings(wanted),
            None => fit(setting, shared, &domain, wanted, of_strings, scratch)?,
        };
        if suite.scope != Scope::All && suite.inputs_known() == Some(0) {
            return Err(setting.no_inputs().into());
        }
        suite.stored_as = stored_as;
        Ok(suite)
    }

    /// Those of a block's strings that are inputs, as far as is known.
    pub fn lanes_in(&self, block: usize) -> Plane {
        let places = self.plan.places(block);
        self.key.get(block).and_then(|(_, mask)| mask).unwrap_or(Plane::first((places.end - places.start) as usize))
    }

    pub fn inputs_in(&self, block: usize) -> u64 {
        self.lanes_in(block).count()
    }

    pub fn inputs_known(&self) -> Option<u64> {
        (0..self.plan.blocks()).map(|block| self.key.has(block).then(|| self.inputs_in(block))).sum()
    }

    /// How many of the inputs are the level's shortest, once their blocks have been made.
    pub fn shortest_inputs(&self) -> u64 {
        let (whole, rest) = ((self.plan.shortest / LANES as u64) as usize, self.plan.shortest as usize % LANES);
        let in_last = if rest > 0 { self.lanes_in(whole).lanes().take_while(|&lane| lane < rest).count() } else { 0 };
        (0..whole).map(|block| self.inputs_in(block)).sum::<u64>() + in_last as u64
    }

    /// About the memory that it takes.
    pub fn size(&self) -> usize {
        let listed = self.listed_answers.iter().flatten().map(|answer| answer.len() + 2 * size_of::<String>());
        size_of::<Self>() + self.plan.size() + self.key.size() + listed.sum::<usize>()
    }

    /// Stores the key if it has grown, unless the pack has been edited. That spoils it even if the edit is undone.
    pub fn store_key(&self, Setting { level, source, .. }: Setting<'_>) {
        let Some((name, wanted)) = &self.stored_as else { return };
        let Some(bytes) = self.key.take_unsaved() else { return };
        self.is_spoilt.fetch_or(*name != Key::name(level, *wanted), Relaxed);
        if !self.is_spoilt.load(Relaxed) {
            source.store_key(name, &bytes);
        }
    }
}

/// The suite for a pattern with more strings than are `wanted`. If the level turns some down, it is asked about more.
fn fit(
    setting: Setting<'_>,
    shared: &Shared,
    domain: &Domain,
    wanted: u64,
    of_strings: impl Fn(u64) -> Suite,
    scratch: &Scratch,
) -> Result<Suite, VerifyError> {
    let answered = |strings| {
        let suite = of_strings(strings);
        Maker { suite: &suite, setting, shared, reference: None }.make_all(scratch)?;
        Ok::<_, VerifyError>((suite.inputs_known().unwrap_or(0), suite))
    };
    let (mut inputs, mut suite) = answered(SAMPLE)?;
    if inputs == suite.plan.len() {
        return Ok(of_strings(wanted));
    }
    let all = domain.count().unwrap_or(u64::MAX);
    let has_few_enough = || {
        let commonest = (0..=domain.longest()).max_by_key(|&length| domain.count_of(length)).unwrap_or(0);
        let sample: Vec<String> = domain.draws(commonest, 0).take(LANES).collect();
        let answers = setting.level.answers(setting.source, &sample)?.into_iter().flatten().count();
        Ok::<_, PackError>(all * answers as u64 <= 2 * wanted * sample.len() as u64)
    };
    if all <= ALWAYS_COUNTED || (all <= MOST_COUNTED && has_few_enough()?) {
        let (every, whole) = answered(all)?;
        if every <= wanted {
            return Ok(whole);
        }
    }
    // A plan of all the strings would be taken for one of all the inputs.
    let most = wanted.saturating_mul(TRIES_PER_INPUT).min(all - 1);
    loop {
        let needed = u128::from(wanted) * u128::from(suite.plan.len()) / u128::from(inputs.max(1));
        (inputs, suite) = answered((needed + needed / 16 + 1).min(most.into()) as u64)?;
        if inputs >= wanted || suite.plan.len() == most {
            let maker = Maker { suite: &suite, setting, shared, reference: None };
            return maker.thin_out(wanted, scratch).map(|()| suite);
        }
    }
}
