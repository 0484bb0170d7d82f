//! The Aho-Corasick automaton over a program's patterns, as a dense table or, when that would be too large, sparse.

mod dense;
mod sparse;

pub(super) use dense::Dense;
use sparse::Sparse;

use super::rules::Rules;

pub(super) type State = u32;

/// A distinct left side: one more than the index of the first rule that has it.
pub(super) type Pattern = u32;
pub(super) const NO_PATTERN: Pattern = 0;

#[derive(Clone, Debug)]
pub(super) enum Transitions {
    Dense(Dense),
    Sparse(Box<Sparse>),
}

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    pub transitions: Transitions,
    pub pattern_of_rule: Vec<Pattern>,
    /// For each pattern, the longest other one that it ends with. Following these lists all that match at a place.
    pub shorter: Vec<Pattern>,
}

impl Automaton {
    pub fn new(rules: &Rules, dense_entries: usize) -> Self {
        // The crate refuses only an automaton with more states than the limit on a program's size allows.
        let sparse = || Sparse::build(rules).expect("the limit on program size bounds the automaton");
        Dense::build(rules, dense_entries).unwrap_or_else(sparse)
    }

    #[inline(always)]
    pub fn root(&self) -> State {
        match &self.transitions {
            Transitions::Dense(_) => 0,
            Transitions::Sparse(sparse) => sparse.root(),
        }
    }

    #[inline]
    pub fn walker(&self) -> Walker<'_> {
        match &self.transitions {
            Transitions::Dense(dense) => Walker { table: &dense.table, columns: &dense.columns, sparse: None },
            Transitions::Sparse(sparse) => Walker { table: &[], columns: &[0; 256], sparse: Some(sparse) },
        }
    }

    /// The patterns, each after those that it ends with.
    pub fn shortest_first(&self, rules: &Rules) -> Vec<Pattern> {
        let mut patterns: Vec<Pattern> =
            (1..).zip(&self.pattern_of_rule).filter(|(own, it)| own == *it).map(|it| it.0).collect();
        patterns.sort_unstable_by_key(|&pattern| rules.pattern(&rules.actions[pattern as usize - 1]).len());
        patterns
    }
}

/// An automaton borrowed for a hot loop. A sparse one has an empty table, so one test serves for bounds and form.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker<'a> {
    table: &'a [u32],
    columns: &'a [u8; 256],
    sparse: Option<&'a Sparse>,
}

impl Walker<'_> {
    #[inline(always)]
    pub fn next(&self, state: State, byte: u8) -> State {
        match self.table.get(state as usize + self.columns[byte as usize] as usize) {
            Some(&next) => next,
            None => self.sparse.map_or(state, |sparse| sparse.next(state, byte)),
        }
    }

    /// The longest pattern that ends where the automaton is in `state`.
    #[inline(always)]
    pub fn longest(&self, state: State) -> Pattern {
        match self.table.get(state as usize) {
            Some(&pattern) => pattern,
            None => self.sparse.map_or(NO_PATTERN, |sparse| sparse.longest(state)),
        }
    }
}
