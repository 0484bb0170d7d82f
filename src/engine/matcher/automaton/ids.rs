//! The numbers of states and of patterns, which both forms of the automaton share.

use crate::engine::rules::Rules;

/// A state of the automaton. It stands for the longest end of the text so far that begins some pattern.
///
/// In a dense table it is the index of its row's first entry, and in a sparse automaton the index of its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State(pub(in crate::engine::matcher) u32);

impl State {
    /// The state before any text. No edge of the trie leads to it.
    pub const ROOT: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A distinct left side: one more than the index of the first rule that has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(pub(super) u32);

impl Pattern {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How the patterns relate to the rules, and to each other.
#[derive(Clone, Debug)]
pub struct Patterns {
    pub of_rule: Vec<Pattern>,
    pub(super) shorter: Vec<Pattern>,
}

impl Patterns {
    /// The length of a list that is indexed by pattern.
    pub fn slots(&self) -> usize {
        self.shorter.len()
    }

    /// The longest other pattern that `pattern` ends with.
    #[inline]
    pub fn shorter(&self, pattern: Pattern) -> Pattern {
        self.shorter[pattern.index()]
    }

    /// All the patterns that end where `longest` does, longest first.
    #[inline]
    pub fn chain(&self, longest: Pattern) -> impl Iterator<Item = Pattern> {
        let mut next = longest;
        std::iter::from_fn(move || {
            let pattern = next;
            (pattern != Pattern::NONE).then(|| next = self.shorter(pattern)).map(|()| pattern)
        })
    }

    /// The patterns, each after those that it ends with.
    pub fn shortest_first(&self, rules: &Rules) -> Vec<Pattern> {
        let mut patterns: Vec<Pattern> =
            (1..).zip(&self.of_rule).filter(|(own, pattern)| *own == pattern.0).map(|(_, &pattern)| pattern).collect();
        patterns.sort_unstable_by_key(|pattern| rules.pattern(&rules.actions[pattern.index() - 1]).len());
        patterns
    }
}
