//! The part of the wide matcher that no run changes.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::engine::matcher::automaton::{Automaton, Pattern};
use crate::engine::matcher::summary::Summary;
use crate::engine::rules::Rules;

#[derive(Clone, Debug)]
pub struct WideTable {
    /// Tells a scratch whether it already holds this program's summaries. Never 0.
    pub(super) identity: u64,
    pub automaton: Automaton,
    /// For each pattern, the rules that match where it ends.
    pub(super) summaries: Vec<Summary>,
    /// Every rule with its pattern, in order of pattern and then of rule.
    by_pattern: Vec<(Pattern, u32)>,
    pub(super) tier_rules: usize,
}

impl WideTable {
    pub fn new(automaton: Automaton, rules: &Rules, tier_rules: usize) -> Self {
        static BUILT: AtomicU64 = AtomicU64::new(0);
        let patterns = &automaton.patterns;
        let mut by_pattern: Vec<(Pattern, u32)> = patterns.of_rule.iter().copied().zip(0..).collect();
        by_pattern.sort_unstable();
        let mut summaries = vec![Summary::NONE; patterns.slots()];
        for &(pattern, rule) in &by_pattern {
            summaries[pattern.index()] = summaries[pattern.index()].merge(Summary::of_rule(rule as usize, tier_rules));
        }
        for pattern in patterns.shortest_first(rules) {
            let inherited = summaries[patterns.shorter(pattern).index()];
            summaries[pattern.index()] = summaries[pattern.index()].merge(inherited);
        }
        Self { identity: BUILT.fetch_add(1, Ordering::Relaxed) + 1, automaton, summaries, by_pattern, tier_rules }
    }

    pub(super) fn tiers(&self) -> usize {
        self.by_pattern.len().div_ceil(self.tier_rules)
    }

    /// The rules with just this pattern, in order, from the start of `tier` on.
    pub(super) fn rules_from(&self, pattern: Pattern, tier: usize) -> impl Iterator<Item = Summary> {
        let from = self.by_pattern.partition_point(|&entry| entry < (pattern, (tier * self.tier_rules) as u32));
        let entries = self.by_pattern[from..].iter().take_while(move |entry| entry.0 == pattern);
        entries.map(|&(_, rule)| Summary::of_rule(rule as usize, self.tier_rules))
    }
}
