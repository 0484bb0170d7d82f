//! Telling whether two regexes would do the same in a round.

use std::collections::BTreeSet;

use fancy_regex::Regex;

use super::pattern::{MOST_BACKTRACKS, whole_builder};
use super::{Round, replacement, strings};

/// The backtracking that comparing one regex may cost. One that backtracks much is tried on fewer near misses.
const EFFORT: usize = 20 * MOST_BACKTRACKS;
const BACKTRACK_LIMITS: [usize; 3] = [MOST_BACKTRACKS / 125, MOST_BACKTRACKS / 10, MOST_BACKTRACKS];
/// A regex is compiled anew for each of its signs. Only counts far beyond the length of any string need more than this.
const MOST_COMPILED_BYTES: usize = 128 << 10;

/// What a defence does to the round's strings and their near misses.
pub(super) struct Probes<'a> {
    round: &'a Round,
    template: &'a str,
    most_backtracks: usize,
    /// Each string, and whether the defence matches it.
    matches: Vec<(String, bool)>,
}

impl<'a> Probes<'a> {
    /// `regex` and `template` are a defence that holds. `None` if the regex is too large.
    pub(super) fn new(regex: &str, round: &'a Round, template: &'a str) -> Option<Self> {
        let shown = || [&round.attack].into_iter().chain(&round.bystanders);
        let (most_backtracks, regex) = BACKTRACK_LIMITS.into_iter().find_map(|limit| {
            let regex = compile(regex, limit)?;
            shown().all(|text| regex.is_match(text.as_str()).is_ok()).then_some((limit, regex))
        })?;
        let slips = shown().flat_map(|text| strings::slips(text));
        let near_misses: BTreeSet<String> = slips.chain(strings::stutters(&round.attack)).collect();
        let stride = (near_misses.len() * most_backtracks).div_ceil(EFFORT).max(1);
        let texts = shown().cloned().chain(near_misses.into_iter().step_by(stride));
        let matches = texts.filter_map(|text| regex.is_match(text.as_str()).ok().map(|is_match| (text, is_match)));
        Some(Self { round, template, most_backtracks, matches: matches.collect() })
    }

    /// Whether `other` is valid, matches the same strings, and still gives the target.
    pub(super) fn agree_with(&self, other: &str) -> bool {
        // The margin keeps a string that was only just within the limit from counting as a difference.
        let Some(other) = compile(other, 2 * self.most_backtracks) else { return false };
        self.matches.iter().all(|(text, is_match)| other.is_match(text.as_str()).ok() == Some(*is_match))
            && (self.round.target.is_none() || self.result(&other) == self.round.target)
    }

    fn result(&self, regex: &Regex) -> Option<String> {
        let groups = regex.captures(self.round.attack.as_str()).ok()??;
        replacement::expand(self.template, regex, &groups).ok()
    }
}

fn compile(regex: &str, most_backtracks: usize) -> Option<Regex> {
    whole_builder(regex).backtrack_limit(most_backtracks).delegate_size_limit(MOST_COMPILED_BYTES).build().ok()
}
