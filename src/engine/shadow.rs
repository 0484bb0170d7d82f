//! Rules that can never fire, because an earlier rule matches wherever they do.

use super::automaton::Automaton;
use super::rules::{END, Rules, START};
use super::tuning::Tuning;
use crate::Program;

/// Each such rule's index, with the index of the first rule that hides it.
pub(crate) fn shadowed_rules(program: &Program) -> Vec<(usize, usize)> {
    let rules = Rules::new(program);
    let automaton = Automaton::new(&rules, Tuning::default().dense_entries);
    // For each pattern, the first rule that matches where it ends and is never out of the way.
    let mut first_lasting = vec![usize::MAX; automaton.shorter.len()];
    for (rule, (action, &pattern)) in rules.actions.iter().zip(&automaton.pattern_of_rule).enumerate().rev() {
        if !action.once || action.effect.halts() {
            first_lasting[pattern as usize] = rule;
        }
    }
    for pattern in automaton.shortest_first(&rules) {
        let inherited = first_lasting[automaton.shorter[pattern as usize] as usize];
        first_lasting[pattern as usize] = first_lasting[pattern as usize].min(inherited);
    }
    let first_within = |bytes: &[u8]| {
        let mut state = automaton.root();
        bytes.iter().fold(usize::MAX, |first, &byte| {
            state = automaton.next(state, byte);
            first.min(first_lasting[automaton.longest(state) as usize])
        })
    };
    let always = first_within(&[START]).min(first_within(&[END]));
    let hiders = rules.patterns().map(|pattern| first_within(pattern).min(always));
    hiders.enumerate().filter(|&(rule, hider)| hider < rule).collect()
}
