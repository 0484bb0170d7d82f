//! The matcher for programs of any size.
//!
//! Spending a once rule only clears its bit among the live rules. A summary whose rules are all spent is stale:
//! it still bounds what matches, and is worked out again if it ever comes out on top.

use std::sync::atomic::{AtomicU64, Ordering};

use super::automaton::{Automaton, NO_PATTERN, Pattern, State, Walker};
use super::matcher::{Cell, Choice, Matcher};
use super::outlook::{Outlook, PatternOutlooks};
use super::rope::Chunk;
use super::rules::{ABSENT, Rules};
use super::summary::{RULE_BITS, Summary};

/// The summary; then the state, the byte and [`ENDS_MATCH`]. A plain array, so that a new buffer is only zeroed pages.
pub(super) type WideCell = [u64; 2];

/// Marks a cell at which some pattern ends. The others, which are most, never need their matches looked up.
const ENDS_MATCH: u64 = 1 << 63;

impl Cell for WideCell {
    #[inline(always)]
    fn floor(state: State, summary: Summary) -> Self {
        [summary.0, u64::from(state) | u64::from(ABSENT) << State::BITS]
    }

    #[inline(always)]
    fn byte(self) -> u8 {
        (self[1] >> State::BITS) as u8
    }

    #[inline(always)]
    fn state(self) -> State {
        self[1] as State
    }

    #[inline(always)]
    fn digest(self) -> u64 {
        self[0].rotate_left(16) ^ self[1]
    }

    #[inline(always)]
    fn holds(self, wanted: Summary) -> bool {
        Summary(self[0]).holds(wanted)
    }
}

#[derive(Clone, Debug)]
pub(super) struct WideTable {
    /// Tells a scratch whether it already holds this program's summaries.
    identity: u64,
    pub automaton: Automaton,
    /// For each pattern, the rules that match where it ends.
    summaries: Vec<Summary>,
    /// Every rule with its pattern, in order of pattern and then of rule.
    by_pattern: Vec<(Pattern, u32)>,
    word_rules: usize,
}

impl WideTable {
    pub fn new(automaton: Automaton, rules: &Rules, word_rules: usize) -> Self {
        static BUILT: AtomicU64 = AtomicU64::new(0);
        let mut by_pattern: Vec<(Pattern, u32)> = automaton.pattern_of_rule.iter().copied().zip(0..).collect();
        by_pattern.sort_unstable();
        let mut summaries = vec![Summary::NONE; automaton.shorter.len()];
        for &(pattern, rule) in &by_pattern {
            summaries[pattern as usize] =
                summaries[pattern as usize].merge(Summary::of_rule(rule as usize, word_rules));
        }
        for pattern in automaton.shortest_first(rules) {
            let inherited = summaries[automaton.shorter[pattern as usize] as usize];
            summaries[pattern as usize] = summaries[pattern as usize].merge(inherited);
        }
        Self { identity: BUILT.fetch_add(1, Ordering::Relaxed) + 1, automaton, summaries, by_pattern, word_rules }
    }

    /// The rules with just this pattern, in order, from the start of `word` on.
    pub fn rules_from(&self, pattern: Pattern, word: usize) -> impl Iterator<Item = Summary> {
        let from = self.by_pattern.partition_point(|&entry| entry < (pattern, (word * self.word_rules) as u32));
        let entries = self.by_pattern[from..].iter().take_while(move |entry| entry.0 == pattern);
        entries.map(|&(_, rule)| Summary::of_rule(rule as usize, self.word_rules))
    }

    /// Starts a run, at a cost that follows what the last run changed and not the size of the program.
    #[inline]
    pub fn matcher<'a>(&'a self, liveness: &'a mut Liveness) -> Wide<'a> {
        if liveness.identity == self.identity {
            liveness.spent_words.drain(..).for_each(|word| liveness.live[word] = RULE_BITS);
            for pattern in liveness.revised.drain(..) {
                liveness.summaries[pattern as usize] = self.summaries[pattern as usize];
            }
        } else {
            liveness.adopt(self);
        }
        let Liveness { live, summaries, spent_words, revised, outlooks, .. } = liveness;
        Wide { table: self, walker: self.automaton.walker(), live, summaries, spent_words, revised, outlooks }
    }
}

/// What once rules change during a run, with the lists that undo it.
#[derive(Debug, Default)]
pub(super) struct Liveness {
    identity: u64,
    live: Vec<u64>,
    summaries: Vec<Summary>,
    spent_words: Vec<usize>,
    revised: Vec<Pattern>,
    outlooks: PatternOutlooks,
}

impl Liveness {
    fn adopt(&mut self, table: &WideTable) {
        self.identity = table.identity;
        self.live.clear();
        self.live.resize(table.by_pattern.len().div_ceil(table.word_rules), RULE_BITS);
        self.summaries.clone_from(&table.summaries);
        self.spent_words.clear();
        self.revised.clear();
        self.outlooks.forget();
    }
}

#[derive(Debug)]
pub(super) struct Wide<'a> {
    table: &'a WideTable,
    walker: Walker<'a>,
    live: &'a mut [u64],
    summaries: &'a mut [Summary],
    spent_words: &'a mut Vec<usize>,
    revised: &'a mut Vec<Pattern>,
    outlooks: &'a mut PatternOutlooks,
}

impl Wide<'_> {
    #[inline(always)]
    fn is_stale(&self, summary: Summary) -> bool {
        self.live.get(summary.word()).is_some_and(|live| summary.0 & live == 0)
    }

    /// Brings the summaries of `longest` and of the patterns that it ends with up to date, shortest first.
    #[cold]
    fn revise(&mut self, longest: Pattern) {
        let first = self.revised.len();
        let mut pattern = longest;
        while pattern != NO_PATTERN && self.is_stale(self.summaries[pattern as usize]) {
            self.revised.push(pattern);
            pattern = self.table.automaton.shorter[pattern as usize];
        }
        let mut summary = self.summaries[pattern as usize];
        for &pattern in self.revised[first..].iter().rev() {
            summary = summary.merge(self.live_rules_after(pattern, self.summaries[pattern as usize].word()));
            self.summaries[pattern as usize] = summary;
        }
    }

    fn live_rules_after(&self, pattern: Pattern, word: usize) -> Summary {
        let mut found = Summary::NONE;
        for rule in self.table.rules_from(pattern, word + 1) {
            if rule.word() > found.word() {
                break;
            }
            if !self.is_stale(rule) {
                found = found.merge(rule);
            }
        }
        found
    }
}

impl Matcher for Wide<'_> {
    type Cell = WideCell;

    #[inline(always)]
    fn root(&self) -> State {
        self.table.automaton.root()
    }

    #[inline(always)]
    fn next(&self, state: State, byte: u8) -> State {
        self.walker.next(state, byte)
    }

    #[inline(always)]
    fn matches(&self, state: State) -> Summary {
        self.summaries[self.walker.longest(state) as usize]
    }

    #[inline(always)]
    fn advance(&self, below: WideCell, byte: u8) -> WideCell {
        let state = self.next(below.state(), byte);
        let own = u64::from(state) | u64::from(byte) << State::BITS;
        match self.walker.longest(state) {
            NO_PATTERN => [below[0], own],
            pattern => [self.summaries[pattern as usize].merge(Summary(below[0])).0, own | ENDS_MATCH],
        }
    }

    #[inline(always)]
    fn gather(&self, summary: Summary, cell: WideCell) -> Summary {
        if cell[1] & ENDS_MATCH == 0 { summary } else { self.matches(cell.state()).merge(summary) }
    }

    #[inline(always)]
    fn restack(&self, cell: WideCell, below: WideCell) -> WideCell {
        [self.gather(Summary(below[0]), cell).0, cell[1]]
    }

    #[inline(always)]
    fn choose(&self, left: WideCell, right: WideCell) -> Choice {
        let best = Summary(left[0]).merge(Summary(right[0]));
        match self.live.get(best.word()).map(|live| best.0 & live) {
            None => Choice::Halt,
            Some(0) => Choice::Stale(best),
            Some(bits) => {
                let rule = best.word() * self.table.word_rules + Summary::first_place(bits);
                Choice::Rule(rule, best.with_bits(bits & bits.wrapping_neg()))
            }
        }
    }

    #[inline]
    fn spend(&mut self, rule: usize) {
        let spent = Summary::of_rule(rule, self.table.word_rules);
        if self.live[spent.word()] == RULE_BITS {
            self.spent_words.push(spent.word());
        }
        self.live[spent.word()] &= !spent.0;
    }

    fn look_ahead(&mut self, Chunk { mut state, summary, bytes }: Chunk<'_>, outlook: &mut Outlook) -> Option<Summary> {
        let walker = self.walker;
        let patterns = bytes.iter().map(|&byte| {
            state = walker.next(state, byte);
            walker.longest(state)
        });
        self.outlooks.summarise((self.table, self.live), summary.word(), outlook, patterns)
    }

    #[inline]
    fn fresh_matches(&mut self, state: State) -> Summary {
        let pattern = self.walker.longest(state);
        if self.is_stale(self.summaries[pattern as usize]) {
            self.revise(pattern);
        }
        self.summaries[pattern as usize]
    }
}
