//! Rules that can never fire, because an earlier rule matches wherever they do.

use super::automaton::Automaton;
use super::rules::{END, Rules, START};
use crate::Diagnostic;

pub(super) fn warnings(rules: &Rules, automaton: &Automaton) -> Vec<Diagnostic> {
    // For each pattern, the first rule that matches where it ends and is never out of the way.
    let mut first_lasting = vec![usize::MAX; automaton.shorter.len()];
    for (rule, (action, &pattern)) in rules.actions.iter().zip(&automaton.pattern_of_rule).enumerate().rev() {
        if !action.once || action.effect.halts() {
            first_lasting[pattern as usize] = rule;
        }
    }
    for pattern in automaton.shortest_first(rules) {
        let inherited = first_lasting[automaton.shorter[pattern as usize] as usize];
        first_lasting[pattern as usize] = first_lasting[pattern as usize].min(inherited);
    }
    let first_within = |bytes: &[u8]| {
        let mut state = automaton.root();
        bytes.iter().fold(usize::MAX, |first, &byte| {
            state = automaton.walker().next(state, byte);
            first.min(first_lasting[automaton.walker().longest(state) as usize])
        })
    };
    let always = first_within(&[START]).min(first_within(&[END]));
    let hiders = rules.patterns().map(|pattern| first_within(pattern).min(always));
    let warning = |(rule, hider): (usize, usize)| {
        let (line, hider) = (rules.actions[rule].line as usize, rules.actions[hider].line);
        let message = format!("this rule can never fire: line {hider} always matches first");
        Diagnostic::new(line, 1, message, format!("move it above line {hider}, or remove it"))
    };
    hiders.enumerate().filter(|&(rule, hider)| hider < rule).map(warning).collect()
}
