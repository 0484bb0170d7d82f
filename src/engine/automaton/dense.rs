//! A full transition table. The crate's own takes longer to build than a typical submission takes to judge.

use super::{Automaton, NO_PATTERN, Pattern, State, Transitions};
use crate::engine::rules::Rules;

/// The column for bytes that are in no pattern.
const OTHER: u8 = 1;

/// A state is the index of its row. Column 0 holds the row's longest pattern; the others hold next states.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Dense {
    pub table: Vec<u32>,
    pub columns: Box<[u8; 256]>,
    pub row_length: usize,
}

impl Dense {
    /// Gives up if the table could pass `most_entries`.
    pub(super) fn build(rules: &Rules, most_entries: usize) -> Option<Automaton> {
        let mut columns = Box::new([OTHER; 256]);
        // UTF-8 leaves enough bytes unused for a column to fit in one.
        let mut last_column = OTHER;
        for &byte in rules.patterns().flatten() {
            if columns[byte as usize] == OTHER {
                last_column += 1;
                columns[byte as usize] = last_column;
            }
        }
        let row_length = last_column as usize + 1;
        let entries = (rules.pattern_bytes + 1).checked_mul(row_length).filter(|&entries| entries <= most_entries)?;
        let mut dense = Self { table: Vec::with_capacity(entries), columns, row_length };
        let pattern_of_rule = dense.plant_trie(rules);
        let shorter = dense.link(pattern_of_rule.len());
        Some(Automaton { transitions: Transitions::Dense(dense), pattern_of_rule, shorter })
    }

    fn plant_trie(&mut self, rules: &Rules) -> Vec<Pattern> {
        let Self { table, columns, row_length } = self;
        table.resize(*row_length, 0);
        let mut pattern_of_rule = Vec::with_capacity(rules.actions.len());
        for (own, bytes) in (1..).zip(rules.patterns()) {
            let mut state = 0;
            for &byte in bytes {
                let edge = state + columns[byte as usize] as usize;
                if table[edge] == 0 {
                    table[edge] = table.len() as State;
                    table.resize(table.len() + *row_length, 0);
                }
                state = table[edge] as usize;
            }
            if table[state] == NO_PATTERN {
                table[state] = own;
            }
            pattern_of_rule.push(table[state]);
        }
        pattern_of_rule
    }

    /// Fills each row's gaps from its failure state's row, breadth first, and returns [`Automaton::shorter`].
    fn link(&mut self, rules: usize) -> Vec<Pattern> {
        let mut shorter = vec![NO_PATTERN; rules + 1];
        let mut queue = Vec::with_capacity(self.table.len() / self.row_length);
        queue.extend(self.table[1..self.row_length].iter().filter(|&&child| child != 0).map(|&child| (child, 0)));
        let mut done = 0;
        while let Some(&(state, failure)) = queue.get(done) {
            done += 1;
            let (state, failure) = (state as usize, failure as usize);
            let rows = [state..state + self.row_length, failure..failure + self.row_length];
            // A failure state is shallower than its state, so the rows are never the same.
            let Ok([row, fallback]) = self.table.get_disjoint_mut(rows) else { continue };
            match row[0] {
                NO_PATTERN => row[0] = fallback[0],
                own => shorter[own as usize] = fallback[0],
            }
            for (edge, &inherited) in row[1..].iter_mut().zip(&fallback[1..]) {
                match *edge {
                    0 => *edge = inherited,
                    child => queue.push((child, inherited)),
                }
            }
        }
        shorter
    }
}
