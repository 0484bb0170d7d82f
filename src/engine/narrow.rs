//! The matcher for programs of up to 40 rules: a cell is one word, and a byte costs one load.

use super::automaton::{Automaton, NO_PATTERN, State, Transitions};
use super::matcher::{Cell, Choice, Matcher};
use super::rules::ABSENT;
use super::summary::{RULE_BITS, Summary};

/// From the low end: 16 bits of state, the byte, and a bit a rule.
pub(super) type NarrowCell = u64;

const STATE_BITS: u32 = 16;

impl Cell for NarrowCell {
    #[inline(always)]
    fn floor(state: State, summary: Summary) -> Self {
        u64::from(state) | u64::from(ABSENT) << STATE_BITS | summary.0
    }

    #[inline(always)]
    fn byte(self) -> u8 {
        (self >> STATE_BITS) as u8
    }

    #[inline(always)]
    fn state(self) -> State {
        State::from(self as u16)
    }

    #[inline(always)]
    fn digest(self) -> u64 {
        self
    }

    #[inline(always)]
    fn holds(self, wanted: Summary) -> bool {
        self & wanted.0 != 0
    }
}

/// A dense table whose entries also hold the rules that match on arrival. Column 0 holds the row's own.
#[derive(Clone, Debug)]
pub(super) struct NarrowTable {
    entries: Vec<u64>,
    columns: Box<[u8; 256]>,
}

impl NarrowTable {
    /// Hands the automaton back if its states do not fit in a cell.
    pub fn new(automaton: Automaton) -> Result<Self, Automaton> {
        let dense = match automaton.transitions {
            Transitions::Dense(dense) if dense.table.len() <= 1 << STATE_BITS => dense,
            _ => return Err(automaton),
        };
        let mut own = [0; 64];
        for (rule, &pattern) in automaton.pattern_of_rule.iter().enumerate() {
            own[pattern as usize] |= Summary::bit(rule);
        }
        let mut entries = vec![0; dense.table.len()];
        for state in (0..entries.len()).step_by(dense.row_length) {
            let mut pattern = dense.table[state];
            while pattern != NO_PATTERN {
                entries[state] |= own[pattern as usize];
                pattern = automaton.shorter[pattern as usize];
            }
        }
        for state in (0..entries.len()).step_by(dense.row_length) {
            for at in state + 1..state + dense.row_length {
                let next = dense.table[at];
                entries[at] = u64::from(next) | entries[next as usize];
            }
        }
        Ok(Self { entries, columns: dense.columns })
    }

    #[inline(always)]
    pub fn matcher(&self) -> Narrow<'_> {
        Narrow { entries: &self.entries, columns: &self.columns, live: RULE_BITS }
    }
}

#[derive(Debug)]
pub(super) struct Narrow<'a> {
    entries: &'a [u64],
    columns: &'a [u8; 256],
    live: u64,
}

impl Narrow<'_> {
    #[inline(always)]
    fn entry(&self, state: State, byte: u8) -> u64 {
        self.entries[state as usize + self.columns[byte as usize] as usize]
    }
}

impl Matcher for Narrow<'_> {
    type Cell = NarrowCell;

    #[inline(always)]
    fn root(&self) -> State {
        0
    }

    #[inline(always)]
    fn next(&self, state: State, byte: u8) -> State {
        self.entry(state, byte).state()
    }

    #[inline(always)]
    fn matches(&self, state: State) -> Summary {
        Summary(self.entries[state as usize])
    }

    #[inline(always)]
    fn advance(&self, below: u64, byte: u8) -> u64 {
        self.entry(below.state(), byte) | (u64::from(byte) << STATE_BITS | below & RULE_BITS)
    }

    #[inline(always)]
    fn gather(&self, summary: Summary, cell: u64) -> Summary {
        Summary(summary.0 | self.matches(cell.state()).0)
    }

    #[inline(always)]
    fn restack(&self, cell: u64, below: u64) -> u64 {
        cell & !RULE_BITS | self.matches(cell.state()).0 | below & RULE_BITS
    }

    #[inline(always)]
    fn choose(&self, left: u64, right: u64) -> Choice {
        match (left | right) & self.live {
            0 => Choice::Halt,
            bits => Choice::Rule(Summary::first_place(bits), Summary(bits & bits.wrapping_neg())),
        }
    }

    #[inline(always)]
    fn spend(&mut self, rule: usize) {
        self.live &= !Summary::bit(rule);
    }
}
