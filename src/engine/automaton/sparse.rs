//! The `aho-corasick` crate's automaton, whose size follows the program's and not its alphabet's.
//!
//! The crate lists at each state every pattern that ends there, which is quadratic for nested patterns. So each
//! pattern goes in with a last byte that no text has, and what ends at a state is worked out here, as a chain.

use std::collections::HashMap;

use aho_corasick::automaton::{Automaton as _, StateID};
use aho_corasick::nfa::contiguous::NFA;
use aho_corasick::{Anchored, MatchKind};

use super::{Automaton, NO_PATTERN, Pattern, State, Transitions};
use crate::engine::rules::{ABSENT, Rules};

#[derive(Clone, Debug)]
pub(in crate::engine) struct Sparse {
    nfa: NFA,
    root: State,
    /// Indexed by [`slot`].
    longest: Vec<Pattern>,
}

/// A state is an offset into an array in which no state takes fewer than two words.
#[inline(always)]
fn slot(state: State) -> usize {
    state as usize / 2
}

impl Sparse {
    pub(super) fn build(rules: &Rules) -> Option<Automaton> {
        let mut known = HashMap::new();
        let pattern_of_rule =
            (1..).zip(rules.patterns()).map(|(own, bytes)| *known.entry(bytes).or_insert(own)).collect();
        let mut patterns: Vec<(&[u8], Pattern)> = known.into_iter().collect();
        // Longest first, so that those still growing at any depth are a prefix of the list.
        patterns.sort_unstable_by_key(|&(bytes, pattern)| (std::cmp::Reverse(bytes.len()), pattern));
        let nfa = NFA::builder()
            .match_kind(MatchKind::Standard)
            .prefilter(false)
            .build(patterns.iter().map(|(bytes, _)| [bytes, &[ABSENT][..]].concat()))
            .ok()?;
        let root = nfa.start_state(Anchored::No).ok()?.as_u32();
        let longest = vec![NO_PATTERN; nfa.memory_usage() / size_of::<u32>() / 2 + 1];
        let mut sparse = Self { nfa, root, longest };
        let shorter = sparse.link(&patterns, rules.actions.len());
        Some(Automaton { transitions: Transitions::Sparse(Box::new(sparse)), pattern_of_rule, shorter })
    }

    /// Walks all patterns a byte at a time. Reading a pattern without its first byte gives the failure states.
    fn link(&mut self, patterns: &[(&[u8], Pattern)], rules: usize) -> Vec<Pattern> {
        let mut shorter = vec![NO_PATTERN; rules + 1];
        let mut walks = vec![(self.root, self.root); patterns.len()];
        for depth in 0..patterns.first().map_or(0, |(bytes, _)| bytes.len()) {
            let growing = patterns.iter().take_while(|(bytes, _)| bytes.len() > depth);
            // A pattern that ends at this depth comes after all that pass through its state, and has the last word.
            for (&(bytes, pattern), (state, failure)) in growing.zip(&mut walks) {
                *state = self.next(*state, bytes[depth]);
                if depth > 0 {
                    *failure = self.next(*failure, bytes[depth]);
                }
                let mut longest = self.longest(*failure);
                if depth + 1 == bytes.len() {
                    shorter[pattern as usize] = std::mem::replace(&mut longest, pattern);
                }
                self.longest[slot(*state)] = longest;
            }
        }
        shorter
    }

    pub(super) fn root(&self) -> State {
        self.root
    }

    #[inline(never)]
    pub(super) fn next(&self, state: State, byte: u8) -> State {
        self.nfa.next_state(Anchored::No, StateID::new_unchecked(state as usize), byte).as_u32()
    }

    #[inline(always)]
    pub(super) fn longest(&self, state: State) -> Pattern {
        self.longest[slot(state)]
    }
}
