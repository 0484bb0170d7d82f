//! What the gap buffer needs from an automaton, whatever the size of the program.

use std::fmt::Debug;
use std::hash::Hash;

use super::automaton::State;
use super::outlook::Outlook;
use super::rope::Chunk;
use super::summary::Summary;

/// One byte of the text, the automaton's state after it, and the rules that match from it down its stack.
pub(super) trait Cell: Copy + Eq + Hash + Default + Debug {
    /// A cell that holds no byte of the text, and stands for all that lies under a stack.
    fn floor(state: State, summary: Summary) -> Self;
    fn byte(self) -> u8;
    fn state(self) -> State;
    /// All of the cell, folded into one word.
    fn digest(self) -> u64;
    /// Whether any rule of `wanted` is in the cell's summary.
    fn holds(self, wanted: Summary) -> bool;
}

pub(super) enum Choice {
    /// This rule is next; the summary holds it alone.
    Rule(usize, Summary),
    /// The best matches on record are all of spent once rules, and hide whatever comes after them.
    Stale(Summary),
    Halt,
}

/// An automaton, with the once rules that one run has spent.
pub(super) trait Matcher {
    type Cell: Cell;

    fn root(&self) -> State;
    fn next(&self, state: State, byte: u8) -> State;
    /// The rules whose patterns end where the automaton is in `state`.
    fn matches(&self, state: State) -> Summary;
    /// The cell for `byte`, on the left stack above `below`.
    fn advance(&self, below: Self::Cell, byte: u8) -> Self::Cell;
    /// `summary` with the rules that match at `cell` itself.
    fn gather(&self, summary: Summary, cell: Self::Cell) -> Summary;
    /// `cell` with its summary redone for a place above `below`.
    fn restack(&self, cell: Self::Cell, below: Self::Cell) -> Self::Cell;
    /// The next rule, from the tops of the two stacks.
    fn choose(&self, left: Self::Cell, right: Self::Cell) -> Choice;
    fn spend(&mut self, rule: usize);
    /// Like [`Matcher::matches`], but never stale.
    fn fresh_matches(&mut self, state: State) -> Summary {
        self.matches(state)
    }
    /// The fresh summary of a stale chunk, if its outlook, which this keeps up, reaches that far.
    fn look_ahead(&mut self, _chunk: Chunk<'_>, _outlook: &mut Outlook) -> Option<Summary> {
        None
    }
}
