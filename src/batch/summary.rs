//! Counts by level and verdict, and pass@k.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Format;
use crate::json::Object;
use crate::judge::Verdict;

/// A running batch must stay in flat memory even if every record has a level name of its own.
const MOST_RUNNING_LEVELS: usize = 10_000;
const LONGEST_RUNNING_NAME: usize = 256;
const OTHER_LEVELS: &str = "(other levels)";

/// How many results have each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u64; Verdict::ALL.len()]);

impl Counts {
    /// The results with this verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    /// All results.
    pub fn results(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The results that say something about a program: all but [`Verdict::JudgeError`].
    pub fn samples(&self) -> u64 {
        self.results() - self.count(Verdict::JudgeError)
    }

    /// The chance that any of `k` samples passes, 1 − C(n−c, k) / C(n, k). `None` with fewer than `k` samples.
    pub fn pass_at(&self, k: u64) -> Option<f64> {
        let (samples, passes) = (self.samples(), self.count(Verdict::Accepted));
        let all_fail =
            || (0..k).map(|drawn| (samples - passes).saturating_sub(drawn) as f64 / (samples - drawn) as f64);
        match k {
            _ if k > samples => None,
            1 => Some(passes as f64 / samples as f64),
            _ => Some(1.0 - all_fail().product::<f64>()),
        }
    }

    fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

/// A line that is not a result of a batch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a result of `strew batch`: {0}")]
pub struct ResultError(String);

/// Results counted by level. Those with no level are under the empty name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    levels: BTreeMap<String, Counts>,
    bounded: bool,
}

impl Summary {
    /// A summary that keeps the first 10,000 levels apart, and counts the rest together.
    pub fn bounded() -> Self {
        Self { bounded: true, ..Self::default() }
    }

    /// Counts one result.
    pub fn add(&mut self, level: &str, verdict: Verdict) {
        match self.levels.get_mut(level) {
            Some(counts) => counts.0[verdict as usize] += 1,
            None => self.counts(level).0[verdict as usize] += 1,
        }
    }

    fn counts(&mut self, level: &str) -> &mut Counts {
        let full = self.levels.len() >= MOST_RUNNING_LEVELS && !self.levels.contains_key(level);
        let level = if self.bounded && (full || level.len() > LONGEST_RUNNING_NAME) { OTHER_LEVELS } else { level };
        self.levels.entry(level.to_owned()).or_default()
    }

    /// Counts one line that a batch wrote, other than a header.
    pub fn add_line(&mut self, line: &[u8], format: Format) -> Result<(), ResultError> {
        let (level, verdict) = match format {
            Format::Json => {
                let result = Object::parse(line).map_err(|fault| ResultError(fault.message))?;
                let verdict = result.required(&["verdict"]).map_err(|fault| ResultError(fault.message))?;
                (level_label(&result).unwrap_or_default(), verdict)
            }
            Format::Csv => {
                let mut reader = csv::ReaderBuilder::new().has_headers(false).buffer_capacity(256).from_reader(line);
                let row = reader.records().next().and_then(Result::ok).unwrap_or_default();
                let cell = |column| Cow::Owned(row.get(column).unwrap_or_default().to_owned());
                (cell(1), cell(2))
            }
        };
        let known = Verdict::ALL.iter().find(|known| known.name() == verdict);
        self.add(&level, *known.ok_or_else(|| ResultError(format!("{verdict:?} is not a verdict")))?);
        Ok(())
    }

    /// Adds the counts of `other`, each under the name that `rename` gives its level.
    pub fn merge(&mut self, other: &Self, rename: impl Fn(&str) -> String) {
        other.levels().for_each(|(level, counts)| self.counts(&rename(level)).merge(counts));
    }

    /// Each level's counts, in order of name.
    pub fn levels(&self) -> impl Iterator<Item = (&str, &Counts)> {
        self.levels.iter().map(|(level, counts)| (level.as_str(), counts))
    }

    /// The counts over all levels.
    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        self.levels.values().for_each(|counts| total.merge(counts));
        total
    }

    /// The mean of pass@k over the levels that have samples. `None` if one has fewer than `k`, or none has any.
    pub fn pass_at(&self, k: u64) -> Option<f64> {
        let sampled = self.levels.values().filter(|counts| counts.samples() > 0);
        let chances: Vec<f64> = sampled.map(|counts| counts.pass_at(k)).collect::<Option<_>>()?;
        (!chances.is_empty()).then(|| chances.iter().sum::<f64>() / chances.len() as f64)
    }
}

/// What a record or a result calls its level. Some data sets number their tasks.
pub(super) fn level_label<'a>(object: &Object<'a>) -> Option<Cow<'a, str>> {
    ["level", "task_id"]
        .into_iter()
        .find_map(|name| object.string(name).unwrap_or_else(|_| Some(object.get(name)?.get().into())))
}
